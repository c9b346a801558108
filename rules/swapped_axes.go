package rules

import (
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

func init() {
	register(&Rule{
		Name:       "swapped-axes",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "A yaw, a pitch or a roll in the place of another",
		Explanation: "People say \"yaw, pitch and roll\", but `Rotator`, `Angle` and `quaternion.euler` take the pitch first, and " +
			"FiveM takes the yaw last. gimbal knows an angle's axis from the engine, from an arctangent of two level components, " +
			"or from its name.\n\nThe finding is a hint where a remapping may be meant: for a bone or an attachment, where all three fields of a rotation move round by one, or where " +
			"a single pitch or roll is out of place.",
		Quiet:   "It leaves alone the components of positions, and an angle with a gain on it, such as a bank by a share of the turn.",
		Profile: "nanos",
		Bad:     "function Aim(actor, yaw, pitch)\n  actor:SetRotation(Rotator(yaw, pitch, 0))\nend\n",
		Good:    "function Aim(actor, yaw, pitch)\n  actor:SetRotation(Rotator(pitch, yaw, 0))\nend\n",
		check:   checkSwappedAxes,
	})
}

func checkSwappedAxes(p *pass) {
	for _, m := range orient.Of(p.program).Misplacings() {
		finding := Finding{
			Place: atSite(m.Site), Severity: severityOn(m.Has.Grounds),
			Message: fmt.Sprintf("this %s stands in the place of the %s", m.Has.Axis, m.Wants),
			Notes:   []Note{noteAtSite(m.Has.Site, "%s is a %s%s", siteExcerpt(m.Has.Site), m.Has.Axis, axisReasons[m.Has.Grounds])},
			Help:    fmt.Sprintf("put the %s here", m.Wants),
		}
		// One angle alone may be misnamed, or turn a bone or a dial. Only a yaw that is known to be one has no other use.
		isDial := m.Wants == profile.Roll && strings.HasSuffix(siteExcerpt(m.Has.Site), ".y")
		isPlain := m.Has.Axis == profile.Yaw && (m.Wants == profile.Pitch && m.Has.Grounds != orient.Naming || m.Wants == profile.Roll && m.Free && !isDial)
		if m.Rigged || m.Cycled && m.Has.Grounds == orient.Engine || m.Partner == nil && !isPlain {
			finding.Severity = Hint
		}
		if m.Partner != nil && !m.Cycled {
			finding.Message = fmt.Sprintf("the %s and the %s are in each other's places", m.Has.Axis, m.Wants)
			finding.Notes = append(finding.Notes, noteAtSite(*m.Partner, "this is the place of the %s", m.Has.Axis))
			finding.Help, finding.Fix = "exchange them", exchange("exchange the two angles", m.Site.File, m.Site.Node, m.Partner.Node)
		}
		p.report(finding)
	}
}

var axisReasons = map[orient.Grounds]string{orient.Naming: ", by its name", orient.Arithmetic: ", as it is measured along the ground"}
