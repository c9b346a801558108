package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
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
)

// A Clash is a value in one unit where another is wanted.
type Clash struct {
	Kind ClashKind
	// Site is what to report, and Operand the expression of Value within it, which a fix would convert.
	Site, Operand Site
	Value         *flow.Value
	User          *flow.Value // the operation that takes Value
	Has, Wants    Measure
}

// Grade is that of the weaker side.
func (c Clash) Grade() Grade { return min(c.Has.Why.Grade, c.Wants.Why.Grade) }

// Clashes returns every place where two units meet.
func (a *Analysis) Clashes() []Clash { return a.clashes }

func (a *Analysis) findClashes() {
	for _, s := range a.sinks {
		a.checkSink(s)
	}
	for _, s := range a.shown {
		if f := a.of(s.value); (f.Angle || s.why.Grade > Guessed && !f.isLoose) && !f.Rate {
			a.checkSink(s)
		}
	}
	a.checkConversionNames()
	for _, v := range a.values {
		f := a.of(v)
		switch {
		case v.IsConst() || f.within != nil:
		case f.wrap != nil:
			a.checkPeriod(f.wrap)
		case f.core != v:
			a.checkConversion(v)
		case v.Op == flow.Add || v.Op == flow.Sub || v.Op.IsComparison() || v.Op == flow.Min || v.Op == flow.Max:
			a.checkOperands(v, 0, 1)
		case v.Op == flow.Lerp || v.Op == flow.Approach:
			a.checkOperands(v, 0, 1)
		case v.Op == flow.Clamp:
			a.checkOperands(v, 0, 2)
			a.checkOperands(v, 0, 1)
		}
		a.checkNames(v)
	}
	a.checkStores()
}

func (a *Analysis) checkSink(s sink) {
	wants := Measure{Unit: s.facts.Unit, Rate: s.facts.PerSecond, Angle: true, Why: s.why}
	has := a.of(s.value).Measure
	if s.value.IsConst() && has.Unit == 0 {
		has = a.oversized(s)
	}
	unit := family(has.Unit)
	if unit == 0 || standard(wants.Unit) == 0 || unit == wants.Unit {
		return
	}
	if has.Unit = unit; s.value.IsConst() && has.Why.Grade < Declared && wants.Unit == profile.Degrees && s.facts.PerSecond {
		has.Why = has.Why.atMost(Guessed)
	}
	if has.isStated && has.Why.Grade == Guessed && a.statesUnit(s.value, unit) && s.why.Grade == Declared {
		has.Why = &Evidence{Grade: Inferred, Site: has.Why.Site, Says: has.Why.Says}
	}
	kind := InArgument
	if s.user.Op == flow.Rad || s.user.Op == flow.Deg {
		kind = InConversion
	}
	site := a.lift(s.Site, s.value, has.Why)
	a.clashes = append(a.clashes, Clash{kind, site, a.operandSite(site, s.value), s.value, s.user, has, wants})
}

// oversized takes a constant for degrees if it is more than a turn of the unit that is wanted.
func (a *Analysis) oversized(s sink) Measure {
	n, _ := s.value.Const()
	if whole := unscaled(s.value); whole != nil && a.looksLikeDegrees(whole, 2.5) && a.of(s.value).pi == 0 {
		n = magnitude(whole) // a half angle
	}
	limit, isLimited := float64(s.facts.Unit), s.facts.Role == profile.FieldOfView || s.facts.Role == profile.Bounded
	if isLimited {
		limit /= 2
	}
	if n = math.Abs(n); s.facts.PerSecond || s.facts.Unit >= profile.Degrees || n < max(10, limit) || n > 360 || a.of(s.value).pi != 0 {
		return Measure{}
	}
	isWritten := s.value.Node == s.Node || a.of(s.value).named.has(namesAngle)
	if isLimited || isMultiple(n, 5) || isMultiple(n, 22.5) || isWritten && isMultiple(n, 0.5) {
		return Measure{Unit: profile.Degrees, Why: evidence(Inferred, s.value, "is far too large for "+s.facts.Unit.String()+", and looks like degrees")}
	}
	if isMultiple(n, 0.25) {
		return Measure{Unit: profile.Degrees, Why: evidence(Guessed, s.value, "is large for "+s.facts.Unit.String())}
	}
	return Measure{}
}

