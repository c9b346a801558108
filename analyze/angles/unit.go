package angles

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// tiedTo returns the operands of v that share its unit.
func tiedTo(v *flow.Value) []*flow.Value {
	switch v.Op {
	case flow.Add, flow.Sub, flow.Min, flow.Max, flow.Clamp, flow.Less, flow.LessEqual, flow.Greater, flow.GreaterEqual:
		return v.Args
	case flow.Lerp, flow.Approach, flow.Difference:
		return v.Args[:2]
	case flow.Abs, flow.Floor, flow.Ceil, flow.Round, flow.Mod, flow.Fmod, flow.Looped:
		return v.Args[:1]
	case flow.Select:
		return v.Args[1:]
	}
	return v.Held
}

// mustAgree reports whether those operands meet in v, and are not just alternatives.
func mustAgree(v *flow.Value) bool { return !isChoice(v) && len(tiedTo(v)) > 1 }

func isChoice(v *flow.Value) bool { return v.Op == flow.Select || len(v.Held) > 0 }

// weighUnit updates the range and the unit of v.
func (a *Analysis) weighUnit(v *flow.Value) (changed bool) {
	f := a.of(v)
	old := f.Fact
	f.Range = a.rangeOf(v)
	f.Measure = a.measure(v)
	return f.Range != old.Range || !f.agrees(old.Measure)
}

// measure weighs what the operands of v, its name and its uses say of its unit.
func (a *Analysis) measure(v *flow.Value) Measure {
	f := a.of(v)
	m := a.computedMeasure(v)
	if v.IsConst() || m.isMixed || v.Op.IsComparison() {
		return m
	}
	if named := a.namedMeasure(v); named.Unit == m.Unit && named.Unit != 0 {
		m.Why, m.isStated = m.Why.plus(named.Why), named.isStated
	} else if named.Unit != 0 && !m.Why.isProven() && (named.isStated || !m.Why.IsFirm()) {
		m = named
	}
	used := f.demand
	isOverruled := used.rank == fromConversion && !m.isStated
	switch {
	case used.Unit == 0 || a.isTime(v):
	case m.Unit == 0 && f.core == v, m.Unit != 0 && !m.Why.isProven() && (m.Unit == used.Unit || isOverruled):
		m = used.Measure
		m.isFromUse = true
	}
	if unit := standard(m.Unit); unit != 0 {
		// Company makes an angle of a plain number, but not of a product, which may be a circumference or a controller's term.
		isUsedAsOne := used.Angle && used.Unit == unit && (used.rank > fromCompany || f.core == v)
		m.Angle = m.Angle || f.named.Has(words.Angle) || isUsedAsOne
	}
	m.Rate = m.Rate || f.named.Has(words.Rate)
	return m
}

func (a *Analysis) computedMeasure(v *flow.Value) Measure {
	f := a.of(v)
	if m := a.declaredMeasure(v); m.Unit != 0 {
		return m
	}
	switch {
	case v.IsConst():
		return a.constantMeasure(v)
	case f.wrap != nil:
		return a.wrapMeasure(f.wrap)
	case f.core != v:
		return cmp.Or(a.spinMeasure(v), a.scaledMeasure(v))
	case v.Op == flow.Mul || v.Op == flow.Div:
		return cmp.Or(a.spinMeasure(v), a.productMeasure(v), sweepMeasure(v))
	case v.Op == flow.Counter || v.Op == flow.Random:
		return a.boundsMeasure(v)
	case v.Op == flow.Declared:
		return a.of(v.Args[0]).Measure
	case v.Op.IsComparison():
	case isChoice(v):
		return a.commonMeasure(v)
	case mustAgree(v):
		return cmp.Or(a.clampMeasure(v), a.sumMeasure(v))
	case len(tiedTo(v)) == 1:
		return a.of(v.Args[0]).Measure
	}
	return Measure{}
}

func (a *Analysis) declaredMeasure(v *flow.Value) Measure {
	facts := a.declared(v)
	if facts == nil || facts.Unit == 0 || v.Op == flow.Store || v.Class() != nil && v.Class().Kind != "" {
		return Measure{}
	}
	verb := "is in "
	if v.Call != nil {
		verb = "gives "
	} else if v.Op == flow.Declared || v.Op == flow.Param {
		verb = "is declared to be in "
	}
	m := Measure{Unit: facts.Unit, Rate: facts.PerSecond, Angle: true, Why: a.declaration(v, facts, verb+facts.Unit.String())}
	if v.Op == flow.Rad || v.Op == flow.Deg {
		m.Rate = a.of(v.Args[0]).Rate
	}
	return m
}

// largestAngle is four turns. A larger multiple of π is a frequency or a circumference.
const largestAngle = 8 * math.Pi

func multipleOfPi(v *flow.Value) Measure {
	return Measure{Unit: profile.Radians, Why: evidence(byArithmetic, v, "is a multiple of pi, so it is in radians")}
}

