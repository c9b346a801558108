package rt

import (
	"math"
	"math/bits"
	"unicode/utf8"
)

var utf8Library = []native{
	{"utf8.char", utf8Char, inAll},
	{"utf8.codepoint", utf8CodePoint, inAll},
	{"utf8.codes", utf8Codes, inAll},
	{"utf8.len", utf8Len, inAll},
	{"utf8.offset", utf8Offset, inAll},
}

func (l *State) openUTF8() {
	library, pattern := l.newLibrary(utf8Library), "[\x00-\x7F\xC2-\xF4][\x80-\xBF]*"
	if l.dialect == Lua54 {
		pattern = "[\x00-\x7F\xC2-\xFD][\x80-\xBF]*"
	}
	library.define(l, "charpattern", String(pattern))
	l.register("utf8", library)
}

// smallestOfSize is the least code that needs each number of bytes. Lua keeps the
// original UTF-8, of up to six.
var smallestOfSize = [...]int64{2: 0x80, 0x800, 0x10000, 0x200000, 0x4000000}

func isContinuation(s string, i int64) bool { return i < int64(len(s)) && s[i]&0xC0 == 0x80 }

// decodeUTF8 returns the code that s begins with and its size, which is 0 if it is invalid.
func (l *State) decodeUTF8(s string, lax bool) (code, size int64) {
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
	if l.dialect == Lua54 {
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
func (l *State) checkBounds(ok bool, i int, in54, earlier string) {
	if !ok && l.dialect == Lua54 {
		panic(l.argError(i, in54))
	} else if !ok {
		panic(l.argError(i, earlier))
	}
}

func utf8Char(l *State, n int, a, b, c, d Value) (Value, int) {
	buf, limit := make([]byte, 0, 32), uint64(utf8.MaxRune)
	if l.dialect == Lua54 {
		limit = math.MaxInt32
	}
	for i, v := range l.arguments(n, a, b, c, d) {
		code := l.checkInt(v, i+1, n)
		if uint64(code) > limit {
			panic(l.argError(i+1, "value out of range"))
		}
		buf = appendUTF8(buf, code)
	}
	return String(string(buf)), 1
}

func utf8CodePoint(l *State, n int, v, from, to, lax Value) (Value, int) {
	s := l.checkString(v, 1, n)
	first := bytePosition(l.optInt(from, 2, 1), s)
	last := bytePosition(l.optInt(to, 3, first), s)
	l.checkBounds(first >= 1, 2, "out of bounds", "out of range")
	l.checkBounds(last <= int64(len(s)), 3, "out of bounds", "out of range")
	if last-first >= maxResults {
		panic(l.fault("string slice too long"))
	}
	results, count := l.resultRoom(int(max(last-first+1, 0))), 0
	for at := first - 1; at < last; count++ {
		code, size := l.decodeUTF8(s[at:], lax.Truthy())
		if size == 0 {
			panic(l.fault("invalid UTF-8 code"))
		}
		results[count], at = l.Whole(code), at+size
	}
	return l.returnRoom(count)
}

func utf8Len(l *State, n int, v, from, to, lax Value) (Value, int) {
	s := l.checkString(v, 1, n)
	first, last := bytePosition(l.optInt(from, 2, 1), s), bytePosition(l.optInt(to, 3, -1), s)
	l.checkBounds(first >= 1 && first-1 <= int64(len(s)), 2, "initial position out of bounds", "initial position out of string")
	l.checkBounds(last <= int64(len(s)), 3, "final position out of bounds", "final position out of string")
	count := int64(0)
	for at := first - 1; at < last; count++ {
		_, size := l.decodeUTF8(s[at:], lax.Truthy())
		if size == 0 {
			return l.return2(Value{}, l.Whole(at+1))
		}
		at += size
	}
	return l.Whole(count), 1
}

func utf8Offset(l *State, n int, v, nth, from, _ Value) (Value, int) {
	s, count, start := l.checkString(v, 1, n), l.checkInt(nth, 2, n), int64(1)
	length := int64(len(s))
	if count < 0 {
		start = length + 1
	}
	at := bytePosition(l.optInt(from, 3, start), s) - 1
	l.checkBounds(at >= 0 && at <= length, 3, "position out of bounds", "position out of range")
	if count != 0 && isContinuation(s, at) {
		panic(l.fault("initial position is a continuation byte"))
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
		return Value{}, 1
	}
	return l.Whole(at + 1), 1
}

var strictCodes, laxCodes = codesStep(false), codesStep(true)

func utf8Codes(l *State, n int, v, lax, _, _ Value) (Value, int) {
	step := strictCodes
	if lax.Truthy() {
		step = laxCodes
	}
	return l.Return(step.function(), String(l.checkString(v, 1, n)), l.Whole(0))
}

func codesStep(lax bool) *native {
	return &native{name: "for iterator", code: func(l *State, n int, v, previous, _, _ Value) (Value, int) {
		s := l.checkString(v, 1, n)
		at, _ := previous.Int()
		for at > 0 && isContinuation(s, at) {
			at++
		}
		if uint64(at) >= uint64(len(s)) {
			return Value{}, 0
		}
		code, size := l.decodeUTF8(s[at:], lax)
		if size == 0 || isContinuation(s, at+size) {
			panic(l.fault("invalid UTF-8 code"))
		}
		return l.return2(l.Whole(at+1), l.Whole(code))
	}}
}
