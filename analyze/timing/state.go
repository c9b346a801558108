package timing

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/parse"
)

// A state is something that keeps its value from one frame to the next:
// a variable or field, or a property of the engine's that is read and then set.
type state struct {
	origin *flow.Value // what it holds as the frame begins, or the act of storing in a field
	name   string
	setter *flow.Call
	known  map[link]bool
}

// quantity returns the state as the script spells it.
func (s state) quantity() quantity {
	if s.origin == nil {
		return quantity{}
	}
	place, _ := s.origin.Node.(parse.Expr)
	return quantityOf(s.origin.File(), place)
}

// mostUpdates are followed back from one stored value.
const mostUpdates = 64

type finder struct {
	loops   *loops
	updates []update
	seen    map[*flow.Value]bool
	known   map[link]bool
}

// findUpdates lists the updates of lasting state that may run once a frame.
func findUpdates(program *analyze.Program, loops *loops) []update {
	f := &finder{loops: loops, seen: map[*flow.Value]bool{}, known: map[link]bool{}}
	for v := range query.Values(program, flow.Changed, flow.Return, flow.Carried, flow.State, flow.Store) {
		if v.Op == flow.State {
			for _, stored := range v.Held {
				f.trace(state{origin: v, name: v.Name}, stored)
			}
			continue
		}
		switch loop := loops.around(v.Frame, v.Node); {
		case loop == nil:
		case v.Op == flow.Changed:
			f.inPlace(v)
		case v.Op == flow.Return && loop.Kind == TakesDt && len(v.Frame.Params) > 0:
			f.returned(v)
		case v.Op == flow.Carried && loop.isWaiting():
			f.trace(state{origin: v, name: v.Name}, v.Held[1])
		case v.Op == flow.Store && isLasting(v.Args[0], v.Frame):
			f.trace(state{origin: v, name: v.Name}, v.Args[1])
		}
	}
	for _, call := range flow.Of(program).Calls {
		if call.Func != nil || loops.around(call.Frame, call.Node) == nil {
			continue
		}
		if call.Signature != nil && call.Signature.Op == "impulse" && len(call.Results[0].Args) > 1 {
			f.add(state{name: "velocity"}, call.Results[0], call.Results[0])
		} else if property(call, "set") != "" {
			f.setter(call)
		}
	}
	return f.updates
}

func (f *finder) add(s state, value, previous *flow.Value) {
	if loop := f.loops.around(value.Frame, value.Node); loop != nil && !f.seen[value] {
		f.seen[value] = true
		f.updates = append(f.updates, update{s, value, previous, loop})
	}
}

// inPlace takes a call such as position:add(step) on an object that outlives the frame.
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
	if class := object.Class(); class != nil && class.Kind != "" && isLasting(object, v.Frame) {
		f.add(state{origin: object}, v, v.Args[0])
	}
}

// returned takes a smoothing function that is given dt and ignores it, and whose caller keeps the state.
func (f *finder) returned(v *flow.Value) {
	param, result := v.Frame.Params[0], v.Args[0]
	isBlend := result.Op == flow.Lerp || result.Op == flow.Add && result.Args[0] == param && query.DependsOn(result.Args[1], param)
	if isBlend && !isDt(param) && query.DependsOn(result, param) && !query.Reaches(v, isDt) {
		f.add(state{origin: param}, result, param)
	}
}

// setter traces the arguments of a call that sets a property of the engine's.
func (f *finder) setter(call *flow.Call) {
	for _, arg := range call.Args {
		if arg.Op == flow.Field && len(arg.Name) == 1 && arg.Args[0].Op != flow.Result {
			arg = arg.Args[0] // a vector passed as x, y, z
		}
		f.trace(state{setter: call, name: call.Name}, arg)
	}
}

