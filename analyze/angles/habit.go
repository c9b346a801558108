package angles

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

// learnFields finds the fields, named as angles, that the program fills or converts in one unit
// only. The graph loses an object that goes through the engine, and then its field's name is all there is.
func (a *Analysis) learnFields() (hasLearnt bool) {
	a.habitOfField = map[string]Measure{}
	learn := func(name string, m Measure, site Site, says string) {
		old, isKnown := a.habitOfField[name]
		switch {
		case standard(m.Unit) == 0 || !m.Why.isProven() || !namingOfName(name).has(namesAngle):
		case !isKnown:
			why := evidence(byHabit, m.Why.value, says+m.Unit.String()).at(site)
			a.habitOfField[name], hasLearnt = Measure{Unit: m.Unit, Rate: m.Rate, Why: why}, true
		case old.Unit != m.Unit:
			a.habitOfField[name] = Measure{}
		}
	}
	for _, v := range a.values {
		f := a.of(v)
		if v.Op == flow.Field && v.Decl == nil && f.demand.rank == fromConversion {
			learn(v.Name, f.demand.Measure, SiteOf(v), "is a field of that name, and is converted from ")
		}
		for b := v.Bindings; b != nil && !f.isFromUse; b = b.Next {
			if _, isVariable := b.Node.(*parse.Name); !isVariable {
				learn(b.Name, f.Measure, Site{b.Frame, b.Node}, "is a field of that name, and is given ")
			}
		}
	}
	return hasLearnt
}
