package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

const byteOrderMark = "\ufeff"

// WriteDiff prints changes as a unified diff. For a UTF-8 file, "git apply" and "patch -p1" accept it.
func WriteDiff(w io.Writer, changes []lint.Change) error {
	p := newPalette(w)
	var out strings.Builder
	for _, change := range changes {
		start := ""
		if string(change.Source.Encode("")) == byteOrderMark {
			start = byteOrderMark
		}
		readable := func(text string) string {
			if !strings.Contains(text, "\n") {
				text = strings.ReplaceAll(text, "\r", "\n")
			}
			return start + change.Source.Display(text)
		}
		diff := udiff.Unified(diffLabel("a/", change.File), diffLabel("b/", change.File),
			readable(change.Source.Text), readable(change.Text))
		for line := range strings.Lines(diff) {
			text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
			fmt.Fprint(&out, paintDiffLine(p, term.Text(text)), line[len(text):])
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func diffLabel(side, path string) string {
	label := side + strings.TrimPrefix(filepath.ToSlash(path), "/")
	switch {
	case term.Line(label) != label || strings.ContainsAny(label, `"\`):
		return strconv.Quote(label)
	case strings.Contains(label, " "):
		return label + "\t" // tells patch where the name ends
	}
	return label
}

func paintDiffLine(p palette, line string) string {
	for prefix, hue := range map[string]color.Attribute{"+": color.FgGreen, "-": color.FgRed, "@": color.FgCyan} {
		if strings.HasPrefix(line, prefix) {
			return p.paint(line, hue)
		}
	}
	return line
}
