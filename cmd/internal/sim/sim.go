// Package sim runs a Stormworks controller tick by tick. It compiles the script
// into a program, cached like those of gimbal run, and exchanges messages with it.
package sim

import (
	"bufio"
	"bytes"
	"context"
	_ "embed"
	"encoding/gob"
	"fmt"
	"io"
	"os/exec"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/native"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim/harness"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// MostTicks is the length of the longest run: over four hours in the game.
const MostTicks = 1_000_000

//go:embed harness/harness.go
var harnessSource []byte

const mainSource = `package main

import (
	"` + native.Module + `/harness"
	"` + native.Module + `/script"
	"` + native.Runtime + `"
)

func main() {
	harness.Serve(func(properties rt.Properties, options ...rt.Option) (harness.Script, error) {
		c, err := script.NewController(properties, options...)
		if err != nil {
			return harness.Script{}, err
		}
		return harness.Script{Controller: &c.Controller, Host: c.Script.Host(), Tick: c.Tick, Draw: c.Draw}, nil
	})
}
`

// Build returns the path of the program that runs a controller. It calls compile
// only if the cache has none.
func Build(ctx context.Context, program *analyze.Program, compile func(emit.Options) (*emit.Package, error)) (string, error) {
	variant := fmt.Sprint("sim", emit.SavedProperties(program))
	return native.Cached(ctx, program, variant, func() (native.Files, error) {
		generated, err := compile(emit.Options{Package: "script", Runtime: native.Runtime, Interruptible: true})
		if err != nil {
			return nil, err
		}
		return native.Files{
			"main.go":            []byte(mainSource),
			"script/script.go":   generated.Source,
			"harness/harness.go": emit.Relocate(harnessSource, native.Runtime),
		}, nil
	})
}

// A Result is what a run gave. After a fault, it holds the ticks before it.
type Result struct {
	Outputs []rt.Composite
	harness.End
}

// Run has a program from [Build] do a job. Each line that the script prints goes to log.
func Run(ctx context.Context, executable string, job harness.Job, log func(line string)) (Result, error) {
	var request bytes.Buffer
	if err := gob.NewEncoder(&request).Encode(job); err != nil {
		return Result{}, err
	}
	command := exec.CommandContext(ctx, executable)
	command.Stdin, command.Stderr = &request, &lineWriter{each: log}
	pipe, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return Result{}, err
	}
	result, readErr := readReports(pipe, job.Ticks)
	pipe.Close()
	if err := command.Wait(); readErr != nil {
		return result, fmt.Errorf("the controller's program ended early: %v", err)
	}
	return result, nil
}

// A lineWriter hands on whole lines, so that none is cut within a character.
type lineWriter struct {
	each    func(line string)
	pending []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		text, ends := bytes.CutSuffix(part, []byte("\n"))
		if w.pending = append(w.pending, text...); ends {
			w.each(string(w.pending))
			w.pending = w.pending[:0]
		}
	}
	return len(p), nil
}

func readReports(r io.Reader, ticks int) (Result, error) {
	result := Result{Outputs: make([]rt.Composite, 0, ticks)}
	for reports := gob.NewDecoder(bufio.NewReader(r)); ; {
		var report harness.Report
		if err := reports.Decode(&report); err != nil {
			return result, err
		}
		if report.End != nil {
			result.End = *report.End
			return result, nil
		}
		result.Outputs = append(result.Outputs, report.Output)
	}
}
