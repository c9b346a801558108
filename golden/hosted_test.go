package golden

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/verify"
	"github.com/gimbal-lua/gimbal/golden/internal/batch"
	"github.com/gimbal-lua/gimbal/golden/internal/randlua"
	"github.com/gimbal-lua/gimbal/parse"
)

var keepFolder = flag.String("keep", "", "write the random libraries that fail to this `folder`")

// fewSessions for each export meet every stage of input. Further libraries find more than further sessions do.
const fewSessions = 4

// TestRandomLibraries plays the host of random modules, as "gimbal verify" does.
func TestRandomLibraries(t *testing.T) {
	trial, shrunk := &hostedTrial{t: t}, 0
	for seeds := range slices.Chunk(chosenSeeds(), batchSize) {
		var codes []string
		for _, seed := range seeds {
			codes = append(codes, randlua.Library(seed))
		}
		for i, fault := range trial.faults(codes) {
			if fault == "" {
				continue
			}
			t.Errorf("seed %d: %s", seeds[i], fault)
			if shrunk++; shrunk <= *shrinkCount {
				codes[i] = shrink(codes[i], fault, (&hostedTrial{t: t}).faults)
				t.Logf("shrunk to\n%s%s", codes[i], (&hostedTrial{t: t}).faults(codes[i : i+1])[0])
			}
			if *keepFolder != "" {
				if err := os.WriteFile(filepath.Join(*keepFolder, fmt.Sprint("seed", seeds[i], ".lua")), []byte(codes[i]), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	t.Logf("%d of %d exports were the same, in %d calls; Go refused a list in %d sessions", trial.tried, trial.exports, trial.calls, trial.refused)
	if trial.tried < trial.exports/2 {
		t.Error("most exports could not be tried")
	}
}

type hostedTrial struct {
	t                              *testing.T
	exports, tried, calls, refused int
}

// faults says for each library how its Go is wrong, or is empty. Code that does not parse has no fault.
func (h *hostedTrial) faults(codes []string) []string {
	folder, err := os.MkdirTemp("", "gimbal-random-")
	if err != nil {
		h.t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	scripts := make([]batch.Script, len(codes))
	for i, code := range codes {
		if !parses(code, parse.Lua54) {
			code = ""
		}
		scripts[i] = batch.Script{Path: filepath.Join(folder, "random.lua"), Code: code + "\n", Dialect: parse.Lua54}
	}
	built, err := batch.Build(folder, scripts, unoptimised)
	if err != nil {
		h.t.Fatal(err)
	}
	faults := make([]string, len(codes))
	for i := range codes {
		faults[i] = h.fault(built, i, fewSessions)
	}
	return faults
}

func (h *hostedTrial) fault(built *batch.Batch, i, sessions int) string {
	trial, err := built.Trial(i)
	if err != nil {
		return fmt.Sprintf("%s%.600v", crashed, err)
	}
	trial.Lua, _ = verify.FindInterpreter(trial.Program.Dialect)
	trial.Sessions = sessions
	results, err := trial.Run(h.t.Context())
	if err != nil {
		return crashed + err.Error()
	}
	for _, result := range results {
		h.exports, h.calls, h.refused = h.exports+1, h.calls+result.Agreed, h.refused+result.Refused
		if result.Mismatch == nil && result.Untried == "" {
			h.tried++
		}
	}
	return strings.Join(mismatches(results), "\n")
}

func mismatches(results []verify.Result) (lines []string) {
	for _, result := range results {
		if result.Mismatch != nil {
			lines = append(lines, result.Mismatch.Lines(result.Export.GoName)...)
		}
	}
	return lines
}

// TestLibraries plays the host of the modules in corpus/libraries, each of which a compiler could get wrong.
func TestLibraries(t *testing.T) {
	scripts := corpus(t, "libraries/*.lua", emit.Options{})
	built := build(t, scripts, unoptimised)
	for i, script := range scripts {
		t.Run(name(script), func(t *testing.T) {
			trial := &hostedTrial{t: t}
			if fault := trial.fault(built, i, 3*fewSessions); fault != "" {
				t.Error(fault)
			} else if trial.exports == 0 || trial.tried < trial.exports {
				t.Errorf("only %d of %d exports could be tried", trial.tried, trial.exports)
			}
		})
	}
}
