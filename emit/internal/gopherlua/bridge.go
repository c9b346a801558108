// Package gopherlua joins a compiled module to a gopher-lua state. It is written
// out beside generated code, whose Loader is its only user.
//
// Each side keeps its own copy of a table. Whenever control crosses, the two
// copies of every table that can be reached from the arguments, the results, the
// module or its globals are merged, so both sides see changes and identity holds.
package gopherlua

import (
	"errors"
	"slices"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt"
	rtlua "github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A Script is the type that gimbal generates for a module.
type Script interface{ Module() rt.Value }

// fromHost lists the standard names for which the host's version is used, since they reach outside.
var fromHost = []string{"print", "io", "os"}

type bridge struct {
	state  *lua.LState // the coroutine that called last
	script *rt.Host
	module rt.Value

	globals []*global
	tables  tables
	links   map[any]weak.Pointer[link]
	crowded int // the number of links and tables at which dead ones are dropped
}

// A global is shared by both sides.
type global struct {
	name string
	last rt.Value // what both last agreed on
}

// Load runs a compiled module for state, and returns it as a loader must. It is
// given the globals that the module mentions, and the modules compiled into it.
func Load[S Script](state *lua.LState, globals, modules []string, newScript func(...rt.Option) (S, error)) int {
	b := &bridge{state: state, links: map[any]weak.Pointer[link]{}, tables: newTables()}
	name := state.OptString(1, "")
	script, err := newScript(rt.WithArgs(name, name), rt.WithSetup(func(host *rt.Host) { b.start(host, globals, modules) }))
	if err != nil {
		return b.finish(state, nil, err)
	}
	b.module = script.Module()
	return b.finish(state, []rt.Value{b.module}, nil)
}

func (b *bridge) start(script *rt.Host, globals, modules []string) {
	b.script = script
	script.SetGlobal("arg", rt.Nil)
	for _, name := range globals {
		if own := script.Global(name); own.IsNil() || slices.Contains(fromHost, name) {
			b.globals = append(b.globals, &global{name, own})
		}
	}
	require := script.Global("require")
	script.SetGlobal("require", rt.Func(func(args []rt.Value) ([]rt.Value, error) {
		name, _ := rtlua.At(args, 0).Text()
		if library := script.Global(name); slices.Contains(modules, name) || library.IsTable() && !b.shares(name) {
			return script.Call(require, args...)
		}
		return b.callHost(b.state.GetGlobal("require"), args)
	}))
	b.merge()
}

func (b *bridge) shares(name string) bool {
	return slices.ContainsFunc(b.globals, func(g *global) bool { return g.name == name })
}

// callScript calls a compiled function for the host.
func (b *bridge) callScript(state *lua.LState, function rt.Value) int {
	defer func(outer *lua.LState) { b.state = outer }(b.state)
	b.state = state
	args := make([]rt.Value, state.GetTop())
	for i := range args {
		args[i] = b.toScript(state.Get(i + 1))
	}
	b.merge()
	results, err := b.script.Call(function, args...)
	b.revisit(args)
	return b.finish(state, results, err)
}

// finish hands results, or an error, to the host.
func (b *bridge) finish(state *lua.LState, results []rt.Value, err error) int {
	if err == nil {
		for _, result := range results {
			state.Push(b.toHost(result))
		}
		b.merge()
		return len(results)
	}
	var thrown lua.LValue = lua.LString(err.Error())
	if failure, ok := errors.AsType[*rt.Error](err); ok {
		thrown = b.toHost(failure.Value())
	}
	b.merge()
	state.Error(thrown, 0)
	return 0
}

// callHost calls an interpreted or a Go function for the script.
func (b *bridge) callHost(function lua.LValue, args []rt.Value) ([]rt.Value, error) {
	state := b.state
	base := state.GetTop()
	defer state.SetTop(base)
	state.Push(function)
	for _, arg := range args {
		state.Push(b.toHost(arg))
	}
	b.merge()
	err := state.PCall(len(args), lua.MultRet, nil)
	b.revisit(args)
	if failure, ok := errors.AsType[*lua.ApiError](err); ok {
		thrown := b.toScript(failure.Object)
		b.merge()
		return nil, rt.ErrorValue(thrown)
	}
	results := make([]rt.Value, state.GetTop()-base)
	for i := range results {
		results[i] = b.toScript(state.Get(base + 1 + i))
	}
	b.merge()
	return results, err
}

// revisit has the next merge include arguments, which the callee may have changed.
func (b *bridge) revisit(args []rt.Value) {
	for _, arg := range args {
		if arg.IsTable() {
			b.toHost(arg)
		}
	}
}

// merge brings both sides up to date.
func (b *bridge) merge() {
	if b.module.IsTable() {
		b.toHost(b.module)
	}
	for _, g := range b.globals {
		if own := b.script.Global(g.name); !same(own, g.last) {
			g.last = own
			b.state.SetGlobal(g.name, b.toHost(own))
		} else if hosts := b.toScript(b.state.GetGlobal(g.name)); !same(hosts, g.last) {
			g.last = hosts
			b.script.SetGlobal(g.name, hosts)
		}
	}
	for i := 0; i < len(b.tables.due); i++ {
		b.mergeTable(b.tables.due[i])
	}
	for _, due := range b.tables.due {
		due.pair.isDue = false
	}
	clear(b.tables.due)
	b.tables.due = b.tables.due[:0]
	b.dropDead()
}
