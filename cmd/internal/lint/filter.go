package lint

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/suggest"
	"github.com/gimbal-lua/gimbal/cmd/internal/suppress"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

var ruleNames = sync.OnceValue(config.RuleNames)

func isRuleName(name string) bool { return slices.Contains(ruleNames(), name) }

// finish applies comments and levels to the findings in a file's scripts. A
// script may come several times, once for each program that it is part of.
func (l *Linter) finish(t *target, scripts []*parse.File, findings []rules.Finding) {
	byScript := map[int][]rules.Finding{} // by where it starts in the file
	for _, f := range distinct(findings) {
		byScript[f.File.SourceOffset(0)] = append(byScript[f.File.SourceOffset(0)], f)
	}
	done := map[int]bool{}
	for _, script := range scripts {
		if start := script.SourceOffset(0); !done[start] {
			done[start] = true
			l.finishScript(t, script, byScript[start])
		}
	}
	slices.SortStableFunc(t.findings, compareFindings)
}

// distinct keeps the first of the gravest findings that a rule makes at each place.
func distinct(findings []rules.Finding) []rules.Finding {
	type key struct {
		rule *rules.Rule
		span parse.Span
	}
	var kept []rules.Finding
	index := map[key]int{}
	for _, f := range findings {
		k := key{f.Rule, sourceSpan(f.File.Script, f.Span)}
		if i, seen := index[k]; !seen {
			index[k], kept = len(kept), append(kept, f)
		} else if f.Severity > kept[i].Severity {
			kept[i] = f
		}
	}
	return kept
}

func (l *Linter) finishScript(t *target, script *parse.File, findings []rules.Finding) {
	comments := suppress.Read(script, isRuleName)
	if len(findings) == 0 && len(comments.Ignores) == 0 {
		return
	}
	declared := l.Configs.Declared(t.path)
	for _, name := range t.settings.Globals {
		declared[name] = true
	}
	presenter := newPresenter(t.name, script)
	add := func(f rules.Finding) {
		hidden := suppress.Declares(declared, f.Rule.Name, script, f.Span) || comments.Hides(f.Rule.Name, f.Rule.Group, f.Span)
		if severity := t.severity(f.Rule, f.Severity); !hidden && severity >= l.Level {
			t.findings = append(t.findings, presenter.present(f, severity))
		}
	}
	for _, f := range findings {
		add(f)
	}
	if !l.runs(t, rules.UnusedIgnore) {
		return
	}
	for _, ignore := range comments.Ignores {
		if message, help := l.whyUnused(t, script, ignore); message != "" {
			add(rules.Finding{
				Rule: rules.UnusedIgnore, Place: rules.Place{File: script, Span: ignore.Span},
				Severity: rules.Hint, Message: message, Help: help,
			})
		}
	}
}

func (l *Linter) runs(t *target, rule *rules.Rule) bool {
	return slices.Contains(l.Rules, rule) && t.severity(rule, rules.Hint) != config.Off
}

// whyUnused returns no message for a comment that is used, or might be on a fuller run.
func (l *Linter) whyUnused(t *target, script *parse.File, ignore *suppress.Ignore) (message, help string) {
	named, err := config.RulesNamed(ignore.Name)
	switch {
	case ignore.Problem != "":
		return "this comment " + ignore.Problem, "write `-- gimbal: ignore RULE` or `-- gimbal: ignore-file RULE`"
	case err != nil:
		help = "`gimbal rules` lists the rules and their groups"
		if near := suggest.Nearest(ignore.Name, ruleNames()); near != "" {
			help = fmt.Sprintf("did you mean `%s`?", near)
		}
		return fmt.Sprintf("there is no rule or group named `%s`", ignore.Name), help
	case ignore.Used || len(script.Errors) > 0 || ignore.Name == rules.UnusedIgnore.Name,
		slices.ContainsFunc(named, func(rule *rules.Rule) bool { return !l.runs(t, rule) }):
		return "", ""
	}
	return fmt.Sprintf("there is no `%s` finding to ignore here", ignore.Name), "remove it from the comment"
}
