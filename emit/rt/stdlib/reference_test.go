package stdlib_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
)

// These tests make the same seeded calls here and in each installed interpreter.

var interpreters = []struct {
	command string
	dialect core.Dialect
}{{"lua5.1", core.Lua51}, {"luajit", core.LuaJIT}, {"lua5.2", core.Lua52}, {"lua5.3", core.Lua53}, {"lua5.4", core.Lua54}, {"lua5.5", core.Lua55}}

// A sample is an argument: nil, a bool, an int64, a float64, a string or a []sample.
type sample any

type call struct {
	function string
	args     []sample
}

// driver prints the outcome of each call as describeCall does.
const driver = `
Z = tonumber("0.0")
local unpack = unpack or table.unpack
local function show(v, digits)
  if type(v) == "string" then return '"' .. v:gsub('[^ -~]', function(c) return "\\" .. c:byte() end) .. '"' end
  if type(v) == "table" then
    local items = {}
    for i = -1, 9 do items[#items + 1] = show(rawget(v, i), digits) end
    return "{" .. table.concat(items, ",") .. "}"
  end
  if type(v) ~= "number" then return type(v) == "function" and "function" or tostring(v) end
  if v ~= v then return "nan" end
  if math.type and math.type(v) == "integer" then return "int " .. v end
  return string.format("%." .. digits .. "e", v)
end
local function pack(...) return {n = select("#", ...), ...} end
function try(digits, f, ...)
  local results, line = pack(pcall(f, ...)), {}
  for i = 1, results.n do line[i] = show(results[i], digits) end
  if results[1] and type((...)) == "table" then line[#line + 1] = show(..., digits) end
  print(table.concat(line, " "))
end
function operator(text) return (loadstring or load)("local a, b = ... return " .. text, "=s") end
function gmatch(...)
  local all, step = {}, string.gmatch(...)
  for i = 1, 9 do local a, b = step() if not a then break end all[i] = b or a end
  return all
end
`

func literal(s sample) string {
	switch s := s.(type) {
	case nil:
		return "nil"
	case int64:
		if s == math.MinInt64 {
			return "(math.mininteger or -2^63)"
		}
	case float64:
		if s != s || s == 0 || math.IsInf(s, 0) {
			return map[string]string{"NaN": "0/Z", "0": "Z", "-0": "-Z", "+Inf": "1/Z", "-Inf": "-1/Z"}[fmt.Sprint(s)]
		}
		return strconv.FormatFloat(s, 'e', -1, 64)
	case string:
		text := `"`
		for i := range len(s) {
			if s[i] < ' ' || s[i] > '~' || s[i] == '"' || s[i] == '\\' {
				text += fmt.Sprintf(`\%03d`, s[i])
			} else {
				text += s[i : i+1]
			}
		}
		return text + `"`
	case []sample:
		return "{" + literals(s) + "}"
	}
	return fmt.Sprint(s)
}

func literals(samples []sample) string {
	texts := make([]string, len(samples))
	for i, s := range samples {
		texts[i] = literal(s)
	}
	return strings.Join(texts, ", ")
}

func box(l *lua.State, s sample) rt.Value {
	switch s := s.(type) {
	case bool:
		return rt.Bool(s)
	case int64:
		return l.Whole(s)
	case float64:
		return rt.Float(s)
	case string:
		return rt.String(s)
	case []sample:
		return lua.List(boxAll(l, s)...)
	}
	return rt.Nil
}

func boxAll(l *lua.State, samples []sample) (values []rt.Value) {
	for _, s := range samples {
		values = append(values, box(l, s))
	}
	return values
}

func show(v rt.Value, digits int) string {
	switch v.Kind() {
	case rt.KindString:
		text := `"`
		for _, c := range []byte(v.String()) {
			if c < ' ' || c > '~' {
				text += `\` + strconv.Itoa(int(c))
			} else {
				text += string(c)
			}
		}
		return text + `"`
	case rt.KindTable:
		var items []string
		for i := int64(-1); i <= 9; i++ {
			items = append(items, show(v.Table().Get(rt.Int(i)), digits))
		}
		return "{" + strings.Join(items, ",") + "}"
	case rt.KindFunction:
		return "function"
	case rt.KindInt:
		return "int " + v.String()
	case rt.KindFloat:
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(v.AsFloat(), 'e', digits, 64), "+"))
	}
	return v.String()
}

const operands = core.Site("s:1|local 'a'|local 'b'")

func operators(l *lua.State) map[string]func(a, b rt.Value, at core.Site) rt.Value {
	test := func(f func(a, b rt.Value, at core.Site) bool) func(a, b rt.Value, at core.Site) rt.Value {
		return func(a, b rt.Value, at core.Site) rt.Value { return rt.Bool(f(a, b, at)) }
	}
	return map[string]func(a, b rt.Value, at core.Site) rt.Value{
		"a + b": l.Add, "a - b": l.Sub, "a * b": l.Mul, "a / b": l.Div, "a % b": l.Mod, "a // b": l.FloorDiv,
		"a & b": l.And, "a | b": l.Or, "a ~ b": l.Xor, "a << b": l.Shl, "a >> b": l.Shr, "a[b]": l.Index,
		"a == b": test(l.Equal), "a < b": test(l.Less), "a <= b": test(l.LessEqual),
		"a .. b": func(a, b rt.Value, at core.Site) rt.Value { return l.Concat(at, a, b) },
		"-a":     func(a, _ rt.Value, at core.Site) rt.Value { return l.Neg(a, at) },
		"~a":     func(a, _ rt.Value, at core.Site) rt.Value { return l.Not(a, at) },
		"#a":     func(a, _ rt.Value, at core.Site) rt.Value { return l.Len(a, at) },
	}
}

