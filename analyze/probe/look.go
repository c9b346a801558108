package probe

import (
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// An aiming is one way to tell a look rotation where to look.
type aiming struct {
	to, from int // where their three numbers start; from is -1 for a plain direction
	up, roll int // likewise, or -1
}

var aimings = map[int][]aiming{
	3: {{0, -1, -1, -1}},
	4: {{0, -1, -1, 3}},
	6: {{3, 0, -1, -1}, {0, -1, 3, -1}},
	7: {{3, 0, -1, 6}},
	9: {{3, 0, 6, -1}},
}

var lookDirections = []rt.Vec3{{X: 3, Y: 2, Z: 4}, {X: -5, Y: -1, Z: 2}, {X: 1, Y: 3, Z: -6}}

func (s *subject) look() *Meaning {
	if len(s.outputs) != 4 {
		return nil
	}
	for _, a := range aimings[len(s.inputs)] {
		// Running cannot tell which of two points is the eye, which mostly comes first.
		if a.from >= 0 && s.isNamed(a.from, "to", "target", "subject", "dest", "goal") {
			a.from, a.to = a.to, a.from
		}
		if m := s.fitLook(a); m != nil {
			return m
		}
	}
	return nil
}

func (a aiming) inputs(count int, direction rt.Vec3) []float64 {
	inputs := make([]float64, count)
	if a.from >= 0 {
		eye := rt.Vec3{X: 1, Y: 2, Z: -1}
		copy(inputs[a.from:], vectorNumbers(eye))
		direction = direction.Add(eye)
	}
	copy(inputs[a.to:], vectorNumbers(direction))
	if a.up >= 0 {
		inputs[a.up+1] = 1
	}
	return inputs
}

func (s *subject) fitLook(a aiming) *Meaning {
	for _, layout := range quaternionLayouts {
		var turns []rt.Quat
		for _, direction := range lookDirections {
			q, ok := s.quaternionAt(a.inputs(len(s.inputs), direction), layout)
			if !ok {
				return nil
			}
			turns = append(turns, q)
		}
		if m := s.lookMeaning(a, layout, turns); m != nil {
			return m
		}
	}
	return nil
}

// lookMeaning finds the axis that turns sends along lookDirections, perhaps
// with its height mirrored.
func (s *subject) lookMeaning(a aiming, layout profile.Layout, turns []rt.Quat) *Meaning {
	for _, mirror := range []rt.Vec3{{X: 1, Y: 1, Z: 1}, {X: -1, Y: 1, Z: -1}} {
		local := func(i int) rotation.Axis {
			return rotation.AxisOf(rotation.Apply(rotation.Inverse(turns[i]), lookDirections[i].Mul(mirror)))
		}
		forward := local(0)
		if forward == 0 || local(1) != forward || local(2) != forward {
			continue
		}
		m := &Meaning{Kind: Look, Forward: forward, Layout: layout, Args: s.operands(span(a.to, 3)...),
			Results: picked(s.outputs, quaternionPlaces(0, layout))}
		for i := 0; i < 3 && a.from >= 0; i++ {
			m.Args[i].Minus = &s.inputs[a.from+i]
		}
		if a.roll >= 0 {
			m.Args = append(m.Args, s.operands(a.roll)...)
		}
		m.Sample.Direction, m.Sample.Rotation = lookDirections[0].Unit(), turns[0]
		if mirror.X < 0 {
			m.Miss = &Miss{Fault: Mirrored, Inputs: a.inputs(len(s.inputs), lookDirections[0]), Slots: s.inputs,
				Got: vectorNumbers(rotation.Apply(turns[0], forward.Vector())), Want: vectorNumbers(lookDirections[0].Unit())}
		}
		return m
	}
	return nil
}
