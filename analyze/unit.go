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

	parents     []parse.Node // by ID
	bindings    []profile.Binding
	annotations func() *profile.Annotations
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
	// InnerStores are the fields and items that are assigned inside functions.
	InnerStores []*parse.Index
}

// Nodes returns those of a file of the program.
func (p *Program) Nodes(file *parse.File) *Nodes { return &p.member(file).nodes }

// LocalWrites lists the assignments to a local after its declaration.
func (p *Program) LocalWrites(file *parse.File, variable *parse.Variable) []Write {
	return p.member(file).localWrites[variable]
}

// A Write is an assignment to a variable or a field.
type Write struct {
	File   *parse.File
	Target parse.Expr // a *parse.Name or a *parse.Index
	// Value is nil unless the assignment has an expression for this target alone.
	Value parse.Expr
	// Function is the innermost one around it.
	Function *parse.Function
	name     string // of the global
}

func newUnit(script *parse.Script, host *profile.Profile) *unit {
	u := &unit{profile: host}
	if host.Includes(stormworksProfile) {
		u.file = parseForGame(script, host.Dialect)
	} else {
		u.file = parse.Parse(script, host.Dialect)
	}
	u.fieldWrites, u.localWrites = map[string][]Write{}, map[*parse.Variable][]Write{}
	u.annotations = sync.OnceValue(func() *profile.Annotations { return host.Annotate(u.file) })
	u.index()
	u.findLoads()
	u.vocabulary, u.damage = sync.OnceValue(u.findVocabulary), u.findDamage()
	return u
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
