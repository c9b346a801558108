package rules

import (
	"fmt"
	"math"

	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "camera-forward",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "A camera that is aimed as if it looked along +Z",
		Explanation: "In LÖVR, controlMath, Roblox and Defold a camera looks along its -Z axis, while `atan2(dx, dz)` is the yaw " +
			"that turns +Z toward a subject. Given to a camera, that yaw points it exactly backwards. So does a half turn on top of " +
			"a look rotation that already has one, and `q * vector(0, 0, 1)` is the direction out of a camera's back.\n\n" +
			"gimbal computes the camera's rotation in several made-up scenes, through helpers and files, and compares where it " +
			"looks with where its subject is. The finding is a hint if only a guess says which point is the subject.",
		Quiet:   "It leaves alone models, which may face +Z, and cameras that are named as rear views.",
		Profile: "lovr",
		Bad: "function look(pass, eye, subject)\n  local yaw = math.atan2(subject.x - eye.x, subject.z - eye.z)\n" +
			"  pass:setViewPose(1, eye.x, eye.y, eye.z, yaw, 0, 1, 0)\nend\n",
		Good: "function look(pass, eye, subject)\n  local yaw = math.atan2(eye.x - subject.x, eye.z - subject.z)\n" +
			"  pass:setViewPose(1, eye.x, eye.y, eye.z, yaw, 0, 1, 0)\nend\n",
		check: checkCameraForward,
	})
}

func checkCameraForward(p *pass) {
	if p.program.Profile.CameraForward != "-z" {
		return
	}
	facts, blamed := orient.Of(p.program), map[*parse.Function]bool{}
	for _, camera := range facts.BackwardCameras() {
		p.report(backwardCameraFinding(p, camera))
		blamed[p.program.FunctionAround(camera.Aim.File, camera.Aim.Node)] = true
	}
	for _, forward := range facts.FalseForwards() {
		p.report(falseForwardFinding(forward))
	}
	for _, helper := range facts.AimingHelpers(p.files) {
		if !blamed[helper.Func] {
			p.report(aimingHelperFinding(helper))
		}
	}
}

func falseForwardFinding(forward orient.FalseForward) Finding {
	finding := Finding{
		Place: atSite(forward.Direction), Severity: severityOn(forward.Grounds),
		Message: "this direction is taken for the camera's forward, but points out of its back",
		Notes:   []Note{noteAtSite(forward.Camera, "this is a camera's rotation, and a camera looks along -Z")},
		Witness: fmt.Sprintf("a camera that looks along %s gives %s", directionText(forward.Looks), directionText(forward.Points)),
		Help:    "turn (0, 0, -1) by the camera's rotation, not (0, 0, 1)",
	}
	if forward.Grounds == orient.Naming {
		finding.Notes = append(finding.Notes, noteAtSite(forward.Direction, "the names here say that it is meant to point ahead"))
	}
	return finding
}

func backwardCameraFinding(p *pass, camera orient.Backwards) Finding {
	finding := Finding{
		Place: atSite(camera.Camera), Severity: severityOn(camera.Grounds),
		Message: "this camera looks away from its subject, because a camera's forward is -Z",
		Notes:   []Note{noteAtSite(camera.Aim, "the direction of the subject comes from here")},
		Witness: fmt.Sprintf("with the subject toward %s, the camera looks along %s", directionText(camera.Toward), directionText(camera.Looks)),
		Help:    "add a half turn to the yaw and negate the pitch, or use the engine's look rotation",
	}
	switch {
	case camera.Body:
		finding.Message = "this camera is turned like a body whose nose is +Z, so it looks backwards"
		finding.Notes[0].Message = "this is the body's rotation"
		if camera.Grounds == orient.Naming {
			finding.Notes[0].Message = "this is named as a body's rotation"
		}
		finding.Witness = fmt.Sprintf("with the nose along %s, the camera looks along %s", directionText(camera.Toward), directionText(camera.Looks))
		finding.Help = "multiply the body's rotation by a half turn about Y"
	case camera.Look != nil:
		finding.Notes[0].Message = camera.Look.Call.Name + " already turns -Z along the direction that it is given"
		finding.Help = "pass it the direction from the camera to the subject, and add no half turn"
	case camera.Bearing != nil:
		finding.Notes[0].Message = "this yaw is measured from +Z"
		finding.Fix = halfTurnFix(p, camera)
	}
	return finding
}

// halfTurnFix adds pi to a yaw that only this camera takes, if the camera is level and so needs nothing else.
func halfTurnFix(p *pass, camera orient.Backwards) *Fix {
	file, node := camera.Aim.File, camera.Aim.Node
	if file != camera.Camera.File || len(camera.Bearing.Uses) != 1 || camera.Bearing.ResultOf != nil || math.Abs(camera.Looks.Y) > 1e-9 {
		return nil
	}
	switch p.program.Parent(file, node).(type) {
	case *parse.Binary, *parse.Unary:
		return nil
	}
	return replacement("add a half turn", node, file.Text(node)+" + math.pi")
}

func aimingHelperFinding(helper orient.AimingHelper) Finding {
	finding := Finding{
		Place: at(helper.File, lastReturn(helper.Func)), Severity: severityOn(helper.Grounds),
		Message: helperTitle(helper.Func) + " aims +Z along its direction, but a camera looks along -Z",
		Notes:   []Note{noteAtSite(orient.Site{File: helper.File, Node: helper.Func}, "when run, it %s", helper.Describe(helper.Func))},
		Witness: fmt.Sprintf("aimed along %s, a camera looks along %s", directionText(helper.Toward), directionText(helper.Looks)),
		Help:    "for a camera, negate the direction before taking its yaw",
	}
	if helper.Miss != nil {
		finding.Message = fmt.Sprintf("%s aims neither end of an object along its direction: its yaw suits %s and its pitch %s",
			helperTitle(helper.Func), -helper.Forward, helper.Forward)
		finding.Help = "for a camera, which looks along -Z, take the yaw as atan2(-x, -z) and pitch about +X by the elevation"
	}
	return finding
}
