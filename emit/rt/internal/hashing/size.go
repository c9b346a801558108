package hashing

import "math/bits"

// MaxArray is the greatest key that an array may hold.
const MaxArray = 1 << 30

// KeyCounts counts integer keys: element b those in (2^(b-1), 2^b].
type KeyCounts [31]int

func (c *KeyCounts) Add(key int64) {
	if uint64(key-1) < MaxArray {
		c[bits.Len64(uint64(key-1))]++
	}
}

// DenseSize returns the largest power of two n for which over a quarter of the
// keys 1 to n are set, given so many in the array already, or 0.
func (c *KeyCounts) DenseSize(total int) (size int) {
	for b, count := range c {
		if total += count; count > 0 && total > 1<<b/4 {
			size = 1 << b
		}
	}
	return size
}

// RoomFor returns a size of hash table that leaves at least a third free.
func RoomFor(live int) int { return max(4, 1<<bits.Len(uint(live+live/2))) }
