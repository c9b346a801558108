package rules

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "operand-type",
		Group:      groupLua,
		Severities: []Severity{Error},
		Summary:    "An operation on a kind of value that does not have it",
		Explanation: "Arithmetic, `..` and `<` stop the script when they meet a boolean, a plain table, a function or nil. So do calling " +
			"a number and indexing one. Common causes are a function that lacks its `return`, a call that lacks its brackets, " +
			"`+` to join text, and a boolean that is shown without `tostring`.",
		Quiet:   "It reports only a value that is wrong on every path. It leaves alone tables that may have a metatable, and uses behind a test of the value.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  local held = input.getBool(1)\n  output.setNumber(1, held * 2)\nend\n",
		Good:    "function onTick()\n  local held = input.getBool(1)\n  output.setNumber(1, held and 2 or 0)\nend\n",
		check:   checkOperandTypes,
	})
}

// inert are the kinds on which no operator works.
const inert = kinds.Nil | kinds.Boolean | kinds.Function

type operandCheck struct {
	*pass
	*kinds.Facts
	file *parse.File
	// causes holds the origins that were reported, as one wrong value often has many uses.
	causes map[parse.Expr]bool
}

func checkOperandTypes(p *pass) {
	for _, file := range p.homeFiles {
		c := operandCheck{p, kinds.Of(p.program), file, map[parse.Expr]bool{}}
		nodes := p.program.Nodes(file)
		for _, e := range nodes.Binaries {
			c.binary(e)
		}
		for _, e := range nodes.Unaries {
			if e.Op == parse.Neg {
				c.operand(e.Operand, inert, "does arithmetic on")
			} else if e.Op == parse.Len {
				c.operand(e.Operand, inert|kinds.Number, "takes the length of")
			}
		}
		for _, indexes := range [][]*parse.Index{p.program.Fields(file), nodes.Lookups} {
			for _, index := range indexes {
				// A test's mock may put a table in place of one of the host's functions.
				if !index.Safe && !isParameter(index.Object) && p.program.Resolve(file, index.Object).Decl == nil {
					c.operand(index.Object, inert|kinds.Number, "indexes")
				}
			}
		}
		for _, call := range p.program.Calls(file) {
			if call.Method != nil {
				c.operand(call.Callee, inert|kinds.Number, "calls a method of")
			} else {
				c.operand(call.Callee, kinds.Nil|kinds.Boolean|kinds.Number|kinds.String, "calls")
			}
		}
	}
	for file, loop := range statements[*parse.NumericFor](p) {
		c := operandCheck{p, kinds.Of(p.program), file, map[parse.Expr]bool{}}
		c.operand(loop.Last, inert|kinds.Table, "counts up to")
	}
	for file, loop := range statements[*parse.GenericFor](p) {
		c := operandCheck{p, kinds.Of(p.program), file, map[parse.Expr]bool{}}
		if v := c.Value(file, loop.Values[0]); v.Set.Only(kinds.Table) && p.program.Dialect != parse.Luau && c.IsClosed(v) {
			c.fail(loop.Values[0], v, "loops over", "put it in pairs() or ipairs()")
		}
	}
}

func (c operandCheck) binary(e *parse.Binary) {
	action := analyze.UseWithin(e, e.Left).Action()
	if action == "" || chainsComparisons(e) || negatesLeftOperand(e) {
		return
	}
	if !c.mayBeWrong(e.Left) && !c.mayBeWrong(e.Right) {
		return
	}
	left, right := c.Value(c.file, e.Left), c.Value(c.file, e.Right)
	for _, side := range [...]struct {
		e            parse.Expr
		value, other kinds.Value
	}{{e.Left, left, right}, {e.Right, right, left}} {
		// With a table or an object on the other side, a metamethod may take anything.
		isPlain := side.other.Set.Only(kinds.Number | kinds.String | inert)
		if length, ok := side.other.Origin.Expr.(*parse.Unary); ok && length.Op == parse.Len && !side.value.Set.Only(kinds.Nil|kinds.Boolean) {
			isPlain = c.Value(side.other.Origin.File, length.Operand).Set.Only(kinds.Table | kinds.String)
		}
		switch v := side.value; {
		case v.Set.Only(inert) && (isPlain || !v.Set.Only(kinds.Function)):
			c.fail(side.e, v, action, helpForOperand(e.Op, v.Set))
		case v.Set.Only(kinds.Table) && isPlain && c.IsClosed(v):
			c.fail(side.e, v, action, "")
		case v.Set.Only(kinds.String) && e.Op.IsArithmetic() && isText(side.e, isPlain):
			c.fail(side.e, v, action, "join text with ..")
		case v.Set.Only(kinds.String) && e.Op.IsComparison() && side.other.Set.Only(kinds.Number):
			c.fail(side.e, v, "compares a number with", "convert it with tonumber")
		}
	}
}

