// Package infer proves the types of a whole program.
//
// It interprets the program on types until nothing changes. A [Type] is a set
// of scalar kinds with a set of tables and functions, each standing for what
// one constructor or function expression makes. A function that is made only
// once gets an [Instance] for each tuple of argument types, up to a bound.
// Locals are followed statement by statement; globals, captured locals and
// table fields are [Cell]s, which hold all that is ever stored in them.
//
// A table or closure that reaches code we cannot see escapes: from then on it
// counts as absent from every set, and its constructor yields a plain dynamic
// [Object], which flows wherever it did.
//
// Tables or functions that meet in one type need one representation, so they
// form a [Group]. Forming groups may make more of them escape, and the two
// steps alternate until both are stable.
//
// In a package, the Go program is a caller too: see host.go. What a program does
// while it loads may be replaced by its image: see restore.go.
//
// The work is counted in steps. Past the budget, and for a program that
// reflects on its own variables, the result is the trivial one: all dynamic.
package infer
