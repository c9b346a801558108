package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

const (
	sceneCount = 4
	sceneSteps = 3000
)

// A scene gives a number to each unknown that it meets, and computes the other
// values from those. Whatever it cannot compute is an unknown too, so a property
// that holds in several scenes owes nothing to chance.
type scene struct {
	*Facts
	seed     int
	unknowns map[id]float64
	pins     map[id]float64 // these override even what could be computed

	steps   int
	numbers map[*flow.Value]float64
	vectors map[*flow.Value]rt.Vec3
	quats   map[*flow.Value]rt.Quat
}

func (f *Facts) newScene(seed int) *scene {
	return (&scene{Facts: f, seed: seed, unknowns: map[id]float64{}}).pinned(nil, nil)
}

// pinned returns the same scene with some values set.
func (s *scene) pinned(values []*flow.Value, numbers []float64) *scene {
	next := &scene{
		Facts: s.Facts, seed: s.seed, unknowns: s.unknowns, pins: map[id]float64{},
		numbers: map[*flow.Value]float64{}, vectors: map[*flow.Value]rt.Vec3{}, quats: map[*flow.Value]rt.Quat{},
	}
	for i, v := range values {
		next.pins[identity(v)] = numbers[i]
	}
	return next
}

// inEveryScene reports whether a property holds in several scenes.
func (f *Facts) inEveryScene(holds func(*scene) bool) bool {
	for seed := range sceneCount {
		if !holds(f.newScene(seed)) {
			return false
		}
	}
	return true
}

// An id is equal for values that are the same.
type id uint64

// with returns the id of a field, whatever the case of its letters.
func (i id) with(key string) id {
	const prime = 1099511628211 // as in the FNV hash
	for _, c := range []byte(key) {
		i = (i ^ id(c|0x20)) * prime
	}
	return i * prime
}

// identity takes a field of a parameter, like flyer.roll, to be the same in every
// function whose parameter has that name.
func identity(v *flow.Value) id {
	const deepest = 4
	return identityWithin(v, deepest)
}

func identityWithin(v *flow.Value, depth int) id {
	if v.Op != flow.Field || depth == 0 {
		return id(v.Key())
	}
	if owner := v.Args[0]; owner.Op == flow.Param && len(owner.Name) > 2 && owner.Name != "self" {
		return id(0).with(owner.Name).with(v.Name)
	}
	return identityWithin(v.Args[0], depth-1).with(v.Name)
}

// unknown returns a number between 0 and 1, which suits an angle, a fraction and a distance.
func (s *scene) unknown(of id) float64 {
	number, ok := s.unknowns[of]
	if !ok {
		n := float64(len(s.unknowns) + 1)
		_, fraction := math.Modf(n*n*math.Phi + n*float64(s.seed+1)*math.Sqrt2)
		number = math.Round(100+fraction*800) / 1000
		s.unknowns[of] = number
	}
	return number
}

// remembered computes a value once. Past the scene's budget, it gives what spent does.
func remembered[T any](s *scene, memo map[*flow.Value]T, v *flow.Value, spent T, compute func(*flow.Value) T) T {
	result, ok := memo[v]
	if !ok {
		if s.steps++; s.steps > sceneSteps || !s.spend(1) {
			return spent
		}
		memo[v] = spent
		result = compute(v)
		memo[v] = result
	}
	return result
}

// standsFor returns the value that v only passes on in this scene, or nil.
func (s *scene) standsFor(v *flow.Value) *flow.Value {
	switch {
	case v.Op == flow.Declared:
		return v.Args[0]
	case v.Op == flow.Select && (v.Args[2].Op == flow.Nil || v.Args[1].Op != flow.Nil && (v.Args[0] == v.Args[1] || s.truth(v.Args[0]))):
		return v.Args[1]
	case v.Op == flow.Select:
		return v.Args[2]
	case s.settled(v) != v:
		return s.settled(v)
	}
	return nil
}

func (s *scene) truth(v *flow.Value) bool {
	if s.steps++; s.steps > sceneSteps {
		return false
	}
	switch {
	case v.Op == flow.Not:
		return !s.truth(v.Args[0])
	case v.Op == flow.And:
		return s.truth(v.Args[0]) && s.truth(v.Args[1])
	case v.Op == flow.Or:
		return s.truth(v.Args[0]) || s.truth(v.Args[1])
	case v.Op == flow.Bool || v.Op.IsOrdering() || v.Op.IsComparison() && (v.Args[0].IsConst() || v.Args[1].IsConst()):
		return s.number(v) != 0
	}
	return s.seed%2 == 0 // a flag or a mode, which the scenes try both ways
}

func (s *scene) number(v *flow.Value) float64 {
	if number, ok := v.Const(); ok {
		return number
	}
	return remembered(s, s.numbers, v, math.NaN(), s.computeNumber)
}

