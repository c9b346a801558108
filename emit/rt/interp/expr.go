package interp

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

func (c *compiler) expr(e parse.Expr) expr {
	defer c.ascend(c.descend(e))
	return c.tapExpr(e, c.untappedExpr(e))
}

func (c *compiler) untappedExpr(e parse.Expr) expr {
	if v, ok := c.constant(e); ok {
		return func(*frame) lua.Value { return v }
	}
	switch e := e.(type) {
	case *parse.Name:
		return c.name(e)
	case *parse.Index:
		return c.index(e)
	case *parse.Call:
		return c.call(e)
	case *parse.Binary:
		return c.binary(e)
	case *parse.Unary:
		return c.unary(e)
	case *parse.Paren:
		return c.expr(e.Inner)
	case *parse.Table:
		return c.reportingTable(e, c.constructor(e))
	case *parse.Function:
		return c.closureExpr(e)
	case *parse.Vararg:
		return func(f *frame) lua.Value { return lua.At(f.varargs, 0) }
	case *parse.IfExpr:
		return c.ifExpr(e)
	case *parse.Interpolation:
		return c.interpolation(e)
	case *parse.Number:
		at := c.site(e.Span().Start)
		return func(*frame) lua.Value {
			core.Raise(at, "gimbal has no 64-bit or complex cdata numbers")
			return lua.Value{}
		}
	}
	return unreadable
}

func unreadable(f *frame) lua.Value {
	f.l.Abort(ErrUnreadable)
	return lua.Value{}
}

// constant returns the value of a literal, which may be a negative number.
func (c *compiler) constant(e parse.Expr) (lua.Value, bool) {
	switch e := e.(type) {
	case *parse.Nil:
		return lua.Value{}, true
	case *parse.Bool:
		return lua.Bool(e.Value), true
	case *parse.String:
		return lua.String(c.shared(e.Value)), true
	case *parse.Number:
		if e.IsInt && c.dialect.HasIntegers() {
			return lua.Int(e.Int), !e.Foreign
		}
		return lua.Float(e.Float), !e.Foreign
	case *parse.Unary:
		if number, ok := e.Operand.(*parse.Number); ok && e.Op == parse.Neg && !c.isTapped(number) {
			v, ok := c.constant(number)
			return c.machine.l.Neg(v, ""), ok
		}
	}
	return lua.Value{}, false
}

// shared makes equal constants one string, which "%p" can tell for a long one.
func (u *unit) shared(text string) string {
	const longestInterned = 40
	if len(text) <= longestInterned {
		return text
	}
	if u.longStrings == nil {
		u.longStrings = map[string]string{}
	}
	if u.longStrings[text] == "" {
		u.longStrings[text] = text
	}
	return u.longStrings[text]
}

// bare returns e without the parentheses that nobody watches.
func (c *compiler) bare(e parse.Expr) parse.Expr {
	for paren, ok := e.(*parse.Paren); ok && !c.isTapped(e); paren, ok = e.(*parse.Paren) {
		e = paren.Inner
	}
	return e
}

func (c *compiler) operand(e parse.Expr) operand {
	if e = c.bare(e); c.isTapped(e) {
		return operand{eval: c.expr(e)}
	}
	if name, ok := e.(*parse.Name); ok && c.plainSlot(name.Var) != 0 {
		return operand{slot: c.plainSlot(name.Var)}
	}
	if v, ok := c.constant(e); ok {
		return operand{constant: v}
	}
	return operand{eval: c.expr(e)}
}

func (c *compiler) operands(exprs []parse.Expr) []operand {
	operands := make([]operand, len(exprs))
	for i, e := range exprs {
		operands[i] = c.operand(e)
	}
	return operands
}

// instructionOperands compiles the operands of what is one instruction to Lua.
// That reads a local only once the other operands are worked out: in "a + f()",
// f may change a.
func (c *compiler) instructionOperands(exprs ...parse.Expr) []operand {
	late := make([]bool, len(exprs))
	for i, e := range exprs[:len(exprs)-1] {
		name, ok := parse.Unparen(e).(*parse.Name)
		late[i] = ok && mayChange(name.Var) && c.slots[name.Var] != 0 && slices.ContainsFunc(exprs[i+1:], mayCall)
	}
	return readLate(c.operands(exprs), late)
}

