package lua

import "math/bits"

// A xoshiro is Blackman and Vigna's xoshiro256**, seeded as Lua 5.4 seeds it.
type xoshiro [4]uint64

func (s *xoshiro) Seed(a, b int64) {
	*s = xoshiro{uint64(a), 0xff, uint64(b), 0}
	for range 16 {
		s.Next()
	}
}

func (s *xoshiro) Next() uint64 {
	a, b, c, d := s[0], s[1], s[2]^s[0], s[3]^s[1]
	s[0], s[1], s[2], s[3] = a^d, b^c, c^b<<17, bits.RotateLeft64(d, 45)
	return bits.RotateLeft64(b*5, 7) * 9
}

// Random is math.random().
func (l *State) Random() float64 { return float64(float64(int64(l.Generator.Next()>>11)) * 0x1p-53) }

// Between draws from low to high inclusive, without bias.
func (s *xoshiro) Between(low, high int64) int64 {
	span := uint64(high - low)
	mask := uint64(1)<<bits.Len64(span) - 1
	for {
		if r := s.Next() & mask; r <= span {
			return low + int64(r)
		}
	}
}
