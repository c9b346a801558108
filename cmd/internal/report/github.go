package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/rules"
)

// The escapes that GitHub's runner undoes in a workflow command's message and properties.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var githubCommands = map[rules.Severity]string{rules.Hint: "notice", rules.Warning: "warning", rules.Error: "error"}

func writeGitHub(w io.Writer, result *lint.Result) {
	for _, skipped := range result.Skipped {
		annotate(w, "error", skipped.File, ",title=gimbal", term.Line(skipped.File)+": not checked: "+skipped.Reason)
	}
	for _, f := range result.Findings {
		start, end := f.Start(), f.End()
		properties := fmt.Sprintf(",line=%d,endLine=%d", start.Line, end.Line)
		if start.Line == end.Line { // GitHub refuses columns on several lines
			properties += fmt.Sprintf(",col=%d,endColumn=%d", start.Column, end.Column)
		}
		var notes []string
		for _, note := range f.Notes {
			notes = append(notes, place(note.Location)+": "+note.Message)
		}
		// The log shows only the message, so that repeats the place.
		annotate(w, githubCommands[f.Severity], f.File, properties+",title=gimbal ("+f.Rule.Name+")",
			place(f.Location)+": "+fullMessage(f, notes...))
	}
}

func annotate(w io.Writer, command, file, properties, message string) {
	fmt.Fprintf(w, "::%s file=%s%s::%s\n", command,
		term.Line(githubProperty.Replace(filepath.ToSlash(file))), properties, term.Line(githubMessage.Replace(message)))
}
