package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/baseline"
	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/report"
	"github.com/gimbal-lua/gimbal/rules"
)

func init() { register(newLintCommand) }

// A lintRun is one run of "gimbal lint".
type lintRun struct {
	lua                     luaFlags
	format, level           string
	selected, ignored       []string
	fix, diff, forceExclude bool
	baseline, newBaseline   string
	stdinName               string

	stdout, stderr io.Writer
	linter         *lint.Linter
	paths          []string
	passedOver     int // ignored files and folders
	summary        report.Summary
	failed         bool // some of the job could not be done
}

var lintLevels = map[string]rules.Severity{"hint": rules.Hint, "warning": rules.Warning, "error": rules.Error}

func newLintCommand() *cobra.Command {
	r := &lintRun{format: "text", level: "warning"}
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Report findings in Lua files, folders and Stormworks XML",
		Long: `Report findings in Lua files, folders and Stormworks XML.

PATH is "." by default, and "-" reads standard input. Findings go to standard
output, and the summary to standard error.`,
		Example: `  gimbal lint
  gimbal lint --select units,wrapping --level hint boat.lua
  gimbal lint --write-baseline gimbal-baseline.json`,
		RunE: r.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	r.lua.addTo(cmd)
	choiceFlag(cmd, &r.format, "format", "the output", report.Formats...)
	choiceFlag(cmd, &r.level, "level", "the lowest level to report and to fail on", "hint", "warning", "error")
	flags.StringSliceVar(&r.selected, "select", nil, "run only these `rules` or groups")
	flags.StringSliceVar(&r.ignored, "ignore", nil, "leave out these `rules` or groups")
	flags.BoolVar(&r.fix, "fix", false, "apply the fixes of warnings and errors")
	flags.BoolVar(&r.diff, "diff", false, "print those fixes as a diff, and change nothing")
	flags.StringVar(&r.baseline, "baseline", "", "report only the findings that are not in this `file`")
	flags.StringVar(&r.newBaseline, "write-baseline", "", "record the present findings in this `file`")
	flags.StringVar(&r.stdinName, "stdin-filename", "", "the `path` that standard input stands for")
	flags.BoolVar(&r.forceExclude, "force-exclude", false, "pass over excluded and ignored files even if they are named")
	completeFlag(cmd, "select", config.RuleNames())
	completeFlag(cmd, "ignore", config.RuleNames())
	return cmd
}

func (r *lintRun) run(cmd *cobra.Command, paths []string) (err error) {
	r.stdout, r.stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	if err := checkLintFlags(cmd); err != nil {
		return err
	}
	if len(paths) == 0 && r.stdinName == "" {
		paths = []string{"."}
	}
	r.linter = r.lua.linter(paths...)
	r.linter.Level, r.linter.CountsFixes = lintLevels[r.level], !r.fix && !r.diff
	if r.linter.Rules, err = chooseRules(r.selected, r.ignored); err != nil {
		return err
	}
	accepted := &baseline.Baseline{}
	if r.baseline != "" {
		if accepted, err = baseline.Read(r.baseline); err != nil {
			return err
		}
	}
	list, err := r.findInput(cmd.InOrStdin(), paths)
	if err != nil {
		return err
	}
	result, err := r.check(list)
	if err != nil {
		return err
	}
	if r.fix || r.diff {
		if result, err = r.applyFixes(list, result); err != nil {
			return err
		}
	} else {
		r.summary.Fixable = result.Fixable
	}
	return r.conclude(result, accepted)
}

func checkLintFlags(cmd *cobra.Command) error {
	flags := cmd.Flags()
	for _, pair := range [][2]string{{"diff", "fix"}, {"diff", "write-baseline"}, {"baseline", "write-baseline"}} {
		if flags.Changed(pair[0]) && flags.Changed(pair[1]) {
			return fmt.Errorf("--%s and --%s cannot be used together", pair[0], pair[1])
		}
	}
	if format := flags.Lookup("format").Value.String(); flags.Changed("diff") && format != "text" {
		return fmt.Errorf("--diff prints a diff, so it cannot be used with --format %s", format)
	}
	// An unset variable in a CI script must not pass for a flag that was left out.
	for _, name := range []string{"profile", "select", "baseline", "write-baseline", "stdin-filename"} {
		if value := flags.Lookup(name).Value.String(); flags.Changed(name) && (value == "" || value == "[]") {
			return fmt.Errorf("--%s needs a value", name)
		}
	}
	return nil
}

// chooseRules applies --select and --ignore. A rule's own name beats its group's.
func chooseRules(selected, ignored []string) ([]*rules.Rule, error) {
	for _, names := range [][]string{selected, ignored} {
		for i, name := range names {
			names[i] = strings.TrimSpace(name)
			if _, err := config.RulesNamed(names[i]); err != nil {
				return nil, err
			}
		}
	}
	chosen := slices.DeleteFunc(rules.All(), func(rule *rules.Rule) bool {
		if slices.Contains(ignored, rule.Name) || slices.Contains(selected, rule.Name) {
			return slices.Contains(ignored, rule.Name)
		}
		return slices.Contains(ignored, rule.Group) || len(selected) > 0 && !slices.Contains(selected, rule.Group)
	})
	if len(chosen) == 0 {
		return nil, errors.New("--select and --ignore leave no rule to run")
	}
	return chosen, nil
}

func (r *lintRun) check(list []files.File) (*lint.Result, error) {
	bar := report.StartProgress(r.stderr, len(list))
	r.linter.Progress = bar.Step
	result, err := r.linter.Run(list)
	r.linter.Progress = nil
	bar.Stop()
	return result, err
}

// conclude prints the result and chooses the exit status.
func (r *lintRun) conclude(result *lint.Result, accepted *baseline.Baseline) error {
	for _, warning := range r.linter.Configs.Warnings() {
		printError(r.stderr, errors.New(warning))
	}
	if result.Files+len(result.Skipped) == 0 && !r.forceExclude {
		return r.nothingFound()
	}
	known := accepted.Known(result.Findings)
	if r.newBaseline != "" {
		if err := baseline.Write(r.newBaseline, result.Findings); err != nil {
			return err
		}
		r.summary.NewBaseline = r.newBaseline
	}
	r.summary.Accepted = result.MergeCopies(func(f *lint.Finding) bool { return known[f] || r.newBaseline != "" })
	if !r.diff {
		if err := report.Write(r.stdout, r.format, result, version()); err != nil {
			return err
		}
	}
	r.summary.OnlyHints = r.linter.Level > rules.Hint &&
		!slices.ContainsFunc(r.linter.Rules, func(rule *rules.Rule) bool { return rule.Severities[0] > rules.Hint })
	r.summary.Write(r.stderr, result)
	switch {
	case r.failed || len(result.Skipped) > 0:
		return errFailed
	case len(result.Findings) > 0:
		return errFindings
	}
	return nil
}
