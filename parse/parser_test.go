package parse

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func parseCode(dialect Dialect, code string) *File {
	return Parse(NewScript("test.lua", code), dialect)
}

const standard = "5.1 5.2 5.3 5.4 luajit"

// acceptance lists code with the standard dialects whose own compiler accepts
// it; a test checks that against those that are installed.
var acceptance = []struct{ code, accepted string }{
	{"x = 1; y = 2;", standard},
	{";x = 1;;", "5.2 5.3 5.4"},
	{"if 0then end", "5.2 5.3"},
	{"x = 1or 2", "5.2 5.3"},
	{"x = 1and 2", ""},
	{"x = 0x1p4 + 1e+5 + .5 + 3.", standard},
	{"x = 0xA.8", "5.2 5.3 5.4 luajit"},
	{"x = 1..2", ""},
	{"x = 0x", ""},
	{"x = 1e", ""},
	{"x = 1LL + 2ULL + 3i + 0b11", "luajit"},
	{"x = 7 // 2 | 1 ~ ~3 << 1", "5.3 5.4"},
	{"goto done ::done::", "5.2 5.3 5.4 luajit"},
	{"goto = 1", "5.1 luajit"},
	{"goto nowhere", ""},
	{"goto later local x ::later:: print(x)", ""},
	{"do goto later local x ::later:: end", "5.2 5.3 5.4 luajit"},
	{"repeat goto later local x ::later:: until x", ""},
	{"::a:: ::a::", ""},
	{"::a:: do ::a:: end", "5.2 5.3 luajit"},
	{"::a:: function f() goto a end", ""},
	{"break", ""},
	{"while x do break x = 1 end", "5.2 5.3 5.4"},
	{"while x do local f = function() break end end", ""},
	{"return 1 x = 2", ""},
	{"local x <const> = 1", "5.4"},
	{"local x <const> = 1 x = 2", ""},
	{"local x <frozen> = 1", ""},
	{"local x <close>, y <close> = a, b", ""},
	{"function f() return ... end", ""},
	{"function f(..., x) end", ""},
	{"f\n(x)", "5.2 5.3 5.4"},
	{"f() = 1", ""},
	{"(x) = 1", ""},
	{"x", ""},
	{`x = "\q"`, "5.1"},
	{`x = "\256"`, ""},
	{`x = "\xG0"`, "5.1"},
	{`x = "\u{110000}"`, "5.1 5.4"},
	{`x = "\u{48}"`, "5.1 5.3 5.4 luajit"},
	{"x = 'a\nb'", ""},
	{"x = [[ [[ ]]", "5.2 5.3 5.4 luajit"},
	{"x = [=x", ""},
	{"--[[ open", ""},
	{"é = 1", "luajit"},
	{"x = {1; 2, [3] = 4, five = 5,}", standard},
	{"x = {,}", ""},
	{"local a" + strings.Repeat(", a", 199), standard},
	{"local a" + strings.Repeat(", a", 200), ""},
	{"x = a" + strings.Repeat(" .. a", 300), ""},
	{"f(1" + strings.Repeat(", 1", 300) + ")", ""},
}

func TestStandardDialects(t *testing.T) {
	for _, c := range acceptance {
		for name := range strings.FieldsSeq(standard) {
			dialect, _ := DialectNamed(name)
			if errors := parseCode(dialect, c.code).Errors; (len(errors) == 0) != strings.Contains(c.accepted, name) {
				t.Errorf("%s on %.60q: errors are %v", name, c.code, errors)
			}
		}
		if errors := parseCode(AnyLua, c.code).Errors; (len(errors) == 0) != (c.accepted != "") {
			t.Errorf("any Lua on %.60q: errors are %v", c.code, errors)
		}
	}
}

func TestOtherDialects(t *testing.T) {
	for dialect, samples := range map[Dialect][]string{
		Luau: {
			"local n: number?, m: {[string]: {T}} = 1_000 + 0b11 n //= 2 n ..= 'a'",
			"export type Pair<A, B... = ...string> = {read first: A, rest: (B...) -> ()} | 'none' & M.T<typeof(n)>",
			"@native local function f<T>(x: T, ...: any): (T, ...any) return (x :: any) :: T end",
			"for i: number, v in list do if v then continue end end",
			"local s = `a {if x then 1 elseif y then `{y}` else {1}} \\{b}` local type, continue = 1, 2",
		},
		GLua: {"if !a && b != c || d then end // note\n/* block */ for i = 1, 2 do if i then continue end end"},
		Cfx:  {"local h = `prop_box` h += 1 h <<= 2 local a, b in t?.inner?[1] /* note */ local set = {.a, .b}"},
		Pico8: {
			"#include lib.lua\nif (a != b) x += 1 y = 2 else return\nwhile (x > 0) x -= 1\n?'hi', 1\n",
			"x = a \\ 2 ^^ @0x5f00 >>> 1 <<> %4 + $8 // note\nif btn(❎) do x=1y=0x.8 end",
		},
	} {
		for _, code := range samples {
			if errors := parseCode(dialect, code).Errors; len(errors) > 0 {
				t.Errorf("%s rejects %q: %v", dialect, code, errors)
			}
			if len(parseCode(AnyLua, code).Errors) == 0 {
				t.Errorf("standard Lua accepts %q", code)
			}
		}
	}
}

// bracketed shows how an expression's operators group.
func bracketed(file *File, e Expr) string {
	switch e := e.(type) {
	case *Binary:
		return fmt.Sprintf("(%s %s %s)", bracketed(file, e.Left), e.Op, bracketed(file, e.Right))
	case *Unary:
		return fmt.Sprintf("(%s %s)", e.Op, bracketed(file, e.Operand))
	}
	return file.Text(e)
}

