package axes

import (
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

const letters = "xyz"

// axisOf returns 0, 1 or 2 for the letter of an axis in either case, and -1 for any other.
func axisOf(letter byte) int { return strings.IndexByte(letters, letter|0x20) }

// respelled returns a name with the letter at a position changed to another axis.
func respelled(text string, position, axis int) string {
	return text[:position] + string(letters[axis]&^0x20|text[position]&0x20) + text[position+1:]
}

// axisPosition returns the one position at which two names differ, if they have an axis there, or else -1.
func axisPosition(a, b string) int {
	position := -1
	for i := 0; len(a) == len(b) && i < len(a); i++ {
		if a[i] == b[i] {
			continue
		}
		if position >= 0 || axisOf(a[i]) < 0 || axisOf(b[i]) < 0 || axisOf(a[i]) == axisOf(b[i]) {
			return -1
		}
		position = i
	}
	return position
}

var (
	toHeight = strings.NewReplacer("width", "height", "Width", "Height", "WIDTH", "HEIGHT")
	toWidth  = strings.NewReplacer("height", "width", "Height", "Width", "HEIGHT", "WIDTH")
)

// otherSize returns the name of the height that goes with a width, for axis 0, or the reverse. Any other name stays as it is.
func otherSize(name string, axis int) string {
	last := len(name) - 1
	if last >= 0 && name[last]|0x20 == "wh"[axis] && (last == 0 || name[last] < 'a' || name[last-1] == '_') {
		return name[:last] + string("hw"[axis]&^0x20|name[last]&0x20)
	}
	return [...]*strings.Replacer{toHeight, toWidth}[axis].Replace(name)
}

// axesOf returns the axes of two names that differ, if they are twins.
func axesOf(a, b string) (axes [2]int, areTwins bool) {
	if position := axisPosition(a, b); position >= 0 {
		return [2]int{axisOf(a[position]), axisOf(b[position])}, true
	} else if otherSize(a, 0) == b {
		return [2]int{0, 1}, true
	}
	return [2]int{1, 0}, otherSize(b, 0) == a
}

// twinOf returns what a token of one axis is called for another, if the program has that name.
func (c *checker) twinOf(t token, from, to int) (twin string, isSize bool) {
	for position := range len(t.text) {
		if axisOf(t.text[position]) == from && c.hasName(t.node, respelled(t.text, position, to)) {
			return respelled(t.text, position, to), false
		}
	}
	if from+to == 1 {
		if twin := otherSize(t.text, from); twin != t.text && c.hasName(t.node, twin) {
			return twin, true
		}
	}
	return "", false
}

// hasName reports whether a text could stand in place of a variable, a key or a string.
func (c *checker) hasName(at parse.Node, text string) bool {
	if _, isVariable := at.(*parse.Name); isVariable {
		return c.place(at).Knows(text) || c.program.Mentions(c.file, text).Has(analyze.GlobalRead)
	}
	if len(text) == 1 && axisOf(text[0]) >= 0 {
		return true
	}
	if c.keys == nil {
		c.keys = map[string]bool{}
		parse.Walk(c.file.Main.Body, func(n parse.Node) bool {
			if key, ok := n.(*parse.String); ok {
				c.keys[key.Value] = true
			}
			return true
		})
	}
	return c.keys[text]
}
