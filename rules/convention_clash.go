package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/orient"
)

func init() {
	register(&Rule{
		Name:       "convention-clash",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "Two parts of a program that disagree on what a rotation is",
		Explanation: "Each part may be right alone. But where the same angles go through two Euler orders, or turn opposite ways, " +
			"the results agree only near zero; and a quaternion that one helper stores with w first means something else to one " +
			"that reads it with w last. This is how a camera comes to bank against the aircraft that it rides.\n\n" +
			"A library is held to itself, whether or not its functions are called: all keep w in one place, and Euler angles " +
			"come back from a quaternion as they went in, as an angle does from its direction. All the arctangents that fill one field or " +
			"feed one parameter count the same way, and all the branches that aim an object take one axis for forward.\n\n" +
			"gimbal measures each convention by running the code, and names both. Keep one function that makes a rotation from " +
			"angles, and call it everywhere. The finding is a hint if it is uncertain that the two take the same values.",
		Quiet: "It leaves alone separate programs in one folder, an inverse, a fixed mount such as a camera's half turn, " +
			"and a sign that is written at the call.",
		Profile: "lovr",
		Bad:     clashExample("turn(s.pitch, 1, 0, 0) * turn(s.yaw, 0, 1, 0)"),
		Good:    clashExample("turn(s.yaw, 0, 1, 0) * turn(s.pitch, 1, 0, 0)"),
		check:   checkConventionClash,
	})
}

func clashExample(gun string) string {
	return "local turn = quaternion.angleaxis\nfunction draw(pass, s)\n  pass:cube(s.at, 1, quaternion.euler(s.pitch, s.yaw, 0))\n" +
		"  pass:cube(s.gun, 0.2, " + gun + ")\nend\n"
}

func checkConventionClash(p *pass) {
	facts := orient.Of(p.program)
	blamed := map[orient.Site]bool{}
	for _, bank := range facts.Banks() {
		name := orient.NameOf(bank.Angle)
		p.report(Finding{
			Place: atSite(bank.Camera), Severity: severityOn(bank.Grounds),
			Message: "this camera banks the opposite way from the body whose " + name + " it takes",
			Notes:   []Note{noteAtSite(bank.Body, "the body rolls about its nose by %s here", name)},
			Witness: fmt.Sprintf("%s = %s banks the body by %s degrees and the camera by %s", name, roundedText(bank.Example),
				roundedText(bank.BodyDegrees), roundedText(bank.CameraDegrees)),
			Help: "a camera looks along -Z, so the same bank is the opposite turn about Z; change the sign of its roll",
		})
		for _, site := range bank.Parts {
			blamed[site] = true
		}
	}
	for _, clash := range facts.Clashes() {
		if !blamed[clash.Here.Site] && !blamed[clash.There.Site] {
			p.report(eulerClashFinding(clash))
		}
	}
	for _, misreading := range facts.Misreadings() {
		if misreading.IsBetweenHelpers() {
			p.report(misreadingFinding(misreading))
		}
	}
	for _, odd := range facts.OddLayouts(p.homeFiles) {
		p.report(oddLayoutFinding(p, odd))
	}
	for _, trip := range facts.RoundTrips(p.homeFiles) {
		p.report(roundTripFinding(p, trip))
	}
	reportHandedness(p, facts)
	reportMixedHabits(p, facts)
}

func reportMixedHabits(p *pass, facts *orient.Facts) {
	for _, mixed := range facts.MixedForwards() {
		p.report(Finding{
			Place: atSite(mixed.Odd), Severity: severityOn(mixed.Grounds),
			Message: fmt.Sprintf("this takes %s for forward, but the code that it stands in for takes %s", mixed.OddAxis, -mixed.OddAxis),
			Notes:   []Note{noteAtSite(mixed.Usual, "this takes %s", -mixed.OddAxis)},
			Witness: fmt.Sprintf("where that faces %s, this faces %s", directionText(mixed.Toward), directionText(mixed.OddGives)),
			Help:    "use one forward axis for both",
		})
	}
}

func attitudeTitle(a *orient.Attitude) string {
	if a.Maker == "" {
		return "the product at " + where(a.Site.File, a.Site.Node)
	}
	return a.Maker
}

func eulerClashFinding(clash orient.Clash) Finding {
	here, there := clash.Here, clash.There
	difference := "the order of rotations"
	if clash.Reversed != nil {
		difference = "the sign of " + orient.NameOf(clash.Reversed)
	}
	var inputs []string
	for i, name := range here.AngleNames() {
		inputs = append(inputs, name+" = "+roundedText(clash.Example[i]))
	}
	finding := Finding{
		Place: atSite(here.Site), Severity: severityOn(clash.Grounds),
		Message: fmt.Sprintf("%s makes %s, but %s makes %s of the same angles: they disagree on %s",
			attitudeTitle(here), here.Formula(), attitudeTitle(there), there.Formula(), difference),
		Notes:   []Note{noteAtSite(there.Site, "the other rotation is made here")},
		Witness: fmt.Sprintf("%s gives rotations that are %s degrees apart", strings.Join(inputs, ", "), roundedText(clash.Gap)),
		Help:    "make both rotations with one function",
	}
	if clash.Splits {
		finding.Message = fmt.Sprintf("%s puts angles together as %s, but %s took them from %s: they disagree on %s",
			attitudeTitle(here), here.Formula(), attitudeTitle(there), there.Formula(), difference)
		finding.Notes[0].Message, finding.Help = "the angles are split off here", "split and rebuild a rotation in the same order"
	}
	return finding
}

func reportHandedness(p *pass, facts *orient.Facts) {
	for _, drift := range facts.Drifts() {
		name := orient.NameOf(drift.Angle)
		p.report(Finding{
			Place: atSite(drift.Site), Severity: severityOn(drift.Grounds),
			Message: fmt.Sprintf("%s turns by %s the opposite way from %s, which makes %s: they disagree on handedness",
				cmp.Or(drift.Maker, "this vector"), name, attitudeTitle(drift.Rotation), drift.Rotation.Formula()),
			Notes: []Note{noteAtSite(drift.Rotation.Site, "the rotation is made from the same %s here", name)},
			Witness: fmt.Sprintf("%s = %s turns the rotation by %s degrees about %s, and the vector by %s", name, roundedText(drift.Example),
				roundedText(drift.Degrees), drift.Axis, roundedText(-drift.Degrees)),
			Help: "get the vector by turning a local one with the rotation",
		})
	}
	for _, c := range facts.Conjugations() {
		p.report(Finding{
			Place: at(c.Reverse.Frame.File, c.Reverse.Node), Severity: severityOn(c.Grounds),
			Message: fmt.Sprintf("%s turns a vector by the inverse of this quaternion, but %s by the quaternion itself: they disagree on handedness",
				c.Reverse.Name, c.Forward.Name),
			Notes: []Note{note(c.Forward.Frame.File, c.Forward.Node, "the same quaternion is applied here")},
			Witness: fmt.Sprintf("a quarter turn about Y sends (0, 0, 1) to %s with %s, and to %s with %s",
				directionText(c.Usual), c.Forward.Name, directionText(c.Reversed), c.Reverse.Name),
			Help: "use one function for both, or name this one as an inverse",
		})
	}
}
