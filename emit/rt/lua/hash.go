package lua

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// hashOther hashes a key that is not a string.
func hashOther(key Value) uint32 { return hashing.Word(key.bits() + uint64(key.Place())) }

// A hashPart holds the keys of a table that are neither in its array nor in its
// shape, in the order of their insertion. A removed key keeps its entry, with a
// nil value, until the next rebuild, so that a traversal can go on from it.
type hashPart struct {
	entries []entry
	buckets []int32 // the first entry of each chain, plus 1
	indices int     // entries whose key is a positive integer
	anchors *anchor
}

type entry struct {
	key, value Value
	hash       uint32
	next       int32 // the next entry of the chain, plus 1
}

func (h *hashPart) chain(hash uint32) *int32 {
	return &h.buckets[int(hash&(1<<31-1))&(len(h.buckets)-1)]
}

// findString returns the position of the key's entry, or -1.
func (h *hashPart) findString(key string, hash uint32) int {
	for i := *h.chain(hash); i != 0; {
		e := &h.entries[i-1]
		if e.hash == hash && e.key.IsText(key) {
			return int(i - 1)
		}
		i = e.next
	}
	return -1
}

// findOther is findString for any other key. A whole float must have been made
// an integer.
func (h *hashPart) findOther(key Value) int {
	hash := hashOther(key)
	for i := *h.chain(hash); i != 0; {
		e := &h.entries[i-1]
		if e.key.p == key.p && e.key.bits() == key.bits() || e.hash == hash && RawEqual(e.key, key) {
			return int(i - 1)
		}
		i = e.next
	}
	return -1
}

// release lets go of an object that has been removed as a key of t. Its entry keeps only the address.
func (t *Table) release(key Value) {
	if h := t.hash; h != nil && key.isObject() {
		if i := h.findOther(key); i >= 0 {
			h.entries[i].key = released(key)
		}
	}
}

func released(key Value) Value { return Value{n: math.Float64frombits(uint64(key.Place()))} }

// findReleased is findOther for a key that has been released.
func (h *hashPart) findReleased(key Value) int {
	for i := *h.chain(hashOther(key)); i != 0; i = h.entries[i-1].next {
		if e := &h.entries[i-1]; e.key.IsNil() && e.key.bits() == released(key).bits() {
			return int(i - 1)
		}
	}
	return -1
}

func (h *hashPart) full() bool { return len(h.entries) == cap(h.entries) }

// add appends an entry for a key that has none.
func (h *hashPart) add(key, value Value, hash uint32) {
	if h.full() {
		h.rebuild()
	}
	first := h.chain(hash)
	h.entries = append(h.entries, entry{key, value, hash, *first})
	*first = int32(len(h.entries))
	if key.IsInt() && key.AsInt() > 0 {
		h.indices++
	}
}

// rebuild drops removed keys and leaves at least a third of the room free.
func (h *hashPart) rebuild() {
	old, live := h.entries, 0
	for i := range old {
		if !old[i].value.IsNil() {
			live++
		}
	}
	size := hashing.RoomFor(live)
	if size == cap(old) {
		h.entries = old[:0]
		clear(h.buckets)
	} else {
		h.entries, h.buckets = make([]entry, 0, size), make([]int32, 2*size)
	}
	h.indices = 0
	for i := range old {
		if e := &old[i]; !e.value.IsNil() {
			h.add(e.key, e.value, e.hash)
		}
	}
	if size == cap(old) {
		clear(old[live:])
	} else if cap(old) == firstEntries { // which live as long as h
		clear(old)
	}
}

const firstEntries = 4

// newHashPart makes a small hash part in one allocation.
func newHashPart() *hashPart {
	h := new(struct {
		hashPart
		room   [firstEntries]entry
		chains [2 * firstEntries]int32
	})
	h.entries, h.buckets = h.room[:0], h.chains[:]
	return &h.hashPart
}
