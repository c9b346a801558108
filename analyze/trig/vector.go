// Package trig finds trigonometry that goes wrong on some input, and computes that input.
//
// The package is gimbal's own, and may change in any release.
package trig

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A vectorOp is an operation on whole vectors that the graph does not spell out.
type vectorOp uint8

const (
	noVectorOp vectorOp = iota
	dotOp
	lengthOp
	lengthSquaredOp
	normalizeOp
)

var (
	engineVectorOps = map[string]vectorOp{
		"dot": dotOp, "length": lengthOp, "length2": lengthSquaredOp, "normalize": normalizeOp, "unsafenormalize": normalizeOp,
	}
	// namedVectorOps serve for a library whose code is out of sight.
	namedVectorOps = map[string]vectorOp{
		"dot": dotOp, "dotproduct": dotOp, "dot_product": dotOp,
		"len": lengthOp, "length": lengthOp, "magnitude": lengthOp, "mag": lengthOp, "getlength": lengthOp,
		"len2": lengthSquaredOp, "lengthsquared": lengthSquaredOp,
		"normalize": normalizeOp, "normalized": normalizeOp, "normalise": normalizeOp, "normalised": normalizeOp,
		"getnormalized": normalizeOp, "unit": normalizeOp,
	}
)

// vectorOpOf says which operation gives v. Its operands are v.Args.
func vectorOpOf(v *flow.Value) vectorOp {
	var op vectorOp
	switch {
	case v.Op == flow.Field && v.Decl != nil && v.Decl.Func == nil:
		op = namedVectorOps[strings.ToLower(v.Name)]
	case v.Op != flow.Result && v.Op != flow.Changed && v.Op != flow.Len:
	case v.Op == flow.Len:
		if v.Args[0].Class().Operator("len") != nil {
			op = lengthOp
		}
	case v.Call.Signature != nil:
		op = engineVectorOps[query.EngineOp(v)]
	default:
		op = namedVectorOps[strings.ToLower(v.Call.Name)]
	}
	if op == dotOp && len(v.Args) != 2 || op != dotOp && len(v.Args) != 1 {
		return noVectorOp
	}
	return op
}

var componentIndex = map[string]int{"x": 0, "y": 1, "z": 2, "X": 0, "Y": 1, "Z": 2, "1": 0, "2": 1, "3": 2}

// componentOf returns the vector of which v is a component, or nil.
func componentOf(v *flow.Value) (vector *flow.Value, index int) {
	if v.Op != flow.Field {
		return nil, 0
	}
	index, ok := componentIndex[v.Name]
	if class := v.Args[0].Class(); !ok || class != nil && class.Kind == profile.Euler {
		return nil, 0
	}
	return v.Args[0], index
}

// componentsOf returns the numbers from which a vector is made, or nil.
func componentsOf(v *flow.Value) []*flow.Value {
	if v.Op == flow.Result && (len(v.Args) == 2 || len(v.Args) == 3) {
		// Whatever makes a vector of plain numbers is a constructor, even if its code is out of sight.
		isWrittenOut := v.Call.Signature == nil && !slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return !arg.IsConst() })
		if isWrittenOut || query.EngineOp(v) == "construct" {
			return v.Args
		}
	}
	entries := v.Entries()
	if len(entries) != 2 && len(entries) != 3 {
		return nil
	}
	components := make([]*flow.Value, len(entries))
	for _, entry := range entries {
		index, ok := componentIndex[entry.Key]
		if !ok || index >= len(components) || components[index] != nil {
			return nil
		}
		components[index] = entry.Value
	}
	return components
}

// A length is a value that is the length of a vector.
type length struct {
	// components are the numbers whose squares are summed, or vector is what the engine measures.
	components []*flow.Value
	vector     *flow.Value
	// ends are the two points between which the engine measures.
	ends []*flow.Value
}

func lengthOf(v *flow.Value) (length, bool) {
	if vectorOpOf(v) == lengthOp {
		return length{vector: v.Args[0]}, true
	}
	if v.Op == flow.Result && query.EngineOp(v) == "distance" && len(v.Args) == 2 {
		return length{components: v.Args, ends: v.Args}, true
	}
	square := radicand(v)
	if square == nil {
		return length{}, false
	}
	if op := vectorOpOf(square); op == lengthSquaredOp || op == dotOp && flow.Same(square.Args[0], square.Args[1]) {
		return length{vector: square.Args[0]}, true
	}
	var components []*flow.Value
	for _, term := range terms(square) {
		component := squared(term)
		if component == nil {
			return length{}, false
		}
		components = append(components, component)
	}
	return length{components: components}, len(components) > 1
}

// measures reports whether v is the vector whose length this is, or one of its components.
func (l length) measures(v *flow.Value) bool {
	if v.Op == flow.Neg {
		v = v.Args[0]
	}
	vector, _ := componentOf(v)
	switch {
	case l.ends != nil:
		return isOffset(v, l.ends) || vector != nil && isOffset(vector, l.ends)
	case l.vector == nil:
		return slices.ContainsFunc(l.components, func(component *flow.Value) bool {
			return flow.Same(v, component) || component.Op == flow.Sub && isOffset(v, component.Args)
		})
	}
	return flow.Same(v, l.vector) || vector != nil && flow.Same(vector, l.vector) || query.Among(v, componentsOf(l.vector))
}

// isOffset reports whether v is the difference of the two ends, in either order.
func isOffset(v *flow.Value, ends []*flow.Value) bool {
	return (v.Op == flow.Sub || query.EngineOp(v) == "sub") && query.Among(ends[0], v.Args) && query.Among(ends[1], v.Args)
}

// radicand returns x if v is its square root, or nil.
func radicand(v *flow.Value) *flow.Value {
	if v.Op == flow.Sqrt || v.Op == flow.Pow && isConstant(v.Args[1], 0.5) {
		return v.Args[0]
	}
	return nil
}

// squared returns x if v is its square, or nil.
func squared(v *flow.Value) *flow.Value {
	if v.Op == flow.Mul && flow.Same(v.Args[0], v.Args[1]) || v.Op == flow.Pow && isConstant(v.Args[1], 2) {
		return v.Args[0]
	}
	return nil
}

// terms returns the terms of a sum of up to four, or else v itself.
func terms(v *flow.Value) []*flow.Value {
	list := []*flow.Value{v}
	for list[0].Op == flow.Add {
		if len(list) == 4 {
			return []*flow.Value{v}
		}
		list = append([]*flow.Value{list[0].Args[0], list[0].Args[1]}, list[1:]...)
	}
	return list
}

// isDot reports whether v is a dot product, by the engine or written out.
func isDot(v *flow.Value) bool {
	if vectorOpOf(v) == dotOp {
		return true
	}
	list := terms(v)
	for _, term := range list {
		if term.Op != flow.Mul || term.Args[0].IsConst() || term.Args[1].IsConst() || squared(term) != nil {
			return false
		}
	}
	return len(list) > 1
}

func isConstant(v *flow.Value, want float64) bool {
	n, ok := v.Const()
	return ok && n == want
}

// isOpaque reports whether v comes from outside the arithmetic: a parameter, a field, a call's result.
func isOpaque(v *flow.Value) bool { return !v.IsConst() && !v.Op.IsComputed() }
