package parse

// Walk calls visit on root and then, unless it returned false, on each of
// root's descendants in source order.
func Walk(root Node, visit func(Node) bool) {
	var descend func(Node)
	descend = func(n Node) {
		if visit(n) {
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
		each(n.Args, visit)
	case *Binary:
		visit(n.Left)
		visit(n.Right)
	case *Unary:
		visit(n.Operand)
	case *Paren:
		visit(n.Inner)
	case *Function:
		each(n.Params, visit)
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
		each(n.Values, visit)
	case *Block:
		each(n.Stmts, visit)
	case Stmt:
		eachChildOfStmt(n, visit)
	}
}

func eachChildOfStmt(s Stmt, visit func(Node)) {
	switch s := s.(type) {
	case *Local:
		each(s.Names, visit)
		each(s.Values, visit)
	case *LocalFunction:
		visit(s.Name)
		visit(s.Func)
	case *Assign:
		each(s.Targets, visit)
		each(s.Values, visit)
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
		each(s.Names, visit)
		each(s.Values, visit)
		visit(s.Body)
	case *Return:
		each(s.Values, visit)
	}
}

func each[N Node](nodes []N, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
	}
}
