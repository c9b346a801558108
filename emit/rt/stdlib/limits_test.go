package stdlib_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

const memoryLimit = 2 << 20

func TestEveryWayToFillMemoryIsStopped(t *testing.T) {
	for _, code := range []string{
		`local t = {} while true do t[#t + 1] = 1 end`,
		`local t = {} for i = 1, 1e9 do t[i + 0.5] = i end`,
		`local t = {} while true do table.insert(t, "x") end`,
		`local t = {} for i = 1, 1e9 do rawset(t, -i, true) end`,
		`local t = setmetatable({}, {__mode = "k"}) for i = 1, 1e9 do t[i] = i end`,
		`local list while true do list = {next = list} end`,
		`local list while true do list = {list} end`,
		`local f while true do local g = f f = function() return g end end`,
		`local s = "x" while true do s = s .. s end`,
		`local s = "" while true do s = s .. "0123456789" end`,
		`local t = {} for i = 1, 100 do t[i] = 0 end for i = 1, 100 do t[i] = ("x"):rep(1e5 // 1) end`,
		`return ("x"):rep(1 << 30)`,
		`local t, s = {}, ("x"):rep(1 << 16) for i = 1, 1 << 14 do t[i] = s end return table.concat(t)`,
		`local s = ("x"):rep(1 << 15) return s:gsub(".", s)`,
		`return string.pack("c1000000000", "")`,
		`table.move(setmetatable({}, {__index = rawlen}), 1, 1 << 40, 1, {})`,
		`local t = {} while true do local co = coroutine.wrap(function() coroutine.yield() end) co() t[#t + 1] = co end`,
		`local function deep() return 1 + deep() end deep()`,
		`while true do pcall(function() local t = {} while true do t[#t + 1] = {} end end) end`,
	} {
		s := newScript(t, parse.Lua54, rt.WithMemory(memoryLimit), rt.WithBudget(50_000_000))
		if _, err := s.try(code); !errors.Is(err, rt.ErrMemory) || !strings.HasSuffix(err.Error(), "memory limit exceeded") {
			t.Errorf("%s: got %v", code, err)
		}
		s.expect(`return #{1, 2} -- is usable after `+code, "2")
	}
}

func TestOnlyWhatAScriptHoldsCountsAgainstIt(t *testing.T) {
	var group sync.WaitGroup
	var hosts [][]byte
	group.Go(func() {
		for range 20 {
			hosts = append(hosts, make([]byte, memoryLimit))
			newScript(t, parse.Lua54, rt.WithMemory(4*memoryLimit)).expect(`kept = ("x"):rep(6 << 20) return #kept`, "6291456")
		}
	})
	newScript(t, parse.Lua54, rt.WithMemory(memoryLimit)).expect(`
		local kept, queue = {}, {}
		for i = 1, 10000 do kept[i] = {i, i} end
		for i = 1, 200000 do queue[i], queue[i - 10] = {"item " .. i}, nil end
		return #kept`, "10000")
	group.Wait()
	runtime.KeepAlive(hosts)
}

func TestRandomNumbersAreSeededAsByTheDialect(t *testing.T) {
	for dialect, varies := range map[parse.Dialect]bool{
		parse.Lua51: false, parse.LuaJIT: false, parse.Lua53: false, parse.Lua54: true, parse.Lua55: true, parse.Luau: true,
	} {
		draw := func(code string, options ...rt.Option) string {
			got, _ := newScript(t, dialect, options...).try(code + " return math.random()")
			return got
		}
		if first, second := draw(""), draw(""); (first != second) != varies {
			t.Errorf("%v drew %s and %s", dialect, first, second)
		}
		const reseed = "pcall(math.randomseed)"
		if first, second := draw(reseed, rt.WithSeed(7)), draw(reseed, rt.WithSeed(7)); first != second {
			t.Errorf("%v drew %s and %s from one seed", dialect, first, second)
		}
	}
}

func TestPinnedNamesCannotBeChanged(t *testing.T) {
	s := newScript(t, parse.Lua54)
	s.expect(`function patch(f) math.sqrt = f end patch(math.sqrt) patch(math.sqrt)`, "")
	s.State().Pin("math.sqrt", "type")
	s.expect(`patch(print)`, "t.lua:1: cannot change 'math.sqrt': the compiled script relies on it")
	s.expect(`_G["ty" .. "pe"] = nil`, "t.lua:1: cannot change 'type': the compiled script relies on it")
	s.expect(`rawset(_G, "math", {})`, "t.lua:1: cannot change 'math': the compiled script relies on it")
	s.expect(`type = type for i = 1, 3 do math.cos, other = i, i end return math.cos, other, math.sqrt(4)`, "3 3 2.0")
}

func TestScriptsHaveTheirOwnLibraries(t *testing.T) {
	newScript(t, parse.Lua54).expect(`string.upper, math.pi, package.loaded.os, package.searchers[1], table.extra = nil, 3, nil, nil, 1`, "")
	newScript(t, parse.Lua54).expect(`return ("a"):upper(), math.pi > 3, package.loaded.os == os, #package.searchers > 1, table.extra, _G._G == _ENV`,
		"A true true true nil true")
}

func TestALimitThatCannotBeEnforcedIsRefused(t *testing.T) {
	for _, c := range []struct {
		option rt.Option
		want   error
	}{
		{rt.WithBudget(5), rt.ErrNotInterruptible}, {rt.WithMemory(memoryLimit), rt.ErrNotInterruptible}, {rt.WithContext(t.Context()), rt.ErrNotInterruptible},
		{rt.WithBudget(-1), nil}, {rt.WithContext(context.Background()), nil},
	} {
		ran := false
		_, err := stdlib.NewState(core.Lua54, c.option).Run(luaFunction(func() { ran = true }))
		if !errors.Is(err, c.want) || ran != (c.want == nil) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
	if err := stdlib.NewState(core.Lua54).Host().SetBudget(5); !errors.Is(err, rt.ErrNotInterruptible) {
		t.Errorf("SetBudget gave %v", err)
	}
}

func TestConstantsAreNotWeighed(t *testing.T) {
	s := newScript(t, parse.Lua54, rt.WithMemory(4096), rt.WithFunc("constant", func() string { return "text" }))
	s.expect(`return constant()`, "text")
}
