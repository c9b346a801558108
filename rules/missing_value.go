package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "missing-value",
		Group:      groupLua,
		Severities: []Severity{Error, Warning},
		Summary:    "Fewer values than names, as when a comma is missing",
		Explanation: `Lua needs nothing between statements, so a list that lacks a comma still compiles: the last name
gets nil, and the rest becomes a call of its own. That is an error. It is a warning when a local is left
without a value and is then used as if it had one.`,
		Quiet: "It accepts `local a, b = 0` where `b` is set before it is used.",
		Bad:   "local angle = 0.5\nlocal c, s = math.cos(angle) math.sin(angle)\nprint(c * s)\n",
		Good:  "local angle = 0.5\nlocal c, s = math.cos(angle), math.sin(angle)\nprint(c * s)\n",
		check: checkMissingValues,
	})
}

func checkMissingValues(p *pass) {
	for _, file := range p.homeFiles {
		for _, block := range p.program.Blocks(file) {
			for i, s := range block.Stmts {
				checkValueCount(p, file, s, block.Stmts[i+1:])
			}
		}
	}
}

func checkValueCount(p *pass, file *parse.File, s parse.Stmt, following []parse.Stmt) {
	var unfilled parse.Expr
	var values []parse.Expr
	switch s := s.(type) {
	case *parse.Local:
		if values = s.Values; len(values) > 0 && len(values) < len(s.Names) {
			unfilled = s.Names[len(values)]
		}
	case *parse.Assign:
		if values = s.Values; len(values) < len(s.Targets) {
			unfilled = s.Targets[len(values)]
		}
	}
	if unfilled == nil || !givesOneValue(p.program, file, values[len(values)-1]) {
		return
	}
	if stray := strayCall(p.program, file, following); stray != nil {
		end := values[len(values)-1].Span().End
		comma := ","
		if end == stray.Span().Start && strings.Contains(file.Text(s), ", ") {
			comma = ", "
		}
		p.report(Finding{
			Place: at(file, stray), Severity: Error,
			Message: fmt.Sprintf("a comma is missing before this call, so %s is left nil", excerpt(file, unfilled)),
			Notes:   []Note{note(file, unfilled, "%s gets no value", excerpt(file, unfilled))},
			Fix:     &Fix{"Add the comma", []Edit{{parse.Span{Start: end, End: end}, comma}}},
			Cure:    curesFailure,
		})
	} else if local, ok := s.(*parse.Local); ok {
		reportUnfilledLocal(p, file, local.Names[len(values):], following)
	} else if _, isNumber := literalNumber(values[0]); isNumber && len(values) == 1 && !isGlobalName(unfilled) { // a global is left to nil-on-first-tick
		p.report(Finding{
			Place: at(file, unfilled), Severity: Warning, Help: "give each name a value of its own",
			Message: fmt.Sprintf("%s gets nil here, and not %s", excerpt(file, unfilled), excerpt(file, values[0])),
		})
	}
}

func reportUnfilledLocal(p *pass, file *parse.File, names []*parse.Name, following []parse.Stmt) {
	for _, name := range names {
		if name.Var.Captured && name.Var.Writes > 0 || p.program.IsGarbled(name.Name) {
			continue
		}
		finding := Finding{
			Place: at(file, name), Severity: Warning, Help: "give each name a value of its own",
			Message: fmt.Sprintf("%s gets no value here, so it is nil when it is used", name.Name),
		}
		if demand := order.DemandsOf(p.program).FirstUse(file, following, name.Var); demand != nil {
			finding.Notes = []Note{demandNote(demand)}
		} else if isForgotten(p.program, file, name.Var) {
			finding.Notes = []Note{note(file, name, "nothing sets it later")}
		} else {
			continue
		}
		p.report(finding)
		return
	}
}

// isForgotten reports whether a local without a value is read, and never set. One that
// waits for a call's second result, as in "local ok, err = save()", is nil by design.
func isForgotten(program *analyze.Program, file *parse.File, variable *parse.Variable) bool {
	values := variable.Statement.(*parse.Local).Values
	if variable.Writes > 0 || variable.Reads == 0 || variable.Name[0] == '_' || parse.IsMultiValued(values[len(values)-1]) {
		return false
	}
	return !standsForNil(program, file, variable)
}

// standsForNil reports whether a local is compared with, as one is that a minifier keeps for nil.
func standsForNil(program *analyze.Program, file *parse.File, variable *parse.Variable) bool {
	return slices.ContainsFunc(scope.Reads(program, file, variable), func(read *parse.Name) bool {
		comparison, ok := program.Parent(file, read).(*parse.Binary)
		return ok && comparison.Op.IsComparison() && !isOrdering(comparison.Op) && comparison.Right == read
	})
}

func demandNote(demand *order.Demand) Note {
	return note(demand.File, demand.Name, "this %s %s", demand.Action(), excerpt(demand.File, demand.Name))
}

// strayCall returns the next statement if it only works out a value and drops it.
func strayCall(program *analyze.Program, file *parse.File, following []parse.Stmt) *parse.Call {
	if len(following) == 0 {
		return nil
	}
	next, ok := following[0].(*parse.CallStmt)
	if !ok || !givesOneValue(program, file, next.Call) {
		return nil
	}
	callee := program.Callee(file, next.Call)
	if function := callee.Function(); function != nil {
		// A helper that is nothing but a formula has no other use.
		if only, ok := function.Body.Stmts[0].(*parse.Return); !ok || !callsOnlyLibrary(program, callee.File, only) {
			return nil
		}
	}
	return next.Call
}

func callsOnlyLibrary(program *analyze.Program, file *parse.File, n parse.Node) bool {
	only := true
	parse.Walk(n, func(n parse.Node) bool {
		if call, ok := n.(*parse.Call); ok {
			only = only && hasOneDeclaredResult(program.Callee(file, call))
		}
		return only
	})
	return only
}

func givesOneValue(program *analyze.Program, file *parse.File, e parse.Expr) bool {
	call, ok := e.(*parse.Call)
	if !ok {
		return !parse.IsMultiValued(e)
	}
	callee := program.Callee(file, call)
	function := callee.Function()
	if function == nil {
		return hasOneDeclaredResult(callee)
	}
	returns, single := 0, true
	parse.Walk(function.Body, func(n parse.Node) bool {
		if r, ok := n.(*parse.Return); ok {
			returns++
			single = single && len(r.Values) == 1 && (!parse.IsMultiValued(r.Values[0]) || callsOnlyLibrary(program, callee.File, r) && !isVararg(r.Values[0]))
		}
		_, isExpr := n.(parse.Expr)
		return single && !isExpr
	})
	return single && returns > 0
}

func isVararg(e parse.Expr) bool {
	_, ok := e.(*parse.Vararg)
	return ok
}

// hasOneDeclaredResult accepts the functions whose one result is all that they are called for.
func hasOneDeclaredResult(callee analyze.Ref) bool {
	if callee.Decl == nil || callee.Decl.Func == nil {
		return false
	}
	for _, signature := range callee.Decl.Func.Signatures {
		if len(signature.Results) != 1 {
			return false
		}
	}
	library, _, _ := strings.Cut(callee.Path, ".")
	return library == "math" || library == "input" || library == "property" || library == "screen"
}

func isGlobalName(e parse.Expr) bool {
	name, ok := e.(*parse.Name)
	return ok && name.Var == nil
}
