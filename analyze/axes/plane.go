package axes

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// This file holds the laws of two dimensions, where there is no third line to settle the pattern.

var widthsToHeights = strings.NewReplacer("width", "height", "Width", "Height", "WIDTH", "HEIGHT")

// isHeightOf reports whether one name is for the height as the other is for the width.
func isHeightOf(width, height string) bool {
	last := len(width) - 1
	isLetter := last >= 0 && width[last]|0x20 == 'w' && (last == 0 || width[last] == 'W' || width[last-1] == '_')
	return width != height && (widthsToHeights.Replace(width) == height || isLetter && width[:last]+string(width[last]-'w'+'h') == height)
}

// checkSizes finds "x + w" beside "x + h": two lines that differ only in a width and a height, and add both to one coordinate.
func (c *checker) checkSizes(k comparison) bool {
	across, down := k.lines[0], k.lines[1]
	for i, t := range across.tokens {
		if t.text != down.tokens[i].text && !isHeightOf(t.text, down.tokens[i].text) {
			return false
		}
	}
	shared := c.sharedAxes(k, [3]int{0, 1, -1})
	if len(shared) != 1 {
		return false
	}
	wrong := 1 - shared[0].axes[0]
	l, stray := k.lines[wrong], k.lines[wrong].tokens[shared[0].token]
	sum, _ := c.program.Parent(c.file, c.operandAt(stray.node)).(*parse.Binary)
	isLastLetter := shared[0].position == len(stray.text)-1 && (len(stray.text) == 1 || stray.text[shared[0].position] < 'a')
	if sum == nil || sum.Op != parse.Add && sum.Op != parse.Sub || !isLastLetter {
		return false
	}
	for i, t := range l.tokens {
		if t.text != k.lines[1-wrong].tokens[i].text && c.operandAt(t.node) == sum.Right {
			c.report(Slip{Kind: WrongAxis, Sibling: k.lines[1-wrong].body, IsPlain: true}, edit{stray.node, twin(stray.text, shared[0].position, wrong)})
			return true
		}
	}
	return false
}

// checkCross finds a.x*b.y - a.y*b.y, which is not 0 for a vector and itself.
func (c *checker) checkCross(difference *parse.Binary) {
	var fields [4]*parse.Index
	var axes [4]int
	for i, term := range [...]parse.Expr{difference.Left, difference.Right} {
		product, ok := parse.Unparen(term).(*parse.Binary)
		if !ok || product.Op != parse.Mul {
			return
		}
		for n, factor := range [...]parse.Expr{product.Left, product.Right} {
			field, ok := factor.(*parse.Index)
			if !ok || !field.Dot || len(c.file.Text(field.Key)) != 1 || axisOf(c.file.Text(field.Key)[0]) < 0 {
				return
			}
			fields[2*i+n], axes[2*i+n] = field, axisOf(c.file.Text(field.Key)[0])
		}
	}
	owner := func(i int) string { return c.file.Text(fields[i].Object) }
	isOfTwo := owner(0) == owner(2) && owner(1) == owner(3) && owner(0) != owner(1)
	// The second product should mirror the first. It does so in one factor, and repeats the other.
	for wrong := 2; wrong < 4; wrong++ {
		right := 5 - wrong
		if isOfTwo && axes[0] != axes[1] && axes[right] == axes[3-right] && axes[wrong] == axes[wrong-2] {
			key := fields[wrong].Key
			c.report(Slip{Kind: WrongAxis, Sibling: difference.Left, IsPlain: true}, edit{key, twin(c.file.Text(key), 0, axes[3-wrong])})
		}
	}
}
