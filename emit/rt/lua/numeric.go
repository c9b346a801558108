package lua

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// Numeric returns the result of arithmetic that typed code takes for a number, or raises an error if a metamethod gave something else.
func Numeric(at core.Site, v Value) Value {
	if !v.IsNumber() {
		core.Raise(at, "an operator gave a "+v.TypeName()+" value where the Go has a number; generate with --dynamic to allow that")
	}
	return v
}
