package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/lsp"
)

func init() { register(newLSPCommand) }

func newLSPCommand() *cobra.Command {
	var lua luaFlags
	var client int
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := lsp.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), lsp.Options{Flags: lua.settings(), Version: version(), ClientProcess: client})
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitStatus(1) // as the protocol asks
			}
			return err
		},
	}
	lua.addTo(cmd)
	cmd.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	cmd.Flags().IntVar(&client, "clientProcessId", 0, "end when the editor's process with this `ID` does")
	return cmd
}
