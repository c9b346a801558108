// Package cli is gimbal's command line. Each command is one file that calls
// register from its init function; its machinery is a package of its own.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

// exitStatus is an error that ends the program with that status and prints
// nothing, for a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	// errFindings means findings, stale output or a mismatch.
	errFindings exitStatus = 1
	// errFailed means that the job could not be done. Any error that is not
	// an exitStatus is printed and then means the same.
	errFailed exitStatus = 2
)

var commands []func() *cobra.Command

// register adds a command. It takes a constructor, so that every Run starts
// from fresh flags.
func register(command func() *cobra.Command) { commands = append(commands, command) }

// Run runs gimbal with the arguments after the program's name and returns its
// exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	defer func() {
		if fault := recover(); fault != nil {
			printError(stderr, fmt.Errorf("internal error, which is gimbal's fault: %v\n%s", fault, debug.Stack()))
			status = int(errFailed)
		}
	}()
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args when given nil
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.Execute()
	if err == nil {
		return 0
	}
	if quiet, ok := errors.AsType[exitStatus](err); ok {
		return int(quiet)
	}
	printError(stderr, err)
	return int(errFailed)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "gimbal",
		Short: "Lint Lua maths and compile Lua to Go",
		Long: `gimbal finds unit, wrapping and orientation bugs in Lua, and compiles Lua to Go.

Exit status: 0 nothing to report; 1 findings, stale output or a mismatch;
2 the job could not be done.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("gimbal {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

// printError writes err to w, with any control characters made visible.
func printError(w io.Writer, err error) {
	fmt.Fprintf(w, "gimbal: %s\n", term.Text(strings.TrimRight(err.Error(), "\n")))
}
