// Package batch compiles many Lua scripts into one program, which is far
// quicker than building each, and runs them one process at a time.
package batch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/verify"
	"github.com/gimbal-lua/gimbal/lower"
	"github.com/gimbal-lua/gimbal/parse"
)

// Module is the module that the scripts are built in. Their packages are under Module/scripts.
const Module = "gimbal.local/program"

const patience = time.Minute

// A Script is a file, or else Code under that file's name, and how to compile it.
type Script struct {
	Path, Code string
	Profile    string // "lua" if empty
	Dialect    parse.Dialect
	Options    emit.Options // less Package and Runtime
}

// A Batch is a built program.
type Batch struct {
	program string
	scripts []Script
	trials  map[int]verify.Trial // of the scripts that export functions
	failed  map[int]error        // scripts that gimbal or Go could not compile
}

// A Toolchain says how to run go build.
type Toolchain struct{ Flags, Env []string }

// Build builds scripts in an empty folder. One that does not compile is left
// out, and its error is returned when it is run.
func Build(folder string, scripts []Script, toolchain Toolchain) (*Batch, error) {
	b := &Batch{filepath.Join(folder, "batch.exe"), scripts, map[int]verify.Trial{}, map[int]error{}}
	files := map[string][]byte{"go.mod": []byte("module " + Module + "\n\ngo 1.26.0\n")}
	for name, source := range emit.RuntimeFiles(Module + "/rt") {
		files["rt/"+name] = source
	}
	for i, script := range scripts {
		program, compiled, err := script.compile()
		if err != nil {
			b.failed[i] = err
			continue
		}
		files[fmt.Sprintf("scripts/s%d/script.go", i)] = compiled.Source
		if !script.Options.Main {
			b.trials[i] = verify.Trial{Program: program, Compiled: compiled, Command: []string{b.program, "host", strconv.Itoa(i)}}
		}
	}
	maps.Copy(files, verify.DriverFiles(Module+"/rt"))
	for {
		files["main.go"] = b.mainSource()
		if err := write(folder, files); err != nil {
			return nil, err
		}
		clear(files)
		cmd := exec.Command("go", slices.Concat([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", b.program}, toolchain.Flags)...)
		cmd.Dir = folder
		cmd.Env = slices.Concat(cmd.Environ(), []string{"GOWORK=off", "GOGC=800"}, toolchain.Env)
		if log, err := cmd.CombinedOutput(); err == nil {
			return b, nil
		} else if !b.blame(log) {
			return nil, fmt.Errorf("go build: %w\n%s", err, log)
		}
	}
}

// Load analyses the script.
func (s Script) Load() (*analyze.Program, error) {
	workspace := analyze.NewWorkspace(analyze.Options{Settings: func(string) (analyze.Settings, error) {
		return analyze.Settings{Profile: cmp.Or(s.Profile, "lua"), Dialect: s.Dialect}, nil
	}})
	if s.Code != "" {
		workspace.SetText(s.Path, []byte(s.Code))
	}
	programs, err := workspace.LoadToCompile(s.Path)
	if err != nil {
		return nil, err
	}
	return programs[0], nil
}

func (s Script) compile() (program *analyze.Program, compiled *emit.Package, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the compiler panicked: %v", fault)
		}
	}()
	if program, err = s.Load(); err == nil {
		err = CheckLowering(program, s.Options)
	}
	if err != nil {
		return nil, nil, err
	}
	s.Options.Package, s.Options.Runtime = "script", Module+"/rt"
	compiled, err = emit.Compile(program, s.Options)
	return program, compiled, err
}

// CheckLowering lowers a program as the options ask, and checks the result's invariants.
func CheckLowering(program *analyze.Program, options emit.Options) error {
	lowered, err := lower.Lower(program, lower.Options{
		Dynamic: options.Dynamic, Interruptible: options.Interruptible, Main: options.Main, Boxed: options.Boxed,
	})
	if err != nil {
		return err
	}
	return lowered.Check()
}

func write(folder string, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, files[name], 0o666)); err != nil {
			return err
		}
	}
	return nil
}

