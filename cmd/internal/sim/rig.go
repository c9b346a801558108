// Package sim runs a Stormworks controller tick by tick in the interpreter, on inputs
// from a table or in a loop with a model of its vehicle.
package sim

import (
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// TicksPerSecond is the game's rate.
const TicksPerSecond = 60

// A Setup says what to run.
type Setup struct {
	Controller  *analyze.Program
	Model       *analyze.Program // nil for none
	ModelGrants []rt.Option      // such as access to files
	Properties  rt.Properties    // for both scripts, over those that XML has saved
	Log         io.Writer        // for what the scripts print
}

// A Fault is a script's error. It stops the run, as it would stop the script in the game.
type Fault struct {
	When string // such as "tick 3, while drawing"
	Err  error
}

func (f *Fault) Error() string { return f.When + ": " + f.Err.Error() }
func (f *Fault) Unwrap() error { return f.Err }

// ErrFinished is a model's call of os.exit with success.
var ErrFinished = errors.New("the model ended the run")

// An IdleError names a script that has nothing to run.
type IdleError struct {
	Program *analyze.Program
	Reason  string
}

func (e *IdleError) Error() string { return e.Reason }

// A Rig is a controller with its model, if it has one.
type Rig struct {
	// Held is the input on the channels that no model has set.
	Held rt.Composite
	// Ticks counts the calls of the controller's onTick that have ended.
	Ticks int

	controller script
	model      *script
}

// Start runs the top level of the scripts. The error is a [*Fault], an [*IdleError] or
// [ErrFinished]. Close the rig in any case.
func Start(setup Setup) (*Rig, error) {
	r := &Rig{}
	r.controller.Properties = setup.Properties.Or(emit.SavedProperties(setup.Controller))
	if setup.Model != nil {
		r.model = &script{}
		r.model.Properties = r.controller.Properties
		if err := r.model.loadAsModel(setup.Model, setup.Log, setup.ModelGrants); err != nil {
			return r, modelFault("while loading the model", err)
		} else if !r.model.defines("onTick") {
			return r, &IdleError{setup.Model, "it defines no onTick, which a model needs"}
		}
	}
	if err := r.controller.loadAsController(setup.Controller, setup.Log); err != nil {
		return r, &Fault{"while loading", err}
	} else if !r.controller.defines("onTick") && !r.controller.defines("onDraw") {
		return r, &IdleError{setup.Controller, "it defines neither onTick nor onDraw, so there is nothing to run"}
	}
	return r, nil
}

func modelFault(when string, err error) error {
	if exit, ok := errors.AsType[*rt.ExitError](err); ok && exit.Code == 0 {
		return ErrFinished
	}
	return &Fault{when, err}
}

// Tick runs the model's onTick and then the controller's. The error is a [*Fault] or [ErrFinished].
func (r *Rig) Tick() error {
	r.controller.Input = r.Held
	if r.model != nil {
		r.model.Input = r.controller.Output
		if err := r.model.tick(); err != nil {
			return modelFault(fmt.Sprintf("tick %d, in the model", r.Ticks+1), err)
		}
		for _, channel := range r.Driven() {
			channel.Set(&r.controller.Input, channel.In(&r.model.Output))
		}
	}
	if err := r.controller.tick(); err != nil {
		return &Fault{fmt.Sprintf("tick %d", r.Ticks+1), err}
	}
	r.Ticks++
	return nil
}

// Draw runs the controller's onDraw. The error is a [*Fault].
func (r *Rig) Draw(screen rt.Screen) error {
	if err := r.controller.draw(screen); err != nil {
		return &Fault{fmt.Sprintf("tick %d, while drawing", r.Ticks), err}
	}
	return nil
}

// Driven lists the controller's inputs that the model has set.
func (r *Rig) Driven() (inputs []Channel) {
	if r.model == nil {
		return nil
	}
	usage := r.model.Usage()
	for channel := range Channels() {
		if channel.Output && channel.UsedIn(&usage) {
			inputs = append(inputs, channel.opposite())
		}
	}
	return inputs
}

// Value returns what a channel held in the last tick.
func (r *Rig) Value(channel Channel) float32 {
	if channel.Output {
		return channel.In(&r.controller.Output)
	}
	return channel.In(&r.controller.Input)
}

// Usage returns the channels that the controller has touched, and the properties that either script has read.
func (r *Rig) Usage() rt.Usage {
	usage := r.controller.Usage()
	if r.model != nil {
		usage.Properties = usage.Properties.Or(r.model.Usage().Properties)
	}
	return usage
}

// Properties returns all that the scripts have.
func (r *Rig) Properties() rt.Properties { return r.controller.Properties }

// SetProperties changes some properties for the ticks to come. The two scripts share the maps.
func (r *Rig) SetProperties(changed rt.Properties) {
	maps.Copy(r.controller.Properties.Numbers, changed.Numbers)
	maps.Copy(r.controller.Properties.Bools, changed.Bools)
	maps.Copy(r.controller.Properties.Texts, changed.Texts)
}

// Close closes the files that the model was writing.
func (r *Rig) Close() error {
	if r.model == nil || r.model.host == nil {
		return nil
	}
	return r.model.host.Close()
}
