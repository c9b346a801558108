package trig

import (
	"iter"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// Ordinary numbers that binary fractions do not hold exactly. A seed is two of them and their sum,
// which as the sides of a triangle make it flat.
var (
	seeds = [][3]float64{
		{0.1, 0.2, 0.3}, {0.3, 0.6, 0.9}, {0.7, 0.1, 0.8}, {1.1, 2.2, 3.3}, {1, 2, 3}, {0.4, 0.7, 1.1},
		{1.3, 0.4, 1.7}, {5, 7, 12}, {2.1, 1.3, 3.4}, {0.9, 1.7, 2.6}, {3, 10, 13}, {6.1, 4.3, 10.4},
	}
	seedDegrees    = []float64{30, 60, 10, 20, 40, 50, 70, 80, 8, 12, 82, 3, 5, 15, 25, 35, 55, 65, 17, 28, 33, 44, 57, 64, 10.1, 33.3, 0.7, 71.9}
	seedDirections = []vec{{2, 3, 0}, {1, 5, 0}, {1, 1, 0}, {3, 3, 0}, {2, 5, 0}, {1, 6, 0}, {1, 1, 1}, {1, 2, 3}, {3, 5, 7}}
)

// edgeTrials yields inputs on which formulas tend to reach the very end of their range:
// parallel vectors, equal or complementary angles, flat triangles and unit lengths.
func (m *model) edgeTrials() iter.Seq[trial] {
	return func(yield func(trial) bool) {
		switch {
		case slices.ContainsFunc(m.atoms, func(a atom) bool { return a.isVector }):
			if m.hasDot || !slices.ContainsFunc(m.atoms, func(a atom) bool { return !a.isVector }) {
				m.parallelTrials(yield)
			}
		case slices.ContainsFunc(m.atoms, func(a atom) bool { return a.unit != 0 }):
			m.angleTrials(yield)
		case m.hasProduct:
			_ = m.alikeTrials(yield) && m.unitTrials(yield) && m.triangleTrials(yield) && m.signTrials(yield)
		}
	}
}

// isProduct reports whether v multiplies two unknowns. Without that, a formula is no geometry, and meets its edge by chance.
func isProduct(v *flow.Value) bool {
	return squared(v) != nil || v.Op == flow.Mul && !v.Args[0].IsConst() && !v.Args[1].IsConst()
}

// trialOf gives atom i the number that pick returns. An angle's is in degrees.
func (m *model) trialOf(pick func(i int) float64) trial {
	t, numbers := make(trial, len(m.atoms)), make([]float64, len(m.atoms))
	for i, a := range m.atoms {
		n := pick(i)
		if a.unit != 0 {
			n *= float64(a.unit / profile.Degrees)
		}
		numbers[i] = n
		t[i] = Input{Value: a.value, Numbers: numbers[i : i+1 : i+1], Unit: a.unit}
	}
	return t
}

// alignments place a direction, and turn it for the vectors after the first. A formula may cross one with an axis,
// so a right angle can line them up too.
var alignments = []struct{ first, rest func(vec) vec }{
	{same, same},
	{same, func(v vec) vec { return vec{-v[0], -v[1], -v[2]} }},
	{same, func(v vec) vec { return vec{-v[1], v[0], v[2]} }},
	{func(v vec) vec { return vec{v[0], v[2], v[1]} }, func(v vec) vec { return vec{-v[1], v[2], v[0]} }},
}

func same(v vec) vec { return v }

func (m *model) parallelTrials(yield func(trial) bool) {
	for _, alignment := range alignments {
		for _, unit := range []bool{false, true} {
			for _, direction := range seedDirections {
				if !yield(m.alignedTrial(alignment.first(direction), alignment.rest(direction), unit)) {
					return
				}
			}
		}
	}
}

func (m *model) alignedTrial(first, rest vec, unit bool) trial {
	t := m.trialOf(func(int) float64 { return 1 })
	for i, a := range m.atoms {
		v := first
		if i > 0 && a.isVector {
			v = rest
		}
		if unit || isUnit(a.value) {
			v = v.normalized()
		}
		if vector, index := componentOf(a.value); a.isVector {
			t[i].Numbers = v[:]
		} else if vector != nil {
			t[i].Numbers[0] = v[index]
		}
	}
	return t
}

func (m *model) angleTrials(yield func(trial) bool) {
	for _, degrees := range seedDegrees {
		if !m.eachChoice([3]float64{degrees, 90 - degrees, 0}, yield) {
			return
		}
	}
}

func (m *model) triangleTrials(yield func(trial) bool) bool {
	for _, seed := range seeds {
		if !m.eachChoice(seed, yield) {
			return false
		}
	}
	return true
}

// eachChoice tries every way to give the first few atoms one of the numbers.
func (m *model) eachChoice(numbers [3]float64, yield func(trial) bool) bool {
	powers := []int{1, 3, 9, 27}
	varied := min(len(m.atoms), len(powers)-1)
	for choice := range powers[varied] {
		if !yield(m.trialOf(func(i int) float64 { return numbers[choice/powers[min(i, varied)]%3] })) {
			return false
		}
	}
	return true
}

// alikeTrials makes all components equal, and so all vectors parallel, whatever they are called.
func (m *model) alikeTrials(yield func(trial) bool) bool {
	for _, seed := range seeds {
		for _, n := range seed {
			if !yield(m.trialOf(func(int) float64 { return n })) {
				return false
			}
		}
	}
	return true
}

// signTrials looks for the signs and zeros that line up vectors whose components are shuffled, as by a cross
// product, and tries each size with the first that it finds.
func (m *model) signTrials(yield func(trial) bool) bool {
	const fewest, most = 4, 6
	if len(m.atoms) < fewest || len(m.atoms) > most {
		return true
	}
	signs := make([]float64, len(m.atoms))
	for choice := range int(math.Pow(3, float64(len(signs)))) {
		zeros := 0
		for i := range signs {
			signs[i] = [...]float64{1, -1, 0}[choice%3]
			zeros, choice = zeros+choice%3/2, choice/3
		}
		if zeros > len(signs)-fewest {
			continue
		}
		if got, _ := m.evaluate(m.trialOf(func(i int) float64 { return signs[i] })); math.Abs(math.Abs(got)-1) < roundingError {
			return !slices.ContainsFunc(seeds, func(seed [3]float64) bool {
				return !yield(m.trialOf(func(i int) float64 { return signs[i] * seed[2] }))
			})
		}
	}
	return true
}

// unitTrials suits formulas that expect unit vectors or quaternions, whose components come in pairs of factors.
func (m *model) unitTrials(yield func(trial) bool) bool {
	// The first count components have that size, and the rest are 0.
	for _, unit := range []struct {
		count int
		size  float64
	}{{2, math.Sqrt(0.5)}, {4, math.Sqrt(0.5)}, {6, 1 / math.Sqrt(3)}} {
		for _, sign := range []float64{1, -1} {
			pick := func(i int) float64 {
				if i >= unit.count {
					return 0
				}
				return unit.size * [2]float64{1, sign}[i%2]
			}
			if unit.count <= len(m.atoms) && !yield(m.trialOf(pick)) {
				return false
			}
		}
	}
	return true
}

// ordinaryTrials yields inputs with nothing special about them, each within the range that the engine gives it.
func (m *model) ordinaryTrials() iter.Seq[trial] {
	numbers := []float64{2, 0.5, 3, 1, 5, 0.25, 10, 4, 0.75, 40, 7}
	return func(yield func(trial) bool) {
		for round := range 2 * len(numbers) {
			pick := func(i int) float64 { return numbers[(round+i*(1+round/len(numbers)*3))%len(numbers)] }
			t := m.trialOf(pick)
			for i, a := range m.atoms {
				if a.isVector {
					v := vec{pick(i), pick(i + 2), pick(i + 5)}.normalized()
					t[i].Numbers = v[:]
				} else if a.unit != 0 {
					t[i].Numbers[0] *= 8
				}
			}
			if !yield(t) {
				return
			}
		}
	}
}

// isPossible reports whether each input lies in the range that is declared for it.
func (t trial) isPossible() bool {
	return !slices.ContainsFunc(t, func(input Input) bool {
		decl := input.Value.Decl
		if decl == nil || !decl.Range.Known() || !isOpaque(input.Value) {
			return false
		}
		return input.Numbers[0] < decl.Range.Lo || input.Numbers[0] > decl.Range.Hi
	})
}

// isAlike reports whether the trial makes two vectors, or two points, line up: it has vectors, or its numbers are all of one size or 0.
func (t trial) isAlike() bool {
	size := 0.0
	for _, input := range t {
		n := math.Abs(input.Numbers[0])
		if input.Unit != 0 {
			n /= float64(input.Unit)
		}
		if len(input.Numbers) > 1 {
			return true
		} else if n != 0 && size != 0 && !isNear(n, size) {
			return false
		}
		size = max(size, n)
	}
	return true
}
