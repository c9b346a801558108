package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Grade ranks evidence.
type Grade uint8

// The grades, the weakest first.
const (
	Guessed  Grade = iota + 1 // from a name, the size of a number or an unconfirmed fact
	Inferred                  // from arithmetic, or from how the value is used
	Declared                  // by the language, the engine, a wire or an annotation
)

// A Site is an expression in one calling context.
type Site struct {
	Frame *flow.Frame
	Node  parse.Node
}

// File returns the file that holds the site.
func (s Site) File() *parse.File { return s.Frame.File }

// SiteOf returns where v is computed.
func SiteOf(v *flow.Value) Site { return Site{v.Frame, v.Node} }

// Evidence is a reason to believe something about a value.
type Evidence struct {
	Grade Grade
	Site
	// Says completes a sentence about the site's code, like "gives radians".
	Says string
	// Outside, if set, is evidence that lies outside the code, such as a wire.
	Outside *Remark
}

// A Remark is a sentence about a place that is no expression.
type Remark struct {
	File *parse.File
	Span parse.Span
	Text string
}

func evidence(grade Grade, v *flow.Value, says string) *Evidence {
	return &Evidence{Grade: grade, Site: SiteOf(v), Says: says}
}

// grade is 0 for no evidence.
func (e *Evidence) grade() Grade {
	if e == nil {
		return 0
	}
	return e.Grade
}

// atMost returns e with a grade no higher than limit.
func (e *Evidence) atMost(limit Grade) *Evidence {
	if e.grade() <= limit {
		return e
	}
	weaker := *e
	weaker.Grade = limit
	return &weaker
}

// A Measure is a unit with the evidence for it. The zero Measure is unknown.
type Measure struct {
	Unit profile.Unit
	Why  *Evidence
	// Rate marks an angle per second, which may be of any size.
	Rate bool
	// Angle says that the value is known to be an angle. A number that is merely
	// multiplied by 2π has radians if it is one, but may be a circumference.
	Angle bool

	isStated bool // by a name, which a later conversion does not overrule
	isLoose  bool // multiplied by an unknown factor, which may be a gain or a radius
	isShare  bool // a number from 0 to 1, which is in turns only if it is used as a direction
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

func (r Role) String() string {
	return [...]string{"", "full circle", "bounded", "wrapped difference", "raw difference", "unwrapped"}[r]
}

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
	named  naming
	// pi is the power of π in a constant, or in factor.
	pi        int8
	stepped   bool  // a whole number of steps, times a constant
	blendable bool  // arithmetic on a full-circle angle
	wrapped   Grade // set if it, or what it scales, is a term of a wrapped difference
}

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
