package probe

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// Name spells a slot among fn's arguments as Lua would, like "q.w" or "v[2]".
func (s Slot) Name(fn *parse.Function) string {
	name := fn.Params[s.Index].Name
	for _, key := range s.Keys {
		if _, err := strconv.Atoi(key); err == nil {
			name += "[" + key + "]"
		} else {
			name += "." + key
		}
	}
	return name
}

// Name spells an operand with the names of fn's parameters, like "to - from".
func (o Operand) Name(fn *parse.Function) string {
	switch {
	case o.Minus == nil:
		return o.Plus.Name(fn)
	case o.Plus == nil:
		return "-" + o.Minus.Name(fn)
	}
	return o.Plus.Name(fn) + " - " + o.Minus.Name(fn)
}

// Describe says in a clause what fn computes, given that m is its meaning.
func (m *Meaning) Describe(fn *parse.Function) string {
	text := m.describeExact(fn)
	if m.Miss == nil {
		return text
	}
	switch m.Miss.Fault {
	case ShortReach, Truncates:
		return fmt.Sprintf("%s, for inputs from %s to %s only", text, constantText(m.Reach.Lo), constantText(m.Reach.Hi))
	case Mirrored:
		return text + ", but for a mirrored pitch"
	}
	return text + ", but is wrong on some inputs"
}

// Convention spells the rotation of a helper that takes or gives Euler angles, like "Ry(yaw) Rx(-pitch)".
func (m *Meaning) Convention(fn *parse.Function) string {
	names := []string{"first", "second", "third"}
	for i := 0; i < len(m.Euler.Units) && m.Kind != ToEuler; i++ {
		names[i] = m.Args[i].Name(fn)
	}
	if rotation.Same(m.Euler.Mount, rotation.Identity) {
		return m.Euler.Formula(names)
	}
	return m.Euler.Formula(names) + " after a fixed turn"
}

var plainDescriptions = map[Kind]string{
	Sign: "gives the sign of a number", Lerp: "blends two numbers", Approach: "steps a number toward a target",
	Slerp: "blends two rotations",
}

var vectorDescriptions = map[Kind]string{
	Length: "gives the length of a %dD vector", LengthSquared: "gives the squared length of a %dD vector",
	Distance: "gives the distance between two %dD points", Dot: "gives the dot product of two %dD vectors",
	Cross: "gives the cross product of two %dD vectors", Normalize: "scales a %dD vector to unit length",
	VectorLerp: "blends two %dD vectors",
}

func (m *Meaning) describeExact(fn *parse.Function) string {
	if text, ok := plainDescriptions[m.Kind]; ok {
		return text
	}
	if format, ok := vectorDescriptions[m.Kind]; ok {
		return fmt.Sprintf(format, m.Size)
	}
	unit := profile.Unit(m.Period)
	switch m.Kind {
	case Conversion:
		from, to := unitsOf(m.Scale)
		return fmt.Sprintf("converts %s to %s%s", profile.Unit(from), profile.Unit(to), when(m.Scale < 0, ", reversing the sense"))
	case Clamp:
		return "clamps " + m.Args[0].Name(fn) + " into " + m.bounds(fn)
	case Wrap:
		return m.describeWrap(fn)
	case Separation:
		return "gives the unsigned angle " + m.Args[0].Name(fn) + when(m.Period != 0, " in "+unit.String())
	case AngleLerp:
		return fmt.Sprintf("blends two angles in %s the short way round", unit)
	case AngleApproach:
		return fmt.Sprintf("steps an angle in %s toward a target the short way round", unit)
	case Atan2:
		return fmt.Sprintf("gives atan2(%s, %s) in %s, in %s", m.Args[0].Name(fn), m.Args[1].Name(fn), unit, m.bounds(fn))
	case Rotate2D:
		return fmt.Sprintf("turns a 2D vector by %s, from +X toward %sY", unit, map[bool]string{false: "+", true: "-"}[m.Inverse])
	}
	return m.describeRotation(fn)
}

