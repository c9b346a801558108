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
	names   names
	turn    uint32  // changes whenever the host may have run
	fetched int     // see tableOf
	cursors [16]int // where traversals are, among the keys of tables with some addresses
	moving  []move  // the tables that have yet to be filled
}

// Load runs a compiled module for state, and returns it as a loader must. It is
// given the names of the modules that are compiled into it.
func Load[S Script](state *gopher.LState, modules []string, newScript func(...lua.Option) (S, error)) int {
	b := &bridge{state: state, links: links{recent: &recentHolder{}}}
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
	for _, name := range slices.Concat(lua.OutwardGlobals, []string{"arg", "_G"}) {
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
	l, returned := b.script, false
	mark := l.Mark()
	defer func() {
		if !returned { // which spares the usual call a recover
			b.rethrow(recover(), mark)
		}
	}()
	args := arguments(state)
	var few [4]lua.Value
	room := few[:]
	if len(args) > len(few) {
		room = l.ResultRoom(len(args)) // free until the call returns
	}
	for i, arg := range args {
		if number, ok := arg.(gopher.LNumber); ok {
			room[i] = lua.Float(float64(number))
		} else {
			room[i] = b.toScript(arg)
		}
	}
	var first lua.Value
	if len(args) > len(few) {
		first = l.CallList("", function, l.ResultRoom(len(args)))
	} else {
		first = l.Call("", function, len(args), few[0], few[1], few[2], few[3])
	}
	results := l.Results(first)
	for _, result := range results {
		if result.IsFloat() {
			state.Push(b.numbers.box(result.AsFloat()))
		} else {
			state.Push(b.toHost(result))
		}
	}
	returned = true
	return len(results)
}

// rethrow unwinds the script from a panic, and raises its error in the host.
func (b *bridge) rethrow(cause any, mark lua.Mark) {
	if cause == nil {
		return // runtime.Goexit
	}
	var err error
	func() {
		defer b.script.Recover(mark, &err)
		panic(cause)
	}()
	b.raise(err)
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
