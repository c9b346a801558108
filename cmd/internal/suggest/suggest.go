// Package suggest words the advice that follows an unknown name.
package suggest

import (
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/spelling"
)

// longestList is how many choices are worth spelling out.
const longestList = 16

// Hint says what to write in place of word: the nearest of the choices, or
// else all of them if they are few.
func Hint(word string, choices []string) string {
	if near := Nearest(word, choices); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(choices) > longestList {
		return "expected a name such as " + List(choices[:3])
	}
	return "expected " + List(choices)
}

// List joins words as "a, b or c".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// Nearest returns the choice that word is most likely a slip for, or "" if
// none is close or two are equally close.
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	limit := max(1, len(word)/3)
	best, bestDistance := "", limit+1
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		d := limit + 1
		if len(word) <= len(lower)+limit {
			d = spelling.Distance(word, lower)
		}
		if d > limit && len(word) >= 3 && (strings.HasPrefix(lower, word) || len(lower) >= 4 && strings.HasPrefix(word, lower)) {
			d = limit
		}
		switch {
		case d < bestDistance:
			best, bestDistance = choice, d
		case d == bestDistance:
			best = ""
		}
	}
	return best
}
