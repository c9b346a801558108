package sim

import (
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

func readText(text string) (Input, error) { return OpenInput("-", strings.NewReader(text)) }

func TestInputAsSpreadsheetsSaveIt(t *testing.T) {
	want := []rt.Composite{
		{Numbers: [32]float32{0: 0.5, 31: -1234.5}, Bools: [32]bool{1: true}},
		{Numbers: [32]float32{0: 1.125, 31: -1234.5}},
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
		"legacy encoding": "Essai \xe9t\xe9\n" + clean,
	} {
		if got, err := readText(text); err != nil || !slices.Equal(got.Rows, want) {
			t.Errorf("%s: got %v, %v", name, got.Rows, err)
		}
	}
	if got, err := readText("n1\n0,25\n"); err != nil || got.Rows[0].Numbers[0] != 0.25 {
		t.Errorf("a lone column with a decimal comma: got %v, %v", got.Rows, err)
	}
	if got, _ := readText("tick,n1,speed,\n1,2,3,\n"); !slices.Equal(got.Ignored, []string{"speed"}) {
		t.Errorf("the ignored columns are %q", got.Ignored)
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
		"tick,n1\n1,0\n60,1\n":           "input:3: column tick: 60 follows 1",
		"tick,n1\n1,4\nTotal,4\n":        `input:3: column tick: "Total" is not a plain number`,
		"n1\n\x1b[2J\n":                  `"\x1b[2J" is not a plain number`,
	} {
		if _, err := readText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
