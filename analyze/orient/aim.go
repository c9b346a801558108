package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// An aim is a way to tell where a camera's subject lies.
type aim struct {
	value   *flow.Value
	grounds Grounds
	// candidates give the direction to the subject. There are two if it is unknown which number is x.
	candidates []func(*scene) rt.Vec3
}

// aimAt returns the aim that v takes, if it is an arctangent or a look rotation.
func (f *Facts) aimAt(v *flow.Value, camera placement) (aim, bool) {
	var operands []*flow.Value
	switch {
	case v.Op == flow.Atan2:
		operands = v.Args
	case query.EngineOp(v) == "look" && len(v.Args) >= 3 && f.kindOf(v.Args[0]) == "":
		operands = []*flow.Value{v.Args[0], v.Args[2]}
	case query.EngineOp(v) == "look" && len(v.Args) > 0:
		operands = v.Args[:1]
	case v.Op == flow.Result && v.Call.Name == "between" && len(v.Args) == 2:
		operands = v.Args[1:]
	case v.Op == flow.Sqrt || query.EngineOp(v) == "normalize":
		// A look rotation built from axes has no angles, only the direction that it normalises.
		return f.aimByLength(v, camera)
	default:
		return aim{}, false
	}
	return f.aimAlong(v, operands, camera)
}

// aimAlong makes an aim of a vector, or of its two level components.
func (f *Facts) aimAlong(v *flow.Value, operands []*flow.Value, camera placement) (aim, bool) {
	firstSign, grounds := f.towardSubject(operands[0], camera, deepestKind)
	a := aim{value: v, grounds: grounds}
	if len(operands) == 1 {
		a.candidates = append(a.candidates, func(s *scene) rt.Vec3 { return s.vector(operands[0]).Scale(firstSign) })
		return a, firstSign != 0
	}
	secondSign, secondGrounds := f.towardSubject(operands[1], camera, deepestKind)
	a.grounds = min(grounds, secondGrounds)
	a.candidates = append(a.candidates, func(s *scene) rt.Vec3 {
		return rt.Vec3{X: firstSign * s.number(operands[0]), Z: secondSign * s.number(operands[1])}
	}, func(s *scene) rt.Vec3 {
		return rt.Vec3{Z: firstSign * s.number(operands[0]), X: secondSign * s.number(operands[1])}
	})
	return a, firstSign != 0 && secondSign != 0
}

func (f *Facts) aimByLength(v *flow.Value, camera placement) (aim, bool) {
	operands := v.Args[:1]
	if v.Op == flow.Sqrt {
		squares := squaredTerms(v.Args[0], 3)
		if len(squares) != 3 {
			return aim{}, false
		}
		operands = []*flow.Value{squares[0], squares[2]}
	}
	a, ok := f.aimAlong(v, operands, camera)
	return a, ok && a.grounds > Guess
}

// squaredTerms returns a, b and c for a*a + b*b + c*c.
func squaredTerms(v *flow.Value, depth int) []*flow.Value {
	switch {
	case v.Op == flow.Add && depth > 0:
		return append(squaredTerms(v.Args[0], depth-1), squaredTerms(v.Args[1], depth-1)...)
	case v.Op == flow.Pow, v.Op == flow.Mul && flow.Same(v.Args[0], v.Args[1]):
		return v.Args[:1:1]
	}
	return nil
}

// towardSubject returns 1 if a vector or a component points from the camera to its
// subject, -1 if it points the other way, and 0 if nothing tells.
func (f *Facts) towardSubject(v *flow.Value, camera placement, depth int) (float64, Grounds) {
	if depth == 0 || v.IsConst() && v.Op != flow.Sub {
		return 0, 0
	}
	through := func(inner *flow.Value, sign float64) (float64, Grounds) {
		innerSign, grounds := f.towardSubject(inner, camera, depth-1)
		return sign * innerSign, grounds
	}
	switch op := query.EngineOp(v); {
	case f.settled(v) != v:
		return through(f.settled(v), 1)
	case v.Op == flow.Sub || op == "sub" && len(v.Args) == 2:
		return f.subtractsEye(v.Args[0], v.Args[1], camera)
	case v.Op == flow.Neg:
		return through(v.Args[0], -1)
	case v.Op == flow.Mul && v.Args[0].IsConst():
		return through(v.Args[1], signOf(v.Args[0]))
	case v.Op == flow.Mul || v.Op == flow.Div:
		return through(v.Args[0], signOf(v.Args[1]))
	case v.Op == flow.Select && !v.Args[1].IsConst():
		return through(v.Args[1], 1)
	case v.Op == flow.Select:
		return through(v.Args[2], 1)
	case v.Op == flow.Table && components(v, 3) != nil:
		return through(components(v, 3)[0], 1)
	case v.Op == flow.Field && (componentIndex(v.Name) >= 0 || v.Name == "1" || v.Name == "3"), v.Op == flow.Declared,
		len(v.Args) > 0 && (op == "normalize" || op == "construct" || op == "copy" || isUnpacked(v)):
		return through(v.Args[0], 1)
	case v.Op > flow.Changed || words.Backward.Names(v):
		return 0, 0
	case v.IsNamed() && (words.Direction | words.Forward | words.Speed).In(v.Name):
		return 1, Naming
	case v.Op == flow.Param && !(words.Origin | words.Camera).Names(v) && !words.Level.Names(v):
		return 1, Guess
	}
	return 0, 0
}

