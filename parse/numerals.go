package parse

import (
	"errors"
	"strconv"
	"strings"
)

// numeralEnd finds where the numeral at the lexer's place ends. Dialects differ
// on letters that touch it: "0then" is two tokens in 5.3, and one bad numeral in 5.4.
func (l *lexer) numeralEnd() int {
	end, exponent := l.at, byte('e')
	prefix := l.byteAt(end+1) | 0x20
	if l.code[end] == '0' && prefix == 'x' {
		end, exponent = end+2, 'p'
	} else if l.code[end] == '0' && prefix == 'b' && l.binaryNumerals {
		end += 2
	}
	if l.dialect == Pico8 {
		return l.picoNumeralEnd(end, exponent == 'p')
	}
	takesLetters := !l.dialect.is(Lua52, Lua53)
	for ; end < len(l.code); end++ {
		c := l.code[end]
		switch {
		case c|0x20 == exponent && (l.byteAt(end+1) == '+' || l.byteAt(end+1) == '-'):
			end++
		case c == '.' && l.dialect.is(Lua51, Luau) && strings.ContainsAny(l.code[max(l.at, end-24):end], "xXeE"):
			return end
		case !isHexDigit(c) && c != '.' && c|0x20 != exponent && !(takesLetters && isLetter(c)):
			return end
		}
	}
	return end
}

func (l *lexer) picoNumeralEnd(end int, hex bool) int {
	for c := l.byteAt(end); isDigit(c) || hex && isHexDigit(c) || c == '.' && l.byteAt(end+1) != '.'; c = l.byteAt(end) {
		end++
	}
	return end
}

// readNumeral gives n the value of text, and reports whether text is well formed.
func (l *lexer) readNumeral(n *Number, text string) bool {
	if value, isPlain := smallInteger(text); isPlain {
		if n.Float = float64(value); l.file.Dialect.HasIntegers() {
			n.IsInt, n.Int = true, value
		}
		return true
	}
	text = strings.ToLower(text)
	if l.dialect == Luau || l.backports {
		text = strings.ReplaceAll(text, "_", "")
	}
	for _, suffix := range [...]string{"ull", "llu", "ll", "i"} {
		if l.luajit && !n.Foreign {
			text, n.Foreign = strings.CutSuffix(text, suffix)
		}
	}
	var ok bool
	switch {
	case strings.Contains(text, "_"):
		return false
	case strings.HasPrefix(text, "0x"):
		ok = readHexadecimal(n, text)
	case strings.HasPrefix(text, "0b") && l.binaryNumerals:
		ok = readBinary(n, text[len("0b"):])
	default:
		ok = readDecimal(n, text)
	}
	if n.IsInt && l.file.Dialect.HasIntegers() {
		n.Float = float64(n.Int)
	} else {
		n.IsInt, n.Int = false, 0
	}
	return ok
}

// smallInteger reads the commonest numeral: a few digits and nothing else.
func smallInteger(text string) (value int64, ok bool) {
	const mostDigits = 15 // which a float holds exactly
	for i := range len(text) {
		if !isDigit(text[i]) || i == mostDigits {
			return 0, false
		}
		value = 10*value + int64(text[i]-'0')
	}
	return value, true
}

func readDecimal(n *Number, text string) bool {
	if !strings.ContainsAny(text, ".e") {
		if value, err := strconv.ParseInt(text, 10, 64); err == nil {
			n.IsInt, n.Int, n.Float = true, value, float64(value)
			return true
		}
	}
	return readFloat(n, text)
}

// readFloat takes a numeral out of range for infinity, as Lua does.
func readFloat(n *Number, text string) bool {
	var err error
	n.Float, err = strconv.ParseFloat(text, 64)
	return err == nil || errors.Is(err, strconv.ErrRange)
}

func readHexadecimal(n *Number, text string) bool {
	if strings.Contains(text, "p") {
		return readFloat(n, text)
	}
	ok := readFloat(n, text+"p0")
	if n.IsInt = ok && !strings.Contains(text, "."); n.IsInt {
		// An integer wraps around, so only its last 16 digits count.
		value, _ := strconv.ParseUint(text[max(len("0x"), len(text)-16):], 16, 64)
		n.Int = int64(value)
	}
	return ok
}

func readBinary(n *Number, digits string) bool {
	whole, fraction, _ := strings.Cut(digits, ".")
	value, err := strconv.ParseUint(whole+fraction, 2, 64)
	n.Float = float64(value)
	for range fraction {
		n.Float /= 2
	}
	return err == nil
}
