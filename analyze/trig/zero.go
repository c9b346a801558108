package trig

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

// A ZeroFault is a vector scaled to unit length with nothing to keep it from being zero.
type ZeroFault struct {
	// Division is by Length; where the engine divides, Length is nil.
	Division, Length *flow.Value
	// Zeros are the components, or the one vector, that make it 0/0.
	Zeros []*flow.Value
	// Frame and Node give the place to blame: the division, or the call of a helper that is handed the length.
	Frame *flow.Frame
	Node  parse.Node
}

// ZeroFaults finds the normalisations that give NaN for a zero vector, one for each length.
func ZeroFaults(program *analyze.Program) []ZeroFault {
	var faults []ZeroFault
	tried, judged := attempts{}, map[*flow.Value]bool{}
	for v := range query.Values(program, flow.Div, flow.Pow, flow.Result, flow.Changed, flow.Field) {
		f := ZeroFault{Division: v, Frame: v.Frame, Node: v.Node}
		var size length
		switch {
		case v.Op == flow.Div && !v.IsConst() && !judged[v.Args[1]]:
			var ok bool
			if size, ok = lengthOf(v.Args[1]); !ok || !normalizes(v, size) {
				continue
			}
			f.Length, judged[v.Args[1]] = v.Args[1], true
			for f.Frame.Call != nil && slices.Contains(f.Frame.Params, f.Length) {
				f.Frame, f.Node = f.Frame.Call.Frame, f.Frame.Call.Node
			}
		case isUnsafeNormalize(v) && oftenZero(v.Args[0]):
			size.vector = v.Args[0]
		default:
			continue
		}
		if f.Zeros = size.components; size.vector != nil {
			f.Zeros = []*flow.Value{size.vector}
		} else if size.ends != nil {
			f.Zeros = []*flow.Value{f.Length}
		}
		if tried.allow(v) && f.mayBeZero() && !isCheckedForNaN(v, 2) {
			faults = append(faults, f)
		}
	}
	return faults
}

// normalizes reports whether a division by size scales the vector that it measures: v/size, k*v/size or v*(k/size).
func normalizes(division *flow.Value, size length) bool {
	hasFactor := func(v *flow.Value) bool {
		return (v.Op == flow.Mul || query.EngineOp(v) == "mul") && slices.ContainsFunc(v.Args, size.measures)
	}
	return size.measures(division.Args[0]) || hasFactor(division.Args[0]) || slices.ContainsFunc(division.Uses, hasFactor)
}

func isUnsafeNormalize(v *flow.Value) bool {
	return vectorOpOf(v) == normalizeOp && (v.Op == flow.Field || query.EngineOp(v) == "unsafenormalize")
}

// oftenZero reports whether a vector is an offset, a velocity or built from input, all of which come to rest at zero.
func oftenZero(v *flow.Value) bool {
	return v.Op == flow.Sub || componentsOf(v) != nil || v.Decl != nil && v.Decl.Frame != "" && !v.Decl.Point && !v.Decl.Normalized
}

func (f *ZeroFault) mayBeZero() bool {
	parts := f.Zeros
	if components := componentsOf(parts[0]); components != nil {
		parts = append(slices.Clone(components), parts[0])
	}
	if slices.ContainsFunc(parts, isNeverZero) {
		return false
	}
	var inputs []flow.Input
	sources := slices.DeleteFunc(slices.Clone(parts), (*flow.Value).IsConst)
	if f.Length != nil {
		sources = append(sources, f.Length)
	}
	for _, source := range sources {
		inputs = append(inputs, flow.Input{Value: source})
	}
	for _, part := range parts {
		if vector, _ := componentOf(part); vector != nil {
			sources = append(sources, vector)
		} else if part.Op == flow.Sub {
			sources = append(sources, part.Args...)
		}
	}
	return len(inputs) > 0 && !slices.ContainsFunc(query.Conditions(f.Division.Guard), func(c query.Condition) bool {
		met, known := c.Test(inputs...)
		isPresenceTest := query.Among(c.Cond, sources)
		return known && !met || !known && !isPresenceTest && query.DependsOn(c.Cond, sources...)
	})
}

// isNeverZero reports whether a component is a constant, has been set by a branch, or is part of a rotation.
func isNeverZero(v *flow.Value) bool {
	if n, ok := v.Const(); ok {
		return n != 0
	}
	if v.Op == flow.Select && query.DependsOn(v.Args[0], v.Args[1], v.Args[2]) {
		return true
	}
	return v.Op == flow.Cos || isUnit(v)
}
