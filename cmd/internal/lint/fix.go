package lint

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/atomicfile"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// A Change is the new text of a file.
type Change struct {
	File   string
	Source *parse.Source // before
	Text   string        // after
	Fixes  int
}

// Bytes returns the new content in the file's own encoding.
func (c Change) Bytes() []byte { return c.Source.Encode(c.Text) }

// Save writes the change, unless that would lose anything.
func (c Change) Save() error {
	now, err := os.ReadFile(c.File)
	if err == nil && !bytes.Equal(now, c.Source.Encode(c.Source.Text)) {
		err = errors.New("it has changed since it was read, or holds broken UTF-16")
	}
	if err == nil {
		// Renaming over it would get round a file that is read-only.
		var file *os.File
		if file, err = os.OpenFile(c.File, os.O_WRONLY, 0); err == nil {
			err = file.Close()
		}
	}
	if err != nil {
		return fmt.Errorf("cannot fix %s: %w", c.File, err)
	}
	return atomicfile.Write(c.File, c.Bytes(), 0o666)
}

// Fix applies the proven fixes of a result to the workspace, not to the disk,
// until none is left that helps. It returns the changes and what is then found.
func (l *Linter) Fix(list []files.File, result *Result) ([]Change, *Result, error) {
	changes := l.fixFiles(result)
	if len(changes) == 0 {
		return nil, result, nil
	}
	result, err := l.Run(list)
	return changes, result, err
}

func (t *target) isFixable() bool { return slices.ContainsFunc(t.findings, (*Finding).IsFixable) }

// countFixes applies the fixes of some files and takes them back, if [Linter.CountsFixes] is set.
func (l *Linter) countFixes(targets ...*target) {
	quiet := *l
	quiet.Progress = nil
	var changes []Change
	for _, t := range targets {
		if l.CountsFixes && t.isFixable() {
			change := quiet.fixFile(t.findings)
			t.fixes, changes = change.Fixes, append(changes, change)
		}
	}
	for _, change := range changes {
		l.Workspace.SetText(change.File, change.Source.Encode(change.Source.Text))
	}
}

// fixFiles fixes each file that has a fixable finding.
func (l *Linter) fixFiles(result *Result) (changes []Change) {
	byFile := map[string][]*Finding{}
	for _, f := range result.Findings {
		byFile[f.File] = append(byFile[f.File], f)
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		if !slices.ContainsFunc(byFile[name], (*Finding).IsFixable) {
			continue
		}
		if change := l.fixFile(byFile[name]); change.Fixes > 0 {
			changes = append(changes, change)
		}
	}
	return changes
}

// IsFixable reports whether --fix would try f's fix.
func (f *Finding) IsFixable() bool { return f.Fix != nil && f.Fix.Trusted }

// A fixer improves one file step by step. Package rules has run each fix alone. A step stays only if the
// whole file still parses and has fewer findings of the step's rule, so a second run changes nothing.
type fixer struct {
	linter *Linter
	Change
	findings []*Finding // in Text
}

func (l *Linter) fixFile(findings []*Finding) Change {
	const mostSteps = 100
	source := findings[0].Source
	x := fixer{linter: l, Change: Change{File: findings[0].File, Source: source, Text: source.Text}, findings: findings}
	for i := 0; i < mostSteps && slices.ContainsFunc(l.Rules, x.fixRule); i++ {
	}
	return x.Change
}

// fixRule applies some of one rule's fixes. Rules take turns, as the findings
// of two may have one cause.
func (x *fixer) fixRule(rule *rules.Rule) bool {
	candidates := slices.DeleteFunc(slices.Clone(x.findings), func(f *Finding) bool { return f.Rule != rule || !f.IsFixable() })
	if len(candidates) == 0 {
		return false
	}
	const mostSingleTries = 20
	return x.try(candidates) || len(candidates) > 1 &&
		slices.ContainsFunc(candidates[:min(len(candidates), mostSingleTries)], func(f *Finding) bool { return x.try([]*Finding{f}) })
}

func (x *fixer) try(candidates []*Finding) bool {
	rule, dialect := candidates[0].Rule, candidates[0].Fix.dialect
	text := applyEdits(x.Text, compatibleEdits(candidates))
	if x.syntaxErrors(text, dialect) > x.syntaxErrors(x.Text, dialect) {
		return false
	}
	x.linter.Workspace.SetText(x.File, x.Source.Encode(text))
	findings, err := x.linter.File(x.File)
	fixed := countOf(rule, x.findings) - countOf(rule, findings)
	if err != nil || fixed <= 0 {
		x.linter.Workspace.SetText(x.File, x.Bytes())
		return false
	}
	x.Text, x.findings, x.Fixes = text, findings, x.Fixes+fixed
	return true
}

func (x *fixer) syntaxErrors(text string, dialect parse.Dialect) int {
	const unreadable = 1 << 30
	source, err := parse.NewSource(x.Source.Path, x.Source.Encode(text))
	if err != nil {
		return unreadable
	}
	scripts, err := source.Scripts()
	if err != nil {
		return unreadable
	}
	count := 0
	for _, script := range scripts {
		count += len(parse.Parse(script, dialect).Errors)
	}
	return count
}

// countOf counts a rule's findings that are no mere hints.
func countOf(rule *rules.Rule, findings []*Finding) (count int) {
	for _, f := range findings {
		if f.Rule == rule && f.Severity > rules.Hint {
			count++
		}
	}
	return count
}

// compatibleEdits takes, in order, each fix that touches none of those before it.
func compatibleEdits(findings []*Finding) []rules.Edit {
	var edits []rules.Edit
	taken := make([]bool, len(findings[0].Source.Text)+1)
	for _, f := range findings {
		if slices.ContainsFunc(f.Fix.Edits, func(e rules.Edit) bool { return slices.Contains(taken[e.Span.Start:e.Span.End+1], true) }) {
			continue
		}
		for _, edit := range f.Fix.Edits {
			for at := edit.Span.Start; at <= edit.Span.End; at++ {
				taken[at] = true
			}
		}
		edits = append(edits, f.Fix.Edits...)
	}
	slices.SortStableFunc(edits, byPlace)
	return edits
}

func applyEdits(text string, edits []rules.Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		out.WriteString(text[done:edit.Span.Start])
		out.WriteString(edit.Text)
		done = edit.Span.End
	}
	return out.String() + text[done:]
}
