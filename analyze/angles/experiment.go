package angles

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
)

const (
	largestSlice = 96  // operations; what lies further back is drawn from its range
	mostTrials   = 600 // of one search
	gridSteps    = 72  // numbers that are drawn from a range, which makes 5° in a full turn
)

// A Run gives numbers to the sources of some code, and so to all that is computed from them.
type Run []flow.Input

// Of returns what v is in this run, or NaN if the run does not settle it.
func (r Run) Of(v *flow.Value) float64 {
	if x, ok := flow.Eval(v, r...); ok {
		return x
	}
	return math.NaN()
}

// With returns the same run, but that v is x.
func (r Run) With(v *flow.Value, x float64) Run {
	return append(slices.Clip(r), flow.Input{Value: v, Number: x})
}

// A Proof says how far a suspicion was borne out.
type Proof struct {
	// IsSure says that the evidence is firm, and that Run goes wrong where it shows.
	IsSure bool
	// Run reaches the place, and goes wrong there. It is nil if none was found.
	Run Run
}

// An experiment runs the slice of a program that leads to some values. The
// slice keeps the program's constants and the relations between its values,
// and a run that one of its guards rules out does not count.
type experiment struct {
	a       *Analysis
	given   Run
	sources []*flow.Value
	guards  []flow.Guard
	scale   float64 // the size of number that the question is about
	random  *rand.Rand
}

func (a *Analysis) experimentOn(given Run, guard *flow.Guard, scale float64, targets ...*flow.Value) *experiment {
	e := &experiment{a: a, given: given, scale: scale, random: rand.New(rand.NewPCG(1, 1))}
	for _, c := range query.Conditions(guard) {
		e.guards = append(e.guards, flow.Guard{Cond: c.Cond, Holds: c.Holds})
	}
	e.slice(targets)
	return e
}

// slice finds the sources of the targets, the nearest first.
func (e *experiment) slice(targets []*flow.Value) {
	// The arguments of an arctangent or of a test can mostly be anything. A short look at them is
	// enough to tie them to the guards, and a long one would only make them hard to steer.
	const glance = 2
	type item struct {
		value *flow.Value
		depth int // that is left
	}
	var queue []item
	seen := map[uint64]bool{}
	add := func(v *flow.Value, depth int) {
		for v.Op == flow.Declared { // it has the key of its operand
			v = v.Args[0]
		}
		if isLiteral := v.IsConst() || v.Op == flow.Bool || v.Op == flow.Nil; !isLiteral && !seen[v.Key()] {
			seen[v.Key()], queue = true, append(queue, item{v, depth})
		}
	}
	for _, input := range e.given {
		seen[input.Value.Key()] = true
	}
	for _, v := range targets {
		add(v, largestSlice)
	}
	for i := 0; i < len(queue); i++ {
		v, depth := queue[i].value, queue[i].depth-1
		if flow.Sin <= v.Op && v.Op <= flow.Atan2 {
			depth = min(depth, glance)
		}
		switch w := e.a.of(v).wrap; {
		case depth < 0 || len(queue) > largestSlice:
			e.sources = append(e.sources, v)
		case w != nil:
			add(w.Input, depth)
		case !v.Op.IsComputed():
			e.sources = append(e.sources, v)
		default:
			for _, arg := range v.Args {
				add(arg, depth)
			}
		}
	}
}

// draw returns a number that a source can give: an edge, or else a round sample.
func (e *experiment) draw(v *flow.Value) flow.Input {
	pick := func(numbers ...float64) float64 { return numbers[e.random.IntN(len(numbers))] }
	input := flow.Input{Value: v, IsFalse: e.random.IntN(2) == 0}
	if settings := e.a.settings(v); settings != nil {
		input.Number = pick(settings...)
		return input
	}
	r := e.a.storedRange(v)
	if !r.IsFinite() {
		size := pick(e.scale, e.scale/2, 0.5, 180, 9)
		if unit := standard(e.a.of(v).Unit); unit != 0 {
			size = float64(unit) * pick(0.5, 0.5, 1, 2)
		}
		r = r.meet(Interval{min(-size, r.Hi-size), max(size, r.Lo+size)})
	}
	if input.Number = pick(0, 1, -1, r.Lo, r.Hi); e.random.IntN(4) > 0 || r.excess(input.Number) > 0 {
		input.Number = r.Lo + r.Width()*float64(e.random.IntN(gridSteps+1))/gridSteps
	}
	if e.isWhole(v) {
		input.Number = math.Round(input.Number)
	}
	return input
}

// isWhole reports whether v counts from one whole number to another.
func (e *experiment) isWhole(v *flow.Value) bool {
	r := e.a.of(v).Range
	return v.Op == flow.Counter && r.Width() > 1 && r.Lo == math.Floor(r.Lo) && r.Hi == math.Floor(r.Hi)
}

// settings returns all the numbers that a variable is ever given, if they are constants.
func (a *Analysis) settings(v *flow.Value) (numbers []float64) {
	if v.Op != flow.State {
		return nil
	}
	for _, held := range a.contents(v) {
		n, ok := held.Const()
		if !ok {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// nudge moves a source a little, and keeps it short to write.
func (e *experiment) nudge(input flow.Input) flow.Input {
	size := math.Pow(10, math.Floor(math.Log10(math.Abs(input.Number)+0.1))-float64(e.random.IntN(3)))
	moved := math.Round(input.Number/size+float64(e.random.IntN(7)-3)) * size
	if e.a.settings(input.Value) == nil && !e.isWhole(input.Value) && e.a.storedRange(input.Value).excess(moved) == 0 {
		input.Number = moved
	}
	return input
}

// sample returns a run on new draws.
func (e *experiment) sample() Run {
	run := make(Run, 0, len(e.sources)+len(e.given))
	for _, v := range e.sources {
		run = append(run, e.draw(v))
	}
	return append(run, e.given...)
}

// search returns the run of least cost among those that the guards admit, or nil. It stops at one that is good enough.
// Half of its trials change one source of the best run so far.
func (e *experiment) search(enough float64, cost func(Run) float64) (best Run, least float64) {
	least = math.Inf(1)
	for trial := 0; trial < mostTrials && least > enough; trial++ {
		var run Run
		if best == nil || trial < mostTrials/8 || trial%4 == 0 {
			run = e.sample()
		} else if run = slices.Clone(best); trial%2 == 0 {
			i := e.random.IntN(len(e.sources))
			run[i] = e.draw(e.sources[i])
		} else {
			i := e.random.IntN(len(e.sources))
			run[i] = e.nudge(run[i])
		}
		if c := cost(run); c < least && e.admits(run) {
			best, least = run, c
		}
		if len(e.sources) == 0 {
			break
		}
	}
	return best, least
}

// admits passes over the guards that ask about something outside the slice.
func (e *experiment) admits(run Run) bool {
	return !slices.ContainsFunc(e.guards, func(g flow.Guard) bool { return !g.Admits(run...) })
}

// reach searches for a run in which v, under the guard, is as near to wanted as it can be.
func (a *Analysis) reach(v *flow.Value, guard *flow.Guard, wanted, turn float64) Run {
	run, _ := a.experimentOn(nil, guard, turn, v).search(1e-9*turn, func(run Run) float64 { return math.Abs(run.Of(v) - wanted) })
	return run
}
