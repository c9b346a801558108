package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// This file guesses units from names and from the size of numbers.

func (a *Analysis) namedMeasure(v *flow.Value) Measure {
	f := a.of(v)
	var m Measure
	if unit := f.named.unit(); unit != 0 && !a.isConvertedTo(v, unit) {
		m = Measure{Unit: unit, Why: a.byName(Guessed, v, "is named as "+unit.String())}
		if namingOfLabel(v).unit() == unit {
			m.Why = evidence(Inferred, v, "asks the player for "+unit.String())
		}
	} else if a.isChannel(f.core) && math.Abs(f.factor) == 1 {
		m = a.sensorMeasure(v)
	}
	m.isStated = m.Unit != 0
	return m
}

// fractionMeasure takes i/n, in a loop up to n, for a share of a turn.
func fractionMeasure(v *flow.Value) Measure {
	if v.Op != flow.Div {
		return Measure{}
	}
	counter := v.Args[0]
	if x, _, ok := shifting(counter); ok {
		counter = x
	}
	if counter.Op != flow.Counter {
		return Measure{}
	}
	last := counter.Args[1]
	if x, _, ok := shifting(last); ok {
		last = x
	}
	if n, _ := last.Const(); !flow.Same(last, v.Args[1]) && (!last.IsConst() || n+1 != magnitude(v.Args[1])) {
		return Measure{}
	}
	return Measure{Unit: profile.Turns, isShare: true, Why: evidence(Guessed, v, "runs from 0 to 1, like a share of a turn")}
}

// limitMeasure takes stick * MAX_BANK for degrees, if that constant is named as an angle and is too large for another unit.
func (a *Analysis) limitMeasure(v *flow.Value) Measure {
	f := a.of(v)
	if v.Op != flow.Mul || a.isTime(f.core) || a.of(f.core).named.has(namesAngle) && !a.of(f.core).named.has(namesOffset) {
		return Measure{}
	}
	for _, limit := range v.Args {
		name := a.of(limit).named
		if a.looksLikeDegrees(limit, 1) && magnitude(limit) == math.Abs(f.factor) && name.has(namesAngle) && !name.has(namesRate) {
			why := a.byName(a.gradeOfSwing(v), limit, "is named as an angle, and "+Spell(magnitude(limit))+" looks like degrees")
			return Measure{Unit: profile.Degrees, isLoose: true, Why: why}
		}
	}
	return Measure{}
}

// stepMeasure takes i*30 for degrees: a count of equal steps that divide a full turn.
func (a *Analysis) stepMeasure(v *flow.Value) Measure {
	f := a.of(v)
	counter, step := f.core, math.Abs(f.factor)
	x, shift, isShifted := shifting(counter)
	if isShifted {
		counter = x
	}
	isIndex := counter.Op == flow.Counter || shift == -1 && f.named.has(namesAngle) && !a.isTime(counter)
	if !isIndex || f.pi != 0 || step <= 1 {
		return Measure{}
	}
	if rest := 360 - a.of(counter).Range.Width()*step; math.Abs(rest) < 1e-6 || math.Abs(rest-step) < 1e-6 {
		return Measure{Unit: profile.Degrees, Why: evidence(Inferred, v, "runs through a full turn in degrees")}
	}
	if step < 10 || step > 120 || step != math.Floor(step) || !isMultiple(360, step) || !f.named.has(namesAngle) {
		return Measure{}
	}
	return Measure{Unit: profile.Degrees, isLoose: true, Why: evidence(Guessed, v, "goes up in steps of "+Spell(step)+", which look like degrees")}
}

// countsRound reports whether v is a loop's counter, or its share of the loop, and so spreads things round a circle if it is scaled by a turn.
func countsRound(v *flow.Value) bool {
	if x, _, ok := shifting(v); ok {
		v = x
	}
	return v.Op == flow.Counter || fractionMeasure(v).Unit != 0
}

// isConvertedTo reports whether v goes on to be converted to unit, so that a name for that unit is only early.
func (a *Analysis) isConvertedTo(v *flow.Value, unit profile.Unit) bool {
	for _, use := range v.Uses[:min(len(v.Uses), mostUses)] {
		for range 3 {
			if _, _, ok := converting(use); !ok {
				break
			}
			if use.Bindings != nil && a.of(use).named.unit() == unit {
				return true
			}
			if len(use.Uses) == 0 {
				break
			}
			use = use.Uses[0]
		}
	}
	return false
}

