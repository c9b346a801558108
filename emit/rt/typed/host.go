package typed

import (
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// This file has what generated code needs to pass values between a host and a script.

// ListOf returns an Array that shares its items with a slice, until it grows.
func ListOf[T any](items []T) Array[T] { return Array[T]{items: slices.Clip(items)} }

// ListFrom returns an Array of converted items.
func ListFrom[T, U any](items []T, convert func(T) U) Array[U] {
	return Array[U]{items: Converted(items, convert)}
}

// Converted returns a slice of converted items.
func Converted[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Unfit ends the error for a list that the slice in a signature cannot stand for.
const Unfit = ", so a Go slice cannot stand for it"

// sequence returns the items of a list, or raises an error if it has other keys than 1 to n.
func (a *Array[T]) sequence() []T {
	if a.rest == nil && a.base == 0 {
		return a.items
	}
	items, hole := a.border()
	keys := 0
	for range a.All() {
		keys++
	}
	if hole > 0 || keys != len(items) {
		core.Fail("the list has other keys than 1 to n" + Unfit)
	}
	return items
}

// Items returns a copy of a list as a slice.
func Items[T any](a *Array[T]) []T { return slices.Clone(a.sequence()) }

// SliceOf is Items with a conversion.
func SliceOf[T, U any](a *Array[T], convert func(T) U) []U { return Converted(a.sequence(), convert) }

// CopyBack makes a slice show what a script has written to the list that it was given for it.
func CopyBack[T, U any](slice []U, a *Array[T], convert func(T) U) {
	items := a.sequence()
	if len(items) != len(slice) {
		core.Fail(core.Fault("the list has gone from " + core.FormatInt(int64(len(slice))) + " items to " + core.FormatInt(int64(len(items))) + Unfit))
	}
	for i, item := range items {
		slice[i] = convert(item)
	}
}

// AtLeast returns a slice, or raises an error if it is shorter than a script needs.
func AtLeast[T any](items []T, n int) []T {
	if len(items) < n {
		core.Fail(core.Fault("the list has " + core.FormatInt(int64(len(items))) + " of the " + core.FormatInt(int64(n)) + " items that are read" + Unfit))
	}
	return items
}

// SameSlice reports whether a host has passed one slice twice.
func SameSlice[T any](a, b []T) bool { return len(a) > 0 && len(a) == len(b) && &a[0] == &b[0] }

// MapOf returns a copy of a Map as a Go map.
func MapOf[K comparable, V, U any](m *Map[K, V], convert func(V) U) map[K]U {
	copied := map[K]U{}
	for key, v := range m.All() {
		copied[key] = convert(v)
	}
	return copied
}

// As converts between pointers to a class and to the parent that is all that it holds.
func As[To, From any](p *From) *To { return (*To)(unsafe.Pointer(p)) }

// Shown returns the number in an exported field: the script's own, unless the host has written another.
func Shown(shown float64, exact core.Num) core.Num {
	if exact.IsInt() && math.Float64bits(shown) == math.Float64bits(exact.Float()) {
		return exact
	}
	return core.FloatNum(shown)
}

// Owner returns the script that made an object.
func Owner[S any](script *S) *S {
	if script == nil {
		panic("this method needs the state of a Script, so its object must come from one and not from a literal")
	}
	return script
}

// Spares holds idle scripts for the functions that need the runtime but keep no state. It is safe for concurrent use.
type Spares[S any] struct{ idle sync.Pool }

// Take returns an idle script, or a new one.
func (s *Spares[S]) Take(make func() *S) *S {
	if script, ok := s.idle.Get().(*S); ok {
		return script
	}
	return make()
}

// Return ends the use of a script.
func (s *Spares[S]) Return(script *S) { s.idle.Put(script) }

// Joined returns the items of a long list, which is written in stretches.
func Joined[T any](stretches ...[]T) []T { return slices.Concat(stretches...) }
