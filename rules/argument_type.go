package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "argument-type",
		Group:      groupLua,
		Severities: []Severity{Error, Warning, Hint},
		Summary:    "An argument of a kind that the function does not take",
		Explanation: "A function of the standard library or the engine stops the script when it is given the wrong kind of value, or a word " +
			"that is not among its choices. Arguments in the wrong order are the usual cause. An argument that contradicts a `---@param` " +
			"is a warning, or a hint if the function may do as well with it.\n\n" +
			"Two values are taken without an error and do the wrong thing: an integer where a FiveM native takes a float, whose bits it " +
			"reads as almost 0, and a colour from 0 to 255 where the engine's go from 0 to 1.",
		Quiet:   "It allows for Lua's conversions between numbers and strings, and judges only functions whose every form the profile lists.",
		Profile: "stormworks",
		Bad:     "function onDraw()\n  screen.drawText(\"depth\", 1, 1)\nend\n",
		Good:    "function onDraw()\n  screen.drawText(1, 1, \"depth\")\nend\n",
		check:   checkArgumentTypes,
	})
}

func checkArgumentTypes(p *pass) {
	for _, call := range knownCalls(p) {
		if function := call.callee.Function(); function != nil {
			checkAnnotatedArguments(p, call, function)
		} else if !call.misusesColon() {
			checkHostArguments(p, call)
		}
	}
}

func checkHostArguments(p *pass, call knownCall) {
	facts, function := kinds.Of(p.program), call.callee.Decl.Func
	if len(call.args) == 0 || !function.Exact() && !slices.ContainsFunc(function.Signatures, hasFloatOrColour) {
		return
	}
	args := facts.Arguments(call.file, call.Call)
	i, want := function.Misfit(args)
	if i < 0 {
		signature := function.Resolve(args)
		checkFloatArguments(p, call, signature)
		checkColourRange(p, call, signature)
		return
	}
	arg := call.args[i]
	v := facts.Value(call.file, arg)
	fewest, _ := function.Arity()
	if !function.Exact() || len(args) < fewest && !call.open || isExcused(p.program, call.file, arg, v) {
		return
	}
	finding := Finding{
		Place: at(call.file, arg), Severity: Error, Notes: originNotes(arg, v),
		Message: fmt.Sprintf("%s takes %s for %s, and this is %s", call.name(), kinds.Declared(want)&^kinds.Nil, want.Name, v.Set),
	}
	if text := args[i].Text; text != "" && want.Choices != nil {
		finding.Message = fmt.Sprintf("%s has no %s %s", call.name(), want.Name, excerpt(call.file, arg))
		if meant := spelling.Slip(text, slices.Values(want.Choices)); meant != "" {
			finding.Message += didYouMean(meant)
		} else if choices := want.TypeText(); strings.Contains(choices, `"`) {
			finding.Help = "it takes " + choices
		}
	} else if kinds.Declared(want) == kinds.Any || want.Class != nil {
		finding.Message = fmt.Sprintf("%s takes a %s for %s, and this is %s", call.name(), want.TypeText(), want.Name, v.Set)
	}
	p.report(finding.onHostAPI(p.program, call.callee.Path))
}

func hasFloatOrColour(signature *profile.Signature) bool {
	return slices.ContainsFunc(signature.Params, func(param *profile.Value) bool { return param.Float || param.Range.Known() })
}

// convertsArguments is the line of a FiveM manifest with which natives may get their arguments converted.
const convertsArguments = "use_experimental_fxv2_oal"

func checkFloatArguments(p *pass, call knownCall, signature *profile.Signature) {
	for i, arg := range call.args {
		if param := signature.Param(i); param == nil || !param.Float || param.Name == "unused" {
			continue
		}
		v := kinds.Of(p.program).Value(call.file, arg)
		// The bits of 0 are those of 0.0.
		if value, known := p.program.Constant(call.file, arg); v.Set.Only(kinds.Integer) && (!known || value != 0) {
			if p.program.MentionedAnywhere(convertsArguments, analyze.GlobalRead) {
				return
			}
			finding := Finding{
				Place: at(call.file, arg), Severity: Warning, Notes: originNotes(arg, v), Help: "write it with a decimal point, or add 0.0",
				Message: fmt.Sprintf("%s takes a float here, and misreads the bits of an integer", call.name()),
			}
			if text := call.file.Text(arg); strings.Trim(text, "-0123456789") == "" {
				finding.Fix = replacement("Write a float", arg, text+".0")
			}
			p.report(finding)
			return
		}
	}
}

