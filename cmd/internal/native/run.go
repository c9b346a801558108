//go:build !js

package native

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// Run runs a program and returns its exit status. Where it can, the program
// takes the place of this process, so that signals reach it and Run never returns.
func Run(path string, args []string, stdin io.Reader, stdout, stderr io.Writer) (int, error) {
	if runtime.GOOS != "windows" && stdin == os.Stdin && stdout == os.Stdout && stderr == os.Stderr {
		err := syscall.Exec(path, append([]string{path}, args...), os.Environ())
		return 0, fmt.Errorf("cannot run %s: %w", path, err)
	}
	cmd := exec.Command(path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exit.ExitCode(), nil
	}
	return 0, err
}
