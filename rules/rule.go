// Package rules holds the linter's checks. Each rule is one file with its
// explanation, and reads what package analyze and its sub-packages found.
//
// This package is gimbal's own, and may change in any release.
package rules

import (
	"cmp"
	"slices"
)

// A Rule is a named check with its documentation.
type Rule struct {
	Name  string
	Group string
	// Severities lists what its findings may be, the gravest first.
	Severities []Severity

	Summary     string // one line, without a full stop
	Explanation string // what goes wrong and what to do, in Markdown paragraphs
	Quiet       string // what it leaves alone, as a sentence

	// Bad is a script that the rule reports, and Good the same put right. Both
	// are for Profile, or for plain Lua if that is empty, and Dialect, if set.
	Bad, Good        string
	Profile, Dialect string
	// padding is how many characters of Bad are left out, to keep it short.
	padding int

	check func(*pass)
}

// The groups of rules.
const (
	groupUnits        = "units"
	groupWrapping     = "wrapping"
	groupTrigonometry = "trigonometry"
	groupOrientation  = "orientation"
	groupTime         = "time"
	groupLua          = "lua"
	groupStormworks   = "stormworks"
)

// readsNames reports whether a rule is about the code as it is written, and not about conventions.
func (r *Rule) readsNames() bool { return r.Group == groupLua || r.Group == groupStormworks }

// Groups lists the groups in the order of the manual.
func Groups() []string {
	return []string{groupUnits, groupWrapping, groupTrigonometry, groupOrientation, groupTime, groupLua, groupStormworks}
}

var registry []*Rule

// register is called by each rule's file as the program starts.
func register(rule *Rule) {
	registry = append(registry, rule)
	slices.SortFunc(registry, func(a, b *Rule) int {
		return cmp.Or(slices.Index(Groups(), a.Group)-slices.Index(Groups(), b.Group), cmp.Compare(a.Name, b.Name))
	})
}

// All lists the rules by group, then by name.
func All() []*Rule { return slices.Clone(registry) }

// Named returns the rule of that name, or nil.
func Named(name string) *Rule {
	if i := slices.IndexFunc(registry, func(rule *Rule) bool { return rule.Name == name }); i >= 0 {
		return registry[i]
	}
	return nil
}
