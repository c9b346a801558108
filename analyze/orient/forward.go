package orient

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// A FalseForward is a direction that is used as a camera's forward, and points out of its back.
type FalseForward struct {
	Direction Site
	Camera    Site // what shows the rotation to be a camera's
	Grounds   Grounds
	// Points is an example of the direction, and Looks is where the camera then looks.
	Points, Looks rt.Vec3
}

const pointsBack = words.Backward | words.Rear | words.Toward

// A bearer is a direction in the program: one value or three numbers.
type bearer struct {
	site   Site
	values []*flow.Value
	axis   Grounds // what shows it to be a rotation applied to a constant or a distance, if anything
}

// FalseForwards lists the directions that take +Z for a camera's forward.
func (f *Facts) FalseForwards() []FalseForward {
	if f.cameraForward != -rotation.Z {
		return nil
	}
	var found []FalseForward
	taken := map[*flow.Value]bool{}
	for _, b := range f.bearers() {
		grounds := f.usedAsForward(b)
		if grounds == 0 {
			continue
		}
		ancestors := f.ancestors(b.values...)
		if slices.ContainsFunc(ancestors, func(v *flow.Value) bool { return taken[v] }) {
			continue
		}
		for _, camera := range f.camerasBehind(ancestors) {
			ff := FalseForward{Direction: b.site, Camera: camera.site, Grounds: grounds}
			kept := f.keptAngles(camera, ancestors)
			if f.inEveryScene(func(s *scene) bool {
				s = s.pinned(kept, slices.Repeat([]float64{s.unknown(0)}, len(kept)))
				ff.Points, ff.Looks = s.vectorOf(b.values).Unit(), rotation.Apply(s.rotationOf(camera.rotation), f.cameraForward.Vector())
				return rotation.Parallel(level(ff.Points), level(ff.Looks).Neg())
			}) {
				found, taken[b.values[0]] = append(found, ff), true
				break
			}
		}
	}
	return found
}

// bearers lists the vectors that come from turning another, and those that are built from angles.
func (f *Facts) bearers() []bearer {
	return analyze.Memo(f.program, func(*analyze.Program) []bearer { return f.findBearers() })
}

func (f *Facts) findBearers() []bearer {
	var all []bearer
	for _, c := range f.graph.Calls {
		m := f.vectorHelper(c.Inner)
		switch {
		case c.Signature != nil && c.Signature.Op == "rotate" && len(c.Args) > 1, m.Is(probe.Rotate, probe.Direction) && !m.InPlace && len(c.Args) > 0:
			b := bearer{siteOfCall(c), c.Results, axisGrounds(c.Args[len(c.Args)-1])}
			if m.Is(probe.Direction) {
				b.axis = Arithmetic
			}
			all = append(all, b)
		case c.Signature != nil && c.Signature.Op == "construct" && len(c.Args) == 3 && !allConstant(c.Args):
			all = append(all, bearer{siteOfCall(c), c.Results, 0})
		}
	}
	for v := range f.values(flow.Mul, flow.Table) {
		isTurned := v.Op == flow.Mul && v.Call == nil && words.Rotation.Names(v.Args[0]) && f.kindOf(v.Args[1]) == profile.Vector
		if isTurned {
			all = append(all, bearer{SiteOf(v), []*flow.Value{v}, axisGrounds(v.Args[1])})
		} else if v.Op == flow.Table && v.Bindings != nil && len(v.Entries()) == 3 && f.kindOf(v) == profile.Vector {
			all = append(all, bearer{SiteOf(v), []*flow.Value{v}, 0})
		}
	}
	return all
}

// axisGrounds says what shows that a vector, or its last number, has a sign that the program fixes, or returns 0.
func axisGrounds(v *flow.Value) Grounds {
	if parts := components(v, 3); parts != nil {
		v = parts[2]
	} else if query.EngineOp(v) == "construct" && len(v.Args) == 3 {
		v = v.Args[2]
	}
	switch {
	case v.IsConst():
		return Arithmetic
	case (words.Distance | words.Size).Names(v):
		return Naming
	}
	return 0
}

// usedAsForward says what shows that a direction is meant to point ahead, or returns 0.
func (f *Facts) usedAsForward(b bearer) Grounds {
	v := b.values[0]
	if len(v.Uses) == 1 && (query.EngineOp(v.Uses[0]) == "normalize" || v.Uses[0].Op == flow.Mul && signOf(v.Uses[0].Args[1]) > 0) && v.Bindings == nil {
		v = v.Uses[0]
	}
	if pointsBack.Names(v) || isSubtracted(v, 3) {
		return 0
	}
	isResult := slices.Contains(v.Frame.Results, v) || slices.ContainsFunc(v.Uses, func(use *flow.Value) bool { return use.Op == flow.Return })
	if name := v.Frame.Func.Name; words.Forward.Names(v) || words.Forward.In(name) && (isResult || words.Moving.In(name)) {
		return Naming
	}
	if (pointsBack &^ words.Toward).In(v.Frame.Func.Name) {
		return 0
	}
	if b.axis != 0 && f.startsAtEye(v, 3) {
		return b.axis
	}
	if words.Direction.Names(v) {
		return Guess
	}
	return 0
}

