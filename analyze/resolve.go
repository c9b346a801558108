package analyze

import (
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Ref is what an expression always stands for, once aliases are followed.
// The zero Ref means that this is not known.
type Ref struct {
	// For a name of the standard library or the engine: its declaration, and
	// its dotted path, like "math.sin".
	Decl *profile.Value
	Path string
	// Otherwise: the expression that made the value, such as a function, a
	// table constructor, a literal, a sum or a call.
	File *parse.File
	Expr parse.Expr
}

// Function returns the Lua function that r is, or nil.
func (r Ref) Function() *parse.Function {
	function, _ := r.Expr.(*parse.Function)
	return function
}

// Resolve follows locals, globals and fields that are assigned only once, and
// modules, to what e stands for. It takes no account of the order of statements.
func (p *Program) Resolve(file *parse.File, e parse.Expr) Ref {
	r := p.resolving()
	if index, ok := e.(*parse.Index); ok {
		return r.once(file, index.ID(), func() *Ref { return r.index(file, index) })
	}
	return r.resolve(file, e)
}

// Field returns what a field of a resolved table always holds.
func (p *Program) Field(table Ref, key string) Ref { return *p.resolving().field(table, key) }

// Global returns what a global always holds.
func (p *Program) Global(name string) Ref { return *p.resolving().global(p.globalNamed(name)) }

// Callee returns what a call calls, for a method too if its object is known.
func (p *Program) Callee(file *parse.File, call *parse.Call) Ref {
	if call.Method == nil {
		return p.Resolve(file, call.Callee)
	}
	r := p.resolving()
	return r.once(file, call.ID(), func() *Ref { return r.field(p.Resolve(file, call.Callee), call.Method.Value) })
}

// A resolver remembers its answers. Each is the zero Ref while it is being
// worked out, which ends cycles.
type resolver struct {
	program *Program
	fields  map[fieldKey]*Ref
	owners  map[string]map[Ref][]Write // the writes to each key, by table
	keyed   map[*parse.Table]map[string]parse.Expr
	modules map[*parse.File]Ref
	answers []*Ref // see once
}

type fieldKey struct {
	table Ref
	key   string
}

// unresolved is shared by all that is not known, and is never written.
var unresolved = &Ref{}

func (p *Program) resolving() *resolver {
	if p.resolver == nil {
		p.resolver = &resolver{
			program: p, fields: map[fieldKey]*Ref{}, answers: []*Ref{unresolved},
			owners: map[string]map[Ref][]Write{}, keyed: map[*parse.Table]map[string]parse.Expr{}, modules: map[*parse.File]Ref{},
		}
	}
	return p.resolver
}

// once keeps an answer by the ID of a node, since many rules ask about each field and each method.
// It is for questions from outside, as an answer within a cycle is not final.
func (r *resolver) once(file *parse.File, id int, resolve func() *Ref) Ref {
	m := r.program.member(file)
	if m.answers == nil {
		m.answers = make([]int32, file.NodeCount)
	}
	if m.answers[id] == 0 {
		if answer := resolve(); answer == unresolved {
			m.answers[id] = 1
		} else {
			r.answers = append(r.answers, answer)
			m.answers[id] = int32(len(r.answers))
		}
	}
	return *r.answers[m.answers[id]-1]
}

func kept(ref Ref) *Ref {
	if ref == (Ref{}) {
		return unresolved
	}
	return new(ref)
}

func remember[K comparable, V any](answers map[K]V, key K, compute func() V) V {
	answer, known := answers[key]
	if !known {
		answers[key] = answer
		answer = compute()
		answers[key] = answer
	}
	return answer
}

func (r *resolver) resolve(file *parse.File, e parse.Expr) Ref {
	switch e := parse.Unparen(e).(type) {
	case nil, *parse.BadExpr, *parse.Vararg:
		return Ref{}
	case *parse.Name:
		if e.Var != nil {
			return *r.local(e.Var)
		} else if e.Env != nil {
			return Ref{}
		}
		return *r.global(r.program.GlobalAt(file, e))
	case *parse.Index:
		return *r.index(file, e)
	case *parse.Binary:
		if e.Op == parse.Or {
			return r.either(file, e)
		}
		return Ref{File: file, Expr: e}
	case *parse.Call:
		return r.result(file, e)
	default:
		return Ref{File: file, Expr: e}
	}
}

func (r *resolver) index(file *parse.File, e *parse.Index) *Ref {
	key, named := e.FieldName()
	if !named {
		return unresolved
	} else if isGlobalTable(e.Object) {
		return r.global(r.program.globalNamed(key))
	}
	return r.field(r.resolve(file, e.Object), key)
}

// either settles "unpack or table.unpack" by what the profile has.
func (r *resolver) either(file *parse.File, e *parse.Binary) Ref {
	left := r.resolve(file, e.Left)
	switch {
	case left.Decl != nil && !left.Decl.Unavailable, left.Function() != nil:
		return left
	case left.Decl != nil, r.isAbsent(file, e.Left):
		return r.resolve(file, e.Right)
	}
	return Ref{}
}

// isAbsent reports whether e names a member that its library certainly lacks.
func (r *resolver) isAbsent(file *parse.File, e parse.Expr) bool {
	host := r.program.Profile
	switch e := e.(type) {
	case *parse.Name:
		return e.Var == nil && host.Globals.Complete && host.Globals.Field(e.Name) == nil && len(r.program.GlobalWrites(e.Name)) == 0
	case *parse.Index:
		key, named := e.FieldName()
		library := r.resolve(file, e.Object).Decl
		return named && library != nil && library.Class != nil && library.Class.Complete &&
			library.Field(key) == nil && len(r.program.FieldWrites(key)) == 0
	}
	return false
}

func (r *resolver) result(file *parse.File, call *parse.Call) Ref {
	if require := r.program.Required(call); require != nil && !require.Protected {
		if require.File != nil {
			return r.module(require.File)
		} else if require.Host != nil {
			return Ref{Decl: require.Host, Path: require.Name}
		}
		return Ref{}
	}
	if name, ok := call.Callee.(*parse.Name); ok && name.Name == "setmetatable" && call.Method == nil && len(call.Args) > 0 {
		return r.resolve(file, call.Args[0])
	}
	return Ref{File: file, Expr: call}
}

func (r *resolver) module(file *parse.File) Ref {
	return remember(r.modules, file, func() Ref {
		if stmts := file.Main.Body.Stmts; len(stmts) > 0 {
			if last, ok := stmts[len(stmts)-1].(*parse.Return); ok && len(last.Values) > 0 {
				return r.resolve(file, last.Values[0])
			}
		}
		return Ref{}
	})
}

func (r *resolver) local(variable *parse.Variable) *Ref {
	declaration, isLocal := variable.Statement.(*parse.Local)
	assignedLater := isLocal && variable.Writes == 1 && len(declaration.Values) == 0
	if !assignedLater && (variable.Init == nil || variable.Writes > 0) {
		return unresolved
	}
	m := r.program.memberOf(variable)
	if m == nil {
		return unresolved
	} else if m.locals == nil {
		m.locals = make([]*Ref, len(m.file.Variables))
	}
	answer := &m.locals[variable.Index]
	if *answer == nil {
		value := variable.Init
		if writes := m.localWrites[variable]; assignedLater && len(writes) == 1 {
			value = writes[0].Value
		}
		*answer = unresolved
		*answer = kept(r.resolve(m.file, value))
	}
	return *answer
}

func (r *resolver) global(global *Global) *Ref {
	if !global.isResolved {
		if global.isResolved = true; global.Decl != nil {
			global.ref = Ref{Decl: global.Decl, Path: global.Name} // for "math = math"
		}
		global.ref = r.agreed(global.ref, global.Writes)
	}
	return &global.ref
}

func (r *resolver) field(table Ref, key string) *Ref {
	if table == (Ref{}) {
		return unresolved
	}
	if _, isTable := table.Expr.(*parse.Table); !isTable && table.Decl == nil && len(r.program.FieldWrites(key)) == 0 {
		return unresolved
	}
	place := fieldKey{table, key}
	answer := r.fields[place]
	if answer == nil {
		r.fields[place] = unresolved
		answer = kept(r.findField(table, key))
		r.fields[place] = answer
	}
	return answer
}

func (r *resolver) findField(table Ref, key string) Ref {
	var first Ref
	if decl := table.Decl.Field(key); decl != nil {
		first = Ref{Decl: decl, Path: table.Path + "." + key}
	} else if constructor, ok := table.Expr.(*parse.Table); ok {
		value := r.fieldsOf(constructor)[key]
		if first = r.resolve(table.File, value); first == (Ref{}) && value != nil {
			return Ref{}
		}
	}
	if len(r.program.FieldWrites(key)) == 0 {
		return first
	}
	owners := r.ownersOf(key)
	value := r.agreed(first, owners[table])
	// A write through self or a parameter may reach this table too, though hardly to replace a function.
	if _, isTable := value.Expr.(*parse.Table); len(owners[Ref{}]) > 0 && value.Decl == nil && value.Function() == nil && !isTable {
		return Ref{}
	}
	return value
}

func (r *resolver) fieldsOf(table *parse.Table) map[string]parse.Expr {
	return remember(r.keyed, table, func() map[string]parse.Expr {
		fields := map[string]parse.Expr{}
		for _, field := range table.Fields {
			if key, ok := field.Key.(*parse.String); ok {
				fields[key.Value] = field.Value
			}
		}
		return fields
	})
}

func (r *resolver) ownersOf(key string) map[Ref][]Write {
	return remember(r.owners, key, func() map[Ref][]Write {
		owners := map[Ref][]Write{}
		for _, write := range r.program.FieldWrites(key) {
			owner := r.resolve(write.File, write.Target.(*parse.Index).Object)
			owners[owner] = append(owners[owner], write)
		}
		return owners
	})
}

// agreed returns the one value of a place that starts as first and then has writes.
func (r *resolver) agreed(first Ref, writes []Write) Ref {
	const mostWrites = 8
	if len(writes) > mostWrites {
		return Ref{}
	}
	value := first
	for _, write := range writes {
		written, isDefault := withoutOwnDefault(write)
		if isDefault && value != (Ref{}) {
			continue
		}
		next := r.resolve(write.File, written)
		switch {
		case next == (Ref{}):
			return Ref{}
		case value == (Ref{}), value == first && first.Decl != nil && next.Decl == nil && len(writes) == 1:
			value = next // a script may replace what the host declares
		case !isSameConstant(value, next):
			return Ref{}
		}
	}
	return value
}

// withoutOwnDefault gives the b of "a = a or b".
func withoutOwnDefault(write Write) (value parse.Expr, isDefault bool) {
	if or, ok := write.Value.(*parse.Binary); ok && or.Op == parse.Or {
		if name := parse.DottedName(or.Left); name != "" && name == parse.DottedName(write.Target) {
			return or.Right, true
		}
	}
	return write.Value, false
}

// isSameConstant accepts "pi2 = math.pi * 2" at the top of two files.
func isSameConstant(a, b Ref) bool {
	if a == b {
		return true
	}
	switch a.Expr.(type) {
	case *parse.Number, *parse.Binary:
		return b.Expr != nil && a.File != b.File && a.File.Text(a.Expr) == b.File.Text(b.Expr)
	}
	return false
}