// lift moves a site out of helpers that only pass v on, as far as the caller that knows its unit.
func (a *Analysis) lift(site Site, v *flow.Value, why *Evidence) Site {
	for site.Frame.Call != nil && (why == nil || !why.Frame.Within(site.Frame) || isOwnScaling(why, site)) {
		call := site.Frame.Call
		i := slices.Index(call.Args, v)
		if x := unscaled(v); i < 0 && x != nil {
			i, v = slices.Index(call.Args, x), x
		}
		if i < 0 {
			break
		}
		site = Site{call.Frame, call.ArgNode(i)}
	}
	return site
}

// isOwnScaling reports whether the evidence is only the size of the expression at site.
func isOwnScaling(why *Evidence, site Site) bool {
	return why.Node == site.Node && why.Frame == site.Frame
}

// unscaled returns x for -x or x/2.
func unscaled(v *flow.Value) *flow.Value {
	if v.Op == flow.Neg || v.Op == flow.Div || v.Op == flow.Mul {
		if k, ok := v.Args[len(v.Args)-1].Const(); v.Op == flow.Neg || ok && (k == 2 || k == 0.5) {
			return v.Args[0]
		}
	}
	return nil
}

// operandSite returns the expression for v at site, which may be the target that v is assigned to.
func (a *Analysis) operandSite(site Site, v *flow.Value) Site {
	if value := a.assignedTo(site); value != nil {
		return Site{site.Frame, value}
	}
	if call, ok := site.Node.(*parse.Call); ok && v.Slot > 0 && v.Node == call {
		return Site{} // one of several results
	}
	return site
}

// assignedTo returns the expression that is assigned to the target at site, or nil if it is no target.
func (a *Analysis) assignedTo(site Site) parse.Expr {
	switch n := a.program.Parent(site.Frame.File, site.Node).(type) {
	case *parse.Assign:
		if i := slices.IndexFunc(n.Targets, func(e parse.Expr) bool { return e == site.Node }); i >= 0 && i < len(n.Values) {
			return n.Values[i]
		}
	case *parse.Local:
		if i := slices.IndexFunc(n.Names, func(e *parse.Name) bool { return e == site.Node }); i >= 0 && i < len(n.Values) {
			return n.Values[i]
		}
	}
	return nil
}

func (a *Analysis) addTableClash(user, table *flow.Value, given, wanted *profile.Value, site Site) {
	has := Measure{Unit: given.Unit, Why: a.byDeclaration(table, &given.Facts, "holds "+given.Unit.String())}
	wants := Measure{Unit: wanted.Unit, Why: a.byDeclaration(user, &wanted.Facts, "takes "+wanted.Unit.String())}
	a.clashes = append(a.clashes, Clash{Kind: InArgument, Site: site, Value: table, User: user, Has: has, Wants: wants})
}

// checkConversion reports arithmetic that converts from a unit which its operand does not have.
func (a *Analysis) checkConversion(v *flow.Value) {
	f := a.of(v)
	has := a.of(f.core).Measure
	from, _ := conversion(f.factor)
	if from == 0 || standard(has.Unit) == 0 || has.Unit == from || !a.endsScaling(v) || !has.Angle && (from == profile.Turns || f.pi == 0) {
		return
	}
	wants := Measure{Unit: from, Why: evidence(Inferred, v, "converts from "+from.String())}
	if !has.Angle || has.Rate {
		has.Why = has.Why.atMost(Guessed)
	}
	site := SiteOf(v)
	if v.ResultOf != nil && slices.Contains(v.ResultOf.Args, f.core) {
		site = Site{v.ResultOf.Frame, v.ResultOf.Node}
	}
	a.clashes = append(a.clashes, Clash{Kind: InConversion, Site: site, Value: f.core, User: v, Has: has, Wants: wants})
}

