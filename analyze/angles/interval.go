package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// An Interval holds every number that a value may be. Both ends are closed, and may be infinite.
type Interval struct{ Lo, Hi float64 }

var (
	anything    = Interval{math.Inf(-1), math.Inf(1)}
	nonNegative = Interval{0, math.Inf(1)}
	nothing     = Interval{math.Inf(1), math.Inf(-1)}
)

// IsFinite reports whether both ends are known.
func (i Interval) IsFinite() bool { return !math.IsInf(i.Lo, 0) && !math.IsInf(i.Hi, 0) }

// Width is Hi - Lo.
func (i Interval) Width() float64 { return i.Hi - i.Lo }

// excess is how far x lies outside.
func (i Interval) excess(x float64) float64 { return max(0, i.Lo-x, x-i.Hi) }

func point(x float64) Interval { return Interval{x, x} }

func (i Interval) join(j Interval) Interval { return Interval{min(i.Lo, j.Lo), max(i.Hi, j.Hi)} }
func (i Interval) meet(j Interval) Interval { return Interval{max(i.Lo, j.Lo), min(i.Hi, j.Hi)} }
func (i Interval) plus(j Interval) Interval { return Interval{i.Lo + j.Lo, i.Hi + j.Hi} }
func (i Interval) negated() Interval        { return Interval{0 - i.Hi, 0 - i.Lo} }

func (i Interval) times(j Interval) Interval {
	result := nothing
	for _, x := range [...]float64{i.Lo, i.Hi} {
		for _, y := range [...]float64{j.Lo, j.Hi} {
			product := 0.0
			if x != 0 && y != 0 {
				product = x * y
			}
			result = result.join(point(product))
		}
	}
	return result
}

func (i Interval) abs() Interval {
	return Interval{max(0, i.Lo, -i.Hi), max(i.Hi, -i.Lo)}
}

func (a *Analysis) rangeOf(v *flow.Value) Interval {
	if n, ok := v.Const(); ok {
		return point(n)
	}
	r := a.computedRange(v)
	if w := a.of(v).wrap; w != nil {
		if w.judgedFor != a.of(w.Input).Range && w.isSampled() {
			a.judge(w)
		}
		r = r.meet(w.Range)
	}
	if facts := a.declared(v); facts != nil && facts.Range.Known() && v.Op != flow.Store {
		r = r.meet(Interval(facts.Range))
	}
	if !(r.Lo <= r.Hi) {
		return anything
	}
	return r
}

func (a *Analysis) computedRange(v *flow.Value) Interval {
	arg := func(i int) Interval { return a.of(v.Args[i]).Range }
	switch v.Op {
	case flow.Add, flow.Sub, flow.Mul, flow.Div, flow.Mod, flow.Pow:
		return arithmeticRange(v, arg(0), arg(1))
	case flow.Declared:
		return arg(0)
	case flow.Neg:
		return arg(0).negated()
	case flow.Rad:
		return arg(0).times(point(math.Pi / 180))
	case flow.Deg:
		return arg(0).times(point(180 / math.Pi))
	case flow.Abs:
		return arg(0).abs()
	case flow.Floor, flow.Ceil, flow.Round:
		return Interval{math.Floor(arg(0).Lo), math.Ceil(arg(0).Hi)}
	case flow.Sqrt:
		return Interval{math.Sqrt(max(0, arg(0).Lo)), math.Sqrt(max(0, arg(0).Hi))}
	case flow.Exp, flow.Len:
		return nonNegative
	case flow.Sin, flow.Cos, flow.Sign:
		return Interval{-1, 1}
	case flow.Atan2:
		if quarter := float64(resultUnit(v)) / 4; arg(1).Lo >= 0 && !v.Call.Signature.Flipped {
			return Interval{-quarter, quarter}
		}
	case flow.Min, flow.Max:
		return a.extremeRange(v)
	case flow.Clamp:
		return Interval{max(arg(1).Lo, min(arg(0).Lo, arg(2).Lo)), min(arg(2).Hi, max(arg(0).Hi, arg(1).Hi))}
	case flow.Counter:
		return arg(0).join(arg(1))
	case flow.Random:
		if len(v.Args) > 0 {
			return arg(len(v.Args) - 1).join(arg(0)).join(point(min(arg(0).Lo, 1)))
		}
	case flow.Select:
		return a.armRange(v, 1, true).join(a.armRange(v, 2, false))
	case flow.State:
		return a.heldRange(v)
	}
	return anything
}

