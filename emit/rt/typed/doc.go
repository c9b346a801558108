// Package typed holds the tables of typed code, which have Lua's behaviour and Go's types.
//
// This package is gimbal's own, and may change in any release.
package typed
