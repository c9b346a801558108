package sim

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

var testLegend = Legend{
	{Number: 1}: {Label: "Compass"}, {Number: 32}: {Label: "Depth (m)"}, {Number: 2, Bool: true}: {Label: "Lamp"},
	{Number: 3}: {Label: "Input"}, {Number: 4}: {Label: "Input"}, {Number: 1, Output: true}: {Label: "speed"},
}

func readText(text string) (Input, error) { return OpenInput("-", strings.NewReader(text), testLegend) }

func TestInputAsSpreadsheetsSaveIt(t *testing.T) {
	want := []Row{
		{1, rt.Composite{Numbers: [32]float32{0: 0.5, 31: -1234.5}, Bools: [32]bool{1: true}}},
		{2, rt.Composite{Numbers: [32]float32{0: 1.125, 31: -1234.5}}},
	}
	clean := "n1,n32,b2\n0.5,-1234.5,1\n1.125,-1234.5,0\n"
	for name, text := range map[string]string{
		"clean":           clean,
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"lone CR":         strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 and tabs": "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(clean, ",", "\t"), ""), "\x00") + "\x00",
		"German":          "sep=;\nn1;n32;b2\n0,5;-1.234,5;WAHR\n1,125;-1234,5;FALSCH\n",
		"French":          "n1;n32;b2;\n0,5;\u22121\u202f234,5;VRAI;\n1,125;-1234,5;FAUX;\n",
		"quoted commas":   "\"n1\",\"n32\",\"b2\"\n\"0,5\",\"-1234,5\",TRUE\n\"1,125\",\"-1234,5\",FALSE\n",
		"thousands":       "n1,n32,b2\n5E-01,\"-1,234.5\",true\n1.125,-1234.5,false",
		"title and gaps":  "Sea \"trial\" for n1, day 2,,\n\n,,\nn1,n32,b2\n,,\n0.5,-1234.5,1\n\n \n# calm\n1.125,-1234.5,0\n,,\n",
		"labels":          "Tick, B2, N1 (compass), n32: depth, note\n7, on, 0.5, -1234.5, \"go, go\"\n8, off, 1.125\n",
		"pins' labels":    "COMPASS,depth  (m), Lamp\n0.5,-1234.5,1\n1.125,,0\n",
		"legacy encoding": "Essai \xe9t\xe9\n" + clean,
	} {
		if got, err := readText(text); err != nil || !slices.Equal(got.Rows, want) {
			t.Errorf("%s: got %v, %v", name, got.Rows, err)
		}
	}
	if got, err := readText("n1\n0,25\n"); err != nil || got.Rows[0].Numbers[0] != 0.25 {
		t.Errorf("a lone column with a decimal comma: got %v, %v", got.Rows, err)
	}
	if got, _ := readText("tick,n1,speed,\n1,2,3,\n"); len(got.Notes) != 1 || !strings.HasSuffix(got.Notes[0], `ignored: "speed"`) {
		t.Errorf("the notes are %q", got.Notes)
	}
}

func TestInputTicks(t *testing.T) {
	for text, want := range map[string]struct{ rows, note string }{
		"n1,n2\n1,2\n,\n,\n3,\n,\n":   {rows: "1:1 4:3 "},
		"n1;n2\n;\n1;2\n ; \n\n3;4\n": {rows: "1:1 3:3 "},
		"n1\n1\n\"\"\n3\n":            {rows: "1:1 3:3 "},
		"n1\n1\n\n3\n":                {"1:1 2:3 ", "input:3: a line with no value is skipped"},
		"tick,n1\n1,5\n60,6\n,7\n":    {rows: "1:5 60:6 61:7 "},
		"tick,n1\n0,5\n,\n1,6\n9,\n":  {rows: "1:5 2:6 10:6 "},
		"n1,tick\n5,900\n6,910\n":     {"1:5 11:6 ", "tick 900, is tick 1 of the run"},
	} {
		input, err := readText(text)
		rows, notes := "", strings.Join(input.Notes, "\n")
		for _, row := range input.Rows {
			rows += fmt.Sprintf("%d:%v ", row.Tick, row.Numbers[0])
		}
		if err != nil || rows != want.rows || !strings.Contains(notes, want.note) || (notes == "") != (want.note == "") {
			t.Errorf("%q gives %q, %q and %v, want %q", text, rows, notes, err, want)
		}
	}
}

func TestInputErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "input: no line is a header",
		"PK\x03\x04\x14\x00\x00\x00\x08": "NUL bytes",
		"1,2\n3,4\n":                     "input: no line is a header",
		"title\nn1,n2\n":                 "input:2: there are no rows",
		"n1,n33\n1,2\n":                  `input:1: there is no channel "n33"`,
		"n1,N01\n1,2\n":                  `input:1: there are two columns for "N01"`,
		"title\n\nn1,b1\n\n5 m,1\n":      `input:5: column n1: "5 m" is not a plain number`,
		"n1,b1\n1,2\n":                   `input:2: column b1: "2" is neither on nor off`,
		"n1,n2\n0,5,1,5\n":               `input:2: "1" has no column in the header; if commas are decimal marks`,
		"n1,\n0,5\n":                     `input:2: "5" has no column in the header`,
		"n1,n2\n\"1,234\",0.5\n":         `input:2: column n1: "1,234" may be 1.234 or 1234`,
		"n1;n2\n1.234;0,5\n":             `input:2: column n1: "1.234" may be 1.234 or 1234`,
		"n1\n1\n#N/A\n":                  `input:3: column n1: "#N/A" is not a plain number`,
		"n1\n1.2.3\n":                    `input:2: column n1: "1.2.3" is not a plain number`,
		"n1\n1e39\n":                     `input:2: column n1: "1e39" is too large`,
		"n1,n2\n1,2\n\"3,4\n5,6\n":       "input:3: a quotation mark is not closed",
		"tick,n1\n60,0\n60,1\n":          "input:3: column tick: 60 follows 60, but ticks must go up",
		"tick,n1\n0,0\n0.5,1\n":          `input:3: column tick: "0.5" is not a whole number`,
		"tick,n1\n1,0\n1e30,1\n":         "input:3: there are more than 1000000 ticks",
		"n1,compass\n1,2\n":              `input:1: there are two columns for "compass"`,
		"Input\n1\n":                     `input:1: "Input" is the label of n3 and of n4`,
		"tick,n1\n1,4\nTotal,4\n":        `input:3: column tick: "Total" is not a plain number`,
		"n1\n\x1b[2J\n":                  `"\x1b[2J" is not a plain number`,
	} {
		if _, err := readText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
