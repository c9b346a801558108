package lua

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// With returns a function that has the name of f and code of its own.
func (f *Builtin) With(code Code) Value { return (&Function{Code: code, Builtin: f}).Box() }

// The helpers below check argument i, counted from 1, of the n that a library
// function got. Its value is v.

func (l *State) CheckAny(i, n int) {
	if i > n {
		panic(l.ArgError(i, "value expected"))
	}
}

func (l *State) CheckTable(v Value, i, n int) *Table {
	if !v.IsTable() {
		panic(l.TypeError(v, i, n, "table"))
	}
	return v.AsTable()
}

func (l *State) CheckFunction(v Value, i, n int) {
	if !v.IsFunction() {
		panic(l.TypeError(v, i, n, "function"))
	}
}

func (l *State) checkNumber(v Value, i, n int) core.Num {
	number, ok := l.ToNumber(v)
	if !ok {
		panic(l.TypeError(v, i, n, "number"))
	}
	return number
}

func (l *State) CheckFloat(v Value, i, n int) float64 {
	return guardFloat(l, v, i, n, (*State).checkNumber)
}

func guardFloat(l *State, v Value, i, n int, slow func(*State, Value, int, int) core.Num) float64 {
	if v.IsFloat() {
		return v.n
	}
	return slow(l, v, i, n).F
}

func (l *State) CheckInt(v Value, i, n int) int64 { return guardInt(l, v, i, n, (*State).convertInt) }

func guardInt(l *State, v Value, i, n int, slow func(*State, Value, int, int) int64) int64 {
	if v.IsInt() {
		return v.AsInt()
	}
	return slow(l, v, i, n)
}

func (l *State) convertInt(v Value, i, n int) int64 {
	number := core.Num{F: v.n}
	if !v.IsFloat() {
		number = l.checkNumber(v, i, n)
	}
	switch {
	case number.IsInt():
		return number.Int()
	case !l.Dialect().HasIntegers():
		return core.Truncate(number.F)
	}
	whole, ok := maths.FloatToInt(number.F)
	if !ok {
		panic(l.ArgError(i, "number has no integer representation"))
	}
	return whole
}

func (l *State) OptInt(v Value, i int, otherwise int64) int64 {
	if v.IsNil() {
		return otherwise
	}
	return l.CheckInt(v, i, i)
}

func (l *State) CheckString(v Value, i, n int) string {
	return guardString(l, v, i, n, Value.Text, (*State).convertString)
}

func guardString(l *State, v Value, i, n int, text func(Value) (string, bool), slow func(*State, Value, int, int) string) string {
	if s, ok := text(v); ok {
		return s
	}
	return slow(l, v, i, n)
}

func (l *State) convertString(v Value, i, n int) string {
	s, ok := l.ToText(v)
	if !ok {
		panic(l.TypeError(v, i, n, "string"))
	}
	return s
}

func (l *State) OptString(v Value, i int, otherwise string) string {
	if v.IsNil() {
		return otherwise
	}
	return l.CheckString(v, i, i)
}

// CheckOption returns v, which must be one of the options. Nil gives the first.
func (l *State) CheckOption(v Value, i int, options ...string) string {
	s := l.OptString(v, i, options[0])
	for _, option := range options {
		if s == option {
			return s
		}
	}
	panic(l.ArgError(i, "invalid option '"+s+"'"))
}
