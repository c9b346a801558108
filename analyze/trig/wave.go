package trig

import (
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

type waves map[parse.Node]*flow.Value

// WaveAt returns the sine or cosine that a call computes, or nil.
func WaveAt(program *analyze.Program, call parse.Node) *flow.Value {
	return analyze.Memo(program, func(*analyze.Program) waves {
		all := waves{}
		for v := range query.Values(program, flow.Sin, flow.Cos) {
			if all[v.Node] == nil {
				all[v.Node] = v
			}
		}
		return all
	})[call]
}

// OtherWave spells the cosine that goes with the callee of a sine, or the reverse.
func OtherWave(callee string, wave *flow.Value) string {
	has, other := "cos", "sin"
	if wave.Op == flow.Sin {
		has, other = other, has
	}
	if library, ok := strings.CutSuffix(callee, has); ok {
		return library + other
	}
	return "math." + other
}
