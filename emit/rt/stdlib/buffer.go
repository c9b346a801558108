package stdlib

import (
	"encoding/binary"
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var bufferLibrary = []lua.Builtin{
	{Name: "buffer.copy", Code: bufferCopy, In: lua.InLuau},
	{Name: "buffer.create", Code: bufferCreate, In: lua.InLuau},
	{Name: "buffer.fill", Code: bufferFill, In: lua.InLuau},
	{Name: "buffer.fromstring", Code: bufferFromString, In: lua.InLuau},
	{Name: "buffer.len", Code: bufferLen, In: lua.InLuau},
	{Name: "buffer.readbits", Code: bufferReadBits, In: lua.InLuau},
	{Name: "buffer.readf32", Code: readsNumber(4, func(w uint64) float64 { return float64(math.Float32frombits(uint32(w))) }), In: lua.InLuau},
	{Name: "buffer.readf64", Code: readsNumber(8, math.Float64frombits), In: lua.InLuau},
	{Name: "buffer.readi16", Code: readsNumber(2, asInteger[int16]), In: lua.InLuau},
	{Name: "buffer.readi32", Code: readsNumber(4, asInteger[int32]), In: lua.InLuau},
	{Name: "buffer.readi8", Code: readsNumber(1, asInteger[int8]), In: lua.InLuau},
	{Name: "buffer.readstring", Code: bufferReadString, In: lua.InLuau},
	{Name: "buffer.readu16", Code: readsNumber(2, asInteger[uint16]), In: lua.InLuau},
	{Name: "buffer.readu32", Code: readsNumber(4, asInteger[uint32]), In: lua.InLuau},
	{Name: "buffer.readu8", Code: readsNumber(1, asInteger[uint8]), In: lua.InLuau},
	{Name: "buffer.tostring", Code: bufferToString, In: lua.InLuau},
	{Name: "buffer.writebits", Code: bufferWriteBits, In: lua.InLuau},
	{Name: "buffer.writef32", Code: writesNumber(4, func(x float64) uint64 { return uint64(math.Float32bits(float32(x))) }), In: lua.InLuau},
	{Name: "buffer.writef64", Code: writesNumber(8, math.Float64bits), In: lua.InLuau},
	{Name: "buffer.writei16", Code: writesNumber(2, integerBits), In: lua.InLuau},
	{Name: "buffer.writei32", Code: writesNumber(4, integerBits), In: lua.InLuau},
	{Name: "buffer.writei8", Code: writesNumber(1, integerBits), In: lua.InLuau},
	{Name: "buffer.writestring", Code: bufferWriteString, In: lua.InLuau},
	{Name: "buffer.writeu16", Code: writesNumber(2, integerBits), In: lua.InLuau},
	{Name: "buffer.writeu32", Code: writesNumber(4, integerBits), In: lua.InLuau},
	{Name: "buffer.writeu8", Code: writesNumber(1, integerBits), In: lua.InLuau},
}

func asInteger[T int8 | int16 | int32 | uint8 | uint16 | uint32](word uint64) float64 {
	return float64(T(word))
}

func integerBits(x float64) uint64 { return uint64(core.Truncate(x)) }

func checkBuffer(l *lua.State, v lua.Value, i, n int) []byte {
	bytes, ok := v.Buffer()
	if !ok {
		panic(l.TypeError(v, i, n, "buffer"))
	}
	return bytes
}

// span returns so many of the bytes, from an offset.
func span(l *lua.State, bytes []byte, offset, count int64) []byte {
	if offset < 0 || count < 0 || count > int64(len(bytes))-offset {
		panic(l.Fault("buffer access out of bounds"))
	}
	return bytes[offset : offset+count]
}

// loadWord reads up to eight bytes, the least first.
func loadWord(bytes []byte) uint64 {
	var word [8]byte
	copy(word[:], bytes)
	return binary.LittleEndian.Uint64(word[:])
}

func storeWord(bytes []byte, w uint64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], w)
	copy(bytes, word[:])
}

func readsNumber(size int64, decode func(uint64) float64) lua.Code {
	return func(l *lua.State, n int, b, offset, _, _ lua.Value) (lua.Value, int) {
		return lua.Float(decode(loadWord(span(l, checkBuffer(l, b, 1, n), l.CheckInt(offset, 2, n), size)))), 1
	}
}

