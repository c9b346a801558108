package analyze

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// parseForGame leaves out the code that LifeBoatAPI's build keeps out of the
// game: a section whose identifier, like __LB_SIMULATOR_ONLY__, is only a
// marker. Blanks take its place, so offsets stay as they are.
func parseForGame(script *parse.Script, dialect parse.Dialect) *parse.File {
	if sections := markedSections(script.Code); len(sections) > 0 {
		built := *script
		built.Code = blanked(script.Code, sections)
		if file := parse.Parse(&built, dialect); len(file.Errors) == 0 {
			return file
		}
	}
	return parse.Parse(script, dialect)
}

// markedSections returns the spans between "---@section _MARKER" and the "---@endsection"
// that carries the same name, or none. Like the build, it goes by the text.
func markedSections(code string) []parse.Span {
	if !strings.Contains(code, "---@section") {
		return nil
	}
	var sections []parse.Span
	start, name := -1, ""
	for at := 0; ; {
		skip := strings.Index(code[at:], "---@")
		if skip < 0 {
			return sections
		}
		tag := parse.Span{Start: at + skip, End: at + skip + parse.LineLength(code[at+skip:])}
		at = tag.End
		if text := code[tag.Start:]; !strings.HasPrefix(text, "---@section") && !strings.HasPrefix(text, "---@endsection") {
			continue
		}
		switch words := strings.Fields(code[tag.Start:tag.End]); {
		case start < 0 && words[0] == "---@section" && len(words) > 1 && isOnlyMarker(code[tag.End:], words[1]):
			start, name = tag.End, strings.Join(words[min(3, len(words)):], " ")
		case start >= 0 && words[0] == "---@endsection" && (name == "" || strings.Join(words[1:], " ") == name):
			sections, start = append(sections, parse.Span{Start: start, End: tag.Start}), -1
		}
	}
}

// isOnlyMarker reports whether a section's identifier is one that the code after its tag does not use.
func isOnlyMarker(rest, identifier string) bool {
	if !strings.HasPrefix(identifier, "_") {
		return false
	}
	for {
		before, after, found := strings.Cut(rest, identifier)
		if !found {
			return true
		}
		if line := before[strings.LastIndexAny(before, "\r\n")+1:]; !strings.Contains(line, "--") {
			return false
		} else if strings.Contains(line, "---@section") {
			return true // no use comes before the next section of that name
		}
		rest = after
	}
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
