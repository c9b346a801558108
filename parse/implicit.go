package parse

import "slices"

// Newer syntax is spelled out in the nodes of standard Lua, so that what reads
// a tree need not know of it. A node that has no text of its own has an empty span.

func (p *parser) implicitExpr(offset int) expr { return expr{p.nodeAt(Span{offset, offset})} }
func (p *parser) implicitStmt(offset int) stmt { return stmt{p.nodeAt(Span{offset, offset})} }

func (p *parser) implicitName(name string, offset int) *Name {
	return &Name{expr: p.implicitExpr(offset), Name: name}
}

func (p *parser) implicitBlock(span Span, stmts ...Stmt) *Block { return &Block{p.nodeAt(span), stmts} }

// implicitRead reads a local of the open function.
func (p *parser) implicitRead(v *Variable, offset int) *Name {
	v.Reads++
	return &Name{expr: p.implicitExpr(offset), Name: v.Name, Var: v}
}

// implicitGlobal reads a global, whatever local has its name.
func (p *parser) implicitGlobal(name string, offset int) *Name {
	global := p.implicitName(name, offset)
	p.numberGlobal(global, p.word(name))
	place, _ := slices.BinarySearchFunc(p.file.Globals, offset, func(n *Name, at int) int { return n.Span().Start - at })
	p.file.Globals = slices.Insert(p.file.Globals, place, global)
	return global
}

func (p *parser) implicitField(object Expr, name string) *Index {
	at := object.Span().End
	return &Index{expr: expr{p.nodeAt(object.Span())}, Dot: true, Object: object, Key: &String{p.implicitExpr(at), name}}
}

// libraryCall is library.name(args), for the code from start to the last token read.
func (p *parser) libraryCall(start int, library, name string, args ...Expr) *Call {
	return &Call{expr: p.expr(start), Callee: p.implicitField(p.implicitGlobal(library, start), name), Args: args}
}

// single keeps only the first value of an expression that ends a list.
func (p *parser) single(e Expr) Expr {
	if IsMultiValued(e) {
		return &Paren{expr{p.nodeAt(e.Span())}, e}
	}
	return e
}

// implicitIf is "if value op nil then body end".
func (p *parser) implicitIf(value Expr, op Op, body Stmt) *If {
	at := value.Span().Start
	cond := &Binary{p.implicitExpr(at), op, value, &Nil{p.implicitExpr(at)}}
	return &If{stmt: p.implicitStmt(at), Clauses: []Clause{{cond, p.implicitBlock(Span{at, at}, body)}}}
}

// packedVarargs is {n = select('#', ...), ...}.
func (p *parser) packedVarargs(at int) *Table {
	count := &Call{expr: p.implicitExpr(at), Callee: p.implicitGlobal("select", at)}
	count.Args = []Expr{&String{p.implicitExpr(at), "#"}, &Vararg{p.implicitExpr(at)}}
	return &Table{p.implicitExpr(at), []Field{{&String{p.implicitExpr(at), "n"}, count}, {Value: &Vararg{p.implicitExpr(at)}}}}
}

// withValues evaluates expressions once, for code that reads them more often:
// it becomes the body of a function that is called with them.
func (p *parser) withValues(start int, values []Expr, body func(parameters []*Variable) []Stmt) *Call {
	function, at := &Function{IsVararg: p.function.IsVararg}, p.previous.end
	p.enter()
	p.openFunction(function)
	var parameters []*Variable
	for range values {
		name := p.implicitName("value", at)
		function.Params, parameters = append(function.Params, name), append(parameters, p.newVariable(name, nil))
	}
	stmts := body(parameters)
	function.IsVararg = function.IsVararg && p.function.usesVararg
	p.closeFunction()
	p.leave()
	function.expr = p.expr(at)
	function.Body = p.implicitBlock(function.Span(), stmts...)
	if function.IsVararg {
		p.function.usesVararg, values = true, append(values, &Vararg{p.implicitExpr(at)})
	}
	return &Call{expr: p.expr(start), Callee: function, Args: values}
}
