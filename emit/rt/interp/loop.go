package interp

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A loop is what every kind has.
type loop struct {
	body      []stmt
	variables []destination
	at        core.Site
}

func (c *compiler) loop(s parse.Stmt, body *parse.Block, until parse.Expr, names ...*parse.Name) *loop {
	defer c.closeScope(c.openScope())
	c.loops++
	n := &loop{variables: c.declareAll(names), at: c.site(s.Span().Start)}
	n.body = c.statements(body.Stmts, endOf(body), until)
	c.loops--
	return n
}

// leaves reports whether the signal of a loop's body ends the loop.
func leaves(count int) bool { return count != proceed && count != continued }

// afterLoop returns what a loop gives, once its body has left it.
func afterLoop(first lua.Value, count int) (lua.Value, int) {
	if count == broke {
		return lua.Value{}, proceed
	}
	return first, count
}

func (c *compiler) whileLoop(s *parse.While) stmt {
	cond := c.test(s.Cond)
	n := c.loop(s, s.Body, nil)
	return func(f *frame) (lua.Value, int) {
		for cond(f) {
			f.l.Step(n.at)
			if first, count := run(n.body, f); leaves(count) {
				return afterLoop(first, count)
			}
		}
		return lua.Value{}, proceed
	}
}

func (c *compiler) repeatLoop(s *parse.Repeat) stmt {
	n := c.loop(s, s.Body, s.Cond)
	return func(f *frame) (lua.Value, int) {
		for {
			f.l.Step(n.at)
			if first, count := run(n.body, f); leaves(count) {
				return afterLoop(first, count)
			}
		}
	}
}

func (c *compiler) breakIf(cond parse.Expr) stmt {
	holds := c.test(cond)
	return func(f *frame) (lua.Value, int) {
		if holds(f) {
			return lua.Value{}, broke
		}
		return lua.Value{}, proceed
	}
}

func (c *compiler) numericFor(s *parse.NumericFor) stmt {
	n := &struct {
		first, last, step operand
		*loop
	}{first: c.operand(s.First), last: c.operand(s.Last), step: operand{constant: c.machine.l.Whole(1)}}
	if s.Step != nil {
		n.step = c.operand(s.Step)
	}
	defer c.closeScope(c.openScope())
	c.showLoopState()
	n.loop = c.loop(s, s.Body, nil, s.Name)
	return func(f *frame) (lua.Value, int) {
		first, last, step := n.first.get(f), n.last.get(f), n.step.get(f)
		if first.IsInt() && last.IsInt() && step.IsInt() && step.AsInt() == 1 {
			return n.countUp(f, first.AsInt(), last.AsInt())
		}
		return n.count(f, first, last, step)
	}
}

// countUp is the commonest loop: over integers, in steps of 1.
func (n *loop) countUp(f *frame, from, to int64) (lua.Value, int) {
	variable := &n.variables[0]
	// The variable stays within its limit, as that may be the largest integer.
	for i, more := from, from <= to; more; i, more = i+1, i < to {
		f.l.Step(n.at)
		variable.set(f, lua.Int(i))
		if first, count := run(n.body, f); leaves(count) {
			return afterLoop(first, count)
		}
	}
	return lua.Value{}, proceed
}

func (n *loop) count(f *frame, from, to, step lua.Value) (lua.Value, int) {
	variable, counter := &n.variables[0], f.l.Loop(n.at, from, to, step)
	for counter.Next() {
		f.l.Step(n.at)
		variable.set(f, counter.Value())
		if first, count := run(n.body, f); leaves(count) {
			return afterLoop(first, count)
		}
	}
	return lua.Value{}, proceed
}

func (c *compiler) genericFor(s *parse.GenericFor) stmt {
	// The iterator, its state, the first key and, from Lua 5.4 on, a value to close.
	const controls = 4
	values, closes := new(c.valuesFor(controls, s.Values)), c.dialect >= core.Lua54
	defer c.closeScope(c.openScope())
	c.showLoopState()
	var closed slot
	if closes {
		closed = c.showClosedValue()
		c.closing++
		defer func() { c.closing-- }()
	}
	n, closedAt := c.loop(s, s.Body, nil, s.Names...), c.closeSite(endOf(s))
	at := n.at
	if c.dialect >= core.Lua52 {
		at = c.site(s.Values[0].Span().Start)
	}
	if c.dialect >= core.Lua53 {
		at += "|for iterator 'for iterator'"
	}
	return func(f *frame) (lua.Value, int) {
		var room [controls]lua.Value
		control := values.exactly(controls, f, room[:0])
		iterator := f.l.Iterate(at, control[0], control[1], control[2])
		if closed != 0 {
			*f.cell(closed) = new(control[3])
		}
		if !closes || control[3].IsNil() {
			return n.iterate(f, &iterator)
		}
		mark := f.l.ToClose(n.at, "(for state)", control[3])
		first, count := n.iterate(f, &iterator)
		return closeTo(f.l, closedAt, mark, first, count)
	}
}

func (n *loop) iterate(f *frame, iterator *lua.Iterator) (lua.Value, int) {
	for iterator.Next() {
		for i := len(n.variables) - 1; i > 1; i-- {
			n.variables[i].set(f, f.l.Result(i))
		}
		if len(n.variables) > 1 {
			n.variables[1].set(f, iterator.Value)
		}
		n.variables[0].set(f, iterator.Key)
		f.l.Step(n.at)
		if first, count := run(n.body, f); leaves(count) {
			return afterLoop(first, count)
		}
	}
	return lua.Value{}, proceed
}
