package interp

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A tap is what the machine's caller has asked for at one node. Each part may be nil.
type tap struct {
	supply func() (lua.Value, bool)
	watch  func(lua.Value) lua.Value
	reach  func()
}

// Supply has supply asked before each evaluation of e. If it gives a value, e
// has that one value and is not evaluated. Nil removes it.
func (m *Machine) Supply(e parse.Expr, supply func() (lua.Value, bool)) { m.tap(e).supply = supply }

// Watch passes the first value of e through watch, which returns the value to
// go on with. For a name that is declared, or the target of an assignment, it
// is the value that is stored. Nil removes it.
func (m *Machine) Watch(e parse.Expr, watch func(lua.Value) lua.Value) { m.tap(e).watch = watch }

// Reach has reach called each time before s runs. Nil removes it.
func (m *Machine) Reach(s parse.Stmt, reach func()) { m.tap(s).reach = reach }

// ClearTaps undoes every Supply, Watch and Reach.
func (m *Machine) ClearTaps() {
	for _, t := range m.taps {
		*t = tap{}
	}
}

// tap gives a node a tap. What has been compiled without it is compiled again at its next call.
func (m *Machine) tap(n parse.Node) *tap {
	t := m.taps[n]
	if t != nil {
		return t
	}
	t = new(tap)
	m.taps[n] = t
	for _, u := range m.units {
		for _, p := range u.prototypes {
			if p.span.Contains(n.Span()) {
				p.prologue = compileOnEntry
			}
		}
	}
	return t
}

func (c *compiler) isTapped(n parse.Node) bool { return c.machine.taps[n] != nil }

func (t *tap) supplied() (lua.Value, bool) {
	if t.supply == nil {
		return lua.Value{}, false
	}
	return t.supply()
}

func (t *tap) watched(v lua.Value) lua.Value {
	if t.watch == nil {
		return v
	}
	return t.watch(v)
}

func (c *compiler) tapExpr(e parse.Expr, eval expr) expr {
	t := c.machine.taps[e]
	if t == nil {
		return eval
	}
	return func(f *frame) lua.Value {
		v, ok := t.supplied()
		if !ok {
			v = eval(f)
		}
		return t.watched(v)
	}
}

func (c *compiler) tapList(e parse.Expr, eval list) list {
	t := c.machine.taps[e]
	if t == nil {
		return eval
	}
	return func(f *frame) []lua.Value {
		if v, ok := t.supplied(); ok {
			return []lua.Value{t.watched(v)}
		}
		values := slices.Clone(eval(f)) // the watcher may make calls
		if len(values) > 0 {
			values[0] = t.watched(values[0])
		}
		return values
	}
}

func (c *compiler) tapDestination(name *parse.Name, d destination) destination {
	t := c.machine.taps[name]
	if t == nil {
		return d
	}
	return destination{store: func(f *frame, v lua.Value) { d.set(f, t.watched(v)) }}
}

func (c *compiler) tapStmt(s parse.Stmt, body stmt) stmt {
	t := c.machine.taps[s]
	if t == nil {
		return body
	}
	return func(f *frame) (lua.Value, int) {
		if t.reach != nil {
			t.reach()
		}
		return body(f)
	}
}

func (c *compiler) reportingTable(e *parse.Table, construct expr) expr {
	m, file := c.machine, c.file
	if m.Constructed == nil {
		return construct
	}
	return func(f *frame) lua.Value {
		table := construct(f)
		m.Constructed(file, e, table)
		return table
	}
}
