package flow

import (
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// returned gives the result and the parameters of a script's function f.
func returned(t *testing.T, engine, code string) (result *Value, params []*Value) {
	t.Helper()
	program, err := analyze.FromCode(engine, parse.AnyLua, code)
	if err != nil {
		t.Fatal(err)
	}
	for _, frame := range Of(program).Frames {
		if frame.Key == "f" && len(frame.Results) > 0 {
			return frame.Results[0], frame.Params
		}
	}
	t.Fatalf("f gives nothing in:\n%s", code)
	return nil, nil
}

func TestGraphComputesWhatTheCodeDoes(t *testing.T) {
	for code, want := range map[string]float64{
		"function f(x) return -x % 4 end": 1,
		"local function g(a, b) return a - b end function f(x) return g(x, 2) * g(1, x) end": -30,
		"function f(x) local t = {} t.v = x + 1 return t.v end":                              8,
		"function f(x) if x > 9 then return 1 elseif x > 5 then x = 2 end return x end":      2,
		"function f(x) while x > 2 do x = x - 3 end return x end":                            1,
		"local abs = math.abs function f(x) return x > 0 and abs(1 - x) or 0 end":            6,
		"function broken(y) return y\nfunction f(x) return x + 1 end":                        8,
	} {
		result, params := returned(t, "lua", code)
		if got, ok := Eval(result, Input{Value: params[0], Number: 7}); !ok || got != want {
			t.Errorf("%s: f(7) = %g, %v; want %g", code, got, ok, want)
		}
	}
}

func TestFlagChoosesABranch(t *testing.T) {
	result, params := returned(t, "lua", "function f(on) local x = on and 1 or 2 if on then x = x * 10 end return x end")
	for isFalse, want := range map[bool]float64{false: 10, true: 2} {
		if got, _ := Eval(result, Input{Value: params[0], IsFalse: isFalse}); got != want {
			t.Errorf("with the flag false: %v, f gives %g; want %g", isFalse, got, want)
		}
	}
}

func TestOwnFieldIsNotTheEngines(t *testing.T) {
	if result, _ := returned(t, "roblox", "function f(camera) return camera.FieldOfView end"); result.Decl == nil {
		t.Error("the field of an unknown object is not taken for the engine's")
	}
	if result, _ := returned(t, "roblox", "local Lens = {} function Lens:f() return self.FieldOfView end"); result.Decl != nil {
		t.Error("the field of the program's own class is taken for the engine's")
	}
}
