package parse

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A lookalike is a character that a web page or a word processor puts in place of plain ASCII.
type lookalike struct{ name, plain string }

var lookalikes = map[rune]lookalike{
	'\u00a0': {"no-break space", " "}, '\u202f': {"narrow no-break space", " "},
	'\u2002': {"en space", " "}, '\u2003': {"em space", " "}, '\u2009': {"thin space", " "},
	'\u3000': {"ideographic space", " "}, '\u200b': {"zero-width space", ""}, '\ufeff': {"byte order mark", ""},
	'“': {"curly quote", `"`}, '”': {"curly quote", `"`}, '„': {"curly quote", `"`},
	'‘': {"curly quote", "'"}, '’': {"curly quote", "'"},
	'–': {"en dash", "-"}, '—': {"em dash", "--"}, '−': {"minus sign", "-"},
	'×': {"multiplication sign", "*"}, '…': {"ellipsis", "..."},
}

// DescribePasted names the first character in text, a part of the source, that
// only looks like ASCII, and says what to type. It returns "" if there is none.
func (s *Source) DescribePasted(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return ""
	}
	for _, r := range s.Display(text) {
		if found, ok := lookalikes[r]; ok {
			advice := "type " + found.plain + " instead"
			switch found.plain {
			case "":
				advice = "delete it"
			case " ":
				advice = "type a plain space instead"
			}
			return fmt.Sprintf("%s (U+%04X): %s", found.name, r, advice)
		}
	}
	return ""
}

// wideCharacter decodes the character at the lexer's place.
func (l *lexer) wideCharacter() (rune, Span) {
	r, length := utf8.DecodeRuneInString(l.code[l.at:])
	return r, Span{l.at, l.at + length}
}

// skipPastedSpace reports a space that is not ASCII, and then reads it as a space.
func (l *lexer) skipPastedSpace() bool {
	r, span := l.wideCharacter()
	if found, ok := lookalikes[r]; !ok || strings.TrimSpace(found.plain) != "" {
		return false
	}
	// One report stands for the whole indentation of a line.
	if errors := l.file.Errors; len(errors) > 0 && strings.Trim(l.code[min(errors[len(errors)-1].Span.End, l.at):l.at], " ") == "" {
		errors[len(errors)-1].Span.End = span.End
	} else {
		l.report(span, "unexpected %s", l.file.Source.DescribePasted(l.code[span.Start:span.End]))
	}
	l.at = span.End
	return true
}

func (l *lexer) scanStrayCharacter() tokenKind {
	r, span := l.wideCharacter()
	l.rejectAt(l.at, fmt.Sprintf(`unexpected symbol near '<\%d>'`, l.code[l.at]))
	if pasted := l.file.Source.DescribePasted(l.code[span.Start:span.End]); pasted != "" {
		l.fail(span, "unexpected %s", pasted)
	} else {
		l.fail(span, "unexpected character U+%04X: outside strings and comments, %s allows only ASCII", r, l.file.Dialect.Title())
	}
	l.at = span.End
	return tokInvalid
}
