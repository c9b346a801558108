package rt

import (
	"math"
	"math/bits"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
)

// LuaJIT's bit and Lua 5.2's bit32 never meet in one dialect, so they share
// code, and the dialect says whether a result is signed.

var bitLibrary = []native{
	{"bit.arshift", wordShift(func(x uint32, by int64) uint32 { return uint32(int32(x) >> (by & 31)) }), inJIT},
	{"bit.band", bitAnd, inJIT},
	{"bit.bnot", wordUnary(func(x uint32) uint32 { return ^x }), inJIT},
	{"bit.bor", bitOr, inJIT},
	{"bit.bswap", wordUnary(bits.ReverseBytes32), inJIT},
	{"bit.bxor", bitXor, inJIT},
	{"bit.lshift", wordShift(func(x uint32, by int64) uint32 { return x << (by & 31) }), inJIT},
	{"bit.rol", wordShift(rotateWordLeft), inJIT},
	{"bit.ror", wordShift(rotateWordRight), inJIT},
	{"bit.rshift", wordShift(func(x uint32, by int64) uint32 { return x >> (by & 31) }), inJIT},
	{"bit.tobit", wordUnary(func(x uint32) uint32 { return x }), inJIT},
	{"bit.tohex", bitToHex, inJIT},
}

var bit32Library = []native{
	{"bit32.arshift", wordShift(shiftWordSigned), inAll},
	{"bit32.band", bitAnd, inAll},
	{"bit32.bnot", wordUnary(func(x uint32) uint32 { return ^x }), inAll},
	{"bit32.bor", bitOr, inAll},
	{"bit32.btest", bitTest, inAll},
	{"bit32.bxor", bitXor, inAll},
	{"bit32.byteswap", wordUnary(bits.ReverseBytes32), inLuau},
	{"bit32.countlz", wordUnary(func(x uint32) uint32 { return uint32(bits.LeadingZeros32(x)) }), inLuau},
	{"bit32.countrz", wordUnary(func(x uint32) uint32 { return uint32(bits.TrailingZeros32(x)) }), inLuau},
	{"bit32.extract", bitExtract, inAll},
	{"bit32.lrotate", wordShift(rotateWordLeft), inAll},
	{"bit32.lshift", wordShift(func(x uint32, by int64) uint32 { return uint32(ShiftLeft(int64(x), by)) }), inAll},
	{"bit32.replace", bitReplace, inAll},
	{"bit32.rrotate", wordShift(rotateWordRight), inAll},
	{"bit32.rshift", wordShift(func(x uint32, by int64) uint32 { return uint32(ShiftRight(int64(x), by)) }), inAll},
}

func rotateWordLeft(x uint32, by int64) uint32  { return bits.RotateLeft32(x, int(by&31)) }
func rotateWordRight(x uint32, by int64) uint32 { return bits.RotateLeft32(x, int(-by&31)) }

func shiftWordSigned(x uint32, by int64) uint32 {
	if by < 0 {
		return uint32(ShiftRight(int64(x), by))
	}
	return uint32(int32(x) >> by)
}

// checkWord converts an argument to 32 bits.
func (l *State) checkWord(v Value, i, n int) uint32 {
	if l.isIn(in53 | inLuau) {
		return uint32(l.checkInt(v, i, n))
	}
	// Adding 1.5 * 2^52 leaves the rounded integer in the low bits.
	return uint32(math.Float64bits(l.checkFloat(v, i, n) + 0x1.8p52))
}

func (l *State) word(x uint32) Value {
	if l.dialect == LuaJIT {
		return Float(float64(int32(x)))
	}
	return l.Whole(int64(x))
}

func wordUnary(f func(uint32) uint32) Code {
	return func(l *State, n int, x, _, _, _ Value) (Value, int) { return l.word(f(l.checkWord(x, 1, n))), 1 }
}

func wordShift(f func(x uint32, by int64) uint32) Code {
	return func(l *State, n int, x, by, _, _ Value) (Value, int) {
		word := l.checkWord(x, 1, n)
		if l.dialect == LuaJIT {
			return l.word(f(word, int64(l.checkWord(by, 2, n)))), 1
		}
		return l.word(f(word, l.checkInt(by, 2, n))), 1
	}
}

// combineWords returns the and, the or and the exclusive or of the arguments.
func (l *State) combineWords(n int, a, b, c, d Value) (and, or, xor uint32) {
	if n == 2 || n == 0 && l.dialect == LuaJIT {
		x, y := l.checkWord(a, 1, n), l.checkWord(b, 2, n)
		return x & y, x | y, x ^ y
	}
	and = math.MaxUint32
	for i, v := range l.arguments(n, a, b, c, d) {
		x := l.checkWord(v, i+1, n)
		and, or, xor = and&x, or|x, xor^x
	}
	return and, or, xor
}

func bitAnd(l *State, n int, a, b, c, d Value) (Value, int) {
	and, _, _ := l.combineWords(n, a, b, c, d)
	return l.word(and), 1
}

func bitTest(l *State, n int, a, b, c, d Value) (Value, int) {
	and, _, _ := l.combineWords(n, a, b, c, d)
	return Bool(and != 0), 1
}

func bitOr(l *State, n int, a, b, c, d Value) (Value, int) {
	_, or, _ := l.combineWords(n, a, b, c, d)
	return l.word(or), 1
}

func bitXor(l *State, n int, a, b, c, d Value) (Value, int) {
	_, _, xor := l.combineWords(n, a, b, c, d)
	return l.word(xor), 1
}

func bitToHex(l *State, n int, v, width, _, _ Value) (Value, int) {
	x, digits := l.checkWord(v, 1, n), l.optInt(width, 2, 8)
	spec := numeral.Spec{Verb: 'x'}
	if digits < 0 {
		spec.Verb, digits = 'X', -digits
	}
	spec.Precision = int(min(uint64(digits), 8))
	return String(string(spec.AppendInt(nil, int64(x)&(1<<(4*spec.Precision)-1)))), 1
}

// checkBitField returns the offset and mask of the field at arguments i and i+1.
func (l *State) checkBitField(field, width Value, i, n int) (offset int64, mask uint32) {
	offset, size := l.checkInt(field, i, n), l.optInt(width, i+1, 1)
	switch {
	case offset < 0:
		panic(l.argError(i, "field cannot be negative"))
	case size <= 0:
		panic(l.argError(i+1, "width must be positive"))
	case offset > 32-size:
		panic(l.fault("trying to access non-existent bits"))
	}
	return offset, math.MaxUint32 >> (32 - size) << offset
}

func bitExtract(l *State, n int, v, field, width, _ Value) (Value, int) {
	x := l.checkWord(v, 1, n)
	offset, mask := l.checkBitField(field, width, 2, n)
	return l.word(x & mask >> offset), 1
}

func bitReplace(l *State, n int, v, with, field, width Value) (Value, int) {
	x, y := l.checkWord(v, 1, n), l.checkWord(with, 2, n)
	offset, mask := l.checkBitField(field, width, 3, n)
	return l.word(x&^mask | y<<offset&mask), 1
}
