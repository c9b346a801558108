// Package spelling finds the name that a mistyped one was meant to be.
//
// It is gimbal's own, and may change in any release.
package spelling

import (
	"iter"
	"strings"
)

// Slip returns the nearest choice that word differs from by letter case or by a
// typing slip, or "". It is strict, because short or numbered names such as
// x1 and x2 are alike on purpose.
func Slip(word string, choices iter.Seq[string]) string {
	const shortestWord, longWord, longestWord = 3, 10, 64
	limit := 0
	switch {
	case len(word) > longestWord:
	case len(word) >= longWord:
		limit = 2
	case len(word) >= shortestWord:
		limit = 1
	}
	lower, best, bestDistance := strings.ToLower(word), "", limit+1
	for choice := range choices {
		if choice == word || choice == best || max(len(choice)-len(word), len(word)-len(choice)) > limit || digits(choice) != digits(word) {
			continue
		}
		distance := Distance(lower, strings.ToLower(choice))
		if distance > 0 && max(len(word), len(choice)) <= shortestWord {
			continue
		} else if distance < bestDistance {
			best, bestDistance = choice, distance
		} else if distance == bestDistance && choice < best {
			best = choice
		}
	}
	return best
}

func digits(word string) string {
	return strings.TrimLeftFunc(word, func(r rune) bool { return r < '0' || r > '9' })
}

// Distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func Distance(a, b string) int {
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
