package ir

// Operands calls visit on the address of each expression directly within e. It does not enter a closure.
func Operands(e Expr, visit func(*Expr)) {
	switch e := e.(type) {
	case *Select:
		visit(&e.X)
	case *Index:
		visit(&e.X)
	case *Call:
		visit(&e.Fun)
		each(e.Args, visit)
	case *Binary:
		visit(&e.X)
		visit(&e.Y)
	case *Unary:
		visit(&e.X)
	case *Convert:
		visit(&e.X)
	case *Composite:
		each(e.Values, visit)
	}
}

func each(list []Expr, visit func(*Expr)) {
	for i := range list {
		if list[i] != nil {
			visit(&list[i])
		}
	}
}

// Parts calls expr on each expression that s itself reads, and block on each list of statements within it.
// A variable that s only assigns is left out.
func Parts(s Stmt, expr func(*Expr), block func(*[]Stmt)) {
	switch s := s.(type) {
	case *Declare:
		each(s.Values, expr)
	case *Assign:
		each(s.Targets, func(target *Expr) {
			if _, isVar := (*target).(*Var); !isVar {
				expr(target)
			}
		})
		each(s.Values, expr)
	case *Do:
		call := Expr(s.Call)
		expr(&call)
		if replaced, isCall := call.(*Call); isCall {
			s.Call = replaced
		}
	case *If:
		expr(&s.Cond)
		block(&s.Then)
		block(&s.Else)
	case *For:
		forParts(s, expr, block)
	case *Block:
		block(&s.Body)
	case *Return:
		each(s.Values, expr)
	}
}

func forParts(s *For, expr func(*Expr), block func(*[]Stmt)) {
	if s.Init != nil {
		Parts(s.Init, expr, block)
	}
	if s.Cond != nil {
		expr(&s.Cond)
	}
	if s.Range != nil {
		expr(&s.Range)
	}
	if s.Post != nil {
		Parts(s.Post, expr, block)
	}
	block(&s.Body)
}

// A Walker visits statements and expressions, each before its parts.
type Walker struct {
	Stmt     func(Stmt)
	Expr     func(Expr)
	Closures bool // enter their bodies too
}

// Block walks a list of statements.
func (w *Walker) Block(body []Stmt) {
	for _, s := range body {
		if w.Stmt != nil {
			w.Stmt(s)
		}
		Parts(s, w.operand, func(inner *[]Stmt) { w.Block(*inner) })
	}
}

// Walk walks an expression.
func (w *Walker) Walk(e Expr) { w.operand(&e) }

func (w *Walker) operand(e *Expr) {
	if w.Expr != nil {
		w.Expr(*e)
	}
	if closure, ok := (*e).(*Closure); ok && w.Closures {
		w.Block(closure.Func.Body)
	}
	Operands(*e, w.operand)
}

// Assigned lists the variables that s itself assigns or declares.
func Assigned(s Stmt) (vars []*Var) {
	switch s := s.(type) {
	case *Declare:
		for _, v := range s.Vars {
			if v != nil {
				vars = append(vars, v)
			}
		}
	case *Assign:
		for _, target := range s.Targets {
			if v, ok := target.(*Var); ok {
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// eachBlock rewrites body and every list of statements within it, those of closures included, the innermost first.
func eachBlock(body *[]Stmt, rewrite func([]Stmt) []Stmt) {
	var closures func(*Expr)
	closures = func(e *Expr) {
		if closure, ok := (*e).(*Closure); ok {
			eachBlock(&closure.Func.Body, rewrite)
		}
		Operands(*e, closures)
	}
	for _, s := range *body {
		Parts(s, closures, func(inner *[]Stmt) { eachBlock(inner, rewrite) })
	}
	*body = rewrite(*body)
}

// mentions calls visit on each variable that the statements read, assign or declare.
func mentions(body []Stmt, visit func(*Var)) {
	(&Walker{
		Closures: true,
		Expr: func(e Expr) {
			if v, ok := e.(*Var); ok {
				visit(v)
			}
		},
		Stmt: func(s Stmt) {
			for _, v := range Assigned(s) {
				visit(v)
			}
		},
	}).Block(body)
}

// is reports whether a statement or an expression is a T.
func is[T, Node any](node Node) bool {
	_, ok := any(node).(T)
	return ok
}
