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
	Beside           // a scaled step is near it, but its own number may have been tuned as it is
	Usual            // it adds a rate, and nearly all of the program's other steps are scaled
	Steady           // it adds a rate, in a function that scales another step
	Integrated       // it adds a velocity, whose own change is scaled
	SameRate         // it adds what is scaled elsewhere
	TooLarge         // its size only makes sense for a second
	Twice            // it is scaled, and then scaled again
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
	// isScaledAt marks their code. For another caller it then takes a way, and no rate.
	isScaledAt map[parse.Node]bool
}

func habitsOf(program *analyze.Program, scaled []update) *habits {
	h := &habits{
		program: program, loops: loopsOf(program), scaled: scaled, balance: map[*parse.Function]int{},
		byState: map[quantity]*flow.Value{}, byFunction: map[*parse.Function]*flow.Value{},
		clocks: map[quantity]bool{}, lasting: map[query.Condition]bool{}, judged: map[parse.Node]bool{}, isScaledAt: map[parse.Node]bool{},
	}
	for _, u := range slices.Backward(scaled) {
		h.byFunction[u.value.Frame.Func], h.isScaledAt[u.value.Node] = u.value, true
		if added := u.added(); added != nil && isDt(added) {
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

// addsRate reports whether the names say that a speed is added to a position, or an acceleration to a speed.
func (s suspect) addsRate() bool { return s.amount.order == max(s.order(), 0)+1 }

// isMotion reports whether the state varies smoothly, as a count, a score or a cursor in a list does not.
func (h *habits) isMotion(s suspect) bool {
	isFraction := s.amount.size != math.Trunc(s.amount.size)
	return s.Smooths || isFraction || s.value.Class() != nil || h.byState[s.quantity()] != nil || s.order() >= 0 || s.addsRate()
}

// isCounter reports whether the state counts frames or sums data, which is right without dt, or is a timer that is wound.
func (h *habits) isCounter(s suspect) bool {
	isAmongSteps := s.amount.unknowns > 0 && s.amount.isPlain && s.pace == sustained && h.byFunction[s.value.Frame.Func] != nil
	return h.clocks[s.quantity()] || !h.isMotion(s) && !isAmongSteps && (s.amount.size <= 1 || s.pace < sustained)
}

// isOffset reports whether an amount is added and then taken off again, as to go between two origins.
func (s suspect) isOffset() bool {
	added := s.added()
	return added != nil && !added.IsConst() && slices.ContainsFunc(added.Uses[:min(len(added.Uses), mostOperands)], func(other *flow.Value) bool {
		isOpposite := other.Op != s.value.Op && (other.Op == flow.Add || other.Op == flow.Sub)
		return isOpposite && other.Guard == s.value.Guard && (query.DependsOn(other.Args[0], s.value) || query.DependsOn(s.previous, other))
	})
}

// isCleared reports whether a field is set to a constant later in every frame, as a sum of forces is.
func (s suspect) isCleared() bool {
	return s.origin != nil && s.origin.Op == flow.Store && hasStore(s.origin.Args[0], s.name, func(store *flow.Value) bool {
		return store.Args[1].IsConst() && store.ID > s.value.ID && store.Frame == s.value.Frame && (store.Guard == nil || store.Guard == s.value.Guard)
	})
}

// spellsStep reports whether what is added is written with the frame's length, whatever that is known to be there.
func (s suspect) spellsStep() bool {
	i := slices.Index(s.value.Args, s.added())
	return i >= 0 && hasStep(s.value.File(), s.value.ArgNode(i))
}

// isPartlyScaled reports whether what is added is a sum of products, of which one has the frame's length. The rest is then meant per frame.
func (s suspect) isPartlyScaled() bool {
	added := s.added()
	isOther := func(term *flow.Value) bool { return term.Op != flow.Mul }
	return added != nil && added.Op == flow.Add && !slices.ContainsFunc(added.Args, isOther) && query.Carries(added, isDt)
}

// stepOf reports false for a suspect that is best left alone.
func (h *habits) stepOf(s suspect) (Step, bool) {
	step := Step{Frame: s.value.Frame, Node: s.value.Node, Loop: s.loop, Effect: s.Effect}
	if s.pace == once || s.isOffset() || s.spellsStep() || s.isCleared() || h.clocks[s.quantity()] {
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
	standsOut := s.ignoresDt() || h.isUsual() || h.byFunction[s.value.Frame.Func] != nil && h.balance[s.value.Frame.Func] >= 0
	switch isOne := s.added() != nil && s.added().IsConst() && s.amount.size == 1; {
	case h.loops.isFixed && !h.isUsual():
		return false
	case h.isCounter(s) && isOne: // a time that is counted in frames
		return standsOut && s.pace >= likely && (s.value.Op == flow.Sub || isCompared(s.value) || isCompared(s.previous))
	case h.isCounter(s):
		return standsOut && s.amount.isPlain && s.amount.size != 1 && (isCompared(s.value) || isCompared(s.previous) || s.ignoresDt())
	case s.pace == doubtful:
		return s.amount.isPlain && s.Measure != GapAfter
	}
	return s.amount.isPlain || standsOut && (s.pace == sustained || s.ignoresDt())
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
	if habit, shown := h.ofAmount(s.value, s.added()); habit != NoHabit && !s.Smooths {
		return habit, shown
	}
	// A fraction of a unit was tuned by eye at some frame rate, and works there.
	isScore := !h.isMotion(s) && s.value.Guard != nil
	isSized := s.amount.size > 1 && s.amount.size != 360 && !isScore && (s.pace == sustained || s.pace == likely && s.ignoresDt())
	isRate := s.amount.unknowns == 0 && (s.name != "" || s.value.Class() != nil) && s.amount.isPlain && (s.addsRate() && s.pace >= likely || isSized)
	// An engine may place its camera afresh in each frame, so that an offset does not add up.
	isRate = isRate && !(isRotation(s.value) && words.Camera.In(s.quantity().name))
	takesDt := slices.ContainsFunc(s.value.Frame.Params, isDt)
	// With a fixed step a constant may well be per tick. FrameTime may be the length of one.
	mayBeFixed := s.loop.Kind == AsksDt || h.loops.isFixed
	switch {
	case s.isTooLarge() && (takesDt || h.right > 0 || s.Measure == GapAfter) && s.pace >= likely && !h.loops.isFixed, s.outrunsItsLimits():
		return TooLarge, nil
	case !isRate || s.isPartlyScaled() || s.Smooths || mayBeFixed || h.isScaledAt[s.value.Node] && !isHanded(s.value.Frame, s.previous):
	case sibling != nil && h.isAlternative(s.value, sibling):
	case beside != nil && h.balance[function] >= 0 && h.balance[nil] >= 0:
		return Steady, beside
	case h.isUsual() && takesDt && h.balance[function] >= -1:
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

// meansSquare reports whether an update is right to grow with the square of the time, as an acceleration moves a position.
// Unless it adds a speed, so is one that is written with both factors in sight, or that has a plain step beside it.
func (h *habits) meansSquare(u update) bool {
	if query.Carries(u.added(), words.Acceleration.Names) && u.order() < 1 {
		return true
	}
	steps := slices.DeleteFunc(factorsOf(u.value.File(), u.added().Node), func(q quantity) bool { return !q.isStep() })
	return amountOf(u.added(), deepestAmount).order != 1 && (len(steps) > 1 || h.byState[u.quantity()] != nil)
}

// isTooLarge reports whether a step would make nonsense at any frame rate.
func (s suspect) isTooLarge() bool {
	// At the usual rate this crosses the widest screen, or turns eight times in degrees, within a second.
	const largestStep = 50
	isLarge := s.amount.size >= largestStep && s.amount.unknowns == 0 && s.amount.isPlain && s.order() == 0
	return s.Measure == GapAfter || isLarge && (s.pace == sustained || s.addsRate() || s.added().IsConst() && s.added().Bindings == nil)
}

// outrunsItsLimits reports whether one step is more than twice the whole range that it is then clamped to.
func (s suspect) outrunsItsLimits() bool {
	return s.amount.isPlain && slices.ContainsFunc(s.value.Uses, func(limit *flow.Value) bool {
		if limit.Op != flow.Clamp || !limit.Args[1].IsConst() || !limit.Args[2].IsConst() {
			return false
		}
		low, _ := limit.Args[1].Const()
		high, _ := limit.Args[2].Const()
		return s.amount.size > 2*math.Abs(high-low) && storedConstant(s.added()) != 0
	})
}

// ofAmount reports whether a sum adds an amount per second, judging by the variables that are multiplied in it.
func (h *habits) ofAmount(sum, added *flow.Value) (Habit, *flow.Value) {
	i := slices.Index(sum.Args, added)
	if i < 0 || query.IsSquare(added) {
		return NoHabit, nil
	}
	factors, rates := factorsOf(sum.File(), sum.ArgNode(i)), productsOf(h.program).rates
	// Each variable must be a rate: a direction or a sign is scaled in one place and not in another.
	if len(factors) > 0 && !hasStep(sum.File(), sum.ArgNode(i)) && !slices.ContainsFunc(factors, func(q quantity) bool { return rates[q] == nil }) && !h.isAlternative(sum, rates[factors[0]]) {
		return SameRate, rates[factors[0]]
	}
	if len(factors) != 1 || added.Op == flow.Div {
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
		// Code that is not told the frame's length, as that which draws, cannot have forgotten it.
		isTold := loop != nil && (loop.Kind != Callback || slices.ContainsFunc(v.Frame.Root.Params, isDt))
		if !isTold || framesOf(h.program).of(v.Args[1]) != level || hasStep(v.File(), v.ArgNode(1)) || rewinds(v) {
			continue
		}
		h.judged[v.Node] = true
		if shown := pairs[sumOf(v)]; shown != nil && !h.isAlternative(v, shown) {
			steps = append(steps, Step{Frame: v.Frame, Node: v.Node, Loop: loop, Habit: SameRate, Scaled: shown})
		}
	}
	return steps
}

// rewinds reports whether a sum stands under a test of what it takes off, or of a timer that is wound back with it.
func rewinds(v *flow.Value) bool {
	return slices.ContainsFunc(query.Conditions(v.Guard), func(c query.Condition) bool {
		return c.Cond.Op.IsOrdering() && (query.Among(v.Args[0], c.Cond.Args) && query.Among(v.Args[1], c.Cond.Args) || isUndone(c, v.Args[0]))
	})
}

// hasStep reports whether a product spells the frame's length, which with a fixed step is a constant like any other.
func hasStep(file *parse.File, product parse.Node) bool {
	return slices.ContainsFunc(factorsOf(file, product), quantity.isStep)
}
