package stormworks

import (
	"image"
	"image/color"
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// A Canvas is a [Screen] that paints an image. It shows what a script draws where,
// but does not match the game pixel for pixel: the font is its own, colours get no
// gamma, and a map is all ocean.
type Canvas struct {
	image      *image.RGBA
	ink, ocean color.NRGBA
}

// NewCanvas returns a black canvas. A monitor has 32 pixels to the block.
func NewCanvas(width, height int) *Canvas {
	c := &Canvas{image: image.NewRGBA(image.Rect(0, 0, width, height))}
	c.Reset()
	return c
}

// Reset makes the canvas black and the colour white, as the game does before each frame.
func (c *Canvas) Reset() {
	c.ink = color.NRGBA{A: 255}
	c.Clear()
	c.ink, c.ocean = color.NRGBA{255, 255, 255, 255}, color.NRGBA{16, 48, 72, 255}
}

// Image returns the canvas's pixels, which later calls change.
func (c *Canvas) Image() *image.RGBA { return c.image }

// Size implements [Screen].
func (c *Canvas) Size() (width, height int) { return c.image.Rect.Dx(), c.image.Rect.Dy() }

// SetColor implements [Screen].
func (c *Canvas) SetColor(ink color.NRGBA) { c.ink = ink }

// Clear implements [Screen].
func (c *Canvas) Clear() {
	c.paint(func(maths.Vec2) bool { return true }, maths.Vec2{}, maths.Vec2{X: math.Inf(1), Y: math.Inf(1)})
}

// Line implements [Screen]. As in the game, it leaves out the last pixel.
func (c *Canvas) Line(from, to maths.Vec2) {
	span := to.Sub(from)
	width, height := c.Size()
	if math.Abs(span.X) >= math.Abs(span.Y) {
		stepAlong(from, to, width, c.plot)
	} else {
		stepAlong(maths.Vec2{X: from.Y, Y: from.X}, maths.Vec2{X: to.Y, Y: to.X}, height, func(y, x float64) { c.plot(x, y) })
	}
}

// stepAlong visits a pixel for each column that a shallow line crosses, from 0 up to limit. It follows
// the graphics card: a pixel is drawn if the line leaves the diamond within it, so joined lines have no gap.
func stepAlong(from, to maths.Vec2, limit int, visit func(x, y float64)) {
	left, right := min(from.X, to.X), max(from.X, to.X)
	slope := (to.Y - from.Y) / (to.X - from.X)
	for x := max(math.Floor(left), 0); x <= min(math.Ceil(right), float64(limit)); x++ {
		y := math.Floor(from.Y + float64((min(max(x, left), right)-from.X)*slope) + 0.5)
		inDiamond := func(p maths.Vec2) bool { return math.Abs(p.X-x)+math.Abs(p.Y-y) < 0.5 }
		if touches := left <= x && x <= right || inDiamond(from); touches && !inDiamond(to) {
			visit(x, y)
		}
	}
}

// Circle implements [Screen]. As in the game, it is a polygon of 8 to 16 sides, with a corner on the right.
func (c *Canvas) Circle(centre maths.Vec2, radius float64, filled bool) {
	const fewestSides, mostSides = 8, 16
	if math.IsNaN(radius) {
		return
	}
	corners := make([]maths.Vec2, int(min(mostSides, max(fewestSides, math.Abs(radius)/2))))
	for i := range corners {
		angle := 2 * math.Pi * float64(i) / float64(len(corners))
		corner := centre.Add(maths.Vec2{X: maths.Cos(angle), Y: maths.Sin(angle)}.Scale(radius))
		corners[i] = maths.Vec2{X: snapped(corner.X), Y: snapped(corner.Y)}
	}
	if filled {
		c.fill(corners...)
	} else {
		c.outline(corners...)
	}
}

// snapped rounds to the graphics card's grid, so that a corner on a pixel's edge does not slip off it.
func snapped(x float64) float64 {
	const stepsPerPixel = 256
	return math.Round(x*stepsPerPixel) / stepsPerPixel
}

// Rect implements [Screen]. As in the game, an outline is a pixel wider and higher than a fill.
func (c *Canvas) Rect(corner, size maths.Vec2, filled bool) {
	far := corner.Add(size)
	if !filled {
		c.outline(corner, maths.Vec2{X: far.X, Y: corner.Y}, far, maths.Vec2{X: corner.X, Y: far.Y})
		return
	}
	between := func(x, a, b float64) bool { return min(a, b) <= x && x < max(a, b) }
	c.paint(func(p maths.Vec2) bool { return between(p.X, corner.X, far.X) && between(p.Y, corner.Y, far.Y) }, corner, far)
}

// Triangle implements [Screen]. Of two that share an edge, just one paints the pixels on it.
func (c *Canvas) Triangle(p, q, r maths.Vec2, filled bool) {
	if !filled {
		c.outline(p, q, r)
		return
	}
	if q.Sub(p).Cross(r.Sub(p)) < 0 {
		q, r = r, q
	}
	c.fill(p, q, r)
}

// fill paints a convex polygon whose corners go clockwise on the screen.
func (c *Canvas) fill(corners ...maths.Vec2) {
	c.paint(func(v maths.Vec2) bool {
		from := corners[len(corners)-1]
		for _, to := range corners {
			if !insideEdge(v, from, to) {
				return false
			}
			from = to
		}
		return true
	}, corners...)
}

func insideEdge(v, from, to maths.Vec2) bool {
	side := from.Sub(v).Cross(to.Sub(v))
	return side > 0 || side == 0 && (to.Y < from.Y || to.Y == from.Y && to.X > from.X)
}

// Map implements [Screen].
func (c *Canvas) Map(maths.Vec2, float64) {
	ink := c.ink
	c.ink = c.ocean
	c.Clear()
	c.ink = ink
}

// SetMapColor implements [Screen].
func (c *Canvas) SetMapColor(terrain string, ink color.NRGBA) {
	if terrain == "Ocean" {
		c.ocean = ink
	}
}

func (c *Canvas) outline(corners ...maths.Vec2) {
	for i, corner := range corners {
		c.Line(corner, corners[(i+1)%len(corners)])
	}
}

// paint inks the pixels whose centres are covered, within the box around some points.
func (c *Canvas) paint(covers func(centre maths.Vec2) bool, around ...maths.Vec2) {
	low, high := around[0], around[0]
	for _, p := range around {
		low, high = maths.Vec2{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, maths.Vec2{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	width, height := c.Size()
	for y := max(math.Floor(low.Y), 0); y < min(high.Y, float64(height)); y++ {
		for x := max(math.Floor(low.X), 0); x < min(high.X, float64(width)); x++ {
			if covers(maths.Vec2{X: x + 0.5, Y: y + 0.5}) {
				c.plot(x, y)
			}
		}
	}
}

// plot blends the ink into the pixel that holds a point.
func (c *Canvas) plot(x, y float64) {
	width, height := c.Size()
	if !(x >= 0 && x < float64(width) && y >= 0 && y < float64(height)) {
		return
	}
	pixel, alpha := c.image.Pix[c.image.PixOffset(int(x), int(y)):], int(c.ink.A)
	for i, ink := range [...]uint8{c.ink.R, c.ink.G, c.ink.B} {
		pixel[i] = uint8((int(ink)*alpha + int(pixel[i])*(255-alpha) + 127) / 255)
	}
	pixel[3] = 255
}
