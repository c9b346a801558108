// Package report prints the result of a lint run in each output format.
package report

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
)

// Formats lists the names that [Write] accepts.
var Formats = []string{"text", "json", "sarif", "github"}

// Write prints a result in one of the [Formats]. The version is gimbal's.
func Write(w io.Writer, format string, result *lint.Result, version string) error {
	out := bufio.NewWriter(w)
	var err error
	switch format {
	case "json":
		err = writeJSON(out, toJSON(result))
	case "sarif":
		err = writeJSON(out, toSARIF(result, version))
	case "github":
		writeGitHub(out, result)
	default:
		writeText(out, newPalette(w), result.Findings)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

func writeJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// fullMessage joins a finding's message, notes, witness and help, a line each.
func fullMessage(f *lint.Finding, notes ...string) string {
	return strings.Join(append(append([]string{f.Message}, notes...), f.Advice()...), "\n")
}
