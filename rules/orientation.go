package rules

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file holds the wording that the rules of the orientation group share.

func atSite(site orient.Site) Place { return at(site.File, site.Node) }

func noteAtSite(site orient.Site, format string, args ...any) Note {
	if function, ok := site.Node.(*parse.Function); ok && len(function.Params) > 0 {
		site.Node = function.Params[len(function.Params)-1] // its first line, not its whole body
	}
	return note(site.File, site.Node, format, args...)
}

func siteExcerpt(site orient.Site) string { return excerpt(site.File, site.Node) }

// severityOn makes a hint of what rests on a guess.
func severityOn(grounds ...orient.Grounds) Severity {
	for _, g := range grounds {
		if g <= orient.Guess {
			return Hint
		}
	}
	return Warning
}

// roundedText shows a number to two decimals.
func roundedText(number float64) string {
	return strconv.FormatFloat(math.Round(number*100)/100+0, 'f', -1, 64)
}

func tupleText(numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = roundedText(number)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func directionText(v rt.Vec3) string { return tupleText(v.X, v.Y, v.Z) }

func turnText(turn orient.AngleAxis) string {
	if turn.Degrees < 0.005 {
		return "no rotation"
	}
	return roundedText(turn.Degrees) + " degrees about " + directionText(turn.Axis)
}

// helperTitle names a function in a sentence.
func helperTitle(function *parse.Function) string {
	if function.Name == "" {
		return "this function"
	}
	return function.Name
}

// lastReturn returns a function's final return statement, or else the function.
func lastReturn(function *parse.Function) parse.Node {
	if stmts := function.Body.Stmts; len(stmts) > 0 {
		if last, ok := stmts[len(stmts)-1].(*parse.Return); ok {
			return last
		}
	}
	return function
}

// exchange is the fix that swaps the texts of two nodes.
func exchange(title string, file *parse.File, a, b parse.Node) *Fix {
	if a.Span().Start > b.Span().Start {
		a, b = b, a
	}
	if a.Span().End > b.Span().Start {
		return nil
	}
	return &Fix{title, []Edit{{a.Span(), file.Text(b)}, {b.Span(), file.Text(a)}}}
}
