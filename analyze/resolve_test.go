package analyze

import (
	"math"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

// lastReturned loads a script that ends in a return statement, and gives that statement's value.
func lastReturned(t *testing.T, dialect parse.Dialect, code string) (*Program, parse.Expr) {
	t.Helper()
	program, err := FromCode("", dialect, code)
	if err != nil || program.HasErrors() {
		t.Fatalf("%s: %v %v", code, err, program.Entry.Errors)
	}
	stmts := program.Entry.Main.Body.Stmts
	return program, stmts[len(stmts)-1].(*parse.Return).Values[0]
}

func TestAliases(t *testing.T) {
	for code, want := range map[string]string{
		"M = math AC = M.acos return AC":                       "math.acos",
		"local t = {trig = {s = math.sin}} return t.trig.s":    "math.sin",
		"local t = {} t.c = math.cos local u = t return u.c":   "math.cos",
		"local f f = math.tan return f":                        "math.tan",
		"math = math or {} return math.sin":                    "math.sin",
		"return table.getn or table.unpack":                    "table.unpack",
		"return _G.math.abs":                                   "math.abs",
		"f = math.sin function g() f = math.cos end return f":  "",
		"local math = {} return math.sin":                      "",
		"function math.sin() end return math.sin":              "",
		"local a, b a = b b = a return a":                      "",
		"return function(math) return math.sin end, math.sqrt": "",
	} {
		if program, e := lastReturned(t, parse.Lua54, code); program.Resolve(program.Entry, e).Path != want {
			t.Errorf("%s: resolves to %q, want %q", code, program.Resolve(program.Entry, e).Path, want)
		}
	}
}

func TestConstants(t *testing.T) {
	unknown := math.NaN()
	for code, want := range map[string]float64{
		"m = math b_ = m.pi * 2 return b_ / 4":                              math.Pi / 2,
		"local cfg = {limit = math.rad(180)} return -cfg.limit":             -math.Pi,
		"return 7 // 2 + -7 % 3":                                            5,
		"n = 1 function bump() n = n + 1 end return n":                      unknown,
		"local p = {gain = 2} function set(q) q.gain = 3 end return p.gain": unknown,
		"return math.random(3)":                                             unknown,
		"a = b + 1 b = a + 1 return a":                                      unknown,
	} {
		program, e := lastReturned(t, parse.Lua54, code)
		if got, known := program.Constant(program.Entry, e); known == math.IsNaN(want) || known && got != want {
			t.Errorf("%s: is %v (%t), want %v", code, got, known, want)
		}
	}
}

func TestAliasesAcrossFiles(t *testing.T) {
	tree := newTree(t, map[string]string{
		"main.lua":   `local angles = require "angles" return angles.wrap(angles.TAU)`,
		"angles.lua": "local M = {TAU = math.pi * 2} function M.wrap(x) return x % M.TAU end return M",
	})
	program := tree.load("main.lua")
	call := program.Calls(program.Entry)[1]
	if callee := program.Callee(program.Entry, call).Function(); callee == nil || callee.Name != "M.wrap" {
		t.Errorf("the callee is %+v", callee)
	}
	if tau, _ := program.Constant(program.Entry, call.Args[0]); tau != 2*math.Pi {
		t.Errorf("TAU is %v", tau)
	}
}