// isParameter is true of one that keeps its argument, which may be anything.
func isParameter(e parse.Expr) bool {
	name, ok := e.(*parse.Name)
	return ok && name.Var != nil && name.Var.Statement == nil && name.Var.Writes == 0
}

// mayBeWrong is false of an operand that may be a number. It spares working out
// each part of a long formula again for every operator above it.
func (c operandCheck) mayBeWrong(e parse.Expr) bool {
	if operation, ok := parse.Unparen(e).(*parse.Binary); ok && operation.Op.IsArithmetic() {
		return false
	}
	return !c.Value(c.file, e).Set.May(kinds.Number)
}

// isText reports whether an operand is a literal that Lua cannot take for a number.
// Beside what may be an object, such as a pattern of LPeg, it must be words.
func isText(e parse.Expr, isOtherPlain bool) bool {
	literal, ok := parse.Unparen(e).(*parse.String)
	if !ok || strings.HasPrefix(literal.Value, "0x") {
		return false
	}
	_, err := strconv.ParseFloat(strings.TrimSpace(literal.Value), 64)
	isWords := strings.Contains(literal.Value, " ") && strings.ContainsFunc(literal.Value, unicode.IsLetter) && !strings.Contains(literal.Value, "%")
	return err != nil && (isOtherPlain || isWords)
}

func helpForOperand(op parse.Op, s kinds.Set) string {
	switch s &^= kinds.Nil; {
	case s.Only(kinds.Function):
		return "call it, with ()"
	case s.Only(kinds.Boolean) && op == parse.Concat:
		return "convert it with tostring"
	case s.Only(kinds.Boolean):
		return "convert it with `(value and 1 or 0)`"
	}
	return ""
}

func (c operandCheck) operand(e parse.Expr, wrong kinds.Set, action string) {
	if v := c.Value(c.file, e); v.Set.Only(wrong) {
		c.fail(e, v, action, "")
	}
}

func (c operandCheck) fail(e parse.Expr, v kinds.Value, action, help string) {
	if c.causes[v.Origin.Expr] || !c.mayLookInto(c.file) || isExcused(c.program, c.file, e, v) || c.changesPrimitives() {
		return
	}
	c.causes[v.Origin.Expr] = true
	c.report(Finding{
		Place: at(c.file, e), Severity: Error, Notes: originNotes(e, v), Help: help,
		Message: fmt.Sprintf("this %s %s, which is %s", action, excerpt(c.file, e), v.Set),
	})
}

// changesPrimitives reports whether the project may give numbers, strings or functions metamethods.
func (c operandCheck) changesPrimitives() bool {
	return bool(analyze.Memo(c.program, func(program *analyze.Program) primitivesChanged {
		for _, file := range program.Files {
			if strings.Contains(file.Code, "debug.setmetatable") || strings.Contains(file.Code, `getmetatable("")`) || strings.Contains(file.Code, `getmetatable('')`) {
				return true
			}
		}
		return false
	}))
}

type primitivesChanged bool

// isExcused reports whether the code around a value of the wrong kind keeps it
// from being used, or another rule names the cause.
func isExcused(program *analyze.Program, file *parse.File, e parse.Expr, v kinds.Value) bool {
	if name, ok := v.Origin.Expr.(*parse.Name); ok && name.Var != nil && v.Set.Only(kinds.Nil) {
		return true // unset-local or missing-value
	}
	guard := scope.GuardOf(program, file, e)
	return guard == scope.Typed || guard == scope.Present && v.Set.Only(kinds.Falsy) || mayFailHarmlessly(program, file, e)
}
