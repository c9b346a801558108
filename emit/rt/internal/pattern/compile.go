// Package pattern matches Lua's string patterns.
//
// A pattern is compiled to a list of steps, each with its byte set as a bitmap.
// Lua reports a malformed pattern only when matching gets that far, so a fault
// is a step too.
package pattern

import (
	"slices"
	"strconv"
	"strings"
)

// MaxCaptures is how many captures a pattern may have.
const MaxCaptures = 32

// A Pattern is compiled and never changes.
type Pattern struct {
	source   string
	steps    []step
	captures int
	anchored bool

	fault   string // what a fail step reports
	pending []byte // captures that are not closed

	first    *set // what every match begins with, if known
	skipsRun bool // after failing in a run of first, the rest of the run fails too
}

type operation uint8

const (
	one      operation = iota // a byte of the set
	optional                  // ?
	greedy                    // *
	run                       // * where giving bytes back cannot help
	lazy                      // -
	open                      // ( of the capture a
	position                  // ()
	shut                      // )
	balanced                  // %bab
	frontier                  // %f
	repeated                  // %1 of the capture a
	atEnd                     // $
	fail
)

type step struct {
	set  set
	op   operation
	a, b byte
}

// A set is a set of bytes.
type set [4]uint64

func (s *set) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }
func (s *set) add(c byte)      { s[c>>6] |= 1 << (c & 63) }

func (s *set) addRange(low, high byte) {
	for c := int(low); c <= int(high); c++ {
		s.add(byte(c))
	}
}

func (s set) union(t set) set { return set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }
func (s set) inverse() set    { return set{^s[0], ^s[1], ^s[2], ^s[3]} }

func (s set) overlaps(t set) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

// classes holds what each letter means after a %, in the C locale.
var classes = func() (all [26]set) {
	for letter, ranges := range map[byte]string{
		'a': "AZaz", 'c': "\x00\x1f\x7f\x7f", 'd': "09", 'g': "!~", 'l': "az", 'p': "!/:@[`{~",
		's': "\t\r  ", 'u': "AZ", 'w': "09AZaz", 'x': "09AFaf", 'z': "\x00\x00",
	} {
		for ; ranges != ""; ranges = ranges[2:] {
			all[letter-'a'].addRange(ranges[0], ranges[1])
		}
	}
	return all
}()

// escaped returns the set that %c stands for.
func escaped(c byte) (s set) {
	if letter := (c | 0x20) - 'a'; letter < 26 && classes[letter] != s {
		if c < 'a' {
			return classes[letter].inverse()
		}
		return classes[letter]
	}
	s.add(c)
	return s
}

// IsPlain reports whether source has no special characters.
func IsPlain(source string) bool {
	for i := range len(source) {
		switch source[i] {
		case '^', '$', '*', '+', '?', '.', '(', '[', '%', '-':
			return false
		}
	}
	return true
}

// Compile compiles a pattern.
func Compile(source string) *Pattern {
	c := compiler{Pattern: &Pattern{source: source}}
	c.rest, c.anchored = strings.CutPrefix(source, "^")
	for c.rest != "" && c.fault == "" {
		c.item()
	}
	if c.fault != "" {
		c.steps = append(c.steps, step{op: fail})
	}
	c.optimise()
	return c.Pattern
}

// Anchored reports whether the pattern begins with ^.
func (p *Pattern) Anchored() bool { return p.anchored }

// Captures returns the number of captures.
func (p *Pattern) Captures() int { return p.captures }

type compiler struct {
	*Pattern
	rest    string
	recalls bool // there is a %1
}

func (c *compiler) emit(length int, s step) {
	c.rest = c.rest[length:]
	c.steps = append(c.steps, s)
}

func (c *compiler) item() {
	switch rest := c.rest; {
	case rest[0] == '(':
		c.openCapture()
	case rest[0] == ')' && len(c.pending) == 0:
		c.fault = "invalid pattern capture"
	case rest[0] == ')':
		last := len(c.pending) - 1
		c.emit(1, step{op: shut, a: c.pending[last]})
		c.pending = c.pending[:last]
	case rest == "$":
		c.emit(1, step{op: atEnd})
	case strings.HasPrefix(rest, "%b") && len(rest) < 4:
		c.fault = "malformed pattern (missing arguments to '%b')"
	case strings.HasPrefix(rest, "%b"):
		c.emit(4, step{op: balanced, a: rest[2], b: rest[3]})
	case strings.HasPrefix(rest, "%f["):
		c.rest = rest[2:]
		if s := c.class(); c.fault == "" {
			c.emit(0, step{op: frontier, set: s})
		}
	case strings.HasPrefix(rest, "%f"):
		c.fault = "missing '[' after '%f' in pattern"
	case len(rest) > 1 && rest[0] == '%' && rest[1]-'0' < 10:
		c.recall(rest[1] - '1')
	default:
		if s := c.class(); c.fault == "" {
			c.quantify(s)
		}
	}
}

