package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze"
)

const syntaxRule = "syntax"

func init() {
	register(&Rule{
		Name:       syntaxRule,
		Group:      groupLua,
		Severities: []Severity{Error},
		Summary:    "Code that the dialect does not compile",
		Explanation: `The script will not load. The file's other functions are still checked. A template, or a file with more than
five errors, gets one finding. If the code is right for another dialect, name that with ` + "`--dialect`" + `.`,
		Quiet: "With no evidence of a dialect, it accepts what any of Lua 5.1 to 5.4 and LuaJIT accepts. A file that is one table constructor is data.",
		Bad:   "local speed = 0\nif speed != 0 then print(speed) end\n",
		Good:  "local speed = 0\nif speed ~= 0 then print(speed) end\n",
		check: checkSyntax,
	})
}

// mostSyntaxErrors is how many are reported one by one. More are seldom separate slips.
const mostSyntaxErrors = 5

func checkSyntax(p *pass) {
	for _, file := range p.files {
		for _, err := range file.Errors {
			finding := Finding{Place: Place{file, err.Span}, Severity: Error, Message: err.Message}
			if p.program.FormOf(file) == analyze.Template {
				finding.Help = "if this file is a template, add it to `exclude` in gimbal.toml"
			} else if len(file.Errors) > mostSyntaxErrors {
				finding.Help = fmt.Sprintf("%d or more errors follow; if this file is for another Lua, name it with --dialect", len(file.Errors)-1)
			}
			if p.report(finding); finding.Help != "" {
				break
			}
		}
	}
}
