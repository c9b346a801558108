package rules

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file words what package angles finds, for the rules that share it.

func severityIf(isSure bool) Severity {
	if isSure {
		return Warning
	}
	return Hint
}

func sitePlace(site angles.Site) Place { return at(site.File(), site.Node) }

func siteText(site angles.Site) string {
	if _, isBranch := site.Node.(*parse.If); isBranch {
		return "what this branch leaves"
	}
	return excerpt(site.File(), site.Node)
}

// evidenceNotes words each piece of evidence once.
func evidenceNotes(evidence ...*angles.Evidence) []Note {
	const mostReasons = 3 // for one belief
	var notes []Note
	add := func(n Note) {
		if !slices.Contains(notes, n) {
			notes = append(notes, n)
		}
	}
	for _, e := range evidence {
		for n := 0; e != nil && n < mostReasons; e, n = e.Also, n+1 {
			add(note(e.File(), e.Node, "%s %s", siteText(e.Site), e.Says))
			if e.Outside != nil {
				add(Note{Place{e.Outside.File, e.Outside.Span}, e.Outside.Text})
			}
		}
	}
	return notes
}

// angleLabel names a value in an example, by an expression that gives it at site.
func angleLabel(v *flow.Value, site angles.Site) string {
	code := func(file *parse.File, n parse.Node) string {
		return strings.Join(strings.Fields(file.Source.Display(file.Text(n))), " ")
	}
	for _, use := range v.Uses {
		i := slices.Index(use.Args, v)
		if i >= 0 && use.Frame == site.Frame && use.ArgNode(i) != use.Node && site.Node.Span().Contains(use.Node.Span()) {
			return code(use.File(), use.ArgNode(i))
		}
		for f := use.Frame; f.Call != nil; f = f.Caller() {
			if i := slices.Index(f.Call.Args, v); i >= 0 && f.Call.Node == site.Node {
				return code(site.File(), f.Call.ArgNode(i))
			}
		}
	}
	for b := v.Bindings; b != nil; b = b.Next {
		if b.Frame == site.Frame && b.Name != "self" {
			return code(site.File(), b.Node)
		}
	}
	_, isExpr := v.Node.(parse.Expr)
	switch b := v.Bindings; {
	case v.Op == flow.Param, v.IsNamed() && !isExpr:
		return v.Name
	case b != nil && (!v.IsNamed() || !isExpr):
		return code(b.Frame.File, b.Node)
	case v.ResultOf != nil:
		return code(v.ResultOf.Frame.File, v.ResultOf.Node)
	case !isExpr:
		return "the angle"
	}
	return code(v.File(), v.Node)
}

