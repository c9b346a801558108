package lint

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/suppress"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// A Location is a span of a whole file's text, also for Lua inside XML or Go.
type Location struct {
	File   string // as reached from the argument
	Source *parse.Source
	Span   parse.Span
}

// Start returns the place of the first character.
func (l Location) Start() parse.Position { return l.Source.Position(l.Span.Start) }

// End returns the place after the last character.
func (l Location) End() parse.Position { return l.Source.Position(l.Span.End) }

// A Finding is a rule's finding, made ready to show. Its texts are valid UTF-8.
type Finding struct {
	Location
	Rule     *rules.Rule
	Severity rules.Severity // as configured
	Message  string
	Notes    []Note
	Witness  string
	Help     string
	Fix      *Fix

	Excerpt  Excerpt
	Function string // the name of the function around it, if any
	Within   string // for XML: the script, and the line in that

	origin rules.Place // dropped by Run, as it holds on to the tree
	twin   twinKey     // zero outside XML
}

// A Note points at a piece of evidence.
type Note struct {
	Location
	Message string
}

// An Excerpt is the first line of a finding's code and its surroundings on that
// line. Each part is cut at a length well past what a terminal shows.
type Excerpt struct{ Before, Code, After string }

// A Fix holds edits to the text of the finding's source, escaped as that needs.
type Fix struct {
	Title string
	Edits []rules.Edit // in order of place
	// Trusted is set if it may be applied unseen: it was proven by running, is for no hint, and the script parses.
	Trusted bool
	dialect parse.Dialect // of the script
}

// A twinKey is the same for a finding in each copy of a script.
type twinKey struct {
	code [sha256.Size]byte
	rule *rules.Rule
	span parse.Span
}

// Advice returns the witness and the help, each after its label.
func (f *Finding) Advice() []string {
	var lines []string
	if f.Witness != "" {
		lines = append(lines, "for example: "+f.Witness)
	}
	if f.Help != "" {
		lines = append(lines, "help: "+f.Help)
	}
	return lines
}

// Silencers returns the edits that ignore f on its line and in its file.
// f must come from [Linter.File].
func (f *Finding) Silencers() []*Fix {
	if f.Rule == rules.UnusedIgnore {
		return nil
	}
	set := suppress.Read(f.origin.File, isRuleName)
	insertion := func(title string, offset int, text string) *Fix {
		edit := rules.Edit{Span: parse.Span{Start: offset, End: offset}, Text: text}
		return &Fix{Title: title, Edits: sourceEdits(f.origin.File.Script, []rules.Edit{edit})}
	}
	lineAt, lineText := set.IgnoreLine(f.Rule.Name, f.origin.Span)
	fileAt, fileText := set.IgnoreFile(f.Rule.Name)
	return []*Fix{
		insertion("Ignore "+f.Rule.Name+" on this line", lineAt, lineText),
		insertion("Ignore "+f.Rule.Name+" in this file", fileAt, fileText),
	}
}

// A presenter turns the findings of one script into what is shown.
type presenter struct {
	name  string // of its file
	file  *parse.File
	lines *parse.Source // the script's code alone
	hash  [sha256.Size]byte
}

func newPresenter(name string, file *parse.File) *presenter {
	p := &presenter{name: name, file: file, lines: file.Source}
	if len(file.Anchors) > 0 {
		p.lines = parse.NewScript("", file.Code).Source
	}
	if file.Element != nil {
		p.hash = sha256.Sum256([]byte(file.Code))
	}
	return p
}

func (p *presenter) present(raw rules.Finding, severity rules.Severity) *Finding {
	f := &Finding{
		Location: p.locate(raw.Place), Rule: raw.Rule, Severity: severity,
		Message: p.readable(raw.Message), Witness: p.readable(raw.Witness), Help: p.readable(raw.Help),
		Excerpt: p.excerpt(raw.Span), Function: p.functionAround(raw.Span), origin: raw.Place,
	}
	for _, note := range raw.Notes {
		f.Notes = append(f.Notes, Note{p.locate(note.Place), p.readable(note.Message)})
	}
	if raw.Fix != nil {
		trusted := raw.IsProven && severity > rules.Hint && len(p.file.Errors) == 0
		f.Fix = &Fix{p.readable(raw.Fix.Title), sourceEdits(p.file.Script, raw.Fix.Edits), trusted, p.file.Dialect}
	}
	if p.file.Element != nil {
		f.twin = twinKey{p.hash, raw.Rule, raw.Span}
		f.Within = fmt.Sprintf("on line %d of a script", p.lines.Position(raw.Span.Start).Line)
		if p.file.Controller != "" {
			f.Within += ` in the controller "` + p.file.Controller + `"`
		}
	}
	return f
}