// checkOperands reports two operands of v that must share a unit and do not.
func (a *Analysis) checkOperands(v *flow.Value, i, j int) bool {
	if len(v.Args) <= j || v.Call != nil && v.Op.IsArithmetic() {
		return false
	}
	left, right := a.operandMeasure(v.Args[i], v.Args[j]), a.operandMeasure(v.Args[j], v.Args[i])
	if left.Unit == 0 || right.Unit == 0 || left.Unit == right.Unit || !left.Angle && !right.Angle {
		return false
	}
	if a.fitsBetter(v, i, j, left, right) {
		i, j, left, right = j, i, right, left
	}
	site, operand := SiteOf(v), Site{v.Frame, v.ArgNode(i)}
	if call := passedBy(v.Frame, v.Args[i], v.Args[j]); call != nil {
		site, operand = Site{call.Frame, call.Node}, Site{call.Frame, call.ArgNode(slices.Index(call.Args, v.Args[i]))}
	}
	a.clashes = append(a.clashes, Clash{InSum, site, operand, v.Args[i], v, left, right})
	return true
}

// passedBy returns the outermost call that passes all of values down to frame, or nil.
func passedBy(frame *flow.Frame, values ...*flow.Value) (outermost *flow.Call) {
	for call := frame.Call; call != nil; call = call.Frame.Call {
		if slices.ContainsFunc(values, func(v *flow.Value) bool { return !slices.Contains(call.Args, v) }) {
			break
		}
		outermost = call
	}
	return outermost
}

// operandMeasure returns the named unit of v, which meets partner in a sum or comparison.
func (a *Analysis) operandMeasure(v, partner *flow.Value) Measure {
	m, beside := a.of(v).Measure, a.of(partner).Measure
	if m.isLoose || m.Rate && m.Why.grade() == Guessed {
		return Measure{}
	}
	if m.Unit != 0 || !v.IsConst() {
		if standard(m.Unit) == 0 && m.Unit != 0 {
			m.Why = m.Why.atMost(Guessed)
		}
		m.Unit = family(m.Unit)
		return m
	}
	if !beside.Angle || beside.Rate || beside.isLoose || beside.Unit != profile.Radians && beside.Unit != profile.Turns {
		return Measure{}
	}
	r := a.of(partner).Range
	isCompact := r.Width() <= 2*float64(beside.Unit) // it cannot count many turns
	switch {
	case a.looksLikeDegrees(v, 45) || a.looksLikeDegrees(v, 15) && beside.Unit == profile.Radians ||
		isCompact && a.looksLikeDegrees(v, 1) || a.looksLikeDegrees(v, 89):
		return Measure{Unit: profile.Degrees, Why: evidence(Inferred, v, "is far too large for "+beside.Unit.String()+", and looks like degrees")}
	case a.looksLikeDegrees(v, 5) && magnitude(v) != 100:
		return Measure{Unit: profile.Degrees, Why: evidence(Guessed, v, "looks like degrees")}
	}
	return Measure{}
}

// fitsBetter reports whether operand i has the unit that v should have, so that j is the one to convert.
func (a *Analysis) fitsBetter(v *flow.Value, i, j int, left, right Measure) bool {
	if v.Args[i].IsConst() != v.Args[j].IsConst() {
		return v.Args[j].IsConst()
	}
	if wanted := a.of(v).demand.Unit; wanted == left.Unit || wanted == right.Unit {
		return wanted == left.Unit
	}
	return left.Why.Grade >= right.Why.Grade
}

