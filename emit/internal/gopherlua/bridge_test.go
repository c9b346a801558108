package gopherlua

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	gopher "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// In these tests our interpreter stands in for compiled code: both work through the same runtime.
type loaded struct{ module lua.Value }

func (m loaded) Module() lua.Value { return m.module }

// newHost returns a state in which require("m") gives a module, through the bridge or not.
func newHost(t *testing.T, module string, bridged bool) *gopher.LState {
	state := gopher.NewState()
	t.Cleanup(state.Close)
	state.PreloadModule("m", func(state *gopher.LState) int {
		if !bridged {
			chunk, err := state.LoadString(module)
			if err != nil {
				t.Fatal(err)
			}
			state.Push(chunk)
			state.Push(gopher.LString("m"))
			state.Call(1, 1)
			return 1
		}
		return Load(state, nil, func(options ...lua.Option) (loaded, error) {
			m := interp.New(parse.Lua51, options...)
			chunk, _ := m.Call(m.Host().Global("loadstring"), lua.String(module))
			results, err := m.State().Run(chunk[0])
			return loaded{lua.At(results, 0)}, err
		})
	})
	return state
}

func TestAHostCannotTellTheModuleFromAnInterpretedOne(t *testing.T) {
	if !knowsTables || !stack.isKnown {
		t.Error("gopher-lua's fields have changed, so the bridge takes its slow paths")
	}
	checkHosts(t)
}

func TestAnotherVersionOfGopherLuaIsReachedThroughItsAPI(t *testing.T) {
	defer func(tables bool, layout stackLayout) { knowsTables, stack = tables, layout }(knowsTables, stack)
	knowsTables, stack = false, stackLayout{}
	checkHosts(t)
}

func checkHosts(t *testing.T) {
	for name, c := range map[string]struct{ module, host string }{
		"a table that the module kept is changed in place, however it is reached": {
			`local kept return {keep = function(t) kept = t.inner end, bump = function() kept.n = kept.n + 1 return kept.n end}`,
			`local inner = {n = 1} m.keep({inner = inner}) m.bump() inner.n = inner.n * 10 assert(m.bump() == 21 and inner.n == 21)`,
		},
		"a table that the module made stays its own after it has crossed": {
			`local list = {1, 2} return {get = function() return {list = list} end, push = function(x) table.insert(list, x) return #list end}`,
			`local list = m.get().list list[3] = 3 assert(m.push(4) == 4 and table.concat(list) == "1234" and m.get().list == list)`,
		},
		"tables keep their identity, as keys too": {
			`local seen, own = {}, {} seen[own] = "own"
			 return {own = function() return own end, note = function(list) for i, t in ipairs(list) do seen[t] = i end end,
			   find = function(t) return seen[t] end, same = function(list) local first = list[1] for _ in ipairs(list) do end return first == list[1] and rawequal(first, list[1]) and tostring(first) == tostring(list[1]) end}`,
			`local list = {} for i = 1, 20000 do list[i] = {} end
			 assert(m.same(list)) m.note(list) collectgarbage()
			 for i, t in ipairs(list) do assert(m.find(t) == i) end
			 assert(m.find(m.own()) == "own" and m.find({}) == nil)`,
		},
		"a metatable may change at any time": {
			`local kept return {keep = function(t) kept = t end, read = function() return kept.x end, wrap = function() setmetatable(kept, {__index = {x = 2}}) end}`,
			`local t = {} m.keep(t) assert(m.read() == nil) setmetatable(t, {__index = function() return 1 end}) assert(m.read() == 1) m.wrap() assert(t.x == 2)`,
		},
		"the library works on the host's tables": {
			`return function(t) table.sort(t, function(a, b) return a > b end) table.remove(t, 1) table.insert(t, 1, 0) t[#t] = nil
			   local n = 0 for k in pairs(t) do n = n + 1 if type(k) == "string" then t[k] = nil end end return n, table.concat(t, " "), unpack(t) end`,
			`local t = {3, 1, 4, 2, x = 1, y = 2} local n, text, a, b, c, d = m(t) assert(n == 5 and text == "0 3 2" and c == 2 and d == nil and t.x == nil)`,
		},
		"a table may cross while it is traversed or sorted": {
			`return function(show)
			   local t, n = {1, 2, [100] = 1, a = 1, b = 2, [50] = 1, c = 3}, 0
			   for k in pairs(t) do n = n + 1 t[k] = nil if n == 4 then show(t) end end
			   local u, k = {a = 1, b = 2, c = 3}, nil
			   repeat k = next(u, k) if k then u[k], n = nil, n + 1 show(u) end until not k
			   local list = {3, 1, 2} table.sort(list, function(a, b) show(list) return a < b end)
			   return n, next(t), table.concat(list) end`,
			`local n, left, sorted = m(function() end) assert(n == 10 and left == nil and sorted == "123")`,
		},
		"traversals have the host's order, and may nest": {
			`return function(t) local keys = {}
			   for k in pairs(t) do keys[#keys + 1] = k for inner in pairs(t) do keys[#keys + 1] = inner end end
			   t.b, t.e = 5, 6 return keys, next(t, "a"), {p = 1, q = 2} end`,
			`local t = {1, nil, 3, a = 1, gone = 1, b = 2} t[{}], t[0.5], t[true], t.gone = 1, 1, 1, nil
			 local want = {} for k in pairs(t) do want[#want + 1] = k for inner in pairs(t) do want[#want + 1] = inner end end
			 local keys, afterA, made = m(t)
			 assert(#keys == #want and afterA == "b") for i, k in ipairs(want) do assert(keys[i] == k) end
			 local last for k in pairs(t) do last = k end assert(last == "e" and t.b == 5)
			 made.r, made.p = 3, nil assert(next(made) == "q" and next(made, "q") == "r" and next(made, "r") == nil)`,
		},
		"globals and additions to the libraries are shared": {
			`function string.shout(s) return s:upper() end MADE = 1
			 return function(name) _G[name .. "2"] = _G[name] return ("a"):twice(), math.tau, LATER end`,
			`function string.twice(s) return s .. s end math.tau, LATER = 6, 7
			 local a, b, c = m("LATER") assert(a == "aa" and b == 6 and c == 7 and LATER2 == 7 and MADE == 1 and ("a"):shout() == "A")`,
		},
		"the function module": {
			`module(..., package.seeall) function twice(x) return 2 * x end`,
			`assert(m.twice(2) == 4 and _G.m == m)`,
		},
		"many arguments and results, and a deep table": {
			`return function(...) local list for i = 1, 100000 do list = {list} end return list, select("#", ...), ... end`,
			`local list, n, a, b, c, d, e, f, g, h, i, j = m(1, 2, 3, nil, 5, 6, 7, 8, 9, 10) assert(n == 10 and d == nil and j == 10)
			 while list do list, n = list[1], n + 1 end assert(n == 100010)`,
		},
	} {
		for _, bridged := range []bool{false, true} {
			if !bridged && strings.HasPrefix(name, "a table may cross") {
				continue // gopher-lua loses its way among such keys by itself
			}
			if err := newHost(t, c.module, bridged).DoString(`local m = require("m") ` + c.host); err != nil {
				t.Errorf("%s, bridged %v: %v", name, bridged, err)
			}
		}
	}
}

