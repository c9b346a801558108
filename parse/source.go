package parse

import (
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// The largest files that are read, in bytes.
const (
	MaxLuaSize = 16 << 20
	MaxXMLSize = 64 << 20
)

// A Source is a decoded file.
type Source struct {
	Path string // as given
	// Text has no byte order mark. UTF-16 is converted to UTF-8; a legacy code
	// page keeps its bytes, as Lua would see them (see [Source.Display]).
	Text string

	byteOrderMark string // that the file starts with, if any
	indexOnce     sync.Once
	marks         []mark
}

// A Position counts lines and characters from 1.
type Position struct{ Line, Column int }

// A mark is the known position of an offset. Each line starts with one, and
// long lines have more, so that a look-up in minified code stays cheap.
type mark struct{ offset, line, column int32 }

var luaExtensions = []string{".lua", ".luau", ".luah", ".script", ".gui_script", ".render_script", ".p8"}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsLuaPath reports whether a file of that name holds Lua, or is a PICO-8 cart.
func IsLuaPath(path string) bool { return slices.Contains(luaExtensions, extension(path)) }

// IsXMLPath reports whether a file of that name may hold Stormworks controllers.
func IsXMLPath(path string) bool { return extension(path) == ".xml" }

// Display converts a part of s.Text to valid UTF-8. Each byte that is not UTF-8 becomes U+FFFD.
func (s *Source) Display(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// Position returns the place of an offset in s.Text. LF, CRLF and a lone CR each end a line.
func (s *Source) Position(offset int) Position {
	marks := s.index()
	offset = min(max(offset, 0), len(s.Text))
	nearest := marks[sort.Search(len(marks), func(i int) bool { return int(marks[i].offset) > offset })-1]
	position := Position{int(nearest.line), int(nearest.column)}
	for at := int(nearest.offset); at < offset; at += s.characterLength(at) {
		position.Column++
	}
	return position
}

// Line returns the span of a line in s.Text, without its line break. It is
// empty and at the end of the text for a line past the last.
func (s *Source) Line(line int) Span {
	marks := s.index()
	startOf := func(line int) int {
		if i := sort.Search(len(marks), func(i int) bool { return int(marks[i].line) >= line }); i < len(marks) {
			return int(marks[i].offset)
		}
		return len(s.Text)
	}
	start := startOf(line)
	return Span{start, start + len(strings.TrimRight(s.Text[start:startOf(line+1)], "\r\n"))}
}

func (s *Source) index() []mark {
	s.indexOnce.Do(func() {
		s.marks = make([]mark, 0, strings.Count(s.Text, "\n")+1)
		for at, line := 0, 1; ; line++ {
			end := at + LineLength(s.Text[at:])
			s.markLine(line, Span{at, end})
			if end == len(s.Text) {
				return
			}
			at = end + lineBreakLength(s.Text[end:])
		}
	})
	return s.marks
}

func (s *Source) markLine(line int, span Span) {
	const spacing = 256
	s.marks = append(s.marks, mark{int32(span.Start), int32(line), 1})
	if span.End-span.Start < spacing {
		return
	}
	for at, column := span.Start, 1; at < span.End; {
		if at, column = at+s.characterLength(at), column+1; column%spacing == 1 {
			s.marks = append(s.marks, mark{int32(at), int32(line), int32(column)})
		}
	}
}

func (s *Source) characterLength(offset int) int {
	if s.Text[offset] < utf8.RuneSelf {
		return 1
	}
	_, length := utf8.DecodeRuneInString(s.Text[offset:])
	return length
}
