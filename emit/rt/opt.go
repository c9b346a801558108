package rt

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// An Opt is a T or nil: V holds the value if OK is set.
type Opt[T any] = core.Opt[T]
