package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/axes"
	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "frame-rate",
		Group:      groupTime,
		Severities: []Severity{Warning, Hint},
		Summary:    "A step or smoothing factor that ignores the frame's length",
		Explanation: `Code that runs once a frame runs 120 times a second on one machine and 30 on another. A fixed step
then moves four times as fast on the first. Multiply a step by ` + "`dt`" + `. For smoothing, replace a fixed
share with ` + "`1 - math.exp(-rate * dt)`" + `, and a fixed decay with ` + "`math.exp(-rate * dt)`" + `.

It is a warning where the script shows that the amount is per second: the line for the other axis scales it, the same
amount is scaled elsewhere, or its name or size is that of a rate and the script scales its other steps. So is a step
that is scaled twice, such as a velocity for the engine that is multiplied by ` + "`dt`" + `. A small number that may have been
tuned at one frame rate is a hint, as is a script that counts frames throughout.`,
		Quiet:   "It leaves alone `onTick` and other fixed steps, updates under a timer or a one-off event, counters, and amounts that are already per frame, such as mouse movement.",
		Profile: "love",
		Bad:     "local ship = { x = 0 }\nfunction love.update(dt)\n  ship.x = ship.x + 2.5\nend\n",
		Good:    "local ship = { x = 0 }\nfunction love.update(dt)\n  ship.x = ship.x + 150 * dt\nend\n",
		check:   checkFrameRate,
	})
}

func checkFrameRate(p *pass) {
	// The components of one vector are often updated on one line.
	reported := map[string]bool{}
	for _, file := range p.homeFiles {
		for _, slip := range axes.Slips(p.program, file) {
			if slip.Kind == axes.NoStep {
				p.report(slipFinding(file, slip))
				reported[fmt.Sprint(file.Path(), file.Line(slip.Node))] = true
			}
		}
	}
	for _, step := range timing.Steps(p.program) {
		line := fmt.Sprint(step.Frame.File.Path(), step.Frame.File.Line(step.Node))
		if reported[line] {
			continue
		}
		reported[line] = true
		finding := Finding{
			Place: at(step.Frame.File, step.Node), Severity: Hint, Notes: []Note{frameLoopNote(step.Loop)},
			Message: "this step is per frame, so its speed depends on the frame rate",
			Witness: frameRateWitness(step), Help: "multiply the step by the frame's length",
		}
		if step.Smooths {
			finding.Message = "this factor is per frame, so how fast it acts depends on the frame rate"
			finding.Help = "derive the factor from the frame's length dt, as in 1 - math.exp(-rate * dt)"
		}
		if step.Habit == timing.Twice {
			finding.Message, finding.Help = "this is scaled by the frame's length twice, so its speed depends on the frame rate", "leave out the first of the two"
		} else if step.Habit == timing.TooLarge {
			finding.Message = "this suits a whole second, but is applied on every frame"
		} else if step.Habit != timing.NoHabit {
			finding.Notes = append(finding.Notes, note(step.Scaled.File(), step.Scaled.Node, "%s", habitTexts[step.Habit]))
		}
		if step.Habit > timing.Beside {
			finding.Severity = Warning
		}
		p.report(finding)
	}
	for _, clock := range timing.WrongClocks(p.program) {
		p.report(Finding{
			Place: at(clock.Call.File(), clock.Call.Node), Severity: Hint, // on a server the two are often equal
			Message: fmt.Sprintf("this is the length of a drawn frame, but %s runs at a rate of its own", clock.Scope),
			Notes:   []Note{note(clock.Own.File(), clock.Own.Node, "this is the length of its step")},
			Help:    "use " + clock.Own.Name,
		})
	}
}

var habitTexts = map[timing.Habit]string{
	timing.Beside:     "the step beside it is scaled by the frame's length",
	timing.Usual:      "the program scales nearly all its other steps by the frame's length, as here",
	timing.Steady:     "this step runs with it, and is scaled by the frame's length",
	timing.Integrated: "what it adds changes per second here, so it is a velocity",
	timing.SameRate:   "here the same amount is taken to be per second",
}

func frameLoopNote(loop *timing.Loop) Note {
	switch loop.Kind {
	case timing.Waiting:
		return note(loop.File, loop.Node, "%s resumes the loop on the next frame, however long that takes", loop.Name)
	case timing.AsksDt:
		return note(loop.File, loop.Node, "the function calls %s, so it runs once a frame", loop.Name)
	case timing.NamedUpdate:
		return Note{functionHead(loop.File, loop.Node.(*parse.Function)), "by its name, " + loop.Name + " runs once a frame"}
	case timing.TakesDt:
		return note(loop.File, loop.Node, "the function takes %s, so it runs once a frame", loop.Name)
	}
	return Note{functionHead(loop.File, loop.Node.(*parse.Function)), loop.Name + " runs once a frame, however long that takes"}
}

func frameRateWitness(step timing.Step) string {
	const rates = "%s at %d frames a second, and %s at %d"
	switch step.Measure {
	case timing.GapAfter:
		return fmt.Sprintf("each frame turns a gap of 1 into one of %s, so it grows without end", roughly(step.Slow))
	case timing.ShareLeft:
		return fmt.Sprintf("a tenth of a second leaves "+rates, roughly(100*step.Slow)+"%", timing.SlowRate, roughly(100*step.Fast)+"%", timing.FastRate)
	case timing.ChangePerSecond:
		given := ""
		if step.Amount != nil {
			given = fmt.Sprintf("with %s = %d, ", excerpt(step.Frame.File, step.Amount), timing.ExampleAmount)
		}
		return given + fmt.Sprintf("in one second it adds "+rates, roughly(step.Slow), timing.SlowRate, roughly(step.Fast), timing.FastRate)
	}
	return ""
}
