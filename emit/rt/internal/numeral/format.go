package numeral

import (
	"bytes"
	"math"
	"strconv"
)

// A Spec is one conversion of C's printf.
type Spec struct {
	Left, Plus, Space, Alternate, Zero bool // the flags - + space # 0

	Width     int
	Precision int // negative if absent
	Verb      byte

	TiesAway bool // round a tie away from zero, as LuaJIT does, and not to even
}

// AppendInt appends n under one of the verbs d, i, u, o, x and X.
func (s Spec) AppendInt(buf []byte, n int64) []byte {
	start, magnitude, base := len(buf), uint64(n), 10
	switch s.Verb {
	case 'd', 'i':
		buf = s.appendSign(buf, n < 0)
		if n < 0 {
			magnitude = -magnitude
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if s.Alternate && n != 0 {
			buf = append(buf, "0x"...)
		}
	}
	body := len(buf)
	if n != 0 || s.Precision != 0 {
		buf = strconv.AppendUint(buf, magnitude, base)
	}
	buf = insert(buf, body, '0', s.Precision-(len(buf)-body))
	if s.Verb == 'o' && s.Alternate && (len(buf) == body || buf[body] != '0') {
		buf = insert(buf, body, '0', 1)
	}
	return s.finish(buf, start, body, s.Zero && s.Precision < 0)
}

// AppendFloat appends f under one of the verbs a, e, f and g, in either case.
func (s Spec) AppendFloat(buf []byte, f float64) []byte {
	start := len(buf)
	buf = s.appendSign(buf, math.Signbit(f))
	f = math.Abs(f)
	switch {
	case f != f:
		return s.finish(append(buf, "nan"...), start, start, false)
	case f > math.MaxFloat64:
		return s.finish(append(buf, "inf"...), start, start, false)
	}
	body, verb, precision := len(buf), s.Verb|0x20, s.Precision
	if precision < 0 && verb != 'a' {
		precision = 6
	}
	if s.TiesAway && verb != 'a' && isTie(f, verb, precision) {
		f = math.Nextafter(f, math.Inf(1))
	}
	switch {
	case verb == 'a':
		buf = appendHex(buf, f, precision)
		body += len("0x")
	case verb == 'g' && s.Alternate:
		buf = appendAllDigits(buf, f, max(precision, 1))
	case verb == 'f':
		buf = appendFixed(buf, f, precision)
	default:
		buf = strconv.AppendFloat(buf, f, verb, precision, 64)
	}
	if s.Alternate && bytes.IndexByte(buf[body:], '.') < 0 {
		end := len(buf)
		if verb == 'a' {
			end = body + 1
		} else if e := bytes.IndexByte(buf[body:], 'e'); e >= 0 {
			end = body + e
		}
		buf = insert(buf, end, '.', 1)
	}
	return s.finish(buf, start, body, s.Zero)
}

// isTie reports whether f lies exactly between two of the numbers that a
// conversion can write.
func isTie(f float64, verb byte, precision int) bool {
	var room [32]byte
	digits, power, _ := bytes.Cut(strconv.AppendFloat(room[:0], f, 'e', -1, 64), []byte("e"))
	exponent, _ := strconv.Atoi(string(power))
	decimals := precision
	switch verb {
	case 'e':
		decimals -= exponent
	case 'g':
		decimals = max(precision, 1) - 1 - exponent
	}
	shortest := max(len(digits)-len("0."), 0) - exponent
	return digits[len(digits)-1] == '5' && shortest == decimals+1 && math.Mod(math.Ldexp(f, decimals+1), 2) == 1
}

// AppendText appends text, cut to the precision and padded to the width.
func (s Spec) AppendText(buf []byte, text string) []byte {
	if s.Precision >= 0 && s.Precision < len(text) {
		text = text[:s.Precision]
	}
	return s.pad(append(buf, text...), len(buf))
}

func (s Spec) appendSign(buf []byte, negative bool) []byte {
	switch {
	case negative:
		return append(buf, '-')
	case s.Plus:
		return append(buf, '+')
	case s.Space:
		return append(buf, ' ')
	}
	return buf
}

// finish sets the case of the number at buf[start:], whose digits begin at
// body, and pads it.
func (s Spec) finish(buf []byte, start, body int, zeros bool) []byte {
	if s.Verb < 'a' {
		for i := start; i < len(buf); i++ {
			if buf[i] >= 'a' {
				buf[i] -= 'a' - 'A'
			}
		}
	}
	if zeros && !s.Left {
		return insert(buf, body, '0', s.Width-(len(buf)-start))
	}
	return s.pad(buf, start)
}

func (s Spec) pad(buf []byte, start int) []byte {
	missing := s.Width - (len(buf) - start)
	if s.Left {
		start = len(buf)
	}
	return insert(buf, start, ' ', missing)
}

// insert puts count copies of c at buf[at], if count is positive.
func insert(buf []byte, at int, c byte, count int) []byte {
	if count <= 0 {
		return buf
	}
	buf = append(buf, make([]byte, count)...)
	copy(buf[at+count:], buf[at:])
	for i := range count {
		buf[at+i] = c
	}
	return buf
}

// appendFixed is %.nf for f >= 0.
func appendFixed(buf []byte, f float64, decimals int) []byte {
	if decimals > 0 && decimals < 16 {
		// The product is off by under 2^-13, so unless it is about that near a
		// tie, it rounds as the exact value does.
		scaled := float64(f * math.Pow10(decimals))
		if whole := math.RoundToEven(scaled); scaled < 1<<40 && math.Abs(scaled-whole) < 0.499 {
			start := len(buf)
			buf = strconv.AppendInt(buf, int64(whole), 10)
			buf = insert(buf, start, '0', decimals+1-(len(buf)-start))
			return insert(buf, len(buf)-decimals, '.', 1)
		}
	}
	return strconv.AppendFloat(buf, f, 'f', decimals, 64)
}

// appendAllDigits is %#g, which keeps trailing zeros.
func appendAllDigits(buf []byte, f float64, digits int) []byte {
	scientific := strconv.AppendFloat(buf, f, 'e', digits-1, 64)
	exponent, _ := strconv.Atoi(string(scientific[bytes.LastIndexByte(scientific, 'e')+1:]))
	if exponent < -4 || exponent >= digits {
		return scientific
	}
	return strconv.AppendFloat(buf, f, 'f', digits-1-exponent, 64)
}

// appendHex is %a for f >= 0. Unlike Go, C normalises neither a subnormal
// number nor a carry from rounding.
func appendHex(buf []byte, f float64, precision int) []byte {
	const fractionDigits = 13
	bits := math.Float64bits(f)
	mantissa, exponent := bits&(1<<52-1), int(bits>>52)-1023
	switch {
	case f == 0:
		exponent = 0
	case exponent == -1023:
		exponent++
	default:
		mantissa |= 1 << 52
	}
	if precision < 0 {
		for precision = fractionDigits; precision > 0 && mantissa>>(4*(fractionDigits-precision))&15 == 0; {
			precision--
		}
	}
	if dropped := 4 * (fractionDigits - precision); dropped > 0 {
		mantissa += 1<<(dropped-1) - 1 + mantissa>>dropped&1
	}
	buf = append(buf, '0', 'x', '0'+byte(mantissa>>52))
	if precision > 0 {
		buf = append(buf, '.')
	}
	for range precision {
		mantissa <<= 4
		buf = append(buf, "0123456789abcdef"[mantissa>>52&15])
	}
	buf = append(buf, 'p')
	if exponent >= 0 {
		buf = append(buf, '+')
	}
	return strconv.AppendInt(buf, int64(exponent), 10)
}

// AppendLua appends f as Lua's "%.14g" does.
func AppendLua(buf []byte, f float64, tiesAway bool) []byte {
	if i := int64(f); float64(i) == f && i != 0 && -1e14 < i && i < 1e14 {
		return strconv.AppendInt(buf, i, 10)
	}
	return Spec{Precision: 14, Verb: 'g', TiesAway: tiesAway}.AppendFloat(buf, f)
}

// AppendShortest appends the fewest digits that read back as f, as Luau does.
func AppendShortest(buf []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case !(size <= math.MaxFloat64):
		return AppendLua(buf, f, false)
	case size == 0 || size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(buf, f, 'f', -1, 64)
	}
	return strconv.AppendFloat(buf, f, 'e', -1, 64)
}