func (a *Analysis) constantMeasure(v *flow.Value) Measure {
	n, pi := magnitude(v), a.of(v).pi
	switch {
	case pi == 1 && n != 0 && n <= largestAngle:
		m := multipleOfPi(v)
		if isMultiple(n, 0.001) && v.Bindings == nil { // 1.57 may be just that
			m.Why.grounds = bySize
		}
		return m
	case pi == -1 && n > 2*180/math.Pi && isMultiple(rt.Rad(n), 1):
		return inDegrees(byArithmetic, v, "converts radians to degrees")
	case v.Op == flow.Div && v.Args[0].Op == flow.Number && magnitude(v.Args[1]) == 360 && pi == 0:
		if 2.0/360 <= n && n < 1 { // 1/360 is the factor itself
			return Measure{Unit: profile.Turns, Why: evidence(byArithmetic, v, "converts degrees to turns")}
		}
	case v.Op == flow.Neg, v.Op == flow.Div && a.of(v.Args[1]).pi == 0:
		if m := a.of(v.Args[0]).Measure; m.Why.isDeclared() {
			return m
		}
	}
	return Measure{}
}

func (a *Analysis) scaledMeasure(v *flow.Value) Measure {
	f := a.of(v)
	core := a.of(f.core)
	if math.IsNaN(f.factor * 0) {
		return Measure{}
	}
	m := core.Measure
	m.Unit *= profile.Unit(math.Abs(f.factor))
	m.Unit = cmp.Or(standard(m.Unit), m.Unit)
	from, to := a.conversionAt(v)
	switch {
	case to != 0 && (standard(core.Unit) != 0 || !core.Why.IsFirm()):
		return a.convertedMeasure(v, from, to)
	case to != 0:
		return m
	case f.pi == 1 && !m.Why.IsFirm() && family(m.Unit) == 0 && math.Abs(f.factor) <= largestAngle:
		return multipleOfPi(v)
	}
	if swing := a.swingMeasure(v); swing.Unit != 0 {
		return swing
	}
	if m.Unit == 0 {
		return cmp.Or(sweepMeasure(v), a.limitMeasure(v), a.stepMeasure(v))
	}
	return m
}

// convertedMeasure trusts a conversion for what it gives, whatever it is given: if that is wrong, it is reported there.
func (a *Analysis) convertedMeasure(v *flow.Value, from, to profile.Unit) Measure {
	f := a.of(v)
	core := a.of(f.core)
	isAngle := core.Angle || core.named.Has(words.Angle) || from != profile.Turns && to != profile.Turns
	// Multiplying by 360 or dividing by it may mean anything. Pi leaves no doubt.
	isSpread := f.core.Op == flow.Random || from == profile.Turns && (isSweeping(unshifted(f.core)) || isFraction(f.core))
	isAboutAngles := isAngle || f.named.Has(words.Angle) || a.isChannel(f.core)
	grounds := bySize
	if isAboutAngles || isSpread || f.pi != 0 {
		grounds = byArithmetic
	}
	if core.Unit == from && core.Why.IsFirm() {
		grounds = max(grounds, core.Why.grounds)
	}
	why := evidence(grounds, v, "converts "+from.String()+" to "+to.String())
	return Measure{Unit: to, Rate: core.Rate, Angle: isAngle || a.isChannel(f.core) && f.pi != 0, Why: why}
}

// sumMeasure returns the unit of operands that must share one.
func (a *Analysis) sumMeasure(v *flow.Value) Measure {
	var best Measure
	var hasAmount, hasGain bool
	for _, operand := range tiedTo(v) {
		m := a.of(operand).Measure
		hasName, bestHasName := standard(m.Unit) != 0, standard(best.Unit) != 0
		switch {
		case m.Unit == 0 || m.isLoose:
			hasAmount, hasGain = hasAmount || !operand.IsConst(), hasGain || m.isLoose
		case best.Unit == 0:
			best = m
		case operand.IsConst():
		case family(best.Unit) != 0 && family(m.Unit) != 0 && family(best.Unit) != family(m.Unit):
			return Measure{} // the fault is reported here, and not again further on
		case hasName == bestHasName:
			best = pooled(best, m)
		case hasName:
			best = m
		}
	}
	switch {
	case hasGain && !best.Why.isDeclared() && !best.Angle:
		return Measure{}
	case best.Unit == 0:
		return a.literalMeasure(v)
	case standard(best.Unit) == 0 && hasAmount:
		return Measure{} // a gain on one term says nothing of the sum
	}
	return best
}

// pooled returns the better grounded of two beliefs, with the other's evidence if they agree.
func pooled(m, other Measure) Measure {
	if other.Why.weight() > m.Why.weight() {
		m, other = other, m
	}
	if m.Unit == other.Unit {
		m.Why, m.Angle = m.Why.plus(other.Why), m.Angle || other.Angle
	}
	return m
}

