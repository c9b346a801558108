package trig

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

// ForeignArctangents finds the calls of a two-argument arctangent that the dialect lacks:
// math.atan with an argument that it ignores, or math.atan2 where there is none.
func ForeignArctangents(program *analyze.Program) []*flow.Call {
	atan := program.Profile.Lookup("math.atan")
	if atan == nil || atan.Func == nil || program.Dialect == parse.AnyLua {
		return nil
	}
	foreign := "atan2"
	if _, most := atan.Func.Arity(); most == 1 {
		foreign = "atan"
	} else if program.Profile.Lookup("math.atan2") != nil {
		return nil
	}
	var calls []*flow.Call
	for _, call := range flow.Of(program).Calls {
		if isOfMath(call.Callee, foreign) && (foreign == "atan2" || hasSecondArgument(call)) && !isFeatureTested(program, call) &&
			len(call.Callee.Held) == 0 && !isDefinedByProject(program, foreign) {
			calls = append(calls, call)
		}
	}
	return calls
}

func isOfMath(v *flow.Value, name string) bool {
	return v.Op == flow.Field && v.Name == name && v.Args[0].Op == flow.Global && v.Args[0].Name == "math"
}

// hasSecondArgument leaves out the further results of a call that stands as the only argument.
func hasSecondArgument(call *flow.Call) bool {
	node, ok := call.Node.(*parse.Call)
	return ok && len(node.Args) > 1 && len(call.Args) > 1 && call.Args[1].Op != flow.Nil
}

// isFeatureTested reports whether the script reaches the call only after asking what this Lua has.
func isFeatureTested(program *analyze.Program, call *flow.Call) bool {
	conditions := query.Conditions(call.Guard)
	for function := range query.Values(program, flow.Function) {
		if function.Func() == call.Frame.Func { // as in "math.atan2 or function(y, x) ... end"
			conditions = append(conditions, query.Conditions(function.Guard)...)
		}
	}
	return slices.ContainsFunc(conditions, func(c query.Condition) bool {
		return query.Reaches(c.Cond, func(v *flow.Value) bool {
			return isOfMath(v, "atan2") && (v == c.Cond || slices.Contains(c.Cond.Args, v) && c.Cond.Op != flow.Result) ||
				v.Op == flow.Global && (v.Name == "_VERSION" || v.Name == "jit")
		})
	})
}

// isDefinedByProject reports whether some script assigns to math's field of that name.
func isDefinedByProject(program *analyze.Program, name string) bool {
	return slices.ContainsFunc(program.FieldWrites(name), func(w analyze.Write) bool {
		target, ok := w.Target.(*parse.Index)
		return ok && program.Resolve(w.File, target.Object).Path == "math"
	})
}
