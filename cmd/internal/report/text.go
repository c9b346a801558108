package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/rules"
)

// A palette paints text if its stream wants colour.
type palette struct{ enabled bool }

func newPalette(w io.Writer) palette { return palette{term.WantsColour(w)} }

func (p palette) paint(text string, attributes ...color.Attribute) string {
	if !p.enabled {
		return text
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(text)
}

var severityColours = map[rules.Severity]color.Attribute{
	rules.Hint: color.FgCyan, rules.Warning: color.FgYellow, rules.Error: color.FgRed,
}

func writeText(w io.Writer, p palette, findings []*lint.Finding) {
	for _, f := range findings {
		hue := severityColours[f.Severity]
		fmt.Fprintf(w, "%s %s %s %s\n", p.paint(place(f.Location)+":", color.Bold),
			p.paint(f.Severity.String()+":", hue, color.Bold), term.Line(f.Message), p.paint("["+f.Rule.Name+"]", color.Faint))
		before, code, after := fit(f.Excerpt)
		number := strconv.Itoa(f.Start().Line)
		fmt.Fprintf(w, "  %s %s\n", p.paint(number+" |", color.FgBlue), before+code+after)
		fmt.Fprintf(w, "  %s %s%s\n", p.paint(blanks(len(number))+" |", color.FgBlue), blanks(uniseg.StringWidth(before)),
			p.paint(strings.Repeat("^", max(1, uniseg.StringWidth(code))), hue, color.Bold))
		if f.Within != "" {
			fmt.Fprintf(w, "  %s\n", term.Line(f.Within))
		}
		for _, note := range f.Notes {
			fmt.Fprintf(w, "  %s %s\n", p.paint(place(note.Location)+":", color.Faint), term.Line(note.Message))
		}
		for _, advice := range f.Advice() {
			label, text, _ := strings.Cut(advice, ": ")
			fmt.Fprintf(w, "  %s %s\n", p.paint(label+":", color.FgGreen), term.Line(text))
		}
		fmt.Fprintln(w)
	}
}

func blanks(n int) string { return strings.Repeat(" ", n) }

// place spells a location as file:line:column.
func place(at lint.Location) string {
	start := at.Start()
	return fmt.Sprintf("%s:%d:%d", fileName(at.File), start.Line, start.Column)
}

// fileName keeps a name harmless at the start of a line, where CI services look for commands.
func fileName(path string) string {
	if trimmed := strings.TrimSpace(path); strings.HasPrefix(trimmed, "::") || strings.HasPrefix(trimmed, "##") {
		path = "./" + path
	}
	return term.Line(path)
}

// excerptWidth is how many terminal cells of a line are shown.
const excerptWidth = 110

// fit makes an excerpt printable, and cuts a long line down to what surrounds the finding.
func fit(e lint.Excerpt) (before, code, after string) {
	printable := func(text string) string { return term.Line(strings.ReplaceAll(text, "\t", "    ")) }
	before, code, after = printable(e.Before), printable(e.Code), strings.TrimRight(printable(e.After), " ")
	const leastContext = 15
	if cut := head(code, excerptWidth-2*leastContext); cut != code && uniseg.StringWidth(before+code) > excerptWidth {
		code, after = cut, ""
	}
	room := excerptWidth - uniseg.StringWidth(code)
	before = tail(before, max(room/2, room-uniseg.StringWidth(after)))
	return before, code, head(after, room-uniseg.StringWidth(before))
}

const ellipsis = "..."

// head returns text if it fits in width cells, and else its start and an ellipsis.
func head(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	return text[:len(text)-len(dropCells(text, width-len(ellipsis)))] + ellipsis
}

// tail is like head, but keeps the end.
func tail(text string, width int) string {
	surplus := uniseg.StringWidth(text) - width
	if surplus <= 0 {
		return text
	}
	return ellipsis + dropCells(text, surplus+len(ellipsis))
}

func dropCells(text string, cells int) string {
	for state := -1; cells > 0 && text != ""; {
		var width int
		_, text, width, state = uniseg.FirstGraphemeClusterInString(text, state)
		cells -= width
	}
	return text
}
