package infer

import "github.com/gimbal-lua/gimbal/parse"

// A host that sees a module as dynamic values may pass anything to its
// functions, but passes numbers where they compute. So such a function gets a
// second instance, for the calls in which those arguments are floats.

// IsEntry reports whether dynamic code calls i.
func (i *Instance) IsEntry() bool { return i == i.Func.Boxed || i == i.Func.Numeric }

// addNumeric makes that instance of a function that has just escaped, given what any call passes.
func (a *analysis) addNumeric(f *Function, anything Type) {
	if !a.Boxed || !f.Once || f.Node.IsVararg {
		return
	}
	numeric := numericParams(f.Node)
	if len(numeric) == 0 {
		return
	}
	types := make([]Type, len(f.Node.Params))
	for i, param := range f.Node.Params {
		if types[i] = anything; numeric[param.Var] {
			types[i] = Type{Kinds: Float}
		}
	}
	args := Fixed(types...)
	if inst := a.copyFor(f, args, copyKey{}); inst != f.Boxed {
		f.Numeric = inst
		a.pass(inst, args, f.born)
		a.enqueue(inst)
	}
}

// numericParams finds the parameters that a function computes with, and treats neither as objects nor as optional.
func numericParams(function *parse.Function) map[*parse.Variable]bool {
	numeric, other := map[*parse.Variable]bool{}, map[*parse.Variable]bool{}
	mark := func(set map[*parse.Variable]bool, operands ...parse.Expr) {
		for _, operand := range operands {
			if name, ok := parse.Unparen(operand).(*parse.Name); ok && name.Var != nil && name.Var.Owner == function && name.Var.Statement == nil {
				set[name.Var] = true
			}
		}
	}
	parse.Walk(function.Body, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Binary:
			if isOrdering := parse.Less <= n.Op && n.Op <= parse.GreaterEqual; isOrdering || n.Op.IsArithmetic() {
				mark(numeric, n.Left, n.Right)
			} else if n.Op == parse.Or || n.Op == parse.And {
				mark(other, n.Left)
			}
		case *parse.Unary:
			if n.Op == parse.Neg {
				mark(numeric, n.Operand)
			} else {
				mark(other, n.Operand)
			}
		case *parse.NumericFor:
			mark(numeric, n.First, n.Last, n.Step)
		case *parse.Index:
			mark(other, n.Object)
		case *parse.Call:
			if mark(other, n.Callee); isOfMathLibrary(n.Callee) {
				mark(numeric, n.Args...)
			}
		}
		return true
	})
	for variable := range other {
		delete(numeric, variable)
	}
	return numeric
}

// isOfMathLibrary accepts math.sin, and a local that was given it.
func isOfMathLibrary(callee parse.Expr) bool {
	if name, ok := callee.(*parse.Name); ok && name.Var != nil {
		callee = name.Var.Init
	}
	field, ok := callee.(*parse.Index)
	return ok && parse.DottedName(field.Object) == "math"
}
