package lua

import "unsafe"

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

// Vacancies visits the keys that were removed from t, from which a traversal may yet
// go on, in their places among the others. Whoever moves t elsewhere needs them.
func (t *Table) Vacancies(visit func(key, v Value)) {
	for i, key := range t.shape.keys {
		visit(String(key.name), *t.slot(i))
	}
	if t.hash != nil {
		for _, e := range t.hash.entries {
			visit(e.key, e.value)
		}
	}
}
