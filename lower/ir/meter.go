package ir

import "slices"

// Meter makes the functions that count steps show the runtime what they allocate, for
// the limit on memory. Dynamic operations do that themselves. It must follow [Program.Finish].
func (p *Program) Meter() {
	for _, f := range p.Funcs {
		meterFunction(f)
	}
}

// The runtime's functions and methods that typed code allocates with.
var (
	makers = []string{
		"append", "make", "New", "NewArray", "ArrayOf", "Of", "Empty", "Closure", "ClosureIn", "Gather",
		"Upper", "Lower", "Reverse", "Join", "JoinWith", "FormatInt", "FormatFloat", "FormatNum",
	}
	growers = []string{"Set", "Extend", "Put", "PutNum", "SetNum", "Append", "Insert"}
)

func meterFunction(f *Func) {
	// Only where a step may stop the script is there a state at hand, and something to recover the error.
	steps := false
	(&Walker{Expr: func(e Expr) {
		operation, ok := e.(*Select)
		steps = steps || ok && operation.Method == "Step" && isState(operation.X)
	}}).Block(f.Body)
	var expr func(*Expr)
	var block func(*[]Stmt)
	expr = func(e *Expr) {
		if closure, ok := (*e).(*Closure); ok {
			meterFunction(closure.Func)
		}
		if !steps {
			Operands(*e, expr)
			return
		}
		isNew := allocates(*e)
		if meterOperands(*e, expr); isNew {
			*e = &Call{Fun: &Name{Package: Rt, Name: "Weighed"}, Args: []Expr{&Runtime{}, *e}}
		}
	}
	block = func(body *[]Stmt) {
		for _, s := range *body {
			Parts(s, expr, block)
		}
	}
	block(&f.Body)
}

func isState(e Expr) bool {
	_, ok := e.(*Runtime)
	return ok
}

func meterOperands(e Expr, meter func(*Expr)) {
	Operands(e, func(operand *Expr) {
		switch inner := (*operand).(type) {
		case *Binary:
			if outer, ok := e.(*Binary); ok && outer.Op == "+" && inner.Op == "+" { // Go joins a chain of strings at once
				meterOperands(inner, meter)
				return
			}
		case *Closure:
			if call, ok := e.(*Call); ok && (call.Fun == inner || allocates(call)) {
				meterFunction(inner.Func)
				return
			}
		}
		meter(operand)
	})
	call, ok := e.(*Call)
	if !ok {
		return
	}
	switch callee := call.Fun.(type) {
	case *Name:
		if callee.Package == Rt && callee.Name == "Repeat" { // it must be refused beforehand
			call.Fun = &Select{X: &Runtime{}, Method: "MeteredRepeat"}
		}
	case *Select:
		if container := asPointer(callee.X); slices.Contains(growers, callee.Method) && container != nil {
			call.Fun = &Select{X: &Call{Fun: &Name{Package: Rt, Name: "Grown"}, Args: []Expr{&Runtime{}, container}}, Method: callee.Method}
		}
	}
}

// asPointer returns a container, or the pointer to one, as a pointer. It returns nil if it cannot tell which it is.
func asPointer(container Expr) Expr {
	if t := typeOf(container); t != nil && t.Kind != Pointer {
		return &Unary{Op: "&", X: container}
	} else if t != nil {
		return container
	}
	switch e := container.(type) {
	case *Call: // whose result has no address
		return e
	case *Unary:
		if e.Op == "*" {
			return e.X
		}
		return e
	}
	return nil
}

func allocates(e Expr) bool {
	switch e := e.(type) {
	case *Closure:
		return true
	case *Unary:
		_, isNew := e.X.(*Composite)
		return e.Op == "&" && isNew
	case *Binary:
		return e.Op == "+" && !isArithmetic(e)
	case *Call:
		switch callee := e.Fun.(type) {
		case *Name:
			return slices.Contains(makers, callee.Name)
		case *Select:
			return slices.Contains(makers, callee.Method)
		}
	}
	return false
}

// isArithmetic reports whether e is sure to be a number. The form does not have the type of every call.
func isArithmetic(e Expr) bool {
	switch e := e.(type) {
	case *Binary:
		return e.Op != "+" || isArithmetic(e.X) || isArithmetic(e.Y)
	case *Unary:
		return e.Op == "-"
	case *Const:
		return isArithmetic(e.Value)
	case *Lit:
		_, isText := e.Value.(string)
		return !isText
	}
	t := typeOf(e)
	return t != nil && t != String
}
