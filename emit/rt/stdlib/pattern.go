package stdlib

import (
	"math"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/pattern"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// search finds the first match at or after an offset. The start is negative if
// there is none.
func search(l *lua.State, p *pattern.Pattern, s string, from int) (start, end int) {
	start, end = own(l).matcher.Find(p, s, from)
	if own(l).matcher.Fault != "" {
		panic(patternError(l, own(l).matcher.Fault))
	}
	return start, end
}

const badIndex = "invalid capture index"

func patternError(l *lua.State, message string) *lua.Error {
	switch {
	case l.Dialect() < core.Lua52 && strings.HasPrefix(message, badIndex):
		message = badIndex
	case l.Dialect() < core.Lua52 && strings.HasSuffix(message, "'%b')"):
		message = "unbalanced pattern"
	}
	return l.Fault(message)
}

// capture returns capture i of the last match.
func capture(l *lua.State, i int) lua.Value {
	if own(l).matcher.Unfinished(i) {
		panic(l.Fault("unfinished capture"))
	}
	text, position := own(l).matcher.Capture(i)
	if position > 0 {
		return l.Whole(int64(position))
	}
	return lua.String(text)
}

// firstCapture returns the first capture of the last match, or else its whole text.
func firstCapture(l *lua.State, p *pattern.Pattern, whole string) lua.Value {
	if p.Captures() == 0 {
		return lua.String(whole)
	}
	return capture(l, 0)
}

// returnCaptures returns the captures of the last match, or else its whole text.
func returnCaptures(l *lua.State, p *pattern.Pattern, whole string) (lua.Value, int) {
	if p.Captures() < 2 {
		return firstCapture(l, p, whole), 1
	}
	results := l.ResultRoom(p.Captures())
	for i := range results {
		results[i] = capture(l, i)
	}
	return l.ReturnRoom(len(results))
}

// searchStart returns the offset at which a search from a position begins. It is
// past the end if nothing can be found.
func searchStart(l *lua.State, s string, position lua.Value) int {
	limit := int64(len(s))
	if l.Dialect() > core.LuaJIT {
		limit++
	}
	return int(min(core.StartOffset(l.OptInt(position, 3, 1), len(s)), limit))
}

func stringFind(l *lua.State, n int, a, b, position, plain lua.Value) (lua.Value, int) {
	s, source := l.CheckString(a, 1, n), l.CheckString(b, 2, n)
	from := searchStart(l, s, position)
	if plain.Truthy() || pattern.IsPlain(source) {
		if first, last, ok := core.FindPlain(s, source, int64(from)+1); ok {
			return l.Return2(l.Whole(first), l.Whole(last))
		}
		return lua.Value{}, 1
	}
	p := own(l).patterns.Get(source)
	start, end := search(l, p, s, from)
	if start < 0 {
		return lua.Value{}, 1
	}
	results := l.ResultRoom(2 + p.Captures())
	results[1] = l.Whole(int64(end))
	for i := range p.Captures() {
		results[2+i] = capture(l, i)
	}
	return l.Whole(int64(start + 1)), len(results)
}

func stringMatch(l *lua.State, n int, a, b, position, _ lua.Value) (lua.Value, int) {
	s, p := l.CheckString(a, 1, n), own(l).patterns.Get(l.CheckString(b, 2, n))
	start, end := search(l, p, s, searchStart(l, s, position))
	if start < 0 {
		return lua.Value{}, 1
	}
	return returnCaptures(l, p, s[start:end])
}

// A matchCursor goes through the matches of a pattern, as gmatch and gsub do.
type matchCursor struct {
	pattern *pattern.Pattern
	subject string
	from    int
	lastEnd int // from Lua 5.3 on, no match may end where the last one did
}

func nextMatch(l *lua.State, c *matchCursor) (start, end int) {
	start, end = search(l, c.pattern, c.subject, c.from)
	if start >= 0 && end == c.lastEnd {
		start, end = search(l, c.pattern, c.subject, start+1)
	}
	switch c.from = end; {
	case start < 0 || c.pattern.Anchored():
		c.from = math.MaxInt
	case l.Dialect() >= core.Lua53:
		c.lastEnd = end
	case start == end:
		c.from++
	}
	return start, end
}

var gmatchStep = &lua.Builtin{Name: "for iterator"}

func stringGmatch(l *lua.State, n int, a, b, position, _ lua.Value) (lua.Value, int) {
	s, source := l.CheckString(a, 1, n), l.CheckString(b, 2, n)
	if strings.HasPrefix(source, "^") { // here it is no anchor
		source = "%" + source
	}
	cursor := &matchCursor{pattern: own(l).patterns.Get(source), subject: s, lastEnd: -1}
	if l.Dialect() >= core.Lua54 {
		cursor.from = searchStart(l, s, position)
	}
	code := func(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
		start, end := nextMatch(l, cursor)
		if start < 0 {
			return lua.Value{}, 0
		}
		return returnCaptures(l, cursor.pattern, cursor.subject[start:end])
	}
	return (&lua.Function{Code: code, Builtin: gmatchStep}).Box(), 1
}

func stringGsub(l *lua.State, n int, a, b, replacement, most lua.Value) (lua.Value, int) {
	s, p := l.CheckString(a, 1, n), own(l).patterns.Get(l.CheckString(b, 2, n))
	limit := l.OptInt(most, 4, math.MaxInt64)
	if limit < 0 && l.Dialect() == core.Lua52 {
		limit = math.MaxInt64
	}
	template, isTemplate := l.ToText(replacement)
	switch {
	case isTemplate || replacement.IsFunction() || replacement.IsTable():
	case l.Dialect() >= core.Lua54:
		panic(l.TypeError(replacement, 3, n, "string/function/table"))
	default:
		panic(l.ArgError(3, "string/function/table expected"))
	}
	var buf []byte
	cursor, copied, count := matchCursor{pattern: p, subject: s, lastEnd: -1}, 0, int64(0)
	for ; count < limit; count++ {
		start, end := nextMatch(l, &cursor)
		if start < 0 {
			break
		}
		var found lua.Value
		if !isTemplate {
			if found = lookUpReplacement(l, replacement, p, s[start:end]); !found.Truthy() {
				continue
			}
		}
		if buf == nil {
			buf = make([]byte, 0, len(s)+len(s)/8+len(template))
		}
		if buf, copied = append(buf, s[copied:start]...), end; isTemplate {
			buf = expandTemplate(l, buf, template, p, s[start:end])
		} else {
			buf = lua.AppendText(l.Dialect(), buf, found)
		}
		checkSize(l, len(buf))
	}
	if buf != nil {
		s = fresh(l, core.Frozen(append(buf, s[copied:]...))).AsString()
	}
	return l.Return2(lua.String(s), l.Whole(count))
}

// lookUpReplacement asks a function or a table what is to replace the last match.
func lookUpReplacement(l *lua.State, source lua.Value, p *pattern.Pattern, whole string) (found lua.Value) {
	l.Barriers++
	switch first, count := returnCaptures(l, p, whole); {
	case source.IsTable():
		found = l.Index(source, first, "")
	case count == 1:
		found = l.Call1("", source, first)
	default:
		found = l.CallList("", source, l.ResultRoom(count))
	}
	l.Barriers--
	if found.Truthy() && !found.IsTextOrNumber() {
		panic(l.Fault("invalid replacement value (a " + found.TypeName() + ")"))
	}
	return found
}

func expandTemplate(l *lua.State, buf []byte, template string, p *pattern.Pattern, whole string) []byte {
	for {
		before, after, found := strings.Cut(template, "%")
		if buf = append(buf, before...); !found {
			return buf
		}
		checkSize(l, len(buf))
		var c byte
		if template = after; after != "" {
			c, template = after[0], after[1:]
		}
		switch {
		case c == '0' || c == '1' && p.Captures() == 0:
			buf = append(buf, whole...)
		case c-'1' < 9 && int(c-'1') < p.Captures():
			buf = lua.AppendText(l.Dialect(), buf, capture(l, int(c-'1')))
		case c-'1' < 9 && l.Dialect() < core.Lua53:
			panic(l.Fault(badIndex))
		case c-'1' < 9:
			panic(l.Fault(badIndex + " %" + core.OneByte(c)))
		case c == '%' || l.Dialect() <= core.LuaJIT:
			buf = append(buf, c)
		default:
			panic(l.Fault("invalid use of '%' in replacement string"))
		}
	}
}
