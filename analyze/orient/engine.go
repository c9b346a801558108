package orient

import (
	"cmp"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// This file computes what the engine's functions give in a scene: from what the
// profile says that they do, or else by running their Lua.

func isEngineResult(v *flow.Value) bool {
	return (v.Op == flow.Result || v.Op == flow.Changed) && v.Call.Signature != nil
}

// isUnpacked reports whether v is a component of its first argument. A method called
// unpack is taken to be one unless the profile says that it gives something else.
func isUnpacked(v *flow.Value) bool {
	return v.Op == flow.Result && len(v.Args) == 1 && (query.EngineOp(v) == "unpack" || v.Call.Name == "unpack" && (v.Decl == nil || v.Decl.Layout == ""))
}

func (s *scene) engineNumber(v *flow.Value) (float64, bool) {
	if !isEngineResult(v) || len(v.Args) == 0 {
		return 0, false
	}
	if query.EngineOp(v) == "length" {
		return s.vector(v.Args[0]).Length(), true
	}
	return s.runBody(v).Float()
}

func (s *scene) engineVector(v *flow.Value) (rt.Vec3, bool) {
	if !isEngineResult(v) {
		return vectorIn(s.engineConstant(v))
	}
	args := v.Args
	switch op := query.EngineOp(v); {
	case len(args) == 0:
		return rt.Vec3{}, op == "construct"
	case op == "construct" && len(args) != 2, op == "copy":
		return s.vectorOf(args), true
	case op == "normalize" || op == "unsafenormalize":
		return s.vector(args[0]).Unit(), true
	case v.Call.Name == "direction" && s.cameraForward != 0:
		return rotation.Apply(s.quat(args[0]), s.cameraForward.Vector()), true
	case len(args) == 1:
	case op == "rotate" && len(args) == 2 && s.kindOf(query.Operand(v, 0)) != profile.Euler:
		return rotation.Apply(s.quat(query.Operand(v, 0)), s.vector(query.Operand(v, 1))), true
	case op == "add":
		return s.vector(args[0]).Add(s.vectorOf(args[1:])), true
	case op == "sub":
		return s.vector(args[0]).Sub(s.vectorOf(args[1:])), true
	case op == "mul":
		return s.product(flow.Mul, args[0], args[1]), true
	case op == "cross":
		return s.vector(args[0]).Cross(s.vectorOf(args[1:])), true
	}
	return vectorIn(s.runBody(v))
}

func (s *scene) engineQuat(v *flow.Value) (rt.Quat, bool) {
	if !isEngineResult(v) {
		return quatIn(s.engineConstant(v))
	}
	if s.kindOf(v) == profile.Matrix {
		return s.matrixRotation(v)
	}
	if first, layout := fourNumbers(v.Call, 0); layout == profile.AngleAxis {
		return s.rotationOf(v.Args[first : first+4]), true
	} else if layout != "" {
		return s.quatOf(v.Args[first:first+4], layout), true
	}
	switch op := query.EngineOp(v); {
	case len(v.Args) == 0:
		return rotation.Identity, v.Call.Signature.Pure && !v.Call.Signature.Fills
	case op == "compose":
		product := rotation.Identity
		for _, factor := range v.Args {
			product = rotation.Mul(product, s.quat(factor))
		}
		return product, true
	case op == "inverse":
		return rotation.Inverse(s.quat(v.Args[0])), true
	case op == "normalize":
		return normalized(s.quat(v.Args[0])), true
	case op == "arc" && len(v.Args) == 2:
		from, to := s.vector(v.Args[0]).Unit(), s.vector(v.Args[1]).Unit()
		return rotation.About(from.Cross(to).Unit(), math.Acos(from.Dot(to))), true
	case op == "copy":
		return s.quat(v.Args[0]), true
	case op == "lerpangle" && len(v.Args) > 1:
		return s.quat(query.Operand(v, 1)), true // where it comes to rest
	}
	return quatIn(s.runBody(v))
}

// matrixRotation follows the rotation of a matrix through the calls that build it.
func (s *scene) matrixRotation(v *flow.Value) (rt.Quat, bool) {
	args, built := v.Args, rotation.Identity
	if query.EngineOp(v) == "view" && len(args) == 3 {
		back := s.vector(args[0]).Sub(s.vector(args[1])).Unit()
		right := s.vector(args[2]).Cross(back).Unit()
		pose, ok := rotation.FromImages(right, back.Cross(right), back)
		return rotation.Inverse(pose), ok
	}
	if v.Call.Signature.IsMethod() && len(args) > 0 {
		switch v.Call.Name {
		case "translate", "scale":
			return s.quat(args[0]), true
		case "rotate":
			built = s.quat(args[0])
		case "set", "identity":
		default:
			return built, false
		}
		args = args[1:]
	}
	if first, layout := fourNumbers(v.Call, 0); layout == profile.AngleAxis {
		return rotation.Mul(built, s.rotationOf(v.Args[first:first+4])), true
	}
	if i := slices.IndexFunc(args, func(arg *flow.Value) bool { return s.kindOf(arg) == profile.Quaternion }); i >= 0 {
		return rotation.Mul(built, s.quat(args[i])), true
	}
	return built, len(args) == 0
}

// fourNumbers finds the next four arguments of a call, from an index on, that make a rotation.
func fourNumbers(c *flow.Call, from int) (first int, layout profile.Layout) {
	for i := from; i+4 <= len(c.Args); i++ {
		if param := c.Signature.Param(i); param != nil && param.Layout != "" && param.Slot == 0 && mayBeNumber(c.Args[i]) {
			return i, param.Layout
		}
	}
	return 0, ""
}

// engineConstant returns a value such as vector.up, or nil.
func (s *scene) engineConstant(v *flow.Value) rt.Value {
	if v.Op == flow.Field && v.Args[0].Op == flow.Global && v.Class() != nil {
		if table := experiment.Of(s.program).EngineTable(v.Args[0].Name); table != nil {
			return table.Field(v.Name)
		}
	}
	return rt.Value{}
}

// runBody returns what the engine's own Lua gives for v, or nil.
func (s *scene) runBody(v *flow.Value) rt.Value {
	lab := experiment.Of(s.program)
	body, ok := lab.Body(v.Call.Signature)
	if !ok || v.Op != flow.Result {
		return rt.Value{}
	}
	args := make([]rt.Value, len(v.Args))
	for i, arg := range v.Args {
		if param := v.Call.Signature.Param(i); arg.Op != flow.Nil && param != nil {
			args[i] = s.argument(lab, arg, cmp.Or(param.Class, mathsClass(arg)))
		}
	}
	results, _ := lab.Call(body, args...)
	if int(v.Slot) >= len(results) {
		return rt.Value{}
	}
	return results[v.Slot]
}

// argument returns v as an object of the engine's class, or as a number if that is nil.
func (s *scene) argument(lab *experiment.Lab, v *flow.Value, class *profile.Class) rt.Value {
	if class == nil {
		return rt.Float(s.number(v))
	}
	table := rt.NewTable()
	table.SetMetatable(lab.EngineTable(class.Name))
	for i, component := range class.Components() {
		switch {
		case class.Kind == profile.Quaternion:
			q := s.quat(v)
			table.SetField(component.Name, rt.Float([...]float64{q.X, q.Y, q.Z, q.W}[i%4]))
		default:
			vector := s.vector(v) // which serves for three Euler angles too
			table.SetField(component.Name, rt.Float([...]float64{vector.X, vector.Y, vector.Z}[i%3]))
		}
	}
	return table.Value()
}

// numbersIn reads the first count components of one of the engine's objects.
func numbersIn(value rt.Value, count int) (numbers [4]float64, ok bool) {
	for _, keys := range componentKeys[:2] {
		ok = value.Table() != nil
		for i := 0; i < count && ok; i++ {
			numbers[i], ok = value.Table().Field(keys[i]).Float()
		}
		if ok {
			break
		}
	}
	return numbers, ok
}

func vectorIn(value rt.Value) (rt.Vec3, bool) {
	n, ok := numbersIn(value, 3)
	return rt.Vec3{X: n[0], Y: n[1], Z: n[2]}, ok
}

func quatIn(value rt.Value) (rt.Quat, bool) {
	n, ok := numbersIn(value, 4)
	return rt.Quat{X: n[0], Y: n[1], Z: n[2], W: n[3]}, ok
}
