package cli

import (
	"errors"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/native"
	"github.com/gimbal-lua/gimbal/emit"
)

func init() { register(newBuildCommand) }

func newBuildCommand() *cobra.Command {
	var lua compileFlags
	var output string
	cmd := &cobra.Command{
		Use:   "build FILE -o EXE",
		Short: "Compile a script and what it requires to a native program",
		Long: `Compile a script and what it requires to a native program.

This needs the Go toolchain. GOOS and GOARCH choose another system to build for.`,
		Example: "  gimbal build solver.lua -o solver",
		Args:    oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			if output == "" {
				return errors.New("build needs a name for the program: add -o EXE")
			}
			program, err := lua.loadOne(cmd.ErrOrStderr(), args[0])
			if err != nil {
				return err
			}
			files, err := lua.standalone(cmd.ErrOrStderr(), program, filepath.Base(args[0]))
			if err != nil {
				return err
			}
			return native.Build(cmd.Context(), files, output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write")
	lua.addTo(cmd)
	return cmd
}

// standalone returns the Go of a program that runs a script, which sees name as arg[0].
func (f *compileFlags) standalone(stderr io.Writer, program *analyze.Program, name string) (native.Files, error) {
	options := emit.Options{Package: "script", Runtime: native.Runtime, Main: true, Assuming: true}
	compiled, err := f.compile(stderr, program, options)
	if err != nil {
		return nil, err
	}
	if compiled.Assumptions.AreNone() {
		return native.Standalone(compiled, nil, name), nil
	}
	options.Package, options.Assuming = "general", false
	general, err := f.compile(io.Discard, program, options)
	if err != nil {
		return nil, err
	}
	return native.Standalone(compiled, general, name), nil
}
