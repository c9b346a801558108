package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A survey holds what the syntax alone says about a program, and what inference has found it to reach.
type survey struct {
	program *Program

	reach
	resident     map[string]bool // globals that are reached through _G
	assigned     map[string]int
	values       map[string]parse.Expr // one value that is assigned to each global
	storedFields map[string]bool       // the names of fields that are assigned, in any table
	builtFields  map[string]bool       // those that a constructor or a method gives its table
	// stringMetatable is set, by the analysis, if the script fetches the metatable of strings.
	stringMetatable bool
	sharesArguments bool // the table arg may be changed

	slots      map[*parse.Variable]int
	slotCount  map[*parse.Function]int
	declared   map[*parse.Function][]*parse.Variable
	backward   map[*parse.Label]bool
	makesClass map[*parse.Function]bool
	closes     map[*parse.Function]bool // it has a <close> variable, so no tail calls
	selects    map[*parse.Variable]bool // it is compared, or used as a key

	hasInner   map[*parse.Function]bool // it makes functions
	onlyCalled map[*parse.Function]bool // it is a local that is used in no other way
	localCalls map[*parse.Variable]int
	timeline
	initialises map[parse.Node]source
	soleUses    map[*parse.Name]bool // they read a new table that nothing else has seen
	isBare      map[parse.Node]bool  // stores in a new table that has no metatable yet
	reclassed   map[parse.Node]bool  // calls whose result is given a metatable
	passesOn    map[parse.Node]bool  // calls whose result may be returned
	scratch     map[*parse.Name]*parse.Variable
	scratchOf   map[*parse.Function][]*parse.Variable
}

func surveyOf(p *Program) *survey {
	s := &survey{
		program: p, reach: newReach(p), resident: map[string]bool{}, assigned: map[string]int{},
		values: map[string]parse.Expr{}, storedFields: map[string]bool{}, builtFields: map[string]bool{},
		slots: map[*parse.Variable]int{}, slotCount: map[*parse.Function]int{}, backward: map[*parse.Label]bool{},
		makesClass: map[*parse.Function]bool{}, closes: map[*parse.Function]bool{}, declared: map[*parse.Function][]*parse.Variable{},
		selects: map[*parse.Variable]bool{}, initialises: map[parse.Node]source{}, soleUses: map[*parse.Name]bool{},
		reclassed: map[parse.Node]bool{}, isBare: map[parse.Node]bool{}, passesOn: map[parse.Node]bool{},
		hasInner: map[*parse.Function]bool{}, onlyCalled: map[*parse.Function]bool{}, localCalls: map[*parse.Variable]int{},
	}
	for _, chunk := range p.Chunks() {
		s.visitChunk(chunk)
		s.sharesArguments = s.sharesArguments || sharesArguments(chunk.File)
	}
	s.noteImage()
	s.conclude()
	return s
}

func (s *survey) visitChunk(chunk *Chunk) {
	(&surveyor{survey: s, chunk: chunk}).visit(chunk.File.Main)
}

// conclude works out what depends on how much of the program's reflection is reached.
func (s *survey) conclude() {
	if s.assigned["require"] > 0 || s.resident["require"] || s.openLibrary {
		s.loosenAll()
	}
	s.orderStatements()
	clear(s.initialises)
	clear(s.soleUses)
	clear(s.isBare)
	for _, chunk := range s.program.Chunks() {
		s.findInitialisers(chunk.File)
	}
	s.findScratch()
}

type surveyor struct {
	*survey
	chunk *Chunk
	fn    *parse.Function
	depth int // locals in scope
	// isStub is set for the host's own calls, which reflect on nothing.
	isStub bool
}

func (s *surveyor) visit(n parse.Node) {
	switch n := n.(type) {
	case *parse.Function:
		s.hasInner[s.fn] = true
		inner := surveyor{survey: s.survey, chunk: s.chunk, fn: n, isStub: s.isStub}
		parse.EachChild(n, inner.visit)
		return
	case *parse.Block, *parse.NumericFor, *parse.GenericFor:
		depth := s.depth
		parse.EachChild(n, s.visit)
		s.depth = depth
		return
	case *parse.Name:
		s.name(n)
	case *parse.Table:
		s.constructor(n)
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
		if s.selector(n.Key); s.reflectiveField(n) {
			return
		}
	case *parse.Binary:
		if n.Op == parse.Equal || n.Op == parse.NotEqual {
			s.selector(n.Left)
			s.selector(n.Right)
		}
	case *parse.If:
		// As in a library's own assert.
		if negation, ok := n.Clauses[0].Cond.(*parse.Unary); ok && negation.Op == parse.Not {
			s.selector(negation.Operand)
		}
	case *parse.Return:
		s.returned(n)
	case *parse.Call:
		if s.call(n); s.reflectiveCall(n) {
			return
		}
	}
	parse.EachChild(n, s.visit)
}

func (s *surveyor) constructor(n *parse.Table) {
	for _, field := range n.Fields {
		if key, ok := field.Key.(*parse.String); ok {
			s.builtFields[key.Value] = true
			// An object's own {__index = Class} makes no class.
			class, isName := field.Value.(*parse.Name)
			isOuter := isName && (class.Var == nil || class.Var.Owner != s.fn)
			s.makesClass[s.fn] = s.makesClass[s.fn] || key.Value == "__index" && s.fn.Parent != nil && !isOuter && !s.fn.IsMethod
		}
	}
}

func (s *surveyor) selector(e parse.Expr) {
	if name, ok := e.(*parse.Name); ok && name.Var != nil {
		s.selects[name.Var] = true
	}
}

func (s *surveyor) call(n *parse.Call) {
	s.noteCalledLocal(n)
	if callee := parse.DottedName(n.Callee); (callee == "rawget" || callee == "rawset") && len(n.Args) > 1 {
		s.selector(n.Args[1])
	}
	if name, ok := RequiredName(n); ok && (name == "_G" || name == "package" || name == "debug") {
		s.mention(n.Callee, name)
	}
}

func (s *surveyor) returned(n *parse.Return) {
	if len(n.Values) == 0 {
		return
	}
	value := n.Values[0]
	if name, ok := value.(*parse.Name); ok && name.Var != nil {
		value = name.Var.Init
	}
	if call, ok := value.(*parse.Call); ok {
		s.passesOn[call] = true
	}
}

func (s *surveyor) target(e parse.Expr) {
	if name, ok := e.(*parse.Name); ok && name.Var == nil {
		s.assigned[name.Name]++
	}
	if index, ok := e.(*parse.Index); ok {
		field, _ := index.FieldName()
		s.storedFields[field] = true
		if object, ok := index.Object.(*parse.Name); ok && object.Name == "self" {
			s.builtFields[field] = true
		}
		s.makesClass[s.fn] = s.makesClass[s.fn] || field == "__index" && s.fn.Parent != nil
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
		s.mention(n, n.Name)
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
	if !ok {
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
	return globalName(e) == function && s.assigned[function] == 0 && !s.resident[function] && !s.openLibrary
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
