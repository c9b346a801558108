package timing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file holds a program to its own habit. What it scales by the frame's length in one place is
// an amount per second, and so it is in every place. That needs no guess at which code runs each frame.

// A Habit says what shows that a step is meant to be scaled, from the weakest.
type Habit uint8

// The habits.
const (
	NoHabit    Habit = iota
	Beside           // a statement in its block is scaled, so it runs each frame
	Steady           // it adds a fixed amount whenever a scaled step runs
	Integrated       // it adds a velocity, whose own change is scaled
	SameRate         // it adds what is scaled elsewhere
)

// A sum is a statement that adds an amount to a variable or a field, perhaps within limits.
type sum struct {
	value    *flow.Value
	target   quantity
	amount   parse.Expr
	block    parse.Node
	isScaled bool
}

// sumsIn lists those of a program, as the first run of each sees it.
func sumsIn(program *analyze.Program) (all []sum) {
	seen := map[parse.Node]bool{}
	for v := range query.Values(program, flow.Add, flow.Sub) {
		if seen[v.Node] || len(v.Args) != 2 {
			continue
		}
		seen[v.Node] = true
		if s, ok := sumAt(program, v); ok {
			s.isScaled = hasStep(v.Args[1], deepestAmount)
			all = append(all, s)
		}
	}
	return all
}

const deepestAmount = 6

// hasStep reports whether an amount is scaled by the frame's length. A velocity that has only gained such an amount is not.
func hasStep(v *flow.Value, depth int) bool {
	has := func(arg *flow.Value) bool { return hasStep(arg, depth-1) }
	switch {
	case isPerFrame(v):
		return true
	case depth == 0 || (v.Op == flow.Add || v.Op == flow.Sub) && v.Bindings != nil && isLasting(v.Args[0]):
		return false
	case v.Op == flow.Select:
		return slices.ContainsFunc(v.Args[1:], has)
	}
	return (v.Op.IsComputed() || v.Op == flow.Result) && slices.ContainsFunc(v.Args, has)
}

func sumAt(program *analyze.Program, v *flow.Value) (sum, bool) {
	file := v.File()
	target, _ := v.ArgNode(0).(parse.Expr)
	amount, _ := v.ArgNode(1).(parse.Expr)
	s := sum{value: v, target: quantityOf(file, target), amount: amount}
	if s.target.name == "" {
		return s, false
	}
	for n := v.Node; ; n = program.Parent(file, n) {
		switch n := n.(type) {
		case *parse.Binary:
			if n != v.Node && n.Op != parse.Mod {
				return s, false
			}
		case *parse.Paren, *parse.Call:
		case *parse.CompoundAssign:
			s.block = program.Parent(file, n)
			return s, n == v.Node
		case *parse.Assign:
			s.block = program.Parent(file, n)
			return s, slices.ContainsFunc(n.Targets, func(e parse.Expr) bool { return quantityOf(file, e) == s.target })
		default:
			return s, false
		}
	}
}

// habits is what a program's scaled sums show.
type habits struct {
	program  *analyze.Program
	byTarget map[quantity][]sum
	byPlace  map[parse.Node]*flow.Value // one in each block and each function that has any but a clock's
}

func habitsOf(program *analyze.Program, sums []sum) habits {
	h := habits{program, map[quantity][]sum{}, map[parse.Node]*flow.Value{}}
	for _, s := range sums {
		if !s.isScaled {
			continue
		}
		if h.byTarget[s.target] = append(h.byTarget[s.target], s); !s.isClock() {
			h.byPlace[s.block], h.byPlace[s.value.Frame.Func] = s.value, s.value
		}
	}
	return h
}

func (s sum) isClock() bool { return isDt(s.value.Args[1]) }

