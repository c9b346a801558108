package stdlib

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// Main is the whole of a program made from a script: it calls run with the options
// of a standalone interpreter, reports its error and exits.
func Main(script string, run func(options ...lua.Option) error) {
	var stdout io.Writer = os.Stdout
	if info, err := os.Stdout.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		stdout = &bufferedStdout{bufio.NewWriterSize(os.Stdout, 1<<16), os.Stdout}
	}
	err := run(lua.WithSystem(), lua.WithStdout(stdout), lua.WithArgs(script, os.Args[1:]...))
	os.Exit(exitStatus(os.Stderr, filepath.Base(script), err, flush(stdout)))
}

// A bufferedStdout keeps its file, for child processes to inherit.
type bufferedStdout struct {
	*bufio.Writer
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
