// Package hashing hashes the keys of typed and dynamic tables, and sizes their parts.
package hashing

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

// Hashes differ from run to run, so that input cannot be made to collide. No
// order that a script can see depends on them.
var (
	longSeed          = maphash.MakeSeed()
	lowSeed, highSeed = rand.Uint64(), rand.Uint64()
)

// String never returns 0, which a Cache takes for "not yet computed".
func String(s string) uint32 {
	var low, high uint64
	switch n := len(s); {
	case n > 16:
		return uint32(maphash.String(longSeed, s)) | 1<<31
	case n >= 8:
		low, high = load64(s), load64(s[n-8:])
	case n >= 4:
		low, high = load32(s), load32(s[n-4:])
	case n > 0:
		low = uint64(s[0]) | uint64(s[n>>1])<<8 | uint64(s[n-1])<<16
	}
	return Word(fold(low^lowSeed, high^highSeed)+uint64(len(s))) | 1<<31
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

func Word(w uint64) uint32 { return uint32(fold(w^lowSeed, 0x9e3779b97f4a7c15)) }
