package ir

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/lower/internal/graph"
)

// A call that may recurse is made between Enter and Leave, so that endless recursion is a Lua
// error and not the end of the process. Mostly nothing asks for its frame, and a count will do.

// CountRecursion replaces such frames. Functions that run no unknown code pass their depth to one
// another, and the others keep it in the runtime. It must follow [Program.Finish].
func (p *Program) CountRecursion() {
	calls := p.callGraph()
	r := &recursion{callGraph: calls, depths: p.depthParameters(calls), framed: p.framedTypes()}
	for _, fn := range p.Funcs {
		r.passDepths(fn)
	}
	for _, fn := range p.Funcs {
		if depth := r.depths[fn]; depth != nil {
			fn.Params = append(fn.Params, depth)
		}
	}
	p.PropagateNeeds()
}

type recursion struct {
	*callGraph
	depths map[*Func]*Var
	framed map[*Type]bool // the function types of which a member needs a frame
}

func (p *Program) framedTypes() map[*Type]bool {
	framed := map[*Type]bool{}
	note := func(fn *Func) {
		for _, t := range fn.Members {
			framed[t] = framed[t] || fn.Framed
		}
	}
	for _, fn := range p.Funcs {
		note(fn)
		(&Walker{Closures: true, Expr: func(e Expr) {
			if closure, ok := e.(*Closure); ok {
				note(closure.Func)
			}
		}}).Block(fn.Body)
	}
	return framed
}

// depthParameters gives one to each function of the cycles that can only be entered afresh from outside.
func (p *Program) depthParameters(calls *callGraph) map[*Func]*Var {
	depths, isOpen := map[*Func]*Var{}, map[*Func]bool{}
	for _, component := range graph.Components(p.Funcs, func(fn *Func) []*Func { return calls.callees[fn] }) {
		opens := slices.ContainsFunc(component, func(fn *Func) bool {
			return runsUnknownCode(fn) || slices.ContainsFunc(calls.callees[fn], func(callee *Func) bool { return isOpen[callee] })
		})
		isFixed := slices.ContainsFunc(component, func(fn *Func) bool {
			return calls.isValue[fn] || fn.Exported || fn.Framed || fn.Variadic || fn.Implements != nil || fn.From == ""
		})
		for _, fn := range component {
			if isOpen[fn] = opens; !opens && !isFixed && calls.cycles[fn] != nil {
				depths[fn] = &Var{Hint: "depth", Type: Int}
			}
		}
	}
	return depths
}

func runsUnknownCode(fn *Func) (found bool) {
	(&Walker{Closures: true, Expr: func(e Expr) {
		if call, ok := e.(*Call); ok {
			found = found || call.Through != nil || call.Effects&Anything == Anything && calleeOf(call) == nil
		}
	}}).Block(fn.Body)
	return found
}

func (r *recursion) passDepths(fn *Func) {
	overflows := map[*Call]Expr{}
	eachBlock(&fn.Body, func(body []Stmt) []Stmt {
		for i := range body {
			if enter := runtimeCall(body[i], "Enter"); enter != nil {
				r.replaceFrame(fn, body[i:], enter, overflows)
			}
		}
		return slices.DeleteFunc(body, func(s Stmt) bool { return s == nil })
	})
	passed := map[*Call]bool{} // two statements may share a node
	(&Walker{Closures: true, Expr: func(e Expr) {
		call, _ := e.(*Call)
		if callee := calleeOf(e); r.depths[callee] != nil && !passed[call] {
			var depth Expr = &Lit{int64(0)}
			if overflow := overflows[call]; overflow != nil {
				depth = &Call{Fun: &Name{Package: Rt, Name: "Deeper"}, Args: []Expr{r.depths[fn], overflow}, Effects: Fails}
			} else if r.recurses(fn, callee) {
				depth = r.depths[fn]
			}
			call.Args, passed[call] = append(slices.Clip(call.Args), depth), true
		}
	}}).Block(fn.Body)
}

// replaceFrame rewrites the statements from an Enter to its Leave. It leaves nil in place of those that it drops.
func (r *recursion) replaceFrame(fn *Func, body []Stmt, enter *Call, overflows map[*Call]Expr) {
	end := slices.IndexFunc(body, func(s Stmt) bool { return runtimeCall(s, "Leave") != nil })
	if end < 0 {
		return
	}
	var recursive []*Call
	isFramed := false
	(&Walker{Expr: func(e Expr) {
		call, _ := e.(*Call)
		if callee := calleeOf(e); callee != nil {
			if isFramed = isFramed || callee.Framed; r.depths[callee] != nil && r.recurses(fn, callee) {
				recursive = append(recursive, call)
			}
		} else if call != nil {
			isFramed = isFramed || r.framed[call.Through]
		}
	}}).Block(body[1:end])
	overflow := &Lit{core.Site(enter.Args[0].(*Lit).Value.(string)).Prefix() + "stack overflow"}
	for _, call := range recursive {
		overflows[call] = overflow
	}
	switch {
	case isFramed:
	case len(recursive) > 0:
		body[0], body[end] = nil, nil
	default:
		body[0] = &Do{Call: &Call{Fun: &Select{X: &Runtime{}, Method: "Descend"}, Args: []Expr{overflow}, Effects: Fails}}
		body[end] = &Do{Call: &Call{Fun: &Select{X: &Runtime{}, Method: "Ascend"}, Effects: Fails}}
	}
}

// runtimeCall returns the call that s is, if that is of the given method of the runtime's state.
func runtimeCall(s Stmt, method string) *Call {
	if do, ok := s.(*Do); ok {
		if selected, ok := do.Call.Fun.(*Select); ok && selected.Method == method && is[*Runtime](selected.X) {
			return do.Call
		}
	}
	return nil
}
