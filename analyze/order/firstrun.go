package order

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// follow goes through the first run of root. Only a function that isLater
// accepts, or a helper of one, is known not to have run before it.
func (s *unsetSearch) follow(root *parse.Function, isLater func(*parse.Function) bool) {
	v := &firstRun{
		search: s, isLater: isLater,
		settled: map[string]bool{}, entered: map[*parse.Function]bool{}, later: map[*parse.Function]bool{},
	}
	v.enter(root)
}

// A firstRun follows code that certainly runs, into the helpers that it calls.
type firstRun struct {
	search  *unsetSearch
	isLater func(*parse.Function) bool
	file    *parse.File
	settled map[string]bool // globals that may have a value by now
	entered map[*parse.Function]bool
	later   map[*parse.Function]bool
}

func (v *firstRun) enter(function *parse.Function) {
	outer := v.file
	v.entered[function], v.file = true, v.search.program.FileOf(function)
	(&run{visitor: v}).statements(function.Body.Stmts)
	v.maybe(function.Body) // for what follows an early return
	v.file = outer
}

func (v *firstRun) read(name *parse.Name, use analyze.Use, parent parse.Node) {
	if !isGlobal(name) || v.settled[name.Name] {
		return
	}
	demand := v.search.demandOn(v.file, name, use, parent)
	if demand == nil {
		return
	}
	v.settled[name.Name] = true
	program, writes := v.search.program, v.search.lateWrites(name.Name)
	for _, write := range writes {
		writer := write.Function
		if !v.isLater(writer) && (writer.Parent == nil || !callGraphOf(program).onlyWithin(writer, v.isLater, v.later)) {
			return
		}
	}
	if writes != nil {
		v.search.report(v.file, name, demand, writes[0])
	}
}

func (v *firstRun) write(name *parse.Name, value parse.Expr) {
	if isGlobal(name) && !v.settled[name.Name] && !v.search.setsNil(analyze.Write{File: v.file, Target: name, Value: value}) {
		v.settled[name.Name] = true
	}
}

func (v *firstRun) call(call *parse.Call) {
	if callee := v.search.program.Callee(v.file, call).Function(); callee != nil && !v.entered[callee] {
		v.enter(callee)
	}
}

// maybe settles all that a part assigns, itself or through helpers. It passes
// over the functions that it defines: what those assign is judged by their callers.
func (v *firstRun) maybe(part parse.Node) {
	program, file := v.search.program, v.file
	parse.Walk(part, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Function:
			return false
		case *parse.Assign:
			for _, target := range n.Targets {
				v.settle(target)
			}
		case *parse.CompoundAssign:
			v.settle(n.Target)
		case *parse.Call:
			if _, isName := parse.Unparen(n.Callee).(*parse.Name); !isName || n.Method != nil {
				break
			}
			if helper := program.Resolve(file, n.Callee); helper.Function() != nil && !v.entered[helper.Function()] {
				v.entered[helper.Function()], v.file = true, helper.File
				v.maybe(helper.Function().Body)
				v.file = file
			}
		}
		return true
	})
}

func (v *firstRun) settle(target parse.Expr) {
	if name, ok := target.(*parse.Name); ok && isGlobal(name) {
		v.settled[name.Name] = true
	}
}
