package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// weighRole updates the role and the sense of v.
func (a *Analysis) weighRole(v *flow.Value) (changed bool) {
	f := a.of(v)
	role, weight, heading := f.Role, f.RoleWhy.weight(), a.headingOf(v)
	f.Role, f.RoleWhy = a.role(v)
	if h := a.heading(v); !h.agrees(heading) {
		f.heading, changed = new(h), true
	}
	return changed || f.Role != role || f.RoleWhy.weight() != weight
}

// role weighs what the operands of v, its name and the script's habits say of how it behaves at the seam.
func (a *Analysis) role(v *flow.Value) (Role, *Evidence) {
	f := a.of(v)
	if v.IsConst() || f.Rate && v.Op != flow.Sub || f.named.Has(words.NoAngle) {
		return 0, nil
	}
	role, why := a.computedRole(v)
	// An arctangent or a wrap may go all the way round. A name tells that this one does not: a pitch, or an error.
	isFromEngine := role == Circle && why.isDeclared() && v.Op != flow.Atan2 && f.core == v
	isNamedOffset := f.named.Has(words.Offset) && !f.named.Has(words.Heading)
	switch {
	case f.named.Has(words.Bounded) && !isFromEngine:
		return Bounded, a.naming(byName, v, "is named like an angle that stays within limits")
	case role == Circle && isNamedOffset && !why.isDeclared():
		return Short, a.naming(byName, v, "is named like a difference")
	case role != 0 && (role != Circle || why.IsFirm()), f.named.Has(words.Offset), !a.isOrigin(v):
		return role, why
	}
	if f.wrap == nil {
		why = why.plus(f.wrapped)
	}
	if f.named.Has(words.Heading) {
		grounds := byName
		if origin, factor := root(v); a.isChannel(origin) && (f.named.Has(words.Compass) || standard(math.Abs(factor)) > profile.Turns) {
			grounds |= byUse // a compass sensor, or what is converted like one
		}
		why = why.plus(a.naming(grounds, v, "is named like a heading, which goes all the way round"))
	}
	if why == nil {
		return 0, nil
	}
	return Circle, why
}

// isOrigin reports whether v is an input or a variable, perhaps converted, and not a formula.
func (a *Analysis) isOrigin(v *flow.Value) bool {
	origin, factor := root(v)
	_, to := conversion(factor)
	isMade := origin.Op.IsComputed() || slices.Contains([]flow.Op{flow.Counter, flow.Looped, flow.Random}, origin.Op)
	return !isMade && (to != 0 || math.Abs(factor) == 1)
}

// isZeroedReading reports whether v is named like a heading, and is an input less the position of its zero.
func (a *Analysis) isZeroedReading(v *flow.Value) bool {
	return isSum(v) && a.of(v).named.Has(words.Heading) && a.isOrigin(v.Args[0]) && (v.Args[1].IsConst() || a.isOrigin(v.Args[1]))
}

func (a *Analysis) computedRole(v *flow.Value) (Role, *Evidence) {
	f := a.of(v)
	if f.wrap != nil {
		return a.wrapRole(f.wrap)
	}
	if v.Op == flow.Field && a.of(v.Args[0]).Role == Raw && (v.Decl == nil || v.Decl.Axis == profile.Yaw) {
		return Raw, a.of(v.Args[0]).RoleWhy // the yaw of a difference of the engine's Euler angles
	}
	if role, why := a.declaredRole(v); role != 0 {
		return role, why
	}
	if _, _, ok := converting(v); ok {
		x, k := f.core, f.factor
		if x == v {
			x, k, _ = converting(v)
		}
		from, _ := conversion(k)
		w := a.of(x).wrap
		isFractionPart := w != nil && w.Period == 1 && !a.isTime(w.Input)
		if from == profile.Turns && isFractionPart && a.of(x).Role == 0 {
			return Circle, evidence(byArithmetic, v, "is wrapped, so it jumps at a seam")
		}
		if from != 0 || math.Abs(k) == 1 || a.of(x).Role == Bounded {
			return a.of(x).Role, a.of(x).RoleWhy
		}
		return 0, nil
	}
	switch v.Op {
	case flow.Atan2:
		rise := a.of(v.Args[0]).Range
		if rise.Lo < 0 && rise.Hi > 0 && f.Range.Width() > 0.75*float64(resultUnit(v)) && !a.isElevation(v, v.Args[0], v.Args[1]) {
			return Circle, evidence(byDeclaration, v, "goes all the way round")
		}
		return Bounded, evidence(byArithmetic, v, "stays within half a turn")
	case flow.Add, flow.Sub:
		return a.sumRole(v)
	case flow.Min, flow.Max, flow.Clamp:
		if f.Range.IsFinite() || v.Op == flow.Clamp || slices.ContainsFunc(v.Args, func(x *flow.Value) bool { return x.Op+v.Op == flow.Min+flow.Max }) {
			return Bounded, evidence(byArithmetic, v, "is clamped")
		}
	case flow.Floor, flow.Round:
		return a.of(v.Args[0]).Role, a.of(v.Args[0]).RoleWhy
	case flow.Select, flow.Looped:
		return a.choiceRole(v)
	case flow.State, flow.Field, flow.Index:
		return a.commonRole(v)
	}
	return 0, nil
}

