package orient

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Axis says which of yaw, pitch and roll an angle is, with the evidence.
type Axis struct {
	profile.Axis
	Site    Site
	Grounds Grounds
}

// axisCalled returns the axis whose name is just this word.
func axisCalled(name string) profile.Axis {
	if len(name) < len("yaw") || strings.ContainsAny(name[1:], "_ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		return ""
	}
	return axisInName(name)
}

// axisInName returns the axis that a name speaks of, if it speaks of one only.
func axisInName(name string) profile.Axis {
	return axesByMeaning[words.Of(name)&(words.Heading|words.Pitch|words.Roll)]
}

var axesByMeaning = map[words.Meaning]profile.Axis{words.Heading: profile.Yaw, words.Pitch: profile.Pitch, words.Roll: profile.Roll}

// axisOf follows an angle back through what only scales, limits or shifts it.
// Of its names, it heeds only one that it had before it reached its place.
func (f *Facts) axisOf(v *flow.Value, before func(*flow.Binding) bool, depth int) Axis {
	if depth == 0 || v.IsConst() && v.Bindings == nil {
		return Axis{}
	}
	if v.Decl != nil && v.Decl.Axis != "" {
		return Axis{v.Decl.Axis, SiteOf(v), groundsOf(v.Decl)}
	}
	if v.IsNamed() && axisInName(v.Name) != "" {
		return Axis{axisInName(v.Name), SiteOf(v), Naming}
	}
	if b := v.Bindings; b != nil && before(b) && axisInName(b.Name) != "" {
		return Axis{axisInName(b.Name), Site{b.Frame.File, b.Node}, Naming}
	}
	switch {
	case v.IsConst():
	case v.Op == flow.Atan2 && f.isLevelComponent(v.Args[0]) && f.isLevelComponent(v.Args[1]):
		return Axis{profile.Yaw, SiteOf(v), Arithmetic}
	case v.Op == flow.Atan2 && f.isUpComponent(v.Args[0]) && !f.isLevelComponent(v.Args[1]), v.Op == flow.Asin && f.isUpComponent(v.Args[0]):
		return Axis{profile.Pitch, SiteOf(v), Guess} // or a roll, if the vector points sideways
	case v.Op == flow.Add || v.Op == flow.Sub:
		left, right := f.axisOf(v.Args[0], before, depth-1), f.axisOf(v.Args[1], before, depth-1)
		if left.Axis == "" && v.Args[0].IsConst() {
			return right
		} else if right.Axis == left.Axis || right.Axis == "" && (v.Args[1].IsConst() || left.Axis != profile.Yaw || v.Op == flow.Add) {
			return left
		}
	case v.Op == flow.Mul && v.Args[0].IsConst():
		return scaled(f.axisOf(v.Args[1], before, depth-1), v.Args[0])
	case (v.Op == flow.Mul || v.Op == flow.Div) && v.Args[1].IsConst():
		return scaled(f.axisOf(v.Args[0], before, depth-1), v.Args[1])
	case slices.Contains([]flow.Op{flow.Neg, flow.Rad, flow.Deg, flow.Mod, flow.Clamp, flow.Wrap, flow.Declared}, v.Op):
		return f.axisOf(v.Args[0], before, depth-1)
	case v.Op == flow.Select && v.Args[0] == v.Args[1]:
		return f.axisOf(v.Args[1], before, depth-1)
	}
	return Axis{}
}

// scaled keeps the axis of an angle whose sign or unit changes. With any other
// factor it is a gain, and banking by a share of the yaw is common.
func scaled(axis Axis, factor *flow.Value) Axis {
	number, _ := factor.Const()
	for _, turn := range [...]profile.Unit{profile.Radians, profile.Degrees, profile.Turns} {
		if rotation.FullTurn(math.Abs(number)*float64(turn)) != 0 || math.Abs(number) == 180 || math.Abs(number) == math.Pi {
			return axis
		}
	}
	return Axis{}
}

// isLevelComponent reports whether v is a vector's component along the ground.
func (f *Facts) isLevelComponent(v *flow.Value) bool {
	axis := f.componentAxis(v)
	return axis != 0 && axis != f.up
}

func (f *Facts) isUpComponent(v *flow.Value) bool { return f.up != 0 && f.componentAxis(v) == f.up }

// componentAxis returns the axis of the world that v is a component along, or a difference or a share of one.
func (f *Facts) componentAxis(v *flow.Value) rotation.Axis {
	for n := 0; n < 3 && (v.Op == flow.Neg || v.Op == flow.Sub || v.Op == flow.Div); n++ {
		v = v.Args[0]
	}
	index := componentIndex(v.Name)
	if v.Op != flow.Field || f.up == 0 || index < 0 || index > 2 || f.FrameOf(v.Args[0]).Frame == profile.Local {
		return 0
	}
	return rotation.X + rotation.Axis(index)
}

// A Misplacing is an angle that is given in the place of another.
type Misplacing struct {
	Site  Site
	Has   Axis
	Wants profile.Axis
	Taker Site // the call or the field
	// Partner is where the angle that belongs here was put, if the two are exchanged.
	Partner *Site
	// Cycled says that all three are moved round, so the partner does not belong here.
	Cycled bool
	// Free says that the angle's own place is left at zero. Beside another angle, a roll may well turn a dial or a panel.
	Free bool
	// Rigged says that the rotation is relative to a bone or a parent, whose axes may lie any way.
	Rigged bool
}

// A place takes one of the three angles.
type place struct {
	site  Site
	wants profile.Axis
	value *flow.Value
}

