package lua

import (
	"context"
	"io"
	"os"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A State is one running script with all its coroutines. It is for generated
// code only: hosts use [Host].
type State struct {
	CallStack // of the running coroutine

	count   int       // results of the last call, or arguments of pending
	args    []Value   // the arguments past the fourth, at their own index
	results []Value   // the results past the first, likewise
	pending *Function // the tail call that the trampoline is to make
	fuel    int       // steps until the next look at the context and budget
	dialect core.Dialect

	aborting bool // a panic is under way that pcall must let pass

	rootShape shape
	shapes    int

	GlobalTable    *Table
	Loaded         *Table // package.loaded
	StringMeta     *Table
	Next, NextItem Value // what pairs and ipairs return
	Library        Library

	growing   []byte // the last long concatenation, with its spare room
	Generator xoshiro
	host      Host

	scheduler
	settings
}

// A Library is the standard library's part of a State.
type Library interface {
	// Require loads a module as Lua's require does.
	Require(l *State, name string) Value
	// Close closes the files that the script was writing.
	Close() error
}

// BareState returns a script with no globals and no Library.
func BareState(d core.Dialect) *State {
	l := &State{
		dialect:  d,
		args:     make([]Value, 16),
		results:  make([]Value, 16),
		settings: settings{Stdout: os.Stdout, Stderr: os.Stderr, budget: -1},
	}
	l.host.l, l.Thread = l, l.newMainThread()
	l.Generator.Seed(0, 0)
	return l
}

// Configure applies a host's options.
func (l *State) Configure(options []Option) {
	for _, option := range options {
		option.apply(l)
	}
}

// settings are what a host chooses.
type settings struct {
	Stdout, Stderr io.Writer
	Stdin          io.Reader
	System         bool
	scriptArgs     []Value
	ctx            context.Context
	budget         int64 // steps left beyond the fuel; negative for no limit
}

// Dialect returns the dialect of the script.
func (l *State) Dialect() core.Dialect { return l.dialect }

// Globals returns the table of globals.
func (l *State) Globals() Value { return l.GlobalTable.Box() }

// Host returns what the script offers to a Go program.
func (l *State) Host() *Host { return &l.host }

// Run calls a main chunk with the arguments that WithArgs gave.
func (l *State) Run(main Value) ([]Value, error) { return l.Host().Call(main, l.scriptArgs...) }

// Step counts one step of an interruptible script.
func (l *State) Step(at core.Site) {
	if l.fuel--; l.fuel < 0 {
		l.refuel(at)
	}
}

func (l *State) refuel(at core.Site) {
	const stepsPerLook = 1024
	var cause error
	if l.ctx != nil && l.ctx.Err() != nil {
		cause = context.Cause(l.ctx)
	} else if l.budget == 0 {
		cause = ErrBudget
	}
	if cause != nil {
		if at == "" {
			at = l.Where(1)
		}
		e := ErrorAt(at, "interrupted: "+cause.Error())
		e.cause, l.fuel = cause, 0
		l.locate(e)
		l.Abort(e)
	}
	l.fuel = stepsPerLook
	if l.budget > 0 {
		l.fuel = int(min(l.budget, stepsPerLook))
		l.budget -= int64(l.fuel)
	}
	l.fuel--
}
