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

const mainSource = `package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"%[1]s/rt"
	"%[1]s/rt/stdlib"
	"%[1]s/script"
)

// ballast is never touched, so it takes no memory. It makes the collector wait
// for that much more garbage while the heap is small.
var ballast []byte

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
		ballast = make([]byte, 8<<20)
	}
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1) // a script has one thread
	}
	stdlib.Main(%[2]q, func(options ...rt.Option) error {
		_, err := script.NewScript(options...)
		return err
	})
}
`

// Standalone returns a program that runs package script as the Lua interpreter
// would, with name as arg[0]. It owns its process, so it tunes the collector.
func Standalone(script []byte, name string) Files {
	return Files{"script/script.go": script, "main.go": fmt.Appendf(nil, mainSource, Module, name)}
}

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
