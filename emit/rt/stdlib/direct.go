package stdlib

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// This file holds library functions as generated code calls them when it knows
// that a script has not replaced them.

var (
	formatFunction       = (&lua.Builtin{Name: "string.format", Code: stringFormat}).Function()
	printFunction        = (&lua.Builtin{Name: "print", Code: basePrint}).Function()
	gsubFunction         = (&lua.Builtin{Name: "string.gsub", Code: stringGsub}).Function()
	gmatchFunction       = (&lua.Builtin{Name: "string.gmatch", Code: stringGmatch}).Function()
	randomFunction       = (&lua.Builtin{Name: "math.random", Code: mathRandom}).Function()
	setMetatableFunction = (&lua.Builtin{Name: "setmetatable", Code: baseSetMetatable}).Function()
	insertFunction       = (&lua.Builtin{Name: "table.insert", Code: tableInsert}).Function()
)

// Format is string.format.
func Format(l *lua.State, at core.Site, format string, args ...lua.Value) string {
	return l.CallList(at, formatFunction, args, lua.String(format)).AsString()
}

// Print is print.
func Print(l *lua.State, at core.Site, args ...lua.Value) { l.CallList(at, printFunction, args) }

// Gsub is string.gsub with at most limit replacements.
func Gsub(l *lua.State, at core.Site, s, pattern string, replacement lua.Value, limit int64) (string, int64) {
	s = l.Call4(at, gsubFunction, lua.String(s), lua.String(pattern), replacement, lua.Int(limit)).AsString()
	count, _ := l.Result(1).Int()
	return s, count
}

// Matches is a loop over string.gmatch.
type Matches struct {
	l           *lua.State
	at          core.Site
	step, first lua.Value
}

// Gmatch starts a loop over string.gmatch.
func Gmatch(l *lua.State, at core.Site, s, pattern string) Matches {
	return Matches{l: l, at: at, step: l.Call2(at, gmatchFunction, lua.String(s), lua.String(pattern))}
}

// Next finds the next match, if there is one.
func (m *Matches) Next() bool {
	m.first = m.l.Call0(m.at, m.step)
	return !m.first.IsNil()
}

// Capture returns capture i, counted from 0, until the next call.
func (m *Matches) Capture(i int) lua.Value {
	if i == 0 {
		return m.first
	}
	return m.l.Result(i)
}

// RandomRange is math.random(low, high).
func RandomRange(l *lua.State, at core.Site, low, high int64) int64 {
	if low <= high {
		return l.Generator.Between(low, high)
	}
	i, _ := l.Call2(at, randomFunction, lua.Int(low), lua.Int(high)).Int()
	return i
}

// RandomUpTo is math.random(high).
func RandomUpTo(l *lua.State, at core.Site, high int64) int64 {
	if high >= 1 {
		return l.Generator.Between(1, high)
	}
	i, _ := l.Call1(at, randomFunction, lua.Int(high)).Int()
	return i
}

// SetMetatable is setmetatable.
func SetMetatable(l *lua.State, at core.Site, v, meta lua.Value) lua.Value {
	if t := v.Table(); t != nil && t.IsPlain() && meta.IsTable() {
		l.SetTableMeta(t, meta.AsTable())
		return v
	}
	return l.Call2(at, setMetatableFunction, v, meta)
}

// Append is table.insert at the end.
func Append(l *lua.State, at core.Site, list, v lua.Value) {
	if t := list.Table(); t != nil && t.IsPlain() {
		t.Append(v)
		l.Weigh(list)
	} else {
		l.Call2(at, insertFunction, list, v)
	}
}

// Select is the first result of select(selector, ...), which need not copy the values.
func Select(l *lua.State, at core.Site, selector lua.Value, values []lua.Value) lua.Value {
	if i, ok := selector.Int(); ok && i > 0 {
		return lua.At(values, int(min(i-1, int64(len(values)))))
	}
	return l.CallList(at, selectFunction, values, selector)
}

var selectFunction = (&lua.Builtin{Name: "select", Code: baseSelect}).Function()

// MeteredRepeat is string.rep under a limit on memory.
func MeteredRepeat(l *lua.State, at core.Site, s string, count int64, separator string) string {
	if unit := int64(len(s) + len(separator)); unit > 0 && count > 0 && count <= core.MaxString/unit {
		l.Need(unit * count)
	}
	return fresh(l, core.Repeat(at, s, count, separator)).AsString()
}
