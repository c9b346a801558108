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

// A ClashKind says where two units meet.
type ClashKind uint8

// The kinds of clash.
const (
	InArgument   ClashKind = iota // a parameter, field or name takes another unit
	InConversion                  // a conversion starts from another unit
	InHelper                      // a function converts to another unit than its name says
	InSum                         // a sum, difference or comparison
	InPeriod                      // a wrap's period or threshold
	InScale                       // a conversion is out by a factor
)

// A Clash is a value in one unit where another is wanted.
type Clash struct {
	Kind ClashKind
	Proof
	// Site is what to report, and Operand the expression of Value within it, which a fix would convert.
	Site, Operand Site
	Value         *flow.Value
	User          *flow.Value // the operation that takes Value
	Has, Wants    Measure
}

// IsCertain reports whether both units are declared, and Value goes straight to the engine or to
// trigonometry. Only then can converting it be done without asking, and not where that would undo a conversion.
func (c Clash) IsCertain() bool {
	source := c.Has.Why.value
	isConverted := (source.Op == flow.Rad || source.Op == flow.Deg) && source.Node == c.Operand.Node
	return c.IsSure && c.Kind == InArgument && !isConverted && c.Has.Why.isDeclared() && c.Wants.Why.isDeclared()
}

// Clashes returns every place where two units meet.
func (a *Analysis) Clashes() []Clash {
	if a.clashes == nil {
		a.clashes = []Clash{}
		a.findClashes()
		a.dropConsequences()
		a.forgiveHabits()
	}
	return a.clashes
}

func (a *Analysis) findClashes() {
	for _, s := range a.sinks {
		a.checkSink(s)
	}
	for _, s := range a.shown {
		if f := a.of(s.value); (f.Angle || s.why.IsFirm() && !f.isLoose) && !f.Rate {
			a.checkSink(s)
		}
	}
	for _, s := range a.tableSinks {
		has := Measure{Unit: s.given.Unit, Why: a.declaration(s.value, s.given, "holds "+s.given.Unit.String())}
		a.suspect(Clash{Site: s.Site, Value: s.value, User: s.user, Has: has, Wants: Measure{Unit: s.facts.Unit, Why: s.why}})
	}
	a.checkConversionNames()
	for _, frame := range a.graph.Frames {
		a.checkResults(frame)
	}
	for _, v := range a.values {
		f := a.of(v)
		switch {
		case v.IsConst() || f.within != nil:
		case f.wrap != nil:
			a.checkPeriod(f.wrap)
		case f.core != v:
			a.checkConversion(v)
			a.checkScale(v)
			a.checkFactor(v)
		case v.Op == flow.Clamp:
			a.checkOperands(v, 0, 2)
			a.checkOperands(v, 0, 1)
		case mustAgree(v) || v.Op.IsComparison():
			a.checkOperands(v, 0, 1)
		case isChoice(v):
			a.checkChoices(v)
		}
		a.checkSweep(v)
		a.checkNames(v)
	}
}

// dropConsequences leaves one clash for a cause: an angle that comes out of one is wrong wherever it goes.
func (a *Analysis) dropConsequences() {
	const furthest = 4
	isFaulty := map[*flow.Value]bool{}
	for _, c := range a.clashes {
		isFaulty[c.User] = isFaulty[c.User] || c.IsSure && c.User != c.Value
	}
	var comesOut func(v *flow.Value, depth int) bool
	comesOut = func(v *flow.Value, depth int) bool {
		operands := tiedTo(v)
		if x, _, ok := converting(v); ok {
			operands = []*flow.Value{x}
		}
		return isFaulty[v] || depth < furthest && len(v.Held) == 0 && slices.ContainsFunc(operands, func(x *flow.Value) bool { return comesOut(x, depth+1) })
	}
	a.clashes = slices.DeleteFunc(a.clashes, func(c Clash) bool { return c.Kind != InSum && comesOut(c.Value, 0) })
}

