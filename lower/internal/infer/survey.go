package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A survey holds what the syntax alone says about a program.
type survey struct {
	program *Program

	reflects      *Origin // the program reaches its variables in ways that we cannot follow
	setfenv       bool
	openGlobals   bool // the table of globals is used as a value
	staticRequire bool
	deepErrors    bool            // an error may blame the caller of a caller
	resident      map[string]bool // globals that are reached through _G
	assigned      map[string]int
	values        map[string]parse.Expr // one value that is assigned to each global
	storedFields  map[string]bool       // the names of fields that are assigned, in any table
	// stringMetatable is set, by the analysis, if the script fetches the metatable of strings.
	stringMetatable bool

	slots      map[*parse.Variable]int
	slotCount  map[*parse.Function]int
	declared   map[*parse.Function][]*parse.Variable
	backward   map[*parse.Label]bool
	makesClass map[*parse.Function]bool
	closes     map[*parse.Function]bool // it has a <close> variable, so no tail calls

	timeline
	initialises map[parse.Node]bool
	scratch     map[*parse.Name]*parse.Variable
	scratchOf   map[*parse.Function][]*parse.Variable
}

func surveyOf(p *Program) *survey {
	s := &survey{
		program: p, staticRequire: !p.ComputedRequire, resident: map[string]bool{}, assigned: map[string]int{},
		values: map[string]parse.Expr{}, storedFields: map[string]bool{},
		slots: map[*parse.Variable]int{}, slotCount: map[*parse.Function]int{}, backward: map[*parse.Label]bool{},
		makesClass: map[*parse.Function]bool{}, closes: map[*parse.Function]bool{}, declared: map[*parse.Function][]*parse.Variable{}, initialises: map[parse.Node]bool{},
	}
	for _, chunk := range p.Chunks() {
		(&surveyor{survey: s, chunk: chunk}).visit(chunk.File.Main)
	}
	s.staticRequire = s.staticRequire && !s.openGlobals && s.assigned["require"] == 0 && !s.resident["require"]
	s.orderStatements()
	for _, chunk := range p.Chunks() {
		s.findInitialisers(chunk.File)
	}
	s.findScratch()
	return s
}

type surveyor struct {
	*survey
	chunk *Chunk
	fn    *parse.Function
	depth int // locals in scope
}

func (s *surveyor) visit(n parse.Node) {
	switch n := n.(type) {
	case *parse.Function:
		inner := surveyor{survey: s.survey, chunk: s.chunk, fn: n}
		parse.EachChild(n, inner.visit)
		return
	case *parse.Block, *parse.NumericFor, *parse.GenericFor:
		depth := s.depth
		parse.EachChild(n, s.visit)
		s.depth = depth
		return
	case *parse.Name:
		s.name(n)
	case *parse.String:
		if n.Value == "__index" && s.fn.Parent != nil {
			s.makesClass[s.fn] = true
		}
	case *parse.Goto:
		if n.Target != nil && n.Target.Span().Start < n.Span().Start {
			s.backward[n.Target] = true
		}
	case *parse.Assign:
		for i, target := range n.Targets {
			if s.target(target); i < len(n.Values) {
				s.values[globalName(target)] = n.Values[i]
			}
		}
	case *parse.CompoundAssign:
		s.target(n.Target)
	case *parse.Index:
		if s.harmlessField(n) {
			return
		}
	case *parse.Call:
		if _, isRequire := RequiredName(n); isRequire {
			return
		}
		s.errorLevel(n)
	}
	parse.EachChild(n, s.visit)
}

func (s *surveyor) target(e parse.Expr) {
	if name, ok := e.(*parse.Name); ok && name.Var == nil {
		s.assigned[name.Name]++
	}
	if index, ok := e.(*parse.Index); ok {
		field, _ := index.FieldName()
		s.storedFields[field] = true
	}
}

