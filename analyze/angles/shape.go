package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

const (
	mostSteps   = 40
	widestFront = 6
	sampleCount = 61
)

// A shape is a piecewise linear function of one value, its base. People write
// wraps in too many ways to list, so a shape is run on samples and judged by its results.
type shape struct {
	base      *flow.Value
	steps     []*flow.Value
	constants []*flow.Value
}

func isPiecewise(v *flow.Value) bool {
	switch v.Op {
	case flow.Add, flow.Sub, flow.Neg, flow.Abs, flow.Floor, flow.Ceil, flow.Round, flow.Select, flow.Sign, flow.And, flow.Or, flow.Not:
		return true
	case flow.Mul:
		return v.Args[0].IsConst() || v.Args[1].IsConst()
	case flow.Div, flow.FloorDiv, flow.Mod, flow.Fmod:
		return v.Args[1].IsConst()
	case flow.Looped:
		return len(v.Args) == 2
	}
	return v.Op.IsOrdering()
}

// shapeOf finds the nearest value on which alone v depends, by opening the newest operation until one is left.
func (a *Analysis) shapeOf(v *flow.Value) (s shape, ok bool) {
	front := []*flow.Value{v}
	add := func(values ...*flow.Value) {
		for _, x := range values {
			isSame := func(y *flow.Value) bool { return flow.Same(x, y) }
			if x.IsConst() {
				s.constants = append(s.constants, x)
			} else if i := slices.IndexFunc(front, isSame); i >= 0 && x.ID < front[i].ID {
				front[i] = x
			} else if i < 0 && !slices.ContainsFunc(s.steps, isSame) {
				front = append(front, x)
			}
		}
	}
	for len(s.steps) < mostSteps && len(front) <= widestFront && len(front) > 0 {
		if len(front) == 1 && len(s.steps) > 0 && !a.continuesShape(front[0], s) {
			s.base = front[0]
			return s, true
		}
		newest := slices.MaxFunc(front, func(x, y *flow.Value) int { return int(x.ID - y.ID) })
		front = slices.DeleteFunc(front, func(x *flow.Value) bool { return x == newest })
		s.steps = append(s.steps, newest)
		switch {
		case newest.Op == flow.Carried && v.Op == flow.Looped:
			add(newest.Held[0])
		case !isPiecewise(newest):
			return s, false
		case newest.Op == flow.Looped:
			add(newest.Args[0], newest.Args[1], newest.Args[0].Held[1])
		default:
			add(newest.Args...)
		}
	}
	return s, false
}

// continuesShape reports whether x is an earlier stage of the same wrap.
func (a *Analysis) continuesShape(x *flow.Value, s shape) bool {
	if x.Op == flow.Carried {
		return slices.ContainsFunc(s.steps, func(step *flow.Value) bool { return step.Op == flow.Looped && step.Args[0] == x })
	}
	w := a.of(x).wrap
	if w == nil || w.Flaw == Precedence || !isPiecewise(x) || len(x.Uses) > len(s.steps) {
		return false
	}
	return slices.ContainsFunc(s.constants, func(c *flow.Value) bool { return near(magnitude(c), w.Period) })
}

func magnitude(constant *flow.Value) float64 {
	n, _ := constant.Const()
	return math.Abs(n)
}

// period returns the full turn, or failing that the half turn, that s adds or subtracts.
func (s shape) period() float64 {
	for _, period := range [...]float64{360, 2 * math.Pi, 65536, 180, math.Pi, 1} {
		for _, step := range s.steps {
			if step.Op.IsOrdering() {
				continue
			}
			for _, arg := range step.Args {
				if arg.IsConst() && near(magnitude(arg), period) {
					return magnitude(arg)
				}
			}
		}
	}
	if slices.ContainsFunc(s.steps, func(step *flow.Value) bool { return step.Op == flow.Floor || step.Op == flow.Round }) {
		return 1
	}
	return 0
}

// A behaviour sums up what a shape does to the samples.
type behaviour struct {
	image                 Interval
	kept, raised, lowered int // results equal to the input, and whole periods above and below it
	mirrored, others      int
	outward               int // steps that start beyond half a turn, and go further
	mirroredAt            float64
}

func observe(v, base *flow.Value, period float64, domain Interval) (b behaviour, ok bool) {
	b.image = nothing
	isTurns := func(x float64) bool { return math.Abs(x-math.Round(x/period)*period) < 0.001*period }
	for i := range sampleCount {
		// The odd offset keeps samples off the seams, where either end is right.
		x := domain.Lo + domain.Width()*(float64(i)+0.37)/sampleCount
		y, ok := flow.Eval(v, flow.Input{Value: base, Number: x})
		if !ok || math.IsNaN(y) {
			return b, false
		}
		b.image = b.image.join(point(y))
		if math.Abs(x) > period/2 && math.Abs(y) > math.Abs(x)+period/2 && x*y > 0 {
			b.outward++
		}
		switch isWhole := isTurns(y - x); {
		case isWhole && math.Abs(y-x) < period/2:
			b.kept++
		case isWhole && y > x:
			b.raised++
		case isWhole:
			b.lowered++
		case isTurns(y + x):
			if b.mirrored++; b.mirrored == 1 || math.Abs(math.Abs(x)-0.75*period) < math.Abs(math.Abs(b.mirroredAt)-0.75*period) {
				b.mirroredAt = x
			}
		default:
			b.others++
		}
	}
	return b, true
}

