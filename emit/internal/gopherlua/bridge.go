// Package gopherlua joins a compiled module to a gopher-lua state. It is written
// out beside generated code, whose Loader is its only user.
//
// A table that both sides can reach lives in the host, and the script works on it
// in place. One that the script made moves there when it first crosses.
package gopherlua

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	gopher "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A Script is the type that gimbal generates for a module.
type Script interface{ Module() lua.Value }

type bridge struct {
	state  *gopher.LState // the coroutine that called last
	script *lua.State
	ctx    context.Context // the host's, which the script has been given

	links
	numbers numbers
	turn    uint32 // changes whenever the host may have run
	moving  []move // the tables that have yet to be filled
}

// Load runs a compiled module for state, and returns it as a loader must. It is
// given the names of the modules that are compiled into it.
func Load[S Script](state *gopher.LState, modules []string, newScript func(...lua.Option) (S, error)) int {
	b := &bridge{state: state, links: links{recent: new(atomic.Pointer[recentLinks])}}
	name := state.OptString(1, "")
	var standard []string
	script, err := newScript(lua.WithArgs(name, name), lua.WithSetup(func(host *lua.Host) {
		b.script = lua.StateOf(host)
		standard = b.start(modules)
	}))
	if err != nil {
		return b.raise(err)
	}
	// The function module sets globals and package.loaded raw.
	for key, v := range b.script.GlobalTable.All() {
		if !slices.Contains(standard, key.String()) {
			state.G.Global.RawSet(b.toHost(key), b.toHost(v))
		}
	}
	module := script.Module()
	if module.IsNil() {
		module = b.script.Loaded.Field(name)
	}
	state.Push(b.toHost(module))
	return 1
}

// start leaves the script its own standard library, which is quicker, but has it find and
// put all other names in the host's tables. It returns the globals that are its own.
func (b *bridge) start(modules []string) (standard []string) {
	l, hostGlobals := b.script, b.state.G.Global
	l.MovesTables = true
	b.enter(b.state)
	for _, name := range []string{"print", "io", "os", "arg", "_G"} { // these reach outside
		l.GlobalTable.SetField(name, lua.Nil)
	}
	b.extend(l.GlobalTable, hostGlobals)
	for _, name := range []string{"string", "table", "math"} {
		if library, ok := hostGlobals.RawGetString(name).(*gopher.LTable); ok {
			b.extend(l.GlobalTable.Field(name).Table(), library)
		}
	}
	require := l.GlobalTable.Field("require")
	l.GlobalTable.SetField("require", lua.Func(func(args []lua.Value) ([]lua.Value, error) {
		if name, _ := lua.At(args, 0).Text(); slices.Contains(modules, name) || l.GlobalTable.Field(name).IsTable() {
			return l.Host().Call(require, args...)
		}
		return l.Host().Call(b.toScript(b.state.GetGlobal("require")), args...)
	}))
	for key := range l.GlobalTable.All() {
		standard = append(standard, key.String())
	}
	return standard
}

// extend makes one of the script's standard tables fall back on the host's, and stand for that when it crosses.
func (b *bridge) extend(own *lua.Table, hosts *gopher.LTable) {
	meta, fallback := lua.NewTable(), b.toScript(hosts)
	meta.Define(b.script, "__index", fallback)
	meta.Define(b.script, "__newindex", fallback)
	own.SetMetatable(meta)
	b.libraries = append(b.libraries, library{own, hosts})
}

// enter begins a call from the host.
func (b *bridge) enter(state *gopher.LState) {
	b.state = state
	if b.turn++; state.Context() != b.ctx {
		b.followContext()
	}
}

func (b *bridge) followContext() {
	b.ctx = b.state.Context()
	_ = b.script.Host().SetContext(b.ctx) // a module that is not interruptible runs to its end
}

// callScript calls a compiled function for the host.
func (b *bridge) callScript(state *gopher.LState, function lua.Value) int {
	b.enter(state)
	count, err := b.tryScript(state, function)
	if err != nil {
		return b.raise(err)
	}
	return count
}

func (b *bridge) tryScript(state *gopher.LState, function lua.Value) (count int, err error) {
	l := b.script
	defer l.Recover(l.Mark(), &err)
	var first lua.Value
	switch n := state.GetTop(); n {
	case 1:
		first = l.Call1("", function, b.argument(1))
	case 2:
		first = l.Call2("", function, b.argument(1), b.argument(2))
	case 3:
		first = l.Call3("", function, b.argument(1), b.argument(2), b.argument(3))
	case 4:
		first = l.Call4("", function, b.argument(1), b.argument(2), b.argument(3), b.argument(4))
	default:
		args := l.ResultRoom(n) // free until the call returns
		for i := range args {
			args[i] = b.argument(i + 1)
		}
		first = l.CallList("", function, args)
	}
	results := l.Results(first)
	for _, result := range results {
		state.Push(b.toHost(result))
	}
	return len(results), nil
}

func (b *bridge) argument(i int) lua.Value {
	arg := b.state.Get(i)
	if number, ok := arg.(gopher.LNumber); ok {
		return lua.Float(float64(number))
	}
	return b.toScript(arg)
}

// raise hands the script's error to the host.
func (b *bridge) raise(err error) int {
	var thrown gopher.LValue = gopher.LString(err.Error())
	if failure, ok := errors.AsType[*lua.Error](err); ok {
		thrown = b.toHost(failure.Value())
	}
	b.state.Error(thrown, 0)
	return 0
}

var hostFunction = &lua.Builtin{Name: "?"}

// callHost calls an interpreted or a Go function for the script.
func (b *bridge) callHost(function gopher.LValue, args []lua.Value) (lua.Value, int) {
	l, state := b.script, b.state
	base := state.GetTop()
	state.Push(function)
	for _, arg := range args {
		state.Push(b.toHost(arg))
	}
	l.Barriers++
	err := state.PCall(len(args), gopher.MultRet, nil)
	l.Barriers--
	b.enter(state)
	if failure, ok := err.(*gopher.ApiError); ok {
		l.Throw(b.toScript(failure.Object))
	}
	results := l.ResultRoom(state.GetTop() - base)
	for i := range results {
		results[i] = b.toScript(state.Get(base + 1 + i))
	}
	state.SetTop(base)
	return l.ReturnRoom(len(results))
}
