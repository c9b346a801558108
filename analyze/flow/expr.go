package flow

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A list is the values of a list of expressions.
type list struct {
	values []*Value
	open   bool  // unknown values may follow
	tail   *Call // the call that would give them, if it is known
}

func (b *builder) expr(e parse.Expr) *Value {
	v := b.evaluate(e)
	b.watch.record(e, v)
	return v
}

func (b *builder) evaluate(e parse.Expr) *Value {
	switch e := e.(type) {
	case *parse.Name:
		return b.read(b.variableCell(e), e)
	case *parse.Number:
		if !e.Foreign {
			return b.number(Number, e.Float, e)
		}
	case *parse.String:
		return b.text(e.Value, e)
	case *parse.Bool:
		return b.boolValue(e)
	case *parse.Nil:
		return b.nilValue(e)
	case *parse.Index:
		return b.index(e)
	case *parse.Call, *parse.Vararg:
		return b.pad(b.multiple(e), 1, e)[0]
	case *parse.Paren:
		return b.expr(e.Inner)
	case *parse.Binary:
		return b.binary(e)
	case *parse.Unary:
		return b.unary(e)
	case *parse.Table:
		return b.table(e)
	case *parse.Function:
		return b.function(e)
	case *parse.IfExpr:
		cond := b.expr(e.Cond)
		return b.choose(cond, b.under(cond, true, e.Then), b.under(cond, false, e.Else), e, b.frame)
	case *parse.Interpolation:
		return b.newValue(Concat, e, b.exprs(e.Values).values...)
	}
	return b.newValue(Unknown, e)
}

func (b *builder) number(op Op, n float64, at parse.Node) *Value {
	v := b.newValue(op, at)
	v.setConst(n)
	return v
}

func (b *builder) text(text string, at parse.Node) *Value {
	if len(text) > longestText {
		text = text[:longestText]
	}
	v := b.texts[text]
	if v == nil {
		v = b.newValue(String, at)
		v.Name, b.texts[text] = text, v
	}
	return v
}

func (v *Value) setConst(n float64) {
	v.num, v.isConst, v.hash = n, true, mix(uint64(Number), math.Float64bits(n))
}

// Nil, the booleans and equal strings have one value each, whose Node is the first place that gave it.
func (b *builder) nilValue(at parse.Node) *Value {
	if b.null == nil {
		b.null = b.newValue(Nil, at)
	}
	return b.null
}

func (b *builder) boolValue(e *parse.Bool) *Value {
	shared := &b.bools[int(boolean(e.Value))]
	if *shared == nil {
		*shared = b.newValue(Bool, e)
		(*shared).num = boolean(e.Value)
	}
	return *shared
}

func (b *builder) multiple(e parse.Expr) list {
	if call, ok := e.(*parse.Call); ok {
		return b.call(call)
	}
	return b.frame.varargs
}

func (b *builder) exprs(exprs []parse.Expr) list {
	return b.appendExprs(b.slices.Take(len(exprs))[:0], exprs)
}

func (b *builder) appendExprs(values []*Value, exprs []parse.Expr) list {
	for i, e := range exprs {
		if i == len(exprs)-1 && parse.IsMultiValued(e) {
			rest := b.multiple(e)
			if len(rest.values) > 0 {
				b.watch.record(e, rest.values[0])
			}
			rest.values = append(values, rest.values...)
			return rest
		}
		values = append(values, b.expr(e))
	}
	return list{values: values}
}

// pad returns at least n values of l.
func (b *builder) pad(l list, n int, at parse.Node) []*Value {
	if len(l.values) >= n {
		return slices.Clip(l.values)
	}
	values := append(b.slices.Take(n)[:0], l.values...)
	for len(values) < n {
		switch {
		case l.tail != nil:
			values = append(values, b.addResult(l.tail))
		case l.open:
			values = append(values, b.newValue(Unknown, at))
		default:
			values = append(values, b.nilValue(at))
		}
	}
	return values
}

// under evaluates e where cond is known to hold or to fail.
func (b *builder) under(cond *Value, holds bool, e parse.Expr) *Value {
	outer := b.guard
	b.guard = b.newGuard(cond, holds, outer)
	v := b.expr(e)
	b.guard = outer
	return v
}

func (b *builder) binary(e *parse.Binary) *Value {
	left := b.expr(e.Left)
	if e.Op != parse.And && e.Op != parse.Or {
		return b.operator(binaryOps[e.Op], e, left, b.expr(e.Right))
	}
	isAnd := e.Op == parse.And
	if holds, known := truthOf(left); known {
		if holds == isAnd {
			return b.expr(e.Right)
		}
		return left
	}
	right := b.under(left, isAnd, e.Right)
	if isAnd {
		return b.operation(And, e, left, right)
	}
	return b.or(left, right, e, 0)
}

