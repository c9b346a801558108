package core

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
)

// numberRoom is enough bytes for any number as tostring writes it.
const numberRoom = 32

// FormatFloat returns f as tostring does.
func (d Dialect) FormatFloat(f float64) string { return d.FormatNum(FloatNum(f)) }

// FormatNum returns n as tostring does.
func (d Dialect) FormatNum(n Num) string {
	if n.IsInt() {
		return strconv.FormatInt(n.Int(), 10)
	}
	var buf [numberRoom]byte
	return string(d.AppendFloat(buf[:0], n.F))
}

func (d Dialect) AppendFloat(buf []byte, f float64) []byte {
	if f != f && (d == LuaJIT || d == Luau) {
		return append(buf, "nan"...)
	}
	if d == Luau {
		return numeral.AppendShortest(buf, f)
	}
	start := len(buf)
	if d >= Lua55 {
		buf = appendRecoverable(buf, f)
	} else {
		buf = numeral.AppendLua(buf, f, d == LuaJIT)
	}
	if !d.HasIntegers() {
		return buf
	}
	for _, c := range buf[start:] {
		if c != '-' && c-'0' >= 10 {
			return buf
		}
	}
	return append(buf, ".0"...)
}

// appendRecoverable writes 15 digits or, if those would read back as another number, 17.
func appendRecoverable(buf []byte, f float64) []byte {
	short := numeral.Spec{Precision: 15, Verb: 'g'}.AppendFloat(buf, f)
	if read, ok := numeral.Float(string(short[len(buf):])); !ok || read == f {
		return short
	}
	return numeral.Spec{Precision: 17, Verb: 'g'}.AppendFloat(buf, f)
}

// ParseNumber converts s as tonumber does.
func (d Dialect) ParseNumber(s string) (Num, bool) {
	s = numeral.Trim(s)
	if d.HasIntegers() {
		if i, ok := numeral.Int(s); ok {
			return IntNum(i), true
		}
	}
	f, ok := numeral.Float(s)
	if !ok && d < Lua52 {
		f, ok = numeral.Special(s)
	}
	if !ok && d == LuaJIT {
		f, ok = numeral.Binary(s)
	}
	return FloatNum(f), ok
}

// ParseInBase converts s as tonumber does when it is given a base.
func (d Dialect) ParseInBase(s string, base int) (Num, bool) {
	switch s = numeral.Trim(s); {
	case d.HasIntegers():
		i, ok := numeral.InBase(s, base)
		return IntNum(i), ok
	case d == Lua52:
		f, ok := numeral.FloatInBase(s, base)
		return FloatNum(f), ok
	}
	if magnitude, negative := strings.CutPrefix(s, "-"); negative && d == LuaJIT {
		u, ok := numeral.Unsigned(magnitude, base)
		return FloatNum(-float64(u)), ok
	}
	u, ok := numeral.Unsigned(s, base)
	return FloatNum(float64(u)), ok
}

// ToNumber is ParseNumber as one value.
func (d Dialect) ToNumber(s string) Opt[Num] {
	if n, ok := d.ParseNumber(s); ok {
		return Some(n)
	}
	return Opt[Num]{}
}

// Truncate converts f as a C cast does on x86-64, on every architecture.
func Truncate(f float64) int64 {
	if f >= -0x1p63 && f < 0x1p63 {
		return int64(f)
	}
	return math.MinInt64
}

// ArgumentBits bounds the integers that [Dialect.AreWhole] accepts.
const ArgumentBits = 40

// AreWhole reports whether each of a program's arguments that is a numeral is a small integer.
func (d Dialect) AreWhole(args []string) bool {
	for _, arg := range args {
		if n, isNumeral := d.ParseNumber(arg); isNumeral && (!n.IsInt() || math.Abs(n.F) >= 1<<ArgumentBits) {
			return false
		}
	}
	return true
}
