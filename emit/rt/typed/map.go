package typed

import (
	"iter"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// An orderedHash is a hash table that keeps the order of insertion. A removed key
// keeps its entry until the next rebuild, so a traversal can go on past it.
type orderedHash[K comparable, V any] struct {
	entries []orderedEntry[K, V]
	buckets []int32 // the first entry of each chain, plus 1
}

type orderedEntry[K comparable, V any] struct {
	key   K
	value core.Opt[V]
	hash  uint32
	next  int32 // the next entry of the chain, plus 1
}

// find returns the place of a key's value, or nil.
func (h *orderedHash[K, V]) find(key K, hash uint32) *core.Opt[V] {
	if len(h.buckets) == 0 {
		return nil
	}
	for i := h.buckets[hash&uint32(len(h.buckets)-1)]; i != 0; {
		e := &h.entries[i-1]
		if e.hash == hash && e.key == key {
			return &e.value
		}
		i = e.next
	}
	return nil
}

func (h *orderedHash[K, V]) get(key K, hash uint32) (v core.Opt[V]) {
	if place := h.find(key, hash); place != nil {
		return *place
	}
	return v
}

func (h *orderedHash[K, V]) put(key K, hash uint32, v core.Opt[V]) {
	if place := h.find(key, hash); place != nil {
		*place = v
	} else if v.OK {
		h.add(key, hash, v)
	}
}

func (h *orderedHash[K, V]) full() bool { return len(h.entries) == cap(h.entries) }

// add appends an entry for a key that has none.
func (h *orderedHash[K, V]) add(key K, hash uint32, v core.Opt[V]) {
	if h.full() {
		h.rebuild()
	}
	first := &h.buckets[hash&uint32(len(h.buckets)-1)]
	h.entries = append(h.entries, orderedEntry[K, V]{key, v, hash, *first})
	*first = int32(len(h.entries))
}

// rebuild drops removed keys and makes room.
func (h *orderedHash[K, V]) rebuild() {
	old, live := h.entries, 0
	for i := range old {
		if old[i].value.OK {
			live++
		}
	}
	h.entries, h.buckets = make([]orderedEntry[K, V], 0, hashing.RoomFor(live)), make([]int32, 2*hashing.RoomFor(live))
	for i := range old {
		if e := &old[i]; e.value.OK {
			h.add(e.key, e.hash, e.value)
		}
	}
}

// A Map is a table whose keys are all strings or all pointers, in the order of
// insertion. The zero Map is empty.
type Map[K comparable, V any] struct {
	table orderedHash[K, V]
}

func hashKey[K comparable](key K) uint32 {
	if unsafe.Sizeof(key) == unsafe.Sizeof("") {
		return hashing.String(*(*string)(unsafe.Pointer(&key)))
	}
	return hashing.Word(uint64(*(*uintptr)(unsafe.Pointer(&key))))
}

// Get returns m[key].
func (m *Map[K, V]) Get(key K) (v core.Opt[V]) {
	if place := m.table.find(key, hashKey(key)); place != nil {
		return *place
	}
	return v
}

// At returns m[key], or the zero V if that is nil.
func (m *Map[K, V]) At(key K) V { return m.Get(key).V }

// Must returns m[key], or raises f if that is nil.
func (m *Map[K, V]) Must(key K, f core.Fault) V { return m.Get(key).Must(f) }

// Put sets m[key] to v.
func (m *Map[K, V]) Put(key K, v core.Opt[V]) { m.table.put(key, hashKey(key), v) }

// Set sets m[key] to v, which is not nil.
func (m *Map[K, V]) Set(key K, v V) { m.Put(key, core.Opt[V]{V: v, OK: true}) }

// Delete sets m[key] to nil.
func (m *Map[K, V]) Delete(key K) { m.Put(key, core.Opt[V]{}) }

// All is pairs.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for i := 0; i < len(m.table.entries); i++ {
			if e := &m.table.entries[i]; e.value.OK && !yield(e.key, e.value.V) {
				return
			}
		}
	}
}
