package parse

// This file reads the syntax that LuaJIT 2.1 has from LuaJIT 3.0.

func (p *parser) atSymbol(text string) bool { return p.code[p.tok.start:p.tok.end] == text }

// bitFunctions are what the bit operators do: they work on 32 bits, and have no metamethods.
var bitFunctions = map[Op]string{
	BitAnd: "band", BitOr: "bor", BitXor: "bxor", BitNot: "bnot", ShiftLeft: "lshift", ShiftRight: "rshift", PicoShift: "arshift",
}

func (p *parser) isBitCall(op Op) bool { return p.backports && op.IsBitwise() }

// bitAssignment spells out "target op= value".
func (p *parser) bitAssignment(op Op, target Expr) Stmt {
	start, at := target.Span().Start, p.previous.end
	assign := func(target, current Expr) Stmt {
		value := p.libraryCall(start, "bit", bitFunctions[op], current, p.single(p.parseExpression()))
		return &Assign{stmt: p.stmt(start), Targets: []Expr{target}, Values: []Expr{value}}
	}
	if name, ok := target.(*Name); ok && name.Var == nil {
		return assign(name, p.implicitGlobal(name.Name, at))
	} else if ok {
		return assign(name, &Name{expr: p.implicitExpr(at), Global: name.Global, Name: name.Name, Var: name.Var})
	}
	index := target.(*Index)
	call := p.withValues(start, []Expr{index.Object, index.Key}, func(parts []*Variable) []Stmt {
		place := func() Expr {
			return &Index{expr: p.implicitExpr(at), Object: p.implicitRead(parts[0], at), Key: p.implicitRead(parts[1], at)}
		}
		return []Stmt{assign(place(), place())}
	})
	return &CallStmt{p.stmt(start), call}
}

// choice ::= exp ['?' choice ':' exp]
func (p *parser) parseChoice() Expr {
	cond := p.parseTighterThan(0)
	if !p.backports || !p.accept(tokQuestion) {
		return cond
	}
	p.enter()
	wasInChoice := p.inChoice
	p.inChoice = true
	choice := &IfExpr{Cond: cond, Then: p.parseChoice()}
	p.inChoice = wasInChoice
	p.expect(tokColon)
	choice.Else = p.parseExpression()
	p.leave()
	choice.expr = p.expr(cond.Span().Start)
	p.grow()
	return choice
}

// parseCoalescing reads what follows "left ??".
func (p *parser) parseCoalescing(left Expr) Expr {
	start, at := left.Span().Start, p.previous.end
	call := p.withValues(start, []Expr{left}, func(value []*Variable) []Stmt {
		kept := p.implicitIf(p.implicitRead(value[0], at), NotEqual, &Return{p.implicitStmt(at), []Expr{p.implicitRead(value[0], at)}})
		right := p.parseTighterThan(Or.Precedence())
		return []Stmt{kept, &Return{p.stmt(at), []Expr{right}}}
	})
	return &Paren{p.expr(start), call}
}

// parseNavigation reads from "?." to the end of a chain of suffixes, all of
// which is skipped if object is nil. Finish makes a statement of the chain.
func (p *parser) parseNavigation(object Expr, finish func(chain Expr) Stmt) *Call {
	start, method := object.Span().Start, p.optionalMethod
	p.optionalMethod = nil
	p.next()
	at := p.previous.end
	return p.withValues(start, []Expr{object}, func(value []*Variable) (stmts []Stmt) {
		tested := value[0]
		if method != nil { // object:method?.(), where it is the method that may be nil
			local := &Local{stmt: p.implicitStmt(at), Names: []*Name{p.implicitName(method.Value, at)}}
			local.Values = []Expr{p.implicitField(p.implicitRead(value[0], at), method.Value)}
			tested, stmts = p.newVariable(local.Names[0], local), append(stmts, local)
			tested.Init = local.Values[0]
		}
		stmts = append(stmts, p.implicitIf(p.implicitRead(tested, at), Equal, &Return{p.implicitStmt(at), []Expr{&Nil{p.implicitExpr(at)}}}))
		var chain Expr = p.implicitRead(tested, at)
		switch p.tok.kind {
		case tokOpenBracket, tokColon, tokOpenParen, tokOpenBrace, tokString:
			if method != nil {
				call := p.parseCall(chain, nil)
				call.Args, chain = append([]Expr{p.implicitRead(value[0], at)}, call.Args...), call
			}
		default:
			chain = p.parseField(chain)
		}
		if chain = p.parseSuffixes(chain); p.tok.kind == tokNavigate {
			rest := p.parseNavigation(chain, finish)
			return append(stmts, &Return{p.stmt(at), []Expr{rest}})
		}
		if last := finish(chain); last != nil {
			return append(stmts, last)
		}
		return append(stmts, &BadStmt{p.stmt(at)})
	})
}

// parseNavigatedValue is parseNavigation in an expression.
func (p *parser) parseNavigatedValue(object Expr) Expr {
	call := p.parseNavigation(object, func(chain Expr) Stmt { return &Return{p.stmt(chain.Span().Start), []Expr{chain}} })
	p.navigated = &Paren{p.expr(call.Span().Start), call}
	return p.navigated
}

// parseAssignedValues reads the right side of an assignment, the one place
// where a call behind "?." gives more than one value.
func (p *parser) parseAssignedValues() []Expr {
	values := p.parseExpressions()
	if last := len(values) - 1; values[last] == Expr(p.navigated) {
		values[last] = p.navigated.Inner
	}
	return values
}

// shortfunc ::= (Name | '||' | '|' parlist '|') '->' (do block end | exp)
// The parameter is that Name, if it has been read.
func (p *parser) parseShortFunction(start int, parameter *Name) *Function {
	function := &Function{}
	p.openFunction(function)
	switch {
	case parameter != nil:
		function.Params = []*Name{parameter}
		p.newVariable(parameter, nil)
	case p.acceptOperator(BitOr):
		p.parseParameterList(function, !p.atOperator(BitOr))
		if !p.acceptOperator(BitOr) {
			p.failExpected(`"|"`)
		}
	default:
		p.next()
	}
	p.activate(function.Params...)
	p.expect(tokArrow)
	if opener := p.tok; p.accept(tokDo) {
		function.Body = p.parseBody(p.parseStatements)
		p.expectCloser(tokEnd, opener)
	} else {
		function.Body = p.parseBody(func() []Stmt {
			result := p.parseChoice()
			return []Stmt{&Return{p.stmt(opener.start), []Expr{result}}}
		})
	}
	p.closeFunction()
	function.expr = p.expr(start)
	return function
}

// stat ::= const function Name funcbody | const namelist ['=' explist]
func (p *parser) parseConstant() Stmt {
	statement := p.parseLocal()
	switch statement := statement.(type) {
	case *Local:
		for _, name := range statement.Names {
			name.Var.Const = true
		}
	case *LocalFunction:
		statement.Name.Var.Const = true
	}
	return statement
}