// suspect puts a clash to the test, and keeps it unless it can do no harm.
func (a *Analysis) suspect(c Clash) {
	fate := a.fateOf(c.User)
	if fate == unread {
		return
	}
	// A quarter turn shows the mistake well. With nothing but zero there is none.
	turn := float64(c.Has.Unit)
	c.Run, _ = a.experimentOn(nil, c.User.Guard, turn, c.Value).search(1e-9, func(run Run) float64 {
		x := run.Of(c.Value)
		cost := math.Tanh(math.Abs(math.Abs(x)/turn - 0.25))
		if x == 0 || c.Kind == InPeriod && math.Abs(ShortWay(run.Of(c.User)-x, turn)) < tolerance*turn {
			return 2 + cost
		}
		if x < 0 && c.Kind != InPeriod {
			return 0.01 + cost
		}
		return cost
	})
	if c.Run != nil && c.Run.Of(c.Value) == 0 {
		return
	}
	// What a use in one branch says of a value need not hold in the other: an input may change its unit with a mode.
	isOtherMode := c.Has.isFromUse && excludes(c.Has.Why.value.Guard, c.Value.Guard, c.User.Guard)
	// Nor does its company settle a unit, nor that the engine is given a number which shows no other sign of an angle.
	origin, _ := root(unshifted(c.Value))
	isOnlyGiven := c.Has.Why.value.Op == flow.Result && !a.of(c.Value).named.Has(words.Angle) && !a.of(origin).named.Has(words.Angle) &&
		isTrigonometry(c.User) && len(a.ratios[ratioKey{c.User.Frame, c.Value.Key()}]) < 2
	isHearsay := c.Has.isFromUse && (mustAgree(c.Has.Why.value) || isOnlyGiven)
	isFirm := c.Has.Why.IsFirm() && c.Wants.Why.IsFirm() && !isOtherMode && !isHearsay
	isTuned := fate == tuned && (c.Kind == InConversion || a.isIdleGlobal(c.User))
	isHarmless := isTuned || c.Kind == InConversion && testsSize(c.User.Guard, c.Value) || a.keepsOrder(c) || a.isArbitrary(c.Has) || isRandom(c.Wants.Why.value) || isRandom(c.Value)
	c.IsSure = isFirm && c.Run != nil && !isHarmless
	a.clashes = append(a.clashes, c)
}

// testsSize reports whether a guard asks if v is more than half a turn in radians, and so which unit it has.
func testsSize(guard *flow.Guard, v *flow.Value) bool {
	return slices.ContainsFunc(query.Conditions(guard), func(c query.Condition) bool {
		t, ok := thresholdOf(c.Cond)
		return ok && t.above == c.Holds && t.limit >= math.Pi*(1-tolerance) && query.DependsOn(t.value, v)
	})
}

// keepsOrder reports whether a sine is only compared with others of the same unit. Both sides are then out alike.
func (a *Analysis) keepsOrder(c Clash) bool {
	return c.User.Op == flow.Sin && len(c.User.Uses) > 0 && !slices.ContainsFunc(c.User.Uses, func(use *flow.Value) bool {
		if !use.Op.IsOrdering() {
			return true
		}
		beside := other(use, c.User)
		return beside.Op != flow.Sin || a.of(beside.Args[0]).Unit != c.Has.Unit
	})
}

// isArbitrary reports whether an angle serves as well in any unit: it is random, or it converts a clock or a running
// total, and so is a factor in a rate that was tuned by eye. So is what only goes to one sine.
func (a *Analysis) isArbitrary(m Measure) bool {
	v := m.Why.value
	origin, _ := root(v)
	isSpin := a.isTime(origin) || origin.Op != flow.Counter && a.isCount(origin) && !m.isFromUse
	hasOwnUnit := a.of(origin).Unit != 0 && !a.of(origin).isFromUse
	isConversion := v.Op == flow.Rad || v.Op == flow.Deg
	isPhase := m.isFromUse && isTrigonometry(v) && !m.Angle
	return isRandom(v) || isPhase || isConversion && isSpin && !hasOwnUnit
}

func isRandom(v *flow.Value) bool {
	origin, _ := root(v)
	origin, _ = root(unshifted(origin))
	if origin.Op == flow.Field { // as of AngleRand()
		origin = origin.Args[0]
	}
	return origin.Op == flow.Random || origin.Op == flow.Result && words.Random.In(origin.Call.Name)
}

func (a *Analysis) checkSink(s sink) {
	wants := Measure{Unit: s.facts.Unit, Rate: s.facts.PerSecond, Angle: true, Why: s.why}
	has := a.of(s.value).Measure
	if literal := literalOf(s.value); literal != nil && (has.Unit == 0 || has.isFromUse || has.Why.weight() == bySize) {
		has = cmp.Or(a.oversized(literal, wants, s.facts.Role == profile.FieldOfView || s.facts.Role == profile.Bounded), has)
	}
	has = a.besideOthers(s, has)
	if has.Unit = family(has.Unit); has.Unit == 0 || standard(wants.Unit) == 0 || has.Unit == wants.Unit {
		return
	}
	f := a.of(s.value)
	switch isSpelled := unitNamed(f.named) == has.Unit || unitNamed(a.of(f.core).named) == has.Unit; {
	case s.value.IsConst() && !has.Why.isDeclared() && wants.Unit == profile.Degrees && wants.Rate:
		has.Why = has.Why.on(byHunch) // a few degrees a second may be meant
	case has.isStated && isSpelled && !has.Why.IsFirm() && s.why.isDeclared():
		has.Why = has.Why.on(has.Why.grounds | byUse)
	}
	c := Clash{Site: a.lift(s.Site, s.value, has.Why), Value: s.value, User: s.user, Has: has, Wants: wants}
	if s.user.Op == flow.Rad || s.user.Op == flow.Deg {
		c.Kind = InConversion
	}
	c.Operand = a.operandSite(c.Site, s.value)
	a.suspect(c)
}

