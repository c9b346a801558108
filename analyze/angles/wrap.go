package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Wrap is a computation that moves its input by whole periods, or nearly does.
type Wrap struct {
	Value  *flow.Value // its result
	Input  *flow.Value
	Period float64
	Range  Interval
	Flaw   Flaw
	// Reduction is the operation that does the work: a %, an fmod, a floor or a branch.
	Reduction *flow.Value
	// Sample is an input on which a flaw shows.
	Sample float64

	before, after float64     // constants added before and after a % or an fmod
	isPart        bool        // a larger wrap contains it
	isUnsigned    bool        // gives the separation, without a sign
	foreign       *flow.Value // a threshold in another unit than the period's
}

// IsSigned reports whether the result is centred on zero.
func (w *Wrap) IsSigned() bool {
	return near(w.Range.Hi, w.Period/2) && near(-w.Range.Lo, w.Period/2) || w.Reduction.Op == flow.Fmod && near(-w.after, w.Period/2)
}

// IsPositive reports whether the result lies between zero and a period.
func (w *Wrap) IsPositive() bool { return w.Range.Lo == 0 && near(w.Range.Hi, w.Period) }

// Site returns the wrap as its user sees it: the call, if a helper does it.
func (w *Wrap) Site() Site {
	if call := w.helperCall(); call != nil {
		return Site{call.Frame, call.Node}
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
	return (v.Op == flow.Add || v.Op == flow.Sub) && slices.Contains(values, v.Args[0]) && slices.Contains(values, v.Args[1])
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

// findWrap recognises v as the result of a wrap.
func (a *Analysis) findWrap(v *flow.Value) {
	f := a.of(v)
	switch {
	case v.IsConst():
	case v.Op == flow.Floor || v.Op == flow.Ceil || v.Op == flow.Round || v.Op == flow.FloorDiv:
		f.stepped = true
	case v.Op == flow.Mod || v.Op == flow.Fmod:
		f.wrap = a.remainder(v)
	case v.Op == flow.Wrap || v.Op == flow.Difference:
		f.wrap = a.engineWrap(v)
	case v.Op == flow.Atan2:
		f.wrap = a.wrapByArctangent(v)
	case v.Op == flow.Looped && len(v.Args) == 2:
		f.wrap = a.sampledWrap(v)
	case v.Op == flow.Select:
		f.stepped = (v.Args[1].IsConst() || a.of(v.Args[1]).stepped) && (v.Args[2].IsConst() || a.of(v.Args[2]).stepped)
		if cond := v.Args[0]; (cond.Op.IsOrdering() || cond.Op == flow.And) && !v.Args[1].IsConst() && !v.Args[2].IsConst() {
			f.wrap = a.sampledWrap(v)
		}
	case f.core != v:
		f.stepped, f.wrap = a.of(f.core).stepped, a.misplacedProduct(v)
	case v.Op == flow.Add || v.Op == flow.Sub:
		if x, c, ok := shifting(v); ok {
			f.stepped, f.wrap = a.of(x).stepped, a.shiftedWrap(v, x, c)
		} else if a.of(v.Args[0]).stepped || a.of(v.Args[1]).stepped {
			f.wrap = a.sampledWrap(v)
		}
	}
	if f.wrap != nil {
		a.wraps = append(a.wraps, f.wrap)
	}
}

func (a *Analysis) remainder(v *flow.Value) *Wrap {
	period, ok := v.Args[1].Const()
	if !ok || period <= 0 {
		return nil
	}
	w := &Wrap{Value: v, Reduction: v, Input: v.Args[0], Period: period, Range: Interval{0, period}}
	if v.Op == flow.Fmod && a.of(w.Input).Range.Lo < 0 {
		w.Range.Lo = -period
	}
	for {
		if x, c, ok := shifting(w.Input); ok && isNearMultiple(c, period/2) && len(w.Input.Uses) == 1 && a.of(w.Input).wrap == nil {
			a.of(w.Input).within, w.Input, w.before = w, x, w.before+c
		} else if inner := a.of(w.Input).wrap; inner != nil && near(inner.Period, period) && len(w.Input.Uses) == 1 && inner.Flaw == 0 {
			w.Input, w.before, inner.isPart = inner.Input, w.before+inner.before+inner.after, true
		} else {
			return w
		}
	}
}

// shiftedWrap takes x + c for the last step of the wrap that x is the result of.
func (a *Analysis) shiftedWrap(v, x *flow.Value, c float64) *Wrap {
	inner := a.of(x).wrap
	if inner == nil || len(x.Uses) != 1 || inner.after != 0 || inner.Range.Lo != 0 && inner.Reduction.Op != flow.Fmod {
		return nil
	}
	undoesShift := a.constantTerm(inner.Reduction.Args[0], 0) == -c
	if !isNearMultiple(c, inner.Period/2) && !undoesShift {
		return nil
	}
	w := *inner
	w.Value, w.after, w.Range, inner.isPart = v, c, inner.Range.plus(point(c)), true
	if input, before, ok := shifting(w.Input); ok && before == -c && len(w.Input.Uses) == 1 {
		a.of(w.Input).within, w.Input, w.before = &w, input, before
	}
	return &w
}

// constantTerm returns the sum of the constants among the terms of v.
func (a *Analysis) constantTerm(v *flow.Value, depth int) float64 {
	const deepest = 6
	if c, ok := v.Const(); ok {
		return c
	}
	if w := a.of(v).wrap; w != nil && depth < deepest {
		return w.before + w.after + a.constantTerm(w.Input, depth+1)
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

// misplacedProduct recognises x % 2*pi, which is (x % 2) * pi.
func (a *Analysis) misplacedProduct(v *flow.Value) *Wrap {
	product, ok := v.Node.(*parse.Binary)
	if !ok || v.Op != flow.Mul || v.Args[0].Op != flow.Mod || v.Args[0].Node != product.Left {
		return nil
	}
	inner := a.of(v.Args[0]).wrap
	k, _ := v.Args[1].Const()
	if inner == nil || !near(inner.Period*k, 2*math.Pi) || k != 2 && inner.Period != 2 || near(math.Abs(a.of(inner.Input).factor), 1/k) {
		return nil
	}
	inner.isPart = true
	return &Wrap{Value: v, Reduction: v, Input: v.Args[0].Args[0], Period: 2 * math.Pi, Range: Interval{0, 2 * math.Pi}, Flaw: Precedence, Sample: 1}
}

func (a *Analysis) engineWrap(v *flow.Value) *Wrap {
	if v.Op == flow.Difference || v.Decl == nil || !v.Decl.Range.Known() {
		return nil
	}
	r := Interval(v.Decl.Range)
	return &Wrap{Value: v, Reduction: v, Input: v.Args[0], Period: r.Width(), Range: r}
}

// wrapByArctangent recognises atan2(sin(x), cos(x)).
func (a *Analysis) wrapByArctangent(v *flow.Value) *Wrap {
	y, x := v.Args[0], v.Args[1]
	if y.Op != flow.Sin || x.Op != flow.Cos || !flow.Same(y.Args[0], x.Args[0]) || resultUnit(v) != profile.Radians {
		return nil
	}
	return &Wrap{Value: v, Reduction: v, Input: y.Args[0], Period: 2 * math.Pi, Range: Interval{-math.Pi, math.Pi}}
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
		if w.Flaw != 0 || !w.IsSigned() || !near(w.Period, float64(unit)) || len(frame.Params) != 1 || !slices.Contains(frame.Results, w.Value) {
			continue
		}
		got, ok := flow.Eval(w.Value, flow.Input{Value: frame.Params[0], Number: 0.7 * w.Period})
		if ok && near(got, -0.3*w.Period) && !slices.ContainsFunc(helpers, func(h Helper) bool { return h.Func == frame.Func }) {
			helpers = append(helpers, Helper{frame, w})
		}
	}
	return helpers
}

// WrapOf returns the wrap that v is the result of, or nil.
func (a *Analysis) WrapOf(v *flow.Value) *Wrap { return a.of(v).wrap }
