package ir

// A number that starts as 0 and then has floats added is an rt.Num, which
// remembers whether it is an integer. Mostly nothing ever asks. preferFloats
// finds the variables, fields, parameters and results of which that is so, and
// makes them float64s.

// A place is a *Var, a *Field, or a **Type: a result of a function, or a part of a function type.
type place any

// floatForms gives the operations on rt.Num whose value as a float needs only the floats of their operands.
var floatForms = map[string]func(operands []Expr) Expr{
	"Plus":      func(x []Expr) Expr { return &Binary{Op: "+", X: x[0], Y: x[1]} },
	"Minus":     func(x []Expr) Expr { return &Binary{Op: "-", X: x[0], Y: x[1]} },
	"Times":     func(x []Expr) Expr { return &Binary{Op: "*", X: x[0], Y: x[1], Rounded: true} },
	"Least":     func(x []Expr) Expr { return &Call{Fun: &Name{Package: Rt, Name: "Min"}, Args: x} },
	"Greatest":  func(x []Expr) Expr { return &Call{Fun: &Name{Package: Rt, Name: "Max"}, Args: x} },
	"Magnitude": func(x []Expr) Expr { return &Call{Fun: &Name{Package: Math, Name: "Abs"}, Args: x} },
}

// A use is an expression of type rt.Num that is stored in a place or, if that is nil, converted to a float.
type use struct {
	x     *Expr
	place place
}

type floatFinder struct {
	uses    []use
	stored  map[place][]Expr
	tied    map[place][]place // by a call with several results, or by a function type
	places  map[place]bool
	needed  map[place]bool // it must stay an rt.Num
	pending []place
	fn      *Func
}

func (p *Program) preferFloats() {
	f := &floatFinder{stored: map[place][]Expr{}, tied: map[place][]place{}, places: map[place]bool{}, needed: map[place]bool{}}
	for _, fn := range p.Funcs {
		if f.function(fn); fn.Exported {
			f.pin(fn)
		}
	}
	for len(f.pending) > 0 {
		next := f.pending[0]
		f.pending = f.pending[1:]
		for _, x := range f.stored[next] {
			f.needValue(x)
		}
		for _, other := range f.tied[next] {
			f.need(other)
		}
	}
	f.rewrite()
}

// placeOf returns the place of type rt.Num that x reads, or nil.
func (f *floatFinder) placeOf(x Expr) place {
	switch x := x.(type) {
	case *Var:
		return f.note(x, x.Type)
	case *Select:
		if x.Field != nil {
			return f.note(x.Field, x.Field.Type)
		}
	case *Call:
		if results := resultsOf(x); len(results) == 1 {
			return f.slot(results, 0)
		}
	}
	return nil
}

// resultsOf returns the result types of a call of one of the script's functions, or nil.
func resultsOf(call *Call) []*Type {
	if fn, ok := call.Fun.(*Func); ok {
		return fn.Results
	} else if call.Through != nil {
		return call.Through.Results
	}
	return nil
}

func (f *floatFinder) slot(types []*Type, i int) place { return f.note(&types[i], types[i]) }

func (f *floatFinder) tie(a, b place) {
	if a != nil {
		f.tied[a], f.tied[b] = append(f.tied[a], b), append(f.tied[b], a)
	}
}

// useAsValue keeps the signature of fn the same as that of all that may hold it.
func (f *floatFinder) useAsValue(fn *Func) {
	if len(fn.Members) == 0 {
		f.pin(fn)
	}
	for _, t := range fn.Members {
		for i, param := range fn.Params {
			f.tie(f.placeOf(param), f.slot(t.Args, i))
		}
		for i := range fn.Results {
			f.tie(f.slot(fn.Results, i), f.slot(t.Results, i))
		}
	}
}

func (f *floatFinder) note(p place, t *Type) place {
	if t != Num {
		return nil
	}
	f.places[p] = true
	return p
}

func (f *floatFinder) need(p place) {
	if p != nil && !f.needed[p] {
		f.needed[p], f.pending = true, append(f.pending, p)
	}
}

// needValue notes that x is needed as an rt.Num.
func (f *floatFinder) needValue(x Expr) {
	f.need(f.placeOf(x))
	_, operands := numOperation(x)
	for _, operand := range operands {
		f.needValue(*operand)
	}
}

// pin keeps a signature as it is, with the function types in it.
func (f *floatFinder) pin(fn *Func) {
	seen := map[*Type]bool{}
	functions := func(t *Type) bool {
		for _, types := range [...][]*Type{t.Args, t.Results} {
			for i := 0; t.Kind == Function && i < len(types); i++ {
				f.need(f.slot(types, i))
			}
		}
		first := !seen[t]
		seen[t] = true
		return first && fn.Exported
	}
	for _, param := range fn.Params {
		if f.need(f.placeOf(param)); fn.Exported {
			param.Type.Visit(functions)
		}
	}
	for i, t := range fn.Results {
		if f.need(f.slot(fn.Results, i)); fn.Exported {
			t.Visit(functions)
		}
	}
}

// numOperation returns the name and the operands of a method of floatForms, or the operand of Float.
func numOperation(x Expr) (string, []*Expr) {
	call, isCall := x.(*Call)
	if !isCall {
		return "", nil
	}
	selected, ok := call.Fun.(*Select)
	if !ok || floatForms[selected.Method] == nil && selected.Method != "Float" {
		return "", nil
	}
	operands := []*Expr{&selected.X}
	for i := range call.Args {
		operands = append(operands, &call.Args[i])
	}
	return selected.Method, operands
}

