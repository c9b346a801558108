package angles

import (
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// namingOfName returns what a name says of an angle, or that it is none.
func namingOfName(name string) words.Meaning {
	if len(name) < 2 {
		return 0
	}
	m := words.Of(name)
	if m.Has(words.NoAngle) {
		return m & (words.NoAngle | words.Time)
	}
	return m & words.AboutAngles
}

// namingOf reads the names of v. A parameter's counts only for a value that has none of its own.
func (a *Analysis) namingOf(v *flow.Value) words.Meaning {
	var n words.Meaning
	if v.IsNamed() {
		n = namingOfName(v.Name)
	} else {
		n = namingOfLabel(v)
	}
	if v.Op == flow.Param && v.Name == "t" {
		return words.NoAngle | words.Time
	}
	for b := v.Bindings; b != nil && n == 0; b = b.Next {
		n = namingOfName(b.Name)
	}
	return n
}

var degreeSpellings = strings.NewReplacer("degrees", "deg", "degree", "deg", "°", " deg ")

// namingOfLabel reads the label of a Stormworks property, which often states a unit.
func namingOfLabel(v *flow.Value) words.Meaning {
	if v.Op == flow.Result && v.Call.Name == "getNumber" && len(v.Args) == 1 && v.Args[0].Op == flow.String {
		return namingOfName(degreeSpellings.Replace(strings.ToLower(v.Args[0].Name)))
	}
	return 0
}

func unitNamed(n words.Meaning) profile.Unit {
	switch {
	case n.Has(words.Degrees):
		return profile.Degrees
	case n.Has(words.Radians):
		return profile.Radians
	case n.Has(words.Turns):
		return profile.Turns
	}
	return 0
}

// naming makes evidence of the name that gives v its naming.
func (a *Analysis) naming(grounds Grounds, v *flow.Value, says string) *Evidence {
	e := evidence(grounds, v, says)
	if v.IsNamed() && namingOfName(v.Name) != 0 {
		return e
	}
	for b := v.Bindings; b != nil; b = b.Next {
		if namingOfName(b.Name) != 0 {
			e.Site = Site{b.Frame, b.Node}
			break
		}
	}
	return e
}
