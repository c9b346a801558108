package order

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A scratch is a global that a function certainly sets before it reads it.
type scratch struct {
	file   *parse.File
	name   *parse.Name
	value  parse.Expr
	counts bool // it starts at a constant
}

type scratches struct {
	program   *analyze.Program
	functions map[*parse.Function][]scratch
}

func newScratches(program *analyze.Program) *scratches {
	return &scratches{program, map[*parse.Function][]scratch{}}
}

// mostScratches bounds what a long chain of calls piles up.
const mostScratches = 64

// of lists the scratch globals of a function and of the helpers that it certainly
// calls. One that also takes or gives values through globals has none: that is its style.
func (s *scratches) of(function *parse.Function) []scratch {
	found, known := s.functions[function]
	if !known {
		s.functions[function] = nil
		v := &scratchVisitor{scratches: s, file: s.program.FileOf(function), written: map[string]scratch{}, settled: map[string]bool{}}
		(&run{visitor: v}).statements(function.Body.Stmts)
		if !v.usesState && !v.leavesResult() {
			found = slices.Clip(v.found[:min(len(v.found), mostScratches)])
		}
		s.functions[function] = found
	}
	return found
}

// leavesResult reports whether the function sets a global for others to read.
func (v *scratchVisitor) leavesResult() bool {
	for name := range v.written {
		if !v.settled[name] {
			return true
		}
	}
	return false
}

type scratchVisitor struct {
	scratches *scratches
	file      *parse.File
	written   map[string]scratch
	settled   map[string]bool // read, and so either found or an input
	found     []scratch
	usesState bool // it reads a global that changes, before setting it
}

func (v *scratchVisitor) read(name *parse.Name, _ analyze.Use, _ parse.Node) {
	if !isGlobal(name) || v.settled[name.Name] {
		return
	}
	if first, ok := v.written[name.Name]; ok {
		v.found = append(v.found, first)
	} else if len(v.scratches.program.GlobalWrites(name.Name)) > 1 {
		v.usesState = true
	}
	v.settled[name.Name] = true
}

func (v *scratchVisitor) write(name *parse.Name, value parse.Expr) {
	if _, again := v.written[name.Name]; isGlobal(name) && !again {
		_, isConstant := v.scratches.program.Constant(v.file, value)
		v.written[name.Name] = scratch{v.file, name, value, isConstant}
	}
}

func (v *scratchVisitor) call(call *parse.Call) {
	if callee := v.scratches.program.Callee(v.file, call).Function(); callee != nil {
		for _, inner := range v.scratches.of(callee) {
			if !v.settled[inner.name.Name] {
				v.settled[inner.name.Name], v.found = true, append(v.found, inner)
			}
		}
	}
}

func (v *scratchVisitor) maybe(part parse.Node) {
	eachName(part, func(name *parse.Name) {
		if !isGlobal(name) {
			return
		} else if v.scratches.program.UseOf(v.file, name) != analyze.Assigned {
			v.read(name, analyze.Passed, nil)
		} else if _, isScratch := v.written[name.Name]; !isScratch {
			v.settled[name.Name] = true // what is read later may be its own value
		}
	})
}
