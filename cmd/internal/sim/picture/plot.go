package picture

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

// Sizes are in points.
const (
	plotWidth   vg.Length = 600
	panelHeight vg.Length = 104
	leastHeight vg.Length = 260 // of all the panels
	keyHeight   vg.Length = 16
	margin      vg.Length = 10
	textSize    vg.Length = 9

	pixelsPerInch = 144
)

// lineColors are Okabe and Ito's, which stay apart for the colour-blind. Dashes tell further lines from them.
var lineColors = []color.RGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255},
}

func styleOf(run int) draw.LineStyle {
	style := draw.LineStyle{Color: lineColors[run%len(lineColors)], Width: 1.2}
	if round := vg.Length(run / len(lineColors)); round > 0 {
		style.Dashes = []vg.Length{2 * round, 2}
	}
	return style
}

func lettering(ink color.Color) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: textSize}, Handler: plot.DefaultTextHandler}
}

// caption makes a user's text fit to draw.
func caption(label string) string {
	return fmt.Sprintf("%.90s", term.Line(label))
}

// CheckPlotName refuses a file name that tells no format of a plot.
func CheckPlotName(path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".svg" && extension != ".png" {
		return fmt.Errorf("--plot takes a name that ends in .svg or .png, not %q", path)
	}
	return nil
}

// Plot draws one or more channels against time, with a line for each run, in the format that a file's name tells.
func Plot(path string, results []*sim.Result, channels []sim.Channel, legend sim.Legend) ([]byte, error) {
	key := layOutKey(results)
	height := max(vg.Length(len(channels))*panelHeight, leastHeight) + key.height + 3*margin
	var canvas interface {
		vg.CanvasSizer
		io.WriterTo
	}
	marked := func(svg []byte) []byte { return markedSVG(withCommonFonts(svg)) }
	if strings.EqualFold(filepath.Ext(path), ".svg") {
		canvas = vgsvg.New(plotWidth, height)
	} else {
		canvas, marked = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(plotWidth, height), vgimg.UseDPI(pixelsPerInch))}, markedPNG
	}
	page := draw.New(canvas)
	page.SetColor(color.White) // or the black text is lost on a dark page
	page.Fill(page.Rectangle.Path())
	page = draw.Crop(page, margin, -margin, margin, -margin)
	key.draw(page)

	var panels [][]*plot.Plot
	for _, channel := range channels {
		panels = append(panels, []*plot.Plot{panel(results, channel, legend)})
	}
	panels[len(panels)-1][0].X.Label.Text = "seconds"
	places := plot.Align(panels, draw.Tiles{Rows: len(panels), Cols: 1, PadY: margin}, draw.Crop(page, 0, 0, 0, -key.height))
	for i, row := range panels {
		row[0].Draw(places[i][0])
	}
	var encoded bytes.Buffer
	if _, err := canvas.WriteTo(&encoded); err != nil {
		return nil, err
	}
	return marked(encoded.Bytes()), nil
}

// withCommonFonts names stand-ins of the same widths, since a viewer that lacks the font would use one with serifs.
func withCommonFonts(svg []byte) []byte {
	const font = `style="font-family:Liberation Sans`
	return bytes.ReplaceAll(svg, []byte(font), []byte(font+",Arial,Helvetica,sans-serif"))
}

func panel(results []*sim.Result, channel sim.Channel, legend sim.Legend) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.Padding = caption(legend.Title(channel)), 3
	for _, style := range []*text.Style{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label} {
		style.Font = lettering(color.Black).Font
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks{most: 12}, roundTicks{most: 5}
	p.X.Tick.Length, p.Y.Tick.Length = 3, 3
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 225}, color.Gray{Y: 225}
	p.Add(grid)
	// The first run goes on top.
	for run, result := range slices.Backward(results) {
		line := newTrace(result.Values(channel), channel, legend[channel], styleOf(run))
		line.failed, line.noteRow = result.Fault != nil, run
		p.Add(line)
	}
	if channel.Bool {
		p.Y.Min, p.Y.Max = -0.1, 1.1
		p.Y.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: "off"}, {Value: 1, Label: "on"}}
	}
	return p
}

// A key names the lines, in rows above the panels.
type key struct {
	entries []keyEntry
	height  vg.Length
}

type keyEntry struct {
	name  string
	style draw.LineStyle
	at    vg.Point // right and down from the top left corner
}

const (
	sampleWidth vg.Length = 18
	widerFont   vg.Length = 1.15 // an SVG's viewer may have only such a one
)

func layOutKey(results []*sim.Result) (k key) {
	var at vg.Point
	for run, result := range results {
		if result.Name == "" {
			continue
		}
		name := caption(result.Name)
		if result.Fault != nil {
			name += " (failed)"
		}
		width := sampleWidth + lettering(color.Black).Width(name)*widerFont + 2*margin
		if at.X > 0 && at.X+width > plotWidth-2*margin {
			at = vg.Point{Y: at.Y + keyHeight}
		}
		k.entries, k.height = append(k.entries, keyEntry{name, styleOf(run), at}), at.Y+keyHeight
		at.X += width
	}
	return k
}

func (k key) draw(page draw.Canvas) {
	style := lettering(color.Black)
	style.YAlign = text.YCenter
	for _, entry := range k.entries {
		x, y := page.Min.X+entry.at.X, page.Max.Y-entry.at.Y-textSize/2
		page.StrokeLine2(entry.style, x, y, x+sampleWidth, y)
		page.FillText(style, vg.Point{X: x + sampleWidth + margin/2, Y: y}, entry.name)
	}
}
