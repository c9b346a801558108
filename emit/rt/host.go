package rt

import (
	"context"
	"io"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A Host is a Go program's handle on one script. Scripts share nothing, so
// several may run at once, but each must be used by one goroutine at a time, and
// its tables, functions and coroutines must not be given to another.
//
// Its methods are at [lua.Host].
type Host = lua.Host

// An Error is a Lua error that no pcall caught.
//
// Its fields are at [lua.Error].
type Error = lua.Error

// An ExitError reports that a script called os.exit.
type ExitError = lua.ExitError

// An Option configures a script before its first line runs.
type Option = lua.Option

// The causes of the error of a script that passed a limit.
var (
	ErrBudget = lua.ErrBudget
	ErrMemory = lua.ErrMemory
)

// ErrNotInterruptible is the refusal of a limit by a script that was generated without --interruptible.
var ErrNotInterruptible = lua.ErrNotInterruptible

// ErrorValue returns the error by which a [Func] raises v as it is, with no position.
func ErrorValue(v Value) error { return lua.ErrorValue(v) }

// WithGlobal sets a global variable.
func WithGlobal(name string, v Value) Option { return lua.WithGlobal(name, v) }

// WithModule makes require(name) return v.
func WithModule(name string, v Value) Option { return lua.WithModule(name, v) }

// WithSetup calls setup with the script's Host, which a [Func] needs in order to
// call back into the script while its main chunk runs.
func WithSetup(setup func(*Host)) Option { return lua.WithSetup(setup) }

// WithStdout sends print and io.stdout to w instead of [os.Stdout].
func WithStdout(w io.Writer) Option { return lua.WithStdout(w) }

// WithStderr sends warn and io.stderr to w instead of [os.Stderr].
func WithStderr(w io.Writer) Option { return lua.WithStderr(w) }

// WithStdin makes io.stdin read from r. Otherwise it is empty, unless
// [WithSystem] is given.
func WithStdin(r io.Reader) Option { return lua.WithStdin(r) }

// WithSystem grants the script what the standalone interpreter has: files,
// standard input, environment variables and running other programs.
func WithSystem() Option { return lua.WithSystem() }

// WithArgs sets the table arg, and passes args to the main chunk.
func WithArgs(script string, args ...string) Option { return lua.WithArgs(script, args...) }

// WithSeed seeds math.random as math.randomseed does. Without it, the numbers differ
// from run to run in the dialects whose interpreter's do.
func WithSeed(seed int64) Option { return lua.WithSeed(seed) }

// WithContext is [Host.SetContext] from the start.
func WithContext(ctx context.Context) Option { return lua.WithContext(ctx) }

// WithBudget is [Host.SetBudget] from the start.
func WithBudget(steps int64) Option { return lua.WithBudget(steps) }

// WithMemory stops the script, with an error that wraps [ErrMemory] and that pcall cannot
// catch, once it holds more than about so many bytes. Garbage does not count, nor
// does what the host or other scripts hold. A negative number means no limit.
func WithMemory(bytes int64) Option { return lua.WithMemory(bytes) }

// WithFunc gives the script an ordinary Go function, under a global name or a dotted
// one such as "love.timer.getDelta". Its parameters and results may be booleans,
// strings, numbers, Vec2, Vec3, Quat, Rotator, Value, *Table, and slices of those. It may be
// variadic, and a last result of type error becomes a Lua error, as that of a [Func] does.
func WithFunc(name string, f any) Option { return lua.WithFunc(name, f) }
