package order

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// An UnsetRead is a use of a global that fails, because it comes before anything sets it.
type UnsetRead struct {
	File  *parse.File
	Name  *parse.Name
	Fails *Demand       // what fails, here or in a helper that is given the value
	Set   analyze.Write // an assignment that comes too late
}

// UnsetReads finds the globals that are certainly nil where they are used: as
// the entry script loads, in the first call of a callback that runs every
// frame, or in a statement that is the only way to give them a value.
func UnsetReads(program *analyze.Program) []UnsetRead {
	if program.HasOpenGlobals() || len(program.AssignedGlobals()) == 0 {
		return nil
	}
	s := &unsetSearch{program: program, callbacks: map[*parse.Function]bool{}, reported: map[string]bool{}}
	var frequent []*parse.Function
	for _, file := range program.Files {
		for _, binding := range program.Bindings(file) {
			if function := program.Resolve(file, binding.Func).Function(); function != nil && !s.callbacks[function] {
				if s.callbacks[function] = true; binding.Rate != profile.OnEvent {
					frequent = append(frequent, function)
				}
			}
		}
	}
	main := program.Entry.Main
	s.follow(main, func(f *parse.Function) bool { return f == main || s.callbacks[f] })
	// What the top level sets is there before any callback runs.
	isSetAtLoad := func(write analyze.Write) bool { return write.Function.Parent == nil && !s.setsNil(write) }
	if !slices.ContainsFunc(program.AssignedGlobals(), func(g *analyze.Global) bool { return !slices.ContainsFunc(g.Writes, isSetAtLoad) }) {
		frequent = nil
	}
	for _, callback := range frequent {
		s.follow(callback, func(f *parse.Function) bool { return f == callback })
	}
	s.findSelfFed()
	return s.found
}

type unsetSearch struct {
	program   *analyze.Program
	callbacks map[*parse.Function]bool
	reported  map[string]bool
	found     []UnsetRead
}

// lateWrites lists what may give a global a value, or nil if more than the program may.
func (s *unsetSearch) lateWrites(name string) []analyze.Write {
	var writes []analyze.Write
	for _, write := range s.program.GlobalWrites(name) {
		if _, direct := write.Target.(*parse.Name); !direct || s.program.IsDamaged(write.File, write.Target.Span()) {
			return nil
		} else if !s.setsNil(write) {
			writes = append(writes, write)
		}
	}
	if writes == nil || s.reported[name] || s.program.HostMayDefine(name) {
		return nil
	}
	return writes
}

// setsNil is true of "x = nil", and of the y in "x, y = 0".
func (s *unsetSearch) setsNil(write analyze.Write) bool {
	if write.Value == nil {
		assign, ok := s.program.Parent(write.File, write.Target).(*parse.Assign)
		return ok && !parse.IsMultiValued(assign.Values[len(assign.Values)-1])
	}
	_, isNil := write.Value.(*parse.Nil)
	return isNil
}

func (s *unsetSearch) demandOn(file *parse.File, name *parse.Name, use analyze.Use, parent parse.Node) *Demand {
	if call, ok := parent.(*parse.Call); ok && use == analyze.Passed {
		return DemandsOf(s.program).OfArgument(file, call, name)
	} else if use.FailsOnNil() {
		return &Demand{use, file, name}
	}
	return nil
}

func (s *unsetSearch) report(file *parse.File, name *parse.Name, demand *Demand, set analyze.Write) {
	s.reported[name.Name] = true
	s.found = append(s.found, UnsetRead{file, name, demand, set})
}

// findSelfFed finds "n = n + 1" where every assignment to n is like that.
func (s *unsetSearch) findSelfFed() {
	judged := map[string]bool{}
	for _, file := range s.program.Files {
		for _, global := range file.Globals {
			if !judged[global.Name] {
				judged[global.Name] = true
				writes := s.lateWrites(global.Name)
				if first := s.selfFed(writes); first != nil {
					s.report(first.File, first.Name, first, writes[0])
				}
			}
		}
	}
}

// SelfFed returns the use that fails, if each assignment to a local needs its old value.
func SelfFed(program *analyze.Program, file *parse.File, variable *parse.Variable) *Demand {
	return (&unsetSearch{program: program}).selfFed(program.LocalWrites(file, variable))
}

func (s *unsetSearch) selfFed(writes []analyze.Write) *Demand {
	var first *Demand
	for _, write := range writes {
		v := &selfReadVisitor{search: s, file: write.File, name: write.Target.(*parse.Name)}
		switch value := write.Value.(type) {
		case *parse.Binary, *parse.Call, *parse.Paren, *parse.Unary:
			(&run{visitor: v}).expressions(nil, value)
		case nil:
			if compound, ok := s.program.Parent(write.File, write.Target).(*parse.CompoundAssign); ok {
				(&run{visitor: v}).expressions(compound, compound.Target)
			}
		}
		if v.failing == nil {
			return nil
		} else if first == nil {
			first = &Demand{v.demand.Use, write.File, v.failing}
		}
	}
	return first
}

// A selfReadVisitor looks for a use of one variable that fails on nil.
type selfReadVisitor struct {
	search  *unsetSearch
	file    *parse.File
	name    *parse.Name
	failing *parse.Name
	demand  *Demand
}

func (v *selfReadVisitor) read(name *parse.Name, use analyze.Use, parent parse.Node) {
	if v.failing == nil && name.Name == v.name.Name && name.Var == v.name.Var && name.Env == nil {
		if v.demand = v.search.demandOn(v.file, name, use, parent); v.demand != nil {
			v.failing = name
		}
	}
}

func (*selfReadVisitor) write(*parse.Name, parse.Expr) {}
func (*selfReadVisitor) call(*parse.Call)              {}
func (*selfReadVisitor) maybe(parse.Node)              {}
