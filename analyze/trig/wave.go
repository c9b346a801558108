package trig

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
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

// DirectionIn says what shows that a sine or cosine takes a direction, and not the phase of a swing.
func DirectionIn(wave *flow.Value) UseKind {
	isBearing := func(v *flow.Value) bool { return v.Op == flow.Atan2 || v.Decl != nil && v.Decl.Role == profile.Circle }
	holdsBearing := func(v *flow.Value) bool {
		return isBearing(v) || slices.ContainsFunc(v.Held, func(held *flow.Value) bool { return query.Carries(held, isBearing) })
	}
	switch angle := wave.Args[0]; {
	case query.Carries(angle, holdsBearing):
		return Passed
	case query.Carries(angle, func(v *flow.Value) bool {
		return (words.Angle | words.Unit).Names(v) || (words.Heading | words.Direction).Names(v)
	}):
		return Named
	}
	return Unused
}
