// Package usage works out what a function expects of its parameters, from what
// it and its callees do with them. The result only chooses an exported Go
// signature, so it needs to be sensible but not sound.
package usage

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A Callee is what an expression certainly calls. The zero value is an unknown function.
type Callee struct {
	Func    *parse.Function
	Builtin string // like "math.sin", "ipairs" or "input.getNumber"
}

// An Analysis remembers the functions that it has seen.
type Analysis struct {
	resolve   func(parse.Expr) Callee
	engine    *Engine // nil if there is none
	summaries map[*parse.Function]*summary
}

type summary struct {
	params   []*value
	returned *value // a part of a parameter that may be the first result
	done     bool
}

// New returns an analysis that asks resolve about the Callee of each call that is not a method's.
// The engine may be nil.
func New(resolve func(parse.Expr) Callee, engine *Engine) *Analysis {
	return &Analysis{resolve: resolve, engine: engine, summaries: map[*parse.Function]*summary{}}
}

// Params returns a shape for each of fn's named parameters.
func (a *Analysis) Params(fn *parse.Function) []*Shape {
	var shapes []*Shape
	for _, param := range a.summarise(fn).params {
		shapes = append(shapes, param.shape(a.engine))
	}
	return shapes
}

func (a *Analysis) summarise(fn *parse.Function) *summary {
	if known, ok := a.summaries[fn]; ok {
		return known
	}
	w := &walker{Analysis: a, summary: &summary{}, copies: map[holder]*value{}, counters: map[*parse.Variable]bool{}}
	a.summaries[fn] = w.summary
	if a.engine != nil {
		w.file = a.engine.program.FileOf(fn)
	}
	for _, param := range fn.Params {
		v := &value{}
		if w.file != nil {
			v.narrow(a.engine.annotated(w.file, param))
		}
		w.params = append(w.params, v)
		w.bind(param, v)
	}
	w.visit(fn.Body)
	w.done = true
	return w.summary
}

// A holder is a local or a global variable.
type holder struct {
	local  *parse.Variable
	global string
}

func holderOf(name *parse.Name) holder {
	if name.Var != nil {
		return holder{local: name.Var}
	}
	return holder{global: name.Name}
}

// A walker goes through one function in source order.
type walker struct {
	*Analysis
	*summary
	file     *parse.File // that holds the function; nil if there is no engine to ask about
	copies   map[holder]*value
	counters map[*parse.Variable]bool // loop variables that are numbers
	nesting  int                      // of inner functions
}

func (w *walker) bind(name *parse.Name, v *value) {
	if name.Var == nil || name.Var.Captured {
		v.use(changed)
	}
	if h := holderOf(name); w.copies[h] == nil {
		w.copies[h] = v
	}
}

func (w *walker) visit(n parse.Node) {
	switch n := n.(type) {
	case parse.Expr:
		w.eval(n)
	case *parse.Local:
		for i, e := range n.Values {
			if v := w.eval(e); i < len(n.Names) {
				w.bind(n.Names[i], v)
			}
		}
	case *parse.Assign:
		w.assign(n)
	case *parse.CompoundAssign:
		w.operate(n.Op, w.target(n.Target), w.eval(n.Value))
	case *parse.If:
		for _, clause := range n.Clauses {
			w.eval(clause.Cond).use(tested)
			w.visit(clause.Body)
		}
		if n.Else != nil {
			w.visit(n.Else)
		}
	case *parse.While:
		w.eval(n.Cond).use(tested)
		w.visit(n.Body)
	case *parse.Repeat:
		w.visit(n.Body)
		w.eval(n.Cond).use(tested)
	case *parse.NumericFor:
		for _, bound := range []parse.Expr{n.First, n.Last, n.Step} {
			w.eval(bound).use(asNumber)
		}
		w.counters[n.Name.Var] = true
		w.visit(n.Body)
	case *parse.GenericFor:
		w.iterate(n)
	case *parse.Return:
		for i, e := range n.Values {
			if v := w.eval(e); w.nesting == 0 && i == 0 && w.returned == nil {
				w.returned = v
			}
		}
	default:
		parse.EachChild(n, w.visit)
	}
}

func (w *walker) assign(n *parse.Assign) {
	values := make([]*value, max(len(n.Values), len(n.Targets)))
	for i, e := range n.Values {
		values[i] = w.eval(e)
	}
	for i, target := range n.Targets {
		if name, ok := target.(*parse.Name); ok {
			w.bind(name, values[i])
			continue
		}
		values[i].use(changed)
		part := w.target(target)
		if i >= len(n.Values) {
			continue
		}
		if _, isTable := n.Values[i].(*parse.Table); !isTable {
			part.use(w.evident(n.Values[i]))
		}
	}
}

// target returns what an assignment changes.
func (w *walker) target(e parse.Expr) *value {
	index, ok := e.(*parse.Index)
	if !ok {
		return w.eval(e)
	}
	table := w.eval(index.Object)
	table.use(changed)
	return w.index(table, index)
}

