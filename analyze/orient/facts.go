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
	"unicode"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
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

	credit    int
	kinds     map[*flow.Value]profile.Kind
	settledAs map[*flow.Value]*flow.Value
	frames    map[*flow.Value]Frame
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

// Sources returns the values that v may be, seen through branches and through
// what is kept between ticks. It leaves out nil, and returns none if there are too many.
func Sources(v *flow.Value) []*flow.Value {
	if v.Op != flow.Select && v.Op != flow.Declared && len(v.Held) == 0 {
		return []*flow.Value{v}
	}
	var sources []*flow.Value
	queue := []*flow.Value{v}
	for i := 0; i < len(queue); i++ {
		next := queue[i].Held
		switch v := queue[i]; {
		case v.Op == flow.Select:
			next = v.Args[1:]
		case v.Op == flow.Declared:
			next = v.Args
		case len(next) == 0 && v.Op != flow.Nil:
			sources = append(sources, v)
		}
		for _, source := range next {
			if !slices.Contains(queue, source) {
				queue = append(queue, source)
			}
		}
		if len(queue) > 3*mostSources {
			return nil
		}
	}
	return sources
}

// agreed returns what of gives for all of v's sources for which it gives anything,
// with the first such source. It returns zeros if they differ.
func agreed[T comparable](v *flow.Value, of func(*flow.Value) T) (fact T, from *flow.Value) {
	var unknown T
	for _, source := range Sources(v) {
		switch next := of(source); {
		case next == unknown:
		case from == nil:
			fact, from = next, source
		case next != fact:
			return unknown, nil
		}
	}
	return fact, from
}

// ClassOf returns the engine's class of v, if it is one of its maths, with the value that shows it.
func ClassOf(v *flow.Value) (*profile.Class, *flow.Value) {
	if v.Op != flow.Select && len(v.Held) == 0 {
		return mathsClass(v), v
	}
	if class, from := agreed(v, mathsClass); class != nil || len(v.Held) > 0 && len(Sources(v)) > 1 {
		return class, from
	}
	return mathsClass(v), v
}

func mathsClass(v *flow.Value) *profile.Class {
	// The table that holds a class's functions has that class too, but is no instance.
	if class := v.Class(); class != nil && class.Kind != "" && v.Op != flow.Global {
		return class
	}
	return nil
}

// kindOf says what v is, by its class or by its shape. It is empty for a number, and if unknown.
func (f *Facts) kindOf(v *flow.Value) profile.Kind { return f.kindWithin(v, deepestKind) }

func (f *Facts) kindWithin(v *flow.Value, depth int) profile.Kind {
	if v.IsConst() || depth == 0 {
		return ""
	}
	if class := mathsClass(v); class != nil {
		return class.Kind
	}
	kind, known := f.kinds[v]
	if !known {
		kind = f.inferKind(v, depth-1)
		f.kinds[v] = kind
	}
	return kind
}

func (f *Facts) inferKind(v *flow.Value, depth int) profile.Kind {
	switch {
	case v.Op == flow.Table && components(v, 4) != nil:
		return profile.Quaternion
	case v.Op == flow.Table && components(v, 3) != nil:
		return profile.Vector
	case v.Op == flow.Table || v.Op >= flow.Less:
		return ""
	case v.Op.IsArithmetic():
		left, right := f.kindWithin(v.Args[0], depth), f.kindWithin(v.Args[len(v.Args)-1], depth)
		if left == "" || right == profile.Vector {
			return right
		}
		return left
	case v.Op == flow.Select || len(v.Held) > 0:
		if kind, _ := agreed(v, func(source *flow.Value) profile.Kind { return f.kindWithin(source, depth) }); kind != "" {
			return kind
		}
	}
	switch {
	case slices.ContainsFunc(v.Uses[:min(len(v.Uses), mostAncestors)], func(use *flow.Value) bool { return isW(use) && use.Args[0] == v }) && !readsField(v, "h"):
		return profile.Quaternion
	case readsField(v, "x") && readsField(v, "z"):
		return profile.Vector
	}
	return ""
}

