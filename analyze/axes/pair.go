package axes

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A pair is two lines of one shape, one of which may have been pasted from the other.
type pair struct {
	lines [2]*line
	axes  [2]int
	// own lists the tokens in which each line has its own axis. Failing any, items counts those that are [1] and [2].
	own   []int
	items int
	// renamed counts the names that differ and are no twins, and retuned the numbers.
	renamed, retuned int
	// areApart says that something else stands between the lines, or that their messages differ.
	areApart bool
}

// pairOf reports false if the lines exchange axes in several ways, as those of a cross product do.
func (c *checker) pairOf(a, b *line) (p pair, ok bool) {
	p = pair{lines: [2]*line{a, b}, axes: [2]int{0, 1}}
	for i, t := range a.tokens {
		other := b.tokens[i]
		if t.text == other.text || isProse(t) {
			p.areApart = p.areApart || t.text != other.text
			continue
		}
		index, _ := c.parent(t.node).(*parse.Index)
		switch axes, isTwin := axesOf(t.text, other.text); {
		case t.shape.kind == literal && t.text == "1" && other.text == "2" && index != nil:
			p.items++
		case t.shape.kind == literal:
			p.retuned++
		case !isTwin:
			p.renamed++
		case len(p.own) > 0 && axes != p.axes:
			return p, false
		default:
			p.own, p.axes = append(p.own, i), axes
		}
	}
	return p, true
}

// isProse reports whether a token is a message, which may say anything.
func isProse(t token) bool { return strings.Contains(t.text, " ") }

// hasOwnAxis reports whether a part of a line names the line's axis.
func (p pair) hasOwnAxis(l *line, part parse.Node) bool {
	return slices.ContainsFunc(p.own, func(i int) bool { return part.Span().Contains(l.tokens[i].node.Span()) })
}

// isOfAngles reports whether the lines' own axes are spelled as pitch, yaw and roll.
func (p pair) isOfAngles() bool {
	return slices.ContainsFunc(p.own, func(i int) bool { return axisPosition(p.lines[0].tokens[i].text, p.lines[1].tokens[i].text) < 0 })
}

func isQuoted(n parse.Node) bool {
	text, ok := n.(*parse.String)
	return ok && size(n) > len(text.Value)
}
