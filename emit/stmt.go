package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/gimbal-lua/gimbal/lower/ir"
)

func (p *printer) statements(body []ir.Stmt) []jen.Code {
	codes := make([]jen.Code, 0, len(body))
	for _, s := range body {
		codes = append(codes, p.statement(s))
	}
	return codes
}

// scoped writes statements whose names are free again afterwards.
func (p *printer) scoped(body []ir.Stmt) []jen.Code {
	p.scope = newScope(p.scope)
	defer func() { p.scope = p.scope.outer }()
	return p.statements(body)
}

func (p *printer) statement(s ir.Stmt) jen.Code {
	switch s := s.(type) {
	case *ir.Declare:
		return p.declare(s)
	case *ir.Assign:
		return p.assign(s)
	case *ir.Do:
		if s.Defer {
			return jen.Defer().Add(p.expr(s.Call))
		}
		return p.expr(s.Call)
	case *ir.If:
		return p.branch(s)
	case *ir.For:
		return p.loop(s)
	case *ir.Block:
		return jen.Block(p.scoped(s.Body)...)
	case *ir.Return:
		return jen.Return(p.exprs(s.Values)...)
	case *ir.Jump:
		if s.Label == nil {
			return jen.Id(s.Word)
		}
		return jen.Id(s.Word).Id(p.label(s.Label))
	case *ir.Target:
		return jen.Id(p.label(s.Label)).Op(":")
	}
	comment := jen.Null()
	for i, line := range s.(*ir.Comment).Lines {
		if i > 0 {
			comment.Line()
		}
		comment.Comment(commentLine(line))
	}
	return comment
}

func (p *printer) label(label *ir.Label) string {
	if p.names.of[label] == "" {
		p.names.of[label] = p.labels.claim(privateName(label.Hint), "")
	}
	return p.names.of[label]
}

func (p *printer) declare(s *ir.Declare) *jen.Statement {
	if len(s.Values) == 0 {
		code := jen.Null()
		for i, v := range s.Vars {
			if i > 0 {
				code.Line()
			}
			// The type comes first, as it may be hidden by nothing that is declared here.
			code.Var().Add(p.declareVar(v), p.typeOf(v.Type))
		}
		return code
	}
	values := make([]jen.Code, len(s.Values))
	for i, x := range s.Values {
		if v := s.Vars[i]; v != nil && len(s.Values) == len(s.Vars) {
			values[i] = p.typed(x, v.Type)
		} else {
			values[i] = p.expr(x)
		}
	}
	return jen.List(p.declareVars(s.Vars)...).Op(":=").List(values...)
}

func (p *printer) declareVars(vars []*ir.Var) []jen.Code {
	codes := make([]jen.Code, len(vars))
	for i, v := range vars {
		codes[i] = p.declareVar(v)
	}
	return codes
}

// typed writes x so that Go infers the type t from it.
func (p *printer) typed(x ir.Expr, t *ir.Type) jen.Code {
	constant, isConstant := x.(*ir.Lit)
	if named, ok := x.(*ir.Const); ok {
		constant, isConstant = named.Value, true
	}
	if !isConstant {
		if call, ok := x.(*ir.Call); !ok || !isUntypedBuiltin(call) {
			return p.expr(x)
		}
		return p.typeOf(t).Parens(p.expr(x))
	}
	switch _, isInteger := constant.Value.(int64); {
	case constant.Value == nil:
		return jen.Parens(p.typeOf(t)).Parens(jen.Nil())
	case isInteger && t != ir.Int:
		return p.typeOf(t).Parens(p.expr(x))
	}
	return p.expr(x)
}

func isUntypedBuiltin(call *ir.Call) bool {
	name, ok := call.Fun.(*ir.Name)
	return ok && name.Package == ir.Universe && !slices.ContainsFunc(call.Args, func(x ir.Expr) bool {
		_, isLiteral := x.(*ir.Lit)
		return !isLiteral
	})
}

func (p *printer) assign(s *ir.Assign) *jen.Statement {
	if update, ok := s.Values[0].(*ir.Binary); ok && len(s.Targets) == 1 && s.Targets[0] != nil && isUpdate(s.Targets[0], update) {
		if one, ok := update.Y.(*ir.Lit); ok && one.Value == int64(1) && (update.Op == "+" || update.Op == "-") {
			return p.expr(update.X).Op(update.Op + update.Op)
		}
		return p.expr(update.X).Op(update.Op + "=").Add(p.expr(update.Y))
	}
	targets := make([]jen.Code, len(s.Targets))
	for i, target := range s.Targets {
		if targets[i] = jen.Id("_"); target != nil {
			targets[i] = p.expr(target)
		}
	}
	return jen.List(targets...).Op("=").List(p.exprs(s.Values)...)
}

// isUpdate reports whether "target = update" can be written as "target op= y".
func isUpdate(target ir.Expr, update *ir.Binary) bool {
	return precedence[update.Op] > precedence["=="] && !update.Rounded && ir.Equal(target, update.X) && !ir.EffectsOf(target).Observable()
}

func (p *printer) branch(s *ir.If) *jen.Statement {
	code := jen.If(p.header(s.Cond)).Block(p.scoped(s.Then)...)
	if len(s.Else) == 0 {
		return code
	}
	if next, ok := s.Else[0].(*ir.If); ok && len(s.Else) == 1 {
		return code.Else().Add(p.branch(next))
	}
	return code.Else().Block(p.scoped(s.Else)...)
}

// header writes an expression before a block.
func (p *printer) header(x ir.Expr) jen.Code {
	p.enclose(x)
	return p.expr(x)
}

// enclose asks for brackets round each composite literal that would be taken for the start of a block.
// One pair round all of x would not do: gofmt drops it if the literal's type is generic.
func (p *printer) enclose(x ir.Expr) {
	switch x := x.(type) {
	case *ir.Composite:
		p.enclosed[x] = true
	case *ir.Call:
		if fn, ok := x.Fun.(*ir.Func); ok && fn.Receiver {
			p.enclose(x.Args[0])
		}
		p.enclose(x.Fun)
	default:
		ir.Operands(x, func(operand *ir.Expr) { p.enclose(*operand) })
	}
}

func (p *printer) loop(s *ir.For) jen.Code {
	p.scope = newScope(p.scope)
	defer func() { p.scope = p.scope.outer }()
	var clauses []jen.Code
	switch {
	case s.Range != nil && len(ir.Assigned(s.Init)) == 0:
		clauses = []jen.Code{jen.Range().Add(p.header(s.Range))}
	case s.Range != nil:
		iterator := p.header(s.Range)
		clauses = []jen.Code{jen.List(p.declareVars(s.Init.Vars)...).Op(":=").Range().Add(iterator)}
	case s.Post != nil:
		clauses = []jen.Code{jen.Empty(), jen.Empty(), nil}
		ir.Parts(s, func(x *ir.Expr) { p.enclose(*x) }, func(*[]ir.Stmt) {})
		if s.Init != nil {
			clauses[0] = p.declare(s.Init)
		}
		clauses[2] = p.assign(s.Post)
		if s.Cond != nil {
			clauses[1] = p.header(s.Cond)
		}
	case s.Cond != nil:
		clauses = []jen.Code{p.header(s.Cond)}
	}
	code := jen.For(clauses...).Block(p.scoped(s.Body)...)
	if s.Label != nil {
		return jen.Id(p.label(s.Label)).Op(":").Line().Add(code)
	}
	return code
}
