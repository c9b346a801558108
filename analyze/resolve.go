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
func (p *Program) Resolve(file *parse.File, e parse.Expr) Ref { return p.resolving().resolve(file, e) }

// Field returns what a field of a resolved table always holds.
func (p *Program) Field(table Ref, key string) Ref { return p.resolving().field(table, key) }

// Global returns what a global always holds.
func (p *Program) Global(name string) Ref { return p.resolving().global(name) }

// Callee returns what a call calls, for a method too if its object is known.
func (p *Program) Callee(file *parse.File, call *parse.Call) Ref {
	callee := p.Resolve(file, call.Callee)
	if call.Method != nil {
		return p.Field(callee, call.Method.Value)
	}
	return callee
}

// A resolver remembers its answers. Each is the zero Ref while it is being
// worked out, which ends cycles.
type resolver struct {
	program *Program
	locals  map[*parse.Variable]Ref
	globals map[string]Ref
	fields  map[fieldKey]Ref
	owners  map[string]map[Ref][]Write // the writes to each key, by table
	keyed   map[*parse.Table]map[string]parse.Expr
	modules map[*parse.File]Ref
}

type fieldKey struct {
	table Ref
	key   string
}

func (p *Program) resolving() *resolver {
	if p.resolver == nil {
		p.resolver = &resolver{
			program: p, locals: map[*parse.Variable]Ref{}, globals: map[string]Ref{}, fields: map[fieldKey]Ref{},
			owners: map[string]map[Ref][]Write{}, keyed: map[*parse.Table]map[string]parse.Expr{}, modules: map[*parse.File]Ref{},
		}
	}
	return p.resolver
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
			return r.local(e.Var)
		} else if e.Env != nil {
			return Ref{}
		}
		return r.global(e.Name)
	case *parse.Index:
		key, named := e.FieldName()
		if !named {
			return Ref{}
		} else if isGlobalTable(e.Object) {
			return r.global(key)
		}
		return r.field(r.resolve(file, e.Object), key)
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

func (r *resolver) local(variable *parse.Variable) Ref {
	declaration, isLocal := variable.Statement.(*parse.Local)
	assignedLater := isLocal && len(declaration.Values) == 0 && variable.Writes == 1
	if !assignedLater && (variable.Init == nil || variable.Writes > 0) {
		return Ref{}
	}
	return remember(r.locals, variable, func() Ref {
		file := r.program.FileOf(variable.Owner)
		if file == nil {
			return Ref{}
		} else if writes := r.program.LocalWrites(file, variable); assignedLater && len(writes) == 1 {
			return r.resolve(file, writes[0].Value)
		}
		return r.resolve(file, variable.Init)
	})
}

func (r *resolver) global(name string) Ref {
	return remember(r.globals, name, func() Ref {
		var declared Ref
		if decl := r.program.Profile.Globals.Field(name); decl != nil {
			declared = Ref{Decl: decl, Path: name}
		}
		r.globals[name] = declared // for "math = math"
		return r.agreed(declared, r.program.GlobalWrites(name))
	})
}

func (r *resolver) field(table Ref, key string) Ref {
	if table == (Ref{}) {
		return Ref{}
	}
	return remember(r.fields, fieldKey{table, key}, func() Ref {
		var first Ref
		if decl := table.Decl.Field(key); decl != nil {
			first = Ref{Decl: decl, Path: table.Path + "." + key}
		} else if constructor, ok := table.Expr.(*parse.Table); ok {
			first = r.resolve(table.File, r.fieldsOf(constructor)[key])
			if first == (Ref{}) && r.fieldsOf(constructor)[key] != nil {
				return Ref{}
			}
		}
		owners := r.ownersOf(key)
		value := r.agreed(first, owners[table])
		// A write through self or a parameter may reach this table too, though hardly to replace a function.
		if _, isTable := value.Expr.(*parse.Table); len(owners[Ref{}]) > 0 && value.Decl == nil && value.Function() == nil && !isTable {
			return Ref{}
		}
		return value
	})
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
