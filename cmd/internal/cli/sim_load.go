package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

func (c *simCommand) loadController(cmd *cobra.Command, path string) (*analyze.Program, error) {
	programs, err := c.scripts(path)
	if err != nil {
		return nil, err
	}
	program, err := c.choose(cmd, path, programs)
	if err == nil && printSyntaxErrors(cmd.ErrOrStderr(), program) {
		err = errFailed
	}
	return program, err
}

func (c *simCommand) loadModel(cmd *cobra.Command) (*analyze.Program, error) {
	if c.model == "" {
		return nil, nil
	}
	programs, err := c.scripts(c.model)
	switch {
	case err != nil:
		return nil, err
	case len(programs) > 1:
		return nil, fmt.Errorf("%s holds %d scripts, and a model is one", c.model, len(programs))
	case printSyntaxErrors(cmd.ErrOrStderr(), programs[0]):
		return nil, errFailed
	}
	return programs[0], nil
}

// scripts reads those of a file as Stormworks scripts.
func (c *simCommand) scripts(path string) ([]*analyze.Program, error) {
	flags := c.compileFlags
	if err := flags.checkPaths(); err != nil {
		return nil, err
	}
	programs, err := flags.linter().Workspace.LoadToCompile(path)
	if len(programs) > 0 && flags.profile == "" && !programs[0].IsStormworks() {
		flags.profile = "stormworks" // a short script may show no sign of its engine
		programs, err = flags.linter().Workspace.LoadToCompile(path)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(programs) == 0:
		return nil, errors.New(path + ": it holds no Lua block")
	case !programs[0].IsStormworks():
		return nil, fmt.Errorf("sim runs Stormworks controllers, and %s has the profile %s", path, programs[0].Profile.Name)
	}
	return programs, nil
}

func (c *simCommand) choose(cmd *cobra.Command, path string, programs []*analyze.Program) (*analyze.Program, error) {
	choice := c.script
	if choice == "" && len(programs) == 1 {
		return programs[0], nil
	}
	if choice == "" {
		stdin, isFile := cmd.InOrStdin().(*os.File)
		if !isFile || !term.IsTerminal(stdin) || !term.IsTerminal(cmd.ErrOrStderr()) {
			return nil, fmt.Errorf("%s holds %d scripts. Which one? Add --script and its number:\n%s", path, len(programs), sim.List(programs))
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "%sWhich script? ", sim.List(programs))
		line, err := bufio.NewReader(stdin).ReadString('\n')
		if err != nil && err != io.EOF {
			return nil, err
		}
		choice = strings.TrimSpace(line)
	}
	program, err := sim.Choose(programs, choice)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return program, nil
}