func (a *Analysis) declaredRole(v *flow.Value) (Role, *Evidence) {
	facts := a.declared(v)
	if facts == nil || facts.PerSecond || v.Op == flow.Store || v.Op == flow.Atan2 {
		return 0, nil
	}
	isFull := facts.Unit != 0 && near(facts.Range.Hi-facts.Range.Lo, float64(facts.Unit))
	switch {
	case facts.Role == profile.Difference:
		return Short, a.declaration(v, facts, "is the short way round")
	case facts.Role == profile.Bounded || facts.Role == profile.FieldOfView || facts.Axis == profile.Pitch || facts.Axis == profile.Roll:
		return Bounded, a.declaration(v, facts, "stays within limits")
	case facts.Role == profile.Circle || isFull:
		why := a.declaration(v, facts, "goes all the way round")
		if a.isChannel(v) && facts.Zero == "" && facts.Sense == profile.Clockwise {
			why.grounds = byHunch // measured from the nose, so the seam is behind, where the target seldom is
		}
		if v.Op == flow.Field && v.Args[0].Class() != nil && v.Args[0].Class().Kind != "" && !isMeasured(v.Args[0]) {
			why.grounds = byHunch
		}
		return Circle, why
	}
	return 0, nil
}

func (a *Analysis) wrapRole(w *Wrap) (Role, *Evidence) {
	f, input := a.of(w.Value), a.of(w.Input)
	why := evidence(byArithmetic, w.Value, "is wrapped, so it jumps at a seam").at(w.Site())
	isConverted := false
	if origin, factor := root(w.Input); !a.isTime(origin) {
		isConverted = near(math.Abs(factor), w.Period) && w.Period != 1
	}
	switch {
	case standard(w.Period) == 0 || input.Role == Bounded:
		return input.Role, input.RoleWhy
	case f.named.Has(words.Heading) && !f.named.Has(words.Offset) && !w.isUnsigned:
		return Circle, why
	case w.isUnsigned, input.Role == Raw && a.isOpposed(w.Input), isDifference(w.Input) && w.IsSigned():
		why.Says = "is a wrapped difference"
		return Short, why
	case input.Role == Circle && input.RoleWhy.weight() == byHunch:
		return Circle, input.RoleWhy // it may be an offset, which is wrapped to be safe
	case w.Reduction.Op == flow.Select && input.Role == 0 && w.Input.Op == flow.Param && f.Unit != 0:
		why.grounds = byHabit // one step only moves the seam of what it is given, which is not known
		return Circle, why
	case w.Period == 1 && input.Role == 0 && f.Angle:
		why.grounds = byHunch // a pivot's position, or an error that was worked out elsewhere
		return Circle, why
	case f.Angle || isConverted || input.Role == Circle || input.Role == Raw:
		return Circle, why
	case f.Unit != 0 && f.demand.Unit == f.Unit:
		return Circle, why
	case f.Unit != 0 && w.Period != 1 && isDifference(w.Input):
		why.Says = "is a wrapped difference"
		return Short, why
	}
	return 0, nil
}

