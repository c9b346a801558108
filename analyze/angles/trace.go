package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

const (
	mostTraced = 160 // values met by one trace
	mostUses   = 32  // of one value
)

// An Effect says what a use does with an angle, if a whole turn more or less would change that.
type Effect uint8

// The effects, the most harmful first.
const (
	Clamped Effect = iota + 1
	Compared
	Measured // given where a wrapped difference is wanted
	Output
	Shown
	Passed // to a function or table that is not known
	Returned
)

// A path says what has happened to a traced value so far.
type path struct {
	scale    float64 // NaN after a variable factor
	gain     *flow.Value
	abs      *flow.Value
	isSummed bool // added to something that varies
	isMoved  bool // a constant was added
	isKept   bool // stored for a later tick, or a later round of a loop
}

// An end is a use that tells apart angles which differ by a turn.
type end struct {
	path
	effect      Effect
	user, value *flow.Value
}

// testsEquality reports whether the use only asks if the difference is all but zero, which the seam hardly ever spoils.
func (e end) testsEquality(turn float64) bool {
	if !e.user.Op.IsOrdering() || e.abs == nil {
		return false
	}
	limit, isConstant := other(e.user, e.value).Const()
	return isConstant && math.Abs(limit/e.scale) < turn*1e-5
}

// A trace follows an angle to its uses.
type trace struct {
	a    *Analysis
	turn float64 // 0 if unknown
	seen map[*flow.Value]bool
	ends []end
	// isHandled says that the script compares the angle with half a turn, or the like, so it knows about the seam.
	isHandled bool
}

func (a *Analysis) trace(v *flow.Value, turn float64) *trace {
	t := &trace{a: a, turn: turn, seen: map[*flow.Value]bool{}}
	t.follow(v, path{scale: 1})
	return t
}

func (t *trace) follow(v *flow.Value, p path) {
	if t.seen[v] || len(t.seen) > mostTraced {
		return
	}
	t.seen[v] = true
	for _, user := range v.Uses[:min(len(v.Uses), mostUses)] {
		t.step(v, user, p)
	}
}

func (t *trace) end(effect Effect, v, user *flow.Value, p path) {
	t.ends = append(t.ends, end{p, effect, user, v})
}

func (t *trace) step(v, user *flow.Value, p path) {
	f := t.a.of(user)
	if f.wrap != nil && f.wrap.after == 0 || f.within != nil && (f.within.Reduction.Op != flow.Fmod || user.Op == flow.Fmod) {
		t.isHandled = t.isHandled || f.within != nil && f.within.Flaw != 0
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
	case flow.Floor, flow.Ceil, flow.Round, flow.And, flow.Or:
		t.follow(user, p)
	case flow.Looped, flow.Carried:
		p.isKept = true
		t.follow(user, p)
	case flow.Select:
		t.stepChoice(v, user, p)
	case flow.State, flow.Field, flow.Index:
		t.stepPlace(v, user, p)
	case flow.Min, flow.Max, flow.Clamp, flow.Sign:
		t.end(Clamped, v, user, p)
	case flow.Less, flow.LessEqual, flow.Greater, flow.GreaterEqual:
		t.stepComparison(v, user, p)
	case flow.Concat:
		t.end(Shown, v, user, p)
	case flow.Return:
		t.end(Returned, v, user, p)
	case flow.Result:
		t.stepCall(v, user, p)
	case flow.Store:
		if user.Args[1] == v && user.Args[0].Op != flow.Table && (user.Decl == nil || user.Decl.Unit == 0) {
			t.end(Passed, v, user, p)
		}
	}
}

func (t *trace) stepPlace(v, user *flow.Value, p path) {
	switch {
	case len(user.Args) == 0 || user.Args[0] != v:
		if user.Op != flow.Index || user.Args[1] != v {
			p.isKept = true
			t.follow(user, p)
		}
	case user.Decl != nil && user.Decl.Axis == profile.Yaw:
		t.follow(user, p)
	}
}

