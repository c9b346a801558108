package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

func init() {
	register(&Rule{
		Name:       "frame-mismatch",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "A world vector used as a local one or the reverse, or a view matrix used as a pose",
		Explanation: "An offset in an object's own axes equals the same offset in the world's only while the object is not turned, so " +
			"the mistake passes a first test. Turn a local vector by the object's rotation to get a world one, and by its inverse to " +
			"go back.\n\nLikewise `lookAt` builds a view matrix, which moves the world in front of a camera. Its inverse is the " +
			"camera's pose, which is what places an object.\n\nIt is a hint for a spin, and for a pose that the script works out, whose \"world\" may be any frame.",
		Quiet:   "It leaves alone vectors whose frame the engine does not give, and a rotation within one frame.",
		Profile: "nanos",
		Bad:     "function Muzzle(gun)\n  return gun:GetLocation() + gun:GetRotation():UnrotateVector(Vector(80, 0, 0))\nend\n",
		Good:    "function Muzzle(gun)\n  return gun:GetLocation() + gun:GetRotation():RotateVector(Vector(80, 0, 0))\nend\n",
		check:   checkFrameMismatch,
	})
}

var frameTexts = map[profile.Frame]string{
	profile.World: "in the world's frame", profile.Local: "in an object's own frame", profile.View: "a view matrix", profile.Pose: "a pose",
}

var frameHelps = map[profile.Frame]string{
	profile.World: "take it into the object's frame first, with the inverse of the object's rotation",
	profile.Local: "take it into the world's frame, with the object's rotation and not its inverse",
	profile.View:  "invert it, or build the pose directly",
	profile.Pose:  "invert it, or build the view matrix directly",
}

func checkFrameMismatch(p *pass) {
	for _, m := range orient.Of(p.program).Misframings() {
		has, wants := frameTexts[m.Has.Frame], frameTexts[m.Wants.Frame]
		finding := Finding{
			Place: atSite(m.Site), Severity: severityOn(m.Has.Grounds, m.Wants.Grounds),
			Message: fmt.Sprintf("this is %s, but the field takes what is %s", has, wants),
			Notes:   []Note{frameNote(m.Has)},
			Help:    frameHelps[m.Has.Frame],
		}
		if m.Call != nil {
			finding.Message = fmt.Sprintf("this is %s, but %s takes what is %s", has, m.Call.Name, wants)
		} else if m.Wants.From != nil {
			finding.Message = "this combines a vector " + has + " with one " + wants
			finding.Notes = append(finding.Notes, frameNote(m.Wants))
		}
		p.report(finding)
	}
}

func frameNote(frame orient.Frame) Note {
	site := orient.SiteOf(frame.From)
	return noteAtSite(site, "%s is %s", siteExcerpt(site), frameTexts[frame.Frame])
}
