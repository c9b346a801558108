package angles

import (
	"cmp"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// What spreads things round a circle, or picks any direction, runs through one turn. So the
// span that it runs through is its unit: i/n has turns, and i/n * pi has half of what a sine takes.

const deepestFactor = 5 // of a product that is looked into

// A sweep is a product that runs through a fixed span, as a loop goes round or a random number is drawn.
type sweep struct {
	span   float64
	source *flow.Value
	// isRing says that the last point is a step short of the span. That only suits a
	// closed circle, where the first point fills the gap; an arc has both its ends.
	isRing bool
}

// isSweeping reports whether v is a loop's counter, the key of ipairs, or a random number from 0 to 1.
func isSweeping(v *flow.Value) bool {
	isKey := v.Op == flow.Unknown && v.Bindings != nil && v.Bindings.Node == v.Node
	return v.Op == flow.Counter || isKey || v.Op == flow.Random && len(v.Args) == 0
}

// sweepOf runs v from the first number of its source to the last, for two lengths of the loop.
func sweepOf(v *flow.Value) (sweep, bool) {
	const longest = 16
	source := sweptBy(v, 0)
	if source == nil {
		return sweep{}, false
	}
	settings, _ := flow.Leaves(v, longest)
	for _, bound := range source.Args {
		more, _ := flow.Leaves(bound, longest)
		settings = append(settings, more...)
	}
	arc, ring := spansOf(v, source, settings, 12)
	otherArc, otherRing := spansOf(v, source, settings, 20)
	if source.Op != flow.Random && near(ring, otherRing) && offTelling(ring) < min(tolerance, offTelling(arc)) {
		return sweep{ring, source, true}, true
	}
	return sweep{arc, source, false}, near(arc, otherArc) && offTelling(arc) < tolerance
}

// sweptBy returns the source of a sweep that is a factor of v, perhaps shifted, or nil.
func sweptBy(v *flow.Value, depth int) *flow.Value {
	switch v = unshifted(v); {
	case isSweeping(v):
		return v
	case depth == deepestFactor || v.IsConst():
	case v.Op == flow.Mul:
		return cmp.Or(sweptBy(v.Args[0], depth+1), sweptBy(v.Args[1], depth+1))
	case v.Op == flow.Div || v.Op == flow.Neg:
		return sweptBy(v.Args[0], depth+1)
	}
	return nil
}

// spansOf returns how far v moves from the first round to the last, and to the one after that.
func spansOf(v, source *flow.Value, settings []*flow.Value, size float64) (arc, ring float64) {
	var run Run
	for i, setting := range settings {
		run = run.With(setting, size+float64(3*i))
	}
	first, last := 0.0, 1.0
	if source.Op == flow.Counter {
		first, last = run.Of(source.Args[0]), run.Of(source.Args[1])
	} else if i := slices.IndexFunc(settings, func(x *flow.Value) bool { return x.Op == flow.Len }); i >= 0 && source.Op != flow.Random {
		first, last = 1, run.Of(settings[i])
	} else if source.Op != flow.Random {
		return math.NaN(), math.NaN()
	}
	start := run.With(source, first).Of(v)
	return math.Abs(run.With(source, last).Of(v) - start), math.Abs(run.With(source, last+math.Copysign(1, last-first)).Of(v) - start)
}

// offTelling is how far a span lies from a whole or half turn in some unit, as a share of that.
func offTelling(span float64) float64 {
	least := math.Inf(1)
	for _, telling := range [...]float64{1, math.Pi, 2 * math.Pi, 180, 360} {
		least = min(least, math.Abs(span/telling-1))
	}
	return least
}

// isFraction reports whether v runs from 0 to 1 as a loop goes round.
func isFraction(v *flow.Value) bool {
	if v.Op != flow.Div {
		return false
	}
	s, ok := sweepOf(v)
	return ok && near(s.span, 1)
}

// sweepMeasure gives degrees to a product that runs through 360, such as i * 30.
func sweepMeasure(v *flow.Value) Measure {
	if s, ok := sweepOf(v); ok && near(s.span, 360) {
		return inDegrees(byArithmetic, v, "runs through a full turn in degrees")
	}
	return Measure{}
}

// checkSweep finds a sweep that is used as a direction, and covers only a part of the circle.
func (a *Analysis) checkSweep(v *flow.Value) {
	f := a.of(v)
	wants, grounds := f.demand.Measure, bySize|byUse
	if v.Op != flow.Mul && v.Op != flow.Div && v.Op != flow.Random || !endsScaling(v) {
		return
	}
	isNamed := f.named.Has(words.Angle) && !f.named.Has(words.Offset|words.Bounded|words.Reading)
	switch {
	case f.demand.goesRound && !wants.Rate:
	case slices.ContainsFunc(nearestUses(v), isProduct), slices.ContainsFunc(nearestUses(v), isTrigonometry):
		return
	case wants.Unit == 0 && isNamed:
		wants, grounds = Measure{Unit: a.sineUnit(), Why: a.naming(byName, v, "is named like a direction").on(byName | bySize)}, bySize|byName
	case f.core.Op == flow.Random && f.pi == 1:
		wants, grounds = multipleOfPi(v), bySize
	default:
		return
	}
	s, ok := sweepOf(v)
	isHalf := ok && near(2*s.span, float64(wants.Unit))
	if !ok || !isHalf && (!near(s.span, 1) || wants.Unit == profile.Turns) {
		return
	}
	isRandom, partner := s.source.Op == flow.Random, addedTo(v)
	isCentred := near(-f.Range.Lo, f.Range.Hi) && f.Range.IsFinite()
	switch {
	case isCentred, partner != nil && (isRandom || a.isRing(partner)):
		return // a spread about another direction, or a stagger between rings
	case isHalf && (!isRandom && !s.isRing || near(multiplier(v, 0), float64(wants.Unit))):
		return // a semicircle, or a loop over half of a circle's points
	case isRandom || !s.isRing && partner != nil || isHalf: // half a ring also serves an arc, spokes and a sphere's latitudes
		grounds = bySize
	}
	c := Clash{Site: SiteOf(v), Operand: SiteOf(v), Value: v, User: v, Wants: wants}
	c.Has = Measure{Unit: profile.Turns, Why: evidence(grounds, v, "runs from 0 to 1, like a share of a turn")}
	if isHalf {
		c.Kind, c.Has = InScale, Measure{Unit: wants.Unit / 2, Why: evidence(grounds, v, "spreads its values over half a turn only")}
	}
	a.suspect(c)
}

// addedTo returns a variable amount that v, perhaps shifted, is added to, or nil.
func addedTo(v *flow.Value) *flow.Value {
	for range deepestFactor {
		i := slices.IndexFunc(nearestUses(v), isSum)
		if i < 0 {
			break
		}
		if partner := other(v.Uses[i], v); !partner.IsConst() {
			return partner
		}
		v = v.Uses[i]
	}
	return nil
}

// isRing reports whether v is a sweep that goes all the way round.
func (a *Analysis) isRing(v *flow.Value) bool {
	s, ok := sweepOf(v)
	return ok && s.span > 1 && standard(s.span) != 0
}

// multiplier is the product of the constants that v multiplies by, without those that it divides by.
func multiplier(v *flow.Value, depth int) float64 {
	switch {
	case depth == deepestFactor:
	case v.Op == flow.Mul:
		return multiplier(v.Args[0], depth+1) * multiplier(v.Args[1], depth+1)
	case v.Op == flow.Div || v.Op == flow.Neg:
		return multiplier(v.Args[0], depth+1)
	case v.IsConst():
		return magnitude(v)
	}
	return 1
}

func isProduct(v *flow.Value) bool { return v.Op == flow.Mul || v.Op == flow.Div }

// sineUnit is the unit that the host's trigonometry takes.
func (a *Analysis) sineUnit() profile.Unit {
	if a.program.Profile.Lookup("math.sin") == nil {
		return profile.Turns
	}
	return profile.Radians
}
