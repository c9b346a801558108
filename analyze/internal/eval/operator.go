package eval

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

var events = map[parse.Op]string{
	parse.Add: "__add", parse.Sub: "__sub", parse.Mul: "__mul", parse.Div: "__div", parse.Mod: "__mod",
	parse.Pow: "__pow", parse.FloorDiv: "__idiv", parse.Concat: "__concat", parse.Neg: "__unm",
	parse.Less: "__lt", parse.LessEqual: "__le", parse.BitAnd: "__band", parse.BitOr: "__bor",
	parse.BitXor: "__bxor", parse.ShiftLeft: "__shl", parse.ShiftRight: "__shr", parse.BitNot: "__bnot",
}

func (m *Machine) binary(op parse.Op, a, b Value) Value {
	switch {
	case op.IsArithmetic():
		if a.kind == intKind && b.kind == intKind && op != parse.Div && op != parse.Pow {
			return Int(m.intArithmetic(op, int64(a.bits), int64(b.bits)))
		}
		x, isNumber := a.Number()
		if y, ok := b.Number(); ok && isNumber {
			return Float(m.floatArithmetic(op, x, y))
		}
	case op.IsComparison():
		return Bool(m.compare(op, a, b))
	case op == parse.Concat:
		if a.joinable() && b.joinable() {
			joined := m.text(a) + m.text(b)
			m.spend(len(joined) / 16)
			return String(joined)
		}
	case op.IsBitwise() && m.Dialect.HasIntegers():
		x, isWhole := a.whole()
		if y, ok := b.whole(); ok && isWhole {
			return Int(bitwise(op, x, y))
		}
	}
	return m.overloaded(op, a, b)
}

func (v Value) joinable() bool { return intKind <= v.kind && v.kind <= stringKind }

// text spells a value as the dialect's tostring does.
func (m *Machine) text(v Value) string {
	if i, ok := v.whole(); ok && !m.Dialect.HasIntegers() && -1e14 < i && i < 1e14 {
		return Int(i).String()
	}
	return v.String()
}

func (m *Machine) overloaded(op parse.Op, a, b Value) Value {
	handler := m.metamethod(a, events[op])
	if handler.IsNil() {
		handler = m.metamethod(b, events[op])
	}
	if !handler.IsNil() {
		return first(m.call(handler, []Value{a, b}))
	}
	if a.kind == stringKind || b.kind == stringKind || op.IsBitwise() || op == parse.Peek {
		m.Fail("dialects disagree on this operand of " + op.String())
	}
	m.raise("attempt to apply %s to a %s and a %s value", op, a.Type(), b.Type())
	return Value{}
}

func (m *Machine) intArithmetic(op parse.Op, x, y int64) int64 {
	switch op {
	case parse.Add:
		return x + y
	case parse.Sub:
		return x - y
	case parse.Mul:
		return x * y
	}
	if y == 0 {
		m.raise("attempt to perform 'n%s0'", op)
	}
	if op == parse.Mod {
		return rt.ModInt(x, y)
	}
	return rt.FloorDivInt(x, y)
}

func (m *Machine) floatArithmetic(op parse.Op, x, y float64) float64 {
	switch op {
	case parse.Add:
		return x + y
	case parse.Sub:
		return x - y
	case parse.Mul:
		return x * y
	case parse.Div:
		return x / y
	case parse.FloorDiv:
		return rt.FloorDivFloat(x, y)
	case parse.Pow:
		if y == 2 {
			return rt.Square(x)
		}
		return rt.Pow(x, y)
	}
	switch {
	case m.Dialect == parse.Lua53:
		return rt.ModFloat53(x, y)
	case m.Dialect.HasIntegers():
		return rt.ModFloat(x, y)
	}
	return rt.ModFloat51(x, y)
}

func bitwise(op parse.Op, x, y int64) int64 {
	switch op {
	case parse.BitAnd:
		return x & y
	case parse.BitOr:
		return x | y
	case parse.BitXor:
		return x ^ y
	case parse.ShiftLeft:
		return rt.ShiftLeft(x, y)
	}
	return rt.ShiftRight(x, y)
}

func (m *Machine) compare(op parse.Op, a, b Value) bool {
	switch op {
	case parse.Equal:
		return m.equal(a, b)
	case parse.NotEqual:
		return !m.equal(a, b)
	case parse.Greater:
		return m.less(parse.Less, b, a)
	case parse.GreaterEqual:
		return m.less(parse.LessEqual, b, a)
	}
	return m.less(op, a, b)
}

func (m *Machine) equal(a, b Value) bool {
	if same := RawEqual(a, b); same || a.kind != tableKind || b.kind != tableKind {
		return same
	}
	handler := m.metamethod(a, "__eq")
	if handler.IsNil() {
		handler = m.metamethod(b, "__eq")
	}
	return !handler.IsNil() && first(m.call(handler, []Value{a, b})).Truthy()
}

// less applies < or <=.
func (m *Machine) less(op parse.Op, a, b Value) bool {
	x, y := math.Float64frombits(a.bits), math.Float64frombits(b.bits)
	var below bool
	switch [2]kind{a.kind, b.kind} {
	case [2]kind{floatKind, floatKind}:
		below = x < y
	case [2]kind{intKind, intKind}:
		below = int64(a.bits) < int64(b.bits)
	case [2]kind{intKind, floatKind}:
		below = rt.LessIntFloat(int64(a.bits), y)
	case [2]kind{floatKind, intKind}:
		below = rt.LessFloatInt(x, int64(b.bits))
	case [2]kind{stringKind, stringKind}:
		below = a.String() < b.String()
	default:
		return m.overloaded(op, a, b).Truthy()
	}
	return below || op == parse.LessEqual && RawEqual(a, b)
}

func (m *Machine) unary(op parse.Op, a Value) Value {
	switch {
	case op == parse.Not:
		return Bool(!a.Truthy())
	case op == parse.Neg && a.kind == intKind:
		return Int(-int64(a.bits))
	case op == parse.Neg && a.kind == floatKind:
		return Float(-math.Float64frombits(a.bits))
	case op == parse.Len:
		return m.length(a)
	case op == parse.BitNot && m.Dialect.HasIntegers():
		if i, ok := a.whole(); ok {
			return Int(^i)
		}
	}
	return m.overloaded(op, a, a)
}

func (m *Machine) length(a Value) Value {
	if s, ok := a.Text(); ok {
		return m.count(int64(len(s)))
	}
	if handler := m.metamethod(a, "__len"); !handler.IsNil() {
		return first(m.call(handler, []Value{a}))
	}
	return m.count(int64(m.whole(a).Len()))
}

// whole returns a table all of whose entries are present, as a walk needs.
func (m *Machine) whole(v Value) *Table {
	t := m.indexable(v)
	if t.Missing != nil {
		m.Fail("a table's entries are not all known")
	}
	return t
}

// number returns an argument that must be a number.
func (m *Machine) number(v Value) float64 {
	f, ok := v.Number()
	if v.kind == stringKind {
		m.Fail("a string is used as a number")
	}
	if !ok {
		m.raise("number expected, got %s", v.Type())
	}
	return f
}
