package orient

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Clash is two rotations that are made from the same angles in different ways.
type Clash struct {
	Here, There *Attitude
	// Reversed is the angle that they turn opposite ways, or nil if they differ in order.
	Reversed *flow.Value
	// Splits says that There takes a rotation apart, and Here puts its angles together again.
	Splits  bool
	Grounds Grounds
	// With Here's angles at Example, the two rotations are Gap degrees apart.
	Example []float64
	Gap     float64
}

// Clashes lists the pairs of rotations that disagree on what their angles mean.
func (f *Facts) Clashes() []Clash {
	return analyze.Memo(f.program, func(*analyze.Program) []Clash { return f.findClashes() })
}

func (f *Facts) findClashes() []Clash {
	var found []Clash
	all := f.Attitudes()
	for i, here := range all {
		if clash, ok := f.clashWithSplit(here); ok {
			found = append(found, clash)
			continue
		}
		for _, there := range all[:i] {
			if clash, ok := clashBetween(here, there); ok {
				found = append(found, clash)
				break
			}
		}
	}
	return found
}

func clashBetween(here, there *Attitude) (Clash, bool) {
	if here.Helper == nil && there.Helper != nil {
		here, there = there, here // the program's own helper is the likelier culprit
	}
	if here.Maker == there.Maker && here.Helper == there.Helper && here.Maker != "" {
		return Clash{}, false
	}
	places, grounds := sharedAngles(here, there)
	clash, ok := compareConventions(here, there, places)
	if clash.Grounds = grounds; !ok {
		return clash, false
	}
	if clash.Reversed != nil {
		i := slices.Index(here.Angles, clash.Reversed)
		// One angle alone, such as the time, may well spin two things opposite ways.
		isAlone := !slices.ContainsFunc(places, func(place int) bool { return place >= 0 && place != places[i] })
		if isAlone && (!isAttitudeAngle(clash.Reversed) || here.undoes() || there.undoes()) {
			return clash, false
		}
		// A sign that is written at the call, or in an inline product, is plain to see and likely meant.
		if here.negated[i] != there.negated[places[i]] || here.Maker == "" || there.Maker == "" {
			return clash, false
		}
	}
	if clash.Reversed == nil && here.undoes() != there.undoes() && (slices.Contains(here.negated, true) || slices.Contains(there.negated, true)) {
		return clash, false // an inverse, and signs that the caller has changed
	}
	if here.value == nil || there.value == nil {
		clash.Grounds = Guess // a basis may be meant as rows or as columns, in either frame
	}
	return clash, !words.Inverse.In(here.Maker) && !words.Inverse.In(there.Maker) || clash.Reversed == nil
}

func isAttitudeAngle(v *flow.Value) bool {
	return v.Decl != nil && v.Decl.Axis != "" || v.Op == flow.Atan2 ||
		(v.Op == flow.Field || v.Op == flow.Param || v.Op == flow.State) && v.Name != "t" && !words.Time.In(v.Name)
}

// undoes reports whether every one of several turns is negative, as in an inverse.
func (a *Attitude) undoes() bool {
	return len(a.Turns) > 1 && !slices.ContainsFunc(a.Turns, func(turn rotation.Turn) bool { return turn.Axis > 0 })
}

// sharedAngles returns, for each angle of a, which of b's it is, or -1.
func sharedAngles(a, b *Attitude) (places []int, grounds Grounds) {
	grounds = Behaviour
	for _, angle := range a.Angles {
		place := slices.IndexFunc(b.Angles, func(other *flow.Value) bool { return identity(angle) == identity(other) })
		if place < 0 && angle.Op == flow.Field && len(a.Angles) == 3 && a.Site.File != b.Site.File {
			// Two files may well call one object by two names.
			place = slices.IndexFunc(b.Angles, func(other *flow.Value) bool { return other.Op == flow.Field && other.Name == angle.Name })
			if place >= 0 {
				grounds = Guess
			}
		}
		if angle.IsConst() {
			place = -1
		}
		places = append(places, place)
	}
	return places, grounds
}

// compareConventions looks at the turns by the angles that both take.
func compareConventions(here, there *Attitude, places []int) (Clash, bool) {
	var ours, theirs []rotation.Turn
	for _, turn := range here.Turns {
		if places[turn.Angle] >= 0 {
			ours = append(ours, turn)
			if turn.Axis.Positive() != there.AxisOf(places[turn.Angle]).Positive() {
				return Clash{}, false // another frame altogether
			}
		}
	}
	for _, turn := range there.Turns {
		if i := slices.Index(places, turn.Angle); i >= 0 {
			theirs = append(theirs, rotation.Turn{Angle: i, Axis: turn.Axis})
		}
	}
	if len(ours) == 0 || slices.Equal(ours, theirs) || len(ours) > 1 && slices.Equal(ours, inverted(theirs)) {
		return Clash{}, false
	}
	clash := Clash{Here: here, There: there, Example: make([]float64, len(here.Angles))}
	for _, turn := range ours {
		clash.Example[turn.Angle] = here.Units[turn.Angle] * [...]float64{1.0 / 6, 1.0 / 12, 1.0 / 8}[turn.Angle]
	}
	if slices.EqualFunc(ours, theirs, func(a, b rotation.Turn) bool { return a.Angle == b.Angle }) {
		clash.Reversed = here.Angles[ours[slices.IndexFunc(ours, func(t rotation.Turn) bool { return !slices.Contains(theirs, t) })].Angle]
	}
	turnBy := func(turns []rotation.Turn) rt.Quat {
		return (&rotation.Euler{Turns: turns, Units: here.Units, Mount: rotation.Identity}).Rotation(clash.Example)
	}
	clash.Gap = rt.Deg(rotation.Gap(turnBy(ours), turnBy(theirs)))
	return clash, clash.Gap > 1
}

func inverted(turns []rotation.Turn) []rotation.Turn {
	var inverse []rotation.Turn
	for _, turn := range slices.Backward(turns) {
		inverse = append(inverse, rotation.Turn{Angle: turn.Angle, Axis: -turn.Axis})
	}
	return inverse
}

// clashWithSplit finds a rotation that is rebuilt from angles which were split off in another order.
func (f *Facts) clashWithSplit(here *Attitude) (Clash, bool) {
	if len(here.Angles) != 3 || slices.Contains(here.negated, true) {
		return Clash{}, false
	}
	for _, c := range []*flow.Call{here.Angles[0].ResultOf, here.Angles[0].Call, here.Angles[0].Frame.Call} {
		if split := f.splitBy(c); split != nil {
			places, _ := sharedAngles(here, split)
			clash, ok := compareConventions(here, split, places)
			clash.Splits, clash.Grounds = true, Behaviour
			return clash, ok && !slices.Contains(places, -1)
		}
	}
	return Clash{}, false
}

// splitBy returns the convention of a call that turns a quaternion into angles, or nil.
func (f *Facts) splitBy(c *flow.Call) *Attitude {
	if c == nil {
		return nil
	}
	m := f.vectorHelper(c.Inner)
	if c.Signature != nil && len(c.Signature.Results) == 3 && c.Signature.Result(0).Axis != "" {
		m = f.helpers.EngineMeaning(c.Signature)
	}
	if !m.Is(probe.ToEuler) {
		return nil
	}
	split := &Attitude{Site: siteOfCall(c), Maker: c.Name, Helper: c.Func, Euler: m.Euler}
	for i := range m.Results {
		angle := valueAt(c.Results, &m.Results[i])
		if angle == nil {
			return nil
		}
		source, _ := angleSource(angle)
		split.Angles = append(split.Angles, source)
	}
	return split
}
