package rt

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// An Opt is a T or nil: V holds the value if OK is set.
type Opt[T any] = core.Opt[T]

// A Num is an integer or a float, for a list in which the script can tell the two apart. Its Float method gives the value.
type Num = core.Num

// IntNum returns the integer i as a Num.
func IntNum(i int64) Num { return core.IntNum(i) }

// FloatNum returns the float f as a Num.
func FloatNum(f float64) Num { return core.FloatNum(f) }
