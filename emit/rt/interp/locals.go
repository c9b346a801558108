package interp

import (
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// debug.getlocal cannot reach a frame. So for a script that uses it, every local
// gets a cell, and each statement first tells the runtime of those in scope.

// ShowLocalsFor lets debug.getlocal and debug.setlocal work on the functions
// that are compiled from now on, if a file uses either. They are then much slower.
func (m *Machine) ShowLocalsFor(file *parse.File) {
	if m.showsLocals || !strings.Contains(file.Code, "etlocal") {
		return
	}
	probes := map[parse.Node]bool{}
	parse.Walk(file.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Call:
			// pcall(debug.getlocal, 4, 1) only asks how deep the stack is.
			if parse.DottedName(n.Callee) == "pcall" && len(n.Args) > 0 {
				probes[n.Args[0]] = true
			}
		case *parse.Index:
			name, _ := n.FieldName()
			m.showsLocals = m.showsLocals || (name == "getlocal" || name == "setlocal") && !probes[n]
		}
		return true
	})
}

// A shownLocal has no slot if it is the hidden state of a loop, which reads as nil.
type shownLocal struct {
	name string
	slot slot
}

func (c *compiler) show(name string, s slot) {
	if c.showsLocals {
		c.shown = append(c.shown, shownLocal{name, s})
	}
}

const loopState = "(for state)"

// showLoopState gives the variables of a loop the indices that they have in Lua.
func (c *compiler) showLoopState() {
	for range 3 {
		c.show(loopState, 0)
	}
}

// showClosedValue returns the slot for the value that a generic for loop closes, or 0 if that is not shown.
func (c *compiler) showClosedValue() slot {
	if !c.showsLocals {
		return 0
	}
	s := slotAt(c.top)
	c.top++
	c.show(loopState, s)
	return s
}

func (c *compiler) showing(shown []shownLocal, body stmt) stmt {
	if !c.showsLocals {
		return body
	}
	return func(f *frame) (lua.Value, int) {
		locals := make([]lua.Local, len(shown))
		for i, local := range shown {
			if locals[i].Name = local.name; local.slot != 0 {
				locals[i].Cell = *f.cell(local.slot)
			} else {
				locals[i].Cell = new(lua.Value)
			}
		}
		f.l.ShowLocals(locals)
		return body(f)
	}
}
