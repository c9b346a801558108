package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A conversion that is out by two, such as turns * pi, looks just like the half angle of a
// quaternion or a field of view. This file tells them apart by what is done with the result.

// checkScale finds a conversion that takes half a turn for a whole one.
func (a *Analysis) checkScale(v *flow.Value) {
	f := a.of(v)
	core, wanted := a.of(f.core), f.demand
	from, to := halfConversion(f.factor)
	isSuspect := from != 0 && to == wanted.Unit && endsScaling(v)
	isRate := core.Rate || wanted.Rate // which may be scaled freely
	if !isSuspect || isRate || isHalvedOnPurpose(v, f.core, f.factor) {
		return
	}
	given, isOdd := core.Why, a.isOddReading(v)
	if isOdd && (core.Unit == 0 || core.Unit == from) {
		given = given.plus(a.habitOfReading(v))
	} else if core.Unit == 0 && from == profile.Turns && a.isNamedDirection(v) {
		given = a.naming(byName, f.core, "is named as an angle")
	} else if core.Unit != from || !core.Angle {
		return
	}
	goesRound := core.Role != 0 && core.Role != Bounded
	if goesRound {
		given = given.plus(evidence(bySize, v, "scales it by half a turn, which only suits "+from.String()))
	}
	switch {
	case wanted.rank == fromCompany && wanted.Why.value.Op.IsOrdering():
	case wanted.rank == fromCompany && (!goesRound || !a.meetsDirection(v)):
		return // it may be a controller's term
	case isTrigonometry(wanted.Why.value):
		switch use := a.useOfRatios(wanted.Why.value); {
		case use == asHalfAngle, use != asCoordinates && from != profile.Turns:
			return
		case use == asComponent && math.Abs(f.factor) > float64(to/from):
			return // a wave of two cycles
		case use == asPair && !isOdd:
			given = given.on(byHunch) // a direction, or a quaternion about one axis
		}
	case wanted.rank >= fromSink && !goesRound:
		given = given.on(byHunch) // half of a tilt may be meant
	}
	if !slices.ContainsFunc(a.clashes, func(c Clash) bool { return c.Kind == InScale && flow.Same(c.Value, v) }) {
		has := Measure{Unit: from * profile.Unit(math.Abs(f.factor)), Why: given}
		a.suspect(Clash{Kind: InScale, Site: SiteOf(v), Value: v, User: v, Has: has, Wants: wanted.Measure})
	}
}

// checkFactor finds pi and 180 on the same side of a fraction, which converts nothing.
func (a *Analysis) checkFactor(v *flow.Value) {
	f := a.of(v)
	size := math.Abs(f.factor)
	if f.pi == 0 || !endsScaling(v) || !near(max(size, 1/size), 180*math.Pi) {
		return
	}
	// What is divided by 180 is meant to be in degrees, unless it is known not to be.
	from, to := profile.Degrees, profile.Radians
	if given := a.of(f.core).Unit; given == to || given != from && size > 1 {
		from, to = to, from
	}
	why := evidence(byArithmetic, v, "has both pi and 180 on one side of the fraction")
	a.suspect(Clash{Kind: InScale, Site: SiteOf(v), Value: v, User: v, Has: Measure{Unit: from * profile.Unit(size), Why: why}, Wants: Measure{Unit: to, Why: why}})
}

// isNamedDirection reports whether a scaling, or the input that it scales, is called an angle.
func (a *Analysis) isNamedDirection(v *flow.Value) bool {
	f := a.of(v)
	named := a.of(f.core).named
	if a.isChannel(f.core) {
		named |= f.named
	}
	return named.Has(words.Angle) && !named.Has(words.Offset) && (!named.Has(words.Bounded) || named.Has(words.Pitch|words.Sensor)) // not a field of view
}

// isHalvedOnPurpose reports whether a scaling is a true conversion, and a step of its own that doubles or halves.
func isHalvedOnPurpose(v, core *flow.Value, factor float64) bool {
	for x, k, ok := scaling(v); ok && v != core; x, k, ok = scaling(v) {
		if from, _ := conversion(factor / k); from != 0 && (math.Abs(k) == 2 || math.Abs(k) == 0.5) {
			return true
		}
		v = x
	}
	return false
}

// meetsDirection reports whether the sum that wants a unit of v has a full-circle angle in it, or is wrapped.
func (a *Analysis) meetsDirection(v *flow.Value) bool {
	sum := a.of(v).demand.Why.value
	isDirection := func(x *flow.Value) bool { return a.of(x).Role == Circle && standard(a.of(x).Unit) != 0 }
	isInWrap := func(x *flow.Value) bool { return a.of(x).within != nil }
	return slices.ContainsFunc(tiedTo(sum), isDirection) || isInWrap(sum) || slices.ContainsFunc(nearestUses(sum), isInWrap)
}

// A ratioUse says what the sine and the cosine of an angle serve for.
type ratioUse uint8

const (
	asHalfAngle   ratioUse = iota // squared, a tangent, multiplied by those of another half angle, or only the sine scaled
	asPair                        // both are left as they are
	asComponent                   // only one of them is taken
	asCoordinates                 // both are multiplied
)

func (a *Analysis) useOfRatios(ratio *flow.Value) ratioUse {
	angle := ratio.Args[0]
	isOfOtherHalf := func(x *flow.Value) bool {
		from, _ := halfConversion(a.of(x.Args[0]).factor)
		return from != 0 || unscaled(x.Args[0]) != nil && x.Args[0].Op != flow.Neg
	}
	isTaken, isScaled := map[flow.Op]bool{}, map[flow.Op]bool{}
	for _, taken := range a.ratios[ratioKey{ratio.Frame, angle.Key()}] {
		isTaken[taken.Op] = true
		signed := taken
		for len(signed.Uses) == 1 && signed.Uses[0].Op == flow.Neg {
			signed = signed.Uses[0]
		}
		for _, use := range nearestUses(signed) {
			meetsHalf := use.Op == flow.Mul && query.Carries(other(use, signed), func(x *flow.Value) bool { return isTrigonometry(x) && isOfOtherHalf(x) })
			if use.Op == flow.Pow || meetsHalf {
				return asHalfAngle
			}
			isScaled[taken.Op] = isScaled[taken.Op] || use.Op == flow.Mul || use.Op == flow.Div
		}
	}
	switch {
	case ratio.Op == flow.Tan:
		return asHalfAngle
	case len(isTaken) == 1:
		return asComponent
	case isScaled[flow.Sin] && isScaled[flow.Cos]:
		return asCoordinates
	case isScaled[flow.Sin]:
		return asHalfAngle
	}
	return asPair
}
