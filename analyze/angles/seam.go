package angles

import (
	"cmp"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A SeamKind says what was done to full-circle angles without regard to the seam.
type SeamKind uint8

// The kinds of seam fault.
const (
	Difference SeamKind = iota // one was taken from another
	Ordering                   // one was compared with another, to decide which way to turn
	Offset                     // one was moved out of its range
	Blend                      // one was interpolated towards another
	Approach                   // one was stepped towards another
	Mean                       // a list of them was averaged
)

// A Seam is arithmetic that goes wrong where an angle jumps from one end of its range to the other.
type Seam struct {
	Kind SeamKind
	Proof
	Site  Site
	Value *flow.Value
	// From and To are the two angles. An Offset, a Mean and a tween have only From.
	From, To *flow.Value
	// Others gives a number to whatever else Value depends on.
	Others Run
	// Turn is the full turn in the unit of the angles, and Range theirs.
	Turn  float64
	Range Interval
	// IsUnitKnown is false if Turn is only an example.
	IsUnitKnown bool
	Why         *Evidence // that it is a full-circle angle
	// Use is where it matters, if that is not Site.
	Use    *flow.Value
	Effect Effect
	Gain   *flow.Value

	crossing *flow.Value // whichever of the two is the surer to cross its seam
	shownAt  float64     // a gap between the two at which the fault shows, in turns
	later    Run         // gives From a second number, where there is no To
}

// Sides returns the two angles of the witness.
func (s Seam) Sides() (from, to float64) {
	if s.To == nil {
		return s.Run.Of(s.From), s.later.Of(s.From)
	}
	return s.Run.Of(s.From), s.Run.Of(s.To)
}

// Seams returns the faults at the seam.
func (a *Analysis) Seams() []Seam {
	if a.seams == nil {
		a.seams = a.findSeams()
	}
	return a.seams
}

// findSeams reports each pair of angles once, and none that the script takes care of anywhere.
func (a *Analysis) findSeams() []Seam {
	seams := []Seam{}
	blended, handled := map[uint64]bool{}, map[uint64]bool{}
	// Where the other branch wraps, this one is for a joint that cannot go round, or for what is no angle.
	wrappedUnder := a.guardsOfWraps()
	isJoint := func(g *flow.Guard) bool { return g != nil && wrappedUnder[flow.Guard{Cond: g.Cond, Holds: !g.Holds}] }
	add := func(s Seam, ok bool) {
		if ok && !isJoint(s.Value.Guard) && !isSorted(s) && !blended[pairKey(s.From, s.To)] && a.fateOf(s.Value) != unread && a.proveSeam(&s) {
			seams, blended[pairKey(s.From, s.To)] = append(seams, s), s.Kind == Blend || s.Kind == Approach || s.Kind == Mean
		}
	}
	for _, v := range a.values {
		add(a.blendAt(v))
	}
	for _, s := range a.sinks {
		add(a.tweenAt(s))
	}
	for _, v := range a.values {
		f := a.of(v)
		isOpenSum := isSum(v) && !f.isWrapping()
		if isOtherWayRound(v) {
			handled[pairKey(v.Args[0], v.Args[1])], handled[pairKey(unshifted(v.Args[0]), unshifted(v.Args[1]))] = true, true
		}
		switch {
		case isOpenSum && f.Role == Raw && a.startsDifference(v):
			t, pair := a.trace(v, float64(a.unitOf(v))), pairKey(v.Args[0], v.Args[1])
			handled[pair] = handled[pair] || t.isHandled
			if !handled[pair] {
				add(a.differenceAt(v, t))
			}
		case isOpenSum && f.Role == Circle:
			add(a.offsetAt(v))
		case v.Op.IsOrdering():
			add(a.orderingAt(v))
		}
	}
	return slices.DeleteFunc(seams, func(s Seam) bool { return handled[pairKey(s.From, s.To)] })
}

// isSorted reports whether the angles are put in order, which takes them as plain numbers.
func isSorted(s Seam) bool {
	sorts := func(call *flow.Call) bool { return call != nil && call.Name == "sort" }
	isItem := s.From.Op == flow.Index || s.From.Op == flow.Field && isPosition(s.From.Name)
	return sorts(s.Value.Frame.Root.PassedTo) || isItem && slices.ContainsFunc(nearestUses(s.From.Args[0]), func(use *flow.Value) bool { return sorts(use.Call) })
}

// isOtherWayRound reports whether v is the a + 360 - b of min(abs(a - b), abs(a + 360 - b)).
func isOtherWayRound(v *flow.Value) bool {
	isAbs := func(use *flow.Value) bool { return use.Op == flow.Abs }
	return v.Op == flow.Sub && slices.ContainsFunc(v.Args, isMovedByTurn) && slices.ContainsFunc(v.Uses, isAbs)
}

// proveSeam searches for a run in which the angles lie close together, on either side of the seam.
// It reports whether the suspicion stands at all.
func (a *Analysis) proveSeam(s *Seam) bool {
	// In turns: how far from the seam the witness should be, and how far from that it may be.
	const margin, enough, furthest = 1.0 / 36, 0.005, 0.15
	if s.Kind == Offset {
		return s.Run != nil
	}
	if s.To == nil { // the other angle is the same one, at another time
		s.Run = a.reach(s.From, s.From.Guard, s.Range.Hi-margin*s.Turn, s.Turn)
		s.later = a.reach(s.From, s.From.Guard, s.Range.Lo+margin*s.Turn, s.Turn)
		from, to := s.Sides()
		return from-to > (1-2*furthest)*s.Turn
	}
	targets, gaps := []*flow.Value{s.From, s.To}, nothing
	run, cost := a.experimentOn(nil, s.Value.Guard, s.Turn, targets...).search(enough, func(run Run) float64 {
		x, gap := run.Of(s.crossing), s.gap(run)
		if !math.IsNaN(gap) {
			gaps = gaps.join(point(gap))
		}
		fromSeam, short := min(x-s.Range.Lo, s.Range.Hi-x)/s.Turn, math.Abs(ShortWay(gap, s.Turn))/s.Turn
		cost := math.Abs(fromSeam-min(margin, s.shownAt/2)) + math.Abs(short-s.shownAt) + margin*math.Tanh(math.Abs(short/s.shownAt-1))
		for _, angle := range targets {
			if !a.storedRange(angle).IsFinite() {
				cost += 2 * s.Range.excess(run.Of(angle)) / s.Turn
			}
		}
		if !s.goesWrong(gap) {
			cost += furthest + math.Abs(0.5-math.Abs(gap)/s.Turn)
		}
		return cost
	})
	if run == nil || !s.goesWrong(s.gap(run)) {
		s.IsSure = false
		return gaps.Width() > 1e-9*s.Turn || gaps == nothing // two that keep their distance have no seam between them
	}
	s.Run, s.IsSure = append(run, s.Others...), s.IsSure && cost < furthest
	return true
}

// goesWrong reports whether a gap is not the short way round. A step or a choice takes only its sign.
func (s *Seam) goesWrong(gap float64) bool {
	if s.Kind == Approach || s.Kind == Ordering {
		return gap*ShortWay(gap, s.Turn) < 0
	}
	return math.Abs(gap) > s.Turn/2
}

// gap is how far apart the numbers of the two angles are. A sum is of two that count opposite ways.
func (s *Seam) gap(run Run) float64 {
	if s.isSum() {
		return run.Of(s.To) + run.Of(s.From)
	}
	return run.Of(s.To) - run.Of(s.From)
}

func (s *Seam) isSum() bool { return s.Kind == Difference && s.Value.Op == flow.Add }

// Gaps between two angles, in turns, that lie off any round threshold.
var (
	nearGaps = []float64{0.047, -0.047, 0.0103, 0.0023}
	// With a test on each side of half a turn, the two may fail to mirror each other anywhere.
	allGaps = append(slices.Clone(nearGaps), 0.076, 0.104, 0.131, 0.159, 0.187, 0.215, 0.243, 0.271, 0.298, 0.326, 0.354, 0.382, 0.409, 0.437)
)

// showsJump reports whether what arrives at u jumps as one angle crosses its seam, with the other one of the gaps away.
func (a *Analysis) showsJump(s *Seam, u use, gaps []float64) bool {
	partner := other(s.Value, s.crossing)
	for _, gap := range gaps {
		y := s.Range.Hi + gap*s.Turn
		if s.isSum() {
			y = -y
		}
		y -= s.Turn * math.Floor((y-s.Range.Lo)/s.Turn)
		at := func(x float64) Run { return Run{}.With(partner, y).With(s.crossing, x) }
		hair := 1e-9 * s.Turn
		if a.jumps(u, at(s.Range.Hi-s.Turn/1000), at(s.Range.Hi-hair), at(s.Range.Hi+hair-s.Turn), s.Turn) {
			s.shownAt = math.Abs(gap)
			return true
		}
	}
	return false
}

// startsDifference reports whether v is where a raw difference arises, and does not merely carry one on.
// In "target - zero - heading", the first difference is a heading again, so the second is one too.
func (a *Analysis) startsDifference(v *flow.Value) bool {
	left, right := a.of(v.Args[0]).Role, a.of(v.Args[1]).Role
	return left != Raw && right != Raw || a.subtractsRelative(v)
}

// subtractsRelative reports whether v is a difference of two headings, of which one or both are measured from a third.
func (a *Analysis) subtractsRelative(v *flow.Value) bool {
	left, right := a.of(v.Args[0]), a.of(v.Args[1])
	if v.Op != flow.Sub || left.Role != Raw && left.Role != Circle {
		return false
	}
	isRelative := right.Role == Raw && right.named.Has(words.Heading) && !right.named.Has(words.Offset)
	return isRelative || left.Role == Raw && right.Role == Circle
}

// pairKey is the same for a and b in either order.
func pairKey(a, b *flow.Value) uint64 {
	if b == nil {
		return a.Key()
	}
	return a.Key() + b.Key()
}

func (a *Analysis) unitOf(v *flow.Value) profile.Unit {
	if yaw := yawOf(v.Class()); yaw != nil {
		return yaw.Unit
	}
	return standard(a.of(v).Unit)
}

// newSeam fills in the unit and range of the angles.
func (a *Analysis) newSeam(kind SeamKind, v, from, to *flow.Value) Seam {
	s := Seam{Kind: kind, Site: SiteOf(v), Value: v, From: from, To: to, crossing: cmp.Or(to, from), shownAt: 1.0 / 18}
	for _, angle := range [...]*flow.Value{to, from} {
		if angle == nil {
			continue
		}
		f := a.of(angle)
		if unit := a.unitOf(angle); unit != 0 && !s.IsUnitKnown {
			s.Turn, s.IsUnitKnown = float64(unit), true
		}
		if f.Role == Circle && f.RoleWhy.weight() > s.Why.weight() {
			s.Why, s.crossing = f.RoleWhy, angle
		}
		if origin, factor := root(angle); s.Turn == 0 && a.isChannel(origin) {
			s.Turn, s.IsUnitKnown = math.Abs(factor), f.named.Has(words.Compass)
		}
	}
	s.Turn, s.IsSure = cmp.Or(s.Turn, float64(a.usualUnit())), s.Why.IsFirm()
	s.Range = Interval{-s.Turn / 2, s.Turn / 2}
	for _, angle := range [...]*flow.Value{from, cmp.Or(to, from), s.crossing} {
		if r := a.storedRange(angle); near(r.Width(), s.Turn) {
			s.Range = r
		}
	}
	if to != nil {
		if call := passedBy(v.Frame, from, to); call != nil {
			s.Site = siteOfCall(call)
		}
	}
	return s
}

// usualUnit is what examples are given in, where the unit is not known.
func (a *Analysis) usualUnit() profile.Unit {
	if a.getNumber != nil {
		return profile.Turns
	}
	return profile.Degrees
}

// A harm says how badly a use takes a jump of one turn.
type harm uint8

const (
	harmless harm = iota
	doubtful      // it leaves the script, and may be wrapped there
	harmful
)

func (a *Analysis) harmOf(s *Seam, u use) harm {
	isError := a.isOpposed(s.Value) // a sum of two headings is mostly just another heading
	// It may turn the angle itself, or a rate that the angle follows.
	turns := func(angle *flow.Value) bool {
		return angle != nil && slices.ContainsFunc(query.Sources(angle), func(next *flow.Value) bool { return next.Op.IsComputed() && query.DependsOn(next, u.user) })
	}
	steers := u.effect == Kept && (u.user == s.From || u.user == s.To || turns(s.From) || turns(s.To))
	switch {
	case u.effect == Compared, u.isSummed && u.gain == nil:
	case u.effect == Clamped && isError:
		return harmful
	case u.effect == Clamped:
		return doubtful
	case u.effect == Decided && u.isDeadBand(s.Turn):
		return doubtful
	case u.effect == Measured || u.effect == Decided:
		if isError || u.abs != nil {
			return harmful
		}
	case !isError:
	case u.gain != nil && (u.effect == Output || steers):
		return harmful
	case u.gain != nil && u.effect != Shown && u.effect < Kept, u.effect == Output:
		return doubtful
	case u.effect == Returned && s.Why.IsFirm() && s.Value.Class() == nil:
		return doubtful
	}
	return harmless
}

// differenceAt finds the worst use at which a raw difference shows its jump.
func (a *Analysis) differenceAt(v *flow.Value, t *trace) (Seam, bool) {
	s := a.newSeam(Difference, v, v.Args[1], v.Args[0])
	s.Why = a.of(v).RoleWhy
	worst, gaps := harmless, nearGaps
	if t.testsSeam {
		gaps = allGaps
	}
	for _, u := range t.uses {
		h := a.harmOf(&s, u)
		if u.isPresumed {
			h = min(h, doubtful)
		}
		if h > worst && a.showsJump(&s, u, gaps) {
			worst, s.Use, s.Effect, s.Gain = h, u.user, u.effect, u.gain
		}
	}
	s.IsSure = worst == harmful && s.Why.IsFirm()
	return s, worst != harmless
}

// offsetAt finds a heading that is moved out of its range, and then shown.
func (a *Analysis) offsetAt(v *flow.Value) (Seam, bool) {
	angle := v.Args[0]
	if a.of(angle).Role != Circle && v.Op == flow.Add {
		angle = v.Args[1]
	}
	f, offset := a.of(angle), other(v, angle)
	turn, home := float64(standard(f.Unit)), a.storedRange(angle)
	isStandard := func(r Interval) bool {
		return near(r.Width(), turn) && (math.Abs(r.Lo) < tolerance*turn || near(-r.Lo, turn/2))
	}
	if f.Role != Circle || !f.RoleWhy.IsFirm() || turn == 0 || !isStandard(home) {
		return Seam{}, false
	}
	s := a.newSeam(Offset, v, angle, nil)
	if !offset.IsConst() {
		s.Others = s.Others.With(offset, turn/36)
	} else if isStandard(home.plus(point(Run{}.With(angle, 0).Of(v)))) {
		return Seam{}, false
	}
	t, isWholeTurn := a.trace(v, turn), near(magnitude(offset), turn) && v.Guard == angle.Guard
	for _, u := range t.uses {
		isForDisplay := turn == 360 && (home.Lo == 0 || u.effect == Shown)
		leaves := u.effect == Shown || u.effect == Output || u.effect == Returned
		isAsItWas := u.gain == nil && u.shaper == nil && !u.isSummed && !u.isMoved
		if isAsItWas && (u.effect == Measured || isForDisplay && leaves && s.Use == nil) {
			// A whole turn is only ever added to be taken off again by a wrap.
			s.IsSure, s.Use, s.Effect = u.effect == Measured || isWholeTurn, u.user, u.effect
		}
	}
	if s.Use == nil || t.isHandled {
		return Seam{}, false
	}
	run, cost := a.experimentOn(s.Others, v.Guard, turn, v).search(-turn/40, func(run Run) float64 { return -home.excess(run.Of(v)) })
	if s.Range = home; cost < 0 {
		s.Run = run
	}
	return s, true
}

// orderingAt finds two headings that are compared to decide which way to turn.
func (a *Analysis) orderingAt(cond *flow.Value) (Seam, bool) {
	from, to := cond.Args[0], cond.Args[1]
	if !a.areDirections(from, to) {
		return Seam{}, false
	}
	for _, choice := range cond.Uses {
		if choice.Op != flow.Select || choice.Args[0] != cond {
			continue
		}
		arm, otherwise := choice.Args[1], choice.Args[2]
		if isMovedByTurn(arm) {
			break
		}
		if hasTerm(arm, to, 0) {
			from, to = to, from
		}
		s := a.newSeam(Ordering, cond, from, to)
		left, _ := arm.Const()
		right, _ := otherwise.Const()
		switch {
		case hasTerm(arm, from, 0):
			s.Kind = Approach
		case arm.IsConst() && left != 0 && (right == -left || otherwise.Op == flow.Select):
			s.IsSure = s.IsSure && a.partnerGrounds(cond, from) >= byArithmetic && a.partnerGrounds(cond, to) >= byArithmetic
		default:
			continue
		}
		return s, true
	}
	return Seam{}, false
}

// areDirections reports whether one of two values is a full-circle angle, and the other may be one.
func (a *Analysis) areDirections(x, y *flow.Value) bool {
	if a.of(x).Role != Circle {
		x, y = y, x
	}
	if a.of(x).Role != Circle || y.IsConst() || flow.Same(x, y) {
		return false
	}
	f := a.of(y)
	mayBeOne := f.Role == 0 && !f.named.Has(words.Offset|words.NoAngle) && (a.isOrigin(y) || y.Op == flow.Select)
	return f.Role == Circle || mayBeOne
}

// guardsOfWraps returns the innermost condition around each wrapped difference.
func (a *Analysis) guardsOfWraps() map[flow.Guard]bool {
	guards := map[flow.Guard]bool{}
	for _, w := range a.wraps {
		if g := w.Input.Guard; g != nil && w.IsSigned() && isDifference(w.Input) {
			guards[flow.Guard{Cond: g.Cond, Holds: g.Holds}] = true
			if g.Cond.Op == flow.And && !g.Holds { // "limited and a - b or wrap(a - b)"
				guards[flow.Guard{Cond: g.Cond.Args[0]}] = true
			}
		}
	}
	return guards
}
