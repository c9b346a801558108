package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/rules"
)

var sarifLevels = map[rules.Severity]string{rules.Hint: "note", rules.Warning: "warning", rules.Error: "error"}

func toSARIF(result *lint.Result, version string) *sarif.Report {
	driver := sarif.NewToolComponent().WithName("gimbal").WithVersion(version)
	known := rules.All()
	for _, rule := range known {
		driver.AddRule(sarif.NewRule(rule.Name).
			WithShortDescription(sarif.NewMultiformatMessageString().WithText(rule.Summary)).
			WithHelp(sarif.NewMultiformatMessageString().WithText(RuleText(rule)).WithMarkdown(ruleMarkdown(rule))).
			WithProperties(sarif.NewPropertyBag().AddTag(rule.Group)))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(result.Skipped) == 0)
	for _, skipped := range result.Skipped {
		file := sarif.NewPhysicalLocation().WithArtifactLocation(sarifArtifact(skipped.File))
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("error").
			WithMessage(sarifMessage("not checked: " + skipped.Reason)).
			AddLocation(sarif.NewLocation().WithPhysicalLocation(file)))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).
		WithColumnKind("unicodeCodePoints").WithNewlineSequences([]string{"\r\n", "\n", "\r"}).AddInvocation(invocation)
	seen := map[[2]string]int{}
	for _, f := range result.Findings {
		hash := fingerprint(f)
		seen[[2]string{f.File, hash}]++
		prints := map[string]string{fingerprintName: fmt.Sprintf("%s:%d", hash, seen[[2]string{f.File, hash}])}
		run.Results = append(run.Results, sarifResult(f).WithRuleIndex(slices.Index(known, f.Rule)).WithPartialFingerprints(prints))
	}
	return sarif.NewReport().AddRun(run)
}

// fingerprintName is the only key that GitHub's code scanning reads.
const fingerprintName = "primaryLocationLineHash"

// fingerprint identifies a finding within its file by its rule and the code of its line,
// so that it stays the same when lines move, are indented or gain a comment.
func fingerprint(f *lint.Finding) string {
	after, _, _ := strings.Cut(f.Excerpt.After, "--")
	sum := sha256.New()
	for _, part := range []string{f.Rule.Name, f.Excerpt.Before, f.Excerpt.Code, after} {
		fmt.Fprintln(sum, strings.Join(strings.Fields(part), ""))
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

func sarifResult(f *lint.Finding) *sarif.Result {
	result := sarif.NewRuleResult(f.Rule.Name).WithKind("fail").WithLevel(sarifLevels[f.Severity]).
		WithMessage(sarifMessage(fullMessage(f))).AddLocation(sarifLocation(f.Location))
	for i, note := range f.Notes {
		result.AddRelatedLocation(sarifLocation(note.Location).WithID(i + 1).WithMessage(sarifMessage(note.Message)))
	}
	if f.Fix != nil {
		change := sarif.NewArtifactChange().WithArtifactLocation(sarifArtifact(f.File))
		for _, edit := range f.Fix.Edits {
			change.AddReplacement(sarif.NewReplacement().
				WithDeletedRegion(sarifRegion(lint.Location{Source: f.Source, Span: edit.Span})).
				WithInsertedContent(sarif.NewArtifactContent().WithText(f.Source.Display(edit.Text))))
		}
		result.AddFixe(sarif.NewFix().WithDescription(sarifMessage(f.Fix.Title)).AddArtifactChange(change))
	}
	return result
}

func sarifLocation(at lint.Location) *sarif.Location {
	return sarif.NewLocation().WithPhysicalLocation(
		sarif.NewPhysicalLocation().WithArtifactLocation(sarifArtifact(at.File)).WithRegion(sarifRegion(at)))
}

func sarifRegion(at lint.Location) *sarif.Region {
	start, end := at.Start(), at.End()
	return sarif.NewRegion().WithStartLine(start.Line).WithStartColumn(start.Column).WithEndLine(end.Line).WithEndColumn(end.Column)
}

func sarifArtifact(path string) *sarif.ArtifactLocation {
	location := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		location.Scheme, location.Path = "file", "/"+strings.TrimPrefix(location.Path, "/")
	}
	return sarif.NewSimpleArtifactLocation(location.String())
}

var (
	placeholder     = regexp.MustCompile(`\{\d+\}`)
	literalBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	literalBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifMessage keeps quoted code such as {1} and t[i](2) from being read as a
// placeholder or a link. Other text is left alone, as many viewers undo no escapes.
func sarifMessage(text string) *sarif.Message {
	if placeholder.MatchString(text) {
		text = literalBraces.Replace(text)
	}
	if strings.Contains(text, "](") {
		text = literalBrackets.Replace(text)
	}
	return sarif.NewTextMessage(text)
}
