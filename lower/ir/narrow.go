package ir

import (
	"math"
	"math/bits"
	"slices"
	"strings"
)

// In a dialect without integers, a counter or a hash is a float, which is converted at each
// use as a key or as bits. NarrowFloats finds the variables and results that only ever
// hold whole numbers which a float has exactly, and makes them int64s.

const (
	// exactBits is the most that a narrowed number may have. From 2^51 on, rt.Word is no longer its low bits.
	exactBits = 50
	// A counter that moves by at most leastStride would take days of nothing but counting to pass counterBits.
	counterBits, leastStride = 49, 2
	// convertedBits bounds a length, a position, and a result of the libraries bit and bit32.
	convertedBits = 44
	notWhole      = exactBits + 1
)

type narrower struct {
	bits   map[any]int // by *Var, and by *Func for its one result; absent for those that stay floats
	stores []store
	fn     *Func
}

type store struct {
	place any
	value Expr
}

// NarrowFloats is for a program whose Go nobody reads. It must follow [Program.Finish].
func (p *Program) NarrowFloats() {
	n, calls := &narrower{bits: map[any]int{}}, p.callGraph()
	for _, v := range p.Fields {
		n.consider(v, v.Type)
	}
	for _, fn := range p.Funcs {
		if calls.isValue[fn] || fn.Exported {
			continue
		}
		for _, param := range fn.Params {
			n.consider(param, param.Type)
		}
		if len(fn.Results) == 1 {
			n.consider(fn, fn.Results[0])
		}
	}
	for _, fn := range p.Funcs {
		n.survey(fn)
	}
	n.solve()
	for _, fn := range p.Funcs {
		n.function(fn)
	}
	for place := range n.bits {
		if v, isVar := place.(*Var); isVar {
			v.Type = Int64
		} else {
			place.(*Func).Results = []*Type{Int64}
		}
	}
}

func (n *narrower) consider(place any, t *Type) {
	if _, seen := n.bits[place]; t == Float64 && !seen {
		n.bits[place] = 0
	}
}

func (n *narrower) survey(fn *Func) {
	(&Walker{Stmt: func(s Stmt) {
		if loop, ok := s.(*For); ok && loop.Init != nil && loop.Range == nil {
			n.surveyStores(fn, loop.Init)
		}
		if loop, ok := s.(*For); ok && loop.Post != nil {
			n.surveyStores(fn, loop.Post)
		}
		n.surveyStores(fn, s)
	}, Expr: func(e Expr) {
		switch e := e.(type) {
		case *Closure:
			n.survey(e.Func)
		case *Unary:
			if e.Op == "&" {
				n.stores = append(n.stores, store{place: e.X})
			}
		case *Call:
			for i := 0; calleeOf(e) != nil && i < len(e.Args); i++ {
				n.stores = append(n.stores, store{calleeOf(e).Params[i], e.Args[i]})
			}
		}
	}}).Block(fn.Body)
}

func (n *narrower) surveyStores(fn *Func, s Stmt) {
	if is[*Declare](s) {
		for _, v := range Assigned(s) {
			n.consider(v, v.Type)
		}
	}
	places, values := storesOf(fn, s)
	for i := 0; len(values) > 0 && i < len(places); i++ {
		if len(values) == len(places) {
			n.stores = append(n.stores, store{places[i], values[i]})
		} else {
			n.stores = append(n.stores, store{place: places[i]})
		}
	}
}

// storesOf returns where a statement of fn puts its values.
func storesOf(fn *Func, s Stmt) (places []any, values []Expr) {
	switch s := s.(type) {
	case *Declare:
		for _, v := range s.Vars {
			places = append(places, v)
		}
		return places, s.Values
	case *Assign:
		for _, target := range s.Targets {
			places = append(places, target)
		}
		return places, s.Values
	case *Return:
		return slices.Repeat([]any{fn}, len(s.Values)), s.Values
	}
	return nil, nil
}

func (n *narrower) solve() {
	const mostRounds = 200 // a longer chain of assignments is not worth the time
	for range mostRounds {
		grew := false
		for _, s := range n.stores {
			if before, isWhole := n.bits[s.place]; isWhole {
				switch after := n.bitsOf(s.value); {
				case after > exactBits:
					delete(n.bits, s.place)
					grew = true
				case after > before:
					n.bits[s.place], grew = after, true
				}
			}
		}
		if !grew {
			return
		}
	}
	clear(n.bits)
}

// wholeConstant returns the value of a constant that is a whole number, and not -0.
func wholeConstant(e Expr) (int64, bool) {
	if named, ok := e.(*Const); ok {
		e = named.Value
	}
	if constant, ok := e.(*Lit); ok {
		f, isFloat := constant.Value.(float64)
		return int64(f), isFloat && math.Abs(f) < 1<<exactBits && math.Float64bits(float64(int64(f))) == math.Float64bits(f)
	}
	return 0, false
}

func isRuntimeCall(e Expr, name string) bool {
	call, isCall := e.(*Call)
	if !isCall {
		return false
	}
	called, isName := call.Fun.(*Name)
	return isName && called.Package == Rt && called.Name == name
}

