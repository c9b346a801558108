package parse

import (
	"strconv"
	"strings"
)

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")

// normalizeLongString gives the value of the text between long brackets.
func normalizeLongString(text string) string {
	if strings.Contains(text, "\r") {
		text = lineBreaks.Replace(text)
	}
	return strings.TrimPrefix(text, "\n")
}

func (l *lexer) scanQuoted() string {
	start, quote := l.at, l.code[l.at]
	l.at++
	value, _ := l.scanText(start, quote, quote)
	return value
}

// scanText decodes a string up to one of two closers, and passes and returns that too.
func (l *lexer) scanText(start int, closer, otherCloser byte) (string, byte) {
	var decoded []byte
	plainFrom := l.at
	for l.at < len(l.code) && l.code[l.at] != '\n' && l.code[l.at] != '\r' {
		switch c := l.code[l.at]; c {
		case closer, otherCloser:
			plain := l.code[plainFrom:l.at]
			l.at++
			if decoded == nil {
				return plain, c
			}
			return string(decoded) + plain, c
		case '\\':
			decoded = l.appendEscape(start, append(decoded, l.code[plainFrom:l.at]...))
			plainFrom = l.at
		default:
			l.at++
		}
	}
	if l.at < len(l.code) {
		l.rejectText(Span{start, l.at}, "unfinished string")
	} else {
		l.rejectUnfinished("unfinished string")
	}
	if pasted := l.file.Source.DescribePasted(l.code[start:l.at]); strings.Contains(pasted, "quote") {
		l.fail(Span{start, l.at}, "this string is not closed on its line, but has a %s", pasted)
	} else {
		l.fail(Span{start, l.at}, "this string is not closed on its line")
	}
	return "", 0
}

// appendEscape decodes the escape sequence at the lexer's place, in a string that began at an offset.
func (l *lexer) appendEscape(stringStart int, text []byte) []byte {
	const letters, meanings = "abfnrtv\\\"'", "\a\b\f\n\r\t\v\\\"'"
	start, c := l.at, l.byteAt(l.at+1)
	l.at = min(l.at+2, len(l.code))
	switch simple := strings.IndexByte(letters, c); {
	case simple >= 0:
		return append(text, meanings[simple])
	case c == '\n' || c == '\r':
		if next := l.byteAt(l.at); next != c && (next == '\n' || next == '\r') {
			l.at++
		}
		return append(text, '\n')
	case isDigit(c):
		l.at--
		if value, _ := strconv.Atoi(l.scanDigits(isDigit, 3)); value <= 0xFF {
			return append(text, byte(value))
		}
	case c == 'x' && l.hexEscapes:
		if digits := l.scanDigits(isHexDigit, 2); len(digits) == 2 {
			value, _ := strconv.ParseUint(digits, 16, 8)
			return append(text, byte(value))
		}
	case c == 'z' && l.hexEscapes:
		l.at = len(l.code) - len(strings.TrimLeft(l.code[l.at:], " \t\r\n\v\f"))
		return text
	case c == 'u' && l.largestEscape > 0:
		if value, ok := l.scanCodePoint(); ok {
			return appendUTF8(text, value)
		}
	case !l.strictEscapes:
		return append(text, c)
	}
	l.rejectEscape(stringStart, start)
	l.report(Span{start, l.at}, `%s has no such escape sequence; write \\ for a backslash`, l.file.Dialect.Title())
	return text
}

func (l *lexer) scanDigits(isValid func(byte) bool, most int) string {
	start := l.at
	for l.at-start < most && isValid(l.byteAt(l.at)) {
		l.at++
	}
	return l.code[start:l.at]
}

func (l *lexer) scanCodePoint() (uint64, bool) {
	if l.byteAt(l.at) != '{' {
		return 0, false
	}
	l.at++
	value, err := strconv.ParseUint(l.scanDigits(isHexDigit, len(l.code)), 16, 64)
	if l.byteAt(l.at) != '}' {
		return 0, false
	}
	l.at++
	return value, err == nil && value <= l.largestEscape
}

// appendUTF8 encodes as Lua does, which allows surrogates and up to 31 bits.
func appendUTF8(text []byte, value uint64) []byte {
	if value < 0x80 {
		return append(text, byte(value))
	}
	following := 1
	for value>>(6*following) >= 0x40>>following {
		following++
	}
	text = append(text, ^byte(0x7F>>following)|byte(value>>(6*following)))
	for i := following - 1; i >= 0; i-- {
		text = append(text, 0x80|byte(value>>(6*i))&0x3F)
	}
	return text
}
