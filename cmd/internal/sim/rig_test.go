package sim

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

func programOf(t *testing.T, name, code string) *analyze.Program {
	program, err := analyze.FromScript(parse.NewScript(name, code), analyze.Settings{Profile: "stormworks"})
	if err != nil || program.HasErrors() {
		t.Fatalf("%s does not load: %v", code, err)
	}
	return program
}

// runFor runs a controller, with a model unless that is empty, and also returns what they printed.
func runFor(t *testing.T, ticks int, controller, model string) (*Result, string) {
	var log strings.Builder
	job := Job{Setup: Setup{Controller: programOf(t, "c.lua", controller), Log: &log}, Ticks: ticks, Screen: image.Pt(32, 32)}
	if model != "" {
		job.Model = programOf(t, "m.lua", model)
	}
	result, err := Run(job)
	if err != nil {
		t.Fatal(err)
	}
	return result, log.String()
}

func TestControllerHasOnlyWhatTheGameHas(t *testing.T) {
	_, got := runFor(t, 1, `function onTick()
		for _, library in ipairs({_ENV, debug, math}) do
			local names = {}
			for name in pairs(library) do names[#names + 1] = name end
			table.sort(names)
			debug.log(table.concat(names, " "))
		end
	end`, "")
	const want = `async debug input ipairs map math next onTick output pairs property require screen string table tonumber tostring type
log
abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi rad random randomseed sin sqrt tan tointeger type ult
`
	if got != want {
		t.Errorf("the names are\n%swant\n%s", got, want)
	}
}

func TestRunStopsWhereTheGameDoes(t *testing.T) {
	for code, want := range map[string]string{
		"\nprint(1)": "while loading: c.lua:2: attempt to call a nil value (global 'print'); the game has no print",
		"n = 0 function onTick() n = n + 1\nif n == 2 then x = math.pow(2, 2) end end": "tick 2: c.lua:2: attempt to call a nil value (field 'pow'); the game has no math.pow",
		"function onTick() x = os.clock() end":                                         "tick 1: c.lua:1: attempt to index a nil value (global 'os'); the game has no os",
		"gun = {} function onTick() gun.load() end":                                    "tick 1: c.lua:1: attempt to call a nil value (field 'load')",
		"function onTick()\nscreen.getWidth() end":                                     "tick 1: c.lua:2: screen.getWidth cannot be called in onTick: call it in onDraw",
		"get = input.getBool function onDraw()\nreturn get(1) end":                     "tick 1, while drawing: c.lua:2: input.getBool cannot be called in onDraw: call it in onTick, and share the value through a variable",
		"function onTick()\nwhile true do end end":                                     "tick 1: c.lua:2: stopped what looks like an endless loop, as the game would after a second",
		"function print() end function onTick() print(input.getNumber(1)) end":         "<nil>",
	} {
		if result, _ := runFor(t, 3, code, ""); fmt.Sprint(result.Fault) != want {
			t.Errorf("%s:\n got %v\nwant %s", code, result.Fault, want)
		}
	}
}

func TestModelRunsFirstAndHasTheWholeLibrary(t *testing.T) {
	result, log := runFor(t, 9, `function onTick() output.setNumber(1, input.getNumber(2) * 2) end`,
		`debug.log(type(debug.traceback), pcall(math.sqrt, 4))
		function onTick()
			print(input.getNumber(1))
			assert(input.getNumber(1) < 10, "too far")
			output.setNumber(2, input.getNumber(1) + 1)
		end`)
	if got := result.Values(Channel{Output: true, Number: 1}); !slices.Equal(got, []float32{2, 6, 14}) {
		t.Errorf("the outputs are %v", got)
	}
	if want := "function\ttrue\t2.0\n0.0\n2.0\n6.0\n14.0\n"; log != want {
		t.Errorf("the model printed %q, want %q", log, want)
	}
	if want := "tick 4, in the model: m.lua:4: too far"; fmt.Sprint(result.Fault) != want {
		t.Errorf("the fault is %v, want %s", result.Fault, want)
	}
}

func TestModelMayEndTheRun(t *testing.T) {
	for status, want := range map[string]string{"true": "<nil>", "3": "tick 3, in the model: exit status 3"} {
		result, _ := runFor(t, 9, "function onTick() end", "n = 0 function onTick() n = n + 1 if n == 3 then os.exit("+status+") end end")
		if result.Ticks != 2 || fmt.Sprint(result.Fault) != want {
			t.Errorf("os.exit(%s) ends after %d ticks with %v", status, result.Ticks, result.Fault)
		}
	}
}

func TestLegendHasLabelsAndUnitsFromBothScripts(t *testing.T) {
	legend := LegendOf(programOf(t, "c.lua", "---@channel input 1 turns # Compass\n---@channel output 2 degrees"),
		programOf(t, "m.lua", "---@channel output 1 degrees # Other\n---@channel input 2 radians # Helm\n---@channel output 3 turns_per_second"))
	for channel, want := range map[Channel]string{
		{Number: 1}: "input n1: Compass (turns)", {Number: 2, Output: true}: "output n2: Helm (degrees)",
		{Number: 3}: "input n3 (turns per second)", {Number: 1, Bool: true}: "input b1",
	} {
		if got := legend.Title(channel); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
