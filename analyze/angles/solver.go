// Package angles finds the unit, range, role and sense of each value in a
// program's graph, and the places where they disagree. It is gimbal's own, and
// may change.
//
// # Weighing
//
// A unit is a number: how many of them make a turn. Each operation ties the
// unit of its result to those of its operands. A product with a constant scales
// it; a sum, a comparison, an assignment or a join of branches equates them.
// The engine, an annotation, a conversion or a wrap pins one. Being out by 2,
// by π or by 180 is then one kind of conflict. What a loop or a random number
// spreads round a circle has the unit of the span that it runs through (sweep.go).
//
// Every belief carries its [Grounds]. A declaration outranks arithmetic, which
// outranks the script's habits, the size of a number and a name. The first two
// are firm alone. The others add up: any two kinds that agree are firm.
//
// One worklist, [Analysis.settle], carries beliefs along the ties until none
// changes, so a finding does not depend on how many variables, branches or
// ticks lie between a source and its use. It runs in stages, so that the
// cheapest tie to break is the one that is blamed:
//
//  1. Forwards: what each value has, from what it is made of (unit.go).
//  2. Backwards: what its uses want of it (demand.go).
//  3. Both: a value of which nothing else is known has what its weightiest use
//     wants, and brings that to its other uses. Then a field of a table that is
//     not known takes the unit that the program gives to all of that name (habit.go).
//  4. Forwards again, for the role at the seam (role.go) and the sense (heading.go).
//
// The list starts from the few values that show a sign of an angle, and a value
// that it never reaches costs nothing. A helper is weighed once for each call,
// since the graph runs calls in place.
//
// # Proving
//
// A conflict is only a suspicion. The code that leads to it is then run, with
// its constants and under its guards, in search of inputs on which it goes
// wrong (experiment.go), and what follows is run to see whether that shows
// (use.go). A fault is sure if both sides are firm and such a [Run] is found.
// That run is its witness.
package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/arena"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/wiring"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostChanges of one value in one stage. Beliefs only get firmer, so few values change twice;
// the limit is for a loop that scales its own unit, as in x = x * 0.9.
const mostChanges = 8

// An Analysis holds the facts of one program.
type Analysis struct {
	program *analyze.Program
	graph   *flow.Graph
	facts   []*fact // by ID, made on first use
	slab    *arena.Slab[fact]
	depth   int // of facts that are being made

	values []*flow.Value // those that the solver has reached, in the graph's order between stages
	queue  []*flow.Value

	sinks        []sink
	tableSinks   []tableSink
	shown        []sink                     // in text, which says nothing about a value of unknown unit
	ratios       map[ratioKey][]*flow.Value // the sines and cosines
	wraps        []*Wrap
	habitOfField map[string]Measure // by name
	habitOfKin   map[kinship]Measure
	fields       map[*profile.Class][]*profile.Value

	// These are found when they are first asked for.
	clashes   []Clash
	seams     []Seam
	mirrors   []Mirror
	confirmed map[parse.Node]bool // the sources of angles that some use takes in their own sense

	// These are set for Stormworks only.
	getNumber, setNumber *profile.Value
	reads                map[uint64][]*flow.Value // the reads of each input
	inputs               *inputHabits
	channels             *wiring.Channels
}

// Of returns the analysis of a program.
func Of(program *analyze.Program) *Analysis {
	return analyze.Memo(program, func(program *analyze.Program) *Analysis { return solve(program, flow.Of(program)) })
}

// Fact returns what is known about a value.
func (a *Analysis) Fact(v *flow.Value) Fact { return a.of(v).Fact }

var (
	factPool   arena.Pool[fact]
	valueLists arena.Lists[*flow.Value]
)

func solve(program *analyze.Program, graph *flow.Graph) *Analysis {
	a := &Analysis{
		program: program, graph: graph, facts: make([]*fact, len(graph.Values)), slab: factPool.Slab(program.OnRelease),
		fields: map[*profile.Class][]*profile.Value{}, ratios: map[ratioKey][]*flow.Value{}, reads: map[uint64][]*flow.Value{},
	}
	valueLists.Lend(program.OnRelease, &a.values)
	if program.IsStormworks() {
		a.getNumber, a.setNumber = program.Profile.Lookup("input.getNumber"), program.Profile.Lookup("output.setNumber")
		a.channels = wiring.Of(program)
	}
	a.seed()
	a.settle(a.weighUnit)
	a.demandAtSinks()
	a.settle(func(v *flow.Value) bool { a.passDemand(v); return false })
	a.settle(func(v *flow.Value) bool { defer a.passDemand(v); return a.weighUnit(v) })
	if a.learnHabits() {
		a.settle(a.weighUnit)
	}
	a.markWrapped()
	a.settle(a.weighRole)
	return a
}

// settle updates every value that has been reached, and the uses of each that changes, until none does.
func (a *Analysis) settle(update func(*flow.Value) (changed bool)) {
	for _, v := range a.values {
		a.of(v).changes = 0
		a.enqueue(v)
	}
	byID := func(x, y *flow.Value) int { return int(x.ID - y.ID) }
	for round := []*flow.Value(nil); len(a.queue) > 0; {
		round, a.queue = a.queue, round[:0]
		slices.SortFunc(round, byID) // operands first
		for _, v := range round {
			f := a.of(v)
			if f.isQueued = false; f.changes < mostChanges && update(v) {
				f.changes++
				a.enqueueCarriers(v)
			}
		}
	}
	slices.SortFunc(a.values, byID)
}

