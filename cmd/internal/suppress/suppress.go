// Package suppress reads the comments that silence findings: gimbal's own, and
// those of luacheck and the Lua language server where they mean the same.
package suppress

import (
	"slices"
	"sort"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A Set holds the suppressions of one script.
type Set struct {
	file    *parse.File
	lines   *parse.Source // the script's code alone, as XML may spell its line breaks as entities
	Ignores []*Ignore     // in source order
	byPlace map[place][]*Ignore
	foreign []foreign // those that may cover several lines
	onLine  map[int][]foreign
}

// An Ignore is one name in a "gimbal:" comment.
type Ignore struct {
	Name    string     // of a rule or a group; empty if the comment is malformed
	Span    parse.Span // of the name, or of a malformed comment
	Used    bool
	Problem string // what is wrong with a malformed comment
}

type place struct {
	name string
	line int // or wholeFile
}

const wholeFile = 0

// Read collects a script's suppressions. isName tells the names of rules and
// groups from the words of a reason.
func Read(file *parse.File, isName func(string) bool) *Set {
	s := &Set{file: file, lines: parse.NewScript("", file.Code).Source}
	var scopes foreignScopes
	for i, comment := range file.Comments {
		text := strings.TrimLeft(comment.Text, "- \t\r\n")
		if rest, ok := strings.CutPrefix(text, "gimbal:"); ok {
			s.readIgnore(i, rest, isName)
		} else if rest, ok := strings.CutPrefix(text, "luacheck:"); ok {
			s.readLuacheck(i, rest, &scopes)
		} else if rest, ok := strings.CutPrefix(text, "@diagnostic"); ok {
			s.readDiagnostic(i, rest, &scopes)
		}
	}
	return s
}

// Hides reports whether a comment silences a rule's finding at span, and marks
// that comment as used.
func (s *Set) Hides(rule, group string, span parse.Span) bool {
	hidden := false
	if len(s.byPlace) > 0 {
		line := s.line(span.Start)
		for _, key := range []place{{rule, line}, {group, line}, {rule, wholeFile}, {group, wholeFile}} {
			if ignores := s.byPlace[key]; len(ignores) > 0 {
				ignores[0].Used, hidden = true, true
			}
		}
	}
	hides := func(f foreign) bool { return f.hides(rule, s.file, span) }
	return hidden || len(s.onLine) > 0 && slices.ContainsFunc(s.onLine[s.line(span.Start)], hides) || slices.ContainsFunc(s.foreign, hides)
}

func (s *Set) readIgnore(index int, text string, isName func(string) bool) {
	comment := s.file.Comments[index]
	offset := comment.Span.Start + strings.Index(s.code(comment.Span), "gimbal:") + len("gimbal:")
	verb, _ := nextWord(text)
	line := wholeFile
	switch verb {
	case "ignore":
		line = s.lineMeant(index)
	case "ignore-file":
	default:
		// Other words are prose about a gimbal, which vehicles do have.
		if strings.HasPrefix(verb, "ignore") || strings.HasPrefix(verb, "disable") {
			s.Ignores = append(s.Ignores, &Ignore{Span: comment.Span, Problem: "is not understood"})
		}
		return
	}
	count := len(s.Ignores)
	_, at := nextWord(text)
	for expected := true; ; {
		name, end := nextWord(text[at:])
		if name == "" || strings.HasPrefix(name, "-") || !expected && !isName(name) {
			break
		}
		at += end
		s.add(place{name, line}, parse.Span{Start: offset + at - len(name), End: offset + at})
		rest := strings.TrimLeft(text[at:], " \t")
		if expected = strings.HasPrefix(rest, ","); expected {
			at = len(text) - len(rest) + 1
		}
	}
	if len(s.Ignores) == count {
		s.Ignores = append(s.Ignores, &Ignore{Span: comment.Span, Problem: "names no rule"})
	}
}

func (s *Set) add(at place, span parse.Span) {
	ignore := &Ignore{Name: at.name, Span: span}
	if s.byPlace == nil {
		s.byPlace = map[place][]*Ignore{}
	}
	s.Ignores, s.byPlace[at] = append(s.Ignores, ignore), append(s.byPlace[at], ignore)
}

// nextWord returns the word that text starts with after blanks, and where it ends.
func nextWord(text string) (word string, end int) {
	start := len(text) - len(strings.TrimLeft(text, " \t\u00a0"))
	for end = start; end < len(text) && isWordByte(text[end]); end++ {
	}
	return text[start:end], end
}

func isWordByte(b byte) bool {
	return b == '-' || b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

// lineMeant is a comment's own line if code precedes it, and else the next line with code.
func (s *Set) lineMeant(index int) int {
	comments := s.file.Comments
	if comments[index].Trailing {
		return s.line(comments[index].Span.Start)
	}
	const farthest = 1000 // comments; it keeps a file of nothing else linear
	at := comments[index].Span.End
	for _, next := range comments[index+1 : min(index+farthest, len(comments))] {
		if strings.TrimSpace(s.file.Code[at:next.Span.Start]) != "" {
			break
		}
		at = next.Span.End
	}
	return s.line(len(s.file.Code) - len(strings.TrimLeft(s.file.Code[at:], " \t\r\n")))
}

func (s *Set) line(offset int) int         { return s.lines.Position(offset).Line }
func (s *Set) code(span parse.Span) string { return s.file.Code[span.Start:span.End] }

// IgnoreLine returns where to insert what, to silence a rule's finding at span.
func (s *Set) IgnoreLine(rule string, span parse.Span) (offset int, text string) {
	number := s.line(span.Start)
	for _, ignore := range s.Ignores {
		if slices.Contains(s.byPlace[place{ignore.Name, number}], ignore) {
			return ignore.Span.Start, rule + ", "
		}
	}
	line := s.lines.Line(number)
	if s.isInsideText(line.Start) {
		return span.Start, " --[[gimbal: ignore " + rule + "]] "
	}
	code := s.code(line)
	return line.Start, code[:len(code)-len(strings.TrimLeft(code, " \t"))] + "-- gimbal: ignore " + rule + "\n"
}

// IgnoreFile returns where to insert what, to silence a rule in the whole script.
func (s *Set) IgnoreFile(rule string) (offset int, text string) {
	if strings.HasPrefix(s.file.Code, "#") {
		offset = s.lines.Line(2).Start
	}
	return offset, "-- gimbal: ignore-file " + rule + "\n"
}

// isInsideText reports whether offset lies within a string or a comment.
func (s *Set) isInsideText(offset int) bool {
	around := func(span parse.Span) bool { return span.Start < offset && offset < span.End }
	comments := s.file.Comments
	if i := sort.Search(len(comments), func(i int) bool { return comments[i].Span.End > offset }); i < len(comments) && around(comments[i].Span) {
		return true
	}
	inside := false
	parse.Walk(s.file.Main.Body, func(n parse.Node) bool {
		switch n.(type) {
		case *parse.String, *parse.Interpolation:
			inside = inside || around(n.Span())
		}
		return around(n.Span())
	})
	return inside
}
