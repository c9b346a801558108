package lua

import (
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// This file words errors as each dialect's interpreter does.

// operandError says that operand i, which is v, does not allow an action.
func (l *State) operandError(at core.Site, action string, v Value, i int) *Error {
	return ErrorAt(at, l.dialect.Misuse(at, i, action, l.typeName(v)))
}

func (l *State) chainError(at core.Site, e Event, oldName string) *Error {
	if l.dialect >= core.Lua53 {
		return ErrorAt(at, "'"+EventNames[e]+"' chain too long; possible loop")
	}
	return ErrorAt(at, "loop in "+oldName)
}

func (l *State) compareError(at core.Site, a, b Value) *Error {
	left, right := l.typeName(a), l.typeName(b)
	if left == right {
		return ErrorAt(at, "attempt to compare two "+left+" values")
	}
	return ErrorAt(at, "attempt to compare "+left+" with "+right)
}

// Level returns the call in progress that is n below the top one, or nil.
func (s *CallStack) Level(n int64) *frame {
	for i := s.depth - 1; i >= 0 && n >= 0; i-- {
		if f := &s.frames[i]; !f.isPadding() {
			if n == 0 {
				return f
			}
			n--
		}
	}
	return nil
}

// Where returns the site that has been reached at a level, as the error function
// counts them from within a library function: 1 is the caller of that function.
func (s *CallStack) Where(level int64) core.Site {
	if f := s.Level(level - 1); f != nil {
		return f.at
	}
	return ""
}

// Fault is an error in the running library function.
func (l *State) Fault(message string) *Error { return ErrorAt(l.Where(1), message) }

// ArgError blames argument i, counted from 1, of the running library function.
func (l *State) ArgError(i int, message string) *Error {
	top := l.Level(0)
	kind, name, _ := strings.Cut(top.at.Operand(0), " ")
	switch {
	case name != "":
	case top.at != "":
		name = "'" + top.Function.Builtin.key() + "'"
	case l.dialect >= core.Lua52:
		name = "'" + top.Function.Builtin.Name + "'"
	default:
		name = "'?'"
	}
	if kind == "method" {
		if i--; i == 0 {
			return l.Fault("calling " + name + " on bad self (" + message + ")")
		}
	}
	return l.Fault("bad argument #" + strconv.Itoa(i) + " to " + name + " (" + message + ")")
}

// TypeError says that argument i of n, which is v, is not of the expected type.
func (l *State) TypeError(v Value, i, n int, expected string) *Error {
	got := l.typeName(v)
	if i > n {
		got = "no value"
	}
	return l.ArgError(i, expected+" expected, got "+got)
}

// Traceback lists the calls in progress from a level down, where 0 is the top.
// The top call has reached the place of the error e, if that is not nil.
func (s *CallStack) Traceback(level int64, e *Error) string {
	const head, tail = 10, 11
	var calls []frame
	for i := s.depth - 1; i >= 0; i-- {
		if !s.frames[i].isPadding() {
			calls = append(calls, s.frames[i])
		}
	}
	var text strings.Builder
	text.WriteString("stack traceback:")
	for i := level; i >= 0 && i < int64(len(calls)); i++ {
		if skipped := int64(len(calls)) - i - tail; i == level+head && skipped > 1 {
			text.WriteString("\n\t...\t(skipping " + strconv.FormatInt(skipped, 10) + " levels)")
			i += skipped
		}
		reached := "?: "
		if call := calls[i]; call.Function != nil && call.Function.Builtin != nil {
			reached = "[C]: "
		} else if i > 0 && calls[i-1].at != "" {
			reached = calls[i-1].at.Prefix()
		} else if i == 0 && e != nil && e.File != "" {
			reached = e.File + ":" + strconv.Itoa(e.Line) + ": "
		}
		text.WriteString("\n\t" + reached + "in " + calls[i].describe())
	}
	return text.String()
}

func (f frame) describe() string {
	spelled := f.at.Operand(0)
	if f.Function != nil && f.Function.Builtin != nil && f.Function.Builtin != hostFunction {
		return "function '" + f.Function.Builtin.Name + "'"
	}
	if name, ok := strings.CutPrefix(spelled, "global "); ok {
		return "function " + name
	}
	switch {
	case spelled != "":
		return spelled
	case f.Function == nil || f.Function.Definition == nil:
		return "?"
	case f.Function.Definition.FirstLine == 0:
		return "main chunk"
	}
	return "function <" + f.Function.Definition.ShortSource + ":" + strconv.Itoa(f.Function.Definition.FirstLine) + ">"
}
