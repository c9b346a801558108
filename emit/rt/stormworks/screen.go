package stormworks

import (
	"image/color"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// A Screen is a Stormworks monitor, which gets a controller's draw calls. Positions
// are in pixels from the top left corner, and may be fractional, far outside or NaN.
// [Canvas] is one that paints an image.
type Screen interface {
	Size() (width, height int)
	SetColor(c color.NRGBA)
	// Clear covers the screen with the current colour.
	Clear()
	Line(from, to maths.Vec2)
	Circle(centre maths.Vec2, radius float64, filled bool)
	Rect(corner, size maths.Vec2, filled bool)
	Triangle(a, b, c maths.Vec2, filled bool)
	Text(corner maths.Vec2, text string)
	// TextBox wraps text to a box. Each alignment is -1 for left or top, 0 for the middle or 1.
	TextBox(corner, size maths.Vec2, text string, align maths.Vec2)
	// Map draws the world around centre, in metres, with zoom kilometres across the screen.
	Map(centre maths.Vec2, zoom float64)
	// SetMapColor colours Ocean, Shallows, Land, Grass, Sand, Snow, Rock or Gravel.
	SetMapColor(terrain string, c color.NRGBA)
}

// gameArguments are those of the longest function of the game.
type gameArguments [7]lua.Value

func gameArgumentsOf(l *lua.State, n int, a, b, c, d lua.Value) gameArguments {
	return gameArguments{a, b, c, d, l.Arg(4, n), l.Arg(5, n), l.Arg(6, n)}
}

func (a gameArguments) number(i int) float64   { return gameNumber(a[i]) }
func (a gameArguments) point(i int) maths.Vec2 { return maths.Vec2{X: a.number(i), Y: a.number(i + 1)} }

func (a gameArguments) numberOr(i int, missing float64) float64 {
	if a[i].IsNil() {
		return missing
	}
	return a.number(i)
}

func (a gameArguments) color() color.NRGBA {
	part := func(x float64) uint8 { return uint8(maths.Min(255, maths.Max(0, x))) }
	return color.NRGBA{part(a.number(0)), part(a.number(1)), part(a.number(2)), part(a.numberOr(3, 255))}
}

// hasScreen reports whether there is a screen to draw on. What the game does at a script's
// top level and in httpReply is not known, so there a call does nothing.
func (c *Controller) hasScreen(l *lua.State, function string) bool {
	if c.ticking {
		panic(l.Fault("screen." + function + " cannot be called in onTick: call it in onDraw"))
	}
	return c.screen != nil
}

func (c *Controller) screenFunctions() []gameFunction {
	size := func(name string, axis int) gameFunction {
		return gameFunction{name, func(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
			var size [2]int
			if c.hasScreen(l, name) {
				size[0], size[1] = c.screen.Size()
			}
			return lua.Float(float64(size[axis])), 1
		}}
	}
	functions := []gameFunction{size("getWidth", 0), size("getHeight", 1)}
	add := func(name string, draw func(Screen, gameArguments)) {
		functions = append(functions, gameFunction{name, func(l *lua.State, n int, v0, v1, v2, v3 lua.Value) (lua.Value, int) {
			if c.hasScreen(l, name) {
				draw(c.screen, gameArgumentsOf(l, n, v0, v1, v2, v3))
			}
			return lua.Nil, 0
		}})
	}
	add("setColor", func(s Screen, a gameArguments) { s.SetColor(a.color()) })
	add("drawClear", func(s Screen, _ gameArguments) { s.Clear() })
	add("drawLine", func(s Screen, a gameArguments) { s.Line(a.point(0), a.point(2)) })
	for _, suffix := range [...]string{"", "F"} {
		filled := suffix != ""
		add("drawCircle"+suffix, func(s Screen, a gameArguments) { s.Circle(a.point(0), a.number(2), filled) })
		add("drawRect"+suffix, func(s Screen, a gameArguments) { s.Rect(a.point(0), a.point(2), filled) })
		add("drawTriangle"+suffix, func(s Screen, a gameArguments) { s.Triangle(a.point(0), a.point(2), a.point(4), filled) })
	}
	add("drawText", func(s Screen, a gameArguments) { s.Text(a.point(0), gameText(a[2])) })
	add("drawTextBox", func(s Screen, a gameArguments) {
		s.TextBox(a.point(0), a.point(2), gameText(a[4]), maths.Vec2{X: a.numberOr(5, -1), Y: a.numberOr(6, -1)})
	})
	add("drawMap", func(s Screen, a gameArguments) { s.Map(a.point(0), a.number(2)) })
	for _, terrain := range [...]string{"Ocean", "Shallows", "Land", "Grass", "Sand", "Snow", "Rock", "Gravel"} {
		add("setMapColor"+terrain, func(s Screen, a gameArguments) { s.SetMapColor(terrain, a.color()) })
	}
	return functions
}

// Both take the map's centre, its zoom, the screen's size and a point. North is up.
var mapFunctions = []gameFunction{
	mapFunction("screenToMap", func(centre, middle, pixel maths.Vec2, metresPerPixel float64) maths.Vec2 {
		return centre.Add(maths.Vec2{X: pixel.X - middle.X, Y: middle.Y - pixel.Y}.Scale(metresPerPixel))
	}),
	mapFunction("mapToScreen", func(centre, middle, place maths.Vec2, metresPerPixel float64) maths.Vec2 {
		return middle.Add(maths.Vec2{X: (place.X - centre.X) / metresPerPixel, Y: (centre.Y - place.Y) / metresPerPixel})
	}),
}

func mapFunction(name string, convert func(centre, middle, point maths.Vec2, metresPerPixel float64) maths.Vec2) gameFunction {
	return gameFunction{name, func(l *lua.State, n int, v0, v1, v2, v3 lua.Value) (lua.Value, int) {
		a := gameArgumentsOf(l, n, v0, v1, v2, v3)
		result := convert(a.point(0), a.point(3).Scale(0.5), a.point(5), a.number(2)*1000/a.number(3))
		return l.Return(lua.Float(result.X), lua.Float(result.Y))
	}}
}
