package golden

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/golden/internal/batch"
	"github.com/gimbal-lua/gimbal/parse"
)

var (
	update = flag.Bool("update", false, "write the expected Go and output again")
	only   = flag.String("only", "", "build only the programs whose path matches this `regexp`")
)

var (
	typed   = emit.Options{Main: true}
	dynamic = emit.Options{Main: true, Dynamic: true}
)

// corpus returns the scripts that match a pattern. NAME.DIALECT.lua names its dialect; the others are Lua 5.4.
func corpus(t *testing.T, pattern string, options emit.Options) []batch.Script {
	paths, err := filepath.Glob(filepath.Join("..", "corpus", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts match %s: %v", pattern, err)
	}
	var scripts []batch.Script
	for _, path := range paths {
		script := batch.Script{Path: path, Dialect: parse.Lua54, Options: options}
		if _, dialect, ok := strings.Cut(name(script), "."); ok {
			if script.Dialect, err = parse.DialectNamed(dialect); err != nil {
				t.Fatal(err)
			}
		}
		if regexp.MustCompile(*only).MatchString(path) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

func name(script batch.Script) string { return strings.TrimSuffix(filepath.Base(script.Path), ".lua") }

func outputPath(script batch.Script) string { return strings.TrimSuffix(script.Path, ".lua") + ".out" }

func interpreter(dialect parse.Dialect) (string, bool) {
	program := "lua" + strings.TrimPrefix(dialect.String(), "lua")
	_, err := exec.LookPath(program)
	return program, err == nil
}

// TestRecordedOutput comes first, so that with -update the other tests see the new output.
func TestRecordedOutput(t *testing.T) {
	scripts := corpus(t, "programs/*.lua", typed)
	if *update {
		scripts = append(scripts, corpus(t, "bench/*/*.lua", typed)...)
	}
	for _, script := range scripts {
		t.Run(name(script), func(t *testing.T) {
			program, ok := interpreter(script.Dialect)
			if !ok {
				t.Skip(program, "is not installed")
			}
			if strings.HasPrefix(name(script), "backported-") && exec.Command(program, "-e", "local n = 0 n += 1").Run() != nil {
				t.Skip(program, "is older than the script's syntax")
			}
			got, err := batch.Output(filepath.Dir(script.Path), program, filepath.Base(script.Path))
			if err == nil && *update {
				err = os.WriteFile(outputPath(script), []byte(got), 0o666)
			}
			checkOutput(t, script, 1, got, err)
		})
	}
}

func TestTyped(t *testing.T) {
	runAll(t, batch.Once, batch.Toolchain{}, corpus(t, "programs/*.lua", typed))
}

func TestDynamic(t *testing.T) {
	runAll(t, batch.Once, batch.Toolchain{}, corpus(t, "programs/*.lua", dynamic))
}

func TestInterpreted(t *testing.T) {
	gimbal := buildGimbal(t)
	for _, script := range corpus(t, "programs/*.lua", typed) {
		t.Run(name(script), func(t *testing.T) {
			got, err := batch.Output(filepath.Dir(script.Path), gimbal, "run", "--interpret", "--profile", "lua", "--dialect", script.Dialect.String(), filepath.Base(script.Path))
			checkOutput(t, script, 1, got, err)
		})
	}
}

func TestBenchmarksPrintTheSame(t *testing.T) {
	runAll(t, batch.Once, batch.Toolchain{}, corpus(t, "bench/*/*.lua", typed))
}

// With GOAMD64=v3, as on arm64, Go fuses a product and a sum unless it is kept from it.
func TestFusedMultiplyAdd(t *testing.T) {
	if runtime.GOARCH != "amd64" || !cpu.X86.HasFMA || !cpu.X86.HasAVX2 || !cpu.X86.HasBMI2 {
		t.Skip("this processor cannot run GOAMD64=v3")
	}
	scripts := slices.Concat(corpus(t, "programs/*.lua", typed), corpus(t, "programs/fold-*.lua", dynamic), corpus(t, "bench/maths/*.lua", typed))
	runAll(t, batch.Once, batch.Toolchain{Env: []string{"GOAMD64=v3"}}, scripts)
}

func TestScriptsShareNothing(t *testing.T) {
	if cgo, err := exec.Command("go", "env", "CGO_ENABLED").Output(); err != nil || strings.TrimSpace(string(cgo)) != "1" {
		t.Skip("the race detector needs cgo")
	}
	var scripts []batch.Script
	for _, pattern := range []string{"coroutine-*", "meta-*", "text-*", "modules-*", "redefined-*", "global-through-*"} {
		scripts = append(scripts, corpus(t, "programs/"+pattern+".lua", typed)...)
	}
	runAll(t, batch.Twice, batch.Toolchain{Flags: []string{"-race"}}, append(scripts, corpus(t, "bench/maths/radar.lua", typed)...))
}

func TestStepsAllocateNothing(t *testing.T) {
	scripts := slices.Concat(corpus(t, "bench/maths/radar.lua", typed), corpus(t, "bench/maths/quaternion.lua", typed))
	built := build(t, scripts, batch.Toolchain{})
	for i, script := range scripts {
		allocations := func(steps int) int {
			printed, err := built.Run(batch.Allocations, i, strconv.Itoa(steps))
			count, _ := strconv.Atoi(printed)
			if err != nil || count == 0 {
				t.Fatalf("%s printed %q: %v", name(script), printed, err)
			}
			return count
		}
		// Go's runtime makes a few allocations of its own.
		if few, many := allocations(1000), allocations(21000); many-few > 20 {
			t.Errorf("%s allocates %d times in 1,000 steps and %d times in 21,000", name(script), few, many)
		}
	}
}

func build(t *testing.T, scripts []batch.Script, toolchain batch.Toolchain) *batch.Batch {
	built, err := batch.Build(t.TempDir(), scripts, toolchain)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func runAll(t *testing.T, mode batch.Mode, toolchain batch.Toolchain, scripts []batch.Script) {
	built := build(t, scripts, toolchain)
	copies := 1
	if mode == batch.Twice {
		copies = 2
	}
	for i, script := range scripts {
		t.Run(name(script), func(t *testing.T) {
			got, err := built.Run(mode, i)
			checkOutput(t, script, copies, got, err)
		})
	}
}

func checkOutput(t *testing.T, script batch.Script, copies int, got string, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile(outputPath(script))
	if err != nil {
		t.Fatal(err)
	}
	if diff := difference(strings.Repeat(string(want), copies), got); diff != "" {
		t.Error(diff)
	}
}

// difference shows the first line that differs, or is empty.
func difference(want, got string) string {
	wanted, gotten := append(strings.Split(want, "\n"), "(the end)"), append(strings.Split(got, "\n"), "(the end)")
	for i := range min(len(wanted), len(gotten)) {
		if wanted[i] != gotten[i] {
			return "line " + strconv.Itoa(i+1) + " of the output\nwant: " + wanted[i] + "\n got: " + gotten[i]
		}
	}
	return ""
}
