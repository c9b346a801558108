package axes_test

import (
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/axes"
	"github.com/gimbal-lua/gimbal/parse"
)

func slipsIn(t *testing.T, body string) []axes.Slip {
	t.Helper()
	program, err := analyze.FromCode("love", parse.AnyLua, "function f(a, b, dx, dy, k, dt) "+body+" end")
	if err != nil || len(program.Entry.Errors) > 0 {
		t.Fatalf("%s: %v %v", body, err, program.Entry.Errors)
	}
	return axes.Slips(program, program.Entry)
}

func TestSlipsDifferWhenRun(t *testing.T) {
	for body, want := range map[string]axes.Kind{
		"a.x = a.x + dx a.y = a.x + dy":                                        axes.WrongAxis,
		"return a.x * b.x + a.y * b.y + a.z * b.x":                             axes.WrongAxis,
		"a.x, a.y = a.x + dt * dx, a.y + dy":                                   axes.NoStep,
		"local t = math.atan2(dy, dx) return math.sin(t) * k, math.sin(t) * k": axes.SameWave,
		"return math.sqrt(dx * dx + dy)":                                       axes.NoScale,
		"return math.sqrt(dx ^ 2 + dy * dx)":                                   axes.NoSymmetry,
		"return (a.x - b.x) ^ 2 + (a.y + b.y) ^ 2":                             axes.NoZero,
	} {
		if slips := slipsIn(t, body); len(slips) != 1 || slips[0].Kind != want || !slips[0].IsPlain || slips[0].Got == slips[0].Meant {
			t.Errorf("%s\ngives %+v, want one plain slip of kind %d", body, slips, want)
		}
	}
}

func TestAxesMayBeMixedOnPurpose(t *testing.T) {
	for _, body := range []string{
		"return a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x",
		"a.x, a.y, a.z = b.x * k.x, b.y * k.x, b.z * k.x",
		"a.x, a.y = b.x + dx, b.z + dy",
		"a.x = a.x + b.x a.y = a.y + b.y a.z = a.z + b.x a.w = a.w + b.y",
		"return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.y) ^ 2)",
		"return a.x * k[1] + a.y * k[2] + b.y * k[3] + b.z * k[4]",
		"local step = dy * dt a.x = a.x + dx * dt a.y = a.y + step",
		"a.x = a.x + k * dt a.y = a.y + b.jump",
		"return math.sqrt(a.x ^ 2 + a.z ^ 2), a.x * a.x + a.y",
	} {
		if slips := slipsIn(t, body); len(slips) > 0 {
			t.Errorf("%s\ngives %+v", body, slips)
		}
	}
}
