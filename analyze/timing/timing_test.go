package timing_test

import (
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/parse"
)

func stepsIn(t *testing.T, update string) []timing.Step {
	t.Helper()
	program, err := analyze.FromCode("love", parse.AnyLua, "local p, SPEED = {}, 90 function love.update(dt) "+update+" end")
	if err != nil || len(program.Entry.Errors) > 0 {
		t.Fatalf("%s: %v %v", update, err, program.Entry.Errors)
	}
	return timing.Steps(program)
}

func TestAStepHasTheHabitThatItsScriptShows(t *testing.T) {
	for update, want := range map[string]timing.Habit{
		"p.x = p.x + 2.5":                                  timing.NoHabit,
		"p.x = p.x + 2.5 p.y = p.y + 40 * dt":              timing.Steady,
		"p.x = p.x + 0.25 p.y = p.y + 40 * dt":             timing.Beside,
		"p.v = p.v + 9 * dt p.y = p.y + p.v":               timing.Integrated,
		"p.x = p.x + SPEED * dt p.angle = p.angle + SPEED": timing.SameRate,
	} {
		if steps := stepsIn(t, update); len(steps) != 1 || steps[0].Habit != want || steps[0].Slow == steps[0].Fast {
			t.Errorf("%s\ngives %+v, want one step with habit %d", update, steps, want)
		}
	}
}

func TestUpdatesThatAllowForTheFrameAreNoSteps(t *testing.T) {
	for _, update := range []string{
		"p.x = p.x + SPEED * dt",
		"p.v = p.v * math.exp(-3 * dt)",
		"p.t = p.t + dt while p.t > SPEED do p.t = p.t - SPEED end p.x = p.x + SPEED * dt",
		"p.x = p.x + SPEED * dt if p.x > 500 then p.x = p.x - 500 end",
		"p.frames = p.frames + 1 p.x = p.x + 4 * dt",
	} {
		if steps := stepsIn(t, update); len(steps) > 0 {
			t.Errorf("%s\ngives %+v", update, steps)
		}
	}
}