func (m *Meaning) describeRotation(fn *parse.Function) string {
	unit, quaternion := profile.Unit(m.Period), "quaternion ("+string(m.Layout)+")"
	switch m.Kind {
	case Hamilton:
		return fmt.Sprintf("multiplies two quaternions (%s), of which %s acts first", m.Layout,
			map[bool]string{true: "the second", false: "the first"}[m.Args[0].Plus.Index <= m.Args[4].Plus.Index])
	case Conjugate:
		return "conjugates a " + quaternion
	case Rotate:
		return "turns a vector by " + when(m.Inverse, "the inverse of ") + "a " + quaternion
	case AxisAngle:
		return fmt.Sprintf("makes a %s from an axis and %s", quaternion, unit)
	case ToAxisAngle:
		return fmt.Sprintf("splits a %s into an axis and %s", quaternion, unit)
	case Arc:
		return fmt.Sprintf("makes the %s that turns one direction onto another", quaternion)
	case AxisMatrix:
		return fmt.Sprintf("makes a matrix from an axis and %s", unit)
	case AxisTurn:
		return fmt.Sprintf("turns a vector about an axis by %s%s", unit, when(m.Inverse, ", by the left-hand rule"))
	case Direction:
		return fmt.Sprintf("gives the direction in which a %s sends %s", quaternion, m.Forward)
	case ToMatrix:
		return "makes a matrix from a " + quaternion
	case FromEuler:
		return fmt.Sprintf("makes the %s %s from %s", quaternion, m.Convention(fn), unit)
	case ToEuler:
		return fmt.Sprintf("splits a %s into %s, in %s", quaternion, m.Convention(fn), unit)
	case EulerBasis:
		return fmt.Sprintf("makes the axes of %s from %s", m.Convention(fn), unit)
	case EulerTurn:
		return fmt.Sprintf("turns a vector by %s, in %s", m.Convention(fn), unit)
	}
	return fmt.Sprintf("makes a %s that aims %s along a direction", quaternion, m.Forward)
}

func (m *Meaning) describeWrap(fn *parse.Function) string {
	what := m.Args[0].Name(fn)
	if from, to := unitsOf(m.Scale); rotation.FullTurn(m.Period) != 0 {
		unit := profile.Unit(m.Period).String()
		if from != to {
			unit = profile.Unit(from).String() + " as " + unit
		}
		if m.Args[0].Minus == nil {
			what = unit
		} else {
			what += " in " + unit
		}
	}
	return "wraps " + what + " into " + m.bounds(fn) + when(m.Scale < 0, ", reversing the sense")
}

// bounds spells the range of a clamp, a wrap or an arctangent.
func (m *Meaning) bounds(fn *parse.Function) string {
	low, high := constantText(m.Low), constantText(m.High)
	switch {
	case m.Kind == Atan2:
	case len(m.Args) == 3:
		low, high = m.Args[1].Name(fn), m.Args[2].Name(fn)
	case len(m.Args) == 2 && m.Kind == Clamp:
		low, high = "-"+m.Args[1].Name(fn), m.Args[1].Name(fn)
	case len(m.Args) == 2 && m.Centred:
		low, high = "-"+m.Args[1].Name(fn)+"/2", m.Args[1].Name(fn)+"/2"
	case len(m.Args) == 2:
		high = m.Args[1].Name(fn)
	}
	return strings.Join([]string{map[bool]string{false: "[", true: "("}[m.OpenLow], low, ", ", high,
		map[bool]string{false: "]", true: ")"}[m.OpenHigh]}, "")
}

// constantText spells multiples of π by name.
func constantText(x float64) string {
	switch halves := x / (math.Pi / 2); {
	case math.IsInf(x, 0):
		return when(x < 0, "-") + "∞"
	case x == 0:
		return "0"
	case math.Abs(halves) > 16 || !near(halves, math.Round(halves)):
		return strconv.FormatFloat(x, 'g', 6, 64)
	}
	count, over := math.Round(math.Abs(x)/(math.Pi/2)), "/2"
	if math.Mod(count, 2) == 0 {
		count, over = count/2, ""
	}
	return when(x < 0, "-") + when(count != 1, strconv.Itoa(int(count))) + "π" + over
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
