package flow

import (
	"github.com/gimbal-lua/gimbal/parse"
)

func (b *builder) block(block *parse.Block) {
	for _, stmt := range block.Stmts {
		if label, ok := stmt.(*parse.Label); ok && label.Used {
			b.ended = false
		}
		if len(b.graph.Values) > mostValues {
			return
		}
		if !b.ended {
			b.stmt(stmt)
		} else if len(b.frame.File.Errors) > 0 {
			b.rescue(stmt)
		}
	}
}

// rescue keeps a function that a missing "end" has put after a return, so that it is still run as a root.
func (b *builder) rescue(stmt parse.Stmt) {
	switch s := stmt.(type) {
	case *parse.LocalFunction:
		b.stmt(s)
	case *parse.Assign:
		if len(s.Values) == 1 {
			if _, isFunction := s.Values[0].(*parse.Function); isFunction {
				b.stmt(s)
			}
		}
	}
}

func (b *builder) stmt(stmt parse.Stmt) {
	switch s := stmt.(type) {
	case *parse.Local:
		values := b.pad(b.exprs(s.Values), len(s.Names), s)
		for i, name := range s.Names {
			b.declare(name, b.annotated(values[i], b.annotation(name), name))
		}
	case *parse.LocalFunction:
		b.declare(s.Name, b.function(s.Func))
	case *parse.Assign:
		b.assign(s)
	case *parse.CompoundAssign:
		b.assignTo(b.place(s.Target), b.operator(binaryOps[s.Op], s, b.expr(s.Target), b.expr(s.Value)))
	case *parse.CallStmt:
		b.call(s.Call)
	case *parse.Do:
		b.block(s.Body)
	case *parse.If:
		b.branch(s)
	case *parse.While, *parse.Repeat, *parse.NumericFor, *parse.GenericFor:
		b.loop(s)
	case *parse.Return:
		b.leave(b.body, b.returned(s), s)
	case *parse.Break, *parse.Continue, *parse.Goto:
		b.jump(s)
	}
}

func (b *builder) returned(s *parse.Return) list {
	results := b.exprs(s.Values)
	for i, v := range results.values {
		at := s.Values[min(i, len(s.Values)-1)]
		v = b.annotated(v, b.resultAnnotation(i), at)
		results.values[i] = v
		if b.frame.Call == nil && b.inFunction() {
			act := b.newValue(Return, at, v)
			act.Slot, act.Decl = int16(i), b.frame.signature.Result(i)
		}
	}
	return results
}

func (b *builder) declare(name *parse.Name, v *Value) {
	c := b.variableCell(name)
	b.initialise(c, v)
	c.declared = b.time
	b.bind(v, name.Name, name)
	adopt(v, nil, name.Name, nil)
}

// A place is the target of an assignment, with its table and key evaluated.
type place struct {
	target     parse.Expr
	table, key *Value
}

func (b *builder) place(target parse.Expr) place {
	p := place{target: target}
	if index, ok := target.(*parse.Index); ok {
		p.table = b.expr(index.Object)
		if literalKey(index.Key) == "" {
			p.key = b.expr(index.Key)
		}
	}
	return p
}

func (b *builder) assign(s *parse.Assign) {
	var buffer [4]place
	places := buffer[:0]
	for _, target := range s.Targets {
		places = append(places, b.place(target))
	}
	values := b.pad(b.exprs(s.Values), len(places), s)
	for i, p := range places {
		b.assignTo(p, b.annotated(values[i], b.annotation(p.target), p.target))
	}
}

func (b *builder) assignTo(p place, v *Value) {
	switch target := p.target.(type) {
	case *parse.Name:
		c := b.variableCell(target)
		c.inner = c.inner || b.inFunction()
		b.write(c, v, target)
		b.bind(v, target.Name, target)
		if v.Op == Function && target.Var == nil {
			adopt(v, nil, target.Name, c.global.Decl)
		}
	case *parse.Index:
		b.store(p.table, p.key, v, target)
	}
}

func (b *builder) bind(v *Value, name string, at parse.Node) {
	const most = 6
	b.watch.record(at, v)
	if v.Op == Nil || v.Op == Bool || v.Op == String || isPosition(name) {
		return
	}
	end := &v.Bindings
	for n := 0; *end != nil; end, n = &(*end).Next, n+1 {
		if n == most || (*end).Node == at {
			return
		}
	}
	*end = b.bindings.New()
	**end = Binding{Name: name, Node: at, Frame: b.frame}
}
