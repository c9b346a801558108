package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// TestExamples checks the examples that each rule's explanation shows.
func TestExamples(t *testing.T) {
	for _, rule := range All() {
		t.Run(rule.Name, func(t *testing.T) {
			if rule.Summary == "" || rule.Explanation == "" || len(rule.Severities) == 0 || !slices.Contains(Groups(), rule.Group) {
				t.Error("the rule lacks a summary, an explanation, a severity or a known group")
			}
			if rule.Name == "unused-ignore" {
				return // its findings come from the command, whose tests run its examples
			}
			if !slices.ContainsFunc(lintExample(t, rule, strings.Repeat(" ", rule.padding)+rule.Bad), func(f Finding) bool { return f.Rule == rule }) {
				t.Error("the bad example is not reported")
			}
			for _, f := range lintExample(t, rule, rule.Good) {
				if f.Rule == rule || f.Severity > Hint {
					t.Errorf("the good example is reported: %s", describe(f))
				}
			}
		})
	}
}

func lintExample(t *testing.T, rule *Rule, code string) []Finding {
	t.Helper()
	dialect, err := parse.DialectNamed(rule.Dialect)
	if err != nil && rule.Dialect != "" {
		t.Fatal(err)
	}
	program, err := analyze.FromCode(rule.Profile, dialect, code)
	if err != nil {
		t.Fatal(err)
	}
	return Check(program, All(), nil)
}