// signOf takes a factor to be positive unless it is a negative constant.
func signOf(factor *flow.Value) float64 {
	number, _ := factor.Const()
	return math.Copysign(1, number)
}

// subtractsEye returns 1 if a - b has the camera's position as b, and -1 if it has it as a.
func (f *Facts) subtractsEye(a, b *flow.Value, camera placement) (float64, Grounds) {
	for _, test := range []struct {
		isEye   func(*flow.Value) bool
		grounds Grounds
		sign    float64
	}{
		{func(v *flow.Value) bool { return isPositionOf(v, camera) }, Arithmetic, 1},
		{func(v *flow.Value) bool { return slices.ContainsFunc(owners(v), (words.Origin | words.Camera).Names) }, Naming, 1},
		{func(v *flow.Value) bool { return slices.ContainsFunc(owners(v), (words.Goal | words.Toward).Names) }, Naming, -1},
	} {
		if first, second := test.isEye(a), test.isEye(b); second && !first {
			return test.sign, test.grounds
		} else if first && !second {
			return -test.sign, test.grounds
		}
	}
	return 1, Guess // most people subtract the start from the end
}

// owners returns v, and the objects of which it is a field or a copy.
func owners(v *flow.Value) []*flow.Value {
	chain := []*flow.Value{v}
	for len(chain) < deepestKind && len(v.Args) > 0 && (v.Op == flow.Field || isUnpacked(v) || query.EngineOp(v) == "copy" || query.EngineOp(v) == "construct") {
		v = v.Args[0]
		chain = append(chain, v)
	}
	return chain
}

func isPositionOf(v *flow.Value, camera placement) bool {
	eye := slices.Clone(camera.position)
	for _, position := range camera.position {
		for _, source := range append(query.Sources(position), position) {
			eye = append(append(eye, source), components(source, 3)...)
			if query.EngineOp(source) == "construct" {
				eye = append(eye, source.Args...)
			} else if source.Op == flow.Field && componentIndex(source.Name) >= 0 || isUnpacked(source) {
				eye = append(eye, source.Args[0])
			}
		}
	}
	return slices.ContainsFunc(owners(v), func(owner *flow.Value) bool {
		isTarget := owner.Op == flow.Field && (words.Goal | words.Toward).In(owner.Name)
		return !isTarget && (slices.Contains(eye, owner) || owner == camera.object && v.Op == flow.Field && v.Args[0] == owner && componentIndex(v.Name) >= 0)
	})
}

// aimByOffset finds a camera that is placed well away from a point, which is then its subject.
func (f *Facts) aimByOffset(camera placement) (aim, bool) {
	position := camera.position
	if len(position) == 1 {
		if position = []*flow.Value{f.settled(position[0])}; position[0].Op == flow.Table {
			position = components(position[0], 3)
		} else if query.EngineOp(position[0]) == "construct" && len(position[0].Args) == 3 {
			position = position[0].Args
		}
	}
	if len(position) == 0 {
		return aim{}, false
	}
	subject := make([]*flow.Value, len(position))
	for i, part := range position {
		if subject[i] = f.settled(part); i != 1 {
			if op := subject[i].Op; op != flow.Add && op != flow.Sub || isPositionOf(subject[i].Args[0], camera) {
				return aim{}, false
			}
			if subject[i] = subject[i].Args[0]; subject[i].Op > flow.Changed || slices.ContainsFunc(owners(subject[i]), words.Camera.Names) {
				return aim{}, false
			}
		}
	}
	toward := func(s *scene) rt.Vec3 { return s.vectorOf(subject).Sub(s.vectorOf(position)) }
	// An eye in the first person sits a little in front of its body, and looks away from it.
	const farEnough = 2.5
	isFar := level(toward(f.newScene(0))).Length() > farEnough || slices.ContainsFunc(f.ancestors(position...), (words.Distance|words.Rear).Names)
	return aim{f.settled(position[0]), Arithmetic, []func(*scene) rt.Vec3{toward}}, isFar
}