func TestTheHostsContextStopsTheModule(t *testing.T) {
	state := newHost(t, `return function() while true do end end`, true)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	state.SetContext(ctx)
	if err := state.DoString(`require("m")()`); err == nil || !strings.Contains(err.Error(), "deadline exceeded") {
		t.Errorf("got %v", err)
	}
}

func TestGoingRoundManyTablesAllocatesLittle(t *testing.T) {
	const tables = 20_000
	state := newHost(t, `return function(list) local sum = 0 for i = 1, #list do sum = sum + list[i].x end return sum end`, true)
	if err := state.DoString(fmt.Sprintf(`local list, sum = {}, require("m") for i = 1, %d do list[i] = {x = i} end function round() sum(list) end`, tables)); err != nil {
		t.Fatal(err)
	}
	round := func() { state.Push(state.GetGlobal("round")); state.Call(0, 0) }
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for range 20 {
		round()
	}
	if allocations := testing.AllocsPerRun(10, round); allocations > tables/2 {
		t.Errorf("a round of %d tables allocates %v times", tables, allocations)
	}
}

func TestWhatCrossesIsFreed(t *testing.T) {
	state := newHost(t, `return function(t, f) local seen = {[t] = true} return {f(t), function() return seen end} end`, true)
	heapAfterCalls := func() uint64 {
		for range 10 {
			err := state.DoString(`
				local apply = require("m")
				for i = 1, 1000 do
					local ring = {size = i}
					ring.next = ring
					ring.result = apply(ring, function(r) return r.next.size + i end)
					assert(ring.result[1] == 2 * i)
				end`)
			if err != nil {
				t.Fatal(err)
			}
			runtime.GC()
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	heapAfterCalls()
	if before, after := heapAfterCalls(), heapAfterCalls(); after > before+4<<20 {
		t.Errorf("the heap grew from %d to %d bytes in 10,000 calls", before, after)
	}
}
