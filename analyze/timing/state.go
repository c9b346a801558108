package timing

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
)

// A state is something that keeps its value from one frame to the next:
// a variable or field, or a property of the engine's that is read and then set.
type state struct {
	origin *flow.Value
	name   string
	setter *flow.Call
}

// isLasting reports whether v is read from a place that outlives the frame.
func isLasting(v *flow.Value) bool {
	if v.Op == flow.State {
		return true
	}
	for depth := 0; (v.Op == flow.Field || v.Op == flow.Index) && depth < 8; depth++ {
		switch v = v.Args[0]; v.Op {
		case flow.State, flow.Global:
			return true
		case flow.Param:
			return v.Class() == nil || v.Class().Kind == "" // not a position that the engine passes afresh
		case flow.Table, flow.Result:
			return v.Frame.Root.Func == v.Frame.File.Main || v.Op == flow.Table && isShared(v) ||
				v.Op == flow.Result && (isEntityGetter(v) || isSetBack(v))
		}
	}
	return false
}

// isShared reports whether a table is read by another run than the one that made it.
func isShared(table *flow.Value) bool {
	return slices.ContainsFunc(table.Uses[:min(len(table.Uses), mostUpdates)], func(use *flow.Value) bool {
		return use.Frame.Root != table.Frame.Root
	})
}

// isSetBack reports whether what a getter gave is handed to the matching setter.
func isSetBack(v *flow.Value) bool {
	isSetter := func(use *flow.Value) bool { return use.Op == flow.Result && readsBack(v, use.Call) }
	return slices.ContainsFunc(v.Uses[:min(len(v.Uses), mostUpdates)], isSetter)
}

var entityWords = query.NewVocabulary("luaentity player child entity table")

func isEntityGetter(v *flow.Value) bool {
	return entityWords.In(v.Call.Name) && (v.Class() == nil || v.Class().Kind == "")
}

// isOrigin reports whether v is what the state holds as the frame begins, or a component of that.
func (s state) isOrigin(v *flow.Value) bool {
	whole := v
	if v.Op == flow.Field && v != s.origin {
		whole = v.Args[0]
	}
	if s.setter != nil {
		return readsBack(whole, s.setter)
	}
	return v == s.origin || whole == s.origin && len(v.Name) == 1 || v.Op == flow.Field && s.origin.Op == flow.Field &&
		v.Name == s.origin.Name && flow.Same(v.Args[0], s.origin.Args[0])
}

// isVersion reports whether v is what the state holds at some point in the frame.
func (s state) isVersion(v *flow.Value, depth int) bool {
	switch {
	case s.isOrigin(v):
		return true
	case depth == 0 || v.IsConst():
		return false
	case v.Op == flow.Carried:
		return s.isVersion(v.Held[0], depth-1)
	case v.Op == flow.Looped:
		return s.isVersion(v.Args[0], depth-1)
	case v.Op == flow.Select:
		return s.isVersion(v.Args[1], depth-1) || s.isVersion(v.Args[2], depth-1)
	}
	isAssigned := v.Op == flow.Changed || v.Bindings != nil && s.name != "" && v.Bindings.Name == s.name
	return isAssigned && query.Reaches(v, func(part *flow.Value) bool { return part != v && s.isVersion(part, 1) && part.Op != flow.Select })
}

// previousOf returns the latest version of the state that update is computed from, or nil.
func (s state) previousOf(update *flow.Value) *flow.Value {
	const deepest = 8
	var previous *flow.Value
	query.Reaches(update, func(v *flow.Value) bool {
		if v != update && s.isVersion(v, deepest) {
			previous = v
		}
		return previous != nil
	})
	return previous
}

// setter traces the arguments of a call that sets a property of the engine's.
func (f *finder) setter(call *flow.Call) {
	if call.Func != nil || f.loops.around(call.Frame, call.Node) == nil || property(call, "set") == "" {
		return
	}
	for _, arg := range call.Args {
		if arg.Op == flow.Field && len(arg.Name) == 1 && arg.Args[0].Op != flow.Result {
			arg = arg.Args[0] // a vector passed as x, y, z
		}
		f.trace(state{setter: call}, arg)
	}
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
