package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/generate"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/parse"
)

// compileFlags are the flags of the commands that compile Lua.
type compileFlags struct {
	luaFlags
	dynamic bool
}

func (f *compileFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	f.luaFlags.addTo(cmd)
	cmd.Flags().StringArrayVar(&f.paths, "path", nil, "a `folder` where require looks after the script's own; repeatable")
	cmd.Flags().BoolVar(&f.dynamic, "dynamic", false, "infer no types")
}

func (f *compileFlags) checkPaths() error {
	for _, path := range f.paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return fmt.Errorf("--path: there is no folder %s", path)
		}
	}
	return nil
}

// assumeGopherLua reads a script as gopher-lua would, unless a flag says otherwise.
func (f *compileFlags) assumeGopherLua() {
	if f.dialect == "" && f.profile == "" {
		f.dialect = parse.Lua51.String()
	}
}

// oneFile accepts a single argument.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one file, not %d; see \"%s --help\"", cmd.Name(), len(args), cmd.CommandPath())
	}
	return nil
}

// loadOne returns the program of a file that holds one script, with no syntax errors.
func (f *compileFlags) loadOne(stderr io.Writer, path string) (*analyze.Program, error) {
	if err := f.checkPaths(); err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder: name its entry script", path)
	}
	programs, err := f.linter().Workspace.LoadToCompile(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(programs) == 0:
		return nil, fmt.Errorf("%s holds no Lua", path)
	case len(programs) > 1:
		return nil, fmt.Errorf("%s holds %d scripts, and this command takes one; \"gimbal gen\" and \"gimbal sim\" can read it", path, len(programs))
	case printSyntaxErrors(stderr, programs[0]):
		return nil, errFailed
	}
	printReading(stderr, programs[0])
	return programs[0], nil
}

// printReading names a dialect that was guessed, and the modules that do not compile in it.
func printReading(w io.Writer, program *analyze.Program) {
	if reason, guessed := program.GuessedDialect(); guessed {
		fmt.Fprintln(w, term.Line(fmt.Sprintf("gimbal: reading %s as %s, because %s; name another dialect with --dialect",
			generate.Display(program.Entry.Path()), program.Dialect.Title(), reason)))
	}
	for _, file := range program.Unloadable() {
		if len(file.Errors) > 0 {
			printAt(w, file, file.Errors[0].Span, "warning", file.Errors[0].Message+"; requiring this file fails at run time")
		}
	}
}

// compile prints the compiler's warnings as well.
func (f *compileFlags) compile(stderr io.Writer, program *analyze.Program, options emit.Options) (*emit.Package, error) {
	options.Dynamic = f.dynamic
	compiled, err := emit.Compile(program, options)
	if err != nil {
		return nil, scriptError(program, err)
	}
	printWarnings(stderr, compiled)
	return compiled, nil
}

func scriptError(program *analyze.Program, err error) error {
	name := generate.Display(program.Entry.Path())
	if parse.IsXMLPath(name) {
		name = fmt.Sprintf("%s:%d", name, program.Entry.Position(0).Line)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// printSyntaxErrors reports whether there were any.
func printSyntaxErrors(w io.Writer, program *analyze.Program) (found bool) {
	const most = 10
	for _, file := range program.Files {
		for _, fault := range file.Errors[:min(len(file.Errors), most)] {
			printAt(w, file, fault.Span, "error", fault.Message)
		}
		if file.Refusal != nil {
			printError(w, errors.New(generate.Display(file.Path())+": "+file.Refusal.Error()))
		}
		found = found || len(file.Errors) > 0 || file.Refusal != nil
	}
	return found
}

func printWarnings(w io.Writer, compiled *emit.Package) {
	for _, warning := range compiled.Warnings {
		printAt(w, warning.File, warning.Span, "warning", warning.Message)
	}
}

func printAt(w io.Writer, file *parse.File, span parse.Span, severity, message string) {
	at, name := file.Position(span.Start), file.Path()
	if filepath.IsAbs(name) {
		name = generate.Display(name)
	}
	fmt.Fprintln(w, term.Line(fmt.Sprintf("%s:%d:%d: %s: %s", name, at.Line, at.Column, severity, file.Source.Display(message))))
}
