// Package ir is the lowered form of a program: typed, structured, and close to
// Go, with the order of evaluation and all boxing explicit. Declarations carry
// the Lua names as hints; the emitter chooses the Go ones.
//
// This package is gimbal's own, and may change in any release.
package ir

// A Program is a Go package to be.
type Program struct {
	Constants []*Const
	Types     []*Type // the named ones
	Fields    []*Var  // of the Script
	Caches    int
	Funcs     []*Func
	// Setup prepares a new Script, and Entry returns the function that loads it.
	// Both are nil if the package needs no Script.
	Setup, Entry *Func
	// Module, if set, is the field that holds the entry's first result.
	Module *Var
	// LoadsSpares is set if the Scripts that serve functions without state must run Entry, for its constants.
	LoadsSpares bool
}

// A Func is a function declaration or literal.
type Func struct {
	Hint     string
	Exported bool
	// Receiver is set for a method of its first parameter. If it needs a Script, Owner is the field that leads to that.
	Receiver bool
	Owner    Expr
	// IsOperator is set for a method that gives way if another has its name.
	IsOperator bool
	// Implements is the interface whose method it is.
	Implements *Type
	// RunsOnce marks a main chunk.
	RunsOnce bool
	// Inlined marks a literal that is a copy of a declared function, for Go to inline.
	Inlined bool
	// IsCold marks a function that is seldom called.
	IsCold bool
	// Framed is set if an error may ask where it was called.
	Framed bool
	// Needs is what it needs besides what its body shows.
	Needs    Effects
	Doc      []string // the Lua comments
	From     string   // "file:line"
	Params   []*Var
	Variadic bool // the last parameter, a slice, is spread
	Results  []*Type
	// NamedResults, if set, are the results, for a deferred call to set.
	NamedResults []*Var
	Body         []Stmt
	// Effects are those of a call. They are only an upper bound until [Finish].
	Effects Effects
	// Source is shared by the copies of one Lua function.
	Source any
	// Members lists the function types of the variables that it may be put in.
	Members []*Type
	// Same is the function that replaces this one, because it has the same code.
	Same *Func
}

// IsMethod reports whether f needs a Script.
func (f *Func) IsMethod() bool {
	return !f.Receiver && (f.Effects&UsesState != 0 || !f.Exported && f.Effects&UsesRuntime != 0)
}

// A Var is a local variable, a parameter or a field of the Script.
type Var struct {
	Hint string
	Type *Type
	// InScript marks a field, and Prepared one that Setup fills and nothing changes.
	InScript, Prepared bool
	// Shared is set if a call can change it.
	Shared bool
	// Temporary marks a result of a call, which may be given the name of the variable that it is copied to.
	Temporary bool
	// Held marks a variable of Lua's whose value must live until its scope ends.
	Held bool
	// IsRuntime marks a parameter that is the runtime's state.
	IsRuntime bool
}

// A Const is a named constant.
type Const struct {
	Hint  string
	Value *Lit
}

// A Label is a place to jump to, or the name of a loop.
type Label struct{ Hint string }

// An Expr is a [*Var], a [*Const], a [*Func] that is declared, or one of the types from [Lit] to [Cache].
type Expr interface{ isExpr() }

type (
	// Lit is an untyped constant: nil, or a bool, int64, float64 or string.
	Lit struct{ Value any }

	// Name is declared by Go, or by one of the packages.
	Name struct {
		Package Package
		Name    string
		Args    []*Type // of a generic function
	}

	// Select is a field of a struct or, with Method, a method.
	Select struct {
		X      Expr
		Field  *Field
		Method string
		Shared bool // it is reached through a pointer
		OnList bool // the method reads or writes an item of a typed list that is likely to be dense
	}

	// Index is an element of an array or a slice.
	Index struct {
		X  Expr
		At int
	}

	// Call has the Effects given, and those of Fun if that is a [*Func].
	Call struct {
		Fun    Expr
		Args   []Expr
		Spread bool
		// Hop marks a tail call that may be one of an endless chain. See [Program.Finish].
		Hop     bool
		Effects Effects
		// Through is the type of Fun, if that is one of the script's functions held as a value.
		Through *Type
	}

	// Binary is X Op Y, in Go's spelling. Rounded marks a float product, which
	// Go must not fuse with an addition.
	Binary struct {
		Op      string
		X, Y    Expr
		Rounded bool
	}

	// Unary is Op X.
	Unary struct {
		Op string
		X  Expr
	}

	// Convert is Type(X).
	Convert struct {
		Type *Type
		X    Expr
	}

	// Composite is a struct with the given Fields, or a slice.
	Composite struct {
		Type   *Type
		Fields []*Field
		Values []Expr
	}

	// Closure is a function literal.
	Closure struct{ Func *Func }

	// Runtime is the script's *rt.State.
	Runtime struct{}

	// Script is the *Script itself.
	Script struct{}

	// Cache is the address of one of the script's rt.Caches.
	Cache struct{ Index int }
)

// A Package qualifies a [Name].
type Package uint8

// The packages that generated code uses.
const (
	Universe Package = iota
	Rt
	Math
)

func (*Var) isExpr()       {}
func (*Const) isExpr()     {}
func (*Func) isExpr()      {}
func (*Lit) isExpr()       {}
func (*Name) isExpr()      {}
func (*Select) isExpr()    {}
func (*Index) isExpr()     {}
func (*Script) isExpr()    {}
func (*Call) isExpr()      {}
func (*Binary) isExpr()    {}
func (*Unary) isExpr()     {}
func (*Convert) isExpr()   {}
func (*Composite) isExpr() {}
func (*Closure) isExpr()   {}
func (*Runtime) isExpr()   {}
func (*Cache) isExpr()     {}

// A Stmt is one of the types from [Declare] to [Comment].
type Stmt interface{ isStmt() }

type (
	// Declare introduces variables, with zero values if there are no Values. A nil one is blank.
	Declare struct {
		Vars   []*Var
		Values []Expr
	}

	// Assign stores in variables and fields. A nil target is blank.
	Assign struct{ Targets, Values []Expr }

	// Do makes a call, or defers it.
	Do struct {
		Call  *Call
		Defer bool
	}

	// If is a branch.
	If struct {
		Cond       Expr
		Then, Else []Stmt
	}

	// For is a loop with any of the three clauses or, with Range, one over an iterator into Init's Vars.
	For struct {
		Label *Label
		Init  *Declare
		Cond  Expr
		Post  *Assign
		Range Expr
		Body  []Stmt
	}

	// Block is a scope.
	Block struct{ Body []Stmt }

	// Return leaves a function.
	Return struct{ Values []Expr }

	// Jump is break, continue or goto, with a label for goto or for an outer loop.
	Jump struct {
		Word  string
		Label *Label
	}

	// Target is where a goto arrives.
	Target struct{ Label *Label }

	// Comment has the lines of a Lua comment.
	Comment struct{ Lines []string }
)

func (*Declare) isStmt() {}
func (*Assign) isStmt()  {}
func (*Do) isStmt()      {}
func (*If) isStmt()      {}
func (*For) isStmt()     {}
func (*Block) isStmt()   {}
func (*Return) isStmt()  {}
func (*Jump) isStmt()    {}
func (*Target) isStmt()  {}
func (*Comment) isStmt() {}
