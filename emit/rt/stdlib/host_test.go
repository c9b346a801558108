package stdlib_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
)

// attempt runs body as generated code does at its edge.
func attempt(l *lua.State, body func()) (err error) {
	defer l.Recover(l.Mark(), &err)
	body()
	return nil
}

// luaFunction is a Lua function that does body and returns nothing.
func luaFunction(body func()) rt.Value {
	return lua.Closure(func(*lua.State, int, rt.Value, rt.Value, rt.Value, rt.Value) (rt.Value, int) {
		body()
		return rt.Nil, 0
	})
}

// invoke calls a function of the standard library.
func invoke(l *lua.State, name string, args ...rt.Value) rt.Value {
	f, _ := lookUp(l, name)
	return l.CallList("t.lua:1", f, args)
}

func TestErrorsReachTheHostWithTheirPlace(t *testing.T) {
	l := stdlib.NewState(core.Lua54)
	inner := luaFunction(func() { l.Add(rt.Nil, rt.Int(1), "a|b:c.lua:7|local 'speed'") })
	_, err := l.Host().Call(luaFunction(func() { l.Call0("main.lua:3|global 'step'", inner) }))
	var got *rt.Error
	if !errors.As(err, &got) || got.File != "a|b:c.lua" || got.Line != 7 ||
		got.Message != "a|b:c.lua:7: attempt to perform arithmetic on a nil value (local 'speed')" ||
		got.Traceback != "stack traceback:\n\ta|b:c.lua:7: in function 'step'\n\tmain.lua:3: in ?" {
		t.Errorf("got %#v", err)
	}

	thrown := lua.Empty()
	err = attempt(l, func() { invoke(l, "error", thrown) })
	if !errors.As(err, &got) || !rt.RawEqual(got.Value(), thrown) || got.Line != 1 || got.Message != "(error object is a table value)" {
		t.Errorf("got %#v", err)
	}
}

func TestAHostFunctionsErrorIsALuaErrorThatWrapsIt(t *testing.T) {
	l := stdlib.NewState(core.Lua54)
	f := rt.Func(func([]rt.Value) ([]rt.Value, error) { return nil, fs.ErrNotExist })
	if invoke(l, "pcall", f).Truthy() || l.Result(1).String() != fs.ErrNotExist.Error() {
		t.Errorf("pcall gave %v", l.Result(1))
	}
	if err := attempt(l, func() { l.Call0("t.lua:2", f) }); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "t.lua:2: ") {
		t.Errorf("got %v", err)
	}
}

func TestIntegersFromAHostBecomeFloatsInOldDialects(t *testing.T) {
	host := stdlib.NewState(core.Lua51, rt.WithGlobal("n", rt.Int(3))).Host()
	results, err := host.Call(host.Global("assert"), rt.Int(4))
	if err != nil || !results[0].IsFloat() || !host.Global("n").IsFloat() {
		t.Errorf("got %v, %v and %v", results, err, host.Global("n").Kind())
	}
}

