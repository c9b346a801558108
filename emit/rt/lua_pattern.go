package rt

import (
	"math"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/pattern"
)

// search finds the first match at or after an offset. The start is negative if
// there is none.
func (l *State) search(p *pattern.Pattern, s string, from int) (start, end int) {
	start, end = l.matcher.Find(p, s, from)
	if l.matcher.Fault != "" {
		panic(l.patternError(l.matcher.Fault))
	}
	return start, end
}

const badIndex = "invalid capture index"

func (l *State) patternError(message string) *Error {
	switch {
	case l.dialect < Lua52 && strings.HasPrefix(message, badIndex):
		message = badIndex
	case l.dialect < Lua52 && strings.HasSuffix(message, "'%b')"):
		message = "unbalanced pattern"
	}
	return l.fault(message)
}

// capture returns capture i of the last match.
func (l *State) capture(i int) Value {
	if l.matcher.Unfinished(i) {
		panic(l.fault("unfinished capture"))
	}
	text, position := l.matcher.Capture(i)
	if position > 0 {
		return l.Whole(int64(position))
	}
	return String(text)
}

// firstCapture returns the first capture of the last match, or else its whole text.
func (l *State) firstCapture(p *pattern.Pattern, whole string) Value {
	if p.Captures() == 0 {
		return String(whole)
	}
	return l.capture(0)
}

// returnCaptures returns the captures of the last match, or else its whole text.
func (l *State) returnCaptures(p *pattern.Pattern, whole string) (Value, int) {
	if p.Captures() < 2 {
		return l.firstCapture(p, whole), 1
	}
	results := l.resultRoom(p.Captures())
	for i := range results {
		results[i] = l.capture(i)
	}
	return l.returnRoom(len(results))
}

// searchStart returns the offset at which a search from a position begins. It is
// past the end if nothing can be found.
func (l *State) searchStart(s string, position Value) int {
	limit := int64(len(s))
	if l.dialect > LuaJIT {
		limit++
	}
	return int(min(startOffset(l.optInt(position, 3, 1), len(s)), limit))
}

func stringFind(l *State, n int, a, b, position, plain Value) (Value, int) {
	s, source := l.checkString(a, 1, n), l.checkString(b, 2, n)
	from := l.searchStart(s, position)
	if plain.Truthy() || pattern.IsPlain(source) {
		if first, last, ok := FindPlain(s, source, int64(from)+1); ok {
			return l.return2(l.Whole(first), l.Whole(last))
		}
		return Value{}, 1
	}
	p := l.patterns.Get(source)
	start, end := l.search(p, s, from)
	if start < 0 {
		return Value{}, 1
	}
	results := l.resultRoom(2 + p.Captures())
	results[1] = l.Whole(int64(end))
	for i := range p.Captures() {
		results[2+i] = l.capture(i)
	}
	return l.Whole(int64(start + 1)), len(results)
}

func stringMatch(l *State, n int, a, b, position, _ Value) (Value, int) {
	s, p := l.checkString(a, 1, n), l.patterns.Get(l.checkString(b, 2, n))
	start, end := l.search(p, s, l.searchStart(s, position))
	if start < 0 {
		return Value{}, 1
	}
	return l.returnCaptures(p, s[start:end])
}

// A matchCursor goes through the matches of a pattern, as gmatch and gsub do.
type matchCursor struct {
	pattern *pattern.Pattern
	subject string
	from    int
	lastEnd int // from Lua 5.3 on, no match may end where the last one did
}

func (l *State) nextMatch(c *matchCursor) (start, end int) {
	start, end = l.search(c.pattern, c.subject, c.from)
	if start >= 0 && end == c.lastEnd {
		start, end = l.search(c.pattern, c.subject, start+1)
	}
	switch c.from = end; {
	case start < 0 || c.pattern.Anchored():
		c.from = math.MaxInt
	case l.dialect >= Lua53:
		c.lastEnd = end
	case start == end:
		c.from++
	}
	return start, end
}

