package ir

import "slices"

// An access to a list calls the runtime if the item is not in the dense part. Go then keeps
// its values in memory for the sake of that call, and jumps over it at each access.
// So an innermost loop gets a quick copy without such calls, which leaves for the same
// statement in the general copy when an item is missing, and is entered again at the next round:
//
//	for ; ; i++ {
//		for ; i <= n; i++ {
//			place := list.Place(i)
//			if !place.IsValid() {
//				goto general
//			}
//			sum += place.Item()
//		}
//		break
//	general:
//		sum += list.Must(i, "...")
//	}
//
// A function without loops gets one likewise. Its general copy is a function of its own, so that Go can inline the quick one.

const (
	// mostOptimised is how many nodes a function may grow to. At 5,000 of its own, Go stops inlining into it.
	mostOptimised = 2400
	// quickRoom is how many nodes a program may grow by, for the sake of its build time.
	quickRoom = 16000
)

// AddQuickPaths adds those copies, in a program whose Go nobody reads. It must follow [Program.Finish].
func (p *Program) AddQuickPaths() {
	q := &quickener{room: quickRoom}
	// Loops come first, as they gain most.
	for _, fn := range p.Funcs {
		q.size, q.changed = size(fn.Body...), false
		q.loopsIn(fn)
		(&Walker{Closures: true, Expr: func(e Expr) {
			if closure, ok := e.(*Closure); ok {
				q.loopsIn(closure.Func)
			}
		}}).Block(fn.Body)
		if q.changed {
			Tidy(fn)
		}
	}
	for _, fn := range p.Funcs {
		if general := q.function(fn); general != nil {
			Tidy(fn)
			Tidy(general)
			p.Funcs = append(p.Funcs, general)
		}
	}
	p.PropagateNeeds()
}

type quickener struct {
	room    int
	size    int // of the declared function at hand
	changed bool
}

func (q *quickener) loopsIn(fn *Func) {
	var visit func(*[]Stmt)
	visit = func(body *[]Stmt) {
		for i, s := range *body {
			Parts(s, func(*Expr) {}, visit)
			if loop, ok := s.(*For); ok && loop.Range == nil && isPlain(loop.Body) {
				(*body)[i] = q.loop(loop)
			}
		}
	}
	visit(&fn.Body)
}

func (q *quickener) loop(loop *For) Stmt {
	cond, body := loop.Cond, new(copier).block(loop.Body)
	if cond != nil && accessesList(cond) {
		cond, body = nil, slices.Insert(body, 0, Stmt(&If{Cond: &Unary{"!", new(copier).expr(cond)}, Then: []Stmt{&Jump{Word: "break"}}}))
	}
	(&Walker{Stmt: func(s Stmt) {
		if jump, ok := s.(*Jump); ok && jump.Label == loop.Label {
			jump.Label = nil
		}
	}}).Block(body)
	variables, quick, general := q.split(body, 1)
	if quick == nil {
		return loop
	}
	outer := &For{Init: loop.Init, Post: loop.Post}
	inner := &For{Cond: cond, Body: quick}
	if loop.Post != nil {
		inner.Post = new(copier).stmt(loop.Post).(*Assign)
	}
	outer.Body = slices.Concat([]Stmt{variables, inner, &Jump{Word: "break"}}, general)
	return outer
}

