package lua

import (
	"strings"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// A Builtin is a function of the standard library.
type Builtin struct {
	Name string // with its library, as in "string.rep"
	Code Code
	In   dialects
}

func (f *Builtin) key() string { return f.Name[strings.IndexByte(f.Name, '.')+1:] }

func (f *Builtin) Function() Value { return (&Function{Code: f.Code, Builtin: f}).Box() }

// dialects is a set of them.
type dialects uint8

const (
	In51   dialects = 1 << core.Lua51
	InJIT  dialects = 1 << core.LuaJIT
	InLuau dialects = 1 << core.Luau
	In52   dialects = 1 << core.Lua52
	In53   dialects = 1 << core.Lua53
	In54   dialects = 1 << core.Lua54
	In55   dialects = 1 << core.Lua55

	Since54  = In54 | In55
	Since53  = In53 | Since54
	Since52  = In52 | Since53
	Before52 = In51 | InJIT | InLuau
	InAll    = Before52 | Since52
)

func (l *State) IsIn(set dialects) bool { return set>>l.Dialect()&1 != 0 }

func (l *State) Register(name string, library *Table) {
	l.GlobalTable.Define(l, name, library.Box())
	l.Loaded.Define(l, name, library.Box())
}

// NewLibrary returns a table of the functions that the dialect has.
func (l *State) NewLibrary(natives []Builtin) *Table {
	const spareSlots = 16
	s := &shape{keys: make([]fieldKey, 0, len(natives)+spareSlots)}
	slots, functions := make([]Value, len(natives)+spareSlots), make([]Function, len(natives))
	for i := range natives {
		if f := &natives[i]; l.IsIn(f.In) {
			functions[i] = Function{Code: f.Code, Builtin: f}
			slots[len(s.keys)] = functions[i].Box()
			s.addKey(f.key())
		}
	}
	return &Table{shape: s, slots: unsafe.Pointer(&slots[0]), slotRoom: uint8(len(slots))}
}

// Define is SetField, but gives a new name a slot, where a Cache can find it.
func (t *Table) Define(l *State, name string, v Value) {
	if t.hash == nil && len(t.shape.keys) < maxFields && t.shape.find(name, hashing.String(name)) < 0 {
		t.extend(l.childShape(t.shape, name), v)
	} else {
		t.SetField(name, v)
	}
}
