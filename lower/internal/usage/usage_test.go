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
	const vec2, vec3 = "{x:number y:number}", "{x:number y:number z:number}"
	for code, want := range map[string]string{
		`(x, lo, hi) if x < lo then return lo elseif x > hi then return hi end return x`: "number, number, number",
		`(x, y) if y == 0 then return 0 end return math.sin(x)`:                          "number, number",
		`(x, top) return x > 0 and top or -1`:                                            "number, number",
		`(v, n) return dot(v, n)`:                                                        vec3 + ", " + vec3,
		`(v) local p = same(v) return {x = p.y}`:                                         vec2,
		`(q) return q.w * q.x`:                                                           "{x:number y:number z:number w:number}",
		`(box) return box.w * 2`:                                                         "{w:number}",
		`(n) for i = 1, 3 do t = n[i].x + n[i].z end`:                                    "[" + vec3 + "]",
		`(list) for _, v in ipairs(list) do push(v, 1) end`:                              "[*" + vec2 + "]",
		`(list, x) list[#list + 1] = x * 2`:                                              "*[number], number",
		`(car, on) if on then return car.name:upper(), car.pos.z end`:                    "{name:string pos:" + vec3 + "}, bool",
		`(a, b) return a == b and a.x + b.y`:                                             "*" + vec2 + ", *" + vec2,
		`(x, k) k = k or 1 return x * k`:                                                 "number, any",
		`(a) if type(a) == "table" then return a.x end return a * 2`:                     "any",
		`(v, w, unused) draw(v) return v.x + w:length()`:                                 "any, any, any",
		`(t, key) return t[key]`:                                                         "any, any",
		`(v) return v.x + (v.z or 0)`:                                                    "{x:number z:any}",
		`(list, i) if i > #list then return 0 end return list[i] + f(list, i + 1)`:       "[number], number",
		`(node) if node then return node.size + f(node.rest) end`:                        "any",
		`(mode) return mode == "fast"`:                                                   "string",
	} {
		file := parse.Parse(parse.NewScript("test.lua", helpers+"function f"+code+" end"), parse.Lua54)
		functions := map[string]*parse.Function{}
		for _, fn := range file.Functions[1:] {
			functions[fn.Name] = fn
		}
		analysis := New(func(e parse.Expr) Callee {
			name := parse.DottedName(e)
			return Callee{Func: functions[name], Builtin: name}
		}, nil)
		var got []string
		for _, shape := range analysis.Params(functions["f"]) {
			got = append(got, describe(shape))
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("function%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func describe(s *Shape) string {
	pointer := ""
	if s.Changed {
		pointer = "*"
	}
	switch s.Kind {
	case List:
		return pointer + "[" + describe(s.Item) + "]"
	case Record:
		var fields []string
		for _, f := range s.Fields {
			fields = append(fields, f.Name+":"+describe(f.Shape))
		}
		return pointer + "{" + strings.Join(fields, " ") + "}"
	}
	return [...]string{Any: "any", Number: "number", String: "string", Bool: "bool"}[s.Kind]
}
