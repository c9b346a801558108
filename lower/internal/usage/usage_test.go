package usage

import (
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func TestParams(t *testing.T) {
	const helpers = `
		function dot(a, b) return a.x*b.x + a.y*b.y + a.z*b.z end
		function same(v) return v end
		function push(v, d) v.x = v.x + d end
	`
	const vec3 = "{x:number y:number z:number}"
	for code, want := range map[string]string{
		`(x, lo, hi) if x < lo then return lo elseif x > hi then return hi end return x`: "number, number, number",
		`(x, y) if y == 0 then return 0 end return math.sin(x)`:                          "number, number",
		`(x, top) return x > 0 and top or -1`:                                            "number, number",
		`(v, n) return dot(v, n)`:                                                        vec3 + ", " + vec3,
		`(v) local p = same(v) return p.y * 2`:                                           "{y:number}",
		`(n) for i = 1, 3 do t = n[i].x + n[i].z end`:                                    "[{x:number z:number}]",
		`(list) for _, v in ipairs(list) do push(v, 1) end`:                              "[{x:number}]",
		`(car, on) if on then return car.name:upper(), car.pos.z * 2 end`:                "{name:string pos:{z:number}}, bool",
		`(x, k) k = k or 1 return x * k`:                                                 "number, number",
		`(a) if type(a) == "number" then return a * 2 end return a.x * 2`:                "{x:number}|number",
		`(v, w, unused) draw(v) return v.x + w:length()`:                                 "{x:number}, {length()}, any",
		`(t, key) return t[key]`:                                                         "any, any",
		`(list, i) if i > #list then return 0 end return list[i] + f(list, i + 1)`:       "[number], integer",
		`(seed) return (seed * 1103515245 + 12345) % 2147483648`:                         "integer",
		`(mode) return mode == "fast"`:                                                   "string",
		`(ease, t) return ease(t * 2) + 1`:                                               "function, number",
	} {
		file := parse.Parse(parse.NewScript("test.lua", helpers+"function f"+code+" end"), parse.Lua54)
		functions := map[string]*parse.Function{}
		for _, fn := range file.Functions[1:] {
			functions[fn.Name] = fn
		}
		analysis := New(Program{Files: []*parse.File{file}, Resolve: func(call *parse.Call) Callee {
			name := parse.DottedName(call.Callee)
			if fn := functions[name]; fn != nil {
				return Callee{Func: fn}
			}
			if local, isName := call.Callee.(*parse.Name); isName && local.Var != nil {
				return Callee{}
			}
			return Callee{Builtin: name}
		}})
		var got []string
		for _, param := range analysis.Signature(functions["f"], false).Params {
			var forms []string
			for _, shape := range param.Forms {
				forms = append(forms, describe(shape))
			}
			got = append(got, strings.Join(forms, "|"))
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("function%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func describe(s *Shape) string {
	switch {
	case s.Kind != Table:
		return [...]string{Any: "any", Number: "number", Integer: "integer", String: "string", Function: "function", Bool: "bool"}[s.Kind]
	case s.Item != nil:
		return "[" + describe(s.Item) + "]"
	}
	var fields []string
	for _, f := range s.Fields {
		fields = append(fields, f.Name+":"+describe(f.Shape))
	}
	for _, name := range s.Methods {
		fields = append(fields, name+"()")
	}
	return "{" + strings.Join(fields, " ") + "}"
}
