package rotation

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Turn is one factor of an [Euler] convention.
type Turn struct {
	Angle int  // which of the angles it takes
	Axis  Axis // a positive angle turns about this, by the right-hand rule
}

// An Euler is a way to make a rotation from one to three angles.
type Euler struct {
	// Turns are the factors from left to right, so the last acts first on a vector.
	Turns []Turn
	// Units holds, for each angle, how many of its units make a full turn.
	Units []float64
	// Mount is the rotation when all angles are zero. It acts before the turns.
	Mount rt.Quat
}

// Order spells the axes of the turns, like "YXZ".
func (e *Euler) Order() string {
	var order strings.Builder
	for _, turn := range e.Turns {
		order.WriteString(turn.Axis.Letter())
	}
	return order.String()
}

// AxisOf returns the axis that an angle turns about.
func (e *Euler) AxisOf(angle int) Axis {
	return e.Turns[slices.IndexFunc(e.Turns, func(t Turn) bool { return t.Angle == angle })].Axis
}

// Formula spells the product, like "Ry(yaw) Rx(-pitch)", given the angles' names.
func (e *Euler) Formula(names []string) string {
	var factors []string
	for _, turn := range e.Turns {
		name := names[turn.Angle]
		if turn.Axis < 0 {
			name = "-" + name
		}
		factors = append(factors, "R"+strings.ToLower(turn.Axis.Letter())+"("+name+")")
	}
	return strings.Join(factors, " ")
}

// Rotation applies the convention to angles in their own units.
func (e *Euler) Rotation(angles []float64) rt.Quat {
	q := e.Mount
	for _, turn := range slices.Backward(e.Turns) {
		q = Mul(About(turn.Axis.Vector(), angles[turn.Angle]*2*math.Pi/e.Units[turn.Angle]), q)
	}
	return q
}

// SampleAngles returns angles that no symmetry relates, one of a few sets.
func (e *Euler) SampleAngles(set int) []float64 {
	turns := [...][3]float64{{0.11, 0.07, 0.16}, {-0.19, 0.13, -0.05}}[set%2]
	angles := make([]float64, len(e.Units))
	for i, unit := range e.Units {
		angles[i] = turns[i] * unit
	}
	return angles
}

// FullTurn returns the usual size of a full turn that size is close to, or 0.
func FullTurn(size float64) float64 {
	for _, turn := range [...]float64{2 * math.Pi, 360, 1} {
		if math.Abs(size/turn-1) < Tolerance {
			return turn
		}
	}
	return 0
}

// FitEuler finds the convention of a function of count angles, or returns nil.
func FitEuler(count int, rotation func(angles []float64) (rt.Quat, bool)) *Euler {
	const nudge = 0.125 // a small angle in radians, degrees and turns alike
	mount, ok := rotation(make([]float64, count))
	if !ok || !IsUnit(mount) {
		return nil
	}
	e := &Euler{Mount: mount}
	for i := range count {
		angles := make([]float64, count)
		angles[i] = nudge
		q, ok := rotation(angles)
		step := Apply(mount, Step(mount, q))
		axis, unit := AxisOf(step), FullTurn(2*math.Pi*nudge/step.Length())
		if !ok || axis == 0 || unit == 0 {
			return nil
		}
		e.Turns, e.Units = append(e.Turns, Turn{i, axis}), append(e.Units, unit)
	}
	first, ok := rotation(e.SampleAngles(0))
	second, alsoOK := rotation(e.SampleAngles(1))
	if ok && alsoOK && e.FindOrder(func() bool {
		return Same(first, e.Rotation(e.SampleAngles(0))) && Same(second, e.Rotation(e.SampleAngles(1)))
	}) {
		return e
	}
	return nil
}

// FindOrder rearranges the turns until fits accepts them, and reports whether it did.
func (e *Euler) FindOrder(fits func() bool) bool {
	turns := slices.Clone(e.Turns)
	for _, order := range Orders(len(turns)) {
		for i, from := range order {
			e.Turns[i] = turns[from]
		}
		if fits() {
			return true
		}
	}
	return false
}

// Orders lists the permutations of one, two or three things, the identity first.
func Orders(count int) [][]int { return orders[count] }

var orders = [...][][]int{
	1: {{0}},
	2: {{0, 1}, {1, 0}},
	3: {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}},
}
