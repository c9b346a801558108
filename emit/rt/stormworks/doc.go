// Package stormworks is the game's side of a Stormworks Lua block.
//
// This package is gimbal's own, and may change in any release.
package stormworks
