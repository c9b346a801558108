package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "wrong-callback",
		Group:      groupStormworks,
		Severities: []Severity{Error, Warning},
		Summary:    "input or output outside onTick, or screen outside onDraw",
		Explanation: "The game gives `input` and `output` only to `onTick`, and `screen` only to `onDraw`. A call in the other callback stops the script. " +
			"One at the top level, which runs once before the first tick, is a warning. Read and write channels " +
			"in `onTick`, keep what the picture needs in variables, and draw from those.",
		Quiet:   "It leaves alone a helper that both callbacks use.",
		Profile: "stormworks",
		Bad:     "function onDraw()\n  screen.drawText(1, 1, input.getNumber(1))\nend\n",
		Good:    "speed = 0\nfunction onTick()\n  speed = input.getNumber(1)\nend\nfunction onDraw()\n  screen.drawText(1, 1, speed)\nend\n",
		check:   checkWrongCallbacks,
	})
}

func checkWrongCallbacks(p *pass) {
	if !p.program.IsController() {
		return
	}
	reached := map[string]map[*parse.Function]bool{}
	for _, name := range []string{"onTick", "onDraw"} {
		if callback := p.program.Global(name).Function(); callback != nil {
			reached[name] = order.Reached(p.program, callback)
		} else if len(p.program.GlobalWrites(name)) > 0 {
			return // it may be any function
		}
	}
	checkLibrariesIn(p, reached, "onDraw", "onTick", "input", "output")
	checkLibrariesIn(p, reached, "onTick", "onDraw", "screen")
	checkTopLevel(p)
}

func checkTopLevel(p *pass) {
	reported := map[string]bool{}
	for _, call := range knownCalls(p) {
		if call.callee.Decl == nil || p.program.FunctionAround(call.file, call) != p.program.Entry.Main { // a module's text may be pasted into a callback
			continue
		}
		library, _, _ := strings.Cut(call.callee.Path, ".")
		if callback := call.callee.Decl.Func.Signatures[0].OnlyIn; callback != "" && !reported[library] {
			reported[library] = true
			p.report(Finding{
				Place: at(call.file, call.Callee), Severity: Warning, Help: "move it to " + callback,
				Message: fmt.Sprintf("%s works only during %s, and the top level runs once, before the first tick", call.callee.Path, callback),
			})
		}
	}
}

// checkLibrariesIn reports the first call of each library in each function that only the wrong callback reaches.
func checkLibrariesIn(p *pass, reached map[string]map[*parse.Function]bool, wrong, right string, libraries ...string) {
	type site struct {
		function *parse.Function
		library  string
	}
	reported := map[site]bool{}
	for _, file := range p.files {
		for _, call := range p.program.Calls(file) {
			path := p.program.Callee(file, call).Path
			library, _, _ := strings.Cut(path, ".")
			if !slices.Contains(libraries, library) {
				continue
			}
			function := p.program.FunctionAround(file, call)
			if reached[wrong][function] && !reached[right][function] && !reported[site{function, library}] {
				reported[site{function, library}] = true
				write := p.program.GlobalWrites(wrong)[0]
				p.report(Finding{
					Place: at(file, call.Callee), Severity: Error,
					Message: fmt.Sprintf("%s works only during %s", path, right),
					Notes:   []Note{note(write.File, write.Target, "it is reached from %s", wrong)},
					Help:    fmt.Sprintf("move it to %s, and share values through variables", right),
				})
			}
		}
	}
}
