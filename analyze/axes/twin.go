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

// A family is the words that stand for the axes in names, other than their letters.
type family []string

var (
	sizes    = family{"width", "height"}
	families = [...]family{sizes, {"w", "h"}, {"pitch", "yaw", "roll"}, {"p", "y", "r"}}
)

// respelled returns a name with the word for one axis changed to that for another. Any other name stays as it is.
func (f family) respelled(name string, from, to int) string {
	if max(from, to) >= len(f) {
		return name
	}
	i := strings.LastIndex(strings.ToLower(name), f[from])
	isLetter, end := len(f[from]) == 1, i+len(f[from])
	if i < 0 || end > len(name) || isLetter && (end < len(name) || i > 0 && (len(f) > 2 || name[i] >= 'a' && name[i-1] != '_')) {
		return name
	}
	word := f[to]
	if name[end-1] < 'a' {
		word = strings.ToUpper(word)
	} else if name[i] < 'a' {
		word = strings.ToUpper(word[:1]) + word[1:]
	}
	return name[:i] + word + name[end:]
}

// axesOf returns the axes of two names that differ, if they are twins.
func axesOf(a, b string) (axes [2]int, ok bool) {
	if position := axisPosition(a, b); position >= 0 {
		return [2]int{axisOf(a[position]), axisOf(b[position])}, true
	}
	lower := strings.ToLower(a)
	for _, f := range families {
		for from, word := range f {
			for to := 0; to < len(f) && strings.Contains(lower, word); to++ {
				if len(f[to])-len(word) == len(b)-len(a) && f.respelled(a, from, to) == b {
					return [2]int{from, to}, true
				}
			}
		}
	}
	return axes, false
}

// twinOf returns what a token of one axis is called for another, if the program has that name.
func (c *checker) twinOf(t token, from, to int) (twin string, isSize bool) {
	for position := range len(t.text) {
		if axisOf(t.text[position]) == from && c.hasName(t.node, respelled(t.text, position, to)) {
			return respelled(t.text, position, to), false
		}
	}
	for _, f := range families[:3] { // a lone p or r may be anything
		if twin := f.respelled(t.text, from, to); twin != t.text && c.hasName(t.node, twin) {
			return twin, len(f) == len(sizes)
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
	return c.keys[text] || len(c.program.FieldWrites(text)) > 0 || c.program.FieldSetElsewhere(text)
}

func areTwins(a, b string) bool {
	_, are := axesOf(a, b)
	return are && a != b
}

// mayNameAxis is a quick test that some word of a text starts or ends with the letter of an axis, or is one of a family.
func mayNameAxis(text string) bool {
	isLower := func(i int) bool { return 0 <= i && i < len(text) && 'a' <= text[i] && text[i] <= 'z' }
	for i := range len(text) {
		switch letter := text[i] | 0x20; {
		case 'x' <= letter && letter <= 'z' && (!isLower(i-1) || !isLower(i) || !isLower(i+1)):
			return true
		case (letter == 'w' || letter == 'h') && !isLower(i+1) && (!isLower(i) || !isLower(i-1)):
			return true
		case !isLower(i-1) || !isLower(i):
			if word := wordsByInitial[letter&0x7f]; word != "" && strings.EqualFold(text[i:min(len(text), i+len(word))], word) {
				return true
			}
		}
	}
	return false
}

var wordsByInitial = [1 << 7]string{'w': "width", 'h': "height", 'p': "pitch", 'r': "roll"}
