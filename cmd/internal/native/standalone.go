package native

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/emit"
)

const mainSource = `package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"%[1]s/rt"
	"%[1]s/rt/stdlib"
	"%[1]s/script"%[3]s
)

// ballast is never touched, so it takes no memory. It makes the collector wait
// for that much more garbage while the heap is small.
var ballast []byte

func main() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1) // a script has one thread
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
		ballast = make([]byte, 8<<20)
	}
	stdlib.Main(%[2]q, func(options ...rt.Option) error {%[4]s
		_, err := script.NewScript(options...)
		return err
	})
}
`

const generalCall = `
		if !stdlib.AssumptionsHold(%q, %t, %#v) {
			_, err := general.NewScript(options...)
			return err
		}`

// Standalone returns a program that runs package script as the Lua interpreter
// would, with name as arg[0]. It owns its process, so it tunes the collector.
// If the script makes assumptions, package general is the same without them, and runs when they do not hold.
func Standalone(script, general *emit.Package, name string) Files {
	files, imports, call := Files{"script/script.go": script.Source}, "", ""
	if general != nil {
		files["general/script.go"], imports = general.Source, "\n\t\""+Module+`/general"`
		call = fmt.Sprintf(generalCall, name, script.Assumptions.WholeArguments, script.Assumptions.Files)
	}
	files["main.go"] = fmt.Appendf(nil, mainSource, Module, name, imports, call)
	return files
}
