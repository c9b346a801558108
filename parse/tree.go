package parse

import "strings"

// A Span is a range of bytes in a script's code. End is exclusive.
type Span struct{ Start, End int }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// A Node is an expression, a statement or a block.
type Node interface {
	Span() Span
	// ID is unique within a file and below its NodeCount, to index side tables.
	ID() int
}

// An Expr is one of the pointer types from [Nil] to [BadExpr].
type Expr interface {
	Node
	isExpr()
}

// A Stmt is one of the pointer types from [Local] to [BadStmt].
type Stmt interface {
	Node
	isStmt()
}

type node struct{ start, end, id int32 }

func (n *node) Span() Span { return Span{int(n.start), int(n.end)} }
func (n *node) ID() int    { return int(n.id) }

type expr struct{ node }

func (*expr) isExpr() {}

type stmt struct{ node }

func (*stmt) isStmt() {}

// A Variable is a local, a parameter or a loop variable. All its uses share it.
type Variable struct {
	Name      string
	Decl      *Name     // for an implicit self, an empty name at the parameter list
	Owner     *Function // the function that declares it
	Statement Stmt      // the declaring statement; nil for a parameter
	// Init is the expression written for it in a local statement. It is nil if
	// there is none, and for the names after the first that one call fills.
	Init     Expr
	Index    int  // its place in File.Variables
	Reads    int  // how many names read it
	Writes   int  // how many names assign to it after its declaration
	Captured bool // an inner function uses it
	InType   bool // a Luau type mentions it
	Const    bool // it cannot be assigned
	Close    bool // declared <close>
}

type (
	// Nil is the literal nil.
	Nil struct{ expr }

	// Bool is true or false.
	Bool struct {
		expr
		Value bool
	}

	// Number is a numeral. Float is always set; in a dialect with integers,
	// IsInt tells that it is one, with the value Int.
	Number struct {
		expr
		IsInt bool
		// Foreign marks a number whose value Lua code cannot see as written:
		// LuaJIT's 1LL and 2i, and FiveM's `hash`.
		Foreign bool
		Int     int64
		Float   float64
	}

	// String is a string literal with its escapes decoded, or the name in
	// a.name, a:name() or {name = v}.
	String struct {
		expr
		Value string
	}

	// Vararg is "...".
	Vararg struct{ expr }

	// Name declares, reads or assigns a variable.
	Name struct {
		expr
		// Global numbers the names of the file's globals from 1, to index side tables. It is 0 for a local.
		Global int32
		Name   string
		Var    *Variable // nil for a global
		Env    *Variable // for a global: the local named _ENV that holds it, if any
	}

	// Index is Object[Key] or, with Dot, Object.Key where Key is a *String.
	Index struct {
		expr
		Dot    bool
		Safe   bool // FiveM's ?. and ?[
		Object Expr
		Key    Expr
	}

	// Call is Callee(Args) or, with Method, Callee:Method(Args).
	Call struct {
		expr
		Callee Expr
		Method *String
		Args   []Expr
	}

	// Function is a function body. A file's main chunk is one too.
	Function struct {
		expr
		IsVararg bool
		IsMethod bool // declared with a colon, so Params[0] is the implicit self
		// Name is as declared or assigned, like "wrap" or "Quat:dot"; it may be empty.
		Name     string
		Params   []*Name
		Body     *Block
		Parent   *Function   // nil for the main chunk
		Upvalues []*Variable // the outer locals used by it or by functions within it
	}

	// Table is a table constructor.
	Table struct {
		expr
		Fields []Field
	}

	// Binary is Left Op Right. A long sum is a tree as deep as it has terms.
	Binary struct {
		expr
		Op          Op
		Left, Right Expr
	}

	// Unary is Op Operand.
	Unary struct {
		expr
		Op      Op
		Operand Expr
	}

	// Paren is (Inner), or Luau's Inner :: type. Both keep one value of several.
	Paren struct {
		expr
		Inner Expr
	}

	// IfExpr is Luau's if-then-else expression, or LuaJIT's ?: operator. An elseif nests in Else.
	IfExpr struct {
		expr
		Cond, Then, Else Expr
	}

	// Interpolation is Luau's `text {value}`. Texts has one more item than Values.
	Interpolation struct {
		expr
		Texts  []string
		Values []Expr
	}

	// BadExpr stands where an expression could not be read.
	BadExpr struct{ expr }
)

