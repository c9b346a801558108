package rt

import (
	"strconv"
	"strings"
)

// An Error is a Lua error that no pcall caught.
type Error struct {
	Message   string // as the interpreter prints it, usually "file:line: cause"
	File      string // the Lua file that raised it, or "" if unknown
	Line      int    // the line in File, or 0
	Traceback string // the Lua calls in progress, where they were recorded

	thrown any   // the Value that was thrown, unless it is Message
	cause  error // the Go error behind it, if any
}

func (e *Error) Error() string { return e.Message }

// Unwrap returns the Go error that a host function returned, or that
// interrupted the script.
func (e *Error) Unwrap() error { return e.cause }

// MaxDepth is the number of nested calls at which a script gets the Lua error
// "stack overflow".
const MaxDepth = 200_000

// A Site is a place in the Lua source, for error messages: "file:line", and
// then, each after a bar, how the operands are spelled there, as in
// "nav.lua:3|field 'x'|local 'k'". The empty Site stands for Go code.
// It is for generated code only.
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

// prefix returns what Lua puts before a message raised at the site.
func (at Site) prefix() string {
	if at == "" {
		return ""
	}
	position, _ := at.split()
	return position + ": "
}

// operand returns how the source spells operand i, such as "local 'x'", or "".
func (at Site) operand(i int) (spelled string) {
	_, operands := at.split()
	for range i + 1 {
		spelled, operands, _ = strings.Cut(operands, "|")
	}
	return spelled
}

func (at Site) fileAndLine() (string, int) {
	position, _ := at.split()
	colon := strings.LastIndexByte(position, ':')
	line, err := strconv.Atoi(position[colon+1:])
	if colon < 0 || err != nil {
		return position, 0
	}
	return position[:colon], line
}

// Raise raises the Lua error "file:line: message". It is for generated code only.
func Raise(at Site, message string) { panic(errorAt(at, message)) }

func errorAt(at Site, message string) *Error {
	e := &Error{Message: at.prefix() + message}
	e.File, e.Line = at.fileAndLine()
	return e
}

// A Fault is the whole text of an error that typed code may raise, beginning with
// "file:line: ". It is for generated code only.
type Fault string

// Fail raises a fault. It becomes an Error only where it is recovered, so that
// a check adds little to the cost of inlining. It is for generated code only.
func Fail(f Fault) { panic(f) }

// recovered returns the value of a panic, with a Fault turned into its Error.
func recovered(r any) any {
	if f, ok := r.(Fault); ok {
		return f.asError()
	}
	return r
}

func (f Fault) asError() *Error {
	e := &Error{Message: string(f)}
	for end := range len(f) {
		if strings.HasPrefix(e.Message[end:], ": ") {
			if file, line := Site(f[:end]).fileAndLine(); line > 0 {
				e.File, e.Line = file, line
				break
			}
		}
	}
	return e
}

// TypeFault says that an operand, counted from 0, has a type that does not allow
// an action such as "index" or "perform arithmetic on".
func (d Dialect) TypeFault(at Site, operand int, action, typeName string) Fault {
	return Fault(at.prefix() + d.misuse(at, operand, action, typeName))
}

func (d Dialect) misuse(at Site, operand int, action, typeName string) string {
	kind, spelled := "a "+typeName+" value", at.operand(operand)
	switch {
	case spelled == "" || d < Lua52 && strings.HasPrefix(spelled, "constant"):
		return "attempt to " + action + " " + kind
	case d >= Lua53:
		return "attempt to " + action + " " + kind + " (" + spelled + ")"
	}
	return "attempt to " + action + " " + spelled + " (" + kind + ")"
}

// Catch, when deferred, stores a Lua error in *err. It is for generated code only.
func Catch(err *error) {
	switch r := recovered(recover()).(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}
