package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "constant-condition",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "A test that always has the same outcome, because of the kinds of value in it",
		Explanation: "Only nil and false fail a test, so 0 and the empty string pass. `==` never converts, so a number is never equal to " +
			"`true` or to a string, and a new table is equal to nothing. This rule also finds `key == \"a\" or \"b\"`, a type name " +
			"that `type` never gives or a key name that the engine never does, `type(x == \"number\")`, and `c and false or y`, which is always `y`.",
		Quiet:   "A test of a number that is then used may be a needless check for nil, and is a hint. It leaves alone defaults, as in `x or 0`, and `while 1 do`.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  if input.getNumber(1) then output.setBool(1, true) end\nend\n",
		Good:    "function onTick()\n  if input.getNumber(1) ~= 0 then output.setBool(1, true) end\nend\n",
		check:   checkConstantConditions,
	})
}

func checkConstantConditions(p *pass) {
	for file, s := range statements[*parse.If](p) {
		for _, clause := range s.Clauses {
			checkCondition(p, file, clause.Cond, s)
		}
	}
	for file, s := range statements[*parse.While](p) {
		checkCondition(p, file, s.Cond, s)
	}
	for file, s := range statements[*parse.Repeat](p) {
		checkCondition(p, file, s.Cond, s)
	}
	for _, file := range p.homeFiles {
		for _, e := range p.program.Nodes(file).Binaries {
			switch e.Op {
			case parse.Equal, parse.NotEqual:
				checkEquality(p, file, e)
			case parse.Or:
				checkChoice(p, file, e)
			}
		}
		for _, call := range p.program.Calls(file) {
			checkTypeOfComparison(p, file, call)
		}
	}
	for _, call := range knownCalls(p) {
		if call.callee.Path == "output.setBool" && len(call.args) == 2 {
			checkCondition(p, call.file, call.args[1], call.Call)
		}
	}
}

// checkCondition looks at each term of a condition, which belongs to a statement or to "c and a or b".
func checkCondition(p *pass, file *parse.File, term parse.Expr, owner parse.Node) {
	switch e := parse.Unparen(term).(type) {
	case *parse.Unary:
		if e.Op == parse.Not {
			if !negatesLeftOperand(p.program.Parent(file, e)) {
				checkCondition(p, file, e.Operand, owner)
			}
			return
		}
	case *parse.Binary:
		if e.Op == parse.And || e.Op == parse.Or {
			if !isChoice(e) {
				checkCondition(p, file, e.Left, owner)
				checkCondition(p, file, e.Right, owner)
			}
			return
		} else if e.Op.IsComparison() {
			return
		}
	case *parse.Number, *parse.String:
		if _, isArgument := owner.(*parse.Call); !isArgument || !isZero(term) || p.program.Parent(file, term) != owner {
			reportLoneAlternative(p, file, term)
			return
		}
	}
	v := kinds.Of(p.program).Value(file, term)
	binary, isOperation := parse.Unparen(term).(*parse.Binary)
	if !v.Set.Only(kinds.Number) && !(isOperation && (binary.Op.IsArithmetic() || binary.Op.IsBitwise())) {
		return
	}
	if isOperation && kinds.Of(p.program).Value(file, binary.Right).Set.Only(inert) {
		return // operand-type
	}
	finding := Finding{
		Place: at(file, term), Severity: Warning, Notes: originNotes(term, v), Help: "compare it, as in `~= 0` or `> 0`",
		Message: excerpt(file, term) + " is a number, and every number counts as true, even 0",
	}
	if !isOperation && mayGuardAgainstNil(p.program, file, term, owner) {
		finding.Severity = Hint
	}
	p.report(finding)
}

// mayGuardAgainstNil reports whether a tested value goes on to be used, as one that might have been nil would be.
func mayGuardAgainstNil(program *analyze.Program, file *parse.File, term parse.Expr, owner parse.Node) bool {
	region := owner
	if s, ok := owner.(parse.Stmt); ok && (order.MayLeave(s) || program.UseOf(file, term) == analyze.Tested && isNegated(program, file, term)) {
		region = program.Parent(file, owner)
	}
	used := false
	parse.Walk(region, func(n parse.Node) bool {
		if e, ok := n.(parse.Expr); ok && n.Span().Start >= term.Span().End && analyze.Same(term, e) {
			used = used || program.UseOf(file, e) != analyze.Tested
		}
		return !used && n.Span().End > term.Span().End
	})
	return used
}

func isNegated(program *analyze.Program, file *parse.File, term parse.Expr) bool {
	negation, ok := program.Parent(file, term).(*parse.Unary)
	return ok && negation.Op == parse.Not
}

// reportLoneAlternative reports the "b" of key == "a" or "b".
func reportLoneAlternative(p *pass, file *parse.File, literal parse.Expr) {
	joined, ok := p.program.Parent(file, literal).(*parse.Binary)
	if !ok || joined.Right != literal {
		return
	}
	if comparison, ok := parse.Unparen(joined.Left).(*parse.Binary); ok && (comparison.Op == parse.Equal || comparison.Op == parse.NotEqual) {
		p.report(Finding{
			Place: at(file, literal), Severity: Warning,
			Message: excerpt(file, literal) + " is not compared with anything, and always counts as true",
			Help:    fmt.Sprintf("write `%s %s %s`", excerpt(file, comparison.Left), comparison.Op, excerpt(file, literal)),
		})
	}
}

// isChoice recognises "c and a or b" where a is a value and not a test.
func isChoice(e *parse.Binary) bool {
	both, ok := e.Left.(*parse.Binary)
	if !ok || e.Op != parse.Or || both.Op != parse.And {
		return false
	}
	switch both.Right.(type) {
	case *parse.Number, *parse.String:
		return true
	}
	return false
}

