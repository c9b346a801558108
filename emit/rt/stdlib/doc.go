// Package stdlib is Lua's standard library, in every dialect.
//
// This package is gimbal's own, and may change in any release.
package stdlib
