// Package maths is Lua's arithmetic, the elementary functions and the geometric
// types, with the same bits on every architecture. Package rt offers them to users.
//
// This package is gimbal's own, and may change in any release.
package maths
