package report

import (
	"testing"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

func TestFingerprintsFollowTheCode(t *testing.T) {
	source := parse.NewScript("a.lua", "x\nx\nx\n").Source
	prints := func(excerpts ...lint.Excerpt) (all []string) {
		var result lint.Result
		for i, excerpt := range excerpts {
			at := lint.Location{File: "a.lua", Source: source, Span: parse.Span{Start: 2 * i, End: 2*i + 1}}
			result.Findings = append(result.Findings, &lint.Finding{Location: at, Rule: rules.All()[0], Excerpt: excerpt})
		}
		for _, r := range toSARIF(&result, "").Runs[0].Results {
			all = append(all, r.PartialFingerprints[fingerprintName])
		}
		return all
	}
	line := lint.Excerpt{Before: "y = ", Code: "x"}
	before := prints(line, line)
	after := prints(lint.Excerpt{Before: "z = ", Code: "x"}, lint.Excerpt{Before: "\ty=", Code: "x", After: " -- why"})
	if before[0] == before[1] || after[0] == before[0] || after[1] != before[0] {
		t.Errorf("two equal lines have %q, and another line followed by the first, moved and restyled, has %q", before, after)
	}
}
