package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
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
	Hollow                     // the shifts are there, and nothing between them
)

// A FlawedWrap is a wrap with a flaw.
type FlawedWrap struct {
	Wrap
	Proof
	// Turn is the full turn that it should wrap at, and Signed whether it should be centred on zero.
	Turn   float64
	Signed bool
	// Bounds gives numbers to those of a wrap whose range varies.
	Bounds Run
}

// Wanted returns what the wrap should give for x.
func (w FlawedWrap) Wanted(x float64) float64 {
	if w.Signed {
		return ShortWay(x, w.Turn)
	}
	return x - w.Turn*math.Floor(x/w.Turn)
}

// Own returns the code that has the flaw, which may lie within a helper.
func (w FlawedWrap) Own() Site {
	if w.Flaw == KeepsSign || w.Flaw == Precedence {
		return SiteOf(w.Reduction)
	}
	for branch := w.Value; branch.Op == flow.Select; {
		if w.Run.Of(branch.Args[0]) == 0 {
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
	for _, v := range a.values {
		w, ok := a.variableFmod(v)
		if wrap := a.of(v).wrap; wrap != nil && !wrap.isPart && wrap.foreign == nil {
			w = FlawedWrap{Wrap: *wrap, Proof: Proof{IsSure: true}, Turn: wrap.Period, Signed: wrap.Home.Lo < 0}
			isNoAngle := (a.of(v).named | a.of(w.Input).named).Has(words.NoAngle)
			ok = !isNoAngle && a.suspectFlaw(&w) && a.proveFlaw(&w)
		}
		if ok && a.fateOf(v) != unread {
			flawed = append(flawed, w)
		}
	}
	return flawed
}

// proveFlaw searches for a run that brings the wrap an input on which it goes wrong.
func (a *Analysis) proveFlaw(w *FlawedWrap) bool {
	goesWrong := func(x float64) bool {
		if w.Flaw == KeepsSign {
			return w.Home.excess(w.at(x)) > tolerance*w.Turn
		}
		return math.Abs(w.at(x)-w.Wanted(x)) > tolerance*w.Turn
	}
	w.Run, _ = a.experimentOn(nil, w.Value.Guard, w.Turn, w.Input).search(1e-9, func(run Run) float64 {
		x := run.Of(w.Input)
		if isOnSeam := isNearMultiple(x, w.Turn/2); isOnSeam || !goesWrong(x) {
			return 1 + math.Abs(x-w.sample)/w.Turn
		}
		return math.Tanh(math.Abs(x-w.sample) / w.Turn)
	})
	return w.Run != nil && goesWrong(w.Run.Of(w.Input))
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
		moved := remainder.Args[0]
		if moved.Op == flow.Sub && flow.Same(moved.Args[1], low) && moved.Args[0].Op == flow.Param && a.needsRange(v) {
			w := Wrap{Value: v, Reduction: remainder, Input: moved.Args[0], Period: 360, Flaw: KeepsSign}
			bounds := Run{}.With(low, -180).With(remainder.Args[1], 360)
			return FlawedWrap{w, Proof{true, bounds.With(w.Input, -270)}, 360, true, bounds}, true
		}
	}
	return FlawedWrap{}, false
}

// suspectFlaw reports whether w is meant to wrap an angle, and has a flaw that matters for what it is given.
func (a *Analysis) suspectFlaw(w *FlawedWrap) bool {
	input := a.of(w.Input)
	isAngle := input.Angle || input.named.Has(words.Angle) || a.of(w.Value).named.Has(words.Angle)
	switch {
	case w.Flaw == Precedence:
		// (t % 2) * pi goes smoothly round a circle too, at a rate that was tuned as it is.
		uses := a.trace(w.Value, w.Turn).uses
		isPhase := len(uses) > 0 && !slices.ContainsFunc(uses, func(u use) bool { return u.effect != Aimed })
		w.IsSure = (input.Angle || !isPhase) && !a.isOnlyTested(w)
		return !a.isTime(w.Input)
	case standard(w.Period) == 0:
		isPhase := !isAngle && query.Carries(w.Input, a.isTime) // of a pulse, which takes half a wave
		return !isPhase && a.suspectHalfPeriod(w)
	case w.Flaw == Hollow:
		return isAngle || w.Period != 1 || input.Role != 0
	case w.Period == 1 && !isAngle && !w.IsSigned():
		return false
	case w.Flaw == OneSided:
		return input.Role == Raw || isDifference(w.Input)
	case w.Flaw == Mirrored:
		return !isOnlySize(w.Value)
	case w.Flaw == KeepsSign:
		return a.suspectKeptSign(w, isAngle)
	}
	return w.Flaw != 0 || a.suspectHalfTurn(w)
}

func isOnlySize(v *flow.Value) bool {
	return len(v.Uses) > 0 && !slices.ContainsFunc(v.Uses, func(use *flow.Value) bool { return use.Op != flow.Abs })
}

// isOnlyTested reports whether a wrap only tells when a running total should start again, which was tuned as it is.
func (a *Analysis) isOnlyTested(w *FlawedWrap) bool {
	return a.isSpin(w.Input) && !slices.ContainsFunc(w.Value.Uses, func(use *flow.Value) bool { return !use.Op.IsComparison() })
}

// needsRange reports whether some use of v would notice a whole turn more or less.
func (a *Analysis) needsRange(v *flow.Value) bool {
	t := a.trace(v, 0)
	notices := func(u use) bool { return u.effect < Kept }
	return !t.isHandled && (slices.ContainsFunc(t.uses, notices) || len(v.Uses) == 0)
}

// suspectKeptSign asks whether the input of an fmod is ever negative enough. Of a number that nothing is known of, that is a guess.
func (a *Analysis) suspectKeptSign(w *FlawedWrap, isAngle bool) bool {
	input := a.of(w.Input)
	lowest := input.Range.Lo
	// A difference with a gain on it is mostly the time since some start, which turns something round and round.
	_, factor := root(w.Input)
	from, _ := conversion(factor)
	isError := isDifference(w.Input) && (math.Abs(factor) == 1 || from != 0) && !a.isElapsed(w.Input)
	isNegative := lowest < 0 && !math.IsInf(lowest, 0) || isError || input.factor < 0
	if math.IsInf(lowest, 0) {
		lowest = -w.Period // the lowest that a difference of two headings can be
	}
	w.sample = max(lowest+w.Period/36, w.Home.Lo-w.Period/4)
	if w.Home.excess(w.at(w.sample)) == 0 || !a.needsRange(w.Value) {
		return false
	}
	isSigned := w.Signed && (w.Input.Op != flow.State || isNegative)
	isShifted := w.Reduction.Args[0] != w.Input
	// A negative angle is the same direction, and so may well suit a function that is not known.
	uses := a.trace(w.Value, 0).uses
	isOnlyPassed := len(uses) > 0 && !slices.ContainsFunc(uses, func(u use) bool { return u.effect < Kept && u.effect != Passed })
	w.IsSure = isSigned || isNegative && !isOnlyPassed && (isAngle || isShifted || isError)
	return w.IsSure || isNegative || isAngle && w.Input.Op == flow.Param
}

func (a *Analysis) isElapsed(difference *flow.Value) bool {
	origin, _ := root(difference)
	return slices.ContainsFunc(unshifted(origin).Args, a.isTime)
}

func (a *Analysis) suspectHalfPeriod(w *FlawedWrap) bool {
	input, half := a.of(w.Input), w.Period
	if input.Unit != family(half) && standard(input.Unit) != 0 {
		return false
	}
	w.Flaw, w.Turn, w.Signed, w.sample = HalfPeriod, 2*half, true, 1.5*half
	if w.Reduction.Op != flow.Mod {
		keepsInside := near(w.at(-0.75*half), -0.75*half)
		return keepsInside && near(w.at(1.5*half), half/2) && (near(w.at(-1.5*half), -half/2) || input.Role == Raw)
	}
	if near(w.Home.Lo, -half) { // (x + 180) % 180 - 180
		w.sample = half / 2
		return w.Reduction.Args[0] != w.Input
	}
	w.IsSure = false // lines have a period of half a turn
	return input.Role == Raw && w.Home.Lo == 0
}

// suspectHalfTurn finds a difference that comes out of its wrap turned round, or a whole turn off centre.
func (a *Analysis) suspectHalfTurn(w *FlawedWrap) bool {
	isShiftedThere := w.Value != w.Reduction && w.Value.Frame == w.Reduction.Frame // and not by a caller who wants the opposite way
	if w.Reduction.Op != flow.Mod || !isShiftedThere || !isDifference(w.Input) {
		return false
	}
	w.Flaw, w.Signed, w.sample = HalfTurn, true, w.Period/8
	if !w.IsSigned() {
		return !isNearMultiple(a.constantTerm(w.Reduction.Args[0], 0), w.Period) && w.Home.IsFinite() && !w.IsPositive()
	}
	input := a.of(w.Input)
	// Its size alone is how far the two are from opposite, which may be what is asked.
	w.IsSure = input.Role == Raw && input.RoleWhy.IsFirm() && standard(w.Period) != profile.Turns && !isOnlySize(w.Value)
	return w.shift != 0 && isNearMultiple(a.constantTerm(w.Reduction.Args[0], 0), w.Period)
}
