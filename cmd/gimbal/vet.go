package main

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/gimbal-lua/gimbal/cmd/analyzer"
)

// isVetCall reports whether go vet is running this program as its -vettool.
func isVetCall(args []string) bool {
	if len(args) == 1 && (args[0] == "-V=full" || args[0] == "-flags") {
		return true
	}
	last := len(args) - 1
	return last >= 0 && strings.HasSuffix(args[last], ".cfg") &&
		!slices.ContainsFunc(args[:last], func(arg string) bool { return !strings.HasPrefix(arg, "-") })
}

func runAsVetTool(args []string) {
	if args[0] != "-V=full" {
		unitchecker.Main(analyzer.Analyzer)
	}
	// go vet caches results, fixes included, by this answer and the Go files. It
	// would miss an edit to a Lua file, and "go vet -fix" would then overwrite
	// that edit. A new answer each time keeps the cache out of it.
	fmt.Printf("gimbal version devel buildID=%s\n", rand.Text())
}
