package service

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/inspect"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

type report struct {
	Profile      string    `json:"profile"` // its title
	IsController bool      `json:"isController"`
	Findings     []finding `json:"findings"`
}

type finding struct {
	note
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Notes    []note `json:"notes"`
	Witness  string `json:"witness"`
	Help     string `json:"help"`
	Fix      *fix   `json:"fix"`
}

type note struct {
	extent
	Line    int    `json:"line"` // 0 for a place outside the script
	Message string `json:"message"`
}

type fix struct {
	Title string `json:"title"`
	Edits []edit `json:"edits"`
}

type edit struct {
	extent
	Insert string `json:"insert"`
}

func (s *Service) check(doc document) (report, error) {
	program, err := s.programOf(doc, scriptName)
	if err != nil {
		return report{}, err
	}
	r := report{Profile: program.Profile.Title, IsController: program.IsStormworks(), Findings: []finding{}}
	script, settings, _ := s.scriptOf(doc, scriptName)
	linter := lint.Linter{Configs: &config.Resolver{}, Rules: rules.All(), Level: rules.Hint}
	found, err := linter.Script(script, func(own *analyze.Settings) { *own = settings })
	ruler := rulerOf(doc.Code)
	for _, f := range found {
		r.Findings = append(r.Findings, present(f, ruler))
	}
	return r, err
}

func present(f *lint.Finding, ruler ruler) finding {
	shown := finding{
		note: note{ruler.extent(f.Span), f.Start().Line, f.Message},
		Rule: f.Rule.Name, Severity: f.Severity.String(), Notes: []note{}, Witness: f.Witness, Help: f.Help,
	}
	for _, n := range f.Notes {
		if n.Source == f.Source {
			shown.Notes = append(shown.Notes, note{ruler.extent(n.Span), n.Start().Line, n.Message})
		} else {
			shown.Notes = append(shown.Notes, note{Message: n.Message})
		}
	}
	if f.Fix != nil {
		shown.Fix = &fix{Title: f.Fix.Title}
		for _, e := range f.Fix.Edits {
			shown.Fix.Edits = append(shown.Fix.Edits, edit{ruler.extent(e.Span), e.Text})
		}
	}
	return shown
}

type hoverRequest struct {
	document
	Offset int `json:"offset"`
}

// hover returns nil where nothing is known.
func (s *Service) hover(request hoverRequest) (*note, error) {
	program, err := s.programOf(request.document, scriptName)
	if err != nil {
		return nil, err
	}
	defer program.Release()
	ruler := rulerOf(request.Code)
	span, text := inspect.At(program, program.Entry, ruler.byteOffset(request.Offset))
	if text == "" {
		return nil, nil
	}
	return &note{ruler.extent(span), lineOf(program.Entry, span), text}, nil
}

func lineOf(file *parse.File, span parse.Span) int { return file.Position(span.Start).Line }
