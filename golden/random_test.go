package golden

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/golden/internal/batch"
	"github.com/gimbal-lua/gimbal/golden/internal/randlua"
	"github.com/gimbal-lua/gimbal/parse"
)

var (
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first random program")
	programCount = flag.Uint64("programs", 20, "how many random programs to try")
	shrinkCount  = flag.Int("shrink", 1, "how many of the failing random programs to shrink")
	randomLua    = flag.String("dialect", "5.4", "the random programs' dialect: 5.2, 5.3 or 5.4")
)

// unoptimised builds several times as fast, and Go's optimiser is not what is tested.
var unoptimised = batch.Toolchain{Flags: []string{"-gcflags=" + batch.Module + "/scripts/...=-N -l -dwarf=false"}}

// TestRandom compares typed and dynamic output with the interpreter's, or with each other if it is not installed.
func TestRandom(t *testing.T) {
	dialect, err := parse.DialectNamed(*randomLua)
	if err != nil {
		t.Fatal(err)
	}
	const batchSize = 100
	shrunk := 0
	for first, end := *firstSeed, *firstSeed+*programCount; first < end; first += batchSize {
		var codes []string
		for seed := first; seed < min(first+batchSize, end); seed++ {
			codes = append(codes, randlua.Program(seed, dialect.HasIntegers()))
		}
		trial := randomTrial{t, dialect}
		wants := trial.reference(codes)
		if i := slices.Index(wants, ""); i >= 0 {
			t.Errorf("seed %d does not run on the reference", first+uint64(i))
		}
		for _, options := range []emit.Options{typed, dynamic} {
			for i, fault := range trial.faults(codes, wants, options) {
				if fault == "" {
					continue
				}
				t.Errorf("seed %d, dynamic=%t: %s", first+uint64(i), options.Dynamic, fault)
				if shrunk++; shrunk <= *shrinkCount {
					t.Log(trial.shrink(codes[i], options, fault))
				}
			}
		}
	}
}

type randomTrial struct {
	t       *testing.T
	dialect parse.Dialect
}

// faults says for each program how its compiled output is wrong. It is empty
// if the output is right, or if the code is not valid Lua that ends.
func (r randomTrial) faults(codes, wants []string, options emit.Options) []string {
	faults := make([]string, len(codes))
	var valid []string
	var places []int
	for i, code := range codes {
		if wants[i] != "" {
			valid, places = append(valid, code), append(places, i)
		}
	}
	for i, got := range r.compiled(valid, options) {
		if faults[places[i]] = difference(wants[places[i]], got); strings.HasPrefix(got, crashed) {
			faults[places[i]] = got
		}
	}
	return faults
}

func (r randomTrial) reference(codes []string) []string {
	program, ok := interpreter(r.dialect)
	if !ok {
		return r.compiled(codes, dynamic)
	}
	folder, outputs := r.t.TempDir(), make([]string, len(codes))
	for i, code := range codes {
		// Shrinking may leave a syntax error, or a loop without its counter.
		if len(parse.Parse(parse.NewScript("random.lua", code), r.dialect).Errors) > 0 {
			continue
		}
		if err := os.WriteFile(filepath.Join(folder, "random.lua"), []byte(code), 0o666); err != nil {
			r.t.Fatal(err)
		}
		const limit = `debug.sethook(function() os.exit(3) end, "", 1e7)`
		if output := transcript(batch.Output(folder, program, "-e", limit, "random.lua")); !strings.HasPrefix(output, crashed) {
			outputs[i] = output
		}
	}
	return outputs
}

func (r randomTrial) compiled(codes []string, options emit.Options) []string {
	folder, err := os.MkdirTemp("", "gimbal-random-")
	if err != nil {
		r.t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	scripts := make([]batch.Script, len(codes))
	for i, code := range codes {
		scripts[i] = batch.Script{Path: filepath.Join(folder, "random.lua"), Code: code + "\n", Dialect: r.dialect, Options: options}
	}
	built, err := batch.Build(folder, scripts, unoptimised)
	if err != nil {
		r.t.Fatal(err)
	}
	outputs := make([]string, len(codes))
	for i := range codes {
		outputs[i] = transcript(built.Run(batch.Once, i))
	}
	return outputs
}

const crashed = "crashed: "

var (
	// The wording of an error, and the sign of a NaN, are left open.
	wording  = regexp.MustCompile(`(?m)(random\.lua:\d+:|bad argument).*$`)
	position = regexp.MustCompile(`random\.lua:\d+:`)
)

// transcript gives a program's output and how it ended.
func transcript(output string, err error) string {
	output = strings.ReplaceAll(wording.ReplaceAllString(output, "$1"), "-nan", "nan")
	switch {
	case errors.Is(err, batch.ErrScript):
		return output + "failed at " + position.FindString(err.Error())
	case err != nil:
		return crashed + err.Error()
	}
	return output + "ended"
}

// shrink keeps a crash a crash, and a wrong output a wrong output.
func (r randomTrial) shrink(code string, options emit.Options, fault string) string {
	small := randlua.Shrink(code, func(codes []string) []bool {
		failed := make([]bool, len(codes))
		for i, other := range r.faults(codes, r.reference(codes), options) {
			failed[i] = other != "" && strings.HasPrefix(other, crashed) == strings.HasPrefix(fault, crashed)
		}
		return failed
	})
	codes := []string{small}
	return fmt.Sprintf("shrunk to\n%s%s", small, r.faults(codes, r.reference(codes), options)[0])
}
