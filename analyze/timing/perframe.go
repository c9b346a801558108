package timing

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A measure says how a value varies with the length of the frame.
type measure uint8

const (
	level  measure = iota + 1 // not at all: a setting, a position, or a velocity, although its changes do
	hidden                    // perhaps, as it comes from code that is out of sight
	change                    // it is what happened since the last frame, such as the mouse's movement
	scaled                    // it is computed from that length
)

// frames remembers the measure of each value.
type frames struct {
	graph *flow.Graph
	loops *loops
	known map[*flow.Value]measure
	runs  map[*parse.Function]*flow.Frame // the first of each function; nil until needed
}

func framesOf(program *analyze.Program) *frames {
	return analyze.Memo(program, func(*analyze.Program) *frames {
		return &frames{graph: flow.Of(program), loops: loopsOf(program), known: map[*flow.Value]measure{}}
	})
}

// deepestMeasure bounds the recursion, on a chain of any length.
const deepestMeasure = 24

func (f *frames) of(v *flow.Value) measure { return f.within(v, deepestMeasure) }

func (f *frames) within(v *flow.Value, depth int) measure {
	switch {
	case v == nil || v.IsConst():
		return level
	case depth == 0:
		return hidden
	case f.known[v] == 0:
		f.known[v] = level // what goes round from frame to frame is state
		f.known[v] = f.compute(v, depth-1)
	}
	return f.known[v]
}

func (f *frames) greatest(values []*flow.Value, depth int) measure {
	most := level
	for _, v := range values {
		most = max(most, f.within(v, depth))
	}
	return most
}

func (f *frames) compute(v *flow.Value, depth int) measure {
	name, operands := blendOf(v)
	switch {
	case isDt(v):
		return scaled
	case isChange(v):
		return change
	case v.Op == flow.Param:
		return measureOfParameter(v)
	case v.Op == flow.Add || v.Op == flow.Sub:
		return f.ofSum(v.Args, depth)
	case name == "add" || name == "sub" || name == "compose":
		return f.ofSum(operands, depth)
	case v.Op == flow.Lerp || v.Op == flow.Approach || len(operands) > 2:
		return level
	case v.Op == flow.Select:
		return f.greatest(v.Args[1:], depth)
	case v.Op == flow.Div && f.within(v.Args[1], depth) == scaled && f.within(v.Args[0], depth) <= change:
		return level // a speed
	case v.Op == flow.Mul && slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return f.isDecay(arg, depth) }):
		return level
	case isDirection(v) || v.Op.IsComparison():
		return level
	case v.Op == flow.Result && v.Call.Signature == nil && v.Call.Func != nil:
		return max(f.ofFunction(v.Call.Func, depth), f.greatest(v.Args, depth))
	case v.Op == flow.Result && v.Call.Signature != nil && len(v.Args) == 1 && v.Call.Signature.IsMethod() && !isMaths(v.Args[0]):
		return level // a property of some object
	case v.Op == flow.Field && len(v.Held) == 0 && len(v.Name) == 1 && v.Args[0].Op != flow.Param:
		return f.within(v.Args[0], depth) // a component
	case v.IsNamed() || len(v.Held) > 0:
		return f.ofStored(v, depth)
	}
	return max(f.greatest(v.Args, depth), f.greatest([]*flow.Value{v.Field("x"), v.Field("y"), v.Field("z")}, depth))
}

// ofFunction judges a call that was not run in place by another run of its function.
func (f *frames) ofFunction(function *parse.Function, depth int) measure {
	if f.runs == nil {
		f.runs = map[*parse.Function]*flow.Frame{}
		for _, frame := range slices.Backward(f.graph.Frames) {
			f.runs[frame.Func] = frame
		}
	}
	if run := f.runs[function]; run != nil && f.greatest(run.Results, depth) <= hidden {
		return level
	}
	return hidden
}

// isDirection reports whether v is at most 1 in size, whatever it is computed from.
func isDirection(v *flow.Value) bool {
	isUnit := v.Decl != nil && v.Decl.Normalized && !v.Op.IsArithmetic() && !isRotation(v) || query.EngineOp(v) == "normalize"
	return isUnit || v.Op == flow.Sin || v.Op == flow.Cos || v.Op == flow.Sign
}

