package timing

import (
	"slices"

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
	SameBlock        // a statement beside it is scaled, so it runs each frame
	SameFile         // most steps in its file are scaled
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

// sumsIn lists them for each file, as the first run of each sees it.
func sumsIn(program *analyze.Program) (all []sum) {
	seen := map[parse.Node]bool{}
	for v := range query.Values(program, flow.Add, flow.Sub) {
		if seen[v.Node] || len(v.Args) != 2 {
			continue
		}
		seen[v.Node] = true
		if s, ok := sumAt(program, v); ok {
			s.isScaled = query.Carries(v.Args[1], isPerFrame)
			all = append(all, s)
		}
	}
	return all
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
	rates      map[quantity]*flow.Value
	velocities map[quantity]*flow.Value   // the targets of scaled sums, less the clocks
	blocks     map[parse.Node]*flow.Value // a scaled sum in each block that has one
	files      map[*parse.File][]*flow.Value
}

func habitsOf(program *analyze.Program, sums []sum) habits {
	h := habits{productsOf(program).rates, map[quantity]*flow.Value{}, map[parse.Node]*flow.Value{}, map[*parse.File][]*flow.Value{}}
	for _, s := range sums {
		if !s.isScaled || isDt(s.value.Args[1]) {
			continue
		}
		h.velocities[s.target], h.blocks[s.block] = s.value, s.value
		h.files[s.value.File()] = append(h.files[s.value.File()], s.value)
	}
	return h
}

// of returns what shows that a sum should be scaled, and where.
func (h habits) of(s sum) (Habit, *flow.Value) {
	factors := factorsOf(s.value.File(), s.amount)
	// Each variable must be a rate: a direction or a sign is scaled in one place and not in another.
	isRate := len(factors) > 0 && !slices.ContainsFunc(factors, func(q quantity) bool { return h.rates[q] == nil })
	switch {
	case isRate && h.rates[factors[0]].Node != s.value.Node:
		return SameRate, h.rates[factors[0]]
	case len(factors) == 1 && h.velocities[factors[0]] != nil && h.velocities[factors[0]].Frame.Func == s.value.Frame.Func:
		return Integrated, h.velocities[factors[0]]
	case h.blocks[s.block] != nil:
		return SameBlock, h.blocks[s.block]
	}
	return NoHabit, nil
}

// applyHabits adds the steps that only the program's habit shows, and tells for each step what its habit is.
func (f *finder) applyHabits() {
	if len(productsOf(f.program).steps) == 0 {
		return
	}
	sums := sumsIn(f.program)
	h, known, unscaled := habitsOf(f.program, sums), map[parse.Node]int{}, map[*parse.File]int{}
	for i, step := range f.steps {
		if _, isKnown := known[step.Node]; !isKnown {
			known[step.Node] = i
			unscaled[step.Frame.File]++
		}
	}
	for _, s := range sums {
		v := s.value
		if s.isScaled {
			continue
		}
		habit, shown := h.of(s)
		i, isKnown := known[v.Node]
		// Twice as many tell a slip from a program that was never meant to allow for the frame rate.
		if scaled := h.files[v.File()]; isKnown && habit < SameFile && len(scaled) >= 2*unscaled[v.File()] && isSetting(v.Args[1]) {
			habit, shown = SameFile, scaled[0]
		}
		switch loop := f.loops.around(v.Frame, v.Node); {
		case isKnown:
			f.steps[i].Habit, f.steps[i].Scaled = habit, shown
		case habit != NoHabit && loop != nil && !isCounter(state{name: s.target.name}, v, v.Args[0]) && !addsUp(v):
			if step, ok := simulate(v, v.Args[0]); ok && (habit > SameBlock || !isPerFrameAmount(v, v.Args[0])) {
				step.Frame, step.Node, step.Loop, step.Habit, step.Scaled = v.Frame, v.Node, loop, habit, shown
				f.steps = append(f.steps, step)
			}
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