// A Field is an item of a table constructor. Key is nil for a positional item,
// and a *String for name = value.
type Field struct{ Key, Value Expr }

// A Block is a list of statements with its own scope.
type Block struct {
	node
	Stmts []Stmt
}

type (
	// Local is local Names = Values.
	Local struct {
		stmt
		Names  []*Name
		Values []Expr
	}

	// LocalFunction is local function Name, in whose body Name is visible.
	LocalFunction struct {
		stmt
		Name *Name
		Func *Function
	}

	// Assign is Targets = Values; each target is a *Name or an *Index. The
	// statement "function a.b() end" is an Assign too, with Declares set.
	Assign struct {
		stmt
		Declares bool
		Targets  []Expr
		Values   []Expr
	}

	// CompoundAssign is Target Op= Value, which evaluates Target's parts once.
	CompoundAssign struct {
		stmt
		Op     Op
		Target Expr
		Value  Expr
	}

	// CallStmt is a call whose results are dropped.
	CallStmt struct {
		stmt
		Call *Call
	}

	// Do is do Body end.
	Do struct {
		stmt
		Body *Block
	}

	// While is while Cond do Body end.
	While struct {
		stmt
		Cond Expr
		Body *Block
	}

	// Repeat is repeat Body until Cond; Cond sees Body's locals.
	Repeat struct {
		stmt
		Body *Block
		Cond Expr
	}

	// If has one clause for the if and each elseif. Else may be nil.
	If struct {
		stmt
		Clauses []Clause
		Else    *Block
	}

	// NumericFor is for Name = First, Last, Step do Body end. Step may be nil.
	NumericFor struct {
		stmt
		Name              *Name
		First, Last, Step Expr
		Body              *Block
	}

	// GenericFor is for Names in Values do Body end.
	GenericFor struct {
		stmt
		Names  []*Name
		Values []Expr
		Body   *Block
	}

	// Return is return Values.
	Return struct {
		stmt
		Values []Expr
	}

	// Break leaves the innermost loop.
	Break struct{ stmt }

	// Continue starts the innermost loop's next round, in Luau, GLua and LuaJIT.
	Continue struct{ stmt }

	// Goto jumps to Target, which is nil only in a file with errors.
	Goto struct {
		stmt
		Name   string
		Target *Label
	}

	// Label is ::Name::.
	Label struct {
		stmt
		Used bool // some goto jumps here
		Name string
	}

	// BadStmt stands for text that could not be read, which may have done anything.
	BadStmt struct{ stmt }
)

// A Clause is a condition of an if statement with its block.
type Clause struct {
	Cond Expr
	Body *Block
}

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.Inner
	}
}

// IsMultiValued reports whether e, at the end of a list, may give any number of values.
func IsMultiValued(e Expr) bool {
	switch e.(type) {
	case *Call, *Vararg:
		return true
	}
	return false
}

// FieldName returns the key of a.name or a["name"].
func (e *Index) FieldName() (string, bool) {
	if key, ok := e.Key.(*String); ok {
		return key.Value, true
	}
	return "", false
}

// DottedName spells a name and the fields after it, like "math.pi", or returns "".
func DottedName(e Expr) string {
	const longest = 8
	var parts [longest]string
	for first := longest - 1; first >= 0; first-- {
		switch part := e.(type) {
		case *Name:
			parts[first] = part.Name
			return strings.Join(parts[first:], ".")
		case *Index:
			field, ok := part.FieldName()
			if !ok {
				return ""
			}
			e, parts[first] = part.Object, field
		default:
			return ""
		}
	}
	return ""
}
