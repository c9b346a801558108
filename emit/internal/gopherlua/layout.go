package gopherlua

import (
	"reflect"
	"unsafe"

	gopher "github.com/yuin/gopher-lua"
)

// gopher-lua's API hashes a key twice to set it or to step past it, and checks
// much to read an argument. This file reaches the fields behind it, if they are as in
// the version that it was written for. With any other, all goes through the API.

// tableParts is a gopher.LTable.
type tableParts struct {
	Metatable gopher.LValue

	array   []gopher.LValue
	dict    map[gopher.LValue]gopher.LValue
	strdict map[string]gopher.LValue
	keys    []gopher.LValue // all that dict and strdict have ever held, in order
	k2i     map[gopher.LValue]int
}

var knowsTables = hasSameFields(reflect.TypeFor[tableParts](), reflect.TypeFor[gopher.LTable]())

func hasSameFields(ours, theirs reflect.Type) bool {
	same := ours.NumField() == theirs.NumField()
	for i := 0; same && i < ours.NumField(); i++ {
		same = ours.Field(i).Name == theirs.Field(i).Name && ours.Field(i).Type == theirs.Field(i).Type
	}
	return same
}

func partsOf(t *gopher.LTable) *tableParts { return (*tableParts)(unsafe.Pointer(t)) }

// setString is RawSetString.
func setString(t *gopher.LTable, key string, v gopher.LValue) {
	if knowsTables && v != gopher.LNil {
		if fields := partsOf(t).strdict; len(fields) > 0 {
			before := len(fields)
			if fields[key] = v; len(fields) == before {
				return // the key is listed already
			}
		}
	}
	t.RawSetString(key, v)
}

// newTable is CreateTable, with room for the list of keys too.
func newTable(state *gopher.LState, items, others int) *gopher.LTable {
	t := state.CreateTable(items, others)
	if knowsTables && others > 0 {
		partsOf(t).keys, partsOf(t).k2i = make([]gopher.LValue, 0, others), make(map[gopher.LValue]int, others)
	}
	return t
}

// addString is RawSet for a table from newTable, a string that it never had, and a value that is not nil.
func addString(t *gopher.LTable, key, v gopher.LValue) {
	if parts := partsOf(t); knowsTables && parts.k2i != nil && parts.strdict != nil {
		parts.strdict[string(key.(gopher.LString))], parts.k2i[key] = v, len(parts.keys)
		parts.keys = append(parts.keys, key)
	} else {
		t.RawSet(key, v)
	}
}

// stackLayout has the offsets that lead from a gopher.LState to the arguments of a call.
type stackLayout struct {
	registers, values, top, frame, base uintptr
	isKnown                             bool
}

var stack = findStack()

func findStack() (s stackLayout) {
	s.isKnown = true
	// A nil type asks for any pointer to a struct, and gives that struct.
	find := func(in reflect.Type, name string, want reflect.Type) (uintptr, reflect.Type) {
		field, found := in.FieldByName(name)
		if found && want == nil && field.Type.Kind() == reflect.Pointer && field.Type.Elem().Kind() == reflect.Struct {
			return field.Offset, field.Type.Elem()
		}
		s.isKnown = s.isKnown && found && field.Type == want
		return field.Offset, in
	}
	var registers, frame reflect.Type
	s.registers, registers = find(reflect.TypeFor[gopher.LState](), "reg", nil)
	s.frame, frame = find(reflect.TypeFor[gopher.LState](), "currentFrame", nil)
	s.values, _ = find(registers, "array", reflect.TypeFor[[]gopher.LValue]())
	s.top, _ = find(registers, "top", reflect.TypeFor[int]())
	s.base, _ = find(frame, "LocalBase", reflect.TypeFor[int]())
	return s
}

// arguments returns those of the Go function that a state is running. They are valid until it does anything else.
func arguments(state *gopher.LState) []gopher.LValue {
	if !stack.isKnown {
		return copyArguments(state)
	}
	registers := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(state), stack.registers))
	frame := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(state), stack.frame))
	values := *(*[]gopher.LValue)(unsafe.Add(registers, stack.values))
	return values[*(*int)(unsafe.Add(frame, stack.base)):*(*int)(unsafe.Add(registers, stack.top))]
}

func copyArguments(state *gopher.LState) []gopher.LValue {
	args := make([]gopher.LValue, state.GetTop())
	for i := range args {
		args[i] = state.Get(i + 1)
	}
	return args
}