// startsAtEye reports whether a direction is laid off from a camera's position to get
// another point, or is compared with the way from the camera to something.
func (f *Facts) startsAtEye(v *flow.Value, depth int) bool {
	isEye := func(v *flow.Value) bool {
		return slices.ContainsFunc(owners(v), func(owner *flow.Value) bool {
			return isCameraObject(owner) || owner.Op == flow.Result && slices.ContainsFunc(owner.Call.Results, isCameras)
		})
	}
	return depth > 0 && slices.ContainsFunc(v.Uses, func(use *flow.Value) bool {
		other := v
		if i := slices.Index(use.Args, v); len(use.Args) == 2 && i >= 0 {
			other = use.Args[1-i]
		}
		switch {
		case use.Op == flow.Add:
			movesCamera := slices.ContainsFunc(f.somePlacements(), func(p placement) bool { return p.isCamera && isPositionOf(use, p) })
			return isEye(other) && !pointsBack.Names(use) && !movesCamera && !slices.ContainsFunc(use.Uses, func(next *flow.Value) bool {
				return next.Op == flow.Store && isEye(next.Args[0])
			})
		case (use.Op == flow.Mul || query.EngineOp(use) == "dot") && other.Op == flow.Sub:
			return isEye(other.Args[1]) && !isEye(other.Args[0])
		}
		return (use.Op == flow.Field || use.Op == flow.Mul && axisGrounds(other) != 0) && f.startsAtEye(use, depth-1)
	})
}

func isCameras(v *flow.Value) bool { return v.Decl != nil && v.Decl.Camera }

// isSubtracted reports whether the code makes up for a direction's sign when it uses it.
func isSubtracted(v *flow.Value, depth int) bool {
	return depth > 0 && len(v.Uses) > 0 && !slices.ContainsFunc(v.Uses, func(use *flow.Value) bool {
		switch {
		case use.Op == flow.Neg, use.Op == flow.Sub && use.Args[1] == v:
			return false
		case use.Op == flow.Mul && (signOf(use.Args[0]) < 0 || signOf(use.Args[1]) < 0):
			return false
		case use.Op == flow.Mul, use.Op == flow.Field:
			return !isSubtracted(use, depth-1)
		}
		return true
	})
}

// camerasBehind lists the rotations of cameras that a direction may be derived from.
func (f *Facts) camerasBehind(ancestors []*flow.Value) []placement {
	var cameras []placement
	for _, v := range ancestors {
		if from := f.cameraRotationIn(v); from != nil {
			cameras = append(cameras, placement{site: SiteOf(from), rotation: []*flow.Value{v}})
		}
	}
	for _, camera := range f.somePlacements() {
		// Where bodies face +Z, a direction that only shares a camera's angles may be a body's.
		sharesAngles := f.bodyForward == f.cameraForward && camera.isCamera && (len(f.keptAngles(camera, ancestors)) > 0 ||
			slices.ContainsFunc(f.angleSources(camera.rotation...), func(angle *flow.Value) bool { return slices.Contains(ancestors, angle) }))
		if camera.isCamera && (sharesAngles || len(camera.rotation) == 1 && slices.Contains(ancestors, camera.rotation[0])) {
			cameras = append(cameras, camera)
		}
	}
	return cameras[:min(len(cameras), mostSources)]
}

// keptAngles returns the angles that a camera reads from another callback, each
// with the value among ancestors that was stored there, so that a scene can equate them.
func (f *Facts) keptAngles(camera placement, ancestors []*flow.Value) (pairs []*flow.Value) {
	for _, angle := range f.angleSources(camera.rotation...) {
		if i := slices.IndexFunc(angle.Held, func(v *flow.Value) bool { return !v.IsConst() && slices.Contains(ancestors, v) }); i >= 0 {
			pairs = append(pairs, angle, angle.Held[i])
		}
	}
	return pairs
}

// cameraRotationIn returns what shows v to be a camera's rotation, or nil.
func (f *Facts) cameraRotationIn(v *flow.Value) *flow.Value {
	switch {
	case v.Op == flow.Field && slices.Contains(rotationKeys, v.Name) && isCameraObject(v.Args[0]):
		return v
	case f.kindOf(v) != profile.Quaternion:
		return nil
	case isCameras(v), words.Camera.Names(v):
		return v
	case v.Op == flow.Result && len(v.Args) == 4 && isCameras(v.Args[0]):
		return v.Args[0]
	}
	return nil
}

// An AimingHelper is a look rotation that no camera along -Z can use.
type AimingHelper struct {
	probe.Helper
	Grounds Grounds
	// Aimed along Toward, a camera looks along Looks.
	Toward, Looks rt.Vec3
}

// AimingHelpers lists the look rotations in some files that aim no axis along their direction,
// and those that aim +Z, are named for looking, and are not called.
func (f *Facts) AimingHelpers(files []*parse.File) []AimingHelper {
	if f.cameraForward != -rotation.Z {
		return nil
	}
	var found []AimingHelper
	for _, helper := range f.vectorHelpers(files) {
		if helper.Kind != probe.Look {
			continue
		}
		isCalled := f.firstRun(helper.Func).Call != nil
		aiming := AimingHelper{Helper: helper, Toward: helper.Sample.Direction, Looks: rotation.Apply(helper.Sample.Rotation, f.cameraForward.Vector())}
		switch name := helper.Func.Name; {
		case helper.Miss != nil:
			aiming.Grounds = Behaviour
		case helper.Forward != rotation.Z || isCalled || words.Rear.In(name):
		case words.Camera.In(name):
			aiming.Grounds = Naming
		case strings.Contains(strings.ToLower(name), "look"):
			aiming.Grounds = Guess
		}
		if aiming.Grounds != 0 {
			found = append(found, aiming)
		}
	}
	return found
}
