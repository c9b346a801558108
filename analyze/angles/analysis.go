// Package angles finds the unit, range, role and sense of each value in a
// program's graph, and the places where they disagree. It is gimbal's own, and
// may change.
//
// Facts flow forwards from what gives angles (the engine, arctangents,
// conversions, wraps) and backwards from what takes them. Each has graded
// [Evidence], and a fault is only as sure as its weaker side. Where nothing is
// known, nothing is reported.
package angles

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/wiring"
)

// An Analysis holds the facts of one program.
type Analysis struct {
	program *analyze.Program
	graph   *flow.Graph
	// values is empty for a program without a trace of an angle.
	values []*flow.Value
	facts  []fact

	sinks   []sink
	shown   []sink // in text, which says nothing about a value of unknown unit
	wraps   []*Wrap
	clashes []Clash
	seams   []Seam
	mirrors []Mirror

	namings map[string]naming
	fields  map[*profile.Class][]*profile.Value

	// These are set for Stormworks only.
	getNumber, setNumber *profile.Value
	inRadians            map[uint64]bool
	channels             *wiring.Channels
}

// Of returns the analysis of a program.
func Of(program *analyze.Program) *Analysis {
	return analyze.Memo(program, func(program *analyze.Program) *Analysis { return infer(program, flow.Of(program)) })
}

// Fact returns what is known about a value. Its Range holds for any number, angle or not.
func (a *Analysis) Fact(v *flow.Value) Fact { return a.of(v).Fact }

func (a *Analysis) of(v *flow.Value) *fact { return &a.facts[v.ID] }

func infer(program *analyze.Program, graph *flow.Graph) *Analysis {
	a := &Analysis{
		program: program, graph: graph, facts: make([]fact, len(graph.Values)),
		namings: map[string]naming{}, fields: map[*profile.Class][]*profile.Value{},
	}
	if program.IsStormworks() {
		a.getNumber, a.setNumber = program.Profile.Lookup("input.getNumber"), program.Profile.Lookup("output.setNumber")
		a.channels = wiring.Of(program)
	}
	hasAngles := a.firstSweep()
	// A second sweep brings to a State what was stored in it further on.
	for _, v := range a.values {
		a.of(v).Range = a.rangeOf(v)
		if hasAngles {
			a.of(v).Measure = a.measure(v)
		}
	}
	if !hasAngles {
		a.values = nil
		return a
	}
	a.inferBackwards()
	a.markWrapped()
	for range 2 {
		for _, v := range a.values {
			f := a.of(v)
			f.Measure = a.measure(v)
			f.Role, f.RoleWhy = a.role(v)
		}
	}
	a.findClashes()
	return a
}

// firstSweep finds the structure that later sweeps rely on, and reports whether there is any angle.
func (a *Analysis) firstSweep() (hasAngles bool) {
	for i, v := range a.graph.Values {
		a.facts[i].Range, a.facts[i].core, a.facts[i].factor = anything, v, 1
	}
	for _, v := range a.graph.Values {
		a.findDisplaySinks(v)
		if !mayBeNumber(v) {
			continue
		}
		f := a.of(v)
		f.named = a.namingOf(v)
		a.findScale(v)
		a.findWrap(v)
		f.Range = a.rangeOf(v)
		f.Measure = a.measure(v)
		a.findSinks(v)
		a.values = append(a.values, v)
		hasAngles = hasAngles || f.Unit != 0 || f.named.has(namesHeading) || f.wrap != nil && family(f.wrap.Period) != 0 ||
			a.isEuler(v) || v.Op == flow.Fmod || a.getNumber != nil && f.named.has(namesAngle)
	}
	return hasAngles || slices.ContainsFunc(a.graph.Frames, isConversion) || len(a.sinks) > 0
}

// mayBeNumber also holds for the comparisons and stores that use numbers.
func mayBeNumber(v *flow.Value) bool {
	switch v.Op {
	case flow.Nil, flow.Bool, flow.String, flow.Function, flow.Table, flow.Concat, flow.And, flow.Or, flow.Not, flow.Return:
		return false
	case flow.Store:
		return v.Decl != nil
	case flow.Field, flow.Global:
		return v.Decl == nil || v.Decl.Func == nil
	}
	return true
}

func (a *Analysis) isEuler(v *flow.Value) bool {
	return v.Class() != nil && v.Class().Kind == profile.Euler
}

// declared returns what the engine, a wire or an annotation says about v, or nil.
func (a *Analysis) declared(v *flow.Value) *profile.Facts {
	if channel := a.channelOf(v); channel != nil {
		return &channel.Facts
	}
	if v.Decl == nil {
		return nil
	}
	return &v.Decl.Facts
}

func (a *Analysis) channelOf(v *flow.Value) *wiring.Channel {
	if !a.isChannel(v) || len(v.Args) == 0 {
		return nil
	}
	if n, ok := v.Args[0].Const(); ok {
		return a.channels.Input(int(n))
	}
	return nil
}

func (a *Analysis) byDeclaration(v *flow.Value, facts *profile.Facts, says string) *Evidence {
	e := evidence(Declared, v, says)
	if facts.Unconfirmed {
		e.Grade = Guessed
	}
	if channel := a.channelOf(v); channel != nil {
		e.Outside = remarkOn(channel, v)
	}
	return e
}

func remarkOn(channel *wiring.Channel, call *flow.Value) *Remark {
	if channel.File != nil {
		return &Remark{channel.File, channel.Span, channel.Note}
	}
	return &Remark{call.File(), call.Node.Span(), channel.Note}
}

func (a *Analysis) addOutputSink(call *flow.Value) {
	n, ok := call.Args[0].Const()
	if !ok {
		return
	}
	if channel := a.channels.Output(int(n)); channel != nil && channel.Unit != 0 {
		why := a.byDeclaration(call, &channel.Facts, "takes "+channel.Unit.String())
		why.Outside = remarkOn(channel, call)
		a.sinks = append(a.sinks, sink{Site{call.Frame, call.ArgNode(1)}, call.Args[1], call, &channel.Facts, why})
	}
}