// productMeasure keeps the unit of an angle through a time step or a fraction.
func (a *Analysis) productMeasure(v *flow.Value) Measure {
	angle, by := v.Args[0], v.Args[1]
	if v.Op == flow.Mul && a.of(angle).Unit == 0 {
		angle, by = by, angle
	}
	m, factor := a.of(angle).Measure, a.of(by)
	isConversion := factor.named.Has(words.Rad | words.Unit) // DEG2RAD, from a file that is missing
	if standard(m.Unit) == 0 || factor.Unit != 0 && !a.isTime(by) || isConversion {
		return Measure{}
	}
	switch {
	case a.isTime(by) && factor.core == by:
		m.Rate = v.Op == flow.Div
	case factor.Range == Interval{-1, 1} || factor.Range == Interval{0, 1}:
	case v.Op == flow.Div && (by.Op == flow.Len || isSweeping(unshifted(a.of(angle).core))):
	case v.Op == flow.Mul && isFraction(by):
	case m.Unit == profile.Turns:
		return Measure{}
	default:
		m.Why, m.Angle, m.isLoose = m.Why.on(byHunch), false, true
	}
	return m
}

// commonMeasure returns the unit of a value that is any one of several.
func (a *Analysis) commonMeasure(v *flow.Value) Measure {
	if v.Op == flow.Field && isComponent(v.Name) && (v.Args[0].Op == flow.Param || v.Frame.Call != nil) {
		return Measure{} // the vectors of one class hold all sorts of things
	}
	var best Measure
	choices := a.contents(v)
	for _, choice := range choices {
		m := a.of(choice).Measure
		if x, factor := root(choice); x == v && math.Abs(factor) != 1 {
			if from, _ := conversion(factor); from != 0 {
				return Measure{} // its unit depends on when it is read
			}
			continue
		}
		isConflict := best.Unit != 0 && !near(float64(best.Unit), float64(m.Unit))
		switch {
		case m.Why.isWeak() && hasTerm(choice, v, 0): // "a = a + 90" is checked against the uses of a
		case m.Unit == 0 && isMixedBag(v) && !choice.IsConst():
			return Measure{}
		case m.Unit == 0, standard(m.Unit) == 0 && v.Op != flow.Select:
		case isConflict && best.Why.IsFirm() == m.Why.IsFirm():
			return Measure{isMixed: m.Why.IsFirm()}
		default:
			best = pooled(best, m)
		}
	}
	if best.Unit == 0 {
		return a.choiceOfLiterals(v, choices)
	}
	return best
}

// contents lists what a place or a branch may be, seen through the other places and branches that only pass a value on.
func (a *Analysis) contents(v *flow.Value) []*flow.Value {
	const most = 48
	if !slices.ContainsFunc(tiedTo(v), func(x *flow.Value) bool { return x == v || x.Op == flow.Nil || a.onlyPassesOn(x) }) {
		return tiedTo(v)
	}
	var buffer [8]*flow.Value
	opened, found := append(buffer[:0], v), []*flow.Value(nil)
	for i := 0; i < len(opened); i++ {
		for _, x := range tiedTo(opened[i]) {
			switch {
			case x.Op == flow.Nil || slices.Contains(opened, x) || slices.Contains(found, x):
			case a.onlyPassesOn(x) && len(opened)+len(found) < most:
				opened = append(opened, x)
			default:
				found = append(found, x)
			}
		}
	}
	return found
}

func (a *Analysis) onlyPassesOn(v *flow.Value) bool {
	if v.Op == flow.Select {
		return a.of(v).wrap == nil && !isClamp(v)
	}
	// A name, a declaration or a use may tell more of a place than its constants do.
	return v.Op == flow.State && v.Decl == nil && slices.ContainsFunc(v.Held, func(held *flow.Value) bool { return !held.IsConst() })
}

// isMixedBag reports whether v is an item of a list, whose other items may be anything.
func isMixedBag(v *flow.Value) bool {
	return v.Op == flow.Index || v.Op == flow.Field && isPosition(v.Name)
}

func isPosition(key string) bool  { return key != "" && '0' <= key[0] && key[0] <= '9' }
func isComponent(key string) bool { return len(key) == 1 && strings.Contains("xyzwXYZW", key) }

func (a *Analysis) wrapMeasure(w *Wrap) Measure {
	m, unit := a.of(w.Input).Measure, standard(w.Period)
	switch {
	case unit == 0 || unit == shortUnit:
		return m
	case m.Unit == unit && m.Why.IsFirm():
		m.Angle = m.Angle || w.IsSigned()
		return m
	case standard(m.Unit) != 0 && m.Why.IsFirm() && m.Angle:
		return Measure{} // the fault is reported here, and not again further on
	case unit == profile.Turns && (!w.IsSigned() || w.keepsWholePart()), a.of(w.Value).named.Has(words.NoAngle): // a fraction, or a hue
		if m.Unit == unit {
			return m
		}
		return Measure{}
	}
	why := evidence(byArithmetic, w.Value, "wraps at a full turn in "+unit.String()).at(w.Site())
	return Measure{Unit: unit, Angle: w.IsSigned() || unit == profile.Radians, Why: why}
}
