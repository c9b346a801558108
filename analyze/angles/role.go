package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// role finds how v behaves at the seam, from its operands or else its name.
func (a *Analysis) role(v *flow.Value) (Role, *Evidence) {
	f := a.of(v)
	if v.IsConst() || f.Rate && v.Op != flow.Sub || f.named.has(namesOther) {
		return 0, nil
	}
	role, why := a.computedRole(v)
	switch {
	case f.named.has(namesBounded) && (role != Circle || why.Grade < Declared || v.Op == flow.Atan2 || f.core != v):
		return Bounded, a.byName(Guessed, v, "is named like an angle that stays within limits")
	case role == Circle && f.named.has(namesOffset) && !f.named.has(namesHeading) && why.Grade < Declared:
		return Short, a.byName(Guessed, v, "is named like a difference")
	case role != 0 && (role != Circle || why.Grade > Guessed) || f.named.has(namesOffset):
		return role, why
	case f.wrapped != 0 && f.wrap == nil && a.isOrigin(v) && (f.wrapped > Guessed || !f.named.has(namesCompass)):
		return Circle, evidence(f.wrapped, v, "is wrapped elsewhere, so it goes all the way round")
	case !f.named.has(namesHeading) || !a.isOrigin(v):
		return role, why
	}
	grade := Guessed
	if origin, factor := root(v); a.isChannel(origin) && (f.named.has(namesCompass) || standard(math.Abs(factor)) > profile.Turns) {
		grade = Inferred
	}
	return Circle, a.byName(grade, v, "is named like a heading, which goes all the way round")
}

// isOrigin reports whether v is an input or a variable, perhaps converted, and not a formula.
func (a *Analysis) isOrigin(v *flow.Value) bool {
	origin, factor := root(v)
	_, to := conversion(factor)
	return !origin.Op.IsComputed() && origin.Op != flow.Counter && origin.Op != flow.Looped && origin.Op != flow.Random && (to != 0 || math.Abs(factor) == 1)
}

// isZeroedReading reports whether v is named like a heading, and is an input less the position of its zero.
func (a *Analysis) isZeroedReading(v *flow.Value) bool {
	return (v.Op == flow.Sub || v.Op == flow.Add) && a.of(v).named.has(namesHeading) && a.isOrigin(v.Args[0]) && (v.Args[1].IsConst() || a.isOrigin(v.Args[1]))
}

func (a *Analysis) computedRole(v *flow.Value) (Role, *Evidence) {
	f := a.of(v)
	if f.wrap != nil {
		return a.wrapRole(f.wrap)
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
		if w := a.of(x).wrap; from == profile.Turns && w != nil && w.Period == 1 && a.of(x).Role == 0 && !a.isTime(w.Input) {
			return Circle, evidence(Inferred, v, "is wrapped, so it jumps at a seam")
		}
		if from != 0 || math.Abs(k) == 1 || a.of(x).Role == Bounded {
			return a.of(x).Role, a.of(x).RoleWhy
		}
		return 0, nil
	}
	switch v.Op {
	case flow.Atan2:
		if f.Range.Width() > 0.75*float64(resultUnit(v)) && !a.isElevation(v, v.Args[0], v.Args[1]) {
			return Circle, evidence(Declared, v, "goes all the way round")
		}
		return Bounded, evidence(Inferred, v, "stays within half a turn")
	case flow.Add, flow.Sub:
		return a.sumRole(v)
	case flow.Min, flow.Max, flow.Clamp:
		if f.Range.IsFinite() || v.Op == flow.Clamp || slices.ContainsFunc(v.Args, func(x *flow.Value) bool { return x.Op+v.Op == flow.Min+flow.Max }) {
			return Bounded, evidence(Inferred, v, "is clamped")
		}
	case flow.Floor, flow.Round:
		return a.of(v.Args[0]).Role, a.of(v.Args[0]).RoleWhy
	case flow.Select, flow.Looped:
		return a.choiceRole(v)
	case flow.State, flow.Field, flow.Index:
		if role, why := a.componentRole(v); role != 0 {
			return role, why
		}
		return a.commonRole(v.Held)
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
		return Short, a.byDeclaration(v, facts, "is the short way round")
	case facts.Role == profile.Bounded || facts.Role == profile.FieldOfView || facts.Axis == profile.Pitch || facts.Axis == profile.Roll:
		return Bounded, a.byDeclaration(v, facts, "stays within limits")
	case facts.Role == profile.Circle || isFull:
		why := a.byDeclaration(v, facts, "goes all the way round")
		if a.isChannel(v) && facts.Zero == "" && facts.Sense != "" {
			why.Grade = Guessed // measured from the nose, so the seam is behind, where the target seldom is
		}
		if v.Op == flow.Field && !isFull && v.Args[0].Op != flow.Result {
			why.Grade = Guessed // the type also serves for offsets and rates
		}
		return Circle, why
	}
	return 0, nil
}