func returned(t *testing.T, dialect Dialect, code string) (*File, Expr) {
	t.Helper()
	file := parseCode(dialect, "return "+code)
	if len(file.Errors) > 0 {
		t.Fatalf("%s: %v", code, file.Errors)
	}
	return file, file.Main.Body.Stmts[0].(*Return).Values[0]
}

func TestPrecedence(t *testing.T) {
	for code, want := range map[string]string{
		"a - b - c * d":         "((a - b) - (c * d))",
		"-a ^ b ^ -c":           "(- (a ^ (b ^ (- c))))",
		"a .. b .. c + d":       "(a .. (b .. (c + d)))",
		"a % 2 * f(x).y":        "((a % 2) * f(x).y)",
		"not a == b or c and d": "(((not a) == b) or (c and d))",
		"a | b ~ c & d << e":    "(a | (b ~ (c & (d << e))))",
	} {
		if got := bracketed(returned(t, Lua54, code)); got != want {
			t.Errorf("%s groups as %s, want %s", code, got, want)
		}
	}
}

func TestNumerals(t *testing.T) {
	for _, c := range []struct {
		dialect Dialect
		code    string
		want    Number
	}{
		{Lua54, "3", Number{IsInt: true, Int: 3, Float: 3}},
		{Lua51, "3", Number{Float: 3}},
		{Lua54, "9223372036854775808", Number{Float: 1 << 63}},
		{Lua54, "0x1ffffffffffffffff", Number{IsInt: true, Int: -1, Float: -1}},
		{LuaJIT, "0xffffffffffffffff", Number{Float: 1 << 64}},
		{Lua53, "0xA.8p1", Number{Float: 21}},
		{Lua53, "1E400", Number{Float: math.Inf(1)}},
		{Pico8, "0b1.1", Number{Float: 1.5}},
		{LuaJIT, "5LL", Number{Foreign: true, Float: 5}},
	} {
		_, e := returned(t, c.dialect, c.code)
		got := *e.(*Number)
		if got.expr = (expr{}); got != c.want {
			t.Errorf("%s in %s is %+v, want %+v", c.code, c.dialect, got, c.want)
		}
	}
}

func TestStrings(t *testing.T) {
	for code, want := range map[string]string{
		`"a\tb\65\x42\0"`:                 "a\tbAB\x00",
		"'a\\z  \n  b\\\r\nc'":            "ab\nc",
		`"\u{e9}\u{20AC}\u{7FFFFFFF}"`:    "é€\xfd\xbf\xbf\xbf\xbf\xbf",
		"[==[\r\nfirst]]\r\nsecond\r]==]": "first]]\nsecond\n",
	} {
		if _, e := returned(t, Lua54, code); e.(*String).Value != want {
			t.Errorf("%s is %q, want %q", code, e.(*String).Value, want)
		}
	}
}

func TestBindings(t *testing.T) {
	file := parseCode(Lua54, `
		local x = x
		local function outer(p)
			return function() x = p; return outer end
		end
		function t:m() return self, x end
		repeat local done until done
		local _ENV = {} y = 1`)
	var got []string
	for _, v := range file.Variables {
		got = append(got, fmt.Sprintf("%s:%d/%d/%t", v.Name, v.Reads, v.Writes, v.Captured))
	}
	want := []string{"x:1/1/true", "outer:1/0/true", "p:1/0/true", "self:1/0/false", "done:1/0/false", "_ENV:1/0/false"}
	if !slices.Equal(got, want) {
		t.Errorf("variables are %v, want %v", got, want)
	}
	if g := file.Globals; len(g) != 3 || g[0].Name != "x" || g[1].Env != nil || g[2].Env != file.Variables[5] {
		t.Errorf("globals are %+v", g)
	}
	if outer, inner := file.Functions[1], file.Functions[2]; len(outer.Upvalues) != 2 || len(inner.Upvalues) != 3 || inner.Parent != outer {
		t.Errorf("outer has %d upvalues and inner %d, want 2 and 3", len(outer.Upvalues), len(inner.Upvalues))
	}
	if name := file.Functions[3].Name; name != "t:m" {
		t.Errorf("the method is named %q", name)
	}
}

func TestLegacyArg(t *testing.T) {
	const code = "function count(...) return arg.n end"
	if globals := parseCode(Lua51, code).Globals; len(globals) != 2 || globals[1].Name != "select" {
		t.Errorf("in 5.1, arg is not a local that counts its values: %+v", globals)
	}
	if globals := parseCode(LuaJIT, code).Globals; globals[1].Name != "arg" {
		t.Errorf("in LuaJIT, arg is not a global: %+v", globals)
	}
}

func TestComments(t *testing.T) {
	file := parseCode(Lua54, "#!/usr/bin/lua\n\nx = 1 -- after x\n-- first\r\n--[[second]]\ny = 2\n-- apart\n\nz = 3")
	stmts := file.Main.Body.Stmts
	if after, _ := file.CommentAfter(stmts[0]); after.Text != " after x" || !after.Trailing {
		t.Errorf("after x: %+v", after)
	}
	if above := file.CommentsAbove(stmts[1]); len(above) != 2 || above[0].Text != " first" || above[1].Text != "second" {
		t.Errorf("above y: %+v", above)
	}
	if above := file.CommentsAbove(stmts[2]); len(above) != 0 {
		t.Errorf("above z: %+v", above)
	}
}
