package analyze

import "github.com/gimbal-lua/gimbal/parse"

// A Use is what is done with the value of an expression.
type Use uint8

// The uses. Those from Computed on raise an error for nil.
const (
	Passed   Use = iota // stored, passed or returned
	Assigned            // it is the target of an assignment, so it is not read
	Tested              // asked whether it is there: in a condition, or by ==, or, not or type()
	Computed            // arithmetic
	Ordered             // <, <=, > or >=
	Joined              // ..
	Indexed             // also #
	Called
)

// FailsOnNil reports whether the use raises an error if the value is nil.
func (u Use) FailsOnNil() bool { return u >= Computed }

// Action words a use that fails on nil, as in "it does arithmetic on x".
func (u Use) Action() string {
	return [...]string{Computed: "does arithmetic on", Ordered: "compares", Joined: "concatenates", Indexed: "indexes", Called: "calls"}[u]
}

// UseOf says what is done with an expression in a file of the program.
func (p *Program) UseOf(file *parse.File, e parse.Expr) Use {
	parent := p.Parent(file, e)
	if paren, ok := parent.(*parse.Paren); ok {
		return p.UseOf(file, paren)
	}
	if binary, ok := parent.(*parse.Binary); ok && binary.Right == e && (binary.Op == parse.And || binary.Op == parse.Or) {
		// It is the operator's result, but "a and b" in a condition tests both.
		if p.UseOf(file, binary) == Tested {
			return Tested
		}
		return Passed
	}
	return UseWithin(parent, e)
}

// UseWithin says what a node does with its direct child e.
func UseWithin(parent parse.Node, e parse.Expr) Use {
	switch parent := parent.(type) {
	case *parse.Binary:
		return operandUse(parent.Op)
	case *parse.Unary:
		return operandUse(parent.Op)
	case *parse.CompoundAssign:
		return operandUse(parent.Op)
	case *parse.Index:
		if parent.Object == e && parent.Safe {
			return Tested
		} else if parent.Object == e {
			return Indexed
		}
	case *parse.Call:
		return useInCall(parent, e)
	case *parse.Assign:
		if e.Span().End <= parent.Targets[len(parent.Targets)-1].Span().End && e != parent.Values[0] {
			return Assigned
		}
	case *parse.NumericFor:
		return Computed
	case *parse.If, *parse.While, *parse.Repeat:
		return Tested
	case *parse.IfExpr:
		if parent.Cond == e {
			return Tested
		}
	}
	return Passed
}

func operandUse(op parse.Op) Use {
	switch op {
	case parse.And, parse.Or, parse.Not, parse.Equal, parse.NotEqual:
		return Tested
	case parse.Less, parse.LessEqual, parse.Greater, parse.GreaterEqual:
		return Ordered
	case parse.Concat:
		return Joined
	case parse.Len:
		return Indexed
	}
	return Computed
}

func useInCall(call *parse.Call, e parse.Expr) Use {
	switch callee, _ := call.Callee.(*parse.Name); {
	case call.Callee == e && call.Method != nil:
		return Indexed
	case call.Callee == e:
		return Called
	case callee != nil && (callee.Name == "type" || callee.Name == "typeof" || callee.Name == "pcall"):
		return Tested
	}
	return Passed
}
