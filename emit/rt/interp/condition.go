package interp

import (
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

func (c *compiler) test(e parse.Expr) test {
	defer c.ascend(c.descend(nil))
	switch e := c.bare(e).(type) {
	case *parse.Binary:
		switch {
		case c.isTapped(e):
		case e.Op.IsComparison():
			return c.comparison(e)
		case e.Op == parse.And:
			n := &[2]test{c.test(e.Left), c.test(e.Right)}
			return func(f *frame) bool { return n[0](f) && n[1](f) }
		case e.Op == parse.Or:
			n := &[2]test{c.test(e.Left), c.test(e.Right)}
			return func(f *frame) bool { return n[0](f) || n[1](f) }
		}
	case *parse.Unary:
		if e.Op == parse.Not && !c.isTapped(e) {
			holds := c.test(e.Operand)
			return func(f *frame) bool { return !holds(f) }
		}
	}
	o := new(c.operand(e))
	return func(f *frame) bool { return o.get(f).Truthy() }
}

//go:noinline
func truthValue(holds test) expr { return func(f *frame) lua.Value { return lua.Bool(holds(f)) } }

func (c *compiler) comparison(e *parse.Binary) test {
	return c.pair(e.Left, e.Right, c.site(endOf(e))).comparison(e.Op)
}

func (n *pair) comparison(op parse.Op) test {
	if n.right.isConstant() {
		if holds := n.comparedWithConstant(op); holds != nil {
			return holds
		}
	}
	switch op {
	case parse.Less:
		return func(f *frame) bool { a, b := n.left.get(f), n.right.get(f); return f.l.Less(a, b, n.at) }
	case parse.LessEqual:
		return func(f *frame) bool { a, b := n.left.get(f), n.right.get(f); return f.l.LessEqual(a, b, n.at) }
	case parse.Greater:
		return func(f *frame) bool { a, b := n.left.get(f), n.right.get(f); return f.l.Less(b, a, n.at) }
	case parse.GreaterEqual:
		return func(f *frame) bool { a, b := n.left.get(f), n.right.get(f); return f.l.LessEqual(b, a, n.at) }
	case parse.Equal:
		return func(f *frame) bool { a, b := n.left.get(f), n.right.get(f); return f.l.Equal(a, b, n.at) }
	}
	return func(f *frame) bool { a, b := n.left.get(f), n.right.get(f); return !f.l.Equal(a, b, n.at) }
}

// comparedWithConstant covers "x == nil" and "x < 0", which would miss the
// runtime's guards for operands of one kind. It returns nil for the others.
func (n *pair) comparedWithConstant(op parse.Op) test {
	const largestExact = 1 << 53
	constant := n.right.constant
	switch {
	case constant.IsNil() && op == parse.Equal:
		return func(f *frame) bool { return n.left.get(f).IsNil() }
	case constant.IsNil() && op == parse.NotEqual:
		return func(f *frame) bool { return !n.left.get(f).IsNil() }
	case !constant.IsInt() || constant.AsInt() > largestExact || constant.AsInt() < -largestExact:
		return nil
	}
	k := &struct {
		pair
		float float64
	}{*n, float64(constant.AsInt())}
	switch op {
	case parse.Less:
		return func(f *frame) bool {
			a := k.left.get(f)
			if a.IsFloat() {
				return a.AsFloat() < k.float
			}
			return f.l.Less(a, k.right.constant, k.at)
		}
	case parse.LessEqual:
		return func(f *frame) bool {
			a := k.left.get(f)
			if a.IsFloat() {
				return a.AsFloat() <= k.float
			}
			return f.l.LessEqual(a, k.right.constant, k.at)
		}
	case parse.Greater:
		return func(f *frame) bool {
			a := k.left.get(f)
			if a.IsFloat() {
				return a.AsFloat() > k.float
			}
			return f.l.Less(k.right.constant, a, k.at)
		}
	case parse.GreaterEqual:
		return func(f *frame) bool {
			a := k.left.get(f)
			if a.IsFloat() {
				return a.AsFloat() >= k.float
			}
			return f.l.LessEqual(k.right.constant, a, k.at)
		}
	}
	return nil
}

// logical compiles "and" or "or" for its value.
func (c *compiler) logical(e *parse.Binary) expr {
	return (&pair{left: c.operand(e.Left), right: c.operand(e.Right)}).logical(e.Op)
}

//go:noinline
func (n *pair) logical(op parse.Op) expr {
	if op == parse.And {
		return func(f *frame) lua.Value {
			if a := n.left.get(f); !a.Truthy() {
				return a
			}
			return n.right.get(f)
		}
	}
	return func(f *frame) lua.Value {
		if a := n.left.get(f); a.Truthy() {
			return a
		}
		return n.right.get(f)
	}
}
