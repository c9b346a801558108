package lua

import (
	"math/bits"
	"math/rand/v2"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A generator is Blackman and Vigna's xoshiro256**, seeded as Lua 5.4 seeds it.
type generator struct {
	words      [4]uint64
	repeatable bool // the host gave a seed
}

// start seeds s as the dialect's interpreter does: the older ones always start alike.
func (s *generator) start(d core.Dialect) {
	if d >= core.Lua54 || d == core.Luau {
		s.Seed(rand.Int64(), rand.Int64())
	} else {
		s.Seed(0, 0)
	}
}

func (s *generator) fix(seed int64) {
	s.Seed(seed, 0)
	s.repeatable = true
}

// Arbitrary returns a seed for a script that asks for any. If the host gave one, it follows from that.
func (s *generator) Arbitrary() int64 {
	if s.repeatable {
		return int64(s.Next())
	}
	return rand.Int64()
}

// Seed is math.randomseed.
func (s *generator) Seed(a, b int64) {
	s.words = [4]uint64{uint64(a), 0xff, uint64(b), 0}
	for range 16 {
		s.Next()
	}
}

// Next returns 64 random bits.
func (s *generator) Next() uint64 {
	w := &s.words
	a, b, c, d := w[0], w[1], w[2]^w[0], w[3]^w[1]
	w[0], w[1], w[2], w[3] = a^d, b^c, c^b<<17, bits.RotateLeft64(d, 45)
	return bits.RotateLeft64(b*5, 7) * 9
}

// Random is math.random().
func (l *State) Random() float64 { return float64(float64(int64(l.Generator.Next()>>11)) * 0x1p-53) }

// Between draws from low to high inclusive, without bias.
func (s *generator) Between(low, high int64) int64 {
	span := uint64(high - low)
	mask := uint64(1)<<bits.Len64(span) - 1
	for {
		if r := s.Next() & mask; r <= span {
			return low + int64(r)
		}
	}
}
