package rules

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

const casesFolder = "../corpus/rules"

// TestCases runs every case in corpus/rules, whose README gives the format.
func TestCases(t *testing.T) {
	for _, path := range casePaths(t) {
		name, _ := filepath.Rel(casesFolder, path)
		t.Run(filepath.ToSlash(name), func(t *testing.T) {
			t.Parallel()
			lintCase(t, path, filepath.Base(filepath.Dir(path))).compare(t)
		})
	}
}

func casePaths(t *testing.T) []string {
	paths, err := filepath.Glob(casesFolder + "/*/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases in %s: %v", casesFolder, err)
	}
	return paths
}

// A lintedCase holds what a case expects and what the linter found.
type lintedCase struct {
	rule     string
	sources  []*parse.Source
	findings []Finding
	programs []*analyze.Program // that of each finding
}

var (
	settingComment = regexp.MustCompile(`-- (profile|dialect): (\S+)`)
	wantComment    = regexp.MustCompile(`\bwant: ([a-z0-9-]+)(?: (hint|warning|error))?(?: "([^"]*)")?`)
)

// lintCase lints a file, or a folder of them, apart from all other cases.
func lintCase(t *testing.T, path, rule string) lintedCase {
	t.Helper()
	folder, c := t.TempDir(), lintedCase{rule: rule}
	settings := analyze.Settings{Profile: "lua"}
	workspace := analyze.NewWorkspace(analyze.Options{
		Folders:  []string{folder},
		Settings: func(string) (analyze.Settings, error) { return settings, nil },
	})
	for _, file := range copyCase(t, path, folder) {
		source, err := workspace.Source(file)
		if err != nil {
			t.Fatal(err)
		}
		c.sources = append(c.sources, source)
		for _, match := range settingComment.FindAllStringSubmatch(source.Text, -1) {
			if match[1] == "profile" {
				settings.Profile = match[2]
			} else if settings.Dialect, err = parse.DialectNamed(match[2]); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, source := range c.sources {
		entries, err := workspace.Entries(source.Path)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			program, err := workspace.Load(entry)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range Check(program, All(), func(f *parse.File) bool { return f.Source == source }) {
				c.findings, c.programs = append(c.findings, f), append(c.programs, program)
			}
		}
	}
	return c
}

func copyCase(t *testing.T, from, folder string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		target := filepath.Join(folder, filepath.Base(path))
		if path != from {
			target = filepath.Join(folder, strings.TrimPrefix(path, from))
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if parse.IsLuaPath(path) || parse.IsXMLPath(path) {
			files = append(files, target)
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		return os.WriteFile(target, data, 0o644)
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func (c lintedCase) compare(t *testing.T) {
	t.Helper()
	expected := map[*Rule]map[Place]bool{}
	for _, source := range c.sources {
		for _, match := range wantComment.FindAllStringSubmatchIndex(source.Text, -1) {
			want := wantComment.FindStringSubmatch(source.Text[match[0]:match[1]])
			line := source.Position(match[0]).Line
			found := false
			for _, f := range c.findings {
				if f.File.Source == source && f.File.Position(f.Span.Start).Line == line && f.Rule.Name == want[1] &&
					(f.Severity.String() == want[2] || want[2] == "" && f.Severity > Hint) && strings.Contains(describe(f), want[3]) {
					if expected[f.Rule] == nil {
						expected[f.Rule] = map[Place]bool{}
					}
					expected[f.Rule][f.Place], found = true, true
				}
			}
			if !found {
				t.Errorf("%s:%d: missing: %s", filepath.Base(source.Path), line, want[0])
			}
		}
	}
	for _, f := range c.findings {
		if !expected[f.Rule][f.Place] && (f.Severity > Hint || f.Rule.Name == c.rule) {
			t.Errorf("%s:%d: surplus: %s", filepath.Base(f.File.Path()), f.File.Position(f.Span.Start).Line, describe(f))
		}
		if !slices.Contains(f.Rule.Severities, f.Severity) {
			t.Errorf("%s does not list the severity of: %s", f.Rule.Name, describe(f))
		}
		if f.Fix != nil && len(f.File.Errors) == 0 {
			if fixed := parse.Parse(parse.NewScript("fixed.lua", applyFix(f)), f.File.Dialect); len(fixed.Errors) > 0 {
				t.Errorf("the fix does not parse (%s): %s", fixed.Errors[0].Message, describe(f))
			}
		}
	}
}

// describe gives all of a finding's text, and the lines that its fix leaves.
func describe(f Finding) string {
	text := fmt.Sprintf("%s %s: %s", f.Rule.Name, f.Severity, f.Message)
	for _, note := range f.Notes {
		text += "\n\tnote: " + note.Message
	}
	text += "\n\tfor example: " + f.Witness + "\n\thelp: " + f.Help
	if f.Fix != nil {
		for line := range strings.Lines(applyFix(f)) {
			if code, _, _ := strings.Cut(line, "-- want:"); !strings.Contains(f.File.Code, line) {
				text += "\n\tfixed: " + strings.TrimSpace(code)
			}
		}
	}
	return text
}

func applyFix(f Finding) string {
	code, edits := f.File.Code, slices.Clone(f.Fix.Edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Span.Start - b.Span.Start })
	for _, edit := range slices.Backward(edits) {
		code = code[:edit.Span.Start] + edit.Text + code[edit.Span.End:]
	}
	return code
}
