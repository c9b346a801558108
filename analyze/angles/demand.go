package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A demand is the unit that a value must have for a use of it to be right.
type demand struct {
	Measure
	rank rank
	// goesRound says that it ends as a direction: in both a sine and a cosine, or as one of the engine's rotations.
	goesRound bool
}

// A rank orders the uses of one value by how deliberately they state its unit.
type rank uint8

const (
	fromCompany    rank = iota + 1 // added to, or compared with, an angle
	fromWrap                       // wrapped at a full turn
	fromSink                       // given to a parameter or field
	fromConversion                 // converted
)

// isDirection reports whether the use makes no sense for a time or a phase.
func (d demand) isDirection() bool { return d.Angle || d.goesRound }

func (a *Analysis) demandAtSinks() {
	for _, s := range a.sinks {
		// What a use takes says less about a value than what a source gives, as the use may be the mistake.
		why := s.why.atMost(byArithmetic)
		d := demand{Measure: Measure{Unit: s.facts.Unit, Rate: s.facts.PerSecond, Angle: true, Why: why}, rank: fromSink}
		d.goesRound = s.facts.Role == profile.Circle
		switch s.user.Op {
		case flow.Sin, flow.Cos, flow.Tan:
			d.goesRound = s.user.Op == flow.Sin && a.cosineBeside(s.user) != nil
			d.Angle = d.goesRound && !a.isTime(s.value) // one alone is as often fed a time
		case flow.Rad, flow.Deg:
			d.rank, d.Angle, d.goesRound = fromConversion, !a.isTime(s.value), false
		}
		a.demand(s.value, d)
	}
}

// demand adds d to what is wanted of v. Demands for one unit pool what they know; of two units, the higher rank stays.
func (a *Analysis) demand(v *flow.Value, d demand) {
	if d.Unit == 0 || v.IsConst() || v.Op == flow.Nil || v.Op == flow.Table {
		return
	}
	if d.rank == fromConversion && testsSize(d.Why.value.Guard, v) {
		return // it is converted only where it proves to be large
	}
	f := a.of(v)
	old := f.demand
	isWeightier := d.rank > old.rank || d.rank == old.rank && d.Why.weight() > old.Why.weight()
	switch {
	case d.Unit == old.Unit:
		if isWeightier {
			f.demand = d
		}
		f.demand.Why = f.demand.Why.plus(old.Why).plus(d.Why)
		f.demand.Angle, f.demand.goesRound = d.Angle || old.Angle, d.goesRound || old.goesRound
	case isWeightier:
		f.demand = d
	}
	if f.demand.agrees(old.Measure) && f.demand.rank == old.rank && f.demand.goesRound == old.goesRound {
		return
	}
	a.enqueue(v)
	a.shareDemand(v)
}

// shareDemand passes what is wanted of one read of an input to its other reads, through the first.
// Read under other conditions it may serve another mode, so there that is only a habit.
func (a *Analysis) shareDemand(v *flow.Value) {
	reads := a.reads[v.Key()]
	if len(reads) > 0 && v != reads[0] {
		reads = reads[:1]
	}
	for _, read := range reads {
		d := a.of(v).demand
		if read.Guard != v.Guard {
			d.Why = d.Why.atMost(byHabit)
		}
		if read != v {
			a.demand(read, d)
		}
	}
}

// passDemand passes what is wanted of v on to what it is made from.
func (a *Analysis) passDemand(v *flow.Value) {
	f := a.of(v)
	passed := f.demand
	if f.Why.isProven() && family(f.Unit) != passed.Unit {
		passed = demand{} // a use that is wrong says nothing about the operands
	}
	switch {
	case v.IsConst():
	case f.wrap != nil:
		a.demandOfWrap(f.wrap)
		a.demand(f.wrap.Input, passed)
	case f.core != v:
		a.demandOfCore(v)
	case v.Op == flow.Rad || v.Op == flow.Deg:
		if converted := a.of(v.Args[0]).demand; passed.goesRound && converted.rank == fromConversion {
			converted.goesRound = true
			a.demand(v.Args[0], converted)
		}
	case f.within == nil:
		if mustAgree(v) {
			a.keepCompany(v)
		}
		if isMixedBag(v) && !isTupleSlot(v) {
			return
		}
		for _, operand := range tiedTo(v) {
			if x, _ := root(operand); x != v {
				a.demand(operand, passed)
			}
		}
	}
}

