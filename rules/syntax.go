package rules

func init() {
	register(&Rule{
		Name:       "syntax",
		Group:      groupLua,
		Severities: []Severity{Error},
		Summary:    "Code that the dialect does not compile",
		Explanation: `The script will not load. The rest of the file is still checked, and up to 20 errors
are listed for a file. If the code is right for another dialect, name that with ` + "`--dialect`" + `.`,
		Quiet: "With no evidence of a dialect, it accepts what any of Lua 5.1 to 5.4 and LuaJIT accepts.",
		Bad:   "local speed = 0\nif speed != 0 then print(speed) end\n",
		Good:  "local speed = 0\nif speed ~= 0 then print(speed) end\n",
		check: checkSyntax,
	})
}

func checkSyntax(p *pass) {
	for _, file := range p.files {
		for _, err := range file.Errors {
			p.report(Finding{Place: Place{file, err.Span}, Severity: Error, Message: err.Message})
		}
	}
}
