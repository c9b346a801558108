// Package harness runs a controller within the program that is built for it.
// This file is compiled into gimbal too, so that both agree on the messages.
package harness

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"image"
	"os"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// The game stops a callback after a second. The steps are about what its Lua does in
// that time; the time limit catches a loop whose every round is slow.
const (
	mostSteps = 20_000_000
	mostTime  = 10 * time.Second
)

// A Job is a run to make.
type Job struct {
	Ticks      int
	Inputs     []rt.Composite // the last one holds for the remaining ticks
	Properties rt.Properties
	Screen     image.Point // zero for no monitor
}

// A Report follows each tick. A last one tells how the run ended.
type Report struct {
	Output rt.Composite
	End    *End
}

// An End is the outcome of a run.
type End struct {
	Usage      rt.Usage
	Properties rt.Properties // all that the controller had
	Picture    *image.RGBA   // the last frame, if the run got that far
	Fault      string        // the script's error, with when it arose
}

// A Script is a generated controller.
type Script struct {
	Controller *rt.Controller
	Host       *rt.Host
	Tick       func() error
	Draw       func(rt.Screen) error
}

// Serve reads a job on standard input, and writes reports to standard output.
func Serve(load func(rt.Properties, ...rt.Option) (Script, error)) {
	var job Job
	out := bufio.NewWriter(os.Stdout)
	reports := gob.NewEncoder(out)
	check(gob.NewDecoder(bufio.NewReader(os.Stdin)).Decode(&job))
	end := run(job, load, func(output rt.Composite) { check(reports.Encode(Report{Output: output})) })
	check(reports.Encode(Report{End: &end}))
	check(out.Flush())
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(job Job, load func(rt.Properties, ...rt.Option) (Script, error), report func(rt.Composite)) (end End) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	watchdog := time.AfterFunc(mostTime, cancel)
	defer watchdog.Stop()

	script, err := load(job.Properties, rt.WithBudget(mostSteps), rt.WithContext(ctx), rt.WithSeed(1), rt.WithStdout(os.Stderr))
	if err != nil {
		return End{Fault: describe("while loading", err)}
	}
	defer func() { end.Usage, end.Properties = script.Controller.Usage(), script.Controller.Properties }()
	canvas := rt.NewCanvas(job.Screen.X, job.Screen.Y)
	for tick := 1; tick <= job.Ticks; tick++ {
		if tick <= len(job.Inputs) {
			script.Controller.Input = job.Inputs[tick-1]
		}
		watchdog.Reset(mostTime)
		script.Host.SetBudget(mostSteps)
		if err := script.Tick(); err != nil {
			return End{Fault: describe(fmt.Sprintf("tick %d", tick), err)}
		}
		report(script.Controller.Output)
		if job.Screen == (image.Point{}) {
			continue
		}
		canvas.Reset()
		script.Host.SetBudget(mostSteps)
		if err := script.Draw(canvas); err != nil {
			return End{Fault: describe(fmt.Sprintf("tick %d, while drawing", tick), err)}
		}
		end.Picture = canvas.Image()
	}
	return end
}

func describe(when string, err error) string {
	fault, ok := errors.AsType[*rt.Error](err)
	if ok && (errors.Is(err, rt.ErrBudget) || errors.Is(err, context.Canceled)) {
		return fmt.Sprintf("%s: %s:%d: stopped what looks like an endless loop, as the game would after a second", when, fault.File, fault.Line)
	}
	return fmt.Sprintf("%s: %v", when, err)
}
