package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/cmd/internal/generate"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/report"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() { register(newGenCommand) }

// A genRun is one run of "gimbal gen".
type genRun struct {
	lua     compileFlags
	options generate.Options
	check   bool

	stdout, stderr io.Writer
	failed         bool // some script could not be generated
}

func newGenCommand() *cobra.Command {
	r := &genRun{}
	cmd := &cobra.Command{
		Use:   "gen FILE|DIR... -o DIR",
		Short: "Write Lua as a Go package, with its runtime",
		Long: `Write Lua as a Go package, with the runtime beside it in DIR/rt.

One entry script gives one package in DIR, and several give a subpackage each.
In a folder, the entry scripts are those that no other requires. Lint findings
go to standard error, and do not stop the job.`,
		Example: `  gimbal gen nav.lua -o nav
  gimbal gen --check scripts -o internal/scripts
  //go:generate gimbal gen nav.lua -o .`,
		RunE: r.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&r.options.Folder, "output", "o", "", "the `folder` to write")
	flags.StringVar(&r.options.Package, "package", "", "the package's `name`, if not the folder's")
	flags.StringVar(&r.options.Runtime, "runtime", "", "the import `path` of a runtime to use in place of DIR/rt")
	flags.BoolVar(&r.check, "check", false, "write nothing, and exit with 1 if the output is out of date")
	flags.BoolVar(&r.options.Interruptible, "interruptible", false, "let a context or a step budget stop the script")
	flags.BoolVar(&r.options.GopherLua, "gopher-lua", false, "add a Loader for hosts that embed gopher-lua")
	r.lua.addTo(cmd)
	return cmd
}

func (r *genRun) run(cmd *cobra.Command, paths []string) error {
	r.stdout, r.stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	if len(paths) == 0 || r.options.Folder == "" {
		return errors.New(`gen needs the Lua to read and a folder to write, as in "gimbal gen nav.lua -o nav"`)
	}
	if err := r.lua.checkPaths(); err != nil {
		return err
	}
	if r.options.GopherLua {
		r.lua.assumeGopherLua()
	}
	r.options.Dynamic = r.lua.dynamic
	linter := r.lua.linter(paths...)
	programs, err := r.load(linter, paths)
	if err != nil {
		return err
	}
	plan, err := generate.NewPlan(programs, r.options)
	if err != nil {
		return err
	}
	r.report(linter, plan)
	if err := r.write(plan); err != nil || !r.failed {
		return err
	}
	return errFailed
}

// load returns the entry scripts. One with syntax errors keeps its place, so that the others keep their folders.
func (r *genRun) load(linter *lint.Linter, paths []string) ([]*analyze.Program, error) {
	listing, err := files.Find(paths, linter.Configs)
	if err != nil {
		return nil, err
	}
	var programs []*analyze.Program
	inXML := map[string]bool{}
	for _, file := range listing.Files {
		found, err := entryScripts(linter.Workspace, file, paths)
		if err != nil {
			printError(r.stderr, fmt.Errorf("%s: %w", file.Path, err))
			r.failed = true
			continue
		}
		for _, program := range found {
			if !parse.IsXMLPath(file.Path) {
				programs = append(programs, program)
			} else if !inXML[program.Entry.Code] {
				programs, inXML[program.Entry.Code] = append(programs, program), true
			}
		}
	}
	r.options.Subpackages = len(programs) > 1 || r.failed
	if len(programs) == 0 && r.failed {
		return nil, errFailed
	} else if len(programs) == 0 {
		return nil, fmt.Errorf("no Lua found in %s", paths[0])
	}
	return programs, nil
}

// entryScripts returns a file's programs, unless it was only found in a folder and another file requires it.
func entryScripts(workspace *analyze.Workspace, file files.File, named []string) ([]*analyze.Program, error) {
	if file.Err != nil {
		return nil, file.Err
	}
	path, err := filepath.Abs(file.Path)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(named, func(name string) bool { return filepath.Clean(name) == filepath.Clean(file.Path) }) {
		entries, err := workspace.Entries(path)
		isUser := func(entry analyze.Entry) bool { return entry.Path != path && isUnderAny(entry.Path, named) }
		if err != nil || slices.ContainsFunc(entries, isUser) {
			return nil, err
		}
	}
	return workspace.LoadToCompile(path)
}

