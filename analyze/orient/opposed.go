package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A MixedForward is a rotation or a direction that takes one axis for forward, where another takes its opposite.
type MixedForward struct {
	Odd, Usual       Site
	OddAxis          rotation.Axis
	Toward, OddGives rt.Vec3 // an example of what the usual one gives, and what the odd one then does
	Grounds          Grounds
}

// MixedForwards lists the branches that aim opposite ends of an object along one direction, and the
// directions that are both called forward and come from opposite axes of one rotation.
func (f *Facts) MixedForwards() (found []MixedForward) {
	isRotation := func(v *flow.Value) bool {
		return (v.Op == flow.Table || mathsClass(v) != nil) && f.kindOf(v) == profile.Quaternion
	}
	for v := range f.values(flow.Select) {
		if isRotation(v.Args[1]) && isRotation(v.Args[2]) {
			if mixed, ok := f.opposedBranches(v); ok {
				found = append(found, mixed)
			}
		}
	}
	type forward struct {
		bearer
		axis rotation.Axis
	}
	first := map[id]forward{}
	for _, b := range f.bearers() {
		v := b.values[0]
		if b.axis != Arithmetic || len(v.Args) != 2 || !words.Forward.Names(v) || pointsBack.Names(v) {
			continue
		}
		turn, local := v.Args[0], v.Args[1]
		if f.kindOf(turn) == profile.Vector {
			turn, local = local, turn
		}
		here := forward{b, rotation.AxisOf(f.newScene(0).vector(local))}
		if usual, known := first[identity(turn)]; !known {
			first[identity(turn)] = here
		} else if here.axis != 0 && here.axis == -usual.axis && !isSubtracted(v, 3) && !isSubtracted(usual.values[0], 3) {
			found = append(found, MixedForward{b.site, usual.site, here.axis, usual.axis.Vector(), here.axis.Vector(), Naming})
		}
	}
	return found
}

// opposedBranches finds which axis each branch turns along a direction that both are made from.
func (f *Facts) opposedBranches(choice *flow.Value) (MixedForward, bool) {
	special, general := choice.Args[1], choice.Args[2]
	shared := f.ancestors(general)
	direction := f.findAncestor([]*flow.Value{special}, func(v *flow.Value) bool {
		return f.kindOf(v) != profile.Quaternion && !isStartingValue(v) && v.Op != flow.Global && slices.Contains(shared, v)
	})
	// A branch that a flag picks may face the other way on purpose. One that the direction picks is for its special cases.
	if direction == nil || !query.DependsOn(choice.Args[0], direction) {
		return MixedForward{}, false
	}
	mixed := MixedForward{Odd: SiteOf(special), Usual: SiteOf(general), Grounds: Behaviour}
	return mixed, f.inEveryScene(func(s *scene) bool {
		mixed.Toward = s.vector(direction).Unit()
		aimed := func(v *flow.Value) rotation.Axis {
			return rotation.AxisOf(rotation.Apply(rotation.Inverse(s.quat(v)), mixed.Toward))
		}
		mixed.OddAxis, mixed.OddGives = aimed(special), mixed.Toward.Neg()
		return mixed.OddAxis != 0 && mixed.OddAxis == -aimed(general) && !math.IsNaN(mixed.Toward.X)
	})
}