// isOpposed reports whether v takes one angle from another, rather than adding them.
func (a *Analysis) isOpposed(v *flow.Value) bool {
	v, _ = root(v)
	return v.Op != flow.Add || isNegated(v.Args[0]) != isNegated(v.Args[1]) || a.isCompass(v.Args[0]) || a.isCompass(v.Args[1])
}

func isNegated(v *flow.Value) bool { return v.Op == flow.Neg }

// isCompass reports whether v is a Stormworks compass, which counts the other way round, so that adding it subtracts.
func (a *Analysis) isCompass(v *flow.Value) bool {
	origin, factor := root(v)
	return a.isChannel(origin) && factor > 0 && a.headingOf(v).sense == anticlockwise
}

func (a *Analysis) sumRole(v *flow.Value) (Role, *Evidence) {
	if v.Class() != nil {
		return a.eulerRole(v)
	}
	left, right := v.Args[0], v.Args[1]
	if a.subtractsRelative(v) {
		return Raw, a.of(left).RoleWhy.atMost(a.of(right).RoleWhy.grounds)
	}
	l, r := a.of(left), a.of(right)
	isSurerCircle := r.Role == Circle && (l.Role != Circle || r.RoleWhy.weight() > l.RoleWhy.weight())
	if r.Role == Raw || r.Role == Unwrapped || isSurerCircle {
		left, right = right, left
	}
	main, rest := a.of(left), a.of(right)
	switch {
	case main.Role == Raw || main.Role == Unwrapped || rest.Role == 0 && main.Role != Circle && right.IsConst():
		return main.Role, main.RoleWhy
	case main.Role != Circle:
		return 0, nil
	case rest.stepped && main.Unit != 0 && near(rest.Range.abs().Hi, float64(main.Unit)):
		return Unwrapped, evidence(byArithmetic, v, "is moved by a whole turn")
	case rest.Role == Short:
		return Unwrapped, evidence(byArithmetic, v, "adds the short way round")
	case hasTerm(left, right, 0) || hasTerm(right, left, 0) || right.Op == flow.Result && slices.Contains(right.Args, left):
		return 0, nil
	}
	if grounds := a.partnerGrounds(v, right); grounds != 0 {
		return Raw, main.RoleWhy.atMost(grounds)
	}
	return Circle, main.RoleWhy
}

// partnerGrounds weighs the belief that x, which v combines with a full-circle angle, is a direction too.
func (a *Analysis) partnerGrounds(v, x *flow.Value) Grounds {
	f, partner := a.of(x), other(v, x)
	isSubtracted := v.Op == flow.Sub || isNegated(x) != isNegated(partner)
	isOpposedReading := a.isChannel(f.core) && (f.Unit != 0 || a.isCompass(partner))
	hasOwnUnit := f.Unit != 0 && f.demand.rank != fromCompany
	isSetPoint := a.isChannel(x) && a.of(partner).RoleWhy.IsFirm() && isSubtracted && x == v.Args[0]
	switch {
	case f.Role == Circle:
		return byArithmetic
	case f.Role != 0 || x.IsConst() || f.named.Has(words.Offset|words.NoAngle) || f.Rate:
		return 0
	case !isSubtracted && !isOpposedReading:
		return 0
	case f.wrap != nil && near(f.wrap.Period, float64(a.of(partner).Unit)):
		return byArithmetic
	case x.Op == flow.Counter && a.goesOnceRound(x, partner):
		return byArithmetic
	case isSubtracted && a.isZeroedReading(x):
		return byHunch
	case !a.isOrigin(x) && x.Op != flow.Select:
		return 0
	case f.Angle, f.named.Has(words.Angle), hasOwnUnit, isSetPoint, follows(x, v):
		return byArithmetic
	}
	return byHunch
}

// goesOnceRound reports whether a loop counts through the marks of a compass, in the unit of a heading.
func (a *Analysis) goesOnceRound(counter, heading *flow.Value) bool {
	turns := a.of(counter).Range.Width() / float64(a.of(heading).Unit)
	return a.of(heading).Unit > profile.Turns && 0.75 <= turns && turns <= 1
}

