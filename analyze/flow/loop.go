package flow

import (
	"github.com/gimbal-lua/gimbal/parse"
)

// A loop is run once, on Carried values for the places that its body assigns to.
type loop struct {
	*region
	frame   *Frame
	targets *targets
	carried []carried
	broken  bool
}

type carried struct {
	cell   *cell
	before binding
	value  *Value
}

func (b *builder) loop(stmt parse.Stmt) {
	switch s := stmt.(type) {
	case *parse.While:
		l := b.beginLoop(s.Body)
		cond := b.expr(s.Cond)
		b.guard = b.newGuard(cond, true, b.guard)
		b.endLoop(l, s, s.Body, cond)
	case *parse.Repeat:
		b.endLoop(b.beginLoop(s.Body), s, s.Body, nil)
	case *parse.NumericFor:
		counter := b.newValue(Counter, s.Name, b.expr(s.First), b.expr(s.Last))
		if s.Step != nil {
			b.expr(s.Step)
		}
		l := b.beginLoop(s.Body)
		b.declare(s.Name, counter)
		b.endLoop(l, s, s.Body, nil)
	case *parse.GenericFor:
		iterator := b.pad(b.exprs(s.Values), 1, s)[0]
		l := b.beginLoop(s.Body)
		b.declareIterated(s.Names, iterator)
		b.endLoop(l, s, s.Body, nil)
	}
}

func (b *builder) declareIterated(names []*parse.Name, iterator *Value) {
	table, element := iterator, 1 // Luau iterates over a table itself
	if iterator.Op == Result {
		table = nil
		switch name := iterator.Call.Name; {
		case len(iterator.Args) != 1:
		case name == "pairs" || name == "ipairs":
			table = iterator.Args[0]
		case name == "all" && iterator.Call.Signature != nil:
			table, element = iterator.Args[0], 0
		}
	}
	key := b.newValue(Unknown, names[0])
	for i, name := range names {
		switch {
		case table != nil && i == element:
			b.declare(name, b.content(b.computedCell(present(table), key), name))
		case i == 0:
			b.declare(name, key)
		default:
			b.declare(name, b.newValue(Unknown, name))
		}
	}
}

func (b *builder) beginLoop(body *parse.Block) *loop {
	assigned := b.loopTargets[body]
	if assigned == nil {
		assigned = &targets{}
		eachTarget(body, assigned.add)
		b.loopTargets[body] = assigned
	}
	l := &loop{region: b.enter(), frame: b.frame, targets: assigned}
	b.loops = append(b.loops, l)
	return l
}

// carry gives c a Carried value in each running loop that assigns to it, on its first use there.
func (b *builder) carry(c *cell, at parse.Node) {
	for _, l := range b.loops {
		if c.time < l.start.time && !l.start.creates(c) && c.key == nil && l.targets.has(c) {
			first := b.content(c, at)
			v := b.newValue(Carried, at)
			v.Name, v.Held, v.Decl = c.name, []*Value{first, v}, b.commonClass([]*Value{first})
			b.use(first, v)
			l.carried = append(l.carried, carried{c, c.binding, v})
			c.binding = binding{v, b.root, l.start.time}
		}
	}
}

func (b *builder) endLoop(l *loop, stmt parse.Stmt, body *parse.Block, cond *Value) {
	outer := l.guard
	l.guard = b.guard
	b.block(body)
	if repeat, ok := stmt.(*parse.Repeat); ok && !b.ended {
		b.expr(repeat.Cond)
	}
	b.finish(l.region, stmt)
	b.loops, b.guard = b.loops[:len(b.loops)-1], outer
	for _, c := range l.carried {
		if next := c.cell.value; next != c.value {
			c.value.Held[1] = next
			b.use(next, c.value)
		}
	}
	changes := b.changesSince(l.start, l.start.creates)
	b.rewind(l.start, l.start.creates)
	for _, c := range l.carried {
		c.cell.binding = c.before
	}
	b.merge([]arm{{changes: changes}}, stmt)
	for _, c := range l.carried {
		if c.value.Held[1] == c.value {
			continue
		}
		args := []*Value{c.value, cond}
		if cond == nil || l.broken {
			args = args[:1]
		}
		after := b.newValue(Looped, stmt, args...)
		after.Name, after.Decl = c.value.Name, c.value.Decl
		b.set(c.cell, after)
	}
}

// jump takes every break, continue and goto within a loop for the end of its round.
func (b *builder) jump(stmt parse.Stmt) {
	if len(b.loops) == 0 || b.loops[len(b.loops)-1].frame != b.frame {
		return
	}
	l := b.loops[len(b.loops)-1]
	l.broken = true
	b.leave(l.region, list{}, stmt)
}
