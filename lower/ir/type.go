package ir

import (
	"fmt"
	"strings"
)

// A Kind is a sort of Go type.
type Kind uint8

// The kinds.
const (
	Basic    Kind = iota // Name, which Go declares
	Library              // Name[Args...], which the runtime declares
	Struct               // named; Fields
	Pointer              // *Args[0]
	Slice                // []Args[0]
	Function             // func(Args...) (Results...); named if it has a Name
	Array                // [Length]Args[0]
	Map                  // map[Args[0]]Args[1]
	// Interface is named, and has the one method Fields[0], which gives that field's type.
	Interface
)

// A Type is a Go type. Equal types are one pointer if they come from one [Types].
type Type struct {
	Kind          Kind
	Name          string
	Args, Results []*Type
	Fields        []*Field
	Length        int
	Variadic      bool // the last of a function's Args, a slice, is spread
	// Others are names that would also do, if another declaration has taken Name.
	Others []string
	Doc    string // ends the sentence that the name begins
}

// A Field is a member of a struct. The Hint of a struct of the runtime is its name.
type Field struct {
	Hint  string
	Type  *Type
	Exact bool
	// Hidden marks one that stays unexported in an exported type, and Embedded one that is only a type.
	Hidden, Embedded bool
}

// The types that need no table.
var (
	Bool    = &Type{Kind: Basic, Name: "bool"}
	Int     = &Type{Kind: Basic, Name: "int"}
	Int64   = &Type{Kind: Basic, Name: "int64"}
	Uint64  = &Type{Kind: Basic, Name: "uint64"}
	Float64 = &Type{Kind: Basic, Name: "float64"}
	String  = &Type{Kind: Basic, Name: "string"}
	Error   = &Type{Kind: Basic, Name: "error"}
	Unit    = &Type{Kind: Basic, Name: "struct{}"}
	Value   = &Type{Kind: Library, Name: "Value"}
	Num     = &Type{Kind: Library, Name: "Num"}
	Values  = &Type{Kind: Slice, Args: []*Type{Value}}
	State   = &Type{Kind: Pointer, Args: []*Type{{Kind: Library, Name: "State"}}}
)

// Types makes each type once.
type Types struct {
	known map[string]*Type
	Named []*Type
}

// Intern returns the type that equals t. Structs with the same fields are equal, whatever their names.
func (types *Types) Intern(t Type) *Type {
	var key strings.Builder
	if t.Kind != Struct {
		key.WriteString(t.Name)
	}
	fmt.Fprint(&key, t.Kind, len(t.Args), t.Length)
	for _, part := range append(t.Args[:len(t.Args):len(t.Args)], t.Results...) {
		fmt.Fprintf(&key, " %p", part)
	}
	for _, field := range t.Fields {
		fmt.Fprintf(&key, " %q %p %t", field.Hint, field.Type, field.Hidden)
	}
	if types.known == nil {
		types.known = map[string]*Type{}
	}
	known := types.known[key.String()]
	if known == nil {
		known, types.known[key.String()] = &t, &t
		if t.Kind == Struct {
			types.Named = append(types.Named, known)
		}
	}
	if t.Name != known.Name {
		known.Others = append(known.Others, t.Name)
	}
	return known
}

// Declare returns a new named type, whose parts may refer to it.
func (types *Types) Declare(kind Kind, name string) *Type {
	t := &Type{Kind: kind, Name: name}
	types.Named = append(types.Named, t)
	return t
}

// Of returns a pointer or a slice type.
func (types *Types) Of(kind Kind, element *Type) *Type {
	if kind == Slice && element == Value {
		return Values
	}
	return types.Intern(Type{Kind: kind, Args: []*Type{element}})
}

// Generic returns an instance of a type of the runtime.
func (types *Types) Generic(name string, args ...*Type) *Type {
	return types.Intern(Type{Kind: Library, Name: name, Args: args})
}

// Visit calls visit on t and, unless that returns false, on the types that it is made of.
func (t *Type) Visit(visit func(*Type) bool) {
	if t == nil || !visit(t) {
		return
	}
	for _, part := range t.Args {
		part.Visit(visit)
	}
	for _, part := range t.Results {
		part.Visit(visit)
	}
	for _, field := range t.Fields {
		field.Type.Visit(visit)
	}
}
