// Package analyze finds the programs in a folder of Lua, and the basic facts
// about each: its engine, modules, globals, aliases and constants.
//
// A [Workspace] reads files and groups them into projects. A [Program] is one
// entry script with what it requires; globals belong to it, because a folder
// often holds many unrelated programs. The sub-packages add deeper facts, each
// computed when first asked for and kept with [Memo].
//
// This package is gimbal's own, and may change in any release.
package analyze
