package sim

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
)

// WriteCSV writes a row for each tick, with a column for each channel that the script set.
func (r Result) WriteCSV(w io.Writer) error {
	numbers, bools := usedChannels(r.Usage.Numbers[:]), usedChannels(r.Usage.Bools[:])
	out := bufio.NewWriter(w)
	out.WriteString("tick")
	for _, i := range numbers {
		fmt.Fprintf(out, ",n%d", i+1)
	}
	for _, i := range bools {
		fmt.Fprintf(out, ",b%d", i+1)
	}
	for tick, output := range r.Outputs {
		fmt.Fprintf(out, "\n%d", tick+1)
		for _, i := range numbers {
			out.WriteString("," + formatNumber(output.Numbers[i]))
		}
		for _, i := range bools {
			out.WriteString("," + strconv.FormatBool(output.Bools[i]))
		}
	}
	out.WriteString("\n")
	return out.Flush()
}

func usedChannels(used []bool) (indexes []int) {
	for i, isUsed := range used {
		if isUsed {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// formatNumber gives the fewest digits that read back as x, with no exponent at everyday sizes.
func formatNumber(x float32) string {
	if size := math.Abs(float64(x)); size >= 1 && size < 1e15 {
		return strconv.FormatFloat(float64(x), 'f', -1, 32)
	}
	return strconv.FormatFloat(float64(x), 'g', -1, 32)
}

// FirstNaN returns the tick and the channel, both from 1, of the first output that is NaN.
func (r Result) FirstNaN() (tick, channel int, found bool) {
	for t := range r.Outputs {
		for i, x := range r.Outputs[t].Numbers {
			if math.IsNaN(float64(x)) {
				return t + 1, i + 1, true
			}
		}
	}
	return 0, 0, false
}
