package sim

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/suggest"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// ParseProperties reads LABEL=VALUE settings.
func ParseProperties(settings []string) (rt.Properties, error) {
	given := rt.Properties{Numbers: map[string]float32{}, Bools: map[string]bool{}, Texts: map[string]string{}}
	for _, setting := range settings {
		label, value, ok := strings.Cut(setting, "=")
		if !ok || label == "" {
			return given, fmt.Errorf("--property %s is not of the form LABEL=VALUE", quote(setting))
		}
		if _, repeated := given.Texts[label]; repeated {
			return given, fmt.Errorf("--property %s is given twice", quote(label))
		}
		setProperty(given, label, value)
	}
	return given, nil
}

// setProperty offers a value as every type that it can be read as, since only the script knows a property's type.
func setProperty(properties rt.Properties, label, value string) {
	properties.Texts[label] = value
	if number, err := (notation{}).number(strings.TrimSpace(value)); err == nil {
		properties.Numbers[label] = number
	}
	if on, err := parseBool(strings.TrimSpace(value)); err == nil {
		properties.Bools[label] = on
	}
}

// CheckProperties fails if a script read a given value as a type that it is not.
func (r *Result) CheckProperties(given rt.Properties, sweep Sweep) error {
	for _, label := range slices.Sorted(maps.Keys(given.Texts)) {
		var err error
		value := strings.TrimSpace(given.Texts[label])
		if _, read := r.Usage.Properties.Numbers[label]; read {
			_, err = notation{}.number(value)
		} else if _, read := r.Usage.Properties.Bools[label]; read {
			_, err = parseBool(value)
		}
		if err != nil && label == sweep.Label {
			return fmt.Errorf("--sweep %s: %w", quote(label), err)
		} else if err != nil {
			return fmt.Errorf("--property %s: %w", quote(label), err)
		}
	}
	return nil
}

// PropertyNotes names the properties that were read but not set, and given but not read.
func (r *Result) PropertyNotes(given rt.Properties) (notes []string) {
	read := r.Usage.Properties
	unset := slices.Concat(lacking(read.Numbers, r.Properties.Numbers), lacking(read.Bools, r.Properties.Bools),
		lacking(read.Texts, r.Properties.Texts))
	if len(unset) > 0 {
		notes = append(notes, "with no --property, these read as 0, false or empty: "+QuoteList(unset))
	}
	labels := slices.Concat(lacking(read.Numbers, nil), lacking(read.Bools, nil), lacking(read.Texts, nil))
	for _, label := range lacking(given.Texts, nil) {
		if r.Fault != nil || slices.Contains(labels, label) {
			continue
		}
		note := "the script never read the property " + quote(label)
		if near := suggest.Nearest(label, labels); near != "" {
			note += "; did you mean " + quote(near) + "?"
		}
		notes = append(notes, note)
	}
	return notes
}

// lacking lists in order the labels of wanted that have lacks.
func lacking[T any](wanted, have map[string]T) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(wanted)), func(label string) bool {
		_, ok := have[label]
		return ok
	})
}

// QuoteList shows the first few of some names in a message.
func QuoteList(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, "and "+strconv.Itoa(len(names)-most)+" more")
	}
	return strings.Join(quoted, ", ")
}
