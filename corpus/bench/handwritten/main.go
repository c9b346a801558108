// Command handwritten is the maths benchmarks as a Go programmer would write them: the baseline for generated code.
// Usage: handwritten NAME [SIZE]
package main

import (
	"os"
	"strconv"
)

func main() {
	b := map[string]struct {
		run  func(int64)
		size int64
	}{
		"autopilot": {autopilot, 1000000}, "radar": {radar, 20000}, "quaternion": {quaternion, 100000},
		"flock": {flock, 450}, "terrain": {terrain, 150000}, "nbody": {nbody, 180000},
		"kalman": {kalman, 12000}, "shells": {shells, 1200},
	}[os.Args[1]]
	if len(os.Args) > 2 {
		b.size, _ = strconv.ParseInt(os.Args[2], 10, 64)
	}
	b.run(b.size)
}

var seed int64

func random() float64 {
	seed = imod(seed*16807, 2147483647)
	return float64(seed) / 2147483647
}

func imod(a, b int64) int64 {
	m := a % b
	if m != 0 && m^b < 0 {
		m += b
	}
	return m
}
