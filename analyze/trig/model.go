package trig

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

const (
	largestModel = 160 // operations
	mostAtoms    = 9
	deepestState = 2
)

// A model is an expression as a function of the few things that can vary in it, its atoms.
type model struct {
	root  *flow.Value
	atoms []atom
	// derived lists the leaves that follow from the atoms, each after those that it needs.
	derived            []*flow.Value
	hasDot, hasProduct bool
	limited            bool // it has a min, max, clamp or branch in it

	seen    map[uint64]bool
	free    []*flow.Value // what may stand as an atom in place of its operands
	vectors []*flow.Value
	failed  bool
}

// An atom is a number or a vector that may be anything.
type atom struct {
	value    *flow.Value
	isVector bool
	unit     profile.Unit // for an angle
}

// An Input is part of a witness: a number, or a vector's components.
type Input struct {
	Value   *flow.Value
	Numbers []float64
	Unit    profile.Unit // for an angle
}

// newModel returns nil if root is too large. Its atoms are those given as free, or else it chooses them.
func newModel(root *flow.Value, free []*flow.Value) *model {
	m := &model{root: root, free: free}
	// The first pass finds the vectors; the second knows their components for what they are.
	if m.collect(); free == nil {
		m.free = independentParts(root, m.vectors)
	}
	m.collect()
	if m.failed || len(m.atoms) == 0 || len(m.atoms) > mostAtoms {
		return nil
	}
	return m
}

func (m *model) collect() {
	*m = model{root: m.root, free: m.free, vectors: m.vectors, seen: map[uint64]bool{}}
	m.number(m.root, 0, 0)
}

func (m *model) visit(v *flow.Value) bool {
	if m.seen[v.Key()] || m.failed {
		return false
	}
	m.seen[v.Key()] = true
	m.failed = len(m.seen) > largestModel
	return true
}

// number adds what v needs. If v is an angle it has that unit; depth counts the stored values followed.
func (m *model) number(v *flow.Value, unit profile.Unit, depth int) {
	if v.IsConst() || v.Op == flow.Bool || v.Op == flow.Nil || !m.visit(v) {
		return
	}
	m.hasDot, m.hasProduct = m.hasDot || isDot(v), m.hasProduct || isProduct(v)
	vector, _ := componentOf(v)
	switch op := vectorOpOf(v); {
	case query.Among(v, m.free):
		m.atoms = append(m.atoms, atom{value: v, unit: unit})
	case v.Op.IsComputed():
		m.operands(v, unit, depth)
	case op != noVectorOp && op != normalizeOp:
		for _, arg := range v.Args {
			m.vector(arg, depth)
		}
		m.derived = append(m.derived, v)
	case vector != nil && (isUnit(vector) || query.Among(vector, m.vectors)):
		m.vector(vector, depth)
		m.derived = append(m.derived, v)
	case storedIn(v) != nil && depth < deepestState:
		m.number(storedIn(v), unit, depth+1)
		m.derived = append(m.derived, v)
	default:
		m.atoms = append(m.atoms, atom{value: v, unit: unit})
	}
}

func (m *model) operands(v *flow.Value, unit profile.Unit, depth int) {
	switch v.Op {
	case flow.Min, flow.Max, flow.Clamp, flow.Select:
		m.limited = true
	case flow.Sin, flow.Cos, flow.Tan:
		unit = v.ArgDecl(0).Unit
	case flow.Rad:
		unit = profile.Degrees
	case flow.Mul, flow.Div:
		if _, factor, ok := query.Split(v); ok && v.Op == flow.Mul && factor != 0 {
			unit /= profile.Unit(math.Abs(factor))
		} else {
			unit *= profile.Unit(math.Abs(factor))
		}
	}
	for _, arg := range v.Args {
		m.number(arg, unit, depth)
	}
}

