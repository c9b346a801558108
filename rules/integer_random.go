package rules

import (
	"fmt"
	"math"

	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "integer-random",
		Group:      groupLua,
		Severities: []Severity{Warning},
		Summary:    "math.random with a bound that is not a whole number",
		Explanation: "With bounds, `math.random` picks among whole steps. A fractional bound is an error from Lua 5.3 on, and " +
			"elsewhere gives only a few values, or always the same one. For any number in a range, scale `math.random()`.",
		Quiet: "It accepts whole bounds whose result is scaled, as in `math.random(0, 3) * math.pi / 2`, and a range of 20 or more where the bound is only rounded.",
		Bad:   "print(math.random(-0.4, 0.4))\n",
		Good:  "print(-0.4 + math.random() * 0.8)\n",
		check: checkIntegerRandom,
	})
}

func checkIntegerRandom(p *pass) {
	for _, file := range p.homeFiles {
		for _, call := range p.program.Calls(file) {
			if len(call.Args) == 0 || len(call.Args) > 2 || p.program.Callee(file, call).Path != "math.random" {
				continue
			}
			if picksAmongMany(p, file, call) {
				continue
			}
			for _, bound := range call.Args {
				if value, known := p.program.Constant(file, bound); known && value != math.Floor(value) && !math.IsNaN(value) {
					reportFractionalBound(p, file, call, note(file, bound, "this bound is %.6g", value))
					break
				}
			}
		}
	}
}

// picksAmongMany reports whether the range is so wide that whole steps will do, in a dialect that rounds the bound.
func picksAmongMany(p *pass, file *parse.File, call *parse.Call) bool {
	const many = 20
	high, known := p.program.Constant(file, call.Args[len(call.Args)-1])
	low := 1.0
	if len(call.Args) == 2 && known {
		low, known = p.program.Constant(file, call.Args[0])
	}
	return known && high-low >= many && p.program.Dialect != parse.AnyLua && !p.program.Dialect.HasIntegers()
}

func reportFractionalBound(p *pass, file *parse.File, call *parse.Call, evidence Note) {
	finding := Finding{
		Place: at(file, call), Severity: Warning, Notes: []Note{evidence},
		Message: "math.random picks among whole steps, but is given a fractional bound",
		Help:    "for any number in the range, use low + math.random() * (high - low)",
	}
	// Where the call gives a few whole numbers and no error, the script may have come to rely on them.
	if p.program.Dialect != parse.AnyLua && p.program.Dialect.HasIntegers() {
		finding.Message += ", which is an error in " + p.program.Dialect.Title()
		finding.Cure = curesFailure
	}
	finding.Fix = scaledRandom(p, file, call)
	p.report(finding)
}

// scaledRandom writes the call as a plain formula. The lower bound comes twice, which is safe only for a constant.
func scaledRandom(p *pass, file *parse.File, call *parse.Call) *Fix {
	low, isConstant := p.program.Constant(file, call.Args[0])
	if !isConstant || len(call.Args) != 2 {
		return nil
	}
	random, top := file.Text(call.Callee)+"()", call.Args[1]
	high, isHighConstant := p.program.Constant(file, top)
	code, op := random+" * "+operandText(file, top, parse.Mul), parse.Mul
	switch {
	case low == 0:
	case isHighConstant && high == -low:
		code = fmt.Sprintf("(2 * %s - 1) * %s", random, operandText(file, top, parse.Mul))
	default:
		bottom := operandText(file, call.Args[0], parse.Mul)
		width := operandText(file, top, parse.Sub) + " - " + bottom
		if negated, ok := call.Args[0].(*parse.Unary); ok {
			width = operandText(file, top, parse.Add) + " + " + operandText(file, negated.Operand, parse.Mul)
		}
		code, op = fmt.Sprintf("%s + %s * (%s)", bottom, random, width), parse.Add
	}
	switch parent := p.program.Parent(file, call).(type) {
	case *parse.CallStmt:
		return nil
	case *parse.Unary:
		code = "(" + code + ")"
	case *parse.Binary:
		if above := parent.Op.Precedence() - op.Precedence(); above > 0 || above == 0 && parent.Right == call {
			code = "(" + code + ")"
		}
	}
	return replacement("Scale math.random()", call, code)
}

// operandText returns an expression's code, in brackets if an operator would split it.
func operandText(file *parse.File, e parse.Expr, around parse.Op) string {
	binary, isBinary := e.(*parse.Binary)
	if _, isChoice := e.(*parse.IfExpr); isChoice || isBinary && binary.Op.Precedence() < around.Precedence() {
		return "(" + file.Text(e) + ")"
	}
	return file.Text(e)
}
