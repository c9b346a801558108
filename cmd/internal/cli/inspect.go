package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/cmd/internal/inspect"
)

func init() { register(newInspectCommand) }

func newInspectCommand() *cobra.Command {
	var lua luaFlags
	format := "text"
	cmd := &cobra.Command{
		Use:   "inspect [PATH...]",
		Short: "Show what was inferred: helpers, units, conventions and Go types",
		Long: `Show what was inferred: helpers, units, conventions and Go types.

For a Stormworks controller it starts with the channels, the properties and the
size. For each file it lists the helpers that were recognised by running them,
the unit of each angle that a function takes or gives, the Euler order, forward
axis and layout of each rotation, and each function's signature in Go, with the
line that made a value dynamic. PATH is "." by default.`,
		Example: `  gimbal inspect
  gimbal inspect --format json nav.lua`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return runInspect(cmd, &lua, format, paths)
		},
	}
	lua.addTo(cmd)
	choiceFlag(cmd, &format, "format", "the output", "text", "json")
	return cmd
}

func runInspect(cmd *cobra.Command, lua *luaFlags, format string, paths []string) error {
	linter := lua.linter(paths...)
	listing, err := files.Find(paths, linter.Configs)
	if err != nil {
		return err
	}
	report := inspect.Run(linter.Workspace, listing.Files)
	if len(report.Files)+len(report.Skipped) == 0 {
		return errors.New("no Lua found in " + strings.Join(paths, ", "))
	}
	write := report.WriteText
	if format == "json" {
		write = report.WriteJSON
	}
	if err := write(cmd.OutOrStdout()); err != nil {
		return err
	}
	for _, skipped := range report.Skipped {
		printError(cmd.ErrOrStderr(), fmt.Errorf("%s: %s", skipped.File, skipped.Reason))
	}
	if len(report.Skipped) > 0 {
		return errFailed
	}
	return nil
}
