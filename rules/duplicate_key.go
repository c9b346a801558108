package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "duplicate-key",
		Group:       groupLua,
		Severities:  []Severity{Warning, Hint},
		Summary:     "A key that stands twice in a table constructor",
		Explanation: "The later value replaces the earlier one. If both are written alike, nothing is lost, and it is a hint.",
		Quiet:       "It compares literal keys and the places of list items, and not computed keys.",
		Bad:         "local point = {x = 1, x = 2}\nprint(point.x)\n",
		Good:        "local point = {x = 1, y = 2}\nprint(point.x)\n",
		check:       checkDuplicateKeys,
	})
}

// A literalKey is a string, or else a number.
type literalKey struct {
	text     string
	number   float64
	isNumber bool
}

func checkDuplicateKeys(p *pass) {
	// Clearing a map takes time in proportion to the most that it has held.
	const mostReused = 64
	seen := map[literalKey]parse.Field{}
	for _, file := range p.homeFiles {
		for _, table := range p.program.Nodes(file).Tables {
			if len(table.Fields) < 2 {
				continue
			}
			checkKeysOf(p, file, table, seen)
			if len(seen) > mostReused {
				seen = map[literalKey]parse.Field{}
			}
			clear(seen)
		}
	}
}

func checkKeysOf(p *pass, file *parse.File, table *parse.Table, seen map[literalKey]parse.Field) {
	var items []parse.Field
	for _, field := range table.Fields {
		var key literalKey
		switch literal := field.Key.(type) {
		case *parse.String:
			key.text = literal.Value
		case *parse.Number:
			if key.number, key.isNumber = literal.Float, true; literal.Foreign {
				continue
			}
			if items == nil {
				items = listItems(table)
			}
			if place := int(key.number); float64(place) == key.number && 1 <= place && place <= len(items) {
				seen[key] = items[place-1]
			}
		default:
			continue
		}
		if other, again := seen[key]; again {
			finding := Finding{
				Place: at(file, field.Key), Severity: Warning, Notes: []Note{note(file, other.Value, "this is its other value")},
				Message: fmt.Sprintf("the key %s stands twice in this table, so one value is lost", excerpt(file, field.Key)),
			}
			if sameText(file, other.Value, field.Value) {
				finding.Severity = Hint
			}
			p.report(finding)
		}
		seen[key] = field
	}
}

func listItems(table *parse.Table) []parse.Field {
	items := []parse.Field{}
	for _, field := range table.Fields {
		if field.Key == nil {
			items = append(items, field)
		}
	}
	return items
}
