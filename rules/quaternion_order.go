package rules

import (
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "quaternion-order",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "The four numbers of a rotation, given in another layout than is expected",
		Explanation: "Four numbers can be a quaternion with w last, one with w first, or an angle and an axis. Nothing fails when " +
			"they are confused: the result is some other rotation. LÖVR has both `quaternion(angle, ax, ay, az)` and " +
			"`quaternion.pack(x, y, z, w)`, and FiveM has w first in `quat` but last in its natives.\n\n" +
			"gimbal follows the numbers through tables, lists and files, from where they were made to where they are taken. " +
			"It is a hint if only the letters x, y, z and w suggest a quaternion, since a vector of four may hold an angle and an axis.",
		Quiet:   "It leaves alone a library that has w first throughout, and `quaternion(0, 0, 0, 1)`, which is no rotation either way.",
		Profile: "lovr",
		Bad:     "local facing = quaternion.pack(lovr.headset.getOrientation())\nprint(facing:direction())\n",
		Good:    "local facing = quaternion.angleaxis(lovr.headset.getOrientation())\nprint(facing:direction())\n",
		check:   checkQuaternionOrder,
	})
}

func checkQuaternionOrder(p *pass) {
	for _, shift := range orient.Of(p.program).ShiftedAxes(p.homeFiles) {
		p.report(shiftedAxesFinding(shift))
	}
	for _, misreading := range orient.Of(p.program).Misreadings() {
		if !misreading.IsBetweenHelpers() {
			finding := misreadingFinding(misreading)
			finding.Fix = misreadingFix(p, misreading)
			p.report(finding)
		}
	}
}

var layoutTexts = map[profile.Layout]string{
	profile.XYZW: "a quaternion's x, y, z, w", profile.WXYZ: "a quaternion's w, x, y, z", profile.AngleAxis: "an angle and an axis",
}

func misreadingFinding(m orient.Misreading) Finding {
	made, taken := layoutTexts[m.Made.Layout], layoutTexts[m.Taken.Layout]
	taker, maker := "this table", "these numbers are"
	if m.Call != nil {
		taker = m.Call.Name
	}
	if m.Made.Helper != nil {
		maker = helperTitle(m.Made.Helper) + " gives"
	}
	finding := Finding{
		Place: atSite(m.Taken.Site), Severity: severityOn(m.Made.Grounds, m.Taken.Grounds),
		Message: fmt.Sprintf("%s takes %s, but %s %s", taker, taken, maker, made),
		Notes:   []Note{noteAtSite(m.Made.Site, "they are made here, as %s", made)},
		Witness: fmt.Sprintf("%s stands for %s, and is read as %s", tupleText(m.Numbers[:]...), turnText(m.Meant), turnText(m.Read)),
		Help:    "give it " + taken,
	}
	if m.Made.Grounds == orient.Naming {
		finding.Notes[0].Message = "by their names, they are " + made
	}
	if m.Meant == m.Read {
		finding.Witness = tupleText(m.Numbers[:]...) + " is read as a turn of 1 radian about an axis of length 0"
	}
	if m.Taken.Helper != nil {
		finding.Notes = append(finding.Notes, noteAtSite(orient.Site{File: m.Call.File, Node: m.Taken.Helper}, "when run, %s reads %s", taker, taken))
	}
	return finding
}

// misreadingFix moves w to its place, or calls the other of LÖVR's two constructors.
func misreadingFix(p *pass, m orient.Misreading) *Fix {
	if m.First < 0 {
		return nil
	}
	file, call := m.Call.Frame.File, m.Call.Node.(*parse.Call)
	isZeroAxis := m.Meant == m.Read
	if m.Made.Layout != profile.AngleAxis && (m.Taken.Layout != profile.AngleAxis || isZeroAxis) {
		return reorderingFix(file, m)
	}
	if !strings.HasPrefix(parse.DottedName(call.Callee), "quaternion") || call.Method != nil || !p.program.Profile.Includes("lovr") {
		return nil
	}
	switch m.Made.Layout {
	case profile.AngleAxis:
		return replacement("use quaternion.angleaxis", call.Callee, "quaternion.angleaxis")
	case profile.XYZW:
		return replacement("use quaternion.pack", call.Callee, "quaternion.pack")
	}
	return nil
}

func reorderingFix(file *parse.File, m orient.Misreading) *Fix {
	shift, fix := 1, &Fix{Title: "move w to the end"}
	if m.Taken.Layout == profile.WXYZ {
		shift, fix.Title = 3, "move w to the front"
	}
	for i := range 4 {
		node := m.Call.ArgNode(m.First + i)
		if i > 0 && node == m.Call.ArgNode(m.First+i-1) {
			return nil // one call gives several of them
		}
		fix.Edits = append(fix.Edits, Edit{node.Span(), file.Text(m.Call.ArgNode(m.First + (i+shift)%4))})
	}
	return fix
}
