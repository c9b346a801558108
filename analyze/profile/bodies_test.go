package profile_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

// The engines' maths exists twice: in Lua for scripts, and in Go for hosts.
// These tests hold the two together, and pin both to each engine's known results.

// A pairing is a Go function with a Lua expression that equals it, over the arguments a to d.
type pairing struct {
	lua      string
	function any
}

var lovrPairings = []pairing{
	{"quaternion(a, b:unpack())", rt.LovrAngleAxis},
	{"a:toangleaxis()", rt.LovrToAngleAxis},
	{"quaternion.euler(a, b, c)", rt.LovrEuler},
	{"a:toeuler()", rt.LovrToEuler},
	{"a:direction()", rt.LovrDirection},
	{"a:conjugate()", rt.Quat.Conjugate},
	{"quaternion.between(a, b)", rt.LovrBetween},
	{"quaternion.lookdir(a, b)", rt.LovrLookDir},
	{"a:slerp(b, c)", rt.LovrSlerp},
	{"a * b", rt.Quat.Mul}, {"a * b", rt.LovrRotate},
	{"a + b", rt.Vec3.Add}, {"a - b", rt.Vec3.Sub}, {"a * b", rt.Vec3.Mul}, {"a / b", rt.Vec3.Div},
	{"b * a", rt.Vec3.Scale}, {"a / b", rt.Vec3.Shrink}, {"-a", rt.Vec3.Neg},
	{"a:length()", rt.Vec3.Length}, {"a:distance(b)", rt.Vec3.Distance}, {"a:normalize()", rt.Vec3.Unit},
	{"a:dot(b)", rt.Vec3.Dot}, {"a:cross(b)", rt.Vec3.Cross}, {"a:lerp(b, c)", rt.Vec3.Lerp},
	{"a:angle(b)", rt.Vec3.Angle}, {"a:angle(b, c)", rt.Vec3.SignedAngle},
}

var nanosPairings = []pairing{
	{"a:GetForwardVector()", rt.Rotator.Forward}, {"a:GetRightVector()", rt.Rotator.Right}, {"a:GetUpVector()", rt.Rotator.Up},
	{"a:RotateVector(b)", rt.Rotator.Rotate}, {"a:UnrotateVector(b)", rt.Rotator.Unrotate},
	{"a:Quaternion()", rt.Rotator.Quat}, {"a:GetNormalized()", rt.Rotator.Normalized},
	{"a:Normalize() or a", rt.Rotator.Normalized},
	{"a:IsZero()", rt.Rotator.IsZero}, {"a:IsNearlyZero(b)", rt.Rotator.IsNearlyZero}, {"a:Equals(b, c)", rt.Rotator.Equals},
	{"a + b", rt.Rotator.Add}, {"a - b", rt.Rotator.Sub}, {"a * b", rt.Rotator.Mul}, {"b * a", rt.Rotator.Scale},
	{"a + b", rt.Quat.Add}, {"a - b", rt.Quat.Sub}, {"a * b", rt.Quat.Mul}, {"b * a", rt.Quat.Scale},
	{"a:Rotator()", rt.Quat.Rotator}, {"a:Inverse()", rt.Quat.Conjugate}, {"a:Normalize(b) or a", rt.NanosNormalizeQuat},
	{"a:RotateVector(b)", rt.Quat.Rotate}, {"a:UnrotateVector(b)", rt.Quat.Unrotate},
	{"a:GetForwardVector(), a:GetRightVector(), a:GetUpVector()", rt.Quat.Basis},
	{"a + b", rt.Vec3.Add}, {"a - b", rt.Vec3.Sub}, {"a * b", rt.Vec3.Mul}, {"a / b", rt.Vec3.Div}, {"-a", rt.Vec3.Neg},
	{"a ^ b", rt.Vec3.Cross}, {"a:Dot(b)", rt.Vec3.Dot}, {"a:Size()", rt.Vec3.Length}, {"a:Distance(b)", rt.Vec3.Distance},
	{"a:GetSafeNormal(b)", rt.NanosSafeNormal}, {"a:IsNearlyZero(b)", rt.Vec3.IsNearlyZero},
	{"a:ToOrientationRotator()", rt.NanosOrientationRotator}, {"a:ToOrientationQuat()", rt.NanosOrientationQuat},
	{"NanosMath.Round(a, 2)", func(x float64) float64 { return rt.NanosRound(x, 2) }},
	{"NanosMath.Clamp(a, b, c)", rt.Clamp},
	{"NanosMath.ClampAxis(a)", rt.Wrap360}, {"NanosMath.NormalizeAxis(a)", rt.NanosNormalizeAxis},
	{"NanosMath.FInterpTo(a, b, c, d)", rt.NanosFInterpTo},
	{"NanosMath.VInterpTo(a, b, c, d)", rt.NanosVInterpTo},
	{"NanosMath.RInterpTo(a, b, c, d)", rt.NanosRInterpTo},
	{"NanosMath.VInterpConstantTo(a, b, c, d)", rt.NanosVInterpConstantTo},
	{"NanosMath.RInterpConstantTo(a, b, c, d)", rt.NanosRInterpConstantTo},
	{"NanosMath.RelativeTo(a, b, c)", rt.NanosRelativeTo},
	{"NanosMath.LocalToWorld(a, b, c)", rt.NanosLocalToWorld},
}