// literalMeasure guesses degrees from "yaw + 180", or a clamp to 89.
func (a *Analysis) literalMeasure(v *flow.Value, operands []*flow.Value) Measure {
	isSum := v.Op == flow.Add || v.Op == flow.Sub
	for _, operand := range operands {
		n, _ := operand.Const()
		isNamed := a.of(v).named.has(namesAngle) || a.of(other(v, operand)).named.has(namesAngle)
		if a.looksLikeDegrees(operand, 90) && (isSum || isNamed) || !isSum && isNamed && (a.looksLikeDegrees(operand, 5) || math.Abs(n) == 89) {
			return Measure{Unit: profile.Degrees, Why: evidence(Guessed, v, "has a number that looks like degrees")}
		}
		if isSum && (n == 0.25 || n == 0.5) && a.isChannel(a.of(other(v, operand)).core) && a.of(v).demand.rank >= bySink {
			return Measure{Unit: profile.Turns, Why: evidence(Guessed, v, "has a number that looks like turns")}
		}
	}
	return Measure{}
}

// clampMeasure guesses degrees from a limit such as 135 on what goes to a sine, unless more than that use tells its unit.
func (a *Analysis) clampMeasure(v *flow.Value) Measure {
	wanted := a.of(v).demand
	if wanted.rank != bySink || wanted.Unit != profile.Radians || wanted.Angle {
		return Measure{}
	}
	var m Measure
	for _, operand := range v.Args {
		if f := a.of(operand); a.looksLikeDegrees(operand, 15) {
			m = Measure{Unit: profile.Degrees, Why: evidence(Guessed, operand, "is its limit, and looks like degrees")}
		} else if f.Unit != 0 && f.Why != wanted.Why || a.isTime(operand) {
			return Measure{}
		}
	}
	return m
}

// choiceOfLiterals guesses degrees from "open and 90 or 0".
func (a *Analysis) choiceOfLiterals(v *flow.Value, choices []*flow.Value) Measure {
	for _, choice := range choices {
		if a.looksLikeDegrees(choice, 15) && (a.of(v).named.has(namesAngle) || a.looksLikeDegrees(choice, 45)) {
			return Measure{Unit: profile.Degrees, Why: evidence(Guessed, choice, "looks like degrees")}
		}
	}
	return Measure{}
}

// boundsMeasure finds the unit of a counter or a random number from its bounds.
func (a *Analysis) boundsMeasure(v *flow.Value) Measure {
	if len(v.Args) == 0 {
		return Measure{Unit: profile.Turns, isShare: true, Why: evidence(Guessed, v, "runs from 0 to 1, like a share of a turn")}
	}
	last := v.Args[len(v.Args)-1]
	if m := a.of(last).Measure; standard(m.Unit) != 0 {
		return m
	}
	n, _ := last.Const()
	switch {
	case n == 360 || n == 359 || n == 180 && a.of(v).Range.Lo == -180:
		return Measure{Unit: profile.Degrees, Why: evidence(Inferred, v, "runs through a full turn in degrees")}
	case a.looksLikeDegrees(last, 15) && (v.Op == flow.Random || a.of(v).named.has(namesAngle) || n > 300) || a.looksLikeDegrees(last, 45):
		return Measure{Unit: profile.Degrees, Why: evidence(Guessed, v, "has bounds that look like degrees")}
	}
	return Measure{}
}

// isDirection reports whether v is named like an angle, or goes to a sine and a cosine or to a yaw.
func (a *Analysis) isDirection(v *flow.Value) bool {
	var hasSine, hasCosine bool
	for _, use := range v.Uses[:min(len(v.Uses), mostUses)] {
		if use.Op == flow.Neg && a.isDirection(use) {
			return true
		}
		hasSine, hasCosine = hasSine || use.Op == flow.Sin, hasCosine || use.Op == flow.Cos
		if i := slices.Index(use.Args, v); i >= 0 && (use.Op == flow.Rad || use.ArgDecl(i) != nil && use.ArgDecl(i).Role == profile.Circle) {
			return true
		}
	}
	return hasSine && hasCosine || a.of(v).named.has(namesAngle) && !a.of(v).named.has(namesOffset)
}

// gradeOfSwing is higher for an amplitude that goes straight to the engine. One that goes to a sine may be a phase.
func (a *Analysis) gradeOfSwing(v *flow.Value) Grade {
	if a.of(v).demand.Angle {
		return Inferred
	}
	return Guessed
}
