package main

import (
	"slices"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func TestMutantsChangeOneThingEach(t *testing.T) {
	const prelude = "local tau, acos = 2 * math.pi, math.acos\nreturn "
	for code, want := range map[string][]string{
		"math.rad(a + b)":                    {"conversion removed (a + b)"},
		"-a * tau / n":                       {"conversion removed (-a/n)", "conversion out by two (-a/n*math.pi)"},
		"a / 360":                            {"conversion removed (a)", "conversion out by two (a/180)"},
		"math.atan(y - 1, x)":                {"atan2 arguments exchanged math.atan(x, y - 1)"},
		"x + v * dt":                         {"dt removed x + (v)"},
		"a * 180 / math.pi":                  {"conversion removed (a)"},
		"(a - b + 180) % 360 - 180":          {"wrap removed (a - b)"},
		"(a * 360) % 360":                    {"wrap removed ((a * 360))"},
		"wrapAngle(a - b)":                   {"wrap removed (a - b)"},
		"acos(math.max(-1, math.min(1, d)))": {"clamp removed acos((d))"},
		"a * 2, tau / 4, a % 2, acos(d)":     nil,
	} {
		var got []string
		for _, m := range mutate(parse.Parse(parse.NewScript("test.lua", prelude+code), parse.AnyLua)).mutants {
			got = append(got, m.kind+" "+m.code()[len(prelude):])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestAChangeThatLeavesTheProgramRightIsNotPlanted(t *testing.T) {
	for code, want := range map[string]int{
		"turn(math.rad(0))":                        0,
		"turn(math.rad(10))":                       1,
		"turn(math.rad(math.random(-180, 180)))":   0,
		"turn(math.rad(math.random(-30, 30)))":     1,
		"local a = math.rad(b) + 1":                0,
		"part.a = math.rad(b)":                     1,
		"s.a = (s.a + 1) % 360 y.x = sin(s.a + 1)": 0,
		"s.a = (s.a + 1) % 360 print(s.a)":         1,
		"local a = b % 360 return a > 90":          1,
	} {
		if got := mistakesIn([]*parse.File{parse.Parse(parse.NewScript("test.lua", code), parse.AnyLua)}); len(got) != want {
			t.Errorf("%s: got %d mutants, want %d", code, len(got), want)
		}
	}
}