// lookUp returns the named function or operator, as a value and as Lua source.
func lookUp(l *lua.State, name string) (rt.Value, string) {
	if op := operators(l)[name]; op != nil {
		return lua.Closure(func(_ *lua.State, _ int, a, b, _, _ rt.Value) (rt.Value, int) {
			return op(a, b, operands), 1
		}), "operator'" + name + "'"
	}
	if name == "gmatch" {
		return lua.Closure(collectMatches), name
	}
	f := l.Globals()
	for key := range strings.SplitSeq(name, ".") {
		if f.IsTable() {
			f = f.Table().Field(key)
		}
	}
	return f, name
}

func collectMatches(l *lua.State, n int, a, b, c, d rt.Value) (rt.Value, int) {
	gmatch, _ := lookUp(l, "string.gmatch")
	all, step := rt.NewTable(), l.Call("", gmatch, n, a, b, c, d)
	for range 9 {
		last := l.Call0("", step)
		if last.IsNil() {
			break
		}
		if !l.Result(1).IsNil() {
			last = l.Result(1)
		}
		all.Append(last)
	}
	return all.Value(), 1
}

func describeCall(l *lua.State, f rt.Value, c call, digits int) string {
	args := boxAll(l, c.args)
	results, _ := l.Host().Call(l.Host().Global("pcall"), append([]rt.Value{f}, args...)...)
	if results[0].Truthy() && lua.At(args, 0).IsTable() {
		results = append(results, args[0])
	}
	var line []string
	for _, v := range results {
		line = append(line, show(v, digits))
	}
	return strings.Join(line, " ")
}

var (
	inexact = regexp.MustCompile(`^math\.(a?(sin|cos|tan)|exp|log|pow)`)

	// What may differ: addresses, the sign of NaN, the driver's own lines, and the
	// name of a function that is in two libraries.
	incidental = regexp.MustCompile(`0x[0-9a-f]{8,}|stdin:\d+: | to '[\w.?]+' |-(?:nan|NAN)`)

	// C leaves open which of two arguments is checked first.
	twoArguments = regexp.MustCompile(`^(math\.(fmod|atan2|ldexp|pow)|bit32\.[lr])`)
)

func essence(line, function string, d core.Dialect) string {
	if strings.HasPrefix(line, "false") && (d == core.LuaJIT || twoArguments.MatchString(function)) {
		return "false" // LuaJIT words the library's errors in its own way
	}
	return incidental.ReplaceAllStringFunc(line, func(s string) string {
		if s[0] == '-' {
			return s[1:]
		}
		return ""
	})
}

// compareCalls checks the calls that generate makes for a dialect. Those of
// functions that it does not have are left out.
func compareCalls(t *testing.T, generate func(*rand.Rand, core.Dialect) []call) {
	for _, interpreter := range interpreters {
		t.Run(interpreter.command, func(t *testing.T) {
			d := interpreter.dialect
			script, calls, got := makeCalls(stdlib.NewState(d), generate(rand.New(rand.NewPCG(seed, 2)), d))
			if _, err := exec.LookPath(interpreter.command); err != nil || len(calls) == 0 {
				t.Skip("nothing to compare with")
			}
			cmd := exec.Command(interpreter.command, "-")
			cmd.Stdin = strings.NewReader(driver + script)
			out, err := cmd.CombinedOutput()
			want := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
			if err != nil || len(want) != len(got) {
				t.Fatalf("%d lines for %d calls: %v: %s", len(want), len(got), err, want[len(want)-1])
			}
			reported := map[string]int{}
			for i, c := range calls {
				if essence(got[i], c.function, d) != essence(want[i], c.function, d) && reported[c.function] < 3 {
					reported[c.function]++
					t.Errorf("%s(%s)\n got %s\nwant %s", c.function, literals(c.args), got[i], want[i])
				}
			}
		})
	}
}

// makeCalls returns Lua that makes the calls, which of them it makes, and their
// outcomes here.
func makeCalls(l *lua.State, calls []call) (lua string, made []call, outcomes []string) {
	var script strings.Builder
	for _, c := range calls {
		f, source := lookUp(l, c.function)
		if f.IsNil() {
			continue
		}
		digits := 16
		if inexact.MatchString(c.function) {
			digits = 11
		}
		// A function each, as one has room for only so many constants.
		fmt.Fprintf(&script, "_ = (function() try(%d, %s) end)()\n", digits, strings.TrimSuffix(source+", "+literals(c.args), ", "))
		made, outcomes = append(made, c), append(outcomes, describeCall(l, f, c, digits))
	}
	return script.String(), made, outcomes
}
