package rules

import "github.com/gimbal-lua/gimbal/analyze/angles"

func init() {
	register(&Rule{
		Name:       "angle-equality",
		Group:      groupWrapping,
		Severities: []Severity{Hint},
		Summary:    "An exact comparison of a measured angle",
		Explanation: `An angle from a sensor, the physics or an arctangent hardly ever equals a given number, so a
test for having arrived never succeeds. Compare the size of the difference with a tolerance.`,
		Quiet:   "It leaves alone angles that were rounded or just assigned, a test for zero, and a test for a change since the last tick.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  local pivotAngle = input.getNumber(1)\n  output.setBool(1, pivotAngle == 0.2)\nend\n",
		Good:    "function onTick()\n  local pivotAngle = input.getNumber(1)\n  output.setBool(1, math.abs(pivotAngle - 0.2) < 0.005)\nend\n",
		check:   checkAngleEquality,
	})
}

func checkAngleEquality(p *pass) {
	for _, e := range angles.Of(p.program).Equalities() {
		p.report(Finding{
			Place: at(e.Test.File(), e.Test.Node), Severity: Hint, Notes: evidenceNotes(e.Why),
			Message: "a measured angle is hardly ever exactly equal to another",
			Help:    "compare the size of their difference with a tolerance",
		})
	}
}
