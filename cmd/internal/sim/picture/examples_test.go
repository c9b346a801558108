package picture

import (
	"flag"
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/parse"
)

var update = flag.Bool("update", false, "draw docs/boat.svg again")

const top = "../../../../"

// exampleJob sets up an example with its model. The edits are pairs of old and new text in the controller.
func exampleJob(t *testing.T, name string, seconds int, setting string, edits ...string) (sim.Job, *strings.Builder) {
	load := func(file string, edits ...string) *analyze.Program {
		code, err := os.ReadFile(top + "corpus/examples/" + name + "/" + file)
		if err != nil {
			t.Fatal(err)
		}
		script := parse.NewScript(file, strings.NewReplacer(edits...).Replace(string(code)))
		program, err := analyze.FromScript(script, analyze.Settings{Profile: "stormworks"})
		if err != nil {
			t.Fatal(err)
		}
		return program
	}
	log := &strings.Builder{}
	properties, _ := sim.ParseProperties([]string{setting})
	setup := sim.Setup{Controller: load("controller.lua", edits...), Model: load("model.lua"), Properties: properties, Log: log}
	return sim.Job{Setup: setup, Ticks: seconds * sim.TicksPerSecond, Screen: image.Pt(96, 96)}, log
}

func TestExamplesSettle(t *testing.T) {
	for _, test := range []struct {
		name, setting string
		seconds       int
		printed       string
		channel       sim.Channel // it stays near want for the last five seconds
		want, within  float64
	}{
		{"boat", "Course=30", 30, "on course: ", sim.Channel{Number: 1}, -30.0 / 360, 3.0 / 360},
		{"boat", "Course=180", 30, "on course: ", sim.Channel{Output: true, Number: 2}, 180, 3},
		{"turret", "Gain=1", 60, "on target", sim.Channel{Output: true, Bool: true, Number: 1}, 1, 0},
		{"submarine", "Depth=25", 60, "at depth: ", sim.Channel{Number: 1}, -25, 0.5},
	} {
		job, log := exampleJob(t, test.name, test.seconds, test.setting)
		result, err := sim.Run(job)
		if err != nil || result.Fault != nil || !strings.HasPrefix(log.String(), test.printed) {
			t.Errorf("%s with %s: %v, %v; it printed %q", test.name, test.setting, err, result.Fault, log)
			continue
		}
		last := result.Values(test.channel)[job.Ticks-5*sim.TicksPerSecond:]
		if low, high := float64(slices.Min(last)), float64(slices.Max(last)); math.Max(test.want-low, high-test.want) > test.within {
			t.Errorf("%s with %s: %v ends between %v and %v, want %v", test.name, test.setting, test.channel, low, high, test.want)
		}
	}
}

func TestBoatWithoutItsWrapGoesTheLongWayRound(t *testing.T) {
	fixed, _ := exampleJob(t, "boat", 30, "Course=30")
	broken, _ := exampleJob(t, "boat", 30, "Course=30", "shortest(course - heading)", "course - heading")
	fixed.Name, broken.Name = "with the wrap: 70 degrees to starboard", "without it: 290 degrees to port"
	after, _ := sim.Run(fixed)
	before, _ := sim.Run(broken)
	if before.Fault == nil || !strings.Contains(before.Fault.Error(), "in the model: model.lua:32: the boat turned 29") {
		t.Errorf("the fault is %v", before.Fault)
	}
	if !*update {
		return
	}
	heading, rudder := sim.Channel{Output: true, Number: 2}, sim.Channel{Output: true, Number: 1}
	drawing, err := Plot("boat.svg", []*sim.Result{after, before}, []sim.Channel{heading, rudder}, sim.LegendOf(fixed.Controller, fixed.Model))
	if err == nil {
		err = os.WriteFile(top+"docs/boat.svg", drawing, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}
