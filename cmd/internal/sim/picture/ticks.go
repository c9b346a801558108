package picture

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// roundTicks marks an axis at multiples of 1, 2 or 5 times a power of ten. The library's own
// marker gives about three labels at any length, which is too few to read a time from.
type roundTicks struct{ most float64 }

// Ticks implements [plot.Ticker].
func (r roundTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/r.most)))
	for _, factor := range [...]float64{1, 2, 5, 10} {
		if (high-low)/(step*factor) <= r.most {
			step *= factor
			break
		}
	}
	const float32Digits = 8
	first := math.Ceil(low / step)
	for i := 0.0; i <= r.most && (first+i)*step <= high; i++ {
		value := (first + i) * step
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', float32Digits, 64)})
	}
	return ticks
}
