package verify

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// lastCall returns the position in Steps of the last call, or -1.
func (s *session) lastCall() int {
	for i, step := range slices.Backward(s.Steps) {
		if s.plan.Steps[step].Export >= 0 {
			return i
		}
	}
	return -1
}

// blamed returns the export that a mismatch is reported for.
func (s *session) blamed() int {
	if i := s.lastCall(); i >= 0 {
		return s.plan.Steps[s.Steps[i]].Export
	}
	return s.Export
}

var variableName = regexp.MustCompile(`\bv\d+\b`)

// explained returns the mismatch with its steps, whose variables are numbered afresh. A result that nothing uses gets none.
func (s *session) explained() *Mismatch {
	m, mentions := *s.mismatch, map[string]int{}
	count := func(text string) {
		for _, name := range variableName.FindAllString(text, -1) {
			mentions[name]++
		}
	}
	count(m.Place)
	for _, step := range s.Steps {
		count(strings.Join(s.plan.Steps[step].Targets, " ") + " " + s.plan.Steps[step].Text)
	}
	numbers := map[string]string{}
	renumber := func(text string) string {
		return variableName.ReplaceAllStringFunc(text, func(name string) string {
			numbers[name] = cmp.Or(numbers[name], fmt.Sprint("v", len(numbers)+1))
			return numbers[name]
		})
	}
	for i, number := range s.Steps {
		step := s.plan.Steps[number]
		text := step.Text
		if slices.ContainsFunc(step.Targets, func(target string) bool { return mentions[target] != 1 }) {
			text = strings.Join(step.Targets, ", ") + " = " + text
		}
		switch text = renumber(text); {
		case text == "":
		case i == s.lastCall():
			m.Call = text
		case i < s.lastCall():
			m.Before = append(m.Before, text)
		default:
			m.After = append(m.After, text)
		}
	}
	m.Place = renumber(m.Place)
	return &m
}
