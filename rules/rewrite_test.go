package rules

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

// These tests rewrite the cases of the convention rules in ways that must not hide a fault.

func TestRenamingLosesNoFinding(t *testing.T) {
	eachConventionCase(t, func(t *testing.T, c lintedCase, file *parse.File) {
		if strings.Contains(file.Code, "---@param") {
			t.Skip("an annotation names a parameter")
		}
		wanted := slices.DeleteFunc(conventionFindings(c), restsOnName)
		after := conventionFindings(lintTexts(t, c.rule, map[string]string{"main.lua": renamed(t, file, Named(c.rule).Group)}))
		for _, f := range wanted {
			if !slices.ContainsFunc(after, func(g Finding) bool { return g.Rule == f.Rule && lineOf(g) == lineOf(f) }) {
				t.Errorf("line %d: lost %s", lineOf(f), describe(f))
			}
		}
	})
}

func TestMovingHelpersLosesNoFinding(t *testing.T) {
	eachConventionCase(t, func(t *testing.T, c lintedCase, file *parse.File) {
		main, library := withHelpersMoved(file)
		if library == "" {
			t.Skip("no helper can be moved")
		}
		after := conventionFindings(lintTexts(t, c.rule, map[string]string{"main.lua": main, "helpers.lua": library}))
		for _, f := range conventionFindings(c) {
			if !slices.ContainsFunc(after, func(g Finding) bool { return g.Rule == f.Rule && g.Severity >= f.Severity && lineOf(g) == lineOf(f) }) {
				t.Errorf("line %d: lost %s", lineOf(f), describe(f))
			}
		}
	})
}

func TestAngleFixesCureTheFinding(t *testing.T) {
	eachConventionCase(t, func(t *testing.T, c lintedCase, _ *parse.File) {
		before := conventionFindings(c)
		for _, f := range before {
			if f.Fix == nil || f.Severity == Hint || f.Rule.Group != groupUnits && f.Rule.Group != groupWrapping {
				continue
			}
			if after := conventionFindings(lintTexts(t, c.rule, map[string]string{"main.lua": applyFix(f)})); len(after) >= len(before) {
				t.Errorf("line %d: %d findings before and %d after the fix of %s", lineOf(f), len(before), len(after), describe(f))
			}
		}
	})
}

func isConventionRule(rule *Rule) bool {
	return rule != nil && slices.Contains([]string{groupUnits, groupWrapping, groupTrigonometry, groupOrientation}, rule.Group)
}

// eachConventionCase runs test on each case that is one Lua file and has findings.
func eachConventionCase(t *testing.T, test func(*testing.T, lintedCase, *parse.File)) {
	for _, path := range casePaths(t) {
		rule := filepath.Base(filepath.Dir(path))
		if !isConventionRule(Named(rule)) || filepath.Ext(path) != ".lua" {
			continue
		}
		t.Run(rule+"/"+filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if c := lintCase(t, path, rule); len(c.findings) > 0 {
				test(t, c, c.findings[0].File)
			}
		})
	}
}

func conventionFindings(c lintedCase) []Finding {
	return slices.DeleteFunc(slices.Clone(c.findings), func(f Finding) bool { return !isConventionRule(f.Rule) })
}

func lineOf(f Finding) int { return f.File.Position(f.Span.Start).Line }

var evidenceFromName = regexp.MustCompile(`\bname[ds]?\b|starts from the \w+ axis|goes to [xyz] `)

// restsOnName goes by what a finding says of itself. A hint is a guess, most often from a name.
func restsOnName(f Finding) bool {
	return f.Severity == Hint || evidenceFromName.MatchString(describe(f))
}

func lintTexts(t *testing.T, rule string, texts map[string]string) lintedCase {
	folder := t.TempDir()
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return lintCase(t, folder, rule)
}

// The orientation rules read some names without saying so: nothing else tells a camera from a model.
var orientationName = regexp.MustCompile(`(?i)cam|forward|fwd|ahead|nose|body|yaw|pitch|roll|^sin|^cos|^d[xyz]$`)

// renamed gives every local, parameter and local function one letter.
func renamed(t *testing.T, file *parse.File, group string) string {
	free := []rune("abcdefghijklmnopqrsuvwABCDEFGHIJKLMNOPQRSTUVW")
	free = slices.DeleteFunc(free, func(letter rune) bool {
		return slices.ContainsFunc(file.Globals, func(n *parse.Name) bool { return n.Name == string(letter) })
	})
	letters, taken := map[*parse.Variable]string{}, map[*parse.Function]int{}
	for _, function := range file.Functions {
		taken[function] = taken[function.Parent]
		for _, variable := range file.Variables {
			if variable.Owner != function || variable.Name == "self" || group == groupOrientation && orientationName.MatchString(variable.Name) {
				continue
			}
			if taken[function] == len(free) {
				t.Skip("more variables than letters")
			}
			letters[variable] = string(free[taken[function]])
			taken[function]++
		}
	}
	fix := &Fix{}
	parse.Walk(file.Main, func(n parse.Node) bool {
		if name, ok := n.(*parse.Name); ok && letters[name.Var] != "" {
			fix.Edits = append(fix.Edits, Edit{name.Span(), letters[name.Var]})
		}
		return true
	})
	return applyFix(Finding{Place: Place{File: file}, Fix: fix})
}

// withHelpersMoved puts the top-level local functions that stand alone into a
// required file, as globals. Every line keeps its number, in one file or the other.
func withHelpersMoved(file *parse.File) (main, library string) {
	blank := func(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
	loader := "require('helpers')"
	switch match := settingComment.FindStringSubmatch(file.Code); {
	case match == nil:
	case match[2] == "roblox" || match[2] == "pico8":
		return "", ""
	case match[2] == "nanos":
		loader = "Package.Require('helpers.lua')"
	}
	var moved []*parse.Variable
	done := 0
	for _, stmt := range file.Main.Body.Stmts {
		helper, ok := stmt.(*parse.LocalFunction)
		if !ok || slices.ContainsFunc(helper.Func.Upvalues, func(v *parse.Variable) bool { return !slices.Contains(moved, v) }) {
			continue
		}
		start := stmt.Span().Start
		if comments := file.CommentsAbove(stmt); len(comments) > 0 && strings.HasPrefix(comments[0].Text, "-@") {
			start = comments[0].Span.Start
		}
		before, text := file.Code[done:start], file.Code[start:stmt.Span().End]
		main += before + loader + blank(text)
		library += blank(before) + strings.Replace(text, "local function", "function", 1)
		moved, done = append(moved, helper.Name.Var), stmt.Span().End
	}
	return main + file.Code[done:], library
}
