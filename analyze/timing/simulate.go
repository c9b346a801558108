package timing

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

const (
	largestUpdate = 80 // operations
	mostUnknowns  = 12
	unchanged     = 1e-9
)

// A model is an update as a function of the previous value. A vector or rotation is taken as one number,
// since the operations that matter here treat every component alike.
type model struct {
	update, previous *flow.Value
	dts, unknowns    []*flow.Value
	switches         []*flow.Value // choices between constants, such as "isDown() and 1 or 0"
	derived          []*flow.Value // operations of the engine's, operands first
	seen             map[uint64]bool
	failed           bool
}

// blends gives each operation on the engine's classes its meaning on numbers, and how many operands that takes.
var blends = map[string]struct {
	operands int
	apply    func(x [4]float64) float64
}{
	"add":           {2, func(x [4]float64) float64 { return x[0] + x[1] }},
	"compose":       {2, func(x [4]float64) float64 { return x[0] + x[1] }},
	"sub":           {2, func(x [4]float64) float64 { return x[0] - x[1] }},
	"mul":           {2, func(x [4]float64) float64 { return x[0] * x[1] }},
	"div":           {2, func(x [4]float64) float64 { return x[0] / x[1] }},
	"copy":          {1, func(x [4]float64) float64 { return x[0] }},
	"lerp":          {3, lerp},
	"lerpangle":     {3, lerp},
	"approach":      {3, approach},
	"approachangle": {3, approach},
}

func lerp(x [4]float64) float64     { return x[0] + (x[1]-x[0])*x[2]*x[3] }
func approach(x [4]float64) float64 { return x[0] + min(max(x[1]-x[0], -x[2]*x[3]), x[2]*x[3]) }

// blendOf names the operation that gives v, and lists its operands. A library out of sight is judged by name.
func blendOf(v *flow.Value) (string, []*flow.Value) {
	if v.Op == flow.Mul && slices.ContainsFunc(v.Args, isRotation) {
		return "compose", v.Args
	}
	if v.Call == nil || v.Op.IsComputed() {
		return "", nil
	}
	name, operands := query.EngineOp(v), v.Args
	switch {
	case v.Op == flow.Changed && (v.Call.Name == "rotate" || v.Call.Name == "translate" || v.Call.Name == "Rotate"):
		name = "add"
	case v.Op == flow.Changed && v.Call.Name == "RotateAroundAxis" && len(operands) == 3:
		return "add", []*flow.Value{operands[0], operands[2]}
	case name == "" && len(operands) == 3 && lerpWords.In(v.Call.Name):
		return "lerp", operands
	}
	count := blends[name].operands
	if count == 0 || len(operands) < count {
		return "", nil
	}
	if count == 3 && len(operands) == 4 {
		count = 4 // the third operand comes as a time and a rate
	}
	operands = nil
	for n := range count {
		operands = append(operands, query.Operand(v, n))
	}
	if slices.Contains(operands, nil) || slices.ContainsFunc(v.Args[count:], func(rest *flow.Value) bool { return query.Reaches(rest, isTime) }) {
		return "", nil
	}
	return name, operands
}

func isRotation(v *flow.Value) bool {
	return v.Class() != nil && (v.Class().Kind == profile.Quaternion || v.Class().Kind == profile.Matrix)
}

var lerpWords = query.NewVocabulary("lerp slerp nlerp mix")

func (m *model) add(v *flow.Value) {
	if v.IsConst() || v.Op == flow.Bool || v.Op == flow.Nil || flow.Same(v, m.previous) || m.seen[v.Key()] || m.failed {
		return
	}
	m.seen[v.Key()] = true
	m.failed = len(m.seen) > largestUpdate
	switch name, operands := blendOf(v); {
	case isDt(v) && !v.Op.IsComputed():
		m.dts = append(m.dts, v)
	case name != "":
		for _, operand := range operands {
			m.add(operand)
		}
		m.derived = append(m.derived, v)
	case v.Op == flow.Select && v.Args[1].IsConst() && v.Args[2].IsConst():
		m.switches = append(m.switches, v)
	case v.Op.IsComputed():
		for _, arg := range v.Args {
			m.add(arg)
		}
	default:
		m.unknowns = append(m.unknowns, v)
		m.failed = m.failed || len(m.unknowns) > mostUnknowns || mayHideTime(v)
	}
}

// mayHideTime reports whether an unknown may already allow for the frame's length.
func mayHideTime(v *flow.Value) bool {
	if v.Op == flow.Result && v.Call.Signature == nil && v.Call.Func != nil {
		return true // a helper that was not run in place
	}
	return query.Reaches(v, func(part *flow.Value) bool {
		// A velocity that is integrated with dt is still a velocity.
		return isDt(part) || isTime(part) && !isIntegrated(part) || part.Op == flow.Carried && part != v && isTime(part)
	})
}

