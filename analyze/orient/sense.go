package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Bank is a camera and a body that roll opposite ways by one angle.
type Bank struct {
	Camera, Body Site
	Parts        []Site // the attitudes that the camera's rotation is made of
	Angle        *flow.Value
	Grounds      Grounds
	// With the angle at Example, each banks so many degrees clockwise, as seen from behind it.
	Example, CameraDegrees, BodyDegrees float64
}

// Banks lists the cameras that bank the other way from the body whose roll they take.
func (f *Facts) Banks() []Bank {
	var found []Bank
	for _, camera := range f.placements() {
		if !camera.isCamera || len(camera.rotation) != 1 || meansToLookBack(camera) {
			continue
		}
		for _, angle := range f.angleSources(camera.rotation...) {
			if bank, ok := f.bankAgainst(camera, angle); ok {
				found = append(found, bank)
			}
		}
	}
	return found
}

const exampleRoll = 0.3

func (f *Facts) bankAgainst(camera placement, angle *flow.Value) (Bank, bool) {
	bank := Bank{Camera: camera.site, Angle: angle, Grounds: Behaviour, Example: exampleRoll}
	if bank.CameraDegrees = f.rollOf(camera.rotation[0], angle, f.cameraForward); bank.CameraDegrees == 0 {
		return bank, false
	}
	ours, hasBody := f.ancestors(camera.rotation...), false
	for _, part := range f.Attitudes() {
		if part.isAmong(ours) {
			bank.Parts = append(bank.Parts, part.Site)
		}
	}
	for _, body := range f.Attitudes() {
		if body.value == nil || f.turnsCamera(body) {
			continue
		}
		if bank.BodyDegrees = f.rollOf(body.value, angle, f.bodyForward); bank.BodyDegrees == 0 {
			continue
		}
		bank.Body, hasBody = body.Site, true
		if bank.BodyDegrees*bank.CameraDegrees < 0 && !f.rollAsOne(camera.rotation[0], body.value, angle) {
			return bank, true
		}
	}
	// With no body in sight, the engine's own convention stands in: a positive roll turns about the nose.
	isBodys := angle.Op == flow.Field && bodyWords.names(angle.Args[0]) && (vocabulary{"roll", "bank"}).inName(angle.Name)
	bank.Body, bank.BodyDegrees, bank.Grounds = SiteOf(angle), rt.Deg(exampleRoll), Guess
	return bank, !hasBody && isBodys && f.bodyForward != f.cameraForward && bank.CameraDegrees < 0
}

// turnsCamera reports whether an attitude is only a part of some camera's rotation.
func (f *Facts) turnsCamera(a *Attitude) bool {
	turns := func(isCamera bool) bool {
		return slices.ContainsFunc(f.placements(), func(p placement) bool { return p.isCamera == isCamera && a.isAmong(f.ancestors(p.rotation...)) })
	}
	return turns(true) && !turns(false)
}

// rollOf returns how many degrees a rotation turns about its own forward axis when
// an angle goes from zero to exampleRoll, or 0 if that is not what the angle does.
func (f *Facts) rollOf(v, angle *flow.Value, forward rotation.Axis) float64 {
	_, step := f.newScene(0).turnOn(v, angle)
	if rotation.AxisOf(step).Positive() != forward.Positive() || step.Length() < 1e-6 {
		return 0
	}
	return rt.Deg(step.Dot(forward.Vector()))
}

// turnOn returns a rotation with an angle at zero, and its step from there to exampleRoll.
func (s *scene) turnOn(v, angle *flow.Value) (rt.Quat, rt.Vec3) {
	at := func(number float64) rt.Quat { return s.pinned([]*flow.Value{angle}, []float64{number}).quat(v) }
	return at(0), rotation.Step(at(0), at(exampleRoll))
}

// rollAsOne reports whether two rotations turn about the same axis of the world, whichever way each faces.
func (f *Facts) rollAsOne(a, b, angle *flow.Value) bool {
	s := f.newScene(0)
	return rotation.Parallel(rotation.Apply(s.turnOn(a, angle)), rotation.Apply(s.turnOn(b, angle)))
}

