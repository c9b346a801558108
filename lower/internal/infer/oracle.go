package infer

import (
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Oracle answers questions about a dialect by asking its runtime, so that
// constants fold, and errors read, exactly as they would at run time.
type Oracle struct {
	Any     Type // every value
	Numbers Kind // every number
	whole   Kind // a count or a position

	dialect core.Dialect
	state   *lua.State
}

func newOracle(dialect core.Dialect) *Oracle {
	o := &Oracle{dialect: dialect, state: stdlib.NewState(dialect), Numbers: Float, whole: Float}
	if dialect.HasIntegers() {
		o.Numbers, o.whole = Number, Int
	}
	o.Any = Of(Nil | Bool | o.Numbers | String | Object)
	return o
}

// Whole returns a count as the dialect holds it.
func (o *Oracle) Whole(i int64) rt.Value { return o.state.Whole(i) }

// Standard returns the value of a dotted name of the standard library.
func (o *Oracle) Standard(name string) rt.Value {
	value := o.state.Globals()
	for part := range strings.SplitSeq(name, ".") {
		if !value.IsTable() {
			return rt.Nil
		}
		value = value.AsTable().Field(part)
	}
	return value
}

// Try runs an operation, and returns the Lua error that it raises.
func (o *Oracle) Try(operation func(l *lua.State)) (err error) {
	defer o.state.Recover(o.state.Mark(), &err)
	operation(o.state)
	return nil
}

// Literal returns the type of a nil, boolean, number or string literal.
func (o *Oracle) Literal(e parse.Expr) (Type, bool) {
	switch e := e.(type) {
	case *parse.Nil:
		return Of(Nil), true
	case *parse.Bool:
		return truth(e.Value), true
	case *parse.String:
		return text(e.Value), true
	case *parse.Number:
		if e.IsInt && o.dialect.HasIntegers() {
			return Const(rt.Int(e.Int)), true
		}
		return Const(rt.Float(e.Float)), true
	}
	return Type{}, false
}

var binaryOperators = map[parse.Op]func(*lua.State, rt.Value, rt.Value, core.Site) rt.Value{
	parse.Add: (*lua.State).Add, parse.Sub: (*lua.State).Sub, parse.Mul: (*lua.State).Mul, parse.Div: (*lua.State).Div,
	parse.Mod: (*lua.State).Mod, parse.Pow: (*lua.State).Pow, parse.FloorDiv: (*lua.State).FloorDiv,
	parse.BitAnd: (*lua.State).And, parse.BitOr: (*lua.State).Or, parse.BitXor: (*lua.State).Xor,
	parse.ShiftLeft: (*lua.State).Shl, parse.ShiftRight: (*lua.State).Shr,
}

// Apply performs an operator that has a metamethod. A unary one ignores b.
func Apply(l *lua.State, op parse.Op, a, b rt.Value, at core.Site) rt.Value {
	switch op {
	case parse.Neg:
		return l.Neg(a, at)
	case parse.BitNot:
		return l.Not(a, at)
	case parse.Len:
		return l.Len(a, at)
	case parse.Concat:
		return l.Concat(at, a, b)
	case parse.Less:
		return rt.Bool(l.Less(a, b, at))
	case parse.LessEqual:
		return rt.Bool(l.LessEqual(a, b, at))
	}
	return binaryOperators[op](l, a, b, at)
}

// longestFolded keeps folding from doubling a string again and again.
const longestFolded = 1 << 10

// fold returns the type of the value that an operation gives, unless it fails.
func (o *Oracle) fold(operation func(l *lua.State) rt.Value) (Type, bool) {
	var result rt.Value
	err := o.Try(func(l *lua.State) { result = operation(l) })
	return Const(result), err == nil && (!result.IsString() || len(result.AsString()) <= longestFolded)
}

// numeric returns the kinds of number that t gives to arithmetic.
func (o *Oracle) numeric(t Type) Kind {
	if t.Has(String) {
		return o.Numbers
	}
	return t.Kinds & Number
}

// parsed is numeric for tonumber, which keeps the kind of a numeral.
func (o *Oracle) parsed(t Type) Kind {
	if t.Has(String) && t.isPlain {
		return t.Kinds&Number | o.whole
	}
	return o.numeric(t)
}

// Operate gives the result of an operator on values that have no metamethod.
func (o *Oracle) Operate(op parse.Op, left, right Type) Type {
	if left.constant != nil && right.constant != nil {
		if t, ok := o.fold(func(l *lua.State) rt.Value { return Apply(l, op, *left.constant, *right.constant, "") }); ok {
			return t
		}
	}
	a, b := o.numeric(left), o.numeric(right)
	if o.dialect >= core.Lua54 { // before that, arithmetic makes a float of any string
		a, b = o.parsed(left), o.parsed(right)
	}
	switch {
	case a == 0 || b == 0 || op == parse.Len && !left.Has(String):
		return Type{}
	case op == parse.Len:
		return o.Length()
	case op == parse.Concat:
		return Of(String)
	case op.IsComparison():
		return Of(Bool)
	case op.IsBitwise():
		return Of(Int)
	case op == parse.Div || op == parse.Pow:
		return Of(Float)
	}
	result := Of(arithmetic(a, b)).withBits(resultBits(op, left, right))
	result.span = operateSpans(op, left.bounds(), right.bounds())
	return result
}

// arithmetic gives an integer for two integers, and a float if either is one.
func arithmetic(a, b Kind) Kind { return a&b&Int | (a|b)&Float }

// Equal gives the result of == on values of which no two can be the same table or function.
func (o *Oracle) Equal(left, right Type) Type {
	if left.constant != nil && right.constant != nil {
		return truth(rt.RawEqual(*left.constant, *right.constant))
	}
	common := left.Kinds & right.Kinds
	switch {
	case common == 0 && !(left.Has(Number) && right.Has(Number)):
		return Of(False)
	case left.Is(common) && right.Is(common) && (common == Nil || common == True || common == False):
		return Of(True)
	}
	return Of(Bool)
}

// Counter returns the type of the variable of a numeric for.
func (o *Oracle) Counter(first, last, step Type) Type {
	a, b := o.numeric(first), o.numeric(step)
	if a == 0 || b == 0 {
		return Type{}
	}
	counter := Of(arithmetic(a, b))
	if counter.span = counterSpan(first, last, step); last.Without(Nil).Is(Int) {
		return counter.withBits(max(first.bitCount(), last.bitCount()))
	}
	return counter
}

// Length returns the type of the length of a string or a typed list, and of a position in one.
func (o *Oracle) Length() Type { return Of(o.whole).withBits(lengthBits) }