// checkConversion finds arithmetic that converts from a unit which its operand does not have.
func (a *Analysis) checkConversion(v *flow.Value) {
	f := a.of(v)
	has := a.of(f.core).Measure
	from, to := conversion(f.factor)
	if wholeFrom, wholeTo := a.conversionAt(v); wholeFrom != from || wholeTo != to {
		return // a part of the conversion lies within the operand
	}
	mayBeGain := !has.Angle && (from == profile.Turns || f.pi == 0)
	isMismatch := from != 0 && standard(has.Unit) != 0 && has.Unit != from
	if !isMismatch || mayBeGain || !endsScaling(v) {
		return
	}
	if !has.Angle || has.Rate {
		has.Why = has.Why.on(byHunch)
	}
	site := SiteOf(v)
	if v.ResultOf != nil && slices.Contains(v.ResultOf.Args, f.core) {
		site = siteOfCall(v.ResultOf)
	}
	wants := Measure{Unit: from, Why: evidence(byArithmetic, v, "converts from "+from.String())}
	a.suspect(Clash{Kind: InConversion, Site: site, Value: f.core, User: v, Has: has, Wants: wants})
}

// checkOperands finds two operands of v that must share a unit and do not.
func (a *Analysis) checkOperands(v *flow.Value, i, j int) {
	if v.Call != nil && v.Op.IsArithmetic() {
		return
	}
	left, right := a.operandMeasure(v.Args[i], v.Args[j], v), a.operandMeasure(v.Args[j], v.Args[i], v)
	isMismatch := left.Unit != 0 && right.Unit != 0 && left.Unit != right.Unit
	if !isMismatch || !left.Angle && !right.Angle {
		return
	}
	if a.fitsBetter(v, i, j, left, right) {
		i, j, left, right = j, i, right, left
	}
	site, operand := SiteOf(v), Site{v.Frame, v.ArgNode(i)}
	if call := passedBy(v.Frame, v.Args[i], v.Args[j]); call != nil {
		site, operand = siteOfCall(call), Site{call.Frame, call.ArgNode(slices.Index(call.Args, v.Args[i]))}
	}
	a.suspect(Clash{Kind: InSum, Site: site, Operand: operand, Value: v.Args[i], User: v, Has: left, Wants: right})
}

// operandMeasure returns the named unit of v, which meets partner in user, a sum or a comparison.
func (a *Analysis) operandMeasure(v, partner, user *flow.Value) Measure {
	m, beside := a.of(v).Measure, a.of(partner)
	isSwing := m.Why.weight()&bySize != 0 && (beside.Role != 0 || beside.Angle) && beside.Why.IsFirm() // heading + i * 10
	switch {
	case m.isLoose && !isSwing, m.Rate && !m.Why.IsFirm():
		return Measure{}
	case (m.Unit == 0 || m.isFromUse && a.of(v).demand.rank == fromCompany) && literalOf(v) != nil && a.of(literalOf(v)).Unit == 0:
		return a.literalBeside(literalOf(v), partner, user)
	case m.isLoose, m.Unit != 0 && standard(m.Unit) == 0:
		m.Why = m.Why.on(byHunch)
	}
	m.Unit = family(m.Unit)
	return m
}

// fitsBetter reports whether operand i has the unit that v should have, so that j is the cheaper one to convert.
func (a *Analysis) fitsBetter(v *flow.Value, i, j int, left, right Measure) bool {
	if v.Args[i].IsConst() != v.Args[j].IsConst() {
		return v.Args[j].IsConst()
	}
	if wanted := a.of(v).demand.Unit; wanted == left.Unit || wanted == right.Unit {
		return wanted == left.Unit
	}
	return left.Why.weight() >= right.Why.weight()
}