var gmatchStep = &native{name: "for iterator"}

func stringGmatch(l *State, n int, a, b, position, _ Value) (Value, int) {
	s, source := l.checkString(a, 1, n), l.checkString(b, 2, n)
	if strings.HasPrefix(source, "^") { // here it is no anchor
		source = "%" + source
	}
	cursor := &matchCursor{pattern: l.patterns.Get(source), subject: s, lastEnd: -1}
	if l.dialect == Lua54 {
		cursor.from = l.searchStart(s, position)
	}
	code := func(l *State, _ int, _, _, _, _ Value) (Value, int) {
		start, end := l.nextMatch(cursor)
		if start < 0 {
			return Value{}, 0
		}
		return l.returnCaptures(cursor.pattern, cursor.subject[start:end])
	}
	return (&Function{code: code, native: gmatchStep}).box(), 1
}

func stringGsub(l *State, n int, a, b, replacement, most Value) (Value, int) {
	s, p := l.checkString(a, 1, n), l.patterns.Get(l.checkString(b, 2, n))
	limit := l.optInt(most, 4, math.MaxInt64)
	if limit < 0 && l.dialect == Lua52 {
		limit = math.MaxInt64
	}
	template, isTemplate := l.toText(replacement)
	switch {
	case isTemplate || replacement.IsFunction() || replacement.IsTable():
	case l.dialect == Lua54:
		panic(l.typeError(replacement, 3, n, "string/function/table"))
	default:
		panic(l.argError(3, "string/function/table expected"))
	}
	var buf []byte
	cursor, copied, count := matchCursor{pattern: p, subject: s, lastEnd: -1}, 0, int64(0)
	for ; count < limit; count++ {
		start, end := l.nextMatch(&cursor)
		if start < 0 {
			break
		}
		var found Value
		if !isTemplate {
			if found = l.lookUpReplacement(replacement, p, s[start:end]); !found.Truthy() {
				continue
			}
		}
		if buf == nil {
			buf = make([]byte, 0, len(s)+len(s)/8+len(template))
		}
		if buf, copied = append(buf, s[copied:start]...), end; isTemplate {
			buf = l.expandTemplate(buf, template, p, s[start:end])
		} else {
			buf = l.dialect.appendText(buf, found)
		}
		l.checkSize(len(buf))
	}
	if buf != nil {
		s = frozen(append(buf, s[copied:]...))
	}
	return l.return2(String(s), l.Whole(count))
}

// lookUpReplacement asks a function or a table what is to replace the last match.
func (l *State) lookUpReplacement(source Value, p *pattern.Pattern, whole string) (found Value) {
	l.barriers++
	switch first, count := l.returnCaptures(p, whole); {
	case source.IsTable():
		found = l.Index(source, first, "")
	case count == 1:
		found = l.Call1("", source, first)
	default:
		found = l.CallList("", source, l.results[:count])
	}
	l.barriers--
	if found.Truthy() && !found.isTextOrNumber() {
		panic(l.fault("invalid replacement value (a " + found.TypeName() + ")"))
	}
	return found
}

func (l *State) expandTemplate(buf []byte, template string, p *pattern.Pattern, whole string) []byte {
	for {
		before, after, found := strings.Cut(template, "%")
		if buf = append(buf, before...); !found {
			return buf
		}
		var c byte
		if template = after; after != "" {
			c, template = after[0], after[1:]
		}
		switch {
		case c == '0' || c == '1' && p.Captures() == 0:
			buf = append(buf, whole...)
		case c-'1' < 9 && int(c-'1') < p.Captures():
			buf = l.dialect.appendText(buf, l.capture(int(c-'1')))
		case c-'1' < 9 && l.dialect < Lua53:
			panic(l.fault(badIndex))
		case c-'1' < 9:
			panic(l.fault(badIndex + " %" + oneByte(c)))
		case c == '%' || l.dialect <= LuaJIT:
			buf = append(buf, c)
		default:
			panic(l.fault("invalid use of '%' in replacement string"))
		}
	}
}
