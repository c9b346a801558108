package parse

// This file reads Lua 5.5's declarations of globals. They bind no Variable in
// the tree: they only hide locals, and limit which globals may be used and assigned.

// anyGlobal is the name under which "global *" is in scope.
const anyGlobal = "*"

// atGlobalDeclaration tells the keyword from a name, as Lua 5.5 does in its usual build.
func (p *parser) atGlobalDeclaration() bool {
	if !p.declaresGlobals || !p.atWord("global") {
		return false
	}
	next := p.peek()
	return next.kind == tokName || next.kind == tokFunction || next.kind == tokOperator && (next.op == Less || next.op == Mul)
}

// stat ::= global function Name funcbody | global [attrib] '*' | global attnamelist ['=' explist]
func (p *parser) parseGlobal() Stmt {
	start := p.tok.start
	p.next()
	if opener := p.tok; p.accept(tokFunction) {
		name := p.parseName()
		p.declareGlobal(&Variable{Name: name.Name})
		p.bind(name)
		function := p.parseFunctionBody(opener, name.Name, false)
		return p.defineGlobals(&Assign{stmt: p.stmt(start), Declares: true, Targets: []Expr{name}, Values: []Expr{function}})
	}
	allConst := p.parseGlobalAttribute()
	if p.acceptOperator(Mul) {
		p.declareGlobal(&Variable{Name: anyGlobal, Const: allConst})
		return nil
	}
	var names []Expr
	var declared []*Variable
	for more := true; more; more = p.accept(tokComma) {
		name := p.parseName()
		names, declared = append(names, name), append(declared, &Variable{Name: name.Name, Const: p.parseGlobalAttribute() || allConst})
	}
	var statement Stmt
	if p.accept(tokAssign) {
		for _, name := range names {
			global := name.(*Name)
			p.addGlobal(global, p.word(global.Name))
		}
		values := p.parseExpressions()
		for i, value := range values[:min(len(values), len(names))] {
			nameFunction(value, names[i])
		}
		statement = p.defineGlobals(&Assign{stmt: p.stmt(start), Targets: names, Values: values})
	}
	for _, variable := range declared {
		p.declareGlobal(variable)
	}
	return statement
}

func (p *parser) parseGlobalAttribute() (isConst bool) {
	at := p.tok.span()
	isConst, isClose := p.parseAttribute()
	if isClose {
		p.reject("global variables cannot be to-be-closed")
		p.report(at, "only a local can be <close>")
	}
	return isConst
}

func (p *parser) declareGlobal(variable *Variable) {
	p.addBinding(variable, true)
	p.globals++
	p.function.hidden-- // it does not count towards the limit on locals
}

// defineGlobals puts before an assignment the check that each global is still nil.
func (p *parser) defineGlobals(assign *Assign) Stmt {
	at := assign.Span().Start
	for _, target := range assign.Targets {
		name := target.(*Name)
		current := p.implicitGlobal(name.Name, at)
		current.Env = name.Env
		complaint := &Call{expr: p.implicitExpr(at), Callee: p.implicitGlobal("error", at)}
		complaint.Args = []Expr{&String{p.implicitExpr(at), "global '" + name.Name + "' already defined"}}
		p.stmts.push(p.implicitIf(current, NotEqual, &CallStmt{p.implicitStmt(at), complaint}))
	}
	return assign
}

// globalDeclaration returns the declaration that allows a global, or nil.
func (p *parser) globalDeclaration(name string) *Variable {
	if bound := p.visible(name); bound != nil {
		return bound.variable
	}
	if bound := p.visible(anyGlobal); bound != nil && name != "_ENV" {
		return bound.variable
	}
	return nil
}

// checkDeclared reports a global that is not declared, where some other is.
func (p *parser) checkDeclared(name *Name) {
	if p.globals == 0 {
		return
	}
	if env := p.visible("_ENV"); env != nil && env.isGlobal {
		p.reject("_ENV is global when accessing variable '" + name.Name + "'")
		p.report(name.Span(), "no global can be reached while _ENV is declared as one")
	} else if name.Name != "_ENV" && p.globalDeclaration(name.Name) == nil {
		p.reject("variable '" + name.Name + "' not declared")
		p.report(name.Span(), `%s is not declared, as every name must be after a "global" declaration`, name.Name)
	}
}
