package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/rules"
)

// A Summary holds what a run did, beyond its result.
type Summary struct {
	Fixed, Proposed []lint.Change // by --fix and by --diff
	Fixable         int           // how many fixes --fix would apply, if neither was given
	Accepted        int           // findings that a baseline holds
	NewBaseline     string        // the file that was written
	OnlyHints       bool          // no chosen rule reaches the level
}

// Write prints the files that were skipped, and what was checked and found.
func (s Summary) Write(w io.Writer, result *lint.Result) {
	p := newPalette(w)
	for _, skipped := range result.Skipped {
		fmt.Fprintf(w, "gimbal: %s %s: %s\n", p.paint("cannot check", color.FgRed, color.Bold), term.Line(skipped.File), term.Line(skipped.Reason))
	}
	if result.Files == 0 && len(result.Skipped) > 0 {
		return
	}
	line := "Checked " + checked(result) + ": " + p.paint(s.found(result.Findings), color.Bold)
	if s.Accepted > 0 && s.NewBaseline == "" {
		line += fmt.Sprintf(", besides %d in the baseline", s.Accepted)
	}
	if len(result.Skipped) > 0 {
		line += "; " + lint.Count(len(result.Skipped), "file") + " could not be checked"
	}
	fmt.Fprintln(w, line+".")
	if advice := s.advice(result.Findings); advice != "" {
		fmt.Fprintln(w, advice)
	}
}

func checked(result *lint.Result) string {
	engines := slices.SortedFunc(maps.Keys(result.Engines), func(a, b string) int {
		return cmp.Or(result.Engines[b]-result.Engines[a], strings.Compare(a, b))
	})
	text := lint.Count(result.Files, "file")
	for _, engine := range engines {
		if len(engines) > 1 {
			text += fmt.Sprintf(", %d", result.Engines[engine])
		}
		text += " as " + engine
	}
	return text
}

func (s Summary) found(findings []*lint.Finding) string {
	if s.NewBaseline != "" {
		return "recorded " + lint.Count(s.Accepted, "finding") + " in " + term.Line(s.NewBaseline)
	}
	counts := map[rules.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []string
	for _, severity := range []rules.Severity{rules.Error, rules.Warning, rules.Hint} {
		if counts[severity] > 0 {
			parts = append(parts, lint.Count(counts[severity], severity.String()))
		}
	}
	if len(parts) == 0 && s.Accepted > 0 {
		return "no new findings"
	}
	return cmp.Or(strings.Join(parts, ", "), "no findings")
}

func (s Summary) advice(findings []*lint.Finding) string {
	switch {
	case len(s.Fixed) > 0:
		return "Applied " + countFixes(s.Fixed) + "."
	case len(s.Proposed) > 0:
		return "--fix would apply " + countFixes(s.Proposed) + "."
	case s.Fixable > 0 && len(findings) > 0:
		return fmt.Sprintf("%d can be fixed: --diff shows how, and --fix applies it.", s.Fixable)
	case s.OnlyHints && len(findings) == 0:
		return "The chosen rules give only hints: add --level hint to see them."
	}
	return ""
}

func countFixes(changes []lint.Change) string {
	fixes := 0
	for _, change := range changes {
		fixes += change.Fixes
	}
	return lint.Count(fixes, "fix") + " in " + lint.Count(len(changes), "file")
}
