package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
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
split it over several Lua blocks. What it requires counts too. It is a warning inside a controller's XML, or if
it cannot fit even when minified, and otherwise a hint.`,
		Quiet:   "It leaves alone sources that a build step minifies, which show by their `---@section`, if they may fit then.",
		Profile: "stormworks",
		Bad:     "-- With 8,192 characters of comments and code before it:\nfunction onTick() end\n",
		Good:    "function onTick() end\n",
		padding: longestScript,
		check:   checkScriptSize,
	})
}

func checkScriptSize(p *pass) {
	program, file := p.program, p.program.Entry
	bytes := 0
	for _, part := range program.Files {
		bytes += len(part.Code)
	}
	if bytes <= longestScript || !program.IsController() {
		return
	}
	size, subject, severity := 0, "this script has", Hint
	for _, part := range program.Files {
		size += utf8.RuneCountInString(part.Code) - strings.Count(part.Code, "\r\n")
	}
	if len(program.Files) > 1 {
		subject = "with what it requires, this script has"
	}
	if file.Element != nil {
		severity = Warning
	} else if least := leastSize(program); least > longestScript {
		size, subject, severity = least, "even minified, this script has at least", Warning
	} else if isMinifiedByBuild(program) {
		return
	}
	if size > longestScript {
		p.report(Finding{
			Place: Place{file, parse.Span{End: max(strings.IndexAny(file.Code, "\r\n"), 0)}}, Severity: severity,
			Message: fmt.Sprintf("%s %d characters, and the game takes %d", subject, size, longestScript),
			Witness: fmt.Sprintf("%d characters do not fit", size-longestScript),
			Help:    "shorten or minify it, or split it over several Lua blocks",
		})
	}
}

// isMinifiedByBuild recognises the sections of LifeBoatAPI, whose build minifies.
func isMinifiedByBuild(program *analyze.Program) bool {
	return slices.ContainsFunc(program.Files, func(file *parse.File) bool {
		return slices.ContainsFunc(file.Comments, func(c parse.Comment) bool { return strings.HasPrefix(c.Text, "-@section") })
	})
}

// leastSize is fewer characters than any minifier gets to. It counts one for each name and
// literal, and of a required file only the functions that are called.
func leastSize(program *analyze.Program) int {
	reached := map[*parse.Function]bool{}
	for _, function := range program.Entry.Functions {
		if function.Parent == nil || function.Name == "onTick" || function.Name == "onDraw" {
			maps.Copy(reached, order.Reached(program, function))
		}
	}
	size := 0
	count := func(n parse.Node) bool {
		size += leastSizeOf(n)
		function, isFunction := n.(*parse.Function)
		return !isFunction || reached[function]
	}
	for _, file := range program.Files {
		if file == program.Entry {
			parse.Walk(file.Main, count)
			continue
		}
		for _, function := range file.Functions {
			if function.Parent == file.Main && reached[function] {
				parse.Walk(function, count)
			}
		}
	}
	return size
}

// leastSizeOf counts the characters of a node that are not those of its children.
func leastSizeOf(n parse.Node) int {
	switch n := n.(type) {
	case *parse.Name, *parse.Number, *parse.String, *parse.Bool, *parse.Nil, *parse.Unary:
		return 1
	case *parse.Index:
		if n.Dot {
			return -1 // an alias may stand for both of its parts
		}
		return len("[]")
	case *parse.Binary:
		return len(n.Op.String())
	case *parse.Call:
		return len("(") + len(n.Args)
	case *parse.Table:
		return len("{") + len(n.Fields)
	case *parse.Assign, *parse.Local:
		return len("=")
	case *parse.If:
		return len(n.Clauses)*len("if then") + len("end")
	case *parse.NumericFor, *parse.GenericFor, *parse.While:
		return len("for do end")
	case *parse.Return:
		return len("return")
	}
	return 0
}
