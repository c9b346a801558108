package example

import (
	"slices"
	"strings"
	"testing"
)

func TestBlocksHaveOnlyTheNotesRightAbove(t *testing.T) {
	page := strings.ReplaceAll("<!-- host: far -->\ntext\n\n<!-- given: a = 1\nb = 2 -->\n<!-- gen: --dynamic -->\n~lua\n-- nav.lua\n~\n~sh\nls\n~\n~go\nf()\n~\n", "~", "```")
	blocks := Blocks(page)
	if len(blocks) != 2 || blocks[0].Line != 7 || blocks[1].Code != "f()\n" || len(blocks[1].Notes) != 0 {
		t.Fatalf("got %+v", blocks)
	}
	if notes := blocks[0].Notes; len(notes) != 2 || notes["given"] != "a = 1\nb = 2" || notes["gen"] != "--dynamic" {
		t.Errorf("got the notes %q", notes)
	}
	if name, _, _ := blocks[0].File(); name != "nav" {
		t.Errorf("got the name %q", name)
	}
}

func TestPackageImportsNoVariable(t *testing.T) {
	block := Block{Code: "path := nav.Plan()\nfmt.Println(path.Len())\n"}
	_, imported, err := block.Package(map[string]string{"fmt": "fmt", "path": "path", "nav": "m/nav", "os": "os"})
	if err != nil || !slices.Equal(imported, []string{"fmt", "nav"}) {
		t.Errorf("imports %v: %v", imported, err)
	}
}

func TestMisquoted(t *testing.T) {
	const source = "func A() int {\n\treturn  1\n}\nfunc B() {}\n"
	for code, want := range map[string]string{"func A() int\n\nfunc B()\n": "", "return 1\nreturn 2\n": "return 2", "func B()\nfunc A()\n": "func A()"} {
		if got, _ := (Block{Code: code}).Misquoted(source); got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}
