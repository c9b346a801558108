package stormworks

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// picture spells a canvas with # for a bright pixel, + for a dim one, and a space between rows.
func picture(c *Canvas) string {
	var rows []string
	width, height := c.Size()
	for y := range height {
		row := ""
		for x := range width {
			row += string(".+#"[(int(c.Image().RGBAAt(x, y).R)+127)/160])
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func TestCanvasShapes(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, test := range []struct {
		name string
		draw func(*Canvas)
		want string
	}{
		{"a line stops short of its end", func(c *Canvas) {
			c.Line(maths.Vec2{X: 0, Y: 0}, maths.Vec2{X: 4, Y: 0})
			c.Line(maths.Vec2{X: 4, Y: 4}, maths.Vec2{X: 4, Y: 1})
		},
			"####. ..... ....# ....# ....#"},
		{"a huge line", func(c *Canvas) { c.Line(maths.Vec2{X: -1e12, Y: -1e12}, maths.Vec2{X: 1e12, Y: 1e12}) }, "#.... .#... ..#.. ...#. ....#"},
		{"an outline", func(c *Canvas) { c.Rect(maths.Vec2{X: 1, Y: 1}, maths.Vec2{X: 3, Y: 2}, false) }, "..... .#### .#..# .#### ....."},
		{"a fill", func(c *Canvas) { c.Rect(maths.Vec2{X: 4, Y: 3}, maths.Vec2{X: -3, Y: -2}, true) }, "..... .###. .###. ..... ....."},
		{"a ring", func(c *Canvas) { c.Circle(maths.Vec2{X: 2, Y: 2}, 2, false) }, ".###. #...# #...# #...# .###."},
		{"a disc", func(c *Canvas) { c.Circle(maths.Vec2{X: 2, Y: 2}, 2, true) }, ".##.. ####. ####. .##.. ....."},
		{"a triangle", func(c *Canvas) {
			c.Triangle(maths.Vec2{X: 0, Y: 0}, maths.Vec2{X: 0, Y: 4}, maths.Vec2{X: 4, Y: 0}, true)
		}, "###.. ##... #.... ..... ....."},
		{"a shared edge is blended once", func(c *Canvas) {
			c.SetColor(color.NRGBA{255, 0, 0, 150})
			c.Triangle(maths.Vec2{X: 0, Y: 0}, maths.Vec2{X: 0, Y: 4}, maths.Vec2{X: 4, Y: 0}, true)
			c.Triangle(maths.Vec2{X: 4, Y: 4}, maths.Vec2{X: 0, Y: 4}, maths.Vec2{X: 4, Y: 0}, true)
		}, "++++. ++++. ++++. ++++. ....."},
		{"a small letter", func(c *Canvas) { c.Text(maths.Vec2{X: 1, Y: 0}, "f") }, ".#### .#... .###. .#... .#..."},
		{"a box aligned to the bottom right", func(c *Canvas) {
			c.TextBox(maths.Vec2{X: -6, Y: -9}, maths.Vec2{X: 11, Y: 14}, "AB CL", maths.Vec2{X: 1, Y: 1})
		},
			".#... .#... .#... .#... .####"},
		{"a map is ocean", func(c *Canvas) { c.SetMapColor("Ocean", color.NRGBA{99, 0, 0, 255}); c.Map(maths.Vec2{}, 1) },
			"+++++ +++++ +++++ +++++ +++++"},
		{"what is not finite draws nothing, and ends", func(c *Canvas) {
			for _, p := range []maths.Vec2{{X: nan, Y: 1}, {X: 1, Y: nan}, {X: inf, Y: inf}, {X: 1e300, Y: -1e300}} {
				c.Line(p, p.Scale(2))
				c.Circle(p, nan, true)
				c.Rect(p, p, true)
				c.Triangle(p, p, p, false)
				c.TextBox(p, p, "é \x00~", p)
			}
		}, "..... ..... ..... ..... ....."},
	} {
		canvas := NewCanvas(5, 5)
		if test.draw(canvas); picture(canvas) != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, picture(canvas), test.want)
		}
	}
}

func TestCirclesArePolygons(t *testing.T) {
	for radius, sides := range map[float64]float64{10: 8, 17: 8, 25: 12, 200: 16} {
		canvas := NewCanvas(420, 420)
		canvas.Circle(maths.Vec2{X: 210, Y: 210}, radius, true)
		// A disc would cover 11%, 5% and 3% more than these.
		area, want := float64(strings.Count(picture(canvas), "#")), sides/2*radius*radius*math.Sin(2*math.Pi/sides)
		if math.Abs(area-want) > 0.02*want {
			t.Errorf("a radius of %v covers %v pixels, want about %.0f", radius, area, want)
		}
	}
}

func TestEachGlyphIsDistinct(t *testing.T) {
	seen := map[string]string{}
	for r := ' '; r <= '~'+1; r++ {
		canvas, letter := NewCanvas(glyphWidth, glyphHeight), strings.ToUpper(string(r))
		canvas.Text(maths.Vec2{}, string(r))
		if other, ok := seen[picture(canvas)]; ok && other != letter {
			t.Errorf("%q looks like %q", r, other)
		}
		seen[picture(canvas)] = letter
	}
}
