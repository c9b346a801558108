package rt

import (
	"context"
	"io"
	"os"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/pattern"
)

// A State is one running script with all its coroutines. It is for generated
// code only: hosts use [Host].
type State struct {
	callStack // of the running coroutine

	count   int       // results of the last call, or arguments of pending
	args    []Value   // the arguments past the fourth, at their own index
	results []Value   // the results past the first, likewise
	pending *Function // the tail call that the trampoline is to make
	fuel    int       // steps until the next look at the context and budget
	dialect Dialect

	aborting bool // a panic is under way that pcall must let pass

	rootShape shape
	shapes    int

	globals, loaded, pkg *Table
	stringMeta           *Table
	next, nextItem       Value // what pairs and ipairs return
	chunks               chunkIndex

	growing  []byte // the last long concatenation, with its spare room
	matcher  pattern.Matcher
	patterns pattern.Cache
	random   xoshiro
	started  time.Time
	warnings bool
	line     []byte // what is being written

	scheduler
	files
	settings
}

// settings are what a host chooses.
type settings struct {
	stdout, stderr io.Writer
	stdin          io.Reader
	system         bool
	scriptArgs     []Value
	ctx            context.Context
	budget         int64 // steps left beyond the fuel; negative for no limit
}

// NewState returns a script with the standard library of a dialect and nothing
// else. It is for generated code only.
func NewState(d Dialect, options ...Option) *State {
	l := &State{
		dialect:  d,
		args:     make([]Value, 16),
		results:  make([]Value, 16),
		started:  time.Now(),
		settings: settings{stdout: os.Stdout, stderr: os.Stderr, budget: -1},
	}
	l.matcher.Poll = func() { l.Step("") }
	l.running = l.newMainThread()
	l.random.seed(0, 0)
	l.openLibraries()
	for _, option := range options {
		option.apply(l)
	}
	return l
}

// Dialect returns the dialect of the script.
func (l *State) Dialect() Dialect { return l.dialect }

// Globals returns the table of globals.
func (l *State) Globals() Value { return l.globals.box() }

// Host returns what the script offers to a Go program.
func (l *State) Host() *Host { return (*Host)(l) }

// Run calls a main chunk with the arguments that WithArgs gave.
func (l *State) Run(main Value) ([]Value, error) { return l.Host().Call(main, l.scriptArgs...) }

// Step counts one step of an interruptible script.
func (l *State) Step(at Site) {
	if l.fuel--; l.fuel < 0 {
		l.refuel(at)
	}
}

func (l *State) refuel(at Site) {
	const stepsPerLook = 1024
	var cause error
	if l.ctx != nil && l.ctx.Err() != nil {
		cause = context.Cause(l.ctx)
	} else if l.budget == 0 {
		cause = ErrBudget
	}
	if cause != nil {
		if at == "" {
			at = l.where(1)
		}
		e := errorAt(at, "interrupted: "+cause.Error())
		e.cause, l.fuel = cause, 0
		l.locate(e)
		l.abort(e)
	}
	l.fuel = stepsPerLook
	if l.budget > 0 {
		l.fuel = int(min(l.budget, stepsPerLook))
		l.budget -= int64(l.fuel)
	}
	l.fuel--
}