func writesNumber(size int64, encode func(float64) uint64) lua.Code {
	return func(l *lua.State, n int, b, offset, v, _ lua.Value) (lua.Value, int) {
		bytes, at, x := checkBuffer(l, b, 1, n), l.CheckInt(offset, 2, n), l.CheckFloat(v, 3, n)
		storeWord(span(l, bytes, at, size), encode(x))
		return lua.Value{}, 0
	}
}

func bufferCreate(l *lua.State, n int, count, _, _, _ lua.Value) (lua.Value, int) {
	const largest = 1 << 30
	switch size := l.CheckInt(count, 1, n); {
	case size < 0:
		panic(l.ArgError(1, "size"))
	case size > largest:
		panic(l.Fault("memory allocation error: block too big"))
	default:
		l.Need(size)
		return l.NewBuffer(make([]byte, size)), 1
	}
}

func bufferFromString(l *lua.State, n int, s, _, _, _ lua.Value) (lua.Value, int) {
	return l.NewBuffer([]byte(l.CheckString(s, 1, n))), 1
}

func bufferToString(l *lua.State, n int, b, _, _, _ lua.Value) (lua.Value, int) {
	return fresh(l, string(checkBuffer(l, b, 1, n))), 1
}

func bufferLen(l *lua.State, n int, b, _, _, _ lua.Value) (lua.Value, int) {
	return lua.Float(float64(len(checkBuffer(l, b, 1, n)))), 1
}

func bufferReadString(l *lua.State, n int, b, offset, count, _ lua.Value) (lua.Value, int) {
	bytes, at, size := checkBuffer(l, b, 1, n), l.CheckInt(offset, 2, n), l.CheckInt(count, 3, n)
	if size < 0 {
		panic(l.ArgError(3, "size"))
	}
	return fresh(l, string(span(l, bytes, at, size))), 1
}

func bufferWriteString(l *lua.State, n int, b, offset, v, count lua.Value) (lua.Value, int) {
	bytes, at, s := checkBuffer(l, b, 1, n), l.CheckInt(offset, 2, n), l.CheckString(v, 3, n)
	switch size := l.OptInt(count, 4, int64(len(s))); {
	case size < 0:
		panic(l.ArgError(4, "count"))
	case size > int64(len(s)):
		panic(l.Fault("string length overflow"))
	default:
		copy(span(l, bytes, at, size), s)
	}
	return lua.Value{}, 0
}

func bufferCopy(l *lua.State, n int, target, targetOffset, source, sourceOffset lua.Value) (lua.Value, int) {
	count := l.Arg(4, n)
	to, at := checkBuffer(l, target, 1, n), l.CheckInt(targetOffset, 2, n)
	from, start := checkBuffer(l, source, 3, n), l.OptInt(sourceOffset, 4, 0)
	size := l.OptInt(count, 5, int64(len(from))-start)
	copy(span(l, to, at, size), span(l, from, start, size))
	return lua.Value{}, 0
}

func bufferFill(l *lua.State, n int, b, offset, v, count lua.Value) (lua.Value, int) {
	bytes, at, filler := checkBuffer(l, b, 1, n), l.CheckInt(offset, 2, n), byte(l.CheckInt(v, 3, n))
	bytes = span(l, bytes, at, l.OptInt(count, 4, int64(len(bytes))-at))
	for i := range bytes {
		bytes[i] = filler
	}
	return lua.Value{}, 0
}

// bitField returns the bytes that hold the bits which the first three arguments name, and where in them those are.
func bitField(l *lua.State, n int, b, offset, count lua.Value) (bytes []byte, shift int64, mask uint64) {
	bytes, first, width := checkBuffer(l, b, 1, n), l.CheckInt(offset, 2, n), l.CheckInt(count, 3, n)
	if first >= 0 && (width < 0 || width > 32) {
		panic(l.Fault("bit count is out of range of [0; 32]"))
	}
	shift = first & 7
	return span(l, bytes, first>>3, (shift+width+7)/8), shift, (1<<width - 1) << shift
}

func bufferReadBits(l *lua.State, n int, b, offset, count, _ lua.Value) (lua.Value, int) {
	bytes, shift, mask := bitField(l, n, b, offset, count)
	return lua.Float(float64(loadWord(bytes) & mask >> shift)), 1
}

func bufferWriteBits(l *lua.State, n int, b, offset, count, v lua.Value) (lua.Value, int) {
	bytes, shift, mask := bitField(l, n, b, offset, count)
	storeWord(bytes, loadWord(bytes)&^mask|uint64(l.CheckInt(v, 4, n))<<shift&mask)
	return lua.Value{}, 0
}
