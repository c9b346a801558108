// Package timing finds state that changes by a fixed amount per frame, where frames vary in length.
//
// The law is that two half steps come near one whole step. Each update of lasting state (state.go) in code
// that runs once a frame (loop.go) is run against it (simulate.go), unless its guards make it a one-off
// (pace.go). Many working programs break the law throughout and count on 60 frames a second, so a breach
// is a slip only where the program's own habit, or the size of the step, shows that it was not meant (habit.go).
//
// The package is gimbal's own, and may change in any release.
package timing

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Step is an update whose effect over a second depends on the frame rate.
type Step struct {
	// Frame and Node give the place to blame: the update, or the call of a helper such as lerp that makes it.
	Frame *flow.Frame
	Node  parse.Node
	Loop  *Loop
	Effect

	// Habit says what else shows that it should be scaled by the frame's length, and Scaled is where.
	Habit  Habit
	Scaled *flow.Value
}

// An update computes what some state holds next.
type update struct {
	state
	value, previous *flow.Value
	loop            *Loop
}

// added returns what the update adds or takes off, or steps towards a goal by. It is nil for any other update.
func (u update) added() *flow.Value {
	name, operands := blendOf(u.value)
	switch {
	case u.value.Op == flow.Approach:
		return u.value.Args[2]
	case name == "approach" || name == "approachangle":
		return operands[2]
	case u.value.Op == flow.Add || u.value.Op == flow.Sub:
		operands = u.value.Args
	case name != "add" && name != "sub" && name != "compose":
		return nil
	}
	if operands[0] == u.previous {
		return operands[1]
	} else if operands[1] == u.previous && u.value.Op != flow.Sub && name != "sub" {
		return operands[0]
	}
	return nil
}

// largestHelper is in bytes. A longer function that adds to its argument, as one that moves a body
// out of a wall does, is no mere way to spell a sum.
const largestHelper = 400

// Steps finds the updates that depend on the frame rate.
func Steps(program *analyze.Program) (steps []Step) {
	loops, frames := loopsOf(program), framesOf(program)
	if loops.isFixed && len(productsOf(program).steps) == 0 {
		return nil
	}
	var scaled []update
	var suspects []suspect
	var twice []update
	for _, u := range findUpdates(program, loops) {
		effect, verdict := simulate(u, frames)
		switch verdict {
		case keepsLaw:
			scaled = append(scaled, u)
		case breaksLaw:
			s := suspect{update: u, Effect: effect, amount: amount{isPlain: effect.Measure != NoMeasure}}
			if added := u.added(); added != nil && !effect.Smooths {
				s.amount = amountOf(added, deepestAmount)
			}
			suspects = append(suspects, s)
		case scalesTwice:
			twice = append(twice, u)
		}
	}
	habits := habitsOf(program, scaled)
	for i := range suspects {
		suspects[i].pace = habits.paceOf(suspects[i])
	}
	habits.weigh(suspects)
	for _, s := range suspects {
		if step, ok := habits.stepOf(s); ok && step.blame(s.previous) {
			steps = append(steps, step)
		}
	}
	for _, u := range twice {
		if !habits.meansSquare(u) && u.quantity().name != "" && !loops.isFixed {
			steps = append(steps, Step{Frame: u.value.Frame, Node: u.value.Node, Loop: u.loop, Habit: Twice})
		}
	}
	return slices.Concat(steps, habits.unscaledRates(), scaledVelocities(program))
}

// A suspect is an update that breaks the law if it runs on every frame.
type suspect struct {
	update
	Effect
	amount amount
	pace   pace
}

// blame moves a step out of the helpers that were handed its state. It reports false if it is the helper's own business.
func (s *Step) blame(previous *flow.Value) bool {
	for s.Frame.Call != nil && isHanded(s.Frame, previous) {
		if span := s.Frame.Func.Span(); !s.Smooths && span.End-span.Start > largestHelper {
			return false
		}
		if s.Frame, s.Node = s.Frame.Call.Frame, s.Frame.Call.Node; s.Amount != nil {
			s.Measure = NoMeasure // the amount is the helper's own
		}
	}
	return true
}

// isHanded reports whether a function is given a value, or gives back a new vector for one that it is given.
func isHanded(frame *flow.Frame, v *flow.Value) bool {
	isOperator := len(frame.Results) == 1 && frame.Results[0].Op == flow.Table
	return query.Among(v, frame.Params) || isOperator && v.Op == flow.Field && query.Among(v.Args[0], frame.Params)
}

// scaledVelocities finds a frame's distance that is given to the engine as a velocity. The engine scales that again.
func scaledVelocities(program *analyze.Program) (steps []Step) {
	for _, call := range flow.Of(program).Calls {
		for i := 0; call.Signature != nil && i < len(call.Args); i++ {
			param := call.Signature.Param(i)
			isVelocity := call.Signature.Op == "velocity" || param != nil && param.PerSecond && property(call, "set") != ""
			if loop := loopsOf(program).around(call.Frame, call.Node); isVelocity && loop != nil && isFramesWay(call.Args[i]) {
				steps = append(steps, Step{Frame: call.Frame, Node: call.ArgNode(i), Loop: loop, Habit: Twice})
			}
		}
	}
	return steps
}

// isFramesWay reports whether v is how far something goes in one frame. An acceleration's share of a frame is a velocity.
func isFramesWay(v *flow.Value) bool {
	return isProportional(v, deepestAmount) && amountOf(v, deepestAmount).order < 2
}