func (a *Analysis) sampledWrap(v *flow.Value) *Wrap {
	s, ok := a.shapeOf(v)
	if !ok {
		return nil
	}
	period := s.period()
	if period == 0 {
		return nil
	}
	w := &Wrap{Value: v, Reduction: v, Input: s.base, Period: period, Range: anything, foreign: a.foreignThreshold(s, period)}
	if w.foreign == nil && !a.judge(w) {
		return nil
	}
	for _, step := range s.steps[1:] {
		if inner := a.of(step).wrap; inner != nil {
			inner.isPart = true
		}
		a.of(step).within = w
	}
	return w
}

// judge samples w, sets its range and flaw, and reports whether it is a wrap at all.
func (a *Analysis) judge(w *Wrap) bool {
	period, known := w.Period, a.of(w.Input).Range
	// One step is enough for inputs that are already wrapped, and their differences.
	domain := known.meet(Interval{-period, 1.5 * period})
	if !(domain.Width() > period/4) {
		if unit := standard(a.of(w.Input).Unit); unit == 0 || unit == family(period) || period == 1 {
			return false
		}
		known, domain = anything, Interval{-period, 1.5 * period} // a wrap for another unit
	}
	b, ok := observe(w.Value, w.Input, period, domain)
	if !ok || b.others > 0 || b.kept == 0 && b.mirrored > 0 {
		return false
	}
	if b.kept == sampleCount { // the input is in range already
		b, ok = observe(w.Value, w.Input, period, Interval{-2 * period, 2 * period})
		w.Range = known
		return ok && b.others == 0 && b.kept < sampleCount
	}
	slack := 1.5 * domain.Width() / sampleCount
	snap := func(x float64) float64 { return math.Round(x/(period/4)) * period / 4 }
	isFull := b.image.Width() <= period*(1+tolerance)
	if image := (Interval{snap(b.image.Lo), snap(b.image.Hi)}); (isFull || known.IsFinite()) && b.image.Lo > image.Lo-slack && b.image.Hi < image.Hi+slack {
		w.Range = image.plus(point(0))
	}
	switch {
	case b.mirrored > 0 && b.image.Lo < -slack && (b.raised+b.lowered > 0 || known.Lo < 0 && (known.IsFinite() || b.image.Lo > -0.6*period)):
		w.Flaw, w.Sample = Mirrored, b.mirroredAt
	case b.mirrored > 0:
		w.isUnsigned = true
	case b.kept == 0 && !a.hasThresholdAtHalf(w):
		return false
	case b.outward > 0 || b.raised > 0 && b.lowered > 0 && b.image.Width() > 1.3*period:
		w.Flaw, w.Sample = Outward, a.worstSample(w, domain)
	case !isFull && known.IsFinite() && (near(w.Range.Hi, period/2) || near(w.Range.Lo, -period/2)):
		w.Flaw, w.Sample = OneSided, a.worstSample(w, domain)
	}
	return period != 1 || isFull || a.of(w.Input).named.has(namesAngle) || known.IsFinite() || a.hasThresholdAtHalf(w)
}

func (a *Analysis) hasThresholdAtHalf(w *Wrap) bool {
	if w.Value.Op != flow.Select {
		return w.Value.Op == flow.Looped
	}
	t, _ := thresholdOf(w.Value.Args[0])
	return near(math.Abs(t.limit), w.Period/2)
}

// worstSample returns the round input whose result lies furthest out.
func (a *Analysis) worstSample(w *Wrap, domain Interval) (worst float64) {
	furthest := 0.0
	for _, turns := range [...]float64{0.75, -0.75, 0.25, -0.25, 1.25} {
		x := turns * w.Period
		if y, _ := flow.Eval(w.Value, flow.Input{Value: w.Input, Number: x}); domain.Lo <= x && x <= domain.Hi && math.Abs(y) > furthest && (turns < 1 || furthest < w.Period/2) {
			worst, furthest = x, math.Abs(y)
		}
	}
	return worst
}

// foreignThreshold finds a test against 180 before a step of 2π, or the reverse.
func (a *Analysis) foreignThreshold(s shape, period float64) *flow.Value {
	for _, step := range s.steps {
		t, ok := thresholdOf(step)
		if !ok || !flow.Same(t.value, s.base) && t.value.Op != flow.Carried {
			continue
		}
		if unit := family(math.Abs(t.limit)); unit != 0 && unit != profile.Turns && standard(period) > profile.Turns && unit != standard(period) {
			return t.constant
		}
	}
	return nil
}
