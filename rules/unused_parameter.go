package rules

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "unused-parameter",
		Group:       groupLua,
		Severities:  []Severity{Hint},
		Summary:     "A parameter that is given a value, and never read",
		Explanation: "The caller takes the trouble to pass a value that has no effect. The function may use another name in its place.",
		Quiet:       "It leaves alone methods, callbacks and other functions that the file does not call by name, and names that start with `_`.",
		Bad:         "local function area(width, height) return width * width end\nprint(area(2, 3))\n",
		Good:        "local function area(width, height) return width * height end\nprint(area(2, 3))\n",
		check:       checkUnusedParameters,
	})
}

func checkUnusedParameters(p *pass) {
	for _, file := range p.homeFiles {
		for _, call := range p.program.Calls(file) {
			if _, byName := call.Callee.(*parse.Name); !byName || call.Method != nil {
				continue
			}
			callee := p.program.Callee(file, call)
			function := callee.Function()
			if function == nil || callee.File != file || len(function.Body.Stmts) == 0 {
				continue
			}
			for _, param := range function.Params[:min(len(function.Params), len(call.Args))] {
				if isNeverRead(p, param.Var) && !strings.EqualFold(param.Name, "self") {
					p.report(Finding{Place: at(file, param), Severity: Hint, Message: "the parameter " + excerpt(file, param) + " is never read"})
				}
			}
		}
	}
}
