package angles

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/parse"
)

// A coordinate is a number along an axis, most often the difference of two positions.
type coordinate struct {
	axis    string // "x", "y", "z", "east" or "north"; empty if unknown
	negated bool
	// plus and minus tell whose coordinates are subtracted. They are empty if that is not known.
	plus, minus  string
	isDifference bool
}

// namedCoordinate reads the axis in the first name of v. A helper's name for its parameter does not count.
func namedCoordinate(v *flow.Value) coordinate {
	name := ""
	if v.IsNamed() {
		name = v.Name
	} else if b := v.Bindings; b != nil && (b.Frame == v.Frame || v.ResultOf != nil) {
		name = b.Name
	}
	axis, owner := words.Axis(name)
	if v.Op == flow.Field && len(name) == 1 && "1" <= name && name <= "3" {
		axis, owner = name, "" // of a vector that is a list
	}
	if axis == "" {
		return coordinate{}
	}
	if v.Op == flow.Field {
		owner += "@" + tableIdentity(v.Args[0])
	}
	return coordinate{axis: axis, plus: "=" + owner}
}

func tableIdentity(table *flow.Value) string {
	var key [8]byte
	for i := range key {
		key[i] = byte(table.Key() >> (8 * i))
	}
	return string(key[:])
}

func (a *Analysis) coordinateOf(v *flow.Value, depth int) coordinate {
	const deepest = 4
	var c coordinate
	switch x, k, isScaled := scaling(v); {
	case depth == deepest:
	case isScaled:
		c = a.coordinateOf(x, depth+1)
		c.negated = c.negated != (k < 0)
	case v.Op == flow.Div && a.of(v.Args[1]).Range.Lo >= 0:
		c = a.coordinateOf(v.Args[0], depth+1)
	case v.Op == flow.Sub && v.Call == nil:
		plus, minus := namedCoordinate(v.Args[0]), namedCoordinate(v.Args[1])
		if c = (coordinate{axis: max(plus.axis, minus.axis), plus: plus.plus, minus: minus.plus, isDifference: true}); min(plus.axis, minus.axis) != "" && plus.axis != minus.axis {
			return coordinate{}
		}
	}
	if c.axis == "" {
		named := namedCoordinate(v)
		if c.axis, c.negated = named.axis, false; !c.isDifference {
			c.plus = named.plus
			c.isDifference = v.Op == flow.Field && v.Args[0].Class() != nil
		}
	}
	return c
}

// argumentCoordinate reads the axis of an argument of v, from its value or else from the variable that is passed.
func (a *Analysis) argumentCoordinate(v, arg *flow.Value) coordinate {
	c := a.coordinateOf(arg, 0)
	if name, ok := v.ArgNode(max(0, slices.Index(v.Args, arg))).(*parse.Name); ok && c.axis == "" {
		axis, owner := words.Axis(name.Name)
		return coordinate{axis: axis, plus: "=" + owner}
	}
	return c
}

// alignment tells whether two coordinates point the same way, from one place to another, and whether that is known.
func alignment(p, q coordinate) (opposed, known bool) {
	opposed = p.negated != q.negated
	switch {
	case p.plus != "" && p.plus == q.plus && p.minus == q.minus: // the owners of both ends may be unknown, and so seem the same
		return opposed, true
	case p.plus != "" && p.plus == q.minus || p.minus != "" && p.minus == q.plus:
		return !opposed, true
	case p.plus != "" && p.plus == q.plus || p.minus != "" && p.minus == q.minus:
		return opposed, true
	}
	return opposed, false
}

// direction returns where an axis points on the ground or the screen, in turns
// anticlockwise from +x as seen from above. It fails for the vertical axis.
func (a *Analysis) direction(axis string) (turns float64, ok bool) {
	world := a.program.Profile.Header
	if signed, isNegative := strings.CutPrefix(axis, "-"); isNegative {
		turns, ok = a.direction(signed)
		return turns + 0.5, ok
	}
	switch axis = strings.TrimPrefix(axis, "+"); {
	case axis == "north":
		return a.direction(world.Forward)
	case axis == "east":
		turns, ok = a.direction(world.Forward)
		return turns - 0.25, ok
	case axis == "" || isPosition(axis) || world.Up == "" && !world.YDown:
		return 0, false
	case axis == "x":
		return 0, true
	case axis == "y" && a.getNumber != nil: // the map's north
		return 0.25, true
	case world.YDown:
		return 0.75, axis == "y"
	case "+"+axis == world.Up:
		return 0, false
	case world.LeftHanded == (axis == "z"):
		return 0.25, true
	}
	return 0.75, true
}

// isQuarterTurn reports whether two directions that are this far apart lie nearest to different axes.
func isQuarterTurn(turns float64) bool { return math.Abs(ShortWay(turns-0.25, 0.5)) < 0.1 }

// turning returns the convention of an angle that starts at one axis and grows towards another. Its sense is 0 if they span no plane.
// Off the ground, a plane counts anticlockwise from its first axis: that serves to compare two angles within it.
func (a *Analysis) turning(from, to string) heading {
	start, hasStart := a.direction(from)
	end, hasEnd := a.direction(to)
	h := heading{sense: anticlockwise, hasZero: true}
	switch {
	case hasStart && hasEnd && isQuarterTurn(end-start):
	case len(from) != 1 || len(to) != 1 || from == to || isPosition(from) != isPosition(to):
		return heading{}
	case from < to:
		h.plane, start, end = from+to, 0, 0.25
	default:
		h.plane, start, end = to+from, 0.25, 0
	}
	if h.zero = start; ShortWay(end-start, 1) < 0 {
		h.sense = clockwise
	}
	return h
}
