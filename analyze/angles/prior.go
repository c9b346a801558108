package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// This file gives the weak evidence of a unit: names, and the size of numbers.

func (a *Analysis) namedMeasure(v *flow.Value) Measure {
	f := a.of(v)
	var m Measure
	switch unit := unitNamed(f.named); {
	case unit != 0 && unitNamed(namingOfLabel(v)) == unit:
		m = Measure{Unit: unit, Why: evidence(byWording|byUse, v, "asks the player for "+unit.String())}
	case unit != 0 && !a.isConvertedTo(v, unit):
		m = Measure{Unit: unit, Why: a.naming(byWording, v, "is named as "+unit.String())}
	case a.isChannel(f.core) && math.Abs(f.factor) == 1:
		m = a.sensorMeasure(v)
	default:
		return a.habitOf(v)
	}
	m.isStated = m.Unit != 0
	return m
}

// isConvertedTo reports whether v goes on to be converted to unit, so that a name for that unit is only early.
func (a *Analysis) isConvertedTo(v *flow.Value, unit profile.Unit) bool {
	return slices.ContainsFunc(nearestUses(v), func(use *flow.Value) bool {
		for _, _, ok := converting(use); ok; _, _, ok = converting(use) {
			if use.Bindings != nil || len(use.Uses) == 0 {
				return unitNamed(a.of(use).named) == unit
			}
			use = use.Uses[0]
		}
		return false
	})
}

func inDegrees(grounds Grounds, v *flow.Value, says string) Measure {
	return Measure{Unit: profile.Degrees, Why: evidence(grounds, v, says)}
}

// sizeAndAim gives the grounds of a round number in v: its size, and its use too if v ends as a direction.
func (a *Analysis) sizeAndAim(v *flow.Value, isRound bool) Grounds {
	if d := a.of(v).demand; isRound && d.rank == fromSink && d.Angle {
		return bySize | byUse
	}
	return bySize
}

// amplitude is for a number in degrees that scales something else, and so may be a gain or a radius.
// Going straight to the engine as an angle is a second sign. Going to a sine is not: it may be a phase.
func (a *Analysis) amplitude(v *flow.Value, m Measure) Measure {
	if d := a.of(v).demand; d.Angle && d.rank >= fromSink {
		m.Why = m.Why.on(m.Why.grounds | byUse)
	}
	m.isLoose = true
	return m
}

// swingMeasure takes stick * 35 for degrees, where stick lies between -1 and 1.
func (a *Analysis) swingMeasure(v *flow.Value) Measure {
	f := a.of(v)
	size := f.Range.abs().Hi
	isRound := 10 <= size && size <= 180 && isMultiple(size, 5)
	if !isRound || f.pi != 0 || a.of(f.core).Range.abs().Hi != 1 {
		return Measure{}
	}
	m := inDegrees(bySize, v, "goes up to "+Spell(size)+", which looks like degrees")
	if m.isLoose = true; f.core.Op == flow.Counter && !isMultiple(size, 15) {
		return m // a spin, over the course of an animation
	}
	return a.amplitude(v, m)
}

// limitMeasure takes stick * MAX_BANK for degrees, if that constant is named as an angle and is too large for another unit.
func (a *Analysis) limitMeasure(v *flow.Value) Measure {
	f := a.of(v)
	scaled := a.of(f.core).named
	if v.Op != flow.Mul || a.isTime(f.core) || scaled.Has(words.Angle) && !scaled.Has(words.Offset) {
		return Measure{}
	}
	for _, limit := range v.Args {
		name := a.of(limit).named
		if a.looksLikeDegrees(limit, 1) && magnitude(limit) == math.Abs(f.factor) && name.Has(words.Angle) && !name.Has(words.Rate) {
			why := a.naming(bySize, limit, "is named as an angle, and "+Spell(magnitude(limit))+" looks like degrees")
			return a.amplitude(v, Measure{Unit: profile.Degrees, Why: why})
		}
	}
	return Measure{}
}

// stepMeasure takes i * 30 for degrees: a count of equal steps that divide a full turn.
func (a *Analysis) stepMeasure(v *flow.Value) Measure {
	f := a.of(v)
	counter, step := unshifted(f.core), math.Abs(f.factor)
	_, shift, _ := shifting(f.core)
	isIndex := counter.Op == flow.Counter || shift == -1 && f.named.Has(words.Angle) && !a.isTime(counter)
	isRound := f.pi == 0 && 10 <= step && step <= 120 && isMultiple(step, 1) && isMultiple(360, step)
	if !isIndex || !isRound || !f.named.Has(words.Angle) && !f.demand.Angle {
		return Measure{}
	}
	m := inDegrees(a.sizeAndAim(v, isMultiple(step, 15)), v, "goes up in steps of "+Spell(step)+", which look like degrees")
	m.isLoose = true
	return m
}

