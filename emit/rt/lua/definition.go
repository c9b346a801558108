package lua

import (
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A Definition says where and how a Lua function is written, for the debug library.
type Definition struct {
	Source      string // "@" and a file's name, "=" and a label, or the text that was loaded
	ShortSource string // as messages give it
	IsLoaded    bool   // at run time, and so no file of the program
	// FirstLine and LastLine are 0 for a main chunk.
	FirstLine, LastLine int
	Parameters          int
	ParameterNames      []string // nil if not known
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

// A Local is a variable of a call in progress.
type Local struct {
	Name string
	Cell *Value
}

// A scope is the locals that a function has shown.
type scope struct {
	function *Function
	locals   []Local
}

// ShowLocals lets the debug library reach the locals of the running function.
func (s *CallStack) ShowLocals(locals []Local) {
	depth := s.depthOf(0)
	if missing := depth + 1 - len(s.scopes); missing > 0 {
		s.scopes = append(s.scopes, make([]scope, missing)...)
	}
	s.scopes[depth] = scope{s.frames[depth].Function, locals}
}

// Locals returns what the call at a level has shown, if anything.
func (s *CallStack) Locals(level int64) (locals []Local, isShown bool) {
	depth := s.depthOf(level)
	if depth < 0 || depth >= len(s.scopes) || s.scopes[depth].function == nil || s.scopes[depth].function != s.frames[depth].Function {
		return nil, false
	}
	return s.scopes[depth].locals, true
}

// depthOf returns the index of the frame at a level, or -1.
func (s *CallStack) depthOf(level int64) int {
	call, depth := s.Level(level), s.depth-1
	for depth >= 0 && &s.frames[depth] != call {
		depth--
	}
	return depth
}

// SetMetatableOf sets the metatable of a table or a userdata, or else that which all values of the type share.
func (l *State) SetMetatableOf(v Value, meta *Table) {
	switch kind := v.Kind(); kind {
	case KindTable:
		v.AsTable().SetMetatable(meta)
	case KindUserdata:
		(*userdata)(v.p).meta = meta
	case KindString:
		l.StringMeta = meta
	case KindInt, KindFloat:
		l.sharedMeta[KindInt], l.sharedMeta[KindFloat] = meta, meta
	default:
		l.sharedMeta[kind] = meta
	}
}

// WeighAs counts so many bytes towards the limit on memory, for as long as owner lives.
func WeighAs[T any](l *State, owner *T, bytes int) {
	if l.meter != nil {
		l.weigh(unsafe.Pointer(owner), bytes)
	}
}
