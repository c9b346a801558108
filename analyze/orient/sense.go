package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/probe"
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
	for _, camera := range f.somePlacements() {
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
	isBodys := angle.Op == flow.Field && words.Body.Names(angle.Args[0]) && words.Roll.In(angle.Name)
	bank.Body, bank.BodyDegrees, bank.Grounds = SiteOf(angle), rt.Deg(exampleRoll), Guess
	return bank, !hasBody && isBodys && f.bodyForward != f.cameraForward && bank.CameraDegrees < 0
}

// turnsCamera reports whether an attitude is only a part of some camera's rotation.
func (f *Facts) turnsCamera(a *Attitude) bool {
	turns := func(isCamera bool) bool {
		return slices.ContainsFunc(f.somePlacements(), func(p placement) bool { return p.isCamera == isCamera && a.isAmong(f.ancestors(p.rotation...)) })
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
	applied := map[id]*flow.Call{}
	var reversed []*flow.Call
	quaternionOf := func(c *flow.Call) id { return identity(c.Args[f.vectorHelper(c.Inner).Args[0].Plus.Index]) }
	for _, c := range f.graph.Calls {
		switch m := f.vectorHelper(c.Inner); {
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
			if (words.Moving.In(c.Name) || words.Contains(c.Name, "rotate") || words.Contains(c.Name, "turn")) && c.File != forward.File {
				conjugation.Grounds = Behaviour
			}
			found = append(found, conjugation)
		}
	}
	return found
}
