package probe

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A pattern is a function of a few numbers, with samples that take each of its branches.
type pattern struct {
	kind    Kind
	samples [][]float64
	want    func(x []float64) float64
	// The samples of an angular pattern are in turns, but for a lerp's t.
	angular bool
}

var patterns = []pattern{
	{kind: Clamp, samples: [][]float64{{0.3, -1.7, 2.9}, {-8.1, -1.7, 2.9}, {9.7, 1.3, 4.3}, {0.1, 1.3, 4.3}, {-3, -9, -4}},
		want: func(x []float64) float64 { return min(max(x[0], x[1]), x[2]) }},
	{kind: Clamp, samples: [][]float64{{-0.3, 1.7}, {-8.1, 1.7}, {9.7, 4.3}, {2.2, 4.3}},
		want: func(x []float64) float64 { return min(max(x[0], -x[1]), x[1]) }},
	{kind: Lerp, samples: [][]float64{{1.3, 4.7, 0.23}, {-410, 655, 0.61}, {0.9, 0.05, 0.87}},
		want: func(x []float64) float64 { return x[0] + (x[1]-x[0])*x[2] }},
	{kind: Approach, samples: [][]float64{{1.3, 4.7, 0.23}, {655, -410, 7}, {0.9, 0.05, 0.1}, {2, 2.1, 0.6}, {2, 1.9, 0.6}},
		want: func(x []float64) float64 { return x[0] + min(max(x[1]-x[0], -x[2]), x[2]) }},
	{kind: AngleLerp, angular: true, samples: [][]float64{{0.1, 0.23, 0.3}, {0.95, 0.1, 0.61}, {-0.45, 0.4, 0.27}},
		want: func(x []float64) float64 { return x[0] + signed(x[1]-x[0], 1)*x[2] }},
	{kind: AngleApproach, angular: true, samples: [][]float64{{0.1, 0.33, 0.03}, {0.95, 0.1, 0.02}, {-0.45, 0.4, 0.01}, {0.2, 0.19, 0.05}},
		want: func(x []float64) float64 { return x[0] + min(max(signed(x[1]-x[0], 1), -x[2]), x[2]) }},
}

func (s *subject) piecewise() *Meaning {
	for _, p := range patterns {
		if len(p.samples[0]) != len(s.inputs) {
			continue
		}
		periods := []float64{0}
		if p.angular {
			periods = fullTurns[:]
		}
		for _, order := range rotation.Orders(len(s.inputs)) {
			// min(max(x, lo), hi) is the same with x and lo exchanged, so only a name can tell them apart.
			if p.kind == Clamp && s.isNamed(order[0], "lo", "hi", "min", "max") {
				continue
			}
			for _, period := range periods {
				if every(p.samples, func(x []float64) bool { return s.follows(p, order, period, x) }) {
					return &Meaning{Kind: p.kind, Args: s.operands(order...), Period: period}
				}
			}
		}
	}
	return nil
}

func (s *subject) follows(p pattern, order []int, period float64, x []float64) bool {
	if !p.angular {
		return near(s.at(s.arranged(order, x...)...), p.want(x))
	}
	third := x[2]
	if p.kind == AngleApproach {
		third *= period
	}
	got := s.at(s.arranged(order, x[0]*period, x[1]*period, third)...)
	return within(signed(got/period-p.want(x), 1), 0, rotation.Tolerance)
}

// ofOneNumber recognises a sign, a conversion and a clamp with fixed bounds.
func (s *subject) ofOneNumber() *Meaning {
	if len(s.inputs) != 1 {
		return nil
	}
	samples := []float64{0.37, -0.21, 2.9, -4.3, 131, -277, 9e4, -7e4}
	fits := func(want func(float64) float64) bool {
		return every(samples, func(x float64) bool { return near(s.at(x), want(x)) })
	}
	m := &Meaning{Args: s.operands(0)}
	if fits(func(x float64) float64 { return math.Copysign(1, x) }) {
		m.Kind = Sign
		return m
	}
	if scale := s.at(1); isConversion(scale) && fits(func(x float64) float64 { return x * scale }) {
		m.Kind, m.Scale = Conversion, snapScale(scale)
		return m
	}
	low, high := s.at(-1e9), s.at(1e9)
	if -1e9 < low && low < high && high < 1e9 {
		samples = append(samples, low+(high-low)*0.31, low+(high-low)*0.83)
		if fits(func(x float64) float64 { return min(max(x, low), high) }) {
			m.Kind, m.Low, m.High = Clamp, low, high
			return m
		}
	}
	return nil
}

