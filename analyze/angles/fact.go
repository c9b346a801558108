package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A Measure is a unit with the evidence for it. The zero Measure is unknown.
type Measure struct {
	Unit profile.Unit
	Why  *Evidence
	// Rate marks an angle per second, which may be of any size.
	Rate bool
	// Angle says that the value is known to be an angle. A number that is merely
	// multiplied by 2π has radians if it is one, but may be a circumference.
	Angle bool

	isStated  bool // by a name, which a later conversion does not overrule
	isLoose   bool // multiplied by an unknown factor, which may be a gain or a radius
	isFromUse bool // known only from what is done with it
	isMixed   bool // a choice between two units, which has neither
}

// agrees reports whether m and other are the same belief, equally well grounded.
func (m Measure) agrees(other Measure) bool {
	isEqual := m.Why.weight() == other.Why.weight()
	m.Why, other.Why = nil, nil
	return isEqual && m == other
}

// A Role says how an angle behaves at the ends of its range.
type Role uint8

// The roles. The zero Role is unknown.
const (
	Circle    Role = iota + 1 // goes all the way round, and jumps at a seam
	Bounded                   // never reaches a seam
	Short                     // a wrapped difference
	Raw                       // a difference of full-circle angles that is not wrapped
	Unwrapped                 // moved by whole turns to lie next to another angle
)

// A Fact is what is known about a value.
type Fact struct {
	Measure
	Range   Interval
	Role    Role
	RoleWhy *Evidence
}

// fact adds what the analysis needs for itself.
type fact struct {
	Fact
	// The value is core times factor. A value that scales no other is its own core.
	core   *flow.Value
	factor float64
	wrap   *Wrap // the wrap that it is the result of
	within *Wrap // the wrap that it is a step of
	demand demand
	named  words.Meaning
	// pi is the power of π in a constant, or in factor.
	pi        int8
	stepped   bool      // a whole number of steps, times a constant
	blendable bool      // arithmetic on a full-circle angle
	wrapped   *Evidence // set if it, or what it scales, is a term of a wrapped difference
	heading   *heading

	isReached, isQueued bool
	changes             uint8 // in this stage
}

// isWrapping reports whether the value is a wrap, or a step of one.
func (f *fact) isWrapping() bool { return f.wrap != nil || f.within != nil }

const tolerance = 0.006 // lets 6.28 and 57.3 pass for what they stand for

func near(x, y float64) bool { return math.Abs(x-y) <= tolerance*math.Abs(y) }

func isMultiple(x, of float64) bool {
	n := math.Round(x / of)
	return math.Abs(x-n*of) <= 1e-9*of
}

// isNearMultiple reports whether x is a whole number of periods, 0 included.
func isNearMultiple(x, period float64) bool {
	return math.Abs(x-math.Round(x/period)*period) <= tolerance*period
}

// shortUnit is that of an angle packed into 16 bits. Only a declaration gives it, as 65536 has many other uses.
const shortUnit profile.Unit = 65536

var standardUnits = [...]profile.Unit{profile.Radians, profile.Degrees, profile.Turns, shortUnit}

// standard returns the named unit that scale stands for, or 0.
func standard[T ~float64](scale T) profile.Unit {
	for _, unit := range standardUnits {
		if near(float64(scale), float64(unit)) {
			return unit
		}
	}
	return 0
}

// family is like standard, but takes half an angle in radians or degrees for one in that unit.
func family[T ~float64](scale T) profile.Unit {
	if unit := standard(scale); unit != 0 {
		return unit
	}
	if unit := standard(2 * scale); unit == profile.Radians || unit == profile.Degrees {
		return unit
	}
	return 0
}

// conversion returns the units between which multiplying by factor converts, or zeros.
func conversion(factor float64) (from, to profile.Unit) {
	for _, from := range standardUnits[:3] {
		if to := standard(float64(from) * math.Abs(factor)); to != 0 && to != from && to != shortUnit {
			return from, to
		}
	}
	return 0, 0
}

// halfConversion is like conversion, for a factor that takes half a turn for a whole one on one
// side: turns * pi, radians / pi, turns * 180.
func halfConversion(factor float64) (from, to profile.Unit) {
	if from, to = conversion(2 * factor); from != 0 {
		return from, to
	}
	return conversion(factor / 2)
}

// ShortWay wraps x into half a turn each way.
func ShortWay(x, turn float64) float64 { return x - turn*math.Round(x/turn) }
