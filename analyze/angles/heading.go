package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A sense is the way in which an angle grows, seen from above or on the screen. Zero is unknown.
type sense int8

const (
	anticlockwise sense = 1
	clockwise     sense = -1
)

func (s sense) String() string {
	if s == clockwise {
		return "clockwise"
	}
	return "anticlockwise"
}

// A heading is the convention of an angle in the plane.
type heading struct {
	// plane is empty for the ground or the screen, and otherwise names two axes, like "xy".
	plane   string
	sense   sense
	zero    float64 // the direction of angle 0, up to a half turn; see Analysis.direction
	hasZero bool
	// why is about the sense, before any change of sign. Its Says lacks the last word.
	why Evidence
	// source is the value that the convention comes from, and sourceSense the sense there.
	source      *flow.Value
	sourceSense sense
	y, x        *flow.Value // the arguments of the source, if it is an arctangent
	isWorld     bool        // measured from an axis of the world, and not from a vehicle's nose
	isOffset    bool        // by an amount that varies, which may have moved its zero
}

func (h heading) evidence() *Evidence {
	e := h.why
	e.Says += h.sourceSense.String()
	return &e
}

func (h heading) isArctangent() bool { return h.y != nil }

// startsAcross reports whether the two are measured from different axes.
func (h heading) startsAcross(other heading) bool {
	return h.hasZero && other.hasZero && isQuarterTurn(h.zero-other.zero)
}

func (h heading) agrees(other heading) bool {
	return h.plane == other.plane && h.sense == other.sense && h.zero == other.zero && h.hasZero == other.hasZero && h.why.grounds == other.why.grounds
}

func (a *Analysis) headingOf(v *flow.Value) heading {
	if h := a.of(v).heading; h != nil {
		return *h
	}
	return heading{}
}

// heading weighs what is declared of v's convention, what its operands give, and its name.
func (a *Analysis) heading(v *flow.Value) heading {
	f := a.of(v)
	var h heading
	if facts := a.declared(v); facts != nil && v.Op != flow.Atan2 && v.Op != flow.Wrap {
		h = a.declaredHeading(v, facts)
	}
	x, k, isScaled := converting(v)
	switch {
	case h.sense != 0 || v.IsConst():
	case f.wrap != nil:
		if f.wrap.Flaw == 0 && !f.wrap.isUnsigned {
			h = a.headingOf(f.wrap.Input)
		}
	case v.Op == flow.Atan2:
		h = a.arctangentHeading(v, v.Args[0], v.Args[1])
	case isScaled:
		if h = a.headingOf(x); k < 0 {
			h.sense = -h.sense
		}
	case isSum(v) && (v.Args[0].IsConst() || v.Args[1].IsConst()):
		h = a.shiftedHeading(v)
	case isSum(v):
		h = a.offsetHeading(v)
	case isChoice(v) && !isMixedBag(v):
		if ratio := a.homeMadeArctangent(v); ratio != nil {
			return a.arctangentHeading(v, ratio.Args[0], ratio.Args[1])
		}
		h = a.commonHeading(v)
	}
	if h.sense == 0 {
		return a.compassHeading(v)
	}
	return h
}

// commonHeading returns the convention of a value that is any one of several, if those that have one agree.
// The tables of one class may each have their own, so an angle of the engine's gives one to a field only if all else that it holds is known.
func (a *Analysis) commonHeading(v *flow.Value) (common heading) {
	choices := a.contents(v)
	if !slices.ContainsFunc(choices, func(choice *flow.Value) bool { return a.headingOf(choice).sense != 0 }) {
		return heading{}
	}
	hasUnknown := false
	for _, choice := range choices {
		switch h := a.headingOf(choice); {
		case choice.IsConst() || v.Op != flow.Select && query.DependsOn(choice, v):
		case h.sense == 0:
			hasUnknown = true
		case common.sense == 0:
			common = h
		case h.sense != common.sense || h.plane != common.plane:
			return heading{}
		case h.hasZero && common.hasZero && !isNearMultiple(h.zero-common.zero, 0.5):
			return heading{}
		case h.why.grounds > common.why.grounds:
			h.isWorld = h.isWorld || common.isWorld
			common = h
		default:
			common.isWorld = h.isWorld || common.isWorld
		}
	}
	if hasUnknown && v.Op == flow.Field && !common.isArctangent() {
		return heading{}
	}
	return common
}

func (a *Analysis) declaredHeading(v *flow.Value, facts *profile.Facts) heading {
	h := heading{source: v, isWorld: facts.Zero != ""}
	switch {
	case facts.Axis == profile.Roll || facts.Axis == profile.Pitch || facts.PerSecond:
		return heading{}
	case facts.Sense == profile.Clockwise:
		h.sense = clockwise
	case facts.Sense == profile.Anticlockwise:
		h.sense = anticlockwise
	default:
		return heading{}
	}
	h.sourceSense, h.why = h.sense, *a.declaration(v, facts, "counts ")
	h.zero, h.hasZero = a.direction(facts.Zero)
	if !h.isWorld && h.sense == anticlockwise && a.isChannel(v) { // of the game's sensors, only a compass counts that way
		h.zero, h.hasZero = a.direction("north")
		h.isWorld = true
	}
	return h
}

