package lua

import (
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// Code is the body of a function. It gets n arguments: the first four as
// parameters, which are nil if missing, and the rest from [State.Arg]. It returns
// its first result and the count of them.
type Code func(l *State, n int, a, b, c, d Value) (Value, int)

const (
	registerArgs = 4
	tailCalled   = -1 // the count of results that asks for State.pending to be called

	// maxDirectTails is how many tail calls may be made as Go calls, which is
	// quicker than unwinding to the trampoline but takes stack.
	maxDirectTails = 24
)

// A Function is a Lua function.
type Function struct {
	Code        Code
	Environment *Table      // for setfenv
	Builtin     *Builtin    // nil if written in Lua
	Definition  *Definition // nil if not known
}

// Closure returns a new Lua function.
func Closure(code Code) Value { return (&Function{Code: code}).Box() }

// ClosureIn is Closure with an environment that setfenv can change.
func ClosureIn(env Value, code Code) Value {
	return (&Function{Code: code, Environment: env.Table()}).Box()
}

// Env returns the environment of a function made by ClosureIn.
func (fn *Function) Env() Value { return fn.Environment.Value() }

func (fn *Function) Box() Value { return Value{p: unsafe.Pointer(fn), n: functionMark} }

// A frame records a call in progress: where it was made and, unless it is a
// direct Go call, to what.
type frame struct {
	at       core.Site
	Function *Function
}

func (f *frame) isPadding() bool { return f.Function == nil && f.at == "" }

// A CallStack is what each coroutine has of its own.
type CallStack struct {
	frames   []frame
	depth    int     // frames in use
	nested   int     // recursive calls in progress that have no frame
	tails    int     // tail calls in progress as Go calls
	Barriers int     // calls in progress that cannot yield
	scopes   []scope // by depth, what debug.getlocal may see
	closers  []Value // pending to-be-closed variables
}

// Running returns the function whose Code has just been entered.
func (l *State) Running() *Function { return l.Level(0).Function }

// Enter counts a direct call. Leave ends it, unless an error does.
func (l *State) Enter(at core.Site) { guardEnter(l, at, (*State).growFrames) }

func guardEnter(l *State, at core.Site, grow func(*State, core.Site)) {
	if l.depth >= len(l.frames) {
		grow(l, at)
	}
	l.frames[l.depth] = frame{at: at}
	l.depth++
}

// Leave ends what Enter began.
func (l *State) Leave() { l.depth-- }

// Descend counts a call that may recurse and needs no frame. Ascend ends it, unless an error does.
func (l *State) Descend(overflow core.Fault) { l.nested = core.Deeper(l.nested, overflow) }

// Ascend ends what Descend began.
func (l *State) Ascend() { l.nested-- }

// Reserve makes the running call count as more levels, because its Go frame is large.
func (l *State) Reserve(levels int) {
	for range levels {
		l.Enter("")
	}
}

// Release undoes Reserve.
func (l *State) Release(levels int) { l.depth -= levels }

func (l *State) growFrames(at core.Site) {
	if len(l.frames) >= MaxDepth {
		for level := int64(1); at == "" && level < 4; level++ {
			at = l.Where(level)
		}
		core.Raise(at, "stack overflow")
	}
	if l.meter != nil && int64(len(l.frames))*frameSize > l.meter.limit {
		l.interrupt(at, ErrMemory)
	}
	frames := make([]frame, min(max(2*len(l.frames), 8), MaxDepth))
	copy(frames, l.frames)
	l.frames = frames
}

// Call calls f with n arguments and returns its first result. Arguments past the
// fourth must already be in place.
func (l *State) Call(at core.Site, f Value, n int, a, b, c, d Value) Value {
	if !f.IsFunction() {
		return l.CallList(at, l.callHandler(at, f), l.Arguments(n, a, b, c, d), f)
	}
	fn, depth := (*Function)(f.p), l.depth
	if uint(depth) >= uint(len(l.frames)) {
		l.growFrames(at)
		return l.Call(at, f, n, a, b, c, d)
	}
	l.frames[depth] = frame{at, fn}
	l.depth = depth + 1
	first, count := fn.Code(l, n, a, b, c, d)
	if count == tailCalled {
		first, count = l.trampoline(depth)
	}
	l.depth, l.count = depth, count
	return first
}

// Call0 calls f with no arguments.
func (l *State) Call0(at core.Site, f Value) Value {
	return l.Call(at, f, 0, Value{}, Value{}, Value{}, Value{})
}

// Call1 calls f with one argument.
func (l *State) Call1(at core.Site, f, a Value) Value {
	return l.Call(at, f, 1, a, Value{}, Value{}, Value{})
}

// Call2 calls f with two arguments.
func (l *State) Call2(at core.Site, f, a, b Value) Value {
	return l.Call(at, f, 2, a, b, Value{}, Value{})
}

// Call3 calls f with three arguments.
func (l *State) Call3(at core.Site, f, a, b, c Value) Value {
	return l.Call(at, f, 3, a, b, c, Value{})
}

// Call4 calls f with four arguments.
func (l *State) Call4(at core.Site, f, a, b, c, d Value) Value { return l.Call(at, f, 4, a, b, c, d) }

// CallList calls f with the arguments fixed and then rest.
func (l *State) CallList(at core.Site, f Value, rest []Value, fixed ...Value) Value {
	n, a, b, c, d := l.spread(rest, fixed)
	return l.Call(at, f, n, a, b, c, d)
}

// CallBack calls f from a library function that cannot be yielded across.
func (l *State) CallBack(f Value, n int, a, b Value) Value {
	l.Barriers++
	first := l.Call("", f, n, a, b, Value{}, Value{})
	l.Barriers--
	return first
}

// callHandler returns the __call metamethod of f.
func (l *State) callHandler(at core.Site, f Value) Value {
	first := l.Metamethod(f, eventCall)
	for handler, links := first, 0; !handler.IsFunction(); links++ {
		switch {
		case handler.IsNil() || l.dialect < core.Lua54:
			panic(l.operandError(at, "call", f, 0))
		case links > MaxDepth:
			core.Raise(at, "stack overflow")
		}
		f, handler = handler, l.Metamethod(handler, eventCall)
	}
	return first
}

// spread puts the arguments fixed and then rest where Code expects them.
func (l *State) spread(rest, fixed []Value) (n int, a, b, c, d Value) {
	n = len(fixed) + len(rest)
	if n > registerArgs {
		gather(&l.args, rest, fixed)
		return n, l.args[0], l.args[1], l.args[2], l.args[3]
	}
	var few [registerArgs]Value
	copyFew(few[:], fixed)
	copyFew(few[len(fixed):], rest)
	return n, few[0], few[1], few[2], few[3]
}

// copyFew is quicker than copy for the few values of a call.
func copyFew(to, from []Value) {
	for i := len(from) - 1; i >= 0; i-- {
		to[i] = from[i]
	}
}

// gather copies fixed and then rest to *buffer, of which rest may be a part.
func gather(buffer *[]Value, rest, fixed []Value) {
	n := len(fixed) + len(rest)
	if n > len(*buffer) {
		*buffer = make([]Value, 2*n)
	}
	to := *buffer
	if len(rest) > 0 && &rest[0] != &to[len(fixed)] {
		copy(to[len(fixed):], rest)
	}
	copyFew(to, fixed)
}

// Arg returns argument i, counted from 0 and at least 4, of n. It is valid only
// before the function does anything else.
func (l *State) Arg(i, n int) Value {
	if i < n {
		return l.args[i]
	}
	return Value{}
}

// Arguments returns all the arguments, valid until the next call.
func (l *State) Arguments(n int, a, b, c, d Value) []Value {
	args := l.args[:registerArgs]
	args[0], args[1], args[2], args[3] = a, b, c, d
	return l.args[:n]
}

// Varargs returns a copy of the arguments after the first skip.
func (l *State) Varargs(skip, n int, a, b, c, d Value) []Value {
	return l.copyArguments(make([]Value, 8), skip, n, a, b, c, d)
}

func (l *State) copyArguments(room []Value, skip, n int, a, b, c, d Value) []Value {
	if n <= skip {
		return nil
	}
	if n > len(room) {
		room = make([]Value, n)
	}
	room[0], room[1], room[2], room[3] = a, b, c, d
	if n > registerArgs {
		copy(room[registerArgs:], l.args[registerArgs:n])
	}
	return room[skip:n]
}

// At returns values[i], or nil if there are fewer.
func At(values []Value, i int) Value {
	if i < len(values) {
		return values[i]
	}
	return Value{}
}

// Result returns result i, counted from 0 and at least 1, of the last call.
func (l *State) Result(i int) Value {
	if i < l.count {
		return l.results[i]
	}
	return Value{}
}

// Results returns all the results of the last call, given the first. They are
// valid until the next call or return.
func (l *State) Results(first Value) []Value {
	l.results[0] = first
	return l.results[:l.count]
}

// Return is what Code returns for the given results.
func (l *State) Return(values ...Value) (Value, int) {
	if len(values) > len(l.results) {
		l.results = make([]Value, len(values))
	}
	for i := 1; i < len(values); i++ {
		l.results[i] = values[i]
	}
	return At(values, 0), len(values)
}

func (l *State) Return2(a, b Value) (Value, int) {
	l.results[1] = b
	return a, 2
}

// ReturnList is what Code returns for the results fixed and then rest.
func (l *State) ReturnList(rest []Value, fixed ...Value) (Value, int) {
	gather(&l.results, rest, fixed)
	return l.ReturnRoom(len(fixed) + len(rest))
}

// MaxResults limits what one library call returns, as Lua's stack does.
const MaxResults = 1_000_000

// ResultRoom returns the place for n results, to be followed by returnRoom.
func (l *State) ResultRoom(n int) []Value {
	if n > len(l.results) {
		l.results = make([]Value, 2*n)
	}
	return l.results[:n]
}

func (l *State) ReturnRoom(n int) (Value, int) { return At(l.results[:n], 0), n }

// Tail is what Code returns for a tail call.
func (l *State) Tail(at core.Site, f Value, n int, a, b, c, d Value) (Value, int) {
	if !f.IsFunction() {
		return l.TailList(at, l.callHandler(at, f), l.Arguments(n, a, b, c, d), f)
	}
	fn := (*Function)(f.p)
	if fn.Builtin != nil { // its errors name the caller, so that must stay
		first := l.Call(at, f, n, a, b, c, d)
		return first, l.count
	}
	if l.tails < maxDirectTails && l.depth > 0 && l.frames[l.depth-1].Function != nil {
		l.frames[l.depth-1].Function = fn
		l.tails++
		first, count := fn.Code(l, n, a, b, c, d)
		l.tails--
		return first, count
	}
	l.pending, l.count = fn, n
	l.Arguments(n, a, b, c, d)
	return Value{}, tailCalled
}

// TailList is Tail with the arguments fixed and then rest.
func (l *State) TailList(at core.Site, f Value, rest []Value, fixed ...Value) (Value, int) {
	n, a, b, c, d := l.spread(rest, fixed)
	return l.Tail(at, f, n, a, b, c, d)
}

// Finish completes a direct call of a function that returns as Code does, and
// returns its first result as Call would.
func (l *State) Finish(first Value, count int) Value {
	if count == tailCalled {
		return l.Call("", l.pending.Box(), l.count, l.args[0], l.args[1], l.args[2], l.args[3])
	}
	l.count = count
	return first
}

// trampoline makes the tail calls of the frame at the given depth.
func (l *State) trampoline(depth int) (first Value, count int) {
	for count = tailCalled; count == tailCalled; {
		l.frames[depth].Function, l.depth = l.pending, depth+1
		first, count = l.pending.Code(l, l.count, l.args[0], l.args[1], l.args[2], l.args[3])
	}
	return first, count
}