// givenAngles words what some values are in a run, like "a = 3.1 and b = -3.1".
func givenAngles(run angles.Run, site angles.Site, values ...*flow.Value) string {
	var parts []string
	for _, v := range values {
		parts = append(parts, angleLabel(v, site)+" = "+angleNumber(run.Of(v)))
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return parts[0]
}

func inputValues(run angles.Run) (values []*flow.Value) {
	for _, input := range run {
		values = append(values, input.Value)
	}
	return values
}

// angleNumber writes a number of a witness as Lua would read it, in a few digits.
func angleNumber(x float64) string {
	if math.Abs(x) < 1e-9 {
		return "0"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// angleOperand returns a site's code, in parentheses if an operator of that precedence would split it.
func angleOperand(site angles.Site, around parse.Op) string {
	text := site.File().Text(site.Node)
	switch e := site.Node.(type) {
	case *parse.Binary:
		if e.Op.Precedence() < around.Precedence() {
			return "(" + text + ")"
		}
	case *parse.IfExpr:
		return "(" + text + ")"
	}
	return text
}

// replaceAngle is the edit that puts code at site, with the parentheses that its place needs.
// The code's outermost operator is op, or NoOp for a call.
func replaceAngle(p *pass, site angles.Site, code string, op parse.Op) Edit {
	if paren, ok := p.program.Parent(site.File(), site.Node).(*parse.Paren); ok && op == parse.NoOp {
		if _, isOperand := p.program.Parent(site.File(), paren).(*parse.Binary); isOperand {
			site.Node = paren // a call needs no brackets
		}
	}
	switch parent := p.program.Parent(site.File(), site.Node).(type) {
	case *parse.Binary:
		isLeft := parent.Left == site.Node
		if op != parse.NoOp && (parent.Op.Precedence() > op.Precedence() || parent.Op.Precedence() == op.Precedence() && !isLeft) {
			code = "(" + code + ")"
		}
	case *parse.Unary, *parse.Index:
		if op != parse.NoOp {
			code = "(" + code + ")"
		}
	}
	// Minified code may have a word or a number right next to the site.
	source, span := site.File().Code, site.Node.Span()
	if span.Start > 0 && isWordByte(source[span.Start-1]) && isWordByte(code[0]) {
		code = " " + code
	}
	if span.End < len(source) && isWordByte(source[span.End]) && isWordByte(code[len(code)-1]) {
		code += " "
	}
	return Edit{span, code}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// convertedAngle returns code that converts the angle at site, and its outermost operator.
func convertedAngle(p *pass, site angles.Site, from, to profile.Unit) (code string, op parse.Op) {
	text, hasMath := site.File().Text(site.Node), p.program.Profile.Lookup("math.rad") != nil
	switch {
	case hasMath && from == profile.Degrees && to == profile.Radians:
		return "math.rad(" + text + ")", parse.NoOp
	case hasMath && from == profile.Radians && to == profile.Degrees:
		return "math.deg(" + text + ")", parse.NoOp
	}
	code = angleOperand(site, parse.Mul)
	if from == profile.Radians {
		code += " / (" + turnCode(p, float64(from)) + ")"
	} else if from != profile.Turns {
		code += " / " + turnCode(p, float64(from))
	}
	if to != profile.Turns {
		code += " * " + turnCode(p, float64(to))
	}
	return code, parse.Mul
}

// turnCode spells a full or half turn in Lua.
func turnCode(p *pass, turn float64) string {
	pi := "math.pi"
	if p.program.Profile.Lookup(pi) == nil {
		pi = "3.1416"
	}
	switch {
	case math.Abs(turn-2*math.Pi) < 0.05:
		return "2 * " + pi
	case math.Abs(turn-math.Pi) < 0.05:
		return pi
	}
	return fmt.Sprint(turn)
}

// A wrapping is code that wraps an angle into half a turn each way.
type wrapping struct {
	code string
	op   parse.Op
	help string
}

// signedWrapping wraps the code of an angle, with the script's own helper or the engine's if there is one.
func signedWrapping(p *pass, site angles.Site, angle string, turn float64) wrapping {
	short := angle
	if len(short) > 48 {
		short = "..."
	}
	for _, helper := range angles.Of(p.program).SignedHelpers(profile.Unit(turn)) {
		if name := helper.Func.Name; isCallableAt(p, helper.Frame, site) {
			return wrapping{name + "(" + angle + ")", parse.NoOp, fmt.Sprintf("use %s(%s), defined at %s", name, short, where(helper.File, helper.Func))}
		}
	}
	for _, name := range []string{"math.NormalizeAngle", "NanosMath.NormalizeAxis"} {
		if turn == 360 && p.program.Profile.Lookup(name) != nil {
			return wrapping{name + "(" + angle + ")", parse.NoOp, fmt.Sprintf("use %s(%s)", name, short)}
		}
	}
	half, full := turnCode(p, turn/2), turnCode(p, turn)
	if full != fmt.Sprint(turn) {
		full = "(" + full + ")"
	}
	const formula = "(%s + %s) %% %s - %[2]s"
	return wrapping{fmt.Sprintf(formula, angle, half, full), parse.Sub, "wrap it: " + fmt.Sprintf(formula, short, half, full)}
}

// isCallableAt reports whether a helper's declared name means that helper at site.
func isCallableAt(p *pass, helper *flow.Frame, site angles.Site) bool {
	function := helper.Func
	if function.Name == "" || function.IsMethod || function.Parent != helper.File.Main || site.Frame.Within(helper) || site.Frame.Func == function {
		return false
	}
	isShadowed := slices.ContainsFunc(site.File().Variables, func(v *parse.Variable) bool {
		return v.Name == function.Name && v.Owner != site.File().Main
	})
	isAbove := helper.File == site.File() && function.Span().End <= site.Node.Span().Start
	return !isShadowed && (isAbove || p.program.Global(function.Name).Function() == function && site.Frame.Func != site.File().Main)
}
