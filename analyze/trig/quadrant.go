package trig

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/parse"
)

// Flaw says how an arctangent of a quotient differs from a true two-argument one.
type Flaw uint8

// The flaws.
const (
	HalfCircle  Flaw = iota + 1 // nothing corrects it for a negative divisor
	WrongRepair                 // the branches that correct it fail on an axis or in a quadrant
	NoOrigin                    // they are right, but 0/0 gives NaN
)

// A QuadrantFault is an atan(Y/X) that is wrong in some direction.
type QuadrantFault struct {
	Call, Quotient *flow.Value
	Y, X           *flow.Value
	Flaw           Flaw
	// At the point At, which is {Y, X}, the code gives Got in place of Want.
	At        [2]float64
	Got, Want float64
	// Sign is the evidence that X may be negative, and Use that of what the result is for.
	Sign    Signedness
	Use     Use
	Certain bool
}

// Points around the circle as {y, x}: the quadrants with a negative x first, then the other two, then the axes.
var compassPoints = [][2]float64{{3, -4}, {-3, -4}, {3, 4}, {-3, 4}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}

// QuadrantFaults finds the arctangents of quotients that lose the direction.
func QuadrantFaults(program *analyze.Program) []QuadrantFault {
	var faults []QuadrantFault
	// The branches of one repair each have a call, on the same quotient.
	type quotientIn struct {
		frame *flow.Frame
		key   uint64
	}
	tried, judged := attempts{}, map[quotientIn]bool{}
	for v := range query.Values(program, flow.Atan) {
		if v.IsConst() || len(v.Call.Args) > 1 {
			continue
		}
		quotient := v.Args[0]
		if quotient.Op == flow.Neg {
			quotient = quotient.Args[0]
		}
		if quotient.Op != flow.Div || quotient.Args[0].IsConst() || quotient.Args[1].IsConst() || !tried.allow(v) {
			continue
		}
		if key := (quotientIn{v.Frame, quotient.Key()}); !judged[key] {
			judged[key] = true
			if fault, ok := newBearing(v, quotient).fault(useAsAngle(program, v)); ok {
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// WrongArctangents finds the helpers that are nearly a two-argument arctangent, however they go about it.
func WrongArctangents(program *analyze.Program) []probe.Helper {
	const mostParams, deepest = 4, 8 // two points, and the branches for each quadrant
	var helpers []probe.Helper
	seen := map[*parse.Function]bool{}
	for v := range query.Values(program, flow.Asin, flow.Acos, flow.Atan) {
		if function := v.Frame.Func; !seen[function] && len(v.Frame.Results) == 1 && len(function.Params) <= mostParams && isAngleOf(v.Frame.Results[0], v, deepest) {
			seen[function] = true
			if m := probe.Of(program).Meaning(function); m != nil && m.Kind == probe.Atan2 && m.Miss != nil {
				helpers = append(helpers, probe.Helper{File: v.File(), Func: function, Meaning: m})
			}
		}
	}
	return helpers
}

// isAngleOf reports whether result is an angle, but for branches, offsets and a change of unit.
func isAngleOf(result, angle *flow.Value, depth int) bool {
	keeps := func(arg *flow.Value) bool {
		return !arg.IsConst() && result.Op.IsComputed() && (result.Op.IsArithmetic() || keepsAngle(result, arg)) && isAngleOf(arg, angle, depth-1)
	}
	return result == angle || depth > 0 && result.ID > angle.ID && slices.ContainsFunc(result.Args, keeps)
}

// DiagonalArctangents finds the calls such as atan2(y, y), which give one of two angles.
func DiagonalArctangents(program *analyze.Program) (calls []*flow.Value) {
	for v := range query.Values(program, flow.Atan2) {
		y, x := v.Call.ArgNode(0), v.Call.ArgNode(1)
		if !v.IsConst() && y != x && flow.Same(v.Args[0], v.Args[1]) && v.File().Text(y) == v.File().Text(x) {
			calls = append(calls, v)
		}
	}
	return calls
}

// A bearing is an arctangent together with the branches after it that may correct its quadrant.
type bearing struct {
	call, quotient, y, x *flow.Value
	result               *flow.Value
	// obscure says that a branch on the way depends on something other than y and x.
	obscure bool
}

func newBearing(call, quotient *flow.Value) *bearing {
	b := &bearing{call: call, quotient: quotient, y: quotient.Args[0], x: quotient.Args[1], result: call}
	if inner := signedWithin(b.x); inner != nil && b.x.Op != flow.Mul && b.x.Op != flow.Div && b.x.Op.IsComputed() {
		b.x = inner
	}
	if b.y.Op == flow.Neg {
		b.y = b.y.Args[0]
	}
	queue := []*flow.Value{call}
	for i := 0; i < len(queue); i++ {
		for _, use := range queue[i].Uses[:min(len(queue[i].Uses), mostFollowed)] {
			follows := use.Op.IsArithmetic() || use.Op == flow.Deg || use.Op == flow.Select && use.Args[0] != queue[i]
			if follows && len(queue) < mostFollowed && !slices.Contains(queue, use) {
				queue = append(queue, use)
			}
		}
	}
	for _, v := range queue[1:] {
		b.consider(v, queue)
	}
	return b
}

// consider makes v the result if it is a later correction. after lists the values that follow from the call.
func (b *bearing) consider(v *flow.Value, after []*flow.Value) {
	isCorrection := slices.ContainsFunc(v.Args, func(arg *flow.Value) bool {
		return !slices.Contains(after, arg) && query.Reaches(arg, b.isSignTest)
	})
	if isCorrection && v.ID > b.result.ID {
		b.result = v
	}
	if !isCorrection && v.Op == flow.Select && !query.DependsOn(v.Args[0], b.call) &&
		slices.Contains(after, v.Args[1]) && slices.Contains(after, v.Args[2]) {
		b.obscure = true
	}
	b.obscure = b.obscure || !isCorrection && slices.ContainsFunc(v.Args, isHalfTurnOrNone)
}

// isHalfTurnOrNone reports whether v is like "flipped and math.pi or 0".
func isHalfTurnOrNone(v *flow.Value) bool {
	return v.Op == flow.Select && query.Carries(v, func(arm *flow.Value) bool {
		return slices.ContainsFunc(arm.Args, func(arg *flow.Value) bool {
			n, ok := arg.Const()
			return ok && arm.Op == flow.Select && (isNear(math.Abs(n), math.Pi) || math.Abs(n) == 180)
		})
	})
}

// isSignTest reports whether v compares y or x, or takes its sign.
func (b *bearing) isSignTest(v *flow.Value) bool {
	if !v.Op.IsComparison() && v.Op != flow.Sign && v.Op != flow.Abs {
		return false
	}
	sides := []*flow.Value{b.y, b.x}
	return slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return query.Among(arg, sides) }) ||
		slices.ContainsFunc(sides, func(side *flow.Value) bool {
			return side.Op == flow.Sub && len(v.Args) == 2 && query.Among(side.Args[0], v.Args) && query.Among(side.Args[1], v.Args)
		})
}

// inputs sets y and x, and the two ends of each if it is a difference, since a branch may compare those.
func (b *bearing) inputs(point [2]float64) []flow.Input {
	var inputs []flow.Input
	for i, side := range []*flow.Value{b.y, b.x} {
		if side.Op == flow.Sub && !side.Args[0].IsConst() {
			from, _ := side.Args[1].Const()
			inputs = append(inputs, flow.Input{Value: side.Args[0], Number: from + point[i]}, flow.Input{Value: side.Args[1], Number: from})
		}
		inputs = append(inputs, flow.Input{Value: side, Number: point[i]})
	}
	return inputs
}

// at evaluates the result. It fails if the point does not reach it, or it needs more than y and x.
func (b *bearing) at(point [2]float64) (float64, bool) {
	inputs := b.inputs(point)
	if !admits(b.result.Guard, inputs) {
		return 0, false
	}
	return flow.Eval(b.result, inputs...)
}

func admits(guard *flow.Guard, inputs []flow.Input) bool {
	return !slices.ContainsFunc(query.Conditions(guard), func(c query.Condition) bool {
		met, known := c.Test(inputs...)
		return known && !met
	})
}

func (b *bearing) fault(use Use) (QuadrantFault, bool) {
	f := QuadrantFault{Call: b.call, Quotient: b.quotient, Y: b.y, X: b.x, Sign: signednessOf(b.x, 4), Use: use}
	if isNeverNegative(b.x) {
		return f, false
	}
	weaker := min(f.Sign, signednessOf(b.y, 4))
	grounded := weaker >= Component && (f.Sign == Difference || isOpaque(b.x)) ||
		weaker >= NamedAxis && (f.Use.Circle || f.Use.Kind != Unused && b.isOfOneVector())
	wrong, judged := b.wrongPoints(&f)
	switch {
	case !b.obscure && judged && wrong >= 2 && f.At[1] < 0 && f.At[0] != 0 && !b.isRepairedAnywhere():
		f.Flaw, f.Certain = HalfCircle, grounded && !f.Use.Tilt
		plausible := !f.Use.Tilt && (weaker >= NamedAxis || weaker >= Unknown && f.Use.Circle)
		return f, (grounded || plausible) && !b.isSignTestedElsewhere()
	case !b.obscure && wrong > 0:
		// Two vectors hardly ever share a coordinate exactly, but a plain number may well be 0.
		mayBeZero := !query.Carries(b.x, func(v *flow.Value) bool { return v.Op == flow.Field })
		f.Flaw, f.Certain = WrongRepair, f.At[0] != 0 && f.At[1] != 0 || mayBeZero
		return f, b.isRepairedAnywhere()
	case b.result == b.call && !b.obscure || !b.dividesZeroByZero():
		return f, false
	}
	// Nothing shows that the two points ever meet.
	f.Flaw, f.At, f.Got = NoOrigin, [2]float64{}, math.NaN()
	return f, weaker >= NamedAxis || weaker == Unknown && !b.obscure
}

func (b *bearing) isOfOneVector() bool {
	ofY, _ := componentOf(b.y)
	ofX, _ := componentOf(b.x)
	return ofY != nil && ofX != nil && flow.Same(ofY, ofX)
}

// line fits result = offset + scale*atan2(y, x) to the first quadrant.
func (b *bearing) line() (offset, scale float64, ok bool) {
	low, lowOK := b.at([2]float64{3, 4})
	high, highOK := b.at([2]float64{4, 3})
	scale = (high - low) / (math.Atan2(4, 3) - math.Atan2(3, 4))
	return low - scale*math.Atan2(3, 4), scale, lowOK && highOK && math.Abs(scale) > 1e-6
}

// isRightAt compares the result with a true arctangent. A point that never reaches the result is right.
func (b *bearing) isRightAt(point [2]float64) (got, want float64, right bool) {
	const tolerance = 0.01 // radians; allows for 3.14, and for a nudged divisor
	offset, scale, _ := b.line()
	got, reached := b.at(point)
	want = offset + scale*math.Atan2(point[0], point[1])
	return got, want, !reached || math.Abs(math.Remainder((got-want)/scale, 2*math.Pi)) < tolerance
}

// wrongPoints counts the points at which the result is wrong, and records the first in f.
func (b *bearing) wrongPoints(f *QuadrantFault) (wrong int, judged bool) {
	if _, _, ok := b.line(); !ok {
		return 0, false
	}
	for _, point := range compassPoints {
		if got, want, right := b.isRightAt(point); !right {
			if wrong++; wrong == 1 {
				f.At, f.Got, f.Want = point, got, want
			}
		}
	}
	return wrong, true
}

// isRepairedAnywhere reports whether the branches give the true angle for some negative x.
func (b *bearing) isRepairedAnywhere() bool {
	return slices.ContainsFunc(compassPoints[:2], func(point [2]float64) bool {
		_, reached := b.at(point)
		_, _, right := b.isRightAt(point)
		return reached && right
	})
}

// isSignTestedElsewhere reports whether the script asks for the sign of x, and so may allow for it in its own way.
func (b *bearing) isSignTestedElsewhere() bool {
	asksSign := func(use *flow.Value) bool {
		return use.Op == flow.Sign || use.Op.IsOrdering() && slices.ContainsFunc(use.Args, func(arg *flow.Value) bool { return isConstant(arg, 0) })
	}
	spellings := []*flow.Value{b.x, b.quotient.Args[1]}
	if b.x.Op == flow.Sub { // it may be worked out a second time
		for _, use := range b.x.Args[0].Uses[:min(len(b.x.Args[0].Uses), mostFollowed)] {
			if flow.Same(use, b.x) {
				spellings = append(spellings, use)
			}
		}
	}
	return slices.ContainsFunc(spellings, func(x *flow.Value) bool { return slices.ContainsFunc(x.Uses, asksSign) })
}

// dividesZeroByZero reports whether nothing keeps the origin from the call.
func (b *bearing) dividesZeroByZero() bool {
	inputs := b.inputs([2]float64{})
	got, ok := flow.Eval(b.result, inputs...)
	return ok && math.IsNaN(got) && !isCheckedForNaN(b.result, 4) &&
		!slices.ContainsFunc(query.Conditions(b.result.Guard), func(c query.Condition) bool {
			met, known := c.Test(inputs...)
			return known && !met || !known && c.Cond.Op.IsComparison() && b.sharesVector(c.Cond)
		})
}

// sharesVector reports whether cond looks at the vector that x is part of, or at what that is computed from.
func (b *bearing) sharesVector(cond *flow.Value) bool {
	sources := []*flow.Value{b.x}
	if vector, _ := componentOf(b.x); vector != nil {
		sources = append(append(sources, vector), vector.Args...)
	}
	return query.DependsOn(cond, sources...)
}