// trace goes back from a stored value through branches, limits and earlier updates of the same state.
func (f *finder) trace(s state, stored *flow.Value) {
	s.known = f.known
	queue := []*flow.Value{stored}
	for i := 0; i < len(queue) && i < mostUpdates; i++ {
		v := queue[i]
		next := carriedThrough(v)
		if next == nil && !v.IsConst() && !f.seen[v] && !s.isOrigin(v) && f.loops.around(v.Frame, v.Node) != nil {
			if previous := s.previousOf(v); previous != nil {
				f.add(s, v, previous)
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
		return v.Args[1:]
	case flow.Clamp, flow.Mod, flow.Fmod, flow.Wrap, flow.Declared, flow.Looped:
		return v.Args[:1]
	case flow.Min, flow.Max:
		return v.Args
	case flow.Carried:
		return v.Held
	case flow.Table:
		return partsOf(v)
	}
	if op := query.EngineOp(v); v.Op == flow.Result && (op == "construct" || op == "wrap") || isLimitByName(v) {
		return v.Args
	}
	return nil
}

// isLasting reports whether a table or an object outlives the frame in which it is changed.
func isLasting(v *flow.Value, frame *flow.Frame) bool {
	const deepest = 8
	for range deepest {
		switch v.Op {
		case flow.State, flow.Global, flow.Unknown: // the last as an iterator gives it
			return true
		case flow.Field, flow.Index, flow.Declared:
			v = v.Args[0]
		case flow.Carried:
			v = v.Held[0]
		case flow.Select:
			v = v.Args[1]
		case flow.Param:
			// The engine passes a position or angles afresh. An object of the script's comes first, or with the frame's length.
			return !isMaths(v) && (v.Slot == 0 || slices.ContainsFunc(v.Frame.Params, isDt))
		case flow.Table:
			return v.Frame.Root != frame.Root
		case flow.Result:
			return v.Frame.Root != frame.Root || isSetBack(v) || !isMaths(v) && isLookUp(v)
		default:
			return false
		}
	}
	return false
}

// isLookUp reports whether a call finds a table that exists, as entity:get("body") does, and makes no copy.
func isLookUp(v *flow.Value) bool {
	isByKey := v.Call.Signature == nil && len(v.Args) == 2 && (v.Args[1].Op == flow.String || v.Args[1].Op == flow.Global)
	return isByKey || words.Lookup.In(v.Call.Name)
}

func isMaths(v *flow.Value) bool { return v.Class() != nil && v.Class().Kind != "" }

// isSetBack reports whether what a getter gave is handed to the matching setter.
func isSetBack(v *flow.Value) bool {
	isSetter := func(use *flow.Value) bool { return use.Op == flow.Result && readsBack(v, use.Call) }
	return slices.ContainsFunc(v.Uses[:min(len(v.Uses), mostUpdates)], isSetter)
}

var synonyms = strings.NewReplacer("_", "", "position", "pos", "location", "pos", "coords", "pos", "coord", "pos",
	"rotation", "rot", "nooffset", "", "instantaneous", "")

// property returns what a getter or setter is about, or "".
func property(call *flow.Call, verb string) string {
	name := call.Name
	switch hasVerb := len(name) >= len(verb) && strings.EqualFold(name[:len(verb)], verb); {
	case verb == "set" && name == "move_to":
		return "pos"
	case verb == "set" && name == "PivotTo":
		return "pivot"
	case name == verb && len(call.Args) > 1: // go.set(url, "euler.z", angle)
		return call.Args[1].Name
	case hasVerb:
		name = name[len(verb):]
	case verb == "set" || call.Signature == nil: // but a getter may do without, as EyeAngles does
		return ""
	}
	return synonyms.Replace(strings.ToLower(name))
}

// readsBack reports whether v is what the getter that matches a setter gave, for the same object.
func readsBack(v *flow.Value, setter *flow.Call) bool {
	if v.Op != flow.Result {
		return false
	}
	got, set := property(v.Call, "get"), property(setter, "set")
	if subject, ok := strings.CutSuffix(got, "matrix"); ok && v.Decl != nil && v.Decl.Point {
		got = subject + "pos"
	}
	if got == "" || got != set {
		return false
	}
	if len(v.Args) == 0 {
		return !slices.ContainsFunc(setter.Args, func(arg *flow.Value) bool { return arg.Op == flow.String || arg.Op == flow.Param })
	}
	return query.Among(v.Args[0], setter.Args)
}
