package glob

import (
	"path/filepath"
	"testing"
)

func TestGitignore(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		patterns, file string
		want           bool
	}{
		{"*.min.lua", "a/b/c.min.lua", true},
		{"/top.lua", "top.lua", true},
		{"/top.lua", "a/top.lua", false},
		{"a/b.lua", "x/a/b.lua", false},
		{"**/a/b.lua", "x/a/b.lua", true},
		{"out/", "src/out/a.lua", true},
		{"out.lua/", "out.lua", false},
		{"out/**\r\n!out/keep.lua\r\n", "out/keep.lua", false},
		{"out/**\r!out/keep.lua", "out/deep/drop.lua", true},
		{"#a.lua\n\n[\n", "#a.lua", false},
		{`\#a.lua`, "#a.lua", true},
		{"a.lua  ", "a.lua", true},
		{"{a,b}.lua", "a.lua", false},
		{"{a,b}.lua", "{a,b}.lua", true},
		{"[Oo]ld", "Old/a.lua", true},
	} {
		if got := Gitignore(dir, c.patterns).Covers(filepath.Join(dir, c.file)); got != c.want {
			t.Errorf("%q covers %s: got %v, want %v", c.patterns, c.file, got, c.want)
		}
	}
}

func TestEmptyListCoversNothing(t *testing.T) {
	if (List{}).Covers(filepath.Join(t.TempDir(), "a.lua")) {
		t.Error("the zero List covers a file")
	}
}

func TestListStaysInItsFolder(t *testing.T) {
	dir := t.TempDir()
	if Gitignore(filepath.Join(dir, "a"), "*.lua").Covers(filepath.Join(dir, "ab", "x.lua")) {
		t.Error("a list in a/ covers a file in ab/")
	}
}