func (s *surveyor) name(n *parse.Name) {
	if v := n.Var; v != nil && v.Decl == n {
		s.slots[v], s.declared[s.fn] = s.depth, append(s.declared[s.fn], v)
		s.depth++
		s.closes[s.fn] = s.closes[s.fn] || v.Close
		s.slotCount[s.fn] = max(s.slotCount[s.fn], s.depth)
	}
	if n.Var == nil || n.Name == "_ENV" {
		s.global(n, n.Name)
	}
}

func (s *surveyor) global(n parse.Node, name string) {
	switch name {
	case "setfenv", "getfenv", "module":
		if s.program.Dialect.HasIntegers() {
			return
		}
		s.setfenv = true
		fallthrough
	case "_ENV", "debug", "load", "loadstring", "loadfile", "dofile":
		if s.reflects == nil {
			s.reflects = &Origin{s.chunk, n, "the program uses " + name}
		}
	case "_G":
		s.openGlobals = true
	case "package":
		// package.loaded holds the libraries and the table of globals.
		s.openGlobals = true
	case "require":
		s.staticRequire = false
	}
}

// harmlessField reports whether n reads a part of a reflective library that hides nothing.
func (s *surveyor) harmlessField(n *parse.Index) bool {
	field, isField := n.FieldName()
	switch library := globalName(n.Object); {
	case !isField:
		return false
	case library == "_G":
		s.resident[field] = true
		s.global(n, field)
		return true
	case library == "debug":
		return field == "traceback"
	case library == "package":
		return slices.Contains([]string{"path", "cpath", "config"}, field)
	}
	return false
}

func (s *surveyor) errorLevel(call *parse.Call) {
	if name, ok := call.Callee.(*parse.Name); ok && name.Name == "error" && len(call.Args) > 1 {
		if level, ok := call.Args[1].(*parse.Number); !ok || level.Float > 2 {
			s.deepErrors = true
		}
	}
}

func globalName(e parse.Expr) string {
	if name, ok := e.(*parse.Name); ok && name.Var == nil {
		return name.Name
	}
	return ""
}

// RequiredName returns the module that a call of require names with a literal.
func RequiredName(call *parse.Call) (string, bool) {
	if globalName(call.Callee) != "require" || call.Method != nil || len(call.Args) != 1 {
		return "", false
	}
	name, ok := call.Args[0].(*parse.String)
	if !ok || name.Value == "_G" || name.Value == "package" || name.Value == "debug" {
		return "", false
	}
	return name.Value, true
}

// Module returns the chunk that require finds under a name, or nil.
func (p *Program) Module(name string) *Chunk {
	for _, chunk := range p.Modules {
		if slices.Contains(chunk.Modules, name) {
			return chunk
		}
	}
	return nil
}

// isStandard reports whether e is the library function of that name: the
// global, or a local copy of it.
func (s *survey) isStandard(e parse.Expr, function string) bool {
	if name, ok := e.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 && name.Var.Init != nil {
		e = name.Var.Init
	}
	return globalName(e) == function && s.assigned[function] == 0 && !s.resident[function] && !s.openGlobals
}

// hostName spells the host's function that e is, through names that are assigned once.
func (s *survey) hostName(e parse.Expr, depth int) string {
	const mostAliases = 8
	if depth > mostAliases {
		return ""
	}
	switch e := e.(type) {
	case *parse.Index:
		if field, ok := e.FieldName(); ok && !s.storedFields[field] {
			return s.hostName(e.Object, depth+1) + "." + field
		}
	case *parse.Name:
		switch {
		case e.Var != nil && e.Var.Writes == 0:
			return s.hostName(e.Var.Init, depth+1)
		case e.Var != nil || s.openGlobals || s.resident[e.Name]:
		case s.assigned[e.Name] == 0:
			return e.Name
		case s.assigned[e.Name] == 1:
			return s.hostName(s.values[e.Name], depth+1)
		}
	}
	return ""
}
