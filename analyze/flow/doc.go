// Package flow turns a program into a graph of values, which the convention
// rules share. It is gimbal's own, and may change.
//
// The graph comes from one symbolic run. The main chunk runs first, with the
// files that it requires; then each function that nothing has called runs as a
// root, on unknown parameters. Variables and table fields leave no trace: a
// read gives the very value that was written. A call of a Lua function is run
// in place, in a [Frame] of its own, so one helper yields separate values for
// each caller. Branches meet in a [Select].
//
// A value's Args are always older than it, so they never form a cycle. What
// goes round, from one tick or one round of a loop to the next, passes through
// the Held list of a [State], [Carried], [Field] or [Index] value.
//
// The run is neither sound nor complete. It has budgets, and ignores what
// unknown functions do to tables. It serves findings, never compilation.
package flow
