package order

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Clobber is a global that a function sets and reads back, with a call in
// between that uses the same global for scratch.
type Clobber struct {
	File       *parse.File
	Set, Read  *parse.Name
	Call       *parse.Call
	HelperFile *parse.File
	Overwrite  *parse.Name
}

// Clobbers finds those in one file of a program.
func Clobbers(program *analyze.Program, file *parse.File) []Clobber {
	if !reassignsGlobal(program) {
		return nil
	}
	v := &clobberVisitor{
		scratches: analyze.Memo(program, newScratches), file: file,
		held: map[string]*heldValue{}, reported: map[*parse.Name]bool{},
	}
	assignsGlobal := map[*parse.Function]bool{}
	for _, global := range program.AssignedGlobals() {
		for _, write := range global.Writes {
			if write.File == file && len(global.Writes) > 1 {
				assignsGlobal[write.Function] = true
			}
		}
	}
	for _, function := range file.Functions[1:] {
		if !assignsGlobal[function] {
			continue
		}
		clear(v.held)
		v.undo = v.undo[:0]
		(&run{visitor: v}).statements(function.Body.Stmts)
	}
	return v.found
}

// reassignsGlobal dismisses most programs: a clobber needs two assignments to one name.
func reassignsGlobal(program *analyze.Program) bool {
	for _, global := range program.AssignedGlobals() {
		if len(global.Writes) > 1 {
			return true
		}
	}
	return false
}

// A heldValue is what the function under study last put in a global.
type heldValue struct {
	set       *parse.Name
	value     parse.Expr
	call      *parse.Call // that overwrote it, if one has
	overwrite scratch
}

type clobberVisitor struct {
	scratches *scratches
	file      *parse.File
	held      map[string]*heldValue
	undo      []string // the names whose state changed, to be forgotten when a branch ends
	reported  map[*parse.Name]bool
	found     []Clobber
}

func (v *clobberVisitor) read(name *parse.Name, _ analyze.Use, _ parse.Node) {
	if held := v.held[name.Name]; held != nil && held.call != nil && isGlobal(name) && !v.reported[held.set] {
		v.reported[held.set] = true
		v.found = append(v.found, Clobber{v.file, held.set, name, held.call, held.overwrite.file, held.overwrite.name})
	}
}

func (v *clobberVisitor) write(name *parse.Name, value parse.Expr) {
	if isGlobal(name) && len(v.scratches.program.GlobalAt(v.file, name).Writes) > 1 {
		v.held[name.Name], v.undo = &heldValue{set: name, value: value}, append(v.undo, name.Name)
	}
}

func (v *clobberVisitor) call(call *parse.Call) {
	program := v.scratches.program
	if len(v.held) == 0 {
		return
	}
	callee := program.Callee(v.file, call).Function()
	if callee == nil {
		return
	}
	_, isStatement := program.Parent(v.file, call).(*parse.CallStmt)
	for _, used := range v.scratches.of(callee) {
		held := v.held[used.name.Name]
		if held == nil || held.call != nil || held.set == used.name {
			continue
		}
		// A call for its effect may well be meant to set the global, and a constant may be its default.
		_, isDefault := program.Constant(v.file, held.value)
		isCounter := used.counts && isDefault && v.isInLoopOver(call, used.name.Name)
		if isCounter || !isStatement && !isDefault && !isPlaceholder(held.value) && !v.isSameValue(held.value, used) {
			held.call, held.overwrite, v.undo = call, used, append(v.undo, used.name.Name)
		}
	}
}

func isPlaceholder(value parse.Expr) bool {
	switch value := value.(type) {
	case *parse.Nil, *parse.Bool:
		return true
	case *parse.Table:
		return len(value.Fields) == 0
	}
	return false
}

// isSameValue accepts two functions that each fetch the screen's width into w.
func (v *clobberVisitor) isSameValue(value parse.Expr, used scratch) bool {
	if value == nil || used.value == nil || v.file.Text(value) != used.file.Text(used.value) {
		return false
	}
	same := true
	eachName(used.value, func(name *parse.Name) { same = same && isGlobal(name) })
	return same
}

// isInLoopOver reports whether a call is directly within a while loop whose condition reads a global.
func (v *clobberVisitor) isInLoopOver(call *parse.Call, global string) bool {
	program := v.scratches.program
	for n := parse.Node(call); n != nil; n = program.Parent(v.file, n) {
		if loop, ok := n.(*parse.While); ok {
			reads := false
			eachName(loop.Cond, func(name *parse.Name) { reads = reads || isGlobal(name) && name.Name == global })
			return reads
		}
	}
	return false
}

// maybe follows a branch, and then forgets whatever it changed.
func (v *clobberVisitor) maybe(part parse.Node) {
	mark := len(v.undo)
	switch part := part.(type) {
	case *parse.Block:
		(&run{visitor: v}).statements(part.Stmts)
		for _, s := range part.Stmts {
			v.forgetAssigned(s)
		}
	case *parse.Function, *parse.IfExpr, *parse.Name:
	case parse.Expr:
		(&run{visitor: v}).expressions(nil, part)
	}
	for _, name := range v.undo[mark:] {
		delete(v.held, name)
	}
	v.undo = v.undo[:mark]
}

// forgetAssigned covers the assignments after an early exit, which a run does not reach.
func (v *clobberVisitor) forgetAssigned(s parse.Stmt) {
	if assign, ok := s.(*parse.Assign); ok {
		for _, target := range assign.Targets {
			if name, ok := target.(*parse.Name); ok {
				delete(v.held, name.Name)
			}
		}
	}
}
