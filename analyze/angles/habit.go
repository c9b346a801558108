package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// learnFields finds the fields, named as angles, that the program fills or converts in one unit
// only. The graph loses an object that goes through the engine, and then its field's name is all there is.
func (a *Analysis) learnFields() (hasLearnt bool) {
	a.habitOfField = map[string]Measure{}
	learn := func(name string, m Measure, site Site, says string) {
		old, isKnown := a.habitOfField[name]
		switch {
		case standard(m.Unit) == 0 || !m.Why.isProven() || !namingOfName(name).Has(words.Angle):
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

// besideOthers weighs what the other angles of a call say of one that is given as it is, where radians are taken.
// In Angles(rad(30), 0, 45) it has lost its conversion. In Angles(80, 1.8, 1.5) it was found by trial.
func (a *Analysis) besideOthers(s sink, has Measure) Measure {
	if s.user.Op != flow.Result || s.facts.Unit != profile.Radians || has.Why.isProven() && !has.isFromUse {
		return has
	}
	for i, other := range s.user.Args {
		if decl := s.user.ArgDecl(i); decl == nil || decl.Unit != profile.Radians || other == s.value {
			continue
		}
		degrees, factor := root(other)
		if other.Op == flow.Number && !isMultiple(magnitude(other), 1) && has.Why.weight() == bySize|byUse {
			has.Why = has.Why.on(bySize)
		}
		if !near(math.Abs(factor), math.Pi/180) {
			continue
		}
		habit := evidence(byHabit, other, "stands beside it, and is converted from degrees")
		own, _ := root(s.value)
		switch size := a.of(s.value).Range.abs().Hi; {
		case own.Op == flow.Field && degrees.Op == flow.Field && own.Args[0] == degrees.Args[0] && own == s.value:
			return Measure{Unit: profile.Degrees, Why: habit.plus(evidence(byUse, own, "is a field of the same table"))}
		case size >= 10 && size <= 720 && a.of(s.value).pi == 0 && !isRandom(s.value):
			return Measure{Unit: profile.Degrees, Why: habit.plus(evidence(bySize, s.value, "goes up to "+Spell(size)+", which is more than a turn in radians"))}
		case size > math.Pi && size < 10 && isMultiple(size, 1):
			return Measure{Unit: profile.Degrees, Why: habit}
		}
	}
	return has
}