// mayChange reports whether a call could assign to v.
func mayChange(v *parse.Variable) bool { return v != nil && v.Captured && v.Writes > 0 }

// mayCall reports whether evaluating e could run a function, be it a metamethod.
func mayCall(e parse.Expr) bool {
	switch e := parse.Unparen(e).(type) {
	case *parse.Nil, *parse.Bool, *parse.Number, *parse.String:
		return false
	case *parse.Name:
		return e.Var == nil
	}
	return true
}

// readLate returns operands which, read in order, evaluate the late ones after all the others.
func readLate(operands []operand, late []bool) []operand {
	if !slices.Contains(late, true) {
		return operands
	}
	// No Lua runs between the reads, so one place to hold the values serves every call.
	const mostOperands = 3
	held, reads := new([mostOperands]lua.Value), make([]operand, len(operands))
	reads[0].eval = func(f *frame) (first lua.Value) {
		var values [mostOperands]lua.Value
		for _, turn := range [...]bool{false, true} {
			for i := range operands {
				if late[i] == turn {
					values[i] = operands[i].get(f)
				}
			}
		}
		first, values[0] = values[0], lua.Value{}
		*held = values
		return first
	}
	for i := 1; i < len(reads); i++ {
		reads[i].eval = func(*frame) (v lua.Value) {
			v, held[i] = held[i], lua.Value{}
			return v
		}
	}
	return reads
}

// expressions are a list, of which the last may give any number of values.
type expressions struct {
	fixed []operand
	rest  list // or nil
}

func (c *compiler) expressions(exprs []parse.Expr) expressions {
	last := len(exprs) - 1
	if last < 0 || !parse.IsMultiValued(exprs[last]) {
		return expressions{fixed: c.operands(exprs)}
	}
	return expressions{c.operands(exprs[:last]), c.list(exprs[last])}
}

// fewValues is how many values of a list are held on the Go stack.
const fewValues = 8

// evaluate appends the fixed values to room. The rest are valid until the next call.
func (e *expressions) evaluate(f *frame, room []lua.Value) (fixed, rest []lua.Value) {
	fixed = appendAll(room, f, e.fixed)
	if e.rest != nil {
		rest = e.rest(f)
	}
	return fixed, rest
}

// exactly appends count values to room, which is empty, dropping some or adding nils.
func (e *expressions) exactly(count int, f *frame, room []lua.Value) []lua.Value {
	values, rest := e.evaluate(f, room)
	for i := 0; len(values) < count; i++ {
		values = append(values, lua.At(rest, i))
	}
	return values[:count]
}

func (c *compiler) list(e parse.Expr) list {
	defer c.ascend(c.descend(e))
	call, ok := e.(*parse.Call)
	if !ok {
		return c.tapList(e, func(f *frame) []lua.Value { return f.varargs })
	}
	first := c.call(call)
	return c.tapList(e, func(f *frame) []lua.Value { return f.l.Results(first(f)) })
}

func (c *compiler) ifExpr(e *parse.IfExpr) expr {
	cond, then, otherwise := c.test(e.Cond), c.expr(e.Then), c.expr(e.Else)
	return func(f *frame) lua.Value {
		if cond(f) {
			return then(f)
		}
		return otherwise(f)
	}
}

func (c *compiler) interpolation(e *parse.Interpolation) expr {
	operands, at := c.operands(e.Values), c.site(e.Span().Start)
	return func(f *frame) lua.Value {
		parts := []lua.Value{lua.String(""), lua.String(e.Texts[0])}
		for i, v := range appendAll(nil, f, operands) {
			parts = append(parts, lua.String(f.l.ToString(v, at)), lua.String(e.Texts[i+1]))
		}
		return f.l.Concat(at, parts...)
	}
}

func (c *compiler) concatenation(e *parse.Binary) expr {
	parts, last := []parse.Expr{e.Left}, e.Right
	for next, ok := last.(*parse.Binary); ok && next.Op == parse.Concat && !c.isTapped(next); next, ok = last.(*parse.Binary) {
		parts, last = append(parts, next.Left), next.Right
	}
	parts = append(parts, last)
	n := &struct {
		parts []operand
		at    core.Site
	}{c.operands(parts), c.operatorSite(e, parts...)}
	return func(f *frame) lua.Value {
		var room [fewValues]lua.Value
		return f.l.Concat(n.at, appendAll(room[:0], f, n.parts)...)
	}
}
