package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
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
	Kind  SeamKind
	Grade Grade
	Site  Site
	Value *flow.Value
	// From and To are the two angles. An Offset has the angle in From, and a Mean only From.
	From, To *flow.Value
	// Others gives a number to whatever else Value depends on.
	Others []flow.Input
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
}

// Seams returns the faults at the seam.
func (a *Analysis) Seams() []Seam {
	if a.seams == nil {
		a.seams = a.findSeams()
	}
	return a.seams
}

func (a *Analysis) findSeams() []Seam {
	seams := []Seam{}
	blended := map[uint64]bool{}
	for _, v := range a.values {
		if seam, ok := a.blendAt(v); ok && !blended[pairKey(seam.From, seam.To)] {
			seams, blended[pairKey(seam.From, seam.To)] = append(seams, seam), true
		}
	}
	for _, s := range a.sinks {
		if seam, ok := a.tweenAt(s); ok {
			seams = append(seams, seam)
		}
	}
	handled := map[uint64]bool{}
	wrappedUnder := a.guardsOfWraps()
	var differences []Seam
	for _, v := range a.values {
		f := a.of(v)
		isSum := (v.Op == flow.Add || v.Op == flow.Sub) && f.wrap == nil && f.within == nil
		var seam Seam
		var ok bool
		switch {
		case isSum && f.Role == Raw && a.startsDifference(v):
			t := a.trace(v, float64(a.unitOf(v)))
			handled[pairKey(v.Args[0], v.Args[1])] = handled[pairKey(v.Args[0], v.Args[1])] || t.isHandled
			// Where the other branch wraps, this one is for a joint that cannot go round.
			if v.Guard == nil || !wrappedUnder[flow.Guard{Cond: v.Guard.Cond, Holds: !v.Guard.Holds}] {
				seam, ok = a.differenceAt(v, t)
			}
		case isSum && f.Role == Circle:
			seam, ok = a.offsetAt(v)
		case v.Op.IsOrdering():
			seam, ok = a.orderingAt(v)
		}
		if ok {
			differences = append(differences, seam)
		}
	}
	for _, seam := range differences {
		if key := pairKey(seam.From, seam.To); !blended[key] {
			seams = append(seams, seam)
			blended[key] = seam.Kind == Approach
		}
	}
	return slices.DeleteFunc(seams, func(s Seam) bool { return handled[pairKey(s.From, s.To)] })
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
	isRelative := right.Role == Raw && right.named.has(namesHeading) && !right.named.has(namesOffset)
	return v.Op == flow.Sub && (left.Role == Raw && right.Role == Circle || isRelative && (left.Role == Raw || left.Role == Circle))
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
	s := Seam{Kind: kind, Site: SiteOf(v), Value: v, From: from, To: to, Range: anything}
	for _, angle := range [...]*flow.Value{to, from} {
		if angle == nil {
			continue
		}
		f := a.of(angle)
		if unit := a.unitOf(angle); unit != 0 && s.Turn == 0 {
			s.Turn, s.IsUnitKnown = float64(unit), true
		}
		if f.Role == Circle && f.RoleWhy.Grade > s.Why.grade() {
			s.Why = f.RoleWhy
		}
		if origin, factor := root(angle); s.Turn == 0 && a.isChannel(origin) {
			s.Turn, s.IsUnitKnown = math.Abs(factor), f.named.has(namesCompass)
		}
		if s.Turn != 0 && near(f.Range.Width(), s.Turn) {
			s.Range = f.Range
		}
	}
	if s.Turn == 0 {
		s.Turn = float64(a.usualUnit())
	}
	if !s.Range.IsFinite() {
		s.Range = Interval{-s.Turn / 2, s.Turn / 2}
	}
	if to != nil {
		if call := passedBy(v.Frame, from, to); call != nil {
			s.Site = Site{call.Frame, call.Node}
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

func (a *Analysis) differenceAt(v *flow.Value, t *trace) (Seam, bool) {
	s := a.newSeam(Difference, v, v.Args[1], v.Args[0])
	s.Why = a.of(v).RoleWhy
	for _, e := range t.ends {
		grade := s.Why.Grade
		isDifference := a.isOpposed(v)
		switch {
		case e.effect <= Measured && (isDifference || e.abs != nil || e.effect == Clamped) && (!e.isSummed || e.gain != nil):
		case e.gain != nil && e.effect == Output && isDifference:
		case e.gain != nil && e.effect != Shown && isDifference, e.effect == Output && !e.isSummed && isDifference:
			grade = Guessed
		case e.effect == Returned && isDifference && !e.isSummed && grade > Guessed && v.Class() == nil:
			grade = Guessed
		default:
			continue
		}
		if e.isKept || e.testsEquality(s.Turn) {
			grade = Guessed
		}
		if grade > s.Grade {
			s.Grade, s.Use, s.Effect, s.Gain = grade, e.user, e.effect, e.gain
		}
	}
	return s, s.Grade != 0
}

// offsetAt finds a heading that is moved out of its range, and then shown.
func (a *Analysis) offsetAt(v *flow.Value) (Seam, bool) {
	angle := v.Args[0]
	if a.of(angle).Role != Circle {
		angle = v.Args[1]
	}
	f, moved, offset := a.of(angle), a.of(v).Range, other(v, angle)
	turn := float64(standard(f.Unit))
	isStandard := func(r Interval) bool {
		return near(r.Width(), turn) && (math.Abs(r.Lo) < tolerance*turn || near(-r.Lo, turn/2))
	}
	if turn == 0 || !isStandard(a.storedRange(angle)) || isStandard(moved) || f.RoleWhy.grade() == Guessed || angle != v.Args[0] && v.Op == flow.Sub {
		return Seam{}, false
	}
	s := a.newSeam(Offset, v, angle, nil)
	if s.Range = a.storedRange(angle); !offset.IsConst() {
		s.Others = []flow.Input{{Value: offset, Number: turn / 36}}
	} else if isStandard(s.Range.plus(point(a.constantTerm(v, 0) - a.constantTerm(angle, 0)))) {
		return Seam{}, false
	}
	t := a.trace(v, turn)
	for _, e := range t.ends {
		isForDisplay := turn == 360 && (s.Range.Lo == 0 || e.effect == Shown)
		switch {
		case e.gain != nil || e.isSummed || e.isMoved || t.isHandled:
		case e.effect == Measured:
			s.Grade, s.Use, s.Effect = Inferred, e.user, e.effect
		case isForDisplay && (e.effect == Shown || e.effect == Output || e.effect == Returned) && s.Grade == 0:
			s.Grade, s.Use, s.Effect = Guessed, e.user, e.effect
		}
	}
	return s, s.Grade != 0
}

// storedRange is like the range of v, but trusts that a field holds only what the program puts there.
func (a *Analysis) storedRange(v *flow.Value) Interval {
	if r := a.of(v).Range; r.IsFinite() || len(v.Held) == 0 {
		return r
	}
	return a.heldRange(v)
}

// orderingAt finds two headings that are compared to decide which way to turn.
func (a *Analysis) orderingAt(cond *flow.Value) (Seam, bool) {
	from, to := cond.Args[0], cond.Args[1]
	if !a.areDirections(from, to) {
		return Seam{}, false
	}
	for _, use := range cond.Uses {
		if use.Op != flow.Select || use.Args[0] != cond {
			continue
		}
		arm := use.Args[1]
		if _, c, ok := shifting(arm); ok && standard(math.Abs(c)) != 0 {
			break
		}
		if hasTerm(arm, to, 0) {
			from, to = to, from
		}
		s := a.newSeam(Ordering, cond, from, to)
		left, isConstant := arm.Const()
		right, _ := use.Args[2].Const()
		switch {
		case hasTerm(arm, from, 0):
			s.Kind, s.Grade = Approach, s.Why.Grade
		case isConstant && left != 0 && (right == -left || use.Args[2].Op == flow.Select):
			s.Grade = min(s.Why.Grade, a.partnerGrade(cond, from), a.partnerGrade(cond, to))
			s.Grade = max(s.Grade, Guessed)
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
	f := a.of(y)
	if a.of(x).Role != Circle || y.IsConst() || flow.Same(x, y) || hasTerm(x, y, 0) || hasTerm(y, x, 0) {
		return false
	}
	return f.Role == Circle || f.Role == 0 && !f.named.has(namesOffset|namesOther) && (a.isOrigin(y) || y.Op == flow.Select)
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
