package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim/harness"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/emit"
)

func init() { register(newSimCommand) }

type simCommand struct {
	compileFlags
	ticks                      int
	input, screen, png, script string
	properties                 []string
}

func newSimCommand() *cobra.Command {
	var c simCommand
	cmd := &cobra.Command{
		Use:   "sim FILE",
		Short: "Run a Stormworks controller tick by tick",
		Long: `Run the script in a .lua file, or one in a controller's or a vehicle's XML, and print
its outputs as CSV. Columns n1 to n32 hold numbers, and b1 to b32 on/off values.

Exit status: 0 the run ended; 1 the script raised an error or did not end;
2 the run could not be made.`,
		Example: `  gimbal sim autopilot.lua --input voyage.csv --property "Gain=0.05"
  gimbal sim boat.xml --script 2 --ticks 600 --screen 96x64 --png monitor.png`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.IntVar(&c.ticks, "ticks", 0, "how many ticks to run (default: the input's rows, or 60)")
	flags.StringVar(&c.input, "input", "", "a CSV `file` with a row of inputs for each tick; - reads standard input")
	flags.StringArrayVar(&c.properties, "property", nil, "set a property, as `LABEL=VALUE`; repeatable")
	flags.StringVar(&c.screen, "screen", "", "connect a monitor of `WxH` pixels (default with --png: 96x96)")
	flags.StringVar(&c.png, "png", "", "save the monitor's last frame, enlarged, in this `file`")
	flags.StringVar(&c.script, "script", "", "which script of an XML file: its `number`, or its controller's name")
	c.compileFlags.addTo(cmd)
	return cmd
}

func (c *simCommand) run(cmd *cobra.Command, path string) error {
	job, err := c.job(cmd)
	if err != nil {
		return err
	}
	program, err := c.load(cmd, path)
	if err != nil {
		return err
	}
	executable, err := sim.Build(cmd.Context(), program, func(options emit.Options) (*emit.Package, error) {
		compiled, err := c.compile(cmd.ErrOrStderr(), program, options)
		if err == nil && !compiled.IsController() {
			err = scriptError(program, errors.New("it defines neither onTick nor onDraw, so there is nothing to run"))
		}
		return compiled, err
	})
	if err != nil {
		return err
	}
	result, err := sim.Run(cmd.Context(), executable, job, func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), term.Text(line)) })
	if err != nil {
		return err
	}
	if err := result.CheckProperties(job.Properties); err != nil {
		return err
	}
	return c.report(cmd, job, result)
}

func (c *simCommand) job(cmd *cobra.Command) (job harness.Job, err error) {
	const defaultTicks = 60
	if cmd.Flags().Changed("ticks") && (c.ticks < 1 || c.ticks > sim.MostTicks) {
		return job, fmt.Errorf("--ticks must be from 1 to %d, not %d", sim.MostTicks, c.ticks)
	}
	if job.Properties, err = sim.ParseProperties(c.properties); err != nil {
		return job, err
	}
	if c.screen != "" || c.png != "" {
		if job.Screen, err = parseScreen(cmp.Or(c.screen, "96x96")); err != nil {
			return job, err
		}
	}
	if c.png != "" {
		if err := sim.MayWritePNG(c.png); err != nil {
			return job, err
		}
	}
	if c.input != "" {
		input, err := sim.OpenInput(c.input, cmd.InOrStdin())
		if err != nil {
			return job, err
		}
		if job.Inputs = input.Rows; len(input.Ignored) > 0 {
			simNote(cmd, "these columns are not channels, and are ignored: "+sim.QuoteList(input.Ignored))
		}
	}
	job.Ticks = cmp.Or(c.ticks, len(job.Inputs), defaultTicks)
	return job, nil
}

var screenSize = regexp.MustCompile(`^(\d+) *[xX×] *(\d+)$`)

func parseScreen(text string) (size image.Point, err error) {
	const longestSide = 1024
	if sides := screenSize.FindStringSubmatch(text); sides != nil {
		size.X, _ = strconv.Atoi(sides[1])
		size.Y, _ = strconv.Atoi(sides[2])
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > longestSide {
		return size, fmt.Errorf("--screen must be like 96x64, with sides from 1 to %d pixels, not %q", longestSide, text)
	}
	return size, nil
}

func (c *simCommand) load(cmd *cobra.Command, path string) (*analyze.Program, error) {
	programs, err := c.scripts(path)
	if err == nil && c.profile == "" && !programs[0].Profile.Includes("stormworks") {
		c.profile = "stormworks" // a short script may show no sign of its engine
		programs, err = c.scripts(path)
	}
	if err != nil {
		return nil, err
	}
	program, err := c.choose(cmd, path, programs)
	switch {
	case err != nil:
		return nil, err
	case !program.Profile.Includes("stormworks"):
		return nil, fmt.Errorf("sim runs Stormworks controllers, and %s has the profile %s", path, program.Profile.Name)
	case printSyntaxErrors(cmd.ErrOrStderr(), program):
		return nil, errFailed
	}
	return program, nil
}

func (c *simCommand) scripts(path string) ([]*analyze.Program, error) {
	if err := c.checkPaths(); err != nil {
		return nil, err
	}
	programs, err := c.linter().Workspace.LoadToCompile(path)
	if err == nil && len(programs) == 0 {
		err = errors.New("it holds no Lua block")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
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

func (c *simCommand) report(cmd *cobra.Command, job harness.Job, result sim.Result) error {
	if err := result.WriteCSV(cmd.OutOrStdout()); err != nil {
		return err
	}
	for _, note := range result.PropertyNotes(job.Properties) {
		simNote(cmd, note)
	}
	if tick, channel, found := result.FirstNaN(); found {
		simNote(cmd, fmt.Sprintf("tick %d: output n%d is the first NaN", tick, channel))
	}
	if result.Fault != "" {
		printError(cmd.ErrOrStderr(), errors.New(result.Fault))
		return errFindings
	}
	if c.png != "" {
		return result.WritePNG(c.png)
	}
	return nil
}

func simNote(cmd *cobra.Command, text string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "note: "+term.Line(text))
}
