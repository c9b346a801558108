package analyze

import (
	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
	"github.com/gimbal-lua/gimbal/parse"
)

// Constant returns the number that e always is, folding arithmetic and pure
// library calls through aliases: TAU in "M = math; TAU = M.pi * 2".
func (p *Program) Constant(file *parse.File, e parse.Expr) (float64, bool) {
	return Memo(p, newFolder).fold(file, e).Number()
}

// ConstantWhere is [Program.Constant] for the moment at which a variable holds a value.
func (p *Program) ConstantWhere(file *parse.File, e parse.Expr, variable *parse.Variable, value float64) (float64, bool) {
	f := newFolder(p)
	f.variable, f.value = variable, eval.Float(value)
	return f.fold(file, e).Number()
}

// A folder gives nil for what is not constant.
type folder struct {
	program *Program
	machine *eval.Machine
	folded  map[parse.Expr]eval.Value

	variable *parse.Variable // taken to hold value, if set
	value    eval.Value
}

func newFolder(p *Program) *folder {
	return &folder{program: p, machine: &eval.Machine{Dialect: p.Dialect}, folded: map[parse.Expr]eval.Value{}}
}

func (f *folder) fold(file *parse.File, e parse.Expr) eval.Value {
	if name, ok := parse.Unparen(e).(*parse.Name); ok && name.Var != nil && name.Var == f.variable {
		return f.value
	}
	ref := f.program.Resolve(file, e)
	switch e := ref.Expr.(type) {
	case nil:
		value, _ := eval.Lookup(f.program.Dialect, ref.Path)
		return value
	case *parse.Number:
		return orNil(f.machine.Eval(e))
	case *parse.Binary, *parse.Unary, *parse.Call:
		return remember(f.folded, e, func() eval.Value { return f.compute(ref.File, e) })
	}
	return eval.Value{}
}

func (f *folder) compute(file *parse.File, e parse.Expr) eval.Value {
	switch e := e.(type) {
	case *parse.Binary:
		if operands, ok := f.numbers(file, e.Right, e.Left); ok && (e.Op.IsArithmetic() || e.Op.IsBitwise()) {
			return orNil(f.machine.Binary(e.Op, operands[1], operands[0]))
		}
	case *parse.Unary:
		if operands, ok := f.numbers(file, e.Operand); ok && e.Op == parse.Neg {
			return orNil(f.machine.Unary(e.Op, operands[0]))
		}
	case *parse.Call:
		if function, known := eval.Lookup(f.program.Dialect, f.program.Callee(file, e).Path); known && e.Method == nil {
			if args, ok := f.numbers(file, e.Args...); ok {
				if results, err := f.machine.Call(function, args...); err == nil && len(results) > 0 {
					return results[0]
				}
			}
		}
	}
	return eval.Value{}
}

// numbers folds each expression in turn, and stops at one that is not a constant number.
func (f *folder) numbers(file *parse.File, exprs ...parse.Expr) ([]eval.Value, bool) {
	var values []eval.Value
	for _, e := range exprs {
		value := f.fold(file, e)
		if _, isNumber := value.Number(); !isNumber {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}

func orNil(value eval.Value, err error) eval.Value {
	if err != nil {
		return eval.Value{}
	}
	return value
}
