package twin

import (
	"math"
	"strconv"

	"github.com/gimbal-lua/gimbal/parse"
)

// A term is the value of an expression.
type term struct {
	kind  termKind
	text  string  // what computes it
	value float64 // of a constant
}

type termKind uint8

const (
	unknown   termKind = iota
	parameter          // a float or a table, by its use
	float              // computed, and certainly a float
	whole              // from math.floor: an integer, where the dialect has them
	mixed              // a choice that may give an integer; it can only be returned
	// The constants come last.
	integerConstant
	floatConstant
	someConstant // of either subtype
)

func (t term) isConstant() bool { return t.kind >= integerConstant }
func (t term) isFloat() bool    { return t.kind == float || t.kind == parameter }

func (r *reducer) computed(operator string, operands ...string) term {
	text := apply(operator, operands...)
	if len(text) > longestTerm {
		return r.fail()
	}
	return term{kind: float, text: text}
}

func (r *reducer) constant(kind termKind, value float64) term {
	if !r.integers {
		kind = floatConstant
	}
	return term{kind: kind, text: strconv.FormatFloat(value, 'g', -1, 64), value: value}
}

// number spells an operand beside a float, to which an integer converts.
func (r *reducer) number(t term) string {
	switch t.kind {
	case unknown, mixed:
		r.fail()
	case parameter:
		r.leaves[t.text] = true
	}
	return t.text
}

// exactly spells a value whose subtype shows.
func (r *reducer) exactly(t term) string {
	switch t.kind {
	case integerConstant:
		return apply("integer", t.text)
	case someConstant:
		return r.fail().text
	case mixed:
		return t.text
	}
	return r.number(t)
}

func (r *reducer) expression(e parse.Expr, variables scope) term {
	if !r.visit() {
		return term{}
	}
	switch e := e.(type) {
	case *parse.Paren:
		return r.expression(e.Inner, variables)
	case *parse.Number:
		if e.IsInt {
			return r.constant(integerConstant, e.Float)
		}
		r.failed = r.failed || e.Foreign
		return r.constant(floatConstant, e.Float)
	case *parse.Name:
		if own, ok := variables[e.Var]; ok {
			return own
		}
		return r.outerConstant(e)
	case *parse.Index:
		return r.field(e, variables)
	case *parse.Unary:
		return r.negation(e, variables)
	case *parse.Binary:
		return r.binary(e, variables)
	case *parse.Call:
		return r.call(e, variables)
	}
	return r.fail()
}

func (r *reducer) outerConstant(e parse.Expr) term {
	known := r.known(e)
	switch {
	case !known.IsNumber:
		return r.fail()
	case known.Number != math.Trunc(known.Number):
		return r.constant(floatConstant, known.Number)
	}
	return r.constant(someConstant, known.Number)
}

func (r *reducer) field(e *parse.Index, variables scope) term {
	object, isName := e.Object.(*parse.Name)
	if !isName || variables[object.Var].kind == unknown {
		return r.outerConstant(e)
	}
	key, isNamed := e.FieldName()
	if !isNamed || variables[object.Var].kind != parameter {
		return r.fail()
	}
	leaf := variables[object.Var].text + "." + strconv.Quote(key)
	r.leaves[leaf] = true
	return term{kind: float, text: leaf}
}

func (r *reducer) negation(e *parse.Unary, variables scope) term {
	operand := r.expression(e.Operand, variables)
	switch {
	case e.Op == parse.Neg && operand.isFloat():
		return r.computed("neg", r.number(operand))
	case e.Op == parse.Neg && operand.isConstant() && isOrdinary(operand.value):
		return r.constant(operand.kind, -operand.value)
	}
	return r.fail()
}

// isOrdinary reports whether integers and floats agree on a value: it is not zero,
// whose sign only a float has, and not so large that a float rounds it.
func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) < 1<<53 }

