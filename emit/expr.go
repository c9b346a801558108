package emit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/gimbal-lua/gimbal/lower/ir"
)

// precedence is Go's, as jennifer adds no parentheses.
var precedence = map[string]int{
	"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 3, "<=": 3, ">": 3, ">=": 3,
	"+": 4, "-": 4, "|": 4, "^": 4, "*": 5, "/": 5, "&": 5, ">>": 5,
}

const (
	unaryPrecedence   = 6
	primaryPrecedence = 7
)

func (p *printer) expr(x ir.Expr) *jen.Statement { return p.operand(x, 0) }

func (p *printer) exprs(list []ir.Expr) []jen.Code {
	codes := make([]jen.Code, len(list))
	for i, x := range list {
		codes[i] = p.expr(x)
	}
	return codes
}

// operand writes x where only an expression of at least the given precedence may stand.
func (p *printer) operand(x ir.Expr, least int) *jen.Statement {
	code, own := p.primary(x), primaryPrecedence
	switch x := x.(type) {
	case *ir.Binary:
		if x.Rounded {
			return jen.Float64().Parens(p.binary(x))
		}
		code, own = p.binary(x), precedence[x.Op]
	case *ir.Unary:
		code, own = jen.Op(x.Op).Add(p.operand(x.X, primaryPrecedence)), unaryPrecedence
	case *ir.Cache:
		code, own = jen.Op("&").Id("s").Dot("cache").Index(jen.Lit(x.Index)), unaryPrecedence
	}
	if own < least {
		return jen.Parens(code)
	}
	return code
}

func (p *printer) binary(x *ir.Binary) *jen.Statement {
	own := precedence[x.Op]
	side := func(operand ir.Expr, least int) *jen.Statement {
		inner, isBinary := operand.(*ir.Binary)
		switch {
		case isBinary && own == precedence["=="] && precedence[inner.Op] == own:
			return jen.Parens(p.binary(inner))
		case !isBinary || !inner.Rounded || own == precedence["+"]:
			return p.operand(operand, least)
		case precedence[inner.Op] < least:
			// Only an addition can be fused with a product.
			return jen.Parens(p.binary(inner))
		}
		return p.binary(inner)
	}
	return side(x.X, own).Op(x.Op).Add(side(x.Y, own+1))
}

// primary writes x, or returns nil if it is an operation.
func (p *printer) primary(x ir.Expr) *jen.Statement {
	switch x := x.(type) {
	case *ir.Var:
		if x.InScript {
			return jen.Id("s").Dot(p.names.of[x])
		}
		return jen.Id(p.names.of[x])
	case *ir.Const:
		return jen.Id(p.names.of[x])
	case *ir.Func:
		return p.reference(x)
	case *ir.Lit:
		return p.literal(x.Value)
	case *ir.Name:
		return p.name(x)
	case *ir.Select:
		return p.selection(x)
	case *ir.Index:
		return p.operand(x.X, primaryPrecedence).Index(jen.Lit(x.At))
	case *ir.Script:
		return jen.Id("s")
	case *ir.Call:
		return p.call(x)
	case *ir.Convert:
		return p.typeOf(x.Type).Parens(p.expr(x.X))
	case *ir.Composite:
		if p.enclosed[x] {
			return jen.Parens(p.composite(x))
		}
		return p.composite(x)
	case *ir.Closure:
		return jen.Func().Add(p.signatureAndBody(x.Func))
	case *ir.Runtime:
		return jen.Add(p.runtime)
	}
	return nil
}

func (p *printer) name(x *ir.Name) *jen.Statement {
	switch x.Package {
	case ir.Rt:
		return p.rt(x.Name).Types(p.typesOf(x.Args)...)
	case ir.Math:
		return jen.Qual("math", x.Name)
	}
	return jen.Id(x.Name)
}

func (p *printer) selection(x *ir.Select) *jen.Statement {
	base := x.X
	if address, ok := base.(*ir.Unary); ok && address.Op == "&" {
		if _, isNew := address.X.(*ir.Composite); !isNew {
			base = address.X
		}
	}
	code := p.operand(base, primaryPrecedence)
	if x.Field == nil {
		return code.Dot(x.Method)
	}
	return code.Dot(p.fieldName(x.Field))
}

func (p *printer) fieldName(field *ir.Field) string {
	if field.Exact {
		return field.Hint
	}
	return p.names.of[field]
}

// mostOnALine is how many arguments or fields are written on one line.
const mostOnALine = 12

func (p *printer) call(x *ir.Call) *jen.Statement {
	if fn, ok := x.Fun.(*ir.Func); ok && fn.Receiver {
		return p.call(&ir.Call{Fun: &ir.Select{X: x.Args[0], Method: p.names.of[fn]}, Args: x.Args[1:], Spread: x.Spread})
	}
	code, args := p.operand(x.Fun, primaryPrecedence), p.exprs(x.Args)
	if operation, ok := x.Fun.(*ir.Select); ok && operation.Field == nil {
		if _, onState := operation.X.(*ir.Runtime); onState && takesState(operation.Method) {
			code, args = p.rt(operation.Method), append([]jen.Code{p.expr(operation.X)}, args...)
		}
	}
	if x.Spread {
		args[len(args)-1] = jen.Add(args[len(args)-1]).Op("...")
	}
	return code.Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: len(args) > mostOnALine}, args...)
}

func (p *printer) composite(x *ir.Composite) *jen.Statement {
	values, operations := p.exprs(x.Values), 0
	for i, field := range x.Fields {
		values[i] = jen.Id(p.fieldName(field)).Op(":").Add(values[i])
		ir.Operands(x.Values[i], func(operand *ir.Expr) { ir.Operands(*operand, func(*ir.Expr) { operations++ }) })
	}
	if x.Type == nil {
		return jen.Values(values...)
	}
	return p.typeOf(x.Type).Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: len(values)+operations > mostOnALine}, values...)
}

func (p *printer) literal(value any) *jen.Statement {
	switch value := value.(type) {
	case bool:
		return jen.Lit(value)
	case int64:
		return jen.Id(strconv.FormatInt(value, 10))
	case float64:
		return floatLiteral(value)
	case string:
		return jen.Id(strconv.Quote(value))
	}
	return jen.Nil()
}

// floatLiteral spells a float so that Go gives exactly its bits.
func floatLiteral(f float64) *jen.Statement {
	switch {
	case math.IsInf(f, 0):
		return jen.Qual("math", "Inf").Call(jen.Lit(int(math.Copysign(1, f))))
	case f != f:
		return jen.Qual("math", "Float64frombits").Call(jen.Id(fmt.Sprintf("%#x", math.Float64bits(f))))
	case f == 0 && math.Signbit(f):
		return jen.Qual("math", "Copysign").Call(jen.Lit(0), jen.Lit(-1))
	}
	format := byte('g')
	if size := math.Abs(f); 1e-5 <= size && size < 1e15 {
		format = 'f'
	}
	text := strconv.FormatFloat(f, format, -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return jen.Id(text)
}
