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
	} else if a.isChannel(f.core) && math.Abs(f.factor) == 1 {
		m = a.sensorMeasure(v)
	}
	m.isStated = m.Unit != 0
	return m
}

// sensorMeasure takes a Stormworks input for turns, as that is what all sensors
// give, but for the physics sensor's three Euler angles in radians.
func (a *Analysis) sensorMeasure(v *flow.Value) Measure {
	const firstEuler, lastEuler = 4, 6
	f := a.of(v)
	if len(f.core.Args) == 0 || f.named.has(namesOffset|namesOther|namesGoal) {
		return Measure{}
	}
	number, isFixed := f.core.Args[0].Const()
	wanted := f.demand.Unit
	mayBeEuler := isFixed && firstEuler <= number && number <= lastEuler
	switch {
	case f.named.has(namesSensor), f.named.has(namesReading) && wanted == profile.Degrees && f.demand.rank >= bySink:
	case f.named.has(namesReading) && wanted == profile.Radians && !mayBeEuler && a.radianInputs() < 3:
	case wanted == profile.Radians && !isFixed && f.named&^namesAngle == 0 && isRadarChannel(f.core.Args[0]):
		return Measure{Unit: profile.Turns, Why: evidence(Guessed, f.core, "reads a radar or sonar contact, and those are in turns")}
	default:
		return Measure{}
	}
	return Measure{Unit: profile.Turns, Why: a.byName(Guessed, v, "is named like a sensor, and those give turns")}
}

// isRadarChannel reports whether a channel's number is worked out as 4*i - 2 or the like.
func isRadarChannel(number *flow.Value) bool {
	if x, _, ok := shifting(number); ok {
		number = x
	}
	_, k, ok := scaling(number)
	return ok && 2 <= k && k <= 4
}

// radianInputs counts the inputs that go straight to trigonometry. A script with several has Euler angles, or another script before it.
func (a *Analysis) radianInputs() int {
	if a.inRadians == nil {
		a.inRadians = map[uint64]bool{}
		for _, v := range a.values {
			if a.isChannel(v) && a.of(v).demand.Unit == profile.Radians {
				a.inRadians[v.Key()] = true
			}
		}
	}
	return len(a.inRadians)
}

// fractionMeasure takes i/n, in a loop up to n, for a share of a turn.
func fractionMeasure(v *flow.Value) Measure {
	counter := v.Args[0]
	if x, _, ok := shifting(counter); ok {
		counter = x
	}
	if v.Op != flow.Div || counter.Op != flow.Counter {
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
