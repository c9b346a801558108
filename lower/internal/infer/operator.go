package infer

import (
	"github.com/gimbal-lua/gimbal/parse"
)

var events = map[parse.Op]string{
	parse.Add: "__add", parse.Sub: "__sub", parse.Mul: "__mul", parse.Div: "__div", parse.Mod: "__mod", parse.Pow: "__pow",
	parse.FloorDiv: "__idiv", parse.BitAnd: "__band", parse.BitOr: "__bor", parse.BitXor: "__bxor",
	parse.ShiftLeft: "__shl", parse.ShiftRight: "__shr", parse.Concat: "__concat",
	parse.Less: "__lt", parse.LessEqual: "__le", parse.Neg: "__unm", parse.BitNot: "__bnot", parse.Len: "__len",
}

// Mirrored returns the operator that Lua applies, with the operands swapped, for > and >=.
func Mirrored(op parse.Op) (parse.Op, bool) {
	switch op {
	case parse.Greater:
		return parse.Less, true
	case parse.GreaterEqual:
		return parse.LessEqual, true
	}
	return op, false
}

func (w *walker) binary(e *parse.Binary) Type {
	switch e.Op {
	case parse.And:
		return w.conjunction(e)
	case parse.Or:
		return w.disjunction(e)
	}
	left, right := w.expr(e.Left), w.expr(e.Right)
	if e.Op == parse.Equal || e.Op == parse.NotEqual {
		if right.Is(Nil) {
			left = w.allowNil(e.Left, left)
		} else if left.Is(Nil) {
			right = w.allowNil(e.Right, right)
		}
		return w.equality(e, left, right)
	}
	if e.Op != parse.Concat && left.Without(Nil).Is(Number) && right.Without(Nil).Is(Number) {
		w.narrow(e.Left, withoutNil)
		w.narrow(e.Right, withoutNil)
	}
	if op, swapped := Mirrored(e.Op); swapped {
		return w.operate(e, op, right, left)
	}
	return w.operate(e, e.Op, left, right)
}

func (w *walker) unary(e *parse.Unary) Type {
	if e.Op == parse.Not {
		return w.negation(e)
	}
	operand := w.expr(e.Operand)
	w.narrow(e.Operand, withoutNil)
	if e.Op == parse.Len && operand.IsTable() {
		if w.hasPlainLength(operand) {
			w.items(operand)
			return w.oracle.Length()
		}
		if !w.Dialect.HasIntegers() {
			w.escape(operand)
		}
	}
	return w.operate(e, e.Op, operand, operand)
}

// operate gives the result of an operator that may have a metamethod.
// A unary one has its operand twice, as its metamethod does.
func (w *walker) operate(node parse.Node, op parse.Op, left, right Type) Type {
	w.forgetCall(node)
	if left.Never() || right.Never() {
		return Type{}
	}
	if left.IsTable() || right.IsTable() {
		if result, ok := w.overloaded(node, op, left, right); ok {
			return result
		}
	}
	if left.Has(Object) || right.Has(Object) || w.stringsAreOpen() && (left.Has(String) || right.Has(String)) && op != parse.Concat {
		left, right = w.lend(left), w.lend(right)
		w.inst.opaque = true
		if op.IsComparison() {
			return Of(Bool)
		}
		if w.givesNumber(op) {
			return w.oracle.AnyNumber()
		}
		return w.dynamic("may come from a metamethod", left, right)
	}
	w.box(left, right)
	return w.oracle.Operate(op, left, right)
}

// forgetCall drops the metamethod that an earlier round of a loop found for node.
func (w *walker) forgetCall(node parse.Node) {
	if call := w.inst.calls[node]; call != nil {
		call.Targets = nil
		delete(w.inst.calls, node)
	}
}

// overloaded analyses an operator whose metamethod is the same function whenever it succeeds.
func (w *walker) overloaded(node parse.Node, op parse.Op, left, right Type) (Type, bool) {
	method := w.metamethod(left, events[op])
	if !left.IsTable() || left.Has(Nil) || op.IsComparison() {
		if left.Boxed() || right.Boxed() || left.Has(String) && op != parse.Concat ||
			op.IsComparison() && !w.Dialect.HasIntegers() && !(left.IsTable() && right.IsTable() && !left.Has(Nil) && !right.Has(Nil)) {
			return Type{}, false
		}
		method = Join(method, w.metamethod(right, events[op]))
	}
	if method.StaticFunction() == nil || method.Has(Nil) || left.Builtin() != nil || right.Builtin() != nil {
		return Type{}, false
	}
	// A nil reaches the metamethod only if the other operand supplies one.
	_, isUnary := node.(*parse.Unary)
	if !right.IsTable() || isUnary {
		left = left.Without(Nil)
	}
	if !left.IsTable() || isUnary {
		right = right.Without(Nil)
	}
	result := w.invoke(w.plan(node, method, 1, false), Fixed(left, right)).At(0)
	if op.IsComparison() && !result.Never() {
		return Of(Bool), true
	}
	return result, true
}

func (w *walker) equality(e *parse.Binary, left, right Type) Type {
	w.forgetCall(e)
	if left.Never() || right.Never() {
		return Type{}
	}
	equal := w.equal(e, left, right)
	if w.cannotBeOfType(e.Left, right) || w.cannotBeOfType(e.Right, left) {
		equal = Of(False)
	}
	if e.Op == parse.NotEqual && equal.Kinds != Bool && !equal.Never() {
		equal.Kinds ^= Bool
	}
	return equal
}

// cannotBeOfType reports whether e is type(x) for an x that never has the named type.
func (w *walker) cannotBeOfType(e parse.Expr, name Type) bool {
	typeName, isText := name.Text()
	call := w.inst.calls[e]
	if !isText || call == nil || call.Mode != Library || call.Builtin.Name != "type" {
		return false
	}
	return call.Args.At(0).named(typeName, true).Never()
}

func (w *walker) equal(e *parse.Binary, left, right Type) Type {
	switch {
	case left.IsTable() && right.IsTable():
		return w.equalTables(e, left, right)
	case left.refCount() > 0 && right.refCount() > 0 && sameSingleton(left, right):
		return Of(True)
	case (left.refCount() > 0 || left.Has(Object)) && (right.refCount() > 0 || right.Has(Object)):
		w.lend(left)
		w.lend(right)
		w.inst.opaque = true
		return Of(Bool)
	}
	return w.oracle.Equal(left, right)
}

func sameSingleton(a, b Type) bool {
	if a.Kinds != 0 || b.Kinds != 0 || a.refCount() != 1 || !a.Covers(b) {
		return false
	}
	return len(a.Tables()) == 1 && a.Tables()[0].Once || a.StaticFunction() != nil || a.Builtin() != nil
}

func (w *walker) equalTables(e *parse.Binary, left, right Type) Type {
	both := Join(left, right)
	method := w.metamethod(both, "__eq")
	overloaded := !method.Without(Nil).Never()
	switch {
	case sameSingleton(left, right):
		return Of(True)
	case !overloaded && !overlaps(left.Tables(), right.Tables()) && !hostMayConfuse(left, right):
		return w.oracle.Equal(left, right)
	case overloaded && (method.StaticFunction() == nil || method.Has(Nil) || both.Has(Nil)):
		w.box(both)
		return Of(Bool)
	}
	for _, t := range w.hold(both).Tables() {
		t.changed, t.compared = true, t.compared || !overloaded
	}
	if overloaded {
		w.invoke(w.plan(e, method, 1, false), Fixed(left, right))
	}
	return Of(Bool)
}
