// Package parse turns the bytes of a file into syntax trees.
//
// A [Source] is a decoded file. It holds one [Script] if it is Lua, and any
// number if it is Stormworks XML or a PICO-8 cart. [Parse] gives a script's
// [File]: a tree with byte offsets and comments, in which every local name is
// already bound to its [Variable]. Binding belongs here because Lua's own
// compiler rejects programs on its account (a jump into a local's scope, an
// assignment to a constant, too many locals).
//
// Parsing never fails: errors are listed in the file, and the tree holds what
// could be read around them. Trees are read-only, so goroutines may share them.
//
// This package is gimbal's own, and may change in any release.
package parse