// follows reports whether the state x is updated from the difference v.
func follows(x, v *flow.Value) bool {
	return slices.ContainsFunc(x.Held, func(held *flow.Value) bool { return query.DependsOn(held, v) })
}

// eulerRole handles arithmetic on the engine's own Euler angles.
func (a *Analysis) eulerRole(v *flow.Value) (Role, *Evidence) {
	if v.Op != flow.Sub || v.Class().Kind != profile.Euler {
		return 0, nil
	}
	var why *Evidence
	for _, operand := range v.Args {
		isChanged := slices.ContainsFunc(nearestUses(operand), func(use *flow.Value) bool { return use.Op == flow.Store && use.Args[0] == operand })
		if operand.IsConst() || query.EngineOp(operand) == "construct" || isChanged {
			return 0, nil
		}
		if yaw := yawOf(operand.Class()); yaw != nil && !why.isDeclared() {
			if why = a.declaration(operand, &yaw.Facts, "has a yaw that goes all the way round"); !isMeasured(operand) {
				why = why.atMost(byHabit)
			}
		}
	}
	if why == nil {
		return 0, nil
	}
	return Raw, why
}

// isMeasured reports whether Euler angles are read from the world, or made only of such. The same type also serves for offsets and rates.
func isMeasured(angles *flow.Value) bool {
	isRead := func(v *flow.Value) bool {
		return v.Op == flow.Result && v.Class() != nil && query.EngineOp(v) != "construct"
	}
	return slices.ContainsFunc(append([]*flow.Value{angles}, tiedTo(angles)...), func(v *flow.Value) bool {
		for i, arg := range v.Args {
			if decl := v.ArgDecl(i); decl != nil && yawOf(decl.Class) != nil && !isRead(arg) {
				return false
			}
		}
		return isRead(v)
	})
}

func yawOf(class *profile.Class) *profile.Value {
	for _, component := range class.Components() {
		if component.Axis == profile.Yaw {
			return component
		}
	}
	return nil
}

func (a *Analysis) choiceRole(v *flow.Value) (Role, *Evidence) {
	choices := v.Args[1:]
	if v.Op == flow.Looped {
		choices = v.Args[0].Held
	}
	for _, choice := range choices {
		if isMovedByTurn(choice) || a.of(choice).Role == Unwrapped {
			return Unwrapped, evidence(byArithmetic, v, "is moved by a whole turn")
		}
	}
	if v.Op == flow.Select && testsSeparation(v.Args[0]) {
		return Unwrapped, evidence(byArithmetic, v, "depends on how far it lies from another angle")
	}
	if v.Op == flow.Looped {
		return 0, nil // the result of a search
	}
	if isClamp(v) {
		return Bounded, evidence(byArithmetic, v, "is clamped")
	}
	for _, choice := range a.contents(v) {
		if ratio := halfTurnedArctangent(choice); ratio != nil && a.of(ratio.Args[1]).Range.Lo < 0 && !a.isElevation(v, ratio.Args[0], ratio.Args[1]) {
			return Circle, evidence(byArithmetic, choice, "extends an arctangent all the way round")
		}
	}
	return a.commonRole(v)
}

// testsSeparation reports whether cond asks if two angles lie more than half a turn apart.
func testsSeparation(cond *flow.Value) bool {
	t, ok := thresholdOf(cond)
	if !ok || standard(2*math.Abs(t.limit)) == 0 {
		return false
	}
	if t.value.Op == flow.Abs {
		return isDifference(t.value.Args[0])
	}
	return isDifference(t.value)
}

func isMovedByTurn(v *flow.Value) bool {
	_, c, ok := shifting(v)
	return ok && standard(math.Abs(c)) != 0
}

// halfTurnedArctangent returns y/x if v is atan(y/x) plus or minus half a turn, as in a home-made atan2.
func halfTurnedArctangent(v *flow.Value) *flow.Value {
	x, shift, ok := shifting(v)
	if !ok {
		return nil
	}
	if x, factor := root(x); x.Op == flow.Atan && x.Args[0].Op == flow.Div && near(math.Abs(shift/factor), math.Pi) {
		return x.Args[0]
	}
	return nil
}

