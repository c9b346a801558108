package eval

import (
	"iter"
	"slices"
)

// A Table keeps its entries in the order in which they were first set.
type Table struct {
	// Meta is the metatable, or nil.
	Meta *Table
	// Missing, if set, is asked for a key that the table lacks, before its
	// metatable is. It lets a host fill a table only as far as it is read.
	Missing func(m *Machine, key Value) Value
	// Frozen makes a write from Lua end the run.
	Frozen bool

	array   []Value
	entries []entry
	byName  map[string]int // built once entries are too many to search
}

type entry struct{ key, value Value }

const mostSearched = 8

// Value returns t as a Lua value.
func (t *Table) Value() Value { return Value{kind: tableKind, ref: t} }

// Len returns the length of the sequence at the keys from 1.
func (t *Table) Len() int { return len(t.array) }

// Get returns the value at key, with no metamethods and without asking Missing.
func (t *Table) Get(key Value) Value {
	if i, ok := key.whole(); ok && 1 <= i && i <= int64(len(t.array)) {
		return t.array[i-1]
	}
	if i := t.find(key); i >= 0 {
		return t.entries[i].value
	}
	return Value{}
}

// Field is [Table.Get] for a string key.
func (t *Table) Field(name string) Value {
	if i := t.findName(name); i >= 0 {
		return t.entries[i].value
	}
	return Value{}
}

// Set stores value at key, with no metamethods.
func (t *Table) Set(key, value Value) {
	if i, ok := key.whole(); ok && 1 <= i && i <= int64(len(t.array))+1 {
		t.setItem(int(i-1), value)
		return
	}
	if i := t.find(key); i >= 0 {
		t.entries[i].value = value
		return
	}
	if value.IsNil() {
		return
	}
	if t.entries == nil {
		t.entries = make([]entry, 0, 4)
	}
	t.entries = append(t.entries, entry{key, value})
	t.indexNames()
}

// SetField is [Table.Set] for a string key.
func (t *Table) SetField(name string, value Value) { t.Set(String(name), value) }

// All yields the sequence and then the other entries.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for i, value := range t.array {
			if !value.IsNil() && !yield(Int(int64(i+1)), value) {
				return
			}
		}
		for _, e := range t.entries {
			if !e.value.IsNil() && !yield(e.key, e.value) {
				return
			}
		}
	}
}

func (t *Table) setItem(i int, value Value) {
	if i < len(t.array) {
		t.array[i] = value
		for len(t.array) > 0 && t.array[len(t.array)-1].IsNil() {
			t.array = t.array[:len(t.array)-1]
		}
		return
	}
	// Items that were set out of order join the sequence once it reaches them.
	for !value.IsNil() {
		t.array = append(t.array, value)
		next := t.find(Int(int64(len(t.array) + 1)))
		if next < 0 {
			return
		}
		value, t.entries[next].value = t.entries[next].value, Value{}
	}
}

func (t *Table) find(key Value) int {
	if name, ok := key.Text(); ok {
		return t.findName(name)
	}
	return slices.IndexFunc(t.entries, func(e entry) bool { return RawEqual(e.key, key) })
}

func (t *Table) findName(name string) int {
	if t.byName != nil {
		return t.byName[name] - 1
	}
	for i := range t.entries {
		if key, ok := t.entries[i].key.Text(); ok && key == name {
			return i
		}
	}
	return -1
}

// indexNames brings byName, which counts from 1, up to date with the last entry.
func (t *Table) indexNames() {
	if len(t.entries) <= mostSearched {
		return
	}
	from := len(t.entries) - 1
	if t.byName == nil {
		t.byName, from = map[string]int{}, 0
	}
	for i := from; i < len(t.entries); i++ {
		if name, ok := t.entries[i].key.Text(); ok {
			t.byName[name] = i + 1
		}
	}
}
