// Package native builds generated Go into programs with the user's Go
// toolchain, and keeps the programs in a cache.
package native

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/gimbal-lua/gimbal/cmd/internal/stamp"
	"github.com/gimbal-lua/gimbal/emit"
)

// Every program is built as the same module, with its folder trimmed from the
// paths, so that Go's own cache compiles the runtime only once.
const (
	Module  = "gimbal.local/program"
	Runtime = Module + "/rt"
)

// Files are the sources of Module by slash-separated path, with package main
// at the top. The runtime and go.mod are added to them.
type Files map[string][]byte

// ErrNoToolchain says that there is nothing to build with.
var ErrNoToolchain = errors.New("this command needs the Go toolchain, and there is no \"go\" on PATH: install Go " +
	stamp.GoVersion + " or later from https://go.dev/dl")

// HasToolchain reports whether there is something to build with.
func HasToolchain() bool {
	_, err := exec.LookPath("go")
	return err == nil
}

// Build writes the program to output, for the system that GOOS and GOARCH name.
func Build(ctx context.Context, files Files, output string) error {
	if err := mayReplace(output); err != nil {
		return err
	}
	return build(ctx, files, output)
}

// mayReplace refuses an output that exists, unless it is empty or a program that gimbal built.
func mayReplace(output string) error {
	info, err := os.Stat(output)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is a folder or a device", output)
	case info.Size() == 0:
		return nil
	}
	if built, err := buildinfo.ReadFile(output); err != nil || built.Path != Module {
		return fmt.Errorf("%s exists and was not built by gimbal: remove it, or choose another name", output)
	}
	return nil
}

// build replaces output in one step, so that nobody can run half a program.
func build(ctx context.Context, files Files, output string, env ...string) error {
	if !HasToolchain() {
		return ErrNoToolchain
	}
	// An interrupt ends the build, and leaves time to remove its folders.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	output, err := filepath.Abs(output)
	if err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(output), ".gimbal-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", output, errors.Unwrap(err))
	}
	defer os.RemoveAll(staging)
	module, err := os.MkdirTemp("", "gimbal-build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(module)
	if err := writeModule(module, files); err != nil {
		return err
	}
	defer showProgress(os.Stderr)()
	program := filepath.Join(staging, "program")
	cmd := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-mod=mod", "-ldflags=-s -w", "-o", program, ".")
	cmd.Dir = module
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off", "GO111MODULE=on"), env...)
	if log, err := cmd.CombinedOutput(); ctx.Err() != nil {
		return errors.New("the build was interrupted")
	} else if err != nil {
		return buildError(string(log), err)
	}
	return os.Rename(program, output)
}

func writeModule(folder string, files Files) error {
	all := maps.Clone(files)
	all["go.mod"] = fmt.Appendf(nil, "module %s\n\ngo %s.0\n", Module, stamp.GoVersion)
	for name, source := range emit.RuntimeFiles(Runtime) {
		all["rt/"+name] = source
	}
	for name, content := range all {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// buildError tells a fault in the generated code from one of the toolchain or the machine.
func buildError(log string, err error) error {
	if strings.Contains(log, "# "+Module) && strings.Contains(log, ".go:") {
		return fmt.Errorf("the generated Go does not compile, which is gimbal's fault:\n%s", log)
	}
	return fmt.Errorf("go build failed: %w\n%s", err, log)
}

// forThisSystem overrides a target that the environment names, as it does under go generate.
var forThisSystem = []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}