// Misplacings lists the yaws, pitches and rolls that stand in each other's places.
func (f *Facts) Misplacings() []Misplacing {
	var found []Misplacing
	for _, c := range f.graph.Calls {
		found = append(found, f.misplacedIn(c)...)
	}
	for v := range f.values(flow.Store) {
		if v.Decl != nil && v.Decl.Axis != "" {
			places := []place{{SiteOf(v), v.Decl.Axis, v.Args[1]}}
			found = append(found, f.misplaced(places, SiteOf(v), func(b *flow.Binding) bool { return b.Node != v.Node })...)
		}
	}
	return found
}

func (f *Facts) misplacedIn(c *flow.Call) []Misplacing {
	var places []place
	for i, arg := range c.Args {
		switch param := c.Signature.Param(i); {
		case param != nil && param.Axis != "":
			places = append(places, place{siteOfArg(c, i), param.Axis, arg})
		case param != nil && param.Class != nil && arg.Op == flow.Table:
			for _, entry := range arg.Entries() {
				if field := param.Field(entry.Key); field != nil && field.Axis != "" {
					places = append(places, place{Site{arg.File(), entry.Node}, field.Axis, entry.Value})
				}
			}
		case c.Func != nil && i < len(c.Func.Params) && len(c.Args) > 1:
			if wants := axisCalled(c.Func.Params[i].Name); wants != "" {
				places = append(places, place{siteOfArg(c, i), wants, arg})
			}
		}
	}
	if len(places) == 0 {
		return f.misnamedResults(c)
	}
	found := f.misplaced(places, siteOfCall(c), func(b *flow.Binding) bool { return c.Inner == nil || !b.Frame.Within(c.Inner) })
	for i := range found {
		found[i].Rigged = f.isRigged(c)
	}
	if c.Func != nil {
		// A helper's parameter is only a name, so it takes two that are exchanged.
		return slices.DeleteFunc(found, func(m Misplacing) bool { return m.Partner == nil })
	}
	return found
}

// misnamedResults finds "yaw, pitch = f()" where the engine gives them the other way round.
func (f *Facts) misnamedResults(c *flow.Call) []Misplacing {
	var places []place
	for _, result := range c.Results {
		if b := result.Bindings; len(c.Results) > 1 && result.Decl != nil && b != nil && b.Frame == c.Frame && axisInName(b.Name) != "" {
			places = append(places, place{Site{b.Frame.File, b.Node}, axisInName(b.Name), result})
		}
	}
	found := f.misplaced(places, siteOfCall(c), func(*flow.Binding) bool { return false })
	return slices.DeleteFunc(found, func(m Misplacing) bool { return m.Partner == nil })
}

// misplaced returns the first angle that is in a wrong place.
func (f *Facts) misplaced(places []place, taker Site, before func(*flow.Binding) bool) []Misplacing {
	axes := make([]Axis, len(places))
	for i, p := range places {
		if axes[i] = f.axisOf(p.value, before, deepestKind); axes[i].Axis == "" && !p.value.IsConst() {
			if name, isName := p.site.Node.(*parse.Name); isName && axisInName(name.Name) != "" {
				axes[i] = Axis{axisInName(name.Name), p.site, Naming}
			}
		}
	}
	for i, p := range places {
		if axes[i].Axis == "" || axes[i].Axis == p.wants || isParameterFor(p) || axes[i].Grounds == Guess && p.wants == profile.Roll {
			continue
		}
		if p.wants != profile.Yaw && axes[i].Axis != profile.Yaw && slices.ContainsFunc(places, isTurnedSideways) {
			continue
		}
		m := Misplacing{Site: p.site, Has: axes[i], Wants: p.wants, Taker: taker}
		if own := slices.IndexFunc(places, func(other place) bool { return other.wants == m.Has.Axis }); own >= 0 {
			number, isConst := places[own].value.Const()
			isAlone := !slices.ContainsFunc(places, func(other place) bool { return other != p && !other.value.IsConst() })
			if m.Free = isConst && number == 0 && (isAlone || p.wants != profile.Roll); axes[own].Axis == m.Has.Axis {
				continue // its own place has it too, so this is a second use
			} else if axes[own].Axis != "" {
				m.Partner = &places[own].site
				m.Cycled, m.Has.Grounds = axes[own].Axis != p.wants, max(m.Has.Grounds, axes[own].Grounds)
			}
		}
		return []Misplacing{m}
	}
	return nil
}

// isTurnedSideways reports whether a yaw has a right angle added, which makes a roll of a pitch.
func isTurnedSideways(p place) bool {
	isRightAngle := func(term *flow.Value) bool {
		number, _ := term.Const()
		return rotation.FullTurn(4*math.Abs(number)) > float64(profile.Turns)
	}
	for sum := p.value; p.wants == profile.Yaw && (sum.Op == flow.Add || sum.Op == flow.Sub); sum = sum.Args[0] {
		if isRightAngle(sum.Args[1]) {
			return true
		}
	}
	return false
}

// isParameterFor reports whether a place is given a parameter of the right name, so that any fault is the caller's.
func isParameterFor(p place) bool {
	name, ok := p.site.Node.(*parse.Name)
	return ok && name.Var != nil && name.Var.Statement == nil && axisInName(name.Name) == p.wants
}

// isRigged reports whether the angles of a call are relative to some object, or go to a function that takes such.
func (f *Facts) isRigged(c *flow.Call) bool {
	isNamedLocal := func(use *flow.Value) bool { return use.Call != nil && words.Local.In(use.Call.Name) }
	takesLocal := func(use *flow.Value) bool {
		if use.Op != flow.Result || len(use.Args) == 0 {
			return false
		}
		last := use.ArgDecl(len(use.Args) - 1)
		return last != nil && last.Frame == profile.Local
	}
	return words.Local.In(c.Name) || len(c.Results) > 0 && (slices.ContainsFunc(c.Results[0].Uses, isNamedLocal) || query.Affects(c.Results[0], takesLocal))
}
