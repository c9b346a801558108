package ir

import "testing"

func largest(p *Program) (most int) {
	for _, fn := range p.Funcs {
		most = max(most, size(fn.Body...))
	}
	return most
}

func TestALongChunkIsTakenApart(t *testing.T) {
	total := &Var{Hint: "total", Type: Float64}
	main := &Func{Hint: "main", RunsOnce: true, Results: []*Type{Float64}, Body: []Stmt{&Declare{Vars: []*Var{total}, Values: []Expr{&Lit{1.0}}}}}
	for range 5 * mostNodes {
		main.Body = append(main.Body, &Assign{Targets: []Expr{total}, Values: []Expr{&Binary{Op: "+", X: total, Y: total}}})
	}
	main.Body = append(main.Body, &Return{[]Expr{total}})
	p := &Program{Funcs: []*Func{main}}
	if p.outline(); largest(p) > 3*mostNodes {
		t.Errorf("a function of %d nodes is left", largest(p))
	}
	for _, part := range p.Funcs[1:] {
		if len(part.Params) != 1 || part.Params[0].Type.Kind != Pointer || len(freeVariables(part.Body)) != 1 || freeVariables(part.Body)[0] != part.Params[0] {
			t.Fatalf("%s does not reach the variable through one pointer", part.Hint)
		}
	}
}

func TestRowsBecomeDataOnlyIfAlike(t *testing.T) {
	row := func(box string, value any) Expr {
		return &Call{Fun: &Name{Package: Rt, Name: "List"}, Args: []Expr{
			&Call{Fun: &Name{Package: Rt, Name: box}, Args: []Expr{&Lit{value}}},
			&Call{Fun: &Name{Package: Rt, Name: "String"}, Args: []Expr{&Lit{"same"}}},
		}}
	}
	if asData([]Expr{row("Int", int64(1)), row("Float", 2.0)}, Value) != nil {
		t.Error("an integer and a float share a column")
	}
	data, isData := asData([]Expr{row("Int", int64(1)), row("Int", int64(2))}, Value).(*Call)
	if !isData {
		t.Fatal("rows that differ in one integer are not data")
	}
	rows := data.Args[0].(*Composite).Values
	if second := rows[1].(*Composite).Values; len(rows) != 2 || len(second) != 1 || !Equal(second[0], &Lit{int64(2)}) {
		t.Errorf("the data is %s", Spell(data.Args[0]))
	}
}

func TestALargeProgramInlinesOnlyInLoops(t *testing.T) {
	get := func() (*Select, Stmt) {
		operation := &Select{X: &Runtime{}, Method: "Get"}
		return operation, &Do{Call: &Call{Fun: operation}}
	}
	hot, inLoop := get()
	cold, outside := get()
	fn := &Func{Body: []Stmt{outside, &For{Body: []Stmt{inLoop}}}}
	p := &Program{Funcs: []*Func{fn}}
	if p.compact(); cold.Method != "Get" {
		t.Errorf("a small program calls %s", cold.Method)
	}
	for range mostInlined {
		_, more := get()
		fn.Body = append(fn.Body, more)
	}
	if p.compact(); hot.Method != "Get" || cold.Method != "GetApart" {
		t.Errorf("the loop calls %s, and the rest %s", hot.Method, cold.Method)
	}
}
