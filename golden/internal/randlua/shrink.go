package randlua

import (
	"regexp"
	"slices"
	"strings"
)

// Shrink returns a smaller program that still shows a fault. The function fails says which of some
// programs do; it is given many at once, because building them together is much cheaper.
func Shrink(program string, fails func(programs []string) []bool) string {
	for _, propose := range []func(string) []edit{removals, simplifications, removals} {
		for {
			smaller := shrinkOnce(program, propose(program), fails)
			if smaller == program {
				break
			}
			program = smaller
		}
	}
	return program
}

// An edit replaces a range of bytes with something shorter.
type edit struct {
	start, end int
	text       string
}

// shrinkOnce tries each edit alone, and then ever longer runs of those that kept the fault.
func shrinkOnce(program string, edits []edit, fails func([]string) []bool) string {
	if len(edits) == 0 {
		return program
	}
	var tries []string
	for _, e := range edits {
		tries = append(tries, apply(program, []edit{e}))
	}
	var kept []edit
	var runs []string
	for i, failed := range fails(tries) {
		if failed && (len(kept) == 0 || edits[i].start >= kept[len(kept)-1].end) {
			kept = append(kept, edits[i])
			runs = append(runs, apply(program, kept))
		}
	}
	if len(runs) > 0 {
		for i, failed := range slices.Backward(fails(runs)) {
			if failed {
				return runs[i]
			}
		}
	}
	return program
}

// apply makes edits that are in order and do not overlap.
func apply(program string, edits []edit) string {
	for _, e := range slices.Backward(edits) {
		program = program[:e.start] + e.text + program[e.end:]
	}
	return program
}

var closer = regexp.MustCompile(`^ *(end|else|until)`)

// removals proposes to drop each statement, and to replace each block by its contents.
// It finds blocks by their indentation.
func removals(program string) []edit {
	lines := slices.Collect(strings.Lines(program))
	indent := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " ")) }
	var edits []edit
	start := 0
	for first, line := range lines {
		end, contents := start+len(line), ""
		for i := first + 1; i < len(lines) && (indent(i) > indent(first) || indent(i) == indent(first) && closer.MatchString(lines[i])); i++ {
			end += len(lines[i])
			if indent(i) > indent(first) {
				contents += lines[i][2:]
			}
		}
		if !closer.MatchString(line) {
			edits = append(edits, edit{start, end, ""})
			if contents != "" {
				edits = append(edits, edit{start, end, contents})
			}
		}
		start += len(line)
	}
	return edits
}

// simplifications proposes a constant for each expression in parentheses.
func simplifications(program string) []edit {
	var edits []edit
	var open []int
	for i := range len(program) {
		switch {
		case program[i] == '(':
			open = append(open, i)
		case program[i] == ')' && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if i-start > len("(1.5)") {
				edits = append(edits, edit{start, i + 1, "(1)"}, edit{start, i + 1, "(1.5)"})
			}
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	return edits
}
