package pattern

import (
	"slices"
	"strings"
)

// A Matcher runs patterns, and holds the captures of the last match.
type Matcher struct {
	// Poll, if not nil, is called now and then during a long match, which it
	// may end by a panic.
	Poll func()

	// Fault is why the last search was given up, or empty.
	Fault string

	pattern    *Pattern
	subject    string
	backtracks uint
	spans      [MaxCaptures]span
}

type span struct{ start, end int }

const (
	noMatch    = -1
	isPosition = -1 // as the end of a span

	maxNesting   = 200
	pollInterval = 1024
)

// Find returns the offsets of the first match of p in subject at or after from.
// The start is negative if there is none, or a fault.
func (m *Matcher) Find(p *Pattern, subject string, from int) (start, end int) {
	m.pattern, m.subject, m.Fault = p, subject, ""
	for start = from; start <= len(subject); start++ {
		if first := p.first; first != nil && !p.anchored {
			for start < len(subject) && !first.has(subject[start]) {
				start++
			}
		}
		end = m.match(p.steps, start, 0)
		switch {
		case m.Fault != "":
			return noMatch, noMatch
		case end != noMatch:
			return start, end
		case p.anchored:
			return noMatch, noMatch
		case p.skipsRun:
			start = max(start, skip(p.first, subject, start)-1)
		}
	}
	return noMatch, noMatch
}

// Unfinished reports whether the last pattern leaves capture i open, so that
// asking for it is an error.
func (m *Matcher) Unfinished(i int) bool { return slices.Contains(m.pattern.pending, byte(i)) }

// Capture returns capture i of the last match: its text, or if it is a position
// capture, that position counted from 1. Otherwise the position is 0.
func (m *Matcher) Capture(i int) (text string, position int) {
	s := m.spans[i]
	if s.end == isPosition {
		return "", s.start + 1
	}
	return m.subject[s.start:s.end], 0
}

// skip returns the end of the run of bytes of a set that begins at s[at].
func skip(bytes *set, s string, at int) int {
	for at < len(s) && bytes.has(s[at]) {
		at++
	}
	return at
}

// match returns where steps end if they match at an offset. A fault counts as a
// match, so that nothing else is tried.
func (m *Matcher) match(steps []step, at, nesting int) int {
	s := m.subject
	for i := range steps {
		switch step := &steps[i]; step.op {
		case one:
			if at >= len(s) || !step.set.has(s[at]) {
				return noMatch
			}
			at++
		case run:
			at = skip(&step.set, s, at)
		case open:
			m.spans[step.a].start = at
		case shut:
			m.spans[step.a].end = at
		case position:
			m.spans[step.a] = span{at, isPosition}
		case optional, greedy, lazy:
			if at < len(s) && step.set.has(s[at]) {
				return m.choose(step, steps[i+1:], at, nesting+1)
			}
		default:
			if at = m.matchRare(step, at); at == noMatch {
				return noMatch
			}
		}
	}
	return at
}

// choose tries each length that a repeated step can take, in its order.
func (m *Matcher) choose(step *step, rest []step, at, nesting int) int {
	if nesting > maxNesting {
		m.Fault = "pattern too complex"
		return at
	}
	s, shortest := m.subject, at
	switch step.op {
	case optional:
		at++
	case greedy:
		at = skip(&step.set, s, at)
	}
	var follows *set
	for i := range rest {
		if op := rest[i].op; op < open || op > shut {
			if op == one {
				follows = &rest[i].set
			}
			break
		}
	}
	for {
		if m.backtracks++; m.backtracks%pollInterval == 0 && m.Poll != nil {
			m.Poll()
		}
		if follows == nil || at < len(s) && follows.has(s[at]) {
			if end := m.match(rest, at, nesting); end != noMatch {
				return end
			}
		}
		switch {
		case step.op == lazy && at < len(s) && step.set.has(s[at]):
			at++
		case step.op != lazy && at > shortest:
			at--
		default:
			return noMatch
		}
	}
}

func (m *Matcher) matchRare(step *step, at int) int {
	s := m.subject
	switch step.op {
	case atEnd:
		if at == len(s) {
			return at
		}
	case balanced:
		return matchBalanced(s, at, step.a, step.b)
	case frontier:
		if !step.set.has(byteOrZero(s, at-1)) && step.set.has(byteOrZero(s, at)) {
			return at
		}
	case repeated:
		if text, position := m.Capture(int(step.a)); position == 0 && strings.HasPrefix(s[at:], text) {
			return at + len(text)
		}
	case fail:
		m.Fault = m.pattern.fault
		return at
	}
	return noMatch
}

func byteOrZero(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func matchBalanced(s string, at int, opener, closer byte) int {
	if at >= len(s) || s[at] != opener {
		return noMatch
	}
	for i, depth := at+1, 1; i < len(s); i++ {
		switch s[i] {
		case closer:
			if depth--; depth == 0 {
				return i + 1
			}
		case opener:
			depth++
		}
	}
	return noMatch
}