// componentRole returns Raw for the yaw of a difference of two of the engine's Euler angles.
func (a *Analysis) componentRole(v *flow.Value) (Role, *Evidence) {
	if v.Op == flow.Field && a.of(v.Args[0]).Role == Raw {
		return Raw, a.of(v.Args[0]).RoleWhy
	}
	return 0, nil
}

func (a *Analysis) wrapRole(w *Wrap) (Role, *Evidence) {
	f, input := a.of(w.Value), a.of(w.Input)
	why := &Evidence{Grade: Inferred, Site: w.Site(), Says: "is wrapped, so it jumps at a seam"}
	isConverted := false
	if origin, factor := root(w.Input); !a.isTime(origin) {
		isConverted = near(math.Abs(factor), w.Period) && w.Period != 1
	}
	switch {
	case standard(w.Period) == 0 || input.Role == Bounded:
		return input.Role, input.RoleWhy
	case f.named.has(namesHeading) && !f.named.has(namesOffset) && !w.isUnsigned:
		return Circle, why
	case w.isUnsigned || input.Role == Raw && a.isOpposed(w.Input) || isDifference(w.Input) && w.IsSigned():
		why.Says = "is a wrapped difference"
		return Short, why
	case w.Period == 1 && input.Role == 0 && f.Angle:
		why.Grade = Guessed // a pivot's position, or an error that was worked out elsewhere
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
	return v.Op != flow.Add || a.sign(v.Args[0]) != a.sign(v.Args[1]) || a.isCompass(v.Args[0]) || a.isCompass(v.Args[1])
}

func (a *Analysis) sign(v *flow.Value) bool { return v.Op == flow.Neg }

// isCompass reports whether v is a Stormworks compass, which counts the other way round, so that adding it subtracts.
func (a *Analysis) isCompass(v *flow.Value) bool {
	origin, factor := root(v)
	return a.isChannel(origin) && factor > 0 && a.headingOf(v, 0).sense == anticlockwise
}

func (a *Analysis) sumRole(v *flow.Value) (Role, *Evidence) {
	if v.Class() != nil {
		return a.eulerRole(v)
	}
	left, right := v.Args[0], v.Args[1]
	if a.subtractsRelative(v) {
		return Raw, a.of(left).RoleWhy.atMost(a.of(right).RoleWhy.Grade)
	}
	if l, r := a.of(left), a.of(right); r.Role == Raw || r.Role == Unwrapped || r.Role == Circle && (l.Role != Circle || r.RoleWhy.Grade > l.RoleWhy.Grade) {
		left, right = right, left
	}
	main, rest := a.of(left), a.of(right)
	switch {
	case main.Role == Raw || main.Role == Unwrapped || rest.Role == 0 && main.Role != Circle && right.IsConst():
		return main.Role, main.RoleWhy
	case main.Role != Circle:
		return 0, nil
	case rest.Role == Short:
		return Unwrapped, evidence(Inferred, v, "adds the short way round")
	case hasTerm(left, right, 0) || hasTerm(right, left, 0):
		return 0, nil
	}
	if grade := a.partnerGrade(v, right); grade != 0 {
		why := *main.RoleWhy
		why.Grade = min(why.Grade, grade)
		return Raw, &why
	}
	return Circle, main.RoleWhy
}

// partnerGrade says how sure it is that x, which v combines with a full-circle angle, is a direction too.
func (a *Analysis) partnerGrade(v, x *flow.Value) Grade {
	f, partner := a.of(x), other(v, x)
	isSubtracted := v.Op == flow.Sub || a.sign(x) != a.sign(partner)
	switch {
	case f.Role == Circle:
		return Inferred
	case f.Role != 0 || x.IsConst() || f.named.has(namesOffset|namesOther) || f.Rate:
		return 0
	case !isSubtracted && !(a.isChannel(f.core) && (f.Unit != 0 || a.isCompass(partner))):
		return 0
	case isSubtracted && a.isZeroedReading(x):
		return Guessed
	case !a.isOrigin(x) && x.Op != flow.Select:
		return 0
	case f.Angle || f.named.has(namesAngle) || f.Unit != 0 && f.demand.rank != byCompany || a.follows(x, v):
		return Inferred
	case a.isChannel(x) && a.of(partner).RoleWhy.Grade > Guessed && isSubtracted && x == v.Args[0]:
		return Inferred // a set point
	}
	return Guessed
}

// follows reports whether the state x is updated from the difference v.
func (a *Analysis) follows(x, v *flow.Value) bool {
	for _, held := range x.Held {
		if dependsOn(held, v, 0) {
			return true
		}
	}
	return false
}

func dependsOn(v, on *flow.Value, depth int) bool {
	const deepest = 7
	if v == on {
		return true
	}
	for _, arg := range v.Args {
		if depth < deepest && arg.ID >= on.ID && dependsOn(arg, on, depth+1) {
			return true
		}
	}
	return false
}

// hasTerm reports whether v is term, plus or minus something.
func hasTerm(v, term *flow.Value, depth int) bool {
	const deepest = 3
	switch {
	case depth > 0 && flow.Same(v, term):
		return true
	case depth == deepest:
	case v.Op == flow.Add || v.Op == flow.Min || v.Op == flow.Max:
		return hasTerm(v.Args[0], term, depth+1) || hasTerm(v.Args[1], term, depth+1)
	case v.Op == flow.Sub:
		return hasTerm(v.Args[0], term, depth+1)
	}
	return false
}

// eulerRole handles arithmetic on the engine's own Euler angles.
func (a *Analysis) eulerRole(v *flow.Value) (Role, *Evidence) {
	if v.Op != flow.Sub || v.Class().Kind != profile.Euler {
		return 0, nil
	}
	var why *Evidence
	for _, operand := range v.Args {
		if operand.IsConst() || operand.Op == flow.Result && operand.Call.Signature != nil && operand.Call.Signature.Op == "construct" {
			return 0, nil
		}
		if yaw := yawOf(operand.Class()); yaw != nil && why.grade() < Declared {
			if why = a.byDeclaration(operand, &yaw.Facts, "has a yaw that goes all the way round"); operand.Op != flow.Result {
				why.Grade = min(why.Grade, Inferred)
			}
		}
	}
	if why == nil {
		return 0, nil
	}
	return Raw, why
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
		if _, c, ok := shifting(choice); ok && standard(math.Abs(c)) != 0 || a.of(choice).Role == Unwrapped {
			return Unwrapped, evidence(Inferred, v, "is moved by a whole turn")
		}
	}
	if v.Op == flow.Looped {
		return 0, nil // the result of a search
	}
	if isClamp(v) {
		return Bounded, evidence(Inferred, v, "is clamped")
	}
	for _, choice := range a.flatten(choices) {
		if ratio := halfTurnedArctangent(choice); ratio != nil && a.of(ratio.Args[1]).Range.Lo < 0 && !a.isElevation(v, ratio.Args[0], ratio.Args[1]) {
			return Circle, evidence(Inferred, choice, "extends an arctangent all the way round")
		}
	}
	return a.commonRole(choices)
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

// commonRole returns the role of a value that is any one of choices.
func (a *Analysis) commonRole(choices []*flow.Value) (role Role, why *Evidence) {
	for _, choice := range choices {
		switch f := a.of(choice); {
		case f.Role == 0 || f.Role == Unwrapped:
		case role != 0 && role != f.Role:
			return 0, nil
		case f.RoleWhy.Grade > why.grade():
			role, why = f.Role, f.RoleWhy
		}
	}
	return role, why
}

// markWrapped notes the terms of differences that are wrapped: their author takes them to go all the way round.
func (a *Analysis) markWrapped() {
	mark := func(sum *flow.Value, grade Grade) {
		for _, term := range sum.Args {
			origin, _ := root(term)
			a.of(term).wrapped, a.of(origin).wrapped = grade, grade
		}
	}
	isArctangent := func(v *flow.Value) bool { origin, _ := root(v); return origin.Op == flow.Atan2 }
	for _, w := range a.wraps {
		switch x, _ := root(w.Input); {
		case !w.IsSigned() || standard(w.Period) == 0:
		case x.Op == flow.Add && a.getNumber != nil && slices.ContainsFunc(x.Args, isArctangent):
			mark(x, Inferred) // a compass, which counts the other way
		case x.Op == flow.Sub && isDifference(x) && w.Period == 1:
			mark(x, Guessed) // a pivot counts on past a full turn, without a jump
		case x.Op == flow.Sub && isDifference(x):
			mark(x, Inferred)
		}
	}
	for _, v := range a.values {
		if v.Op == flow.Difference {
			mark(v, Inferred)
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
	if a.of(run).named.has(namesOther) || slices.ContainsFunc(v.Uses, func(use *flow.Value) bool { return use.Op == flow.Tan }) {
		return true
	}
	y, x := a.coordinateOf(rise, 0).axis, a.coordinateOf(run, 0).axis
	if y+x == "" && rise.Op == flow.Field && run.Op == flow.Field {
		return rise.Name+run.Name == "32" || rise.Name+run.Name == "23"
	}
	return y+x == "yz" || y+x == "zy" || x == "" && "+"+y == a.program.Profile.Up && a.getNumber == nil
}