// of returns what shows that a sum should be scaled, and where. isStep says that it is known to add its amount each frame.
func (h habits) of(s sum, isStep bool) (Habit, *flow.Value) {
	v, rates := s.value, productsOf(h.program).rates
	factors := factorsOf(v.File(), s.amount)
	if rewinds(v) || slices.ContainsFunc(h.byTarget[s.target], func(other sum) bool { return other.isClock() || h.isAlternative(s, other) }) {
		return NoHabit, nil
	}
	// Each variable must be a rate: a direction or a sign is scaled in one place and not in another.
	// And a share of one, such as 0.2 * limit, may be a one-off.
	_, _, isShare := query.Split(v.Args[1])
	if len(factors) > 0 && (isStep || !isShare) && !slices.ContainsFunc(factors, func(q quantity) bool { return rates[q] == nil }) {
		return SameRate, rates[factors[0]]
	}
	for i := 0; len(factors) == 1 && i < len(h.byTarget[factors[0]]); i++ {
		if change := h.byTarget[factors[0]][i]; !change.isClock() && change.value.Frame.Func == v.Frame.Func {
			return Integrated, change.value
		}
	}
	beside, within := h.byPlace[s.block], h.byPlace[v.Frame.Func]
	switch {
	case isStep && within != nil && isSetting(v.Args[1]) && !addsUp(v) && runsWith(v, cmp.Or(beside, within)):
		return Steady, cmp.Or(beside, within)
	case beside != nil:
		return Beside, beside
	}
	return NoHabit, nil
}

// runsWith reports whether a sum runs whenever a scaled one does, or while a key is held besides.
// Any other condition of its own may make it a one-off.
func runsWith(v, scaled *flow.Value) bool {
	shared := query.Conditions(scaled.Guard)
	return v.Frame == scaled.Frame && !slices.ContainsFunc(query.Conditions(v.Guard), func(c query.Condition) bool {
		return !slices.Contains(shared, c) && !query.Reaches(c.Cond, heldWords.Names)
	})
}

// rewinds reports whether a sum takes off what its target was just compared with, as a timer or a wrap does.
func rewinds(v *flow.Value) bool {
	return slices.ContainsFunc(query.Conditions(v.Guard), func(c query.Condition) bool {
		return c.Cond.Op.IsOrdering() && query.Among(v.Args[0], c.Cond.Args) && query.Among(v.Args[1], c.Cond.Args)
	})
}

// isAlternative reports whether two sums differ only by the scale, and one if chooses between them.
func (h habits) isAlternative(s, scaled sum) bool {
	file := s.value.File()
	return scaled.value.File() == file && s.value.Op == scaled.value.Op && s.block != scaled.block &&
		h.program.Parent(file, s.block) == h.program.Parent(file, scaled.block) &&
		strings.Contains(file.Text(scaled.amount), file.Text(s.amount))
}

// applyHabits adds the steps that only the program's habit shows, and tells for each step what its habit is.
func (f *finder) applyHabits() {
	if len(productsOf(f.program).steps) == 0 {
		return
	}
	sums := sumsIn(f.program)
	h, known := habitsOf(f.program, sums), map[parse.Node]int{}
	for i, step := range slices.Backward(f.steps) {
		known[step.Node] = i
	}
	for _, s := range sums {
		v := s.value
		if s.isScaled {
			continue
		}
		i, isStep := known[v.Node]
		habit, shown := h.of(s, isStep && !f.steps[i].Smooths)
		if isStep {
			f.steps[i].Habit, f.steps[i].Scaled = habit, shown
			continue
		}
		loop := f.loops.around(v.Frame, v.Node)
		isGathered := addsUp(v) && (habit != SameRate || len(h.byTarget[s.target]) == 0)
		if habit == NoHabit || loop == nil || isGathered || isCounter(state{name: s.target.name}, v, v.Args[0]) {
			continue
		}
		if step, ok := simulate(v, v.Args[0]); ok && (habit > Beside || !isPerFrameAmount(v, v.Args[0])) {
			step.Frame, step.Node, step.Loop, step.Habit, step.Scaled = v.Frame, v.Node, loop, habit, shown
			f.steps = append(f.steps, step)
		}
	}
}

// isSetting reports whether an amount is the same from frame to frame, but for its sign or its direction.
func isSetting(amount *flow.Value) bool {
	switch amount.Op {
	case flow.Mul:
		return slices.ContainsFunc(amount.Args, isSetting)
	case flow.Neg:
		return isSetting(amount.Args[0])
	}
	return amount.IsConst() || len(amount.Held) > 0 && !slices.ContainsFunc(amount.Held, func(held *flow.Value) bool { return !held.IsConst() })
}

// addsUp reports whether a sum gathers the rounds of a loop into a variable, as for the forces on a body.
func addsUp(v *flow.Value) bool {
	_, isVariable := v.ArgNode(0).(*parse.Name)
	return isVariable && (v.Args[0].Op == flow.Carried || !query.Carries(v.Args[0], isLasting))
}
