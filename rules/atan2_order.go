package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "atan2-order",
		Group:      groupTrigonometry,
		Severities: []Severity{Warning, Hint},
		Summary:    "An arctangent whose result is used in the other convention",
		Explanation: "`atan2(y, x)` measures from the x axis, and `atan2(x, y)` from the y axis in the opposite sense. " +
			"Either is right, as long as what uses the angle agrees: a compass, the engine's rotation, or the sine and cosine " +
			"that turn it back into coordinates. If not, the direction is mirrored in the diagonal. " +
			"Where no use tells, an order that differs from the script's others, or from the usual one, gets a hint.",
		Quiet:   "It never warns of the call alone: a bearing from north, or a sprite that points up, is fine.",
		Profile: "love",
		Bad: `local function chase(hunter, prey, step)
  local angle = math.atan2(prey.x - hunter.x, prey.y - hunter.y)
  hunter.x = hunter.x + math.cos(angle) * step
  hunter.y = hunter.y + math.sin(angle) * step
end
return chase
`,
		Good: `local function chase(hunter, prey, step)
  local angle = math.atan2(prey.y - hunter.y, prey.x - hunter.x)
  hunter.x = hunter.x + math.cos(angle) * step
  hunter.y = hunter.y + math.sin(angle) * step
end
return chase
`,
		check: checkAtan2Order,
	})
}

func checkAtan2Order(p *pass) {
	for _, m := range angles.Of(p.program).Mirrors() {
		if m.IsTurned {
			p.report(Finding{
				Place: sitePlace(m.Site), Severity: severityIf(m.IsSure), Notes: evidenceNotes(m.Why...),
				Message: "this arctangent starts from another axis than its use expects, so it is a quarter turn out",
				Help:    "take the arctangent from the engine's axis, unless the model faces sideways",
			})
		}
		if !m.IsSwap {
			continue
		}
		y, x := m.Y, m.X
		got, _ := flow.Eval(m.Source, flow.Input{Value: y, Number: 0}, flow.Input{Value: x, Number: 1})
		want, _ := flow.Eval(m.Source, flow.Input{Value: y, Number: 1}, flow.Input{Value: x, Number: 0})
		f := Finding{
			Place: sitePlace(m.Site), Severity: severityIf(m.IsSure), Notes: evidenceNotes(m.Why...),
			Message: "the arguments of this arctangent are in the other order than its use expects",
			Witness: fmt.Sprintf("%s = 1 and %s = 0 give %s instead of %s",
				angleLabel(x, m.Site), angleLabel(y, m.Site), angleNumber(got), angleNumber(want)),
			Help: "exchange the arguments",
		}
		// With other uses of the result, some of them may be right.
		if call, ok := m.Site.Node.(*parse.Call); ok && len(call.Args) == 2 && len(m.Source.Uses) <= 2 && m.Source.Frame.Call == nil {
			file := m.Site.File()
			f.Fix = &Fix{f.Help, []Edit{{call.Args[0].Span(), file.Text(call.Args[1])}, {call.Args[1].Span(), file.Text(call.Args[0])}}}
		}
		p.report(f)
	}
}
