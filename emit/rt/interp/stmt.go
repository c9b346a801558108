package interp

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

func (c *compiler) stmt(s parse.Stmt) stmt {
	defer c.ascend(c.descend(s))
	shown := slices.Clone(c.shown)
	return c.showing(shown, c.tapStmt(s, c.clearingAfter(s, c.untappedStmt(s))))
}

func (c *compiler) untappedStmt(s parse.Stmt) stmt {
	switch s := s.(type) {
	case *parse.Local:
		values := c.valuesFor(len(s.Names), s.Values)
		return assignNames(c.declareAll(s.Names), values)
	case *parse.LocalFunction:
		return c.localFunction(s)
	case *parse.Assign:
		return c.assign(s)
	case *parse.CompoundAssign:
		return c.compoundAssign(s)
	case *parse.CallStmt:
		return discard(c.expr(s.Call))
	case *parse.Do:
		return join(c.block(s.Body))
	case *parse.If:
		return c.ifStmt(s.Clauses, s.Else)
	case *parse.While:
		return c.whileLoop(s)
	case *parse.Repeat:
		return c.repeatLoop(s)
	case *parse.NumericFor:
		return c.numericFor(s)
	case *parse.GenericFor:
		return c.genericFor(s)
	case *parse.Return:
		return c.returnStmt(s.Values)
	case *parse.Break:
		return signal(broke, c.loops > 0)
	case *parse.Continue:
		return signal(continued, c.loops > 0)
	case *parse.Goto:
		if s.Target != nil {
			return signal(jumpTo(s.Target), slices.Contains(c.labels, s.Target))
		}
	}
	return discard(unreadable)
}

func discard(eval expr) stmt {
	return func(f *frame) (lua.Value, int) {
		eval(f)
		return lua.Value{}, proceed
	}
}

// signal compiles a jump. One that leaves the piece that is run ends the run.
func signal(kind int, staysInside bool) stmt {
	if !staysInside {
		return returnNothing
	}
	return func(*frame) (lua.Value, int) { return lua.Value{}, kind }
}

func (c *compiler) localFunction(s *parse.LocalFunction) stmt {
	// The function's own name is in scope in it, so the cell must be there first.
	declared := c.declareUntapped(s.Name)
	function, assigned := c.expr(s.Func), c.destination(s.Name)
	return func(f *frame) (lua.Value, int) {
		declared.set(f, lua.Value{})
		assigned.set(f, function(f))
		return lua.Value{}, proceed
	}
}

func (c *compiler) ifStmt(clauses []parse.Clause, otherwise *parse.Block) stmt {
	type branch struct {
		cond test
		body stmt
	}
	n := &struct {
		branch
		others    []branch
		otherwise stmt
	}{branch: branch{c.test(clauses[0].Cond), join(c.block(clauses[0].Body))}}
	for _, clause := range clauses[1:] {
		n.others = append(n.others, branch{c.test(clause.Cond), join(c.block(clause.Body))})
	}
	if otherwise != nil {
		n.otherwise = join(c.block(otherwise))
	}
	return func(f *frame) (lua.Value, int) {
		if n.cond(f) {
			return n.body(f)
		}
		for i := range n.others {
			if n.others[i].cond(f) {
				return n.others[i].body(f)
			}
		}
		if n.otherwise != nil {
			return n.otherwise(f)
		}
		return lua.Value{}, proceed
	}
}
