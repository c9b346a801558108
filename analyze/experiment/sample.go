package experiment

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// Plain returns count different small whole numbers, which read well in a witness and
// whose differences and products are all different.
func Plain(count int) []float64 {
	primes := [...]float64{2, 3, 7, 13, 29, 47, 71, 101, 137, 179}
	numbers := make([]float64, count)
	for i := range numbers {
		numbers[i] = primes[i%len(primes)] + float64(i/len(primes)*190)
	}
	return numbers
}

// Samples yields numbers for count inputs that may be anything: first the edges, for all
// inputs together and for each alone, and then seeded numbers of every size that an angle has.
func Samples(count int) iter.Seq[[]float64] {
	const seeded = 48
	edges := [...]float64{0, 1, -1, math.NaN()}
	sizes := [...]float64{1, 2 * math.Pi, 360, 4000}
	return func(yield func([]float64) bool) {
		for _, edge := range edges {
			if !yield(slices.Repeat([]float64{edge}, count)) {
				return
			}
			for i := range count {
				numbers := Plain(count)
				if numbers[i] = edge; !yield(numbers) {
					return
				}
			}
		}
		random := rand.New(rand.NewPCG(1, uint64(count)))
		for round := range seeded {
			numbers := make([]float64, count)
			for i := range numbers {
				numbers[i] = (2*random.Float64() - 1) * sizes[round%len(sizes)]
			}
			if !yield(numbers) {
				return
			}
		}
	}
}
