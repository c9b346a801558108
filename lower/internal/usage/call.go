package usage

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// call notes the uses in a call, and returns at least one of its results.
func (w *walker) call(e *parse.Call, want int) []*value {
	callee, subject := w.calleeOf(e), w.eval(e.Callee)
	var leading []*value
	if e.Method != nil || callee.Object {
		leading = []*value{subject}
	}
	insisted, wanted := w.insists, 0
	if w.insists = callee.Builtin == "assert"; callee.Func != nil {
		wanted = len(callee.Func.Params) - len(leading)
	}
	args := w.arguments(e, callee, wanted)
	w.insists = insisted
	results := make([]*value, max(want, 1))
	if result, ok := w.engineCall(e, subject, args); ok {
		results[0] = result
		return results
	}
	for i := range results {
		results[i] = &value{}
	}
	switch {
	case callee.Builtin != "":
		results[0] = w.useBuiltin(e, callee.Builtin, append(leading, args...))
	case callee.Func != nil:
		w.pass(e, w.summarise(callee.Func), len(leading), args, results[0])
		if w.summarise(callee.Func).makes {
			results[0].madeBy = classCalled(e, callee)
		}
	case e.Method == nil && subject != nil && !subject.isLiteral:
		subject.call(w.countOf(e.Args), results[:want])
	default:
		w.useBuiltin(e, "", args)
	}
	if e.Method != nil && callee.Builtin == "" && subject != nil && !slices.Contains(subject.methods, e.Method.Value) {
		subject.methods = append(subject.methods, e.Method.Value)
	}
	return results
}

// classCalled returns the name of the class in a call such as Vec(), Vec.new() or Vec:new(), or "".
func classCalled(e *parse.Call, callee Callee) string {
	name, isNew := strings.CutSuffix(parse.DottedName(e.Callee), ".new")
	if isNew || callee.Object || e.Method != nil && e.Method.Value == "new" {
		return LastName(name)
	}
	return ""
}

func (w *walker) calleeOf(e *parse.Call) Callee {
	callee := w.Resolve(e)
	if e.Method != nil && callee.Func == nil {
		return w.method(e.Method.Value)
	}
	return callee
}

// countOf returns how many values a list has, with all the results of one of the program's functions at its end.
func (w *walker) countOf(exprs []parse.Expr) int {
	if len(exprs) > 0 {
		if call, isCall := exprs[len(exprs)-1].(*parse.Call); isCall && w.calleeOf(call).Func != nil {
			return len(exprs) - 1 + max(w.summarise(w.calleeOf(call).Func).results, 1)
		}
	}
	return len(exprs)
}

func (w *walker) arguments(e *parse.Call, callee Callee, wanted int) []*value {
	if len(e.Args) == 0 {
		return nil
	}
	if _, isRest := e.Args[len(e.Args)-1].(*parse.Vararg); isRest && callee.Builtin == "" {
		w.forwards = e
	}
	if callee.Builtin == "assert" {
		w.test(e.Args[0])
		return w.list(e.Args[1:], 0)
	}
	if !parse.IsMultiValued(e.Args[len(e.Args)-1]) {
		wanted = 0
	}
	return w.list(e.Args, wanted)
}

// method guesses what a method of an unknown object is: the only function of that name in the file or the program, or else a string's.
func (w *walker) method(name string) Callee {
	all := slices.DeleteFunc(slices.Clone(w.named[name][:min(len(w.named[name]), maxFields)]), func(fn *parse.Function) bool { return fn.Name == name })
	own := slices.DeleteFunc(slices.Clone(all), func(fn *parse.Function) bool { return w.fileOf[fn] != w.file })
	switch {
	case len(own) > 0:
		return Callee{Func: own[0]}
	case len(all) == 1:
		return Callee{Func: all[0]}
	case len(all) == 0 && slices.Contains(stringMethods, name):
		return Callee{Builtin: "string." + name}
	}
	return Callee{}
}

func (v *value) call(args int, results []*value) {
	v.use(called)
	v.args = max(v.args, args)
	for i, result := range results {
		if i == len(v.results) {
			v.results = append(v.results, &value{})
		}
		v.results[i].flowsInto(result)
	}
}

// pass lets the written arguments flow into a function, whose first parameters the call may fill otherwise.
func (w *walker) pass(e *parse.Call, callee *summary, skipped int, args []*value, result *value) {
	w.makes = w.makes || callee.makes
	params := callee.params[min(skipped, len(callee.params)):]
	for i, arg := range args {
		if i >= len(params) {
			if arg.flowsInto(callee.rest); callee.packs {
				callee.rest.flowsInto(result.element(asSequence))
			}
			continue
		}
		arg.flowsInto(params[i])
		arg.narrow(params[i].classes)
		if params[i] == callee.returned {
			arg.flowsInto(result)
		}
		// As in check(x, "number").
		if j := slices.Index(params, params[i].checkedAs); j >= 0 && j < len(e.Args) {
			if name, ok := e.Args[j].(*parse.String); ok {
				arg.check(name.Value, true)
			}
		}
	}
	result.classes = callee.returned.classSet()
	if returned := callee.returned; returned != nil && !returned.isParam {
		if result.from = append(result.from, returned); len(returned.given) < maxFields {
			returned.given = append(returned.given, result)
		}
	}
}

// isPacked reports whether a value may be a new list of the function's "...".
func (s *summary) isPacked(v *value) bool {
	sources := reach([]*value{v}, func(v *value) []*value { return v.from })
	return sources.any(func(v *value) bool { return v.isNew && v.item != nil && slices.Contains(v.item.from, s.rest) })
}
