package sim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

// List describes the scripts of a file, one to a line, numbered for [Choose].
func List(programs []*analyze.Program) string {
	var list strings.Builder
	for i, program := range programs {
		script := program.Entry
		firstLine, _, _ := strings.Cut(strings.TrimSpace(script.Source.Display(script.Code)), "\n")
		fmt.Fprintln(&list, term.Line(fmt.Sprintf("%3d  %q, line %d, %d characters: %.40s",
			i+1, script.Controller, script.Position(0).Line, len(script.Code), strings.Join(strings.Fields(firstLine), " "))))
	}
	return list.String()
}

// Choose picks a script by its number, or by the name of its controller.
func Choose(programs []*analyze.Program, choice string) (*analyze.Program, error) {
	if number, err := strconv.Atoi(choice); err == nil && number >= 1 && number <= len(programs) {
		return programs[number-1], nil
	}
	named := slices.DeleteFunc(slices.Clone(programs), func(program *analyze.Program) bool {
		return choice == "" || !strings.EqualFold(program.Entry.Controller, choice)
	})
	switch len(named) {
	case 0:
		return nil, fmt.Errorf("there is no script %s; these are there:\n%s", quote(choice), List(programs))
	case 1:
		return named[0], nil
	}
	return nil, fmt.Errorf("%d scripts are in a controller %s, so give a number:\n%s", len(named), quote(choice), List(programs))
}
