package rules

// UnusedIgnore has no check of its own. It depends on what every other rule
// found, so the code that applies the comments reports it.
var UnusedIgnore = &Rule{
	Name:       "unused-ignore",
	Group:      groupLua,
	Severities: []Severity{Hint},
	Summary:    "A `gimbal: ignore` comment that silences nothing",
	Explanation: `The finding has gone, or the comment is on the wrong line or misspells the rule.
Left in place, it would hide a later bug.`,
	Quiet: "A comment for a rule that is switched off, and the comments of other tools, are not reported.",
	Bad:   "print(math.sin(1)) -- gimbal: ignore angle-unit\n",
	Good:  "print(math.sin(1))\n",
	check: func(*pass) {},
}

func init() { register(UnusedIgnore) }
