package usage

import (
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

func TestEngineParams(t *testing.T) {
	for _, test := range []struct{ profile, code, want string }{
		{"lovr", `(from, to) return quaternion.lookdir(to - from)`, "vector, vector"},
		{"lovr", `(q, angle) return q * quaternion.angleaxis(angle, 0, 1, 0)`, "quaternion, number"},
		{"lovr", `(a, b, t) return a:slerp(b, t)`, "quaternion, quaternion, number"},
		{"lovr", `(rot, speed) return rot * vector.forward * speed`, "quaternion, number"},
		{"lovr", `(v) return v:length() + v:toeuler()`, "any"},
		{"nanos", `(pos, rot, d) return pos + rot:GetForwardVector() * d`, "Vector, Rotator, number"},
		{"nanos", `(q) return q:GetForwardVector() * q.W`, "Quat"},
		{"nanos", `(a, b, dt) return NanosMath.RInterpTo(a, b, dt, 5)`, "Rotator, Rotator, number"},
	} {
		program, err := analyze.FromCode(test.profile, parse.AnyLua, "function f"+test.code+" end")
		if err != nil {
			t.Fatal(err)
		}
		analysis := New(Program{Files: []*parse.File{program.Entry}, Resolve: func(*parse.Call) Callee { return Callee{} }, Facts: program})
		var got []string
		for _, param := range analysis.Signature(program.Entry.Functions[1], false).Params {
			if shape := param.Forms[0]; shape.Metatable != "" {
				got = append(got, shape.Metatable)
			} else {
				got = append(got, describe(shape))
			}
		}
		if got := strings.Join(got, ", "); got != test.want {
			t.Errorf("%s: function%s\n got %s\nwant %s", test.profile, test.code, got, test.want)
		}
	}
}
