package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// People write a wrap in too many ways to list. So this file cuts out any
// formula of one value that might be one, runs it on samples, and judges it by its results.

const (
	mostSteps   = 40
	widestFront = 6
	sampleCount = 61
)

// A shape is a formula of one value, its base.
type shape struct {
	base  *flow.Value
	steps []*flow.Value // the newest first
}

// findWrap recognises v as the result of a wrap.
func (a *Analysis) findWrap(v *flow.Value) {
	f := a.of(v)
	if v.IsConst() {
		return
	}
	f.stepped = a.isStepped(v)
	if f.wrap = a.miswrittenWrap(v); f.wrap == nil && a.mayEndWrap(v) {
		f.wrap = a.sampledWrap(v)
	}
	if f.wrap != nil {
		a.wraps = append(a.wraps, f.wrap)
	}
}

func (a *Analysis) isStepped(v *flow.Value) bool {
	isStepped := func(x *flow.Value) bool { return x.IsConst() || a.of(x).stepped }
	switch v.Op {
	case flow.Floor, flow.Ceil, flow.Round, flow.FloorDiv, flow.Sign:
		return true
	case flow.Select:
		return isStepped(v.Args[1]) && isStepped(v.Args[2])
	case flow.Add, flow.Sub, flow.Mul, flow.Div, flow.Neg:
		return isStepped(v.Args[0]) && isStepped(v.Args[len(v.Args)-1])
	}
	return false
}

func (a *Analysis) mayEndWrap(v *flow.Value) bool {
	switch v.Op {
	case flow.Mod, flow.Fmod, flow.Wrap, flow.Looped:
		return isPiecewise(v)
	case flow.Atan2:
		return v.Args[0].Op == flow.Sin && v.Args[1].Op == flow.Cos
	case flow.Select:
		cond := v.Args[0]
		return (cond.Op.IsOrdering() || cond.Op == flow.And) && !v.Args[1].IsConst() && !v.Args[2].IsConst()
	case flow.Add, flow.Sub:
		return !a.of(v).stepped && slices.ContainsFunc(v.Args, func(x *flow.Value) bool {
			return a.of(x).stepped || a.of(x).wrap != nil && len(x.Uses) == 1
		})
	}
	return false
}

