package ir

import "slices"

// This file finishes the structs that a host sees.

// ScriptType is the type of the package's Script.
var ScriptType = &Type{Kind: Pointer, Args: []*Type{{Kind: Basic, Name: "Script"}}}

// PublicTypes returns the types that a host can name or reach.
func (p *Program) PublicTypes() map[*Type]bool {
	public := map[*Type]bool{nil: true}
	var mark func(types ...*Type)
	mark = func(types ...*Type) {
		for _, t := range types {
			if public[t] {
				continue
			}
			public[t] = true
			mark(t.Args...)
			mark(t.Results...)
			for _, field := range t.Fields {
				if !field.Hidden {
					mark(field.Type)
				}
			}
		}
	}
	for _, fn := range p.Funcs {
		if fn.Exported {
			mark(typesOfVars(fn.Params)...)
			mark(fn.Results...)
		}
	}
	return public
}

// rewrite calls stmt on each statement, for those that replace it, and expr on the address of each expression after its operands.
func (p *Program) rewrite(stmt func(Stmt) []Stmt, expr func(*Expr)) {
	var operand func(*Expr)
	var block func(*[]Stmt)
	operand = func(e *Expr) {
		if closure, ok := (*e).(*Closure); ok {
			block(&closure.Func.Body)
		}
		Operands(*e, operand)
		expr(e)
	}
	block = func(body *[]Stmt) {
		var rewritten []Stmt
		for _, s := range *body {
			rewritten = append(rewritten, stmt(s)...)
		}
		for _, s := range rewritten {
			Parts(s, operand, block)
		}
		*body = rewritten
	}
	for _, fn := range p.Funcs {
		block(&fn.Body)
	}
}

// A shownNumber is an exported field that may hold an integer or a float, where the script can tell which.
// The host sees a float64. The script keeps the exact number beside it, which holds until the host writes another.
type shownNumber struct {
	exact    *Field
	get, set *Func
}

func (p *Program) showNumbers() {
	shown, completers := map[*Field]shownNumber{}, map[*Type]*Func{}
	var added []*Func
	public := p.PublicTypes()
	for _, t := range p.Types {
		object := &Var{Hint: "v", Type: t}
		complete := &Func{Hint: "shown", Receiver: true, Params: []*Var{object}, Results: []*Type{t}}
		for _, field := range t.Fields {
			if public[t] && field.Type == Num && !field.Hidden {
				shown[field] = showNumber(t, field)
				asFloat := &Call{Fun: &Select{X: &Select{X: object, Field: shown[field].exact}, Method: "Float"}}
				complete.Body = append(complete.Body, &Assign{Targets: []Expr{&Select{X: object, Field: field}}, Values: []Expr{asFloat}})
				added = append(added, shown[field].get, shown[field].set)
			}
		}
		if complete.Body != nil {
			complete.Body, completers[t] = append(complete.Body, &Return{Values: []Expr{object}}), complete
			added = append(added, complete)
		}
	}
	if len(shown) > 0 {
		p.rewrite(func(s Stmt) []Stmt { return setShown(s, shown) }, func(e *Expr) { *e = useShown(*e, shown, completers) })
		p.Funcs = append(p.Funcs, added...)
	}
}

func showNumber(t *Type, field *Field) shownNumber {
	exact := &Field{Hint: "exact " + field.Hint, Type: Num, Hidden: true}
	field.Type, t.Fields = Float64, append(t.Fields, exact)
	accessor := func(hint string) (fn *Func, both []Expr) {
		object := &Var{Hint: "v", Type: &Type{Kind: Pointer, Args: []*Type{t}}}
		return &Func{Hint: hint, Receiver: true, Params: []*Var{object}},
			[]Expr{&Select{X: object, Field: field, Shared: true}, &Select{X: object, Field: exact, Shared: true}}
	}
	get, both := accessor("get " + field.Hint)
	get.Results, get.Body = []*Type{Num}, []Stmt{&Return{Values: []Expr{&Call{Fun: &Name{Package: Rt, Name: "Shown"}, Args: both}}}}
	set, both := accessor("set " + field.Hint)
	n := &Var{Hint: "n", Type: Num}
	set.Params, set.Body = append(set.Params, n), []Stmt{&Assign{Targets: both, Values: []Expr{&Call{Fun: &Select{X: n, Method: "Float"}}, n}}}
	return shownNumber{exact, get, set}
}

func addressOf(field *Select) Expr {
	if field.Shared {
		return field.X
	}
	return &Unary{Op: "&", X: field.X}
}