// checkPeriod finds a wrap whose period or threshold is a turn in another unit than its input's.
func (a *Analysis) checkPeriod(w *Wrap) {
	has, unit := a.of(w.Input).Measure, family(w.Period)
	if w.isPart || unit == 0 || unit == shortUnit || w.Flaw == Hollow {
		return
	}
	wants := Measure{Unit: unit, Why: evidence(byArithmetic, w.Value, "wraps "+unit.String()).at(w.site())}
	if w.foreign != nil {
		has = Measure{Unit: family(magnitude(w.foreign)), Angle: true}
		has.Why = evidence(byArithmetic, w.foreign, "is a threshold in "+has.Unit.String())
	}
	if standard(has.Unit) == 0 || has.Unit == unit || has.Rate {
		return
	}
	if unit == profile.Turns && !w.IsSigned() {
		if has.Unit != profile.Radians || !has.Angle {
			return // the fraction of a degree
		}
		wants.Why.grounds = byHunch
	}
	if !has.Angle && !w.IsSigned() && unit != profile.Radians {
		has.Why = has.Why.on(byHunch)
	}
	a.suspect(Clash{Kind: InPeriod, Site: w.Site(), Operand: w.inputSite(), Value: w.Input, User: w.Value, Has: has, Wants: wants})
}

// checkNames finds a value that is assigned to a name which states another unit.
func (a *Analysis) checkNames(v *flow.Value) {
	has := a.of(v).Measure
	if v.Bindings == nil || standard(has.Unit) == 0 || !has.Why.isProven() || !has.Angle {
		return
	}
	for b := v.Bindings; b != nil; b = b.Next {
		unit := unitNamed(namingOfName(b.Name))
		if unit == 0 || unit == has.Unit || a.isConvertedTo(v, unit) {
			continue
		}
		site := Site{b.Frame, b.Node}
		wants := Measure{Unit: unit, Why: evidence(byWording, v, "is named as "+unit.String()).at(site)}
		if !a.isReported(v) {
			a.suspect(Clash{Site: a.lift(site, v, has.Why), Value: v, User: v, Has: has, Wants: wants})
		}
		return
	}
}

func (a *Analysis) isReported(v *flow.Value) bool {
	const recent = 64
	return slices.ContainsFunc(a.clashes[max(0, len(a.clashes)-recent):], func(c Clash) bool { return c.Value == v })
}

// checkChoices finds a variable that is given two units, in two branches or at two times, and is used in one.
func (a *Analysis) checkChoices(v *flow.Value) {
	wants := a.of(v).demand
	if !wants.Why.IsFirm() || isMixedBag(v) {
		return
	}
	choices := a.contents(v)
	isRight := func(choice *flow.Value) bool { return a.of(choice).Unit == wants.Unit }
	if !slices.ContainsFunc(choices, isRight) && a.of(v).Unit != wants.Unit || literalOf(v) != nil {
		return // if they all agree, the use is what is reported
	}
	for _, choice := range choices {
		has, user := a.of(choice).Measure, wants.Why.value
		if choice.IsConst() && has.Unit == 0 && wants.goesRound && magnitude(choice) != 360 {
			has = a.oversized(choice, wants.Measure, false)
			if has.Angle = true; !a.of(choice).named.Has(words.Angle) {
				has.Why = has.Why.on(bySize)
			}
		}
		isWrong := standard(has.Unit) != 0 && has.Unit != wants.Unit && has.Why.IsFirm() && !has.isLoose
		if !isWrong || a.isReported(choice) {
			continue
		}
		if convertsInPlace(v, choice, choices) || excludes(user.Guard, choice.Guard) {
			continue // it does not arrive at that use as it is
		}
		// A unit that only a use tells may hold for that use alone.
		if has.isFromUse || wants.rank < fromSink && !has.Angle {
			has.Why = has.Why.on(byHunch)
		}
		site, operand := a.choiceSite(choice)
		a.suspect(Clash{Site: site, Operand: operand, Value: choice, User: v, Has: has, Wants: wants.Measure})
	}
}

// excludes reports whether two places lie on opposite sides of one condition.
func excludes(one *flow.Guard, another ...*flow.Guard) bool {
	var others []query.Condition
	for _, guard := range another {
		others = append(others, query.Conditions(guard)...)
	}
	return slices.ContainsFunc(query.Conditions(one), func(c query.Condition) bool {
		return slices.ContainsFunc(others, func(d query.Condition) bool { return flow.Same(c.Cond, d.Cond) && c.Holds != d.Holds })
	})
}

// convertsInPlace reports whether choice is converted to, or from, another of the choices.
func convertsInPlace(v, choice *flow.Value, choices []*flow.Value) bool {
	origin, _ := root(choice)
	isConverted := func(x *flow.Value) bool { return (x.Op == flow.Rad || x.Op == flow.Deg) && x.Args[0] == choice }
	return origin == v || slices.ContainsFunc(choices, func(c *flow.Value) bool {
		x, _ := root(c)
		return c != choice && (flow.Same(x, origin) || x == v && x != c || query.Carries(c, isConverted))
	})
}
