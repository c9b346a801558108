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
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/arena"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/wiring"
)

// An Analysis holds the facts of one program.
type Analysis struct {
	program *analyze.Program
	graph   *flow.Graph
	values  []*flow.Value // those that may have to do with an angle
	facts   []*fact       // by ID, made on first use
	slab    *arena.Slab[fact]
	depth   int // of facts that are being made

	sinks   []sink
	shown   []sink // in text, which says nothing about a value of unknown unit
	wraps   []*Wrap
	clashes []Clash
	seams   []Seam
	mirrors []Mirror

	fields map[*profile.Class][]*profile.Value

	// These are set for Stormworks only.
	getNumber, setNumber *profile.Value
	inputs               *inputHabits
	channels             *wiring.Channels
}

// Of returns the analysis of a program.
func Of(program *analyze.Program) *Analysis {
	return analyze.Memo(program, func(program *analyze.Program) *Analysis { return infer(program, flow.Of(program)) })
}

// Fact returns what is known about a value.
func (a *Analysis) Fact(v *flow.Value) Fact { return a.of(v).Fact }

// of returns the facts of v. They start with what v's own operands tell.
func (a *Analysis) of(v *flow.Value) *fact {
	if f := a.facts[v.ID]; f != nil {
		return f
	}
	return a.add(v)
}

func (a *Analysis) add(v *flow.Value) *fact {
	const deepest = 12
	f := a.slab.New()
	a.facts[v.ID] = f
	f.Range, f.core, f.factor, f.named = anything, v, 1, a.namingOf(v)
	if a.depth < deepest || v.IsConst() && a.depth < 4*deepest {
		a.depth++
		a.findScale(v)
		f.Range = a.rangeOf(v)
		if v.IsConst() {
			f.Measure = a.computedMeasure(v)
		}
		a.depth--
	}
	return f
}

var factPool arena.Pool[fact]

func infer(program *analyze.Program, graph *flow.Graph) *Analysis {
	a := &Analysis{program: program, graph: graph, facts: make([]*fact, len(graph.Values)), fields: map[*profile.Class][]*profile.Value{}}
	a.slab = factPool.Slab(program.OnRelease)
	if program.IsStormworks() {
		a.getNumber, a.setNumber = program.Profile.Lookup("input.getNumber"), program.Profile.Lookup("output.setNumber")
		a.channels = wiring.Of(program)
	}
	a.values = a.reach()
	// Each later sweep brings to a State what was stored in it further on.
	for sweep := range 2 {
		for _, v := range a.values {
			f := a.of(v)
			if sweep == 0 {
				a.findWrap(v)
			}
			f.Range = a.rangeOf(v)
			f.Measure = a.measure(v)
		}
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
