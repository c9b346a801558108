// Package interp runs Lua from its syntax tree, with no Go toolchain.
//
// At its first call, a function is compiled to a tree of Go closures, one for
// each statement and for most expressions. They do their work through the same
// values, operators and library as generated Go, so that Lua's meaning is
// defined once, and interpreted and compiled functions call each other freely.
//
// What makes it quick:
//   - A call's locals are slots of a frame on the Go stack. Only a local that an
//     inner function uses lives on the heap, in a cell to which its slot points.
//   - A local or a constant is an operand, which its user reads in line.
//   - A condition gives a Go bool, and a statement gives the function's results
//     or a signal in their place, so neither passes through memory.
//   - Each closure captures one pointer, as Go loads all captured variables on entry.
//   - A small function that makes a closure is marked go:noinline, as Go inlines
//     nothing into the copy of a closure that inlining has made.
//
// A [Machine] can also run one function, expression or list of statements
// without the code around it, and lets its caller supply and watch the value of
// any expression. The linter's experiments rest on that.
//
// This package is gimbal's own, and may change in any release.
package interp
