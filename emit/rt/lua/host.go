package lua

import (
	"context"
	"errors"
	"io"
	"slices"
)

// ErrBudget is behind the error of a script that used up its steps.
var ErrBudget = errors.New("step budget exhausted")

// A Host is a Go program's handle on one script. Scripts share nothing, so
// several may run at once, but each must be used by one goroutine at a time, and
// its tables, functions and coroutines must not be given to another.
type Host struct{ l *State }

// StateOf returns the script behind a Host.
func StateOf(h *Host) *State { return h.l }

// Global returns a global variable, ignoring metamethods.
func (h *Host) Global(name string) Value { return h.l.GlobalTable.Field(name) }

// SetGlobal sets a global variable, ignoring metamethods.
func (h *Host) SetGlobal(name string, v Value) {
	l := h.l
	l.GlobalTable.Define(l, name, l.Adopt(v))
}

// Call calls a Lua function and returns its results. The error is an [*Error],
// or an [*ExitError] if the script called os.exit. The script stays usable.
func (h *Host) Call(f Value, args ...Value) (results []Value, err error) {
	l := h.l
	defer l.Recover(l.Mark(), &err)
	return slices.Clone(l.Results(l.CallList("", f, l.adoptAll(args)))), nil
}

// Require loads a module as Lua's require does, and returns it.
func (h *Host) Require(name string) (module Value, err error) {
	l := h.l
	defer l.Recover(l.Mark(), &err)
	return l.Library.Require(l, name), nil
}

// SetContext makes a script that was generated as interruptible stop soon after
// ctx is done, with an error that wraps its cause and that pcall cannot catch.
func (h *Host) SetContext(ctx context.Context) {
	if h.l.budget >= 0 {
		h.l.budget += int64(h.l.fuel)
	}
	h.l.ctx, h.l.fuel = ctx, 0
}

// SetBudget lets a script that was generated as interruptible take so many more
// steps, and then stops it with an error that wraps [ErrBudget]. A step is a
// round of a loop or a call. A negative number lifts the limit.
func (h *Host) SetBudget(steps int64) { h.l.budget, h.l.fuel = steps, 0 }

// Close ends the script's coroutines, each of which holds a goroutine, and closes
// the files that it was writing. It must not be called while the script runs.
func (h *Host) Close() error {
	l := h.l
	l.stopCoroutines()
	return l.Library.Close()
}

func (l *State) adoptAll(values []Value) []Value {
	if l.dialect.HasIntegers() || !slices.ContainsFunc(values, Value.IsInt) {
		return values
	}
	adopted := make([]Value, len(values))
	for i, v := range values {
		adopted[i] = l.Adopt(v)
	}
	return adopted
}

var hostFunction = &Builtin{Name: "?"}

// Func makes a Lua function of a Go function, which may keep its arguments and
// may call back into the script. An error that it returns becomes a Lua error at
// the call, and if the script does not catch that, the host's error wraps it.
func Func(f func(args []Value) ([]Value, error)) Value {
	code := func(l *State, n int, a, b, c, d Value) (Value, int) {
		l.Barriers++
		results, err := f(slices.Clone(l.Arguments(n, a, b, c, d)))
		l.Barriers--
		if err != nil {
			l.rethrow(err)
		}
		return l.ReturnList(l.adoptAll(results))
	}
	return hostFunction.With(code)
}

// ErrorValue returns the error by which a [Func] raises v as it is, with no position.
func ErrorValue(v Value) error {
	e := Thrown(v)
	e.Message = v.String()
	return e
}

// An Option configures a script before its first line runs.
type Option struct{ apply func(*State) }

// WithGlobal sets a global variable.
func WithGlobal(name string, v Value) Option {
	return Option{func(l *State) { l.Host().SetGlobal(name, v) }}
}

// WithModule makes require(name) return v.
func WithModule(name string, v Value) Option {
	return Option{func(l *State) { l.Loaded.SetField(name, l.Adopt(v)) }}
}

// WithSetup calls setup with the script's Host, which a [Func] needs in order to
// call back into the script while its main chunk runs.
func WithSetup(setup func(*Host)) Option { return Option{func(l *State) { setup(l.Host()) }} }

// WithStdout sends print and io.stdout to w instead of [os.Stdout].
func WithStdout(w io.Writer) Option { return Option{func(l *State) { l.Stdout = w }} }

// WithStderr sends warn and io.stderr to w instead of [os.Stderr].
func WithStderr(w io.Writer) Option { return Option{func(l *State) { l.Stderr = w }} }

// WithStdin makes io.stdin read from r. Otherwise it is empty, unless
// [WithSystem] is given.
func WithStdin(r io.Reader) Option { return Option{func(l *State) { l.Stdin = r }} }

// WithSystem grants the script what the standalone interpreter has: files,
// standard input, environment variables and running other programs.
func WithSystem() Option { return Option{func(l *State) { l.System = true }} }

// WithArgs sets the table arg, and passes args to the main chunk.
func WithArgs(script string, args ...string) Option {
	return Option{func(l *State) {
		l.scriptArgs = nil
		for _, arg := range args {
			l.scriptArgs = append(l.scriptArgs, String(arg))
		}
		table := List(l.scriptArgs...)
		table.AsTable().SetInt(0, String(script))
		l.GlobalTable.Define(l, "arg", table)
	}}
}

// WithSeed seeds math.random as math.randomseed does. The default seed is 0.
func WithSeed(seed int64) Option { return Option{func(l *State) { l.Generator.Seed(seed, 0) }} }

// WithContext is [Host.SetContext] from the start.
func WithContext(ctx context.Context) Option {
	return Option{func(l *State) { l.Host().SetContext(ctx) }}
}

// WithBudget is [Host.SetBudget] from the start.
func WithBudget(steps int64) Option { return Option{func(l *State) { l.Host().SetBudget(steps) }} }
