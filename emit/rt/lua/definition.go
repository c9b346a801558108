package lua

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// A Definition says where and how a Lua function is written, for the debug library.
type Definition struct {
	Source      string // "@" and a file's name, "=" and a label, or the text that was loaded
	ShortSource string // as messages give it
	// FirstLine and LastLine are 0 for a main chunk.
	FirstLine, LastLine int
	Parameters          int
	IsVararg            bool

	// Upvalue returns the name of upvalue i, counted from 0, and where the function
	// keeps its cell, which is nil past the last. Only the interpreter offers it.
	Upvalue func(fn *Function, i int) (name string, cell **Value)
}

// Described gives a new closure its definition, and returns it.
func Described(closure Value, file string, firstLine, lastLine, parameters int, isVararg bool) Value {
	closure.AsFunction().Definition = &Definition{
		Source: "@" + file, ShortSource: file, FirstLine: firstLine, LastLine: lastLine, Parameters: parameters, IsVararg: isVararg,
	}
	return closure
}

// CalledAt returns where a call was made.
func (f *frame) CalledAt() core.Site { return f.at }