// isTurns reports whether c is at least that many turns of the traced value.
func (t *trace) isTurns(c float64, p path, turns float64) bool {
	c = math.Abs(c / p.scale)
	if t.turn == 0 {
		return family(c) != 0 || c == 0.5
	}
	return c >= turns*t.turn*(1-tolerance) && c <= t.turn*(1+tolerance)
}

func (t *trace) stepSum(v, user *flow.Value, p path) {
	c, isConstant := other(user, v).Const()
	if isConstant && (t.isTurns(c, p, 1) || p.abs != nil && t.isTurns(c, p, 0.5)) {
		t.isHandled = true
	}
	if f := t.a.of(other(user, v)); !isConstant && p.gain == nil && p.abs == nil && (f.Role == Circle || f.Role == Raw || user.Args[1] == v && user.Op == flow.Sub) {
		return // it is a heading itself, or an offset to one
	}
	if user.Op == flow.Sub && user.Args[1] == v {
		p.scale = -p.scale
	}
	p.isMoved, p.isSummed = p.isMoved || isConstant && c != 0, p.isSummed || !isConstant
	t.follow(user, p)
}

func (t *trace) stepProduct(v, user *flow.Value, p path) {
	_, k, ok := converting(user)
	if !ok {
		if c, isConstant := other(user, v).Const(); isConstant && user.Args[0] == v && user.Op != flow.Mul {
			k = 1 / c
		} else if isConstant {
			k = c
		} else {
			k = math.NaN()
		}
	}
	p.scale *= k
	if from, _ := conversion(p.scale); math.Abs(p.scale) == 1 || from != 0 && (t.turn == 0 || near(float64(from), t.turn)) {
		p.gain = nil
	} else if p.gain == nil {
		p.gain = user
	}
	t.follow(user, p)
}

func (t *trace) stepComparison(v, user *flow.Value, p path) {
	if c, ok := other(user, v).Const(); ok && p.gain == nil && t.isTurns(c, p, 0.5) || guardsStep(user, v) {
		t.isHandled = true
	}
	t.end(Compared, v, user, p)
}

// guardsStep reports whether cond decides if something is added to v, as in a wrap whose period varies.
func guardsStep(cond, v *flow.Value) bool {
	for _, use := range cond.Uses {
		if use.Op == flow.Looped || use.Op == flow.Select && (use.Args[1].Op == flow.Add || use.Args[1].Op == flow.Sub) && use.Args[1].Args[0] == v {
			return true
		}
	}
	return false
}

func (t *trace) stepCall(v, user *flow.Value, p path) {
	if user.Slot > 0 {
		return
	}
	call := user.Call
	var decl *profile.Value
	for i, arg := range user.Args {
		if arg == v {
			decl = user.ArgDecl(i)
		}
	}
	switch {
	case call.Name == "IsNearlyZero" || call.Name == "IsZero":
		t.end(Compared, v, user, p)
	case decl != nil && decl.Role == profile.Difference:
		t.end(Measured, v, user, p)
	case decl != nil && (decl.PerSecond || decl.Unit != 0 && (decl.Role == profile.Bounded || p.gain != nil)):
		t.end(Output, v, user, p)
	case decl != nil && decl.Unit != 0, v.Class() != nil && p.gain == nil:
	case call.Callee.Decl == t.a.setNumber && t.a.setNumber != nil:
		t.end(Output, v, user, p)
	case call.Name == "format" || call.Name == "tostring" || call.Name == "print" || decl != nil && decl.Name == "text":
		t.end(Shown, v, user, p)
	case call.Signature != nil && p.gain != nil && call.Signature.Op != "construct":
		t.end(Output, v, user, p)
	default:
		t.end(Passed, v, user, p)
	}
}

// stepChoice follows v into a Select. If the other arm has a turn added, leaving v as it is was a choice.
func (t *trace) stepChoice(v, user *flow.Value, p path) {
	alternative := user.Args[1]
	if alternative == v {
		alternative = user.Args[2]
	} else if user.Args[2] != v {
		return
	}
	if !alternative.IsConst() && t.isTurns(t.a.constantTerm(alternative, 0), p, 1) {
		t.isHandled = true
	}
	t.follow(user, p)
}
