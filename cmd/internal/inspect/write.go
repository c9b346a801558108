package inspect

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

// WriteJSON writes the report as one object.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// WriteText writes a few tables for each file, leaving out those with no rows.
func (r *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	for i, file := range r.Files {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s (%s)\n", term.Line(file.File), term.Line(file.Profile))
		for _, c := range file.Controllers {
			fmt.Fprintf(out, "\n  %s\n", term.Line(c.heading()))
			c.channelTable().write(out)
			c.propertyTable().write(out)
		}
		tables := []table{file.helperTable(), file.unitTable(), file.rotationTable(), file.goTable()}
		for _, t := range tables {
			t.write(out)
		}
		if file.NotCompiled != "" {
			fmt.Fprintf(out, "\n  no Go: %s\n", term.Line(file.NotCompiled))
		} else if file.Controllers == nil && !slices.ContainsFunc(tables, func(t table) bool { return len(t) > 1 }) {
			fmt.Fprintln(out, "  no functions or rotations")
		}
	}
	return out.Flush()
}

// A table is a row of headings, then the others.
type table [][]string

func (t table) write(w io.Writer) {
	if len(t) == 1 {
		return
	}
	fmt.Fprintln(w)
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range t {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = term.Line(cell)
		}
		fmt.Fprintln(columns, "  "+strings.Join(cells, "\t"))
	}
	_ = columns.Flush() // w keeps any error for its own Flush
}

func (f *Function) row(text string) []string {
	return []string{strconv.Itoa(f.Line), cmp.Or(f.Name, "(unnamed)"), text}
}

func (f *File) helperTable() table {
	t := table{{"line", "helper", "what it does"}}
	for _, function := range f.Functions {
		if function.Helper != nil {
			t = append(t, function.row(function.Helper.Description))
		}
	}
	return t
}

func (f *File) unitTable() table {
	t := table{{"line", "function", "angles"}}
	for _, function := range f.Functions {
		var angles []string
		for _, param := range function.Parameters {
			if param.Unit != "" {
				angles = append(angles, param.Name+" in "+param.Unit)
			}
		}
		for i, result := range function.Results {
			if result.Unit != "" && len(function.Results) == 1 {
				angles = append(angles, "returns "+result.Unit)
			} else if result.Unit != "" {
				angles = append(angles, fmt.Sprintf("result %d in %s", i+1, result.Unit))
			}
		}
		if len(angles) > 0 {
			t = append(t, function.row(strings.Join(angles, ", ")))
		}
	}
	return t
}

func (f *File) rotationTable() table {
	t := table{{"line", "rotation", "order", "forward", "layout", "formula"}}
	for _, r := range f.Rotations {
		t = append(t, []string{strconv.Itoa(r.Line), cmp.Or(r.Maker, "(inline)"), r.Order, cmp.Or(r.Forward, "?"), cmp.Or(r.Layout, "-"), r.Formula})
	}
	return t
}

func (f *File) goTable() table {
	t := table{{"line", "function", "Go"}}
	for _, function := range f.Functions {
		if function.Go == nil {
			continue
		}
		lines := slices.Clone(function.Go.Signatures)
		if len(lines) == 0 {
			lines = append(lines, "none: nothing can call it")
		}
		for _, d := range function.Go.Dynamic {
			lines = append(lines, fmt.Sprintf("  %s is dynamic: %s (%s:%d)", d.Name, d.Reason, d.File, d.Line))
		}
		for i, line := range lines {
			if i == 0 {
				t = append(t, function.row(line))
			} else {
				t = append(t, []string{"", "", line})
			}
		}
	}
	return t
}