// A Drift is a vector that turns the other way from a rotation which is made from the same angle.
type Drift struct {
	Site     Site
	Maker    string // the helper that makes it, if any
	Rotation *Attitude
	Angle    *flow.Value
	Grounds  Grounds
	// As the angle goes from 0 to Example, the rotation turns by Degrees about Axis, and the vector as much the other way.
	Example, Degrees float64
	Axis             rotation.Axis
}

// A swing is a vector that may be computed from an angle.
type swing struct {
	site    Site
	maker   string
	values  []*flow.Value
	grounds Grounds
	isNose  bool // it is made of angles alone
}

// Drifts lists the directions and offsets that have another handedness than the program's rotations.
func (f *Facts) Drifts() []Drift {
	if len(f.Attitudes()) == 0 {
		return nil
	}
	var found []Drift
	var blamed []*flow.Value
	for _, sw := range f.swings() {
		ancestors := f.ancestors(sw.values...)
		if slices.ContainsFunc(ancestors, func(v *flow.Value) bool { return slices.Contains(blamed, v) || f.kindOf(v) == profile.Quaternion }) {
			continue
		}
		if drift, ok := f.driftOf(sw, ancestors); ok {
			found, blamed = append(found, drift), append(blamed, slices.DeleteFunc(ancestors, func(v *flow.Value) bool { return v.Op != flow.Sin })...)
		}
	}
	return found
}

// swings lists the vectors that helpers return, then the positions that are stored.
func (f *Facts) swings() []swing {
	var all []swing
	for _, c := range f.graph.Calls {
		isVector := len(c.Results) == 3 || len(c.Results) == 1 && f.kindOf(c.Results[0]) == profile.Vector
		if c.Inner != nil && isVector && len(c.Args) > 0 {
			sw := swing{site: siteOfCall(c), maker: c.Name, values: c.Results, grounds: Guess}
			if sw.isNose = len(c.Args) <= 2 && !slices.ContainsFunc(c.Args, func(arg *flow.Value) bool { return f.kindOf(arg) != "" }); sw.isNose ||
				(vocabulary{"world", "place", "slot", "offset", "forward", "nose", "ahead"}).inName(c.Name) {
				sw.grounds = Behaviour
			}
			all = append(all, sw)
		}
	}
	for _, v := range f.graph.Values {
		switch {
		case v.Op != flow.Store:
		case v.Name == "position" || v.Name == "pos" || v.Name == "velocity":
			all = append(all, swing{site: SiteOf(v), values: v.Args[1:], grounds: Behaviour})
		case v.Name == "z" && v.Args[0].Op != flow.Table && v.Args[0].Field("x") != nil:
			all = append(all, swing{site: SiteOf(v), values: []*flow.Value{v.Args[0].Field("x"), v.Args[1], v.Args[1]}, grounds: Behaviour})
		}
	}
	return all
}

func (f *Facts) driftOf(sw swing, ancestors []*flow.Value) (drift Drift, found bool) {
	for _, angle := range f.angleSources(sw.values...) {
		if !isAttitudeAngle(angle) || isDeliberate(angle, ancestors) {
			continue
		}
		for _, a := range f.Attitudes() {
			i := slices.IndexFunc(a.Angles, func(other *flow.Value) bool { return identity(other) == identity(angle) })
			if i < 0 || a.value == nil || a.negated[i] || a.undoes() || slices.ContainsFunc(f.Clashes(), func(c Clash) bool { return c.Here == a }) {
				continue
			}
			d := Drift{Site: sw.site, Maker: sw.maker, Rotation: a, Angle: angle, Grounds: sw.grounds, Example: a.Units[i] / 8, Degrees: 45, Axis: a.AxisOf(i)}
			if sense := f.senseOf(sw, d); sense > 0 {
				return Drift{}, false // then it is the rotations that disagree, if anything does
			} else if sense < 0 && !found {
				drift, found = d, true
			}
		}
		if found {
			return drift, true
		}
	}
	return drift, false
}

