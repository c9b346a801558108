package parse

import "slices"

// funcbody ::= '(' [namelist [',' '...'] | '...'] ')' block end
func (p *parser) parseFunctionBody(opener token, name string, isMethod bool) *Function {
	function := &Function{Name: name, IsMethod: isMethod}
	wasShorthand := p.inShorthand
	p.inShorthand = false
	p.openFunction(function)
	p.skipTypeParameters()
	if isMethod {
		function.Params = []*Name{p.implicitName("self", p.tok.start)}
		p.newVariable(function.Params[0], nil)
	}
	p.parseParameters(function)
	p.skipTypeAnnotation()
	p.activate(function.Params...)
	legacyArg := p.declareLegacyArg()
	function.Body = p.parseBody(p.parseStatements)
	p.defineLegacyArg(legacyArg)
	p.closeFunction()
	p.expectCloser(tokEnd, opener)
	p.inShorthand = wasShorthand
	function.expr = p.expr(opener.start)
	return function
}

func (p *parser) parseParameters(function *Function) {
	opener := p.tok
	if !p.expect(tokOpenParen) {
		return
	}
	for more := p.tok.kind != tokCloseParen; more; more = !function.IsVararg && p.accept(tokComma) {
		if function.IsVararg = p.accept(tokEllipsis); !function.IsVararg {
			function.Params = append(function.Params, p.parseDeclaration(nil))
		}
		p.skipTypeAnnotation()
	}
	p.expectCloser(tokCloseParen, opener)
}

func (p *parser) implicitExpr(offset int) expr { return expr{p.nodeAt(Span{offset, offset})} }

func (p *parser) implicitName(name string, offset int) *Name {
	return &Name{expr: p.implicitExpr(offset), Name: name}
}

// declareLegacyArg gives a Lua 5.1 function with "..." its hidden local, arg.
func (p *parser) declareLegacyArg() *Local {
	if p.file.Dialect != Lua51 || !p.function.IsVararg {
		return nil
	}
	at := p.previous.end
	local := &Local{stmt: stmt{p.nodeAt(Span{at, at})}, Names: []*Name{p.implicitName("arg", at)}}
	p.newVariable(local.Names[0], local)
	p.activate(local.Names...)
	return local
}

// defineLegacyArg spells out "local arg = {n = select('#', ...), ...}" in a body
// that uses arg. Lua 5.1 leaves it nil in one that also uses "...".
func (p *parser) defineLegacyArg(local *Local) {
	if local == nil {
		return
	}
	arg, at := local.Names[0].Var, local.Span().Start
	if arg.Reads+arg.Writes == 0 {
		return
	}
	if !p.function.usesVararg {
		count := &Call{expr: p.implicitExpr(at), Callee: p.implicitName("select", at)}
		count.Args = []Expr{&String{p.implicitExpr(at), "#"}, &Vararg{p.implicitExpr(at)}}
		place, _ := slices.BinarySearchFunc(p.file.Globals, at, func(n *Name, at int) int { return n.Span().Start - at })
		p.file.Globals = slices.Insert(p.file.Globals, place, count.Callee.(*Name))
		arg.Init = &Table{p.implicitExpr(at), []Field{
			{&String{p.implicitExpr(at), "n"}, count}, {Value: &Vararg{p.implicitExpr(at)}},
		}}
		local.Values = []Expr{arg.Init}
	}
	p.function.Body.Stmts = slices.Insert(p.function.Body.Stmts, 0, Stmt(local))
}
