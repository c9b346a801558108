package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/png"
	"math"

	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
)

// How many pixels the longer side of a picture is brought up to.
const (
	legiblePNG = 512
	legibleGIF = 256
)

// A wall shows the monitors of several runs in a grid, each enlarged by a whole factor so that its pixels stay sharp.
type wall struct {
	screen, grid image.Point
	factor       int
}

const wallGap = 2

var wallColor = color.RGBA{128, 128, 128, 255}

func newWall(screen image.Point, runs, legible int) wall {
	columns := int(math.Ceil(math.Sqrt(float64(runs))))
	w := wall{screen: screen, grid: image.Pt(columns, (runs+columns-1)/columns)}
	w.factor = (legible-1)/max(w.size().X, w.size().Y) + 1
	return w
}

// size is that before enlarging.
func (w wall) size() image.Point {
	return image.Pt(w.grid.X*(w.screen.X+wallGap)-wallGap, w.grid.Y*(w.screen.Y+wallGap)-wallGap)
}

// frame joins a frame of each run. A run that ended sooner shows its last.
func (w wall) frame(results []*sim.Result, index int) *image.RGBA {
	joined := image.NewRGBA(image.Rectangle{Max: w.size()})
	draw.Draw(joined, joined.Rect, image.NewUniform(wallColor), image.Point{}, draw.Src)
	for i, result := range results {
		if len(result.Frames) > 0 {
			corner := image.Pt(i%w.grid.X*(w.screen.X+wallGap), i/w.grid.X*(w.screen.Y+wallGap))
			frame := result.Frames[min(index, len(result.Frames)-1)]
			draw.Draw(joined, frame.Rect.Add(corner), frame, image.Point{}, draw.Src)
		}
	}
	return joined
}

// enlarge fills large from small, which are rows of pixels of some bytes each.
func (w wall) enlarge(large, small []byte, pixelSize int) {
	size := w.size()
	for y := range size.Y * w.factor {
		for x := range size.X * w.factor {
			from := (y/w.factor*size.X + x/w.factor) * pixelSize
			large = large[copy(large, small[from:from+pixelSize]):]
		}
	}
}

func (w wall) bounds() image.Rectangle { return image.Rectangle{Max: w.size().Mul(w.factor)} }

// Frames is the number of frames that the longest of some runs kept.
func Frames(results []*sim.Result) (most int) {
	for _, result := range results {
		most = max(most, len(result.Frames))
	}
	return most
}

// PNG returns the monitor's last frame.
func PNG(results []*sim.Result, screen image.Point) ([]byte, error) {
	w := newWall(screen, len(results), legiblePNG)
	large := image.NewRGBA(w.bounds())
	w.enlarge(large.Pix, w.frame(results, Frames(results)-1).Pix, 4)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, large); err != nil {
		return nil, err
	}
	return markedPNG(encoded.Bytes()), nil
}

const (
	// A GIF counts hundredths of a second, and three ticks are the fewest that make a whole number of them.
	realTimeTicks = 3
	frameDelay    = 100 * realTimeTicks / sim.TicksPerSecond

	// The frames are all in memory at once. A minute of one monitor of the game's fits.
	mostFrames = 1200
	mostPixels = 120 << 20
)

// TicksPerFrame returns how often a GIF of some runs takes a frame, and how many times faster than life it then plays.
func TicksPerFrame(ticks, runs int, screen image.Point) (every, speed int) {
	size := newWall(screen, runs, legibleGIF).bounds().Size()
	frames := max(1, min(mostFrames, mostPixels/(size.X*size.Y)))
	speed = (ticks-1)/(frames*realTimeTicks) + 1
	return speed * realTimeTicks, speed
}

// GIF returns the monitor's frames as a loop.
func GIF(results []*sim.Result, screen image.Point) ([]byte, error) {
	w := newWall(screen, len(results), legibleGIF)
	var film gif.GIF
	var last *image.RGBA
	for index := range Frames(results) {
		frame := w.frame(results, index)
		if last != nil && bytes.Equal(frame.Pix, last.Pix) {
			film.Delay[len(film.Delay)-1] += frameDelay
			continue
		}
		small := paletted(frame)
		large := image.NewPaletted(w.bounds(), small.Palette)
		w.enlarge(large.Pix, small.Pix, 1)
		film.Image, film.Delay, last = append(film.Image, large), append(film.Delay, frameDelay), frame
	}
	var encoded bytes.Buffer
	if err := gif.EncodeAll(&encoded, &film); err != nil {
		return nil, err
	}
	return markedGIF(encoded.Bytes()), nil
}

// paletted keeps a frame's exact colours, unless it has more than a GIF can hold.
func paletted(frame *image.RGBA) *image.Paletted {
	const mostColors = 256
	small, indexes := image.NewPaletted(frame.Rect, nil), map[color.RGBA]uint8{}
	for i := range small.Pix {
		pixel := frame.RGBAAt(i%frame.Rect.Dx(), i/frame.Rect.Dx())
		index, known := indexes[pixel]
		if !known && len(indexes) == mostColors {
			small.Palette = palette.Plan9
			draw.Draw(small, small.Rect, frame, image.Point{}, draw.Src)
			break
		} else if !known {
			index = uint8(len(indexes))
			indexes[pixel], small.Palette = index, append(small.Palette, pixel)
		}
		small.Pix[i] = index
	}
	return small
}
