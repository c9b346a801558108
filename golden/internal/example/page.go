// Package example reads the Go and Lua examples of a Markdown page, and makes Go programs of them.
//
// What a reader need not see stands in HTML comments right above the example's fence:
//
//	<!-- given: CODE -->               code that runs first, in the example's language
//	<!-- prints: TEXT -->              the output must contain TEXT
//	<!-- gen: FLAGS -->                Lua: the flags of gimbal gen
//	<!-- host: NAME -->                Lua that only that program can run, so it is only compiled
//	<!-- package: NAME PATH FLAGS -->  Go: generates a package from a file of the repository
//	<!-- generated: NAME -->           Go that quotes a generated package
//
// Lua that starts with a line such as "-- turret.lua" becomes the package turret, for the page's Go to use.
// Go is either statements, of a function that returns an error, or declarations. Its imports are added.
package example

import (
	"regexp"
	"strings"
)

// A Block is one example.
type Block struct {
	Line           int    // of its fence
	Language, Code string // "go" or "lua"
	// Notes holds the text of the comments above it, by their first word.
	Notes map[string]string
	// Before is the text between the previous fence, in any language, and this block.
	Before string
}

var (
	fenced   = regexp.MustCompile("(?ms)^ *```(\\w*)[^\n]*\n(.*?)^ *```$")
	note     = regexp.MustCompile(`(?s)^<!-- *(\w+):\s*(.*?)\s*-->$`)
	fileName = regexp.MustCompile(`^-- (\w+)(\.luau?)\n`)
)

// Blocks returns a page's Go and Lua examples.
func Blocks(page string) (blocks []Block) {
	page = strings.ReplaceAll(page, "\r\n", "\n")
	previous := 0
	for _, at := range fenced.FindAllStringSubmatchIndex(page, -1) {
		before := page[previous:at[0]]
		if language := page[at[2]:at[3]]; language == "go" || language == "lua" || language == "luau" {
			line := 1 + strings.Count(page[:at[0]], "\n")
			blocks = append(blocks, Block{line, strings.TrimSuffix(language, "u"), page[at[4]:at[5]], notesAtEnd(before), before})
		}
		previous = at[1]
	}
	return blocks
}

func notesAtEnd(text string) map[string]string {
	notes := map[string]string{}
	for {
		text = strings.TrimSpace(text)
		start := strings.LastIndex(text, "<!--")
		match := note.FindStringSubmatch(text[max(start, 0):])
		if match == nil {
			return notes
		}
		notes[match[1]] = strings.TrimSpace(match[2] + "\n" + notes[match[1]])
		text = text[:start]
	}
}

// File returns the name that Lua gives itself, and its extension.
func (b Block) File() (name, extension string, ok bool) {
	if match := fileName.FindStringSubmatch(b.Code); match != nil {
		return match[1], match[2], true
	}
	return "", ".lua", false
}

// Misquoted returns the first line of the block that does not begin a line of
// source, at or after the line that the one before it began. Spacing does not count.
func (b Block) Misquoted(source string) (line string, found bool) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	rest := strings.Split(source, "\n")
	for line := range strings.Lines(b.Code) {
		for len(rest) > 0 && !strings.HasPrefix(squeeze(rest[0]), squeeze(line)) {
			rest = rest[1:]
		}
		if len(rest) == 0 {
			return strings.TrimSpace(line), true
		}
	}
	return "", false
}
