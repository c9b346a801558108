// Package numeral converts between numbers and text as Lua and C do.
package numeral

import (
	"math"
	"strconv"
	"strings"
)

// Trim removes the white space that C allows around a number.
func Trim(s string) string {
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

func isSpace(c byte) bool { return c == ' ' || c-'\t' < 5 }

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// cutRadix removes a prefix such as 0x, in either case.
func cutRadix(s string, letter byte) (string, bool) {
	if len(s) >= 2 && s[0] == '0' && s[1]|0x20 == letter {
		return s[2:], true
	}
	return s, false
}

// digit returns the value of c in base 36, or 36 if it has none.
func digit(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case (c|0x20)-'a' < 26:
		return int((c|0x20)-'a') + 10
	}
	return 36
}

// digits reads all of s in the given base, wrapping around.
func digits(s string, base int, negative bool) (int64, bool) {
	var n int64
	for i := range len(s) {
		d := digit(s[i])
		if d >= base {
			return 0, false
		}
		n = n*int64(base) + int64(d)
	}
	if negative {
		n = -n
	}
	return n, s != ""
}

// Int reads a Lua 5.3 integer: decimal if it fits, or hexadecimal, which wraps.
func Int(s string) (int64, bool) {
	body, negative := cutSign(s)
	if hex, ok := cutRadix(body, 'x'); ok {
		return digits(hex, 16, negative)
	}
	n, ok := digits(body, 10, negative)
	if ok && len(body) > 18 {
		_, err := strconv.ParseInt(s, 10, 64)
		ok = err == nil
	}
	return n, ok
}

// InBase reads an integer in a base from 2 to 36, wrapping around.
func InBase(s string, base int) (int64, bool) {
	body, negative := cutSign(s)
	return digits(body, base, negative)
}

// FloatInBase is InBase in float arithmetic, as in Lua 5.2.
func FloatInBase(s string, base int) (f float64, ok bool) {
	body, negative := cutSign(s)
	for i := range len(body) {
		f = float64(f*float64(base)) + float64(digit(body[i]))
	}
	_, ok = digits(body, base, false)
	return signed(f, negative), ok
}

// Unsigned reads an integer as C's strtoul does, which Lua 5.1 relies on.
func Unsigned(s string, base int) (uint64, bool) {
	body, negative := cutSign(s)
	if base == 16 {
		body, _ = cutRadix(body, 'x')
	}
	if _, ok := digits(body, base, false); !ok {
		return 0, false
	}
	n, overflow := strconv.ParseUint(body, base, 64)
	if negative && overflow == nil {
		n = -n
	}
	return n, true
}

// Binary reads LuaJIT's 0b101.
func Binary(s string) (float64, bool) {
	body, negative := cutSign(s)
	body, isBinary := cutRadix(body, 'b')
	n, ok := digits(body, 2, false)
	return signed(float64(uint64(n)), negative), isBinary && ok
}

// Float reads a finite decimal or hexadecimal numeral. One that is too large
// gives an infinity.
func Float(s string) (float64, bool) {
	body, _ := cutSign(s)
	body, isHex := cutRadix(body, 'x')
	base, marker := 10, byte('e')
	if isHex {
		base, marker = 16, 'p'
	}
	switch exponent, ok := skipMantissa(body, base); {
	case !ok:
		return 0, false
	case exponent != "":
		power, _ := cutSign(exponent[1:])
		if _, ok := digits(power, 10, false); !ok || exponent[0]|0x20 != marker {
			return 0, false
		}
	case isHex:
		s += "p0"
	}
	f, _ := strconv.ParseFloat(s, 64) // the syntax is sound, and out of range gives ±Inf
	return f, true
}

func skipMantissa(s string, base int) (rest string, ok bool) {
	point := false
	for ; s != ""; s = s[1:] {
		switch {
		case digit(s[0]) < base:
			ok = true
		case s[0] == '.' && !point:
			point = true
		default:
			return s, ok
		}
	}
	return "", ok
}

// Special reads the words for infinity and NaN that C's strtod accepts.
func Special(s string) (float64, bool) {
	body, negative := cutSign(s)
	switch {
	case strings.EqualFold(body, "inf"), strings.EqualFold(body, "infinity"):
		return signed(math.Inf(1), negative), true
	case strings.EqualFold(body, "nan"):
		return signed(math.NaN(), negative), true
	}
	return 0, false
}

func signed(f float64, negative bool) float64 {
	if negative {
		return -f
	}
	return f
}
