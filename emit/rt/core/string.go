package core

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// MaxString is the length in bytes past which a string is refused, as Go cannot
// recover from running out of memory.
const MaxString = math.MaxInt32

// Frozen returns b as a string without copying. Nothing may change b afterwards.
func Frozen(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// StartOffset turns a position, which counts back from the end if negative, into
// an offset. That may be past the end.
func StartOffset(i int64, length int) int64 {
	switch {
	case i > 0:
		return i - 1
	case i == 0 || i < -int64(length):
		return 0
	}
	return int64(length) + i
}

// Substring is string.sub.
func Substring(s string, i, j int64) string {
	if j < 0 {
		j += int64(len(s)) + 1
	}
	if start, end := StartOffset(i, len(s)), min(j, int64(len(s))); start < end {
		return s[start:end]
	}
	return ""
}

// ByteAt is string.byte of one position.
func ByteAt(s string, i int64) Opt[int64] {
	if i < 0 {
		i += int64(len(s)) + 1
	}
	if uint64(i-1) < uint64(len(s)) {
		return Opt[int64]{int64(s[i-1]), true}
	}
	return Opt[int64]{}
}

// FloatByteAt is ByteAt for a dialect without integers.
func FloatByteAt(s string, i int64) Opt[float64] {
	b := ByteAt(s, i)
	return Opt[float64]{float64(b.V), b.OK}
}

// Char is string.char of one code. It raises f if that is no byte.
func Char(code int64, f Fault) string {
	if uint64(code) > math.MaxUint8 {
		panic(f)
	}
	return OneByte(byte(code))
}

// allBytes holds every string of one byte, so that making one allocates nothing.
var allBytes = func() string {
	var all [256]byte
	for i := range all {
		all[i] = byte(i)
	}
	return string(all[:])
}()

func OneByte(c byte) string { return allBytes[c : int(c)+1] }

// Upper is string.upper.
func Upper(s string) string { return flipCase(s, 'a') }

// Lower is string.lower.
func Lower(s string) string { return flipCase(s, 'A') }

// flipCase changes the case of the 26 letters from first.
func flipCase(s string, first byte) string {
	start := 0
	for start < len(s) && s[start]-first >= 26 {
		start++
	}
	switch {
	case start == len(s):
		return s
	case len(s) == 1:
		return OneByte(s[0] ^ 0x20)
	}
	buf := []byte(s)
	for i := start; i < len(buf); i++ {
		if buf[i]-first < 26 {
			buf[i] ^= 0x20
		}
	}
	return Frozen(buf)
}

// Reverse is string.reverse.
func Reverse(s string) string {
	buf := []byte(s)
	slices.Reverse(buf)
	return Frozen(buf)
}

// Repeat is string.rep.
func Repeat(at Site, s string, count int64, separator string) string {
	unit := len(s) + len(separator)
	switch {
	case count <= 0 || unit == 0:
		return ""
	case count > int64(MaxString/unit):
		Raise(at, "resulting string too large")
	}
	all := strings.Repeat(s+separator, int(count))
	return all[:len(all)-len(separator)]
}

// FindPlain is string.find without patterns, as in Lua 5.2 and later.
func FindPlain(s, wanted string, position int64) (first, last int64, ok bool) {
	from := StartOffset(position, len(s))
	if from > int64(len(s)) {
		return 0, 0, false
	}
	i := int64(strings.Index(s[from:], wanted))
	return from + i + 1, from + i + int64(len(wanted)), i >= 0
}

// FormatInt is tostring of an integer.
func FormatInt(i int64) string { return strconv.FormatInt(i, 10) }

// A Grower makes s = s .. more take linear time, as it keeps room after the last string that it gave. The zero Grower is ready.
type Grower struct{ last []byte }

// Add returns s + more.
func (g *Grower) Add(s, more string) string {
	const short = 16 // as cheap to copy as to keep
	size := len(s) + len(more)
	isLast := len(s) == len(g.last) && unsafe.StringData(s) == unsafe.SliceData(g.last)
	switch {
	case size <= short:
		return s + more
	case !isLast:
		g.last = append(make([]byte, 0, size+short), s...)
	case size > cap(g.last):
		g.last = append(make([]byte, 0, 2*size), s...)
	}
	g.last = append(g.last, more...)
	return Frozen(g.last)
}
