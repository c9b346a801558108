package lua

import (
	"errors"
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
	ownShapes map[*shape]*shape
	shapes    int

	GlobalTable    *Table
	Loaded         *Table // package.loaded
	StringMeta     *Table
	sharedMeta     [len(kindNames)]*Table // those that debug.setmetatable gave to other types
	Next, NextItem Value                  // what pairs and ipairs return
	Library        Library

	growing   []byte // the last long concatenation, with its spare room
	Generator generator
	host      Host

	promised     Promise
	collector    *collector
	lastWithMeta *Table // the latest to be given a metatable
	pins         map[pin]string
	// MovesTables is set if any call may make a table foreign, with its keys in another order.
	MovesTables bool

	limits
	scheduler
	settings

	firstArgs, firstResults [8]Value
}

// A Library is the standard library's part of a State.
type Library interface {
	// Require loads a module as Lua's require does.
	Require(l *State, name string) Value
	// Warn is Lua's warn.
	Warn(l *State, message string)
	// Close closes the files that the script was writing.
	Close() error
}

// Open readies a zero State as a script with no globals and no Library.
func (l *State) Open(d core.Dialect) {
	l.dialect, l.host.l, l.budget = d, l, -1
	l.args, l.results = l.firstArgs[:], l.firstResults[:]
	l.Stdout, l.Stderr = os.Stdout, os.Stderr
	l.Thread = l.newMainThread()
	l.Generator.start(d)
}

// Configure applies a host's options. Run reports those that fail.
func (l *State) Configure(options []Option) {
	l.configuring = true
	for _, option := range options {
		if option.apply != nil {
			l.refusal = errors.Join(l.refusal, option.apply(l))
		}
	}
	l.configuring = false
}

// settings are what a host chooses.
type settings struct {
	Stdout, Stderr io.Writer
	Stdin          io.Reader
	System         bool
	scriptArgs     []Value
	configuring    bool
	refusal        error
}

// Dialect returns the dialect of the script.
func (l *State) Dialect() core.Dialect { return l.dialect }

// Globals returns the table of globals.
func (l *State) Globals() Value { return l.GlobalTable.Box() }

// Host returns what the script offers to a Go program.
func (l *State) Host() *Host { return &l.host }

// Run calls a main chunk with the arguments that WithArgs gave, unless an option cannot be obeyed.
func (l *State) Run(main Value) ([]Value, error) {
	if err := errors.Join(l.refusal, l.checkLimits()); err != nil {
		return nil, err
	}
	return l.Host().Call(main, l.scriptArgs...)
}