// spinMeasure takes 180 * dt for degrees where it turns a direction. As radians it would be 29 turns a second.
func (a *Analysis) spinMeasure(v *flow.Value) Measure {
	const slowest, slowestSure, fastest = 45, 90, 720 // 60 * dt is a count of frames
	f := a.of(v)
	if !f.demand.isDirection() || f.demand.Unit != profile.Radians || f.demand.Rate {
		return Measure{}
	}
	rate, factors := factorsOf(v)
	steps, grounds := 0, bySize|byUse
	for _, factor := range factors {
		if setting := literalOf(factor); setting != nil {
			rate *= magnitude(setting)
		} else if a.isTimeStep(factor) {
			steps++
		} else if a.of(factor).Range.abs().Hi != 1 {
			grounds = bySize
		}
	}
	if rate = math.Abs(rate); steps != 1 || rate < slowest || rate > fastest || rate == 60 {
		return Measure{}
	}
	if rate < slowestSure || !isMultiple(rate, 30) && !isMultiple(rate, 45) {
		grounds = bySize
	}
	if grounds == bySize && !isMultiple(rate, 15) && len(factors) > 1 {
		return Measure{}
	}
	m := inDegrees(grounds, v, "turns by "+Spell(rate)+" a second, which looks like degrees")
	m.Angle = true
	return m
}

// literalOf returns v if it is a constant, the one constant that it is ever given, or nil.
func literalOf(v *flow.Value) *flow.Value {
	if v.IsConst() {
		return v
	}
	if len(v.Held) == 0 || slices.ContainsFunc(v.Held, func(held *flow.Value) bool { return !held.IsConst() || !flow.Same(held, v.Held[0]) }) {
		return nil
	}
	return v.Held[0]
}

func (a *Analysis) isTimeStep(v *flow.Value) bool {
	return v.Decl != nil && v.Decl.Time == profile.Step || words.Any(v, words.IsFrameLength)
}

// literalMeasure guesses degrees from "yaw + 180", or a clamp to 89.
func (a *Analysis) literalMeasure(v *flow.Value) Measure {
	for _, operand := range tiedTo(v) {
		n, partner := magnitude(operand), a.of(other(v, operand))
		isNamed := a.of(v).named.Has(words.Angle) || partner.named.Has(words.Angle)
		isLimit := !isSum(v) && isNamed && (a.looksLikeDegrees(operand, 5) || n == 89)
		if isLimit || a.looksLikeDegrees(operand, 90) && (isSum(v) || isNamed) {
			return inDegrees(a.sizeAndAim(v, isLimit && isLimiting(v)), v, "has a number that looks like degrees")
		}
		isQuarters := n == 0.25 || n == 0.5
		if isQuarters && isSum(v) && a.isChannel(partner.core) && a.of(v).demand.rank >= fromSink {
			return Measure{Unit: profile.Turns, Why: evidence(bySize, v, "has a number that looks like turns")}
		}
	}
	return Measure{}
}

// clampMeasure guesses degrees from a limit such as 135 on what goes to a sine, unless more than that use tells its unit.
func (a *Analysis) clampMeasure(v *flow.Value) Measure {
	wanted := a.of(v).demand
	if !isLimiting(v) || wanted.rank != fromSink || wanted.Unit != profile.Radians || wanted.Angle {
		return Measure{}
	}
	var m Measure
	for _, operand := range v.Args {
		if f := a.of(operand); a.looksLikeDegrees(operand, 15) {
			m = inDegrees(bySize, operand, "is its limit, and looks like degrees")
		} else if f.Unit != 0 && f.Why != wanted.Why || a.isTime(operand) {
			return Measure{}
		}
	}
	return m
}

func isLimiting(v *flow.Value) bool { return flow.Min <= v.Op && v.Op <= flow.Clamp }

// choiceOfLiterals guesses degrees from "open and 90 or 0".
func (a *Analysis) choiceOfLiterals(v *flow.Value, choices []*flow.Value) Measure {
	for _, choice := range choices {
		if a.looksLikeDegrees(choice, 45) || a.looksLikeDegrees(choice, 15) && a.of(v).named.Has(words.Angle) {
			return inDegrees(bySize, choice, "looks like degrees")
		}
	}
	return Measure{}
}

