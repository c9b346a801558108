package orient

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file picks out the program's functions that are worth running to see what they do.

// fewestProducts is how many products, quotients or negations of unknowns a formula on vectors has at the least, if it has no angle.
const fewestProducts = 2

// workloads counts, for each function, the arithmetic that a run of it and of its callees is seen to do.
type workloads map[*parse.Function]workload

type workload struct {
	products int
	turns    bool // it takes a sine or a cosine, or has the engine make a rotation
}

func (f *Facts) workloadOf(fn *parse.Function) workload {
	return analyze.Memo(f.program, func(*analyze.Program) workloads {
		all := workloads{}
		for v := range f.values(flow.Mul, flow.Div, flow.Neg, flow.Sin, flow.Cos, flow.Result) {
			class := mathsClass(v)
			turns := v.Op == flow.Sin || v.Op == flow.Cos || class != nil && class.Kind != profile.Vector
			if !turns && (v.Op == flow.Result || slices.ContainsFunc(v.Args, (*flow.Value).IsConst)) && class == nil {
				continue
			}
			for frame := v.Frame; frame != nil; frame = frame.Caller() {
				all[frame.Func] = workload{all[frame.Func].products + 1, all[frame.Func].turns || turns}
			}
		}
		return all
	})[fn]
}

// vectorHelper returns the meaning of a function that is seen to compute several numbers in a run,
// or nil. It spares probing the many functions that do not. frame may be nil.
func (f *Facts) vectorHelper(frame *flow.Frame) *probe.Meaning {
	if frame == nil || len(frame.Results) == 0 || len(frame.Params) == 0 {
		return nil
	}
	if load := f.workloadOf(frame.Func); !load.turns && load.products < fewestProducts {
		return nil
	}
	result := frame.Results[0]
	if len(frame.Results) < 2 && len(result.Entries()) < 2 && f.kindOf(result) == "" && result.Field("1") == nil {
		return nil
	}
	return f.helpers.Meaning(frame.Func)
}

// turningHelper is vectorHelper for a function that has angles in it.
func (f *Facts) turningHelper(frame *flow.Frame) *probe.Meaning {
	if frame == nil || !f.workloadOf(frame.Func).turns {
		return nil
	}
	return f.vectorHelper(frame)
}

// vectorHelpers lists the recognised functions of some files that give several numbers.
func (f *Facts) vectorHelpers(files []*parse.File) (helpers []probe.Helper) {
	known := analyze.Memo(f.program, func(*analyze.Program) map[*parse.File][]probe.Helper { return map[*parse.File][]probe.Helper{} })
	for _, file := range files {
		if _, done := known[file]; !done {
			known[file] = f.vectorHelpersIn(file)
		}
		helpers = append(helpers, known[file]...)
	}
	return helpers
}

func (f *Facts) vectorHelpersIn(file *parse.File) (helpers []probe.Helper) {
	if f.isQuaternionLibrary(file) {
		return slices.DeleteFunc(f.helpers.InLibrary(file), func(h probe.Helper) bool { return len(h.Results) < 2 || f.firstRun(h.Func) == nil })
	}
	for _, fn := range file.Functions {
		if m := f.vectorHelper(f.firstRun(fn)); m != nil {
			helpers = append(helpers, probe.Helper{File: file, Func: fn, Meaning: m})
		}
	}
	return helpers
}

// isQuaternionLibrary reports whether a file multiplies fourth components as often as one quaternion product does.
func (f *Facts) isQuaternionLibrary(file *parse.File) bool {
	const inOneProduct = 7
	type products map[*parse.File]map[parse.Node]bool
	return len(analyze.Memo(f.program, func(*analyze.Program) products {
		all := products{}
		isFourth := func(v *flow.Value) bool {
			return isW(v) || v.Op == flow.Field && v.Name == "4" || v.Op == flow.Result && v.Slot == 3
		}
		for v := range f.values(flow.Mul) {
			if !v.Args[0].IsConst() && !v.Args[1].IsConst() && slices.ContainsFunc(v.Args, isFourth) {
				if all[v.File()] == nil {
					all[v.File()] = map[parse.Node]bool{}
				}
				all[v.File()][v.Node] = true
			}
		}
		return all
	})[file]) >= inOneProduct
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

// meaningOf returns what a function computes, which for a library's may show only once it is loaded. fn may be nil.
func (f *Facts) meaningOf(fn *parse.Function) *probe.Meaning {
	if m := f.helpers.Meaning(fn); m != nil || fn == nil {
		return m
	}
	for _, helper := range f.vectorHelpers([]*parse.File{f.program.FileOf(fn)}) {
		if helper.Func == fn {
			return helper.Meaning
		}
	}
	return nil
}
