package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

func init() {
	register(&Rule{
		Name:       "engine-bug",
		Group:      groupOrientation,
		Severities: []Severity{Hint},
		Summary:    "A call that hits a fault in the engine's own maths",
		Explanation: `A few functions of LÖVR and nanos world do not do what their names say, always or for some
arguments. Compiled code keeps these faults, so that it agrees with the engine. The page on engines lists them.

A profile of your own can mark such a function with ` + "`bug=\"what goes wrong\"`" + `.`,
		Quiet:   "A function that is only wrong for some arguments is reported where the script shows that it gets them.",
		Profile: "lovr",
		Bad:     "local aboutTurn = quaternion.between(vector.forward, vector.backward)\nprint(aboutTurn)\n",
		Good:    "local aboutTurn = quaternion(math.pi, 0, 1, 0)\nprint(aboutTurn)\n",
		check:   checkEngineBug,
	})
}

// engineBugs holds, by profile and function, what tells whether a call hits a known fault.
var engineBugs = map[string]map[string]func(*flow.Call) (Finding, bool){
	"lovr": {"between": betweenBug, "lookdir": lookdirBug, "toangleaxis": toangleaxisBug, "toeuler": toeulerBug},
	"nanos": {"FInterpTo": finterpBug, "RInterpConstantTo": rinterpConstantBug,
		"VInterpConstantTo": vinterpConstantBug, "LocalToWorld": localToWorldBug},
}

func checkEngineBug(p *pass) {
	var known map[string]func(*flow.Call) (Finding, bool)
	for engine, bugs := range engineBugs {
		if p.program.Profile.Includes(engine) {
			known = bugs
		}
	}
	for _, call := range flow.Of(p.program).Calls {
		if call.Signature == nil {
			continue
		}
		finding, hit := Finding{Message: call.Name + " has a fault: " + call.Signature.Bug}, call.Signature.Bug != ""
		if test := known[call.Name]; test != nil {
			finding, hit = test(call)
		}
		if hit {
			finding.Place, finding.Severity = at(call.Frame.File, call.Node), Hint
			p.report(finding)
		}
	}
}

func betweenBug(call *flow.Call) (Finding, bool) {
	if len(call.Args) != 2 {
		return Finding{}, false
	}
	from, fromKnown := lovrVector(call.Args[0])
	to, toKnown := lovrVector(call.Args[1])
	negates := func(a, b *flow.Value) bool { return a.Op == flow.Neg && flow.Same(a.Args[0], b) }
	isOffset := func(v *flow.Value) bool { return v.Op == flow.Sub && v.Class() != nil }
	switch {
	case fromKnown && toKnown:
	case negates(call.Args[0], call.Args[1]) || negates(call.Args[1], call.Args[0]):
		from, to = rt.Vec3{Z: -1}, rt.Vec3{Z: 1}
	case slices.ContainsFunc(call.Args, isOffset):
		from, to = rt.Vec3{Z: -1}, rt.Vec3{X: 3, Z: -3}
	default:
		return Finding{}, false
	}
	turned, wanted := rt.Deg(from.Angle(rt.LovrBetween(from, to).Rotate(from))), rt.Deg(from.Angle(to))
	finding := Finding{
		Message: "LÖVR's between needs unit vectors, and does not normalise them",
		Witness: fmt.Sprintf("from %s to %s it turns by %.3g degrees, but they are %.3g apart", engineVectorText(from), engineVectorText(to), turned, wanted),
		Help:    "call :normalize() on both",
	}
	if wanted > 179.5 {
		finding.Message = "LÖVR's between gives no rotation for opposite vectors"
		finding.Help = "use a half turn, such as quaternion(math.pi, 0, 1, 0)"
	}
	return finding, math.Abs(turned-wanted) > 1
}

