package lua

import (
	"math"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

type binaryOp func(l *State, a, b Value, at core.Site) Value

// Add returns a + b.
func (l *State) Add(a, b Value, at core.Site) Value { return guardAdd(l, a, b, at, addInts) }

func guardAdd(l *State, a, b Value, at core.Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: a.n + b.n}
	}
	return slow(l, a, b, at)
}

func addInts(l *State, a, b Value, at core.Site) Value {
	return guardAddInts(l, a, b, at, (*State).add)
}

func guardAddInts(l *State, a, b Value, at core.Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&intTag) && b.p == unsafe.Pointer(&intTag) {
		a.n = math.Float64frombits(math.Float64bits(a.n) + math.Float64bits(b.n))
		return a
	}
	return slow(l, a, b, at)
}

func (l *State) add(a, b Value, at core.Site) Value {
	if a.IsNumber() && b.IsNumber() {
		return Float(a.toFloat() + b.toFloat())
	}
	return l.arith(EventAdd, a, b, at)
}

// toFloat converts v, which must be a number.
func (v Value) toFloat() float64 {
	if v.IsInt() {
		return float64(v.AsInt())
	}
	return v.n
}

// Sub returns a - b.
func (l *State) Sub(a, b Value, at core.Site) Value { return guardSub(l, a, b, at, subInts) }

func guardSub(l *State, a, b Value, at core.Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: a.n - b.n}
	}
	return slow(l, a, b, at)
}

func subInts(l *State, a, b Value, at core.Site) Value {
	return guardSubInts(l, a, b, at, (*State).sub)
}

func guardSubInts(l *State, a, b Value, at core.Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&intTag) && b.p == unsafe.Pointer(&intTag) {
		a.n = math.Float64frombits(math.Float64bits(a.n) - math.Float64bits(b.n))
		return a
	}
	return slow(l, a, b, at)
}

func (l *State) sub(a, b Value, at core.Site) Value {
	if a.IsNumber() && b.IsNumber() {
		return Float(a.toFloat() - b.toFloat())
	}
	return l.arith(EventSub, a, b, at)
}

// Mul returns a * b.
func (l *State) Mul(a, b Value, at core.Site) Value { return guardMul(l, a, b, at, (*State).mul) }

func guardMul(l *State, a, b Value, at core.Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: float64(a.n * b.n)}
	}
	return slow(l, a, b, at)
}

func (l *State) mul(a, b Value, at core.Site) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.AsInt() * b.AsInt())
	case a.IsNumber() && b.IsNumber():
		return Float(float64(a.toFloat() * b.toFloat()))
	}
	return l.arith(EventMul, a, b, at)
}

// Div returns a / b.
func (l *State) Div(a, b Value, at core.Site) Value { return guardDiv(l, a, b, at, (*State).div) }

func guardDiv(l *State, a, b Value, at core.Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: float64(a.n / b.n)}
	}
	return slow(l, a, b, at)
}

func (l *State) div(a, b Value, at core.Site) Value {
	if a.IsNumber() && b.IsNumber() {
		return Float(a.toFloat() / b.toFloat())
	}
	return l.arith(EventDiv, a, b, at)
}

// Mod returns a % b.
func (l *State) Mod(a, b Value, at core.Site) Value {
	return guardMod(l, a, b, at, modInts, (*State).mod)
}

func guardMod(l *State, a, b Value, at core.Site, ints func(a, b Value) Value, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&intTag) && b.p == a.p && int64(math.Float64bits(b.n)) > 0 {
		return ints(a, b)
	}
	return slow(l, a, b, at)
}

// modInts is inlined, so that Go turns the division by a constant into a multiplication.
func modInts(a, b Value) Value {
	r := a.AsInt() % b.AsInt()
	return Int(r + r>>63&b.AsInt())
}

func (l *State) mod(a, b Value, at core.Site) Value {
	switch {
	case a.IsFloat() && b.IsFloat():
		return Float(l.dialect.Mod(a.n, b.n))
	case a.IsNumber() && b.IsNumber():
		return NumValue(a.AsNum().Mod(b.AsNum(), l.dialect, at))
	}
	return l.arith(EventMod, a, b, at)
}

// FloorDiv returns a // b.
func (l *State) FloorDiv(a, b Value, at core.Site) Value {
	switch {
	case a.IsInt() && b.IsInt() && b.AsInt() != 0:
		return Int(maths.FloorDivInt(a.AsInt(), b.AsInt()))
	case a.IsNumber() && b.IsNumber():
		return NumValue(a.AsNum().FloorDiv(b.AsNum(), at))
	}
	return l.arith(EventFloorDiv, a, b, at)
}

// Pow returns a ^ b.
func (l *State) Pow(a, b Value, at core.Site) Value {
	if !a.IsNumber() || !b.IsNumber() {
		return l.arith(EventPow, a, b, at)
	}
	x, y := a.toFloat(), b.toFloat()
	if y == 2 {
		return Float(maths.Square(x))
	}
	return Float(maths.Pow(x, y))
}

