package rt

import (
	"strconv"
	"strings"
)

// This file words errors as each dialect's interpreter does.

// bare returns the site without its operands.
func (at Site) bare() Site {
	position, _ := at.split()
	return Site(position)
}

// operandError says that operand i, which is v, does not allow an action.
func (l *State) operandError(at Site, action string, v Value, i int) *Error {
	return errorAt(at, l.dialect.misuse(at, i, action, l.typeName(v)))
}

func (l *State) chainError(at Site, e event, oldName string) *Error {
	if l.dialect >= Lua53 {
		return errorAt(at, "'"+eventNames[e]+"' chain too long; possible loop")
	}
	return errorAt(at, "loop in "+oldName)
}

func (l *State) compareError(at Site, a, b Value) *Error {
	left, right := l.typeName(a), l.typeName(b)
	if left == right {
		return errorAt(at, "attempt to compare two "+left+" values")
	}
	return errorAt(at, "attempt to compare "+left+" with "+right)
}

// level returns the call in progress that is n below the top one, or nil.
func (s *callStack) level(n int64) *frame {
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

// where returns the site that has been reached at a level, as the error function
// counts them from within a library function: 1 is the caller of that function.
func (s *callStack) where(level int64) Site {
	if f := s.level(level - 1); f != nil {
		return f.at
	}
	return ""
}

// fault is an error in the running library function.
func (l *State) fault(message string) *Error { return errorAt(l.where(1), message) }

// argError blames argument i, counted from 1, of the running library function.
func (l *State) argError(i int, message string) *Error {
	top := l.level(0)
	kind, name, _ := strings.Cut(top.at.operand(0), " ")
	switch {
	case name != "":
	case top.at != "":
		name = "'" + top.fn.native.key() + "'"
	case l.dialect >= Lua52:
		name = "'" + top.fn.native.name + "'"
	default:
		name = "'?'"
	}
	if kind == "method" {
		if i--; i == 0 {
			return l.fault("calling " + name + " on bad self (" + message + ")")
		}
	}
	return l.fault("bad argument #" + strconv.Itoa(i) + " to " + name + " (" + message + ")")
}

// typeError says that argument i of n, which is v, is not of the expected type.
func (l *State) typeError(v Value, i, n int, expected string) *Error {
	got := l.typeName(v)
	if i > n {
		got = "no value"
	}
	return l.argError(i, expected+" expected, got "+got)
}

// traceback lists the calls in progress from a level down, where 0 is the top.
// The top call has reached the place of the error e, if that is not nil.
func (s *callStack) traceback(level int64, e *Error) string {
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
		if call := calls[i]; call.fn != nil && call.fn.native != nil {
			reached = "[C]: "
		} else if i > 0 && calls[i-1].at != "" {
			reached = calls[i-1].at.prefix()
		} else if i == 0 && e != nil && e.File != "" {
			reached = e.File + ":" + strconv.Itoa(e.Line) + ": "
		}
		text.WriteString("\n\t" + reached + "in " + calls[i].describe())
	}
	return text.String()
}

func (f frame) describe() string {
	spelled := f.at.operand(0)
	if f.fn != nil && f.fn.native != nil && f.fn.native != hostFunction {
		return "function '" + f.fn.native.name + "'"
	}
	if name, ok := strings.CutPrefix(spelled, "global "); ok {
		return "function " + name
	}
	if spelled == "" {
		return "?"
	}
	return spelled
}