// demandOfWrap wants the unit of its period, if what it wraps is an angle and not a count or a hue.
func (a *Analysis) demandOfWrap(w *Wrap) {
	f, input, unit := a.of(w.Value), a.of(w.Input), standard(w.Period)
	_, to := halfConversion(input.factor)
	why := f.Why.atMost(byArithmetic)
	switch {
	case unit == 0:
		return
	case to == unit && a.of(input.core).Angle:
		why = evidence(byArithmetic, w.Value, "wraps at a full turn in "+unit.String()).at(w.Site())
	case f.Unit != unit || !f.Angle:
		return
	}
	a.demand(w.Input, demand{Measure: Measure{Unit: unit, Angle: true, Why: why}, rank: fromWrap})
}

// keepCompany demands of each operand of a sum or comparison the unit of the others.
func (a *Analysis) keepCompany(v *flow.Value) {
	operands := tiedTo(v)
	for _, known := range operands {
		m := a.of(known).Measure
		if standard(m.Unit) == 0 || !m.Why.isProven() || !m.Angle && !known.IsConst() {
			continue
		}
		for _, operand := range operands {
			f := a.of(operand)
			isScaled := f.core != operand
			isOpen := !f.Why.IsFirm() || isScaled && f.Unit == m.Unit
			if operand != known && f.demand.Unit == 0 && isOpen {
				why := evidence(byArithmetic, v, "puts it together with "+m.Unit.String())
				why.Also = m.Why
				a.demand(operand, demand{Measure: Measure{Unit: m.Unit, Rate: m.Rate, Angle: m.Angle, Why: why}, rank: fromCompany})
			}
		}
	}
}

// demandOfCore reads a conversion backwards: what is multiplied by 2π on its way to sin holds turns.
func (a *Analysis) demandOfCore(v *flow.Value) {
	f := a.of(v)
	isHalfAngle := math.Abs(f.factor) == 0.5 && f.demand.rank == fromSink && a.of(f.core).named.Has(words.Heading|words.Pitch|words.Roll)
	if math.Abs(f.factor) == 1 || isHalfAngle {
		a.demand(f.core, f.demand)
	}
	from, to := conversion(f.factor)
	if whole, _ := a.conversionAt(v); from == 0 || whole != from || !endsScaling(v) || a.isTime(f.core) {
		return
	}
	isMeasured := a.isChannel(f.core) || a.of(f.core).named.Has(words.Angle) || slices.ContainsFunc(f.core.Held, a.isChannel)
	isUsed := f.demand.Unit == to || f.named.Has(words.Angle)
	// 180/π has one purpose. A whole turn also makes a circumference, or a phase of a count.
	isPlain := from != profile.Turns && to != profile.Turns
	d := demand{Measure: Measure{Unit: from, Why: evidence(byArithmetic, v, "converts it from "+from.String())}, rank: fromConversion}
	switch {
	case isPlain, isUsed && (isMeasured || from != profile.Turns):
		d.Angle = true
		a.demand(f.core, d)
	case f.demand.Unit == to && !a.isCount(f.core):
		d.Why.grounds = byHunch
		a.demand(f.core, d)
	}
}

// endsScaling reports whether v is a finished product, and not a step such as x*pi in x*pi/180.
func endsScaling(v *flow.Value) bool {
	if v.Bindings != nil || len(v.Uses) != 1 {
		return true
	}
	return v.Uses[0].Op != flow.Mul && v.Uses[0].Op != flow.Div
}

// isCount reports whether v goes up step by step, as a loop's variable or a timer does.
func (a *Analysis) isCount(v *flow.Value) bool {
	return v.Op == flow.Counter || len(v.Held) > 0 && slices.ContainsFunc(a.contents(v), func(next *flow.Value) bool { return hasTerm(next, v, 0) })
}

// isTupleSlot reports whether all that a numbered field may hold was put there by a constructor, and so is of one kind.
func isTupleSlot(v *flow.Value) bool {
	return v.Op == flow.Field && !slices.ContainsFunc(v.Held, func(held *flow.Value) bool {
		return !held.IsConst() && !slices.ContainsFunc(nearestUses(held), func(use *flow.Value) bool {
			return use.Op == flow.Table && use.Field(v.Name) == held
		})
	})
}
