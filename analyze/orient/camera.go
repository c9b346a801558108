package orient

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A placement is where a rotation is given to a camera, or to another object.
type placement struct {
	site     Site
	rotation []*flow.Value // one value, or an angle and an axis
	position []*flow.Value // one value or three numbers, if known
	object   *flow.Value   // the table that stands for it, if any
	isCamera bool
}

var (
	positionKeys  = []string{"position", "pos", "eye", "location", "origin", "at"}
	rotationKeys  = []string{"rotation", "orientation", "rot", "quat", "quaternion", "q", "attitude"}
	rotationCalls = []string{"setRotation", "setOrientation", "set_rotation", "set_orientation", "SetRotation"}
)

func (f *Facts) placements() []placement {
	return analyze.Memo(f.program, func(*analyze.Program) (all []placement) {
		if f.cameraForward != -rotation.Z {
			return nil // elsewhere a camera faces as everything else does
		}
		for _, c := range f.graph.Calls {
			all = append(all, f.placementsIn(c)...)
		}
		for v := range f.values(flow.Store, flow.Table) {
			if v.Op == flow.Store && slices.Contains(rotationKeys, v.Name) {
				all = append(all, f.placementOn(v.Args[0], SiteOf(v), v.Args[1]))
			}
			for _, entry := range v.Entries() {
				if slices.Contains(rotationKeys, entry.Key) {
					all = append(all, f.placementOn(v, Site{v.File(), entry.Node}, entry.Value))
				}
			}
		}
		return all
	})
}

// somePlacements returns as many placements as may be searched for each of many values.
func (f *Facts) somePlacements() []placement {
	const most = 48
	return f.placements()[:min(len(f.placements()), most)]
}

func (f *Facts) placementsIn(c *flow.Call) []placement {
	if c.Signature == nil && c.Func == nil && len(c.Args) == 2 && slices.Contains(rotationCalls, c.Name) {
		return []placement{f.placementOn(c.Args[0], siteOfCall(c), c.Args[1])}
	}
	for i, arg := range c.Args {
		param := c.Signature.Param(i)
		if param == nil || !param.Camera && !(c.Name == "setViewPose" && f.kindOf(arg) == profile.Quaternion) {
			continue
		}
		p := placement{site: siteOfCall(c), rotation: c.Args[i : i+1], isCamera: true}
		if first, layout := fourNumbers(c, i); layout == profile.AngleAxis && first == i {
			p.rotation = c.Args[i : i+4]
		} else if i+1 < len(c.Args) {
			return nil // a flag that inverts it
		}
		if i > 3 && !slices.ContainsFunc(c.Args[i-3:i], func(v *flow.Value) bool { return f.kindOf(v) != "" }) {
			p.position = c.Args[i-3 : i]
		} else if f.kindOf(arg) == profile.Matrix {
			p.position = f.translationOf(arg)
		} else if i >= 2 {
			p.position = c.Args[i-1 : i]
		}
		return []placement{p}
	}
	return nil
}

// translationOf returns the position that a matrix was built with, or nil.
func (f *Facts) translationOf(matrix *flow.Value) []*flow.Value {
	for range deepestKind {
		if matrix = f.settled(matrix); !isEngineResult(matrix) || len(matrix.Args) == 0 {
			break
		}
		args := matrix.Args
		if matrix.Call.Signature.IsMethod() {
			if name := matrix.Call.Name; name != "translate" && name != "set" || len(args) == 1 {
				matrix = args[0]
				continue
			}
			args = args[1:]
		}
		if len(args) >= 3 && f.kindOf(args[0]) == "" {
			return args[:3]
		}
		return args[:1]
	}
	return nil
}

func (f *Facts) placementOn(object *flow.Value, site Site, turn *flow.Value) placement {
	p := placement{site: site, rotation: []*flow.Value{turn}, object: object, isCamera: isCameraObject(object), position: components(object, 3)}
	for _, key := range positionKeys {
		if position := fieldOf(object, key); position != nil {
			p.position = []*flow.Value{position}
			if parts := components(position, 3); parts != nil && position.Op != flow.Table {
				p.position = parts // it was moved by assigning to its components
			}
			break
		}
	}
	return p
}

// fieldOf returns what was last stored in a field, or else what was read from it.
func fieldOf(object *flow.Value, key string) *flow.Value {
	if stored := object.Field(key); stored != nil {
		return stored
	}
	uses := object.Uses[:min(len(object.Uses), mostAncestors)]
	if i := slices.IndexFunc(uses, func(v *flow.Value) bool { return v.Op == flow.Field && v.Name == key && v.Args[0] == object }); i >= 0 {
		return uses[i]
	}
	return nil
}

// isCameraObject reports whether a table is named a camera, is the self of a camera's method, or is passed as one.
func isCameraObject(object *flow.Value) bool {
	if words.Camera.Names(object) || object.Op == flow.Param && object.Name == "self" && words.Camera.In(object.Frame.Func.Name) {
		return true
	}
	if object.Op == flow.Field && object.Name == "transform" {
		return isCameraObject(object.Args[0])
	}
	return slices.ContainsFunc(object.Uses[:min(len(object.Uses), mostAncestors)], func(use *flow.Value) bool {
		i := slices.Index(use.Args, object)
		return use.Op == flow.Result && i >= 0 && use.ArgDecl(i) != nil && use.ArgDecl(i).Class.Is("Camera")
	})
}

