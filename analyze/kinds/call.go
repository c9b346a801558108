package kinds

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func (f *Facts) call(file *parse.File, call *parse.Call) Value {
	program := f.program
	if require := program.Required(call); require != nil {
		if module := program.Resolve(file, call); module.Expr != nil && require.Exact {
			if v := f.value(module.File, module.Expr); v.Set.Only(Table | Function) {
				return v
			}
		}
		return unknown
	}
	callee := f.callee(file, call)
	switch {
	case callee.Path == "setmetatable" && len(call.Args) == 2:
		return Value{Set: Table, Origin: analyze.Ref{File: file, Expr: call}, Prototype: f.prototypeIn(file, call.Args[1])}
	case callee.Function() != nil:
		return solve(f, f.results, callee.Function(), func() Value { return f.result(callee.File, callee.Function()) })
	case callee.Decl != nil && callee.Decl.Func != nil:
		return f.hostResult(file, call, callee)
	case call.Method != nil && callee == (analyze.Ref{}) && !program.ProjectAddsField(call.Method.Value):
		// An object of unknown class may still have a method that only the engine's have.
		if method := program.Profile.Method(call.Method.Value); method != nil {
			return guessed(method.Func.Resolve(nil).Result(0), file, call)
		}
	}
	return unknown
}

// prototypeIn returns the table in which a metatable has methods looked up.
func (f *Facts) prototypeIn(file *parse.File, metatable parse.Expr) analyze.Ref {
	meta := f.program.Resolve(file, metatable)
	if meta.Expr == nil {
		return f.value(file, metatable).Prototype // as in setmetatable(object, self)
	} else if index := f.program.Field(meta, "__index"); index.Expr != nil && index.Function() == nil {
		return index
	}
	return analyze.Ref{}
}

func (f *Facts) result(file *parse.File, function *parse.Function) Value {
	var v Value
	none := Value{Set: Nil, Origin: analyze.Ref{File: file, Expr: function}}
	parse.Walk(function.Body, func(n parse.Node) bool {
		if r, ok := n.(*parse.Return); ok && len(r.Values) > 0 {
			v = either(v, f.value(file, r.Values[0]))
		} else if ok {
			v = either(v, none)
		}
		_, isExpr := n.(parse.Expr)
		return !isExpr && v.Set != Any
	})
	if v.Set != Any && order.ExitsOf(function.Body.Stmts...)&order.FallsThrough != 0 {
		v = either(v, none)
	}
	return v
}

// guessed keeps only the class of a vector or a rotation, from a declaration that may be inexact.
func guessed(result *profile.Value, file *parse.File, call *parse.Call) Value {
	v := unknown
	if result != nil && len(result.Types) == 1 && result.Class != nil && result.Class.Kind != "" {
		v.Class, v.Origin = result.Class, analyze.Ref{File: file, Expr: call}
	}
	return v
}

func (f *Facts) hostResult(file *parse.File, call *parse.Call, callee analyze.Ref) Value {
	function := callee.Decl.Func
	signature := function.Signatures[0]
	if len(function.Signatures) > 1 {
		signature = function.Resolve(f.arguments(file, call))
	}
	result := signature.Result(0)
	switch {
	case callee.Decl.Unavailable || callee.Decl.Unconfirmed:
		return unknown
	case !function.Exact():
		return guessed(result, file, call)
	case signature.Void:
		return Value{Set: Nil, Origin: analyze.Ref{File: file, Expr: call}}
	}
	v := declared(result, file, call)
	if v.Set.Only(Number) {
		f.refineNumber(&v, file, call, callee.Path, signature)
	}
	return v
}

var (
	fractionalOps = []profile.Op{"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "rad", "deg", "sqrt", "exp", "log", "randomfloat"}
	// keepingOps give one of their arguments, but for its sign.
	keepingOps = []profile.Op{"abs", "min", "max", "clamp", "fmod"}
)

func (f *Facts) refineNumber(v *Value, file *parse.File, call *parse.Call, path string, signature *profile.Signature) {
	switch {
	case slices.Contains(keepingOps, signature.Op):
		v.Fractional = slices.ContainsFunc(call.Args, func(arg parse.Expr) bool { return f.value(file, arg).Fractional })
	case v.Set != Integer:
		isMeasured := path == "input.getNumber" || signature.Result(0).Time == profile.Step
		v.Fractional = isMeasured || slices.Contains(fractionalOps, signature.Op) || signature.Op == "random" && len(call.Args) == 0
	}
}

// Arguments describes those of a call for a profile's signatures, the receiver of a method first.
func (f *Facts) Arguments(file *parse.File, call *parse.Call) []profile.Arg {
	f.stepsLeft = mostSteps
	return f.arguments(file, call)
}

func (f *Facts) arguments(file *parse.File, call *parse.Call) []profile.Arg {
	args := make([]profile.Arg, 0, len(call.Args)+1)
	if call.Method != nil {
		args = append(args, f.value(file, call.Callee).arg())
	}
	for i, e := range call.Args {
		arg := f.value(file, e).arg()
		if text, ok := f.program.Resolve(file, e).Expr.(*parse.String); ok && arg.Type == "string" {
			arg.Text = text.Value
		}
		arg.Open = i == len(call.Args)-1 && f.mayGiveSeveral(file, e)
		args = append(args, arg)
	}
	return args
}

func argumentsOf(left, right Value) []profile.Arg { return []profile.Arg{left.arg(), right.arg()} }

func (v Value) arg() profile.Arg {
	if v.Set.Only(Nil) {
		return profile.Arg{Type: "nil"}
	} else if v.Class != nil && v.Class.Kind != "" {
		return profile.Arg{Class: v.Class}
	}
	// What is wrong whenever it is not nil is wrong.
	return profile.Arg{Type: (v.Set &^ Nil).TypeName()}
}

// MayGiveSeveral reports whether an expression at the end of a list may give more values than one.
func (f *Facts) MayGiveSeveral(file *parse.File, e parse.Expr) bool {
	f.stepsLeft = mostSteps
	return f.mayGiveSeveral(file, e)
}

func (f *Facts) mayGiveSeveral(file *parse.File, e parse.Expr) bool {
	call, ok := e.(*parse.Call)
	if !ok {
		return parse.IsMultiValued(e)
	} else if f.stepsLeft--; f.stepsLeft < 0 {
		return true
	}
	callee := f.callee(file, call)
	if callee.Decl != nil {
		return !callee.Decl.Func.Exact() || slices.ContainsFunc(callee.Decl.Func.Signatures, func(s *profile.Signature) bool {
			// Only these libraries are known to list every result.
			return len(s.Results) != 1 || !s.Pure && s.OnlyIn == "" && !isMaths(callee.Path) && callee.Path != "tostring"
		})
	}
	several := callee.Function() == nil
	if !several {
		parse.Walk(callee.Function().Body, func(n parse.Node) bool {
			if r, ok := n.(*parse.Return); ok && len(r.Values) > 0 {
				several = several || len(r.Values) > 1 || f.mayGiveSeveral(callee.File, r.Values[0])
			}
			_, isExpr := n.(parse.Expr)
			return !isExpr && !several
		})
	}
	return several
}

func isMaths(path string) bool { return strings.HasPrefix(path, "math.") }
