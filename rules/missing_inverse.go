package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "missing-inverse",
		Group:      groupTrigonometry,
		Severities: []Severity{Warning, Hint},
		Summary:    "sin, cos or tan of a ratio, used as an angle",
		Explanation: "`sin`, `cos` and `tan`" + ` take an angle and give a ratio. To go from a ratio of two sides to the
angle takes the inverse: ` + "`asin`, `acos`" + ` or the two-argument arctangent. For small angles the two agree,
so the mistake passes a quick test.`,
		Quiet:   "It leaves alone a sway such as `angle = sin(t) * k`, and a quotient of times or angles.",
		Profile: "love",
		Bad: `local function bearing(from, to)
  return math.deg(math.tan((to.y - from.y) / (to.x - from.x)))
end
return bearing
`,
		Good: `local function bearing(from, to)
  return math.deg(math.atan2(to.y - from.y, to.x - from.x))
end
return bearing
`,
		check: checkMissingInverse,
	})
}

var ratioDescriptions = map[trig.RatioKind]string{
	trig.Quotient:    "a quotient",
	trig.Sides:       "a ratio of two lengths",
	trig.DotProduct:  "a dot product, which gives a cosine",
	trig.OfOwnLength: "a component over its vector's length",
}

func checkMissingInverse(p *pass) {
	for _, f := range trig.InverseFaults(p.program) {
		name := map[flow.Op]string{flow.Sin: "sin", flow.Cos: "cos", flow.Tan: "tan"}[f.Call.Op]
		finding := Finding{
			Place: at(f.Call.File(), f.Call.Node), Severity: Hint,
			Message: fmt.Sprintf("%s is given a ratio, not an angle", name),
			Notes:   []Note{note(f.Ratio.File(), f.Ratio.Node, "this is %s", ratioDescriptions[f.Kind])},
			Witness: fmt.Sprintf("a ratio of %s gives %s, but the angle with that %s is %s", roughly(f.Sample), roughly(f.Got), name, roughly(f.Want)),
			Help:    "use math.a" + name,
		}
		if f.Certain {
			finding.Severity = Warning
		}
		if f.Use.Kind != trig.Unused {
			finding.Notes = append(finding.Notes, evidenceNotes(f.Use.Why)...)
		}
		if f.Call.Op == flow.Tan {
			finding.Help, finding.Fix = "use "+arctangentOfTwo(p.program)+"(y, x)", arctangentFix(p.program, f.Call)
		} else if call, ok := f.Call.Node.(*parse.Call); ok && parse.DottedName(call.Callee) == "math."+name {
			finding.Fix = replacement("Call math.a"+name, call.Callee, "math.a"+name)
		}
		p.report(finding)
	}
}
