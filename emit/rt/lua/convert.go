package lua

import (
	"strconv"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// AppendText appends a string or a number as concatenation does.
func AppendText(d core.Dialect, buf []byte, v Value) []byte {
	switch {
	case v.IsInt():
		return strconv.AppendInt(buf, v.AsInt(), 10)
	case v.IsFloat():
		return d.AppendFloat(buf, v.n)
	}
	return append(buf, v.AsString()...)
}

// NumValue boxes n.
func NumValue(n core.Num) Value {
	if n.IsInt() {
		return Int(n.Int())
	}
	return Float(n.F)
}

// Whole boxes i: as an integer if the dialect has them, or else as a float.
func (l *State) Whole(i int64) Value {
	if l.dialect >= core.Lua53 {
		return Int(i)
	}
	return Float(float64(i))
}

// ToNumber converts a number, or a string that spells one.
func (l *State) ToNumber(v Value) (core.Num, bool) {
	switch {
	case v.IsNumber():
		return v.AsNum(), true
	case v.IsString():
		return l.dialect.ParseNumber(v.AsString())
	}
	return core.Num{}, false
}

// ToText converts a string or a number.
func (l *State) ToText(v Value) (string, bool) {
	if v.IsNumber() {
		return l.dialect.FormatNum(v.AsNum()), true
	}
	return v.Text()
}
