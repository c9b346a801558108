package rt

import (
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"
	"unsafe"
)

// A thread is a coroutine as a Lua value. The goroutine of a suspended coroutine
// refers only to the inner part, so Go's collector can tell when a script has
// dropped one.
type thread struct{ *coroutine }

func (t *thread) box() Value { return Value{p: unsafe.Pointer(t), n: threadMark} }

type coroutine struct {
	stack   callStack // while it is not running
	body    Value
	status  status
	worker  *worker // from its first resume until it ends
	failure *Error  // what it died of
	crash   any     // a panic that is no Lua error, for the resumer to raise again
}

type status uint8

const (
	suspended status = iota
	running
	normal
	dead
)

var statusNames = [...]string{"suspended", "running", "normal", "dead"}

// A worker is a goroutine that runs one coroutine after another, which saves
// starting it and growing its stack.
type worker struct {
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
	job    *coroutine
	index  int // in scheduler.busy
}

// A scheduler holds the coroutines of a script.
type scheduler struct {
	running, main *thread
	nesting       int     // resumes in progress
	transfer      []Value // what a resume or a yield passes
	busy, idle    []*worker
	dropped       *droppedList
}

// A droppedList is where the collector leaves coroutines that cannot be resumed again.
type droppedList struct {
	sync.Mutex
	coroutines []*coroutine
}

const (
	maxNesting  = 190 // the interpreters' limit on C calls, nearly
	maxIdle     = 16
	watchedFrom = 64 // busy workers from which dropped coroutines are looked for
)

var errKilled = errors.New("coroutine closed")

func (l *State) newMainThread() *thread {
	l.main = &thread{&coroutine{status: running}}
	return l.main
}

// resume runs t until it yields or ends, and returns what it passes, which is
// valid until the next call.
func (l *State) resume(t *thread, args []Value) ([]Value, *Error) {
	switch {
	case t.status == dead:
		return nil, &Error{Message: "cannot resume dead coroutine"}
	case t.status != suspended && l.dialect < Lua52:
		return nil, &Error{Message: "cannot resume " + statusNames[t.status] + " coroutine"}
	case t.status != suspended:
		return nil, &Error{Message: "cannot resume non-suspended coroutine"}
	case l.nesting >= maxNesting:
		return nil, &Error{Message: "C stack overflow"}
	case t.worker == nil:
		l.hire(t)
	}
	l.transfer = args
	resumer := l.running
	l.running = t
	l.switchTo(t.coroutine, resumer.coroutine)
	l.running = resumer
	if t.crash != nil {
		panic(t.crash)
	}
	return l.transfer, t.failure
}

// switchTo runs co on its worker until that hands control back.
func (l *State) switchTo(co, resumer *coroutine) {
	resumer.status, co.status = normal, running
	resumer.stack, l.callStack = l.callStack, co.stack
	l.nesting++
	co.worker.resume()
	l.nesting--
	co.stack, l.callStack = l.callStack, resumer.stack
	resumer.status = running
	if co.status == dead {
		l.release(co)
	}
}

// hire gives t a worker.
func (l *State) hire(t *thread) {
	if len(l.busy) >= watchedFrom {
		l.watch(t)
	}
	var w *worker
	if last := len(l.idle) - 1; last >= 0 {
		w, l.idle = l.idle[last], l.idle[:last]
	} else {
		w = new(worker)
		w.resume, w.stop = iter.Pull(func(yield func(struct{}) bool) {
			for w.yield = yield; ; {
				if l.runBody(w.job); !yield(struct{}{}) {
					return
				}
			}
		})
	}
	w.job, w.index, t.worker = t.coroutine, len(l.busy), w
	l.busy = append(l.busy, w)
}

func (l *State) release(co *coroutine) {
	w, last := co.worker, len(l.busy)-1
	l.busy[last].index = w.index
	l.busy[w.index] = l.busy[last]
	l.busy[last], l.busy = nil, l.busy[:last]
	w.job, co.worker, co.body = nil, nil, Value{}
	if len(l.idle) < maxIdle {
		l.idle = append(l.idle, w)
	} else {
		w.stop()
	}
}

func (l *State) runBody(co *coroutine) {
	defer func() {
		co.status = dead
		switch r := recovered(recover()).(type) {
		case *Error:
			co.failure = r
		default:
			co.crash = r
		}
	}()
	l.transfer = l.Results(l.CallList("", co.body, l.transfer))
}

// kill unwinds the goroutine of a suspended coroutine, without running any Lua.
func (l *State) kill(co *coroutine) {
	if co.worker != nil {
		transfer := l.transfer
		l.aborting = true
		l.switchTo(co, l.running.coroutine)
		l.aborting, l.transfer, co.crash = false, transfer, nil
	}
	co.status = dead
}

// watch has t reported once it is unreachable, and ends those reported so far.
func (l *State) watch(t *thread) {
	if l.dropped == nil {
		l.dropped = new(droppedList)
	}
	list := l.dropped
	runtime.AddCleanup(t, func(co *coroutine) {
		list.Lock()
		defer list.Unlock()
		list.coroutines = append(list.coroutines, co)
	}, t.coroutine)

	list.Lock()
	dropped := list.coroutines
	list.coroutines = nil
	list.Unlock()
	for _, co := range dropped {
		l.kill(co)
	}
}

func (l *State) stopCoroutines() {
	for _, w := range slices.Clone(l.busy) {
		if w.job.status == suspended {
			l.kill(w.job)
		}
	}
	for _, w := range l.idle {
		w.stop()
	}
	l.idle = nil
}

// closeThread ends t, closes its variables, and returns its last error.
func (l *State) closeThread(t *thread) *Error {
	l.kill(t.coroutine)
	l.barriers++
	m := l.Mark()
	l.closers = append(l.closers, t.stack.closers...)
	failure := t.failure
	t.stack, t.failure, t.status = callStack{}, nil, running
	failure = l.unwind(m, failure, Value{})
	t.status = dead
	l.barriers--
	return failure
}
