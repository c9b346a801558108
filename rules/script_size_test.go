package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSizeCountsWhatIsRequired(t *testing.T) {
	const main = "-- profile: stormworks\nrequire('lib')\nfunction onTick() output.setNumber(1, step(1)) end\n"
	library := func(head string, lines int) string {
		return head + "function step(x)\n" + strings.Repeat("  x = x * 2 + 1\n", lines) + "return x end\n"
	}
	const section = "---@section step\n"
	for name, c := range map[string]struct{ library, want string }{
		"it fits":               {library("", 400), ""},
		"too long as it stands": {library("", 600), `want: script-size hint "with what it requires"`},
		"a build minifies it":   {library(section, 600), ""},
		"too long minified":     {library(section, 1300), `want: script-size warning "even minified"`},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for file, text := range map[string]string{"main.lua": strings.Replace(main, "stormworks\n", "stormworks "+c.want+"\n", 1), "lib.lua": c.library} {
				if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			lintCase(t, folder, "script-size").compare(t)
		})
	}
}