// function makes fn its quick copy, and returns the general one. That takes the number of the statement to start at.
func (q *quickener) function(fn *Func) *Func {
	if q.size = size(fn.Body...); fn.RunsOnce || len(fn.NamedResults) > 0 || !isPlain(fn.Body) {
		return nil
	}
	// With fewer accesses, Go may inline it as it is.
	variables, quick, general := q.split(new(copier).block(fn.Body), 2)
	if quick == nil {
		return nil
	}
	start, leave := &Var{Hint: "start", Type: Int}, &Label{"general"}
	var entries []Stmt
	eachBlock(&quick, func(block []Stmt) []Stmt {
		if len(block) == 0 {
			return block
		}
		exit, isJump := block[0].(*Jump)
		if !isJump {
			return block
		}
		number := &Lit{int64(len(entries))}
		entries = append(entries, &If{Cond: &Binary{Op: "==", X: start, Y: number}, Then: block})
		return []Stmt{&Assign{Targets: []Expr{start}, Values: []Expr{number}}, &Jump{exit.Word, leave}}
	})
	passed := slices.Concat([]*Var{start}, fn.Params, variables.Vars)
	rest := literalOf(&Func{Params: passed, Results: fn.Results, Body: append(entries, general...)})
	rest.Inlined, rest.IsCold, rest.Hint, rest.From, rest.Effects = false, true, fn.Hint+" in general", fn.From, fn.Effects
	var resume Stmt = &Return{Values: []Expr{&Call{Fun: rest, Args: asExprs(passed)}}}
	if len(fn.Results) == 0 {
		resume, quick = &Do{Call: &Call{Fun: rest, Args: asExprs(passed)}}, append(quick, &Return{})
	}
	fn.Body = []Stmt{&Declare{Vars: append(variables.Vars, start)}, &Block{Body: quick}, &Target{leave}, resume}
	return rest
}

// isPlain reports whether statements have no loops, labels or closures, and declare no
// variable that Go would move to the heap if it were declared outside the loop.
func isPlain(body []Stmt) bool {
	plain := true
	(&Walker{
		Stmt: func(s Stmt) {
			plain = plain && !is[*For](s) && !is[*Target](s)
			if declare, ok := s.(*Declare); ok {
				for _, v := range Assigned(s) {
					plain = plain && (v.Type.Kind != Pointer || !slices.ContainsFunc(declare.Values, mayAllocate))
				}
			}
		},
		Expr: func(e Expr) {
			plain = plain && !is[*Closure](e) && !isAddressOfLocal(e)
		},
	}).Block(body)
	return plain
}

func isAddressOfLocal(e Expr) bool {
	address, isUnary := e.(*Unary)
	return isUnary && address.Op == "&" && is[*Var](address.X) && !address.X.(*Var).InScript
}

func mayAllocate(e Expr) bool { return allocates(e) || calleeOf(e) != nil }

func accessesList(e Expr) (found bool) {
	(&Walker{Expr: func(e Expr) { found = found || listMethod(e) != nil }}).Walk(e)
	return found
}

// split returns the declaration of the variables of body, and its two copies. Those are nil if it has too few accesses.
func (q *quickener) split(body []Stmt, leastAccesses int) (variables *Declare, quick, general []Stmt) {
	variables = &Declare{}
	eachBlock(&body, func(block []Stmt) []Stmt {
		for i, s := range block {
			if declare, ok := s.(*Declare); ok {
				variables.Vars, block[i] = append(variables.Vars, Assigned(s)...), asAssignment(declare)
			}
		}
		return block
	})
	g := &guarder{exits: map[Stmt]*Label{}}
	quick = g.block(body)
	grown := size(quick...)
	if g.accesses < leastAccesses || grown > q.room || q.size+grown > mostOptimised {
		return nil, nil, nil
	}
	q.room, q.size, q.changed = q.room-grown, q.size+grown, true
	return variables, quick, flatten(body, g.exits)
}

// flatten puts each label before its statement, and turns the branches around those into jumps, as a goto cannot enter a block.
func flatten(body []Stmt, labels map[Stmt]*Label) (flat []Stmt) {
	for _, s := range body {
		if label := labels[s]; label != nil {
			flat = append(flat, &Target{label})
		}
		switch s := s.(type) {
		case *Block:
			flat = append(flat, flatten(s.Body, labels)...)
		case *If:
			then, otherwise := flatten(s.Then, labels), flatten(s.Else, labels)
			if !slices.ContainsFunc(then, is[*Target]) && !slices.ContainsFunc(otherwise, is[*Target]) {
				flat = append(flat, s)
				continue
			}
			second, end := &Label{"otherwise"}, &Label{"end"}
			flat = append(flat, &If{Cond: &Unary{"!", s.Cond}, Then: []Stmt{&Jump{"goto", second}}})
			flat = slices.Concat(flat, then, []Stmt{&Jump{"goto", end}, &Target{second}}, otherwise, []Stmt{&Target{end}})
		default:
			flat = append(flat, s)
		}
	}
	return flat
}
