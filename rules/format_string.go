package rules

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "format-string",
		Group:      groupLua,
		Severities: []Severity{Error, Warning},
		Summary:    "A format that does not fit its arguments",
		Explanation: "`string.format` stops the script when an argument is missing or of the wrong kind, and at a `%` that starts no " +
			"conversion. From Lua 5.3 on, `%d` also stops it for a number that is not whole, which may happen only once the vehicle moves. " +
			"A surplus argument is never shown.",
		Quiet:   "It reports `%d` only for a number that is measured, divided or the result of a function such as `math.sqrt`, and has not been rounded.",
		Profile: "stormworks",
		Bad:     "function onTick() speed = input.getNumber(1) end\nfunction onDraw() screen.drawText(0, 0, string.format(\"%d\", speed)) end\n",
		Good:    "function onTick() speed = input.getNumber(1) end\nfunction onDraw() screen.drawText(0, 0, string.format(\"%.0f\", speed)) end\n",
		check:   checkFormatStrings,
	})
}

var conversion = regexp.MustCompile(`(?s)%[-+ #0]*\d*(?:\.\d*)?.?`)

const (
	wholeConversions  = "dicouxX"
	numberConversions = wholeConversions + "aAeEfFgG"
	otherConversions  = "sqp*"
)

func checkFormatStrings(p *pass) {
	for _, call := range knownCalls(p) {
		if call.callee.Path != "string.format" || len(call.args) == 0 || expectsFailure(p.program, call.file, call) {
			continue
		}
		if format, ok := p.program.Resolve(call.file, call.args[0]).Expr.(*parse.String); ok && kinds.Of(p.program).Value(call.file, call.args[0]).Set.Only(kinds.String) {
			checkFormat(p, call, format.Value)
		}
	}
}

func checkFormat(p *pass, call knownCall, format string) {
	file, values := call.file, call.args[1:]
	wanted := 0
	for _, spec := range conversion.FindAllString(format, -1) {
		if spec == "%%" {
			continue
		}
		if !strings.Contains(numberConversions+otherConversions, spec[len(spec)-1:]) {
			p.report(Finding{
				Place: at(file, call.args[0]), Severity: Error, Help: "write %% for a per cent sign",
				Message: fmt.Sprintf("%q is not a conversion", file.Source.Display(spec)),
			})
			return
		}
		if wanted++; wanted <= len(values) {
			checkConversion(p, file, spec, values[wanted-1])
		}
	}
	switch {
	case wanted > len(values) && !call.open:
		p.report(Finding{
			Place: at(file, call), Severity: Error,
			Message: fmt.Sprintf("this format needs %s, and is given %d", countOfArguments(wanted), len(values)),
		})
	case wanted < len(values) && !isVararg(values[wanted]):
		p.report(Finding{Place: at(file, values[wanted]), Severity: Warning, Message: "the format has no place for this argument, so it is not shown"})
	}
}

func checkConversion(p *pass, file *parse.File, spec string, arg parse.Expr) {
	letter := spec[len(spec)-1:]
	if !strings.Contains(numberConversions, letter) {
		return
	}
	v := kinds.Of(p.program).Value(file, arg)
	finding := Finding{Place: at(file, arg), Severity: Error, Notes: originNotes(arg, v)}
	text, isText := parse.Unparen(arg).(*parse.String)
	dialect := p.program.Dialect
	switch {
	case !v.Set.May(kinds.Number|kinds.String|kinds.Object) || isText && !strings.ContainsAny(text.Value, "0123456789"):
		finding.Message = fmt.Sprintf("%s takes a number, and this is %s", spec, v.Set)
	case v.Fractional && strings.Contains(wholeConversions, letter) && dialect != parse.AnyLua && dialect.HasIntegers():
		value, isConstant := p.program.Constant(file, arg)
		if isConstant && value == math.Floor(value) {
			return
		} else if !isConstant {
			finding.Severity = Warning
		}
		finding.Message = fmt.Sprintf("%s stops the script in %s when this number is not whole", spec, dialect.Title())
		finding.Help = "round it with math.floor, or use %.0f"
	default:
		return
	}
	if !isExcused(p.program, file, arg, v) {
		p.report(finding)
	}
}
