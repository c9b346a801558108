package report

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/rules"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestRulesPage(t *testing.T) {
	const path = "../../../docs/rules.md"
	if *update {
		if err := os.WriteFile(path, []byte(rulesPage()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(page), "\r\n", "\n") != rulesPage() {
		t.Errorf(`docs/rules.md is out of date (%v): run "go generate ./cmd/internal/report"`, err)
	}
}

// rulesPage returns docs/rules.md.
func rulesPage() string {
	var out strings.Builder
	out.WriteString(`<!-- Generated from the text in rules/ by "go generate ./cmd/internal/report". Do not edit. -->
# Rules

An error is certain. A warning is well grounded on both sides, and shows its evidence. A hint rests on a guess, such as a name, and is shown only with ` + "`--level hint`" + `. [Configuration](config.md) says how to change a level or silence a finding. ` + "`gimbal rules NAME`" + ` prints a rule's section.

| Group | Rule | Level | Reports |
|---|---|---|---|
`)
	for _, rule := range rules.All() {
		fmt.Fprintf(&out, "| %s | [`%s`](#%[2]s) | %s | %s |\n", rule.Group, rule.Name, levels(rule, " or "), strings.ReplaceAll(rule.Summary, "|", `\|`))
	}
	for _, rule := range rules.All() {
		fmt.Fprintf(&out, "\n## %s\n\n%s", rule.Name, ruleMarkdown(rule))
	}
	return out.String()
}
