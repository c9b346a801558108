package wiring

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const longestFormula = 200

// A term is signal*scale + offset. Without a signal it is the constant offset.
type term struct {
	signal        *signal
	scale, offset float64
	// period is set once it has been taken modulo that.
	period float64
}

// formula follows a block that converts an angle, as in (-x*360)%360. The game's notation is near enough to Lua's.
func (t *tracer) formula(c *controller, block *parse.Element, text string) *signal {
	if len(text) > longestFormula {
		return nil
	}
	file := parse.Parse(parse.NewScript("formula", "return "+text), parse.Lua53)
	if len(file.Errors) > 0 || len(file.Main.Body.Stmts) != 1 {
		return nil
	}
	statement, ok := file.Main.Body.Stmts[0].(*parse.Return)
	if !ok || len(statement.Values) != 1 {
		return nil
	}
	result, ok := t.term(c, block, statement.Values[0])
	if !ok || result.signal == nil {
		return nil
	}
	return result.converted()
}

func (t *tracer) term(c *controller, block *parse.Element, e parse.Expr) (term, bool) {
	switch e := parse.Unparen(e).(type) {
	case *parse.Number:
		return term{offset: e.Float}, true
	case *parse.Name:
		return t.variable(c, block, e.Name)
	case *parse.Unary:
		operand, ok := t.term(c, block, e.Operand)
		return operand.times(-1), ok && e.Op == parse.Neg && operand.period == 0
	case *parse.Binary:
		left, ok := t.term(c, block, e.Left)
		if right, rightOK := t.term(c, block, e.Right); ok && rightOK {
			return combine(e.Op, left, right)
		}
	}
	return term{}, false
}

func (t *tracer) variable(c *controller, block *parse.Element, name string) (term, bool) {
	if constant, ok := map[string]float64{"pi": math.Pi, "pi2": 2 * math.Pi}[name]; ok {
		return term{offset: constant}, true
	}
	index := strings.Index("xyzwabcd", name)
	if len(name) != 1 || index < 0 {
		return term{}, false
	}
	input := "in" + strconv.Itoa(index+1)
	if from := c.upstream(block, input); from != nil && from.Parent.Attr("type") == constantBlock {
		constant, err := strconv.ParseFloat(from.Child("n").Attr("value"), 64)
		return term{offset: constant}, err == nil
	}
	s := t.input(c, block, input, 0)
	return term{signal: s, scale: 1}, s != nil
}

// combine applies an operator, one of whose operands must be a constant.
func combine(op parse.Op, left, right term) (term, bool) {
	if right.signal != nil {
		switch {
		case left.signal != nil:
			return term{}, false
		case op == parse.Sub && right.period == 0:
			return combine(parse.Add, right.times(-1), left)
		case op == parse.Add || op == parse.Mul:
			return combine(op, right, left)
		}
		return term{}, false
	}
	switch op {
	case parse.Add:
		left.offset += right.offset
	case parse.Sub:
		left.offset -= right.offset
	case parse.Mul:
		return left.times(right.offset), left.period == 0 || right.offset > 0
	case parse.Div:
		return left.times(1 / right.offset), right.offset > 0 || right.offset < 0 && left.period == 0
	case parse.Mod:
		return term{left.signal, left.scale, 0, right.offset}, left.signal != nil && right.offset > 0
	default:
		return term{}, false
	}
	return left, true
}

func (x term) times(factor float64) term {
	return term{x.signal, x.scale * factor, x.offset * factor, x.period * factor}
}

var reversed = map[profile.Sense]profile.Sense{
	profile.Clockwise: profile.Anticlockwise, profile.Anticlockwise: profile.Clockwise,
	profile.NoseUp: profile.NoseDown, profile.NoseDown: profile.NoseUp,
}

// converted returns the signal in its new unit. Any factor that gives no usual unit is a gain, and ends the trace.
func (x term) converted() *signal {
	s := *x.signal
	s.Unit = usualUnit(float64(s.Unit) * math.Abs(x.scale))
	if s.Unit == 0 || x.period != 0 && usualUnit(x.period) != s.Unit {
		return nil
	}
	s.scaled = s.scaled || x.scale != 1
	if x.scale < 0 {
		s.Sense = reversed[s.Sense]
	}
	if x.offset != 0 || x.period != 0 {
		s.Zero = ""
	}
	if x.period != 0 {
		// What the game's % does with a negative number is unconfirmed, so the range is left open.
		s.Range, s.Role = profile.Range{}, profile.Circle
	} else if s.Range.Known() {
		lo, hi := s.Range.Lo*x.scale+x.offset, s.Range.Hi*x.scale+x.offset
		s.Range = profile.Range{Lo: min(lo, hi), Hi: max(lo, hi)}
	}
	return &s
}

func usualUnit(perTurn float64) profile.Unit {
	const tolerance = 1e-3 // admits 6.28 and 57.3
	for _, unit := range []profile.Unit{profile.Turns, profile.Radians, profile.Degrees} {
		if math.Abs(perTurn/float64(unit)-1) < tolerance {
			return unit
		}
	}
	return 0
}
