package analyzer_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/gimbal-lua/gimbal/cmd/analyzer"
)

func TestLiterals(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), analyzer.Analyzer, "host")
}

// silent drops analysistest's complaints, as it reads no expectations from Lua files.
type silent struct{}

func (silent) Errorf(string, ...any) {}

func TestFixIsInTheFilesOwnBytes(t *testing.T) {
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	dir, cleanup, err := analysistest.WriteFiles(map[string]string{
		"p/p.go":  "package p\n",
		"p/a.lua": utf16("-- é\r\nx, y = math.cos(1) math.sin(1)\r\n"),
	})
	if err != nil {
		t.Fatal(err)
	}
	defer cleanup()
	results := analysistest.Run(silent{}, dir, analyzer.Analyzer, "p")
	if len(results) != 1 || len(results[0].Diagnostics) != 1 {
		t.Fatalf("want one diagnostic, got %+v", results)
	}
	edit := results[0].Diagnostics[0].SuggestedFixes[0].TextEdits[0]
	at := results[0].Pass.Fset.Position(edit.Pos)
	data, err := os.ReadFile(filepath.Join(dir, "src/p/a.lua"))
	if err != nil {
		t.Fatal(err)
	}
	got := string(data[:at.Offset]) + string(edit.NewText) + string(data[at.Offset:])
	if want := utf16("-- é\r\nx, y = math.cos(1), math.sin(1)\r\n"); got != want || at.Line != 2 {
		t.Errorf("the fix on line %d gives %q, want %q", at.Line, got, want)
	}
}
