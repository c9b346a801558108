package probe

import (
	"math"
	"regexp"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A part is the type of one operand of a formula.
type part struct {
	size int
	role role
}

type role uint8

const (
	anyNumbers role = iota
	unitVector
	unitQuaternion
	angle
	fraction
)

var (
	vec3       = part{size: 3}
	quaternion = part{4, unitQuaternion}
)

// A formula is an entry of the catalogue that one smooth function defines.
type formula struct {
	Meaning
	parts   []part
	results int
	// givesQuaternion says that its results have a layout, and that their overall sign is free.
	givesQuaternion bool
	// tellsTypos says that a function which differs in one result is meant to be this one.
	tellsTypos bool
	want       func(x []float64) []float64
}

var formulas = allFormulas()

func allFormulas() []formula {
	var all []formula
	for size := 2; size <= 4; size++ {
		all = append(all, vectorFormulas(size)...)
	}
	for _, inverse := range [...]bool{false, true} {
		all = append(all, turningFormulas(inverse)...)
	}
	for axis := -rotation.Z; axis <= rotation.Z; axis++ {
		if axis != 0 {
			all = append(all, formula{Meaning: Meaning{Kind: Direction, Forward: axis}, parts: []part{quaternion}, results: 3, tellsTypos: true,
				want: func(x []float64) []float64 { return vectorNumbers(rotation.Apply(quatAt(x), axis.Vector())) }})
		}
	}
	return append(all,
		formula{Meaning: Meaning{Kind: Cross, Size: 2}, parts: []part{{size: 2}, {size: 2}}, results: 1,
			want: func(x []float64) []float64 { return []float64{x[0]*x[3] - x[1]*x[2]} }},
		formula{Meaning: Meaning{Kind: Cross, Size: 3}, parts: []part{vec3, vec3}, results: 3, tellsTypos: true,
			want: func(x []float64) []float64 { return vectorNumbers(vecAt(x).Cross(vecAt(x[3:]))) }},
		formula{Meaning: Meaning{Kind: Hamilton}, parts: []part{quaternion, quaternion}, results: 4, givesQuaternion: true, tellsTypos: true,
			want: func(x []float64) []float64 { return quatNumbers(rotation.Mul(quatAt(x), quatAt(x[4:]))) }},
		formula{Meaning: Meaning{Kind: Conjugate}, parts: []part{quaternion}, results: 4, givesQuaternion: true,
			want: func(x []float64) []float64 { return quatNumbers(rotation.Inverse(quatAt(x))) }},
		formula{Meaning: Meaning{Kind: AxisAngle}, parts: []part{{3, unitVector}, {1, angle}}, results: 4, givesQuaternion: true, tellsTypos: true,
			want: func(x []float64) []float64 { return quatNumbers(rotation.About(vecAt(x), x[3])) }},
	)
}

func vectorFormulas(size int) []formula {
	v := part{size: size}
	of := func(kind Kind, results int, want func(a, b []float64) []float64, parts ...part) formula {
		return formula{Meaning: Meaning{Kind: kind, Size: size}, parts: parts, results: results, tellsTypos: results > 2,
			want: func(x []float64) []float64 { return want(x[:size], x[size:]) }}
	}
	return []formula{
		of(Length, 1, func(a, _ []float64) []float64 { return []float64{length(a)} }, v),
		of(LengthSquared, 1, func(a, _ []float64) []float64 { return []float64{dot(a, a)} }, v),
		of(Distance, 1, func(a, b []float64) []float64 { return []float64{length(mix(a, 1, b, -1))} }, v, v),
		of(Dot, 1, func(a, b []float64) []float64 { return []float64{dot(a, b)} }, v, v),
		of(Normalize, size, func(a, _ []float64) []float64 { return unit(a) }, v),
		of(VectorLerp, size, func(a, b []float64) []float64 { return mix(a, 1-b[size], b, b[size]) }, v, v, part{1, fraction}),
	}
}

func turningFormulas(inverse bool) []formula {
	directed := func(q rt.Quat) rt.Quat {
		if inverse {
			return rotation.Inverse(q)
		}
		return q
	}
	turn := func(q rt.Quat, v rt.Vec3) []float64 { return vectorNumbers(rotation.Apply(directed(q), v)) }
	images := func(q rt.Quat) []float64 {
		return slices.Concat(turn(q, rotation.X.Vector()), turn(q, rotation.Y.Vector()), turn(q, rotation.Z.Vector()))
	}
	of := func(kind Kind, results int, want func(x []float64) []float64, parts ...part) formula {
		return formula{Meaning: Meaning{Kind: kind, Inverse: inverse}, parts: parts, results: results, tellsTypos: results > 2, want: want}
	}
	axis, turning := part{3, unitVector}, part{1, angle}
	return []formula{
		of(Rotate2D, 2, func(x []float64) []float64 {
			return turn(rotation.About(rotation.Z.Vector(), x[2]), rt.Vec3{X: x[0], Y: x[1]})[:2]
		}, part{size: 2}, turning),
		of(Rotate, 3, func(x []float64) []float64 { return turn(quatAt(x), vecAt(x[4:])) }, quaternion, vec3),
		of(ToMatrix, 9, func(x []float64) []float64 { return images(quatAt(x)) }, quaternion),
		of(AxisTurn, 3, func(x []float64) []float64 { return turn(rotation.About(vecAt(x), x[3]), vecAt(x[4:])) }, axis, turning, vec3),
		of(AxisMatrix, 9, func(x []float64) []float64 { return images(rotation.About(vecAt(x), x[3])) }, axis, turning),
	}
}

// An arrangement is one way in which a subject might take a formula's operands.
type arrangement struct {
	inputs, outputs []int // for each number of the formula, its place in the subject
	layout          profile.Layout
	period          float64
}

func (s *subject) formula() *Meaning {
	var nearest *Meaning
	for i := range formulas {
		f := &formulas[i]
		for _, a := range s.arrangements(f) {
			m := s.compare(f, a)
			if m != nil && m.Miss == nil {
				return m
			}
			if nearest == nil {
				nearest = m
			}
		}
	}
	return nearest
}

// resultPlaces returns which outputs could be count results, or nil.
func (s *subject) resultPlaces(count int) []int {
	switch {
	case len(s.outputs) == count:
		return span(0, count)
	case count == 9 && len(s.outputs) == 16:
		return []int{0, 1, 2, 4, 5, 6, 8, 9, 10}
	}
	return nil
}

func (s *subject) arrangements(f *formula) []arrangement {
	count, layouts, periods := 0, []profile.Layout{""}, []float64{0}
	for _, p := range f.parts {
		count += p.size
		if p.role == angle {
			periods = fullTurns[:]
		}
		if p.role == unitQuaternion || f.givesQuaternion {
			layouts = quaternionLayouts
		}
	}
	outputs := s.resultPlaces(f.results)
	if f.Kind == Normalize && len(s.outputs) == f.results+1 {
		outputs = span(0, f.results) // the length comes last
	}
	if count != len(s.inputs) || outputs == nil {
		return nil
	}
	var all []arrangement
	for _, order := range rotation.Orders(len(f.parts)) {
		for _, layout := range layouts {
			a := arrangement{inputs: placeParts(f.parts, order, layout), outputs: outputs, layout: layout}
			if f.givesQuaternion {
				a.outputs = quaternionPlaces(0, layout)
			}
			for _, a.period = range periods {
				all = append(all, a)
			}
		}
	}
	return all
}

var quaternionLayouts = []profile.Layout{profile.XYZW, profile.WXYZ}

// quaternionPlaces returns where x, y, z and w lie among four numbers from first.
func quaternionPlaces(first int, layout profile.Layout) []int {
	if layout == profile.WXYZ {
		return append(span(first+1, 3), first)
	}
	return span(first, 4)
}

// placeParts returns where each number lies if the parts are passed in that order.
func placeParts(parts []part, order []int, layout profile.Layout) []int {
	places, next := make([][]int, len(parts)), 0
	for _, i := range order {
		if places[i] = span(next, parts[i].size); parts[i].role == unitQuaternion {
			places[i] = quaternionPlaces(next, layout)
		}
		next += parts[i].size
	}
	return slices.Concat(places...)
}

// sampleNumbers are short, to read well in a witness, and free of coincidences.
var sampleNumbers = [...][]float64{
	{1, 2, 3, 5, 7, -4, 6, -9, 8, 11},
	{-0.7, 1.9, 0.4, -1.3, 2.2, 0.9, -1.6, 0.3, 1.1, -2.4},
	{3.1, -0.6, -2.7, 1.4, -0.8, -3.3, 0.5, 2.1, -1.2, 0.7},
}

// sample returns numbers for a formula, in radians, and the same in the subject's unit.
func sample(parts []part, set int, period float64) (ours, theirs []float64) {
	rest := sampleNumbers[set]
	for _, p := range parts {
		numbers := slices.Clone(rest[:p.size])
		rest = rest[p.size:]
		switch p.role {
		case unitVector, unitQuaternion:
			numbers = unit(numbers)
		case fraction:
			numbers[0] = 1 / (1 + math.Abs(numbers[0]))
		case angle:
			numbers[0] /= 4
		}
		ours = append(ours, numbers...)
		if p.role == angle {
			numbers[0] *= period / (2 * math.Pi)
		}
		theirs = append(theirs, numbers...)
	}
	return ours, theirs
}

func (s *subject) compare(f *formula, a arrangement) *Meaning {
	var miss *Miss
	mirrored := true
	for set := range sampleNumbers {
		ours, theirs := sample(f.parts, set, a.period)
		inputs := s.arranged(a.inputs, theirs...)
		results := s.run(inputs)
		if results == nil {
			return nil
		}
		got, want := picked(results, a.outputs), f.want(ours)
		wrong := differences(got, want)
		if len(wrong) == 0 || f.givesQuaternion && len(differences(got, mix(want, -1, want, 0))) == 0 {
			continue
		}
		if !f.tellsTypos || len(wrong) > 1 || miss != nil && miss.Result != wrong[0] {
			return nil
		}
		mirrored = mirrored && near(got[wrong[0]], -want[wrong[0]])
		if miss == nil {
			miss = &Miss{Fault: Component, Inputs: inputs, Slots: s.inputs, Got: got, Want: want, Result: wrong[0]}
		}
	}
	if miss != nil && (mirrored && f.results == 3 && f.Kind != Cross || isUntouched(miss)) {
		return nil // a reflection, a projection or a component that is passed through is no slip
	}
	m := f.Meaning
	m.Args, m.Results = s.operands(a.inputs...), picked(s.outputs, a.outputs)
	m.Layout, m.Period, m.Miss = a.layout, a.period, miss
	if m.Kind == Normalize {
		atZero := s.run(make([]float64, len(s.inputs)))
		m.ZeroSafe = !slices.ContainsFunc(atZero, math.IsNaN)
	}
	return &m
}

func isUntouched(miss *Miss) bool {
	got := miss.Got[miss.Result]
	return got == 0 || got == 1 || slices.Contains(miss.Inputs, got)
}

// differences lists where got is not want.
func differences(got, want []float64) (places []int) {
	for i := range want {
		if !within(got[i], want[i], rotation.Tolerance*max(1, math.Abs(want[i]))) {
			places = append(places, i)
		}
	}
	return places
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func length(a []float64) float64 { return math.Sqrt(dot(a, a)) }

func unit(a []float64) []float64 { return mix(a, 1/length(a), a, 0) }

// mix returns a*p + b*q.
func mix(a []float64, p float64, b []float64, q float64) []float64 {
	sum := make([]float64, len(a))
	for i := range a {
		sum[i] = a[i]*p + b[i]*q
	}
	return sum
}

func vecAt(x []float64) rt.Vec3         { return rt.Vec3{X: x[0], Y: x[1], Z: x[2]} }
func quatAt(x []float64) rt.Quat        { return rt.Quat{X: x[0], Y: x[1], Z: x[2], W: x[3]} }
func vectorNumbers(v rt.Vec3) []float64 { return []float64{v.X, v.Y, v.Z} }
func quatNumbers(q rt.Quat) []float64   { return []float64{q.X, q.Y, q.Z, q.W} }

var namesNormalize = regexp.MustCompile(`(?i)^((get|set|vec\d?|v)_?)?(normali[sz]ed?|unit)$`)

// failedUnit recognises a function that is named for normalising and divides by something that grows with
// its vector, but gives no length of 1. Shares of a sum, of the largest, or of a plane's normal are other norms.
func (s *subject) failedUnit() *Meaning {
	size := len(s.inputs)
	if size < 2 || size > 4 || len(s.outputs) != size || !namesNormalize.MatchString(s.title) {
		return nil
	}
	v := []float64{2, 3, 6, 24}[:size]
	got, doubled := s.run(v), s.run(mix(v, 2, v, 0))
	if got == nil || doubled == nil || slices.Min(got) <= 0 {
		return nil
	}
	isOtherNorm := near(dot(got, []float64{1, 1, 1, 1}), 1) || near(slices.Max(got), 1) && near(got[0]/got[1], v[0]/v[1]) || size == 4 && near(length(got[:3]), 1)
	divides := near(doubled[0], got[0]) || near(2*doubled[0], got[0])
	if isOtherNorm || !divides || near(length(got), 1) {
		return nil
	}
	return &Meaning{Kind: Normalize, Size: size, Args: s.operands(span(0, size)...),
		Miss: &Miss{Fault: NotUnit, Inputs: v, Slots: s.inputs, Got: got, Want: unit(v)}}
}
