package parse

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A symbol is a punctuation mark or an operator.
type symbol struct {
	text string
	kind tokenKind
	op   Op
	only []Dialect // nil if every dialect has it
}

var (
	withBitwise = []Dialect{Lua53, Lua54, Lua55, Cfx, Pico8, LuaJIT}
	onlyLuaJIT  = []Dialect{LuaJIT}
	onlyPico8   = []Dialect{Pico8}
	likeC       = []Dialect{GLua, LuaJIT}
)

// Of two symbols that start alike, the longer stands first.
var symbols = []symbol{
	{"(", tokOpenParen, NoOp, nil}, {")", tokCloseParen, NoOp, nil},
	{"{", tokOpenBrace, NoOp, nil}, {"}", tokCloseBrace, NoOp, nil},
	{"[", tokOpenBracket, NoOp, nil}, {"]", tokCloseBracket, NoOp, nil},
	{",", tokComma, NoOp, nil}, {";", tokSemicolon, NoOp, nil},
	{"::", tokDoubleColon, NoOp, nil}, {":", tokColon, NoOp, nil},
	{"...", tokEllipsis, NoOp, nil}, {"..", tokOperator, Concat, nil}, {".", tokDot, NoOp, nil},
	{"==", tokOperator, Equal, nil}, {"=", tokAssign, NoOp, nil},
	{"~=", tokOperator, NotEqual, nil}, {"~>>", tokOperator, PicoShift, onlyLuaJIT}, {"~", tokOperator, BitXor, withBitwise},
	{"!=", tokOperator, NotEqual, []Dialect{GLua, Pico8, LuaJIT}}, {"!", tokOperator, Not, likeC},
	{"<<>", tokOperator, PicoShift, onlyPico8}, {"<<", tokOperator, ShiftLeft, withBitwise},
	{"<=", tokOperator, LessEqual, nil}, {"<", tokOperator, Less, nil},
	{">>>", tokOperator, PicoShift, onlyPico8}, {">><", tokOperator, PicoShift, onlyPico8},
	{">>", tokOperator, ShiftRight, withBitwise},
	{">=", tokOperator, GreaterEqual, nil}, {">", tokOperator, Greater, nil},
	{"&&", tokOperator, And, likeC}, {"&", tokOperator, BitAnd, append(withBitwise, Luau)},
	{"||", tokOperator, Or, likeC}, {"|", tokOperator, BitOr, append(withBitwise, Luau)},
	{"+", tokOperator, Add, nil}, {"->", tokArrow, NoOp, []Dialect{Luau, LuaJIT}}, {"-", tokOperator, Sub, nil},
	{"*", tokOperator, Mul, nil}, {"%", tokOperator, Mod, nil}, {"#", tokOperator, Len, nil},
	{"//", tokOperator, FloorDiv, []Dialect{Lua53, Lua54, Lua55, Cfx, Luau}}, {"/", tokOperator, Div, nil},
	{`\`, tokOperator, FloorDiv, onlyPico8},
	{"^^", tokOperator, BitXor, onlyPico8}, {"^", tokOperator, Pow, nil},
	{"@", tokOperator, Peek, onlyPico8}, {"$", tokOperator, Peek, onlyPico8}, {"@", tokAt, NoOp, []Dialect{Luau}},
	{"??", tokOperator, Or, onlyLuaJIT}, {"?.", tokNavigate, NoOp, onlyLuaJIT},
	{"?", tokQuestion, NoOp, []Dialect{Luau, Cfx, Pico8, LuaJIT}},
	{"`", tokBacktick, NoOp, []Dialect{Luau, Cfx}},
}

var symbolsByFirstByte = func() (table [utf8.RuneSelf][]symbol) {
	for _, s := range symbols {
		table[s.text[0]] = append(table[s.text[0]], s)
	}
	return table
}()

func (l *lexer) scanSymbol(t *token) {
	rest := l.code[l.at:]
	candidates := symbolsByFirstByte[rest[0]]
	for i := range candidates {
		s := &candidates[i]
		if len(s.text) > 1 && !strings.HasPrefix(rest, s.text) || !l.has(s) {
			continue
		}
		t.kind, t.op, l.at = s.kind, s.op, l.at+len(s.text)
		if l.compound && l.byteAt(l.at) == '=' && l.combines(s.op) {
			t.kind, l.at = tokCompound, l.at+1
		}
		return
	}
	t.kind, l.at = tokInvalid, l.at+1
}

func (l *lexer) has(s *symbol) bool {
	// LuaJIT's own symbols are all among its backports.
	return s.only == nil || slices.Contains(s.only, l.dialect) && (l.dialect != LuaJIT || l.backports)
}

// combines reports whether op may stand before the "=" of an assignment.
func (l *lexer) combines(op Op) bool {
	if op == Pow {
		return !l.backports
	}
	return op.IsArithmetic() || op.IsBitwise() || op == Concat
}

// foreignSyntax explains what people bring along from other dialects and
// languages. Each key is code that the parser stops at or just after.
var foreignSyntax = []struct{ text, advice string }{
	{"!=", "write ~= for !="}, {"&&", "write and for &&"}, {"||", "write or for ||"}, {"!", "write not for !"},
	{"+=", "write a = a + b for a += b"}, {"-=", "write a = a - b for a -= b"},
	{"*=", "write a = a * b for a *= b"}, {"/=", "write a = a / b for a /= b"},
	{"..=", "write a = a .. b for a ..= b"}, {"++", "write a = a + 1 for a++"},
	{"**", "write ^ for **"}, {"/*", "a comment starts with --"},
	{"//", "a comment starts with --, and math.floor(a / b) divides whole numbers"},
}

// adviceAt says how to spell the foreign syntax that starts at offset or just before it.
func adviceAt(code string, offset int) string {
	for _, foreign := range foreignSyntax {
		if strings.HasPrefix(code[offset:], foreign.text) ||
			len(foreign.text) == 2 && strings.HasPrefix(code[max(offset-1, 0):], foreign.text) {
			return foreign.advice
		}
	}
	return ""
}
