package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// scaling returns x and k if v is x times the constant k.
func scaling(v *flow.Value) (x *flow.Value, k float64, ok bool) {
	switch {
	case v.IsConst() || v.Call != nil && v.Op.IsArithmetic():
	case v.Op == flow.Mul && slices.ContainsFunc(v.Args, func(x *flow.Value) bool { return x.IsConst() && isTrigonometry(x) }): // the sine of one degree converts nothing
	case v.Op == flow.Neg:
		return v.Args[0], -1, true
	case v.Op == flow.Mul && v.Args[0].IsConst():
		k, _ = v.Args[0].Const()
		return v.Args[1], k, k != 0
	case v.Op == flow.Mul && v.Args[1].IsConst():
		k, _ = v.Args[1].Const()
		return v.Args[0], k, k != 0
	case v.Op == flow.Div && v.Args[1].IsConst():
		k, _ = v.Args[1].Const()
		return v.Args[0], 1 / k, k != 0
	}
	return nil, 0, false
}

// converting is like scaling, and takes math.rad and math.deg too.
func converting(v *flow.Value) (x *flow.Value, k float64, ok bool) {
	switch v.Op {
	case flow.Rad:
		return v.Args[0], math.Pi / 180, true
	case flow.Deg:
		return v.Args[0], 180 / math.Pi, true
	case flow.Declared:
		return v.Args[0], 1, true
	}
	return scaling(v)
}

// shifting returns x and c if v is x plus the constant c.
func shifting(v *flow.Value) (x *flow.Value, c float64, ok bool) {
	if v.IsConst() || v.Op != flow.Add && v.Op != flow.Sub {
		return nil, 0, false
	}
	if c, ok := v.Args[1].Const(); ok {
		if v.Op == flow.Sub {
			c = -c
		}
		return v.Args[0], c, true
	}
	c, ok = v.Args[0].Const()
	return v.Args[1], c, ok && v.Op == flow.Add
}

// other returns the operand of a binary operation that is not x.
func other(v, x *flow.Value) *flow.Value {
	if v.Args[0] == x {
		return v.Args[len(v.Args)-1]
	}
	return v.Args[0]
}

// findScale sets the core, factor and power of π of v.
func (a *Analysis) findScale(v *flow.Value) {
	f := a.of(v)
	f.core, f.factor = v, 1
	if v.IsConst() {
		f.pi = a.powerOfPi(v)
		return
	}
	x, k, ok := scaling(v)
	if !ok {
		return
	}
	if f.pi = a.of(other(v, x)).pi; v.Op == flow.Div {
		f.pi = -f.pi
	} else if v.Op == flow.Neg {
		f.pi = 0
	}
	f.core, f.factor = x, k
	// A variable that holds a finished conversion is a fresh start.
	inner := a.of(x)
	if _, to := conversion(inner.factor); x.Bindings == nil || to == 0 {
		f.core, f.factor, f.pi = inner.core, inner.factor*k, f.pi+inner.pi
	}
}

func (a *Analysis) powerOfPi(v *flow.Value) int8 {
	arg := func(i int) int8 { return a.of(v.Args[i]).pi }
	switch v.Op {
	case flow.Pi, flow.Asin, flow.Acos, flow.Atan, flow.Atan2:
		return 1
	case flow.Number:
		return piInNumeral(magnitude(v))
	case flow.Rad:
		return arg(0) + 1
	case flow.Deg:
		return arg(0) - 1
	case flow.Neg, flow.Abs, flow.Declared:
		return arg(0)
	case flow.Mul:
		return arg(0) + arg(1)
	case flow.Div:
		return arg(0) - arg(1)
	case flow.Add, flow.Sub:
		return max(arg(0), arg(1))
	}
	return 0
}

// piInNumeral returns the power of π in a number such as 6.28 or 57.3.
func piInNumeral(n float64) int8 {
	// More digits must be nearer: 3.14 and 3.141 pass, and 3.15 and 3.146 do not.
	rounding := 0.0005
	if isMultiple(n, 0.01) || n < 1 {
		rounding = 0.002
	}
	for _, known := range [...]struct {
		n     float64
		power int8
	}{{math.Pi / 2, 1}, {math.Pi, 1}, {1.5 * math.Pi, 1}, {2 * math.Pi, 1}, {180 / math.Pi, -1}, {0.5 / math.Pi, -1}} {
		if math.Abs(n-known.n) < rounding*n {
			return known.power
		}
	}
	if near(n, math.Pi/180) {
		return 1
	}
	return 0
}

