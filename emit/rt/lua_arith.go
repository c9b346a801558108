package rt

import (
	"math"
	"unsafe"
)

type binaryOp func(l *State, a, b Value, at Site) Value

// Add returns a + b.
func (l *State) Add(a, b Value, at Site) Value { return guardAdd(l, a, b, at, addInts) }

func guardAdd(l *State, a, b Value, at Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: a.n + b.n}
	}
	return slow(l, a, b, at)
}

func addInts(l *State, a, b Value, at Site) Value { return guardAddInts(l, a, b, at, (*State).add) }

func guardAddInts(l *State, a, b Value, at Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&intTag) && b.p == unsafe.Pointer(&intTag) {
		a.n = math.Float64frombits(math.Float64bits(a.n) + math.Float64bits(b.n))
		return a
	}
	return slow(l, a, b, at)
}

func (l *State) add(a, b Value, at Site) Value {
	if a.IsNumber() && b.IsNumber() {
		return Float(a.toFloat() + b.toFloat())
	}
	return l.arith(eventAdd, a, b, at)
}

// toFloat converts v, which must be a number.
func (v Value) toFloat() float64 {
	if v.IsInt() {
		return float64(v.AsInt())
	}
	return v.n
}

// Sub returns a - b.
func (l *State) Sub(a, b Value, at Site) Value { return guardSub(l, a, b, at, subInts) }

func guardSub(l *State, a, b Value, at Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: a.n - b.n}
	}
	return slow(l, a, b, at)
}

func subInts(l *State, a, b Value, at Site) Value { return guardSubInts(l, a, b, at, (*State).sub) }

func guardSubInts(l *State, a, b Value, at Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&intTag) && b.p == unsafe.Pointer(&intTag) {
		a.n = math.Float64frombits(math.Float64bits(a.n) - math.Float64bits(b.n))
		return a
	}
	return slow(l, a, b, at)
}

func (l *State) sub(a, b Value, at Site) Value {
	if a.IsNumber() && b.IsNumber() {
		return Float(a.toFloat() - b.toFloat())
	}
	return l.arith(eventSub, a, b, at)
}

// Mul returns a * b.
func (l *State) Mul(a, b Value, at Site) Value { return guardMul(l, a, b, at, (*State).mul) }

func guardMul(l *State, a, b Value, at Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: float64(a.n * b.n)}
	}
	return slow(l, a, b, at)
}

func (l *State) mul(a, b Value, at Site) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.AsInt() * b.AsInt())
	case a.IsNumber() && b.IsNumber():
		return Float(float64(a.toFloat() * b.toFloat()))
	}
	return l.arith(eventMul, a, b, at)
}

// Div returns a / b.
func (l *State) Div(a, b Value, at Site) Value { return guardDiv(l, a, b, at, (*State).div) }

func guardDiv(l *State, a, b Value, at Site, slow binaryOp) Value {
	if a.p == unsafe.Pointer(&floatTag) && b.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: float64(a.n / b.n)}
	}
	return slow(l, a, b, at)
}

func (l *State) div(a, b Value, at Site) Value {
	if a.IsNumber() && b.IsNumber() {
		return Float(a.toFloat() / b.toFloat())
	}
	return l.arith(eventDiv, a, b, at)
}

// Mod returns a % b.
func (l *State) Mod(a, b Value, at Site) Value { return guardMod(l, a, b, at, modInts, (*State).mod) }

