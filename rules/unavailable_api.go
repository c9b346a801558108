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
			"`table` libraries. The rest, such as `print`, `pcall`, `select` and `setmetatable`, is nil in the game, although it works in a simulator. So are `_G`, `_VERSION` and what Lua 5.3 keeps for older scripts: `math.pow`, `log10`, `cosh`, `sinh`, `tanh`, `frexp` and `ldexp`.",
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
			if file != p.program.Entry && !runsInGame(p.program, file, use.Expr) {
				continue
			}
			if name := use.path; !tested[name] {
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
	"print":      "use debug.log, or draw the text",
	"unpack":     "use table.unpack",
	"math.pow":   "write x ^ y",
	"math.log10": "write math.log(x, 10)",
	"_G":         "use _ENV",
	"select":     "put the values in a table, as in {...}",
}

// unavailableUses lists the uses that fail in the game, and the names that a file tests for.
func unavailableUses(program *analyze.Program, file *parse.File) (uses []unavailableUse, tested map[string]bool) {
	tested = map[string]bool{}
	note := func(use parse.Expr, path string) {
		switch kind := program.UseOf(file, use); {
		case kind == analyze.Tested || kind == analyze.Assigned:
			tested[path] = true
		case kind.FailsOnNil() || isArgument(program, file, use) || aliasFails(program, file, use):
			uses = append(uses, unavailableUse{use, path})
		}
	}
	for _, global := range file.Globals {
		declared := program.GlobalAt(file, global).Decl
		if declared != nil && declared.Unavailable && len(program.GlobalWrites(global.Name)) == 0 && !slices.Contains(program.Settings.Globals, global.Name) {
			note(global, global.Name)
		}
	}
	for _, index := range program.Fields(file) {
		library := program.Resolve(file, index.Object)
		key, _ := index.FieldName()
		if declared := library.Decl.Field(key); declared != nil && declared.Unavailable && !library.Decl.Unavailable && len(program.FieldWrites(key)) == 0 {
			note(index, library.Path+"."+key)
		}
	}
	return uses, tested
}

type unavailableUse struct {
	parse.Expr
	path string
}

func isArgument(program *analyze.Program, file *parse.File, e parse.Expr) bool {
	_, ok := program.Parent(file, e).(*parse.Call)
	return ok
}

// aliasFails reports whether a name is kept in a variable that the file then calls.
func aliasFails(program *analyze.Program, file *parse.File, use parse.Expr) bool {
	declared := program.Resolve(file, use).Decl
	return slices.ContainsFunc(program.Calls(file), func(call *parse.Call) bool {
		return call.Callee != use && program.Callee(file, call).Decl == declared && program.Parent(file, use).Span().End <= call.Span().Start
	})
}