// checkPeriod reports a wrap whose period or threshold is a turn in another unit than its input's.
func (a *Analysis) checkPeriod(w *Wrap) {
	if w.isPart {
		return
	}
	has, unit := a.of(w.Input).Measure, family(w.Period)
	if unit == 0 || unit == shortUnit {
		return
	}
	wants := Measure{Unit: unit, Why: &Evidence{Grade: Inferred, Site: w.site(), Says: "wraps " + unit.String()}}
	if w.foreign != nil {
		has = Measure{Unit: profile.Radians + profile.Degrees - unit, Angle: true}
		has.Unit = standard(has.Unit)
		has.Why = evidence(Inferred, w.foreign, "is a threshold in "+has.Unit.String())
	}
	if standard(has.Unit) == 0 || has.Unit == unit || has.Rate {
		return
	}
	if unit == profile.Turns && !w.IsSigned() {
		if has.Unit != profile.Radians || !has.Angle {
			return // the fraction of a degree
		}
		wants.Why.Grade = Guessed
	}
	if !has.Angle && !w.IsSigned() && unit != profile.Radians {
		has.Why = has.Why.atMost(Guessed)
	}
	a.clashes = append(a.clashes, Clash{Kind: InPeriod, Site: w.Site(), Operand: w.inputSite(), Value: w.Input, User: w.Value, Has: has, Wants: wants})
}

// checkNames reports a value that is assigned to a name which states another unit.
func (a *Analysis) checkNames(v *flow.Value) {
	has := a.of(v).Measure
	if v.Bindings == nil || standard(has.Unit) == 0 || has.Why.Grade == Guessed || !has.Angle {
		return
	}
	for b := v.Bindings; b != nil; b = b.Next {
		unit := namingOfName(b.Name).unit()
		if unit == 0 || unit == has.Unit || a.isConvertedTo(v, unit) {
			continue
		}
		site := Site{b.Frame, b.Node}
		wants := Measure{Unit: unit, Why: &Evidence{Grade: Guessed, Site: site, Says: "is named as " + unit.String()}}
		if !slices.ContainsFunc(a.clashes[max(0, len(a.clashes)-mostUses):], func(c Clash) bool { return c.Value == v }) {
			a.clashes = append(a.clashes, Clash{Kind: InArgument, Site: a.lift(site, v, has.Why), Value: v, User: v, Has: has, Wants: wants})
		}
		return
	}
}

// checkStores reports a variable that is given two units, and is read in one.
func (a *Analysis) checkStores() {
	for _, v := range a.values {
		choices := v.Held
		if v.Op == flow.Select && a.of(v).wrap == nil && a.of(v).within == nil {
			choices = v.Args[1:]
		}
		wants := a.of(v).demand
		if wants.rank >= bySink {
			choices = a.flatten(choices)
		}
		if len(choices) < 2 || wants.rank < bySink || v.Op == flow.Index || isPosition(v.Name) {
			continue
		}
		if !slices.ContainsFunc(choices, func(c *flow.Value) bool { return a.of(c).Unit == wants.Unit }) {
			continue // if they all agree, the use is what is reported
		}
		for _, choice := range choices {
			if has := a.of(choice).Measure; standard(has.Unit) != 0 && has.Unit != wants.Unit && has.Why.Grade > Guessed && !a.convertsInPlace(v, choice, choices) {
				site := outerSite(choice)
				a.clashes = append(a.clashes, Clash{InArgument, site, site, choice, v, has, wants.Measure})
			}
		}
	}
}

// convertsInPlace reports whether choice is converted to, or from, another of the choices.
func (a *Analysis) convertsInPlace(v, choice *flow.Value, choices []*flow.Value) bool {
	origin, _ := root(choice)
	return origin == v || slices.ContainsFunc(choices, func(c *flow.Value) bool {
		x, _ := root(c)
		return c != choice && (flow.Same(x, origin) || x == v && x != c)
	})
}

// outerSite returns where v is computed, or the call of the helper that returns it.
func outerSite(v *flow.Value) Site {
	if call := v.ResultOf; call != nil {
		return Site{call.Frame, call.Node}
	}
	return SiteOf(v)
}

// statesUnit reports whether a name of v, or of what it halves or negates, spells out a unit.
func (a *Analysis) statesUnit(v *flow.Value, unit profile.Unit) bool {
	return a.of(v).named.unit() == unit || a.of(a.of(v).core).named.unit() == unit
}