// Neg returns -a.
func (l *State) Neg(a Value, at core.Site) Value { return guardNeg(l, a, at, (*State).neg) }

func guardNeg(l *State, a Value, at core.Site, slow func(*State, Value, core.Site) Value) Value {
	if a.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: -a.n}
	}
	return slow(l, a, at)
}

func (l *State) neg(a Value, at core.Site) Value {
	if a.IsInt() {
		return Int(-a.AsInt())
	}
	return l.arith(EventNeg, a, a, at)
}

// arith does arithmetic on operands that are not both numbers. Lua 5.4 leaves
// the conversion of strings to their metamethods.
func (l *State) arith(e Event, a, b Value, at core.Site) Value {
	if l.dialect < core.Lua54 && !a.IsTable() {
		x, isLeft := l.ToNumber(a)
		y, isRight := l.ToNumber(b)
		if isLeft && isRight {
			return l.Compute(e, Float(x.F), Float(y.F), at)
		}
	}
	if handler := l.eitherMetamethod(a, b, e); !handler.IsNil() {
		return l.callMetamethod(at, e, handler, a, b)
	}
	if a.isVector() || b.isVector() {
		if result, ok := l.vectorArith(e, a, b); ok {
			return result
		}
	}
	if _, ok := l.ToNumber(a); a.IsNumber() || ok && l.dialect < core.Lua54 {
		panic(l.operandError(at, "perform arithmetic on", b, 1))
	}
	panic(l.operandError(at, "perform arithmetic on", a, 0))
}

// Compute applies an arithmetic event to numbers.
func (l *State) Compute(e Event, a, b Value, at core.Site) Value {
	switch e {
	case EventAdd:
		return l.Add(a, b, at)
	case EventSub:
		return l.Sub(a, b, at)
	case EventMul:
		return l.Mul(a, b, at)
	case EventDiv:
		return l.Div(a, b, at)
	case EventMod:
		return l.Mod(a, b, at)
	case EventPow:
		return l.Pow(a, b, at)
	case EventFloorDiv:
		return l.FloorDiv(a, b, at)
	}
	return l.Neg(a, at)
}

// And returns a & b.
func (l *State) And(a, b Value, at core.Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(a.AsInt() & b.AsInt())
	}
	return l.bitwise(eventAnd, a, b, at)
}

// Or returns a | b.
func (l *State) Or(a, b Value, at core.Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(a.AsInt() | b.AsInt())
	}
	return l.bitwise(eventOr, a, b, at)
}

// Xor returns a ~ b.
func (l *State) Xor(a, b Value, at core.Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(a.AsInt() ^ b.AsInt())
	}
	return l.bitwise(eventXor, a, b, at)
}

// Shl returns a << b.
func (l *State) Shl(a, b Value, at core.Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(maths.ShiftLeft(a.AsInt(), b.AsInt()))
	}
	return l.bitwise(eventShl, a, b, at)
}

// Shr returns a >> b.
func (l *State) Shr(a, b Value, at core.Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(maths.ShiftRight(a.AsInt(), b.AsInt()))
	}
	return l.bitwise(eventShr, a, b, at)
}

// Not returns ~a.
func (l *State) Not(a Value, at core.Site) Value {
	if a.IsInt() {
		return Int(^a.AsInt())
	}
	return l.bitwise(eventNot, a, a, at)
}

// bitwise applies a bitwise event to operands that are not both integers.
func (l *State) bitwise(e Event, a, b Value, at core.Site) Value {
	x, y := l.bitwiseOperand(a), l.bitwiseOperand(b)
	i, isLeft := x.Int()
	j, isRight := y.Int()
	if isLeft && isRight {
		return l.computeBits(e, Int(i), Int(j), at)
	}
	if handler := l.eitherMetamethod(a, b, e); !handler.IsNil() {
		return l.callMetamethod(at, e, handler, a, b)
	}
	switch {
	case !x.IsNumber():
		panic(l.operandError(at, "perform bitwise operation on", a, 0))
	case !y.IsNumber():
		panic(l.operandError(at, "perform bitwise operation on", b, 1))
	}
	spelled := at.Operand(0)
	if isLeft {
		spelled = at.Operand(1)
	}
	if spelled != "" {
		spelled = " (" + spelled + ")"
	}
	panic(ErrorAt(at, "number"+spelled+" has no integer representation"))
}

func (l *State) bitwiseOperand(v Value) Value {
	if n, ok := l.ToNumber(v); ok && l.dialect < core.Lua54 {
		return NumValue(n)
	}
	return v
}

func (l *State) computeBits(e Event, a, b Value, at core.Site) Value {
	switch e {
	case eventAnd:
		return l.And(a, b, at)
	case eventOr:
		return l.Or(a, b, at)
	case eventXor:
		return l.Xor(a, b, at)
	case eventShl:
		return l.Shl(a, b, at)
	case eventShr:
		return l.Shr(a, b, at)
	}
	return l.Not(a, at)
}