// compassHeading takes a Stormworks channel for a compass sensor if the script calls it one.
func (a *Analysis) compassHeading(v *flow.Value) heading {
	origin, factor := root(v)
	if !a.isChannel(origin) || !a.of(v).named.Has(words.Compass) {
		return heading{}
	}
	h := heading{sense: anticlockwise, sourceSense: anticlockwise, source: origin, isWorld: true}
	h.why = *a.naming(byName, v, "is named like a compass sensor, which counts ")
	if h.zero, h.hasZero = a.direction("north"); factor < 0 {
		h.sense = clockwise
	}
	return h
}

func (a *Analysis) shiftedHeading(v *flow.Value) heading {
	x, c, ok := shifting(v)
	if !ok { // a constant minus the angle
		x = v.Args[1]
		c, _ = v.Args[0].Const()
	}
	h := a.headingOf(x)
	if !ok {
		h.sense = -h.sense
	}
	if unit := float64(a.of(x).Unit); unit != 0 {
		h.zero -= float64(h.sense) * c / unit
	} else {
		h.hasZero = false
	}
	return h
}

// offsetHeading returns the convention of an arctangent that has a spread or a correction added.
func (a *Analysis) offsetHeading(sum *flow.Value) heading {
	angle, offset := sum.Args[0], sum.Args[1]
	if sum.Op == flow.Add && a.headingOf(angle).sense == 0 {
		angle, offset = offset, angle
	}
	h, role := a.headingOf(angle), a.of(offset).Role
	isStep := role == Bounded && a.of(offset).Range.abs().Hi != 0 && query.DependsOn(offset, angle) || role == Short
	if h.sense != 0 && isStep {
		return h // a turn towards a goal
	}
	if !h.isArctangent() || a.headingOf(offset).sense != 0 || role != 0 && role != Bounded {
		return heading{}
	}
	h.isOffset = true
	return h
}

// homeMadeArctangent returns y/x if the branches of v put atan(y/x) in the right quadrant.
func (a *Analysis) homeMadeArctangent(v *flow.Value) *flow.Value {
	if v.Op != flow.Select || a.of(v).Role != Circle {
		return nil
	}
	for _, choice := range a.contents(v) {
		ratio := halfTurnedArctangent(choice)
		isWrongAt := func(angle float64) bool {
			got := Run{}.With(ratio.Args[0], math.Sin(angle)).With(ratio.Args[1], math.Cos(angle)).Of(v)
			return !(math.Abs(ShortWay(got/float64(a.of(v).Unit)-angle/(2*math.Pi), 1)) < tolerance)
		}
		if ratio != nil && !slices.ContainsFunc([]float64{1, 2, -1, -2}, isWrongAt) {
			return ratio
		}
	}
	return nil
}

func (a *Analysis) arctangentHeading(v, rise, run *flow.Value) heading {
	y, x := a.argumentCoordinate(v, rise), a.argumentCoordinate(v, run)
	h := a.turning(x.axis, y.axis)
	if h.sense == 0 {
		return heading{}
	}
	h.source, h.y, h.x, h.isWorld = v, rise, run, x.isDifference && y.isDifference
	opposed, known := alignment(x, y)
	if opposed != (v.Op == flow.Atan2 && v.Call.Signature.Flipped) {
		h.sense = -h.sense
	}
	h.sourceSense, h.why = h.sense, *evidence(byArithmetic, v, "starts from the "+x.axis+" axis, and counts ")
	if !known && (x.plus != "" || x.minus != "" || !h.isWorld) {
		h.why.grounds = byHunch
	}
	if v.Op != flow.Atan2 {
		h.why.Site = outerSite(v)
	}
	return h
}

// headingInUse returns the convention in which an angle of unknown source is used, as it is or once it has been stepped and kept.
func (a *Analysis) headingInUse(v *flow.Value) heading {
	type step struct {
		value *flow.Value
		sign  sense
	}
	for steps, i := []step{{v, 1}}, 0; i < len(steps) && i < mostSteps; i++ {
		angle, sign := steps[i].value, steps[i].sign
		for _, use := range nearestUses(angle) {
			h, next := a.headingTakenBy(use, angle), step{use, sign}
			_, k, isScaled := converting(use)
			switch from, _ := conversion(k); {
			case h.sense != 0:
				h.sense, h.source, h.isWorld = h.sense*sign, v, true
				return h
			case isScaled && (from != 0 || math.Abs(k) == 1):
				next.sign = sign * sense(math.Copysign(1, k))
			case a.of(use).isWrapping(), slices.Contains(use.Held, angle), use.Op == flow.Select && use.Args[0] != angle:
			case isSum(use) && use.Args[0] == angle && !use.Args[1].IsConst() && a.of(use).Role != Raw:
			default:
				continue
			}
			if !slices.Contains(steps, next) {
				steps = append(steps, next)
			}
		}
	}
	return heading{}
}

// headingTakenBy returns the convention in which use takes an angle as a direction in the world, if any.
func (a *Analysis) headingTakenBy(use, angle *flow.Value) heading {
	if i := slices.Index(use.Args, angle); use.Op == flow.Sin && a.getNumber == nil { // there, x and y may be the screen's or the map's
		h, _ := a.polarUse(use)
		return h
	} else if use.Op == flow.Result && i >= 0 && use.ArgDecl(i) != nil && use.ArgDecl(i).Zero != "" {
		return a.declaredHeading(use, &use.ArgDecl(i).Facts)
	}
	return heading{}
}
