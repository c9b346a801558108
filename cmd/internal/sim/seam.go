package sim

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// IsSeam reports whether a step between two ticks is an angle passing the place where its
// numbers start again, so that a line between them would show values that it never had.
func (m Meaning) IsSeam(from, to float32) bool {
	low, high := float64(min(from, to)), float64(max(from, to))
	switch {
	case m.PerSecond || m.Role == profile.Bounded:
		return false
	case m.Unit != 0 && !m.Unconfirmed:
		return high-low > float64(m.Unit)/2 && high-low <= float64(m.Unit)*(1+roundingShare)
	}
	for _, turn := range [...]float64{float64(profile.Turns), float64(profile.Radians), float64(profile.Degrees)} {
		if looksWrapped(low, high, 0, turn) || looksWrapped(low, high, -turn/2, turn) {
			return true
		}
	}
	return false
}

const (
	// roundingShare allows for pi as a 32-bit float, which is a little more than pi.
	roundingShare = 1e-6
	// fastestShare is the part of a turn that an undeclared angle may move in a tick: three turns a second.
	fastestShare = 0.05
)

// looksWrapped reports whether a step goes from one end of a circle's range to the other. A switch
// from exactly 0 to exactly 1 does too, but an angle that did so would not have moved.
func looksWrapped(low, high, start, turn float64) bool {
	slack := turn * roundingShare
	within := low >= start-slack && high <= start+turn+slack
	moved := math.Abs(turn - (high - low))
	return within && moved > 0 && moved < turn*fastestShare
}
