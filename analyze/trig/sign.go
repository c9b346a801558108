package trig

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// Signedness grades the evidence that a number is an offset along an axis, and so may have either sign.
type Signedness int8

// The grades, from the weakest.
const (
	Positive   Signedness = iota - 1
	Unknown               // no evidence either way
	NamedAxis             // called dx or y, or read from a table's x
	Component             // of a vector of the engine's, or an offset from a constant
	Difference            // of two positions
)

func signednessOf(v *flow.Value, depth int) Signedness {
	if n, ok := v.Const(); ok {
		if n > 0 {
			return Positive
		}
		return Unknown
	}
	if v.Op != flow.Sub && (isNamedAsSize(v) || isNeverNegative(v)) {
		return Positive
	}
	if inner := signedWithin(v); inner != nil && depth > 0 {
		if sign := signednessOf(inner, depth-1); sign != Unknown {
			return sign
		}
	}
	if v.Op == flow.Sub && isCoordinate(v.Args[0]) && isCoordinate(v.Args[1]) {
		if v.Args[0].IsConst() || v.Args[1].IsConst() {
			return Component // from a fixed point, unless the script keeps to one side of it
		}
		return Difference
	}
	if vector, _ := componentOf(v); vector != nil {
		return vectorSignedness(vector)
	}
	if v.Op == flow.Result && v.Decl != nil && v.Decl.Frame != "" || v.Op == flow.Sin || v.Op == flow.Cos {
		return NamedAxis
	}
	if words.Any(v, hasAxis) {
		return NamedAxis
	}
	return Unknown
}

// isNamedAsSize tells "distance" from "distanceX".
func isNamedAsSize(v *flow.Value) bool {
	return words.Any(v, func(name string) bool { return (words.Size | words.Distance).In(name) && !hasAxis(name) })
}

func isNeverNegative(v *flow.Value) bool {
	if v.Op == flow.Max || v.Op == flow.Clamp {
		bounds := v.Args
		if v.Op == flow.Clamp {
			bounds = v.Args[1:2]
		}
		return slices.ContainsFunc(bounds, func(bound *flow.Value) bool {
			n, ok := bound.Const()
			return ok && n >= 0
		})
	}
	return radicand(v) != nil || squared(v) != nil || v.Decl != nil && v.Decl.Range.Known() && v.Decl.Range.Lo >= 0
}

// signedWithin returns the value from which v takes its sign, or nil.
func signedWithin(v *flow.Value) *flow.Value {
	const nudge = 0.011 // what scripts add to a divisor to keep it from zero
	switch operand, constant, split := query.Split(v); {
	case v.Op == flow.Neg || v.Op == flow.Declared:
		return v.Args[0]
	case split && (v.Op == flow.Mul || v.Op == flow.Div || v.Op == flow.Add && math.Abs(constant) < nudge):
		return operand
	case v.Op == flow.Select && v.Args[1].IsConst() && v.Args[0].Op == flow.Equal:
		return v.Args[2]
	case v.Op == flow.Select && v.Args[2].IsConst() && v.Args[0].Op == flow.NotEqual:
		return v.Args[1]
	}
	return storedIn(v)
}

// isCoordinate reports whether v may be a position, as against a size or a fraction of one.
func isCoordinate(v *flow.Value) bool {
	if v.Op == flow.Div || v.Op == flow.Mul {
		operand, _, ok := query.Split(v)
		return ok && operand.Op == flow.Result // half the screen's width
	}
	return !isNeverNegative(v) && !isNamedAsSize(v)
}

func vectorSignedness(vector *flow.Value) Signedness {
	if vectorOpOf(vector) == normalizeOp {
		vector = vector.Args[0]
	}
	switch {
	case vector.Op == flow.Sub || query.EngineOp(vector) == "sub":
		return Difference
	case (words.Size | words.Distance).Names(vector):
		return Positive
	case vector.Op == flow.Result && vector.Call.Signature == nil && strings.HasPrefix(strings.ToLower(vector.Call.Name), "sub"):
		return Component
	case vector.Decl != nil && (vector.Decl.Frame == profile.World && !vector.Decl.Point || vector.Decl.Normalized):
		return Component
	}
	return NamedAxis
}

func hasAxis(name string) bool {
	axis, _ := words.Axis(name)
	return axis != ""
}