func checkColourRange(p *pass, call knownCall, signature *profile.Signature) {
	arg, value := tooBrightPart(p.program, call, signature)
	if arg == nil {
		return
	}
	finding := Finding{
		Place: at(call.file, arg), Severity: Warning, Help: "divide each part by 255",
		Message: fmt.Sprintf("%s takes parts from 0 to 1, and this is %g", call.name(), value),
	}
	if !hasMiddleTone(p.program, call) {
		finding.Severity = Hint // 255 comes out as was meant
	}
	p.report(finding.onHostAPI(p.program, call.callee.Path))
}

// tooBrightPart finds a part of a colour that is on the scale of 255, where the function's goes to 1.
func tooBrightPart(program *analyze.Program, call knownCall, signature *profile.Signature) (parse.Expr, float64) {
	// A little over 1 may be meant to glow.
	const brightest = 16
	for i, arg := range call.args {
		if param := signature.Param(i); param == nil || param.Range != (profile.Range{Lo: 0, Hi: 1}) || !isColour(signature) {
			continue
		}
		if value, known := program.Constant(call.file, arg); known && value > brightest {
			return arg, value
		}
	}
	return nil, 0
}

func isColour(signature *profile.Signature) bool {
	return slices.ContainsFunc(signature.Params, func(param *profile.Value) bool { return param.Name == "g" || param.Name == "green" })
}

func hasMiddleTone(program *analyze.Program, call knownCall) bool {
	return slices.ContainsFunc(call.Args, func(arg parse.Expr) bool {
		value, known := program.Constant(call.file, arg)
		return known && 1 < value && value < 255
	})
}

func checkAnnotatedArguments(p *pass, call knownCall, function *parse.Function) {
	annotations, facts := p.program.Annotations(call.callee.File), kinds.Of(p.program)
	for i, arg := range call.args[:min(len(call.args), len(function.Params))] {
		param := function.Params[i]
		annotation := annotations.Of(param)
		if annotation == nil {
			continue
		}
		// Annotations often leave out that a parameter is optional.
		v, declared := facts.Value(call.file, arg), kinds.Declared(annotation.Value).Widened()
		if v.Set.May(declared) || v.Set.Only(kinds.Falsy) || isExcused(p.program, call.file, arg, v) {
			continue
		}
		finding := Finding{
			Place: at(call.file, arg), Severity: Warning,
			Message: fmt.Sprintf("%s takes %s for %s, and this is %s", call.name(), declared&^kinds.Nil, param.Name, v.Set),
			Notes:   append([]Note{{Place{call.callee.File, annotation.Span}, "it is declared here"}}, originNotes(arg, v)...),
		}
		if !needsItsType(p.program, call.callee.File, param.Var, v.Set) {
			finding.Severity = Hint
		}
		p.report(finding)
	}
}

// needsItsType reports whether a function does something with a parameter that
// another kind of value is unfit for. If not, it may be the annotation that is wrong.
func needsItsType(program *analyze.Program, file *parse.File, param *parse.Variable, given kinds.Set) bool {
	needs := false
	for _, read := range scope.Reads(program, file, param) {
		use := program.UseOf(file, read)
		call, isArgument := program.Parent(file, read).(*parse.Call)
		switch {
		case isArgument && use == analyze.Tested:
			return false // it asks for the type
		case isArgument && use == analyze.Passed:
			needs = needs || refuses(program, file, call, read, given)
		case use == analyze.Joined:
			needs = needs || !given.May(kinds.Number|kinds.String)
		default:
			needs = needs || use.FailsOnNil()
		}
	}
	return needs
}
