package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Blend is a quaternion that is mixed from two others, component by component, and is not normalised.
type Blend struct {
	Site Site
	// Use is what takes it as a rotation, if anything is known to.
	Use     Site
	Grounds Grounds
	// Length is how long it is in an example, where the two rotations are Gap degrees apart and it is Share of the way.
	Length, Gap, Share float64
}

// A mixture is a candidate: four numbers, or one sum of the engine's quaternions.
type mixture struct {
	site  Site
	value *flow.Value // the table or the object
	parts []*flow.Value
}

// Blends lists the mixtures of quaternions that are left short of unit length.
func (f *Facts) Blends() []Blend {
	var found []Blend
	for v := range f.values(flow.Table, flow.Result, flow.Store, flow.Add, flow.Lerp) {
		m, ok := f.mixtureAt(v)
		if !ok {
			continue
		}
		use, grounds := f.useAsRotation(m)
		if grounds == 0 || f.isNormalised(m.value, deepestKind) {
			continue
		}
		if b, ok := f.measure(m); ok && !f.isShortcut(m) {
			b.Use, b.Grounds = use, grounds
			found = append(found, b)
		}
	}
	return found
}

func (f *Facts) mixtureAt(v *flow.Value) (mixture, bool) {
	m := mixture{site: SiteOf(v), value: v}
	switch {
	case v.Op == flow.Table && len(v.Entries()) == 4:
		m.parts = components(v, 4)
	case v.Op == flow.Result && v.Call.Signature != nil && v.Slot == 0:
		if first, layout := fourNumbers(v.Call, 0); layout == profile.XYZW || layout == profile.WXYZ {
			m.parts = v.Args[first : first+4]
		}
	case v.Op == flow.Store && componentIndex(v.Name) == 3 && v.Args[0].Field(v.Name) == v.Args[1]:
		m.value, m.parts = v.Args[0], components(v.Args[0], 4)
	case v.Op == flow.Add && v.Class() != nil && v.Class().Kind == profile.Quaternion:
		return m, true
	}
	return m, m.parts != nil && f.mayBeQuaternion(m) && !slices.ContainsFunc(m.parts, func(part *flow.Value) bool {
		return !part.Op.IsArithmetic() && part.Op != flow.Lerp && part.Op != flow.Select || part.IsConst()
	})
}

// mayBeQuaternion is a quick test that the last number is computed from some object's w.
func (f *Facts) mayBeQuaternion(m mixture) bool {
	var hasW func(v *flow.Value, depth int) bool
	hasW = func(v *flow.Value, depth int) bool {
		return isW(v) || v.Bindings != nil && v.Bindings.Name == "w" && v != m.parts[3] || len(v.Uses) > 0 && query.EngineOp(v.Uses[0]) == "construct" && v != m.parts[3] ||
			depth > 0 && v.Op.IsComputed() && slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return hasW(arg, depth-1) })
	}
	return hasW(m.parts[3], 4)
}

// A mixer computes a mixture in a scene, and notes the two quaternions that it is mixed from.
type mixer struct {
	*scene
	ends []rt.Quat
}

// sum computes an expression of the engine's quaternions.
func (m *mixer) sum(v *flow.Value, depth int) rt.Quat {
	switch {
	case depth > 0 && (v.Op == flow.Add || v.Op == flow.Sub):
		return addScaled(m.sum(v.Args[0], depth-1), m.sum(v.Args[1], depth-1), map[flow.Op]float64{flow.Add: 1, flow.Sub: -1}[v.Op])
	case depth > 0 && v.Op == flow.Mul && m.kindOf(v.Args[1]) != profile.Quaternion:
		return addScaled(rt.Quat{}, m.sum(v.Args[0], depth-1), m.number(v.Args[1]))
	case depth > 0 && v.Op == flow.Mul && m.kindOf(v.Args[0]) != profile.Quaternion:
		return addScaled(rt.Quat{}, m.sum(v.Args[1], depth-1), m.number(v.Args[0]))
	}
	return m.end(m.quat(v))
}

func (m *mixer) end(q rt.Quat) rt.Quat {
	if !slices.Contains(m.ends, q) {
		m.ends = append(m.ends, q)
	}
	return q
}

func (m *mixer) mix(mx mixture) rt.Quat {
	if mx.parts == nil {
		return m.sum(mx.value, deepestKind)
	}
	// The ends are the objects whose w the last number reads, or the tables that it was forwarded from.
	for _, v := range m.ancestors(mx.parts[3])[1:] {
		if isW(v) {
			m.end(m.quat(v.Args[0]))
		}
		for _, use := range v.Uses[:min(len(v.Uses), mostSources)] {
			if use != mx.value && (use.Op == flow.Table && use.Field("w") == v || query.EngineOp(use) == "construct" && len(use.Args) == 4 && use.Args[3] == v) {
				m.end(m.quat(use))
			}
		}
	}
	return m.quatOf(mx.parts, profile.XYZW)
}

func isW(v *flow.Value) bool {
	return isUnpacked(v) && v.Slot == 3 || v.Op == flow.Field && componentIndex(v.Name) == 3
}

// isShortcut reports whether a mixture is made only for rotations so close that no scene has them.
func (f *Facts) isShortcut(mx mixture) bool {
	guard := mx.value.Guard
	if mx.parts != nil {
		guard = mx.parts[3].Guard
	}
	for n := 0; guard != nil && n < mostSources; guard, n = guard.Outer, n+1 {
		if guard.Cond.Op.IsOrdering() && f.findAncestor([]*flow.Value{guard.Cond}, isW) != nil &&
			f.inEveryScene(func(s *scene) bool { return s.truth(guard.Cond) != guard.Holds }) {
			return true
		}
	}
	return false
}

