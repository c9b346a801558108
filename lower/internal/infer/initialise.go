package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// mostUnrelated is how many other statements may lie between two that fill a new table.
const mostUnrelated = 4

// findInitialisers finds the statements that complete a new table before
// anything else sees it, as in
//
//	local self = setmetatable({}, Class)
//	self.x = x
//
// Such a field is never nil, and the table has not been changed.
func (s *survey) findInitialisers(file *parse.File) {
	parse.Walk(file.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Call:
			if _, isNew := s.metatableTarget(n).(*parse.Table); isNew {
				s.initialises[n] = true
			}
		case *parse.Block:
			for i, stmt := range n.Stmts {
				if v, table := s.newTable(stmt); v != nil {
					s.followInitialisers(&construction{survey: s, v: v, known: constructorFields(table)}, n.Stmts[i+1:])
				}
			}
		}
		return true
	})
}

// metatableTarget returns the first argument of a call of setmetatable.
func (s *survey) metatableTarget(e parse.Expr) parse.Expr {
	if call, ok := e.(*parse.Call); ok && len(call.Args) == 2 && call.Method == nil && s.isStandard(call.Callee, "setmetatable") {
		return call.Args[0]
	}
	return nil
}

func (s *survey) newTable(stmt parse.Stmt) (*parse.Variable, *parse.Table) {
	local, ok := stmt.(*parse.Local)
	if !ok || len(local.Names) != 1 || len(local.Values) != 1 || local.Names[0].Var.Writes > 0 {
		return nil, nil
	}
	value := local.Values[0]
	if target := s.metatableTarget(value); target != nil {
		value = target
	}
	if table, ok := value.(*parse.Table); ok {
		return local.Names[0].Var, table
	}
	return nil, nil
}

func constructorFields(table *parse.Table) map[string]bool {
	names := map[string]bool{}
	for _, field := range table.Fields {
		if key, ok := field.Key.(*parse.String); ok {
			names[key.Value] = true
		}
	}
	return names
}

// A construction is a new table in a local, with the fields that it has so far.
type construction struct {
	*survey
	v         *parse.Variable
	known     map[string]bool
	readsSelf bool // a known field has been read, which may have asked the metatable
}

func (s *survey) followInitialisers(c *construction, stmts []parse.Stmt) {
	unrelated := 0
	for _, stmt := range stmts {
		if c.fills(stmt) {
			unrelated = 0
		} else if unrelated++; unrelated > mostUnrelated || c.leaks(stmt) || contains[*parse.Goto](stmt) || contains[*parse.Label](stmt) {
			return
		}
	}
}

func (c *construction) fills(stmt parse.Stmt) bool {
	switch stmt := stmt.(type) {
	case *parse.CallStmt:
		return c.setsMetatable(stmt.Call)
	case *parse.Return:
		return len(stmt.Values) == 1 && c.setsMetatable(stmt.Values[0])
	case *parse.Assign:
		if slices.ContainsFunc(stmt.Values, func(e parse.Expr) bool { return c.leaks(e) }) ||
			slices.ContainsFunc(stmt.Targets, func(e parse.Expr) bool { return c.field(e) == "" }) {
			return false
		}
		for _, target := range stmt.Targets {
			c.initialises[target], c.known[c.field(target)] = true, true
		}
		return true
	}
	return false
}

func (c *construction) setsMetatable(e parse.Expr) bool {
	target, ok := c.metatableTarget(e).(*parse.Name)
	if !ok || target.Var != c.v || c.leaks(e.(*parse.Call).Args[1]) {
		return false
	}
	c.initialises[e] = !c.readsSelf
	return !c.readsSelf
}

// field returns the name of the field of the new table that e is.
func (c *construction) field(e parse.Node) string {
	if index, ok := e.(*parse.Index); ok {
		if object, ok := index.Object.(*parse.Name); ok && object.Var == c.v {
			name, _ := index.FieldName()
			return name
		}
	}
	return ""
}

// leaks reports whether root uses the new table other than by reading a field that it has.
func (c *construction) leaks(root parse.Node) (leaks bool) {
	parse.Walk(root, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Function:
			leaks = leaks || slices.Contains(n.Upvalues, c.v)
			return false
		case *parse.Name:
			leaks = leaks || n.Var == c.v
		case *parse.Index:
			if name := c.field(n); name != "" && c.known[name] {
				c.readsSelf = true
				return false
			}
		}
		return !leaks
	})
	return leaks
}