// magnitude is the size of a constant, and 0 for any other value.
func magnitude(v *flow.Value) float64 {
	if n, ok := v.Const(); ok {
		return math.Abs(n)
	}
	return 0
}

// nearestUses bounds the work on a value that is used all over the program.
func nearestUses(v *flow.Value) []*flow.Value {
	const most = 64
	return v.Uses[:min(len(v.Uses), most)]
}

// factorsOf splits a product that is written as one expression into its constant and its other factors.
func factorsOf(v *flow.Value) (constant float64, variables []*flow.Value) {
	const most = 8
	constant = 1
	for open := []*flow.Value{v}; len(open) > 0; open = open[1:] {
		x := open[0]
		isInline := (x == v || x.Bindings == nil) && len(open)+len(variables) < most
		if inner, k, ok := scaling(x); ok && isInline {
			constant, open = constant*k, append(open, inner)
		} else if x.Op == flow.Mul && isInline && !x.IsConst() {
			open = append(open, x.Args...)
		} else {
			variables = append(variables, x)
		}
	}
	return constant, variables
}

// conversionAt returns the units between which a scaling converts, or zeros. In
// 360 * i * step / (2 * pi) that takes the constants on both sides of the variables.
func (a *Analysis) conversionAt(v *flow.Value) (from, to profile.Unit) {
	f := a.of(v)
	if f.core.Op == flow.Mul && f.core.Bindings == nil {
		if whole, _ := factorsOf(v); whole != f.factor {
			if from, to = conversion(whole); from != 0 {
				return from, to
			}
		}
	}
	if from, to = conversion(f.factor); (f.pi != 0) != (from == profile.Radians || to == profile.Radians) {
		return 0, 0 // radians have pi in them and the other units have none, so it comes near by chance
	}
	return from, to
}

// unshifted strips the constants that are added to v.
func unshifted(v *flow.Value) *flow.Value {
	for x, _, ok := shifting(v); ok; x, _, ok = shifting(v) {
		v = x
	}
	return v
}

// isDifference reports whether v subtracts one variable amount from another.
func isDifference(v *flow.Value) bool {
	v, _ = root(v)
	v = unshifted(v)
	return v.Op == flow.Sub && !v.Args[0].IsConst() && !v.Args[1].IsConst()
}

// hasTerm reports whether v is term, plus or minus something.
func hasTerm(v, term *flow.Value, depth int) bool {
	const deepest = 3
	switch {
	case depth > 0 && flow.Same(v, term):
		return true
	case depth == deepest:
	case v.Op == flow.Add || v.Op == flow.Min || v.Op == flow.Max:
		return hasTerm(v.Args[0], term, depth+1) || hasTerm(v.Args[1], term, depth+1)
	case v.Op == flow.Sub:
		return hasTerm(v.Args[0], term, depth+1)
	}
	return false
}

func isSum(v *flow.Value) bool { return v.Op == flow.Add || v.Op == flow.Sub }

// root follows every scaling and conversion down from v.
func root(v *flow.Value) (x *flow.Value, factor float64) {
	const longest = 16
	factor = 1
	for range longest {
		inner, k, ok := converting(v)
		if !ok {
			break
		}
		v, factor = inner, factor*k
	}
	return v, factor
}

// looksLikeDegrees reports whether a plain number is a round one that is far too large for radians or turns.
func (a *Analysis) looksLikeDegrees(v *flow.Value, step float64) bool {
	n, ok := v.Const()
	n = math.Abs(n)
	return ok && a.of(v).pi == 0 && 10 <= n && n <= 360 && isMultiple(n, step)
}

// isChannel reports whether v is a number read from a Stormworks input.
func (a *Analysis) isChannel(v *flow.Value) bool {
	return v.Op == flow.Result && a.getNumber != nil && v.Call.Callee.Decl == a.getNumber
}

// isTime reports whether v is a clock or a time step.
func (a *Analysis) isTime(v *flow.Value) bool {
	v = a.of(v).core
	return v.Decl != nil && (v.Decl.Time == profile.Step || v.Decl.Time == profile.Clock) || a.of(v).named.Has(words.Time)
}