// isDeliberate reports whether a vector is taken into a local frame, or its angle is negated on the way.
func isDeliberate(angle *flow.Value, ancestors []*flow.Value) bool {
	return slices.ContainsFunc(ancestors, func(v *flow.Value) bool {
		if v.Op != flow.Sin {
			return false
		}
		source, negated := angleSource(v.Args[0])
		return source == angle && (negated || isInInverse(v.Frame))
	})
}

func isInInverse(frame *flow.Frame) bool {
	for ; frame != nil; frame = frame.Caller() {
		if inverseWords.inName(frame.Func.Name) || (vocabulary{"body", "object", "relative", "un", "screen", "map"}).inName(frame.Func.Name) {
			return true
		}
	}
	return false
}

// senseOf returns 1 if a vector turns as the rotation does, -1 if it turns the other way, and
// otherwise 0. It compares two steps of the vector, so that a fixed offset makes no difference.
func (f *Facts) senseOf(sw swing, d Drift) int {
	angles, s := f.angleSources(sw.values...), f.newScene(0)
	at := func(steps float64) rt.Vec3 {
		numbers := make([]float64, len(angles))
		numbers[slices.Index(angles, d.Angle)] = steps * d.Example
		return s.pinned(angles, numbers).vectorOf(sw.values)
	}
	first, second := at(1).Sub(at(0)), at(2).Sub(at(1))
	if d.Axis.Positive() == rotation.Y {
		first, second = level(first), level(second)
	} else if !sw.isNose || rotation.AxisOf(rotation.Apply(rotation.Inverse(d.Rotation.Mount), at(0))) != f.bodyForward {
		return 0 // about a level axis, the sense depends on which end of the object the vector is
	}
	for _, sense := range [...]int{1, -1} {
		if rotation.Parallel(second, rotation.Apply(rotation.About(d.Axis.Vector(), float64(sense)*math.Pi/4), first)) {
			return sense
		}
	}
	return 0
}

// A Conjugation is a quaternion that one helper applies, and another applies in reverse.
type Conjugation struct {
	Forward, Reverse *flow.Call
	Grounds          Grounds
	// A quarter turn about Y sends +Z to Usual with the one, and to Reversed with the other.
	Usual, Reversed rt.Vec3
}

// Conjugations lists the helpers that turn a vector by a quaternion's inverse without saying so,
// where the program also applies that quaternion the usual way.
func (f *Facts) Conjugations() []Conjugation {
	applied := map[string]*flow.Call{}
	var reversed []*flow.Call
	quaternionOf := func(c *flow.Call) string { return identity(c.Args[f.helpers.Meaning(c.Func).Args[0].Plus.Index]) }
	for _, c := range f.graph.Calls {
		switch m := f.helpers.Meaning(c.Func); {
		case c.Signature != nil && c.Signature.Op == "rotate" && len(c.Args) > 1:
			applied[identity(c.Args[c.Signature.Operand(0)])] = c
		case !m.Is(probe.Rotate) || len(c.Args) < len(c.Func.Params):
		case !m.Inverse:
			applied[quaternionOf(c)] = c
		case c.Inner != nil && !isInInverse(c.Inner):
			reversed = append(reversed, c)
		}
	}
	var found []Conjugation
	for _, c := range reversed {
		if forward := applied[quaternionOf(c)]; forward != nil {
			quarter, nose := rotation.About(rotation.Y.Vector(), math.Pi/2), rotation.Z.Vector()
			conjugation := Conjugation{forward, c, Guess, rotation.Apply(quarter, nose), rotation.Apply(rotation.Inverse(quarter), nose)}
			if (vocabulary{"rotate", "turn", "apply", "transform", "world"}).inName(c.Name) && c.File != forward.File {
				conjugation.Grounds = Behaviour
			}
			found = append(found, conjugation)
		}
	}
	return found
}
