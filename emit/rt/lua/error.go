package lua

import (
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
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
const MaxDepth = core.MaxDepth

func ErrorAt(at core.Site, message string) *Error {
	e := &Error{Message: at.Prefix() + message}
	e.File, e.Line = at.FileAndLine()
	return e
}

// recovered returns the value of a panic, with what typed code raises turned into its Error.
func recovered(r any) any {
	switch r := r.(type) {
	case core.Fault:
		return faultError(r)
	case core.Raised:
		return ErrorAt(r.At, r.Message)
	}
	return r
}

func faultError(f core.Fault) *Error {
	e := &Error{Message: string(f)}
	for end := range len(f) {
		if strings.HasPrefix(e.Message[end:], ": ") {
			if file, line := core.Site(f[:end]).FileAndLine(); line > 0 {
				e.File, e.Line = file, line
				break
			}
		}
	}
	return e
}

// Catch, when deferred, stores a Lua error in *err.
func Catch(err *error) {
	switch r := recovered(recover()).(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}

// Value returns what the script passed to its error function, which need not be
// a string.
func (e *Error) Value() Value {
	if v, ok := e.thrown.(Value); ok {
		return v
	}
	return String(e.Message)
}
