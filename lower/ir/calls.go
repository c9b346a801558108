package ir

import "github.com/gimbal-lua/gimbal/lower/internal/graph"

// A callGraph says which declared functions each one mentions.
type callGraph struct {
	callees map[*Func][]*Func
	// cycles has, for each function that can reach itself, all that it can reach and be reached from.
	cycles map[*Func][]*Func
	// isValue marks the functions that are mentioned other than to call them.
	isValue map[*Func]bool
}

func (p *Program) callGraph() *callGraph {
	g := &callGraph{callees: map[*Func][]*Func{}, cycles: map[*Func][]*Func{}, isValue: map[*Func]bool{}}
	uncalled := map[*Func]int{}
	for _, fn := range p.Funcs {
		(&Walker{Closures: true, Expr: func(e Expr) {
			if callee, ok := e.(*Func); ok {
				g.callees[fn] = append(g.callees[fn], callee)
				uncalled[callee]++
			}
			uncalled[calleeOf(e)]--
		}}).Block(fn.Body)
	}
	edges := func(fn *Func) []*Func { return g.callees[fn] }
	for _, component := range graph.Components(p.Funcs, edges) {
		for _, fn := range component {
			if g.isValue[fn] = uncalled[fn] > 0; graph.IsCycle(component, edges) {
				g.cycles[fn] = component
			}
		}
	}
	return g
}

// calleeOf returns the declared function that e calls, or nil.
func calleeOf(e Expr) *Func {
	if call, ok := e.(*Call); ok {
		fn, _ := call.Fun.(*Func)
		return fn
	}
	return nil
}

// recurses reports whether a call of callee may lead back to caller.
func (g *callGraph) recurses(caller, callee *Func) bool {
	return g.cycles[caller] != nil && g.cycles[callee] != nil && g.cycles[caller][0] == g.cycles[callee][0]
}
