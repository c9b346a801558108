package infer

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/parse"
)

// A type bounds its integers. Where a number may be an integer or a float, the
// integers are mostly initial values such as 0. While they are small, float
// arithmetic on them is exact, and needs no test of which they are.

const (
	wordBits  = 64
	exactBits = 53
	// lengthBits bounds the length of a string or a typed list, which must fit in memory.
	lengthBits = 44
)

// bitCount returns how many bits the magnitude of any integer in t fits in.
func (t Type) bitCount() int {
	switch {
	case t.Has(String) && t.isPlain && !t.Has(Object):
		return max(core.ArgumentBits, t.Without(String).bitCount())
	case t.Has(String | Object):
		return wordBits
	case t.Has(Int):
		return wordBits - int(t.spare)
	}
	return 0
}

// FitsFloat reports whether a float holds each number in t exactly.
func (t Type) FitsFloat() bool { return t.bitCount() <= exactBits }

func (t Type) withBits(count int) Type {
	t.spare = uint8(wordBits - min(count, wordBits))
	return t
}

// joinSpare lets a bound grow in a few large steps, so that a counter soon has none.
func joinSpare(a, b Type) uint8 {
	switch {
	case !a.Has(Int):
		return b.spare
	case !b.Has(Int) || b.spare >= a.spare:
		return a.spare
	}
	for _, count := range [...]uint8{12, 24, 48} {
		if b.spare >= wordBits-count {
			return wordBits - count
		}
	}
	return 0
}

// resultBits bounds the integer result of an arithmetic operator.
func resultBits(op parse.Op, left, right Type) int {
	a, b := left.bitCount(), right.bitCount()
	switch op {
	case parse.Neg:
		return a
	case parse.Mod:
		return b
	case parse.Mul:
		return a + b
	}
	return max(a, b) + 1
}

// roundsToInteger gives the result of a call like math.floor(i / 2), whose argument is never too large for an integer, nor NaN.
func (w *walker) roundsToInteger(call *Call) (Type, bool) {
	e, isCall := call.node.(*parse.Call)
	if name := call.Builtin.Name; !isCall || len(e.Args) != 1 || e.Method != nil || name != "math.floor" && name != "math.ceil" {
		return Type{}, false
	}
	_, isConstant := call.Args.At(0).Constant()
	if arg := call.Args.At(0); isConstant || !w.Dialect.HasIntegers() || !arg.Is(Number) || !arg.Has(Float) {
		return Type{}, false
	}
	bound := w.sizeBound(e.Args[0], 0)
	_, bits := math.Frexp(bound + 1)
	// An integer among them is rounded as a float.
	return Of(Int).withBits(bits), bound < 0x1p63 && call.Args.At(0).FitsFloat()
}

// sizeBound returns a bound on the magnitude of a number that has been analysed. It is infinite if that may be NaN.
// Rounding is monotonic, so a bound that is computed as the number is holds for it.
func (w *walker) sizeBound(e parse.Expr, depth int) float64 {
	t := w.inst.TypeOf(e).Without(Nil)
	if constant, isConstant := t.Constant(); isConstant && t.Is(Number) {
		if n, _ := constant.Float(); n == n {
			return math.Abs(n)
		}
	} else if t.Is(Int) {
		return math.Ldexp(1, min(t.bitCount(), wordBits-1))
	}
	if !t.Is(Number) || depth > mostAliases {
		return math.Inf(1)
	}
	switch e := e.(type) {
	case *parse.Paren:
		return w.sizeBound(e.Inner, depth)
	case *parse.Name:
		if v := e.Var; v != nil && v.Writes == 0 && v.Owner == w.inst.Func.Node && v.Init != nil {
			return w.sizeBound(v.Init, depth+1)
		}
	case *parse.Call:
		if call := w.inst.calls[e]; call != nil && call.Mode == Library && call.Builtin.Name == "math.random" && len(e.Args) == 0 {
			return 1 - 0x1p-53
		}
	case *parse.Binary:
		if w.inst.calls[e] == nil {
			return w.resultBound(e, depth+1)
		}
	}
	return math.Inf(1)
}

func (w *walker) resultBound(e *parse.Binary, depth int) float64 {
	left, right := w.sizeBound(e.Left, depth), w.sizeBound(e.Right, depth)
	_, isConstant := w.inst.TypeOf(e.Right).Constant()
	switch {
	case math.IsInf(left+right, 1):
	case e.Op == parse.Add || e.Op == parse.Sub:
		return left + right
	case e.Op == parse.Mul:
		return left * right
	case (e.Op == parse.Div || e.Op == parse.FloorDiv) && isConstant && right > 0:
		return left/right + 1
	case e.Op == parse.Mod && isConstant && right > 0:
		return right
	}
	return math.Inf(1)
}
