// Package rt is the runtime of the Go that gimbal generates from Lua. It
// imports only the standard library.
//
// # Offered to Go programs
//
// These names keep their meaning in every later release:
//
//   - The maths: [Vec2], [Vec3], [Quat], [Rotator] and the functions over them
//     and over numbers, and the Stormworks controller host.
//   - Errors: [Error], and ExitError and ErrBudget.
//   - The host API: Host, Option and the With functions, Value, Kind, Table,
//     NewTable, Func, ErrorValue, Userdata,
//     RawEqual, Nil, True, False, Bool, Int, Float and String.
//
// # For generated code only
//
// Every other name is exported only because generated code lives in another
// package, and may change with any release: State and all its methods, [Site],
// [Dialect], [Num], Cache, Code, Chunk, the As methods of Value, and whatever
// takes or returns one of those.
//
// The files named lua_*.go hold dynamic values and the standard library. They
// are left out of a generated copy of this package that does not need them.
package rt