func lookdirBug(call *flow.Call) (Finding, bool) {
	if len(call.Args) == 0 {
		return Finding{}, false
	}
	direction, ok := lovrVector(call.Args[0])
	if len(call.Args) > 1 {
		up, upKnown := lovrVector(call.Args[1])
		ok = ok && upKnown && up == rt.Vec3{Y: 1}
	}
	if !ok || direction.X != 0 || direction.Z != 0 || direction.Y == 0 {
		return Finding{}, false
	}
	top := func(direction rt.Vec3) rt.Vec3 { return rt.LovrLookDir(direction, rt.Vec3{Y: 1}).Rotate(rt.Vec3{Y: 1}) }
	return Finding{
		Message: "LÖVR's lookdir rolls by a quarter turn when it looks exactly along its up vector",
		Witness: fmt.Sprintf("along %s the top of the view faces %s, but tipped slightly forward it faces %s",
			engineVectorText(direction), engineVectorText(top(direction)), engineVectorText(top(direction.Unit().Add(rt.Vec3{Z: -1e-6})))),
		Help: "give another up vector, such as vector.forward",
	}, true
}

func toangleaxisBug(call *flow.Call) (Finding, bool) {
	if len(call.Args) != 1 || !isRunningProduct(call.Args[0]) {
		return Finding{}, false
	}
	w := math.Nextafter(1, 2)
	angle, _ := rt.LovrToAngleAxis(rt.Quat{W: w})
	return Finding{
		Message: "LÖVR's toangleaxis gives NaN once rounding takes w past 1, and this product is never renormalised",
		Witness: fmt.Sprintf("w = %v gives the angle %v", w, angle),
		Help:    "pass the quaternion itself, or divide it by its length first",
	}, true
}

// isRunningProduct reports whether v is kept between frames and multiplied each time.
func isRunningProduct(v *flow.Value) bool {
	feedsBack := func(product *flow.Value) bool {
		return product.Op == flow.Mul && slices.ContainsFunc(product.Args, func(factor *flow.Value) bool {
			return slices.Contains(factor.Held, product)
		})
	}
	return feedsBack(v) || slices.ContainsFunc(v.Held, feedsBack)
}

func toeulerBug(call *flow.Call) (Finding, bool) {
	if len(call.Args) != 1 {
		return Finding{}, false
	}
	angles, ok := constantEngineArguments(call.Args[0], "euler")
	if !ok || len(angles) != 3 {
		return Finding{}, false
	}
	_, yaw, _ := rt.LovrToEuler(rt.LovrEuler(angles[0], angles[1], angles[2]))
	return Finding{
		Message: "LÖVR's toeuler does not wrap the yaw when the pitch is straight up or down",
		Witness: fmt.Sprintf("this yaw comes out as %.3g, not %.3g", yaw, rt.WrapPi(yaw)),
		Help:    "wrap the yaw",
	}, math.Abs(yaw) > math.Pi
}

func finterpBug(call *flow.Call) (Finding, bool) {
	if len(call.Args) != 4 || len(call.Results) == 0 {
		return Finding{}, false
	}
	result, target := call.Results[0], call.Args[1]
	awaits := func(use *flow.Value) bool {
		return (use.Op == flow.Equal || use.Op == flow.NotEqual) && (flow.Same(use.Args[0], target) || flow.Same(use.Args[1], target))
	}
	value := 1.0
	for range 600 {
		value = rt.NanosFInterpTo(value, 0, 1.0/60, 5)
	}
	return Finding{
			Message: "nanos world's FInterpTo never snaps to a target from above, and the script waits for them to be equal",
			Witness: fmt.Sprintf("from 1 toward 0 at speed 5, ten seconds leave %.3g", value),
			Help:    "compare with a tolerance",
		}, slices.ContainsFunc(result.Uses, func(use *flow.Value) bool {
			return awaits(use) || slices.Contains(use.Held, result) && slices.ContainsFunc(use.Uses, awaits)
		})
}

