package lua

import (
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A Thread is a coroutine as a Lua value. The goroutine of a suspended coroutine
// refers only to the inner part, so Go's collector can tell when a script has
// dropped one.
type Thread struct{ *coroutine }

// NewThread returns a coroutine that will call body.
func NewThread(body Value) *Thread { return &Thread{&coroutine{body: body}} }

func (t *Thread) Box() Value { return Value{p: unsafe.Pointer(t), n: threadMark} }

type coroutine struct {
	Stack   CallStack // while it is not running
	body    Value
	Status  status
	worker  *worker // from its first resume until it ends
	Failure *Error  // what it died of
	crash   any     // a panic that is no Lua error, for the resumer to raise again
}

type status uint8

const (
	suspended status = iota
	Running
	Normal
	dead
)

var statusNames = [...]string{"suspended", "running", "normal", "dead"}

func (s status) String() string { return statusNames[s] }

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
	Thread, MainThread *Thread
	nesting            int     // resumes in progress
	transfer           []Value // what a resume or a yield passes
	busy, idle         []*worker
	dropped            *droppedList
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

func (l *State) newMainThread() *Thread {
	l.MainThread = &Thread{&coroutine{Status: Running}}
	return l.MainThread
}

// Resume runs t until it yields or ends, and returns what it passes, which is
// valid until the next call.
func (l *State) Resume(t *Thread, args []Value) ([]Value, *Error) {
	switch {
	case t.Status == dead:
		return nil, &Error{Message: "cannot resume dead coroutine"}
	case t.Status != suspended && l.dialect < core.Lua52:
		return nil, &Error{Message: "cannot resume " + statusNames[t.Status] + " coroutine"}
	case t.Status != suspended:
		return nil, &Error{Message: "cannot resume non-suspended coroutine"}
	case l.nesting >= maxNesting:
		return nil, &Error{Message: "C stack overflow"}
	case t.worker == nil:
		l.hire(t)
	}
	l.transfer = args
	resumer := l.Thread
	l.Thread = t
	l.switchTo(t.coroutine, resumer.coroutine)
	l.Thread = resumer
	if t.crash != nil {
		panic(t.crash)
	}
	return l.transfer, t.Failure
}

// Yield suspends the running coroutine, and returns what the next resume passes.
func (l *State) Yield(values []Value) []Value {
	co := l.Thread.coroutine
	co.Status, l.transfer = suspended, values
	co.worker.yield(struct{}{})
	if l.aborting {
		l.Abort(errKilled)
	}
	return l.transfer
}

// switchTo runs co on its worker until that hands control back.
func (l *State) switchTo(co, resumer *coroutine) {
	resumer.Status, co.Status = Normal, Running
	resumer.Stack, l.CallStack = l.CallStack, co.Stack
	l.nesting++
	co.worker.resume()
	l.nesting--
	co.Stack, l.CallStack = l.CallStack, resumer.Stack
	resumer.Status = Running
	if co.Status == dead {
		l.release(co)
	}
}

// hire gives t a worker.
func (l *State) hire(t *Thread) {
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
	if l.meter != nil {
		l.weigh(unsafe.Pointer(t), coroutineSize)
	}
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
		co.Status = dead
		switch r := recovered(recover()).(type) {
		case *Error:
			co.Failure = r
		case closedItself:
			co.Failure, l.transfer, l.aborting = r.failure, nil, false
		default:
			co.crash = r
		}
	}()
	l.transfer = l.Results(l.CallList("", co.body, l.transfer))
}

type closedItself struct{ failure *Error }

// CloseRunning closes the variables of the running coroutine and ends it, past every pcall.
func (l *State) CloseRunning() {
	failure := l.Unwind(Mark{depth: l.depth, barriers: 1}, nil, Value{})
	l.aborting = true
	panic(closedItself{failure})
}

// kill unwinds the goroutine of a suspended coroutine, without running any Lua.
func (l *State) kill(co *coroutine) {
	if co.worker != nil {
		transfer := l.transfer
		l.aborting = true
		l.switchTo(co, l.Thread.coroutine)
		l.aborting, l.transfer, co.crash = false, transfer, nil
	}
	co.Status = dead
}

// watch has t reported once it is unreachable, and ends those reported so far.
func (l *State) watch(t *Thread) {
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
		if w.job.Status == suspended {
			l.kill(w.job)
		}
	}
	for _, w := range l.idle {
		w.stop()
	}
	l.idle = nil
}

// CloseThread ends t, closes its variables, and returns its last error.
func (l *State) CloseThread(t *Thread) *Error {
	l.kill(t.coroutine)
	l.Barriers++
	m := l.Mark()
	l.closers = append(l.closers, t.Stack.closers...)
	failure := t.Failure
	t.Stack, t.Failure, t.Status = CallStack{}, nil, Running
	failure = l.Unwind(m, failure, Value{})
	t.Status = dead
	l.Barriers--
	return failure
}
