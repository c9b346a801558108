package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/interpret"
	"github.com/gimbal-lua/gimbal/cmd/internal/native"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
)

func init() { register(newRunCommand) }

func newRunCommand() *cobra.Command {
	var lua compileFlags
	var interpreted bool
	cmd := &cobra.Command{
		Use:   "run [flags] FILE [ARG...]",
		Short: "Run a script, compiled or interpreted",
		Long: `Build a script, or find it in the cache, and run it.

Flags come before FILE; all that follows is the script's. The exit status is the
script's too. Building needs the Go toolchain: without it, the script is interpreted.`,
		Example: "  gimbal run --dialect 5.1 solver.lua --steps 100\n  gimbal run --interpret solver.lua",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New(`run needs a script, as in "gimbal run solver.lua"`)
			}
			program, err := lua.loadOne(cmd.ErrOrStderr(), args[0])
			if err != nil {
				return err
			}
			if !interpreted && !native.HasToolchain() {
				fmt.Fprintln(cmd.ErrOrStderr(), `gimbal: there is no "go" on PATH, so the script is interpreted; --interpret does that without this line`)
				interpreted = true
			}
			var status int
			if interpreted {
				status, err = runInterpreted(cmd, program, args)
			} else {
				status, err = lua.runCompiled(cmd, program, args)
			}
			if err != nil || status == 0 {
				return err
			}
			return exitStatus(status)
		},
	}
	cmd.Flags().SetInterspersed(false)
	lua.addTo(cmd)
	cmd.Flags().BoolVar(&interpreted, "interpret", false, "start at once, with no build and no Go toolchain, and run more slowly")
	return cmd
}

func (f *compileFlags) runCompiled(cmd *cobra.Command, program *analyze.Program, args []string) (status int, err error) {
	path, err := native.Cached(cmd.Context(), program, fmt.Sprintf("run %t %s", f.dynamic, args[0]), func() (native.Files, error) {
		return f.standalone(cmd.ErrOrStderr(), program, args[0])
	})
	if err != nil {
		return 0, err
	}
	return native.Run(path, args[1:], cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr())
}

func runInterpreted(cmd *cobra.Command, program *analyze.Program, args []string) (status int, err error) {
	if err := interpret.Check(program); err != nil {
		return 0, err
	}
	return stdlib.Standalone(args[0], args[1:], cmd.OutOrStdout(), cmd.ErrOrStderr(), func(options ...rt.Option) error {
		if stdin := cmd.InOrStdin(); stdin != os.Stdin {
			options = append(options, rt.WithStdin(stdin))
		}
		_, _, err := interpret.Start(program, options...) // Standalone closes the script
		return err
	}), nil
}