// commonRole returns the role of a value that is any one of several.
func (a *Analysis) commonRole(v *flow.Value) (role Role, why *Evidence) {
	choices := a.contents(v)
	for _, choice := range choices {
		switch f := a.of(choice); {
		case f.Role == 0 || f.Role == Unwrapped || f.Role == Circle && a.isOnlyStart(choice, v, choices):
		case role != 0 && role != f.Role:
			return 0, nil
		case f.wrap != nil && choice.Guard != nil && len(f.wrap.Input.Held) > 0 && slices.Contains(a.contents(f.wrap.Input), choice):
			role, why = f.Role, why.plus(f.RoleWhy.atMost(byHunch)) // it is only tidied up now and then
		case f.RoleWhy.weight() > why.weight():
			role, why = f.Role, f.RoleWhy
		}
	}
	if v.Op == flow.Field && isPosition(v.Name) && !isTupleSlot(v) {
		why = why.atMost(byHabit) // it may be what another item of the list was given
	}
	return role, why
}

// isOnlyStart reports whether choice is what a place starts from, while another callback only ever adds to it.
// Such a place counts on past a full turn, and has no seam. Nor does a sum on it make one.
func (a *Analysis) isOnlyStart(choice, place *flow.Value, choices []*flow.Value) bool {
	if place.Op == flow.Select {
		return false
	}
	isStep := func(x *flow.Value) bool { return a.of(x).wrap == nil && x.Op.IsComputed() && query.DependsOn(x, place) }
	return isStep(choice) || slices.ContainsFunc(choices, func(x *flow.Value) bool { return x.Frame.Root != choice.Frame.Root && isStep(x) })
}

// markWrapped notes the terms of differences that are wrapped: their author takes them to go all the way round.
func (a *Analysis) markWrapped() {
	mark := func(sum *flow.Value, grounds Grounds) {
		for _, term := range sum.Args {
			origin, _ := root(term)
			grounds := grounds
			if origin.Op == flow.Param || origin.Op == flow.Field && len(origin.Held) == 0 {
				grounds = min(grounds, byHabit) // a library wraps what it is given to be safe
			}
			for _, v := range [...]*flow.Value{term, origin} {
				a.of(v).wrapped = a.of(v).wrapped.plus(evidence(grounds, v, "is wrapped elsewhere, so it goes all the way round"))
				a.enqueue(v)
			}
		}
	}
	isArctangent := func(v *flow.Value) bool { origin, _ := root(v); return origin.Op == flow.Atan2 }
	for _, v := range a.values {
		w := a.of(v).wrap
		if v.Op == flow.Difference {
			mark(v, byArithmetic)
		}
		if w == nil || !w.IsSigned() || standard(w.Period) == 0 {
			continue
		}
		switch x, _ := root(w.Input); {
		case x.Op == flow.Add && a.getNumber != nil && slices.ContainsFunc(x.Args, isArctangent):
			mark(x, byArithmetic) // a compass, which counts the other way
		case x.Op == flow.Sub && isDifference(x) && w.Period == 1:
			mark(x, byHunch) // a pivot counts on past a full turn, without a jump
		case x.Op == flow.Sub && isDifference(x):
			mark(x, byArithmetic)
		}
	}
}

// isClamp reports whether a Select gives the bound that its condition compares with.
func isClamp(v *flow.Value) bool {
	cond := v.Args[0]
	return cond.Op.IsOrdering() && (flow.Same(v.Args[1], cond.Args[0]) || flow.Same(v.Args[1], cond.Args[1]))
}

// isElevation reports whether an arctangent is likely taken in an upright plane, over a distance.
func (a *Analysis) isElevation(v, rise, run *flow.Value) bool {
	if a.of(run).named.Has(words.NoAngle) || slices.ContainsFunc(v.Uses, func(use *flow.Value) bool { return use.Op == flow.Tan }) {
		return true
	}
	y, x := a.coordinateOf(rise, 0).axis, a.coordinateOf(run, 0).axis
	return slices.Contains([]string{"yz", "zy", "23", "32"}, y+x) || x == "" && a.isUpwards(y)
}
