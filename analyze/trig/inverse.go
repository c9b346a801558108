package trig

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// RatioKind says why a value looks like a sine, cosine or tangent rather than an angle.
type RatioKind uint8

// The kinds of ratio, from the weakest.
const (
	notRatio    RatioKind = iota
	Quotient              // of two numbers that are not angles or times
	Sides                 // of two offsets or lengths
	DotProduct            // perhaps divided by lengths
	OfOwnLength           // a component of a vector over its length
)

// An InverseFault is a sine, cosine or tangent where the inverse function is meant.
type InverseFault struct {
	Call  *flow.Value
	Ratio *flow.Value
	Kind  RatioKind
	Use   Use
	// For the ratio Sample the call gives Got, and its inverse would give Want.
	Sample, Got, Want float64
	Certain           bool
}

// InverseFaults finds the ratios that are given to sin, cos or tan to make an angle.
func InverseFaults(program *analyze.Program) []InverseFault {
	var faults []InverseFault
	tried := attempts{}
	for v := range query.Values(program, flow.Sin, flow.Cos, flow.Tan) {
		if v.ArgDecl(0).Unit != profile.Radians {
			continue
		}
		ratio := unclamped(v.Args[0])
		kind := ratioKind(ratio)
		if kind == notRatio || !tried.allow(v) {
			continue
		}
		f := InverseFault{Call: v, Ratio: ratio, Kind: kind, Use: useAsAngle(program, v), Sample: 0.8}
		if f.Use.Kind == Unused && kind != OfOwnLength {
			continue
		}
		f.Certain = f.Use.Kind == Converted || f.Use.Kind != Unused && kind > Quotient
		f.Got, _ = flow.Eval(v, flow.Input{Value: v.Args[0], Number: f.Sample})
		f.Want = inverses[v.Op](f.Sample)
		faults = append(faults, f)
	}
	return faults
}

var inverses = map[flow.Op]func(float64) float64{flow.Sin: math.Asin, flow.Cos: math.Acos, flow.Tan: math.Atan}

// unclamped strips a sign, and the clamp to -1..1 that the inverse function would need.
func unclamped(v *flow.Value) *flow.Value {
	for range 4 {
		switch operand, bound, split := query.Split(v); {
		case v.Op == flow.Neg || v.Op == flow.Abs || v.Op == flow.Clamp && isConstant(v.Args[2], 1):
			v = v.Args[0]
		case split && (v.Op == flow.Min || v.Op == flow.Max) && math.Abs(bound) == 1:
			v = operand
		}
	}
	return v
}

func ratioKind(v *flow.Value) RatioKind {
	if vector, _ := componentOf(v); vector != nil && isUnit(vector) {
		return OfOwnLength
	}
	if vectorOpOf(v) == dotOp {
		return DotProduct
	}
	// With an angle's name it may be a distance along an arc over its radius.
	if v.Op != flow.Div || v.IsConst() || v.Args[1].IsConst() || anAngle.Names(v) {
		return notRatio
	}
	top, bottom := v.Args[0], v.Args[1]
	size, isLength := lengthOf(bottom)
	isSide := func(side *flow.Value) bool { return signednessOf(side, 4) != Unknown }
	switch {
	case isLength && size.measures(top):
		return OfOwnLength
	case query.Reaches(top, isTimeOrAngle) || isTimeOrAngle(bottom):
		return notRatio
	case isDot(top):
		return DotProduct
	case isLength || isSide(top) && isSide(bottom) && signednessOf(top, 4) >= NamedAxis:
		return Sides
	}
	return Quotient
}

func isTimeOrAngle(v *flow.Value) bool {
	isPi := func(arg *flow.Value) bool {
		n, ok := arg.Const()
		return ok && (isNear(math.Abs(n), math.Pi) || isNear(math.Abs(n), 2*math.Pi))
	}
	return v.Op == flow.Counter || v.Decl != nil && (v.Decl.Time != "" || v.Decl.Unit != 0) || isPi(v) ||
		slices.ContainsFunc(v.Args, isPi) || v.Op != flow.Result && isOpaque(v) && v.IsNamed() && (v.Name == "t" || v.Name == "i") ||
		isOpaque(v) && ((words.Angle|words.Unit).Names(v) || len(v.Name) > 1 && (words.Time|words.Count).Names(v))
}
