package rules

import (
	"iter"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file holds what the rules for everyday mistakes share.

// statements yields those of one type in the files that are at home in the program.
func statements[S parse.Stmt](p *pass) iter.Seq2[*parse.File, S] {
	return func(yield func(*parse.File, S) bool) {
		for _, file := range p.homeFiles {
			for _, block := range p.program.Blocks(file) {
				for _, s := range block.Stmts {
					if wanted, ok := s.(S); ok && !yield(file, wanted) {
						return
					}
				}
			}
		}
	}
}

// failsOnNil reports whether what is done with an expression, here or in the function that is given it, raises an error for nil.
func failsOnNil(program *analyze.Program, file *parse.File, e parse.Expr) bool {
	if call, ok := program.Parent(file, e).(*parse.Call); ok && call.Callee != e {
		if name, isName := e.(*parse.Name); isName && order.DemandsOf(program).OfArgument(file, call, name) != nil {
			return true
		}
		return refuses(program, file, call, e, kinds.Falsy)
	}
	return program.UseOf(file, e).FailsOnNil()
}

// refuses reports whether one of the host's functions is declared to take none of some kinds for an argument.
func refuses(program *analyze.Program, file *parse.File, call *parse.Call, arg parse.Expr, given kinds.Set) bool {
	callee, index := kinds.Of(program).Callee(file, call), slices.Index(call.Args, arg)
	if callee.Decl == nil || !callee.Decl.Func.Exact() || index < 0 {
		return false
	}
	if call.Method != nil {
		index++
	}
	for _, signature := range callee.Decl.Func.Signatures {
		if param := signature.Param(index); kinds.Declared(param).Widened().May(given) || given.May(kinds.Nil) && mayBeLeftOut(param) {
			return false
		}
	}
	return true
}

// mayBeLeftOut allows for a reference that does not say that a flag or a callback is optional.
func mayBeLeftOut(param *profile.Value) bool {
	return param.Optional || kinds.Declared(param).Only(kinds.Boolean|kinds.Function)
}

// mayFailHarmlessly reports whether code is switched off, or is there to raise an error.
func mayFailHarmlessly(program *analyze.Program, file *parse.File, n parse.Node) bool {
	isOff := func(e parse.Expr) bool { return kinds.Of(program).Value(file, e).Set.Only(kinds.Falsy) }
	skips := func(clause parse.Clause) bool { return clause.Body.Span().Contains(n.Span()) && isOff(clause.Cond) }
	leavesBefore := func(s parse.Stmt) bool { // as "if not enabled then return end" does
		test, ok := s.(*parse.If)
		if !ok || s.Span().End > n.Span().Start {
			return false
		}
		negation, ok := test.Clauses[0].Cond.(*parse.Unary)
		return ok && negation.Op == parse.Not && order.MayLeave(test) && isOff(negation.Operand)
	}
	for outer := program.Parent(file, n); outer != nil; outer = program.Parent(file, outer) {
		if test, ok := outer.(*parse.If); ok && slices.ContainsFunc(test.Clauses, skips) {
			return true
		} else if block, ok := outer.(*parse.Block); ok && block != file.Main.Body && slices.ContainsFunc(block.Stmts, leavesBefore) {
			return true
		}
	}
	return expectsFailure(program, file, n)
}

// expectsFailure reports whether a node is in a function that is written to be
// run by pcall, or by a test's check that it raises an error.
func expectsFailure(program *analyze.Program, file *parse.File, n parse.Node) bool {
	call, ok := program.Parent(file, program.FunctionAround(file, n)).(*parse.Call)
	if !ok {
		return false
	}
	name := strings.ToLower(file.Code[call.Span().Start:max(call.Callee.Span().End, call.Span().Start)])
	if call.Method != nil {
		name += strings.ToLower(call.Method.Value)
	}
	return slices.ContainsFunc([]string{"pcall", "assert", "expect", "err"}, func(word string) bool { return strings.Contains(name, word) })
}

// originNotes point at what gives an expression its kind, unless that is the expression itself.
func originNotes(e parse.Expr, v kinds.Value) []Note {
	origin := v.Origin
	if origin.Expr == nil || origin.Expr == parse.Unparen(e) {
		return nil
	}
	if function, ok := origin.Expr.(*parse.Function); ok && v.Set.Only(kinds.Nil) {
		return []Note{{headerOf(origin.File, function), "this function returns nothing"}}
	}
	return []Note{note(origin.File, origin.Expr, "the value comes from here")}
}

// headerOf is the place of a function's name and parameters.
func headerOf(file *parse.File, function *parse.Function) Place {
	return Place{file, parse.Span{Start: function.Span().Start, End: function.Body.Span().Start}}
}

// firstLine is the place of a node's first line, for one that may be long.
func firstLine(file *parse.File, n parse.Node) Place {
	span := n.Span()
	if length := strings.IndexAny(file.Text(n), "\r\n"); length > 0 {
		span.End = span.Start + length
	}
	return Place{file, span}
}

// isPlaceholder reports whether a value only holds a variable's place until it gets a real one.
func isPlaceholder(value parse.Expr) bool {
	switch value := value.(type) {
	case *parse.Nil, *parse.Bool:
		return true
	case *parse.Number:
		return value.Float == 0
	case *parse.String:
		return value.Value == ""
	}
	return false
}

// hasCall reports whether evaluating a node may call a function.
func hasCall(n parse.Node) bool {
	found := false
	parse.Walk(n, func(n parse.Node) bool {
		_, isCall := n.(*parse.Call)
		_, isFunction := n.(*parse.Function)
		found = found || isCall
		return !found && !isFunction
	})
	return found
}

// sameText reports whether two nodes are written alike, but for their spacing.
func sameText(file *parse.File, a, b parse.Node) bool {
	left, right := file.Text(a), file.Text(b)
	for {
		left, right = strings.TrimLeft(left, " \t\r\n"), strings.TrimLeft(right, " \t\r\n")
		if left == "" || right == "" || left[0] != right[0] {
			return left == right
		}
		left, right = left[1:], right[1:]
	}
}

// isFragment reports whether a node is at the top level of a Stormworks file with no
// callback, which is pasted into other code or is the formula of a function block.
func isFragment(program *analyze.Program, file *parse.File, n parse.Node) bool {
	return program.IsStormworks() && !program.IsController() && program.FunctionAround(file, n) == file.Main
}

// mostSuspects bounds the places in a file that one rule looks into, as each search may read all of the file.
const mostSuspects = 500

// mayLookInto counts a suspicion, and reports whether the rule may still follow it up.
func (p *pass) mayLookInto(file *parse.File) bool {
	if p.suspicions == nil {
		p.suspicions = map[reportKey]int{}
	}
	key := reportKey{p.rule, Place{File: file}}
	p.suspicions[key]++
	return p.suspicions[key] <= mostSuspects
}
