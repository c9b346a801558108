package flow

import (
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Op says how a value is computed from its Args.
type Op uint8

// The operations. Those from Sin on stand for calls of the standard library or
// of the engine, whatever their names; their Args are in the order given here.
const (
	Unknown  Op = iota // nothing is known; Args are what it was computed from
	Nil                // nil, or a missing argument
	Bool               // true or false
	String             // Name is its text
	Number             // a numeral
	Pi                 // math.pi
	Function           // a Lua function
	Table              // a table constructor: see Value.Field and Value.Entries
	Global             // a global called Name that the program has not set
	Param              // parameter number Slot of a root function, called Name
	Field              // Args[0].Name, where what was stored there is not known
	Index              // Args[0][Args[1]], or with one argument an element met by a for loop
	State              // what the variable Name holds on entry to a root
	Carried            // what a variable or field holds at the top of a loop's round; Held is {first, next}
	Looped             // what it holds after the loop; Args are {its Carried, the condition to go on, if any}
	Counter            // the variable of a numeric for; Args are {first, last}
	Result             // result number Slot of a Call that was not run in place; Args are the call's
	Changed            // Args[0] after a Call that changes it in place
	Store              // the act Args[0].Name = Args[1]; Name is empty if the key is computed
	Return             // the act of returning Args[0], as result number Slot, from a root
	Select             // Args[1] if Args[0] holds, else Args[2]
	Declared           // Args[0], to which an annotation gives a Decl

	Add
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	Neg
	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
	And
	Or
	Not
	Len
	Concat

	Sin // in the unit of Value.ArgDecl(0), which is not radians in every engine
	Cos
	Tan
	Asin // in the unit of Value.Decl
	Acos
	Atan
	Atan2 // y, x
	Rad
	Deg
	Sqrt
	Abs
	Sign
	Floor
	Ceil
	Round
	Exp
	Log
	Fmod
	Min
	Max
	Clamp      // x, lo, hi
	Lerp       // from, to, t
	Approach   // from, to, step
	Wrap       // an angle, into the range of Value.Decl
	Difference // a - b, the short way round
	Random     // with none, one or two bounds
)

var binaryOps = [...]Op{
	parse.Add: Add, parse.Sub: Sub, parse.Mul: Mul, parse.Div: Div, parse.FloorDiv: FloorDiv,
	parse.Mod: Mod, parse.Pow: Pow, parse.Less: Less, parse.LessEqual: LessEqual,
	parse.Greater: Greater, parse.GreaterEqual: GreaterEqual, parse.Equal: Equal,
	parse.NotEqual: NotEqual, parse.Concat: Concat, parse.Peek: Unknown,
}

// A numericOp is an engine's operation on numbers, with the operands that it needs.
type numericOp struct {
	op           Op
	fewest, most int
}

const anyNumber = 16

var numericOps = map[profile.Op]numericOp{
	"sin": {Sin, 1, 1}, "cos": {Cos, 1, 1}, "tan": {Tan, 1, 1},
	"asin": {Asin, 1, 1}, "acos": {Acos, 1, 1}, "atan": {Atan, 1, 1}, "atan2": {Atan2, 2, 2},
	"rad": {Rad, 1, 1}, "deg": {Deg, 1, 1}, "sqrt": {Sqrt, 1, 1}, "abs": {Abs, 1, 1},
	"sign": {Sign, 1, 1}, "floor": {Floor, 1, 1}, "ceil": {Ceil, 1, 1}, "round": {Round, 1, 2},
	"exp": {Exp, 1, 1}, "log": {Log, 1, 2}, "pow": {Pow, 2, 2}, "fmod": {Fmod, 2, 2},
	"min": {Min, 2, anyNumber}, "max": {Max, 2, anyNumber}, "clamp": {Clamp, 3, 3}, "mid": {Clamp, 3, 3},
	"lerp": {Lerp, 3, 3}, "approach": {Approach, 3, 3}, "wrap": {Wrap, 1, 1},
	"difference": {Difference, 2, 2}, "random": {Random, 0, 2}, "randomfloat": {Random, 0, 2},
}

var metamethods = [...]string{
	Add: "__add", Sub: "__sub", Mul: "__mul", Div: "__div", FloorDiv: "__idiv", Mod: "__mod", Pow: "__pow", Neg: "__unm",
}

// IsArithmetic reports whether op is one of + - * / // % ^ or the unary minus.
func (op Op) IsArithmetic() bool { return Add <= op && op <= Neg }

// IsComparison reports whether op is one of < <= > >= == ~=.
func (op Op) IsComparison() bool { return Less <= op && op <= NotEqual }

// IsOrdering reports whether op is one of < <= > >=.
func (op Op) IsOrdering() bool { return Less <= op && op <= GreaterEqual }

// IsComputed reports whether a value follows from its Args alone.
func (op Op) IsComputed() bool { return Select <= op && op < Random && op != Len && op != Concat }
