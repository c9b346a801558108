package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// mostMutantsOfAKind in one repository, so that a large one does not decide the figure.
const mostMutantsOfAKind = 12

// An outcome counts mutants, and those that got a new finding.
type outcome struct{ places, found, warned int }

// measureRecall plants mistakes in each repository of the folder args[0], one at a time and in memory only.
// The other arguments choose the kinds whose names hold them.
func measureRecall(_, _ string, args []string) (*result, error) {
	repositories, err := os.ReadDir(args[0])
	if err != nil {
		return nil, err
	}
	kinds := slices.DeleteFunc(slices.Clone(mutantKinds), func(kind string) bool {
		return len(args) > 1 && !slices.ContainsFunc(args[1:], func(word string) bool { return strings.Contains(kind, word) })
	})
	if len(kinds) == 0 {
		return nil, fmt.Errorf("no such kind of mistake; the kinds are: %s", strings.Join(mutantKinds, ", "))
	}
	outcomes := map[string]*outcome{"all": {}}
	for _, kind := range kinds {
		outcomes[kind] = &outcome{}
	}
	for _, repository := range repositories {
		folder, err := filepath.Abs(filepath.Join(args[0], repository.Name()))
		if err == nil && repository.IsDir() {
			err = tryMutants(folder, outcomes)
		}
		if err != nil {
			return nil, err
		}
	}
	rows := table{{"Mistake", "Places", "A new finding", "A new warning or error"}}
	for _, kind := range append(kinds, "all") {
		o := outcomes[kind]
		share := func(n int) string { return fmt.Sprintf("%d (%d%%)", n, 100*n/max(o.places, 1)) }
		rows = append(rows, []string{kind, fmt.Sprint(o.places), share(o.found), share(o.warned)})
	}
	return &result{page: "accuracy.md", tables: []table{rows}}, nil
}

// tryMutants adds to the outcomes of the kinds that have one.
func tryMutants(folder string, outcomes map[string]*outcome) error {
	mutants, err := drawMutants(folder)
	if err != nil {
		return err
	}
	workspace := (&config.Resolver{}).Workspace(folder)
	unchanged := map[string]map[finding]int{}
	for _, m := range mutants {
		if outcomes[m.kind] == nil {
			continue
		}
		path := m.file.Source.Path
		if unchanged[path] == nil {
			if unchanged[path], err = findingsAround(workspace, path); err != nil {
				return err
			}
		}
		workspace.SetText(path, []byte(m.code()))
		after, err := findingsAround(workspace, path)
		if err != nil {
			return err
		}
		workspace.SetText(path, []byte(m.file.Code))
		found, warned := 0, 0
		for f, count := range after {
			if count > unchanged[path][f] {
				found = 1
				if f.severity > rules.Hint {
					warned = 1
				}
			}
		}
		for _, o := range []*outcome{outcomes[m.kind], outcomes["all"]} {
			o.places, o.found, o.warned = o.places+1, o.found+found, o.warned+warned
		}
		name, _ := filepath.Rel(filepath.Dir(folder), path)
		verdict := []string{"missed", "hint", "warning"}[found+warned]
		fmt.Fprintf(os.Stderr, "%s\t%s\t%s:%d\t%.90q\t%.160q\n", verdict, m.kind, name, m.file.Source.Position(m.node.Span().Start).Line, m.text, m.line())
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
	var files []*parse.File
	for _, path := range paths {
		source, err := parse.ReadSource(filepath.Join(folder, path))
		if err != nil {
			continue // the linter refuses it too
		}
		if file := parse.Parse(&parse.Script{Source: source, Code: source.Text}, parse.AnyLua); len(file.Errors) == 0 {
			files = append(files, file)
		}
	}
	all := mistakesIn(files)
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
	rule     *rules.Rule
	severity rules.Severity
	path     string
	line     int
}

func conventionRules() []*rules.Rule {
	groups := []string{"units", "wrapping", "trigonometry", "orientation", "time"}
	return slices.DeleteFunc(slices.Clone(rules.All()), func(rule *rules.Rule) bool { return !slices.Contains(groups, rule.Group) })
}

// findingsAround checks the programs that a file is part of. A mistake is reported at its use, which may be in another file.
func findingsAround(workspace *analyze.Workspace, path string) (map[finding]int, error) {
	entries, err := workspace.Entries(path)
	if err != nil {
		return nil, fmt.Errorf("linting %s: %w", path, err)
	}
	counts, conventions := map[finding]int{}, conventionRules()
	for _, entry := range entries {
		program, err := workspace.Load(entry)
		if err != nil {
			return nil, fmt.Errorf("linting %s: %w", entry.Path, err)
		}
		for _, f := range rules.Check(program, conventions, nil) {
			counts[finding{f.Rule, f.Severity, f.File.Path(), f.File.Source.Position(f.Span.Start).Line}]++
		}
		program.Release()
	}
	return counts, nil
}