// measure tests that a mixture lies on the chord between two rotations, and returns the example that is shortest.
func (f *Facts) measure(mx mixture) (Blend, bool) {
	b := Blend{Site: mx.site, Length: 1}
	onChord := f.inEveryScene(func(s *scene) bool {
		m := mixer{scene: s}
		q := m.mix(mx)
		if len(m.ends) != 2 || !rotation.IsUnit(m.ends[0]) || !rotation.IsUnit(m.ends[1]) {
			return false
		}
		if length := rotation.Length(q); length < b.Length {
			b.Length, b.Gap, b.Share = length, rt.Deg(rotation.Gap(m.ends[0], m.ends[1])), shareOf(q, m.ends[0], m.ends[1])
		}
		return isBetween(q, m.ends[0], m.ends[1], 1, 1) || isBetween(q, m.ends[0], m.ends[1], 1, -1) || isBetween(q, m.ends[0], m.ends[1], -1, 1)
	})
	isShort := onChord && b.Length < 1-rotation.Tolerance
	// The scene may have taken one end as -q. A reader would not, and so gets this length.
	b.Length = rotation.Length(addScaled(addScaled(rt.Quat{}, rotation.Identity, 1-b.Share), rotation.About(rotation.Y.Vector(), rt.Rad(b.Gap)), b.Share))
	return b, isShort
}

// isBetween reports whether q lies on the line through two quaternions, each with a sign.
func isBetween(q, a, b rt.Quat, signA, signB float64) bool {
	a, b = addScaled(rt.Quat{}, a, signA), addScaled(rt.Quat{}, b, signB)
	distance := func(a, b rt.Quat) float64 { return rotation.Length(addScaled(a, b, -1)) }
	return math.Abs(distance(a, q)+distance(q, b)-distance(a, b)) < 1e-7
}

// shareOf returns the weight of b in a mixture of two unit quaternions, whatever their signs.
func shareOf(q, a, b rt.Quat) float64 {
	dot := func(p, q rt.Quat) float64 { return p.X*q.X + p.Y*q.Y + p.Z*q.Z + p.W*q.W }
	return math.Abs((dot(q, b) - dot(q, a)*dot(a, b)) / (1 - dot(a, b)*dot(a, b)))
}

func addScaled(a, b rt.Quat, k float64) rt.Quat {
	return rt.Quat{X: a.X + b.X*k, Y: a.Y + b.Y*k, Z: a.Z + b.Z*k, W: a.W + b.W*k}
}

// isNormalised reports whether something goes on to normalise a quaternion, or to measure it.
func (f *Facts) isNormalised(v *flow.Value, depth int) bool {
	if parts := components(v, 4); parts != nil && slices.ContainsFunc(parts[3].Uses, isSquared) {
		return true
	}
	if query.EngineOp(v) == "construct" && len(v.Args) == 4 && slices.ContainsFunc(v.Args[3].Uses, isSquared) {
		return true
	}
	return depth > 0 && slices.ContainsFunc(v.Uses[:min(len(v.Uses), 4*mostSources)], func(use *flow.Value) bool {
		switch {
		case use.Call != nil && (query.EngineOp(use) == "normalize" || words.Normalize.In(use.Call.Name)):
			return true
		case use.Op == flow.Field && componentIndex(use.Name) == 3:
			return slices.ContainsFunc(use.Uses, isSquared)
		}
		return (use.Op == flow.Select || slices.Contains(use.Held, v)) && f.isNormalised(use, depth-2)
	})
}

// isSquared reports whether v is a square that ends up under a root, as in a length.
func isSquared(v *flow.Value) bool {
	if !query.IsSquare(v) && v.Op != flow.Pow {
		return false
	}
	for range deepestKind {
		if len(v.Uses) == 0 {
			break
		}
		if slices.ContainsFunc(v.Uses, func(use *flow.Value) bool { return use.Op == flow.Sqrt || use.Op == flow.Pow || use.Op == flow.Div }) {
			return true
		}
		if v = v.Uses[0]; v.Op != flow.Add {
			break
		}
	}
	return false
}

// useAsRotation returns the evidence that a mixture is taken for a rotation as it is.
func (f *Facts) useAsRotation(m mixture) (Site, Grounds) {
	for _, use := range m.value.Uses {
		i := slices.Index(use.Args, m.value)
		switch {
		case use.Op == flow.Store && i == 1 && slices.Contains(rotationKeys, use.Name):
			return SiteOf(use), Naming
		case i >= 0 && use.Op != flow.Add && query.EngineOp(use) != "unpack" && use.ArgDecl(i) != nil && use.ArgDecl(i).Class != nil && use.ArgDecl(i).Class.Kind == profile.Quaternion:
			return SiteOf(use), Engine
		}
	}
	for b := m.value.Bindings; b != nil; b = b.Next {
		if c := b.Frame.Call; c != nil && slices.Contains(c.Args, m.value) && f.quaternionHelper(c) != nil {
			return siteOfCall(c), Behaviour
		}
	}
	if m.value.Op == flow.Result && m.value.Class() == nil || m.value.Op == flow.Field && words.Rotation.In(m.value.Name) {
		return m.site, Naming
	}
	if class := m.value.Class(); class != nil && class.Field("normalize") == nil && class.Field("Normalize") == nil {
		return m.site, Engine // the class has no way to normalise it later
	}
	// A library's own lerp may leave that to its callers.
	name := m.value.Frame.Func.Name
	if m.value.Class() != nil || words.Blend.In(name) && !words.Contains(name, "lerp") || m.value.Frame.Call == nil && words.Rotation.In(name) {
		return m.site, Guess
	}
	return Site{}, 0
}
