// Package image runs the start of a program when it is compiled, and records what that leaves behind.
//
// Libraries build their classes with factories, copy methods in loops, compute the
// names of modules and test for LuaJIT. No inference sees through all of that, but
// it is over once the module has loaded. So the top-level statements are run in the
// interpreter for as long as they depend on nothing outside and change nothing
// outside. The compiler starts from the tables and closures that they made.
package image

import (
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Image is the state of a program after some of its entry's statements.
type Image struct {
	// Ran has those statements. The others remain to be run, in their order.
	Ran map[parse.Stmt]bool
	// Locals has the values of the variables that they declare.
	Locals  map[*parse.Variable]Value
	Globals map[string]Value
	Modules map[*parse.File]Value
	// Result is what the entry returns, if all of it has run.
	Result *Value
	// Texts has the code that was given to load, with its name in messages.
	Texts []File
	// Unset lists the globals that the image is right for only if the host leaves them nil.
	Unset []string
}

// A File is a chunk with its name in messages.
type File struct {
	*parse.File
	Name string
}

// A Value is a Lua value. At most one of its parts is set.
type Value struct {
	Scalar   rt.Value
	Table    *Table
	Closure  *Closure
	Standard string // the dotted name of a part of the standard library
}

// A Table is a table of the image.
type Table struct {
	File    *parse.File // where it was made, if by a constructor
	Node    *parse.Table
	Entries []Entry // in the order of pairs
	Length  int     // how many of them are the items from 1 on
	Meta    *Table
	Index   int // among the image's tables
}

// An Entry is a key with its value.
type Entry struct{ Key, Value Value }

// A Closure is a Lua function of the image.
type Closure struct {
	File *parse.File
	Node *parse.Function
	// Upvalues is in the order of the node's. It is nil for a top-level local of the entry.
	Upvalues []*Upvalue
}

// An Upvalue is a variable that closures share.
type Upvalue struct {
	Variable *parse.Variable
	Value    Value
}

// Field returns the value under a name, without metamethods.
func (t *Table) Field(name string) (Value, bool) {
	for _, entry := range t.Entries[t.Length:] {
		if entry.Key.Scalar.IsText(name) {
			return entry.Value, true
		}
	}
	return Value{}, false
}
