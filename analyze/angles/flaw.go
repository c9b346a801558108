package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A Flaw says how something that is nearly a wrap goes wrong.
type Flaw uint8

// The flaws. A sound wrap has none.
const (
	KeepsSign  Flaw = iota + 1 // fmod of a negative number
	Precedence                 // x % 2*pi
	Mirrored                   // 360 - d where d - 360 was meant
	Outward                    // a step away from the range
	OneSided                   // no step for one of the two ends
	HalfPeriod                 // wraps at half a turn
	HalfTurn                   // the shifts before and after do not cancel
)

// A FlawedWrap is a wrap with a flaw, and how sure that is.
type FlawedWrap struct {
	*Wrap
	Grade Grade
	// Turn is the full turn that it should wrap at, and Signed whether it should be centred on zero.
	Turn   float64
	Signed bool
	// Others gives a number to the bounds of a wrap whose range varies.
	Others []flow.Input
}

// Own returns the code that has the flaw, which may lie within a helper.
func (w FlawedWrap) Own() Site {
	if w.Flaw == KeepsSign || w.Flaw == Precedence {
		return SiteOf(w.Reduction)
	}
	branch := w.Value
	for branch.Op == flow.Select {
		if holds, _ := flow.Eval(branch.Args[0], flow.Input{Value: w.Input, Number: w.Sample}); holds == 0 {
			branch = branch.Args[2]
		} else if branch = branch.Args[1]; branch.Op != flow.Select && branch.Frame == w.Value.Frame && !flow.Same(branch, w.Input) {
			return SiteOf(branch)
		}
	}
	return w.site()
}

// FlawedWraps returns the computations that are nearly a wrap.
func (a *Analysis) FlawedWraps() []FlawedWrap {
	var flawed []FlawedWrap
	for _, w := range a.wraps {
		if w.isPart || family(w.Period) == 0 || a.of(w.Value).named.has(namesOther) || a.of(w.Input).named.has(namesOther) {
			continue
		}
		copied := *w
		f := FlawedWrap{&copied, Inferred, w.Period, w.Range.Lo < 0, nil}
		if a.findFlaw(&f); f.Flaw != 0 {
			flawed = append(flawed, f)
		}
	}
	for _, v := range a.values {
		if w, ok := a.variableFmod(v); ok {
			flawed = append(flawed, w)
		}
	}
	return flawed
}

// variableFmod finds fmod(x - low, span) + low, a wrap into a range that its callers choose.
func (a *Analysis) variableFmod(v *flow.Value) (FlawedWrap, bool) {
	if v.Op != flow.Add || v.Frame.Call != nil {
		return FlawedWrap{}, false
	}
	for _, remainder := range v.Args {
		low := other(v, remainder)
		if remainder.Op != flow.Fmod || remainder.Args[1].IsConst() || low.IsConst() {
			continue
		}
		if moved := remainder.Args[0]; moved.Op == flow.Sub && flow.Same(moved.Args[1], low) && moved.Args[0].Op == flow.Param && a.needsRange(v) {
			w := &Wrap{Value: v, Reduction: remainder, Input: moved.Args[0], Period: 360, Flaw: KeepsSign, Sample: -270}
			return FlawedWrap{w, Inferred, 360, true, []flow.Input{{Value: low, Number: -180}, {Value: remainder.Args[1], Number: 360}}}, true
		}
	}
	return FlawedWrap{}, false
}

func (a *Analysis) findFlaw(w *FlawedWrap) {
	input := a.of(w.Input)
	isAngle := input.Angle || input.named.has(namesAngle) || a.of(w.Value).named.has(namesAngle)
	switch {
	case w.Flaw == Precedence:
	case standard(w.Period) == 0:
		w.Flaw = 0
		a.findHalfPeriod(w)
	case w.Period == 1 && !isAngle && !w.IsSigned():
		w.Flaw = 0
	case w.Flaw == OneSided && input.Role != Raw && !isDifference(w.Input), w.Flaw == Mirrored && a.losesSign(w.Value):
		w.Flaw = 0
	case w.Flaw == OneSided && w.Input.Guard != nil:
		w.Grade = Guessed // the other side may be ruled out
	case w.Flaw != 0:
	case w.Reduction.Op == flow.Fmod:
		a.findKeptSign(w, isAngle)
	case w.Reduction.Op == flow.Mod:
		a.findHalfTurn(w)
	}
}

