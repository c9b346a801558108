package analyze

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// withoutSimulatorSections drops the code that LifeBoatAPI's build keeps out of
// the game: a section whose identifier, like __LB_SIMULATOR_ONLY__, is only a
// marker. Blanks take its place, so offsets stay as they are.
func withoutSimulatorSections(file *parse.File) *parse.File {
	sections := markedSections(file)
	if len(sections) == 0 || len(file.Errors) > 0 {
		return file
	}
	script := *file.Script
	script.Code = blanked(file.Code, sections)
	if built := parse.Parse(&script, file.Dialect); len(built.Errors) == 0 {
		return built
	}
	return file
}

// markedSections returns the spans between "---@section _MARKER" and the
// "---@endsection" that carries the same name, or none.
func markedSections(file *parse.File) []parse.Span {
	var sections []parse.Span
	var used map[string]bool
	start, name := -1, ""
	for _, comment := range file.Comments {
		if !strings.HasPrefix(comment.Text, "-@") {
			continue
		}
		switch words := strings.Fields(comment.Text); {
		case start < 0 && words[0] == "-@section" && len(words) > 1 && strings.HasPrefix(words[1], "_"):
			if used == nil {
				used = namesIn(file)
			}
			if !used[words[1]] {
				start, name = comment.Span.End, strings.Join(words[min(3, len(words)):], " ")
			}
		case start >= 0 && words[0] == "-@endsection" && (name == "" || strings.Join(words[1:], " ") == name):
			sections, start = append(sections, parse.Span{Start: start, End: comment.Span.Start}), -1
		}
	}
	return sections
}

func namesIn(file *parse.File) map[string]bool {
	names := map[string]bool{}
	for _, global := range file.Globals {
		names[global.Name] = true
	}
	for _, variable := range file.Variables {
		names[variable.Name] = true
	}
	return names
}

// blanked puts spaces in place of some spans of code, and keeps their line breaks.
func blanked(text string, spans []parse.Span) string {
	code := []byte(text)
	for _, span := range spans {
		for i := span.Start; i < span.End; i++ {
			if code[i] != '\n' && code[i] != '\r' {
				code[i] = ' '
			}
		}
	}
	return string(code)
}
