package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/order"
)

func init() {
	register(&Rule{
		Name:       "clobbered-global",
		Group:      groupLua,
		Severities: []Severity{Warning},
		Summary:    "A helper overwrites a global that its caller still needs",
		Explanation: "A helper that keeps its working values in globals shares them with everything else. If its caller holds " +
			"something under the same name, the call replaces it. Declare the helper's with `local`, or rename them.",
		Quiet:   "Globals as such are fine, and so is a function that is called in order to set one.",
		Profile: "stormworks",
		Bad: "function length(x, y)\n  d = x * x + y * y\n  return math.sqrt(d)\nend\n" +
			"function onTick()\n  d = input.getNumber(1)\n  speed = length(input.getNumber(2), input.getNumber(3))\n  output.setNumber(1, d + speed)\nend\n",
		Good: "function length(x, y)\n  local d = x * x + y * y\n  return math.sqrt(d)\nend\n" +
			"function onTick()\n  d = input.getNumber(1)\n  speed = length(input.getNumber(2), input.getNumber(3))\n  output.setNumber(1, d + speed)\nend\n",
		check: checkClobberedGlobals,
	})
}

func checkClobberedGlobals(p *pass) {
	for _, file := range p.files {
		for _, clobber := range order.Clobbers(p.program, file) {
			name, helper := clobber.Read.Name, excerpt(file, clobber.Call.Callee)
			p.report(Finding{
				Place: at(file, clobber.Read), Severity: Warning,
				Message: fmt.Sprintf("%s no longer holds what this function put there: %s overwrote it", name, helper),
				Notes: []Note{
					note(file, clobber.Set, "%s is set here", name),
					note(file, clobber.Call, "then %s is called", helper),
					note(clobber.HelperFile, clobber.Overwrite, "which uses the same global for a value of its own"),
				},
				Help: fmt.Sprintf("declare %s with local at %s", name, where(clobber.HelperFile, clobber.Overwrite)),
			})
		}
	}
}