func rinterpConstantBug(call *flow.Call) (Finding, bool) {
	if len(call.Args) == 0 || len(call.Results) == 0 {
		return Finding{}, false
	}
	addsCurrent := func(use *flow.Value) bool {
		return use.Op == flow.Add && (flow.Same(use.Args[0], call.Args[0]) || flow.Same(use.Args[1], call.Args[0]))
	}
	got := rt.NanosRInterpConstantTo(rt.Rotator{Yaw: 90}, rt.Rotator{Yaw: 120}, 0.5, 10)
	return Finding{
		Message: "nanos world's RInterpConstantTo returns the step alone, without the current rotation",
		Witness: fmt.Sprintf("from a yaw of 90 toward 120, a step of 5 gives %v, not 95", got.Yaw),
		Help:    "add the current rotation to the result, or use RInterpTo",
	}, !slices.ContainsFunc(call.Results[0].Uses, addsCurrent)
}

func vinterpConstantBug(*flow.Call) (Finding, bool) {
	got := rt.NanosVInterpConstantTo(rt.Vec3{X: 7}, rt.Vec3{X: 10}, 0.5, 10)
	return Finding{
		Message: "nanos world's VInterpConstantTo stalls within a step of the target, and jumps there when the step is 0",
		Witness: fmt.Sprintf("from X = 7 toward 10, a step of 5 gives %v, not 10", got.X),
		Help:    "take the target itself once it is within a step, or use VInterpTo",
	}, true
}

func localToWorldBug(*flow.Call) (Finding, bool) {
	actor, local := rt.NanosActor{Rotation: rt.Rotator{Pitch: 30}, Scale: rt.Vec3{X: 1, Y: 1, Z: 1}}, rt.Rotator{Yaw: 90}
	_, got := rt.NanosLocalToWorld(rt.Vec3{}, local, actor)
	return Finding{
		Message: "nanos world's LocalToWorld adds rotators and scales along the world's axes, so it does not undo RelativeTo",
		Witness: fmt.Sprintf("on an actor pitched by 30, a local yaw of 90 faces %s, not %s",
			engineVectorText(got.Forward()), engineVectorText(actor.Rotation.Rotate(local.Forward()))),
		Help: "for an actor that tilts, multiply the quaternions of the two rotations",
	}, true
}

var lovrDirections = map[string]rt.Vec3{
	"right": {X: 1}, "left": {X: -1}, "up": {Y: 1}, "down": {Y: -1}, "back": {Z: 1}, "backward": {Z: 1}, "forward": {Z: -1},
}

// lovrVector returns the vector that v always is.
func lovrVector(v *flow.Value) (rt.Vec3, bool) {
	switch {
	case v.Op == flow.Field && v.Class() != nil && v.Args[0].Op == flow.Global:
		direction, ok := lovrDirections[v.Name]
		return direction, ok
	case v.Op == flow.Neg && v.Args[0].Op != flow.Neg:
		operand, ok := lovrVector(v.Args[0])
		return operand.Neg(), ok
	case v.Op == flow.Result && v.Call.Name == "normalize" && len(v.Args) == 1:
		operand, ok := lovrVector(v.Args[0])
		return operand.Unit(), ok
	}
	if parts, ok := constantEngineArguments(v, "vector", "pack"); ok && len(parts) == 3 {
		return rt.Vec3{X: parts[0], Y: parts[1], Z: parts[2]}, true
	}
	return rt.Vec3{}, false
}

// constantEngineArguments returns the numbers that an engine's function of one of these names made v from.
func constantEngineArguments(v *flow.Value, names ...string) (numbers []float64, ok bool) {
	if v.Op != flow.Result || v.Call.Signature == nil || !slices.Contains(names, v.Call.Name) {
		return nil, false
	}
	for _, arg := range v.Args {
		number, isConstant := arg.Const()
		if !isConstant {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

func engineVectorText(v rt.Vec3) string {
	short := func(x float64) float64 { return rt.NanosRound(x, 2) }
	return fmt.Sprintf("(%v, %v, %v)", short(v.X), short(v.Y), short(v.Z))
}
