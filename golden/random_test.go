package golden

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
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

// batchSize is how many random programs share one build.
const batchSize = 100

func chosenSeeds() (seeds []uint64) {
	for i := range *programCount {
		seeds = append(seeds, *firstSeed+i)
	}
	return seeds
}

// A way to run a program is either compiled, with options, or interpreted.
type way struct {
	name    string
	options *emit.Options
}

var ways = []way{{"typed", &typed}, {"dynamic", &dynamic}, {"interpreted", nil}}

// TestRandom compares each way's output with the reference interpreter's, or with gimbal's if that is not installed.
func TestRandom(t *testing.T) {
	dialect, err := parse.DialectNamed(*randomLua)
	if err != nil {
		t.Fatal(err)
	}
	trial, shrunk := randomTrial{t, dialect}, 0
	for seeds := range slices.Chunk(chosenSeeds(), batchSize) {
		var codes []string
		for _, seed := range seeds {
			codes = append(codes, randlua.Program(seed, dialect.HasIntegers()))
		}
		wants := trial.reference(codes)
		if i := slices.Index(wants, ""); i >= 0 {
			t.Errorf("seed %d does not run on the reference", seeds[i])
		}
		for _, way := range ways {
			faults := func(codes []string) []string { return trial.faults(codes, trial.reference(codes), way) }
			for i, fault := range trial.faults(codes, wants, way) {
				if fault == "" {
					continue
				}
				t.Errorf("seed %d, %s: %s", seeds[i], way.name, fault)
				if shrunk++; shrunk <= *shrinkCount {
					small := shrink(codes[i], fault, faults)
					t.Logf("shrunk to\n%s%s", small, faults([]string{small})[0])
				}
			}
		}
	}
}

type randomTrial struct {
	t       *testing.T
	dialect parse.Dialect
}

// faults says for each program how its output is wrong. It is empty
// if the output is right, or if the code is not valid Lua that ends.
func (r randomTrial) faults(codes, wants []string, way way) []string {
	faults := make([]string, len(codes))
	var valid []string
	var places []int
	for i, code := range codes {
		if wants[i] != "" {
			valid, places = append(valid, code), append(places, i)
		}
	}
	for i, got := range r.outputs(valid, way) {
		if faults[places[i]] = difference(wants[places[i]], got); strings.HasPrefix(got, crashed) {
			faults[places[i]] = got
		}
	}
	return faults
}

func (r randomTrial) reference(codes []string) []string {
	program, ok := interpreter(r.dialect)
	if !ok {
		return r.outputs(codes, way{})
	}
	folder, outputs := r.t.TempDir(), make([]string, len(codes))
	for i, code := range codes {
		// Shrinking may leave a syntax error, or a loop without its counter.
		if !parses(code, r.dialect) {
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

func (r randomTrial) outputs(codes []string, way way) (outputs []string) {
	if way.options != nil {
		return r.compiled(codes, *way.options)
	}
	for _, code := range codes {
		outputs = append(outputs, transcript(interpretRandom(code, r.dialect)))
	}
	return outputs
}

func interpretRandom(code string, dialect parse.Dialect) (string, error) {
	const mostSteps = 1e7
	var printed strings.Builder
	m := interp.New(dialect, rt.WithStdout(&printed), rt.WithBudget(mostSteps))
	_, err := m.Call(m.Chunk(parse.Parse(parse.NewScript("random.lua", code), dialect), "random.lua"))
	if err != nil && !errors.Is(err, rt.ErrBudget) {
		err = errors.Join(batch.ErrScript, err)
	}
	err = errors.Join(err, m.Close())
	return printed.String(), err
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
func shrink(code, fault string, faults func(codes []string) []string) string {
	return randlua.Shrink(code, func(codes []string) []bool {
		failed := make([]bool, len(codes))
		for i, other := range faults(codes) {
			failed[i] = other != "" && strings.HasPrefix(other, crashed) == strings.HasPrefix(fault, crashed)
		}
		return failed
	})
}

func parses(code string, dialect parse.Dialect) bool {
	return len(parse.Parse(parse.NewScript("random.lua", code), dialect).Errors) == 0
}
