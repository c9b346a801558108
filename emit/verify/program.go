package verify

import (
	"embed"
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/verify/driver"
)

//go:embed driver/*.go
var driverSource embed.FS

// DriverFiles returns the source of the package "driver", by slash-separated
// path, for a module whose runtime has the given import path.
func DriverFiles(runtime string) map[string][]byte {
	files := map[string][]byte{}
	// Nothing in an embedded tree can fail to be read.
	entries, _ := driverSource.ReadDir("driver")
	for _, entry := range entries {
		if name := "driver/" + entry.Name(); !strings.HasSuffix(name, "_test.go") {
			source, _ := driverSource.ReadFile(name)
			files[name] = emit.Relocate(source, runtime)
		}
	}
	return files
}

// Serve returns the Go statement that makes a program the Go side of a [Trial].
// The file that holds it must import the driver, and the generated package under the given name.
func Serve(name string, compiled *emit.Package) string {
	var functions, types strings.Builder
	newScript, listed := "nil", map[string]bool{}
	for _, export := range exportsOf(compiled) {
		switch {
		case export.Receiver == "":
			fmt.Fprintf(&functions, "%q: %s.%[1]s, ", export.GoName, name)
		case export.IsMethod() && !listed[export.Receiver]:
			listed[export.Receiver] = true
			fmt.Fprintf(&types, "%q: (*%s.%[1]s)(nil), ", export.Receiver, name)
		}
	}
	if strings.Contains(string(compiled.Source), "\nfunc NewScript(") {
		newScript = name + ".NewScript"
	}
	return fmt.Sprintf("driver.Serve(driver.Package{Functions: map[string]any{%s}, Types: map[string]any{%s}, NewScript: %s})", &functions, &types, newScript)
}

func exportsOf(compiled *emit.Package) (exports []driver.Export) {
	for _, export := range compiled.Exports {
		exports = append(exports, driver.Export{
			GoName: export.GoName, Receiver: export.Receiver, Global: export.Global, Path: export.Path, Colon: export.Colon, Open: export.Open,
		})
	}
	return exports
}