func resultUnit(v *flow.Value) profile.Unit {
	if v.Decl != nil && v.Decl.Unit != 0 {
		return v.Decl.Unit
	}
	return profile.Radians
}

func arithmeticRange(v *flow.Value, left, right Interval) Interval {
	switch v.Op {
	case flow.Add:
		return left.plus(right)
	case flow.Sub:
		return left.plus(right.negated())
	case flow.Mul:
		if flow.Same(v.Args[0], v.Args[1]) {
			return left.abs().times(left.abs())
		}
		return left.times(right)
	case flow.Div:
		if right.Lo > 0 || right.Hi < 0 {
			return left.times(Interval{1 / right.Hi, 1 / right.Lo})
		} else if left.Lo >= 0 && right.Lo >= 0 {
			return nonNegative
		}
	case flow.Mod:
		if right.Lo > 0 {
			return Interval{0, right.Hi}
		}
	case flow.Pow:
		if right == point(2) {
			return left.abs().times(left.abs())
		} else if left.Lo >= 0 || right == point(0.5) {
			return nonNegative
		}
	}
	return anything
}

func (a *Analysis) extremeRange(v *flow.Value) Interval {
	r := a.of(v.Args[0]).Range
	for _, arg := range v.Args[1:] {
		if other := a.of(arg).Range; v.Op == flow.Min {
			r = Interval{min(r.Lo, other.Lo), min(r.Hi, other.Hi)}
		} else {
			r = Interval{max(r.Lo, other.Lo), max(r.Hi, other.Hi)}
		}
	}
	return r
}

// armRange returns the range of an arm of a Select, narrowed by the condition.
func (a *Analysis) armRange(v *flow.Value, arm int, holds bool) Interval {
	x := v.Args[arm]
	if x.Op == flow.Nil {
		return nothing
	}
	r := a.of(x).Range
	t, ok := thresholdOf(v.Args[0])
	if !ok {
		return r
	}
	bound := Interval{t.limit, math.Inf(1)}
	if t.above != holds {
		bound = Interval{math.Inf(-1), t.limit}
	}
	if flow.Same(t.value, x) {
		return r.meet(bound)
	}
	if x.Op == flow.Select && arm == 2 { // a clamp written with elseif
		if inner, ok := thresholdOf(x.Args[0]); ok && flow.Same(inner.value, t.value) && flow.Same(x.Args[2], t.value) {
			return a.of(x.Args[1]).Range.join(a.armRange(x, 2, false).meet(bound))
		}
	}
	return r
}

func (a *Analysis) heldRange(v *flow.Value) Interval {
	r := nothing
	for _, held := range a.contents(v) {
		r = r.join(a.of(held).Range)
	}
	return r
}

// storedRange is like the range of v, but trusts that a field holds only what the program puts there.
func (a *Analysis) storedRange(v *flow.Value) Interval {
	r := a.of(v).Range
	if !r.IsFinite() && len(v.Held) > 0 {
		if held := a.heldRange(v); held.Lo < held.Hi {
			return held
		}
	}
	return r
}

// A threshold is a comparison of a value with a constant.
type threshold struct {
	value, constant *flow.Value
	limit           float64
	above           bool // the comparison holds for values above the limit
}

func thresholdOf(cond *flow.Value) (threshold, bool) {
	if !cond.Op.IsOrdering() {
		return threshold{}, false
	}
	t := threshold{value: cond.Args[0], constant: cond.Args[1], above: cond.Op >= flow.Greater}
	if t.value.IsConst() {
		t.value, t.constant, t.above = t.constant, t.value, !t.above
	}
	limit, ok := t.constant.Const()
	t.limit = limit
	return t, ok && !t.value.IsConst()
}
