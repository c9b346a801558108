package core

import (
	"strconv"
	"strings"
)

// A Site is a place in the Lua source, for error messages: "file:line", and
// then, each after a bar, how the operands are spelled there, as in
// "nav.lua:3|field 'x'|local 'k'". The empty Site stands for Go code.
type Site string

// split separates "file:line" from the operands. A file name may hold bars.
func (at Site) split() (position, operands string) {
	s := string(at)
	for i := range len(s) {
		if s[i] != '|' {
			continue
		}
		if file := strings.TrimRight(s[:i], "0123456789"); len(file) < i && strings.HasSuffix(file, ":") {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

// Prefix returns what Lua puts before a message raised at the site.
func (at Site) Prefix() string {
	if at == "" {
		return ""
	}
	position, _ := at.split()
	return position + ": "
}

// Operand returns how the source spells operand i, such as "local 'x'", or "".
func (at Site) Operand(i int) (spelled string) {
	_, operands := at.split()
	for range i + 1 {
		spelled, operands, _ = strings.Cut(operands, "|")
	}
	return spelled
}

func (at Site) FileAndLine() (string, int) {
	position, _ := at.split()
	colon := strings.LastIndexByte(position, ':')
	line, err := strconv.Atoi(position[colon+1:])
	if colon < 0 || err != nil {
		return position, 0
	}
	return position[:colon], line
}

// Raise raises the Lua error "file:line: message".
func Raise(at Site, message string) { panic(Raised{at, message}) }

// Raised is what Raise panics with. Like a Fault, it becomes an error where it is recovered.
type Raised struct {
	At      Site
	Message string
}

// A Fault is the whole text of an error that typed code may raise, beginning with
// "file:line: ".
type Fault string

// Fail raises a fault. It becomes an Error only where it is recovered, so that
// a check adds little to the cost of inlining.
func Fail(f Fault) { panic(f) }

// MaxDepth is how deeply calls may nest.
const MaxDepth = 200_000

// Deeper returns the depth of a call that is made at a depth, or raises overflow.
func Deeper(depth int, overflow Fault) int {
	if depth >= MaxDepth {
		panic(overflow)
	}
	return depth + 1
}

// TypeFault says that an operand, counted from 0, has a type that does not allow
// an action such as "index" or "perform arithmetic on".
func (d Dialect) TypeFault(at Site, operand int, action, typeName string) Fault {
	return Fault(at.Prefix() + d.Misuse(at, operand, action, typeName))
}

func (d Dialect) Misuse(at Site, operand int, action, typeName string) string {
	kind, spelled := "a "+typeName+" value", at.Operand(operand)
	switch {
	case spelled == "" || d < Lua52 && strings.HasPrefix(spelled, "constant"):
		return "attempt to " + action + " " + kind
	case d >= Lua53:
		return "attempt to " + action + " " + kind + " (" + spelled + ")"
	}
	return "attempt to " + action + " " + spelled + " (" + kind + ")"
}

// Bare returns the site without its operands.
func (at Site) Bare() Site {
	position, _ := at.split()
	return Site(position)
}
