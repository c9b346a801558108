package stdlib

import (
	"path"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// An activation is what is known of a function, and of its call if it is running.
type activation struct {
	lua.Definition
	function       *lua.Function // nil for a direct call in typed code
	what           string        // "Lua", "main" or "C"
	line           int           // that it has reached, or -1
	name, nameKind string        // as its caller spells it
}

var builtinDefinition = lua.Definition{Source: "=[C]", ShortSource: "[C]", FirstLine: -1, LastLine: -1, IsVararg: true}

func describeFunction(fn *lua.Function) activation {
	a := activation{function: fn, what: "Lua", line: -1, Definition: lua.Definition{Source: "=?", ShortSource: "?"}}
	switch {
	case fn == nil:
	case fn.Builtin != nil:
		a.Definition, a.what = builtinDefinition, "C"
	case fn.Definition != nil && fn.Definition.FirstLine == 0:
		a.Definition, a.what = *fn.Definition, "main"
	case fn.Definition != nil:
		a.Definition = *fn.Definition
	}
	return a
}

// activation describes the call at a level of the stack, if there is one.
func (in inspected) activation(l *lua.State, level int64) (activation, bool) {
	call := in.stack.Level(level)
	if call == nil {
		// Lua's own interpreter is a C function below the main chunk, and scripts count on it.
		isHost := level > 0 && in.stack.Level(level-1) != nil && in.thread == l.MainThread
		return activation{Definition: builtinDefinition, what: "C", line: -1}, isHost
	}
	a := describeFunction(call.Function)
	if kind, name, ok := strings.Cut(call.CalledAt().Operand(0), " '"); ok {
		a.nameKind, a.name = kind, strings.TrimSuffix(name, "'")
	}
	if file, line := in.stack.Where(level).FileAndLine(); line > 0 && a.what != "C" {
		a.line = line
		if a.Source == "=?" {
			a.Source, a.ShortSource = "@"+file, file
		}
	}
	return a, true
}

// subject finds the function, or the level, that is the first argument.
func (in inspected) subject(l *lua.State, n int) (activation, bool) {
	if in.args[0].IsFunction() {
		return describeFunction(in.args[0].AsFunction()), true
	}
	if _, ok := l.ToNumber(in.args[0]); !ok && l.Dialect() < core.Lua53 {
		panic(l.ArgError(in.position, "function or level expected"))
	}
	return in.activation(l, l.CheckInt(in.args[0], in.position, n))
}

// sources name a file of the program from the working folder, as scripts find their own folder by that.
func (a activation) sources(l *lua.State) (source, short string) {
	name, isFile := strings.CutPrefix(a.Source, "@")
	if !isFile || a.IsLoaded || path.IsAbs(name) {
		return a.Source, a.ShortSource
	}
	source = "@" + path.Join(own(l).chunks.folder, name)
	return source, shortSource(l.Dialect(), source)
}

func (a activation) functionValue() lua.Value {
	if a.function == nil {
		return lua.Value{}
	}
	return a.function.Box()
}

func (a activation) countUpvalues() (count int) {
	for ; a.Upvalue != nil; count++ {
		if _, cell := a.Upvalue(a.function, count); cell == nil {
			break
		}
	}
	return count
}

func debugGetInfo(l *lua.State, n int, first, second, third, _ lua.Value) (lua.Value, int) {
	in := inspect(l, first, second, third)
	options := l.OptString(in.args[1], in.position+1, "flnSrtu")
	a, ok := in.subject(l, n)
	if !ok {
		return lua.Value{}, 1
	}
	info := lua.NewTable()
	number := func(name string, i int) { info.SetField(name, l.Whole(int64(i))) }
	text := func(name, s string) { info.SetField(name, lua.String(s)) }
	for _, option := range options {
		switch option {
		case 'S':
			source, short := a.sources(l)
			text("source", source)
			text("short_src", short)
			text("what", a.what)
			number("linedefined", a.FirstLine)
			number("lastlinedefined", a.LastLine)
		case 'l':
			number("currentline", a.line)
		case 'n':
			if text("namewhat", a.nameKind); a.name != "" {
				text("name", a.name)
			}
		case 'f':
			info.SetField("func", a.functionValue())
		case 'u':
			if number("nups", a.countUpvalues()); l.Dialect() != core.Lua51 {
				number("nparams", a.Parameters)
				info.SetField("isvararg", lua.Bool(a.IsVararg))
			}
		case 't':
			if l.Dialect() >= core.Lua52 {
				info.SetField("istailcall", lua.False)
			}
		case 'r':
			if l.Dialect() >= core.Lua54 { // they are other than 0 only within a hook
				number("ftransfer", 0)
				number("ntransfer", 0)
			}
		case 'L':
		default:
			panic(l.ArgError(in.position+1, "invalid option"))
		}
	}
	return info.Box(), 1
}

// debugInfo is Luau's form of debug.getinfo, which gives a result for each option.
func debugInfo(l *lua.State, n int, first, second, third, _ lua.Value) (lua.Value, int) {
	in := inspect(l, first, second, third)
	options := l.CheckString(in.args[1], in.position+1, n)
	a, ok := in.subject(l, n)
	if !ok {
		return lua.Value{}, 0
	}
	if in.args[0].IsFunction() {
		a.line = a.FirstLine
	}
	var results []lua.Value
	for _, option := range options {
		switch option {
		case 's':
			results = append(results, lua.String(a.ShortSource))
		case 'l':
			results = append(results, l.Whole(int64(a.line)))
		case 'n':
			results = append(results, lua.String(a.name))
		case 'f':
			results = append(results, a.functionValue())
		case 'a':
			results = append(results, l.Whole(int64(a.Parameters)), lua.Bool(a.IsVararg))
		default:
			panic(l.ArgError(in.position+1, "invalid option"))
		}
	}
	return l.ReturnList(results)
}