func (s *scene) computeNumber(v *flow.Value) float64 {
	if len(s.pins) > 0 {
		if number, ok := s.pins[identity(v)]; ok {
			return number
		}
	}
	if other := s.standsFor(v); other != nil {
		return s.number(other)
	}
	switch {
	case v.Op == flow.Nil:
		return 0
	case v.Op == flow.Field && componentIndex(v.Name) >= 0:
		return s.component(v.Args[0], componentIndex(v.Name))
	case isUnpacked(v) && v.Slot < 4:
		return s.component(v.Args[0], int(v.Slot))
	case v.Op == flow.Result:
		if number, ok := s.engineNumber(v); ok {
			return number
		}
	case v.Op.IsComputed() || v.Op == flow.Bool:
		inputs := make([]flow.Input, 0, 3)
		for _, arg := range v.Args {
			inputs = append(inputs, flow.Input{Value: arg, Number: s.number(arg)})
		}
		if number, ok := flow.Eval(v, inputs...); ok {
			return number
		}
	}
	return s.unknown(identity(v))
}

func (s *scene) component(v *flow.Value, index int) float64 {
	if index == 3 || s.kindOf(v) == profile.Quaternion {
		q := s.quat(v)
		return [...]float64{q.X, q.Y, q.Z, q.W}[index]
	}
	vector := s.vector(v)
	return [...]float64{vector.X, vector.Y, vector.Z}[index]
}

func (s *scene) unknownComponent(v *flow.Value, key string) float64 {
	of := identity(v).with(key)
	if number, ok := s.pins[of]; ok {
		return number
	}
	return s.unknown(of)
}

func (s *scene) vector(v *flow.Value) rt.Vec3 {
	return remembered(s, s.vectors, v, rt.Vec3{X: math.NaN()}, s.computeVector)
}

// vectorOf returns the vector that one value or three numbers make.
func (s *scene) vectorOf(values []*flow.Value) rt.Vec3 {
	if len(values) < 3 {
		return s.vector(values[0])
	}
	return rt.Vec3{X: s.number(values[0]), Y: s.number(values[1]), Z: s.number(values[2])}
}

func (s *scene) computeVector(v *flow.Value) rt.Vec3 {
	if other := s.standsFor(v); other != nil {
		return s.vector(other)
	}
	if number, ok := v.Const(); ok {
		return rt.Vec3{X: number, Y: number, Z: number}
	}
	switch v.Op {
	case flow.Table:
		if parts := components(v, 3); parts != nil {
			return s.vectorOf(parts)
		}
	case flow.Neg:
		return s.vector(v.Args[0]).Neg()
	case flow.Add:
		return s.vector(v.Args[0]).Add(s.vector(v.Args[1]))
	case flow.Sub:
		return s.vector(v.Args[0]).Sub(s.vector(v.Args[1]))
	case flow.Mul, flow.Div:
		return s.product(v.Op, v.Args[0], v.Args[1])
	}
	if vector, ok := s.engineVector(v); ok {
		return vector
	}
	unknown := rt.Vec3{X: s.unknownComponent(v, "x"), Y: s.unknownComponent(v, "y"), Z: s.unknownComponent(v, "z")}
	if s.kindOf(v) == profile.Euler {
		return unknown.Scale(100) // sizeable angles in degrees too
	}
	return unknown
}

func (s *scene) product(op flow.Op, a, b *flow.Value) rt.Vec3 {
	switch left, right := s.kindOf(a), s.kindOf(b); {
	case op == flow.Div:
		return s.vector(a).Scale(1 / s.number(b))
	case left == profile.Quaternion || left == "" && right == profile.Vector && words.Rotation.Names(a):
		return rotation.Apply(s.quat(a), s.vector(b))
	case left == profile.Vector && right == profile.Vector:
		return s.vector(a).Mul(s.vector(b))
	case right == profile.Vector || a.IsConst():
		return s.vector(b).Scale(s.number(a))
	}
	return s.vector(a).Scale(s.number(b))
}

func (s *scene) quat(v *flow.Value) rt.Quat {
	return remembered(s, s.quats, v, rt.Quat{W: math.NaN()}, s.computeQuat)
}

// rotationOf returns the rotation that one value, or an angle and an axis, make.
func (s *scene) rotationOf(values []*flow.Value) rt.Quat {
	if len(values) < 4 {
		return s.quat(values[0])
	}
	if axis := s.vectorOf(values[1:]); axis != (rt.Vec3{}) {
		return rotation.About(axis.Unit(), s.number(values[0]))
	}
	return rotation.Identity
}

func (s *scene) quatOf(parts []*flow.Value, layout profile.Layout) rt.Quat {
	if layout == profile.WXYZ {
		parts = slices.Concat(parts[1:], parts[:1])
	}
	return rt.Quat{X: s.number(parts[0]), Y: s.number(parts[1]), Z: s.number(parts[2]), W: s.number(parts[3])}
}

func (s *scene) computeQuat(v *flow.Value) rt.Quat {
	if other := s.standsFor(v); other != nil {
		return s.quat(other)
	}
	switch v.Op {
	case flow.Table:
		if parts := components(v, 4); parts != nil {
			return s.quatOf(parts, s.LayoutOf(parts).Layout)
		}
	case flow.Mul:
		return rotation.Mul(s.quat(v.Args[0]), s.quat(v.Args[1]))
	}
	if q, ok := s.engineQuat(v); ok {
		return q
	}
	part := func(key string) float64 { return s.unknownComponent(v, key) - 0.4 }
	return normalized(rt.Quat{X: part("x"), Y: part("y"), Z: part("z"), W: part("w")})
}

func normalized(q rt.Quat) rt.Quat {
	n := rotation.Length(q)
	return rt.Quat{X: q.X / n, Y: q.Y / n, Z: q.Z / n, W: q.W / n}
}
