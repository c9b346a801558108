// Package core is what typed and dynamic code share: dialects, places in the
// source, faults, and Lua's numbers and strings without boxing.
//
// This package is gimbal's own, and may change in any release.
package core
