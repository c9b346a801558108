// Package experiment runs pieces of a program, so that a finding can show an input on
// which it goes wrong, and a fix can be tried before it is offered. It is gimbal's own,
// and may change.
//
// A [Lab] is the runtime's interpreter with the program for its host. It never runs the
// program from the top. A name that a piece of code does not declare gets the one value
// that the program ever gives it, and a name that may change ends the run, so a result
// never rests on a guess. A run has a limit of steps and reaches nothing outside: there
// is no io, os, load or random.
//
// There are three ways to use it:
//
//   - [Lab.Call] calls one function. Package probe learns what helpers compute that way.
//   - A [Bench] runs any text as if it were written at some place, with a number for each
//     variable that it reads. A [Rewrite] puts an edit's two sides on one bench.
//   - [Loaded] first runs the top level of a library, which builds its classes as it loads.
package experiment
