package sim

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Input is what a CSV file feeds to a controller.
type Input struct {
	Rows    []Row     // in order, from tick 1
	Columns []Channel // the channels that the file sets
	Notes   []string  // about what may not have been read as it was meant
}

// A Row holds from its tick until that of the next.
type Row struct {
	Tick int
	rt.Composite
}

// Ticks is the number of ticks up to the last row.
func (in Input) Ticks() int {
	if len(in.Rows) == 0 {
		return 0
	}
	return in.Rows[len(in.Rows)-1].Tick
}

// A column is a header cell's meaning.
type column struct {
	name     string
	isTick   bool
	channels []Channel // several if its label is ambiguous
}

// A channel's name may have a label after it, as in "n1 (compass)" or "n1: compass".
var channelName = regexp.MustCompile(`^([nb]) ?(\d+) *(?:[(\[:].*)?$`)

// A comment needs its space, since a spreadsheet's errors, like #N/A, start the same way.
var comment = regexp.MustCompile(`(?m)^# .*`)

// A namer tells the meaning of a header cell.
type namer func(cell string) column

func namerFor(legend Legend) namer {
	labelled := legend.inputsByLabel()
	return func(cell string) column {
		c, name := column{name: strings.TrimSpace(cell)}, folded(cell)
		if match := channelName.FindStringSubmatch(name); match != nil {
			number, _ := strconv.Atoi(match[2])
			c.channels = []Channel{{Bool: match[1] == "b", Number: number}}
		} else if c.isTick = name == "tick"; !c.isTick {
			c.channels = labelled[name]
		}
		return c
	}
}

// OpenInput reads a CSV file, or standard input for "-". The legend's labels may name its columns.
func OpenInput(path string, stdin io.Reader, legend Legend) (Input, error) {
	source, err := readSource(path, stdin)
	if err != nil {
		return Input{}, fmt.Errorf("%s: %w", path, err)
	}
	return readInput(source, namerFor(legend))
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
func readInput(source *parse.Source, named namer) (Input, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source.Display(source.Text))
	above, table, separator := findHeader(comment.ReplaceAllString(text, ""), named)
	if table == "" {
		return Input{}, fmt.Errorf("%s: no line is a header: name the columns n1 to n32 for numbers, and b1 to b32 for on/off", source.Path)
	}
	r := inputReader{table: table, records: newRecords(table, separator), notation: notationOf(table, separator), named: named}
	if err := r.read(); err != nil {
		return Input{}, fmt.Errorf("%s:%d: %w", source.Path, above+r.line, err)
	}
	if len(r.columns) == 1 && r.skippedLine > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf(`%s:%d: a line with no value is skipped; to hold the value for a tick, write "" there`, source.Path, above+r.skippedLine))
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
func findHeader(text string, named namer) (above int, table string, separator rune) {
	for line := range strings.Lines(text) {
		most := 0
		// A lone column has no separator, so there a comma is left to be a decimal mark.
		for _, candidate := range "\t,;|" {
			cells, _ := newRecords(line, candidate).Read()
			channels := len(slices.DeleteFunc(cells, func(cell string) bool { return named(cell).channels == nil }))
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
	table    string
	records  *csv.Reader
	notation notation
	named    namer
	columns  []column

	line        int     // of the record in hand, counted from the header
	rowLine     int     // of the last row
	skippedLine int     // the first that lies between two rows and is no tick
	emptyRows   int     // how many rows of empty cells have followed the last row
	tickZero    float64 // what the tick column would say before the run's first tick
}

func (r *inputReader) read() error {
	for {
		start := r.records.InputOffset()
		cells, err := r.records.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			r.line = fault.StartLine
			return errors.New("a quotation mark is not closed, or stands inside a cell")
		} else if err == io.EOF {
			break
		}
		r.line, _ = r.records.FieldPos(0)
		switch {
		case r.columns == nil:
			err = r.header(cells)
		case strings.TrimSpace(strings.Join(cells, "")) != "":
			err = r.row(cells)
		case len(cells) > 1 || strings.Contains(r.table[start:r.records.InputOffset()], `""`):
			r.emptyRows++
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
	var ignored []string
	for _, cell := range cells {
		c := r.named(cell)
		switch {
		case len(c.channels) > 1:
			return fmt.Errorf("%s is the label of %s and of %s: name the column by its channel", quote(c.name), c.channels[0].Name(), c.channels[1].Name())
		case c.channels != nil && (c.channels[0].Number < 1 || c.channels[0].Number > rt.Channels):
			return fmt.Errorf("there is no channel %s: they go from 1 to %d", quote(c.name), rt.Channels)
		case !c.isTick && c.channels == nil:
			if c.name != "" {
				ignored = append(ignored, c.name)
			}
		case slices.ContainsFunc(r.columns, c.repeats):
			return fmt.Errorf("there are two columns for %s", quote(c.name))
		}
		r.columns, r.Columns = append(r.columns, c), append(r.Columns, c.channels...)
	}
	if len(ignored) > 0 {
		r.Notes = append(r.Notes, "these columns are not channels, and are ignored: "+QuoteList(ignored))
	}
	return nil
}

func (c column) repeats(other column) bool {
	return c.isTick == other.isTick && slices.Equal(c.channels, other.channels)
}

func (r *inputReader) row(cells []string) error {
	row := Row{Tick: 1}
	if len(r.Rows) > 0 {
		row = r.Rows[len(r.Rows)-1] // an empty cell keeps its channel's value
		row.Tick += r.emptyRows + 1
		if r.skippedLine == 0 && r.line > r.rowLine+r.emptyRows+1 {
			r.skippedLine = r.rowLine + 1
		}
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
	if row.Tick > MostTicks {
		return fmt.Errorf("there are more than %d ticks", MostTicks)
	}
	r.Rows, r.rowLine, r.emptyRows = append(r.Rows, row), r.line, 0
	return nil
}

func (r *inputReader) store(row *Row, c column, cell string) (err error) {
	switch {
	case c.isTick:
		row.Tick, err = r.tickOf(cell)
	case c.channels == nil:
	case c.channels[0].Bool:
		row.Bools[c.channels[0].Number-1], err = parseBool(cell)
	default:
		row.Numbers[c.channels[0].Number-1], err = r.notation.number(cell)
	}
	return err
}

// tickOf counts a row's tick from the first row, since a log from the game may start anywhere.
func (r *inputReader) tickOf(cell string) (int, error) {
	number, err := r.notation.number(cell)
	stated := float64(number)
	switch {
	case err != nil:
		return 0, err
	case stated != math.Trunc(stated) || math.IsInf(stated, 0):
		return 0, fmt.Errorf("%s is not a whole number", quote(cell))
	case len(r.Rows) == 0:
		if r.tickZero = stated - 1; stated > 1 {
			r.Notes = append(r.Notes, fmt.Sprintf("the input's first row, tick %.0f, is tick 1 of the run; to start earlier, add a row for tick 1", stated))
		}
	case stated-r.tickZero <= float64(r.Ticks()):
		return 0, fmt.Errorf("%.0f follows %.0f, but ticks must go up", stated, r.tickZero+float64(r.Ticks()))
	}
	return int(min(stated-r.tickZero, MostTicks+1)), nil
}

// quote shows a cell in a message, cut short if it is long.
func quote(cell string) string { return fmt.Sprintf("%.40q", cell) }
