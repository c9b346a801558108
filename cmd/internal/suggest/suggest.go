// Package suggest words the advice that follows an unknown name.
package suggest

import (
	"fmt"
	"strings"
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
			d = distance(word, lower)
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

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
