package trig

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

const mostFollowed = 32

// UseKind says how a value is treated as an angle.
type UseKind uint8

// The kinds of use, from the weakest.
const (
	Unused    UseKind = iota
	Named             // assigned to, or returned by, something with an angle's name
	Passed            // given to a parameter or field that takes an angle
	Converted         // changed from radians to another unit
)

// A Use is evidence that a value is meant as an angle.
type Use struct {
	Kind UseKind
	Why  *angles.Evidence
	// Circle says that the angle is of a kind that goes all the way round, and Tilt that it is not.
	Circle, Tilt bool
}

// useAsAngle merges what the uses of a result in radians want of it with the names that it goes on to get.
func useAsAngle(program *analyze.Program, v *flow.Value) (use Use) {
	solver := angles.Of(program)
	if wanted := solver.Wanted(v); wanted.Unit == profile.Radians && wanted.IsConverted {
		use = Use{Kind: Converted, Why: wanted.Why, Circle: wanted.GoesRound}
	} else if wanted.Unit == profile.Radians && wanted.IsTaken {
		use = Use{Kind: Passed, Why: wanted.Why, Circle: wanted.GoesRound}
	}
	named := func(name string, site angles.Site) {
		meaning := words.Of(name)
		use.Circle, use.Tilt = use.Circle || meaning.Has(words.Heading|words.Direction), use.Tilt || meaning.Has(words.Bounded)
		if use.Kind == Unused && meaning.Has(anAngle) {
			use.Kind, use.Why = Named, &angles.Evidence{Site: site, Says: "is named like an angle"}
		}
	}
	for queue, i := []*flow.Value{v}, 0; i < len(queue); i++ {
		current := queue[i]
		for b, n := current.Bindings, 0; b != nil && n < mostFollowed; b, n = b.Next, n+1 {
			named(b.Name, angles.Site{Frame: b.Frame, Node: b.Node})
		}
		if frame := current.Frame; len(frame.Results) == 1 && frame.Results[0] == current {
			named(frame.Func.Name, angles.SiteOf(current))
		}
		for _, next := range current.Uses[:min(len(current.Uses), mostFollowed)] {
			if keepsAngle(next, current) && len(queue) < mostFollowed && !slices.Contains(queue, next) {
				queue = append(queue, next)
				use.Circle = use.Circle || next.Op == flow.Mod && solver.Fact(next).Role == angles.Circle
			}
		}
	}
	return use
}

const anAngle = words.Angle | words.Unit | words.Direction | words.Bounded

// keepsAngle reports whether use is still the angle v, shifted, turned round or scaled.
func keepsAngle(use, v *flow.Value) bool {
	switch use.Op {
	case flow.Add, flow.Sub, flow.Neg, flow.Deg, flow.Declared, flow.State, flow.Field:
		return true
	case flow.Mod:
		return use.Args[0] == v
	case flow.Select:
		return use.Args[0] != v
	}
	return angles.IsConversionStep(use)
}

// HasGain reports whether an angle goes on to be multiplied by something that is no conversion.
func HasGain(angle *flow.Value) bool { return hasGain(angle, furthestGain) }

// furthestGain bounds the search for one, in steps and in the uses of each.
const furthestGain = 6

func hasGain(angle *flow.Value, depth int) bool {
	return depth > 0 && slices.ContainsFunc(angle.Uses[:min(len(angle.Uses), furthestGain)], func(use *flow.Value) bool {
		if keepsAngle(use, angle) {
			return hasGain(use, depth-1)
		}
		return use.Op == flow.Mul || use.Op == flow.Div
	})
}

// isNear allows for constants written as 3.14 or 57.3.
func isNear(x, want float64) bool { return math.Abs(x/want-1) < 1e-3 }

// DirectionIn says what shows that a sine or cosine takes a direction, and not the phase of a swing.
func DirectionIn(program *analyze.Program, wave *flow.Value) UseKind {
	solver, kind := angles.Of(program), Unused
	if sources := query.Sources(wave.Args[0]); len(sources) == 1 && sources[0].IsConst() {
		return kind
	}
	query.Carries(wave.Args[0], func(v *flow.Value) bool {
		if f := solver.Fact(v); f.Role == angles.Circle && f.RoleWhy.IsFirm() || solver.Wanted(v).GoesRound || f.Angle && f.Why.IsFirm() && f.Role != 0 {
			kind = Passed
		} else if (words.Angle | words.Direction).Names(v) {
			kind = Named
		}
		return kind == Passed
	})
	return kind
}
