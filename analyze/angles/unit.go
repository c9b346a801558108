package angles

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// measure finds the unit of v from its operands, its name and its uses, in that order of trust.
func (a *Analysis) measure(v *flow.Value) Measure {
	f := a.of(v)
	m := a.computedMeasure(v)
	if v.IsConst() {
		return m
	}
	if named := a.namedMeasure(v); named.Unit != 0 && m.Why.grade() <= Guessed && !(m.isShare && named.Unit != m.Unit) {
		m = named
	}
	used := f.demand
	switch {
	case used.Unit == 0 || a.isTime(v) && used.rank < byConversion:
	case m.Unit == 0 && f.core == v:
		m = used.Measure
	case m.Why.grade() == Guessed && (m.Unit == used.Unit || used.rank == byConversion && !m.isStated && !m.isShare):
		m = used.Measure
	}
	if m.isShare && !a.isDirection(v) {
		return Measure{}
	}
	m.Angle = m.Angle || f.named.has(namesAngle) && standard(m.Unit) != 0 || used.Angle && used.Unit == standard(m.Unit)
	m.Rate = m.Rate || f.named.has(namesRate)
	return m
}

func (a *Analysis) computedMeasure(v *flow.Value) Measure {
	if m := a.declaredMeasure(v); m.Unit != 0 {
		return m
	}
	if v.IsConst() {
		return a.constantMeasure(v)
	}
	f := a.of(v)
	if f.wrap != nil {
		return a.wrapMeasure(f.wrap)
	}
	if v.Op == flow.Div {
		if m := fractionMeasure(v); m.Unit != 0 {
			return m
		}
	}
	if f.core != v {
		return a.scaledMeasure(v)
	}
	switch v.Op {
	case flow.Add, flow.Sub:
		return a.sumMeasure(v, v.Args)
	case flow.Min, flow.Max, flow.Clamp:
		return cmp.Or(a.clampMeasure(v), a.sumMeasure(v, v.Args))
	case flow.Lerp, flow.Approach:
		return a.sumMeasure(v, v.Args[:2])
	case flow.Abs, flow.Floor, flow.Ceil, flow.Round, flow.Mod, flow.Fmod, flow.Declared:
		return a.of(v.Args[0]).Measure
	case flow.Mul, flow.Div:
		return a.productMeasure(v)
	case flow.Select:
		return a.commonMeasure(v, v.Args[1:])
	case flow.State, flow.Carried, flow.Field, flow.Index:
		return a.commonMeasure(v, v.Held)
	case flow.Looped:
		return a.of(v.Args[0]).Measure
	case flow.Counter, flow.Random:
		return a.boundsMeasure(v)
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
	m := Measure{Unit: facts.Unit, Rate: facts.PerSecond, Angle: true, Why: a.byDeclaration(v, facts, verb+facts.Unit.String())}
	if v.Op == flow.Rad || v.Op == flow.Deg {
		m.Rate = a.of(v.Args[0]).Rate
	}
	return m
}

func (a *Analysis) constantMeasure(v *flow.Value) Measure {
	n, _ := v.Const()
	if a.of(v).pi == 1 && math.Abs(n) <= 8*math.Pi && n != 0 {
		m := Measure{Unit: profile.Radians, Why: evidence(Inferred, v, "is a multiple of pi, so it is in radians")}
		if math.Abs(n*100-math.Round(n*100)) < 1e-9 && v.Bindings == nil { // 1.57 may be just that
			m.Why.Grade = Guessed
		}
		return m
	}
	if v.Op == flow.Div && v.Args[0].Op == flow.Number && magnitude(v.Args[1]) == 360 && a.of(v).pi == 0 && 2.0/360 <= n && n < 1 {
		return Measure{Unit: profile.Turns, Why: evidence(Inferred, v, "converts degrees to turns")}
	}
	if v.Op == flow.Neg || v.Op == flow.Div && a.of(v.Args[1]).pi == 0 {
		if m := a.of(v.Args[0]).Measure; m.Why.grade() == Declared {
			return m
		}
	}
	return Measure{}
}

func (a *Analysis) scaledMeasure(v *flow.Value) Measure {
	f := a.of(v)
	core := a.of(f.core)
	m := core.Measure
	if math.IsNaN(f.factor * 0) {
		return Measure{}
	}
	m.Unit *= profile.Unit(math.Abs(f.factor))
	if unit := standard(m.Unit); unit != 0 {
		m.Unit = unit
	}
	from, to := conversion(f.factor)
	if to == 0 && f.pi == 1 && (m.Unit == 0 || m.Why.grade() == Guessed && family(m.Unit) == 0) {
		return Measure{Unit: profile.Radians, Why: evidence(Inferred, v, "is a multiple of pi, so it is in radians")}
	}
	if size := f.Range.abs().Hi; to == 0 && core.Range.abs().Hi == 1 && f.pi == 0 && 15 <= size && size <= 180 && isMultiple(size, 5) {
		return Measure{Unit: profile.Degrees, isLoose: true, Why: evidence(a.gradeOfSwing(v), v, "goes up to "+Spell(size)+", which looks like degrees")}
	}
	if to == 0 && m.Unit == 0 {
		return cmp.Or(a.limitMeasure(v), a.stepMeasure(v))
	}
	if to == 0 || core.Unit != 0 && standard(core.Unit) == 0 && core.Why.grade() > Guessed {
		return m
	}
	// Multiplying by 360 or dividing by it may mean anything. Pi leaves no doubt.
	isAngle := core.Angle || core.named.has(namesAngle) || from != profile.Turns && to != profile.Turns
	grade := Guessed
	if isAngle || f.pi != 0 || f.named.has(namesAngle) || a.isChannel(f.core) || f.core.Op == flow.Random || from == profile.Turns && countsRound(f.core) {
		grade = Inferred
	}
	if m.Unit == to {
		grade = max(grade, core.Why.grade())
	}
	return Measure{Unit: to, Rate: m.Rate, Angle: isAngle || a.isChannel(f.core) && f.pi != 0,
		Why: evidence(grade, v, "converts "+from.String()+" to "+to.String())}
}

// sumMeasure returns the unit of operands that must share one.
func (a *Analysis) sumMeasure(v *flow.Value, operands []*flow.Value) Measure {
	var best Measure
	var hasAmount, hasGain bool
	for _, operand := range operands {
		m := a.of(operand).Measure
		switch {
		case m.Unit == 0 || m.isLoose:
			hasAmount = hasAmount || !operand.IsConst()
			hasGain = hasGain || m.isLoose
		case operand.IsConst() && best.Unit != 0:
		case best.Unit == 0:
			best = m
		case family(best.Unit) != 0 && family(m.Unit) != 0 && family(best.Unit) != family(m.Unit):
			return Measure{} // the fault is reported here, and not again further on
		case standard(best.Unit) != 0 == (standard(m.Unit) != 0):
			if m.Why.Grade > best.Why.Grade {
				best, m = m, best
			}
			best.Angle = best.Angle || m.Angle
		case standard(m.Unit) != 0:
			best = m
		}
	}
	if hasGain && best.Why.grade() < Declared && !best.Angle {
		return Measure{}
	}
	if best.Unit == 0 {
		return a.literalMeasure(v, operands)
	}
	if standard(best.Unit) == 0 && hasAmount {
		return Measure{} // a gain on one term says nothing of the sum
	}
	return best
}

// productMeasure keeps the unit of an angle through a time step or a fraction.
func (a *Analysis) productMeasure(v *flow.Value) Measure {
	angle, by := v.Args[0], v.Args[1]
	if v.Op == flow.Mul && a.of(angle).Unit == 0 {
		angle, by = by, angle
	}
	m, factor := a.of(angle).Measure, a.of(by)
	if standard(m.Unit) == 0 || factor.Unit != 0 && !a.isTime(by) || factor.named.has(namesRad|namesUnit) {
		return Measure{}
	}
	switch {
	case a.isTime(by) && factor.core == by:
		m.Rate = v.Op == flow.Div
	case factor.Range == Interval{-1, 1} || factor.Range == Interval{0, 1}:
	case v.Op == flow.Div && (by.Op == flow.Len || countsRound(a.of(angle).core)):
	case v.Op == flow.Mul && fractionMeasure(by).Unit != 0:
	case m.Unit == profile.Turns:
		return Measure{}
	default:
		m.Why, m.Angle, m.isLoose = m.Why.atMost(Guessed), false, true
	}
	return m
}

// commonMeasure returns the unit of a value that is any one of choices.
func (a *Analysis) commonMeasure(v *flow.Value, choices []*flow.Value) Measure {
	var best Measure
	isMixedBag := v.Op == flow.Index || v.Op == flow.Field && isPosition(v.Name)
	if v.Op == flow.Field && isComponent(v.Name) && (v.Args[0].Op == flow.Param || v.Frame.Call != nil) {
		return Measure{} // the vectors of one class hold all sorts of things
	}
	if v.Op != flow.Select {
		choices = a.flatten(choices)
	}
	for _, choice := range choices {
		m := a.of(choice).Measure
		if x, factor := root(choice); x == v && math.Abs(factor) != 1 {
			if from, _ := conversion(factor); from != 0 {
				return Measure{} // its unit depends on when it is read
			}
			continue
		} else if m.Why.grade() == Guessed && hasTerm(choice, v, 0) {
			continue // "a = a + 90" is checked against the uses of a
		}
		switch {
		case choice == v:
		case m.Unit == 0 && isMixedBag && !choice.IsConst():
			return Measure{}
		case m.Unit == 0 || v.Op != flow.Select && standard(m.Unit) == 0:
		case best.Unit != 0 && !near(float64(best.Unit), float64(m.Unit)):
			if min(best.Why.Grade, m.Why.Grade) > Guessed || best.Why.Grade == m.Why.Grade {
				return Measure{}
			}
			fallthrough
		case m.Why.Grade > best.Why.grade():
			if m.Why.Grade > best.Why.grade() {
				best = m
			}
		}
	}
	if best.Unit == 0 {
		return a.choiceOfLiterals(v, choices)
	}
	return best
}

func isPosition(key string) bool { return key != "" && '0' <= key[0] && key[0] <= '9' }

func (a *Analysis) wrapMeasure(w *Wrap) Measure {
	m, unit := a.of(w.Input).Measure, standard(w.Period)
	switch {
	case unit == 0 || unit == shortUnit || m.Unit == unit && m.Why.Grade > Guessed:
		m.Angle = m.Angle || m.Unit == unit && unit != 0 && w.IsSigned()
		return m
	case standard(m.Unit) != 0 && m.Why.Grade > Guessed && m.Angle:
		return Measure{} // the fault is reported here, and not again further on
	case unit == profile.Turns && !w.IsSigned() || a.of(w.Value).named.has(namesOther):
		if m.Unit == unit {
			return m
		}
		return Measure{}
	}
	says := "wraps at a full turn in " + unit.String()
	return Measure{Unit: unit, Angle: w.IsSigned() || unit == profile.Radians, Why: &Evidence{Grade: Inferred, Site: w.Site(), Says: says}}
}

// flatten replaces each Select among choices by its arms, unless it is a wrap.
func (a *Analysis) flatten(choices []*flow.Value) []*flow.Value {
	const most = 32
	isOpen := func(v *flow.Value) bool { return v.Op == flow.Select && a.of(v).wrap == nil && !isClamp(v) }
	if !slices.ContainsFunc(choices, isOpen) {
		return choices
	}
	flat := slices.Clone(choices)
	for i := 0; i < len(flat); {
		if v := flat[i]; isOpen(v) && len(flat) < most {
			flat = append(flat, v.Args[2])
			flat[i] = v.Args[1]
		} else {
			i++
		}
	}
	return flat
}

func isComponent(key string) bool { return len(key) == 1 && strings.Contains("xyzwXYZW", key) }
