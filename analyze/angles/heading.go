package angles

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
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
	sense   sense
	zero    float64 // the direction of angle 0, up to a half turn; see Analysis.direction
	hasZero bool
	// why is about the sense, before any change of sign. Its Says lacks the last word.
	why Evidence
	// source is the value that the convention comes from, and sourceSense the sense there.
	source      *flow.Value
	sourceSense sense
	isWorld     bool // measured from an axis of the world, and not from a vehicle's nose
}

func (h heading) evidence() *Evidence {
	e := h.why
	e.Says += h.sourceSense.String()
	return &e
}

func (a *Analysis) headingOf(v *flow.Value, depth int) heading {
	const deepest = 8
	f := a.of(v)
	var h heading
	if facts := a.declared(v); facts != nil && v.Op != flow.Atan2 && v.Op != flow.Wrap {
		if h = a.declaredHeading(v, facts); h.sense != 0 {
			return h
		}
	}
	x, k, isScaled := converting(v)
	switch {
	case depth == deepest || v.IsConst():
	case v.Op == flow.Atan2 && f.wrap == nil:
		h = a.arctangentHeading(v)
	case f.wrap != nil && f.wrap.Flaw == 0 && !f.wrap.isUnsigned:
		h = a.headingOf(f.wrap.Input, depth+1)
	case isScaled:
		if h = a.headingOf(x, depth+1); k < 0 {
			h.sense = -h.sense
		}
	case (v.Op == flow.Add || v.Op == flow.Sub) && (v.Args[0].IsConst() || v.Args[1].IsConst()):
		h = a.shiftedHeading(v, depth)
	case v.Op == flow.Select && v.Args[2].IsConst():
		h = a.headingOf(v.Args[1], depth+1)
	case v.Op == flow.State || v.Op == flow.Field:
		if only := onlyVariable(v); only != nil {
			h = a.headingOf(only, depth+1)
		}
	}
	if h.sense == 0 {
		return a.compassHeading(v)
	}
	return h
}

// onlyVariable returns the one value other than constants that a place is given, or nil.
func onlyVariable(place *flow.Value) (only *flow.Value) {
	for _, held := range place.Held {
		for held.Op == flow.Select && (held.Args[1] == place || held.Args[2] == place) {
			if held = held.Args[1]; held == place {
				return nil
			}
		}
		if !held.IsConst() && only != nil {
			return nil
		} else if !held.IsConst() {
			only = held
		}
	}
	return only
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
	h.sourceSense, h.why = h.sense, *a.byDeclaration(v, facts, "counts ")
	h.zero, h.hasZero = a.direction(facts.Zero)
	return h
}

// compassHeading takes a Stormworks channel for a compass sensor if the script calls it one.
func (a *Analysis) compassHeading(v *flow.Value) heading {
	origin, factor := root(v)
	if !a.isChannel(origin) || !a.of(v).named.has(namesCompass) {
		return heading{}
	}
	h := heading{sense: anticlockwise, sourceSense: anticlockwise, source: origin, isWorld: true}
	h.why = *a.byName(Guessed, v, "is named like a compass sensor, which counts ")
	if h.zero, h.hasZero = a.direction("north"); factor < 0 {
		h.sense = clockwise
	}
	return h
}

func (a *Analysis) shiftedHeading(v *flow.Value, depth int) heading {
	x, c, ok := shifting(v)
	if !ok { // a constant minus the angle
		x = v.Args[1]
		c, _ = v.Args[0].Const()
	}
	h := a.headingOf(x, depth+1)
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

func (a *Analysis) arctangentHeading(v *flow.Value) heading {
	y, x := a.coordinateOf(v.Args[0], 0), a.coordinateOf(v.Args[1], 0)
	from, fromOK := a.direction(x.axis)
	to, toOK := a.direction(y.axis)
	h := heading{sense: senseBetween(from, to), zero: from, hasZero: true, source: v, isWorld: x.isDifference && y.isDifference}
	if !fromOK || !toOK || h.sense == 0 {
		return heading{}
	}
	opposed, known := alignment(x, y)
	if opposed != v.Call.Signature.Flipped {
		h.sense = -h.sense
	}
	h.sourceSense, h.why = h.sense, *evidence(Inferred, v, "starts from the "+x.axis+" axis, and counts ")
	if !known && (x.plus != "" || x.minus != "" || !h.isWorld) {
		h.why.Grade = Guessed
	}
	return h
}