func (r *reducer) binary(e *parse.Binary, variables scope) term {
	if e.Op == parse.Or {
		return r.conditional(e, variables)
	}
	left, right := r.expression(e.Left, variables), r.expression(e.Right, variables)
	if left.isConstant() && right.isConstant() {
		return r.fold(e.Op, left, right)
	}
	a, b := r.number(left), r.number(right)
	if !left.isFloat() && !right.isFloat() && left.kind != floatConstant && right.kind != floatConstant {
		return r.fail() // arithmetic on integers
	}
	switch {
	case e.Op == parse.Add, e.Op == parse.Mul:
		return r.computed(e.Op.String(), min(a, b), max(a, b))
	case e.Op == parse.Sub, e.Op == parse.Div:
		return r.computed(e.Op.String(), a, b)
	case e.Op == parse.Mod && r.integers:
		return r.computed("exactmod", a, b)
	case e.Op == parse.Mod:
		return r.computed("roundedmod", a, b)
	case e.Op == parse.Pow && right.isConstant() && right.value == 2:
		return r.computed(parse.Mul.String(), a, a)
	}
	return r.fail()
}

func (r *reducer) fold(op parse.Op, left, right term) term {
	kind, value := someConstant, 0.0
	if left.kind == floatConstant || right.kind == floatConstant || op == parse.Div {
		kind = floatConstant
	}
	switch op {
	case parse.Add:
		value = left.value + right.value
	case parse.Sub:
		value = left.value - right.value
	case parse.Mul:
		value = left.value * right.value
	case parse.Div:
		value = left.value / right.value
	}
	if !isOrdinary(left.value) || !isOrdinary(right.value) || !isOrdinary(value) {
		return r.fail()
	}
	return r.constant(kind, value)
}

// conditional reads "a and b or c and d or e". Its values are numbers, and so never false.
func (r *reducer) conditional(e *parse.Binary, variables scope) term {
	text := r.exactly(r.expression(e.Right, variables))
	for rest := e.Left; rest != nil && r.visit(); {
		last := parse.Unparen(rest)
		rest = nil
		if or, ok := last.(*parse.Binary); ok && or.Op == parse.Or {
			rest, last = or.Left, parse.Unparen(or.Right)
		}
		and, ok := last.(*parse.Binary)
		if !ok || and.Op != parse.And {
			return r.fail()
		}
		text = choice(r.condition(and.Left, variables), r.exactly(r.expression(and.Right, variables)), text)
	}
	if len(text) > longestTerm {
		return r.fail()
	}
	return term{kind: mixed, text: text}
}

// condition spells a strict comparison. No formula in the table has another.
func (r *reducer) condition(e parse.Expr, variables scope) string {
	test, ok := parse.Unparen(e).(*parse.Binary)
	if !ok || test.Op != parse.Less && test.Op != parse.Greater {
		return r.fail().text
	}
	a, b := r.number(r.expression(test.Left, variables)), r.number(r.expression(test.Right, variables))
	if test.Op == parse.Greater {
		a, b = b, a
	}
	return apply("<", a, b)
}

func (r *reducer) call(e *parse.Call, variables scope) term {
	if e.Method != nil || len(e.Args) > 2 {
		return r.fail()
	}
	var args []string
	for _, arg := range e.Args {
		value := r.expression(arg, variables)
		r.failed = r.failed || !value.isFloat()
		args = append(args, r.number(value))
	}
	switch name := r.known(parse.Unparen(e.Callee)).Builtin; {
	case len(args) == 2 && (name == "math.min" || name == "math.max"):
		if r.swapped {
			return r.computed(name, args[1], args[0])
		}
		return r.computed(name, args...)
	case len(args) == 1 && name == "math.floor" && r.integers:
		return term{kind: whole, text: r.computed("integerfloor", args...).text}
	case len(args) == 1 && (name == "math.floor" || name == "math.sqrt" || name == "math.sin" || name == "math.cos"):
		return r.computed(name, args...)
	}
	return r.fail()
}
