package stdlib

import (
	"math"
	"math/bits"
	"unicode/utf8"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var utf8Library = []lua.Builtin{
	{Name: "utf8.char", Code: utf8Char, In: lua.InAll},
	{Name: "utf8.codepoint", Code: utf8CodePoint, In: lua.InAll},
	{Name: "utf8.codes", Code: utf8Codes, In: lua.InAll},
	{Name: "utf8.len", Code: utf8Len, In: lua.InAll},
	{Name: "utf8.offset", Code: utf8Offset, In: lua.InAll},
}

func openUTF8(l *lua.State) {
	library, pattern := l.NewLibrary(utf8Library), "[\x00-\x7F\xC2-\xF4][\x80-\xBF]*"
	if l.Dialect() >= core.Lua54 {
		pattern = "[\x00-\x7F\xC2-\xFD][\x80-\xBF]*"
	}
	library.Define(l, "charpattern", lua.String(pattern))
	l.Register("utf8", library)
}

// smallestOfSize is the least code that needs each number of bytes. Lua keeps the
// original UTF-8, of up to six.
var smallestOfSize = [...]int64{2: 0x80, 0x800, 0x10000, 0x200000, 0x4000000}

func isContinuation(s string, i int64) bool { return i < int64(len(s)) && s[i]&0xC0 == 0x80 }

// decodeUTF8 returns the code that s begins with and its size, which is 0 if it is invalid.
func decodeUTF8(l *lua.State, s string, lax bool) (code, size int64) {
	switch size = int64(bits.LeadingZeros8(^s[0])); {
	case size == 0:
		return int64(s[0]), 1
	case size == 1 || size > 6:
		return 0, 0
	}
	code = int64(s[0] & (0x7F >> size))
	for i := int64(1); i < size; i++ {
		if !isContinuation(s, i) {
			return 0, 0
		}
		code = code<<6 | int64(s[i]&0x3F)
	}
	valid := code <= utf8.MaxRune
	if l.Dialect() >= core.Lua54 {
		valid = lax || utf8.ValidRune(rune(code))
	}
	if !valid || code < smallestOfSize[size] {
		return 0, 0
	}
	return code, size
}

func appendUTF8(buf []byte, code int64) []byte {
	if code < 0x80 {
		return append(buf, byte(code))
	}
	size := 2
	for size < 6 && code >= smallestOfSize[size+1] {
		size++
	}
	buf = append(buf, ^byte(0xFF>>size)|byte(code>>(6*(size-1))))
	for shift := 6 * (size - 2); shift >= 0; shift -= 6 {
		buf = append(buf, 0x80|byte(code>>shift)&0x3F)
	}
	return buf
}

// bytePosition resolves a position that may count back from the end.
func bytePosition(i int64, s string) int64 {
	if i >= 0 {
		return i
	}
	return max(int64(len(s))+i+1, 0)
}

// checkBounds raises one of two messages, by dialect, about argument i unless ok.
func checkBounds(l *lua.State, ok bool, i int, in54, earlier string) {
	if !ok && l.Dialect() >= core.Lua54 {
		panic(l.ArgError(i, in54))
	} else if !ok {
		panic(l.ArgError(i, earlier))
	}
}

func utf8Char(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	buf, limit := make([]byte, 0, 32), uint64(utf8.MaxRune)
	if l.Dialect() >= core.Lua54 {
		limit = math.MaxInt32
	}
	for i, v := range l.Arguments(n, a, b, c, d) {
		code := l.CheckInt(v, i+1, n)
		if uint64(code) > limit {
			panic(l.ArgError(i+1, "value out of range"))
		}
		buf = appendUTF8(buf, code)
	}
	return fresh(l, string(buf)), 1
}

func utf8CodePoint(l *lua.State, n int, v, from, to, lax lua.Value) (lua.Value, int) {
	s := l.CheckString(v, 1, n)
	first := bytePosition(l.OptInt(from, 2, 1), s)
	last := bytePosition(l.OptInt(to, 3, first), s)
	checkBounds(l, first >= 1, 2, "out of bounds", "out of range")
	checkBounds(l, last <= int64(len(s)), 3, "out of bounds", "out of range")
	if last-first >= lua.MaxResults {
		panic(l.Fault("string slice too long"))
	}
	results, count := l.ResultRoom(int(max(last-first+1, 0))), 0
	for at := first - 1; at < last; count++ {
		code, size := decodeUTF8(l, s[at:], lax.Truthy())
		if size == 0 {
			panic(l.Fault("invalid UTF-8 code"))
		}
		results[count], at = l.Whole(code), at+size
	}
	return l.ReturnRoom(count)
}

func utf8Len(l *lua.State, n int, v, from, to, lax lua.Value) (lua.Value, int) {
	s := l.CheckString(v, 1, n)
	first, last := bytePosition(l.OptInt(from, 2, 1), s), bytePosition(l.OptInt(to, 3, -1), s)
	checkBounds(l, first >= 1 && first-1 <= int64(len(s)), 2, "initial position out of bounds", "initial position out of string")
	checkBounds(l, last <= int64(len(s)), 3, "final position out of bounds", "final position out of string")
	count := int64(0)
	for at := first - 1; at < last; count++ {
		_, size := decodeUTF8(l, s[at:], lax.Truthy())
		if size == 0 {
			return l.Return2(lua.Value{}, l.Whole(at+1))
		}
		at += size
	}
	return l.Whole(count), 1
}

func utf8Offset(l *lua.State, n int, v, nth, from, _ lua.Value) (lua.Value, int) {
	s, count, start := l.CheckString(v, 1, n), l.CheckInt(nth, 2, n), int64(1)
	length := int64(len(s))
	if count < 0 {
		start = length + 1
	}
	at := bytePosition(l.OptInt(from, 3, start), s) - 1
	checkBounds(l, at >= 0 && at <= length, 3, "position out of bounds", "position out of range")
	if count != 0 && isContinuation(s, at) {
		panic(l.Fault("initial position is a continuation byte"))
	}
	for at > 0 && isContinuation(s, at) {
		at--
	}
	for ; count < 0 && at > 0; count++ {
		for at--; at > 0 && isContinuation(s, at); {
			at--
		}
	}
	for ; count > 1 && at < length; count-- {
		for at++; isContinuation(s, at); {
			at++
		}
	}
	if count < 0 || count > 1 {
		return lua.Value{}, 1
	}
	if l.Dialect() < core.Lua55 {
		return l.Whole(at + 1), 1
	}
	last := at
	for at < length && s[at] >= 0x80 && isContinuation(s, last+1) {
		last++
	}
	return l.Return2(l.Whole(at+1), l.Whole(last+1))
}

var strictCodes, laxCodes = codesStep(false), codesStep(true)

func utf8Codes(l *lua.State, n int, v, lax, _, _ lua.Value) (lua.Value, int) {
	step := strictCodes
	if lax.Truthy() {
		step = laxCodes
	}
	return l.Return(step.Function(), lua.String(l.CheckString(v, 1, n)), l.Whole(0))
}

func codesStep(lax bool) *lua.Builtin {
	return &lua.Builtin{Name: "for iterator", Code: func(l *lua.State, n int, v, previous, _, _ lua.Value) (lua.Value, int) {
		s := l.CheckString(v, 1, n)
		at, _ := previous.Int()
		for at > 0 && isContinuation(s, at) {
			at++
		}
		if uint64(at) >= uint64(len(s)) {
			return lua.Value{}, 0
		}
		code, size := decodeUTF8(l, s[at:], lax)
		if size == 0 || isContinuation(s, at+size) {
			panic(l.Fault("invalid UTF-8 code"))
		}
		return l.Return2(l.Whole(at+1), l.Whole(code))
	}}
}
