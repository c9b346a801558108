package report

import "github.com/gimbal-lua/gimbal/cmd/internal/lint"

// These fields are a contract. Each is always present, and a list is never null.
type (
	jsonResult struct {
		Files    int           `json:"files"`
		Skipped  []jsonSkipped `json:"skipped"`
		Findings []jsonFinding `json:"findings"`
	}
	jsonSkipped struct {
		File   string `json:"file"`
		Reason string `json:"reason"`
	}
	jsonFinding struct {
		File      string     `json:"file"`
		Line      int        `json:"line"`
		Column    int        `json:"column"`
		EndLine   int        `json:"endLine"`
		EndColumn int        `json:"endColumn"`
		Rule      string     `json:"rule"`
		Group     string     `json:"group"`
		Severity  string     `json:"severity"`
		Message   string     `json:"message"`
		Notes     []jsonNote `json:"notes"`
		Witness   string     `json:"witness"`
		Help      string     `json:"help"`
	}
	jsonNote struct {
		File    string `json:"file"`
		Line    int    `json:"line"`
		Column  int    `json:"column"`
		Message string `json:"message"`
	}
)

func toJSON(result *lint.Result) jsonResult {
	out := jsonResult{Files: result.Files, Skipped: []jsonSkipped{}, Findings: []jsonFinding{}}
	for _, skipped := range result.Skipped {
		out.Skipped = append(out.Skipped, jsonSkipped(skipped))
	}
	for _, f := range result.Findings {
		notes := []jsonNote{}
		for _, note := range f.Notes {
			at := note.Start()
			notes = append(notes, jsonNote{note.File, at.Line, at.Column, note.Message})
		}
		start, end := f.Start(), f.End()
		out.Findings = append(out.Findings, jsonFinding{
			File: f.File, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
			Rule: f.Rule.Name, Group: f.Rule.Group, Severity: f.Severity.String(),
			Message: f.Message, Notes: notes, Witness: f.Witness, Help: f.Help,
		})
	}
	return out
}