// unitsOf returns the units of angle between which a scale converts, of either sign.
func unitsOf(scale float64) (from, to float64) {
	for _, from := range fullTurns {
		if to := rotation.FullTurn(math.Abs(scale) * from); to != 0 {
			return from, to
		}
	}
	return 0, 0
}

func isConversion(scale float64) bool {
	from, to := unitsOf(scale)
	return from != to
}

// snapScale returns the exact factor that a script's rounded one stands for.
func snapScale(scale float64) float64 {
	if from, to := unitsOf(scale); from != 0 {
		return math.Copysign(to/from, scale)
	}
	return scale
}

// quadrants has two directions, as y and x, in each quadrant.
var quadrants = [][2]float64{{1.3, 2.9}, {-0.7, 3.1}, {2.3, -1.1}, {-1.7, -0.6}, {4.1, 0.9}, {-3.7, 1.9}, {0.8, -2.6}, {-0.5, -4.4}}

// A bearing is one way to pass y and x: each is the sum of inputs times these weights.
type bearing struct{ y, x [4]float64 }

// bearings lists the ways for two inputs, or for two points in four.
func bearings(count int) []bearing {
	a, b := [4]float64{1}, [4]float64{1: 1}
	if count == 4 {
		a, b = [4]float64{-1, 0, 1, 0}, [4]float64{0, -1, 0, 1}
	}
	var all []bearing
	for _, y := range [...][4]float64{a, b, negated(a), negated(b)} {
		x := b
		if y == b || y == negated(b) {
			x = a
		}
		all = append(all, bearing{y, x}, bearing{y, negated(x)})
	}
	return all
}

func negated(weights [4]float64) [4]float64 {
	for i := range weights {
		weights[i] = 0 - weights[i]
	}
	return weights
}

// inputs returns arguments that give a direction.
func (b bearing) inputs(count int, direction [2]float64) []float64 {
	inputs := make([]float64, count)
	for i := range inputs {
		if count == 2 || i >= 2 {
			inputs[i] = b.y[i]*direction[0] + b.x[i]*direction[1] + 0
		}
		if count == 4 {
			inputs[i] += float64(3 + 2*(i%2))
		}
	}
	return inputs
}

func (s *subject) weighted(weights [4]float64) (operand Operand) {
	for i, weight := range weights {
		if weight > 0 {
			operand.Plus = &s.inputs[i]
		} else if weight < 0 {
			operand.Minus = &s.inputs[i]
		}
	}
	return operand
}

func (s *subject) atan2() *Meaning {
	count := len(s.inputs)
	if count != 2 && count != 4 {
		return nil
	}
	// Only the direction may matter, which rules out most functions at once.
	plain := bearings(count)[0]
	if !near(s.at(plain.inputs(count, [2]float64{1.25, 3})...), s.at(plain.inputs(count, [2]float64{2.5, 6})...)) {
		return nil
	}
	for _, b := range bearings(count) {
		for _, period := range fullTurns {
			if m := s.fitBearing(b, period); m != nil {
				return m
			}
		}
	}
	return nil
}

func (s *subject) fitBearing(b bearing, period float64) *Meaning {
	m := &Meaning{Kind: Atan2, Args: []Operand{s.weighted(b.y), s.weighted(b.x)}, Period: period}
	lowest, highest, wrong := 0.0, 0.0, 0
	for i, direction := range append(quadrants[:len(quadrants):len(quadrants)], [][2]float64{{1, 0}, {-1, 0}, {0, -1}, {0, 1}}...) {
		inputs := b.inputs(len(s.inputs), direction)
		got, want := s.at(inputs...), rt.Atan2(direction[0], direction[1])*period/(2*math.Pi)
		if within(signed(got-want, period), 0, rotation.Tolerance*period) {
			lowest, highest = min(lowest, got), max(highest, got)
			continue
		}
		if i < len(quadrants) {
			wrong++
		}
		if wrong > len(quadrants)/4 {
			return nil
		}
		if m.Miss == nil {
			m.Miss = s.miss(WrongAxis, inputs, got, want)
		}
	}
	m.Low = math.Floor(lowest/period*4+rotation.Tolerance) * period / 4
	m.High = max(m.Low+period, highest)
	if m.Miss != nil {
		m.Miss.Want[0] = wrapped(m.Miss.Want[0], m.Low, period)
	}
	return m
}
