package infer

import (
	"maps"

	"github.com/gimbal-lua/gimbal/lower/internal/graph"
	"github.com/gimbal-lua/gimbal/parse"
)

// findScratch finds the globals that every function writes before it reads
// them, and gives each function a local instead. That is right unless one such
// function can call another, which confirmScratch checks afterwards.
func (s *survey) findScratch() {
	s.forgetScratch()
	if s.openGlobals || s.program.Boxed || s.program.Collects {
		return
	}
	finder := scratchFinder{carried: map[string]bool{}, read: map[string]bool{}}
	for _, chunk := range s.program.Chunks() {
		for _, fn := range chunk.File.Functions {
			finder.fn, finder.written = fn, nil
			finder.count = map[string]int{}
			finder.visit(fn.Body)
		}
	}
	locals := map[*parse.Function]map[string]*parse.Variable{}
	for _, use := range finder.uses {
		name := use.name.Name
		if finder.carried[name] || !finder.read[name] || s.resident[name] {
			continue
		}
		if locals[use.fn] == nil {
			locals[use.fn] = map[string]*parse.Variable{}
		}
		v := locals[use.fn][name]
		if v == nil {
			v = &parse.Variable{Name: name, Decl: use.name, Owner: use.fn, Writes: 1}
			locals[use.fn][name], s.scratchOf[use.fn] = v, append(s.scratchOf[use.fn], v)
			s.slots[v], s.declared[use.fn] = s.slotCount[use.fn], append(s.declared[use.fn], v)
			s.slotCount[use.fn]++
		}
		s.scratch[use.name] = v
	}
}

func (s *survey) forgetScratch() {
	s.scratch, s.scratchOf = map[*parse.Name]*parse.Variable{}, map[*parse.Function][]*parse.Variable{}
}

func (s *survey) variable(n *parse.Name) *parse.Variable {
	if n.Var != nil {
		return n.Var
	}
	return s.scratch[n]
}

// mostScratch bounds the locals that one function gains.
const mostScratch = 200

type scratchFinder struct {
	carried map[string]bool // its value may come from another call
	read    map[string]bool
	uses    []scratchUse

	fn      *parse.Function
	written []string       // the globals that are certainly written by now
	count   map[string]int // how often each is in written
}

type scratchUse struct {
	fn   *parse.Function
	name *parse.Name
}

func (f *scratchFinder) visit(n parse.Node) {
	switch n := n.(type) {
	case *parse.Function:
	case *parse.Name:
		if n.Var == nil {
			f.use(n)
			f.read[n.Name] = true
			f.carried[n.Name] = f.carried[n.Name] || f.count[n.Name] == 0
		}
	case *parse.Assign:
		f.assign(n)
	case *parse.Label:
		f.forget(0)
	case *parse.If:
		f.branches(n)
	case *parse.While, *parse.Repeat, *parse.NumericFor, *parse.GenericFor:
		before := len(f.written)
		parse.EachChild(n, func(child parse.Node) {
			f.visit(child)
			f.forget(before)
		})
	default:
		parse.EachChild(n, f.visit)
	}
}

func (f *scratchFinder) use(n *parse.Name) {
	f.uses = append(f.uses, scratchUse{f.fn, n})
	if f.fn.Parent == nil || len(f.count) > mostScratch {
		f.carried[n.Name] = true
	}
}

func (f *scratchFinder) assign(n *parse.Assign) {
	var names []*parse.Name
	for _, target := range n.Targets {
		if name, ok := target.(*parse.Name); ok && name.Var == nil {
			names = append(names, name)
		} else {
			f.visit(target)
		}
	}
	for _, value := range n.Values {
		f.visit(value)
	}
	for _, name := range names {
		f.use(name)
		f.write(name.Name)
	}
}

func (f *scratchFinder) write(name string) {
	f.written = append(f.written, name)
	f.count[name]++
}

// forget drops all but the first writes.
func (f *scratchFinder) forget(kept int) {
	for len(f.written) > kept {
		f.count[f.written[len(f.written)-1]]--
		f.written = f.written[:len(f.written)-1]
	}
}

// branches keeps the writes that every branch makes.
func (f *scratchFinder) branches(n *parse.If) {
	before := len(f.written)
	var common map[string]bool
	branch := func(body *parse.Block) {
		if body != nil {
			f.visit(body)
		}
		writes := map[string]bool{}
		for _, name := range f.written[min(before, len(f.written)):] {
			if common == nil || common[name] {
				writes[name] = true
			}
		}
		common = writes
		f.forget(before)
	}
	for _, clause := range n.Clauses {
		f.visit(clause.Cond)
		branch(clause.Body)
	}
	branch(n.Else)
	for name := range common {
		f.write(name)
	}
}

// confirmScratch reports whether no function that uses a scratch global can run
// while another one does. If one can, the global is restored for the next analysis.
func (a *analysis) confirmScratch() bool {
	clashes := map[string]bool{}
	below := map[*Instance]map[string]bool{} // the scratch globals that a call may write
	opaque := map[*Instance]bool{}
	for _, component := range graph.Components(a.live(), (*Instance).callees) {
		names, hidden := map[string]bool{}, false
		for _, inst := range component {
			hidden = hidden || inst.opaque
			for _, callee := range inst.callees() {
				maps.Copy(names, below[callee])
				hidden = hidden || opaque[callee]
			}
		}
		recursive := graph.IsCycle(component, (*Instance).callees)
		for _, inst := range component {
			for _, v := range a.survey.scratchOf[inst.Func.Node] {
				if hidden || recursive || names[v.Name] || len(names) > mostScratch {
					clashes[v.Name] = true
				}
				names[v.Name] = true
			}
			below[inst], opaque[inst] = names, hidden
		}
		if len(names) > 2*mostScratch {
			a.survey.forgetScratch()
			return false
		}
	}
	a.survey.dropScratch(clashes)
	return len(clashes) == 0
}

func (s *survey) dropScratch(names map[string]bool) {
	maps.DeleteFunc(s.scratch, func(_ *parse.Name, v *parse.Variable) bool { return names[v.Name] })
	for fn, variables := range s.scratchOf {
		var kept []*parse.Variable
		for _, v := range variables {
			if !names[v.Name] {
				kept = append(kept, v)
			}
		}
		s.scratchOf[fn] = kept
	}
}
