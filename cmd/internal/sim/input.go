package sim

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Input is what a CSV file feeds to a controller.
type Input struct {
	Rows    []rt.Composite // one for each tick
	Ignored []string       // the names of the columns that are not channels
}

// A column is a header cell's meaning.
type column struct {
	name    string
	kind    byte // 'n', 'b', 't' for the tick, or 0
	channel int  // from 1
}

// A channel's name may have a label after it, as in "n1 (compass)" or "n1: compass".
var channelName = regexp.MustCompile(`^([nb]) ?(\d+) *(?:[(\[:].*)?$`)

// A comment needs its space, since a spreadsheet's errors, like #N/A, start the same way.
var comment = regexp.MustCompile(`(?m)^# .*`)

func columnNamed(cell string) column {
	c := column{name: strings.TrimSpace(cell)}
	lower := strings.Join(strings.Fields(strings.ToLower(cell)), " ")
	if match := channelName.FindStringSubmatch(lower); match != nil {
		c.kind = match[1][0]
		c.channel, _ = strconv.Atoi(match[2])
	} else if lower == "tick" {
		c.kind = 't'
	}
	return c
}

func (c column) isChannel() bool { return c.kind == 'n' || c.kind == 'b' }

// OpenInput reads a CSV file, or standard input for "-".
func OpenInput(path string, stdin io.Reader) (Input, error) {
	source, err := readSource(path, stdin)
	if err != nil {
		// The decoder is the one for scripts.
		return Input{}, fmt.Errorf("%s: %s", path, strings.Replace(err.Error(), "Lua source", "CSV: export the sheet as CSV", 1))
	}
	return readInput(source)
}

func readSource(path string, stdin io.Reader) (*parse.Source, error) {
	if path != "-" {
		return parse.ReadSource(path)
	}
	data, err := io.ReadAll(io.LimitReader(stdin, parse.MaxLuaSize+1))
	if err != nil {
		return nil, err
	}
	return parse.NewSource("standard input", data)
}

// readInput reads a table as a spreadsheet may have saved it. Errors start with the place.
func readInput(source *parse.Source) (Input, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source.Display(source.Text))
	above, table, separator := findHeader(comment.ReplaceAllString(text, ""))
	if table == "" {
		return Input{}, fmt.Errorf("%s: no line is a header: name the columns n1 to n32 for numbers, and b1 to b32 for on/off", source.Path)
	}
	r := inputReader{records: newRecords(table, separator), notation: notationOf(table, separator)}
	if err := r.read(); err != nil {
		return Input{}, fmt.Errorf("%s:%d: %w", source.Path, above+r.line, err)
	}
	return r.Input, nil
}

func newRecords(text string, separator rune) *csv.Reader {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.ReuseRecord = separator, -1, true
	records.TrimLeadingSpace = separator != '\t'
	return records
}

// mostTitleLines is how far down a header is looked for.
const mostTitleLines = 1000

// findHeader returns the text from the first line that names a channel, with the
// number of lines above it and the separator that gives it the most channels.
func findHeader(text string) (above int, table string, separator rune) {
	for line := range strings.Lines(text) {
		most := 0
		// A lone column has no separator, so there a comma is left to be a decimal mark.
		for _, candidate := range "\t,;|" {
			cells, _ := newRecords(line, candidate).Read()
			channels := len(slices.DeleteFunc(cells, func(cell string) bool { return !columnNamed(cell).isChannel() }))
			if channels > most {
				most, separator = channels, candidate
			}
		}
		if most > 0 {
			return above, text, separator
		}
		if above, text = above+1, text[len(line):]; above > mostTitleLines {
			break
		}
	}
	return 0, "", 0
}

type inputReader struct {
	Input
	records  *csv.Reader
	notation notation
	columns  []column
	line     int // of the record in hand, counted from the header
	tick     float32
}

func (r *inputReader) read() error {
	for {
		cells, err := r.records.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			r.line = fault.StartLine
			return errors.New("a quotation mark is not closed, or stands inside a cell")
		} else if err == io.EOF {
			break
		}
		r.line, _ = r.records.FieldPos(0)
		if r.columns == nil {
			err = r.header(cells)
		} else if strings.TrimSpace(strings.Join(cells, "")) != "" {
			err = r.row(cells)
		}
		if err != nil {
			return err
		}
	}
	if len(r.Rows) == 0 {
		return errors.New("there are no rows below the header")
	}
	return nil
}

func (r *inputReader) header(cells []string) error {
	seen := map[column]bool{}
	for _, cell := range cells {
		c := columnNamed(cell)
		identity := column{kind: c.kind, channel: c.channel}
		switch {
		case c.isChannel() && (c.channel < 1 || c.channel > rt.Channels):
			return fmt.Errorf("there is no channel %s: they go from 1 to %d", quote(c.name), rt.Channels)
		case c.kind != 0 && seen[identity]:
			return fmt.Errorf("there are two columns for %s", quote(c.name))
		case c.kind == 0 && c.name != "":
			r.Ignored = append(r.Ignored, c.name)
		}
		seen[identity], r.columns = true, append(r.columns, c)
	}
	return nil
}

func (r *inputReader) row(cells []string) error {
	if len(r.Rows) == MostTicks {
		return fmt.Errorf("there are more than %d rows", MostTicks)
	}
	var row rt.Composite
	if len(r.Rows) > 0 {
		row = r.Rows[len(r.Rows)-1] // an empty cell keeps its channel's value
	}
	for i, cell := range cells {
		switch cell = strings.TrimSpace(cell); {
		case cell == "":
		case i >= len(r.columns) || r.columns[i].name == "" && i > 0 && r.records.Comma == ',':
			return fmt.Errorf("%s has no column in the header; if commas are decimal marks, separate the cells with semicolons", quote(cell))
		default:
			if err := r.store(&row, r.columns[i], cell); err != nil {
				return fmt.Errorf("column %s: %w", r.columns[i].name, err)
			}
		}
	}
	r.Rows = append(r.Rows, row)
	return nil
}

func (r *inputReader) store(row *rt.Composite, c column, cell string) (err error) {
	switch c.kind {
	case 'n':
		row.Numbers[c.channel-1], err = r.notation.number(cell)
	case 'b':
		row.Bools[c.channel-1], err = parseBool(cell)
	case 't':
		previous := r.tick
		if r.tick, err = r.notation.number(cell); err == nil && len(r.Rows) > 0 && r.tick != previous+1 {
			err = fmt.Errorf("%v follows %v, but each tick needs a row", r.tick, previous)
		}
	}
	return err
}

// quote shows a cell in a message, cut short if it is long.
func quote(cell string) string { return fmt.Sprintf("%.40q", cell) }
