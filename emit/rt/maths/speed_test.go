package maths

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

var floatSink float64

// A pace calls a function on each of the inputs.
type pace func(call func(x, y float64) float64, inputs []Vec2)

// overlapped lets the processor start a call before the last one has ended.
func overlapped(call func(x, y float64) float64, inputs []Vec2) {
	for _, in := range inputs {
		floatSink = call(in.X, in.Y)
	}
}

// chained makes each call wait for the last, as the steps of a control loop do.
func chained(call func(x, y float64) float64, inputs []Vec2) {
	last := 0.0
	for _, in := range inputs {
		last = call(in.X+last*0, in.Y)
	}
	floatSink = last
}

// BenchmarkElementary times each function beside Go's, on its everyday range.
func BenchmarkElementary(b *testing.B) {
	sum := func(f func(float64) (float64, float64)) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { sin, cos := f(x); return sin + cos }
	}
	wrap := func(f func(x, y float64) float64) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { return f(x, Tau) }
	}
	functions := append([]elementary{
		{name: "Sincos", ours: sum(Sincos), gos: sum(math.Sincos), draws: angleDraws},
		{name: "ModFloat", ours: wrap(ModFloat), gos: wrap(math.Mod), draws: []draw{uniform(-6, 12)}},
	}, elementaries...)
	for _, f := range functions {
		b.Run(f.name+"/overlapped", func(b *testing.B) { race(b, f, overlapped) })
		b.Run(f.name+"/chained", func(b *testing.B) { race(b, f, chained) })
	}
}

// race lets our function and Go's take turns, so that a busy machine slows both alike.
func race(b *testing.B, f elementary, run pace) {
	inputs, random := make([]Vec2, 1024), rand.New(rand.NewPCG(7, 8))
	for i := range inputs {
		inputs[i].X, inputs[i].Y = f.draws[0](random)
	}
	timed := func(call func(x, y float64) float64) float64 {
		start := time.Now()
		run(call, inputs)
		return float64(time.Since(start)) / float64(len(inputs))
	}
	var times, ratios []float64
	for b.Loop() {
		ours := timed(f.ours)
		times, ratios = append(times, ours), append(ratios, timed(f.gos)/ours)
	}
	slices.Sort(times)
	slices.Sort(ratios)
	b.ReportMetric(times[len(times)/2], "ns/op")
	b.ReportMetric(ratios[len(ratios)/2], "×Go's-speed")
}
