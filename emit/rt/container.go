package rt

import "github.com/gimbal-lua/gimbal/emit/rt/typed"

// A List is a typed table with number keys. Its methods are at [typed.Array].
type List[T any] = typed.Array[T]

// A Map is a typed table with other keys, in the order of insertion. Its methods are at [typed.Map].
type Map[K comparable, V any] = typed.Map[K, V]