func guardMod(l *State, a, b Value, at Site, ints func(a, b Value) Value, slow binaryOp) Value {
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

func (l *State) mod(a, b Value, at Site) Value {
	switch {
	case a.IsFloat() && b.IsFloat():
		return Float(l.dialect.mod(a.n, b.n))
	case a.IsNumber() && b.IsNumber():
		return a.AsNum().Mod(b.AsNum(), l.dialect, at).Value()
	}
	return l.arith(eventMod, a, b, at)
}

// FloorDiv returns a // b.
func (l *State) FloorDiv(a, b Value, at Site) Value {
	switch {
	case a.IsInt() && b.IsInt() && b.AsInt() != 0:
		return Int(FloorDivInt(a.AsInt(), b.AsInt()))
	case a.IsNumber() && b.IsNumber():
		return a.AsNum().FloorDiv(b.AsNum(), at).Value()
	}
	return l.arith(eventFloorDiv, a, b, at)
}

// Pow returns a ^ b.
func (l *State) Pow(a, b Value, at Site) Value {
	if !a.IsNumber() || !b.IsNumber() {
		return l.arith(eventPow, a, b, at)
	}
	x, y := a.toFloat(), b.toFloat()
	if y == 2 {
		return Float(Square(x))
	}
	return Float(Pow(x, y))
}

// Neg returns -a.
func (l *State) Neg(a Value, at Site) Value { return guardNeg(l, a, at, (*State).neg) }

func guardNeg(l *State, a Value, at Site, slow func(*State, Value, Site) Value) Value {
	if a.p == unsafe.Pointer(&floatTag) {
		return Value{p: unsafe.Pointer(&floatTag), n: -a.n}
	}
	return slow(l, a, at)
}

func (l *State) neg(a Value, at Site) Value {
	if a.IsInt() {
		return Int(-a.AsInt())
	}
	return l.arith(eventNeg, a, a, at)
}

// arith does arithmetic on operands that are not both numbers. Lua 5.4 leaves
// the conversion of strings to their metamethods.
func (l *State) arith(e event, a, b Value, at Site) Value {
	if l.dialect < Lua54 && !a.IsTable() {
		x, isLeft := l.toNumber(a)
		y, isRight := l.toNumber(b)
		if isLeft && isRight {
			return l.compute(e, Float(x.f), Float(y.f), at)
		}
	}
	if handler := l.eitherMetamethod(a, b, e); !handler.IsNil() {
		return l.Call2(at, handler, a, b)
	}
	if _, ok := l.toNumber(a); a.IsNumber() || ok && l.dialect < Lua54 {
		panic(l.operandError(at, "perform arithmetic on", b, 1))
	}
	panic(l.operandError(at, "perform arithmetic on", a, 0))
}

// compute applies an arithmetic event to numbers.
func (l *State) compute(e event, a, b Value, at Site) Value {
	switch e {
	case eventAdd:
		return l.Add(a, b, at)
	case eventSub:
		return l.Sub(a, b, at)
	case eventMul:
		return l.Mul(a, b, at)
	case eventDiv:
		return l.Div(a, b, at)
	case eventMod:
		return l.Mod(a, b, at)
	case eventPow:
		return l.Pow(a, b, at)
	case eventFloorDiv:
		return l.FloorDiv(a, b, at)
	}
	return l.Neg(a, at)
}

// And returns a & b.
func (l *State) And(a, b Value, at Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(a.AsInt() & b.AsInt())
	}
	return l.bitwise(eventAnd, a, b, at)
}

// Or returns a | b.
func (l *State) Or(a, b Value, at Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(a.AsInt() | b.AsInt())
	}
	return l.bitwise(eventOr, a, b, at)
}

// Xor returns a ~ b.
func (l *State) Xor(a, b Value, at Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(a.AsInt() ^ b.AsInt())
	}
	return l.bitwise(eventXor, a, b, at)
}

// Shl returns a << b.
func (l *State) Shl(a, b Value, at Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(ShiftLeft(a.AsInt(), b.AsInt()))
	}
	return l.bitwise(eventShl, a, b, at)
}

// Shr returns a >> b.
func (l *State) Shr(a, b Value, at Site) Value {
	if a.IsInt() && b.IsInt() {
		return Int(ShiftRight(a.AsInt(), b.AsInt()))
	}
	return l.bitwise(eventShr, a, b, at)
}

// Not returns ~a.
func (l *State) Not(a Value, at Site) Value {
	if a.IsInt() {
		return Int(^a.AsInt())
	}
	return l.bitwise(eventNot, a, a, at)
}

// bitwise applies a bitwise event to operands that are not both integers.
func (l *State) bitwise(e event, a, b Value, at Site) Value {
	x, y := l.bitwiseOperand(a), l.bitwiseOperand(b)
	i, isLeft := x.Int()
	j, isRight := y.Int()
	if isLeft && isRight {
		return l.computeBits(e, Int(i), Int(j), at)
	}
	if handler := l.eitherMetamethod(a, b, e); !handler.IsNil() {
		return l.Call2(at, handler, a, b)
	}
	switch {
	case !x.IsNumber():
		panic(l.operandError(at, "perform bitwise operation on", a, 0))
	case !y.IsNumber():
		panic(l.operandError(at, "perform bitwise operation on", b, 1))
	}
	spelled := at.operand(0)
	if isLeft {
		spelled = at.operand(1)
	}
	if spelled != "" {
		spelled = " (" + spelled + ")"
	}
	panic(errorAt(at, "number"+spelled+" has no integer representation"))
}

func (l *State) bitwiseOperand(v Value) Value {
	if n, ok := l.toNumber(v); ok && l.dialect < Lua54 {
		return n.Value()
	}
	return v
}

func (l *State) computeBits(e event, a, b Value, at Site) Value {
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