func (w *walker) iterate(n *parse.GenericFor) {
	if call, ok := n.Values[0].(*parse.Call); ok && call.Method == nil && len(call.Args) == 1 && w.resolve(call.Callee).Builtin == "ipairs" {
		item := w.eval(call.Args[0]).element(asSequence)
		w.counters[n.Names[0].Var] = true
		if len(n.Names) > 1 {
			w.bind(n.Names[1], item)
		}
	} else {
		for _, e := range n.Values {
			w.eval(e).use(varied)
		}
	}
	w.visit(n.Body)
}

// eval notes the uses within e, and returns the part of a parameter that e is, or nil.
func (w *walker) eval(e parse.Expr) *value {
	switch e := e.(type) {
	case nil:
	case *parse.Name:
		return w.copies[holderOf(e)]
	case *parse.Paren:
		return w.eval(e.Inner)
	case *parse.Index:
		if part := w.index(w.eval(e.Object), e); part != nil || w.file == nil {
			return part
		}
		return w.instance(w.declaration(e))
	case *parse.Call:
		return w.call(e)
	case *parse.Unary:
		operand := w.eval(e.Operand)
		if w.operate(e.Op, operand); e.Op == parse.Neg && w.file != nil {
			return &value{classes: operand.classSet(), like: [2]*value{operand}}
		}
	case *parse.Binary:
		return w.binary(e)
	case *parse.IfExpr:
		w.eval(e.Cond).use(tested)
		w.eval(e.Then)
		return w.eval(e.Else)
	case *parse.Table:
		for _, field := range e.Fields {
			w.eval(field.Key).use(changed)
			w.eval(field.Value).use(changed)
		}
	case *parse.Function:
		w.nesting++
		w.visit(e.Body)
		w.nesting--
	default:
		parse.EachChild(e, w.visit)
	}
	return nil
}

func (w *walker) index(table *value, e *parse.Index) *value {
	if name, ok := e.FieldName(); ok {
		return table.field(name)
	}
	key := w.eval(e.Key)
	key.use(changed)
	if w.evident(e.Key) == asNumber || key != nil && key.kind() == Number {
		return table.element(asSequence)
	}
	return table.element(keyed)
}

func (w *walker) binary(e *parse.Binary) *value {
	if choice, ok := e.Left.(*parse.Binary); ok && e.Op == parse.Or && choice.Op == parse.And {
		// In "c and a or b", only c is a condition.
		w.eval(choice.Left).use(tested)
		w.eval(choice.Right).use(w.evident(e.Right) &^ varied)
		otherwise := w.eval(e.Right)
		otherwise.use(w.evident(choice.Right) &^ varied)
		return otherwise
	}
	left, right := w.eval(e.Left), w.eval(e.Right)
	if e.Op.IsComparison() {
		left.use(w.evident(e.Right))
		right.use(w.evident(e.Left))
	}
	switch e.Op {
	case parse.Or:
		left.use(tested | w.evident(e.Right))
		return right
	case parse.And:
		left.use(tested)
		return right
	}
	w.operate(e.Op, left, right)
	return w.engineOperator(e, left, right)
}

func (w *walker) operate(op parse.Op, operands ...*value) {
	for _, v := range operands {
		switch {
		case op.IsArithmetic():
			v.use(computed)
		case op.IsBitwise():
			v.use(asNumber)
		case op == parse.Equal || op == parse.NotEqual:
			v.use(changed)
		case op.IsComparison():
			v.use(ordered)
		case op == parse.Not:
			v.use(tested)
		case op == parse.Len:
			v.use(measured)
		}
	}
}

// evident returns the use that is implied by comparing a value with e, or replacing it by e.
func (w *walker) evident(e parse.Expr) uses {
	switch e := parse.Unparen(e).(type) {
	case *parse.Nil, *parse.Table, *parse.Function:
		return varied
	case *parse.Bool:
		return tested
	case *parse.Number:
		return asNumber
	case *parse.String:
		return asString
	case *parse.Name:
		if w.counters[e.Var] {
			return asNumber
		}
	case *parse.Unary:
		if e.Op != parse.Not {
			return asNumber
		}
	case *parse.Binary:
		if e.Op.IsArithmetic() {
			return asNumber
		}
	}
	return 0
}

func (w *walker) call(e *parse.Call) *value {
	subject := w.eval(e.Callee)
	args := make([]*value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = w.eval(arg)
	}
	if result, ok := w.engineCall(e, subject, args); ok {
		return result
	}
	if e.Method != nil {
		if name := "string." + e.Method.Value; slices.Contains(stringMethods, e.Method.Value) {
			return useBuiltin(name, append([]*value{subject}, args...))
		}
		subject.use(varied)
		return useBuiltin("", args)
	}
	subject.use(varied)
	callee := w.resolve(e.Callee)
	if callee.Func == nil {
		return useBuiltin(callee.Builtin, args)
	}
	return w.pass(w.summarise(callee.Func), args)
}

// pass gives arguments the uses that a function makes of its parameters.
func (w *walker) pass(callee *summary, args []*value) (result *value) {
	for i, arg := range args {
		if i < len(callee.params) && arg == callee.params[i] {
			continue // a recursive call that hands its own parameter on
		}
		if !callee.done || i >= len(callee.params) {
			arg.use(escaped)
		} else if part := arg.absorb(callee.params[i], callee.returned); part != nil {
			result = part
		}
	}
	if result == nil && callee.returned.classSet() != 0 {
		return &value{classes: callee.returned.classes}
	}
	return result
}