// readable mends a message that quotes bytes of a legacy code page.
func (p *presenter) readable(text string) string {
	if strings.ToValidUTF8(text, "") == text {
		return text
	}
	return p.file.Source.Display(text)
}

func (p *presenter) locate(at rules.Place) Location {
	name := p.name
	if path := at.File.Path(); path != p.file.Path() {
		name = path
		if relative, err := filepath.Rel(filepath.Dir(p.file.Path()), path); err == nil {
			name = filepath.Join(filepath.Dir(p.name), relative)
		}
	}
	return Location{name, at.File.Source, sourceSpan(at.File.Script, at.Span)}
}

func (p *presenter) excerpt(span parse.Span) Excerpt {
	const longest = 600
	line := p.lines.Line(p.lines.Position(span.Start).Line)
	start := min(span.Start, line.End)
	end := min(span.End, line.End, start+longest)
	part := func(from, to int) string { return p.file.Source.Display(p.file.Code[from:to]) }
	return Excerpt{part(max(line.Start, start-longest), start), part(start, end), part(end, min(line.End, end+longest))}
}

func (p *presenter) functionAround(span parse.Span) string {
	functions := p.file.Functions
	after := sort.Search(len(functions), func(i int) bool { return functions[i].Span().Start > span.Start })
	for f := functions[max(after-1, 0)]; f != nil; f = f.Parent {
		if f.Name != "" && f.Span().Contains(span) {
			return p.file.Source.Display(f.Name)
		}
	}
	return ""
}

func sourceSpan(script *parse.Script, span parse.Span) parse.Span {
	return parse.Span{Start: script.SourceOffset(span.Start), End: script.SourceOffset(span.End)}
}

// sourceEdits moves edits from a script's code to the text of its file.
func sourceEdits(script *parse.Script, edits []rules.Edit) []rules.Edit {
	var moved []rules.Edit
	shift := stateCopy(script)
	for _, edit := range edits {
		text := edit.Text
		if strings.Contains(text, "\n") && !strings.Contains(text, "\r") {
			text = strings.ReplaceAll(text, "\n", lineBreak(script.Code))
		}
		if script.Escape != nil {
			text = script.Escape(text)
		}
		span := sourceSpan(script, edit.Span)
		moved = append(moved, rules.Edit{Span: span, Text: text})
		if shift != 0 {
			moved = append(moved, rules.Edit{Span: parse.Span{Start: span.Start + shift, End: span.End + shift}, Text: text})
		}
	}
	slices.SortStableFunc(moved, byPlace)
	return moved
}

func byPlace(a, b rules.Edit) int { return a.Span.Start - b.Span.Start }

func lineBreak(code string) string {
	switch at := strings.IndexAny(code, "\r\n"); {
	case at < 0 || code[at] == '\n':
		return "\n"
	case strings.HasPrefix(code[at:], "\r\n"):
		return "\r\n"
	}
	return "\r"
}

// stateCopy returns how far on a lone controller repeats a script under
// <component_states>, or 0. An edit must keep the two alike.
func stateCopy(script *parse.Script) int {
	object := script.Element
	states := object.Root().Child("group", "component_states")
	if states == nil {
		return 0
	}
	attributesOf := func(e *parse.Element) int { return e.Offset + len("<") + len(e.Name) }
	text := script.Source.Text
	original := text[attributesOf(object) : script.SourceOffset(len(script.Code))+len(`"`)]
	for _, state := range states.Children {
		if strings.HasPrefix(text[attributesOf(state):], original) {
			return attributesOf(state) - attributesOf(object)
		}
	}
	return 0
}
