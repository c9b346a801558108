package core

import "fmt"

// An Opt is a T or nil. V is the zero T unless OK.
type Opt[T any] struct {
	V  T
	OK bool
}

// Some returns v as an Opt.
func Some[T any](v T) Opt[T] { return Opt[T]{v, true} }

// String returns "nil", or the value as fmt prints it.
func (o Opt[T]) String() string {
	if !o.OK {
		return "nil"
	}
	return fmt.Sprint(o.V)
}

// Or returns the value, or otherwise if there is none.
func (o Opt[T]) Or(otherwise T) T {
	if o.OK {
		return o.V
	}
	return otherwise
}

// Must returns the value, or raises f if there is none.
func (o Opt[T]) Must(f Fault) T {
	if !o.OK {
		panic(f)
	}
	return o.V
}

// NotNil returns p, or raises f if it is nil.
func NotNil[T any](p *T, f Fault) *T {
	if p == nil {
		panic(f)
	}
	return p
}

// MapOpt converts the value of o, if it has one.
func MapOpt[T, U any](o Opt[T], convert func(T) U) (converted Opt[U]) {
	if o.OK {
		return Opt[U]{convert(o.V), true}
	}
	return converted
}
