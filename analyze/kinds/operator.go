package kinds

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// Computed is the result of arithmetic on values that may have metamethods.
const Computed = Number | Table | Object

var metamethods = map[parse.Op]string{parse.Add: "add", parse.Sub: "sub", parse.Mul: "mul", parse.Div: "div", parse.Neg: "unm"}

func (f *Facts) unary(file *parse.File, e *parse.Unary) Value {
	v := Value{Set: Integer, Origin: analyze.Ref{File: file, Expr: e}}
	switch e.Op {
	case parse.Not:
		v.Set = Boolean
	case parse.Len:
		if f.program.Dialect == parse.Cfx {
			v.Set = Number // of a vector, it is the length
		}
	case parse.Neg:
		operand := f.value(file, e.Operand)
		v.Set, v.Fractional, v.Class = arithmetic(e.Op, operand.Set, operand.Set), operand.Fractional, operand.Class
	default:
		v.Set = Computed
	}
	return v
}

func (f *Facts) binary(file *parse.File, e *parse.Binary) Value {
	v := Value{Origin: analyze.Ref{File: file, Expr: e}}
	switch {
	case e.Op.IsComparison():
		v.Set = Boolean
	case e.Op == parse.Concat:
		v.Set = String
	case e.Op == parse.And:
		return either(narrowed(f.value(file, e.Left), Falsy), f.value(file, e.Right))
	case e.Op == parse.Or:
		return either(narrowed(f.value(file, e.Left), Any&^Falsy), f.value(file, e.Right))
	default:
		right, left := f.value(file, e.Right), f.value(file, e.Left)
		v.Set = arithmetic(e.Op, left.Set, right.Set)
		v.Fractional = f.staysFractional(file, e, left, right)
		if name := metamethods[e.Op]; left.Class != nil && name != "" {
			if result := left.Class.Operator(name).Resolve(argumentsOf(left, right)).Result(0); result != nil {
				v.Class = result.Class
			}
		}
	}
	return v
}

func narrowed(v Value, to Set) Value {
	if v.Set &= to; v.Set.Only(Falsy) || v.Set == 0 {
		return Value{Set: v.Set, Origin: v.Origin}
	}
	return v
}

func arithmetic(op parse.Op, left, right Set) Set {
	operands := (left | right) &^ Falsy // those raise an error, and give no value
	switch {
	case operands&^(Number|String) != 0:
		return Computed
	case op == parse.Div || op == parse.Pow:
		return Float
	case op.IsBitwise() || operands&^Integer == 0:
		return Integer
	case left == Float || right == Float:
		return Float
	}
	return Number
}

func (f *Facts) staysFractional(file *parse.File, e *parse.Binary, left, right Value) bool {
	switch e.Op {
	case parse.Add, parse.Mul, parse.Mod:
		return left.Fractional || right.Fractional && e.Op != parse.Mod
	case parse.Sub:
		return (left.Fractional || right.Fractional) && !f.isRemainder(file, e.Right)
	case parse.Div:
		if left.Fractional || right.Fractional || f.mayDivideEvenly(file, e) {
			return left.Fractional || right.Fractional
		}
		quotient, known := f.program.Constant(file, e)
		return !known || quotient != math.Floor(quotient)
	}
	return false
}

// isRemainder recognises the second half of x - x % 1.
func (f *Facts) isRemainder(file *parse.File, e parse.Expr) bool {
	remainder, ok := f.program.Resolve(file, e).Expr.(*parse.Binary)
	return ok && remainder.Op == parse.Mod
}

// mayDivideEvenly recognises what is often a multiple by design: a size that is
// halved, (n - n % 60) / 60, and the counter of a loop with a step.
func (f *Facts) mayDivideEvenly(file *parse.File, quotient *parse.Binary) bool {
	if divisor, known := f.program.Constant(file, quotient.Right); known && divisor == 2 {
		_, isConstant := f.program.Constant(file, quotient.Left)
		return !isConstant
	} else if difference, ok := f.program.Resolve(file, quotient.Left).Expr.(*parse.Binary); ok && difference.Op == parse.Sub {
		return true
	}
	steps := false
	parse.Walk(quotient.Left, func(n parse.Node) bool {
		if name, ok := n.(*parse.Name); ok && name.Var != nil {
			loop, isCounter := name.Var.Statement.(*parse.NumericFor)
			steps = steps || isCounter && loop.Step != nil
		}
		f.stepsLeft--
		return f.stepsLeft > 0
	})
	return steps
}
