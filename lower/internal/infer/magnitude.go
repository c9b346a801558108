package infer

import "github.com/gimbal-lua/gimbal/parse"

// A type bounds its integers. Where a number may be an integer or a float, the
// integers are mostly initial values such as 0. While they are small, float
// arithmetic on them is exact, and needs no test of which they are.

const (
	wordBits  = 64
	exactBits = 53
	// lengthBits bounds the length of a string or a typed list, which must fit in memory.
	lengthBits = 44
)

// bitCount returns how many bits the magnitude of any integer in t fits in.
func (t Type) bitCount() int {
	switch {
	case t.Has(String | Object):
		return wordBits
	case t.Has(Int):
		return wordBits - int(t.spare)
	}
	return 0
}

// FitsFloat reports whether a float holds each number in t exactly.
func (t Type) FitsFloat() bool { return t.bitCount() <= exactBits }

func (t Type) withBits(count int) Type {
	t.spare = uint8(wordBits - min(count, wordBits))
	return t
}

// joinSpare lets a bound grow in a few large steps, so that a counter soon has none.
func joinSpare(a, b Type) uint8 {
	switch {
	case !a.Has(Int):
		return b.spare
	case !b.Has(Int) || b.spare >= a.spare:
		return a.spare
	}
	for _, count := range [...]uint8{12, 24, 48} {
		if b.spare >= wordBits-count {
			return wordBits - count
		}
	}
	return 0
}

// resultBits bounds the integer result of an arithmetic operator.
func resultBits(op parse.Op, left, right Type) int {
	a, b := left.bitCount(), right.bitCount()
	switch op {
	case parse.Neg:
		return a
	case parse.Mod:
		return b
	case parse.Mul:
		return a + b
	}
	return max(a, b) + 1
}
