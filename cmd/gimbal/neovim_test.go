package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// TestNeovim has a real editor open a file, get a finding, apply its fix and see it go.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("Neovim is not installed")
	}
	driver, err := filepath.Abs("testdata/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	script := filepath.Join(dir, "tür é.lua")
	// The emoji takes four bytes, two UTF-16 units and one character.
	if err := os.WriteFile(script, []byte(`s = "😀"; x, y = math.cos(1) math.sin(1)`+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "--clean", "-n", script, "-S", driver)
	nvim.Dir = dir
	nvim.Env = append(os.Environ(), "XDG_CACHE_HOME="+dir, "XDG_STATE_HOME="+dir, "XDG_DATA_HOME="+dir)
	if out, err := nvim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	got, err := os.ReadFile(script)
	if want := `s = "😀"; x, y = math.cos(1), math.sin(1)` + "\n"; err != nil || string(got) != want {
		t.Errorf("the saved file is %q (%v), want %q", got, err, want)
	}
}
