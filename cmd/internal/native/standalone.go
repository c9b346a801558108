package native

import "fmt"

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
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
		ballast = make([]byte, 8<<20)
	}
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1) // a script has one thread
	}
	stdlib.Main(%[2]q, func(options ...rt.Option) error {%[4]s
		_, err := script.NewScript(options...)
		return err
	})
}
`

const (
	generalImport = `
	"` + Module + `/general"
	"` + Runtime + `/core"`
	// The dialects with integers all read numerals alike.
	generalCall = `
		if !core.Lua54.AreWhole(append([]string{%q}, os.Args[1:]...)) {
			_, err := general.NewScript(options...)
			return err
		}`
)

// Standalone returns a program that runs package script as the Lua interpreter
// would, with name as arg[0]. It owns its process, so it tunes the collector.
// If there is a package general, that runs instead when an argument is a number but no small integer.
func Standalone(script, general []byte, name string) Files {
	files, imports, call := Files{"script/script.go": script}, "", ""
	if general != nil {
		files["general/script.go"], imports, call = general, generalImport, fmt.Sprintf(generalCall, name)
	}
	files["main.go"] = fmt.Appendf(nil, mainSource, Module, name, imports, call)
	return files
}
