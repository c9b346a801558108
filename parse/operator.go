package parse

// An Op is a unary or binary operator. Each has one value however a dialect
// spells it: GLua's && is And, and PICO-8's \ is FloorDiv.
type Op uint8

// The binary operators, then the unary ones.
const (
	NoOp Op = iota
	Or
	And
	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
	BitOr
	BitXor
	BitAnd
	ShiftLeft
	ShiftRight
	PicoShift // PICO-8's >>>, <<> and >><; within the parser, also LuaJIT's ~>>
	Concat
	Add
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	Not
	Neg
	Len
	BitNot
	Peek // PICO-8's @, % and $
)

const unaryPrecedence = 12

var operators = [...]struct {
	text       string
	precedence int
}{
	NoOp: {"", 0}, Or: {"or", 1}, And: {"and", 2},
	Less: {"<", 3}, LessEqual: {"<=", 3}, Greater: {">", 3}, GreaterEqual: {">=", 3},
	Equal: {"==", 3}, NotEqual: {"~=", 3},
	BitOr: {"|", 4}, BitXor: {"~", 5}, BitAnd: {"&", 6},
	ShiftLeft: {"<<", 7}, ShiftRight: {">>", 7}, PicoShift: {">>>", 7},
	Concat: {"..", 9}, Add: {"+", 10}, Sub: {"-", 10},
	Mul: {"*", 11}, Div: {"/", 11}, FloorDiv: {"//", 11}, Mod: {"%", 11},
	Not: {"not", unaryPrecedence}, Neg: {"-", unaryPrecedence}, Len: {"#", unaryPrecedence},
	BitNot: {"~", unaryPrecedence}, Peek: {"@", unaryPrecedence},
	Pow: {"^", 14},
}

// String spells the operator as standard Lua does.
func (op Op) String() string { return operators[op].text }

// Precedence is higher for an operator that binds tighter.
func (op Op) Precedence() int { return operators[op].precedence }

// IsComparison reports whether op is one of < <= > >= == ~=.
func (op Op) IsComparison() bool { return Less <= op && op <= NotEqual }

// IsArithmetic reports whether op is one of + - * / // % ^ or the unary minus.
func (op Op) IsArithmetic() bool { return Add <= op && op <= Pow || op == Neg }

// IsBitwise reports whether op works on the bits of integers.
func (op Op) IsBitwise() bool { return BitOr <= op && op <= PicoShift || op == BitNot }

func (op Op) groupsRight() bool { return op == Concat || op == Pow }
