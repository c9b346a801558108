// Package orient works out the conventions of a program's vectors and rotations:
// their frames, the layout of quaternions, the order of Euler angles, and where
// cameras look. It is gimbal's own, and may change.
//
// It reads the graph of package flow, in which helpers are already run in place,
// so inline formulas and helpers are treated alike. Conventions are measured and
// not matched: a scene gives every unknown a number, and computes the rest.
package orient

import (
	"iter"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	mostSources   = 12
	mostAncestors = 600
	deepestKind   = 8

	// Walks and scenes share a budget of steps that grows with the graph, so that a
	// program of thousands of cameras still takes linear time. Real ones use little of it.
	baseSteps     = 2_000_000
	stepsPerValue = 20
)

// Facts are those of one program.
type Facts struct {
	program *analyze.Program
	graph   *flow.Graph
	helpers *probe.Helpers

	cameraForward, bodyForward, up rotation.Axis

	credit     int
	spareWalks []*walk
	kinds      map[*flow.Value]profile.Kind
	settledAs  map[*flow.Value]*flow.Value
	frames     map[*flow.Value]Frame
}

// Of returns the program's facts.
func Of(program *analyze.Program) *Facts {
	return analyze.Memo(program, func(*analyze.Program) *Facts {
		return &Facts{
			program: program, graph: flow.Of(program), helpers: probe.Of(program),
			cameraForward: axisNamed(program.Profile.CameraForward),
			bodyForward:   axisNamed(program.Profile.Forward),
			up:            axisNamed(program.Profile.Up),
			credit:        baseSteps + stepsPerValue*len(flow.Of(program).Values),
			kinds:         map[*flow.Value]profile.Kind{},
			settledAs:     map[*flow.Value]*flow.Value{},
			frames:        map[*flow.Value]Frame{},
		}
	})
}

func axisNamed(name string) rotation.Axis {
	for axis := -rotation.Z; axis <= rotation.Z; axis++ {
		if strings.EqualFold(axis.String(), name) {
			return axis
		}
	}
	return 0
}

// A Site is a piece of code.
type Site struct {
	File *parse.File
	Node parse.Node
}

// SiteOf returns where a value is computed.
func SiteOf(v *flow.Value) Site { return Site{v.File(), v.Node} }

func siteOfCall(c *flow.Call) Site { return Site{c.Frame.File, c.Node} }

func siteOfArg(c *flow.Call, i int) Site { return Site{c.Frame.File, c.ArgNode(i)} }

// spend reports whether the budget allows some more steps.
func (f *Facts) spend(steps int) bool {
	f.credit -= steps
	return f.credit > 0
}

// values yields the values that have one of the ops.
func (f *Facts) values(ops ...flow.Op) iter.Seq[*flow.Value] { return query.Values(f.program, ops...) }

// valuesIn yields those of them that are computed in some files.
func (f *Facts) valuesIn(files []*parse.File, ops ...flow.Op) iter.Seq[*flow.Value] {
	return func(yield func(*flow.Value) bool) {
		wanted := map[*parse.File]bool{}
		for _, file := range files {
			wanted[file] = true
		}
		var file *parse.File
		isWanted := false
		for v := range f.values(ops...) {
			if v.File() != file {
				file, isWanted = v.File(), wanted[v.File()]
			}
			if isWanted && !yield(v) {
				return
			}
		}
	}
}

// EngineOperations yields the values with one of the ops, if the program uses the engine's maths objects at all.
func (f *Facts) EngineOperations(ops ...flow.Op) iter.Seq[*flow.Value] {
	for v := range f.values(flow.Result, flow.Field, flow.Param, flow.Declared) {
		if mathsClass(v) != nil {
			return f.values(ops...)
		}
	}
	return slices.Values([]*flow.Value(nil))
}
