package rt

import (
	"strings"
	"unsafe"
)

// A native is a function of the standard library.
type native struct {
	name     string // with its library, as in "string.rep"
	code     Code
	dialects dialects
}

func (f *native) key() string { return f.name[strings.IndexByte(f.name, '.')+1:] }

func (f *native) function() Value { return (&Function{code: f.code, native: f}).box() }

// dialects is a set of them.
type dialects uint8

const (
	in51   dialects = 1 << Lua51
	inJIT  dialects = 1 << LuaJIT
	inLuau dialects = 1 << Luau
	in52   dialects = 1 << Lua52
	in53   dialects = 1 << Lua53
	in54   dialects = 1 << Lua54

	since53  = in53 | in54
	since52  = in52 | since53
	before52 = in51 | inJIT | inLuau
	inAll    = before52 | since52
)

func (l *State) isIn(set dialects) bool { return set>>l.dialect&1 != 0 }

var versions = [...]string{Lua51: "Lua 5.1", LuaJIT: "Lua 5.1", Luau: "Luau", Lua52: "Lua 5.2", Lua53: "Lua 5.3", Lua54: "Lua 5.4"}

func (l *State) openLibraries() {
	l.globals, l.loaded = l.newLibrary(baseLibrary), NewTable()
	l.register("_G", l.globals)
	l.globals.define(l, "_VERSION", String(versions[l.dialect]))
	l.next, l.nextItem = l.globals.Field("next"), ipairsStep.function()
	l.openPackage()
	l.openString()
	l.openMath()
	l.openIO()
	l.register("table", l.newLibrary(tableLibrary))
	l.register("coroutine", l.newLibrary(coroutineLibrary))
	l.register("os", l.newLibrary(osLibrary))
	l.register("debug", l.newLibrary(debugLibrary))
	if l.isIn(since53 | inLuau) {
		l.openUTF8()
	}
	if l.isIn(in52 | in53 | inLuau) {
		l.register("bit32", l.newLibrary(bit32Library))
	}
	if l.dialect == LuaJIT {
		l.register("bit", l.newLibrary(bitLibrary))
		l.openJIT()
	}
}

func (l *State) register(name string, library *Table) {
	l.globals.define(l, name, library.box())
	l.loaded.SetField(name, library.box())
}

// newLibrary returns a table of the functions that the dialect has.
func (l *State) newLibrary(natives []native) *Table {
	const spareSlots = 16
	s := &shape{keys: make([]fieldKey, 0, len(natives)+spareSlots)}
	slots, functions := make([]Value, len(natives)+spareSlots), make([]Function, len(natives))
	for i := range natives {
		if f := &natives[i]; l.isIn(f.dialects) {
			functions[i] = Function{code: f.code, native: f}
			slots[len(s.keys)] = functions[i].box()
			s.addKey(f.key())
		}
	}
	return &Table{shape: s, slots: unsafe.Pointer(&slots[0]), slotRoom: uint8(len(slots))}
}

// define is SetField, but gives a new name a slot, where a Cache can find it.
func (t *Table) define(l *State, name string, v Value) {
	if t.hash == nil && len(t.shape.keys) < maxFields && t.shape.find(name, hashString(name)) < 0 {
		t.extend(l.childShape(t.shape, name), v)
	} else {
		t.SetField(name, v)
	}
}

// unsupported is the code of a function that needs an interpreter.
func unsupported(l *State, _ int, _, _, _, _ Value) (Value, int) {
	panic(l.fault("'" + l.Running().native.name + "' is not available in compiled Lua"))
}

// The helpers below check argument i, counted from 1, of the n that a library
// function got. Its value is v.

func (l *State) checkAny(i, n int) {
	if i > n {
		panic(l.argError(i, "value expected"))
	}
}

func (l *State) checkTable(v Value, i, n int) *Table {
	if !v.IsTable() {
		panic(l.typeError(v, i, n, "table"))
	}
	return v.AsTable()
}

func (l *State) checkFunction(v Value, i, n int) {
	if !v.IsFunction() {
		panic(l.typeError(v, i, n, "function"))
	}
}

func (l *State) checkNumber(v Value, i, n int) Num {
	number, ok := l.toNumber(v)
	if !ok {
		panic(l.typeError(v, i, n, "number"))
	}
	return number
}

func (l *State) checkFloat(v Value, i, n int) float64 {
	return guardFloat(l, v, i, n, (*State).checkNumber)
}

func guardFloat(l *State, v Value, i, n int, slow func(*State, Value, int, int) Num) float64 {
	if v.IsFloat() {
		return v.n
	}
	return slow(l, v, i, n).f
}

func (l *State) checkInt(v Value, i, n int) int64 { return guardInt(l, v, i, n, (*State).convertInt) }

func guardInt(l *State, v Value, i, n int, slow func(*State, Value, int, int) int64) int64 {
	if v.IsInt() {
		return v.AsInt()
	}
	return slow(l, v, i, n)
}

func (l *State) convertInt(v Value, i, n int) int64 {
	number := Num{f: v.n}
	if !v.IsFloat() {
		number = l.checkNumber(v, i, n)
	}
	switch {
	case number.IsInt():
		return number.Int()
	case !l.dialect.HasIntegers():
		return truncate(number.f)
	}
	whole, ok := FloatToInt(number.f)
	if !ok {
		panic(l.argError(i, "number has no integer representation"))
	}
	return whole
}

func (l *State) optInt(v Value, i int, otherwise int64) int64 {
	if v.IsNil() {
		return otherwise
	}
	return l.checkInt(v, i, i)
}

func (l *State) checkString(v Value, i, n int) string {
	return guardString(l, v, i, n, Value.Text, (*State).convertString)
}

func guardString(l *State, v Value, i, n int, text func(Value) (string, bool), slow func(*State, Value, int, int) string) string {
	if s, ok := text(v); ok {
		return s
	}
	return slow(l, v, i, n)
}

func (l *State) convertString(v Value, i, n int) string {
	s, ok := l.toText(v)
	if !ok {
		panic(l.typeError(v, i, n, "string"))
	}
	return s
}

func (l *State) optString(v Value, i int, otherwise string) string {
	if v.IsNil() {
		return otherwise
	}
	return l.checkString(v, i, i)
}

// checkOption returns v, which must be one of the options. Nil gives the first.
func (l *State) checkOption(v Value, i int, options ...string) string {
	s := l.optString(v, i, options[0])
	for _, option := range options {
		if s == option {
			return s
		}
	}
	panic(l.argError(i, "invalid option '"+s+"'"))
}
