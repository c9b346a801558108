package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Drift is a vector that turns the other way from a rotation which is made from the same angle.
type Drift struct {
	Site     Site
	Maker    string // the helper that makes it, if any
	Rotation *Attitude
	Angle    *flow.Value
	Grounds  Grounds
	// As the angle goes from 0 to Example, the rotation turns by Degrees about Axis, and the vector as much the other way.
	Example, Degrees float64
	Axis             rotation.Axis
}

// A swing is a vector that may be computed from an angle.
type swing struct {
	site    Site
	maker   string
	values  []*flow.Value
	angles  []*flow.Value // that it is computed from
	grounds Grounds
	isNose  bool // it is made of angles alone
}

// Drifts lists the directions and offsets that have another handedness than the program's rotations.
func (f *Facts) Drifts() []Drift {
	if !slices.ContainsFunc(f.Attitudes(), func(a *Attitude) bool { return a.value != nil && slices.ContainsFunc(a.Angles, isAttitudeAngle) }) {
		return nil
	}
	var found []Drift
	blamed := map[*flow.Value]bool{}
	for _, sw := range f.swings() {
		ancestors := f.ancestors(sw.values...)
		if slices.ContainsFunc(ancestors, func(v *flow.Value) bool { return blamed[v] || f.kindOf(v) == profile.Quaternion }) {
			continue
		}
		if drift, ok := f.driftOf(sw, ancestors); ok {
			found = append(found, drift)
			for _, v := range ancestors {
				blamed[v] = v.Op == flow.Sin
			}
		}
	}
	return found
}

// swings lists the vectors that helpers return, then the positions that are stored.
func (f *Facts) swings() []swing {
	var all []swing
	for _, c := range f.graph.Calls {
		isVector := len(c.Results) == 3 || len(c.Results) == 1 && f.kindOf(c.Results[0]) == profile.Vector
		if c.Inner != nil && isVector && len(c.Args) > 0 && !slices.ContainsFunc(c.Args, func(arg *flow.Value) bool { return f.kindOf(arg) == profile.Quaternion }) {
			sw := swing{site: siteOfCall(c), maker: c.Name, values: c.Results, grounds: Guess}
			if sw.isNose = len(c.Args) <= 2 && !slices.ContainsFunc(c.Args, func(arg *flow.Value) bool { return f.kindOf(arg) != "" }); sw.isNose ||
				(words.Moving | words.Forward | words.Offset).In(c.Name) {
				sw.grounds = Behaviour
			}
			all = append(all, sw)
		}
	}
	for v := range f.values(flow.Store) {
		switch {
		case v.Name == "position" || v.Name == "pos" || v.Name == "velocity":
			all = append(all, swing{site: SiteOf(v), values: v.Args[1:], grounds: Behaviour})
		case v.Name == "z" && v.Args[0].Op != flow.Table && v.Args[0].Field("x") != nil:
			all = append(all, swing{site: SiteOf(v), values: []*flow.Value{v.Args[0].Field("x"), v.Args[1], v.Args[1]}, grounds: Behaviour})
		}
	}
	return all
}

func (f *Facts) driftOf(sw swing, ancestors []*flow.Value) (Drift, bool) {
	sw.angles = f.angleSources(sw.values...)
	for _, angle := range sw.angles {
		if isAttitudeAngle(angle) && !isDeliberate(angle, ancestors) {
			if drift, ok := f.driftBy(sw, angle); ok {
				return drift, true
			}
		}
	}
	return Drift{}, false
}

func (f *Facts) driftBy(sw swing, angle *flow.Value) (drift Drift, found bool) {
	for _, a := range f.Attitudes() {
		i := slices.IndexFunc(a.Angles, func(other *flow.Value) bool { return identity(other) == identity(angle) })
		if i < 0 || a.value == nil || a.negated[i] || a.undoes() || slices.ContainsFunc(f.Clashes(), func(c Clash) bool { return c.Here == a }) {
			continue
		}
		d := Drift{Site: sw.site, Maker: sw.maker, Rotation: a, Angle: angle, Grounds: sw.grounds, Example: a.Units[i] / 8, Degrees: 45, Axis: a.AxisOf(i)}
		if sense := f.senseOf(sw, d); sense > 0 {
			return Drift{}, false
		} else if sense < 0 && !found {
			drift, found = d, true
		}
	}
	return drift, found
}

// isDeliberate reports whether a vector is taken into a local frame, or its angle is negated on the way.
func isDeliberate(angle *flow.Value, ancestors []*flow.Value) bool {
	return slices.ContainsFunc(ancestors, func(v *flow.Value) bool {
		if v.Op != flow.Sin {
			return false
		}
		source, negated := angleSource(v.Args[0])
		return source == angle && (negated || isInInverse(v.Frame))
	})
}

func isInInverse(frame *flow.Frame) bool {
	for ; frame != nil; frame = frame.Caller() {
		if (words.Inverse | words.Local).In(frame.Func.Name) {
			return true
		}
	}
	return false
}

// senseOf returns 1 if a vector turns as the rotation does, -1 if it turns the other way, and
// otherwise 0. It compares two steps of the vector, so that a fixed offset makes no difference.
func (f *Facts) senseOf(sw swing, d Drift) int {
	angles, s := sw.angles, f.newScene(0)
	at := func(steps float64) rt.Vec3 {
		numbers := make([]float64, len(angles))
		numbers[slices.Index(angles, d.Angle)] = steps * d.Example
		return s.pinned(angles, numbers).vectorOf(sw.values)
	}
	first, second := at(1).Sub(at(0)), at(2).Sub(at(1))
	if d.Axis.Positive() == rotation.Y {
		first, second = level(first), level(second)
	} else if !sw.isNose || rotation.AxisOf(rotation.Apply(rotation.Inverse(d.Rotation.Mount), at(0))) != f.bodyForward {
		return 0 // about a level axis, the sense depends on which end of the object the vector is
	}
	for _, sense := range [...]int{1, -1} {
		if rotation.Parallel(second, rotation.Apply(rotation.About(d.Axis.Vector(), float64(sense)*math.Pi/4), first)) {
			return sense
		}
	}
	return 0
}
