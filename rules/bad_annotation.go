package rules

func init() {
	register(&Rule{
		Name:       "bad-annotation",
		Group:      groupStormworks,
		Severities: []Severity{Warning},
		Summary:    "A channel annotation that cannot be read",
		Explanation: "A `---@channel`" + ` comment takes input or output, a channel from 1 to 32, and a unit. One that is
misspelt declares nothing, so the checks that rest on it would be off without a word.`,
		Quiet:   "It leaves alone every other annotation, which may be meant for another tool.",
		Profile: "stormworks",
		Bad:     "---@channel input 3 turn\nfunction onTick()\n  output.setNumber(1, input.getNumber(3) * 360)\nend\n",
		Good:    "---@channel input 3 turns\nfunction onTick()\n  output.setNumber(1, input.getNumber(3) * 360)\nend\n",
		check:   checkBadAnnotation,
	})
}

func checkBadAnnotation(p *pass) {
	if !p.program.Profile.Includes("stormworks") {
		return
	}
	for _, file := range p.files {
		for _, problem := range p.program.Annotations(file).Problems {
			p.report(Finding{Place: Place{file, problem.Span}, Severity: Warning, Message: problem.Message})
		}
	}
}
