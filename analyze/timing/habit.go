package timing

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Habit says what shows that a step is meant to be scaled, from the weakest.
type Habit uint8

// The habits. Those after Beside leave no doubt.
const (
	NoHabit    Habit = iota
	Beside           // a scaled step is near it
	Usual            // nearly all of the program's other steps are scaled
	Steady           // it runs on every frame, in a function that scales another step
	SameState        // another change of the same state is scaled
	Integrated       // it adds a velocity, whose own change is scaled
	SameRate         // it adds what is scaled elsewhere
	TooLarge         // its size only makes sense for a second
)

// habits is what a program's scaled updates show.
type habits struct {
	program *analyze.Program
	loops   *loops
	scaled  []update
	// byState and byFunction hold the first of those in each place. A clock is no state's, as it is also wound by fixed amounts.
	byState    map[quantity]*flow.Value
	byFunction map[*parse.Function]*flow.Value
	clocks     map[quantity]bool
	// lasting holds their guards, which the author expects to hold for frames on end.
	lasting map[query.Condition]bool
	// right counts their places. balance is that less the unscaled ones, in each function and, under nil, in all.
	right   int
	balance map[*parse.Function]int
	judged  map[parse.Node]bool
}

func habitsOf(program *analyze.Program, scaled []update) *habits {
	h := &habits{
		program: program, loops: loopsOf(program), scaled: scaled, balance: map[*parse.Function]int{},
		byState: map[quantity]*flow.Value{}, byFunction: map[*parse.Function]*flow.Value{},
		clocks: map[quantity]bool{}, lasting: map[query.Condition]bool{}, judged: map[parse.Node]bool{},
	}
	for _, u := range slices.Backward(scaled) {
		h.byFunction[u.value.Frame.Func] = u.value
		if amount := u.amount(); amount != nil && isDt(amount) {
			h.clocks[u.quantity()] = true
			continue
		}
		h.byState[u.quantity()] = u.value
		for _, c := range query.Conditions(u.value.Guard) {
			h.lasting[c] = true
		}
	}
	delete(h.byState, quantity{})
	delete(h.clocks, quantity{})
	return h
}

// weigh compares the places that scale their steps with those that do not.
func (h *habits) weigh(suspects []suspect) {
	counted := map[parse.Node]bool{}
	count := func(v *flow.Value, by int) {
		if !counted[v.Node] {
			counted[v.Node] = true
			h.balance[nil] += by
			h.balance[v.Frame.Func] += by
		}
	}
	for _, u := range h.scaled {
		count(u.value, 1)
	}
	h.right = h.balance[nil]
	for _, s := range suspects {
		if s.pace >= likely && !s.Smooths && !h.isCounter(s) && !s.isOffset() {
			count(s.value, -1)
		}
	}
}

// isUsual reports whether unscaled steps are the exception: at most one in four.
func (h *habits) isUsual() bool {
	const scaledPerSlip = 3
	return h.right >= scaledPerSlip*max(h.right-h.balance[nil], 1)
}

// isMotion reports whether the state varies smoothly, as a count, a score or a cursor in a list does not.
func (h *habits) isMotion(s suspect) bool {
	isFraction := s.PerFrame != math.Trunc(s.PerFrame)
	return s.Smooths || isFraction || s.value.Class() != nil || h.byState[s.quantity()] != nil || s.order() >= 0 || s.addsRate()
}

// isCounter reports whether the state counts frames or sums data, which is right without dt, or is a timer that is wound.
func (h *habits) isCounter(s suspect) bool {
	isWhole := s.PerFrame == math.Trunc(s.PerFrame)
	return h.clocks[s.quantity()] || isWhole && !h.isMotion(s) && (math.Abs(s.PerFrame) <= 1 || s.pace < sustained)
}

// isOffset reports whether an amount is added and then taken off again, as to go between two origins.
func (s suspect) isOffset() bool {
	amount := s.amount()
	return amount != nil && !amount.IsConst() && slices.ContainsFunc(amount.Uses[:min(len(amount.Uses), mostOperands)], func(other *flow.Value) bool {
		isOpposite := other.Op != s.value.Op && (other.Op == flow.Add || other.Op == flow.Sub)
		return isOpposite && other.Guard == s.value.Guard && (query.DependsOn(other.Args[0], s.value) || query.DependsOn(s.previous, other))
	})
}

