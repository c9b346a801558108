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
// The table has then not been changed. It may also come from a call, if that
// turns out to give a table to which nothing else refers.
func (s *survey) findInitialisers(file *parse.File) {
	parse.Walk(file.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Call:
			if _, isNew := s.metatableTarget(n).(*parse.Table); isNew {
				s.initialises[n] = fromConstructor
			} else if made, isCall := s.metatableTarget(n).(*parse.Call); isCall {
				s.initialises[n], s.reclassed[made] = fromCall, true
			} else if name, isName := s.metatableTarget(n).(*parse.Name); isName && name.Var != nil {
				if made, isCall := name.Var.Init.(*parse.Call); isCall {
					s.reclassed[made] = true
				}
			}
		case *parse.Block:
			for i, stmt := range n.Stmts {
				if c := s.newTable(stmt); c != nil {
					s.followInitialisers(c, n.Stmts[i+1:])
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

// A source is where a new table comes from.
type source uint8

const (
	fromConstructor source = iota + 1
	fromCall
)

func (s *survey) newTable(stmt parse.Stmt) *construction {
	local, ok := stmt.(*parse.Local)
	if !ok || len(local.Names) != 1 || len(local.Values) != 1 || local.Names[0].Var.Writes > 0 {
		return nil
	}
	value := local.Values[0]
	c := &construction{survey: s, v: local.Names[0].Var, source: fromCall, known: map[Key]bool{}}
	_, c.hasNoMetatable = value.(*parse.Table)
	if target := s.metatableTarget(value); target != nil {
		value = target
	}
	switch value := value.(type) {
	case *parse.Table:
		c.source = fromConstructor
		for _, field := range value.Fields {
			c.known[constantKey(field.Key)] = true
		}
	case *parse.Call, *parse.Binary, *parse.Unary:
	default:
		return nil
	}
	return c
}

// constantKey returns the field that a literal names, or the zero Key.
func constantKey(e parse.Expr) Key {
	switch e := e.(type) {
	case *parse.String:
		return Key{Name: e.Value}
	case *parse.Number:
		if index := int(e.Float); float64(index) == e.Float && 1 <= index && index <= mostSlots {
			return Key{Index: index}
		}
	}
	return Key{}
}

// initialises reports whether a store, or a call of setmetatable, completes a table that nothing has seen yet.
func (w *walker) initialises(node parse.Node, tables Type) bool {
	source := w.survey.initialises[node]
	return source == fromConstructor || source == fromCall && tables.unique
}

func (w *walker) initialise(node parse.Node, t *Table, k Key) {
	if w.survey.initialises[node] == fromConstructor {
		t.field(k).definedAt = always
	}
}

// A construction is a new table in a local, with the fields that it has so far.
type construction struct {
	*survey
	v              *parse.Variable
	source         source
	hasNoMetatable bool
	known          map[Key]bool
	readsSelf      bool // a known field has been read, which may have asked the metatable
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
		if len(stmt.Values) == 0 || slices.ContainsFunc(stmt.Values[1:], func(e parse.Expr) bool { return c.leaks(e) }) {
			return false
		}
		if name, ok := stmt.Values[0].(*parse.Name); ok && name.Var == c.v {
			c.soleUses[name] = true
		}
		return c.setsMetatable(stmt.Values[0])
	case *parse.Assign:
		if slices.ContainsFunc(stmt.Values, func(e parse.Expr) bool { return c.leaks(e) }) ||
			slices.ContainsFunc(stmt.Targets, func(e parse.Expr) bool { return c.field(e) == Key{} }) {
			return false
		}
		for _, target := range stmt.Targets {
			c.initialises[target], c.known[c.field(target)] = c.source, true
			c.soleUses[target.(*parse.Index).Object.(*parse.Name)] = true
			c.isBare[target] = c.hasNoMetatable
		}
		return true
	}
	return false
}

func (c *construction) setsMetatable(e parse.Expr) bool {
	target, ok := c.metatableTarget(e).(*parse.Name)
	if !ok || target.Var != c.v || c.leaks(e.(*parse.Call).Args[1]) || c.readsSelf {
		return false
	}
	c.initialises[e], c.soleUses[target], c.hasNoMetatable = c.source, true, false
	return true
}

// field returns the field of the new table that e is, or the zero Key.
func (c *construction) field(e parse.Node) Key {
	if index, ok := e.(*parse.Index); ok {
		if object, ok := index.Object.(*parse.Name); ok && object.Var == c.v {
			return constantKey(index.Key)
		}
	}
	return Key{}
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
			if k := c.field(n); k != (Key{}) && c.known[k] {
				c.readsSelf = true
				return false
			}
		}
		return !leaks
	})
	return leaks
}
