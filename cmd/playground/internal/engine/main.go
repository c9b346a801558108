//go:build js && wasm

// Engine is the program in the playground's workers. It gives JavaScript the function gimbalCall,
// and calls gimbalPrint with each line that a script prints.
package main

import (
	"runtime/debug"
	"syscall/js"

	"github.com/gimbal-lua/gimbal/cmd/playground/internal/service"
)

func main() {
	debug.SetGCPercent(300) // the collector has no thread of its own here
	s := &service.Service{Print: func(line string) { js.Global().Call("gimbalPrint", line) }}
	js.Global().Set("gimbalCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(s.Call(args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
