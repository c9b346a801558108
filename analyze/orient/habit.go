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
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file checks that all which fill one place use one convention. No convention is wrong in itself.

// A bearing is an arctangent of two coordinates, perhaps scaled and shifted.
type bearing struct {
	call *flow.Value
	// plane names its two axes in order, like "xz". grows is whether it rises from the first toward the second.
	plane string
	grows bool
}

// A MixedBearing is an arctangent that counts the other way from another which fills the same place.
type MixedBearing struct {
	Odd, Usual *flow.Value
	Place      string
}

// MixedBearings lists those of the program.
func (f *Facts) MixedBearings() (found []MixedBearing) {
	var places []id
	writers, names := map[id][]bearing{}, map[id]string{}
	for call := range f.values(flow.Atan2) {
		b, ok := bearingOf(call)
		if !ok {
			continue
		}
		f.eachPlaceFilled(b, func(place id, name string, b bearing) {
			if writers[place] == nil {
				places = append(places, place)
			}
			writers[place], names[place] = append(writers[place], b), name
		})
	}
	for _, place := range places {
		all := writers[place]
		rising := slices.DeleteFunc(slices.Clone(all), func(b bearing) bool { return b.plane != all[0].plane || b.grows != all[0].grows })
		falling := slices.DeleteFunc(slices.Clone(all), func(b bearing) bool { return b.plane != all[0].plane || b.grows == all[0].grows })
		if len(falling) > len(rising) {
			rising, falling = falling, rising
		}
		for _, b := range falling {
			// One call with both senses is a mirror image that is made on purpose.
			if !slices.ContainsFunc(rising, func(other bearing) bool { return other.call.Node == b.call.Node }) {
				found = append(found, MixedBearing{b.call, rising[0].call, names[place]})
			}
		}
	}
	return found
}

// A coordinate is a signed offset along an axis.
type coordinate struct {
	axis byte
	// ends are the names of what is added and what is subtracted, less their axis.
	ends [2]string
}

func bearingOf(call *flow.Value) (bearing, bool) {
	y, yOK := coordinateOf(call.Args[0])
	x, xOK := coordinateOf(call.Args[1])
	isReversed := y.ends == [2]string{x.ends[1], x.ends[0]}
	if !yOK || !xOK || y.axis == x.axis || y.ends != x.ends && !isReversed {
		return bearing{}, false
	}
	return bearing{call, string([]byte{min(x.axis, y.axis), max(x.axis, y.axis)}), x.axis < y.axis != isReversed}, true
}

func coordinateOf(v *flow.Value) (coordinate, bool) {
	switch v.Op {
	case flow.Neg:
		c, ok := coordinateOf(v.Args[0])
		return coordinate{c.axis, [2]string{c.ends[1], c.ends[0]}}, ok
	case flow.Sub:
		plus, plusOK := coordinateOf(v.Args[0])
		minus, minusOK := coordinateOf(v.Args[1])
		if plusOK && minusOK && plus.axis == minus.axis {
			return coordinate{plus.axis, [2]string{plus.ends[0], minus.ends[0]}}, true
		}
	}
	// Only the first name can tell: a helper's parameter is called y whatever it is given.
	names := v.Names()
	if len(names) == 0 || letterOf(names[0]) < 0 || v.Op == flow.Sub {
		return coordinate{}, false
	}
	stem := strings.TrimRight(names[0], "0123456789")
	owner := stem[:len(stem)-1] + "_" + names[0][len(stem):]
	if v.Op == flow.Field {
		owner += NameOf(v.Args[0])
	}
	return coordinate{"xyz"[letterOf(names[0])], [2]string{owner}}, true
}

// eachPlaceFilled follows a bearing through changes of unit and zero, to the fields and lasting variables that keep it, and the parameters that take it.
func (f *Facts) eachPlaceFilled(first bearing, visit func(place id, name string, b bearing)) {
	type step struct {
		value *flow.Value
		bearing
	}
	queue := []step{{first.call, first}}
	for i := 0; i < len(queue) && i < mostSources; i++ {
		v, b := queue[i].value, queue[i].bearing
		for name := v.Bindings; name != nil; name = name.Next {
			// A function that gives nothing back acts on the angle. Any other may be a tool for angles of every kind.
			if param, ok := name.Node.(*parse.Name); ok && len(name.Frame.Results) == 0 && slices.Contains(name.Frame.Func.Params, param) {
				visit(id(0).with(name.Frame.Func.Name).with(name.Name), "the parameter "+name.Name, b)
			}
		}
		for _, use := range v.Uses[:min(len(v.Uses), mostSources)] {
			source, negated := angleSource(use)
			inner, wasNegated := angleSource(v)
			switch {
			case use.Op == flow.Store && use.Args[1] == v && use.Name != "":
				visit(identity(use.Args[0]).with(use.Name), use.Name, b)
			case use.Op == flow.Result && len(use.Args) == 2 && use.Args[1] == v && use.Call.Signature == nil && words.Contains(use.Call.Name, "set"):
				visit(identity(use.Args[0]).with(use.Call.Name), "the argument of "+use.Call.Name, b)
			case use.Op == flow.State:
				visit(id(0).with(use.Name), use.Name, b)
			case use.Op == flow.Select && use.Args[0] != v && use.Bindings != nil:
				visit(identity(use), use.Bindings.Name, b)
				queue = append(queue, step{use, b})
			case use.Op == flow.Select && use.Args[0] != v, use.Op == flow.Mod && use.Args[0] == v:
				queue = append(queue, step{use, b})
			case source == inner:
				queue = append(queue, step{use, bearing{b.call, b.plane, b.grows != (negated != wasNegated)}})
			}
		}
	}
}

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