func readsField(v *flow.Value, key string) bool {
	return slices.ContainsFunc(v.Uses[:min(len(v.Uses), mostAncestors)], func(use *flow.Value) bool {
		return use.Op == flow.Field && use.Args[0] == v && strings.EqualFold(use.Name, key)
	})
}

var componentKeys = [...][4]string{{"x", "y", "z", "w"}, {"X", "Y", "Z", "W"}, {"1", "2", "3", "4"}}

// components returns the first count of a table's x, y, z and w, or its items if it has that many.
func components(table *flow.Value, count int) []*flow.Value {
	for _, keys := range componentKeys {
		if table.Field(keys[count-1]) == nil || keys[0] == "1" && len(table.Entries()) > count {
			continue
		}
		parts := make([]*flow.Value, count)
		for i := range parts {
			parts[i] = table.Field(keys[i])
		}
		if !slices.ContainsFunc(parts, func(part *flow.Value) bool { return part == nil || !mayBeNumber(part) }) {
			return parts
		}
	}
	return nil
}

func mayBeNumber(v *flow.Value) bool {
	return v.Op != flow.Table && v.Op != flow.String && v.Op != flow.Function && v.Op != flow.Bool && v.Class() == nil
}

// componentIndex returns which of x, y, z and w a key is, or -1.
func componentIndex(key string) int {
	if len(key) != 1 {
		return -1
	}
	return strings.IndexByte("xyzw", key[0]|0x20)
}

// settled returns the one computation whose result v holds from another tick or callback, or else v.
func (f *Facts) settled(v *flow.Value) *flow.Value {
	if len(v.Held) == 0 {
		return v
	}
	if known := f.settledAs[v]; known != nil {
		return known
	}
	f.settledAs[v] = v
	computed := slices.DeleteFunc(Sources(v), isStartingValue)
	if len(computed) == 1 && !slices.Contains(f.ancestors(computed[0]), v) {
		f.settledAs[v] = computed[0]
	}
	return f.settledAs[v]
}

// isStartingValue reports whether v is written out in full, as a variable's first value is.
func isStartingValue(v *flow.Value) bool {
	varies := func(part *flow.Value) bool { return !part.IsConst() }
	switch v.Op {
	case flow.Table:
		return !slices.ContainsFunc(v.Entries(), func(e flow.Entry) bool { return varies(e.Value) })
	case flow.Result:
		return mathsClass(v) != nil && v.Call.Signature.Pure && !slices.ContainsFunc(v.Args, varies)
	case flow.Field:
		return v.Args[0].Op == flow.Global && mathsClass(v) != nil
	}
	return v.IsConst()
}

// spend reports whether the budget allows some more steps.
func (f *Facts) spend(steps int) bool {
	f.credit -= steps
	return f.credit > 0
}

// ancestors lists some values and what they are computed from, the nearest first.
func (f *Facts) ancestors(values ...*flow.Value) []*flow.Value {
	list, seen := slices.Clone(values), map[*flow.Value]bool{}
	for i := 0; i < len(list) && len(list) < mostAncestors && f.spend(1); i++ {
		for _, input := range f.inputsOf(list[i]) {
			if !seen[input] {
				list, seen[input] = append(list, input), true
			}
		}
	}
	return list
}

func (f *Facts) inputsOf(v *flow.Value) []*flow.Value {
	if source := f.settled(v); source != v {
		return []*flow.Value{source}
	}
	if v.Op != flow.Table {
		return v.Args
	}
	if parts := components(v, 4); parts != nil {
		return parts
	}
	return components(v, 3)
}

// vectorHelper returns the meaning of a function that is seen to give several numbers in a run,
// or nil. It spares probing the many functions that do not. frame may be nil.
func (f *Facts) vectorHelper(frame *flow.Frame) *probe.Meaning {
	if frame == nil || len(frame.Results) == 0 || len(frame.Params) == 0 {
		return nil
	}
	result := frame.Results[0]
	if len(frame.Results) < 3 && len(result.Entries()) < 3 && f.kindOf(result) == "" && result.Field("1") == nil {
		return nil
	}
	return f.helpers.Meaning(frame.Func)
}

