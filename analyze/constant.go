package analyze

import (
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

// Constant returns the number that e always is, folding arithmetic and pure
// library calls through aliases: TAU in "M = math; TAU = M.pi * 2".
func (p *Program) Constant(file *parse.File, e parse.Expr) (float64, bool) {
	return Memo(p, newFolder).fold(file, e).Float()
}

// ConstantWhere is [Program.Constant] for the moment at which a variable holds a value.
func (p *Program) ConstantWhere(file *parse.File, e parse.Expr, variable *parse.Variable, value float64) (float64, bool) {
	f := newFolder(p)
	f.variable, f.value = variable, rt.Float(value)
	return f.fold(file, e).Float()
}

// A folder gives nil for what is not constant.
type folder struct {
	program *Program
	folded  map[parse.Expr]rt.Value

	variable *parse.Variable // taken to hold value, if set
	value    rt.Value
}

func newFolder(p *Program) *folder { return &folder{program: p, folded: map[parse.Expr]rt.Value{}} }

// calculators holds a *sync.Pool of interpreters for each dialect. Folding changes nothing in one, so programs share them.
var calculators sync.Map

// calculate returns what a function gives on an interpreter of the program's dialect.
func (f *folder) calculate(use func(*interp.Machine) rt.Value) rt.Value {
	dialect := f.program.Dialect
	pool, known := calculators.Load(dialect)
	if !known {
		pool, _ = calculators.LoadOrStore(dialect, &sync.Pool{New: func() any { return interp.New(dialect) }})
	}
	machine := pool.(*sync.Pool).Get().(*interp.Machine)
	defer pool.(*sync.Pool).Put(machine)
	return use(machine)
}

func (f *folder) fold(file *parse.File, e parse.Expr) rt.Value {
	if name, ok := parse.Unparen(e).(*parse.Name); ok && name.Var != nil && name.Var == f.variable {
		return f.value
	}
	ref := f.program.Resolve(file, e)
	switch e := ref.Expr.(type) {
	case nil:
		if isPureMaths(ref) {
			return f.calculate(func(m *interp.Machine) rt.Value { return mathsMember(m, ref) })
		}
	case *parse.Number:
		if e.IsInt && f.program.Dialect.HasIntegers() {
			return rt.Int(e.Int)
		} else if !e.Foreign {
			return rt.Float(e.Float)
		}
	case *parse.Binary, *parse.Unary, *parse.Call:
		return remember(f.folded, e, func() rt.Value { return f.compute(ref.File, e) })
	}
	return rt.Value{}
}

func isPureMaths(ref Ref) bool {
	return strings.HasPrefix(ref.Path, "math.") && !strings.HasPrefix(ref.Path, "math.random")
}

func mathsMember(m *interp.Machine, ref Ref) rt.Value {
	return m.Host().Global("math").Table().Field(strings.TrimPrefix(ref.Path, "math."))
}

func (f *folder) compute(file *parse.File, e parse.Expr) rt.Value {
	switch e := e.(type) {
	case *parse.Binary:
		if e.Op.IsArithmetic() || e.Op.IsBitwise() && e.Op != parse.PicoShift {
			return f.apply(file, func(m *interp.Machine) rt.Value { return m.Operator(e.Op) }, e.Left, e.Right)
		}
	case *parse.Unary:
		if e.Op == parse.Neg {
			return f.apply(file, func(m *interp.Machine) rt.Value { return m.Operator(e.Op) }, e.Operand)
		}
	case *parse.Call:
		if callee := f.program.Callee(file, e); isPureMaths(callee) && e.Method == nil {
			return f.apply(file, func(m *interp.Machine) rt.Value { return mathsMember(m, callee) }, e.Args...)
		}
	}
	return rt.Value{}
}

// apply calls a function on operands that are all constant numbers. It folds the last
// first, so that a long sum which ends in a variable is given up at once.
func (f *folder) apply(file *parse.File, function func(*interp.Machine) rt.Value, operands ...parse.Expr) rt.Value {
	values := make([]rt.Value, len(operands))
	for i := len(operands) - 1; i >= 0; i-- {
		if values[i] = f.fold(file, operands[i]); !values[i].IsNumber() {
			return rt.Value{}
		}
	}
	return f.calculate(func(m *interp.Machine) rt.Value {
		if results, err := m.Call(function(m), values...); err == nil && len(results) > 0 {
			return results[0]
		}
		return rt.Value{}
	})
}
