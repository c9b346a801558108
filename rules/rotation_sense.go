package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/angles"
)

func init() {
	register(&Rule{
		Name:       "rotation-sense",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "A clockwise angle that is used as an anticlockwise one, or the reverse",
		Explanation: `Engines and sensors differ in the way that a heading grows. A Stormworks compass and Luanti's yaw
count anticlockwise, while a bearing from ` + "`atan2(east, north)`" + ` counts clockwise. Mixed, they agree straight
ahead and straight behind, and are mirrored everywhere else. Pitch differs too: in Garry's Mod, and for a
player's view in Luanti, a positive one looks down.

It is a warning where the engine or a wire fixes both senses, and a hint where a name suggests one. It also reports
a direction with its sine and cosine exchanged, where the file makes others of the same angle.`,
		Quiet:   "A bare sign is never judged, because wiring and artwork can flip one.",
		Profile: "luanti",
		Bad:     "local function face(object, dir)\n  object:set_yaw(math.atan2(dir.x, dir.z))\nend\nreturn face\n",
		Good:    "local function face(object, dir)\n  object:set_yaw(math.atan2(-dir.x, dir.z))\nend\nreturn face\n",
		check:   checkRotationSense,
	})
}

func checkRotationSense(p *pass) {
	analysis := angles.Of(p.program)
	for _, m := range analysis.Mirrors() {
		if m.IsSwap || m.IsTurned {
			continue
		}
		f := Finding{
			Place: sitePlace(m.Site), Severity: severityIf(m.IsSure), Notes: evidenceNotes(m.Why...),
			Message: "this mixes a clockwise angle with an anticlockwise one",
			Help:    "negate " + angleLabel(m.Value, m.Site),
		}
		if m.IsExchanged {
			f.Help = "exchange the sine and the cosine"
		} else if m.IsPitch {
			f.Message = "this mixes a pitch that counts upwards with one that counts downwards"
		}
		if turn := float64(analysis.Fact(m.Value).Unit); turn != 0 {
			f.Witness = fmt.Sprintf("a quarter turn changes %s by %s where its use expects %s",
				angleLabel(m.Value, m.Site), angles.Spell(turn/4), angles.Spell(-turn/4))
		}
		p.report(f)
	}
}
