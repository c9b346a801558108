package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/native"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/verify"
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
		Long: `Do to the Lua and to the generated Go what a host may do: call functions and
methods on seeded inputs, pass results back, and write fields in between. Print
the shortest sequence on which they differ.

This needs the Go toolchain. The Lua runs in the dialect's interpreter if that is
on PATH, else in gimbal's own. Neither side has access to files or other programs.`,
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
	compiled, err := r.lua.compile(stderr, program, emit.Options{Package: "script", Runtime: native.Runtime})
	if err != nil {
		return err
	} else if len(compiled.Exports) == 0 {
		return fmt.Errorf("%s has nothing to verify: it defines no global function, and returns no table of functions", args[0])
	}
	interpreter := verify.GopherLua
	if r.against == "" {
		var missing string
		if interpreter, missing = verify.FindInterpreter(program.Dialect); missing != "" {
			fmt.Fprintf(stderr, "There is no %q on PATH, so the Lua runs in %s. That checks the compiler, but not the runtime that both use.\n", missing, interpreter.Name)
		}
	}
	built, err := native.Cached(cmd.Context(), program, "verify "+string(compiled.Source), func() (native.Files, error) { return verifyFiles(compiled), nil })
	if err != nil {
		return err
	}
	results, err := verify.Trial{Program: program, Compiled: compiled, Command: []string{built}, Lua: interpreter, Sessions: verify.Thorough}.Run(cmd.Context())
	if err != nil {
		return err
	}
	for _, result := range results {
		r.print(cmd.OutOrStdout(), result)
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

func verifyFiles(compiled *emit.Package) native.Files {
	const main = "package main\n\nimport (\n\"%[1]s/driver\"\n\"%[1]s/script\"\n)\n\nfunc main() { %s }\n"
	files := verify.DriverFiles(native.Runtime)
	files["script/script.go"], files["main.go"] = compiled.Source, fmt.Appendf(nil, main, native.Module, verify.Serve("script", compiled))
	return files
}

func (r *verifyRun) print(w io.Writer, result verify.Result) {
	line := func(format string, args ...any) { fmt.Fprintln(w, term.Line(fmt.Sprintf(format, args...))) }
	name := result.Export.LuaName
	switch m := result.Mismatch; {
	case m != nil:
		r.differed++
		for _, text := range m.Lines(name) {
			line("%s", text)
		}
	case result.Untried != "":
		r.untried++
		line("%s: not tried: %s", name, result.Untried)
	default:
		r.agreed++
		line("%s: the same on %s", name, lint.Count(result.Agreed, "input"))
	}
	if result.Refused > 0 {
		line("  Go refused %s: %s", lint.Count(result.Refused, "session"), result.Refusal)
	}
}
