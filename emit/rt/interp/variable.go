package interp

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A capture says where a function finds the cell of a variable.
type capture struct {
	slot    slot       // if it is the function's own
	outer   *lua.Value // if it is declared outside the piece that is run
	upvalue int        // otherwise
}

func (c *capture) cell(f *frame) *lua.Value {
	switch {
	case c.slot != 0:
		return *f.cell(c.slot)
	case c.outer != nil:
		return c.outer
	}
	return f.fn.upvalues[c.upvalue]
}

func (c *compiler) capture(v *parse.Variable) capture {
	if s, isOwn := c.slots[v]; isOwn {
		return capture{slot: s}
	}
	if c.function != nil {
		if i := slices.Index(c.function.Upvalues, v); i >= 0 {
			return capture{upvalue: i}
		}
	}
	return capture{outer: &c.machine.outerLocal(v).value}
}

// plainSlot returns the slot that holds the value of v, or 0 if it is in a cell.
func (c *compiler) plainSlot(v *parse.Variable) slot {
	if v == nil || v.Captured || c.showsLocals {
		return 0
	}
	return c.slots[v]
}

// declare brings a local into scope, and returns how to give it its first value.
func (c *compiler) declare(name *parse.Name) destination {
	return c.tapDestination(name, c.declareUntapped(name))
}

func (c *compiler) declareUntapped(name *parse.Name) destination {
	if c.exposed[name.Var] {
		return destination{store: c.writeCell(name.Var)}
	}
	s := slotAt(c.top)
	c.slots[name.Var] = s
	c.top++
	d := destination{slot: s}
	if c.show(name.Name, s); c.plainSlot(name.Var) == 0 {
		d.store = func(f *frame, v lua.Value) {
			cell := new(lua.Value)
			*cell, *f.cell(s) = v, cell
		}
	}
	return d
}

func (c *compiler) declareAll(names []*parse.Name) []destination {
	destinations := make([]destination, len(names))
	for i, name := range names {
		destinations[i] = c.declare(name)
	}
	return destinations
}

func (c *compiler) name(e *parse.Name) expr {
	var read expr
	if e.Var != nil {
		read = c.readLocal(e.Var)
	} else {
		read = c.readGlobal(e)
	}
	if c.machine.Unbound != nil && e.Env == nil && c.slots[e.Var] == 0 {
		return c.orUnbound(e, read)
	}
	return read
}

func (c *compiler) readLocal(v *parse.Variable) expr {
	if s := c.plainSlot(v); s != 0 {
		return func(f *frame) lua.Value { return *f.local(s) }
	}
	from := c.capture(v)
	switch s, outer, i := from.slot, from.outer, from.upvalue; {
	case s != 0:
		return func(f *frame) lua.Value { return **f.cell(s) }
	case outer != nil:
		return func(*frame) lua.Value { return *outer }
	default:
		return func(f *frame) lua.Value { return *f.fn.upvalues[i] }
	}
}

// isChunkEnv reports whether e is the _ENV that a chunk starts with.
func (c *compiler) isChunkEnv(e *parse.Name) bool {
	return e.Var == nil && e.Name == "_ENV" && c.dialect >= core.Lua52
}

// environment returns the table that holds a global.
func (c *compiler) environment(e *parse.Name) expr {
	switch {
	case e.Env != nil:
		return c.readLocal(e.Env)
	case c.dialect < core.Lua52:
		return func(f *frame) lua.Value { return f.fn.Env() }
	}
	return func(f *frame) lua.Value { return *f.fn.env }
}

func (c *compiler) globalField(e *parse.Name) *field {
	env := "|upvalue '_ENV'"
	if e.Env != nil && e.Env.Owner == c.function {
		env = "|local '_ENV'"
	}
	return &field{key: e.Name, at: c.site(e.Span().Start) + core.Site(env)}
}

func (c *compiler) readGlobal(e *parse.Name) expr {
	if c.isChunkEnv(e) {
		return c.environment(e)
	}
	n := c.globalField(e)
	switch {
	case e.Env != nil:
		n.object.eval = c.environment(e)
		return n.read()
	case c.dialect < core.Lua52:
		return func(f *frame) lua.Value { return f.l.Get(f.fn.Env(), n.key, &n.cache, n.at) }
	}
	return func(f *frame) lua.Value { return f.l.Get(*f.fn.env, n.key, &n.cache, n.at) }
}

// destination returns how to assign to a name.
func (c *compiler) destination(e *parse.Name) destination {
	var d destination
	switch d.slot = c.plainSlot(e.Var); {
	case d.slot != 0:
	case e.Var != nil:
		d.store = c.writeCell(e.Var)
	default:
		d.store = c.writeGlobal(e)
	}
	if c.machine.Unbound != nil && e.Env == nil && c.slots[e.Var] == 0 {
		d.store = c.notingNil(e, d.store)
	}
	return c.tapDestination(e, d)
}

func (c *compiler) writeCell(variable *parse.Variable) store {
	to := c.capture(variable)
	switch s, i := to.slot, to.upvalue; {
	case s != 0:
		return func(f *frame, v lua.Value) { **f.cell(s) = v }
	case to.outer != nil:
		outer := c.machine.outerLocal(variable)
		return func(_ *frame, v lua.Value) { outer.value, outer.assigned = v, true }
	default:
		return func(f *frame, v lua.Value) { *f.fn.upvalues[i] = v }
	}
}

func (c *compiler) writeGlobal(e *parse.Name) store {
	if c.isChunkEnv(e) {
		return func(f *frame, v lua.Value) { *f.fn.env = v }
	}
	n := c.globalField(e)
	if e.Env == nil && c.dialect >= core.Lua52 {
		return func(f *frame, v lua.Value) { f.l.Set(*f.fn.env, n.key, v, &n.cache, n.at) }
	}
	n.object.eval = c.environment(e)
	return func(f *frame, v lua.Value) { f.l.Set(n.object.eval(f), n.key, v, &n.cache, n.at) }
}
