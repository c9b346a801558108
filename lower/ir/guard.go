package ir

import "slices"

// A guarder makes the quick copy of some statements. See quick.go.
type guarder struct {
	exits    map[Stmt]*Label // for the statements before which the quick copy may leave
	accesses int
	known    []*knownPlace // those in scope

	// For the statement at hand:
	exit   *Label
	guards []Stmt
}

// A knownPlace is a variable with the place of an item that is not missing.
type knownPlace struct {
	variable *Var
	found    Expr // the call that gave it
	spelling string
	isStale  bool
}

var (
	// placeType stands for any typed.Place. Go infers which.
	placeType = &Type{Kind: Library, Name: "Place"}

	optValue, optPresent = &Field{Hint: "V", Exact: true}, &Field{Hint: "OK", Exact: true}
)

// listMethod returns the method that e calls, if that reads or writes an item of a list.
func listMethod(e Expr) *Select {
	if call, ok := e.(*Call); ok {
		if selected, ok := call.Fun.(*Select); ok && selected.OnList {
			return selected
		}
	}
	return nil
}

func methodCall(x Expr, name string, effects Effects, args ...Expr) *Call {
	return &Call{Fun: &Select{X: x, Method: name}, Args: args, Effects: effects}
}

func (g *guarder) block(body []Stmt) (quick []Stmt) {
	outer := len(g.known)
	for _, s := range body {
		g.exit, g.guards = &Label{"general"}, nil
		copied := g.head(s)
		if quick = append(quick, g.guards...); len(g.guards) > 0 {
			g.exits[s] = g.exit
		}
		g.forget(copied)
		switch s := s.(type) {
		case *If:
			copied.(*If).Then = g.block(s.Then)
			copied.(*If).Else = g.block(s.Else)
		case *Block:
			copied.(*Block).Body = g.block(s.Body)
		}
		quick = append(quick, copied)
	}
	g.known = g.known[:outer]
	return quick
}

// head copies a statement without the statements in it, and guards its accesses.
func (g *guarder) head(s Stmt) Stmt {
	switch original := s.(type) {
	case *If:
		s = &If{Cond: original.Cond}
	case *Block:
		s = &Block{}
	}
	s = new(copier).stmt(s)
	// The guards come first, so nothing that is evaluated before an access may change its outcome.
	var effects Effects
	eachOperand(s, func(e *Expr) { effects |= EffectsOf(*e) })
	if effects&Writes != 0 {
		return s
	}
	eachOperand(s, func(e *Expr) { g.reads(e, false) })
	if do, ok := s.(*Do); ok && listMethod(do.Call) != nil {
		do.Call = g.store(do.Call)
	}
	return s
}

// eachOperand visits what a statement evaluates before it does its own work.
func eachOperand(s Stmt, visit func(*Expr)) {
	if do, ok := s.(*Do); ok {
		Operands(do.Call, visit)
	} else {
		Parts(s, visit, func(*[]Stmt) {})
	}
}

// reads replaces the reads of items within an expression, which may be one that is not always evaluated.
func (g *guarder) reads(e *Expr, isConditional bool) {
	if chain, ok := (*e).(*Binary); ok && (chain.Op == "&&" || chain.Op == "||") {
		g.reads(&chain.X, isConditional)
		g.reads(&chain.Y, true)
		return
	}
	Operands(*e, func(operand *Expr) { g.reads(operand, isConditional) })
	read := listMethod(*e)
	if read == nil {
		return
	}
	place := g.place(read, (*e).(*Call).Args[0], isConditional)
	switch {
	case place == nil:
	case read.Method == "Has":
		*e = &Lit{true}
	case read.Method == "Get" || read.Method == "GetNum":
		*e = &Call{Fun: &Name{Package: Rt, Name: "Some"}, Args: []Expr{methodCall(place, "Item", Reads)}}
	default:
		*e = methodCall(place, "Item", Reads)
	}
}

func (g *guarder) store(call *Call) *Call {
	write := listMethod(call)
	if !slices.Contains([]string{"Set", "SetNum", "Put", "PutNum"}, write.Method) {
		return call
	}
	key, item := call.Args[len(call.Args)-2], call.Args[len(call.Args)-1]
	isOptional := write.Method == "Put" || write.Method == "PutNum"
	if isOptional && EffectsOf(item).Observable() {
		return call
	}
	place := g.place(write, key, false)
	if place == nil {
		return call
	}
	if isOptional {
		g.leaveIf(&Unary{"!", &Select{X: item, Field: optPresent}})
		item = &Select{X: new(copier).expr(item), Field: optValue}
	}
	return methodCall(place, "Replace", Writes, item)
}

