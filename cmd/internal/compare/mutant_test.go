package main

import (
	"slices"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func TestMutantsRemoveOneThingEach(t *testing.T) {
	const prelude = "local tau, acos = 2 * math.pi, math.acos\nreturn "
	for code, want := range map[string][]string{
		"math.rad(a + b)":                    {"conversion (a + b)"},
		"-a * tau / n":                       {"conversion (-a/n)"},
		"a * 180 / math.pi":                  {"conversion (a)"},
		"(a - b + 180) % 360 - 180":          {"wrap (a - b)"},
		"(a * 360) % 360":                    {"wrap ((a * 360))"},
		"wrapAngle(a - b)":                   {"wrap (a - b)"},
		"acos(math.max(-1, math.min(1, d)))": {"clamp acos((d))"},
		"a * 2, tau / 4, a % 2, acos(d)":     nil,
	} {
		var got []string
		for _, m := range mutantsOf(parse.Parse(parse.NewScript("test.lua", prelude+code), parse.AnyLua)) {
			got = append(got, m.kind+" "+m.code()[len(prelude):])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
