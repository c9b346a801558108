package interp

import (
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/parse"
)

// A line is one of a file's, with the span that it has in the source.
type line struct {
	number int
	span   parse.Span
	site   core.Site
}

// lineAt remembers its last answer, as most nodes share a line with the one before.
func (u *unit) lineAt(offset int) line {
	at := u.file.SourceOffset(offset)
	if last := u.lastLine; last.number == 0 || !last.span.Contains(parse.Span{Start: at, End: at}) {
		number := u.file.Source.Position(at).Line
		u.lastLine = line{number, u.file.Source.Line(number), core.Site(u.name + ":" + strconv.Itoa(number))}
	}
	return u.lastLine
}

// site returns where an operation is, and how its operands are spelled, for its error messages.
func (c *compiler) site(offset int, operands ...parse.Expr) core.Site {
	at := c.lineAt(offset).site
	var room [128]byte
	text := append(room[:0], at...)
	length := len(text)
	for _, operand := range operands {
		text = append(text, '|')
		if kind, name := parse.Describe(operand, c.function, c.dialect >= core.Lua52); kind != "" && !strings.Contains(name, "|") {
			text = append(append(append(append(text, kind...), " '"...), name...), '\'')
			length = len(text)
		}
	}
	if length == len(at) {
		return at
	}
	return core.Site(text[:length])
}

// endOf returns the offset of the last byte of n.
func endOf(n parse.Node) int { return max(n.Span().End-1, n.Span().Start) }

// operatorSite is on the operator's line from Lua 5.2 on, and before that where the right operand ends.
func (c *compiler) operatorSite(e *parse.Binary, operands ...parse.Expr) core.Site {
	if c.dialect <= core.LuaJIT {
		return c.site(endOf(e), operands...)
	}
	return c.site(c.file.TokenAfter(e.Left), operands...)
}

func (c *compiler) closeSite(offset int) core.Site { return c.site(offset) + "|metamethod 'close'" }

// callSite is where a call starts from Lua 5.2 on, and before that where its arguments do.
func (c *compiler) callSite(e *parse.Call) core.Site {
	var named parse.Node = e.Callee
	if e.Method != nil {
		named = e.Method
	}
	offset := e.Span().Start
	if c.dialect <= core.LuaJIT {
		offset = endOf(named)
	}
	if e.Method != nil {
		return c.site(offset) + core.Site("|method '"+e.Method.Value+"'")
	}
	return c.site(offset, e.Callee)
}
