package timing

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

// The frame rates that an Effect compares, and the one that most scripts are written at.
const (
	SlowRate  = 30
	FastRate  = 120
	usualRate = 60
)

// An Effect is what an update does at two frame rates.
type Effect struct {
	// Smooths says that it closes a share of a gap, or decays, rather than adding an amount.
	Smooths bool
	// Slow and Fast are its Measure at SlowRate and at FastRate.
	Measure    Measure
	Slow, Fast float64
	// Amount is what it adds, if the program does not fix that. Slow and Fast are then for ExampleAmount.
	Amount parse.Node
}

// ExampleAmount stands for a step of unknown size.
const ExampleAmount = 2

// A Measure is a way to state an effect.
type Measure uint8

// The measures.
const (
	NoMeasure Measure = iota // the numbers would rest on a guess
	ChangePerSecond
	ShareLeft // of the gap, after a tenth of a second
	GapAfter  // one frame, as a multiple of the gap before; it is the same at both rates
)

type verdict uint8

const (
	noVerdict verdict = iota
	keepsLaw
	breaksLaw
	scalesTwice
)

// largestUpdate is in operations.
const largestUpdate = 80

// A model is an update as a function of the previous value and the frame's length. A vector or rotation
// is taken as one number, since the operations that matter here treat every component alike.
type model struct {
	update
	frames   *frames
	dts      []*flow.Value
	unknowns []*flow.Value
	derived  []*flow.Value // operations of the engine's, operands first
	seen     map[uint64]bool
	// most is the greatest measure of an unknown.
	most measure
}

// add takes apart what depends on the previous value or the frame's length, and products, whose factors may be known.
func (m *model) add(v *flow.Value) {
	if v.IsConst() || v.Op == flow.Bool || v.Op == flow.Nil || m.isSame(v) || m.seen[v.Key()] || len(m.seen) > largestUpdate {
		return
	}
	m.seen[v.Key()] = true
	name, operands := blendOf(v)
	if name == "" && v.Op.IsComputed() && v.Op != flow.Select {
		operands = v.Args
	}
	isProduct := v.Op == flow.Mul || v.Op == flow.Div || v.Op == flow.Neg || v.Op == flow.Rad || name == "mul"
	switch {
	case isDt(v):
		m.dts = append(m.dts, v)
	case operands != nil && !isChange(v) && (v == m.value || isProduct || m.frames.of(v) == scaled || m.isNear(v, nearestPrevious)):
		for _, operand := range operands {
			m.add(operand)
		}
		if name != "" {
			m.derived = append(m.derived, v)
		}
	case v.Op == flow.Random && v.Frame.Root == m.value.Frame.Root:
		m.most = max(m.most, change) // noise
	default:
		m.unknowns, m.most = append(m.unknowns, v), max(m.most, m.frames.of(v))
	}
}

// nearestPrevious is how many operations may lie between an update and its previous value, as in x + (goal - x) * k / 2.
const nearestPrevious = 4

func (m *model) isNear(v *flow.Value, depth int) bool {
	isFormula := v.Op.IsArithmetic() || v.Op == flow.Lerp || v.Op == flow.Difference || v.Call != nil && v.Class() != nil
	return m.isSame(v) || depth > 0 && isFormula && slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return m.isNear(arg, depth-1) })
}

// next evaluates one frame.
func (m *model) next(previous, dt float64, given []flow.Input) float64 {
	inputs := append(slices.Clip(given), flow.Input{Value: m.previous, Number: previous})
	for _, v := range m.dts {
		inputs = append(inputs, flow.Input{Value: v, Number: dt})
	}
	number := func(v *flow.Value) float64 {
		if n, ok := flow.Eval(v, inputs...); ok {
			return n
		}
		return math.NaN()
	}
	for _, v := range m.derived {
		name, operands := blendOf(v)
		x := [4]float64{3: 1}
		for i, operand := range operands {
			x[i] = number(operand)
		}
		inputs = append(inputs, flow.Input{Value: v, Number: blends[name].apply(x)})
	}
	return number(m.value)
}

// given picks a number for each unknown: the constant that the program stores in it, or else one of some guesses.
func (m *model) given(guesses ...float64) (inputs []flow.Input) {
	for i, v := range m.unknowns {
		n := storedConstant(v)
		isPartner := func(w *flow.Value) bool { return w.Op+v.Op == flow.Sin+flow.Cos && flow.Same(w.Args[0], v.Args[0]) }
		if (v.Op == flow.Sin || v.Op == flow.Cos) && slices.ContainsFunc(m.unknowns, isPartner) {
			n = map[flow.Op]float64{flow.Sin: 0.6, flow.Cos: 0.8}[v.Op] // of one angle
		} else if n == 0 {
			n = guesses[i%len(guesses)]
		}
		inputs = append(inputs, flow.Input{Value: v, Number: n})
	}
	return inputs
}