// isIntegrated reports whether each time that goes into a stored value is added to what it held before.
func isIntegrated(v *flow.Value) bool {
	held := v.Held
	if v.Op == flow.Carried {
		held = append(slices.Clone(v.Held[0].Held), v.Held[1])
	}
	return len(held) > 0 && !clockWords.Names(v) && !slices.ContainsFunc(held, func(next *flow.Value) bool {
		return query.Carries(next, isDt) && !query.Reaches(next, func(part *flow.Value) bool { return part.Name == v.Name && part.IsNamed() })
	})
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
	return number(m.update)
}

// run evaluates one second.
func (m *model) run(start float64, rate int, given []flow.Input) float64 {
	for range rate {
		start = m.next(start, 1/float64(rate), given)
	}
	return start
}

// given picks a number for each unknown: the constant that the program stores in it, or else what pick returns.
func (m *model) given(pick func(i int) float64) []flow.Input {
	var inputs []flow.Input
	for i, v := range m.unknowns {
		n := storedConstant(v)
		if n == 0 {
			n = pick(i)
		}
		inputs = append(inputs, flow.Input{Value: v, Number: n})
	}
	for i, v := range m.switches {
		n, _ := v.Args[min(1+i, 2)].Const()
		inputs = append(inputs, flow.Input{Value: v, Number: n})
	}
	return inputs
}

func storedConstant(v *flow.Value) float64 {
	if len(v.Held) == 0 {
		return 0
	}
	n, _ := v.Held[0].Const()
	return n
}

// simulate looks for inputs on which a frame of no length changes the state, and measures the effect at two rates.
func simulate(update, previous *flow.Value) (Step, bool) {
	m := &model{update: update, previous: previous, seen: map[uint64]bool{}}
	if m.add(update); m.failed {
		return Step{}, false
	}
	samples := [2][]flow.Input{
		m.given(func(int) float64 { return 1 }),
		m.given(func(i int) float64 { return []float64{0.5, 0.1, 0.25, 0.05, 0.4}[i%5] }),
	}
	for _, given := range samples {
		for _, start := range []float64{0, 1} {
			if m.changesInNoTime(start, given) {
				return m.measure(start, given, samples), true
			}
		}
	}
	return Step{}, false
}

const nudge = 1e-4

// kept returns the share of the previous value that remains after a frame of no length.
func (m *model) kept(start float64, given []flow.Input) float64 {
	return (m.next(start+nudge, 0, given) - m.next(start, 0, given)) / nudge
}

// adds reports whether the update is plainly the previous value plus something.
func (m *model) adds() bool {
	return (m.update.Op == flow.Add || m.update.Op == flow.Sub) && slices.Contains(m.update.Args, m.previous)
}

// changesInNoTime leaves out what forgets the previous value, reverses it, or is some other function of it.
func (m *model) changesInNoTime(start float64, given []flow.Input) bool {
	const stride = 0.05
	after, kept := m.next(start, 0, given), m.kept(start, given)
	isLinear := math.Abs(m.next(start+stride, 0, given)-after-kept*stride) < nudge*stride
	return math.Abs(after-start) > unchanged && (isLinear && kept > 0.01 && kept < 1.5 || m.adds() && math.Abs(kept) > 0.01)
}

// measure states the effect in numbers only where those do not rest on a guess at an unknown.
func (m *model) measure(start float64, given []flow.Input, samples [2][]flow.Input) Step {
	kept := m.kept(start, given)
	step := Step{update: m.update, previous: m.previous, Slow: SlowRate, Fast: FastRate}
	isSameShare := math.Abs(m.kept(start, samples[0])-m.kept(start, samples[1])) < nudge
	step.Smooths = kept > 0 && math.Abs(kept-1) > 1e-6 && (isSameShare || !m.adds())
	switch isGuessed := slices.ContainsFunc(m.unknowns, func(v *flow.Value) bool { return storedConstant(v) == 0 }); {
	case step.Smooths && isSameShare:
		step.Measure, step.Slow, step.Fast = ShareLeft, math.Pow(kept, SlowRate/10), math.Pow(kept, FastRate/10)
	case !step.Smooths && !isGuessed && m.adds():
		step.Measure = ChangePerSecond
		step.Slow, step.Fast = m.run(start, SlowRate, given)-start, m.run(start, FastRate, given)-start
	}
	return step
}
