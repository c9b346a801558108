package timing

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file finds what a state held before an update, among the values that the update is computed from.

// A link is a question about a value and a state. The answers are remembered, as branches meet again and again.
type link struct {
	owner     uint64
	name      string
	value     *flow.Value
	isVersion bool // rather than merely computed from it
}

// ask answers such a question once. Its search goes back only so far, as the answers for older values are known by then.
func (s state) ask(v *flow.Value, isVersion bool, depth int, answer func(*flow.Value, int) bool) bool {
	if depth == 0 || v.IsConst() {
		return false
	}
	question := link{name: s.name, value: v, isVersion: isVersion}
	switch {
	case s.setter != nil:
		question.owner = s.setter.Results[0].Key()
	case s.origin.Op == flow.Store && s.name != "":
		question.owner = s.origin.Args[0].Key()
	default:
		question.owner = s.origin.Key()
	}
	is, known := s.known[question]
	if !known {
		is = s.isOrigin(v) || answer(v, depth)
		s.known[question] = is
	}
	return is
}

// feeds reports whether v is computed from the state.
func (s state) feeds(v *flow.Value, depth int) bool {
	return s.ask(v, false, depth, func(v *flow.Value, depth int) bool {
		args := v.Args
		if v.Op == flow.Select {
			args = args[1:]
		} else if v.Op == flow.Carried {
			args = v.Held[:1]
		}
		return slices.ContainsFunc(args, func(arg *flow.Value) bool { return s.feeds(arg, depth-1) })
	})
}

// isOrigin reports whether v is what the state holds as the frame begins, or a component of that.
func (s state) isOrigin(v *flow.Value) bool {
	isWhole := func(v *flow.Value) bool {
		switch {
		case s.setter != nil:
			return readsBack(v, s.setter)
		case s.origin.Op != flow.Store:
			return v == s.origin
		case s.name == "":
			return v.Op == flow.Index && flow.Same(v.Args[0], s.origin.Args[0]) && isTextOf(v, s.origin)
		}
		return v.Op == flow.Field && (v.Name == s.name || s.origin.Decl != nil && v.Decl == s.origin.Decl) && flow.Same(v.Args[0], s.origin.Args[0])
	}
	return isWhole(v) || v.Op == flow.Field && (len(v.Name) == 1 || s.setter != nil) && isWhole(v.Args[0])
}

func isTextOf(a, b *flow.Value) bool { return a.File().Text(a.Node) == b.File().Text(b.Node) }

// isVersion reports whether v is what the state holds at some point in the frame.
func (s state) isVersion(v *flow.Value, depth int) bool { return s.ask(v, true, depth, s.follows) }

// follows reports whether v is a later version of the state than its origin.
func (s state) follows(v *flow.Value, depth int) bool {
	switch {
	case v.Op == flow.Carried:
		return s.isVersion(v.Held[0], depth-1)
	case v.Op == flow.Looped:
		return s.isVersion(v.Args[0], depth-1)
	case v.Op == flow.Select:
		// An assignment in a branch leaves the other arm as it was. A default, as in "x or 0", is a constant.
		isSet := func(arm *flow.Value) bool { return arm.IsConst() || s.isAssigned(arm) || s.isVersion(arm, depth-1) }
		return s.isAssigned(v) && s.feeds(v, depth) ||
			s.isVersion(v.Args[2], depth-1) && isSet(v.Args[1]) || s.isVersion(v.Args[1], depth-1) && isSet(v.Args[2])
	}
	return (v.Op == flow.Changed || v.Op != flow.Field && s.isAssigned(v)) && s.feeds(v, depth)
}

// isAssigned reports whether v is put in the state, or in a variable that was read from the engine's property.
func (s state) isAssigned(v *flow.Value) bool {
	place := s.quantity()
	for b := v.Bindings; b != nil; b = b.Next {
		target, _ := b.Node.(parse.Expr)
		if s.setter == nil && b.Name == s.name && quantityOf(b.Frame.File, target) == place {
			return true
		}
		isCopy := func(part *flow.Value) bool {
			return part.Bindings != nil && part.Bindings.Name == b.Name && s.isOrigin(part)
		}
		if query.Carries(v, isCopy) {
			return true
		}
	}
	return false
}

// previousOf returns the latest version of the state that update is computed from, or nil.
func (s state) previousOf(update *flow.Value) *flow.Value {
	const deepest = 16
	if !s.feeds(update, deepest) {
		return nil
	}
	for i, operand := range update.Args {
		spelled, _ := update.ArgNode(i).(parse.Expr)
		switch place := quantityOf(update.File(), spelled); {
		case place.name == "" || s.setter != nil || !s.feeds(operand, deepest):
		case place == s.quantity():
			return operand
		case s.isVersion(operand, deepest) && !isLocalTo(update.Frame, spelled):
			return nil // a copy that was put by, as the place where an animation starts
		}
	}
	var previous *flow.Value
	query.Carries(update, func(v *flow.Value) bool {
		if v != update && s.isVersion(v, deepest) {
			previous = v
		}
		return previous != nil
	})
	return previous
}

// isLocalTo reports whether a variable, or the table that a field is in, belongs to one run of a function.
func isLocalTo(frame *flow.Frame, e parse.Expr) bool {
	for index, ok := parse.Unparen(e).(*parse.Index); ok; index, ok = e.(*parse.Index) {
		e = index.Object
	}
	name, ok := parse.Unparen(e).(*parse.Name)
	return ok && name.Var != nil && name.Var.Owner == frame.Func && name.Name != "self"
}
