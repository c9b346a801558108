package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/native"
)

func init() { register(newRunCommand) }

func newRunCommand() *cobra.Command {
	var lua compileFlags
	cmd := &cobra.Command{
		Use:   "run [flags] FILE [ARG...]",
		Short: "Build a script, or find it in the cache, and run it",
		Long: `Build a script, or find it in the cache, and run it.

Flags come before FILE; all that follows is the script's. The exit status is the
script's too. Building needs the Go toolchain.`,
		Example: "  gimbal run --dialect 5.1 solver.lua --steps 100",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New(`run needs a script, as in "gimbal run solver.lua"`)
			}
			program, err := lua.loadOne(cmd.ErrOrStderr(), args[0])
			if err != nil {
				return err
			}
			path, err := native.Cached(cmd.Context(), program, fmt.Sprintf("run %t %s", lua.dynamic, args[0]), func() (native.Files, error) {
				return lua.standalone(cmd.ErrOrStderr(), program, args[0])
			})
			if err != nil {
				return err
			}
			status, err := native.Run(path, args[1:], cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr())
			if err != nil || status == 0 {
				return err
			}
			return exitStatus(status)
		},
	}
	cmd.Flags().SetInterspersed(false)
	lua.addTo(cmd)
	return cmd
}