func (m *model) vector(v *flow.Value, depth int) {
	if !m.visit(v) {
		return
	}
	if !query.Among(v, m.vectors) {
		m.vectors = append(m.vectors, v)
	}
	switch components := componentsOf(v); {
	case components != nil:
		for _, component := range components {
			m.number(component, 0, depth)
		}
	case vectorOpOf(v) == normalizeOp:
		m.vector(v.Args[0], depth)
	case !isAxis(v):
		m.atoms = append(m.atoms, atom{value: v, isVector: true})
	}
}

func isUnit(v *flow.Value) bool {
	return vectorOpOf(v) == normalizeOp || v.Decl != nil && v.Decl.Normalized
}

// isAxis reports whether v is one of the engine's constant directions, such as vector.up.
func isAxis(v *flow.Value) bool {
	return v.Decl != nil && v.Decl.Normalized &&
		(v.Op == flow.Global || v.Op == flow.Field && v.Args[0].Op == flow.Global && v.Args[0].Decl != nil)
}

// storedIn returns the one computation that the program keeps in a variable or field, or nil.
func storedIn(v *flow.Value) *flow.Value {
	var stored *flow.Value
	for _, held := range v.Held {
		if !held.IsConst() {
			if stored != nil {
				return nil
			}
			stored = held
		}
	}
	if stored == nil || v.Op == flow.Carried || !stored.Op.IsComputed() || query.DependsOn(stored, v) {
		return nil
	}
	return stored
}

// independentParts finds the differences and angles within root that share no input with the rest of it.
// A witness can then name dx, and need not explain the two positions that it comes from.
func independentParts(root *flow.Value, vectors []*flow.Value) []*flow.Value {
	var parts, loose []*flow.Value
	seen := map[uint64]bool{}
	var visit func(v *flow.Value, isAngle bool)
	visit = func(v *flow.Value, isAngle bool) {
		if v.IsConst() || seen[v.Key()] || len(seen) > largestModel {
			return
		}
		seen[v.Key()] = true
		switch {
		case isSide(v, root):
			parts = append(parts, v)
		case isOpaque(v):
			loose = append(loose, v)
		case (isAngle || v.Op == flow.Sub) && isLinear(v, 4, vectors):
			parts = append(parts, v)
		default:
			for _, arg := range v.Args {
				visit(arg, isAngle || v.Op == flow.Sin || v.Op == flow.Cos || v.Op == flow.Tan)
			}
		}
	}
	visit(root, false)
	return slices.DeleteFunc(slices.Clone(parts), func(part *flow.Value) bool {
		leaves, _ := flow.Leaves(part, largestModel)
		sharesInput := func(other *flow.Value) bool { return other != part && query.DependsOn(other, leaves...) }
		return part == root || slices.ContainsFunc(parts, sharesInput) ||
			slices.ContainsFunc(loose, func(leaf *flow.Value) bool { return query.Among(leaf, leaves) })
	})
}

// isSide reports whether v is a length whose vector root uses in no other way, as in the law of cosines.
func isSide(v, root *flow.Value) bool {
	size, ok := lengthOf(v)
	if !ok {
		return false
	}
	sources := size.components
	if size.vector != nil {
		sources = []*flow.Value{size.vector}
	}
	steps := 0
	var usesVector func(part *flow.Value) bool
	usesVector = func(part *flow.Value) bool {
		steps++
		return steps > largestModel || !flow.Same(part, v) && (query.Among(part, sources) || slices.ContainsFunc(part.Args, usesVector))
	}
	return !usesVector(root)
}

// dotFactors returns the factors of the first dot product that is written out within v.
func dotFactors(v *flow.Value) (factors []*flow.Value) {
	query.Reaches(v, func(part *flow.Value) bool {
		if isQuaternionSine(part) {
			factors = slices.Concat(part.Args[1].Args[0].Args, part.Args[1].Args[1].Args)
		} else if part.Op == flow.Add && isDot(part) {
			for _, term := range terms(part) {
				factors = append(factors, term.Args...)
			}
		}
		return factors != nil
	})
	// Sines and cosines of the same angles are not free to line up.
	isWave := func(v *flow.Value) bool { return v.Op == flow.Sin || v.Op == flow.Cos }
	if slices.ContainsFunc(factors, isWave) {
		return nil
	}
	return factors
}

