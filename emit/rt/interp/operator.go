package interp

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A pair is the operands of a binary operator.
type pair struct {
	left, right operand
	at          core.Site
}

func (c *compiler) pair(left, right parse.Expr, at core.Site) *pair {
	operands := c.instructionOperands(left, right)
	return &pair{operands[0], operands[1], at}
}

func (c *compiler) binary(e *parse.Binary) expr {
	switch {
	case e.Op == parse.And || e.Op == parse.Or:
		return c.logical(e)
	case e.Op == parse.Concat:
		return c.concatenation(e)
	case e.Op.IsComparison():
		return truthValue(c.comparison(e))
	}
	at := c.operatorSite(e, e.Left, e.Right)
	if left, right := c.localField(e.Left), c.localField(e.Right); left != nil && right != nil {
		if eval := combineFields(e.Op, c.field(left), c.field(right), at); eval != nil {
			return eval
		}
	}
	return c.pair(e.Left, e.Right, at).arithmetic(e.Op, c.dialect)
}

// combineFields compiles the like of "a.x * b.x", of which vector maths mostly
// consists, to one closure. It returns nil for a rarer operator.
func combineFields(op parse.Op, left, right *field, at core.Site) expr {
	n := &struct {
		a, b field
		at   core.Site
	}{*left, *right, at}
	switch op {
	case parse.Add:
		return func(f *frame) lua.Value {
			a := f.l.Get(*f.local(n.a.object.slot), n.a.key, &n.a.cache, n.a.at)
			b := f.l.Get(*f.local(n.b.object.slot), n.b.key, &n.b.cache, n.b.at)
			return f.l.Add(a, b, n.at)
		}
	case parse.Sub:
		return func(f *frame) lua.Value {
			a := f.l.Get(*f.local(n.a.object.slot), n.a.key, &n.a.cache, n.a.at)
			b := f.l.Get(*f.local(n.b.object.slot), n.b.key, &n.b.cache, n.b.at)
			return f.l.Sub(a, b, n.at)
		}
	case parse.Mul:
		return func(f *frame) lua.Value {
			a := f.l.Get(*f.local(n.a.object.slot), n.a.key, &n.a.cache, n.a.at)
			b := f.l.Get(*f.local(n.b.object.slot), n.b.key, &n.b.cache, n.b.at)
			return f.l.Mul(a, b, n.at)
		}
	}
	return nil
}

// arithmetic spells out the commonest operators, so that the runtime's guards are inlined.
func (n *pair) arithmetic(op parse.Op, dialect core.Dialect) expr {
	if n.right.isConstant() && n.right.constant.IsNumber() {
		if eval := n.withNumber(op); eval != nil {
			return eval
		}
	}
	switch op {
	case parse.Add:
		return func(f *frame) lua.Value { a, b := n.left.get(f), n.right.get(f); return f.l.Add(a, b, n.at) }
	case parse.Sub:
		return func(f *frame) lua.Value { a, b := n.left.get(f), n.right.get(f); return f.l.Sub(a, b, n.at) }
	case parse.Mul:
		return func(f *frame) lua.Value { a, b := n.left.get(f), n.right.get(f); return f.l.Mul(a, b, n.at) }
	case parse.Div:
		return func(f *frame) lua.Value { a, b := n.left.get(f), n.right.get(f); return f.l.Div(a, b, n.at) }
	case parse.Mod:
		return func(f *frame) lua.Value { a, b := n.left.get(f), n.right.get(f); return f.l.Mod(a, b, n.at) }
	}
	apply := operation(op, dialect)
	return func(f *frame) lua.Value { a, b := n.left.get(f), n.right.get(f); return apply(f.l, a, b, n.at) }
}

// withNumber converts a constant on the right beforehand, as in "x / 2", where
// the integer would miss the guard for two floats. It returns nil for a rarer operator.
func (n *pair) withNumber(op parse.Op) expr {
	k := &struct {
		pair
		float float64
	}{pair: *n}
	k.float, _ = n.right.constant.Float()
	switch {
	case op == parse.Mul:
		return func(f *frame) lua.Value {
			a := k.left.get(f)
			if a.IsFloat() {
				return lua.Float(a.AsFloat() * k.float)
			}
			return f.l.Mul(a, k.right.constant, k.at)
		}
	case op == parse.Div:
		return func(f *frame) lua.Value {
			a := k.left.get(f)
			if a.IsFloat() {
				return lua.Float(a.AsFloat() / k.float)
			}
			return f.l.Div(a, k.right.constant, k.at)
		}
	case op == parse.Pow && k.float == 2:
		return func(f *frame) lua.Value {
			a := k.left.get(f)
			if a.IsFloat() {
				return lua.Float(a.AsFloat() * a.AsFloat())
			}
			return f.l.Pow(a, k.right.constant, k.at)
		}
	}
	return nil
}

// An operator applies to two values. A unary one ignores the second.
type operator func(l *lua.State, a, b lua.Value, at core.Site) lua.Value

var operators = map[parse.Op]operator{
	parse.Add: (*lua.State).Add, parse.Sub: (*lua.State).Sub, parse.Mul: (*lua.State).Mul, parse.Div: (*lua.State).Div,
	parse.Mod: (*lua.State).Mod, parse.Pow: (*lua.State).Pow, parse.FloorDiv: (*lua.State).FloorDiv,
	parse.BitAnd: (*lua.State).And, parse.BitOr: (*lua.State).Or, parse.BitXor: (*lua.State).Xor,
	parse.ShiftLeft: (*lua.State).Shl, parse.ShiftRight: (*lua.State).Shr,
	parse.Concat: func(l *lua.State, a, b lua.Value, at core.Site) lua.Value { return l.Concat(at, a, b) },
	parse.Neg:    func(l *lua.State, a, _ lua.Value, at core.Site) lua.Value { return l.Neg(a, at) },
	parse.Len:    func(l *lua.State, a, _ lua.Value, at core.Site) lua.Value { return l.Len(a, at) },
	parse.BitNot: func(l *lua.State, a, _ lua.Value, at core.Site) lua.Value { return l.Not(a, at) },
}

// operation returns an operator that is neither logical nor a comparison.
func operation(op parse.Op, dialect core.Dialect) operator {
	apply := operators[op]
	switch {
	case apply == nil: // PICO-8's own
		return func(l *lua.State, _, _ lua.Value, _ core.Site) lua.Value {
			l.Abort(ErrUnreadable)
			return lua.Value{}
		}
	case op.IsBitwise() && !dialect.HasIntegers():
		return func(l *lua.State, a, b lua.Value, at core.Site) lua.Value {
			v := apply(l, a, b, at)
			if v.IsInt() {
				return l.Whole(v.AsInt())
			}
			return v
		}
	}
	return apply
}

func (c *compiler) unary(e *parse.Unary) expr {
	if e.Op == parse.Not {
		holds := c.test(e.Operand)
		return func(f *frame) lua.Value { return lua.Bool(!holds(f)) }
	}
	n := &pair{left: c.operand(e.Operand), at: c.site(e.Span().Start, e.Operand)}
	switch e.Op {
	case parse.Neg:
		return func(f *frame) lua.Value { a := n.left.get(f); return f.l.Neg(a, n.at) }
	case parse.Len:
		return func(f *frame) lua.Value { a := n.left.get(f); return f.l.Len(a, n.at) }
	}
	return n.arithmetic(e.Op, c.dialect)
}
