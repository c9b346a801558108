package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/probe"
)

func init() {
	register(&Rule{
		Name:       "unnormalized-quaternion",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "A quaternion that is used as a rotation without being normalised",
		Explanation: "Mixing two rotations component by component gives a quaternion shorter than 1. Whatever it turns shrinks or " +
			"shears, most at the middle of the blend, and the error grows if the result is fed back. Divide by the length, or use `slerp`.\n\n" +
			"It also reports a function that makes a rotation from an axis, from angles or from two directions, and is right but " +
			"for the length of its result.\n\n" +
			"The finding is a hint if nothing is seen to take the blend as a rotation, as a caller may normalise it.",
		Quiet:   "It leaves alone a blend that is normalised later, and the linear step that `slerp` takes for close rotations.",
		Profile: "lovr",
		Bad: "function halfway(a, b)\n" +
			"  return quaternion.pack((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2, (a.w + b.w) / 2)\nend\n",
		Good:  "function halfway(a, b)\n  return quaternion.slerp(a, b, 0.5)\nend\n",
		check: checkUnnormalizedQuaternion,
	})
}

func checkUnnormalizedQuaternion(p *pass) {
	for _, helper := range orient.Of(p.program).FlawedRotations(p.homeFiles, probe.NotUnit) {
		if helper.Kind != probe.Normalize {
			p.report(flawFinding(p, helper))
		}
	}
	for _, blend := range orient.Of(p.program).Blends() {
		p.report(Finding{
			Place: atSite(blend.Site), Severity: severityOn(blend.Grounds),
			Message: "this blend of two quaternions is not normalised, so it is not a rotation",
			Notes:   []Note{noteAtSite(blend.Use, "it is taken as a rotation here")},
			Witness: fmt.Sprintf("two rotations %s degrees apart, blended by %s, make a quaternion of length %.3f", roundedText(blend.Gap), roundedText(blend.Share), blend.Length),
			Help:    "divide the four components by their length, or use slerp",
		})
	}
}
