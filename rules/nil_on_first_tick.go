package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/order"
)

func init() {
	register(&Rule{
		Name:       "nil-on-first-tick",
		Group:      groupLua,
		Severities: []Severity{Error},
		Summary:    "A global is used before anything has set it",
		Explanation: `A value that is kept from one tick for the next is nil on the first, and arithmetic on nil stops the
script before it ever gets to set the value. Give it a value at the top of the script.`,
		Quiet:   "It accepts `x = x or 0`, a test for the first tick, and a global that another callback or file may set earlier.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  local height = input.getNumber(1)\n  output.setNumber(1, height - last)\n  last = height\nend\n",
		Good:    "last = 0\nfunction onTick()\n  local height = input.getNumber(1)\n  output.setNumber(1, height - last)\n  last = height\nend\n",
		check:   checkNilOnFirstTick,
	})
}

func checkNilOnFirstTick(p *pass) {
	for _, read := range order.UnsetReads(p.program) {
		name := read.Name.Name
		notes := []Note{note(read.Set.File, read.Set.Target, "%s is not set until here", name)}
		if read.Fails.Name != read.Name {
			notes = append(notes, demandNote(read.Fails))
		}
		p.report(Finding{
			Place: at(read.File, read.Name), Severity: Error, Notes: notes,
			Message: fmt.Sprintf("%s is still nil the first time that this runs", name),
			Help:    fmt.Sprintf("give %s a value at the top of the script", name),
		})
	}
}
