package probe

import (
	"math"
	"regexp"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// This file holds the laws of quaternions that are checked by running one function.

// arc recognises the shortest rotation from one unit vector to another.
func (s *subject) arc() *Meaning {
	if len(s.inputs) != 6 || len(s.outputs) != 4 {
		return nil
	}
	for _, layout := range quaternionLayouts {
		for _, order := range [...][]int{{0, 1, 2, 3, 4, 5}, {3, 4, 5, 0, 1, 2}} {
			if every(sampleNumbers[:], func(x []float64) bool {
				from, to := unit(x[:3]), unit(x[3:6])
				q, ok := s.quaternionAt(s.arranged(order, slices.Concat(from, to)...), layout)
				return ok && rotation.Same(q, rotation.About(vecAt(from).Cross(vecAt(to)).Unit(), math.Acos(dot(from, to))))
			}) {
				return &Meaning{Kind: Arc, Args: s.operands(order...), Layout: layout, Results: picked(s.outputs, quaternionPlaces(0, layout))}
			}
		}
	}
	return nil
}

// toAxisAngle recognises the inverse of [AxisAngle], with the angle first or last.
func (s *subject) toAxisAngle() *Meaning {
	if len(s.inputs) != 4 || len(s.outputs) != 4 {
		return nil
	}
	const angle = 1.25
	axis := unit([]float64{2, -3, 6})
	for _, layout := range quaternionLayouts {
		places := quaternionPlaces(0, layout)
		inputs := s.arranged(places, quatNumbers(rotation.About(vecAt(axis), angle))...)
		results := s.run(inputs)
		for _, order := range [...][]int{{0, 1, 2, 3}, {1, 2, 3, 0}} {
			if results == nil || len(differences(picked(results, order), axis)) > 0 {
				continue
			}
			got := picked(results, order)
			m := &Meaning{Kind: ToAxisAngle, Args: s.operands(places...), Layout: layout, Results: picked(s.outputs, order)}
			if m.Period = rotation.FullTurn(got[3] / angle * 2 * math.Pi); m.Period != 0 {
				return m
			} else if m.Period = rotation.FullTurn(got[3] / angle * 4 * math.Pi); m.Period != 0 {
				m.Miss = &Miss{Fault: HalfAngle, Inputs: inputs, Slots: s.inputs, Got: got, Want: append(axis, 2*got[3]), Result: 3}
				return m
			}
		}
	}
	return nil
}

// namesInverse matches the name of a function whose result, times its argument, must be no rotation.
var namesInverse = regexp.MustCompile(`(?i)(conj|conjugated?|inv|inverse|invert|inverted)$`)

// failedInverse recognises such a function that only copies a unit quaternion, or mirrors it.
func (s *subject) failedInverse() *Meaning {
	if len(s.inputs) != 4 || len(s.outputs) != 4 || !namesInverse.MatchString(s.title) {
		return nil
	}
	q := []float64{0.1, 0.5, 0.7, 0.5}
	got, negated := s.run(q), 0
	for i := range q {
		if got == nil || !near(math.Abs(got[i]), q[i]) {
			return nil
		} else if got[i] < 0 {
			negated++
		}
	}
	if negated != 0 && negated != 2 {
		return nil
	}
	return &Meaning{Kind: Conjugate, Args: s.operands(span(0, 4)...), Layout: profile.XYZW,
		Miss: &Miss{Fault: NoInverse, Inputs: q, Slots: s.inputs, Got: got, Want: quatNumbers(rotation.Inverse(quatAt(q)))}}
}

// failedProduct recognises a product of quaternions by its identity and by i*i = -1, where it is not Hamilton's in
// either order. Turning by its result is then not the same as turning by one and then the other.
func (s *subject) failedProduct() *Meaning {
	if len(s.inputs) != 8 || len(s.outputs) != 4 {
		return nil
	}
	for _, layout := range quaternionLayouts {
		places, results := slices.Concat(quaternionPlaces(0, layout), quaternionPlaces(4, layout)), quaternionPlaces(0, layout)
		inputsOf := func(a, b rt.Quat) []float64 {
			return s.arranged(places, slices.Concat(quatNumbers(a), quatNumbers(b))...)
		}
		gives := func(a, b, want rt.Quat) bool {
			got := s.run(inputsOf(a, b))
			return got != nil && len(differences(picked(got, results), quatNumbers(want))) == 0
		}
		one, i := rotation.Identity, rt.Quat{X: 1}
		a, b := rt.Quat{X: 0.1, Y: 0.5, Z: 0.7, W: 0.5}, rt.Quat{X: 0.7, Y: -0.1, Z: 0.5, W: 0.5}
		if !gives(one, one, one) || !gives(i, i, rt.Quat{W: -1}) || gives(a, b, rotation.Mul(a, b)) || gives(a, b, rotation.Mul(b, a)) {
			continue
		}
		if got := s.run(inputsOf(a, b)); got != nil {
			return &Meaning{Kind: Hamilton, Args: s.operands(places...), Layout: layout, Results: picked(s.outputs, results),
				Miss: &Miss{Fault: NoProduct, Inputs: inputsOf(a, b), Slots: s.inputs, Got: picked(got, results), Want: quatNumbers(rotation.Mul(a, b))}}
		}
	}
	return nil
}

// makesRotation recognises the functions that make a quaternion from something else.
func (s *subject) makesRotation() *Meaning {
	for _, family := range [...]func() *Meaning{s.formula, s.fromAngles, s.arc} {
		if m := family(); m.Is(AxisAngle, FromEuler, Arc) {
			return m
		}
	}
	return nil
}

// exampleFor returns inputs that suit a function which makes a rotation.
func (s *subject) exampleFor(m *Meaning) []float64 {
	numbers := []float64{1, 0, 0, 0, 1, 0}
	switch m.Kind {
	case AxisAngle:
		numbers = []float64{0, 1, 0, m.Period / 4}
	case FromEuler:
		numbers = m.Euler.SampleAngles(0)
	}
	inputs := make([]float64, len(s.inputs))
	for i, operand := range m.Args {
		inputs[s.placeOf(operand)] = numbers[i]
	}
	return inputs
}

func (s *subject) placeOf(operand Operand) int {
	for i := range s.inputs {
		if &s.inputs[i] == operand.Plus {
			return i
		}
	}
	return -1
}

// wouldMakeRotation recognises a function that makes a rotation once one step is added to it:
// dividing its result by its length, or halving its angles.
func (s *subject) wouldMakeRotation() *Meaning {
	if len(s.outputs) != 4 || len(s.inputs) > 6 {
		return nil
	}
	mended := *s
	missing := func(fault Fault, run func([]float64) []float64) *Meaning {
		mended.run = run
		m := mended.makesRotation()
		if m == nil {
			return nil
		}
		inputs := s.exampleFor(m)
		got, want := s.run(inputs), run(inputs)
		if got == nil || len(differences(got, want)) == 0 {
			return nil
		}
		m.Miss = &Miss{Fault: fault, Inputs: inputs, Slots: s.inputs, Got: got, Want: want}
		return m
	}
	if m := missing(NotUnit, func(inputs []float64) []float64 {
		if results := s.run(inputs); results != nil {
			return unit(results)
		}
		return nil
	}); m != nil {
		return m
	}
	for _, angles := range map[int][][]int{3: {{0, 1, 2}}, 4: {{0}, {3}}}[len(s.inputs)] {
		if m := missing(WholeAngle, func(inputs []float64) []float64 {
			halved := slices.Clone(inputs)
			for _, i := range angles {
				halved[i] /= 2
			}
			return s.run(halved)
		}); m != nil && !s.isNamed(angles[0], "half") {
			return m
		}
	}
	return nil
}

// checkShortWay tests that a blend takes q and -q for the same rotation. order is that of a [Slerp]'s Args.
func (s *subject) checkShortWay(m *Meaning, order []int) {
	const share = 0.25
	from, to := []float64{0, 0, 0, 1}, []float64{0, -0.6, 0, -0.8}
	inputs := s.arranged(order, slices.Concat(from, to, []float64{share})...)
	got, gotOK := s.quaternionAt(inputs, profile.XYZW)
	want, wantOK := s.quaternionAt(s.arranged(order, slices.Concat(from, mix(to, -1, to, 0), []float64{share})...), profile.XYZW)
	if !gotOK || !wantOK {
		return
	}
	m.IsEven = within(rotation.Gap(rotation.Identity, want), share*rotation.Gap(rotation.Identity, quatAt(to)), rotation.Tolerance)
	if !rotation.Same(got, want) {
		m.Miss = &Miss{Fault: LongWay, Inputs: inputs, Slots: s.inputs, Got: quatNumbers(got), Want: quatNumbers(want)}
	}
}

// QuaternionSlots returns where a helper takes or gives the x, y, z and w of a quaternion, or nil
// if running it does not settle its layout.
func (m *Meaning) QuaternionSlots() []Slot {
	switch {
	case m.Layout == "" || m.Miss != nil, m.Kind == Look:
		return nil
	case m.Kind == FromEuler && !rotation.Same(m.Euler.Mount, rt.Quat{W: 1}):
		return nil
	case m.Is(Hamilton, Conjugate, AxisAngle, FromEuler, Arc):
		return m.Results
	}
	slots := make([]Slot, 4)
	for i := range slots {
		slots[i] = *m.Args[i].Plus
	}
	return slots
}