// bitsOf bounds the magnitude of a float that is whole, and is above exactBits for anything else.
func (n *narrower) bitsOf(e Expr) int {
	if value, isWhole := wholeConstant(e); isWhole {
		return bits.Len64(uint64(max(value, -value)))
	}
	var place any = e
	switch e := e.(type) {
	case *Convert:
		if call, isCall := e.X.(*Call); e.Type == Float64 && !(isCall && call.Effects&Writes != 0) { // as math.random does
			return convertedBits
		}
	case *Call:
		if isRuntimeCall(e, "Signed") {
			return 32
		}
		place = calleeOf(e)
	case *Binary:
		return n.resultBits(e)
	}
	if count, isWhole := n.bits[place]; isWhole {
		return count
	}
	return notWhole
}

func (n *narrower) resultBits(e *Binary) int {
	if e.Op != "+" && e.Op != "-" && e.Op != "*" {
		return notWhole
	}
	x, y := n.bitsOf(e.X), n.bitsOf(e.Y)
	left, _ := wholeConstant(e.X)
	right, isConstant := wholeConstant(e.Y)
	switch {
	case e.Op == "*" && (left > 0 || right > 0): // any other product may be -0
		return x + y
	case e.Op == "*":
		return notWhole
	case isConstant && max(right, -right) <= leastStride:
		return max(x, counterBits)
	}
	return max(x, y) + 1
}

func (n *narrower) isWhole(e Expr) bool { return n.bitsOf(e) <= exactBits }

func (n *narrower) isNarrowed(place any) bool {
	_, isWhole := n.bits[place]
	return isWhole
}

func (n *narrower) function(fn *Func) {
	outer := n.fn
	n.fn = fn
	n.block(&fn.Body)
	n.fn = outer
}

func (n *narrower) block(body *[]Stmt) {
	for _, s := range *body {
		n.statement(s)
	}
}

func (n *narrower) statement(s Stmt) {
	if loop, ok := s.(*For); ok {
		if loop.Init != nil {
			n.statement(loop.Init)
		}
		if loop.Post != nil {
			n.statement(loop.Post)
		}
		loop.Cond, loop.Range = n.rewrite(loop.Cond), n.rewrite(loop.Range)
		n.block(&loop.Body)
		return
	}
	if do, ok := s.(*Do); ok {
		do.Call = n.call(do.Call)
		return
	}
	places, values := storesOf(n.fn, s)
	var narrowed []Expr
	for i, value := range values {
		if narrowed = append(narrowed, nil); n.isNarrowed(places[i]) {
			narrowed[i], values[i] = n.integer(value), nil
		}
	}
	Parts(s, func(e *Expr) { *e = n.rewrite(*e) }, n.block)
	for i, value := range narrowed {
		if value != nil {
			values[i] = value
		}
	}
}

// integer returns a whole float as an int64.
func (n *narrower) integer(e Expr) Expr {
	if value, isWhole := wholeConstant(e); isWhole {
		return &Lit{value}
	}
	switch e := e.(type) {
	case *Convert:
		return &Convert{Int64, n.rewrite(e.X)}
	case *Binary:
		return &Binary{Op: e.Op, X: n.integer(e.X), Y: n.integer(e.Y)}
	case *Call:
		if isRuntimeCall(e, "Signed") {
			return &Call{Fun: &Name{Package: Rt, Name: "SignedInt"}, Args: []Expr{n.rewrite(e.Args[0])}}
		}
		return n.call(e)
	}
	return e
}

// rewrite returns an expression of the same type, and leaves e as it is.
func (n *narrower) rewrite(e Expr) Expr {
	switch x := e.(type) {
	case nil:
		return nil
	case *Var:
		if n.isNarrowed(x) {
			return &Convert{Float64, x}
		}
	case *Closure:
		n.function(x.Func)
	case *Binary:
		if typeOf(x) == Bool && n.isWhole(x.X) && n.isWhole(x.Y) {
			return &Binary{Op: x.Op, X: n.integer(x.X), Y: n.integer(x.Y)}
		}
	case *Convert:
		if x.Type == Int64 && n.isWhole(x.X) {
			return n.integer(x.X)
		}
	case *Call:
		switch {
		case isRuntimeCall(x, "Word") && n.isWhole(x.Args[0]):
			return &Call{Fun: &Name{Package: Rt, Name: "LowWord"}, Args: []Expr{n.integer(x.Args[0])}}
		case isRuntimeCall(x, "Truncate") && n.isWhole(x.Args[0]):
			return &Convert{Int64, n.integer(x.Args[0])}
		case n.isNarrowed(calleeOf(x)):
			return &Convert{Float64, n.call(x)}
		}
		return n.call(x)
	}
	e = copyOf(e)
	Operands(e, func(operand *Expr) { *operand = n.rewrite(*operand) })
	return e
}

func (n *narrower) call(original *Call) *Call {
	call := copyOf(original).(*Call)
	call.Fun = n.rewrite(call.Fun)
	hasWholeKey := false
	for i, arg := range original.Args {
		switch callee := calleeOf(call); {
		case callee != nil && n.isNarrowed(callee.Params[i]):
			call.Args[i] = n.integer(arg)
		case isRuntimeCall(arg, "FloatKey") && n.isWhole(arg.(*Call).Args[0]):
			call.Args[i], hasWholeKey = n.integer(arg.(*Call).Args[0]), true
		default:
			call.Args[i] = n.rewrite(arg)
		}
	}
	if hasWholeKey {
		access := call.Fun.(*Select)
		if access.Method == "SetNum" || access.Method == "PutNum" {
			call.Args = call.Args[1:] // the site, for a key that is NaN
		}
		access.Method = strings.TrimSuffix(access.Method, "Num")
	}
	return call
}
