package stormworks

import (
	"math"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// Text has the game's spacing, so that a script's layout holds.
const (
	glyphWidth, glyphHeight = 4, 5
	glyphAdvance            = glyphWidth + 1
	lineAdvance             = glyphHeight + 1
	glyphsPerRow            = 18
)

// fontSheet draws printable ASCII in order, less the small letters. The last glyph stands for all else.
var fontSheet = [...]string{
	".... .#.. #.#. .#.# .### #..# .#.. .#.. ..#. .#.. #.#. .... .... .... .... ...# .##. ..#.",
	".... .#.. #.#. #### ##.. ..#. #.#. .#.. .#.. ..#. .#.. .#.. .... .... .... ..#. #.## .##.",
	".... .#.. .... .#.# .##. .##. .#.. .... .#.. ..#. #.#. ###. .... ###. .... .##. #..# ..#.",
	".... .... .... #### ..## .#.. #.#. .... .#.. ..#. .... .#.. .#.. .... .... .#.. ##.# ..#.",
	".... .#.. .... #.#. ###. #..# .#.# .... ..#. .#.. .... .... #... .... .#.. #... .##. .###",

	"###. ###. #.#. #### .##. #### .##. .##. .... .... ..#. .... .#.. ###. .##. .##. ###. .###",
	"...# ...# #.#. #... #... ...# #..# #..# .#.. .#.. .#.. #### ..#. ...# #..# #..# #..# #...",
	".##. .##. #### ###. ###. ..#. .##. .### .... .... #... .... ...# .##. #.## #### ###. #...",
	"#... ...# ..#. ...# #..# .#.. #..# ...# .#.. .#.. .#.. #### ..#. .... #... #..# #..# #...",
	"#### ###. ..#. ###. .##. .#.. .##. .##. .... #... ..#. .... .#.. .#.. .### #..# ###. .###",

	"###. #### #### .### #..# ###. ..## #..# #... #..# #..# .##. ###. .##. ###. .### #### #..#",
	"#..# #... #... #... #..# .#.. ...# #.#. #... #### ##.# #..# #..# #..# #..# #... .#.. #..#",
	"#..# ###. ###. #.## #### .#.. ...# ##.. #... #### #.## #..# ###. #..# ###. .##. .#.. #..#",
	"#..# #... #... #..# #..# .#.. #..# #.#. #... #..# #..# #..# #... #.#. #.#. ...# .#.. #..#",
	"###. #### #... .### #..# ###. .##. #..# #### #..# #..# .##. #... .#.# #..# ###. .#.. .##.",

	"#..# #..# #..# #.#. #### .##. #... .##. .#.. .... .#.. ..## .#.. ##.. .... ####",
	"#..# #..# #..# #.#. ..#. .#.. .#.. ..#. #.#. .... ..#. ..#. .#.. .#.. .#.# #..#",
	"#.#. #### .##. .#.. .#.. .#.. .##. ..#. .... .... .... .#.. .#.. ..#. #.#. #..#",
	"#.#. #### #..# .#.. #... .#.. ..#. ..#. .... .... .... ..#. .#.. .#.. .... #..#",
	".#.. #..# #..# .#.. #### .##. ...# .##. .... #### .... ..## .#.. ##.. .... ####",
}

// glyphIndex returns a character's place on the sheet. Like the game, it has only capitals.
func glyphIndex(r rune) int {
	const letters = 26
	switch {
	case r < ' ' || r > '~':
		return '~' + 1 - letters - ' '
	case r > 'z':
		return int(r - letters - ' ')
	case r >= 'a':
		return int(r - 'a' + 'A' - ' ')
	}
	return int(r - ' ')
}

// Text implements [Screen].
func (c *Canvas) Text(corner maths.Vec2, text string) {
	pen := corner
	for _, r := range text {
		if r == '\n' {
			pen = maths.Vec2{X: corner.X, Y: pen.Y + lineAdvance}
			continue
		}
		index := glyphIndex(r)
		for y, row := range fontSheet[index/glyphsPerRow*glyphHeight:][:glyphHeight] {
			for x, dot := range row[index%glyphsPerRow*glyphAdvance:][:glyphWidth] {
				if dot == '#' {
					c.plot(pen.X+float64(x), pen.Y+float64(y))
				}
			}
		}
		pen.X += glyphAdvance
	}
}

// TextBox implements [Screen].
func (c *Canvas) TextBox(corner, size maths.Vec2, text string, align maths.Vec2) {
	columns := int(maths.Max(1, maths.Min((size.X+1)/glyphAdvance, math.MaxInt16)))
	lines := wrapText(text, columns)
	offset := func(room float64, used int, align float64) float64 {
		switch spare := room - float64(used-1); {
		case align < 0:
			return 0
		case align > 0:
			return math.Floor(spare)
		default:
			return math.Floor(spare / 2)
		}
	}
	top := corner.Y + offset(size.Y, len(lines)*lineAdvance, align.Y)
	for i, line := range lines {
		left := corner.X + offset(size.X, len(line)*glyphAdvance, align.X)
		c.Text(maths.Vec2{X: left, Y: top + float64(i*lineAdvance)}, string(line))
	}
}

// wrapText breaks text at spaces, or within a word that is longer than a line.
func wrapText(text string, columns int) (lines [][]rune) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		rest := []rune(paragraph)
		for len(rest) > columns {
			end := columns
			for end > 0 && rest[end] != ' ' {
				end--
			}
			if end == 0 {
				lines, rest = append(lines, rest[:columns]), rest[columns:]
			} else {
				lines, rest = append(lines, rest[:end]), rest[end+1:]
			}
		}
		lines = append(lines, rest)
	}
	return lines
}
