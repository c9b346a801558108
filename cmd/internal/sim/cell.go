package sim

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A notation is what a table shows about its decimal mark.
type notation struct{ point, comma bool }

var (
	// In 1,234 and 1.234, the mark may be a decimal one or may separate thousands.
	eitherWay = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	grouped   = regexp.MustCompile(`^([+-]?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[ ']\d{3})+))(?:([.,])(\d*))?$`)

	typography = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'")
	ungroup    = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")
)

// notationOf looks for cells that can be read in only one way.
func notationOf(table string, separator rune) (n notation) {
	records := newRecords(table, separator)
	for cells, err := records.Read(); err == nil; cells, err = records.Read() {
		for _, cell := range cells {
			cell = strings.TrimSpace(typography.Replace(cell))
			if !strings.ContainsAny(cell, ".,") || eitherWay.MatchString(cell) {
				continue
			}
			plain, mark := withoutGroups(cell)
			if _, err := strconv.ParseFloat(plain, 64); err == nil {
				n.point, n.comma = n.point || mark == ".", n.comma || mark == ","
			}
		}
	}
	// Spreadsheets separate cells with semicolons where the comma is the decimal mark.
	if separator == ';' && !n.point && !n.comma && strings.Contains(table, ",") {
		n.comma = true
	}
	return n
}

// withoutGroups spells a number as Go reads it, and returns the decimal mark that it had.
func withoutGroups(cell string) (plain, mark string) {
	if parts := grouped.FindStringSubmatch(cell); parts != nil && !eitherWay.MatchString(cell) {
		if parts[2] == "" || !strings.Contains(parts[1], parts[2]) {
			return ungroup.Replace(parts[1]) + "." + parts[3], parts[2]
		}
	}
	if strings.Contains(cell, ",") {
		return strings.Replace(cell, ",", ".", 1), ","
	}
	return cell, "."
}

func (n notation) number(cell string) (float32, error) {
	text := typography.Replace(cell)
	plain, mark := withoutGroups(text)
	if eitherWay.MatchString(text) && (mark == "." && n.comma || mark == "," && (n.point || !n.comma)) {
		return 0, fmt.Errorf("%s may be %s or %s: write numbers with no thousands separators, and one decimal mark throughout",
			quote(cell), plain, ungroup.Replace(text))
	}
	value, err := strconv.ParseFloat(plain, 32)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s is too large for a 32-bit float", quote(cell))
	} else if err != nil {
		return 0, fmt.Errorf("%s is not a plain number", quote(cell))
	}
	return float32(value), nil
}

// parseBool also knows the words that spreadsheets use in some other languages.
func parseBool(cell string) (bool, error) {
	switch strings.ToLower(cell) {
	case "true", "1", "1.0", "1,0", "on", "yes", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "истина":
		return true, nil
	case "false", "0", "0.0", "0,0", "off", "no", "falsch", "faux", "falso", "onwaar", "ложь":
		return false, nil
	}
	return false, fmt.Errorf("%s is neither on nor off: write TRUE or FALSE, or 1 or 0", quote(cell))
}
