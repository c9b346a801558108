package twin

import (
	"math"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

// known stands for a script that starts with pi=math.pi pi2=pi*2 half=180 root=math.sqrt.
func known(e parse.Expr) Known {
	switch parse.DottedName(e) {
	case "pi":
		return Known{IsNumber: true, Number: math.Pi}
	case "pi2":
		return Known{IsNumber: true, Number: 2 * math.Pi}
	case "half":
		return Known{IsNumber: true, Number: 180}
	case "one":
		return Known{IsNumber: true, Number: 1}
	case "root":
		return Known{Builtin: "math.sqrt"}
	}
	return library(e)
}

func TestMatch(t *testing.T) {
	for _, test := range []struct {
		dialect   parse.Dialect
		lua, want string
	}{
		{parse.Lua53, "(a) return (a-pi)%pi2-pi", "WrapPi"},
		{parse.LuaJIT, "(a) return (a-pi)%pi2-pi", "WrapPi51"},
		{parse.Lua53, "(a) return a-pi2-pi2*math.floor((a-pi)/pi2)", "WrapPiFloor"},
		{parse.Lua54, "(d) d = half + d; local w = d % (half*2) return w - half", "Wrap180"},
		{parse.Lua53, "(n) if n<0 then return -1 else return 1 end", "SignInt"},
		{parse.Lua51, "(n) if 0>n then return -1 end return 1", "Sign"},
		{parse.Lua53, "(v,a,b) if v<a then v=a elseif v>b then v=b end return v", "ClampIf"},
		{parse.Lua53, "(v,a,b) return (v<a and a) or (v>b and b or v)", "ClampIf"},
		{parse.Lua53, "(v,a,b) return math.min(math.max(v,a),b)", "Clamp"},
		{parse.LuaJIT, "(v,a,b) return math.min(math.max(v,a),b)", "ClampHLX"},
		{parse.Lua53, "(p) local x, y = p.x, p['y'] return root(y*y + x^2 + p.z*p.z)", "Length"},
		{parse.Lua53, "(u,v) return v.x*u.x + v.y*u.y + v.z*u.z", "Dot"},

		// Each of these differs from a twin on some input, or does something more.
		{parse.Lua53, "(u,v) return u.x*v.x + (u.y*v.y + u.z*v.z)", ""},
		{parse.Lua53, "(u,v) return u.x*v.x + u.y*v.y + u.z*v.y", ""},
		{parse.Lua53, "(a) return (a-3.14159)%pi2-pi", ""},
		{parse.Lua53, "(a) return (a-pi)%tau-pi", ""},
		{parse.Lua53, "(a, unused) return (a-pi)%pi2-pi", ""},
		{parse.Lua53, "(a, ...) return (a-pi)%pi2-pi", ""},
		{parse.Lua53, "(a) last = a return (a-pi)%pi2-pi", ""},
		{parse.Lua53, "(a) print(a) return (a-pi)%pi2-pi", ""},
		{parse.Lua53, "(a) local fails = a.x return (a-pi)%pi2-pi", ""},
		{parse.Lua53, "(p) local fails = p.w + 1 return root(p.x^2 + p.y^2)", ""},
		{parse.Lua53, "(p) local fails = p + 1 return root(p.x^2 + p.y^2)", ""},
		{parse.Lua54, "(a) local fails <close> = a return a % 360", ""},
		{parse.Lua53, "(a) local fails = math.floor(a) % 0 return a % 360", ""},
		{parse.Lua51, "(a) return a % 360", ""},
		{parse.Lua53, "(n) return n<=0 and -1 or 1", ""},
		{parse.Lua53, "(n) return n<0 and -1.0 or 1", ""},
		{parse.Lua53, "(n) return n<0 and -one or one", ""},
		{parse.Lua53, "(n) if n<0 then return -1 end", ""},
		{parse.Lua53, "(v,a,b) if v<a then v=a end if v>b then v=b end return v", ""},
		{parse.Lua53, "(x,y) return (x^2+y^2)^0.5", ""},
		{parse.Lua53, "(a,b) return {y=a.y+b.y, x=a.x+b.x}", ""},
		{parse.Lua53, "(a,b) return {x=a.x+b.x, y=a.y+b.y, tag=1}", ""},
		{parse.Lua53, "(a) return a" + strings.Repeat("+a", 100_000), ""},
		{parse.Lua53, "(a) " + strings.Repeat("a=a*a ", 90) + "return a", ""},
		{parse.Lua53, "(a) " + strings.Repeat("if a<0 then a=-a end ", 60) + "return a", ""},
	} {
		twin, ok := Match(entry{lua: test.lua}.parse(), test.dialect, known)
		if ok != (test.want != "") || twin.Name != test.want {
			t.Errorf("in %s, function%.80s matches %q, want %q", test.dialect.Title(), test.lua, twin.Name, test.want)
		}
	}
}

func TestEachFormulaFindsItsTwin(t *testing.T) {
	for _, e := range table {
		for _, dialect := range e.dialects() {
			if twin, _ := Match(e.parse(), dialect, library); twin.Name != e.twin().Name {
				t.Errorf("in %s, the formula of %s matches %q", dialect.Title(), e.name, twin.Name)
			}
		}
	}
}
