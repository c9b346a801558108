package order

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A callGraph knows the helpers of a program: the functions that can only be
// reached through a variable that holds nothing else.
type callGraph struct {
	program *analyze.Program
	// callers lists the functions that call each helper. One that is also
	// stored or passed has a nil among them, since anything may then call it.
	callers map[*parse.Function][]*parse.Function
}

func callGraphOf(program *analyze.Program) *callGraph {
	return analyze.Memo(program, func(*analyze.Program) *callGraph {
		g := &callGraph{program, map[*parse.Function][]*parse.Function{}}
		for _, file := range program.Files {
			eachName(file.Main, func(name *parse.Name) { g.note(file, name) })
		}
		return g
	})
}

func (g *callGraph) note(file *parse.File, name *parse.Name) {
	helper := g.program.Resolve(file, name).Function()
	if helper == nil || name.Var != nil && name.Var.Decl == name {
		return
	}
	switch g.program.UseOf(file, name) {
	case analyze.Assigned:
	case analyze.Called:
		g.callers[helper] = append(g.callers[helper], g.program.FunctionAround(file, name))
	default:
		g.callers[helper] = append(g.callers[helper], nil)
	}
}

// onlyWithin reports whether function runs only while one of the roots does.
func (g *callGraph) onlyWithin(function *parse.Function, isRoot func(*parse.Function) bool, known map[*parse.Function]bool) bool {
	if function == nil || isRoot(function) {
		return function != nil
	}
	within, seen := known[function]
	if !seen {
		// A cycle of calls is answered with no, which can only keep a rule quiet.
		known[function], within = false, len(g.callers[function]) > 0
		for _, caller := range g.callers[function] {
			within = within && (caller == function || g.onlyWithin(caller, isRoot, known))
		}
		known[function] = within
	}
	return within
}

type reachedSets map[*parse.Function]map[*parse.Function]bool

// Reached holds start and the functions that it may call by name, directly or not.
func Reached(program *analyze.Program, start *parse.Function) map[*parse.Function]bool {
	known := analyze.Memo(program, func(*analyze.Program) reachedSets { return reachedSets{} })
	if known[start] != nil {
		return known[start]
	}
	reached := map[*parse.Function]bool{start: true}
	known[start] = reached
	for pending := []*parse.Function{start}; len(pending) > 0; pending = pending[1:] {
		file := program.FileOf(pending[0])
		parse.Walk(pending[0].Body, func(n parse.Node) bool {
			if call, ok := n.(*parse.Call); ok {
				if callee := program.Callee(file, call).Function(); callee != nil && !reached[callee] {
					reached[callee], pending = true, append(pending, callee)
				}
			}
			_, isFunction := n.(*parse.Function)
			return !isFunction
		})
	}
	return reached
}
