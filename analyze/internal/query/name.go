package query

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gimbal-lua/gimbal/analyze/flow"
)

const mostNames = 8

// nextWord splits the first word off a name. Words end at capitals, digits and underscores.
func nextWord(name string) (word, rest string) {
	name = strings.TrimLeftFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	previous := '_'
	for i, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			return name[:i], name[i:]
		}
		previous = r
	}
	return name, ""
}

// Words splits a name at its capitals, digits and underscores, into lower case.
func Words(name string) []string {
	var words []string
	for word, rest := nextWord(name); word != ""; word, rest = nextWord(rest) {
		words = append(words, strings.ToLower(word))
	}
	return words
}

// HasWord reports whether one of the words is part of name.
func HasWord(name string, words ...string) bool {
	for word, rest := nextWord(name); word != ""; word, rest = nextWord(rest) {
		if slices.ContainsFunc(words, func(wanted string) bool { return strings.EqualFold(word, wanted) }) {
			return true
		}
	}
	return false
}

// IsCalled reports whether one of the words is in a name of v's.
func IsCalled(v *flow.Value, words ...string) bool {
	return HasName(v, func(name string) bool { return HasWord(name, words...) })
}

// HasName reports whether v is read from, returned by or assigned to something whose name is wanted.
func HasName(v *flow.Value, wanted func(string) bool) bool {
	for b, n := v.Bindings, 0; b != nil && n < mostNames; b, n = b.Next, n+1 {
		if wanted(b.Name) {
			return true
		}
	}
	return v.IsNamed() && wanted(v.Name) || v.Op == flow.Result && wanted(v.Call.Name)
}

// A Vocabulary is a set of lower-case ASCII words, for a list too long for [HasWord].
type Vocabulary map[string]bool

// NewVocabulary makes one from words with spaces between them.
func NewVocabulary(words string) Vocabulary {
	vocabulary := Vocabulary{}
	for word := range strings.FieldsSeq(words) {
		vocabulary[word] = true
	}
	return vocabulary
}

// In reports whether one of the words is part of name.
func (w Vocabulary) In(name string) bool {
	var buffer [32]byte // spares an allocation for each word with a capital
	for word, rest := nextWord(name); word != ""; word, rest = nextWord(rest) {
		lower := append(buffer[:0], word...)
		for i := range lower {
			lower[i] |= 'a' - 'A'
		}
		if w[string(lower)] {
			return true
		}
	}
	return false
}

// Names reports whether one of the words is in a name of v's.
func (w Vocabulary) Names(v *flow.Value) bool { return HasName(v, w.In) }
