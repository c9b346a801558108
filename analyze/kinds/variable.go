package kinds

import (
	"slices"
	"sort"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostWrites bounds the assignments that are followed for one variable.
const mostWrites = 24

func (f *Facts) name(file *parse.File, name *parse.Name) Value {
	if name.Var != nil {
		return f.local(file, name)
	}
	program := f.program
	if name.Env != nil || program.IsGarbled(name.Name) || slices.Contains(program.Settings.Globals, name.Name) {
		return unknown
	}
	global := program.GlobalAt(file, name)
	writes := global.Writes
	if decl := global.Decl; decl != nil && len(writes) == 0 {
		return declared(decl, file, name)
	} else if decl != nil || len(writes) == 0 || len(writes) > mostWrites {
		return unknown
	}
	last, isAlone := f.lastWrite(file, name, writes)
	if isAlone {
		return f.written(*last)
	} else if !program.IsController() && program.DefinedElsewhere(name.Name) {
		return unknown
	}
	v := solve(f, f.globals, &writes[0], func() Value { return f.anyOf(Value{}, writes) })
	if v.Set != 0 && last == nil && !slices.ContainsFunc(writes, func(w analyze.Write) bool { return f.runsAtLoad(w, file, name) }) {
		v.Set |= Nil
	}
	return v
}

func (f *Facts) local(file *parse.File, name *parse.Name) Value {
	variable := name.Var
	if len(file.Errors) > 0 && f.program.IsGarbled(name.Name) {
		return unknown
	}
	if variable.Writes == 0 && !isWorthKeeping(variable) {
		return f.initial(file, variable)
	}
	var writes []analyze.Write
	if variable.Writes > 0 {
		if writes = f.program.LocalWrites(file, variable); len(writes) > mostWrites {
			return unknown
		} else if last, isAlone := f.lastWrite(file, name, writes); isAlone {
			return f.written(*last)
		}
	}
	return solve(f, f.locals, variable, func() Value { return f.anyOf(f.initial(file, variable), writes) })
}

// isWorthKeeping reports whether a local's first value takes more than a step to find.
func isWorthKeeping(variable *parse.Variable) bool {
	switch variable.Init.(type) {
	case nil, *parse.Number, *parse.String, *parse.Bool, *parse.Nil, *parse.Table, *parse.Function:
		_, isCounter := variable.Statement.(*parse.NumericFor)
		return isCounter
	}
	return true
}

func (f *Facts) anyOf(v Value, writes []analyze.Write) Value {
	for _, write := range writes {
		if v = either(v, f.written(write)); v.Set == Any && v.Prototype.Expr == nil && !v.Fractional {
			break
		}
	}
	return v
}

func (f *Facts) written(write analyze.Write) Value {
	if write.Value == nil {
		return unknown
	}
	return solve(f, f.assigned, write.Target, func() Value { return f.value(write.File, write.Value) })
}

func (f *Facts) initial(file *parse.File, variable *parse.Variable) Value {
	origin := analyze.Ref{File: file, Expr: variable.Decl}
	switch s := variable.Statement.(type) {
	case *parse.Local:
		if variable.Init != nil {
			return f.value(file, variable.Init)
		} else if len(s.Values) == 0 || !parse.IsMultiValued(s.Values[len(s.Values)-1]) {
			return Value{Set: Nil, Origin: origin}
		}
	case *parse.LocalFunction:
		return Value{Set: Function, Origin: analyze.Ref{File: file, Expr: s.Func}}
	case *parse.NumericFor:
		step := Integer
		if s.Step != nil {
			step = f.value(file, s.Step).Set
		}
		if (f.value(file, s.First).Set | step).Only(Integer) {
			return Value{Set: Integer, Origin: origin}
		}
		return Value{Set: Number, Origin: origin}
	case nil:
		return f.parameter(file, variable)
	}
	return unknown
}

// parameter knows a method's self, and the length of a frame.
func (f *Facts) parameter(file *parse.File, variable *parse.Variable) Value {
	function := variable.Owner
	if variable.Name == "self" && function.Params[0].Var == variable {
		v := unknown
		if assign, ok := f.program.Parent(file, function).(*parse.Assign); ok {
			if method, ok := assign.Targets[0].(*parse.Index); ok && len(assign.Targets) == 1 {
				v.Prototype = f.program.Resolve(file, method.Object)
			}
		}
		return v
	}
	if !f.program.Profile.HasRate(profile.Variable) || function.IsMethod {
		return unknown
	}
	if callback := f.callbackOf(file, function); callback != nil {
		if param := callback.Param(slices.Index(function.Params, variable.Decl)); param != nil && param.Time == profile.Step {
			v := unknown // the script may call its callback too
			v.Fractional, v.Origin = true, analyze.Ref{File: file, Expr: variable.Decl}
			return v
		}
	}
	return unknown
}

// callbackOf returns the callback that a function is written as, or nil.
func (f *Facts) callbackOf(file *parse.File, function *parse.Function) *profile.Callback {
	if f.callbacks[file] == nil {
		f.callbacks[file] = map[*parse.Function]*profile.Callback{}
		for _, binding := range f.program.Bindings(file) {
			if bound, ok := binding.Func.(*parse.Function); ok {
				f.callbacks[file][bound] = binding.Callback
			}
		}
	}
	return f.callbacks[file][function]
}

// lastWrite finds the assignment in the same function that certainly runs
// before a read. It is alone if no other can come between them.
func (f *Facts) lastWrite(file *parse.File, read *parse.Name, writes []analyze.Write) (last *analyze.Write, isAlone bool) {
	program := f.program
	function := program.FunctionAround(file, read)
	isAlone = len(writes) == 1 || !hasLabel(program.Nodes(file), function)
	var assigned parse.Node
	for i, write := range writes {
		if write.Function != function {
			// A main chunk is past its assignments while a function runs.
			isAlone = isAlone && write.Function.Parent == nil && function.Parent != nil
			continue
		}
		statement := program.Parent(file, write.Target)
		if statement.Span().End > read.Span().Start {
			continue
		}
		if program.Parent(file, statement).Span().Contains(read.Span()) {
			last, assigned = &writes[i], statement
		}
	}
	if last == nil {
		return nil, false
	}
	// What lies in a loop around the read may run before its next round.
	between := parse.Span{Start: assigned.Span().End, End: read.Span().Start}
	for outer := program.Parent(file, read); outer.Span().Start > assigned.Span().Start; outer = program.Parent(file, outer) {
		if order.LoopBody(outer) != nil {
			between.End = outer.Span().End
		}
	}
	intervenes := func(write analyze.Write) bool {
		return write.File == file && between.Contains(program.Parent(file, write.Target).Span())
	}
	return last, isAlone && !slices.ContainsFunc(writes, intervenes)
}

func hasLabel(nodes *analyze.Nodes, function *parse.Function) bool {
	span := function.Span()
	i := sort.Search(len(nodes.Labels), func(i int) bool { return nodes.Labels[i].Span().Start >= span.Start })
	return i < len(nodes.Labels) && span.Contains(nodes.Labels[i].Span())
}

// runsAtLoad reports whether an assignment stands at the top level of a file, ahead of a read.
func (f *Facts) runsAtLoad(write analyze.Write, file *parse.File, read *parse.Name) bool {
	statement := f.program.Parent(write.File, write.Target)
	return f.program.Parent(write.File, statement) == write.File.Main.Body &&
		write.File == file && statement.Span().End <= read.Span().Start
}

// Choices lists the only strings that the host gives to a callback's parameter, or returns nil.
func (f *Facts) Choices(file *parse.File, e parse.Expr) []string {
	name, ok := e.(*parse.Name)
	if !ok || name.Var == nil || name.Var.Statement != nil || name.Var.Writes > 0 || name.Var.Owner.IsMethod {
		return nil
	}
	function := name.Var.Owner
	if callback := f.callbackOf(file, function); callback != nil {
		if param := callback.Param(slices.Index(function.Params, name.Var.Decl)); param != nil {
			return param.Choices
		}
	}
	return nil
}
