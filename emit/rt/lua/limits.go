package lua

import (
	"context"
	"errors"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// The causes of the error of a script that passed a limit.
var (
	ErrBudget = errors.New("step budget exhausted")
	ErrMemory = errors.New("memory limit exceeded")
)

// ErrNotInterruptible is the refusal of a limit that the script's code could not obey.
var ErrNotInterruptible = errors.New("a budget, a context or a memory limit needs a script that was generated with --interruptible")

// A Promise is something that a script's code does for the runtime, which has a cost.
type Promise uint8

const (
	// CountsSteps is that it calls Step at each call and round of a loop, and weighs what it allocates.
	CountsSteps Promise = 1 << iota
	// HoldsVariables is that a variable keeps its value alive until its scope ends, where Go would
	// stop at its last use. Without this promise no table is weak, and no finalizer runs.
	HoldsVariables
)

// Promise tells the runtime what the script's code does.
func (l *State) Promise(p Promise) {
	if l.MovesTables { // the host holds them then, out of our sight
		p &^= HoldsVariables
	}
	l.promised |= p
}

// limits are what stops a script.
type limits struct {
	ctx    context.Context // nil if it can never be done
	budget int64           // steps left beyond the fuel; negative for no limit
	meter  *meter          // nil if there is no limit on memory
}

// checkLimits refuses limits that would not be enforced.
func (l *State) checkLimits() error {
	isLimited := l.ctx != nil || l.budget >= 0 || l.meter != nil
	if isLimited && l.promised&CountsSteps == 0 {
		l.limits = limits{budget: -1}
		return ErrNotInterruptible
	}
	return nil
}

// checkNewLimit is checkLimits for a method of Host. While options are applied, the code has yet to make its promises.
func (l *State) checkNewLimit() error {
	if l.configuring {
		return nil
	}
	return l.checkLimits()
}

// SetContext makes the script stop soon after ctx is done, with an error that wraps
// its cause and that pcall cannot catch. It fails with [ErrNotInterruptible] if it could not.
func (h *Host) SetContext(ctx context.Context) error {
	l := h.l
	l.dropFuel()
	if l.ctx = ctx; ctx != nil && ctx.Done() == nil {
		l.ctx = nil
	}
	return l.checkNewLimit()
}

// SetBudget lets the script take so many more steps, and then stops it with an error
// that wraps [ErrBudget]. A step is a round of a loop or a call. A negative number
// lifts the limit. It fails with [ErrNotInterruptible] if it could not be enforced.
func (h *Host) SetBudget(steps int64) error {
	h.l.budget, h.l.fuel = steps, 0
	return h.l.checkNewLimit()
}

// WithContext is [Host.SetContext] from the start.
func WithContext(ctx context.Context) Option {
	return Option{func(l *State) error { return l.Host().SetContext(ctx) }}
}

// WithBudget is [Host.SetBudget] from the start.
func WithBudget(steps int64) Option {
	return Option{func(l *State) error { return l.Host().SetBudget(steps) }}
}

// WithMemory stops the script, with an error that wraps [ErrMemory] and that pcall cannot
// catch, once it holds more than about so many bytes. Garbage does not count, nor
// does what the host or other scripts hold. A negative number means no limit.
func WithMemory(bytes int64) Option {
	return Option{func(l *State) error {
		if l.meter = nil; bytes >= 0 {
			l.meter = newMeter(bytes)
		}
		return nil
	}}
}

// Step counts one step of an interruptible script. The library passes no site.
func (l *State) Step(at core.Site) {
	if l.fuel--; l.fuel < 0 {
		l.refuel(at)
	}
}

func (l *State) refuel(at core.Site) {
	const stepsPerLook = 1024
	if l.ctx != nil && l.ctx.Err() != nil {
		l.interrupt(at, context.Cause(l.ctx))
	} else if l.budget == 0 {
		l.interrupt(at, ErrBudget)
	} else if l.meter != nil && at != "" {
		l.meter.at = at
	}
	l.fuel = stepsPerLook
	if l.budget > 0 {
		l.fuel = int(min(l.budget, stepsPerLook))
		l.budget -= int64(l.fuel)
	}
	if l.fuel--; at != "" && l.collector != nil {
		l.dropSpentValues()
		l.runFinalizers()
	}
}

// interrupt stops the script, past every pcall.
func (l *State) interrupt(at core.Site, cause error) {
	if at == "" {
		at = l.Where(1)
	}
	e := ErrorAt(at, "interrupted: "+cause.Error())
	e.cause = cause
	l.dropFuel()
	l.locate(e)
	l.Abort(e)
}

// dropFuel makes the next step look at the limits.
func (l *State) dropFuel() {
	if l.budget >= 0 {
		l.budget += int64(max(l.fuel, 0))
	}
	l.fuel = 0
}
