package angles

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file picks the code to blame: the caller of a helper, if the helper only does as it is told.

// lift moves a site out of helpers that only pass v on, as far as the caller that knows its unit.
func (a *Analysis) lift(site Site, v *flow.Value, why *Evidence) Site {
	for site.Frame.Call != nil && (why == nil || !why.Frame.Within(site.Frame) || isOwnScaling(why, site)) {
		call := site.Frame.Call
		i := slices.Index(call.Args, v)
		if x := unscaled(v); i < 0 && x != nil {
			i, v = slices.Index(call.Args, x), x
		}
		if i < 0 {
			break
		}
		site = Site{call.Frame, call.ArgNode(i)}
	}
	return site
}

// isOwnScaling reports whether the evidence is only the size of the expression at site.
func isOwnScaling(why *Evidence, site Site) bool {
	return why.Node == site.Node && why.Frame == site.Frame
}

// unscaled returns x for -x or x/2.
func unscaled(v *flow.Value) *flow.Value {
	if v.Op == flow.Neg || v.Op == flow.Div || v.Op == flow.Mul {
		if k, ok := v.Args[len(v.Args)-1].Const(); v.Op == flow.Neg || ok && (k == 2 || k == 0.5) {
			return v.Args[0]
		}
	}
	return nil
}

// operandSite returns the expression for v at site, which may be the target that v is assigned to.
func (a *Analysis) operandSite(site Site, v *flow.Value) Site {
	if value := a.assignedTo(site); value != nil {
		return Site{site.Frame, value}
	}
	if call, ok := site.Node.(*parse.Call); ok && v.Slot > 0 && v.Node == call {
		return Site{} // one of several results
	}
	return site
}

// assignedTo returns the expression that is assigned to the target at site, or nil if it is no target.
func (a *Analysis) assignedTo(site Site) parse.Expr {
	switch n := a.program.Parent(site.Frame.File, site.Node).(type) {
	case *parse.Assign:
		if i := slices.IndexFunc(n.Targets, func(e parse.Expr) bool { return e == site.Node }); i >= 0 && i < len(n.Values) {
			return n.Values[i]
		}
	case *parse.Local:
		if i := slices.IndexFunc(n.Names, func(e *parse.Name) bool { return e == site.Node }); i >= 0 && i < len(n.Values) {
			return n.Values[i]
		}
	}
	return nil
}

// passedBy returns the outermost call that passes all of values down to frame, or nil.
func passedBy(frame *flow.Frame, values ...*flow.Value) (outermost *flow.Call) {
	for call := frame.Call; call != nil; call = call.Frame.Call {
		if slices.ContainsFunc(values, func(v *flow.Value) bool { return !slices.Contains(call.Args, v) }) {
			break
		}
		outermost = call
	}
	return outermost
}

// outerSite returns where v is computed, or the call of the helper that returns it.
func outerSite(v *flow.Value) Site {
	if call := v.ResultOf; call != nil {
		return Site{call.Frame, call.Node}
	}
	return SiteOf(v)
}

// choiceSite returns where a choice is made, and the expression to convert if that would change nothing else.
func (a *Analysis) choiceSite(choice *flow.Value) (site, operand Site) {
	site = outerSite(choice)
	b := choice.Bindings
	if b == nil || b.Next == nil {
		if len(choice.Uses) == 1 {
			operand = site
		}
		return site, operand
	}
	for b.Next != nil {
		b = b.Next
	}
	if value := a.assignedTo(Site{b.Frame, b.Node}); value != nil {
		site = Site{b.Frame, value}
	}
	return site, Site{}
}
