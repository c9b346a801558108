package picture

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/parse"
)

var monitor = image.Pt(32, 16)

func runOf(t *testing.T, name, code string, ticks int) *sim.Result {
	program, err := analyze.FromCode("stormworks", parse.AnyLua, code)
	if err != nil {
		t.Fatal(err)
	}
	result, err := sim.Run(sim.Job{Setup: sim.Setup{Controller: program, Log: io.Discard}, Name: name, Ticks: ticks, Screen: monitor, FrameEvery: realTimeTicks})
	if err != nil || result.Fault != nil {
		t.Fatal(err, result.Fault)
	}
	return result
}

func TestLinesBreakAtSeamsAndGaps(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, test := range map[string]struct {
		values []float32
		facts  profile.Facts
		want   []int // the length of each stroke
	}{
		"a compass":            {[]float32{0.48, 0.495, -0.49, -0.47}, profile.Facts{}, []int{2, 2}},
		"degrees, going down":  {[]float32{3, 1, 359}, profile.Facts{}, []int{2, 1}},
		"radians":              {[]float32{3.1, math.Pi, -3.1}, profile.Facts{}, []int{2, 1}},
		"a fast declared one":  {[]float32{100, 200, 300, 40}, profile.Facts{Unit: 360}, []int{3, 1}},
		"a throttle":           {[]float32{0, 1, 0, 1}, profile.Facts{}, []int{4}},
		"a rudder":             {[]float32{0.99, -0.99, 1, -1}, profile.Facts{}, []int{4}},
		"a rate":               {[]float32{0.49, -0.49}, profile.Facts{Unit: 1, PerSecond: true}, []int{2}},
		"a bounded angle":      {[]float32{170, -170}, profile.Facts{Unit: 360, Role: profile.Bounded}, []int{2}},
		"what is not a number": {[]float32{nan, 1, 2, nan, inf, 3, nan}, profile.Facts{}, []int{2, 1}},
	} {
		var got []int
		for _, stroke := range newTrace(test.values, sim.Channel{}, sim.Meaning{Facts: test.facts}, styleOf(0)).strokes {
			got = append(got, len(stroke))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s has strokes of %v points, want %v", name, got, test.want)
		}
	}
}

func TestLongLineIsThinnedAndKeepsItsSpikes(t *testing.T) {
	values := make([]float32, 200_000)
	values[77_777], values[77_778] = 9, -9
	stroke := newTrace(values, sim.Channel{}, sim.Meaning{}, styleOf(0)).strokes[0]
	if _, last, low, high := plotter.XYRange(stroke); len(stroke) > 3*plotColumns || low != -9 || high != 9 || last != seconds(len(values)) {
		t.Errorf("it has %d points from %v to %v, up to %v s", len(stroke), low, high, last)
	}
}

func TestPlotKeepsUsersTextAsText(t *testing.T) {
	const code = `n = 0 function onTick() n = n + 1
		output.setNumber(1, math.sqrt(3 - n)) output.setNumber(2, 3e38) output.setNumber(3, 0 / 0) output.setBool(1, input.getBool(1)) end`
	results := []*sim.Result{runOf(t, "<b>=&", code, 6), runOf(t, "Gain=2", code, 1)}
	encoded, err := Plot("a.SVG", results, sim.Used(results), sim.Legend{{Output: true, Number: 1}: {Label: "</text>\x01"}})
	if err != nil {
		t.Fatal(err)
	}
	var drawing struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(encoded, &drawing); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"<b>=&", "Gain=2", `output n1: </text>\x01`, "input b1", "first NaN, tick 4", "seconds"} {
		if !slices.Contains(drawing.Texts, want) {
			t.Errorf("%q is not among %q", want, drawing.Texts)
		}
	}
	if bytes.Contains(bytes.ReplaceAll(encoded, []byte("first NaN"), nil), []byte("NaN")) {
		t.Error("a place in the drawing is NaN")
	}
}

func TestGIFHasTheMonitorsColoursAndTiming(t *testing.T) {
	const code = `n = 0 function onDraw() n = n + 1 screen.setColor(n > 3 and 200 or 1, 2, 3) screen.drawRectF(1, 0, 1, 1) end`
	encoded, err := GIF([]*sim.Result{runOf(t, "", code, 12)}, monitor)
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(film.Delay, []int{5, 15}) || film.LoopCount != 0 || film.Config.Width != 256 {
		t.Fatalf("the delays are %v, the loops %d and the width %d", film.Delay, film.LoopCount, film.Config.Width)
	}
	got := []color.Color{film.Image[0].At(8, 7), film.Image[1].At(15, 0), film.Image[1].At(16, 0)}
	if want := []color.Color{color.RGBA{1, 2, 3, 255}, color.RGBA{200, 2, 3, 255}, color.RGBA{A: 255}}; !slices.Equal(got, want) {
		t.Errorf("the pixels are %v, want %v", got, want)
	}
	if every, speed := TicksPerFrame(3601, 1, image.Pt(96, 96)); every != 6 || speed != 2 {
		t.Errorf("just over a minute has a frame every %d ticks, at speed %d", every, speed)
	}
}

func TestSweptMonitorsStandSideBySide(t *testing.T) {
	results := []*sim.Result{runOf(t, "", "function onDraw() end", 1), runOf(t, "", "function onDraw() screen.drawClear() end", 6)}
	encoded, _ := PNG(results, monitor)
	wall, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	if left, right := wall.At(0, 0), wall.At(wall.Bounds().Dx()-1, 0); left != (color.RGBA{A: 255}) || right != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the monitors are %v and %v", left, right)
	}
}

func TestOnlyOwnPicturesAreReplaced(t *testing.T) {
	results := []*sim.Result{runOf(t, "", "function onTick() output.setBool(1, true) end", 6)}
	path := filepath.Join(t.TempDir(), "picture")
	mayReplace := func(content []byte, err error) error {
		if err != nil || os.WriteFile(path, content, 0o666) != nil {
			t.Fatal("no picture: ", err)
		}
		return MayWrite(path)
	}
	for format, err := range map[string]error{
		"PNG": mayReplace(PNG(results, monitor)), "GIF": mayReplace(GIF(results, monitor)),
		"SVG plot": mayReplace(Plot("a.svg", results, sim.Used(results), nil)), "PNG plot": mayReplace(Plot("a.png", results, sim.Used(results), nil)),
	} {
		if err != nil {
			t.Errorf("%s: %v", format, err)
		}
	}
	if err := mayReplace([]byte("<svg><!-- my notes on gimbal sim --></svg>"), nil); err == nil || !strings.Contains(err.Error(), "not made by gimbal") {
		t.Errorf("another's file gives %v", err)
	}
}
