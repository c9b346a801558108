package rules

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "unavailable-api",
		Group:      groupStormworks,
		Severities: []Severity{Error},
		Summary:    "A standard function that the game does not have",
		Explanation: "A microcontroller has `pairs`, `ipairs`, `next`, `type`, `tostring`, `tonumber` and the `math`, `string` and " +
			"`table` libraries. The rest, such as `print`, `pcall`, `select` and `setmetatable`, is nil in the game, although it works in a simulator.",
		Quiet:   "It leaves alone simulator-only sections, addon Lua, library functions that are never called, scripts with no `onTick` or `onDraw`, tests and simulators that stand in for the game, and names that the script tests for.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  print(input.getNumber(1))\nend\n",
		Good:    "function onTick()\n  debug.log(input.getNumber(1))\nend\n",
		check:   checkUnavailableAPI,
	})
}

func checkUnavailableAPI(p *pass) {
	if !p.program.IsController() {
		return
	}
	for _, file := range p.files {
		uses, tested := unavailableUses(p.program, file)
		for _, use := range uses {
			// A library may keep helpers for the simulator that the script never calls.
			if file != p.program.Entry && !runsInGame(p.program, file, use) {
				continue
			}
			if name := parse.DottedName(use); !tested[name] {
				tested[name] = true // one report of each is enough
				p.report(Finding{Place: at(file, use), Severity: Error, Message: name + " does not exist in a Stormworks microcontroller", Help: standIns[name]})
			}
		}
	}
}

func runsInGame(program *analyze.Program, file *parse.File, use parse.Expr) bool {
	function := program.FunctionAround(file, use)
	return function == file.Main || slices.ContainsFunc(
		[]*parse.Function{program.Entry.Main, program.Global("onTick").Function(), program.Global("onDraw").Function()},
		func(root *parse.Function) bool { return root != nil && order.Reached(program, root)[function] })
}

var standIns = map[string]string{
	"print":  "use debug.log, or draw the text",
	"unpack": "use table.unpack",
	"select": "put the values in a table, as in {...}",
}

// unavailableUses lists the uses that fail in the game, and the names that a file tests for.
func unavailableUses(program *analyze.Program, file *parse.File) (uses []parse.Expr, tested map[string]bool) {
	tested = map[string]bool{}
	for _, global := range file.Globals {
		var use parse.Expr = global
		declared := program.Profile.Globals.Field(global.Name)
		if declared == nil || len(program.GlobalWrites(global.Name)) > 0 {
			continue
		}
		if index, ok := program.Parent(file, global).(*parse.Index); ok && !declared.Unavailable && index.Object == use {
			key, _ := index.FieldName()
			use, declared = index, declared.Field(key)
		}
		if declared == nil || !declared.Unavailable || slices.Contains(program.Settings.Globals, global.Name) {
			continue
		}
		if kind := program.UseOf(file, use); kind == analyze.Tested || kind == analyze.Assigned {
			tested[parse.DottedName(use)] = true
		} else if kind.FailsOnNil() {
			uses = append(uses, use)
		}
	}
	return uses, tested
}
