package kinds

import (
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A Set holds the kinds of value that an expression may have.
type Set uint16

// The kinds. In a dialect without integers, they still tell how a number was written.
const (
	Nil Set = 1 << iota
	False
	True
	Integer
	Float
	String
	Function
	Table
	Object // the host's

	Boolean = False | True
	Number  = Integer | Float
	Falsy   = Nil | False
	Any     = Object<<1 - 1
)

// Only reports whether a value certainly has one of some kinds.
func (s Set) Only(kinds Set) bool { return s != 0 && s&^kinds == 0 }

// May reports whether a value may have one of some kinds.
func (s Set) May(kinds Set) bool { return s&kinds != 0 }

var luaTypes = []struct {
	kinds         Set
	name, wording string
}{
	{Boolean, "boolean", "a boolean"}, {Number, "number", "a number"}, {String, "string", "a string"},
	{Function, "function", "a function"}, {Table, "table", "a table"}, {Object, "userdata", "an object"}, {Nil, "nil", "nil"},
}

// String words the set for a sentence, as in "a number or nil".
func (s Set) String() string {
	var words []string
	for _, typ := range luaTypes {
		if s.May(typ.kinds) {
			words = append(words, typ.wording)
		}
	}
	return strings.Join(words, " or ")
}

// TypeName returns what type() gives for every kind in the set, or "".
func (s Set) TypeName() string {
	for _, typ := range luaTypes {
		if s.Only(typ.kinds) {
			return typ.name
		}
	}
	return ""
}

// Widened adds the kinds that share a type with those in the set.
func (s Set) Widened() Set {
	for _, both := range []Set{Boolean, Number, Table | Object} {
		if s.May(both) {
			s |= both
		}
	}
	return s
}

// Declared returns the kinds that a profile or an annotation allows.
func Declared(decl *profile.Value) Set {
	if decl == nil || len(decl.Types) == 0 {
		return Any
	}
	var s Set
	for _, name := range decl.Types {
		s |= named(name, decl)
	}
	if decl.Optional {
		s |= Nil
	}
	return s
}

func named(name string, decl *profile.Value) Set {
	if name == "integer" {
		return Integer
	}
	for _, typ := range luaTypes {
		if typ.name == name {
			return typ.kinds.Widened()
		}
	}
	if decl.Class != nil && decl.Class.Name == name {
		return Table | Object
	}
	return Any // an alias or a class that is declared elsewhere
}