func setShown(s Stmt, shown map[*Field]shownNumber) (stmts []Stmt) {
	setter := func(target Expr) *Func {
		if field, ok := target.(*Select); ok {
			return shown[field.Field].set
		}
		return nil
	}
	assign, ok := s.(*Assign)
	if !ok || !slices.ContainsFunc(assign.Targets, func(target Expr) bool { return setter(target) != nil }) {
		return []Stmt{s}
	}
	values, rest := assign.Values, &Assign{}
	if len(assign.Targets) > 1 {
		first := &Declare{Values: values}
		values, stmts = nil, []Stmt{first}
		for _, target := range assign.Targets {
			v := &Var{Hint: "next", Type: typeOf(target)}
			if field, ok := target.(*Select); ok {
				v.Hint = field.Field.Hint
			}
			if setter(target) != nil {
				v.Type = Num
			} else if target == nil {
				v = nil
			}
			first.Vars, values = append(first.Vars, v), append(values, v)
		}
	}
	for i, target := range assign.Targets {
		if set := setter(target); set != nil {
			stmts = append(stmts, &Do{Call: &Call{Fun: set, Args: []Expr{addressOf(target.(*Select)), values[i]}, Effects: Writes}})
		} else if target != nil {
			rest.Targets, rest.Values = append(rest.Targets, target), append(rest.Values, values[i])
		}
	}
	if rest.Targets != nil {
		stmts = append(stmts, rest)
	}
	return stmts
}

func useShown(e Expr, shown map[*Field]shownNumber, completers map[*Type]*Func) Expr {
	switch e := e.(type) {
	case *Select:
		if number := shown[e.Field]; number.get != nil && e.Shared {
			return &Call{Fun: number.get, Args: []Expr{e.X}, Effects: Reads}
		} else if number.get != nil {
			return &Select{X: e.X, Field: number.exact}
		}
	case *Call:
		// The float is there to be had.
		if asFloat, ok := e.Fun.(*Select); ok && asFloat.Method == "Float" {
			if get, ok := asFloat.X.(*Call); ok {
				for field, number := range shown {
					if get.Fun == number.get {
						return &Select{X: get.Args[0], Field: field, Shared: true}
					}
				}
			}
		}
	case *Composite:
		isCompleted := false
		for i, field := range e.Fields {
			if number := shown[field]; number.exact != nil {
				e.Fields[i], isCompleted = number.exact, true
			}
		}
		if isCompleted {
			return &Call{Fun: completers[e.Type], Args: []Expr{e}}
		}
	case *Unary:
		if _, isCall := e.X.(*Call); isCall && e.Op == "&" {
			return &Call{Fun: &Name{Package: Rt, Name: "New"}, Args: []Expr{e.X}}
		}
	}
	return e
}

// structOf returns the struct that has a receiver's fields.
func structOf(receiver *Var) *Type {
	t := receiver.Type
	if t.Kind == Pointer {
		t = t.Args[0]
	}
	for len(t.Fields) == 1 && t.Fields[0].Embedded {
		t = t.Fields[0].Type
	}
	return t
}

// bindObjects gives each object whose methods need the script's state a pointer to the Script that made it.
func (p *Program) bindObjects() {
	owners := map[*Type]*Field{}
	before := map[*Func]Effects{}
	for _, fn := range p.Funcs {
		before[fn] = fn.Effects
	}
	for {
		added := map[*Type]*Field{}
		for _, fn := range p.Funcs {
			if !fn.Receiver || fn.Effects&UsesState == 0 || fn.Owner != nil {
				continue
			}
			t, object := structOf(fn.Params[0]), fn.Params[0]
			if owners[t] == nil {
				owners[t] = &Field{Hint: "script", Type: ScriptType, Hidden: true}
				t.Fields, added[t] = append(t.Fields, owners[t]), owners[t]
			}
			// A method that only passes it on to the objects that it makes can do without.
			if fn.Owner = (&Select{X: object, Field: owners[t]}); before[fn]&(UsesState|UsesRuntime) != 0 {
				fn.Owner = &Call{Fun: &Name{Package: Rt, Name: "Owner"}, Args: []Expr{fn.Owner}}
			}
		}
		if len(added) == 0 {
			return
		}
		p.giveOwners(added)
		p.PropagateNeeds()
	}
}

func (p *Program) giveOwners(owners map[*Type]*Field) {
	give := func(made *Composite) {
		if owner := owners[made.Type]; owner != nil && !slices.Contains(made.Fields, owner) {
			made.Fields, made.Values = append(made.Fields, owner), append(made.Values, &Script{})
		}
	}
	giveStored := func(s Stmt) []Stmt {
		if is[*Declare](s) || is[*Assign](s) {
			Parts(s, func(e *Expr) {
				if made, ok := (*e).(*Composite); ok {
					give(made)
				}
			}, nil)
		}
		return []Stmt{s}
	}
	p.rewrite(giveStored, func(e *Expr) {
		// An empty struct is a result that nothing reads, unless it is stored or its address is taken.
		if made, ok := (*e).(*Composite); ok && len(made.Fields) > 0 {
			give(made)
		} else if address, ok := (*e).(*Unary); ok {
			if made, ok := address.X.(*Composite); ok {
				give(made)
			}
		}
	})
	for _, static := range p.Fields {
		if owner := owners[static.Type]; owner != nil {
			p.Setup.Body = append(p.Setup.Body, &Assign{Targets: []Expr{&Select{X: static, Field: owner}}, Values: []Expr{&Script{}}})
		}
	}
}
