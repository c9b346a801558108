package native

import "fmt"

const mainSource = `package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"%[1]s/rt"
	"%[1]s/rt/stdlib"
	"%[1]s/script"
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
	stdlib.Main(%[2]q, func(options ...rt.Option) error {
		_, err := script.NewScript(options...)
		return err
	})
}
`

// Standalone returns a program that runs package script as the Lua interpreter
// would, with name as arg[0]. It owns its process, so it tunes the collector.
func Standalone(script []byte, name string) Files {
	return Files{"script/script.go": script, "main.go": fmt.Appendf(nil, mainSource, Module, name)}
}
