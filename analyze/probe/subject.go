package probe

import (
	"math"
	"slices"
	"strings"
)

// A subject is a function from numbers to numbers, to be compared with the catalogue.
type subject struct {
	inputs, outputs []Slot
	names           []string // of the parameters
	title           string   // the function's own name
	inPlace         bool
	// run returns nil if the function fails.
	run func(inputs []float64) []float64
}

// Scalar recognises a function of one to four numbers with one result, such as
// an expression seen as a function of its variables. It returns nil for any other.
func Scalar(count int, f func(inputs []float64) (float64, bool)) *Meaning {
	s := &subject{outputs: []Slot{{}}, run: func(inputs []float64) []float64 {
		if y, ok := f(inputs); ok {
			return []float64{y}
		}
		return nil
	}}
	for i := range count {
		s.inputs = append(s.inputs, Slot{Index: i})
	}
	return s.recognise()
}

func (s *subject) recognise() *Meaning {
	families := []func() *Meaning{s.formula, s.fromAngles, s.ofQuaternion, s.failedInverse, s.failedProduct, s.failedUnit, s.toAxisAngle, s.arc, s.look, s.wouldMakeRotation}
	if len(s.outputs) == 1 {
		families = []func() *Meaning{s.formula, s.atan2, s.piecewise, s.ofOneNumber, s.wrap}
	}
	for _, family := range families {
		if m := family(); m != nil {
			if m.InPlace = s.inPlace; m.Results == nil {
				m.Results = s.outputs
			}
			return m
		}
	}
	return nil
}

// at returns the first result, or NaN.
func (s *subject) at(inputs ...float64) float64 {
	if results := s.run(inputs); results != nil {
		return results[0]
	}
	return math.NaN()
}

// arranged returns the inputs in which input order[i] is values[i].
func (s *subject) arranged(order []int, values ...float64) []float64 {
	inputs := make([]float64, len(s.inputs))
	for i, input := range order {
		inputs[input] = values[i]
	}
	return inputs
}

func (s *subject) operands(order ...int) []Operand {
	operands := make([]Operand, len(order))
	for i, input := range order {
		operands[i].Plus = &s.inputs[input]
	}
	return operands
}

func (s *subject) miss(fault Fault, inputs []float64, got, want float64) *Miss {
	return &Miss{Fault: fault, Inputs: inputs, Slots: s.inputs, Got: []float64{got}, Want: []float64{want}}
}

// isNamed reports whether the name of an input's parameter starts with one of the words.
func (s *subject) isNamed(input int, words ...string) bool {
	if s.inputs[input].Index >= len(s.names) {
		return false
	}
	name := strings.ToLower(s.names[s.inputs[input].Index])
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(name, word) })
}

// span returns count consecutive numbers from first.
func span(first, count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = first + i
	}
	return numbers
}

func picked[T any](items []T, order []int) []T {
	chosen := make([]T, len(order))
	for i, from := range order {
		chosen[i] = items[from]
	}
	return chosen
}

// near compares two results that should differ by rounding alone.
func near(a, b float64) bool { return within(a, b, 1e-6*max(1, math.Abs(b))) }

func within(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// signed wraps x into ±period/2.
func signed(x, period float64) float64 { return math.Remainder(x, period) }

// wrapped wraps x into [low, low+period).
func wrapped(x, low, period float64) float64 { return x - period*math.Floor((x-low)/period) }

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

var fullTurns = [...]float64{2 * math.Pi, 360, 1}
