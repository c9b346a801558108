package parse

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// mostErrors is how many errors a file lists; more would only be noise.
const mostErrors = 20

type lexer struct {
	grammar
	file    *File
	dialect Dialect
	code    string
	at      int
	// recovering silences errors, from one that was reported until the parser is back on track.
	recovering bool
	failures   int // errors met, reported or not
}

// report records an error that leaves the parser on track.
func (l *lexer) report(span Span, format string, args ...any) {
	if !l.recovering && len(l.file.Errors) < mostErrors {
		l.file.Errors = append(l.file.Errors, Error{span, l.file.Source.Display(fmt.Sprintf(format, args...))})
	}
}

// fail records an error that others are likely to follow from.
func (l *lexer) fail(span Span, format string, args ...any) {
	l.report(span, format, args...)
	l.recovering = true
	l.failures++
}

func (l *lexer) byteAt(offset int) byte {
	if offset < len(l.code) {
		return l.code[offset]
	}
	return 0
}

// scan reads the next token into t.
func (l *lexer) scan(t *token) {
	t.kind, t.op, t.value = tokEOF, NoOp, ""
	t.startsLine = l.skipSpace()
	t.start = l.at
	switch c := l.byteAt(l.at); {
	case l.at >= len(l.code):
	case isLetter(c) || c >= utf8.RuneSelf && l.wideNames:
		l.scanWord(t)
	case isDigit(c) || c == '.' && isDigit(l.byteAt(l.at+1)):
		t.kind, l.at = tokNumber, l.numeralEnd()
	case c == '"' || c == '\'':
		t.kind, t.value = tokString, l.scanQuoted()
	case c == '[' && l.longBracketLevel() >= 0:
		t.kind, t.value = tokString, normalizeLongString(l.scanLong("string"))
	case c >= utf8.RuneSelf:
		t.kind = l.scanStrayCharacter()
	default:
		l.scanSymbol(t)
	}
	t.end = l.at
}

func (l *lexer) scanWord(t *token) {
	code, end := l.code, l.at+1
	for end < len(code) && (isInName[code[end]] || code[end] >= utf8.RuneSelf && l.wideNames) {
		end++
	}
	t.value, l.at = l.code[l.at:end], end
	if t.kind, t.op = keyword(t.value); t.kind == tokGoto && !l.gotoKeyword {
		t.kind = tokName
	}
}

// skipSpace passes white space and comments, and reports whether it met a line break.
func (l *lexer) skipSpace() bool {
	startsLine := l.at == 0
	for l.at < len(l.code) {
		switch c := l.code[l.at]; {
		case isInName[c]:
			return startsLine
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			code, end := l.code, l.at+1
			for end < len(code) && code[end] == c {
				end++
			}
			l.at = end
		case c == '\n' || c == '\r':
			l.at++
			startsLine = true
		case c == '-' || c == '/' || c == '#':
			comment, found := l.scanComment(startsLine)
			if !found {
				return startsLine
			}
			l.file.Comments = append(l.file.Comments, comment)
			startsLine = startsLine || comment.Long && strings.ContainsAny(comment.Text, "\r\n")
		case c >= utf8.RuneSelf && !l.wideNames && l.skipPastedSpace():
		default:
			return startsLine
		}
	}
	return startsLine
}

func (l *lexer) scanComment(startsLine bool) (Comment, bool) {
	start, rest := l.at, l.code[l.at:]
	comment := Comment{Trailing: !startsLine}
	switch {
	case strings.HasPrefix(rest, "--"):
		l.at += len("--")
		if comment.Long = l.longBracketLevel() >= 0; comment.Long {
			comment.Text = l.scanLong("comment")
		} else {
			comment.Text = l.scanLine()
		}
	case l.slashComments && strings.HasPrefix(rest, "//"):
		comment.Text = l.scanLine()[len("//"):]
	case l.blockComments && strings.HasPrefix(rest, "/*"):
		l.at += len("/*")
		comment.Long, comment.Text = true, l.scanUntil("*/", start, "comment")
	case rest[0] == '#' && start == 0, l.dialect == Pico8 && startsLine && strings.HasPrefix(rest, "#include "):
		comment.Text = l.scanLine()
	default:
		return Comment{}, false
	}
	comment.Span = Span{start, l.at}
	return comment, true
}

func (l *lexer) scanLine() string {
	line := l.code[l.at:]
	line = line[:LineLength(line)]
	l.at += len(line)
	return line
}

// scanUntil returns the text before closer, and passes both.
func (l *lexer) scanUntil(closer string, start int, what string) string {
	text, _, found := strings.Cut(l.code[l.at:], closer)
	if !found {
		if opening := " (starting at line " + l.lineAt(start) + ")"; l.dialect.HasIntegers() {
			l.rejectUnfinished("unfinished long " + what + opening)
		} else {
			l.rejectUnfinished("unfinished long " + what)
		}
		l.fail(Span{start, l.at}, "this %s is never closed with %s", what, closer)
	}
	l.at = min(l.at+len(text)+len(closer), len(l.code))
	return text
}

// longBracketLevel counts the "=" of the long bracket that opens here, or returns -1.
func (l *lexer) longBracketLevel() int {
	if l.byteAt(l.at) != '[' {
		return -1
	}
	level := 0
	for l.byteAt(l.at+1+level) == '=' {
		level++
	}
	if l.byteAt(l.at+1+level) != '[' {
		return -1
	}
	return level
}

func (l *lexer) scanLong(what string) string {
	start, level := l.at, l.longBracketLevel()
	l.at += level + len("[[")
	text := l.scanUntil("]"+strings.Repeat("=", level)+"]", start, what)
	if l.dialect == Lua51 && level == 0 {
		if inner := strings.Index(text, "[["); inner >= 0 {
			inner += start + len("[[")
			l.report(Span{inner, inner + len("[[")}, "Lua 5.1 does not allow [[ inside [[ ]]: use [=[ ]=]")
		}
	}
	return text
}
