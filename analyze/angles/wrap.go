package angles

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Wrap is a computation that moves its input by whole periods, or nearly does.
type Wrap struct {
	Value  *flow.Value // its result
	Input  *flow.Value
	Period float64
	// Home is the period that it is meant to land in, and Range where it does land.
	Home, Range Interval
	Flaw        Flaw
	// Reduction is the operation that does the work: a %, an fmod, a floor or a branch.
	Reduction *flow.Value

	shift      float64     // 0, or half a period if it also turns its input round
	sample     float64     // an input on which the flaw shows
	judgedFor  Interval    // the range of the input when it was last run
	isPart     bool        // a larger wrap contains it
	isUnsigned bool        // gives the separation, without a sign
	foreign    *flow.Value // a threshold in another unit than the period's
}

// IsSigned reports whether the result is centred on zero.
func (w *Wrap) IsSigned() bool { return near(w.Home.Hi, w.Period/2) && near(-w.Home.Lo, w.Period/2) }

// IsPositive reports whether the result lies between zero and a period.
func (w *Wrap) IsPositive() bool { return w.Range.Lo == 0 && near(w.Range.Hi, w.Period) }

// Site returns the wrap as its user sees it: the call, if a helper does it.
func (w *Wrap) Site() Site {
	if call := w.helperCall(); call != nil {
		return siteOfCall(call)
	}
	return w.site()
}

// site returns the wrap's own code. For one made of statements, that is its first test.
func (w *Wrap) site() Site {
	v := w.Value
	if _, isExpr := v.Node.(parse.Expr); !isExpr && v.Op == flow.Select {
		v = v.Args[0]
	} else if v.Op == flow.Looped {
		v = v.Args[1]
	}
	return SiteOf(v)
}

// helperCall returns the outermost call that is given the wrap's input and returns its result.
func (w *Wrap) helperCall() (outermost *flow.Call) {
	for call := w.Value.Frame.Call; call != nil && w.Value.ResultOf != nil; call = call.Frame.Call {
		if !slices.Contains(call.Results, w.Value) || w.Input.Frame.Within(call.Inner) && !isSumOf(w.Input, call.Args) {
			break
		}
		outermost = call
	}
	return outermost
}

// isSumOf reports whether v is the sum or difference of two of values.
func isSumOf(v *flow.Value, values []*flow.Value) bool {
	return isSum(v) && slices.Contains(values, v.Args[0]) && slices.Contains(values, v.Args[1])
}

// inputSite returns the expression for the input, if a helper is called with just that.
func (w *Wrap) inputSite() Site {
	if call := w.helperCall(); call != nil {
		if i := slices.Index(call.Args, w.Input); i >= 0 {
			return Site{call.Frame, call.ArgNode(i)}
		}
	}
	return Site{}
}

// constantTerm returns the sum of the constants among the terms of v.
func (a *Analysis) constantTerm(v *flow.Value, depth int) float64 {
	const deepest = 6
	if c, ok := v.Const(); ok {
		return c
	}
	if w := a.of(v).wrap; w != nil && depth < deepest {
		return w.shift + a.constantTerm(w.Input, depth+1)
	}
	switch x, k, isScaled := converting(v); {
	case depth == deepest:
	case isScaled:
		return k * a.constantTerm(x, depth+1)
	case v.Op == flow.Add:
		return a.constantTerm(v.Args[0], depth+1) + a.constantTerm(v.Args[1], depth+1)
	case v.Op == flow.Sub:
		return a.constantTerm(v.Args[0], depth+1) - a.constantTerm(v.Args[1], depth+1)
	}
	return 0
}

// A Helper is a function of the program's that wraps its one argument.
type Helper struct {
	*flow.Frame
	*Wrap
}

// SignedHelpers returns the functions that wrap an angle of that unit into half a turn each way.
func (a *Analysis) SignedHelpers(unit profile.Unit) []Helper {
	var helpers []Helper
	for _, w := range a.wraps {
		frame := w.Value.Frame
		if w.Flaw != 0 || !w.IsSigned() || !near(w.Period, float64(unit)) || len(frame.Params) != 1 || !query.Among(w.Value, frame.Results) {
			continue
		}
		got, ok := flow.Eval(w.Value, flow.Input{Value: frame.Params[0], Number: 0.7 * w.Period})
		if ok && near(got, -0.3*w.Period) && !slices.ContainsFunc(helpers, func(h Helper) bool { return h.Func == frame.Func }) {
			helpers = append(helpers, Helper{frame, w})
		}
	}
	return helpers
}

// keepsWholePart reports whether what is taken off has a use of its own, as whole pixels have and whole turns have not.
func (w *Wrap) keepsWholePart() bool {
	return (w.Reduction.Op == flow.Floor || w.Reduction.Op == flow.Round) && len(w.Reduction.Uses) > 1
}
