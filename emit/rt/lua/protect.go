package lua

import (
	"errors"
	"slices"
	"strconv"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// An ExitError reports that a script called os.exit.
type ExitError struct {
	Code int
}

func (e *ExitError) Error() string { return "exit status " + strconv.Itoa(e.Code) }

// Throw raises v as a Lua error, as it is.
func (l *State) Throw(v Value) { panic(Thrown(v)) }

func Thrown(v Value) *Error {
	if s, ok := v.Text(); ok {
		return &Error{Message: s}
	}
	return &Error{thrown: v}
}

// Abort unwinds to the host, past every pcall.
func (l *State) Abort(err error) {
	l.aborting = true
	panic(aborted{err})
}

type aborted struct{ err error }

// A Mark is a point to which an error unwinds.
type Mark struct {
	depth, nested, tails, barriers, closers int
}

// Mark returns the present point.
func (l *State) Mark() Mark { return Mark{l.depth, l.nested, l.tails, l.Barriers, len(l.closers)} }

// Try runs body and returns the Lua error that ended it, if any. The frames then
// still show where it was raised, until unwind.
func (l *State) Try(body func()) (failure *Error) {
	finished := false
	defer func() {
		if finished || l.aborting {
			return
		}
		switch r := recovered(recover()).(type) {
		case nil: // runtime.Goexit
		case *Error:
			failure = r
		default:
			panic(r)
		}
	}()
	body()
	finished = true
	return nil
}

func (l *State) restore(m Mark) {
	l.depth, l.nested, l.tails, l.Barriers = m.depth, m.nested, m.tails, m.barriers
}

// Unwind returns to m after a failure, which may be nil, and closes variables on
// the way. Each error first passes through handler, if that is not nil. It returns
// the last error.
func (l *State) Unwind(m Mark, failure *Error, handler Value) *Error {
	failure = l.handle(m, failure, handler)
	for l.restore(m); len(l.closers) > m.closers; l.restore(m) {
		var reason Value
		if failure != nil {
			reason = failure.Value()
		}
		if next := l.Try(func() { l.closeLast("", reason) }); next != nil {
			failure = l.handle(m, next, handler)
		}
	}
	return failure
}

// handle passes an error through the message handler of xpcall.
func (l *State) handle(m Mark, failure *Error, handler Value) *Error {
	const keptFrames, attempts = 100, 20
	if failure == nil || handler.IsNil() {
		return failure
	}
	for range attempts {
		l.nested = m.nested
		if l.depth > MaxDepth/2 && l.depth > m.depth+keptFrames { // leave the handler room
			l.depth = m.depth + copy(l.frames[m.depth:], l.frames[l.depth-keptFrames:l.depth])
		}
		var handled Value
		reason := failure.Value()
		if failure = l.Try(func() { handled = l.CallBack(handler, 1, reason, Value{}) }); failure == nil {
			return Thrown(handled)
		}
	}
	return &Error{Message: "error in error handling"}
}

// Recover, when deferred, unwinds to m after a Lua error and stores it in *err.
func (l *State) Recover(m Mark, err *error) {
	if r := recover(); r != nil {
		l.recoverFrom(r, m, err)
	}
}

func (l *State) recoverFrom(r any, m Mark, err *error) {
	switch r := recovered(r).(type) {
	case *Error:
		l.locate(r)
		*err = l.explain(l.Unwind(m, r, Value{}))
	case aborted:
		l.aborting, l.closers = false, l.closers[:min(m.closers, len(l.closers))]
		l.restore(m)
		l.dropScratch()
		*err = r.err
	default:
		l.restore(m)
		panic(r)
	}
}

// locate records where an error that has not been unwound was raised.
func (l *State) locate(e *Error) {
	if e.File == "" {
		e.File, e.Line = l.Where(1).FileAndLine()
	}
	if e.Traceback == "" && l.depth > 0 {
		e.Traceback = l.Traceback(0, e)
	}
}

// explain gives an error that is not a string its Message.
func (l *State) explain(e *Error) *Error {
	v, ok := e.thrown.(Value)
	if !ok {
		return e
	}
	e.Message = "(error object is a " + v.TypeName() + " value)"
	if v.IsNumber() || !l.Metafield(v, "__tostring").IsNil() {
		m := l.Mark()
		l.Unwind(m, l.Try(func() { e.Message = l.ToString(v, "") }), Value{})
	}
	return e
}

// rethrow raises, in the script, an error that a host function returned.
func (l *State) rethrow(err error) {
	var exit *ExitError
	if errors.As(err, &exit) {
		l.Abort(exit)
	}
	if e, ok := err.(*Error); ok {
		panic(e)
	}
	e := l.Fault(err.Error())
	e.cause = err
	panic(e)
}

// ToClose registers the value of a to-be-closed variable, and returns the mark
// to pass to CloseTo or CloseReturn when its scope ends.
func (l *State) ToClose(at core.Site, name string, v Value) int {
	mark := len(l.closers)
	if v.Truthy() {
		if l.Metamethod(v, eventClose).IsNil() {
			core.Raise(at, "variable '"+name+"' got a non-closable value")
		}
		l.closers = append(l.closers, v)
	}
	return mark
}

// CloseTo closes the variables that were registered from mark on.
func (l *State) CloseTo(at core.Site, mark int) {
	for len(l.closers) > mark {
		l.closeLast(at, Value{})
	}
}

// CloseReturn is CloseTo between working out a function's results and returning them.
func (l *State) CloseReturn(at core.Site, mark int, first Value, count int) (Value, int) {
	if len(l.closers) <= mark {
		return first, count
	}
	l.count = count
	results := slices.Clone(l.Results(first))
	l.CloseTo(at, mark)
	return l.ReturnList(results)
}

func (l *State) closeLast(at core.Site, reason Value) {
	last := len(l.closers) - 1
	v := l.closers[last]
	l.closers[last], l.closers = Value{}, l.closers[:last]
	handler := l.Metamethod(v, eventClose)
	if handler.IsNil() {
		core.Raise(at, "attempt to call a nil value (metamethod 'close')")
	}
	if reason.IsNil() && l.dialect >= core.Lua55 {
		l.Call1(at, handler, v)
	} else {
		l.Call2(at, handler, v, reason)
	}
}

// IsText reports whether what was thrown is a string, which is then the Message.
func (e *Error) IsText() bool { return e.thrown == nil }

// CloseAll closes every pending variable of the running coroutine, whatever errors that raises.
func (l *State) CloseAll() { l.Unwind(Mark{depth: l.depth, barriers: 1}, nil, Value{}) }