// A Backwards is a camera that looks directly away from what it is aimed at.
type Backwards struct {
	Camera Site // where it gets its rotation
	Aim    Site // what shows where its subject is
	// Look is the engine's call that already turns -Z toward the subject, if there is one.
	Look *flow.Value
	// Bearing is the arctangent that measures the aim from +Z, if there is one.
	Bearing *flow.Value
	// Body is set if the camera is turned as that object is, whose nose is +Z.
	Body    bool
	Grounds Grounds
	// Toward is an example of the direction to the subject, and Looks is where the camera then looks.
	Toward, Looks rt.Vec3
}

// BackwardCameras lists the cameras that look away from their subjects.
func (f *Facts) BackwardCameras() []Backwards {
	var found []Backwards
	for _, camera := range f.placements() {
		if !camera.isCamera || meansToLookBack(camera) {
			continue
		}
		if b, ok := f.judgeCamera(camera); ok {
			b.Camera = camera.site
			found = append(found, b)
		}
	}
	return found
}

func meansToLookBack(camera placement) bool {
	turn := camera.rotation[0]
	for frame := turn.Frame; frame != nil; frame = frame.Caller() {
		if name := frame.Func.Name; words.Rear.In(name) && !words.Contains(name, "behind") || words.Contains(name, "back") {
			return true
		}
	}
	for guard, n := turn.Guard, 0; guard != nil && n < mostSources; guard, n = guard.Outer, n+1 {
		if guard.Holds && (words.Rear.Names(guard.Cond) || words.Backward.Names(guard.Cond)) {
			return true
		}
	}
	return words.Rear.Names(turn) || camera.object != nil && words.Rear.Names(camera.object)
}

func (f *Facts) judgeCamera(camera placement) (Backwards, bool) {
	for _, v := range f.ancestors(camera.rotation...) {
		if aim, ok := f.aimAt(v, camera); ok {
			if b, ok := f.looksAway(camera, aim); ok {
				return b, true
			}
		}
	}
	if aim, ok := f.aimByOffset(camera); ok {
		if b, ok := f.looksAway(camera, aim); ok {
			return b, true
		}
	}
	return f.turnedAsBody(camera)
}

// looksAway compares directions on the level, since pitch may be right or wrong on its own.
func (f *Facts) looksAway(camera placement, a aim) (Backwards, bool) {
	b := Backwards{Aim: SiteOf(a.value), Grounds: a.grounds}
	if query.EngineOp(a.value) == "look" {
		b.Look = a.value
	} else if a.value.Op == flow.Atan2 {
		b.Bearing = a.value
	}
	for _, toward := range a.candidates {
		if f.inEveryScene(func(s *scene) bool {
			b.Toward, b.Looks = level(toward(s)).Unit(), level(rotation.Apply(s.rotationOf(camera.rotation), f.cameraForward.Vector())).Unit()
			return rotation.Parallel(b.Looks, b.Toward.Neg())
		}) {
			return b, true
		}
	}
	return b, false
}

func level(v rt.Vec3) rt.Vec3 { return rt.Vec3{X: v.X, Z: v.Z} }

// turnedAsBody finds a camera with the very rotation of a body, where the engine has them face opposite ways.
func (f *Facts) turnedAsBody(camera placement) (Backwards, bool) {
	turn := camera.rotation[0]
	if f.bodyForward != -f.cameraForward || isStartingValue(turn) {
		return Backwards{}, false
	}
	b := Backwards{Body: true, Grounds: Guess, Aim: SiteOf(turn)}
	opposes := func(body *flow.Value) bool {
		return f.inEveryScene(func(s *scene) bool {
			b.Toward, b.Looks = rotation.Apply(s.quat(body), f.bodyForward.Vector()), rotation.Apply(s.quat(turn), f.cameraForward.Vector())
			return rotation.Parallel(b.Looks, b.Toward.Neg())
		})
	}
	for _, body := range f.somePlacements() {
		if !body.isCamera && !isStartingValue(body.rotation[0]) && f.isBody(body) && opposes(body.rotation[0]) {
			b.Aim, b.Grounds = body.site, Behaviour
			return b, true
		}
	}
	isOfBody := func(v *flow.Value) bool {
		return v.Op == flow.Field && words.Body.Names(v.Args[0]) && (slices.Contains(rotationKeys, v.Name) || v.Name == "yaw" || v.Name == "heading")
	}
	if turn.Op == flow.Field && isOfBody(turn) && opposes(turn) {
		b.Grounds = Naming
		return b, true
	}
	if turn.Op == flow.Result && len(turn.Args) > 0 && turn.ArgDecl(0) != nil && turn.ArgDecl(0).Axis == profile.Yaw && isOfBody(turn.Args[0]) {
		b.Grounds = Naming
		return b, opposes(turn)
	}
	return b, false
}

// isBody reports whether an object is named like something that travels nose first, or is moved along its nose.
func (f *Facts) isBody(p placement) bool {
	return p.object != nil && words.Body.Names(p.object) || slices.ContainsFunc(p.rotation[0].Uses, func(use *flow.Value) bool {
		return query.EngineOp(use) == "rotate" && len(use.Args) > 1 && rotation.AxisOf(f.newScene(0).vectorOf(use.Args[1:])) == f.bodyForward
	})
}
