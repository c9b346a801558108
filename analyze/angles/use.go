package angles

import (
	"cmp"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const mostTraced = 256 // values met by one trace

// An Effect says what a use does with an angle.
type Effect uint8

// The effects. The first two are met on the way, and the others end a path.
const (
	Clamped Effect = iota + 1
	Compared
	Decided  // a test that steers the program
	Measured // given where a wrapped difference is wanted
	Output
	Shown
	Passed // to a function or table that is not known
	Returned
	Kept  // stored for a later tick, or a later round of a loop
	Aimed // given where a direction is wanted, so that whole turns do not matter
)

// A path says what has happened to a traced value so far.
type path struct {
	scale    float64     // NaN after a variable factor
	gain     *flow.Value // a product that is no conversion
	abs      *flow.Value
	shaper   *flow.Value // the first clamp or comparison
	isSummed bool        // added to something that varies
	isMoved  bool        // a constant was added
	ticks    []tick
	// isPresumed says that it went through a field of another table of the same class or list, which may never hold it.
	isPresumed bool
}

// A tick is where a path goes through a place, from what is stored to what is read later.
type tick struct{ stored, place *flow.Value }

// A use is where a path arrives.
type use struct {
	path
	effect      Effect
	user, value *flow.Value
}

// A trace follows a value to all that it affects.
type trace struct {
	a     *Analysis
	start *flow.Value
	turn  float64 // 0 if unknown
	seen  map[*flow.Value]bool
	uses  []use
	// isHandled says that the script tests the angle against half a turn, or the like, so it knows about the seam.
	isHandled bool
	testsSeam bool // as a part of a larger condition
}

// trace follows an angle as far as a wrap, after which its whole turns no longer count.
func (a *Analysis) trace(v *flow.Value, turn float64) *trace {
	t := &trace{a: a, start: v, turn: turn, seen: map[*flow.Value]bool{}}
	t.follow(v, path{scale: 1})
	// One condition can be judged by running it. Several may share the work between their branches.
	isDecision := func(u use) bool { return u.effect == Decided }
	if first := slices.IndexFunc(t.uses, isDecision); t.testsSeam && slices.ContainsFunc(t.uses[first+1:], isDecision) {
		t.isHandled = true
	}
	return t
}

func (t *trace) follow(v *flow.Value, p path) {
	if t.seen[v] || len(t.seen) > mostTraced {
		return
	}
	t.seen[v] = true
	if isTest(v) && !isPartOfTest(v) {
		if slices.ContainsFunc(v.Uses, t.choosesTurn) || t.testsSeam && slices.ContainsFunc(v.Uses, t.choosesItself) {
			t.isHandled = true
		}
		t.add(Decided, v, v, p)
		return
	}
	for _, user := range nearestUses(v) {
		t.step(v, user, p)
	}
}

func isTest(v *flow.Value) bool { return v.Op.IsComparison() || flow.And <= v.Op && v.Op <= flow.Not }

// isPartOfTest reports whether a condition goes into a larger one, and not just into "test and 1 or -1".
func isPartOfTest(v *flow.Value) bool {
	return slices.ContainsFunc(v.Uses, func(use *flow.Value) bool {
		if use.Op == flow.And {
			return !use.Args[1].IsConst() && !use.Args[1].Op.IsArithmetic()
		}
		return isTest(use)
	})
}

// choosesItself reports whether a branch passes the traced value on, as a wrap does for an angle that is in range.
func (t *trace) choosesItself(choice *flow.Value) bool {
	return choice.Op == flow.Select && (flow.Same(choice.Args[1], t.start) || flow.Same(choice.Args[2], t.start))
}

// choosesTurn reports whether the arms of a branch lie a whole turn apart.
func (t *trace) choosesTurn(choice *flow.Value) bool {
	if choice.Op != flow.Select {
		return false
	}
	apart := t.a.constantTerm(choice.Args[1], 0) - t.a.constantTerm(choice.Args[2], 0)
	return t.isTurns(apart, path{scale: 1}, 1) && (t.turn != 1 || !choice.Args[1].IsConst())
}

func (t *trace) add(effect Effect, v, user *flow.Value, p path) {
	t.uses = append(t.uses, use{p, effect, user, v})
}

func (t *trace) step(v, user *flow.Value, p path) {
	f := t.a.of(user)
	if w := cmp.Or(f.wrap, f.within); w != nil {
		// A flaw is reported for itself. A test that folds the size may turn the direction round too.
		turnsRound := w.isUnsigned && w.Value.Op == flow.Select && len(w.Value.Args[0].Uses) > 1
		t.isHandled = t.isHandled || w.Flaw != 0 || turnsRound
		return
	}
	switch user.Op {
	case flow.Add, flow.Sub:
		t.stepSum(v, user, p)
	case flow.Mul, flow.Div, flow.Neg, flow.Rad, flow.Deg, flow.Declared, flow.FloorDiv:
		t.stepProduct(v, user, p)
	case flow.Abs:
		p.abs = user
		t.follow(user, p)
	case flow.Floor, flow.Ceil, flow.Round, flow.Looped, flow.And, flow.Or, flow.Not:
		t.follow(user, p)
	case flow.Select:
		if user.Args[1] == v || user.Args[2] == v {
			t.stepChoice(v, user, p)
		}
	case flow.Carried, flow.State, flow.Field, flow.Index:
		t.stepPlace(v, user, p)
	case flow.Min, flow.Max, flow.Clamp, flow.Sign:
		t.shape(Clamped, v, user, p)
	case flow.Less, flow.LessEqual, flow.Greater, flow.GreaterEqual:
		t.stepComparison(v, user, p)
	case flow.Sin, flow.Cos, flow.Tan:
		t.add(Aimed, v, user, p)
	case flow.Concat:
		t.add(Shown, v, user, p)
	case flow.Return:
		t.add(Returned, v, user, p)
	case flow.Result:
		if user.Slot == 0 {
			t.add(t.effectOfCall(v, user, p), v, user, p)
		}
	case flow.Store:
		if user.Decl != nil && user.Decl.Unit != 0 {
			t.add(Aimed, v, user, p)
		} else if user.Args[1] == v && user.Args[0].Op != flow.Table {
			t.add(Passed, v, user, p)
		}
	}
}

func (t *trace) shape(effect Effect, v, user *flow.Value, p path) {
	if p.shaper == nil {
		t.add(effect, v, user, p)
		p.shaper = user
	}
	t.follow(user, p)
}

func (t *trace) stepPlace(v, place *flow.Value, p path) {
	isHeld := slices.Contains(place.Held, v)
	isYaw := place.Decl != nil && place.Decl.Axis == profile.Yaw // of the engine's Euler angles
	if isHeld {
		t.add(Kept, v, place, p)
	}
	if isHeld || isYaw {
		p.ticks = append(slices.Clip(p.ticks), tick{v, place})
		if isInTable := len(place.Args) > 0; isHeld && isInTable && !isStoredIn(v, place.Args[0]) {
			p.isPresumed = true
		}
		t.follow(place, p)
	}
}

func isStoredIn(v, table *flow.Value) bool {
	return v.Op == flow.Select || slices.ContainsFunc(nearestUses(v), func(use *flow.Value) bool { return use.Op == flow.Store && use.Args[0] == table })
}

// isTurns reports whether c is at least that many turns of the traced value, and at most one.
func (t *trace) isTurns(c float64, p path, turns float64) bool {
	c = math.Abs(c / p.scale)
	if t.turn == 0 {
		return family(c) != 0 || c == 0.5
	}
	return c >= turns*t.turn*(1-tolerance) && c <= t.turn*(1+tolerance)
}

func (t *trace) stepSum(v, user *flow.Value, p path) {
	partner := other(user, v)
	c, isConstant := partner.Const()
	isSubtracted := user.Op == flow.Sub && user.Args[1] == v
	isWayBack := p.abs != nil && isSubtracted && slices.ContainsFunc(user.Uses, func(use *flow.Value) bool { return use.Op == flow.Min })
	if isConstant && (t.isTurns(c, p, 1) || p.abs != nil && t.isTurns(c, p, 0.5) || isWayBack) {
		t.isHandled = true
	}
	if r := t.a.of(partner).Range; partner.Op == flow.Counter && r.Lo == -r.Hi && t.isTurns(r.Hi, p, 1) {
		t.isHandled = true // it is tried a turn either way
	}
	isPlain := p.gain == nil && p.abs == nil && p.shaper == nil
	if role := t.a.of(partner).Role; !isConstant && isPlain && (role == Circle || role == Raw || isSubtracted) {
		return // it is a heading itself, or an offset to one
	}
	if isSubtracted {
		p.scale = -p.scale
	}
	p.isMoved, p.isSummed = p.isMoved || isConstant && c != 0, p.isSummed || !isConstant
	t.follow(user, p)
}

func (t *trace) stepProduct(v, user *flow.Value, p path) {
	if by := other(user, v); user.Op == flow.Mul && t.a.of(by).Range == (Interval{-1, 1}) && !isTrigonometry(by) && query.DependsOn(by, v) {
		p.abs = user // a product with its own sign
		t.follow(user, p)
		return
	}
	_, k, isConstant := converting(user)
	if !isConstant {
		k = math.NaN()
	}
	p.scale *= k
	from, _ := conversion(p.scale)
	isConversion := from != 0 && (t.turn == 0 || near(float64(from), t.turn))
	if math.Abs(p.scale) == 1 || isConversion {
		p.gain = nil
	} else if p.gain == nil {
		p.gain = user
	}
	t.follow(user, p)
}

func (t *trace) stepComparison(v, test *flow.Value, p path) {
	c, isConstant := other(test, v).Const()
	isAboutSeam := isConstant && p.gain == nil && t.isTurns(c, p, 0.5)
	// Within a larger condition, such a test is run with the rest.
	if isAboutSeam && !isPartOfTest(test) || guardsStep(test, v) {
		t.isHandled = true
	}
	t.testsSeam = t.testsSeam || isAboutSeam
	t.shape(Compared, v, test, p)
}

// guardsStep reports whether cond decides if something is added to v, as in a wrap whose period varies.
func guardsStep(cond, v *flow.Value) bool {
	return slices.ContainsFunc(cond.Uses, func(use *flow.Value) bool {
		return use.Op == flow.Looped || use.Op == flow.Select && isSum(use.Args[1]) && use.Args[1].Args[0] == v
	})
}

// stepChoice follows v into a Select. If the other arm has a turn added, leaving v as it is was a choice.
func (t *trace) stepChoice(v, choice *flow.Value, p path) {
	alternative := choice.Args[1]
	if alternative == v {
		alternative = choice.Args[2]
	}
	if !alternative.IsConst() && t.isTurns(t.a.constantTerm(alternative, 0), p, 1) {
		t.isHandled = true
	}
	t.follow(choice, p)
}

func (t *trace) effectOfCall(v, result *flow.Value, p path) Effect {
	call := result.Call
	decl := result.ArgDecl(max(0, slices.Index(result.Args, v)))
	if decl == nil {
		decl = &profile.Value{}
	}
	switch {
	case call.Name == "IsNearlyZero" || call.Name == "IsZero":
		return Decided
	case decl.Role == profile.Difference:
		return Measured
	case decl.PerSecond, decl.Unit != 0 && (decl.Role == profile.Bounded || p.gain != nil):
		return Output
	case decl.Unit != 0, v.Class() != nil && p.gain == nil:
		return Aimed
	case call.Callee.Decl == t.a.setNumber && t.a.setNumber != nil:
		return Output
	case call.Name == "format" || call.Name == "tostring" || call.Name == "print" || decl.Name == "text":
		return Shown
	case p.gain != nil && goesToEngine(result):
		return Output
	}
	return Passed
}

// goesToEngine reports whether the engine acts on the arguments of a call, or on the vector that it makes of them.
func goesToEngine(result *flow.Value) bool {
	acts := func(v *flow.Value) bool {
		return v.Op == flow.Result && v.Call.Signature != nil && v.Call.Signature.Op != "construct"
	}
	return acts(result) || result.Call.Signature != nil && slices.ContainsFunc(nearestUses(result), acts)
}

// isDeadBand reports whether u is "if abs(error) > limit then turn() end". At the seam that only acts when it need not.
// Past a small limit it must choose no value either, or it may be "if abs(error) > fov then return false end".
func (u use) isDeadBand(turn float64) bool {
	const small = 1.0 / 36 // of a turn
	t, ok := thresholdOf(cmp.Or(u.shaper, u.value))
	limit := math.Abs(t.limit / u.scale)
	return ok && t.above && (limit <= small*turn && (u.abs != nil || limit > 0) || u.abs != nil && u.shaper == u.value && len(u.value.Uses) == 0)
}

// observe runs the code from the traced value to u, on the numbers of run, and returns what arrives.
func (u use) observe(run Run) float64 {
	for _, t := range u.ticks {
		run = run.With(t.place, run.Of(t.stored))
	}
	return run.Of(u.outcome())
}

func (u use) outcome() *flow.Value {
	if u.effect == Clamped {
		return u.user
	}
	return u.value
}

// jumps is the law of the seam: what arrives at u must not jump when an angle
// goes from just before its seam to just after. Beside is a run a little before both.
func (a *Analysis) jumps(u use, beside, before, after Run, turn float64) bool {
	const draws = 24
	targets := []*flow.Value{u.outcome()}
	for _, t := range u.ticks {
		targets = append(targets, t.stored)
	}
	e := a.experimentOn(before, nil, turn, targets...)
	for range draws {
		rest := slices.Clip(e.sample()[:len(e.sources)])
		x, y := u.observe(append(rest, before...)), u.observe(append(rest, after...))
		drift := math.Abs(x - u.observe(append(rest, beside...)))
		if math.Abs(y-x) > 2*drift+1e-9 {
			return true
		}
	}
	return false
}

// A fate says what becomes of a value in the end.
type fate uint8

const (
	unread fate = iota // nothing reads it
	tuned              // it only acts through a gain, which makes up for any factor
	acts
)

// fateOf follows v through all that is computed from it.
func (a *Analysis) fateOf(v *flow.Value) fate {
	type step struct {
		value   *flow.Value
		isTuned bool
	}
	worst := unread
	steps, seen := []step{{v, false}}, map[*flow.Value]bool{v: true}
	for i := 0; i < len(steps) && worst < acts; i++ {
		s := steps[i]
		if len(steps) > mostTraced || a.leavesGraph(s.value) {
			if worst = tuned; !s.isTuned && !a.isIdleGlobal(s.value) {
				worst = acts
			}
		}
		for _, user := range nearestUses(s.value) {
			// A gain on the way to an angle is a share of it, and cannot make up for its unit.
			isGain := (user.Op == flow.Mul || user.Op == flow.Div) && a.isGain(user)
			if !seen[user] {
				seen[user], steps = true, append(steps, step{user, s.isTuned || isGain})
			}
		}
	}
	return worst
}

func (a *Analysis) isGain(product *flow.Value) bool {
	f := a.of(product)
	_, to := conversion(f.factor)
	isFree := f.core == product || to == 0 && math.Abs(f.factor) != 1 && unscaled(product) == nil
	return isFree && f.demand.rank < fromSink
}

// leavesGraph reports whether something that the graph does not follow may read v.
func (a *Analysis) leavesGraph(v *flow.Value) bool {
	if isTest(v) || !v.Op.IsComputed() && v.Op != flow.Looped || slices.Contains(v.Frame.Root.Results, v) {
		return true
	}
	for b := v.Bindings; b != nil; b = b.Next {
		if name, ok := b.Node.(*parse.Name); !ok || name.Var == nil || name.Var.Captured {
			return len(v.Uses) == 0
		}
	}
	return len(v.Uses) == 0 && v.Bindings == nil && v.ResultOf == nil
}

// isIdleGlobal reports whether v is only left in a global of a Stormworks script, which no other script can read.
func (a *Analysis) isIdleGlobal(v *flow.Value) bool {
	return a.getNumber != nil && v.Op.IsComputed() && !isTest(v) && len(v.Uses) == 0 && v.Bindings != nil
}
