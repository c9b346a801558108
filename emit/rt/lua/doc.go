// Package lua is Lua's dynamic values and tables, and the state that runs a script:
// calls, operators, errors, coroutines and limits.
//
// This package is gimbal's own, and may change in any release.
package lua
