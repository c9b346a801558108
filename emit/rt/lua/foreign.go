package lua

import (
	"iter"
	"unsafe"
)

// A Foreign keeps the contents and the metatable of a table somewhere else: in a
// host's own table, in a typed struct, or weakly. Its methods are raw. A key is
// never nil or NaN, and a whole number is always an integer.
type Foreign interface {
	Get(key Value) Value
	Set(key, v Value)
	// Next returns the pair after a key, which may have been removed meanwhile, or
	// the first pair for nil. After the last one, the key that it returns is nil.
	Next(key Value) (next, v Value)
	Len() int64
	Metatable() *Table
	SetMetatable(meta *Table)
}

// A foreign table has no array and no fields, so that every inlined guard fails.
// Its hash part and its metatable are these, which are empty and never change, but
// send the next tests on to a slow path. Its slots point to its Foreign.
var (
	noEntries = hashPart{buckets: make([]int32, 1)}
	elsewhere = Table{shape: &emptyShape, hash: &noEntries}
)

// A ForeignTable is room for a table and its Foreign, to be embedded in whatever owns them.
type ForeignTable struct {
	table    Table
	contents Foreign
}

// Open returns the table, whose contents are those of f.
func (r *ForeignTable) Open(f Foreign) *Table {
	r.table.flags = embedded
	r.Adopt(&r.table, f)
	return &r.table
}

// Adopt makes f the keeper of an existing table, and drops what that held.
func (r *ForeignTable) Adopt(t *Table, f Foreign) {
	r.contents = f
	t.reset()
	t.slots, t.meta, t.flags = unsafe.Pointer(&r.contents), &elsewhere, t.flags|foreign
	if t.hash == nil {
		t.hash = &noEntries
	}
}

// Foreign returns the keeper of t, or nil for an ordinary table.
func (t *Table) Foreign() Foreign {
	if t.flags&foreign == 0 {
		return nil
	}
	return t.keeper()
}

func (t *Table) keeper() Foreign { return *(*Foreign)(t.slots) }

// nextForeign is Next for a foreign table.
func (t *Table) nextForeign(key Value) (next, v Value) {
	if i, ok := key.Int(); ok {
		key = Int(i)
	}
	return t.keeper().Next(key)
}

// Places visits the pairs of an ordinary table and, with nil, the removed keys
// from which a traversal may yet go on. Whoever moves t elsewhere needs both.
func (t *Table) Places() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		for i, v := range t.wholeArray() {
			if !v.IsNil() && !yield(Int(int64(i+1)), v) {
				return
			}
		}
		for i, key := range t.shape.keys {
			if !yield(String(key.name), *t.slot(i)) {
				return
			}
		}
		for i := 0; t.hash != nil && i < len(t.hash.entries); i++ {
			// An integer's old entry stays when it moves to the array.
			if e := t.hash.entries[i]; (!e.value.IsNil() || t.Get(e.key).IsNil()) && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Sizes returns about how many items and how many other keys an ordinary table has.
func (t *Table) Sizes() (items, others int) {
	if others = len(t.shape.keys); t.hash != nil {
		others += len(t.hash.entries)
	}
	return int(t.length), others
}

// OpenAlias is Open for a table that may be one of several for the same contents. All
// that have the same identity are one table to Lua, which saves keeping track of them.
func (r *ForeignTable) OpenAlias(f Foreign, identity unsafe.Pointer) *Table {
	t := &r.table
	r.contents, t.slots, t.array = f, unsafe.Pointer(&r.contents), identity
	t.shape, t.meta, t.hash, t.flags = &emptyShape, &elsewhere, &noEntries, embedded|foreign|alias
	return t
}

// BecomeAlias gives a foreign table an identity as OpenAlias does. It reports false if the
// script may depend on the table's own address: then it must stay the only one for its contents.
func (t *Table) BecomeAlias(identity unsafe.Pointer) bool {
	if t.flags&identified == 0 {
		t.array, t.flags = identity, t.flags|alias
	}
	return t.flags&alias != 0
}

func (v Value) isAlias() bool { return v.IsTable() && v.AsTable().flags&alias != 0 }

// Place returns a number that tells an object from all others that are alive.
func (v Value) Place() uintptr {
	if v.isVector() { // which has none
		return 0
	}
	if v.isAlias() {
		return uintptr(v.AsTable().array)
	}
	if v.IsTable() {
		v.AsTable().flags |= identified
	}
	return uintptr(v.p)
}

// areAliases reports whether two different Tables are one Lua table.
func areAliases(a, b *Table) bool { return a.flags&b.flags&alias != 0 && a.array == b.array }
