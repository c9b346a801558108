package rules

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// Check runs rules on a program, and returns their findings in the files that
// wanted accepts (all, if it is nil), in order of file, place and rule.
func Check(program *analyze.Program, rules []*Rule, wanted func(*parse.File) bool) []Finding {
	p := &pass{program: program, isWanted: map[*parse.File]bool{}, reported: map[reportKey]int{}}
	for _, file := range program.Files {
		if (wanted == nil || wanted(file)) && program.FormOf(file) != analyze.Data {
			p.files, p.isWanted[file] = append(p.files, file), true
			if program.IsHomeOf(file) {
				p.homeFiles = append(p.homeFiles, file)
			}
		}
	}
	computes := slices.ContainsFunc(program.Files, func(file *parse.File) bool { return !isInertData(program, file) })
	for _, p.rule = range rules {
		if p.rule.readsNames() || computes {
			p.rule.check(p)
		}
	}
	slices.SortFunc(p.findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.File.Path(), b.File.Path()), a.Span.Start-b.Span.Start,
			a.Span.End-b.Span.End, strings.Compare(a.Rule.Name, b.Rule.Name))
	})
	p.tryFixes()
	return p.findings
}

// A pass is what a rule sees of one run over a program.
type pass struct {
	program *analyze.Program
	// files are those of the program whose findings are wanted.
	files []*parse.File
	// homeFiles are those of them that are at home in it, for checks that look at one file alone.
	homeFiles []*parse.File

	calls      []knownCall       // see knownCalls
	suspicions map[reportKey]int // see mayLookInto

	rule     *Rule
	isWanted map[*parse.File]bool
	reported map[reportKey]int
	findings []Finding
}

type reportKey struct {
	rule *Rule
	Place
}

// report records a finding. Of those that a rule makes at one place, the first
// of the gravest stays. One outside the wanted files is dropped.
func (p *pass) report(finding Finding) {
	if !p.isWanted[finding.File] || p.restsOnBrokenCode(finding) {
		return
	}
	finding.Rule = p.rule
	key := reportKey{p.rule, finding.Place}
	if earlier, seen := p.reported[key]; !seen {
		p.reported[key] = len(p.findings)
		p.findings = append(p.findings, finding)
	} else if finding.Severity > p.findings[earlier].Severity {
		p.findings[earlier] = finding
	}
}

// isInertData reports whether a file only returns a table of literals, in which no convention can be at fault.
func isInertData(program *analyze.Program, file *parse.File) bool {
	computes := func(e *parse.Binary) bool { return e.Op != parse.Concat }
	return isDataModule(file) && len(program.Calls(file)) == 0 && !slices.ContainsFunc(program.Nodes(file).Binaries, computes) &&
		!strings.Contains(file.Code, "---@")
}

// restsOnBrokenCode reports whether a finding may only follow from a syntax error nearby.
func (p *pass) restsOnBrokenCode(finding Finding) bool {
	if p.rule.Name == syntaxRule || len(finding.File.Errors) == 0 {
		return false
	}
	// The other rules follow values, which a gap in the code only makes unknown.
	return p.program.FormOf(finding.File) == analyze.Template || p.rule.readsNames() && p.program.IsDamaged(finding.File, finding.Span)
}

// excerpt returns a node's code for use in a sentence: on one line, and cut short if long.
func excerpt(file *parse.File, node parse.Node) string {
	const longest = 48
	text := file.Text(node)
	words := strings.Fields(file.Source.Display(text[:min(len(text), 8*longest)]))
	if runes := []rune(strings.Join(words, " ")); len(runes) > longest {
		return string(runes[:longest-len("...")]) + "..."
	}
	return strings.Join(words, " ")
}

// where names a node's place for use in a sentence, like "boat.lua:3".
func where(file *parse.File, node parse.Node) string {
	return fmt.Sprintf("%s:%d", filepath.Base(file.Path()), file.Line(node))
}