func (g *guarder) leaveIf(cond Expr) {
	g.guards = append(g.guards, &If{Cond: cond, Then: []Stmt{&Jump{"goto", g.exit}}})
}

// place returns the variable with the place that an access reaches, or nil if it cannot be found beforehand.
func (g *guarder) place(access *Select, key Expr, isConditional bool) *Var {
	found := Expr(methodCall(access.X, "Place", 0, key))
	if slices.Contains([]string{"GetNum", "MustNum", "SetNum", "PutNum"}, access.Method) {
		found = methodCall(access.X, "PlaceNum", 0, key)
	}
	var failures []Expr
	found = new(copier).expr(found)
	if withoutChecks(&found, isConditional, &failures); EffectsOf(found).Observable() || isConditional && !isHarmless(found) {
		return nil
	}
	g.accesses++
	spelling := Spell(found)
	for _, known := range g.known {
		if !known.isStale && known.spelling == spelling {
			return known.variable
		}
	}
	for _, failure := range failures {
		g.leaveIf(failure)
	}
	place := &Var{Hint: "place", Type: placeType}
	g.guards, g.known = append(g.guards, &Declare{Vars: []*Var{place}, Values: []Expr{found}}), append(g.known, &knownPlace{variable: place, found: found, spelling: spelling})
	g.leaveIf(&Unary{"!", methodCall(place, "IsValid", 0)}) // Go lays out the true side first, and looks through the negation
	return place
}

// withoutChecks takes the checks for nil out of an expression, and adds the conditions on which they fail.
// What a conditional one reaches through a pointer may have been checked by its condition, so that is checked too.
func withoutChecks(e *Expr, isConditional bool, failures *[]Expr) {
	Operands(*e, func(operand *Expr) { withoutChecks(operand, isConditional, failures) })
	isNil := func(x Expr) Expr { return &Binary{Op: "==", X: new(copier).expr(x), Y: &Lit{}} }
	switch x := (*e).(type) {
	case *Select:
		if t := typeOf(x.X); isConditional && t != nil && t.Kind == Pointer {
			*failures = append(*failures, isNil(x.X))
		}
	case *Call:
		if name, ok := x.Fun.(*Name); ok && name.Name == "NotNil" {
			*e, *failures = x.Args[0], append(*failures, isNil(x.Args[0]))
		} else if check, ok := x.Fun.(*Select); ok && check.Method == "Must" && len(x.Args) == 1 {
			*e = &Select{X: check.X, Field: optValue}
			*failures = append(*failures, &Unary{"!", &Select{X: new(copier).expr(check.X), Field: optPresent}})
		}
	}
}

// isHarmless reports whether e may be evaluated where the program would not have: it calls
// none of the script's functions, and reaches only through pointers that have been checked.
func isHarmless(e Expr) bool {
	harmless := true
	(&Walker{Expr: func(e Expr) {
		switch e := e.(type) {
		case *Func:
			harmless = false
		case *Call:
			harmless = harmless && e.Through == nil
		case *Select:
			call, isCall := e.X.(*Call)
			address, isUnary := e.X.(*Unary)
			harmless = harmless && (typeOf(e.X) != nil || isCall && isPlaceCall(call, "Item") || isUnary && address.Op == "&")
		}
	}}).Walk(e)
	return harmless
}

func isPlaceCall(call *Call, method string) bool {
	selected, ok := call.Fun.(*Select)
	return ok && selected.Method == method && typeOf(selected.X) == placeType
}

// forget marks the places that may be others once a statement of the quick copy has run, or its condition.
func (g *guarder) forget(s Stmt) {
	var spoilt Effects // what a key may no longer load or read
	movesItems := false
	eachOperand(s, func(e *Expr) { movesItems = movesItems || EffectsOf(*e)&Writes != 0 })
	switch s := s.(type) {
	case *Do:
		if isPlaceCall(s.Call, "Replace") {
			spoilt = Reads
		} else {
			movesItems = movesItems || own(s.Call)&Writes != 0
		}
	case *Assign:
		for _, target := range s.Targets {
			v, isVar := target.(*Var)
			_, isField := target.(*Select)
			switch {
			case isVar && (v.Shared || v.InScript):
				spoilt |= Reads
			case isField && EffectsOf(target)&Loads != 0:
				spoilt |= Loads | Reads
			case !isVar && target != nil:
				movesItems = true
			}
		}
	}
	assigned := Assigned(s)
	for _, known := range g.known {
		known.isStale = known.isStale || movesItems || EffectsOf(known.found)&spoilt != 0
		mentions([]Stmt{&Return{[]Expr{known.found}}}, func(v *Var) { known.isStale = known.isStale || slices.Contains(assigned, v) })
	}
}
