package experiment

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Place is a node of a program, seen as the scope in which other code could be written.
type Place struct {
	Program *analyze.Program
	File    *parse.File
	Node    parse.Node
}

// Local returns the variable that a name would mean at the place, or nil for a global.
func (p Place) Local(name string) *parse.Variable {
	for inner := p.Node; inner != nil; {
		outer := p.Program.Parent(p.File, inner)
		for _, declared := range slices.Backward(p.declaredFor(outer, inner)) {
			if declared.Name == name {
				return declared.Var
			}
		}
		inner = outer
	}
	return nil
}

// declaredFor lists, in order, the names that a node declares for one of its children.
func (p Place) declaredFor(outer, child parse.Node) []*parse.Name {
	_, isBody := child.(*parse.Block)
	switch outer := outer.(type) {
	case *parse.Block:
		return p.declaredBefore(outer, child.Span().Start)
	case *parse.Repeat:
		if !isBody {
			return p.declaredBefore(outer.Body, child.Span().Start)
		}
	case *parse.LocalFunction:
		return []*parse.Name{outer.Name}
	case *parse.Function:
		return outer.Params
	case *parse.NumericFor:
		if isBody {
			return []*parse.Name{outer.Name}
		}
	case *parse.GenericFor:
		if isBody {
			return outer.Names
		}
	}
	return nil
}

// declarations holds the statements of each block that declare locals. Lua allows few, however long the block is.
type declarations map[*parse.Block][]parse.Stmt

func (p Place) declaredBefore(block *parse.Block, end int) (names []*parse.Name) {
	known := analyze.Memo(p.Program, func(*analyze.Program) declarations { return declarations{} })
	if _, done := known[block]; !done {
		known[block] = slices.DeleteFunc(slices.Clone(block.Stmts), func(stmt parse.Stmt) bool { return declaredBy(stmt) == nil })
	}
	for _, stmt := range known[block] {
		if stmt.Span().Start < end {
			names = append(names, declaredBy(stmt)...)
		}
	}
	return names
}

func declaredBy(stmt parse.Stmt) []*parse.Name {
	switch stmt := stmt.(type) {
	case *parse.Local:
		return stmt.Names
	case *parse.LocalFunction:
		return []*parse.Name{stmt.Name}
	}
	return nil
}

// resolve returns what a dotted name would stand for at the place. A field that
// its library certainly lacks is absent.
func (p Place) resolve(dotted string) (ref analyze.Ref, isAbsent bool) {
	root, fields, _ := strings.Cut(dotted, ".")
	if variable := p.Local(root); variable != nil {
		ref = p.Program.Resolve(p.File, variable.Decl)
	} else {
		ref = p.Program.Global(root)
	}
	for field := range strings.FieldsFuncSeq(fields, func(r rune) bool { return r == '.' }) {
		owner := ref.Decl
		ref = p.Program.Field(ref, field)
		isClosed := owner != nil && owner.Class != nil && owner.Class.Complete && !p.Program.ProjectAddsField(field)
		if isClosed && (ref.Decl == nil || ref.Decl.Unavailable) {
			return analyze.Ref{}, true
		}
	}
	return ref, false
}

// Knows reports whether a name, written at the place, would mean what its writer expects:
// the host's library if it is called like one, and otherwise anything that has a value.
func (p Place) Knows(name string) bool {
	if declared := p.Program.Profile.Globals.Field(name); declared != nil && declared.Class != nil {
		ref, _ := p.resolve(name)
		return ref.Decl == declared && !declared.Unavailable
	}
	return p.Local(name) != nil || len(p.Program.GlobalWrites(name)) > 0 || p.Program.Global(name).Decl != nil
}