// boundsMeasure finds the unit of a counter or a random number from its bounds.
func (a *Analysis) boundsMeasure(v *flow.Value) Measure {
	if len(v.Args) == 0 {
		return Measure{}
	}
	f, last := a.of(v), v.Args[len(v.Args)-1]
	if m := a.of(last).Measure; standard(m.Unit) != 0 {
		return m
	}
	isLikely := v.Op == flow.Random || f.named.Has(words.Angle) || magnitude(last) > 300
	switch n := magnitude(last); {
	case n == 360 || n == 359 || n == 180 && f.Range.Lo == -180:
		return inDegrees(byArithmetic, v, "runs through a full turn in degrees")
	case a.looksLikeDegrees(last, 45), isLikely && a.looksLikeDegrees(last, 15):
		return inDegrees(bySize, v, "has bounds that look like degrees")
	}
	return Measure{}
}

// oversized takes a constant for degrees if it is more than a turn of the unit that is wanted, or half of one for a limited angle.
func (a *Analysis) oversized(v *flow.Value, wanted Measure, isLimited bool) Measure {
	literal := v
	if whole := unscaled(literal); whole != nil && a.looksLikeDegrees(whole, 2.5) {
		literal = whole // a half angle
	}
	n, limit := magnitude(literal), float64(wanted.Unit)
	if isLimited {
		limit /= 2
	}
	isLarge := max(10, limit) <= n && n <= 360 && a.of(v).pi == 0
	if !isLarge || wanted.Rate || wanted.Unit >= profile.Degrees || a.isScaledVariable(literal) {
		return Measure{}
	}
	switch {
	case isLimited || isMultiple(n, 5) || isMultiple(n, 22.5) || a.of(v).named.Has(words.Angle) && isMultiple(n, 0.5):
		return inDegrees(bySize|byUse, v, "is far too large for "+wanted.Unit.String()+", and looks like degrees")
	case isMultiple(n, 0.25):
		return inDegrees(bySize, v, "is large for "+wanted.Unit.String())
	}
	return Measure{}
}

// isScaledVariable reports whether a constant is t * 60, where t happens to be known.
// Nobody wrote that product, so its size says nothing.
func (a *Analysis) isScaledVariable(v *flow.Value) bool {
	return a.scalesVariable(v) || slices.ContainsFunc(v.Args, a.scalesVariable)
}

func (a *Analysis) scalesVariable(v *flow.Value) bool {
	isVariable := func(x *flow.Value) bool { return x.Bindings != nil && !a.of(x).named.Has(words.Angle) }
	return v.Op == flow.Mul && slices.ContainsFunc(v.Args, isVariable)
}

// isSpin reports whether v is a running total, before or after its step.
func (a *Analysis) isSpin(v *flow.Value) bool {
	return a.isCount(v) || isSum(v) && a.isCount(v.Args[0])
}

// literalBeside takes a round constant for degrees, if it meets an angle for which it is far too large.
func (a *Analysis) literalBeside(v, partner, user *flow.Value) Measure {
	beside := a.of(partner)
	isSmallUnit := beside.Unit == profile.Radians || beside.Unit == profile.Turns
	if !isSmallUnit || !beside.Angle || beside.Rate || beside.isLoose || beside.isFromUse && partner.Op == flow.Counter && isSum(user) {
		return Measure{}
	}
	step, furthest := 45.0, math.Inf(1) // a winch may count 15 turns
	if beside.Range.Width() <= 2*float64(beside.Unit) {
		step, furthest = 1, beside.Range.abs().Hi
	} else if beside.Unit == profile.Radians {
		step = 15
	}
	switch n := magnitude(v); {
	case user.Op.IsOrdering() && n > max(furthest, 1) && n < 10 && isMultiple(n, 0.5) && !near(n, math.Ceil(furthest)):
		return inDegrees(bySize|byUse, v, "is more than this angle ever is in "+beside.Unit.String()+", and looks like degrees")
	case user.Op.IsComparison() && beside.isFromUse && a.isSpin(partner) && a.looksLikeDegrees(v, step):
		return inDegrees(bySize, v, "looks like degrees") // it may only say when to start again
	case a.looksLikeDegrees(v, step) || a.looksLikeDegrees(v, 89):
		return inDegrees(bySize|byUse, v, "is far too large for "+beside.Unit.String()+", and looks like degrees")
	case n != 100 && (a.looksLikeDegrees(v, 5) || a.looksLikeDegrees(v, 1) && user.Op.IsOrdering()):
		return inDegrees(bySize, v, "looks like degrees")
	}
	return Measure{}
}