func (f *floatFinder) function(fn *Func) {
	outer := f.fn
	f.fn = fn
	f.block(&fn.Body)
	f.fn = outer
}

func (f *floatFinder) block(body *[]Stmt) {
	for _, s := range *body {
		f.statement(s)
	}
}

func (f *floatFinder) statement(s Stmt) {
	var places []place
	switch s := s.(type) {
	case *Declare:
		for _, v := range s.Vars {
			if places = append(places, nil); v != nil {
				places[len(places)-1] = f.placeOf(v)
			}
		}
		f.storeAll(places, s.Values)
	case *Assign:
		for i, target := range s.Targets {
			if places = append(places, f.placeOf(target)); target != nil {
				f.inner(&s.Targets[i])
			}
		}
		f.storeAll(places, s.Values)
	case *Return:
		for i := range f.fn.Results {
			places = append(places, f.slot(f.fn.Results, i))
		}
		f.storeAll(places, s.Values)
	case *Do:
		call := Expr(s.Call)
		f.inner(&call)
		if name, _ := numOperation(call); name != "" {
			f.needValue(call)
		}
	default:
		if loop, ok := s.(*For); ok && loop.Init != nil {
			for _, v := range Assigned(loop.Init) {
				f.need(f.placeOf(v))
			}
		}
		Parts(s, f.value, f.block)
	}
}

func (f *floatFinder) storeAll(places []place, values []Expr) {
	if len(values) == len(places) {
		for i := range values {
			f.store(places[i], &values[i])
		}
		return
	}
	for i := 0; len(values) == 1 && i < len(places); i++ {
		if results := resultsOf(values[0].(*Call)); results != nil && places[i] != nil {
			f.tie(places[i], f.slot(results, i))
		} else {
			f.need(places[i])
		}
	}
	each(values, f.inner)
}

func (f *floatFinder) store(p place, x *Expr) {
	if p == nil {
		f.value(x)
		return
	}
	f.stored[p] = append(f.stored[p], *x)
	f.inner(x)
	f.uses = append(f.uses, use{x, p})
}

// value visits an expression that is needed as it is.
func (f *floatFinder) value(x *Expr) {
	if name, operands := numOperation(*x); name == "Float" {
		f.inner(operands[0])
		f.uses = append(f.uses, use{x: x})
		return
	}
	f.needValue(*x)
	f.inner(x)
}

// inner visits what is within an expression, whose own value may not be needed as an rt.Num.
func (f *floatFinder) inner(x *Expr) {
	if name, operands := numOperation(*x); name != "" {
		for _, operand := range operands {
			f.inner(operand)
		}
		return
	}
	switch e := (*x).(type) {
	case *Func:
		f.useAsValue(e)
	case *Closure:
		f.useAsValue(e.Func)
		f.function(e.Func)
	case *Composite:
		for i := range e.Values {
			if e.Fields == nil {
				f.value(&e.Values[i])
			} else {
				f.store(f.note(e.Fields[i], e.Fields[i].Type), &e.Values[i])
			}
		}
	case *Call:
		f.call(e)
	default:
		Operands(e, f.value)
	}
}

func (f *floatFinder) call(e *Call) {
	switch fn, isDirect := e.Fun.(*Func); {
	case isDirect:
		for i := range e.Args {
			f.store(f.placeOf(fn.Params[i]), &e.Args[i])
		}
	case e.Through != nil:
		f.value(&e.Fun)
		for i := range e.Args {
			f.store(f.slot(e.Through.Args, i), &e.Args[i])
		}
	default:
		Operands(e, f.value)
	}
}

// rewrite goes through the uses, each of which comes after those within it.
func (f *floatFinder) rewrite() {
	for _, use := range f.uses {
		if use.place == nil {
			_, operands := numOperation(*use.x)
			*use.x = f.asFloat(*operands[0])
		} else if !f.needed[use.place] {
			*use.x = f.asFloat(*use.x)
		}
	}
	for p := range f.places {
		if f.needed[p] {
			continue
		}
		switch p := p.(type) {
		case *Var:
			p.Type = Float64
		case *Field:
			p.Type = Float64
		case **Type:
			*p = Float64
		}
	}
}

// asFloat returns the float of an expression of type rt.Num.
func (f *floatFinder) asFloat(x Expr) Expr {
	if p := f.placeOf(x); p != nil && !f.needed[p] {
		return x
	}
	if name, operands := numOperation(x); name != "" {
		floats := make([]Expr, len(operands))
		for i, operand := range operands {
			floats[i] = f.asFloat(*operand)
		}
		return floatForms[name](floats)
	}
	switch x := x.(type) {
	case *Composite:
		return Zero(Float64)
	case *Call:
		if name, ok := x.Fun.(*Name); ok && name.Name == "FloatNum" {
			return x.Args[0]
		} else if ok && name.Name == "IntNum" {
			return integerAsFloat(x.Args[0])
		}
	}
	return &Call{Fun: &Select{X: x, Method: "Float"}}
}

func integerAsFloat(x Expr) Expr {
	switch x := x.(type) {
	case *Lit:
		return &Lit{float64(x.Value.(int64))}
	case *Const:
		return x
	}
	return &Convert{Float64, x}
}