func (a *Analysis) enqueue(v *flow.Value) {
	f := a.of(v)
	if !f.isQueued {
		f.isQueued, a.queue = true, append(a.queue, v)
	}
	if !f.isReached {
		f.isReached, a.values = true, append(a.values, v)
	}
}

// enqueueCarriers takes up the uses of v that may be the same angle, or that compare it.
func (a *Analysis) enqueueCarriers(v *flow.Value) {
	if v.Op == flow.Sin || v.Op.IsComparison() {
		return
	}
	for _, use := range v.Uses {
		if carries(use, v) {
			a.enqueue(use)
		}
	}
}

func carries(use, v *flow.Value) bool {
	switch use.Op {
	case flow.State, flow.Carried, flow.Looped, flow.Counter, flow.Random:
		return true
	case flow.Field, flow.Index:
		return use.Args[0] != v || v.Class() != nil
	case flow.Select:
		return use.Args[1] == v || use.Args[2] == v
	case flow.Sin, flow.Cos, flow.Tan, flow.Sqrt, flow.Pow, flow.Exp, flow.Log, flow.And, flow.Or, flow.Not:
		return false
	}
	return use.Op.IsComputed()
}

// seed lists what takes an angle, and queues the values that show a sign of one, with all that is computed from them.
func (a *Analysis) seed() {
	for _, v := range a.graph.Values {
		a.findSinks(v)
		a.findDisplaySinks(v)
		if a.isSeed(v) {
			a.enqueue(v)
		}
	}
	for _, s := range a.sinks {
		if a.enqueue(s.value); s.user.Op == flow.Sin {
			a.enqueue(s.user)
		}
	}
	for i := 0; i < len(a.values); i++ {
		if v := a.values[i]; !v.IsConst() || isAngleConstant(v) || v.Decl != nil {
			a.enqueueCarriers(v)
			for _, operand := range tiedTo(v) {
				if a.isChannel(a.of(operand).core) {
					a.enqueue(operand)
				}
			}
		}
	}
}

func (a *Analysis) isSeed(v *flow.Value) bool {
	isUnused := len(v.Uses) == 0 && v.Bindings == nil && !v.Op.IsComputed()
	switch {
	case v.Op == flow.Store || v.Op == flow.Return || v.Op == flow.Function || v.Op == flow.String || isUnused:
		return false
	case v.Decl != nil && v.Decl.Unit != 0, v.Op == flow.Sub && yawOf(v.Class()) != nil:
		return true
	case v.IsConst():
		return isAngleConstant(v)
	case v.Op == flow.Mod || v.Op == flow.Fmod:
		return v.Op == flow.Fmod || magnitude(v.Args[1]) == 1
	case v.Op == flow.Floor || v.Op == flow.Round || v.Op == flow.Select || v.Op == flow.Sub:
		if a.usualUnit() == profile.Turns && hasHalf(v.Args[0]) { // as a wrap of turns has
			return true
		}
	case a.channelOf(v) != nil || namingOfLabel(v).Has(words.Unit):
		return true
	}
	if v.Bindings == nil && !v.IsNamed() {
		return false
	}
	if v.Op == flow.Random || v.Op == flow.Div {
		return a.namingOf(v).Has(words.Angle | words.Unit) // it may be a sweep
	}
	telling := words.Heading | words.Unit | words.Sensor
	if origin, _ := root(v); a.isChannel(origin) {
		telling |= words.Angle
	}
	return a.namingOf(v).Has(telling) && isComputedWith(v)
}

func hasHalf(v *flow.Value) bool {
	return slices.ContainsFunc(v.Args, func(operand *flow.Value) bool { return magnitude(operand) == 0.5 })
}

func isAngleConstant(v *flow.Value) bool {
	n := magnitude(v)
	if n == math.Floor(n) {
		return slices.Contains([]float64{90, 180, 270, 359, 360}, n)
	}
	return v.Op != flow.Number || piInNumeral(n) != 0
}

func isComputedWith(v *flow.Value) bool {
	return slices.ContainsFunc(nearestUses(v), func(use *flow.Value) bool {
		isLogic := use.Op == flow.And || use.Op == flow.Not
		return use.Op.IsComputed() && !isLogic || use.Op == flow.State || use.Op == flow.Index
	})
}

// of returns the facts of v. They start with what the shape of its own formula tells.
func (a *Analysis) of(v *flow.Value) *fact {
	if f := a.facts[v.ID]; f != nil {
		return f
	}
	return a.add(v)
}

func (a *Analysis) add(v *flow.Value) *fact {
	const deepest = 48
	f := a.slab.New()
	a.facts[v.ID] = f
	f.Range, f.core, f.factor, f.named = anything, v, 1, a.namingOf(v)
	if a.depth < deepest {
		a.depth++
		a.findScale(v)
		a.findWrap(v)
		if v.IsConst() {
			f.Measure = a.computedMeasure(v)
		}
		if len(v.Held) == 0 { // a place may hold what is computed from it, so it waits for the worklist
			f.Range = a.rangeOf(v)
		}
		a.depth--
	}
	return f
}
