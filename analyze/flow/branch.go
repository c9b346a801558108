package flow

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

const (
	fewArms        = 4   // most branches have no more, which then need no heap
	mostExactCells = 64  // in a merge of more, a cell depends only on the arms that write it
	mostExits      = 32  // later exits of a region give their results, and no other effect
	longestPath    = 12  // conditions in the path to an exit
	longestTrail   = 512 // an exit after more writes than this has no effect either
)

// An arm is one way through a branch. The first whose condition holds is taken; the last needs none.
type arm struct {
	cond    *Value
	changes []change
}

// A region is the body of a function or of a loop, which may be left early.
type region struct {
	start checkpoint
	guard *Guard
	exits []exit
}

type exit struct {
	guard   *Guard
	changes []change
	results list
	node    parse.Node
}

func (b *builder) branch(s *parse.If) {
	arms := make([]arm, 0, fewArms)
	after := b.guard // what holds on every path that gets past s
	var onlyWay *Guard
	run := func(cond *Value, body *parse.Block) {
		start, outer := b.checkpoint(), b.guard
		if cond != nil {
			b.guard = b.newGuard(cond, true, outer)
		}
		if body != nil {
			b.block(body)
		}
		if !b.ended {
			arms, onlyWay = append(arms, arm{cond, b.changesSince(start, start.creates)}), b.guard
		}
		b.rewind(start, start.creates)
		b.guard, b.ended = outer, false
	}
	otherwise := s.Else
	for _, clause := range s.Clauses {
		cond := b.expr(clause.Cond)
		if holds, known := truthOf(cond); known && holds {
			otherwise = clause.Body
			break
		} else if known {
			continue
		}
		run(cond, clause.Body)
		b.guard = b.newGuard(cond, false, b.guard)
		if len(arms) == 0 {
			after = b.guard
		}
	}
	run(nil, otherwise)
	if len(arms) == 1 {
		after = onlyWay
	}
	b.guard, b.ended = after, len(arms) == 0
	b.merge(arms, s)
}

// merge writes to each cell that an arm changed a Select of what the arms leave in it.
func (b *builder) merge(arms []arm, at parse.Node) {
	touched := make([]*cell, 0, mostExactCells/4)
	for i, a := range slices.Backward(arms) {
		b.marks++
		for _, c := range a.changes {
			if c.cell.base == nil && len(arms) > 1 {
				c.cell.base = b.content(c.cell, at)
				touched = append(touched, c.cell)
			}
			c.cell.mark = b.marks
			if i < len(arms)-1 {
				c.value = b.choose(a.cond, c.value, b.content(c.cell, at), at, b.frame)
			}
			b.set(c.cell, c.value)
		}
		if i == len(arms)-1 || len(touched) > mostExactCells {
			continue
		}
		for _, c := range touched {
			if c.mark != b.marks {
				b.set(c, b.choose(a.cond, c.base, c.value, at, b.frame))
			}
		}
	}
	for _, c := range touched {
		c.base = nil
	}
}

func (b *builder) enter() *region {
	r := b.regions.New()
	r.start, r.guard = b.checkpoint(), b.guard
	return r
}

// leave ends the current path at an exit of r.
func (b *builder) leave(r *region, results list, at parse.Node) {
	e := exit{guard: b.guard, results: results, node: at}
	if b.guard == r.guard && len(r.exits) == 0 || len(r.exits) < mostExits && len(b.trail)-r.start.trail < longestTrail {
		e.changes = b.changesSince(r.start, r.start.declares)
	}
	r.exits = b.exits.Append(r.exits, e)
	b.ended = true
}

// finish joins the exits of r with its end, and returns their results.
func (b *builder) finish(r *region, at parse.Node) list {
	if !b.ended {
		if len(r.exits) == 0 {
			b.guard = r.guard
			return list{}
		}
		r.exits = b.exits.Append(r.exits, exit{guard: b.guard, changes: b.changesSince(r.start, r.start.declares), node: at})
	}
	b.rewind(r.start, r.start.declares)
	b.guard, b.ended = r.guard, false
	if len(r.exits) == 0 {
		return list{open: true}
	}
	arms := slices.Grow(make([]arm, 0, fewArms), len(r.exits))[:len(r.exits)]
	var previous *Value
	for i, e := range r.exits {
		if i < len(arms)-1 {
			previous = b.pathTo(e, r.guard, previous)
		}
		arms[i] = arm{previous, e.changes}
	}
	b.merge(arms, at)
	return b.mergeResults(r.exits, arms)
}

// pathTo returns the condition for taking e, given that the exit before it, under previous, was not taken.
func (b *builder) pathTo(e exit, entry *Guard, previous *Value) *Value {
	var path *Value
	g := e.guard
	for n := 0; g != entry && g != nil && (g.Holds || g.Cond != previous); g, n = g.Outer, n+1 {
		if n == longestPath {
			return b.newValue(Unknown, e.node)
		}
		cond := g.Cond
		if !g.Holds {
			cond = b.operation(Not, e.node, cond)
		}
		if path != nil {
			cond = b.operation(And, e.node, cond, path)
		}
		path = cond
	}
	if path == nil {
		return b.newValue(Unknown, e.node) // a return inside a for loop
	}
	return path
}

func (b *builder) mergeResults(exits []exit, arms []arm) list {
	last := exits[len(exits)-1]
	if len(exits) == 1 {
		return last.results
	}
	var merged list
	count := 0
	for _, e := range exits {
		count, merged.open = max(count, len(e.results.values)), merged.open || e.results.open
	}
	merged.values = slices.Clone(b.pad(last.results, count, last.node))
	for i, e := range slices.Backward(exits[:len(exits)-1]) {
		for slot, v := range b.pad(e.results, count, e.node) {
			merged.values[slot] = b.choose(arms[i].cond, v, merged.values[slot], e.node, b.frame)
		}
	}
	return merged
}
