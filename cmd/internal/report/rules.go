package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/rules"
)

//go:generate go test -run RulesPage -update

// RuleList returns a line for each of some rules, under its group.
func RuleList(list []*rules.Rule) string {
	nameWidth, levelWidth := 0, 0
	for _, rule := range list {
		nameWidth, levelWidth = max(nameWidth, len(rule.Name)), max(levelWidth, len(levels(rule, "/")))
	}
	var out strings.Builder
	for i, rule := range list {
		if i == 0 || rule.Group != list[i-1].Group {
			fmt.Fprintf(&out, "\n%s\n", rule.Group)
		}
		fmt.Fprintf(&out, "  %-*s  %-*s  %s\n", nameWidth, rule.Name, levelWidth, levels(rule, "/"), rule.Summary)
	}
	return strings.TrimPrefix(out.String(), "\n")
}

// RuleText explains a rule for a terminal.
func RuleText(rule *rules.Rule) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n%s\n", rule.Name, rule.Summary, facts(rule))
	for _, paragraph := range paragraphs(rule) {
		fmt.Fprintf(&out, "\n%s\n", reflow(paragraph))
	}
	fmt.Fprintf(&out, "\nBad%s:\n\n%s\nGood:\n\n%s", setting(rule), indent(rule.Bad), indent(rule.Good))
	return out.String()
}

// ruleMarkdown explains a rule below a heading with its name.
func ruleMarkdown(rule *rules.Rule) string {
	return fmt.Sprintf("%s. %s\n\n%s\n\nBad%s:\n\n```lua\n%s\n```\n\nGood:\n\n```lua\n%s\n```\n", rule.Summary, facts(rule),
		strings.Join(paragraphs(rule), "\n\n"), setting(rule), strings.Trim(rule.Bad, "\n"), strings.Trim(rule.Good, "\n"))
}

func levels(rule *rules.Rule, separator string) string {
	var names []string
	for _, severity := range rule.Severities {
		names = append(names, severity.String())
	}
	return strings.Join(names, separator)
}

func facts(rule *rules.Rule) string {
	return fmt.Sprintf("Group: %s. Level: %s.", rule.Group, levels(rule, " or "))
}

func paragraphs(rule *rules.Rule) []string {
	return strings.Split(strings.TrimSpace(strings.TrimSpace(rule.Explanation)+"\n\n"+rule.Quiet), "\n\n")
}

// setting says what the examples assume.
func setting(rule *rules.Rule) string {
	switch {
	case cmp.Or(rule.Profile, rule.Dialect) == "":
		return ""
	case rule.Dialect == "":
		return " (profile " + rule.Profile + ")"
	case rule.Profile == "":
		return " (dialect " + rule.Dialect + ")"
	}
	return " (profile " + rule.Profile + ", dialect " + rule.Dialect + ")"
}

func indent(code string) string {
	var out strings.Builder
	for line := range strings.SplitSeq(strings.Trim(code, "\n"), "\n") {
		out.WriteString(strings.TrimRight("    "+line, " ") + "\n")
	}
	return out.String()
}

// reflow breaks a paragraph into lines for a terminal. A list keeps its lines.
func reflow(paragraph string) string {
	const width = 80
	if strings.HasPrefix(paragraph, "- ") || strings.Contains(paragraph, "\n- ") {
		return paragraph
	}
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
