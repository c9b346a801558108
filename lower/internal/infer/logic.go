package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// Chain returns the operands of a op b op c, which groups to the left.
func Chain(e parse.Expr, op parse.Op) []parse.Expr {
	var operands []parse.Expr
	for {
		binary, ok := parse.Unparen(e).(*parse.Binary)
		if !ok || binary.Op != op {
			break
		}
		operands, e = append(operands, binary.Right), binary.Left
	}
	operands = append(operands, e)
	slices.Reverse(operands)
	return operands
}

// test analyses a condition, and returns the environments in which it holds and fails.
// Only its leaves are recorded, as "a and b" need have no representation.
func (w *walker) test(e parse.Expr) (holds, fails env) {
	if w.env == nil {
		return nil, nil
	}
	switch e := parse.Unparen(e).(type) {
	case *parse.Unary:
		if e.Op == parse.Not {
			fails, holds = w.test(e.Operand)
			return holds, fails
		}
	case *parse.Binary:
		if e.Op == parse.And || e.Op == parse.Or {
			return w.testChain(e)
		}
	}
	return w.split(e, w.tested(e))
}

func (w *walker) testChain(e *parse.Binary) (holds, fails env) {
	var decided env
	for _, operand := range Chain(e, e.Op) {
		next, stop := w.test(operand)
		if e.Op == parse.Or {
			next, stop = stop, next
		}
		decided, _ = w.merge(decided, stop)
		w.env = next
	}
	if e.Op == parse.Or {
		return decided, w.env
	}
	return w.env, decided
}

// split returns the environments in which e, of type t, is true and false.
func (w *walker) split(e parse.Expr, t Type) (holds, fails env) {
	before := w.env
	if !t.Truthy().Never() {
		w.env = w.fork()
		w.assume(e, true)
		holds = w.env
	}
	if t.Has(Falsy) {
		w.env = before
		w.assume(e, false)
		fails = w.env
	}
	return holds, fails
}

// assume narrows the locals that e tests, given its truth.
func (w *walker) assume(e parse.Expr, holds bool) {
	switch e := parse.Unparen(e).(type) {
	case *parse.Name:
		w.narrow(e, func(t Type) Type { return keep(t, Falsy, !holds) })
	case *parse.Binary:
		if e.Op == parse.Equal || e.Op == parse.NotEqual {
			w.assumeEqual(e.Left, e.Right, holds == (e.Op == parse.Equal))
			w.assumeEqual(e.Right, e.Left, holds == (e.Op == parse.Equal))
		}
	}
}

func keep(t Type, kinds Kind, only bool) Type {
	if only {
		return t.Only(kinds)
	}
	return t.Without(kinds)
}

func (w *walker) assumeEqual(subject, other parse.Expr, equal bool) {
	known := w.inst.TypeOf(other)
	if known.Is(Nil) {
		w.narrow(subject, func(t Type) Type { return keep(t, Nil, equal) })
	}
	if equal {
		w.assumeLength(subject, known)
	}
	call, isCall := subject.(*parse.Call)
	if typeName, isText := known.Text(); isText && isCall && len(call.Args) == 1 && call.Method == nil {
		if plan := w.inst.calls[call]; plan != nil && plan.Mode == Library && plan.Builtin.Name == "type" {
			w.narrow(call.Args[0], func(t Type) Type { return t.named(typeName, equal) })
		}
	}
}

// conjunction gives the value of a and b and c.
func (w *walker) conjunction(e *parse.Binary) (result Type) {
	before := w.fork()
	var after env
	operands := Chain(e, parse.And)
	for i, operand := range operands {
		if w.env == nil {
			break
		}
		if i == len(operands)-1 {
			result = Join(result, w.expr(operand))
			break
		}
		t := w.tested(operand)
		holds, fails := w.split(operand, t)
		after, _ = w.merge(after, fails)
		result, w.env = Join(result, t.Only(Falsy)), holds
	}
	w.resume(after, before)
	return result
}

// disjunction gives the value of a or b or c. An alternative "x and y" is y
// under the condition x, so that "x and y or z" never holds a false.
func (w *walker) disjunction(e *parse.Binary) (result Type) {
	before := w.fork()
	var after env
	alternatives := Chain(e, parse.Or)
	for i, alternative := range alternatives {
		if w.env == nil {
			break
		}
		if i == len(alternatives)-1 {
			result = Join(result, w.expr(alternative))
			break
		}
		var skipped env
		if guard, value := Guarded(alternative); guard != nil {
			w.env, skipped = w.test(guard)
			alternative = value
		}
		if w.env != nil {
			t := w.tested(alternative)
			holds, fails := w.split(alternative, t)
			after, _ = w.merge(after, holds)
			result, w.env = Join(result, t.Truthy()), fails
		}
		w.rejoin(skipped)
	}
	w.resume(after, before)
	return result
}

// Guarded splits "guard and value". The guard is nil if e has another form.
func Guarded(e parse.Expr) (guard, value parse.Expr) {
	if and, ok := parse.Unparen(e).(*parse.Binary); ok && and.Op == parse.And {
		return and.Left, and.Right
	}
	return nil, e
}

func (w *walker) choice(e *parse.IfExpr) (result Type) {
	before := w.fork()
	var after env
	then, otherwise := w.test(e.Cond)
	if w.env = then; then != nil {
		result, after = w.expr(e.Then), w.env
	}
	if w.env = otherwise; otherwise != nil {
		result = Join(result, w.expr(e.Else))
	}
	w.resume(after, before)
	return result
}

// resume joins the branches of an expression. If none ends, the rest of the
// statement is still analysed, with an operand that has no value.
func (w *walker) resume(after, before env) {
	if w.rejoin(after); w.env == nil {
		w.env = before
	}
}

func (w *walker) negation(e *parse.Unary) (result Type) {
	before := w.fork()
	holds, fails := w.test(e.Operand)
	if holds != nil {
		result.Kinds |= False
	}
	if fails != nil {
		result.Kinds |= True
	}
	w.env = holds
	w.resume(fails, before)
	return result
}
