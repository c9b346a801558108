package ir

import (
	"slices"
	"strings"
	"testing"
)

func TestCheckAcceptsASoundProgram(t *testing.T) {
	if err := sample().Check(); err != nil {
		t.Error(err)
	}
}

func TestCheckFindsEachFault(t *testing.T) {
	p := sample()
	drop, x := p.Funcs[0], p.Funcs[0].Params[0]
	sound := drop.Body
	loop, done := sound[0].(*For), sound[1].(*Target).Label
	counter := loop.Init.Vars[0]
	discard := func(e Expr) Stmt { return &Assign{Targets: []Expr{nil}, Values: []Expr{e}} }
	for want, fault := range map[string]Stmt{
		"i is used outside its scope":          discard(counter),
		"i is assigned outside its scope":      &Assign{Targets: []Expr{counter}, Values: []Expr{&Lit{int64(0)}}},
		"dropped is used outside its scope":    &Do{Call: &Call{Fun: &Func{Hint: "dropped"}}},
		"x is declared twice":                  &Declare{Vars: []*Var{x}},
		"y has no type":                        &Declare{Vars: []*Var{{Hint: "y"}}},
		"break has nowhere to go":              &Jump{Word: "break"},
		"continue rounds has nowhere to go":    &For{Body: []Stmt{&Jump{"continue", loop.Label}}},
		"goto done has nowhere to go":          discard(&Closure{&Func{Body: []Stmt{&Jump{"goto", done}}}}),
		"return has 0 values for 1 places":     &Return{},
		"drop(x, x) has 2 values for 1 places": &Do{Call: &Call{Fun: drop, Args: []Expr{x, x}}},
		"puts body in a place for float64":     &Assign{Targets: []Expr{x}, Values: []Expr{&Call{Fun: drop, Args: []Expr{x}}}},
		"puts float64 in a place for bool":     &If{Cond: x},
		"has operands of two types":            discard(&Binary{Op: "<", X: x, Y: &Convert{Int64, x}}),
		"Go may fuse":                          discard(&Binary{Op: "+", X: x, Y: &Binary{Op: "*", X: x, Y: x}}),
		"has a field of another type":          discard(&Composite{Type: p.Types[0], Fields: []*Field{{Hint: "w"}}, Values: []Expr{x}}),
		"either a field or a method":           discard(&Select{X: x}),
		"cache[1] is past":                     discard(&Cache{1}),
		"an operand is missing":                discard(&Unary{Op: "-"}),
	} {
		drop.Body = slices.Insert(slices.Clone(sound), 1, fault)
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want only %q", err, want)
		}
	}
}
