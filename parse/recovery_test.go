package parse

import (
	"strings"
	"testing"
)

// TestRecovery puts one fault in a function, and expects one error and the code after it.
func TestRecovery(t *testing.T) {
	for broken, want := range map[string]string{
		"if a = 1 then b() end":        `expected "then", but found "="`,
		"if a then b()":                `expected "end" to close the "function" on line 1`,
		"for i = 1, 3 b(i) end":        `expected "do"`,
		"local t = {a = 1 b = 2}":      `expected "," or "}"`,
		"b(1, 2":                       `expected ")" to close the "(" on line 2`,
		"local s = 'open":              "not closed",
		"a += 1":                       "write a = a + b",
		"a = (1 + ) * 2":               "expected a value",
		"a.b":                          "neither an assignment nor a call",
		"a = \u201cone\u201d":          "curly quote (U+201C)",
		"a = \"one\u201d":              "curly quote (U+201D)",
		"\u00a0 \u00a0\u00a0a = 1":     "no-break space (U+00A0)",
		"a = 3 \u2013 1":               "en dash",
		"local function 2d() b() end":  "expected a name",
		"while a && b do c() end":      "write and for &&",
		"a = \x1b":                     `"\x1b"`,
		"a = 12abc":                    "cannot read this as a number",
		"local größe = 1":              "U+00F6",
		"if a then return 1 b() end":   `after "return"`,
		"b(function() c( end) d = d.e": "expected a value",
	} {
		file := parseCode(Lua54, "function before()\n"+broken+"\nend\nfunction after() return 1 end\n")
		if len(file.Errors) != 1 || !strings.Contains(file.Errors[0].Message, want) {
			t.Errorf("%q: errors are %v, want one with %q", broken, file.Errors, want)
		}
		if last := file.Functions[len(file.Functions)-1]; last.Name != "after" || len(last.Body.Stmts) != 1 {
			t.Errorf("%q hides the function after it", broken)
		}
	}
}

func TestPastedSpaceInWideNames(t *testing.T) {
	errors := parseCode(LuaJIT, "if\u00a0x then end").Errors
	if len(errors) == 0 || !strings.Contains(errors[0].Message, "no-break space") {
		t.Errorf("errors are %v", errors)
	}
}

func TestLimits(t *testing.T) {
	const deep = MaxNesting + 1
	for name, code := range map[string]string{
		"brackets": "x = " + strings.Repeat("(", deep) + "1" + strings.Repeat(")", deep),
		"tables":   "x = " + strings.Repeat("{", 1e6),
		"blocks":   strings.Repeat("do ", deep) + strings.Repeat("end ", deep),
		"calls":    strings.Repeat("f(", deep),
		"signs":    "x = " + strings.Repeat("- ", MaxChain+1) + "1",
		"sum":      "x = 1" + strings.Repeat("+1", MaxChain+1),
		"fields":   "x" + strings.Repeat(".y", MaxChain+1) + "()",
	} {
		if file := parseCode(Lua54, code); file.Refusal == nil || len(file.Main.Body.Stmts) > 0 {
			t.Errorf("%s: not refused", name)
		}
	}
	for name, code := range map[string]string{
		"blocks": strings.Repeat("do ", MaxNesting) + strings.Repeat("end ", MaxNesting),
		"sum":    "x = 1" + strings.Repeat("+x", 100_000),
		"data":   "return {" + strings.Repeat("{x = 1 + 2},", MaxChain) + "}",
	} {
		if file := parseCode(Lua54, code); file.Refusal != nil || len(file.Errors) > 0 {
			t.Errorf("%s: %v %v", name, file.Refusal, file.Errors)
		}
	}
}

// TestOtherFunctionsStayWhole breaks the structure of one function, and expects the others where they were.
func TestOtherFunctionsStayWhole(t *testing.T) {
	const script = `local rate = 1
function first(a)
  local function inner()
    FAULT
  end
  return inner
end
local function odd()
  if rate then
end
  return rate
end
function last()
  return first(rate)
end
return last`
	for _, fault := range []string{
		"if a then b()", "b() end", "for i = 1, 2 do\n    while a do", "s = [[ open", "t = {1, 2,", "f(function()", "until a", "--[[ open",
		"if a then else else end", "repeat",
	} {
		file := parseCode(Lua54, strings.Replace(script, "FAULT", fault, 1))
		var parents []string
		for _, function := range file.Functions[1:] {
			isBroken := false
			Walk(function, func(n Node) bool {
				_, isBad := n.(*BadStmt)
				isBroken = isBroken || isBad
				return true
			})
			if function.Name != "" && (!isBroken || function.Name == "inner") {
				parents = append(parents, function.Parent.Name+">"+function.Name)
			}
		}
		got, top := strings.Join(parents, " "), file.Main.Body.Stmts
		if _, returns := top[len(top)-1].(*Return); got != "first>inner >odd >last" || len(top) != 5 || !returns || len(file.Errors) == 0 {
			t.Errorf("after %q: %s, with %d statements and the errors %v", fault, got, len(top), file.Errors)
		}
		checkTree(t, file)
	}
}