var complaint = regexp.MustCompile(`(?m)^# \S+/scripts/s(\d+)\n((?:[^#].*\n)+)`)

// blame marks the scripts that a build log complains of, and reports whether there were any.
func (b *Batch) blame(log []byte) bool {
	before := len(b.failed)
	for _, match := range complaint.FindAllSubmatch(log, -1) {
		i, _ := strconv.Atoi(string(match[1]))
		b.failed[i] = fmt.Errorf("the generated Go does not compile:\n%s", match[2])
	}
	return len(b.failed) > before
}

const mainSource = `package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"%[1]s/driver"
	"%[1]s/rt"
	"%[1]s/rt/stdlib"
%s)

func loader[S any](newScript func(...rt.Option) (S, error)) func(...rt.Option) error {
	return func(options ...rt.Option) error {
		_, err := newScript(options...)
		return err
	}
}

var scripts = map[string]func(...rt.Option) error{
%s}

var _ driver.Package

var hosts = map[string]func(){
%s}

func main() {
	if os.Args[1] == "host" {
		hosts[os.Args[2]]()
		return
	}
	mode, run, name := os.Args[1], scripts[os.Args[2]], os.Args[3]
	os.Args = os.Args[3:]
	switch mode {
	case "once":
		stdlib.Main(name, run)
	case "twice":
		var outputs [2]bytes.Buffer
		var group sync.WaitGroup
		for i := range outputs {
			group.Go(func() { must(run(rt.WithStdout(&outputs[i]))) })
		}
		group.Wait()
		fmt.Print(outputs[0].String() + outputs[1].String())
	case "allocations":
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		must(run(rt.WithStdout(io.Discard), rt.WithArgs(name, os.Args[1:]...)))
		runtime.ReadMemStats(&after)
		fmt.Print(after.Mallocs - before.Mallocs)
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
`

func (b *Batch) mainSource() []byte {
	var imports, entries, hosts bytes.Buffer
	for i := range b.scripts {
		trial, hosted := b.trials[i]
		if b.failed[i] != nil || hosted && len(trial.Compiled.Exports) == 0 {
			continue
		}
		fmt.Fprintf(&imports, "\ts%d \"%s/scripts/s%[1]d\"\n", i, Module)
		if hosted {
			fmt.Fprintf(&hosts, "\t\"%d\": func() { %s },\n", i, verify.Serve(fmt.Sprint("s", i), trial.Compiled))
		} else {
			fmt.Fprintf(&entries, "\t\"%d\": loader(s%[1]d.NewScript),\n", i)
		}
	}
	return fmt.Appendf(nil, mainSource, Module, &imports, &entries, &hosts)
}

// A Mode is a way to run a script.
type Mode string

// The modes.
const (
	Once        Mode = "once"        // as "gimbal run" does
	Twice       Mode = "twice"       // two at the same time; prints both outputs
	Allocations Mode = "allocations" // prints only how often it allocated
)

// Run runs script i and returns what it printed, also if it failed.
func (b *Batch) Run(mode Mode, i int, args ...string) (string, error) {
	if err := b.failed[i]; err != nil {
		return "", err
	}
	return Output("", b.program, append([]string{string(mode), strconv.Itoa(i), filepath.Base(b.scripts[i].Path)}, args...)...)
}

// Trial returns how to play the host of script i, which was not compiled as a main program.
func (b *Batch) Trial(i int) (verify.Trial, error) { return b.trials[i], b.failed[i] }

// ErrScript is behind the error of a program that exits as it does for a Lua error.
var ErrScript = errors.New("the script failed")

// Output runs a command in a folder, for a limited time, and returns what it printed.
func Output(folder, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = folder
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if exit.ExitCode() == 1 {
			err = ErrScript
		}
		err = fmt.Errorf("%w: %.600s", err, exit.Stderr)
	}
	return string(out), err
}
