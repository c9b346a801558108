package probe

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// fromAngles recognises a function that turns Euler angles into a quaternion or
// a basis, or that turns a vector by them.
func (s *subject) fromAngles() *Meaning {
	count := len(s.inputs)
	switch {
	case count <= 3 && len(s.outputs) == 4:
		return s.eulerToQuaternion()
	case count <= 3 && s.resultPlaces(9) != nil:
		return s.eulerToBasis()
	case 4 <= count && count <= 6 && len(s.outputs) == 3:
		if m := s.eulerTurn(span(3, count-3), span(0, 3)); m != nil {
			return m
		}
		return s.eulerTurn(span(0, count-3), span(count-3, 3))
	}
	return nil
}

// quaternionAt runs a subject whose four results are a quaternion.
func (s *subject) quaternionAt(inputs []float64, layout profile.Layout) (rt.Quat, bool) {
	results := s.run(inputs)
	if results == nil {
		return rt.Quat{}, false
	}
	q := quatAt(picked(results, quaternionPlaces(0, layout)))
	return q, rotation.IsUnit(q)
}

func (s *subject) eulerToQuaternion() *Meaning {
	// Either layout would fit, with a different mount; the right one has none if any does.
	layout := profile.XYZW
	if q, _ := s.quaternionAt(make([]float64, len(s.inputs)), profile.WXYZ); rotation.Same(q, rotation.Identity) {
		layout = profile.WXYZ
	}
	euler := rotation.FitEuler(len(s.inputs), func(angles []float64) (rt.Quat, bool) { return s.quaternionAt(angles, layout) })
	if euler == nil {
		return nil
	}
	return &Meaning{Kind: FromEuler, Args: s.operands(span(0, len(s.inputs))...), Euler: euler, Period: euler.Units[0],
		Layout: layout, Results: picked(s.outputs, quaternionPlaces(0, layout))}
}

func (s *subject) eulerToBasis() *Meaning {
	places := s.resultPlaces(9)
	euler := rotation.FitEuler(len(s.inputs), func(angles []float64) (rt.Quat, bool) {
		results := s.run(angles)
		if results == nil {
			return rt.Quat{}, false
		}
		images := picked(results, places)
		return rotation.FromImages(vecAt(images), vecAt(images[3:]), vecAt(images[6:]))
	})
	if euler == nil {
		return nil
	}
	return &Meaning{Kind: EulerBasis, Args: s.operands(span(0, len(s.inputs))...), Euler: euler, Period: euler.Units[0],
		Results: picked(s.outputs, places)}
}

func (s *subject) eulerTurn(anglePlaces, vectorPlaces []int) *Meaning {
	order := slices.Concat(anglePlaces, vectorPlaces)
	euler := rotation.FitEuler(len(anglePlaces), func(angles []float64) (rt.Quat, bool) {
		var images [3]rt.Vec3
		for i := range images {
			results := s.run(s.arranged(order, slices.Concat(angles, vectorNumbers(rotation.Axis(i+1).Vector()))...))
			if results == nil {
				return rt.Quat{}, false
			}
			images[i] = vecAt(results)
		}
		return rotation.FromImages(images[0], images[1], images[2])
	})
	if euler == nil {
		return nil
	}
	return &Meaning{Kind: EulerTurn, Args: s.operands(order...), Euler: euler, Period: euler.Units[0]}
}

// ofQuaternion recognises the functions of quaternions that no one formula defines.
func (s *subject) ofQuaternion() *Meaning {
	switch [2]int{len(s.inputs), len(s.outputs)} {
	case [2]int{4, 3}:
		if m := s.toEuler(profile.XYZW); m != nil {
			return m
		}
		return s.toEuler(profile.WXYZ)
	case [2]int{9, 4}:
		if m := s.slerp(span(0, 9)); m != nil {
			return m
		}
		return s.slerp(append(span(1, 8), 0))
	}
	return nil
}

func (s *subject) toEuler(layout profile.Layout) *Meaning {
	const nudge = 0.25
	places := quaternionPlaces(0, layout)
	anglesOf := func(q rt.Quat) []float64 { return s.run(s.arranged(places, quatNumbers(q)...)) }
	euler := &rotation.Euler{Mount: rotation.Identity, Units: make([]float64, 3)}
	for axis := rotation.X; axis <= rotation.Z; axis++ {
		angles := anglesOf(rotation.About(axis.Vector(), nudge))
		if angles == nil {
			return nil
		}
		which := rotation.AxisOf(vecAt(angles))
		unit := rotation.FullTurn(length(angles) / nudge * 2 * math.Pi)
		if which == 0 || unit == 0 || euler.Units[which.Positive()-1] != 0 {
			return nil
		}
		euler.Units[which.Positive()-1] = unit
		euler.Turns = append(euler.Turns, rotation.Turn{Angle: int(which.Positive() - 1), Axis: axis * which / which.Positive()})
	}
	m := &Meaning{Kind: ToEuler, Args: s.operands(places...), Euler: euler, Period: euler.Units[0], Layout: layout}
	// It must give back the angles that a rotation was made from, or all but one of them.
	for _, allowed := range [...]int{0, 1} {
		if euler.FindOrder(func() bool {
			want := euler.SampleAngles(0)
			inputs := s.arranged(places, quatNumbers(euler.Rotation(want))...)
			got := s.run(inputs)
			if got == nil {
				return false
			}
			for i := range got {
				got[i] = signed(got[i], euler.Units[i])
			}
			wrong := differences(got, want)
			if m.Miss = nil; len(wrong) > 0 {
				m.Miss = &Miss{Fault: Component, Inputs: inputs, Slots: s.inputs, Got: got, Want: want, Result: wrong[0]}
			}
			return len(wrong) == allowed
		}) {
			return m
		}
	}
	return nil
}

// slerp recognises any blend that stays on the arc between two rotations.
func (s *subject) slerp(order []int) *Meaning {
	from, to := unit([]float64{1, 2, 3, 5}), unit([]float64{4, -1, 2, 3})
	for t, want := range map[float64][]float64{0: from, 0.5: unit(mix(from, 1, to, 1)), 1: to} {
		got, ok := s.quaternionAt(s.arranged(order, slices.Concat(from, to, []float64{t})...), profile.XYZW)
		if !ok || !rotation.Same(got, quatAt(want)) {
			return nil
		}
	}
	m := &Meaning{Kind: Slerp, Args: s.operands(order...)}
	s.checkShortWay(m, order)
	return m
}
