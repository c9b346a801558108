package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// longestScript is how many characters the game lets a microcontroller's script have.
const longestScript = 8192

func init() {
	register(&Rule{
		Name:       "script-size",
		Group:      groupStormworks,
		Severities: []Severity{Warning, Hint},
		Summary:    "A script of more than 8,192 characters",
		Explanation: `The game limits a script to 8,192 characters, comments and spaces included. Shorten it, minify it, or
split it over several Lua blocks. It is a warning inside a controller's XML, and a hint in a file.`,
		Quiet:   "It leaves alone sources that a build step minifies, which show by their `require` or `---@section`.",
		Profile: "stormworks",
		Bad:     "-- With 8,192 characters of comments and code before it:\nfunction onTick() end\n",
		Good:    "function onTick() end\n",
		padding: longestScript,
		check:   checkScriptSize,
	})
}

func checkScriptSize(p *pass) {
	file := p.program.Entry
	if len(file.Code) <= longestScript || !p.program.IsController() {
		return
	}
	text := file.Source.Display(file.Code)
	size := utf8.RuneCountInString(text) - strings.Count(text, "\r\n")
	severity := Warning
	if file.Element == nil {
		severity = Hint
	}
	if size <= longestScript || severity == Hint && hasBuildStep(p.program) {
		return
	}
	firstLine := parse.Span{End: max(strings.IndexAny(file.Code, "\r\n"), 0)}
	p.report(Finding{
		Place: Place{file, firstLine}, Severity: severity,
		Message: fmt.Sprintf("this script has %d characters, and the game takes %d", size, longestScript),
		Witness: fmt.Sprintf("%d characters do not fit", size-longestScript),
		Help:    "shorten or minify it, or split it over several Lua blocks",
	})
}

func hasBuildStep(program *analyze.Program) bool {
	return len(program.Requires) > 0 ||
		slices.ContainsFunc(program.Entry.Comments, func(c parse.Comment) bool { return strings.HasPrefix(c.Text, "-@section") })
}
