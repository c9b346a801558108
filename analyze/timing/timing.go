// Package timing finds state that changes by a fixed amount per frame, where frames vary in length.
//
// An update is independent of the frame rate only if a frame of no length changes nothing. So each update of
// lasting state is evaluated with dt = 0, which also catches a dt that is there but misplaced.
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
	// Smooths says that it closes a share of a gap, or decays, rather than adding an amount.
	Smooths bool
	// Slow and Fast are the Measure of its effect at SlowRate and at FastRate.
	Measure    Measure
	Slow, Fast float64

	// Habit says what else shows that it should be scaled by the frame's length, and Scaled is where.
	Habit  Habit
	Scaled *flow.Value

	update, previous *flow.Value
}

// A Measure is a way to state a step's effect. The first serves where its size is unknown.
type Measure uint8

// The measures.
const (
	TimesPerSecond Measure = iota
	ChangePerSecond
	ShareLeft // of the gap, after a tenth of a second
)

// The frame rates that a Step compares.
const (
	SlowRate = 30
	FastRate = 120
)

const (
	mostUpdates   = 64  // followed back from one stored value
	largestHelper = 400 // bytes
)

type finder struct {
	program *analyze.Program
	loops   *loops
	steps   []Step
	seen    map[*flow.Value]bool
}

// Steps finds the updates that depend on the frame rate.
func Steps(program *analyze.Program) []Step {
	loops := findLoops(program)
	if loops == nil {
		return nil
	}
	f := &finder{program: program, loops: loops, seen: map[*flow.Value]bool{}}
	graph := flow.Of(program)
	for _, v := range graph.Values {
		switch {
		case v.Op == flow.Changed:
			f.inPlace(v)
		case v.Op == flow.Return:
			f.returned(v)
		case v.Op == flow.Carried && loops.around(v.Frame, v.Node).isWaiting():
			f.trace(state{origin: v, name: v.Name}, v.Held[1])
		case len(v.Held) > 0 && v.Op != flow.Carried && isLasting(v):
			for _, stored := range v.Held {
				f.trace(state{origin: v, name: v.Name}, stored)
			}
		}
	}
	for _, call := range graph.Calls {
		f.setter(call)
		f.impulse(call)
	}
	f.applyHabits()
	return f.steps
}

// inPlace judges a call such as position:add(step) on an object that outlives the frame.
func (f *finder) inPlace(v *flow.Value) {
	object := v.Args[0]
	for depth := 0; depth < mostUpdates && (object.Op == flow.Changed || object.Op == flow.Select); depth++ {
		if object.Op == flow.Select {
			object = object.Args[2]
		} else if name, _ := blendOf(object); name != "" {
			object = object.Args[0]
		} else {
			return // it is set afresh first
		}
	}
	if class := object.Class(); class != nil && class.Kind != "" && (isLasting(object) || object.Op == flow.Result && object.Frame.Root != v.Frame.Root) {
		f.judge(state{origin: object}, v, v.Args[0])
	}
}

// returned judges a smoothing function that is given dt, and whose caller keeps the state.
func (f *finder) returned(v *flow.Value) {
	if loop := f.loops.around(v.Frame, v.Node); loop == nil || loop.Kind != TakesDt {
		return
	}
	if param := v.Frame.Params[0]; !isDt(param) && query.DependsOn(v, param) && !query.Reaches(v, isDt) {
		if step, ok := simulate(v.Args[0], param); ok && step.Measure == ShareLeft && v.Args[0].Op != flow.Mul {
			f.judge(state{origin: param}, v.Args[0], param)
		}
	}
}

// impulse judges a call that adds to a velocity.
func (f *finder) impulse(call *flow.Call) {
	if call.Signature == nil || call.Signature.Op != "impulse" {
		return
	}
	loop := f.loops.around(call.Frame, call.Node)
	step := Step{Frame: call.Frame, Node: call.Node, Loop: loop, Slow: SlowRate, Fast: FastRate,
		update: call.Results[0], previous: call.Results[0]}
	if loop != nil && !slices.ContainsFunc(call.Args[1:], mayHideTime) && isSustained(step) && !hasThreshold(call.Guard) {
		f.steps = append(f.steps, step)
	}
}

// trace goes back from a stored value through branches, limits and earlier updates of the same state.
func (f *finder) trace(s state, stored *flow.Value) {
	queue := []*flow.Value{stored}
	for i := 0; i < len(queue) && i < mostUpdates; i++ {
		v := queue[i]
		next := carriedThrough(v)
		if next == nil && !v.IsConst() && !s.isOrigin(v) && f.loops.around(v.Frame, v.Node) != nil {
			if previous := s.previousOf(v); previous != nil {
				f.judge(s, v, previous)
				next = []*flow.Value{previous}
			}
		}
		for _, earlier := range next {
			if !slices.Contains(queue, earlier) {
				queue = append(queue, earlier)
			}
		}
	}
}

// carriedThrough returns the values that v merely selects from, limits or packs, or nil.
func carriedThrough(v *flow.Value) []*flow.Value {
	switch v.Op {
	case flow.Select:
		if flow.Same(v.Args[0], v.Args[1]) || v.ResultOf != nil && isApproach(v) {
			return nil
		}
		return v.Args[1:]
	case flow.Clamp, flow.Mod, flow.Fmod, flow.Wrap, flow.Declared, flow.Looped:
		return v.Args[:1]
	case flow.Min, flow.Max:
		return v.Args
	case flow.Carried:
		return v.Held
	case flow.Table:
		var entries []*flow.Value
		for _, entry := range v.Entries()[:min(len(v.Entries()), 4)] {
			entries = append(entries, entry.Value)
		}
		return entries
	}
	if op := query.EngineOp(v); v.Op == flow.Result && (op == "construct" || op == "wrap") {
		return v.Args
	}
	return nil
}

var approachWords = query.NewVocabulary("approach toward towards")

func isApproach(v *flow.Value) bool { return approachWords.In(v.ResultOf.Name) }

func (f *finder) judge(s state, update, previous *flow.Value) {
	loop := f.loops.around(update.Frame, update.Node)
	if loop == nil || f.seen[update] || isCounter(s, update, previous) {
		return
	}
	f.seen[update] = true
	step, ok := simulate(update, previous)
	if !ok || !step.Smooths && isPerFrameAmount(update, previous) || !isSustained(step) {
		return
	}
	step.Loop, step.Frame, step.Node = loop, update.Frame, update.Node
	for step.Frame.Call != nil && query.Among(previous, step.Frame.Params) {
		if span := step.Frame.Func.Span(); !step.Smooths && span.End-span.Start > largestHelper {
			return // such as one that moves a body out of a wall
		}
		step.Frame, step.Node = step.Frame.Call.Frame, step.Frame.Call.Node
	}
	f.steps = append(f.steps, step)
}
