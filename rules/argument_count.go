package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "argument-count",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "An argument that is ignored, missing, or of a type that the function fails on",
		Explanation: `Lua drops extra arguments and fills missing ones with nil, without a word. An extra one usually
means that the caller expects another function, or has a bracket in the wrong place. A missing one, or a number
where the function wants a table, stops the script. A dot in place of a colon leaves out the first argument, and a colon
in place of a dot adds one.`,
		Quiet: "It leaves alone parameters that the function tests or never uses, callbacks, and functions that may be replaced. A variable that a procedure ignores is most often left over from an older version of it, and is a hint.",
		Bad:   "local function scale(v, s) return {x = v.x * s, y = v.y * s} end\nprint(scale({x = 1, y = 2}).x)\n",
		Good:  "local function scale(v, s) return {x = v.x * s, y = v.y * s} end\nprint(scale({x = 1, y = 2}, 3).x)\n",
		check: checkArgumentCounts,
	})
}

type helperFault struct {
	file     *parse.File
	function *parse.Function
	demand   *order.Demand
	wording  string
}

func checkArgumentCounts(p *pass) {
	reported := map[helperFault]bool{} // a changed signature is one cause, however many calls it has
	for _, call := range knownCalls(p) {
		if call.callee.Decl != nil {
			checkLibraryCall(p, call)
		} else {
			checkHelperCall(p, call, reported)
		}
	}
}

// firstIgnored returns the first argument past a count that is worth reporting, or nil.
func (c knownCall) firstIgnored(count int) parse.Expr {
	for _, arg := range c.args[min(count, len(c.args)):] {
		if _, isNil := arg.(*parse.Nil); !isNil && !isVararg(arg) && arg != c.Callee {
			return arg
		}
	}
	return nil
}

// lacksColon reports whether a call with a dot leaves out the object that a method works on.
func lacksColon(p *pass, call knownCall, function *parse.Function) bool {
	object, _ := kinds.Receiver(call.Call)
	if object == nil || call.Method != nil || len(function.Params) == 0 || function.Params[0].Name != "self" || function.Params[0].Var.Reads == 0 {
		return false
	}
	if len(call.Args) == 0 {
		return order.DemandsOf(p.program).On(function, 0) != nil || isInstance(p, call.file, object)
	}
	if first := kinds.Of(p.program).Value(call.file, call.Args[0]); !first.Set.May(kinds.Table | kinds.Object | kinds.Nil) {
		return true
	}
	// Class.method(other) is right, and so is object.method(object).
	return isInstance(p, call.file, object) && !analyze.Same(object, call.Args[0]) && len(call.Args) < len(function.Params)
}

func isInstance(p *pass, file *parse.File, object parse.Expr) bool {
	return kinds.Of(p.program).Value(file, object).Prototype.Expr != nil && p.program.Resolve(file, object).Function() == nil
}

// separatorAdvice is the help for a call that would fit with the other of . and :, or "".
func separatorAdvice(call knownCall, parameters int) string {
	object, key := kinds.Receiver(call.Call)
	switch {
	case object == nil:
	case call.Method == nil && len(call.args) == parameters-1:
		return fmt.Sprintf("to pass %s itself, write `%[1]s:%s`", excerpt(call.file, object), key)
	case call.Method != nil && len(call.Args) == parameters:
		return fmt.Sprintf("the colon passes %s as the first argument; write `%[1]s.%s`", excerpt(call.file, object), key)
	}
	return ""
}

func checkHelperCall(p *pass, call knownCall, reported map[helperFault]bool) {
	callee := call.callee
	function, demands := callee.Function(), order.DemandsOf(p.program)
	report := func(where parse.Node, demand *order.Demand, format string, args ...any) {
		fault := helperFault{call.file, function, demand, format}
		if reported[fault] || mayFailHarmlessly(p.program, call.file, call) {
			return
		}
		reported[fault] = true
		evidence := note(callee.File, function, "%s takes %s", call.name(), countOfArguments(len(function.Params)))
		if evidence.Span.End = function.Body.Span().Start; demand != nil {
			evidence = demandNote(demand)
		}
		finding := Finding{Place: at(call.file, where), Severity: Warning, Message: fmt.Sprintf(format, args...), Notes: []Note{evidence}}
		if takesObject := len(function.Params) > 0 && (function.Params[0].Name == "self" || demands.On(function, 0).Indexes()); takesObject == (call.Method == nil) {
			finding.Help = separatorAdvice(call, len(function.Params))
		}
		if extra, ok := where.(parse.Expr); ok && demand == nil && finding.Help == "" && isLeftOver(function, extra) {
			finding.Severity = Hint
		}
		p.report(finding)
	}
	for i, arg := range call.args {
		if kind := literalKind(arg); kind != "" && failsOn(demands.On(function, i), kind) && (kind != "nil" || i < len(function.Params)) {
			report(arg, demands.On(function, i), "%s fails when this argument is %s", call.name(), kind)
			return
		}
	}
	for i := len(call.args); i < len(function.Params) && !call.open; i++ {
		if demand := demands.On(function, i); demand != nil {
			report(call, demand, "%s fails without its argument %s", call.name(), function.Params[i].Name)
			return
		}
	}
	if lacksColon(p, call, function) {
		report(call, nil, "%s is a method, and this call with a dot does not give it its object", call.name())
		return
	}
	// A function without parameters works from shared state, and what is passed to it does no harm.
	if extra := call.firstIgnored(len(function.Params)); extra != nil && !function.IsVararg && hasOwnParameters(function) {
		report(extra, nil, "%s ignores this argument", call.name())
	}
}

