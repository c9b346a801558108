//go:build unix

package golden

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkLoader gives, for calls from a gopher-lua host, the speed of a compiled
// module as a multiple of the same module's when it is interpreted.
func BenchmarkLoader(b *testing.B) {
	folder := b.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "module", "host"), os.DirFS("testdata/loader")); err != nil {
		b.Fatal(err)
	}
	run := func(program string, args ...string) string {
		command := exec.Command(program, args...)
		command.Dir = filepath.Join(folder, "module", "host")
		output, err := command.CombinedOutput()
		if err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		return string(output)
	}
	run(buildGimbal(b), "gen", "--gopher-lua", "module.lua", "-o", "..")
	for line := range strings.Lines(run("go", "run", ".")) {
		var name string
		var speed, nanoseconds float64
		if _, err := fmt.Sscan(line, &name, &speed, &nanoseconds); err != nil {
			b.Fatalf("%v in %q", err, line)
		}
		b.Run(name, func(b *testing.B) {
			b.ReportMetric(nanoseconds, "ns/op")
			b.ReportMetric(speed, "x-interpreted")
		})
	}
}
