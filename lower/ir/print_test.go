package ir

import "testing"

// sample returns a sound program with a node of nearly every sort.
func sample() *Program {
	var types Types
	height := &Field{Hint: "height", Type: Float64}
	body := types.Intern(Type{Kind: Struct, Name: "body", Fields: []*Field{height}})
	gravity := &Const{Hint: "gravity", Value: &Lit{9.0}}
	total := &Var{Hint: "total", Type: Float64, InScript: true}
	x, inner, i := &Var{Hint: "x", Type: Float64}, &Var{Hint: "x", Type: Float64}, &Var{Hint: "i", Type: Int64}
	rounds, done := &Label{"rounds"}, &Label{"done"}
	drop := &Func{Hint: "drop", Exported: true, Params: []*Var{x}, Results: []*Type{body}, Body: []Stmt{
		&For{
			Label: rounds,
			Init:  &Declare{Vars: []*Var{i}, Values: []Expr{&Lit{int64(1)}}},
			Cond:  &Binary{Op: "<", X: i, Y: &Lit{int64(3)}},
			Post:  &Assign{Targets: []Expr{i}, Values: []Expr{&Binary{Op: "+", X: i, Y: &Lit{int64(1)}}}},
			Body: []Stmt{
				&Declare{Vars: []*Var{inner}, Values: []Expr{&Convert{Float64, i}}},
				&If{
					Cond: &Binary{Op: ">", X: inner, Y: x},
					Then: []Stmt{&Jump{"goto", done}}, Else: []Stmt{&Jump{"continue", rounds}},
				},
			},
		},
		&Target{done},
		&Do{Defer: true, Call: &Call{Fun: &Closure{&Func{Body: []Stmt{&Assign{Targets: []Expr{total}, Values: []Expr{x}}}}}}},
		&Do{Call: &Call{Fun: &Select{X: &Runtime{}, Method: "Get"}, Args: []Expr{&Name{Package: Rt, Name: "Nil"}, &Lit{"k"}, &Cache{0}}}},
		&Return{[]Expr{&Composite{Type: body, Fields: []*Field{height}, Values: []Expr{
			&Binary{Op: "-", X: &Unary{"-", x}, Y: &Binary{Op: "*", X: x, Y: gravity, Rounded: true}},
		}}}},
	}}
	return &Program{Constants: []*Const{gravity}, Types: types.Named, Fields: []*Var{total}, Caches: 1, Funcs: []*Func{drop}}
}

func TestPrint(t *testing.T) {
	const want = `const gravity = 9.0
type body struct{height float64}
field s.total float64
export func drop(x float64) (body) {
	rounds: for var i int64 = 1; (i < 3); i = (i + 1) {
		var x'2 float64 = float64(i)
		if (x'2 > x) {
			goto done
		} else {
			continue rounds
		}
	}
	done:
	defer func() {
		s.total = x
	}()
	runtime.Get(rt.Nil, "k", cache[0])
	return body{height: ((-x) - rounded(x * gravity))}
}
`
	if got := sample().String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