// losesSign reports whether only the size of v is used.
func (a *Analysis) losesSign(v *flow.Value) bool {
	for _, use := range v.Uses {
		if use.Op != flow.Abs {
			return false
		}
	}
	return len(v.Uses) > 0
}

func (a *Analysis) findKeptSign(w *FlawedWrap, isAngle bool) {
	input := a.of(w.Input)
	lowest := input.Range.Lo
	isNegative := lowest < 0 && !math.IsInf(lowest, 0) || isDifference(w.Input) || input.factor < 0
	if math.IsInf(lowest, 0) {
		lowest = -w.Period // the lowest that a difference of two headings can be
	}
	if w.Range.Lo >= w.after || lowest+w.before >= -tolerance*w.Period || !a.needsRange(w.Value) {
		return
	}
	w.Signed = w.after < 0
	switch {
	case w.Signed && (w.Input.Op != flow.State || isNegative), isNegative && (isAngle || w.before != 0 || isDifference(w.Input)):
	case isNegative || isAngle && w.Input.Op == flow.Param:
		w.Grade = Guessed
	default:
		return
	}
	w.Flaw, w.Sample = KeepsSign, max(lowest, -w.before-w.Period/4)
}

// needsRange reports whether some use of v would notice a whole turn more or less.
func (a *Analysis) needsRange(v *flow.Value) bool {
	t := a.trace(v, 0)
	return !t.isHandled && (len(t.ends) > 0 || len(v.Uses) == 0)
}

func (a *Analysis) findHalfPeriod(w *FlawedWrap) {
	input, half := a.of(w.Input), w.Period
	if unit := family(half); input.Unit != unit && standard(input.Unit) != 0 {
		return
	}
	w.Turn, w.Signed, w.Sample = 2*half, true, half/2
	switch {
	case w.Reduction.Op == flow.Mod && near(w.before, half) && near(-w.after, half):
	case w.Reduction.Op == flow.Select || w.Reduction.Op == flow.Looped:
		w.Sample = 1.5 * half
		inside, _ := flow.Eval(w.Value, flow.Input{Value: w.Input, Number: -0.75 * half})
		above, _ := flow.Eval(w.Value, flow.Input{Value: w.Input, Number: 1.5 * half})
		below, _ := flow.Eval(w.Value, flow.Input{Value: w.Input, Number: -1.5 * half})
		if !near(inside, -0.75*half) || !near(above, half/2) || !near(below, -half/2) && input.Role != Raw {
			return
		}
	case input.Role == Raw && w.after == 0 && w.Reduction.Op == flow.Mod:
		w.Grade, w.Sample = Guessed, 1.5*half // lines have a period of half a turn
	default:
		return
	}
	w.Flaw = HalfPeriod
}

func (a *Analysis) findHalfTurn(w *FlawedWrap) {
	half := w.Period / 2
	shift := a.constantTerm(w.Reduction.Args[0], 0)
	switch {
	case near(-w.after, half) && shift == 0 && w.before == 0 && isDifference(w.Input):
		if a.of(w.Input).Role != Raw || a.of(w.Input).RoleWhy.Grade == Guessed || standard(w.Period) == profile.Turns {
			w.Grade = Guessed
		}
	case near(math.Abs(w.before), half) && (near(w.after, half) || near(-w.after, w.Period)) && isDifference(w.Input):
	default:
		return
	}
	w.Flaw, w.Signed, w.Sample = HalfTurn, true, w.Period/8
}

// isDifference reports whether v subtracts one variable amount from another.
func isDifference(v *flow.Value) bool {
	v, _ = root(v)
	for x, _, ok := shifting(v); ok; x, _, ok = shifting(v) {
		v = x
	}
	return v.Op == flow.Sub && !v.Args[0].IsConst() && !v.Args[1].IsConst()
}
