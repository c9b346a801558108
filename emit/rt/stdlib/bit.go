package stdlib

import (
	"math"
	"math/bits"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// LuaJIT's bit and Lua 5.2's bit32 never meet in one dialect, so they share
// code, and the dialect says whether a result is signed.

var bitLibrary = []lua.Builtin{
	{Name: "bit.arshift", Code: wordShift(func(x uint32, by int64) uint32 { return uint32(int32(x) >> (by & 31)) }), In: lua.InJIT},
	{Name: "bit.band", Code: bitAnd, In: lua.InJIT},
	{Name: "bit.bnot", Code: wordUnary(func(x uint32) uint32 { return ^x }), In: lua.InJIT},
	{Name: "bit.bor", Code: bitOr, In: lua.InJIT},
	{Name: "bit.bswap", Code: wordUnary(bits.ReverseBytes32), In: lua.InJIT},
	{Name: "bit.bxor", Code: bitXor, In: lua.InJIT},
	{Name: "bit.lshift", Code: wordShift(func(x uint32, by int64) uint32 { return x << (by & 31) }), In: lua.InJIT},
	{Name: "bit.rol", Code: wordShift(rotateWordLeft), In: lua.InJIT},
	{Name: "bit.ror", Code: wordShift(rotateWordRight), In: lua.InJIT},
	{Name: "bit.rshift", Code: wordShift(func(x uint32, by int64) uint32 { return x >> (by & 31) }), In: lua.InJIT},
	{Name: "bit.tobit", Code: wordUnary(func(x uint32) uint32 { return x }), In: lua.InJIT},
	{Name: "bit.tohex", Code: bitToHex, In: lua.InJIT},
}

var bit32Library = []lua.Builtin{
	{Name: "bit32.arshift", Code: wordShift(shiftWordSigned), In: lua.InAll},
	{Name: "bit32.band", Code: bitAnd, In: lua.InAll},
	{Name: "bit32.bnot", Code: wordUnary(func(x uint32) uint32 { return ^x }), In: lua.InAll},
	{Name: "bit32.bor", Code: bitOr, In: lua.InAll},
	{Name: "bit32.btest", Code: bitTest, In: lua.InAll},
	{Name: "bit32.bxor", Code: bitXor, In: lua.InAll},
	{Name: "bit32.byteswap", Code: wordUnary(bits.ReverseBytes32), In: lua.InLuau},
	{Name: "bit32.countlz", Code: wordUnary(func(x uint32) uint32 { return uint32(bits.LeadingZeros32(x)) }), In: lua.InLuau},
	{Name: "bit32.countrz", Code: wordUnary(func(x uint32) uint32 { return uint32(bits.TrailingZeros32(x)) }), In: lua.InLuau},
	{Name: "bit32.extract", Code: bitExtract, In: lua.InAll},
	{Name: "bit32.lrotate", Code: wordShift(rotateWordLeft), In: lua.InAll},
	{Name: "bit32.lshift", Code: wordShift(func(x uint32, by int64) uint32 { return uint32(maths.ShiftLeft(int64(x), by)) }), In: lua.InAll},
	{Name: "bit32.replace", Code: bitReplace, In: lua.InAll},
	{Name: "bit32.rrotate", Code: wordShift(rotateWordRight), In: lua.InAll},
	{Name: "bit32.rshift", Code: wordShift(func(x uint32, by int64) uint32 { return uint32(maths.ShiftRight(int64(x), by)) }), In: lua.InAll},
}

func rotateWordLeft(x uint32, by int64) uint32  { return bits.RotateLeft32(x, int(by&31)) }
func rotateWordRight(x uint32, by int64) uint32 { return bits.RotateLeft32(x, int(-by&31)) }

func shiftWordSigned(x uint32, by int64) uint32 {
	if by < 0 {
		return uint32(maths.ShiftRight(int64(x), by))
	}
	return uint32(int32(x) >> by)
}

// checkWord converts an argument to 32 bits.
func checkWord(l *lua.State, v lua.Value, i, n int) uint32 {
	if l.IsIn(lua.In53 | lua.InLuau) {
		return uint32(l.CheckInt(v, i, n))
	}
	return core.Word(l.CheckFloat(v, i, n))
}

func boxWord(l *lua.State, x uint32) lua.Value {
	if l.Dialect() == core.LuaJIT {
		return lua.Float(float64(int32(x)))
	}
	return l.Whole(int64(x))
}

func wordUnary(f func(uint32) uint32) lua.Code {
	return func(l *lua.State, n int, x, _, _, _ lua.Value) (lua.Value, int) {
		return boxWord(l, f(checkWord(l, x, 1, n))), 1
	}
}

func wordShift(f func(x uint32, by int64) uint32) lua.Code {
	return func(l *lua.State, n int, x, by, _, _ lua.Value) (lua.Value, int) {
		word := checkWord(l, x, 1, n)
		if l.Dialect() == core.LuaJIT {
			return boxWord(l, f(word, int64(checkWord(l, by, 2, n)))), 1
		}
		return boxWord(l, f(word, l.CheckInt(by, 2, n))), 1
	}
}

// combineWords returns the and, the or and the exclusive or of the arguments.
func combineWords(l *lua.State, n int, a, b, c, d lua.Value) (and, or, xor uint32) {
	if n == 2 || n == 0 && l.Dialect() == core.LuaJIT {
		x, y := checkWord(l, a, 1, n), checkWord(l, b, 2, n)
		return x & y, x | y, x ^ y
	}
	and = math.MaxUint32
	for i, v := range l.Arguments(n, a, b, c, d) {
		x := checkWord(l, v, i+1, n)
		and, or, xor = and&x, or|x, xor^x
	}
	return and, or, xor
}

func bitAnd(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	and, _, _ := combineWords(l, n, a, b, c, d)
	return boxWord(l, and), 1
}

func bitTest(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	and, _, _ := combineWords(l, n, a, b, c, d)
	return lua.Bool(and != 0), 1
}

func bitOr(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	_, or, _ := combineWords(l, n, a, b, c, d)
	return boxWord(l, or), 1
}

func bitXor(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	_, _, xor := combineWords(l, n, a, b, c, d)
	return boxWord(l, xor), 1
}

func bitToHex(l *lua.State, n int, v, width, _, _ lua.Value) (lua.Value, int) {
	x, digits := checkWord(l, v, 1, n), l.OptInt(width, 2, 8)
	spec := numeral.Spec{Verb: 'x'}
	if digits < 0 {
		spec.Verb, digits = 'X', -digits
	}
	spec.Precision = int(min(uint64(digits), 8))
	return lua.String(string(spec.AppendInt(nil, int64(x)&(1<<(4*spec.Precision)-1)))), 1
}

// checkBitField returns the offset and mask of the field at arguments i and i+1.
func checkBitField(l *lua.State, field, width lua.Value, i, n int) (offset int64, mask uint32) {
	offset, size := l.CheckInt(field, i, n), l.OptInt(width, i+1, 1)
	switch {
	case offset < 0:
		panic(l.ArgError(i, "field cannot be negative"))
	case size <= 0:
		panic(l.ArgError(i+1, "width must be positive"))
	case offset > 32-size:
		panic(l.Fault("trying to access non-existent bits"))
	}
	return offset, math.MaxUint32 >> (32 - size) << offset
}

func bitExtract(l *lua.State, n int, v, field, width, _ lua.Value) (lua.Value, int) {
	x := checkWord(l, v, 1, n)
	offset, mask := checkBitField(l, field, width, 2, n)
	return boxWord(l, x&mask>>offset), 1
}

func bitReplace(l *lua.State, n int, v, with, field, width lua.Value) (lua.Value, int) {
	x, y := checkWord(l, v, 1, n), checkWord(l, with, 2, n)
	offset, mask := checkBitField(l, field, width, 3, n)
	return boxWord(l, x&^mask|y<<offset&mask), 1
}
