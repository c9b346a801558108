// Package kinds finds what kinds of value an expression may have: nil, a
// boolean, a number, one of the script's tables, one of the engine's objects.
//
// Nothing is worked out until it is asked for. A question follows the
// expression back through variables, fields, modules and results, for a bounded
// number of steps. Whatever it cannot see, such as a parameter, may be anything,
// so a check that acts only when every kind is wrong has no false alarm.
//
// It is gimbal's own, and may change in any release.
package kinds

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Value is what is known of an expression.
type Value struct {
	Set
	// Fractional says that a number is measured or divided, and so is seldom whole.
	Fractional bool
	Class      *profile.Class // of one of the host's objects
	// Origin is the expression that makes the value, or one of them.
	Origin analyze.Ref
	// Own is set if the value is always the table that Origin constructs.
	Own bool
	// Prototype is the table in which its methods are looked up, if that is known.
	Prototype analyze.Ref
}

var unknown = Value{Set: Any}

// Facts answers questions about one program.
type Facts struct {
	program *analyze.Program

	locals    map[*parse.Variable]*Value
	globals   map[*analyze.Write]*Value // by the first assignment
	assigned  map[parse.Expr]*Value     // by the target
	results   map[*parse.Function]*Value
	callbacks map[*parse.File]map[*parse.Function]*profile.Callback
	fillings  map[parse.Expr]filling // of each table constructor; nil until it is asked for

	stepsLeft int
	// pending holds the variables and functions that are being worked out, innermost last.
	pending []any
	// leansOn is the outermost of them on which the answer so far depends.
	leansOn int
}

// Of returns the facts of a program.
func Of(program *analyze.Program) *Facts {
	return analyze.Memo(program, func(program *analyze.Program) *Facts {
		return &Facts{
			program: program, locals: map[*parse.Variable]*Value{}, globals: map[*analyze.Write]*Value{},
			assigned: map[parse.Expr]*Value{}, results: map[*parse.Function]*Value{},
			callbacks: map[*parse.File]map[*parse.Function]*profile.Callback{},
		}
	})
}

// mostSteps bounds one question, so that all of them take time in proportion to the program.
const mostSteps = 200

// Value returns what is known of an expression's first value.
func (f *Facts) Value(file *parse.File, e parse.Expr) Value {
	f.stepsLeft = mostSteps
	if v := f.value(file, e); v.Set != 0 {
		return v
	}
	return unknown // it never gets a value, as when a call always raises
}

func (f *Facts) value(file *parse.File, e parse.Expr) Value {
	if f.stepsLeft--; f.stepsLeft < 0 {
		return unknown
	}
	e = parse.Unparen(e)
	made := func(s Set) Value { return Value{Set: s, Origin: analyze.Ref{File: file, Expr: e}} }
	switch e := e.(type) {
	case *parse.Nil:
		return made(Nil)
	case *parse.Bool:
		if e.Value {
			return made(True)
		}
		return made(False)
	case *parse.Number:
		if e.Foreign {
			return unknown
		}
		v := made(Float)
		if v.Fractional = e.Float != math.Floor(e.Float); e.IsInt {
			v.Set = Integer
		}
		return v
	case *parse.String, *parse.Interpolation:
		return made(String)
	case *parse.Function:
		return made(Function)
	case *parse.Table:
		v := made(Table)
		v.Own = true
		return v
	case *parse.Name:
		return f.name(file, e)
	case *parse.Index:
		return f.field(file, e)
	case *parse.Call:
		return f.call(file, e)
	case *parse.Unary:
		return f.unary(file, e)
	case *parse.Binary:
		return f.binary(file, e)
	case *parse.IfExpr:
		return either(f.value(file, e.Then), f.value(file, e.Else))
	}
	return unknown
}

// either joins two values. What tells which table or object it is survives a join with nil.
func either(a, b Value) Value {
	switch {
	case a.Set.Only(Nil) || a.Set == 0:
		b.Set |= a.Set
		if b.Origin.Expr == nil {
			b.Origin = a.Origin
		}
		return b
	case b.Set.Only(Nil) || b.Set == 0:
		a.Set |= b.Set
		return a
	}
	joined := Value{Set: a.Set | b.Set, Fractional: a.Fractional || b.Fractional, Origin: a.Origin}
	if b.Fractional && !a.Fractional {
		joined.Origin = b.Origin
	}
	joined.Own = a.Own && b.Own && a.Origin == b.Origin
	if a.Class == b.Class {
		joined.Class = a.Class
	}
	if a.Prototype == b.Prototype {
		joined.Prototype = a.Prototype
	}
	return joined
}

// solve works out a variable or a function's result once. Within a cycle, as
// in n = n + 1, it counts as having no value yet, and what leans on that is not kept.
func solve[K comparable](f *Facts, known map[K]*Value, key K, compute func() Value) Value {
	if v, ok := known[key]; ok {
		return *v
	}
	depth := len(f.pending)
	for i, other := range f.pending {
		if other == any(key) {
			f.leansOn = min(f.leansOn, i)
			return Value{}
		}
	}
	outer := f.leansOn
	f.pending, f.leansOn = append(f.pending, key), depth
	v := compute()
	// A result that was cut short would make findings depend on the order of the questions.
	if f.leansOn >= depth && f.stepsLeft >= 0 {
		known[key] = kept(v)
	}
	f.pending, f.leansOn = f.pending[:depth], min(outer, f.leansOn)
	return v
}

// kept shares the commonest answer.
func kept(v Value) *Value {
	if v == unknown {
		return &unknown
	}
	return new(v)
}
