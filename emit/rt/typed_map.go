package rt

import (
	"iter"
	"math/bits"
	"unsafe"
)

// An orderedHash is a hash table that keeps the order of insertion. A removed key
// keeps its entry until the next rebuild, so a traversal can go on past it.
type orderedHash[K comparable, V any] struct {
	entries []orderedEntry[K, V]
	buckets []int32 // the first entry of each chain, plus 1
}

type orderedEntry[K comparable, V any] struct {
	key   K
	value Opt[V]
	hash  uint32
	next  int32 // the next entry of the chain, plus 1
}

// find returns the place of a key's value, or nil.
func (h *orderedHash[K, V]) find(key K, hash uint32) *Opt[V] {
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

func (h *orderedHash[K, V]) get(key K, hash uint32) (v Opt[V]) {
	if place := h.find(key, hash); place != nil {
		return *place
	}
	return v
}

func (h *orderedHash[K, V]) put(key K, hash uint32, v Opt[V]) {
	if place := h.find(key, hash); place != nil {
		*place = v
	} else if v.OK {
		h.add(key, hash, v)
	}
}

func (h *orderedHash[K, V]) full() bool { return len(h.entries) == cap(h.entries) }

// add appends an entry for a key that has none.
func (h *orderedHash[K, V]) add(key K, hash uint32, v Opt[V]) {
	if h.full() {
		h.rebuild()
	}
	first := &h.buckets[hash&uint32(len(h.buckets)-1)]
	h.entries = append(h.entries, orderedEntry[K, V]{key, v, hash, *first})
	*first = int32(len(h.entries))
}

// roomFor returns a size of hash table that leaves at least a third free.
func roomFor(live int) int { return max(4, 1<<bits.Len(uint(live+live/2))) }

// rebuild drops removed keys and makes room.
func (h *orderedHash[K, V]) rebuild() {
	old, live := h.entries, 0
	for i := range old {
		if old[i].value.OK {
			live++
		}
	}
	h.entries, h.buckets = make([]orderedEntry[K, V], 0, roomFor(live)), make([]int32, 2*roomFor(live))
	for i := range old {
		if e := &old[i]; e.value.OK {
			h.add(e.key, e.hash, e.value)
		}
	}
}

// A Map is a table whose keys are all strings or all pointers, in the order of
// insertion. The zero Map is empty. It is for generated code only.
type Map[K comparable, V any] struct {
	table orderedHash[K, V]
}

func hashKey[K comparable](key K) uint32 {
	if unsafe.Sizeof(key) == unsafe.Sizeof("") {
		return hashString(*(*string)(unsafe.Pointer(&key)))
	}
	return hashWord(uint64(*(*uintptr)(unsafe.Pointer(&key))))
}

// Get returns m[key].
func (m *Map[K, V]) Get(key K) (v Opt[V]) {
	if place := m.table.find(key, hashKey(key)); place != nil {
		return *place
	}
	return v
}

// At returns m[key], or the zero V if that is nil.
func (m *Map[K, V]) At(key K) V { return m.Get(key).V }

// Must returns m[key], or raises f if that is nil.
func (m *Map[K, V]) Must(key K, f Fault) V { return m.Get(key).Must(f) }

// Put sets m[key] to v.
func (m *Map[K, V]) Put(key K, v Opt[V]) { m.table.put(key, hashKey(key), v) }

// Set sets m[key] to v, which is not nil.
func (m *Map[K, V]) Set(key K, v V) { m.Put(key, Opt[V]{v, true}) }

// Delete sets m[key] to nil.
func (m *Map[K, V]) Delete(key K) { m.Put(key, Opt[V]{}) }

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
