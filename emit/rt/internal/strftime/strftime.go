// Package strftime formats a time as C99's strftime does in the C locale.
package strftime

import (
	"strconv"
	"strings"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
)

// layouts holds the conversions that Go's time package has.
var layouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'c': "Mon Jan _2 15:04:05 2006",
	'd': "02", 'D': "01/02/06", 'x': "01/02/06", 'e': "_2", 'F': "2006-01-02", 'H': "15", 'I': "03",
	'j': "002", 'm': "01", 'M': "04", 'p': "PM", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05",
	'T': "15:04:05", 'X': "15:04:05", 'y': "06", 'z': "-0700", 'Z': "MST", 'n': "\n", 't': "\t", '%': "%",
}

// Format returns t in the given format. Conversions that C does not have stay as
// they are, and invalid is then the format from the first of them on.
func Format(format string, t time.Time) (text, invalid string) {
	var buf []byte
	for {
		percent := strings.IndexByte(format, '%')
		if percent < 0 {
			return string(append(buf, format...)), invalid
		}
		buf, format = append(buf, format[:percent]...), format[percent:]
		letter, length := conversion(format)
		if more, ok := appendConversion(buf, letter, t); ok {
			buf, format = more, format[length:]
			continue
		}
		if invalid == "" {
			invalid = format
		}
		buf, format = append(buf, '%'), format[1:]
	}
}

// conversion reads past a % and any modifier, which changes nothing in this locale.
func conversion(format string) (letter byte, length int) {
	switch {
	case len(format) < 2:
		return 0, 1
	case len(format) > 2 && format[1] == 'E' && strings.IndexByte("cCxXyY", format[2]) >= 0,
		len(format) > 2 && format[1] == 'O' && strings.IndexByte("deHImMSuUVwWy", format[2]) >= 0:
		return format[2], 3
	}
	return format[1], 2
}

func appendConversion(buf []byte, letter byte, t time.Time) ([]byte, bool) {
	if layout, ok := layouts[letter]; ok {
		return t.AppendFormat(buf, layout), true
	}
	isoYear, isoWeek := t.ISOWeek()
	sinceSunday := int(t.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	if n, ok := map[byte]int{'G': isoYear, 'u': sinceMonday + 1, 'w': sinceSunday, 'Y': t.Year()}[letter]; ok {
		return strconv.AppendInt(buf, int64(n), 10), true
	}
	n, ok := map[byte]int{
		'C': t.Year() / 100, 'g': isoYear % 100, 'V': isoWeek,
		'U': (t.YearDay() + 6 - sinceSunday) / 7, 'W': (t.YearDay() + 6 - sinceMonday) / 7,
	}[letter]
	return numeral.Spec{Precision: 2, Verb: 'd'}.AppendInt(buf, int64(n)), ok
}
