package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
)

// A trace is the line of one channel in one run.
type trace struct {
	strokes  []plotter.XYs
	ticks    int
	firstNaN int
	style    draw.LineStyle
	failed   bool // the run ended in a fault
	noteRow  int  // keeps the notes of several runs apart
}

// plotColumns is about the width of a panel in pixels. A longer run is drawn as the span that it covers in each.
const plotColumns = 1200

func seconds(tick int) float64 { return float64(tick) / sim.TicksPerSecond }

func newTrace(values []float32, channel sim.Channel, meaning sim.Meaning, style draw.LineStyle) *trace {
	t := &trace{ticks: len(values), firstNaN: sim.FirstNaN(values), style: style}
	ticksPerColumn, start := len(values)/plotColumns+1, 0
	for i := range len(values) + 1 {
		isGap := i == len(values) || math.IsNaN(float64(values[i])) || math.IsInf(float64(values[i]), 0)
		if !isGap && (i == start || channel.Bool || !meaning.IsSeam(values[i-1], values[i])) {
			continue
		}
		if i > start {
			t.strokes = append(t.strokes, thinned(values[start:i], start+1, ticksPerColumn))
		}
		if start = i; isGap {
			start++
		}
	}
	return t
}

// thinned keeps the ends of a stroke, and the lowest and highest point of each column, so that no spike is lost.
func thinned(values []float32, firstTick, ticksPerColumn int) (points plotter.XYs) {
	kept := []int{0}
	for start := 0; start < len(values); start += ticksPerColumn {
		column := values[start:min(start+ticksPerColumn, len(values))]
		low, high := slices.Index(column, slices.Min(column)), slices.Index(column, slices.Max(column))
		kept = append(kept, start+min(low, high), start+max(low, high))
	}
	for _, i := range slices.Compact(append(kept, len(values)-1)) {
		points = append(points, plotter.XY{X: seconds(firstTick + i), Y: float64(values[i])})
	}
	return points
}

// DataRange implements [plot.DataRanger].
func (t *trace) DataRange() (left, right, low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, stroke := range t.strokes {
		strokeLow, strokeHigh := plotter.Range(plotter.YValues{XYer: stroke})
		low, high = min(low, strokeLow), max(high, strokeHigh)
	}
	if low <= high {
		// A little room lets a line that stops just short of a round number have that on its axis.
		room := cmp.Or((high-low)/20, math.Abs(low)/10, 1)
		low, high = low-room, high+room
	}
	return 0, seconds(max(t.ticks, 1)), low, high
}

// Plot implements [plot.Plotter].
func (t *trace) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var points []vg.Point
	for _, stroke := range t.strokes {
		points = points[:0]
		for _, point := range stroke {
			points = append(points, vg.Point{X: x(point.X), Y: y(point.Y)})
		}
		if len(points) == 1 {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: t.style.Color, Radius: t.style.Width / 2, Shape: draw.CircleGlyph{}}, points[0])
		} else {
			c.StrokeLines(t.style, points)
		}
	}
	if t.failed && len(points) > 0 {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: t.style.Color, Radius: 5, Shape: draw.CrossGlyph{}}, points[len(points)-1])
	}
	if t.firstNaN > 0 {
		t.markNaN(c, x(seconds(t.firstNaN)))
	}
}

func (t *trace) markNaN(c draw.Canvas, x vg.Length) {
	const gap, rows vg.Length = 3, 5
	c.StrokeLine2(draw.LineStyle{Color: t.style.Color, Width: 1, Dashes: []vg.Length{2, 2}}, x, c.Min.Y, x, c.Max.Y)
	style := lettering(t.style.Color)
	style.YAlign = text.YTop
	at := vg.Point{X: x + gap, Y: c.Max.Y - vg.Length(t.noteRow%int(rows))*textSize}
	if x > c.Center().X {
		style.XAlign, at.X = text.XRight, x-gap
	}
	c.FillText(style, at, fmt.Sprintf("first NaN, tick %d", t.firstNaN))
}
