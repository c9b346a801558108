package analyze

import (
	"slices"
	"sync"

	"github.com/gimbal-lua/gimbal/parse"
)

// An indexer makes a unit's lists in one walk, while its tree is still in the
// processor's cache. Indexers are reused, so that a list grows only once.
type indexer struct {
	*unit
	function *parse.Function // the innermost one so far
	calls    []*parse.Call
	fields   []*parse.Index
	blocks   []*parse.Block
	binaries []*parse.Binary
	writes   []Write // to globals
}

var indexers = sync.Pool{New: func() any { return &indexer{} }}

func (u *unit) index() {
	x := indexers.Get().(*indexer)
	x.unit, u.parents = u, make([]parse.Node, u.file.NodeCount)
	x.visit(u.file.Main, nil)
	u.calls, u.fields, u.blocks = drain(&x.calls), drain(&x.fields), drain(&x.blocks)
	u.nodes.Binaries, u.globalWrites = drain(&x.binaries), drain(&x.writes)
	x.unit = nil
	indexers.Put(x)
}

// drain returns a copy of a list, and empties it.
func drain[T any](list *[]T) []T {
	items := slices.Concat(*list)
	clear(*list)
	*list = (*list)[:0]
	return items
}

func (x *indexer) visit(n, parent parse.Node) {
	x.parents[n.ID()] = parent
	switch n.(type) {
	case *parse.Name, *parse.String, *parse.Number:
	default:
		outer := x.function
		x.add(n)
		parse.EachChild(n, func(child parse.Node) { x.visit(child, n) })
		x.function = outer
	}
}

func (x *indexer) add(n parse.Node) {
	switch n := n.(type) {
	case *parse.Call:
		x.calls, x.bindings = append(x.calls, n), x.profile.AppendBindings(x.bindings, n)
		x.openGlobals = x.openGlobals || opensGlobals(n)
	case *parse.Index:
		if n.Dot {
			x.fields = append(x.fields, n)
		} else {
			x.nodes.Lookups = append(x.nodes.Lookups, n)
		}
	case *parse.Table:
		x.nodes.Tables, x.bindings = append(x.nodes.Tables, n), x.profile.AppendBindings(x.bindings, n)
	case *parse.Function:
		x.function = n
	case *parse.Label:
		x.nodes.Labels = append(x.nodes.Labels, n)
	case *parse.If:
		for _, clause := range n.Clauses {
			x.indexTest(clause.Cond)
		}
	case *parse.Binary:
		x.binaries = append(x.binaries, n)
		if operandUse(n.Op) == Tested {
			x.indexTest(n.Left)
			x.indexTest(n.Right)
		}
	case *parse.Unary:
		x.nodes.Unaries = append(x.nodes.Unaries, n)
		if n.Op == parse.Not {
			x.indexTest(n.Operand)
		}
	case *parse.Block:
		x.blocks = append(x.blocks, n)
	case *parse.Assign:
		x.bindings = x.profile.AppendBindings(x.bindings, n)
		for i, target := range n.Targets {
			write := Write{File: x.file, Target: target, Function: x.function}
			if i < len(n.Values) {
				write.Value = n.Values[i]
			}
			x.indexWrite(write)
		}
	case *parse.CompoundAssign:
		x.indexWrite(Write{File: x.file, Target: n.Target, Function: x.function})
	case *parse.Local:
		// Through an alias of the global table, anything may be defined.
		for _, value := range n.Values {
			x.openGlobals = x.openGlobals || isGlobalTable(value)
		}
	}
}

func (x *indexer) indexTest(e parse.Expr) {
	switch e := parse.Unparen(e).(type) {
	case *parse.Name:
		if e.Var == nil {
			x.testedGlobals = append(x.testedGlobals, e)
		}
	case *parse.Index:
		if isGlobalTable(e.Object) {
			x.testedGlobals = append(x.testedGlobals, e)
		}
	case *parse.Call:
		if len(e.Args) == 1 && useInCall(e, e.Args[0]) == Tested {
			x.indexTest(e.Args[0])
		}
	}
}

func (x *indexer) indexWrite(write Write) {
	switch target := write.Target.(type) {
	case *parse.Name:
		if target.Var != nil {
			x.localWrites[target.Var] = append(x.localWrites[target.Var], write)
			break
		}
		write.name = target.Name
		x.writes = append(x.writes, write)
		x.openGlobals = x.openGlobals || target.Name == "_ENV" || isGlobalTable(write.Value)
	case *parse.Index:
		if x.function.Parent != nil {
			x.nodes.InnerStores = append(x.nodes.InnerStores, target)
		}
		key, named := target.FieldName()
		switch {
		case !isGlobalTable(target.Object):
			if named {
				x.fieldWrites[key] = append(x.fieldWrites[key], write)
			}
		case named:
			write.name = key
			x.writes = append(x.writes, write)
		default:
			x.openGlobals = true
		}
	}
}

func isGlobalTable(e parse.Expr) bool {
	name, ok := e.(*parse.Name)
	return ok && name.Var == nil && (name.Name == "_G" || name.Name == "_ENV")
}

// opensGlobals reports whether a call may define globals, or change where they are looked up.
func opensGlobals(call *parse.Call) bool {
	callee, _ := call.Callee.(*parse.Name)
	if callee != nil {
		switch callee.Name {
		case "setfenv", "getfenv", "module", "load", "loadstring":
			return true
		case "pairs", "next", "rawget", "type", "print":
			return false
		}
	}
	for _, arg := range call.Args {
		if isGlobalTable(arg) {
			return true
		}
	}
	return false
}