var locustPairings = []pairing{
	{"M.approach(a, b, c)", rt.LocustApproach},
	{"M.lag(a, b)", rt.LocustLag},
	{"M.angleTo(a, b)", rt.LocustAngleTo},
	{"M.qmul(a, {b.x, b.y, b.z, b.w})", rt.Quat.Mul},
	{"M.qmul(M.qmul(), M.qmul(a), b, c)", func(a, b, c rt.Quat) rt.Quat { return a.Mul(b).Mul(c) }},
	{"M.yawPitchRoll(a, b, c)", rt.LocustYawPitchRoll},
	{"M.lookRotation(a.x, a.y, a.z, b)", rt.LocustLookRotation},
	{"M.rotate(a, b.x, b.y, b.z)", rt.Quat.Rotate},
	{"M.framing(a, b, c.x, c.y, c.z, d)", rt.LocustFraming},
}

// constructors gives, for each engine and Go type, the Lua that builds such a value from its fields.
var constructors = map[string]map[string]string{
	"lovr": {"Vec3": "vector(a, b, c)", "Quat": "quaternion.pack(a, b, c, d)"},
	"nanos": {"Vec3": "Vector(a, b, c)", "Quat": "Quat(a, b, c, d)", "Rotator": "Rotator(a, b, c)",
		"NanosActor": "{GetLocation = function() return a end, GetRotation = function() return b end, GetScale = function() return c end}"},
	"locust": {"Vec3": "{x = a, y = b, z = c}", "Quat": "{x = a, y = b, z = c, w = d}", "LocustCamera": "{position = a, rotation = b}"},
}

// An engine runs expressions with a profile's Lua loaded.
type engine struct {
	t         *testing.T
	name      string
	machine   *interp.Machine
	functions map[string]rt.Value
}

func newEngine(t *testing.T, name string) *engine {
	p, err := profile.Builtin().Load(name, parse.AnyLua)
	if err != nil {
		t.Fatal(err)
	}
	e := &engine{t: t, name: name, machine: interp.New(parse.Lua54), functions: map[string]rt.Value{}}
	for _, body := range p.Bodies() {
		e.load(body.Text)
	}
	if body, ok := p.ModuleBody("locust.control.controlMath"); ok {
		e.machine.Host().SetGlobal("M", e.load(body.Text)[0])
	}
	return e
}

func (e *engine) load(code string) []rt.Value {
	results, err := e.machine.Call(e.machine.Chunk(parse.Parse(parse.NewScript(e.name, code), parse.Lua54), e.name))
	if err != nil {
		e.t.Fatalf("%.60s: %v", code, err)
	}
	return results
}

func (e *engine) run(expression string, args ...rt.Value) []rt.Value {
	if e.functions[expression].IsNil() {
		e.functions[expression] = e.load("return function(a, b, c, d) return " + expression + " end")[0]
	}
	results, err := e.machine.Call(e.functions[expression], args...)
	if err != nil {
		e.t.Fatalf("%s: %v", expression, err)
	}
	return results
}

// fill sets v at random and returns it as Lua's. Round numbers reach the special cases.
func (e *engine) fill(v reflect.Value, random *rand.Rand, round bool) rt.Value {
	if v.Kind() == reflect.Float64 {
		v.SetFloat(random.NormFloat64() * []float64{0.3, 1, 200}[random.IntN(3)])
		if round {
			v.SetFloat([]float64{0, 0, 0, 1, -1, 0.5}[random.IntN(6)])
		}
		return rt.Float(v.Float())
	}
	var fields []rt.Value
	for i := range v.NumField() {
		fields = append(fields, e.fill(v.Field(i), random, round))
	}
	if q, ok := v.Addr().Interface().(*rt.Quat); ok && !round {
		*q = q.Unit()
		fields = []rt.Value{rt.Float(q.X), rt.Float(q.Y), rt.Float(q.Z), rt.Float(q.W)}
	}
	return e.run(constructors[e.name][v.Type().Name()], fields...)[0]
}

func luaNumbers(values ...rt.Value) (numbers []float64) {
	for _, v := range values {
		if x, ok := v.Float(); ok {
			numbers = append(numbers, x)
		} else if v.Table() == nil {
			numbers = append(numbers, map[bool]float64{true: 1}[v.Truthy()])
		} else {
			for _, field := range v.Table().All() {
				numbers = append(numbers, luaNumbers(field)...)
			}
		}
	}
	return numbers
}

