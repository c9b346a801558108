package analyzer

import (
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/parse"
)

type reportKey struct {
	pos  token.Pos
	rule string
}

func (c *checker) report(f *lint.Finding) {
	message := strings.Join(append([]string{f.Message}, f.Advice()...), "; ")
	d := analysis.Diagnostic{
		Pos: c.pos(f.Source, f.Span.Start), End: c.pos(f.Source, f.Span.End),
		Category: f.Rule.Name, Message: term.Line(message) + " [" + f.Rule.Name + "]",
	}
	// Chunks may share a piece.
	key := reportKey{d.Pos, d.Category}
	if c.reported[key] {
		return
	}
	c.reported[key] = true
	for _, note := range f.Notes {
		d.Related = append(d.Related, analysis.RelatedInformation{
			Pos: c.pos(note.Source, note.Span.Start), End: c.pos(note.Source, note.Span.End), Message: term.Line(note.Message),
		})
	}
	if f.IsFixable() {
		fix := analysis.SuggestedFix{Message: f.Fix.Title}
		mark := len(f.Source.Encode(""))
		for _, edit := range f.Fix.Edits {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{
				Pos: c.pos(f.Source, edit.Span.Start), End: c.pos(f.Source, edit.Span.End), NewText: f.Source.Encode(edit.Text)[mark:],
			})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	c.pass.Report(d)
}

// pos turns an offset in decoded text into a position among the file's bytes,
// which is what drivers apply fixes to.
func (c *checker) pos(source *parse.Source, offset int) token.Pos {
	file := c.files[source.Path]
	if file == nil {
		file = c.addFile(source)
		c.files[source.Path] = file
	}
	line := source.Position(offset).Line
	if file.Size() == len(source.Text) || line > file.LineCount() {
		return file.Pos(offset + file.Size() - len(source.Text))
	}
	return file.LineStart(line) + token.Pos(encodedLength(source, source.Line(line).Start, offset))
}

func (c *checker) addFile(source *parse.Source) *token.File {
	lines := []int{len(source.Encode(""))}
	for start, line := 0, 2; source.Line(line).Start < len(source.Text); line++ {
		next := source.Line(line).Start
		lines, start = append(lines, lines[len(lines)-1]+encodedLength(source, start, next)), next
	}
	file := c.pass.Fset.AddFile(term.Line(source.Path), -1, len(source.Encode(source.Text)))
	file.SetLines(lines)
	return file
}

func encodedLength(source *parse.Source, from, to int) int {
	return len(source.Encode(source.Text[from:to])) - len(source.Encode(""))
}
