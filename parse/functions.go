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
	if fence, isFenced := p.fences[opener.start]; isFenced && fence <= len(p.code) {
		p.parseFenced(fence, function, func() { p.parseParametersAndBody(function) })
		p.closeFunction()
	} else {
		p.parseParametersAndBody(function)
		p.closeFunction()
		p.expectCloser(tokEnd, opener)
	}
	p.inShorthand = wasShorthand
	function.expr = p.expr(opener.start)
	return function
}

func (p *parser) parseParametersAndBody(function *Function) {
	var varargs *Local
	if opener := p.tok; p.expect(tokOpenParen) {
		p.parseParameterList(function, p.tok.kind != tokCloseParen)
		varargs = p.parseVarargName()
		p.expectCloser(tokCloseParen, opener)
	}
	p.skipTypeAnnotation()
	p.activate(function.Params...)
	if varargs != nil {
		p.activate(varargs.Names...)
	}
	legacyArg := p.declareLegacyArg()
	function.Body = p.parseBody(p.parseStatements)
	p.defineLegacyArg(legacyArg)
	if varargs != nil {
		function.Body.Stmts = slices.Insert(function.Body.Stmts, 0, Stmt(varargs))
	}
}

func (p *parser) parseParameterList(function *Function, more bool) {
	for ; more; more = !function.IsVararg && p.accept(tokComma) {
		if function.IsVararg = p.accept(tokEllipsis); !function.IsVararg {
			if p.tok.kind != tokName {
				p.rejectNear("<name> or '...' expected")
			}
			function.Params = append(function.Params, p.parseDeclaration(nil))
		}
		p.skipTypeAnnotation()
	}
}

// parseVarargName reads Lua 5.5's "...name" as "local name <const> = table.pack(...)".
func (p *parser) parseVarargName() *Local {
	if !p.declaresGlobals || !p.function.IsVararg || p.tok.kind != tokName {
		return nil
	}
	local := &Local{}
	name := p.parseDeclaration(local)
	name.Var.Const, name.Var.Init, p.function.varargs = true, p.packedVarargs(name.Span().End), name.Var
	local.stmt, local.Names, local.Values = p.stmt(name.Span().Start), []*Name{name}, []Expr{name.Var.Init}
	return local
}

// parseVararg reads "...". Where that has a name, it gives what the table holds by then.
func (p *parser) parseVararg() Expr {
	first := p.tok
	if p.function.usesVararg = true; !p.function.IsVararg {
		p.rejectNear("cannot use '...' outside a vararg function")
		p.report(first.span(), "... can be used only in a function that has it as a parameter")
	}
	p.next()
	table := p.function.varargs
	if table == nil {
		return &Vararg{p.expr(first.start)}
	}
	one := &Number{expr: p.implicitExpr(first.end), IsInt: true, Int: 1, Float: 1}
	return p.libraryCall(first.start, "table", "unpack", p.implicitRead(table, first.end), one, p.implicitField(p.implicitRead(table, first.end), "n"))
}

// declareLegacyArg gives a Lua 5.1 function with "..." its hidden local, arg.
func (p *parser) declareLegacyArg() *Local {
	if p.file.Dialect != Lua51 || !p.function.IsVararg {
		return nil
	}
	at := p.previous.end
	local := &Local{stmt: p.implicitStmt(at), Names: []*Name{p.implicitName("arg", at)}}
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
		arg.Init = p.packedVarargs(at)
		local.Values = []Expr{arg.Init}
	}
	p.function.Body.Stmts = slices.Insert(p.function.Body.Stmts, 0, Stmt(local))
}
