package parse

type tokenKind uint8

const (
	tokEOF tokenKind = iota
	tokName
	tokNumber
	tokString
	tokBacktick // the start of an interpolated string
	tokOperator
	tokCompound // an operator joined to "="
	tokAssign
	tokOpenParen
	tokCloseParen
	tokOpenBrace
	tokCloseBrace
	tokOpenBracket
	tokCloseBracket
	tokSemicolon
	tokColon
	tokDoubleColon
	tokComma
	tokDot
	tokEllipsis
	tokQuestion
	tokNavigate
	tokArrow
	tokAt
	tokInvalid

	tokBreak
	tokDo
	tokElse
	tokElseif
	tokEnd
	tokFalse
	tokFor
	tokFunction
	tokGoto
	tokIf
	tokIn
	tokLocal
	tokNil
	tokRepeat
	tokReturn
	tokThen
	tokTrue
	tokUntil
	tokWhile
)

// spellings holds the tokens that the parser may say it expected.
var spellings = [...]string{
	tokAssign: "=", tokOpenParen: "(", tokCloseParen: ")", tokOpenBrace: "{", tokCloseBrace: "}",
	tokOpenBracket: "[", tokCloseBracket: "]", tokColon: ":", tokDoubleColon: "::", tokComma: ",",
	tokArrow: "->", tokDo: "do", tokElse: "else", tokEnd: "end", tokFunction: "function", tokIn: "in",
	tokThen: "then", tokUntil: "until",
}

type token struct {
	kind       tokenKind
	op         Op   // of a tokOperator or tokCompound; "-" is Sub and "~" is BitXor
	startsLine bool // a line break precedes it
	start, end int
	value      string // of a name or a string
}

func (t token) span() Span { return Span{t.start, t.end} }

func keyword(word string) (tokenKind, Op) {
	switch word {
	case "and":
		return tokOperator, And
	case "or":
		return tokOperator, Or
	case "not":
		return tokOperator, Not
	case "break":
		return tokBreak, NoOp
	case "do":
		return tokDo, NoOp
	case "else":
		return tokElse, NoOp
	case "elseif":
		return tokElseif, NoOp
	case "end":
		return tokEnd, NoOp
	case "false":
		return tokFalse, NoOp
	case "for":
		return tokFor, NoOp
	case "function":
		return tokFunction, NoOp
	case "goto":
		return tokGoto, NoOp
	case "if":
		return tokIf, NoOp
	case "in":
		return tokIn, NoOp
	case "local":
		return tokLocal, NoOp
	case "nil":
		return tokNil, NoOp
	case "repeat":
		return tokRepeat, NoOp
	case "return":
		return tokReturn, NoOp
	case "then":
		return tokThen, NoOp
	case "true":
		return tokTrue, NoOp
	case "until":
		return tokUntil, NoOp
	case "while":
		return tokWhile, NoOp
	}
	return tokName, NoOp
}

// IsName reports whether text can be written as a name in every standard Lua.
func IsName(text string) bool {
	for i := range len(text) {
		if !isLetter(text[i]) && (i == 0 || !isDigit(text[i])) {
			return false
		}
	}
	kind, _ := keyword(text)
	return text != "" && kind == tokName
}

func (k tokenKind) endsBlock() bool {
	return k == tokEOF || k == tokEnd || k == tokElse || k == tokElseif || k == tokUntil
}

// isStatementKeyword reports whether k can only start a statement.
func (k tokenKind) isStatementKeyword() bool {
	switch k {
	case tokBreak, tokDo, tokFor, tokGoto, tokIf, tokLocal, tokRepeat, tokReturn, tokWhile:
		return true
	}
	return false
}

var isInName = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c))
	}
	return table
}()

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