// ofSum tells "x + speed * dt", which is a position again, from "1 - rate * dt".
func (f *frames) ofSum(terms []*flow.Value, depth int) measure {
	if slices.ContainsFunc(terms, func(term *flow.Value) bool { return !isFixed(term) && f.within(term, depth) == level }) {
		return level
	}
	return f.greatest(terms, depth)
}

// isFixed reports whether v is a constant, or a sum that starts afresh in each frame.
func isFixed(v *flow.Value) bool {
	return v.IsConst() || v.Op == flow.Carried && v.Held[0].IsConst() || v.Op == flow.Result && !slices.ContainsFunc(v.Args, isVarying)
}

func isVarying(v *flow.Value) bool { return !v.IsConst() }

// isDecay reports whether a factor tends to 1 in a short frame, as 0.9^dt does, so that what it scales keeps its measure.
func (f *frames) isDecay(v *flow.Value, depth int) bool {
	isFromOne := v.Op == flow.Sub && v.Args[0].IsConst() && v.Args[1].Op != flow.Exp && v.Args[1].Op != flow.Pow
	return (v.Op == flow.Exp || v.Op == flow.Pow && v.Args[0].IsConst() || isFromOne) && f.within(v, depth) == scaled
}

func (f *frames) ofStored(v *flow.Value, depth int) measure {
	if v.Op == flow.Looped {
		return f.within(v.Args[0], depth)
	}
	most, isCleared := level, false
	for _, held := range v.Held {
		// What a constructor or a setter is given is a setting.
		if m := f.within(held, depth); m != hidden || f.loops.around(held.Frame, held.Node) != nil {
			most = max(most, m)
		}
		n, isConstant := held.Const()
		isCleared = isCleared || isConstant && n == 0 && held.Guard == nil && held.Frame.Func != held.File().Main
	}
	// What events add up, and each frame takes and clears, is a change too.
	gathersChanges := func(held *flow.Value) bool { return held.Op == flow.Add && f.within(held.Args[1], depth) == change }
	if most == level && isCleared && slices.ContainsFunc(v.Held, gathersChanges) {
		return change
	}
	return most
}

// measureOfParameter doubts a number from a caller that is out of sight, unless it comes with the frame's length.
func measureOfParameter(v *flow.Value) measure {
	if v.Name == "self" || slices.ContainsFunc(v.Frame.Params, isDt) {
		return level
	}
	return hidden
}

// isChange reports whether v is how far something has moved since the last frame.
func isChange(v *flow.Value) bool {
	switch {
	case v.Decl != nil && v.Decl.Time == profile.Delta:
		return true
	case v.Op == flow.Sub:
		return slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return remembers(arg, v) })
	case v.Op == flow.Param:
		return (v.Name == "dx" || v.Name == "dy") && !slices.ContainsFunc(v.Frame.Params, isDt) || words.Change.In(v.Name)
	}
	return !v.Op.IsComputed() && len(v.Held) == 0 && (words.Change.Names(v) || isLookControl(v))
}

// remembers reports whether one operand of a difference holds the other from the frame before.
func remembers(operand, difference *flow.Value) bool {
	if operand.Op == flow.Select {
		operand = operand.Args[1] // "last or now"
	}
	isNow := func(v *flow.Value) bool { return v != operand && !v.IsConst() && query.Among(v, difference.Args) }
	return slices.ContainsFunc(operand.Held, func(held *flow.Value) bool {
		return isNow(held) || held.Op == flow.Select && slices.ContainsFunc(held.Args[1:], isNow)
	})
}

// isLookControl reports whether v is one of FiveM's control values that follow the mouse.
func isLookControl(v *flow.Value) bool {
	if v.Op != flow.Result || v.Call.Signature.Param(1) == nil || v.Call.Signature.Param(1).Name != "control" || len(v.Args) < 2 {
		return false
	}
	control, known := v.Args[1].Const()
	return !known || slices.Contains([]float64{1, 2, 220, 221}, control)
}