// or turns "c and a or b" and "x or default" into a Select, and leaves conditions as they are.
func (b *builder) or(left, right *Value, at parse.Node, depth int) *Value {
	const deepest = 8
	switch {
	case isCondition(left) || isCondition(right):
		return b.operation(Or, at, left, right)
	case left.Op == And:
		return b.choose(left.Args[0], left.Args[1], right, at, b.frame)
	case left.Op == Select && left.Args[2].Op == And && depth < deepest:
		return b.choose(left.Args[0], left.Args[1], b.or(left.Args[2], right, at, depth+1), at, b.frame)
	case isEngineFunction(left) && !left.Decl.Unavailable:
		return left
	case right.Op == Function || isEngineFunction(right):
		return right
	case right.Op == Table && len(left.Held) == 0 && (left.Op == State || left.Op == Field && !b.inFunction()):
		return right // "M = M or {}"
	}
	return b.choose(left, left, right, at, b.frame)
}

func isCondition(v *Value) bool {
	for v.Op == And {
		v = v.Args[1]
	}
	return v.Op.IsComparison() || v.Op == Not || v.Op == Or
}

// truthOf tells whether v always counts as true, or always as false.
func truthOf(v *Value) (holds, known bool) {
	switch {
	case v.Op == Nil:
		return false, true
	case v.Op == Bool:
		return v.num != 0, true
	case v.isConst || v.Op == String || v.Op == Table || v.Op == Function || v.Op.IsArithmetic() || v.Op >= Sin:
		return true, true
	case v.Op == Not:
		holds, known = truthOf(v.Args[0])
		return !holds, known
	case v.Op.IsComparison():
		return comparedTruth(v.Op, v.Args[0], v.Args[1])
	}
	return false, false
}

func comparedTruth(op Op, left, right *Value) (holds, known bool) {
	isLiteral := func(v *Value) bool { return v.isConst || v.Op == Nil || v.Op == Bool || v.Op == String }
	switch {
	case left.isConst && right.isConst:
		return compare(op, left.num, right.num), true
	case op.IsOrdering():
		return false, false
	case isLiteral(left) && isLiteral(right):
		return Same(left, right) == (op == Equal), true
	case right.Op == Nil && (left.Op == Table || left.Op.IsArithmetic()):
		return op == NotEqual, true
	}
	return false, false
}

func (b *builder) choose(cond, then, otherwise *Value, at parse.Node, frame *Frame) *Value {
	if holds, known := truthOf(cond); known && !holds {
		return otherwise
	} else if known || then == otherwise {
		return then
	}
	// A second branch on the same condition goes the same way as the first.
	if then.Op == Select && Same(then.Args[0], cond) {
		then = then.Args[1]
	}
	if otherwise.Op == Select && Same(otherwise.Args[0], cond) {
		otherwise = otherwise.Args[2]
	}
	v := b.operation(Select, at, cond, then, otherwise)
	v.Frame, v.Decl = frame, b.commonClass(v.Args[1:])
	return v
}

func (b *builder) unary(e *parse.Unary) *Value {
	operand := b.expr(e.Operand)
	switch e.Op {
	case parse.Neg:
		return b.operator(Neg, e, operand)
	case parse.Not:
		return b.operation(Not, e, operand)
	case parse.Len:
		return b.operation(Len, e, operand)
	}
	return b.newValue(Unknown, e, operand)
}

// operator applies an operator, which a class of the script or of the engine may define.
func (b *builder) operator(op Op, at parse.Node, operands ...*Value) *Value {
	if op == Concat && operands[0].Op == String && operands[1].Op == String && len(operands[0].Name)+len(operands[1].Name) < longestText {
		return b.text(operands[0].Name+operands[1].Name, at)
	}
	if op == Unknown {
		return b.newValue(Unknown, at, operands...)
	}
	if op.IsArithmetic() || op.IsOrdering() {
		for i, operand := range operands {
			operands[i] = present(operand)
		}
	}
	if !op.IsArithmetic() {
		return b.operation(op, at, operands...)
	}
	for _, operand := range operands {
		if operand.Op.IsArithmetic() || operand.isConst {
			continue
		}
		if f := metamethod(operand, metamethods[op]); f != nil {
			c := b.newCall(at, f, append([]*Value(nil), operands...))
			return b.pad(b.callFunction(c, f, list{values: c.Args}), 1, at)[0]
		}
	}
	v := b.operation(op, at, operands...)
	b.engineOperator(v)
	return v
}

// operation makes a value that follows from its arguments.
func (b *builder) operation(op Op, at parse.Node, args ...*Value) *Value {
	v := b.newValue(op, at, args...)
	v.hash = uint64(op)
	for _, arg := range args {
		v.hash = mix(v.hash, arg.hash)
	}
	if op.IsArithmetic() {
		v.fold()
	}
	return v
}

func (v *Value) fold() {
	var buffer [4]float64
	numbers := buffer[:0]
	for _, arg := range v.Args {
		if !arg.isConst {
			return
		}
		numbers = append(numbers, arg.num)
	}
	if n := compute(v, numbers); !math.IsNaN(n) {
		v.setConst(n)
	}
}

func mix(h, x uint64) uint64 {
	h = (h*0x9e3779b97f4a7c15 + 1) ^ x
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>29
}

// longestText is how much of a string is kept.
const longestText = 256

func hashText(text string) uint64 {
	h := uint64(len(text))
	for i := range min(len(text), longestText) {
		h = (h ^ uint64(text[i])) * 0x100000001b3
	}
	return mix(uint64(String), h)
}
