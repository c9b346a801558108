package rt

import "image/color"

// A Screen is a Stormworks monitor, which gets a controller's draw calls. Positions
// are in pixels from the top left corner, and may be fractional, far outside or NaN.
// [Canvas] is one that paints an image.
type Screen interface {
	Size() (width, height int)
	SetColor(c color.NRGBA)
	// Clear covers the screen with the current colour.
	Clear()
	Line(from, to Vec2)
	Circle(centre Vec2, radius float64, filled bool)
	Rect(corner, size Vec2, filled bool)
	Triangle(a, b, c Vec2, filled bool)
	Text(corner Vec2, text string)
	// TextBox wraps text to a box. Each alignment is -1 for left or top, 0 for the middle or 1.
	TextBox(corner, size Vec2, text string, align Vec2)
	// Map draws the world around centre, in metres, with zoom kilometres across the screen.
	Map(centre Vec2, zoom float64)
	// SetMapColor colours Ocean, Shallows, Land, Grass, Sand, Snow, Rock or Gravel.
	SetMapColor(terrain string, c color.NRGBA)
}
