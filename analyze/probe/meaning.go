// Package probe recognises a program's helper functions by running them on
// sample inputs, whatever their names and however they take their arguments.
// It is gimbal's own, and may change.
//
// A helper is first reduced to a function from numbers to numbers, by noting
// which fields of its arguments it reads. That function is then compared with a
// catalogue. Samples make a meaning very likely and never certain: it may
// support a finding, but not a change to generated code.
package probe

import (
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Kind is an entry of the catalogue. Its value is the name that users see.
type Kind string

// The kinds, each with the order of its Meaning's Args. A vector or a quaternion
// takes one Operand per component, a quaternion always in the order x, y, z, w.
const (
	Conversion    Kind = "conversion"     // x, times Scale
	Sign          Kind = "sign"           // x
	Clamp         Kind = "clamp"          // x, lo, hi; or x, limit; or x alone, into [Low, High]
	Lerp          Kind = "lerp"           // from, to, t
	Approach      Kind = "approach"       // from, to, step
	Wrap          Kind = "wrap"           // x, times Scale, into [Low, High]; or x, period; or x, lo, hi
	Separation    Kind = "separation"     // x, times Scale: the size of that wrapped into ±Period/2
	AngleLerp     Kind = "angle-lerp"     // from, to, t, the short way round
	AngleApproach Kind = "angle-approach" // from, to, step, the short way round
	Atan2         Kind = "atan2"          // y, x, giving an angle in [Low, High]

	Length        Kind = "length"         // v
	LengthSquared Kind = "length-squared" // v
	Distance      Kind = "distance"       // a, b
	Dot           Kind = "dot"            // a, b
	Cross         Kind = "cross"          // a, b
	Normalize     Kind = "normalize"      // v
	VectorLerp    Kind = "vector-lerp"    // from, to, t
	Rotate2D      Kind = "rotate-2d"      // v, angle; from +X toward +Y unless Inverse

	Hamilton    Kind = "quaternion-product"       // a, b, of which b acts first
	Conjugate   Kind = "quaternion-conjugate"     // q
	Rotate      Kind = "quaternion-rotate"        // q, v; by the conjugate if Inverse
	AxisAngle   Kind = "axis-angle"               // axis, angle, giving a quaternion
	ToAxisAngle Kind = "quaternion-to-axis-angle" // q, giving the axis and then the angle
	Arc         Kind = "shortest-arc"             // two unit vectors, giving the quaternion that turns the first onto the second
	AxisMatrix  Kind = "axis-angle-to-matrix"     // axis, angle
	AxisTurn    Kind = "axis-angle-rotate"        // axis, angle, v
	Slerp       Kind = "quaternion-blend"         // from, to, t, giving a unit quaternion
	Direction   Kind = "quaternion-direction"     // q, giving the image of Forward
	ToMatrix    Kind = "quaternion-to-matrix"     // q
	FromEuler   Kind = "euler-to-quaternion"      // the angles
	ToEuler     Kind = "quaternion-to-euler"      // q, giving the angles
	EulerBasis  Kind = "euler-to-basis"           // the angles, giving the images of the three axes
	EulerTurn   Kind = "euler-rotate"             // the angles, v
	Look        Kind = "look-rotation"            // a direction, then a roll if it takes one
)

// A Meaning is what a function computes. Fields that its Kind has no use for are zero.
type Meaning struct {
	Kind Kind
	Args []Operand
	// Results are where its numbers come out, a quaternion's in the order x, y, z, w.
	Results []Slot
	// InPlace says that Results are fields of its arguments, which it changes.
	InPlace bool

	Scale float64
	// Period is a full turn in the unit of the result, or else of the angle that it
	// takes. It is zero for a wrap that gets its period or bounds as arguments.
	Period    float64
	Low, High float64
	// OpenLow and OpenHigh say that a wrap sends that end of its range to the other.
	OpenLow, OpenHigh bool
	// Centred says that a wrap with a period argument goes from -period/2, not from 0.
	Centred bool
	// Reach is the span of Scale*x on which a wrap is right. It is infinite both ways
	// for a full wrap; one made of if statements, or with fmod, falls short. With a period
	// or bounds as arguments it is in degrees, and the bounds are -180 and 180.
	Reach profile.Range
	// IsEven says that a blend of rotations turns at a steady rate, as a true slerp does.
	IsEven bool
	// ZeroSafe says that Normalize gives no NaN for the zero vector.
	ZeroSafe bool

	Size    int            // the components of a vector
	Layout  profile.Layout // the order of a quaternion's numbers
	Inverse bool
	Euler   *rotation.Euler
	Forward rotation.Axis
	// Sample is one run of a look rotation.
	Sample struct {
		Direction rt.Vec3
		Rotation  rt.Quat
	}

	// Miss is set if the function is only nearly of its Kind.
	Miss *Miss
}

// A Slot is the place of one number among a function's arguments or results.
type Slot struct {
	Index int      // which of them, from 0; a method's self is 0
	Keys  []string // the fields that lead to it; position n is "n"
}

// An Operand is Plus - Minus, either of which may be nil: an argument, its
// negation, or the difference of two.
type Operand struct{ Plus, Minus *Slot }

// A Fault says how a function misses its Kind.
type Fault string

// The faults.
const (
	ShortReach  Fault = "short reach"  // a wrap that leaves inputs beyond its Reach out of range, often on purpose
	Truncates   Fault = "truncates"    // a wrap that is wrong for negative inputs, as with fmod
	WrongBranch Fault = "wrong branch" // a wrap that changes the direction of some angles
	WrongAxis   Fault = "wrong axis"   // an atan2 that is wrong on an axis or in one quadrant
	Component   Fault = "component"    // one number of a vector formula differs
	NotUnit     Fault = "not unit"     // a quaternion or a normalised vector that is right but for its length
	WholeAngle  Fault = "whole angle"  // a quaternion that is made from its angles without halving them
	HalfAngle   Fault = "half angle"   // an angle that is taken from a quaternion without doubling it
	NoInverse   Fault = "no inverse"   // a function that is named for undoing a rotation, and negates none or two of its numbers
	NoProduct   Fault = "no product"   // a product of quaternions that does not compose their rotations, in more than one number
	LongWay     Fault = "long way"     // a blend that differs for q and -q
	Mirrored    Fault = "mirrored"     // a look rotation whose yaw suits -Forward, and whose pitch suits Forward
)

// A Miss is an input on which a function differs from its Kind.
type Miss struct {
	Fault Fault
	// Inputs are the numbers passed, and Slots are where.
	Inputs []float64
	Slots  []Slot
	// Got and Want have a number for each of Results. For a look rotation they are directions.
	Got, Want []float64
	// Result says which of them differs.
	Result int
}

// Is reports whether the function is of one of the kinds, with no Miss. m may be nil.
func (m *Meaning) Is(kinds ...Kind) bool {
	for _, kind := range kinds {
		if m != nil && m.Kind == kind {
			return m.Miss == nil
		}
	}
	return false
}
