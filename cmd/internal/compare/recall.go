package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// mostMutantsOfAKind in one repository, so that a large one does not decide the figure.
const mostMutantsOfAKind = 12

// An outcome counts mutants, and those that got a new finding.
type outcome struct{ places, found, warned int }

// measureRecall mutates a scratch copy of each repository in a folder, one place at a time.
func measureRecall(gimbal, work string, args []string) (*result, error) {
	repositories, err := os.ReadDir(args[0])
	if err != nil {
		return nil, err
	}
	outcomes := map[string]*outcome{"all": {}}
	for _, kind := range mutantKinds {
		outcomes[kind] = &outcome{}
	}
	for _, repository := range slices.DeleteFunc(repositories, func(e os.DirEntry) bool { return !e.IsDir() }) {
		copied := filepath.Join(work, repository.Name())
		if err := os.CopyFS(copied, os.DirFS(filepath.Join(args[0], repository.Name()))); err != nil {
			return nil, err
		}
		if err := tryMutants(gimbal, copied, outcomes); err != nil {
			return nil, err
		}
	}
	rows := table{{"Mistake", "Places", "A new finding", "A new warning or error"}}
	for _, kind := range append(mutantKinds, "all") {
		o := outcomes[kind]
		share := func(n int) string { return fmt.Sprintf("%d (%d%%)", n, 100*n/max(o.places, 1)) }
		rows = append(rows, []string{kind, fmt.Sprint(o.places), share(o.found), share(o.warned)})
	}
	return &result{page: "accuracy.md", tables: []table{rows}}, nil
}

func tryMutants(gimbal, folder string, outcomes map[string]*outcome) error {
	mutants, err := drawMutants(folder)
	if err != nil || len(mutants) == 0 {
		return err
	}
	unchanged := map[string]map[finding]int{}
	for _, m := range mutants {
		path := m.file.Source.Path
		if unchanged[path] == nil {
			if unchanged[path], err = conventionFindings(gimbal, folder, path); err != nil {
				return err
			}
		}
		before := unchanged[path]
		if err := os.WriteFile(path, []byte(m.code()), 0o666); err != nil {
			return err
		}
		after, err := conventionFindings(gimbal, folder, path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(m.file.Code), 0o666); err != nil {
			return err
		}
		found, warned := 0, 0
		for f, count := range after {
			if count > before[f] {
				found = 1
				if f.Severity != "hint" {
					warned = 1
				}
			}
		}
		for _, o := range []*outcome{outcomes[m.kind], outcomes["all"]} {
			o.places, o.found, o.warned = o.places+1, o.found+found, o.warned+warned
		}
		name, _ := filepath.Rel(filepath.Dir(folder), path)
		verdict := []string{"missed", "hint", "warning"}[found+warned]
		fmt.Fprintf(os.Stderr, "%s\t%s\t%s:%d\t%.90q\t%.160q\n", verdict, m.kind, name, m.file.Source.Position(m.span.Start).Line, m.text, m.line())
	}
	return nil
}

// drawMutants takes a seeded sample. A line that was copied to several files counts once.
// Unit tests are left out, as a mutant there only fails its own assertion.
func drawMutants(folder string) ([]mutant, error) {
	paths, _, err := luaFiles(folder, func(path string) bool { return parse.IsLuaPath(path) && !strings.HasSuffix(path, "_spec.lua") })
	if err != nil {
		return nil, err
	}
	var all []mutant
	for _, path := range paths {
		source, err := parse.ReadSource(filepath.Join(folder, path))
		if err != nil {
			continue // the linter refuses it too
		}
		if file := parse.Parse(&parse.Script{Source: source, Code: source.Text}, parse.AnyLua); len(file.Errors) == 0 {
			all = append(all, mutantsOf(file)...)
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	drawn, seen := map[string]int{}, map[string]bool{}
	return slices.DeleteFunc(all, func(m mutant) bool {
		key := m.line() + m.text
		if seen[key] || drawn[m.kind] == mostMutantsOfAKind {
			return true
		}
		seen[key] = true
		drawn[m.kind]++
		return false
	}), nil
}

// A finding leaves out its column, which a mutant moves.
type finding struct {
	File, Rule, Severity string
	Line                 int
}

// conventionFindings lints one file, as a part of the programs in its folder.
func conventionFindings(gimbal, folder, path string) (map[finding]int, error) {
	cmd := exec.Command(gimbal, "lint", "--level", "hint", "--format", "json", "--select", "units,wrapping,trigonometry,orientation,time", path)
	cmd.Dir = folder
	out, runErr := cmd.Output() // findings make it fail, so the output decides
	var report struct{ Findings []finding }
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("linting %s: %v: %w", folder, runErr, err)
	}
	counts := map[finding]int{}
	for _, f := range report.Findings {
		counts[f]++
	}
	return counts, nil
}
