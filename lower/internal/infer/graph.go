package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/graph"
)

func (i *Instance) callees() []*Instance {
	var callees []*Instance
	for _, call := range i.callList {
		callees = append(callees, call.Targets...)
	}
	return callees
}

// tailCallees lists what i calls in tail calls that are not loops.
func (i *Instance) tailCallees() []*Instance {
	var callees []*Instance
	for _, call := range i.callList {
		if call.tail && !call.Loops {
			callees = append(callees, call.Targets...)
		}
	}
	return callees
}

// live lists the instances that will be compiled.
func (a *analysis) live() []*Instance {
	var live []*Instance
	seen := map[*Instance]bool{nil: true}
	add := func(inst *Instance) {
		if !seen[inst] {
			seen[inst], live = true, append(live, inst)
		}
	}
	for _, root := range a.roots {
		add(root)
	}
	for _, export := range a.host.calls {
		add(export.Instance)
	}
	for _, fn := range a.host.funcs {
		add(fn.Shared)
		add(fn.Boxed)
	}
	for _, chunk := range a.Modules {
		if fn := a.chunks[chunk]; fn != nil {
			add(fn.Boxed)
		}
	}
	for i := 0; i < len(live); i++ {
		a.spend(1 + len(live[i].callList))
		for _, callee := range live[i].callees() {
			add(callee)
		}
		for _, fn := range live[i].made {
			add(fn.Boxed)
			add(fn.Numeric)
			add(fn.Shared)
		}
	}
	return live
}

// breakTailCycles keeps endless tail calls from using stack. Copies of one
// function are merged, so that the call becomes a loop. Other cycles hop if they
// can, or else go through the trampoline of dynamic calls.
func (a *analysis) breakTailCycles(live []*Instance) {
	for _, inst := range live {
		for _, call := range inst.callList {
			call.Hops = false
		}
	}
	for _, component := range graph.Components(live, (*Instance).tailCallees) {
		if !graph.IsCycle(component, (*Instance).tailCallees) {
			continue
		}
		fn := component[0].Func
		if fn.Once && !fn.single && len(component) > 1 && !slices.ContainsFunc(component, func(i *Instance) bool { return i.Func != fn }) {
			fn.single = true
			a.wake(&fn.watchers)
			continue
		}
		inside := setOf(component)
		inCycle, canHop := map[*Call]bool{}, true
		for _, inst := range component {
			for _, call := range inst.callList {
				if call.tail && !call.Loops && slices.ContainsFunc(call.Targets, func(i *Instance) bool { return inside[i] }) {
					inCycle[call], canHop = true, canHop && inst.canHop(call)
				}
			}
		}
		for _, inst := range component {
			for _, call := range inst.callList {
				if call.Hops = canHop && inCycle[call]; inCycle[call] && !canHop {
					put(&inst.bounced, call.node, true)
					a.enqueue(inst)
				}
			}
		}
	}
}

// canHop reports whether both ends of a tail call are Go functions with the same results.
func (i *Instance) canHop(call *Call) bool {
	callee := call.Targets[0]
	if call.Mode != Direct || !i.Func.Once || i.Open != callee.Open {
		return false
	}
	return i.Open || i.Results.covers(callee.Results) && callee.Results.covers(i.Results)
}

// countCalls marks the calls that need a frame: those that may recurse, and those that an error may blame.
func (a *analysis) countCalls(live []*Instance) {
	order := graph.Components(live, (*Instance).callees)
	for a.spreadFrames(order) {
	}
	for _, component := range order {
		inside := setOf(component)
		for _, inst := range component {
			for _, call := range inst.callList {
				recurses := slices.ContainsFunc(call.Targets, func(i *Instance) bool { return inside[i] })
				// After a tail call, the caller's frame stands for the callee's.
				if framed := call.frames() > 0; framed {
					call.Counted = !call.tail
				} else {
					call.Counted = recurses
				}
			}
		}
	}
}

// allFrames stands for any number of frames.
const allFrames = 8

// NeedsFrame reports whether an error may ask where the instance was called.
func (i *Instance) NeedsFrame() bool { return i.frames > 0 }

func (c *Call) frames() (frames int) {
	for _, target := range c.Targets {
		frames = max(frames, target.frames)
	}
	return frames
}

// spreadFrames passes the need for frames on to callers, and reports whether any grew.
func (a *analysis) spreadFrames(order [][]*Instance) (grew bool) {
	need := func(inst *Instance, frames int, tail bool) {
		if frames < allFrames && !tail {
			frames--
		}
		if frames > inst.frames {
			inst.frames, grew = frames, true
		}
	}
	dynamic := 0
	if a.survey.openLibrary {
		dynamic = allFrames // any function may be error
	}
	for _, f := range a.functions {
		if f.Boxed != nil {
			dynamic = max(dynamic, f.Boxed.frames)
		}
		if f.Numeric != nil {
			dynamic = max(dynamic, f.Numeric.frames)
		}
	}
	for _, component := range order {
		for _, inst := range component {
			if inst.opaque {
				need(inst, dynamic, false)
			}
			for _, call := range inst.callList {
				need(inst, call.frames(), call.tail)
			}
		}
	}
	return grew
}

func setOf[K comparable](keys []K) map[K]bool {
	set := make(map[K]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// put stores in a map that is made on first use.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
