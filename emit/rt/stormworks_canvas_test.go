package rt

import (
	"image/color"
	"math"
	"strings"
	"testing"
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
		{"a line stops short of its end", func(c *Canvas) { c.Line(Vec2{0, 0}, Vec2{4, 0}); c.Line(Vec2{4, 4}, Vec2{4, 1}) },
			"####. ..... ....# ....# ....#"},
		{"a huge line", func(c *Canvas) { c.Line(Vec2{-1e12, -1e12}, Vec2{1e12, 1e12}) }, "#.... .#... ..#.. ...#. ....#"},
		{"an outline", func(c *Canvas) { c.Rect(Vec2{1, 1}, Vec2{3, 2}, false) }, "..... .#### .#..# .#### ....."},
		{"a fill", func(c *Canvas) { c.Rect(Vec2{4, 3}, Vec2{-3, -2}, true) }, "..... .###. .###. ..... ....."},
		{"a ring", func(c *Canvas) { c.Circle(Vec2{2, 2}, 2, false) }, ".###. #...# #...# #...# .###."},
		{"a disc", func(c *Canvas) { c.Circle(Vec2{2, 2}, 2, true) }, ".##.. ####. ####. .##.. ....."},
		{"a triangle", func(c *Canvas) { c.Triangle(Vec2{0, 0}, Vec2{0, 4}, Vec2{4, 0}, true) }, "###.. ##... #.... ..... ....."},
		{"a shared edge is blended once", func(c *Canvas) {
			c.SetColor(color.NRGBA{255, 0, 0, 150})
			c.Triangle(Vec2{0, 0}, Vec2{0, 4}, Vec2{4, 0}, true)
			c.Triangle(Vec2{4, 4}, Vec2{0, 4}, Vec2{4, 0}, true)
		}, "++++. ++++. ++++. ++++. ....."},
		{"a small letter", func(c *Canvas) { c.Text(Vec2{1, 0}, "f") }, ".#### .#... .###. .#... .#..."},
		{"a box aligned to the bottom right", func(c *Canvas) { c.TextBox(Vec2{-6, -9}, Vec2{11, 14}, "AB CL", Vec2{1, 1}) },
			".#... .#... .#... .#... .####"},
		{"a map is ocean", func(c *Canvas) { c.SetMapColor("Ocean", color.NRGBA{99, 0, 0, 255}); c.Map(Vec2{}, 1) },
			"+++++ +++++ +++++ +++++ +++++"},
		{"what is not finite draws nothing, and ends", func(c *Canvas) {
			for _, p := range []Vec2{{nan, 1}, {1, nan}, {inf, inf}, {1e300, -1e300}} {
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

func TestEachGlyphIsDistinct(t *testing.T) {
	seen := map[string]string{}
	for r := ' '; r <= '~'+1; r++ {
		canvas, letter := NewCanvas(glyphWidth, glyphHeight), strings.ToUpper(string(r))
		canvas.Text(Vec2{}, string(r))
		if other, ok := seen[picture(canvas)]; ok && other != letter {
			t.Errorf("%q looks like %q", r, other)
		}
		seen[picture(canvas)] = letter
	}
}
