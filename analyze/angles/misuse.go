package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A RangeFault is a wrapped angle that is used as if it had another range.
type RangeFault struct {
	Proof
	Site  Site
	Value *flow.Value
	// Wrap is what gives Value its range, if the script wraps it.
	Wrap   *Wrap
	Range  Interval
	Turn   float64
	Use    *flow.Value
	Effect Effect
}

// RangeFaults returns the tests with one outcome, and the errors that steer one way.
func (a *Analysis) RangeFaults() []RangeFault {
	var faults []RangeFault
	for _, v := range a.values {
		f := a.of(v)
		turn := float64(standard(f.Unit))
		setsItsRange := f.wrap != nil || v.Call != nil || v.Op == flow.Field
		if f.Role == 0 || f.Role == Raw || !setsItsRange {
			continue
		}
		if f.wrap != nil {
			turn = f.wrap.Period
		}
		isUnfinished := f.wrap != nil && (f.wrap.isPart || f.wrap.Flaw != 0)
		if isUnfinished || turn == 0 || !near(f.Range.Width(), turn) {
			continue
		}
		if fault, ok := a.rangeFault(v, turn); ok {
			faults = append(faults, fault)
		}
	}
	return faults
}

func (a *Analysis) rangeFault(v *flow.Value, turn float64) (RangeFault, bool) {
	f := a.of(v)
	isError := f.wrap != nil && f.wrap.IsPositive() && (f.Role == Short || isDifference(f.wrap.Input))
	t := a.trace(v, turn)
	i := slices.IndexFunc(t.uses, func(u use) bool { return a.wantsOtherRange(v, u, t, isError) })
	if i < 0 || isError && hasWayBack(f.wrap) {
		return RangeFault{}, false
	}
	u := t.uses[i]
	fault := RangeFault{Site: SiteOf(u.user), Value: v, Wrap: f.wrap, Range: f.Range, Turn: turn, Use: u.user, Effect: u.effect}
	if call := passedBy(u.user.Frame, u.value); isError {
		fault.Site = f.wrap.Site()
	} else if call != nil {
		fault.Site = siteOfCall(call)
	}
	// The witness lies in the half of the range that the use expects under other numbers.
	wanted := turn * 35 / 36
	if f.Range.Lo < 0 {
		wanted = -turn / 8
	}
	if fault.Run = a.reach(v, u.user.Guard, wanted, turn); fault.Run == nil || math.Abs(fault.Run.Of(v)-wanted) >= turn/4 {
		fault.Run = a.reach(v, v.Guard, wanted, turn) // the guard may be the very test that has one outcome
	}
	facts := a.declared(v)
	isFirm := (facts == nil || !facts.Unconfirmed) && (u.effect != Output || a.of(f.wrap.Input).RoleWhy.IsFirm())
	if !isError && slices.ContainsFunc(u.user.Uses, func(use *flow.Value) bool { return servesBothSigns(use, u.value) }) {
		isFirm = false
	}
	fault.IsSure = isFirm && fault.Run != nil && math.Abs(fault.Run.Of(v)-wanted) < turn/4
	return fault, fault.Run != nil
}

// hasWayBack reports whether the way round in the other direction is worked out too. Then each rightly has no sign.
func hasWayBack(w *Wrap) bool {
	there := unshifted(w.Input)
	return there.Op == flow.Sub && slices.ContainsFunc(nearestUses(there.Args[0]), func(back *flow.Value) bool {
		return back.Op == flow.Sub && flow.Same(back.Args[0], there.Args[1]) && back.Frame == there.Frame
	})
}

// mendsOnly reports whether a branch leaves v as it is unless its test holds, as a wrap that is written to be safe does.
func mendsOnly(choice, v *flow.Value) bool {
	return choice.Op == flow.Select && flow.Same(choice.Args[2], v) && !choice.Args[1].IsConst()
}

// servesBothSigns reports whether both arms of a branch work on v, as in rounding away from zero. Then a dead arm does no harm.
func servesBothSigns(choice, v *flow.Value) bool {
	isOfV := func(x *flow.Value) bool { return flow.Same(x, v) }
	return choice.Op == flow.Select && query.Carries(choice.Args[1], isOfV) && query.Carries(choice.Args[2], isOfV)
}

// wantsOtherRange reports whether u expects a sign of an angle that has none, or more than half a turn of one that has.
// An error, which is a wrapped difference, should have a sign for any use that steers by it.
func (a *Analysis) wantsOtherRange(v *flow.Value, u use, t *trace, isError bool) bool {
	f := a.of(v)
	isJoined := len(u.ticks) > 0 && !a.storedRange(u.value).IsFinite()
	switch {
	case u.isMoved || isJoined || u.shaper != nil:
		return false
	case !isError && u.effect == Compared && passedBy(u.user.Frame, u.value) != nil:
		return false // the helper serves other numbers too
	case u.effect == Compared && f.Range.Lo == 0 && slices.ContainsFunc(u.user.Uses, func(use *flow.Value) bool { return mendsOnly(use, u.value) }):
		return false
	case u.effect == Compared && !u.isSummed && a.hasOneOutcome(u, f.Range, t.turn):
		return f.Range.Lo < 0 || !t.isHandled && !t.testsSeam // "a < 0 or a > pi" has its other half
	case t.isHandled || f.Range.Lo != 0 || u.isSummed && u.gain == nil:
		return false
	case u.effect == Clamped:
		isPlain := !u.isSummed && u.user.Op != flow.Sign
		return (isError || isPlain) && a.clampsBothWays(u.user, u.value)
	case u.effect == Output && isError:
		return u.gain != nil && f.Role == Short && a.of(f.wrap.Input).Role == Raw && u.user.Call.Callee.Decl == a.setNumber
	}
	return isError && (u.effect == Measured || u.effect == Compared && u.abs != nil)
}

