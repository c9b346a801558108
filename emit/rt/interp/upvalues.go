package interp

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// upvalueOf is lua.Definition.Upvalue.
func upvalueOf(function *lua.Function, i int) (name string, cell **lua.Value) {
	fn := closureOf(function)
	node := fn.prototype.node
	if node == nil || i < 0 {
		return "", nil
	}
	if env := envPosition(fn.prototype); i == env {
		return "_ENV", &fn.env
	} else if 0 <= env && env < i {
		i--
	}
	if i >= len(node.Upvalues) {
		return "", nil
	}
	return node.Upvalues[i].Name, &fn.upvalues[i]
}

// envPosition returns the place of the chunk's _ENV among the upvalues of a
// function, which Lua lists in the order of first use, or -1 if it is not one.
func envPosition(p *prototype) int {
	switch {
	case p.unit.machine.dialect < core.Lua52:
		return -1
	case p.node.Parent == nil:
		return 0
	}
	used, found := 0, false
	parse.Walk(p.node.Body, func(n parse.Node) bool {
		name, ok := n.(*parse.Name)
		switch {
		case !ok || found:
		case name.Var == nil && name.Env == nil:
			found = true
		default:
			used = max(used, slices.Index(p.node.Upvalues, name.Var)+1, slices.Index(p.node.Upvalues, name.Env)+1)
		}
		return !found
	})
	if !found {
		return -1
	}
	return used
}
