package parse

// Walk calls visit on root and then, unless it returned false, on each of
// root's descendants in source order.
func Walk(root Node, visit func(Node) bool) {
	var descend func(Node)
	descend = func(n Node) {
		if !visit(n) {
			return
		}
		switch n.(type) {
		case *Name, *Number, *String: // most nodes are one of these, which have no children
		default:
			EachChild(n, descend)
		}
	}
	descend(root)
}

// EachChild calls visit on the direct children of n in source order.
func EachChild(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *Name, *Number, *String:
		// The commonest nodes, listed first.
	case *Index:
		visit(n.Object)
		visit(n.Key)
	case *Call:
		visit(n.Callee)
		if n.Method != nil {
			visit(n.Method)
		}
		eachExpr(n.Args, visit)
	case *Binary:
		visit(n.Left)
		visit(n.Right)
	case *Unary:
		visit(n.Operand)
	case *Paren:
		visit(n.Inner)
	case *Function:
		eachName(n.Params, visit)
		visit(n.Body)
	case *Table:
		for _, field := range n.Fields {
			if field.Key != nil {
				visit(field.Key)
			}
			visit(field.Value)
		}
	case *IfExpr:
		visit(n.Cond)
		visit(n.Then)
		visit(n.Else)
	case *Interpolation:
		eachExpr(n.Values, visit)
	case *Block:
		for _, s := range n.Stmts {
			visit(s)
		}
	default:
		eachChildOfStmt(n, visit)
	}
}

func eachChildOfStmt(s Node, visit func(Node)) {
	switch s := s.(type) {
	case *Local:
		eachName(s.Names, visit)
		eachExpr(s.Values, visit)
	case *LocalFunction:
		visit(s.Name)
		visit(s.Func)
	case *Assign:
		eachExpr(s.Targets, visit)
		eachExpr(s.Values, visit)
	case *CompoundAssign:
		visit(s.Target)
		visit(s.Value)
	case *CallStmt:
		visit(s.Call)
	case *Do:
		visit(s.Body)
	case *While:
		visit(s.Cond)
		visit(s.Body)
	case *Repeat:
		visit(s.Body)
		visit(s.Cond)
	case *If:
		for _, clause := range s.Clauses {
			visit(clause.Cond)
			visit(clause.Body)
		}
		if s.Else != nil {
			visit(s.Else)
		}
	case *NumericFor:
		visit(s.Name)
		visit(s.First)
		visit(s.Last)
		if s.Step != nil {
			visit(s.Step)
		}
		visit(s.Body)
	case *GenericFor:
		eachName(s.Names, visit)
		eachExpr(s.Values, visit)
		visit(s.Body)
	case *Return:
		eachExpr(s.Values, visit)
	}
}

func eachExpr(exprs []Expr, visit func(Node)) {
	for _, e := range exprs {
		visit(e)
	}
}

func eachName(names []*Name, visit func(Node)) {
	for _, name := range names {
		visit(name)
	}
}
