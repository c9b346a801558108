package lua

import (
	"errors"
	"slices"
)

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

// Close runs the finalizers that are left, ends the script's coroutines, each of which
// holds a goroutine, and closes its files. It must not be called while the script runs.
func (h *Host) Close() error {
	l := h.l
	err := l.closeCollector()
	l.stopCoroutines()
	return errors.Join(err, l.Library.Close())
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
		for _, result := range results {
			l.Weigh(result)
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