// vectorHelpers lists the recognised functions that give several numbers.
func (f *Facts) vectorHelpers() []probe.Helper {
	var helpers []probe.Helper
	for _, frame := range f.graph.Frames {
		if m := f.vectorHelper(frame); m != nil && f.firstRun(frame.Func) == frame {
			helpers = append(helpers, probe.Helper{File: frame.File, Func: frame.Func, Meaning: m})
		}
	}
	return helpers
}

// HasEngineMaths reports whether the program uses any of the engine's vectors, rotations or matrices.
func (f *Facts) HasEngineMaths() bool {
	return slices.ContainsFunc(f.graph.Values, func(v *flow.Value) bool { return mathsClass(v) != nil })
}

// valuesIn yields the values that are computed in some files.
func (f *Facts) valuesIn(files []*parse.File) iter.Seq[*flow.Value] {
	return func(yield func(*flow.Value) bool) {
		isWanted := map[*parse.File]bool{}
		for _, file := range files {
			isWanted[file] = true
		}
		var file *parse.File
		wanted := false
		for _, v := range f.graph.Values {
			if v.File() != file {
				file, wanted = v.File(), isWanted[v.File()]
			}
			if wanted && !yield(v) {
				return
			}
		}
	}
}

// callsOf returns the calls that a run of a function makes.
func (f *Facts) callsOf(frame *flow.Frame) []*flow.Call {
	return analyze.Memo(f.program, func(*analyze.Program) map[*flow.Frame][]*flow.Call {
		calls := map[*flow.Frame][]*flow.Call{}
		for _, c := range f.graph.Calls {
			calls[c.Frame] = append(calls[c.Frame], c)
		}
		return calls
	})[frame]
}

// firstRun returns the first call of a function, or else its run as a root, or nil.
func (f *Facts) firstRun(fn *parse.Function) *flow.Frame {
	type firstRuns map[*parse.Function]*flow.Frame
	return analyze.Memo(f.program, func(*analyze.Program) firstRuns {
		runs := firstRuns{}
		for _, frame := range slices.Backward(f.graph.Frames) {
			if frame.Call != nil || runs[frame.Func] == nil {
				runs[frame.Func] = frame
			}
		}
		return runs
	})[fn]
}

// opOf returns what the engine's function that gives v does.
func opOf(v *flow.Value) profile.Op {
	if v.Call == nil || v.Call.Signature == nil {
		return ""
	}
	return v.Call.Signature.Op
}

// operand returns operand n of the engine's operation that gives v, or nil.
func operand(v *flow.Value, n int) *flow.Value {
	if i := v.Call.Signature.Operand(n); i < len(v.Call.Args) {
		return v.Call.Args[i]
	}
	return nil
}

// valueAt returns the value in a helper's slot, given its arguments or results, or nil.
func valueAt(values []*flow.Value, slot *probe.Slot) *flow.Value {
	if slot == nil || slot.Index >= len(values) {
		return nil
	}
	v := values[slot.Index]
	for _, key := range slot.Keys {
		if v, _ = agreed(v, func(table *flow.Value) *flow.Value { return table.Field(key) }); v == nil {
			return nil
		}
	}
	return v
}

// words splits a name at underscores, digits and capitals, in lower case.
func words(name string) []string {
	var split strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			split.WriteByte(' ')
		}
		split.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(split.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// A vocabulary is a set of words that names may be made of.
type vocabulary []string

func (voc vocabulary) inName(name string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(voc, word) })
}

// names reports whether v goes by a name that has one of the words.
func (voc vocabulary) names(v *flow.Value) bool {
	const mostNames = 8
	if v.IsNamed() && voc.inName(v.Name) {
		return true
	}
	for b, n := v.Bindings, 0; b != nil && n < mostNames; b, n = b.Next, n+1 {
		if voc.inName(b.Name) {
			return true
		}
	}
	return false
}
