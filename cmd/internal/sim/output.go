package sim

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
)

// WriteCSV writes a row for each tick of each run, with a column for each output that the script
// set. If the runs are those of a sweep, a first column has its values.
func WriteCSV(w io.Writer, results []*Result, sweep Sweep) error {
	outputs := slices.DeleteFunc(Used(results), func(channel Channel) bool { return !channel.Output })
	out := csv.NewWriter(w)
	header := []string{"tick"}
	if sweep.Label != "" {
		header = []string{sweep.Label, "tick"}
	}
	for _, channel := range outputs {
		header = append(header, channel.Name())
	}
	_ = out.Write(header) // the writer keeps its first error
	for run, result := range results {
		var columns [][]float32
		for _, channel := range outputs {
			columns = append(columns, result.Values(channel))
		}
		var row []string
		for tick := range result.Ticks {
			if row = row[:0]; sweep.Label != "" {
				row = append(row, sweep.Values[run])
			}
			row = append(row, strconv.Itoa(tick+1))
			for i, channel := range outputs {
				row = append(row, formatValue(channel, columns[i][tick]))
			}
			_ = out.Write(row)
		}
	}
	out.Flush()
	return out.Error()
}

// formatValue gives the fewest digits that read back as x, with no exponent at everyday sizes.
func formatValue(channel Channel, x float32) string {
	if channel.Bool {
		return strconv.FormatBool(x != 0)
	} else if size := math.Abs(float64(x)); size >= 1 && size < 1e15 {
		return strconv.FormatFloat(float64(x), 'f', -1, 32)
	}
	return strconv.FormatFloat(float64(x), 'g', -1, 32)
}
