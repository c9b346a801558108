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
		if slices.Contains(ours, part.value) {
			bank.Parts = append(bank.Parts, part.Site)
		}
	}
	for _, body := range f.Attitudes() {
		if body.value == nil || slices.Contains(ours, body.value) || f.turnsCamera(body.value) {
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

func (f *Facts) turnsCamera(v *flow.Value) bool {
	return slices.ContainsFunc(f.placements(), func(p placement) bool { return p.isCamera && slices.Contains(f.ancestors(p.rotation...), v) })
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

// A Drift is a direction that turns the other way from a rotation which is made from the same angle.
type Drift struct {
	Direction Site
	Maker     string
	Rotation  *Attitude
	Angle     *flow.Value
	// With the angle at Example and any others at zero, the direction is Points and the rotation sends it to Faces.
	Example       float64
	Points, Faces rt.Vec3
}

// Drifts lists the helpers that make a direction with another handedness than the program's rotations.
func (f *Facts) Drifts() []Drift {
	var found []Drift
	for _, c := range f.graph.Calls {
		if len(f.Attitudes()) == 0 || !f.makesDirection(c) {
			continue
		}
		angles := f.angleSources(c.Results...)
		for _, a := range f.Attitudes() {
			if drift, ok := f.driftFrom(c, angles, a); ok {
				found = append(found, drift)
				break
			}
		}
	}
	return found
}

// makesDirection reports whether c calls a helper that turns plain angles into a vector.
func (f *Facts) makesDirection(c *flow.Call) bool {
	isVector := len(c.Results) == 3 || len(c.Results) == 1 && f.kindOf(c.Results[0]) == profile.Vector
	return c.Inner != nil && isVector && len(c.Args) <= 2 && !inverseWords.inName(c.Name) && !slices.ContainsFunc(c.Args, func(arg *flow.Value) bool {
		_, negated := angleSource(arg)
		return negated || f.kindOf(arg) != ""
	})
}

func (f *Facts) driftFrom(c *flow.Call, angles []*flow.Value, a *Attitude) (Drift, bool) {
	for _, angle := range angles {
		i := slices.IndexFunc(a.Angles, func(other *flow.Value) bool { return identity(other) == identity(angle) })
		if i < 0 || a.value == nil || a.negated[i] || a.Maker == "" {
			continue
		}
		pointsAt := func(number float64) rt.Vec3 {
			numbers := make([]float64, len(angles))
			numbers[slices.Index(angles, angle)] = number
			return f.newScene(0).pinned(angles, numbers).vectorOf(c.Results)
		}
		start, axis := pointsAt(0), a.AxisOf(i).Vector()
		d := Drift{Direction: siteOfCall(c), Maker: c.Name, Rotation: a, Angle: angle, Example: a.Units[i] / 8}
		d.Points, d.Faces = pointsAt(d.Example), rotation.Apply(rotation.About(axis, math.Pi/4), start)
		// About any axis but the vertical, the sense depends on which end of the object the direction is.
		isNose := a.AxisOf(i).Positive() == f.up || rotation.AxisOf(rotation.Apply(rotation.Inverse(a.Mount), start)) == f.bodyForward
		if isNose && rotation.AxisOf(start) != 0 && !rotation.Parallel(d.Points, d.Faces) &&
			rotation.Parallel(d.Points, rotation.Apply(rotation.About(axis, -math.Pi/4), start)) {
			return d, true
		}
	}
	return Drift{}, false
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
		case !inverseWords.inName(c.Name) && !(vocabulary{"body", "object", "relative", "into", "un", "back"}).inName(c.Name):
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
