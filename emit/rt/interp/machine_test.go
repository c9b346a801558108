package interp

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

func parsed(dialect parse.Dialect, code string) *parse.File {
	return parse.Parse(parse.NewScript("t.lua", code), dialect)
}

// find returns the first node of type N that is spelled as text.
func find[N parse.Node](t *testing.T, file *parse.File, text string) (found N) {
	t.Helper()
	isFound := false
	parse.Walk(file.Main, func(n parse.Node) bool {
		if node, ok := n.(N); ok && !isFound && file.Text(n) == text {
			found, isFound = node, true
		}
		return !isFound
	})
	if !isFound {
		t.Fatalf("there is no %T %q", found, text)
	}
	return found
}

func shown(values []lua.Value, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return strings.Trim(fmt.Sprint(values), "[]")
}

func expectCall(t *testing.T, m *Machine, f lua.Value, want string, args ...lua.Value) {
	t.Helper()
	if got := shown(m.Call(f, args...)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPiecesShareOuterLocals(t *testing.T) {
	file := parsed(parse.Lua54, `local gain, total = launch()
		local function step(x) total = total + x * gain return total end
		for i = 1, 3 do local twice = total * 2 if twice > 5 then break end total = -1 end`)
	m, gain, total := New(parse.Lua54), file.Variables[0], file.Variables[1]
	m.SetLocal(gain, lua.Int(3))
	m.SetLocal(total, lua.Int(1))
	expectCall(t, m, m.Function(file, file.Functions[1]), "7", lua.Int(2))
	expectCall(t, m, m.Expression(file, find[parse.Expr](t, file, "total * 2")), "14")
	expectCall(t, m, m.Statements(file, file.Main.Body.Stmts[2].(*parse.NumericFor).Body.Stmts), "")
	if twice, _ := m.Local(find[*parse.Name](t, file, "twice").Var); twice.String() != "14" {
		t.Errorf("the statements left twice as %v", twice)
	}
	if v, _ := m.Local(total); v.String() != "7" {
		t.Errorf("break did not end the run: total is %v", v)
	}
	m.Reset()
	if _, isSet := m.Local(total); isSet {
		t.Error("Reset kept an outer local")
	}
}

func TestUnboundIsAskedUntilANameIsAssigned(t *testing.T) {
	file := parsed(parse.Lua54, `local up function f() local a, b = up, free up, free = nil, nil return a, b, up, free, type(a) end`)
	m := New(parse.Lua54)
	m.Unbound = func(_ *parse.File, name *parse.Name) lua.Value { return lua.String("<" + name.Name + ">") }
	for range 2 {
		expectCall(t, m, m.Function(file, file.Functions[1]), "<up> <free> nil nil string")
		m.Reset()
	}
	// As its parent makes it, the function has a variable of its own.
	expectCall(t, m, m.Chunk(file, "t.lua"), "")
	expectCall(t, m, m.Host().Global("f"), "nil <free> nil nil nil")
}

func TestTapsReachCodeThatHasAlreadyRun(t *testing.T) {
	file := parsed(parse.Lua54, `return function(p) local t = {} t.x = p + sense(1) if (p < 2) then t.x = -t.x end return t.x, sense(2) end`)
	m := New(parse.Lua54, lua.WithGlobal("sense", lua.Func(func(args []lua.Value) ([]lua.Value, error) { return append(args, args...), nil })))
	f := m.Function(file, file.Functions[1])
	expectCall(t, m, f, "6 2 2", lua.Int(5))

	var seen []string
	note := func(v lua.Value) lua.Value {
		seen = append(seen, v.String())
		return v
	}
	m.Supply(find[parse.Expr](t, file, "sense(1)"), func() (lua.Value, bool) { return lua.Int(10), true })
	m.Supply(find[parse.Expr](t, file, "sense(2)"), func() (lua.Value, bool) { return lua.Int(20), true })
	m.Watch(file.Functions[1].Params[0], func(lua.Value) lua.Value { return lua.Int(1) })
	m.Watch(find[parse.Expr](t, file, "t.x"), note)
	m.Watch(find[parse.Expr](t, file, "p < 2"), note)
	m.Reach(find[parse.Stmt](t, file, "t.x = -t.x"), func() { seen = append(seen, "reached") })
	expectCall(t, m, f, "-11 20", lua.Int(5))
	if want := []string{"11", "true", "reached"}; !slices.Equal(seen, want) {
		t.Errorf("saw %q, want %q", seen, want)
	}
	m.ClearTaps()
	expectCall(t, m, f, "6 2 2", lua.Int(5))
}

func TestStopPassesPcall(t *testing.T) {
	file, stop := parsed(parse.Lua54, `return pcall(function() return 1 + 1 end)`), errors.New("stop")
	m := New(parse.Lua54)
	m.Watch(find[parse.Expr](t, file, "1 + 1"), func(v lua.Value) lua.Value {
		m.Stop(stop)
		return v
	})
	if _, err := m.Call(m.Chunk(file, "t.lua")); err != stop {
		t.Errorf("got %v", err)
	}
	m.ClearTaps()
	expectCall(t, m, m.Chunk(file, "t.lua"), "true 2")
}

func TestBrokenCodeFailsOnlyWhenReached(t *testing.T) {
	file := parsed(parse.Lua54, "function broken() return 1 + end\nfunction whole() return 2 end")
	m := New(parse.Lua54)
	expectCall(t, m, m.Chunk(file, "t.lua"), "")
	expectCall(t, m, m.Host().Global("whole"), "2")
	if _, err := m.Call(m.Host().Global("broken")); err != ErrUnreadable {
		t.Errorf("got %v", err)
	}
}

func TestFunctionsShowTheirDefinitionAndUpvalues(t *testing.T) {
	file := parsed(parse.Lua54, `local n = {} return function() return n end, function() n = 1 end`)
	m, constructed := New(parse.Lua54), lua.Value{}
	m.Constructed = func(_ *parse.File, _ *parse.Table, table lua.Value) { constructed = table }
	functions, _ := m.Call(m.Chunk(file, "t.lua"))
	if _, node := m.Definition(functions[1]); node != file.Functions[2] {
		t.Errorf("got the definition %v", node)
	}
	if cell := m.Upvalues(functions[0])[0]; cell != m.Upvalues(functions[1])[0] || !lua.RawEqual(*cell, constructed) {
		t.Error("the functions do not share the table")
	}
	if file, _ := m.Definition(m.Host().Global("print")); file != nil {
		t.Error("print has a definition")
	}
}

func TestOperatorsHonourMetamethods(t *testing.T) {
	m := New(parse.Lua54)
	object, _ := m.Call(m.Chunk(parsed(parse.Lua54, `local function f() return "meta" end
		return setmetatable({}, {__add = f, __unm = f, __index = f, __lt = f})`), "t.lua"))
	expectCall(t, m, m.Operator(parse.Add), "meta", object[0], lua.Int(1))
	expectCall(t, m, m.Operator(parse.Neg), "meta", object[0])
	expectCall(t, m, m.Operator(parse.Greater), "true", lua.Int(1), object[0])
	expectCall(t, m, m.Operator(parse.FloorDiv), "3", lua.Int(7), lua.Int(2))
	if v, err := m.Index(object[0], lua.Int(1)); v.String() != "meta" {
		t.Errorf("got %v, %v", v, err)
	}
}

func BenchmarkReset(b *testing.B) {
	file := parsed(parse.Lua54, `return function(x) return (x + math.pi) % (2 * math.pi) - math.pi end`)
	m := New(parse.Lua54)
	for b.Loop() {
		m.Reset()
		if _, err := m.Call(m.Function(file, file.Functions[1]), lua.Float(4)); err != nil {
			b.Fatal(err)
		}
	}
}
