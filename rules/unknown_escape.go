package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "unknown-escape",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "A backslash that Lua 5.1 and Luau silently drop",
		Explanation: "In these dialects `\"\\d\"` is just `\"d\"`, so a Windows path loses its separators, and a regular expression's escape does " +
			"nothing. Lua's patterns escape with `%`. Before a character that needs no escape anywhere, it is a hint. Other dialects give a syntax error.",
		Quiet:   "It leaves alone long strings, which have no escapes.",
		Dialect: "5.1",
		Bad:     "print((\"12.5\"):match(\"\\d+\"))\n",
		Good:    "print((\"12.5\"):match(\"%d+\"))\n",
		check:   checkUnknownEscapes,
	})
}

func checkUnknownEscapes(p *pass) {
	if !slices.Contains([]parse.Dialect{parse.AnyLua, parse.Lua51, parse.Luau}, p.program.Dialect) {
		return
	}
	known := "abfnrtv\\\"'\r\n0123456789"
	if p.program.Dialect != parse.Lua51 {
		known += "xzu"
	}
	for _, file := range p.homeFiles {
		if !strings.Contains(file.Code, `\`) {
			continue
		}
		parse.Walk(file.Main, func(n parse.Node) bool {
			if _, isString := n.(*parse.String); isString && strings.IndexAny(file.Text(n), `"'`) == 0 {
				checkEscapesOf(p, file, n, known)
			}
			return true
		})
	}
}

func checkEscapesOf(p *pass, file *parse.File, literal parse.Node, known string) {
	text := file.Text(literal)
	for i := 0; i+1 < len(text); i++ {
		if text[i] != '\\' {
			continue
		}
		if i++; !strings.Contains(known, text[i:i+1]) {
			start := literal.Span().Start + i - 1
			finding := Finding{
				Place: Place{file, parse.Span{Start: start, End: start + 2}}, Severity: Hint, Help: `write \\ for a backslash, or % to escape in a pattern`,
				Message: fmt.Sprintf("%s is not an escape, so the backslash is dropped", file.Source.Display(text[i-1:i+1])),
			}
			if isLetter := 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z'; isLetter || text[i] == '.' {
				finding.Severity = Warning
			}
			p.report(finding)
			return
		}
	}
}