func checkChoice(p *pass, file *parse.File, e *parse.Binary) {
	both, ok := parse.Unparen(e.Left).(*parse.Binary)
	if !ok || both.Op != parse.And {
		return
	}
	if isChoice(e) {
		checkCondition(p, file, both.Left, e)
	} else if isPlaceholder(both.Right) && kinds.Of(p.program).Value(file, both.Right).Set.Only(kinds.Falsy) && p.program.UseOf(file, e) != analyze.Tested {
		if analyze.Holds(both.Left, e.Right) && isNilTest(both.Left) {
			return // "x == nil and false or x" gives nil for false, which tests alike
		}
		p.report(Finding{
			Place: at(file, e), Severity: Warning, Help: "turn the condition round, or use an if statement",
			Message: fmt.Sprintf("this is always %s, because `or` passes over the %s", excerpt(file, e.Right), excerpt(file, both.Right)),
		})
	}
}

func isNilTest(e parse.Expr) bool {
	comparison, ok := parse.Unparen(e).(*parse.Binary)
	return ok && comparison.Op == parse.Equal && analyze.Same(comparison.Right, &parse.Nil{})
}

var typeNames = []string{"nil", "boolean", "number", "string", "table", "function", "thread", "userdata"}

func checkEquality(p *pass, file *parse.File, e *parse.Binary) {
	if chainsComparisons(e) || negatesLeftOperand(e) {
		return
	}
	report := func(notes []Note, format string, args ...any) {
		outcome := map[parse.Op]string{parse.Equal: "false", parse.NotEqual: "true"}[e.Op]
		p.report(Finding{Place: at(file, e), Severity: Warning, Notes: notes, Message: "this is always " + outcome + ": " + fmt.Sprintf(format, args...)})
	}
	facts := kinds.Of(p.program)
	for _, pair := range [...][2]parse.Expr{{e.Left, e.Right}, {e.Right, e.Left}} {
		switch literal := parse.Unparen(pair[1]).(type) {
		case *parse.Table:
			if !p.program.ProjectAddsField("__eq") || len(literal.Fields) == 0 {
				report(nil, "a new table is equal to no other")
			}
			return
		case *parse.String:
			if choices := facts.Choices(file, pair[0]); choices != nil && !slices.Contains(choices, literal.Value) {
				if meant := spelling.Slip(literal.Value, slices.Values(choices)); strings.EqualFold(meant, literal.Value) || spelling.IsTypo(literal.Value, meant) {
					report(nil, "%s is never %s%s", excerpt(file, pair[0]), excerpt(file, literal), didYouMean(meant))
				}
				return
			}
			if call, ok := pair[0].(*parse.Call); ok && !slices.Contains(typeNames, literal.Value) && p.program.Callee(file, call).Path == "type" {
				if meant := meantTypeName(literal.Value); meant != "" {
					report(nil, "type never gives %s%s", excerpt(file, literal), didYouMean(meant))
				}
				return
			}
		case *parse.Binary:
			if literal.Op == parse.Div && file.Text(literal.Left) == "0" && file.Text(literal.Right) == "0" {
				report(nil, "NaN is equal to nothing, so test for it with x ~= x")
				return
			}
		}
	}
	if call, ok := p.program.Parent(file, e).(*parse.Call); ok && parse.DottedName(call.Callee) == "type" {
		return // checkTypeOfComparison
	}
	right := facts.Value(file, e.Right)
	if right.Set == kinds.Any || right.Set.Only(kinds.Nil) {
		return // a needless check for nil does no harm
	}
	left := facts.Value(file, e.Left)
	a, b := (left.Set &^ kinds.Nil).Widened(), (right.Set &^ kinds.Nil).Widened()
	if a != 0 && a&b == 0 && !(left.Set & right.Set).May(kinds.Nil) && !isSetting(e.Left, left) && !isSetting(e.Right, right) {
		report(slices.Concat(originNotes(e.Left, left), originNotes(e.Right, right)), "%s is never equal to %s", left.Set&^kinds.Nil, right.Set&^kinds.Nil)
	}
}

// isSetting reports whether a variable holds a literal that its user may edit, as in: local limit = false -- or a number.
func isSetting(e parse.Expr, v kinds.Value) bool {
	_, isBool := v.Origin.Expr.(*parse.Bool)
	return isBool && v.Origin.Expr != parse.Unparen(e) && v.Set != kinds.Boolean
}

// meantTypeName knows slips, and the names of other languages. Hosts and libraries add types of their own.
func meantTypeName(name string) string {
	foreign := map[string]string{"int": "number", "integer": "number", "float": "number", "bool": "boolean", "str": "string", "null": "nil"}
	if meant := foreign[name]; meant != "" {
		return meant
	}
	return spelling.Slip(name, slices.Values(typeNames))
}

func checkTypeOfComparison(p *pass, file *parse.File, call *parse.Call) {
	if len(call.Args) != 1 {
		return
	}
	comparison, ok := call.Args[0].(*parse.Binary)
	if !ok || comparison.Op != parse.Equal && comparison.Op != parse.NotEqual {
		return
	}
	if path := p.program.Callee(file, call).Path; path == "type" || path == "typeof" {
		if _, namesType := comparison.Right.(*parse.String); namesType {
			mended := fmt.Sprintf("%s(%s) %s %s", file.Text(call.Callee), file.Text(comparison.Left), comparison.Op, file.Text(comparison.Right))
			p.report(Finding{
				Place: at(file, call), Severity: Warning, Fix: replacement("Move the bracket", call, mended),
				Message: "the comparison is inside the brackets, so this is always \"boolean\", which counts as true",
			})
		}
	}
}
