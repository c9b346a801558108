package golden

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

const listUser = `package main

import "github.com/gimbal-lua/gimbal/emit/rt/typed"

func main() { _ = new(typed.Array[float64]) }
`

// Typed code is several times slower if Go calls these, and each is close to its limit.
func TestGoInlinesListAccesses(t *testing.T) {
	source := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(source, []byte(listUser), 0o666); err != nil {
		t.Fatal(err)
	}
	log, err := exec.Command("go", "build", "-gcflags=-m", "-o", os.DevNull, source).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	for _, method := range []string{"Get", "At", "Has", "Must", "Set", "Put", "Extend", "Append", "Len", "GetNum", "MustNum", "SetNum"} {
		if !regexp.MustCompile(`can inline typed\.\(\*Array\[go\.shape\.float64\]\)\.` + method + `\n`).Match(log) {
			t.Errorf("Go does not inline %s", method)
		}
	}
}
