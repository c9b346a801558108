package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

func init() { register(newSimCommand) }

type simCommand struct {
	compileFlags
	simPictures
	ticks                        int
	input, screen, script, model string
	properties, sweeps           []string
}

func newSimCommand() *cobra.Command {
	var c simCommand
	cmd := &cobra.Command{
		Use:   "sim FILE",
		Short: "Run a Stormworks controller tick by tick",
		Long: `Run the script in a .lua file, or one in a controller's or a vehicle's XML, and print
its outputs as CSV. Columns n1 to n32 hold numbers, and b1 to b32 on/off values.
Its inputs come from a CSV file, or from a model of the vehicle that it steers.

Exit status: 0 the run ended; 1 a script raised an error, failed an assertion or
did not end; 2 the run could not be made.`,
		Example: `  gimbal sim autopilot.lua --input voyage.csv --property "Gain=0.05"
  gimbal sim autopilot.lua --model boat.lua --ticks 3600 --sweep Gain=0.5,1,2 --plot gains.svg
  gimbal sim boat.xml --script 2 --ticks 600 --screen 96x64 --gif monitor.gif`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.IntVar(&c.ticks, "ticks", 0, "how many ticks to run, at 60 a second (default: the input's, or 60)")
	flags.StringVar(&c.input, "input", "", "a CSV `file` with a row of inputs for each tick; - reads standard input")
	flags.StringVar(&c.model, "model", "", "a Lua `file` that plays the vehicle: it reads the outputs and sets the inputs")
	flags.StringArrayVar(&c.properties, "property", nil, "set a property, as `LABEL=VALUE`; repeatable")
	flags.StringArrayVar(&c.sweeps, "sweep", nil, "repeat the run for each value of a property, as `LABEL=V1,V2`")
	flags.StringVar(&c.screen, "screen", "96x96", "the monitor's size in pixels, as `WxH`")
	flags.StringVar(&c.plot, "plot", "", "draw the channels against time in this .svg or .png `file`")
	flags.StringVar(&c.png, "png", "", "save the monitor's last frame, enlarged, in this `file`")
	flags.StringVar(&c.gif, "gif", "", "record the monitor in this `file`")
	flags.StringVar(&c.script, "script", "", "which script of an XML file: its `number`, or its controller's name")
	c.compileFlags.addTo(cmd)
	_ = flags.MarkHidden("dynamic") // it changes nothing in the interpreter
	return cmd
}

// A simulation is what the flags ask for.
type simulation struct {
	jobs   []sim.Job // one, or one for each swept value
	sweep  sim.Sweep
	legend sim.Legend
	input  sim.Input
}

func (c *simCommand) run(cmd *cobra.Command, path string) error {
	s, err := c.plan(cmd, path)
	if err != nil {
		return err
	}
	var results []*sim.Result
	for _, job := range s.jobs {
		log := &sim.Log{Line: func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), term.Text(runPrefix(job.Name)+line)) }}
		job.Log = log
		result, err := sim.Run(job)
		log.Flush()
		if idle, ok := errors.AsType[*sim.IdleError](err); ok {
			return scriptError(idle.Program, idle)
		} else if err = cmp.Or(err, result.CheckProperties(job.Properties, s.sweep)); err != nil {
			return err
		}
		results = append(results, result)
	}
	if err := sim.WriteCSV(cmd.OutOrStdout(), results, s.sweep); err != nil {
		return err
	}
	status := s.report(cmd, results)
	return cmp.Or(c.writePictures(cmd, s, results), status)
}

func (c *simCommand) plan(cmd *cobra.Command, path string) (s simulation, err error) {
	const defaultTicks = 60
	var job sim.Job
	if cmd.Flags().Changed("ticks") && (c.ticks < 1 || c.ticks > sim.MostTicks) {
		return s, fmt.Errorf("--ticks must be from 1 to %d, not %d", sim.MostTicks, c.ticks)
	}
	if job.Screen, err = parseScreen(c.screen); err != nil {
		return s, err
	}
	if err := c.checkPictures(); err != nil {
		return s, err
	}
	if job.Properties, err = sim.ParseProperties(c.properties); err != nil {
		return s, err
	}
	if s.sweep, err = c.parseSweep(job.Properties); err != nil {
		return s, err
	}
	if job.Controller, err = c.loadController(cmd, path); err != nil {
		return s, err
	}
	if job.Model, err = c.loadModel(cmd); err != nil {
		return s, err
	}
	if s.legend = sim.LegendOf(job.Controller, job.Model); c.input != "" {
		if s.input, err = sim.OpenInput(c.input, cmd.InOrStdin(), s.legend); err != nil {
			return s, err
		}
	}
	job.ModelGrants = []rt.Option{rt.WithSystem()}
	job.Rows, job.Ticks = s.input.Rows, cmp.Or(c.ticks, s.input.Ticks(), defaultTicks)
	job.FrameEvery = c.frameEvery(cmd, job, max(len(s.sweep.Values), 1))
	s.jobs = s.sweep.Jobs(job)
	return s, nil
}

func (c *simCommand) parseSweep(given rt.Properties) (sweep sim.Sweep, err error) {
	if len(c.sweeps) == 0 {
		return sweep, nil
	} else if len(c.sweeps) > 1 {
		return sweep, errors.New("--sweep can be given once: it varies one property")
	}
	sweep, err = sim.ParseSweep(c.sweeps[0])
	if _, isSet := given.Texts[sweep.Label]; isSet && err == nil {
		err = fmt.Errorf("%q is given by both --sweep and --property", sweep.Label)
	}
	return sweep, err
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

// report prints the notes, each once, and then the faults.
func (s simulation) report(cmd *cobra.Command, results []*sim.Result) (status error) {
	notes := slices.Clone(s.input.Notes)
	for i, result := range results {
		notes = append(notes, result.PropertyNotes(s.jobs[i].Properties)...)
		var overruled []string
		for _, channel := range result.Driven {
			if slices.Contains(s.input.Columns, channel) {
				overruled = append(overruled, channel.Name())
			}
		}
		if len(overruled) > 0 {
			notes = append(notes, "the model sets these channels, which overrules their columns: "+strings.Join(overruled, ", "))
		}
		if tick, channel := result.FirstNaN(); tick > 0 {
			notes = append(notes, fmt.Sprintf("%stick %d: %s is the first NaN", runPrefix(result.Name), tick, channel))
		}
	}
	for i, note := range notes {
		if !slices.Contains(notes[:i], note) {
			simNote(cmd, note)
		}
	}
	for _, result := range results {
		if result.Fault != nil {
			printError(cmd.ErrOrStderr(), errors.New(runPrefix(result.Name)+result.Fault.Error()))
			status = errFindings
		}
	}
	return status
}

// runPrefix starts a message about one run of a sweep.
func runPrefix(name string) string {
	if name == "" {
		return ""
	}
	return name + ": "
}

func simNote(cmd *cobra.Command, text string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "note: "+term.Line(text))
}