// stepOf reports false for a suspect that is best left alone.
func (h *habits) stepOf(s suspect) (Step, bool) {
	step := Step{Frame: s.value.Frame, Node: s.value.Node, Loop: s.loop, Effect: s.Effect}
	if s.pace == once || s.isOffset() || h.clocks[s.quantity()] {
		return step, false
	}
	step.Habit, step.Scaled = h.of(s)
	if step.Habit <= Beside && !h.isWorthAHint(s) {
		return step, false
	}
	h.judged[s.value.Node] = true
	return step, true
}

func (h *habits) isWorthAHint(s suspect) bool {
	switch {
	case h.loops.isFixed && !h.isUsual():
		return false
	case s.ignoresDt() && s.pace >= likely && math.Abs(s.PerFrame) != 1 && (s.PerFrame != 0 || h.isMotion(s)):
		return true
	case h.isCounter(s):
		isAwaited := isCompared(s.value) || isCompared(s.previous)
		return (s.PerFrame == -1 || s.PerFrame == 1 && isAwaited) && s.pace >= likely && (h.isUsual() || h.byFunction[s.value.Frame.Func] != nil) // a time that is counted in frames
	case s.pace == doubtful && (!h.isMotion(s) || s.overshoots):
		return false
	}
	isException := s.pace == sustained && h.byFunction[s.value.Frame.Func] != nil && h.balance[s.value.Frame.Func] >= 0 && !s.Smooths
	return s.isPlain || s.addsRate() || s.Measure == ShareLeft || isException
}

func isCompared(v *flow.Value) bool {
	return slices.ContainsFunc(v.Uses[:min(len(v.Uses), mostUpdates)], func(use *flow.Value) bool { return use.Op.IsOrdering() })
}

// ignoresDt reports whether the update's function takes the frame's length and never reads it.
func (u update) ignoresDt() bool {
	return slices.ContainsFunc(u.value.Frame.Func.Params, func(param *parse.Name) bool { return words.IsFrameLength(param.Name) && param.Var.Reads == 0 })
}

// of returns what shows that a suspect should be scaled, and where.
func (h *habits) of(s suspect) (Habit, *flow.Value) {
	function := s.value.Frame.Func
	beside, sibling := h.byFunction[function], h.byState[s.quantity()]
	if habit, shown := h.ofAmount(s.value, s.amount()); habit != NoHabit && !s.Smooths {
		return habit, shown
	}
	// A name that says "speed" vouches for a guard, and for a number that is not known.
	addsRate := s.addsRate() && !s.Smooths
	isNudge := math.Abs(s.PerFrame) == 1 && s.value.Guard != nil && !isHeldKey(s.value.Guard.Cond) // as out of a wall
	isFixedSize := s.PerFrame != 0 && !isNudge || h.isMotion(s) && s.hasDirection
	isScore := !h.isMotion(s) && s.PerFrame == math.Trunc(s.PerFrame) && s.value.Guard != nil
	isSteady := s.isPlain && !h.isCounter(s) && !isScore && (addsRate || isFixedSize && (s.pace == sustained || s.pace == likely && s.ignoresDt() && h.isMotion(s)))
	takesDt := slices.ContainsFunc(s.value.Frame.Params, isDt)
	// Where nothing is scaled, a large step may be a fast one.
	isHuge := isTooLarge(s.PerFrame) && s.isPlain && s.order() >= 0 && (isSteady || s.order() == 0) && (takesDt || h.right > 0)
	// With a fixed step a constant may well be per tick. FrameTime may be the length of one.
	mayBeFixed := s.loop.Kind == AsksDt || h.loops.isFixed
	switch {
	case (s.overshoots || isHuge) && s.pace >= likely && !h.loops.isFixed, s.outrunsItsLimits():
		return TooLarge, nil
	case !isSteady || s.Smooths || mayBeFixed:
	case sibling != nil && sibling.Frame.Func == function && !h.isAlternative(s.value, sibling):
		return SameState, sibling
	case beside != nil && h.balance[function] >= 0 && h.balance[nil] >= 0:
		return Steady, beside
	case h.isUsual() && takesDt:
		return Usual, h.nearest(s.value)
	}
	if beside != nil {
		return Beside, beside
	}
	return NoHabit, nil
}

func (h *habits) nearest(v *flow.Value) *flow.Value {
	i := slices.IndexFunc(h.scaled, func(u update) bool { return u.value.File() == v.File() })
	return h.scaled[max(i, 0)].value
}

