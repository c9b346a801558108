package twin

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

var functions = map[string]any{
	"Sign": rt.Sign, "SignInt": rt.SignInt, "Signum": rt.Signum, "SignumInt": rt.SignumInt,
	"Clamp": rt.Clamp, "ClampXHL": rt.ClampXHL, "ClampLHX": rt.ClampLHX, "ClampLXH": rt.ClampLXH,
	"ClampHLX": rt.ClampHLX, "ClampIf": rt.ClampIf, "Lerp": rt.Lerp, "LerpWeighted": rt.LerpWeighted,
	"Hypot": rt.Hypot, "Hypot3": rt.Hypot3, "Rotate2D": rt.Rotate2D,
	"WrapTau": rt.WrapTau, "WrapTau51": rt.WrapTau51, "WrapTauFloor": rt.WrapTauFloor,
	"WrapPi": rt.WrapPi, "WrapPi51": rt.WrapPi51, "WrapPiPlus": rt.WrapPiPlus, "WrapPiPlus51": rt.WrapPiPlus51,
	"WrapPiFloor": rt.WrapPiFloor, "Wrap360": rt.Wrap360, "Wrap180": rt.Wrap180, "WrapHalfTurn": rt.WrapHalfTurn,
}

var edges = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 180, -180, 360, math.Pi, -math.Pi, 2 * math.Pi,
	-1e-20, 5e-324, -5e-324, 1e19, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}

// prelude prints each number of each result, with an integer marked as one.
const prelude = `
local inf, nan, negzero = math.huge, 0/0, 1/-math.huge
local function spell(v)
  if type(v) == "table" then
    return spell(v.x) .. spell(v.y) .. (v.z and spell(v.z) or "") .. (v.w and spell(v.w) or "")
  end
  return (math.type and math.type(v) == "integer" and "i" or "") .. (v ~= v and "nan" or ("%.17g"):format(v)) .. " "
end
local function show(a, b) print(spell(a) .. (b and spell(b) or "")) end
`

// Each formula runs on the real interpreters, and its twin must give the same bits.
func TestTwinsEqualTheirFormulas(t *testing.T) {
	for program, dialect := range map[string]parse.Dialect{
		"lua5.1": parse.Lua51, "lua5.2": parse.Lua52, "lua5.3": parse.Lua53, "lua5.4": parse.Lua54, "luajit": parse.LuaJIT,
	} {
		t.Run(program, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skip(err)
			}
			script, trials := trialsFor(dialect)
			command := exec.Command(program, "-")
			command.Stdin = strings.NewReader(script)
			out, err := command.CombinedOutput()
			lines := strings.Split(strings.TrimSpace(string(out)), "\n")
			if err != nil || len(lines) != len(trials) {
				t.Fatalf("%v: %.500s", err, out)
			}
			for i, trial := range trials {
				if !trial.agrees(strings.Fields(lines[i])) {
					t.Errorf("%s is %v in Go and %s in Lua", trial.call, trial.results, lines[i])
				}
			}
		})
	}
}

type trial struct {
	call    string
	results []string
	rough   bool // it uses sin or pow, which C may round the other way
}

func (t trial) agrees(fields []string) bool {
	for i, field := range fields {
		lua, _ := strconv.ParseFloat(field, 64)
		ours, _ := strconv.ParseFloat(t.results[i], 64)
		if field != t.results[i] && !(t.rough && lua != 0 && math.Abs(lua/ours-1) < 1e-12) {
			return false
		}
	}
	return len(fields) == len(t.results)
}

func trialsFor(dialect parse.Dialect) (script string, trials []trial) {
	var out strings.Builder
	out.WriteString(prelude)
	random := rand.New(rand.NewPCG(1, 2))
	for _, e := range table {
		twin, ok := Match(e.parse(), dialect, library)
		if !ok {
			continue
		}
		rough := strings.Contains(e.lua, "math.sin") || strings.Contains(e.lua, "^") && dialect != parse.Lua54
		fmt.Fprintf(&out, "do local function run() local f = function%s end\n", e.lua)
		for round := range 200 {
			var args []reflect.Value
			var literals []string
			for _, kind := range twin.Params {
				arg, literal := argument(kind, random, round%2 == 0)
				args, literals = append(args, arg), append(literals, literal)
			}
			list := "(" + strings.Join(literals, ", ") + ")"
			fmt.Fprintf(&out, "show(f%s)\n", list)
			trials = append(trials, trial{twin.Name + list, callTwin(twin, args), rough})
		}
		out.WriteString("end run() end\n")
	}
	return out.String(), trials
}

func argument(kind Kind, random *rand.Rand, onEdge bool) (reflect.Value, string) {
	if kind == Float {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(4)))
		if onEdge {
			x = edges[random.IntN(len(edges))]
		}
		literal := strings.NewReplacer("+Inf", "inf", "Inf", "inf", "NaN", "nan").Replace(strconv.FormatFloat(x, 'e', -1, 64))
		if literal == "-0e+00" {
			literal = "negzero"
		}
		return reflect.ValueOf(x), literal
	}
	record := reflect.ValueOf(map[Kind]any{Vec2: &rt.Vec2{}, Vec3: &rt.Vec3{}, Quat: &rt.Quat{}}[kind]).Elem()
	literal := "{"
	for i := range record.NumField() {
		field, text := argument(Float, random, onEdge && random.IntN(2) == 0)
		record.Field(i).Set(field)
		literal += "xyzw"[i:i+1] + "=" + text + ","
	}
	return record, literal + "}"
}

func callTwin(twin Twin, args []reflect.Value) (fields []string) {
	if twin.Order != nil {
		inLuaOrder := args
		args = nil
		for _, i := range twin.Order {
			args = append(args, inLuaOrder[i])
		}
	}
	function := reflect.ValueOf(functions[twin.Name])
	if twin.Method {
		function, args = args[0].MethodByName(twin.Name), args[1:]
	}
	for _, result := range function.Call(args) {
		fields = append(fields, spell(result)...)
	}
	return fields
}

func spell(v reflect.Value) (fields []string) {
	switch v.Kind() {
	case reflect.Int64:
		return []string{fmt.Sprint("i", v.Int())}
	case reflect.Float64:
		return []string{strings.TrimPrefix(strings.ToLower(fmt.Sprintf("%.17g", v.Float())), "+")}
	}
	for i := range v.NumField() {
		fields = append(fields, spell(v.Field(i))...)
	}
	return fields
}
