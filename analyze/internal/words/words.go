// Package words reads what a name suggests, from one table. A name is a prior: the rules
// weigh it below arithmetic and the engine's facts.
package words

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gimbal-lua/gimbal/analyze/flow"
)

// Has reports whether m shares a meaning with other.
func (m Meaning) Has(other Meaning) bool { return m&other != 0 }

// In reports whether a name suggests one of m.
func (m Meaning) In(name string) bool { return Of(name).Has(m) }

// Names reports whether v is read from, returned by or assigned to something whose name suggests one of m.
func (m Meaning) Names(v *flow.Value) bool { return Any(v, m.In) }

// Any reports whether v is read from, returned by or assigned to something whose name is wanted.
func Any(v *flow.Value, wanted func(name string) bool) bool {
	const mostNames = 8
	for b, n := v.Bindings, 0; b != nil && n < mostNames; b, n = b.Next, n+1 {
		if wanted(b.Name) {
			return true
		}
	}
	return v.IsNamed() && wanted(v.Name) || v.Op == flow.Result && wanted(v.Call.Name)
}

// Split returns the words of a name in lower case: targetYaw_2 has "target" and "yaw".
func Split(name string) (words []string) {
	isUpper := func(i int) bool { return 'A' <= name[i] && name[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	start := 0
	for i := 0; i <= len(name); i++ {
		isLetter := i < len(name) && (isUpper(i) || isLower(i))
		if !isLetter || i > start && isUpper(i) && (isLower(i-1) || isLower(i+1)) {
			if i > start {
				words = append(words, strings.ToLower(name[start:i]))
			}
			if start = i; !isLetter {
				start++
			}
		}
	}
	return words
}

// Contains reports whether a lower-case word is part of a name.
func Contains(name, word string) bool { return slices.Contains(lookUp(name).words, word) }

// Of returns what a name suggests.
func Of(name string) Meaning { return lookUp(name).meaning }

type reading struct {
	name    string
	words   []string
	meaning Meaning
}

var (
	// readings spares each program the names that another has met.
	readings [1 << 13]atomic.Pointer[reading]
	seed     = maphash.MakeSeed()
)

func lookUp(name string) *reading {
	const longest = 96
	name = name[:min(len(name), longest)]
	slot := &readings[maphash.String(seed, name)%uint64(len(readings))]
	known := slot.Load()
	if known == nil || known.name != name {
		name = strings.Clone(name)
		words := Split(name)
		known = &reading{name, words, meaningOf(words)}
		slot.Store(known)
	}
	return known
}

var byWord = func() map[string]Meaning {
	all := map[string]Meaning{}
	for meaning, row := range table {
		for word := range strings.FieldsSeq(row) {
			all[word] |= meaning
		}
	}
	return all
}()

func meaningOf(words []string) (m Meaning) {
	for _, word := range words {
		next, isKnown := byWord[word]
		if !isKnown {
			next = gluedMeaning(word)
		}
		if len(word) <= 2 && !next.Has(Angle|Unit|Rad) {
			m &^= Heading | Sensor | Reading // yawP, yaw_kd
		}
		m |= next
	}
	if m.Has(Rad) && m.Has(Angle) {
		m |= Radians
	}
	if !m.Has(Angle) {
		m &^= Turns
	}
	converts := slices.Contains(words, "to") || slices.Contains(words, "per")
	if units := m & Unit; converts || units&(units-1) != 0 {
		m &^= Unit
	}
	if m.Has(NoAngle) {
		m &^= AboutAngles
	}
	return m
}

// gluedMeaning reads a word such as "targetyaw", whose parts have no separator.
func gluedMeaning(word string) Meaning {
	if strings.HasSuffix(word, "triangle") || strings.HasSuffix(word, "rectangle") {
		return 0
	}
	for _, part := range [...]string{"angle", "yaw", "heading", "pitch", "bearing", "compass", "speed", "timer"} {
		if rest, ok := strings.CutSuffix(word, part); ok {
			return byWord[part] | byWord[rest]
		} else if rest, ok := strings.CutPrefix(word, part); ok {
			return byWord[part] | byWord[rest]
		}
	}
	return 0
}

// Axis splits a name such as targetX or dx into its axis and the rest. The axis is "x", "y", "z", "east" or "north", or else empty.
func Axis(name string) (axis, owner string) {
	words := lookUp(name).words
	for i, word := range words {
		rest := ""
		switch {
		case word == "east" || word == "north" || len(word) == 1 && strings.Contains("xyz", word):
		case len(word) == 2 && strings.Contains("xyz", word[1:]) && !strings.Contains("xyz", word[:1]) && (len(words) == 1 || word != "by" && word != "my"):
			word, rest = word[1:], word[:1]
		default:
			continue
		}
		if axis != "" {
			return "", ""
		}
		axis, owner = word, strings.Join(slices.Concat(words[:i], []string{rest}, words[i+1:]), "")
	}
	return axis, owner + strings.TrimLeft(name, "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
}

// IsFrameLength reports whether a whole name is one for the time since the last frame.
func IsFrameLength(name string) bool {
	if len(name) < len("dt") || len(name) > len("_delta_seconds") {
		return false
	}
	return slices.Contains(frameLengths, strings.Join(lookUp(name).words, ""))
}

var frameLengths = strings.Fields("dt dtime deltatime deltaseconds frametime timedelta")