// isTooLarge reports whether a step would make nonsense at any frame rate.
func isTooLarge(perFrame float64) bool {
	// At the usual rate this crosses the widest screen, or turns eight times in degrees, within a second.
	const largestStep = 50
	return math.Abs(perFrame) >= largestStep
}

// outrunsItsLimits reports whether one step is more than twice the whole range that it is then clamped to.
func (s suspect) outrunsItsLimits() bool {
	return slices.ContainsFunc(s.value.Uses, func(limit *flow.Value) bool {
		if limit.Op != flow.Clamp || !limit.Args[1].IsConst() || !limit.Args[2].IsConst() {
			return false
		}
		low, _ := limit.Args[1].Const()
		high, _ := limit.Args[2].Const()
		return math.Abs(s.PerFrame) > 2*math.Abs(high-low)
	})
}

// ofAmount reports whether a sum adds an amount per second, judging by the variables that are multiplied in it.
func (h *habits) ofAmount(sum, amount *flow.Value) (Habit, *flow.Value) {
	i := slices.Index(sum.Args, amount)
	if i < 0 {
		return NoHabit, nil
	}
	factors, rates := factorsOf(sum.File(), sum.ArgNode(i)), productsOf(h.program).rates
	// Each variable must be a rate: a direction or a sign is scaled in one place and not in another.
	if len(factors) > 0 && !hasStep(sum.File(), sum.ArgNode(i)) && !slices.ContainsFunc(factors, func(q quantity) bool { return rates[q] == nil }) && !h.isAlternative(sum, rates[factors[0]]) {
		return SameRate, rates[factors[0]]
	}
	if len(factors) != 1 || amount.Op == flow.Div {
		return NoHabit, nil
	}
	// What eases toward a goal, as a lean does, is an offset and no velocity.
	if change := h.byState[factors[0]]; change != nil && change.Frame.Func == sum.Frame.Func && (change.Op == flow.Add || change.Op == flow.Sub) {
		return Integrated, change
	}
	return NoHabit, nil
}

// isAlternative reports whether a setting chooses between a sum and the same one scaled.
func (h *habits) isAlternative(sum, scaled *flow.Value) bool {
	ours, theirs := sum.Guard, scaled.Guard
	isSetting := ours != nil && theirs != nil && ours.Cond == theirs.Cond && ours.Holds != theirs.Holds && ours.Cond.IsNamed()
	return isSetting && sum.File() == scaled.File() && query.DependsOn(scaled, sum.Args[len(sum.Args)-1])
}

// unscaledRates finds the other sums that add a rate as it is, to something that elsewhere gets it scaled.
// They need not be updates, nor run on every frame: a prediction, or a step under a timer, is as wrong.
func (h *habits) unscaledRates() (steps []Step) {
	pairs := productsOf(h.program).sums
	if len(pairs) == 0 {
		return nil
	}
	for v := range query.Values(h.program, flow.Add, flow.Sub) {
		if len(v.Args) != 2 || v.Bindings == nil || v.Args[1].IsConst() && v.Args[1].Bindings == nil || h.judged[v.Node] {
			continue
		}
		loop := h.loops.around(v.Frame, v.Node)
		if loop == nil || framesOf(h.program).of(v.Args[1]) != level || hasStep(v.File(), v.ArgNode(1)) || rewinds(v) {
			continue
		}
		h.judged[v.Node] = true
		if shown := pairs[sumOf(v)]; shown != nil && !h.isAlternative(v, shown) {
			steps = append(steps, Step{Frame: v.Frame, Node: v.Node, Loop: loop, Habit: SameRate, Scaled: shown})
		}
	}
	return steps
}

// rewinds reports whether a sum takes off what its target was just compared with, as a timer or a wrap does.
func rewinds(v *flow.Value) bool {
	return slices.ContainsFunc(query.Conditions(v.Guard), func(c query.Condition) bool {
		return c.Cond.Op.IsOrdering() && query.Among(v.Args[0], c.Cond.Args) && query.Among(v.Args[1], c.Cond.Args)
	})
}

// hasStep reports whether a product spells the frame's length, which with a fixed step is a constant like any other.
func hasStep(file *parse.File, product parse.Node) bool {
	return slices.ContainsFunc(factorsOf(file, product), func(q quantity) bool { return words.IsFrameLength(q.name) })
}