// hasOneOutcome reports whether a test on an angle in r looks for values that only the other range has.
func (a *Analysis) hasOneOutcome(e use, r Interval, turn float64) bool {
	t, ok := thresholdOf(e.user)
	isDirect := !math.IsNaN(e.scale) && e.abs == nil && t.value == e.value
	if !ok || !isDirect || limits(e.user, t) {
		return false
	}
	if got := a.of(e.value).Range; !got.IsFinite() || got.Width() > math.Abs(e.scale)*turn*(1+tolerance) {
		return false // other values join it on the way
	}
	limit := t.limit / e.scale
	if r.Lo == 0 {
		// "a < 0" and "a >= 0" have one outcome. "a > 0" only tells of a sign if a is an error.
		isStrict, looksBelow := e.user.Op == flow.Less || e.user.Op == flow.Greater, t.above == (e.scale < 0)
		isSignTest := limit == 0 && (looksBelow == isStrict || a.of(e.value).Role == Short)
		return isSignTest || -turn/2 <= limit && limit < 0
	}
	return near(-r.Lo, turn/2) && limit > turn/2*(1+tolerance) && limit < turn && standard(turn*math.Abs(e.scale)) != profile.Turns
}

// limits reports whether a comparison is part of a clamp at zero, which may be there for safety.
func limits(cond *flow.Value, t threshold) bool {
	for _, use := range cond.Uses {
		if use.Op == flow.Select && t.limit == 0 && (flow.Same(use.Args[1], t.constant) || flow.Same(use.Args[2], t.constant)) &&
			(flow.Same(use.Args[1], t.value) || use.Args[2].Op == flow.Select || flow.Same(use.Args[2], t.value)) {
			return true
		}
	}
	return false
}

// clampsBothWays reports whether clamp, which limits v, expects negative values as well as positive.
func (a *Analysis) clampsBothWays(clamp, v *flow.Value) bool {
	isNegative := func(x *flow.Value) bool { return x != v && (a.of(x).Range.Hi < 0 || x.Op == flow.Neg) }
	switch clamp.Op {
	case flow.Sign:
		return true
	case flow.Clamp:
		return isNegative(clamp.Args[1])
	case flow.Max:
		return isNegative(other(clamp, v))
	}
	for _, use := range clamp.Uses {
		if use.Op == flow.Max && isNegative(other(use, clamp)) {
			return true
		}
	}
	return false
}

// An Equality is an exact comparison of an angle that is measured.
type Equality struct {
	Test, Angle *flow.Value
	Why         *Evidence
}

// Equalities returns the uses of == and ~= on angles that hardly ever take an exact value.
func (a *Analysis) Equalities() []Equality {
	var found []Equality
	for _, v := range a.values {
		if v.Op != flow.Equal && v.Op != flow.NotEqual || flow.Same(v.Args[0], v.Args[1]) {
			continue
		}
		for _, angle := range v.Args {
			if why := a.measured(angle); why != nil && a.isGoal(other(v, angle), angle) {
				found = append(found, Equality{v, angle, why})
				break
			}
		}
	}
	return found
}

// measured returns evidence that v is an angle read from the world, or nil.
func (a *Analysis) measured(v *flow.Value) *Evidence {
	f, origin := a.of(v), v
	for range mostSteps {
		origin, _ = root(origin)
		if x, _, ok := shifting(origin); ok {
			origin = x
		} else if w := a.of(origin).wrap; w != nil && standard(w.Period) != 0 {
			origin = w.Input
		} else if origin.Op == flow.Abs {
			origin = origin.Args[0]
		}
	}
	facts := a.declared(origin)
	isFromCall := origin.Op == flow.Result || origin.Op == flow.Field && origin.Args[0].Op == flow.Result
	isAngle := facts != nil && facts.Unit != 0 && facts.Role != profile.FieldOfView
	switch {
	case origin.IsConst():
	case flow.Asin <= origin.Op && origin.Op <= flow.Atan2:
		return evidence(byHunch, origin, "is computed, and rounded")
	case isAngle && isFromCall:
		return evidence(byHunch, origin, "is measured by the engine")
	case a.isChannel(origin) && (f.Angle || f.named.Has(words.Angle) || a.of(origin).named.Has(words.Angle)):
		return evidence(byHunch, origin, "is read from a sensor")
	}
	return nil
}

// isGoal reports whether x is a value for angle to reach, rather than a copy of it or a sign of no signal.
func (a *Analysis) isGoal(x, angle *flow.Value) bool {
	if n, ok := x.Const(); ok {
		return n != 0
	}
	if x.Op == flow.Nil || x.Op == flow.Bool || x.Op == flow.String || query.DependsOn(x, angle) || query.DependsOn(angle, x) {
		return false
	}
	for _, held := range x.Held {
		if flow.Same(held, angle) || held.Op == flow.Select && (flow.Same(held.Args[1], angle) || flow.Same(held.Args[2], angle)) {
			return false
		}
	}
	return len(x.Held) > 0 || !x.IsNamed() || a.of(x).named.Has(words.Angle)
}
