package lua

import (
	"iter"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A Keyed is a table with keys of any type and typed values. The zero Keyed is empty.
type Keyed[V any] struct {
	// Most sets of objects are small, and a list is then much cheaper than a table.
	few    []Value // the key of each of values, while all are tables and none has been deleted
	places *Table  // or else the index of each key in values
	values []V
	free   []int64
}

const fewKeys = 8

// ValidKey returns a key, or raises an error if no table can have it.
func ValidKey(at core.Site, key Value) Value {
	if key.IsNil() || key.IsFloat() && key.AsFloat() != key.AsFloat() {
		core.Raise(at, badKey(key))
	}
	return key
}

func (m *Keyed[V]) place(key Value) (int64, bool) {
	if m.places != nil {
		return m.places.Get(key).Int()
	}
	if key.IsTable() {
		for i, other := range m.few {
			if other.p == key.p || areAliases(other.AsTable(), key.AsTable()) {
				return int64(i), true
			}
		}
	}
	return 0, false
}

// hash moves the keys from the list to a table.
func (m *Keyed[V]) hash() {
	if m.places == nil {
		m.places = NewTable()
		for i, key := range m.few {
			m.places.Set(key, Int(int64(i)))
		}
		m.few = nil
	}
}

// Get returns m[key].
func (m *Keyed[V]) Get(key Value) (v core.Opt[V]) {
	if i, ok := m.place(key); ok {
		return core.Some(m.values[i])
	}
	return v
}

// At returns m[key], or the zero V if that is nil.
func (m *Keyed[V]) At(key Value) V { return m.Get(key).V }

// Must returns m[key], or raises f if that is nil.
func (m *Keyed[V]) Must(key Value, f core.Fault) V { return m.Get(key).Must(f) }

// Set sets m[key] to v, which is not nil.
func (m *Keyed[V]) Set(key Value, v V) {
	i, ok := m.place(key)
	if !ok && m.places == nil && key.IsTable() && len(m.few) < fewKeys {
		if m.few == nil {
			m.few, m.values = make([]Value, 0, fewKeys/2), make([]V, 0, fewKeys/2)
		}
		m.few, m.values = append(m.few, key), append(m.values, v)
		return
	}
	if !ok {
		m.hash()
		if last := len(m.free) - 1; last >= 0 {
			i, m.free = m.free[last], m.free[:last]
		} else {
			i, m.values = int64(len(m.values)), append(m.values, v)
		}
		m.places.Set(key, Int(i))
	}
	m.values[i] = v
}

// Delete sets m[key] to nil.
func (m *Keyed[V]) Delete(key Value) {
	if i, ok := m.place(key); ok {
		m.hash()
		var zero V
		m.values[i], m.free = zero, append(m.free, i)
		m.places.Set(key, Value{})
		m.places.release(key)
	}
}

// Put sets m[key] to v.
func (m *Keyed[V]) Put(key Value, v core.Opt[V]) {
	if v.OK {
		m.Set(key, v.V)
	} else {
		m.Delete(key)
	}
}

// KeyAsFloat returns a key as a dialect without integers has it.
func KeyAsFloat(key Value) Value {
	if key.IsInt() {
		return Float(float64(key.AsInt()))
	}
	return key
}

// All is pairs.
func (m *Keyed[V]) All() iter.Seq2[Value, V] {
	return func(yield func(Value, V) bool) {
		if m.places == nil {
			for _, key := range m.few {
				if i, ok := m.place(key); ok && !yield(key, m.values[i]) {
					return
				}
			}
			return
		}
		for key, i := range m.places.All() {
			if !yield(key, m.values[i.AsInt()]) {
				return
			}
		}
	}
}