// isLeftOver reports whether an ignored argument is a variable for which a procedure no longer has
// a use. A literal or a computed value was meant to have an effect, and so is any argument of a formula.
func isLeftOver(function *parse.Function, extra parse.Expr) bool {
	only, ok := function.Body.Stmts[0].(*parse.Return)
	isFormula := ok && len(only.Values) > 0
	return parse.DottedName(extra) != "" && !isFormula
}

func hasOwnParameters(function *parse.Function) bool {
	return len(function.Params) > 1 || len(function.Params) == 1 && !function.IsMethod
}

func countOfArguments(count int) string {
	if count == 1 {
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", count)
}

// literalKind words the type of a literal that has no metatable, or returns "".
func literalKind(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Nil:
		return "nil"
	case *parse.Bool:
		return "a boolean"
	case *parse.Number:
		return "a number"
	case *parse.Unary:
		if _, isNumber := e.Operand.(*parse.Number); isNumber && e.Op == parse.Neg {
			return "a number"
		}
	}
	return ""
}

func failsOn(demand *order.Demand, kind string) bool {
	return demand != nil && (kind != "a number" || demand.Use == analyze.Indexed || demand.Use == analyze.Called)
}

// checkLibraryCall judges only the functions whose every form the profile lists.
func checkLibraryCall(p *pass, call knownCall) {
	callee := call.callee
	if !callee.Decl.Func.Exact() || callee.Decl.Unavailable {
		return
	}
	_, most := callee.Decl.Func.Arity()
	fewest := fewestArguments(callee)
	first := callee.Decl.Func.Signatures[0]
	// The game takes nil for a value, so setBool(1) switches a channel off. Any other lone argument is a slip.
	if callee.Path == "output.setNumber" || callee.Path == "output.setBool" && len(call.args) == 1 && !isLiteral(call.args[0]) {
		fewest = most
	}
	finding := Finding{Place: at(call.file, call), Severity: Warning}
	extra := call.firstIgnored(max(most, 0))
	switch {
	case call.misusesColon():
		finding.Message = fmt.Sprintf("the colon passes %s itself as the first argument", excerpt(call.file, call.Callee))
		finding.Help = fmt.Sprintf("write `%s`", callee.Path)
	case most >= 0 && extra != nil && callee.Path != "math.atan": // atan-dialect reports that one
		finding.Place, finding.Message = at(call.file, extra), call.name()+" ignores this argument"
		finding.Notes = []Note{note(call.file, call.Callee, "%s takes %s", callee.Path, countOfArguments(most))}
		if analyze.Same(extra, call.Callee) {
			finding.Severity = Hint // as in file:close(file)
		}
	case len(call.args) < fewest && !call.open:
		finding.Message = fmt.Sprintf("%s is given %s, and needs %d", call.name(), countOfArguments(len(call.args)), fewest)
		finding.Notes = []Note{note(call.file, call.Callee, "it is declared as %s", first.Text(callee.Decl.Name))}
		if object, _ := kinds.Receiver(call.Call); object != nil && p.program.Resolve(call.file, object).Decl == nil && call.Method == nil {
			finding.Help = separatorAdvice(call, fewest)
		}
	default:
		return
	}
	if !mayFailHarmlessly(p.program, call.file, call) {
		p.report(finding.onHostAPI(p.program, callee.Path))
	}
}

func fewestArguments(callee analyze.Ref) int {
	fewest, _ := callee.Decl.Func.Arity()
	for _, signature := range callee.Decl.Func.Signatures {
		count, _ := signature.Arity()
		for count > 1 && mayBeLeftOut(signature.Param(count-1)) {
			count--
		}
		fewest = min(fewest, count)
	}
	return fewest
}
