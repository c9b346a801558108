package timing

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// blends gives each operation on the engine's classes its meaning on numbers, and how many operands that takes.
var blends = map[string]struct {
	operands int
	apply    func(x [4]float64) float64
}{
	"add":           {2, func(x [4]float64) float64 { return x[0] + x[1] }},
	"compose":       {2, func(x [4]float64) float64 { return x[0] + x[1] }},
	"sub":           {2, func(x [4]float64) float64 { return x[0] - x[1] }},
	"mul":           {2, func(x [4]float64) float64 { return x[0] * x[1] }},
	"div":           {2, func(x [4]float64) float64 { return x[0] / x[1] }},
	"copy":          {1, func(x [4]float64) float64 { return x[0] }},
	"lerp":          {3, lerp},
	"lerpangle":     {3, lerp},
	"approach":      {3, approach},
	"approachangle": {3, approach},
}

func lerp(x [4]float64) float64     { return x[0] + (x[1]-x[0])*x[2]*x[3] }
func approach(x [4]float64) float64 { return x[0] + min(max(x[1]-x[0], -x[2]*x[3]), x[2]*x[3]) }

// blendOf names the operation that gives v, and lists its operands. A library out of sight is judged by name.
func blendOf(v *flow.Value) (string, []*flow.Value) {
	if v.Op == flow.Mul && slices.ContainsFunc(v.Args, isRotation) {
		return "compose", v.Args
	}
	if v.Call == nil || v.Op.IsComputed() {
		return "", nil
	}
	name, operands := query.EngineOp(v), v.Args
	switch {
	case v.Op == flow.Changed && (v.Call.Name == "rotate" || v.Call.Name == "translate" || v.Call.Name == "Rotate"):
		name = "add"
	case v.Op == flow.Changed && v.Call.Name == "RotateAroundAxis" && len(operands) == 3:
		return "add", []*flow.Value{operands[0], operands[2]}
	case name == "" && len(operands) == 3 && words.Blend.In(v.Call.Name):
		return "lerp", operands
	}
	count := blends[name].operands
	if count == 0 || len(operands) < count {
		return "", nil
	}
	if count == 3 && len(operands) == 4 {
		count = 4 // the third operand comes as a time and a rate
	}
	operands = nil
	for n := range count {
		operands = append(operands, query.Operand(v, n))
	}
	if slices.Contains(operands, nil) || slices.ContainsFunc(v.Args[count:], func(rest *flow.Value) bool { return query.Reaches(rest, isDt) }) {
		return "", nil
	}
	return name, operands
}

func isRotation(v *flow.Value) bool {
	return v.Class() != nil && (v.Class().Kind == profile.Quaternion || v.Class().Kind == profile.Matrix)
}