func goNumbers(values ...reflect.Value) (numbers []float64) {
	for _, v := range values {
		switch v.Kind() {
		case reflect.Float64:
			numbers = append(numbers, v.Float())
		case reflect.Bool:
			numbers = append(numbers, map[bool]float64{true: 1}[v.Bool()])
		default:
			for i := range v.NumField() {
				numbers = append(numbers, goNumbers(v.Field(i))...)
			}
		}
	}
	return numbers
}

func allClose(got, want []float64) bool {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] && !(math.Abs(got[i]-want[i]) < 1e-9) && !(math.IsNaN(got[i]) && math.IsNaN(want[i])) {
			return false
		}
	}
	return len(got) == len(want)
}

func TestGoMathsEqualsTheLua(t *testing.T) {
	for name, pairings := range map[string][]pairing{"lovr": lovrPairings, "nanos": nanosPairings, "locust": locustPairings} {
		e, random := newEngine(t, name), rand.New(rand.NewPCG(1, 2))
		for _, pair := range pairings {
			function := reflect.ValueOf(pair.function)
			for round := range 400 {
				var goArgs []reflect.Value
				var luaArgs []rt.Value
				for i := range function.Type().NumIn() {
					goArgs = append(goArgs, reflect.New(function.Type().In(i)).Elem())
					luaArgs = append(luaArgs, e.fill(goArgs[i], random, round%2 == 0))
				}
				inGo, inLua := goNumbers(function.Call(goArgs)...), luaNumbers(e.run(pair.lua, luaArgs...)...)
				if !allClose(inGo, inLua) {
					t.Errorf("%s: %s of %v is %v in Lua and %v in Go", name, pair.lua, goNumbers(goArgs...), inLua, inGo)
					break
				}
			}
		}
	}
}

func TestEnginesKeepTheirQuirks(t *testing.T) {
	half, nan := math.Sqrt(0.5), math.NaN()
	for expression, want := range map[string][]float64{
		"lovr vector(1, 2), vec3(2), vector()":                                     {1, 2, 0, 2, 2, 2, 0, 0, 0},
		"lovr quaternion(math.pi / 2, 0, 5, 0) * vector.forward":                   {-1, 0, 0},
		"lovr quaternion.lookdir(vector.right)":                                    {0, -half, 0, half},
		"lovr quaternion.between(vector.forward, vector.back)":                     {0, 0, 0, 1},
		"lovr quaternion.between(vector.forward, vector(3, 0, -3))":                {0, 0, 0, 1},
		"lovr quaternion.pack(0, 0, 0, 1.0000001):toangleaxis()":                   {nan, nan, nan, nan},
		"lovr quaternion.euler(math.pi / 2, 4, 0):toeuler()":                       {math.Pi / 2, 4, 0},
		"lovr quaternion():slerp(quaternion(4, 0, 1, 0), 0)":                       {0, 0, 0, -1},
		"lovr vector.up == vector(0, 1, 0), (pcall(quaternion, 1, vector.up))":     {0, 0},
		"nanos Rotator(10, 20), Quat(), Vector('2'), Vector2D(3) * 2 - 1":          {10, 20, 10, 0, 0, 0, 0, 2, 2, 2, 5, 5},
		"nanos Rotator(0, -90, 0):Quaternion()":                                    {0, 0, half, -half},
		"nanos Rotator(0, 0, 90):GetRightVector()":                                 {0, 0, -1},
		"nanos Rotator(0, 360, 0):IsZero(), Rotator(0, 360, 0):Equals(Rotator())":  {0, 1},
		"nanos Vector(1) == Vector(1), Rotator(1) == Rotator(1)":                   {1, 0},
		"nanos (-Vector(1, 0, 0)):ToOrientationRotator()":                          {0, 180, 0},
		"nanos (pcall(function() return 2 - Rotator() end))":                       {0},
		"nanos (pcall(function() return Quat(1) * Vector(1) end))":                 {0},
		"nanos NanosMath.FInterpTo(0, 1e-7, 0.1, 1) * 1e8":                         {1},
		"nanos NanosMath.RInterpConstantTo(Rotator(10), Rotator(50), 0.5, 10)":     {5, 5, 5},
		"nanos NanosMath.VInterpConstantTo(Vector(1), Vector(2), 1, 100)":          {1, 1, 1},
		"nanos NanosMath.VInterpConstantTo(Vector(1), Vector(2), 0, 100)":          {2, 2, 2},
		"locust M.approach(0, 1, 0.25), M.approach(0, 1, 3), M.approach(0, 1, -3)": {0.25, 1, 0},
	} {
		name, expression, _ := strings.Cut(expression, " ")
		if got := luaNumbers(newEngine(t, name).run(expression)...); !allClose(got, want) {
			t.Errorf("%s: %s is %v, want %v", name, expression, got, want)
		}
	}
}
