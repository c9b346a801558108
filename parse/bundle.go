package parse

import (
	"embed"
	"strings"
)

//go:embed *.go
var ownFiles embed.FS

// Bundle returns the source of this package by file name, for a generated runtime
// that holds the interpreter. It builds on the standard library alone.
func Bundle() map[string][]byte {
	files := map[string][]byte{}
	entries, _ := ownFiles.ReadDir(".") // nothing that is embedded can fail to be read
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == "bundle.go", name == "encoding.go", strings.HasSuffix(name, "_test.go"):
		default:
			files[name], _ = ownFiles.ReadFile(name)
		}
	}
	return files
}
