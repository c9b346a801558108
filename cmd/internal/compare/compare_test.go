package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSpeedupIsAGeometricMeanOfOneGroup(t *testing.T) {
	benchmarks := []*benchmark{
		{group: "maths", seconds: map[string]float64{typed: 1, luaJIT: 2}},
		{group: "maths", seconds: map[string]float64{typed: 0.5, luaJIT: 4}},
		{group: "general", seconds: map[string]float64{typed: 1, luaJIT: 100}},
	}
	if got := speedup(benchmarks, "maths", typed, luaJIT); math.Abs(got-4) > 1e-12 {
		t.Errorf("got %v, want 4", got)
	}
	if got := speedup(benchmarks, "maths", typed, reference); got != 0 {
		t.Errorf("got %v against a peer that did not run", got)
	}
}

func TestPublishReplacesOnlyItsFigures(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "performance.md")
	if err := os.WriteFile(path, []byte("before\n<!-- lint -->\nstale\n<!-- end of lint -->\nafter\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	r := &result{tables: []table{{{"", "s"}, {"gimbal", "2"}}}, bars: []bar{{"gimbal", 2, true}}}
	r.leaveOut("a-linter-that-nobody-has")
	if err := r.publish(folder, "lint"); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(path)
	const start, end = "before\n<!-- lint -->\n|  | s |\n|---|---:|\n| gimbal | 2 |\n", "a-linter-that-nobody-has.\n<!-- end of lint -->\nafter\n"
	if !strings.HasPrefix(string(page), start) || !strings.HasSuffix(string(page), end) || strings.Contains(string(page), "stale") {
		t.Errorf("the page is now:\n%s", page)
	}
}