func isUnderAny(path string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		root, _ = filepath.Abs(root)
		relative, err := filepath.Rel(root, path)
		return err == nil && filepath.IsLocal(relative)
	})
}

// report prints the lint findings, the compiler's warnings and the scripts that failed.
func (r *genRun) report(linter *lint.Linter, plan *generate.Plan) {
	sources, supplied := map[string]bool{}, map[string]bool{}
	for _, unit := range plan.Units {
		switch {
		case unit.Err == nil:
			printReading(r.stderr, unit.Program)
			printWarnings(r.stderr, unit.Compiled)
			r.printAPI(unit.Compiled)
			for _, name := range unit.Compiled.Needs {
				global, _, _ := strings.Cut(name, ".")
				supplied[global] = true
			}
			for _, file := range unit.Compiled.Files {
				if _, err := os.Stat(file.Path()); err == nil {
					sources[generate.Display(file.Path())] = true
				}
			}
		case !printSyntaxErrors(r.stderr, unit.Program):
			printError(r.stderr, scriptError(unit.Program, unit.Err))
		}
		r.failed = r.failed || unit.Err != nil
	}
	if !r.check {
		if err := r.printFindings(linter, slices.Sorted(maps.Keys(sources)), supplied); err != nil {
			printError(r.stderr, err)
		}
	}
	for _, note := range plan.Notes {
		printError(r.stderr, errors.New(note))
	}
}

// printFindings lints files as "gimbal lint" does by default, except that the globals which a host supplies count as defined.
func (r *genRun) printFindings(linter *lint.Linter, paths []string, supplied map[string]bool) error {
	var list []files.File
	for _, path := range paths {
		list = append(list, files.File{Path: path})
	}
	result, err := linter.Run(list)
	if err != nil {
		return err
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f *lint.Finding) bool {
		return f.Rule.Name == "undefined-name" && supplied[f.Source.Text[f.Span.Start:f.Span.End]]
	})
	result.MergeCopies(func(*lint.Finding) bool { return false })
	return report.Write(r.stderr, "text", result, version())
}

func (r *genRun) write(plan *generate.Plan) error {
	changes, err := plan.Changes()
	if err != nil {
		return err
	}
	if r.check {
		for _, change := range changes {
			fmt.Fprintln(r.stdout, term.Line(generate.Display(change.Path)), change.State)
		}
		if len(changes) > 0 && !r.failed {
			fmt.Fprintln(r.stderr, "Run the same command without --check to bring the output up to date.")
			return errFindings
		}
		return nil
	}
	if err := plan.Apply(changes); err != nil {
		return err
	}
	r.summarise(plan)
	return nil
}

func (r *genRun) summarise(plan *generate.Plan) {
	packages, functions, typed := 0, 0, 0
	for _, unit := range plan.Units {
		if unit.Err != nil {
			continue
		}
		packages++
		for _, function := range unit.Compiled.Functions {
			functions++
			if function.Typed {
				typed++
			}
		}
	}
	if packages > 0 {
		fmt.Fprintf(r.stderr, "Generated %s in %s: %d of %s fully typed.\n",
			lint.Count(packages, "package"), term.Line(r.options.Folder), typed, lint.Count(functions, "function"))
	}
}

// printAPI says what is missing from a package: functions that it does not export, and those that its host must supply.
func (r *genRun) printAPI(compiled *emit.Package) {
	if r.check {
		return
	}
	for _, skip := range compiled.Skipped {
		place := generate.Display(skip.File.Path())
		if skip.Node != nil {
			place += fmt.Sprint(":", skip.File.Line(skip.Node))
		}
		fmt.Fprintln(r.stderr, term.Line(place+": "+skip.Name+" is not exported: "+skip.Why))
	}
	if len(compiled.Needs) > 0 {
		fmt.Fprintln(r.stderr, term.Line("The host must supply, with rt.WithFunc: "+strings.Join(compiled.Needs, ", ")))
	}
}