func (c *compiler) openCapture() {
	index := byte(c.captures)
	switch {
	case c.captures == MaxCaptures:
		c.fault = "too many captures"
		return
	case strings.HasPrefix(c.rest, "()"):
		c.emit(2, step{op: position, a: index})
	default:
		c.emit(1, step{op: open, a: index})
		c.pending = append(c.pending, index)
	}
	c.captures++
}

func (c *compiler) recall(index byte) {
	if int(index) >= c.captures || slices.Contains(c.pending, index) {
		c.fault = "invalid capture index %" + strconv.Itoa(int(index+1))
		return
	}
	c.recalls = true
	c.emit(2, step{op: repeated, a: index})
}

func (c *compiler) quantify(s set) {
	switch quantifier := c.rest[:min(1, len(c.rest))]; quantifier {
	case "?":
		c.emit(1, step{op: optional, set: s})
	case "+":
		c.emit(0, step{op: one, set: s})
		fallthrough
	case "*":
		c.emit(1, step{op: greedy, set: s})
	case "-":
		c.emit(1, step{op: lazy, set: s})
	default:
		c.emit(0, step{op: one, set: s})
	}
}

// class reads what stands for one byte.
func (c *compiler) class() (s set) {
	first := c.rest[0]
	c.rest = c.rest[1:]
	switch {
	case first == '.':
		return s.inverse()
	case first == '[':
		return c.brackets()
	case first != '%':
		s.add(first)
	case c.rest == "":
		c.fault = "malformed pattern (ends with '%')"
	default:
		s, c.rest = escaped(c.rest[0]), c.rest[1:]
	}
	return s
}

// brackets reads a set after its [.
func (c *compiler) brackets() (s set) {
	rest, inverted := strings.CutPrefix(c.rest, "^")
	end := 0
	for end < len(rest) && (end == 0 || rest[end] != ']') {
		if rest[end] == '%' {
			end++
		}
		end++
	}
	if end >= len(rest) {
		c.fault = "malformed pattern (missing ']')"
		return s
	}
	for i := 0; i < end; i++ {
		switch {
		case rest[i] == '%':
			i++
			s = s.union(escaped(rest[i]))
		case i+2 < end && rest[i+1] == '-':
			s.addRange(rest[i], rest[i+2])
			i += 2
		default:
			s.add(rest[i])
		}
	}
	if c.rest = rest[end+1:]; inverted {
		return s.inverse()
	}
	return s
}

// skipCaptures returns the first step from i on that does more than capture.
func (p *Pattern) skipCaptures(i int) int {
	for i < len(p.steps) && p.steps[i].op >= open && p.steps[i].op <= shut {
		i++
	}
	return i
}

// optimise finds where backtracking and trying further starts cannot help.
func (c *compiler) optimise() {
	steps := c.steps
	for i := range steps {
		if steps[i].op != greedy {
			continue
		}
		next := c.skipCaptures(i + 1)
		if next == len(steps) || steps[next].op == atEnd || steps[next].op == one && !steps[next].set.overlaps(steps[i].set) {
			steps[i].op = run
		}
	}
	if i := c.skipCaptures(0); i < len(steps) && steps[i].op == one {
		c.first = &steps[i].set
		c.skipsRun = !c.recalls && i+1 < len(steps) && steps[i+1].set == steps[i].set &&
			(steps[i+1].op == run || steps[i+1].op == greedy)
	}
}

// A Cache keeps compiled patterns. The zero Cache is ready.
type Cache struct {
	recent   [16]*Pattern
	compiled map[string]*Pattern
}

// Get returns the compiled form of source.
func (c *Cache) Get(source string) *Pattern {
	const maxPatterns, maxLength = 512, 1024
	slot := len(source)
	if slot > 0 {
		slot += int(source[slot/2]) + 3*int(source[slot-1])
	}
	recent := &c.recent[slot%len(c.recent)]
	if *recent != nil && (*recent).source == source {
		return *recent
	}
	if len(source) > maxLength {
		return Compile(source)
	}
	if *recent = c.compiled[source]; *recent == nil {
		if c.compiled == nil || len(c.compiled) >= maxPatterns {
			c.compiled = map[string]*Pattern{}
		}
		*recent = Compile(source)
		c.compiled[source] = *recent
	}
	return *recent
}
