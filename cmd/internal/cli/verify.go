package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/cmd/internal/verify"
)

func init() { register(newVerifyCommand) }

// A verifyRun is one run of "gimbal verify".
type verifyRun struct {
	lua     compileFlags
	against string

	agreed, differed, untried int
}

func newVerifyCommand() *cobra.Command {
	r := &verifyRun{}
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Compare the generated Go with the Lua on generated inputs",
		Long: `Call each exported function in the Lua and in the generated Go, on seeded inputs
and edge values, and print the smallest mismatch.

This needs the Go toolchain, and the dialect's interpreter on PATH. Neither side
has access to files or to other programs.`,
		Example: `  gimbal verify nav.lua
  gimbal verify --against gopher-lua nav.lua`,
		Args: oneFile,
		RunE: r.run,
	}
	choiceFlag(cmd, &r.against, "against", "the interpreter, if not the dialect's own", "gopher-lua")
	r.lua.addTo(cmd)
	return cmd
}

func (r *verifyRun) run(cmd *cobra.Command, args []string) error {
	stderr := cmd.ErrOrStderr()
	if r.against != "" {
		r.lua.assumeGopherLua()
	}
	program, err := r.lua.loadOne(stderr, args[0])
	if err != nil {
		return err
	}
	compiled, err := r.lua.compile(stderr, program, verify.Options())
	if err != nil {
		return err
	} else if len(compiled.Exports) == 0 {
		return fmt.Errorf("%s has nothing to verify: it defines no global function, and returns no table of functions", args[0])
	}
	interpreter := verify.GopherLua
	if r.against == "" {
		if interpreter, err = verify.FindInterpreter(program.Dialect); err != nil {
			return err
		}
	}
	err = verify.Run(cmd.Context(), program, compiled, interpreter, func(result verify.Result) { r.print(cmd.OutOrStdout(), result) })
	if err != nil {
		return err
	}
	fmt.Fprintf(stderr, "Compared with %s: %d the same, %d different, %d not tried.\n", interpreter.Name, r.agreed, r.differed, r.untried)
	switch {
	case r.differed > 0:
		return errFindings
	case r.agreed == 0:
		return errFailed
	}
	return nil
}

func (r *verifyRun) print(w io.Writer, result verify.Result) {
	line := func(format string, args ...any) { fmt.Fprintln(w, term.Line(fmt.Sprintf(format, args...))) }
	name := result.Export.LuaName
	switch m := result.Mismatch; {
	case m != nil:
		r.differed++
		after := ""
		if m.EarlierCalls > 0 {
			after = ", after " + lint.Count(m.EarlierCalls, "earlier call")
		}
		line("%s: mismatch in %s(%s)%s", name, name, m.Arguments, after)
		line("  %s in Lua: %s", m.Place, m.Lua)
		line("  %s in Go:  %s", m.Place, m.Go)
	case result.Untried != "":
		r.untried++
		line("%s: not tried: %s", name, result.Untried)
	default:
		r.agreed++
		line("%s: the same on %s", name, lint.Count(result.Agreed, "input"))
	}
}