func isPiecewise(v *flow.Value) bool {
	switch v.Op {
	case flow.Add, flow.Sub, flow.Neg, flow.Abs, flow.Floor, flow.Ceil, flow.Round, flow.Select, flow.Sign, flow.And, flow.Or, flow.Not, flow.Wrap:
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

// shapeOf finds the value on which alone v depends, by opening the newest operation until one is left.
func (a *Analysis) shapeOf(v *flow.Value) (s shape, ok bool) {
	front := []*flow.Value{v}
	add := func(values ...*flow.Value) {
		for _, x := range values {
			isSame := func(y *flow.Value) bool { return flow.Same(x, y) }
			if i := slices.IndexFunc(front, isSame); i >= 0 && x.ID < front[i].ID {
				front[i] = x
			} else if i < 0 && !x.IsConst() && !slices.ContainsFunc(s.steps, isSame) {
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
		isThroughSine := v.Op == flow.Atan2 && (newest == v || slices.Contains(v.Args, newest))
		switch {
		case newest.Op == flow.Carried && s.closesLoop(newest):
			add(newest.Held[0])
		case !isPiecewise(newest) && !isThroughSine:
			return s, false
		case newest.Op == flow.Looped:
			add(newest.Args[0], newest.Args[1], newest.Args[0].Held[1])
		default:
			add(newest.Args...)
		}
	}
	return s, false
}

func (s shape) closesLoop(carried *flow.Value) bool {
	return slices.ContainsFunc(s.steps, func(step *flow.Value) bool { return step.Op == flow.Looped && step.Args[0] == carried })
}

// continuesShape reports whether x is an earlier stage of the same wrap: another wrap, or a shift that belongs to it.
func (a *Analysis) continuesShape(x *flow.Value, s shape) bool {
	if x.Op == flow.Carried {
		return s.closesLoop(x)
	}
	period := s.period()
	isOwn := !slices.ContainsFunc(nearestUses(x), func(use *flow.Value) bool { return !slices.Contains(s.steps, use) })
	if w := a.of(x).wrap; w != nil {
		isOnlyShifted := len(s.steps) == 1 && isSum(s.steps[0])
		return w.isSampled() && isPiecewise(x) && isOwn && (isOnlyShifted || near(period, w.Period))
	}
	_, c, isShifted := shifting(x)
	_, after, _ := shifting(s.steps[0])
	return isShifted && isOwn && period != 0 && (isNearMultiple(c, period/2) || c == -after)
}

// period returns the full turn, or failing that the half turn, that s adds or subtracts.
func (s shape) period() float64 {
	reduction := s.reduction()
	switch reduction.Op {
	case flow.Mod, flow.Fmod:
		if n, _ := reduction.Args[1].Const(); family(n) != 0 {
			return n
		}
		return 0
	case flow.Atan2:
		return float64(resultUnit(reduction))
	case flow.Wrap:
		if reduction.Decl == nil {
			return 0
		}
		return Interval(reduction.Decl.Range).Width()
	}
	for _, period := range [...]float64{360, 2 * math.Pi, float64(shortUnit), 180, math.Pi, 1} {
		for _, step := range s.steps {
			for _, arg := range step.Args {
				if !step.Op.IsOrdering() && near(magnitude(arg), period) {
					return magnitude(arg)
				}
			}
		}
	}
	if reduction.Op == flow.Floor || reduction.Op == flow.Round {
		return 1
	}
	return 0
}

// reduction returns the last step that makes the shape jump.
func (s shape) reduction() *flow.Value {
	for _, step := range s.steps {
		if _, _, isScaled := scaling(step); !isScaled && !isSum(step) {
			return step
		}
	}
	return s.steps[0]
}

func (a *Analysis) sampledWrap(v *flow.Value) *Wrap {
	s, ok := a.shapeOf(v)
	if !ok || s.period() == 0 {
		return nil
	}
	w := &Wrap{Value: v, Reduction: s.reduction(), Input: s.base, Period: s.period(), Home: anything, Range: anything}
	if w.foreign = foreignThreshold(s, w.Period); w.foreign == nil && !a.judge(w) {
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

func (w *Wrap) isSampled() bool { return w.foreign == nil && w.Flaw != Precedence && w.Flaw != Hollow }

// A behaviour sums up what a shape does to the samples.
type behaviour struct {
	image                 Interval
	kept, raised, lowered int // results equal to the input, and whole periods above and below it
	mirrored, others      int
	outward               int // steps that start beyond half a turn, and go further
	mirroredAt            float64
}

func (w *Wrap) at(x float64) float64 { return Run{{Value: w.Input, Number: x}}.Of(w.Value) }

func (w *Wrap) observe(domain Interval) (b behaviour) {
	b.image = nothing
	period := w.Period
	isTurns := func(x float64) bool { return math.Abs(ShortWay(x, period)) < 0.001*period }
	for i := 0; i < sampleCount && b.others == 0; i++ {
		// The odd offset keeps samples off the seams, where either end is right.
		x := domain.Lo + domain.Width()*(float64(i)+0.37)/sampleCount
		y := w.at(x)
		b.image = b.image.join(point(y))
		if math.Abs(x) > period/2 && math.Abs(y) > math.Abs(x)+period/2 && x*y > 0 {
			b.outward++
		}
		switch isWhole := isTurns(y - x - w.shift); {
		case isWhole && math.Abs(y-x) < period/2:
			b.kept++
		case isWhole && y > x:
			b.raised++
		case isWhole:
			b.lowered++
		case isTurns(y+x) && w.shift == 0:
			isClearer := math.Abs(math.Abs(x)-0.75*period) < math.Abs(math.Abs(b.mirroredAt)-0.75*period)
			if b.mirrored++; b.mirrored == 1 || isClearer {
				b.mirroredAt = x
			}
		default:
			b.others++
		}
	}
	return b
}

// snapped rounds the image of the samples out to quarters of a period, if its ends lie that near them.
func (w *Wrap) snapped(image, domain Interval) Interval {
	slack, quarter := 1.5*domain.Width()/sampleCount, w.Period/4
	r := Interval{math.Round(image.Lo/quarter) * quarter, math.Round(image.Hi/quarter) * quarter}
	if image.Lo > r.Lo-slack && image.Hi < r.Hi+slack {
		return r.plus(point(0)) // not -0
	}
	return anything
}

// judge runs w, sets its ranges and flaw, and reports whether it is a wrap at all.
func (a *Analysis) judge(w *Wrap) bool {
	w.judgedFor, w.Flaw, w.isUnsigned, w.shift = a.of(w.Input).Range, 0, false, 0
	if x := 0.3 * w.Period; near(math.Abs(ShortWay(w.at(x)-x, w.Period)), w.Period/2) {
		w.shift = w.Period / 2
	}
	if w.Reduction.Op == flow.Select || w.Reduction.Op == flow.Looped {
		return a.judgeBranches(w)
	}
	// A remainder takes any number of turns. Far above zero, each kind of it lands at home.
	above, around := Interval{2 * w.Period, 3 * w.Period}, Interval{-3 * w.Period, w.Period}
	home, all := w.observe(above), w.observe(around)
	if home.others+all.others+home.mirrored > 0 || home.image.Width() > w.Period {
		return false
	}
	w.Home = w.snapped(home.image, above)
	w.Range = w.Home
	if all.image.Lo < home.image.Lo-w.Period/2 {
		w.Flaw, w.Range = KeepsSign, anything
		if lowest := w.judgedFor.Lo; w.Home.excess(w.at(lowest+tolerance*w.Period)) == 0 && lowest > around.Lo {
			w.Flaw, w.Range = 0, w.Home
		}
	}
	return true
}

// judgeBranches is for a wrap that takes a step or two, which is enough for angles that are wrapped already, and their differences.
func (a *Analysis) judgeBranches(w *Wrap) bool {
	period, known := w.Period, w.judgedFor
	usual := Interval{-period, 1.5 * period}
	domain := known.meet(usual)
	if !(domain.Width() > period/4) {
		if period == 1 || known.Width() == 0 {
			return false
		}
		known, domain = anything, usual // a wrap for another unit
	}
	b := w.observe(domain)
	if b.others > 0 || b.kept == 0 && b.mirrored > 0 {
		return false
	}
	if b.kept == sampleCount { // the input is in range already
		b = w.observe(Interval{-2 * period, 2 * period})
		w.Home, w.Range = known, known
		return b.others == 0 && b.kept < sampleCount
	}
	isFull := b.image.Width() <= period*(1+tolerance)
	if w.Range = anything; isFull || known.IsFinite() {
		w.Range = w.snapped(b.image, domain)
	}
	w.Home = w.Range
	// A mirrored branch is right in a separation, which is never negative. It is wrong beside one that keeps a sign.
	keepsNegatives := known.Lo < 0 && (known.IsFinite() || b.image.Lo > -0.6*period)
	isSigned := b.image.Lo < -period/16 && (b.raised+b.lowered > 0 || keepsNegatives)
	switch {
	case b.mirrored > 0 && isSigned:
		w.Flaw, w.sample = Mirrored, b.mirroredAt
	case b.mirrored > 0:
		w.isUnsigned = true
	case w.shift != 0:
		return isFull
	case b.kept == 0 && !w.hasThresholdAtHalf():
		return false
	case b.outward > 0, b.raised > 0 && b.lowered > 0 && b.image.Width() > 1.3*period: // both steps, and still too wide
		w.Flaw, w.sample = Outward, w.worstSample(domain)
	case !isFull && known.IsFinite() && (near(w.Range.Hi, period/2) || near(w.Range.Lo, -period/2)):
		w.Flaw, w.sample = OneSided, w.worstSample(domain)
	}
	// "if x > 1 then x = x - 1 end" is as often a count.
	isOfAngle := a.of(w.Input).named.Has(words.Angle) || known.IsFinite() || w.hasThresholdAtHalf()
	return period != 1 || isFull || isOfAngle
}

func (w *Wrap) hasThresholdAtHalf() bool {
	if w.Reduction.Op != flow.Select {
		return true
	}
	t, _ := thresholdOf(w.Reduction.Args[0])
	return near(math.Abs(t.limit), w.Period/2)
}

// worstSample returns the round input whose result lies furthest out.
func (w *Wrap) worstSample(domain Interval) (worst float64) {
	furthest := 0.0
	for _, turns := range [...]float64{0.75, -0.75, 0.25, -0.25, 1.25} {
		x := turns * w.Period
		if y := math.Abs(w.at(x)); domain.excess(x) == 0 && y > furthest && (turns < 1 || furthest < w.Period/2) {
			worst, furthest = x, y
		}
	}
	return worst
}

// foreignThreshold finds a test against 180 before a step of 2π, or the reverse.
func foreignThreshold(s shape, period float64) *flow.Value {
	for _, step := range s.steps {
		t, ok := thresholdOf(step)
		if !ok || !flow.Same(t.value, s.base) && t.value.Op != flow.Carried {
			continue
		}
		if unit := family(math.Abs(t.limit)); unit > profile.Turns && standard(period) > profile.Turns && unit != standard(period) {
			return t.constant
		}
	}
	return nil
}

// miswrittenWrap recognises the two slips that leave nothing of a wrap to run: x % 2*pi, which
// is (x % 2) * pi, and (x + pi) - pi, which has lost its %.
func (a *Analysis) miswrittenWrap(v *flow.Value) *Wrap {
	written, ok := v.Node.(*parse.Binary)
	if !ok || len(v.Args) != 2 || v.Args[0].Node != parse.Unparen(written.Left) {
		return nil
	}
	first, k := v.Args[0], magnitude(v.Args[1])
	if v.Op == flow.Mul && first.Op == flow.Mod && first.Node == written.Left {
		divisor, isScaledBack := magnitude(first.Args[1]), near(math.Abs(a.of(first.Args[0]).factor), 1/k)
		if !near(divisor*k, 2*math.Pi) || k != 2 && divisor != 2 || isScaledBack {
			return nil
		}
		if inner := a.of(first).wrap; inner != nil {
			inner.isPart = true
		}
		turn := Interval{0, 2 * math.Pi}
		return &Wrap{Value: v, Reduction: v, Input: first.Args[0], Period: turn.Hi, Home: turn, Range: turn, Flaw: Precedence, sample: 1}
	}
	_, after, isShiftedBack := shifting(v)
	x, before, isShifted := shifting(first)
	if !isShifted || !isShiftedBack || before != -after || standard(2*k) == 0 || standard(2*k) == shortUnit {
		return nil
	}
	w := &Wrap{Value: v, Reduction: v, Input: x, Period: 2 * k, Home: Interval{-k, k}, Range: anything, Flaw: Hollow, sample: 1.5 * k}
	a.of(first).within = w
	return w
}
