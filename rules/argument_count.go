package rules

import (
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "argument-count",
		Group:      groupLua,
		Severities: []Severity{Warning},
		Summary:    "An argument that is ignored, missing, or of a type that the function fails on",
		Explanation: `Lua drops extra arguments and fills missing ones with nil, without a word. An extra one usually
means that the caller expects another function, or has a bracket in the wrong place. A missing one, or a number
where the function wants a table, stops the script.`,
		Quiet: "It leaves alone parameters that the function tests or never uses, callbacks, and functions that may be replaced.",
		Bad:   "local function scale(v, s) return {x = v.x * s, y = v.y * s} end\nprint(scale({x = 1, y = 2}).x)\n",
		Good:  "local function scale(v, s) return {x = v.x * s, y = v.y * s} end\nprint(scale({x = 1, y = 2}, 3).x)\n",
		check: checkArgumentCounts,
	})
}

// A countedCall is a call with its receiver among its arguments.
type countedCall struct {
	file *parse.File
	*parse.Call
	args []parse.Expr
	// open says that the last argument may give any number of values.
	open bool
}

func checkArgumentCounts(p *pass) {
	for _, file := range p.homeFiles {
		if len(file.Errors) > 0 {
			continue
		}
		ignoring := map[*parse.Function]bool{} // a changed signature is one cause, however many calls it has
		for _, node := range p.program.Calls(file) {
			callee := p.program.Callee(file, node)
			if callee.Function() == nil && (callee.Decl == nil || callee.Decl.Func == nil) {
				continue
			}
			call := countedCall{file: file, Call: node, args: node.Args}
			if node.Method != nil {
				call.args = append([]parse.Expr{node.Callee}, node.Args...)
			}
			call.open = len(node.Args) > 0 && parse.IsMultiValued(node.Args[len(node.Args)-1])
			if callee.Decl != nil {
				checkLibraryCall(p, call, callee)
			} else if !mayBeReplaced(p.program, node, callee) {
				checkHelperCall(p, call, callee, ignoring)
			}
		}
	}
}

func (c countedCall) name() string {
	if c.Method != nil {
		return c.Method.Value
	}
	return excerpt(c.file, c.Callee)
}

// firstIgnored returns the first argument past a count that is worth reporting, or nil.
func (c countedCall) firstIgnored(count int) parse.Expr {
	for _, arg := range c.args[min(count, len(c.args)):] {
		if _, isNil := arg.(*parse.Nil); !isNil && !isVararg(arg) && arg != c.Callee {
			return arg
		}
	}
	return nil
}

func mayBeReplaced(program *analyze.Program, call *parse.Call, callee analyze.Ref) bool {
	if len(callee.Function().Body.Stmts) == 0 || len(callee.File.Errors) > 0 {
		return true // a placeholder, or a declaration for an editor
	}
	switch target := call.Callee.(type) {
	case *parse.Name:
		if call.Method == nil {
			return target.Var == nil && !program.IsController() && program.DefinedElsewhere(target.Name)
		}
	case *parse.Index:
		if key, _ := target.FieldName(); call.Method == nil {
			return len(program.FieldWrites(key)) > 1
		}
	}
	return call.Method != nil && len(program.FieldWrites(call.Method.Value)) > 1
}

func checkHelperCall(p *pass, call countedCall, callee analyze.Ref, ignoring map[*parse.Function]bool) {
	function, demands := callee.Function(), order.DemandsOf(p.program)
	report := func(where parse.Node, demand *order.Demand, format string, args ...any) {
		evidence := note(callee.File, function, "%s takes %s", call.name(), countOfArguments(len(function.Params)))
		if evidence.Span.End = function.Body.Span().Start; demand != nil {
			evidence = demandNote(demand)
		}
		p.report(Finding{Place: at(call.file, where), Severity: Warning, Message: fmt.Sprintf(format, args...), Notes: []Note{evidence}})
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
	// A function without parameters works from shared state, and what is passed to it does no harm.
	if extra := call.firstIgnored(len(function.Params)); extra != nil && !function.IsVararg && hasOwnParameters(function) && !ignoring[function] {
		ignoring[function] = true
		report(extra, nil, "%s ignores this argument", call.name())
	}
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

// checkLibraryCall judges only the libraries whose profile is complete, and so exact.
func checkLibraryCall(p *pass, call countedCall, callee analyze.Ref) {
	libraryName, _, isField := strings.Cut(callee.Path, ".")
	library := p.program.Profile.Globals.Field(libraryName)
	if !isField || library == nil || library.Class == nil || !library.Class.Complete || library.Class.Kind != "" || callee.Decl.Unconfirmed {
		return
	}
	fewest, most := callee.Decl.Func.Arity()
	// atan-dialect reports a second argument of math.atan.
	if extra := call.firstIgnored(max(most, 0)); most >= 0 && extra != nil && callee.Path != "math.atan" {
		p.report(Finding{
			Place: at(call.file, extra), Severity: Warning, Message: call.name() + " ignores this argument",
			Notes: []Note{note(call.file, call.Callee, "%s takes %s", callee.Path, countOfArguments(most))},
		})
	} else if len(call.args) < fewest && !call.open {
		p.report(Finding{
			Place: at(call.file, call), Severity: Warning,
			Message: fmt.Sprintf("%s is given %s, and needs %d", call.name(), countOfArguments(len(call.args)), fewest),
			Notes: []Note{note(call.file, call.Callee, "%s has no default for %s",
				callee.Path, callee.Decl.Func.Signatures[0].Param(len(call.args)).Name)},
		})
	}
}