// simulate compares two half steps with a whole one.
func simulate(u update, frames *frames) (Effect, verdict) {
	m := &model{update: u, frames: frames, seen: map[uint64]bool{}}
	if slices.ContainsFunc(u.value.Args, hasFixedStep) {
		return Effect{}, keepsLaw
	}
	if u.previous == u.value { // an impulse, which the engine adds to a velocity
		return Effect{}, [...]verdict{level: breaksLaw, scaled: keepsLaw}[frames.greatest(u.value.Args[1:], deepestMeasure)]
	}
	switch m.add(u.value); {
	case m.most == scaled:
		return Effect{}, keepsLaw
	case m.most > level || len(m.seen) > largestUpdate:
		return Effect{}, noVerdict
	}
	samples := [2][]flow.Input{m.given(1), m.given(0.5, 0.1, 0.25, 0.05, 0.4)}
	for _, given := range samples {
		for _, start := range []float64{0, 1} {
			if m.breaksLaw(start, given) {
				return m.effect(start, given, samples), breaksLaw
			}
		}
	}
	if len(m.dts) > 0 && m.isSecondOrder(samples[1]) {
		return Effect{}, scalesTwice
	} else if len(m.dts) > 0 {
		return Effect{}, keepsLaw
	}
	return Effect{}, noVerdict
}

// hasFixedStep reports whether v is a product with a frame's length that is a constant.
func hasFixedStep(v *flow.Value) bool {
	return v.Op == flow.Mul && stepAmong(v) >= 0 && v.Args[stepAmong(v)].IsConst()
}

// The frame is so short that a right update's own curvature does not show.
const (
	shortFrame = 1e-7
	nudge      = 1e-4
)

// kept returns the share of the previous value that remains after a frame.
func (m *model) kept(start float64, given []flow.Input) float64 {
	return (m.next(start+nudge, shortFrame, given) - m.next(start, shortFrame, given)) / nudge
}

// breaksLaw leaves out what forgets the previous value, mirrors it, or is some other function of it.
func (m *model) breaksLaw(start float64, given []flow.Input) bool {
	const stride, tolerance = 0.05, 1e-3
	whole, kept := m.next(start, shortFrame, given), m.kept(start, given)
	halves := m.next(m.next(start, shortFrame/2, given), shortFrame/2, given)
	isLinear := math.Abs(m.next(start+stride, shortFrame, given)-whole-kept*stride) < nudge*stride
	// What a right update does shrinks with the frame.
	moves := whole != start && math.Abs(m.next(start, shortFrame/2, given)-whole) < tolerance*math.Abs(whole-start)
	differs := math.Abs(halves-whole) > tolerance*math.Abs(whole-start)
	switch added := m.added(); {
	case added != nil && (m.value.Op != flow.Add && m.value.Op != flow.Sub || limitsOf(added) != nil):
		return moves // a step towards a goal, even one that is so large that it arrives at once
	case added != nil:
		return moves && differs && math.Abs(kept) > 0.01
	}
	overshoots := kept < -1.01 && m.value.Op != flow.Mul && m.value.Op != flow.Div
	return moves && differs && isLinear && (kept > 0.01 && kept < 1.5 || overshoots)
}

// isSecondOrder reports whether a frame of twice the length adds four times as much.
func (m *model) isSecondOrder(given []flow.Input) bool {
	return m.added() != nil && math.Abs(m.next(0, 2*nudge, given)/m.next(0, nudge, given)-4) < nudge
}

// effect gives numbers only where those do not rest on a guess at an unknown.
func (m *model) effect(start float64, given []flow.Input, samples [2][]flow.Input) Effect {
	kept, added := m.kept(start, given), m.added()
	isSameShare := math.Abs(m.kept(start, samples[0])-m.kept(start, samples[1])) < nudge
	isNumber := m.value.Op.IsComputed() && m.value.Class() == nil
	isOfGap := added == nil || m.isNear(added, nearestPrevious) && limitsOf(added) == nil
	e := Effect{Smooths: math.Abs(kept-1) > nudge && isOfGap}
	switch {
	case e.Smooths && isSameShare && kept < -1:
		e.Measure, e.Slow, e.Fast = GapAfter, kept, kept
	case e.Smooths && isSameShare && kept > 0 && kept < 1:
		e.Measure, e.Slow, e.Fast = ShareLeft, math.Pow(kept, SlowRate/10), math.Pow(kept, FastRate/10)
	case isOfGap || !isNumber || m.value.Op == flow.Approach:
	case limitsOf(added) != nil:
	case len(m.unknowns) > 0 && len(m.dts) == 0:
		e.Amount = m.value.ArgNode(slices.Index(m.value.Args, added))
		perFrame := m.next(0, 0, []flow.Input{{Value: added, Number: ExampleAmount}})
		e.Measure, e.Slow, e.Fast = ChangePerSecond, perFrame*SlowRate, perFrame*FastRate
	case len(m.unknowns) == 0:
		e.Measure, e.Slow, e.Fast = ChangePerSecond, m.next(0, 1.0/SlowRate, given)*SlowRate, m.next(0, 1.0/FastRate, given)*FastRate
	}
	return e
}
