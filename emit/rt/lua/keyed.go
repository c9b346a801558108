package lua

import (
	"iter"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A Keyed is a table with keys of any type and typed values. The zero Keyed is empty.
type Keyed[V any] struct {
	places *Table // gives each key its index in values
	values []V
	free   []int64
}

// ValidKey returns a key, or raises an error if no table can have it.
func ValidKey(at core.Site, key Value) Value {
	if key.IsNil() || key.IsFloat() && key.AsFloat() != key.AsFloat() {
		core.Raise(at, badKey(key))
	}
	return key
}

func (m *Keyed[V]) place(key Value) (int64, bool) {
	if m.places == nil {
		return 0, false
	}
	return m.places.Get(key).Int()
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
	if !ok {
		if m.places == nil {
			m.places = NewTable()
		}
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
			return
		}
		for key, i := range m.places.All() {
			if !yield(key, m.values[i.AsInt()]) {
				return
			}
		}
	}
}