// isQuaternionSine reports whether v is 2*(w*x - y*z), the sine of a quaternion's pitch.
func isQuaternionSine(v *flow.Value) bool {
	isPair := func(term *flow.Value) bool { return term.Op == flow.Mul && isProduct(term) && squared(term) == nil }
	return v.Op == flow.Mul && isConstant(v.Args[0], 2) && v.Args[1].Op == flow.Sub && isPair(v.Args[1].Args[0]) && isPair(v.Args[1].Args[1])
}

// isLinear reports whether v only adds and scales inputs that may be anything.
func isLinear(v *flow.Value, depth int, vectors []*flow.Value) bool {
	if isOpaque(v) {
		vector, _ := componentOf(v)
		return vectorOpOf(v) == noVectorOp && (vector == nil || !query.Among(vector, vectors))
	}
	scales := v.Op == flow.Mul && v.Args[0].IsConst() || (v.Op == flow.Mul || v.Op == flow.Div) && v.Args[1].IsConst()
	// A constant offset, as in 90 - a, is kept in sight because it rounds.
	adds := (v.Op == flow.Add || v.Op == flow.Sub || v.Op == flow.Neg || v.Op == flow.Rad) &&
		!slices.ContainsFunc(v.Args, (*flow.Value).IsConst)
	return v.IsConst() || depth > 0 && (scales || adds) &&
		!slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return !isLinear(arg, depth-1, vectors) })
}

// A trial gives each atom its numbers.
type trial []Input

type vec [3]float64

func (a vec) dot(b vec) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) }

func (a vec) normalized() vec {
	size := math.Sqrt(a.dot(a))
	return vec{a[0] / size, a[1] / size, a[2] / size}
}

// A run holds the values of one trial.
type run struct {
	trial  trial
	inputs []flow.Input
}

// evaluate returns the model's value, or NaN, and the inputs with which flow can evaluate any part of it.
func (m *model) evaluate(t trial) (float64, []flow.Input) {
	r := run{trial: t, inputs: make([]flow.Input, 0, len(t)+len(m.derived))}
	for _, input := range t {
		if len(input.Numbers) == 1 {
			r.inputs = append(r.inputs, flow.Input{Value: input.Value, Number: input.Numbers[0]})
		}
	}
	for _, v := range m.derived {
		r.inputs = append(r.inputs, flow.Input{Value: v, Number: r.derive(v)})
	}
	return r.number(m.root), r.inputs
}

func (r *run) number(v *flow.Value) float64 {
	if n, ok := flow.Eval(v, r.inputs...); ok {
		return n
	}
	return math.NaN()
}

func (r *run) derive(v *flow.Value) float64 {
	op := vectorOpOf(v)
	if op == noVectorOp {
		if vector, index := componentOf(v); vector != nil && storedIn(v) == nil {
			return r.vector(vector)[index]
		}
		return r.number(storedIn(v))
	}
	a, b := r.vector(v.Args[0]), r.vector(v.Args[len(v.Args)-1])
	if op == lengthOp {
		return math.Sqrt(a.dot(a))
	}
	return a.dot(b)
}

func (r *run) vector(v *flow.Value) (result vec) {
	for _, input := range r.trial {
		if flow.Same(input.Value, v) {
			copy(result[:], input.Numbers)
			return result
		}
	}
	if vectorOpOf(v) == normalizeOp {
		return r.vector(v.Args[0]).normalized()
	}
	components := componentsOf(v)
	if components == nil {
		return vec{0, 1, 0} // an axis, and which one does not matter to rounding
	}
	for i, component := range components {
		result[i] = r.number(component)
	}
	return result
}
