package stdlib

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// Main is the whole of a program made from a script: it calls run with the options
// of a standalone interpreter, reports its error and exits.
func Main(script string, run func(options ...lua.Option) error) {
	os.Exit(Standalone(script, os.Args[1:], os.Stdout, os.Stderr, run))
}

// AssumptionsHold reports whether a program may run the code that was compiled for the usual case: its
// arguments are integers if they are numbers, and the files with these checksums are missing or unchanged.
func AssumptionsHold(script string, wholeArguments bool, files map[string]uint32) bool {
	// The dialects with integers all read numerals alike.
	if wholeArguments && !core.Lua54.AreWhole(append([]string{script}, os.Args[1:]...)) {
		return false
	}
	for name, sum := range files {
		file, err := os.Open(name)
		if errors.Is(err, os.ErrNotExist) {
			continue
		} else if err != nil {
			return false
		}
		text, err := readScript(file)
		if errors.Join(err, file.Close()) != nil || Checksum(text) != sum {
			return false
		}
	}
	return true
}

// Standalone is Main with given arguments and streams. It returns the exit status.
func Standalone(script string, args []string, stdout, stderr io.Writer, run func(options ...lua.Option) error) int {
	var buffered *bufferedStdout
	var library atomic.Pointer[libraryState]
	if file, ok := stdout.(*os.File); ok {
		if info, err := file.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
			buffered = &bufferedStdout{newWriteBuffer(file, 1<<16), file}
			stdout = buffered
		}
		defer beforeSignal(func() {
			if library := library.Load(); library != nil {
				library.open.flushForGood()
			}
			if buffered != nil {
				buffered.flushForGood()
			}
		})()
	}
	var host *lua.Host
	err := run(lua.WithSystem(), lua.WithStdout(stdout), lua.WithStderr(stderr), lua.WithArgs(script, args...), lua.WithSetup(func(h *lua.Host) {
		host = h
		own(lua.StateOf(h)).chunks.folder = filepath.ToSlash(filepath.Dir(script))
		library.Store(own(lua.StateOf(h)))
	}))
	var closeErr error
	if host != nil {
		closeErr = host.Close()
	}
	return exitStatus(stderr, filepath.Base(script), err, errors.Join(closeErr, flush(stdout)))
}

// A bufferedStdout keeps its file, for child processes to inherit.
type bufferedStdout struct {
	*writeBuffer
	file *os.File
}

// exitStatus reports how a script and the last write of its output ended.
func exitStatus(stderr io.Writer, program string, err, writeErr error) int {
	status, report := 0, ""
	var exit *lua.ExitError
	var failure *lua.Error
	switch {
	case errors.As(err, &exit):
		status = exit.Code
	case errors.As(err, &failure) && failure.Traceback != "":
		status, report = 1, program+": "+err.Error()+"\n"+failure.Traceback+"\n"
	case err != nil:
		status, report = 1, program+": "+err.Error()+"\n"
	}
	if writeErr != nil {
		status, report = max(status, 1), report+program+": "+writeErr.Error()+"\n"
	}
	_, _ = io.WriteString(stderr, report) // there is nowhere left to report a failure
	return status
}
