package order

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Demand is the first thing that a function certainly does with an argument,
// if that fails on nil.
type Demand struct {
	analyze.Use
	File *parse.File
	Name *parse.Name // where it is done
}

// Indexes reports whether there is a demand, and it is for a table.
func (d *Demand) Indexes() bool { return d != nil && d.Use == analyze.Indexed }

// Demands knows what each of a program's functions does with its arguments.
type Demands struct {
	program *analyze.Program
	// Each function has a demand for each parameter, and then one for all of its "...".
	functions map[*parse.Function][]*Demand
	depth     int
}

// DemandsOf returns a program's demands, which are worked out as they are asked for.
func DemandsOf(program *analyze.Program) *Demands {
	return analyze.Memo(program, func(*analyze.Program) *Demands {
		return &Demands{program: program, functions: map[*parse.Function][]*Demand{}}
	})
}

// On returns the demand on argument i of a function, counted from 0, or nil.
func (d *Demands) On(function *parse.Function, i int) *Demand {
	const deepestCall = 8
	demands, known := d.functions[function]
	if !known && d.depth < deepestCall {
		d.functions[function] = nil
		d.depth++
		demands = d.find(function)
		d.depth--
		d.functions[function] = demands
	}
	if demands == nil {
		return nil
	}
	return demands[min(i, len(function.Params))]
}

// OfArgument returns the demand that a call makes on one of its arguments.
func (d *Demands) OfArgument(file *parse.File, call *parse.Call, arg *parse.Name) *Demand {
	i := slices.Index(call.Args, parse.Expr(arg))
	if i < 0 || call.Method != nil {
		return nil
	}
	callee := d.program.Callee(file, call)
	if function := callee.Function(); function != nil && i < len(function.Params) {
		return d.On(function, i)
	}
	if callee.Decl != nil && callee.Decl.Func != nil && len(callee.Decl.Func.Signatures) == 1 && isMaths(callee.Path) {
		if param := callee.Decl.Func.Signatures[0].Param(i); param.Is("number") && !param.Optional {
			return &Demand{analyze.Computed, file, arg}
		}
	}
	return nil
}

func isMaths(path string) bool { return strings.HasPrefix(path, "math.") }

func (d *Demands) find(function *parse.Function) []*Demand {
	file, body := d.program.FileOf(function), function.Body.Stmts
	variables := make([]*parse.Variable, len(function.Params))
	for i, param := range function.Params {
		variables[i] = param.Var
	}
	demands := append(d.firstUses(file, body, variables...), nil)
	if loop := loopOverVarargs(body); loop != nil {
		demands[len(variables)] = d.firstUses(file, loop.Body.Stmts, loop.Names[1].Var)[0]
	}
	return demands
}

// FirstUse returns the demand that statements make on a variable, or nil.
func (d *Demands) FirstUse(file *parse.File, stmts []parse.Stmt, variable *parse.Variable) *Demand {
	return d.firstUses(file, stmts, variable)[0]
}

func (d *Demands) firstUses(file *parse.File, stmts []parse.Stmt, variables ...*parse.Variable) []*Demand {
	v := &demandVisitor{demands: d, file: file, open: slices.Clone(variables), left: len(variables), found: make([]*Demand, len(variables))}
	v.run = run{visitor: v, stopped: len(variables) == 0}
	v.statements(stmts)
	return v.found
}

// loopOverVarargs finds a "for _, v in ipairs({...})" that the function always reaches.
func loopOverVarargs(stmts []parse.Stmt) *parse.GenericFor {
	for _, s := range stmts {
		if loop, ok := s.(*parse.GenericFor); ok && len(loop.Names) == 2 && iteratesVarargs(loop.Values[0]) {
			return loop
		} else if MayLeave(s) {
			break
		}
	}
	return nil
}

func iteratesVarargs(e parse.Expr) bool {
	call, ok := e.(*parse.Call)
	if !ok || len(call.Args) != 1 || !slices.Contains([]string{"pairs", "ipairs"}, parse.DottedName(call.Callee)) {
		return false
	}
	list := call.Args[0]
	if name, ok := list.(*parse.Name); ok && name.Var != nil && name.Var.Reads == 1 && name.Var.Writes == 0 {
		list = name.Var.Init
	}
	table, ok := list.(*parse.Table)
	if !ok || len(table.Fields) != 1 {
		return false
	}
	_, isVararg := table.Fields[0].Value.(*parse.Vararg)
	return isVararg
}

// A demandVisitor settles each variable at its first mention.
type demandVisitor struct {
	run
	demands *Demands
	file    *parse.File
	open    []*parse.Variable // nil once settled
	left    int
	found   []*Demand
}

func (v *demandVisitor) settle(name *parse.Name, demand func() *Demand) {
	if i := slices.Index(v.open, name.Var); name.Var != nil && i >= 0 {
		if v.open[i], v.left = nil, v.left-1; demand != nil {
			v.found[i] = demand()
		}
		v.stopped = v.stopped || v.left == 0
	}
}

func (v *demandVisitor) read(name *parse.Name, use analyze.Use, parent parse.Node) {
	v.settle(name, func() *Demand {
		if use.FailsOnNil() {
			return &Demand{use, v.file, name}
		} else if call, ok := parent.(*parse.Call); ok {
			return v.demands.OfArgument(v.file, call, name)
		}
		return nil
	})
}

func (v *demandVisitor) write(name *parse.Name, _ parse.Expr) { v.settle(name, nil) }
func (v *demandVisitor) call(*parse.Call)                     {}

func (v *demandVisitor) maybe(part parse.Node) {
	eachName(part, func(name *parse.Name) { v.settle(name, nil) })
}
