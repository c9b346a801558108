// Package spelling finds the name that a mistyped one was meant to be.
//
// It is gimbal's own, and may change in any release.
package spelling

import (
	"iter"
	"strings"
	"unicode"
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

// IsTypo reports whether word is so like meant that it is evidence of a slip by
// itself. Names that differ on purpose, as posX and posY or item and items do, are not.
func IsTypo(word, meant string) bool {
	const shortest = 3
	if word == meant || min(len(word), len(meant)) < shortest || max(len(word)-len(meant), len(meant)-len(word)) > 2 {
		return false
	}
	if DiffersInStyle(word, meant) {
		return true
	}
	long, short := word, meant
	if len(long) < len(short) {
		long, short = short, long
	}
	start, end := 0, 0
	for start < len(short) && long[start] == short[start] {
		start++
	}
	for end < len(short)-start && long[len(long)-1-end] == short[len(short)-1-end] {
		end++
	}
	extra, other := long[start:len(long)-end], short[start:len(short)-end]
	switch {
	case len(long) == shortest:
		return false
	case len(extra) == 2 && len(other) == 2:
		return extra[0] == other[1] && extra[1] == other[0] && isLower(extra[0]) && isLower(extra[1]) && !areAxes(extra)
	case len(extra) == 1 && other == "":
		isDoubled := start > 0 && long[start-1] == long[start] && !areAxes(extra)
		return isLower(extra[0]) && (isDoubled || len(short) > shortest && isWithinWord(long, start))
	case len(extra) == 1 && len(other) == 1:
		// Among short words, one letter makes another word: lock and look.
		const shortestWithWrongLetter = 6
		return len(long) >= shortestWithWrongLetter && isWithinWord(long, start) && isLower(other[0]) && !areAxes(extra+other)
	}
	return false
}

// Typo returns the first, in alphabetical order, of the choices that word is a typo of, or "".
func Typo(word string, choices iter.Seq[string]) string {
	best := ""
	for choice := range choices {
		if (best == "" || choice < best) && IsTypo(word, choice) {
			best = choice
		}
	}
	return best
}

// DiffersInStyle accepts lastHeading, lastheading and last_heading. A leading underscore, or all capitals, makes another name.
func DiffersInStyle(a, b string) bool {
	if a[0]|caseBit != b[0]|caseBit || isConstantStyle(a) != isConstantStyle(b) {
		return false
	}
	for a != "" && b != "" {
		switch {
		case a[0]|caseBit == b[0]|caseBit:
			a, b = a[1:], b[1:]
		case a[0] == '_' && isLetterAt(a, 1):
			a = a[1:]
		case b[0] == '_' && isLetterAt(b, 1):
			b = b[1:]
		default:
			return false
		}
	}
	return a == b
}

func isConstantStyle(name string) bool { return !strings.ContainsFunc(name, unicode.IsLower) }

const caseBit = 'a' - 'A'

func isLower(letter byte) bool           { return 'a' <= letter && letter <= 'z' }
func isLetterAt(word string, i int) bool { return i < len(word) && isLower(word[i]|caseBit) }
func areAxes(letters string) bool        { return strings.Trim(letters, "xyzw") == "" }

// isWithinWord reports whether a letter neither starts nor ends one of a name's words.
func isWithinWord(name string, i int) bool {
	return i > 0 && i+1 < len(name) && isLower(name[i]) && isLetterAt(name, i-1) && isLower(name[i+1])
}
