package analyze

import (
	"sort"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A unit is a script parsed for a profile, with the indexes that do not depend
// on the program around it. Programs share units.
type unit struct {
	file    *parse.File
	profile *profile.Profile

	calls        []*parse.Call
	fields       []*parse.Index
	blocks       []*parse.Block
	nodes        Nodes
	loads        []load
	templates    []string // the entries that it adds to package.path
	globalWrites []Write
	fieldWrites  map[string][]Write
	localWrites  map[*parse.Variable][]Write
	// testedGlobals are the globals, or fields of _G, of which it asks whether they are there.
	testedGlobals []parse.Expr
	// openGlobals says that it may define globals whose names are not written out.
	openGlobals bool
	// unloadable is the file that this one stands in for, if any.
	unloadable *parse.File

	parents     func() []parse.Node
	annotations func() *profile.Annotations
	bindings    func() []profile.Binding
	vocabulary  func() vocabulary
	damage      damage
}

// Nodes lists some kinds of node of a file, outer ones first, so that a check need not walk the tree.
type Nodes struct {
	Binaries []*parse.Binary
	Unaries  []*parse.Unary
	Tables   []*parse.Table
	Lookups  []*parse.Index // of the form a[b]
	Labels   []*parse.Label
}

// Nodes returns those of a file of the program.
func (p *Program) Nodes(file *parse.File) *Nodes { return &p.units[file].nodes }

// LocalWrites lists the assignments to a local after its declaration.
func (p *Program) LocalWrites(file *parse.File, variable *parse.Variable) []Write {
	return p.units[file].localWrites[variable]
}

// A Write is an assignment to a variable or a field.
type Write struct {
	File   *parse.File
	Target parse.Expr // a *parse.Name or a *parse.Index
	// Value is nil unless the assignment has an expression for this target alone.
	Value parse.Expr
	name  string // of the global
}

func newUnit(script *parse.Script, host *profile.Profile) *unit {
	u := &unit{profile: host}
	if host.Includes(stormworksProfile) {
		u.file = parseForGame(script, host.Dialect)
	} else {
		u.file = parse.Parse(script, host.Dialect)
	}
	u.fieldWrites, u.localWrites = map[string][]Write{}, map[*parse.Variable][]Write{}
	u.parents = sync.OnceValue(u.findParents)
	u.annotations = sync.OnceValue(func() *profile.Annotations { return host.Annotate(u.file) })
	u.bindings = sync.OnceValue(func() []profile.Binding { return host.Bindings(u.file) })
	parse.Walk(u.file.Main, u.index)
	u.findLoads()
	u.vocabulary, u.damage = sync.OnceValue(u.findVocabulary), u.findDamage()
	return u
}

func (u *unit) index(n parse.Node) bool {
	switch n := n.(type) {
	case *parse.Call:
		u.calls = append(u.calls, n)
		u.openGlobals = u.openGlobals || opensGlobals(n)
	case *parse.Index:
		if n.Dot {
			u.fields = append(u.fields, n)
		} else {
			u.nodes.Lookups = append(u.nodes.Lookups, n)
		}
	case *parse.Table:
		u.nodes.Tables = append(u.nodes.Tables, n)
	case *parse.Label:
		u.nodes.Labels = append(u.nodes.Labels, n)
	case *parse.If:
		for _, clause := range n.Clauses {
			u.indexTest(clause.Cond)
		}
	case *parse.Binary:
		u.nodes.Binaries = append(u.nodes.Binaries, n)
		if operandUse(n.Op) == Tested {
			u.indexTest(n.Left)
			u.indexTest(n.Right)
		}
	case *parse.Unary:
		u.nodes.Unaries = append(u.nodes.Unaries, n)
		if n.Op == parse.Not {
			u.indexTest(n.Operand)
		}
	case *parse.Block:
		u.blocks = append(u.blocks, n)
	case *parse.Assign:
		for i, target := range n.Targets {
			write := Write{File: u.file, Target: target}
			if i < len(n.Values) {
				write.Value = n.Values[i]
			}
			u.indexWrite(write)
		}
	case *parse.CompoundAssign:
		u.indexWrite(Write{File: u.file, Target: n.Target})
	case *parse.Local:
		// Through an alias of the global table, anything may be defined.
		for _, value := range n.Values {
			u.openGlobals = u.openGlobals || isGlobalTable(value)
		}
	}
	return true
}

func (u *unit) indexTest(e parse.Expr) {
	switch e := parse.Unparen(e).(type) {
	case *parse.Name:
		if e.Var == nil {
			u.testedGlobals = append(u.testedGlobals, e)
		}
	case *parse.Index:
		if isGlobalTable(e.Object) {
			u.testedGlobals = append(u.testedGlobals, e)
		}
	case *parse.Call:
		if len(e.Args) == 1 && useInCall(e, e.Args[0]) == Tested {
			u.indexTest(e.Args[0])
		}
	}
}

func (u *unit) indexWrite(write Write) {
	switch target := write.Target.(type) {
	case *parse.Name:
		if target.Var != nil {
			u.localWrites[target.Var] = append(u.localWrites[target.Var], write)
			break
		}
		write.name = target.Name
		u.globalWrites = append(u.globalWrites, write)
		u.openGlobals = u.openGlobals || target.Name == "_ENV" || isGlobalTable(write.Value)
	case *parse.Index:
		key, named := target.FieldName()
		switch {
		case !isGlobalTable(target.Object):
			if named {
				u.fieldWrites[key] = append(u.fieldWrites[key], write)
			}
		case named:
			write.name = key
			u.globalWrites = append(u.globalWrites, write)
		default:
			u.openGlobals = true
		}
	}
}

func isGlobalTable(e parse.Expr) bool {
	name, ok := e.(*parse.Name)
	return ok && name.Var == nil && (name.Name == "_G" || name.Name == "_ENV")
}

// opensGlobals reports whether a call may define globals, or change where they are looked up.
func opensGlobals(call *parse.Call) bool {
	callee, _ := call.Callee.(*parse.Name)
	if callee != nil {
		switch callee.Name {
		case "setfenv", "getfenv", "module", "load", "loadstring":
			return true
		case "pairs", "next", "rawget", "type", "print":
			return false
		}
	}
	for _, arg := range call.Args {
		if isGlobalTable(arg) {
			return true
		}
	}
	return false
}

func (u *unit) findParents() []parse.Node {
	parents := make([]parse.Node, u.file.NodeCount)
	var parent parse.Node
	var visit func(parse.Node)
	visit = func(n parse.Node) {
		outer := parent
		parents[n.ID()], parent = outer, n
		parse.EachChild(n, visit)
		parent = outer
	}
	visit(u.file.Main)
	return parents
}

func (u *unit) functionAround(n parse.Node) *parse.Function { return u.functionAt(n.Span()) }

func (u *unit) functionAt(span parse.Span) *parse.Function {
	functions := u.file.Functions
	// Bodies start in the order of the list, and "function a.b()" has its name outside its body.
	next := sort.Search(len(functions), func(i int) bool { return insideOf(functions[i]).Start > span.Start })
	function := functions[max(next-1, 0)]
	for function.Parent != nil && !insideOf(function).Contains(span) {
		function = function.Parent
	}
	return function
}

// insideOf returns the span of a function's parameters and body.
func insideOf(function *parse.Function) parse.Span {
	span := function.Body.Span()
	if len(function.Params) > 0 {
		span.Start = function.Params[0].Span().Start
	}
	return span
}