func TestEndlessRecursionIsAnErrorAndTailCallsAreNot(t *testing.T) {
	l := stdlib.NewState(core.Lua54)
	var recurse, count rt.Value
	recurse = luaFunction(func() { l.Call0("t.lua:2", recurse) })
	traceback, _ := lookUp(l, "debug.traceback")
	if invoke(l, "xpcall", recurse, traceback).Truthy() || !strings.HasPrefix(l.Result(1).String(), "t.lua:2: stack overflow\nstack traceback:") {
		t.Errorf("got %v", l.Result(1))
	}
	count = lua.Closure(func(l *lua.State, n int, left, b, c, d rt.Value) (rt.Value, int) {
		if left.AsInt() == 0 {
			return l.Return(b, l.Arg(4, n))
		}
		return l.TailList("t.lua:3", count, nil, rt.Int(left.AsInt()-1), b, c, d, l.Arg(4, n))
	})
	results, err := l.Host().Call(count, rt.Int(5*lua.MaxDepth), rt.Int(2), rt.Nil, rt.Nil, rt.Int(5))
	if err != nil || len(results) != 2 || results[1].AsInt() != 5 {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestTheSystemIsClosedUnlessGranted(t *testing.T) {
	t.Setenv("GIMBAL_TEST", "set")
	path := rt.String(filepath.Join(t.TempDir(), "note"))
	closed := stdlib.NewState(core.Lua54)
	for _, name := range []string{"io.open", "io.lines", "io.input", "io.output", "io.popen", "io.tmpfile", "os.execute", "os.remove", "os.rename", "os.tmpname"} {
		if err := attempt(closed, func() { invoke(closed, name, path, rt.String("w")) }); err == nil || !strings.Contains(err.Error(), "has not granted") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if !invoke(closed, "os.getenv", rt.String("GIMBAL_TEST")).IsNil() || !invoke(closed, "io.read").IsNil() {
		t.Error("the environment or standard input can be read")
	}

	open := stdlib.NewState(core.Lua54, rt.WithSystem())
	invoke(open, "io.output", path)
	invoke(open, "io.write", invoke(open, "os.getenv", rt.String("GIMBAL_TEST")))
	err := open.Host().Close()
	if text, _ := os.ReadFile(path.String()); err != nil || string(text) != "set" {
		t.Errorf("got %q, %v", text, err)
	}
}

// insideEverything runs body under pcall, in a coroutine, under pcall.
func insideEverything(l *lua.State, body func()) error {
	return attempt(l, func() {
		invoke(l, "pcall", invoke(l, "coroutine.wrap", luaFunction(func() { invoke(l, "pcall", luaFunction(body)) })))
	})
}

func TestExitAndInterruptionPassEveryPcall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	l, steps := stdlib.NewState(core.Lua54, rt.WithBudget(3000), rt.WithContext(ctx)), 0
	defer l.Host().Close()
	l.Promise(lua.CountsSteps)
	spin := func() {
		for {
			l.Step("t.lua:9")
			if steps++; steps == 5000 {
				cancel()
			}
		}
	}
	var exit *rt.ExitError
	if err := insideEverything(l, func() { invoke(l, "os.exit", rt.Int(3)) }); !errors.As(err, &exit) || exit.Code != 3 {
		t.Errorf("os.exit: got %v", err)
	}
	if err := insideEverything(l, spin); !errors.Is(err, rt.ErrBudget) || steps != 3000 {
		t.Errorf("budget: got %v after %d steps", err, steps)
	}
	l.Host().SetBudget(10)
	slowMatch := func() {
		invoke(l, "string.find", rt.String(strings.Repeat("a", 99)), rt.String(strings.Repeat("a*", 20)+"b"))
	}
	if err := insideEverything(l, slowMatch); !errors.Is(err, rt.ErrBudget) {
		t.Errorf("pattern: got %v", err)
	}
	l.Host().SetBudget(-1)
	if err := insideEverything(l, spin); !errors.Is(err, context.Canceled) || !strings.HasPrefix(err.Error(), "t.lua:9: ") {
		t.Errorf("context: got %v", err)
	}
	if invoke(l, "pcall", l.Host().Global("error")).Truthy() {
		t.Error("pcall no longer works")
	}
}

func TestCoroutinesLeaveNoGoroutines(t *testing.T) {
	const dropped = 2000
	before, l := runtime.NumGoroutine(), stdlib.NewState(core.Lua54)
	start := func() rt.Value {
		co := invoke(l, "coroutine.create", luaFunction(func() { invoke(l, "pcall", luaFunction(func() { invoke(l, "coroutine.yield") })) }))
		invoke(l, "coroutine.resume", co)
		return co
	}
	for range dropped {
		start()
	}
	kept := start()
	for tries := 0; runtime.NumGoroutine() > before+dropped/2; tries++ {
		if tries == 500 {
			t.Fatal("dropped coroutines are never ended")
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
		start()
	}
	if status := invoke(l, "coroutine.status", kept).String(); status != "suspended" {
		t.Errorf("a coroutine that was kept is %s", status)
	}
	if err := l.Host().Close(); err != nil || runtime.NumGoroutine() > before {
		t.Errorf("%d goroutines are left, %v", runtime.NumGoroutine()-before, err)
	}
}

func TestAppendingInPlaceLeavesEarlierStringsAlone(t *testing.T) {
	l, want := stdlib.NewState(core.Lua54), strings.Repeat("x", 200)
	s := rt.String(want)
	for range 20 {
		left, right := l.Concat("", s, rt.String("L")), l.Concat("", s, rt.String("R"))
		if left.String() != want+"L" || right.String() != want+"R" || s.String() != want {
			t.Fatalf("got %v and %v from %v", left, right, s)
		}
		s, want = l.Concat("", l.Concat("", right, rt.Int(1)), rt.Int(2)), want+"R12"
	}
}

func TestRandomNumbersAreThoseOfLua54(t *testing.T) {
	l := stdlib.NewState(core.Lua54, rt.WithSeed(42))
	got := stdlib.Format(l, "", "%.17g %d %d", rt.Float(l.Random()), rt.Int(stdlib.RandomRange(l, "", 1, 1000)), invoke(l, "math.random", rt.Int(0)))
	if want := "0.93081217803956817 50 -8358531260401861301"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
