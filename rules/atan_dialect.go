package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "atan-dialect",
		Group:      groupTrigonometry,
		Severities: []Severity{Error, Warning},
		Summary:    "The two-argument arctangent of another version of Lua",
		Explanation: `Lua 5.3 moved the two-argument arctangent from ` + "`math.atan2` to `math.atan`" + `. Lua 5.1, 5.2,
LuaJIT and Luau ignore a second argument to ` + "`math.atan`" + ` without a word, and Stormworks has no
` + "`math.atan2`" + ` at all. In plain Lua 5.3 and 5.4 that call is only a warning, since some builds keep the function.`,
		Quiet:   "It leaves alone `math.atan2 or math.atan`, a script that defines the function itself, and one whose dialect is unknown.",
		Profile: "love",
		Bad:     "local function aim(dx, dy)\n  return math.atan(dy, dx)\nend\nreturn aim\n",
		Good:    "local function aim(dx, dy)\n  return math.atan2(dy, dx)\nend\nreturn aim\n",
		check:   checkAtanDialect,
	})
}

func checkAtanDialect(p *pass) {
	for _, call := range trig.ForeignArctangents(p.program) {
		host := p.program.Dialect.Title()
		finding := Finding{Place: at(call.Frame.File, call.Node), Severity: Error, Cure: curesFailure}
		meant := "atan2"
		if call.Name == "atan" {
			if finding.Cure = curesIgnoredArgument; trig.HasGain(call.Results[0]) {
				finding.Cure = nil // the gain was tuned to what it gives now
			}
			finding.Message = fmt.Sprintf("math.atan ignores its second argument in %s", host)
			finding.Witness = fmt.Sprintf("math.atan(1, -1) gives %s, but that direction is %s", roughly(math.Atan(1)), roughly(math.Atan2(1, -1)))
		} else {
			meant = "atan"
			finding.Message = fmt.Sprintf("%s has no math.atan2", p.program.Profile.Title)
			if !slices.ContainsFunc([]string{"stormworks", "stormworks-addon", "nanos"}, p.program.Profile.Includes) {
				finding.Severity, finding.Message = Warning, fmt.Sprintf("%s has math.atan2 only if it was built for compatibility", host)
			}
		}
		finding.Help = fmt.Sprintf("use math.%s(y, x)", meant)
		finding.Fix = renameArctangent(call, meant)
		if finding.Fix == nil {
			finding.Notes = []Note{note(call.Callee.File(), call.Callee.Node, "the function is math.%s", call.Name)}
		}
		p.report(finding)
	}
}

// renameArctangent changes the field in a call such as math.atan(y, x). An alias may have other uses.
func renameArctangent(call *flow.Call, meant string) *Fix {
	if node, ok := call.Node.(*parse.Call); ok {
		if callee, ok := node.Callee.(*parse.Index); ok && callee.Dot && call.Frame.File.Text(callee.Key) == call.Name {
			return replacement("Call math."+meant, callee.Key, meant)
		}
	}
	return nil
}
