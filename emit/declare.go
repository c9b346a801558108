package emit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/gimbal-lua/gimbal/lower"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// A printer writes one lowered program.
type printer struct {
	*lower.Result
	options  Options
	names    *names
	file     *jen.File
	enclosed map[*ir.Composite]bool // those that need brackets

	scope   *scope
	labels  *scope
	read    map[*ir.Var]bool // the variables that the function at hand mentions
	runtime jen.Code         // how it spells the runtime's state
}

func (p *printer) rt(name string) *jen.Statement { return runtimeName(p.options.Runtime, name) }

func (p *printer) declarations() {
	if len(p.Constants) > 0 {
		p.file.Const().DefsFunc(func(g *jen.Group) {
			for _, constant := range p.Constants {
				g.Id(p.names.of[constant]).Op("=").Add(p.literal(constant.Value.Value))
			}
		})
	}
	for _, t := range p.Types {
		if p.file.Line(); t.Doc != "" {
			p.file.Comment(p.names.of[t] + " " + t.Doc)
		}
		p.file.Type().Id(p.names.of[t]).Add(p.underlying(t))
	}
	if p.Setup != nil {
		p.script()
	}
	for _, fn := range p.Funcs {
		p.function(fn)
	}
}

func (p *printer) script() {
	p.file.Line().Comment("A Script is one running copy of the Lua program. Scripts share nothing, so each goroutine can have its own.")
	p.file.Type().Id("Script").StructFunc(func(g *jen.Group) {
		g.Id("l").Op("*").Add(p.rt("State"))
		for _, field := range p.Fields {
			g.Id(p.names.of[field]).Add(p.typeOf(field.Type))
		}
		if p.Caches > 0 {
			g.Id("cache").Index(jen.Lit(p.Caches)).Add(p.rt("Cache"))
		}
	})
	options, script := jen.Id("options").Op("...").Add(p.rt("Option")), jen.Op("*").Id("Script")
	host := jen.Id("s").Dot("l").Dot("Host").Call()
	p.file.Line().Comment("NewScript makes a script and runs its main chunk.")
	p.file.Func().Id("NewScript").Params(options).Params(script, jen.Error()).Block(
		jen.Id("s").Op(":=").Id("newScript").Call(jen.Id("options").Op("...")),
		jen.If(jen.List(jen.Id("_"), jen.Err()).Op(":=").Id("s").Dot("l").Dot("Run").Call(p.reference(p.Entry).Call()), jen.Err().Op("!=").Nil()).Block(
			jen.Id("s").Dot("Close").Call(),
			jen.Return(jen.Nil(), jen.Err()),
		),
		jen.Return(jen.Id("s"), jen.Nil()),
	)
	state := p.rt("NewState").Call(p.rt(lower.DialectName(p.Dialect)), jen.Id("options").Op("..."))
	p.file.Line().Func().Id("newScript").Params(options).Add(script).Block(
		jen.Id("s").Op(":=").Op("&").Id("Script").Values(jen.Id("l").Op(":").Add(state)),
		p.reference(p.Setup).Call(),
		jen.Return(jen.Id("s")),
	)
	if slices.ContainsFunc(p.Funcs, usesSpare) {
		p.spares()
	}
	p.method("Host", "returns the script's dynamic interface.", jen.Op("*").Add(p.rt("Host")), host)
	p.method("Close", "ends the script's coroutines and closes its files.", jen.Error(), host.Clone().Dot("Close").Call())
	if p.options.Boxed {
		p.method("Module", "returns the first result of the main chunk.", p.rt("Value"), jen.Id("s").Dot(p.names.of[p.Module]))
	}
}

// usesSpare reports whether an exported function needs the runtime, but none of a script's state.
func usesSpare(fn *ir.Func) bool {
	return fn.Exported && fn.Effects&(ir.UsesRuntime|ir.UsesState) == ir.UsesRuntime
}

func (p *printer) spares() {
	p.file.Line().Comment("spares serve the functions that keep no state between calls.")
	p.file.Var().Id("spares").Add(p.rt("Spares")).Types(jen.Id("Script"))
	p.file.Line().Func().Id("newSpare").Params().Op("*").Id("Script").BlockFunc(func(g *jen.Group) {
		if !p.LoadsSpares {
			g.Return(jen.Id("newScript").Call())
			return
		}
		g.List(jen.Id("s"), jen.Id("_")).Op(":=").Id("NewScript").Call().Comment("this script's main chunk cannot fail")
		g.Return(jen.Id("s"))
	})
}

func receiver() jen.Code { return jen.Id("s").Op("*").Id("Script") }

func (p *printer) method(name, doc string, result, value jen.Code) {
	p.file.Line().Comment(name + " " + doc)
	p.file.Func().Params(receiver()).Id(name).Params().Add(result).Block(jen.Return(value))
}

// reference returns a declared function as a value.
func (p *printer) reference(fn *ir.Func) *jen.Statement {
	if fn.IsMethod() {
		return jen.Id("s").Dot(p.names.of[fn])
	} else if fn.Receiver {
		return jen.Parens(p.typeOf(fn.Params[0].Type)).Dot(p.names.of[fn])
	}
	return jen.Id(p.names.of[fn])
}

func (p *printer) function(fn *ir.Func) {
	p.file.Line()
	if fn.From != "" {
		p.file.Comment(commentLine(p.names.of[fn] + " is from " + fn.From + "."))
	}
	if len(fn.Doc) > 0 {
		p.file.Comment("//")
	}
	for _, line := range fn.Doc {
		p.file.Comment(commentLine(line))
	}
	if makesClosure(fn) {
		p.file.Comment("//")
		p.file.Comment("//go:noinline")
	}
	p.scope, p.read, p.runtime = p.names.global, map[*ir.Var]bool{}, jen.Id("s").Dot("l")
	(&ir.Walker{Closures: true, Expr: p.noteMention, Stmt: func(s ir.Stmt) {
		for _, v := range ir.Assigned(s) {
			p.read[v] = true
		}
	}}).Block(fn.Body)
	declaration := p.file.Func()
	var head []jen.Code
	if fn.IsMethod() {
		declaration.Params(receiver())
	} else if fn.Receiver {
		p.scope = newScope(p.scope)
		declaration.Params(p.declareReceiver(fn))
	}
	if fn.Owner != nil && usesScript(fn) {
		head = append(head, jen.Id("s").Op(":=").Add(p.expr(fn.Owner)))
	} else if usesSpare(fn) {
		head = append(head, jen.Id("s").Op(":=").Id("spares").Dot("Take").Call(jen.Id("newSpare")), jen.Defer().Id("spares").Dot("Return").Call(jen.Id("s")))
	}
	if runtimeUses(fn.Body) > 1 {
		head, p.runtime = append(head, jen.Id("l").Op(":=").Id("s").Dot("l")), jen.Id("l")
	}
	declaration.Id(p.names.of[fn]).Add(p.signatureAndBody(fn, head...))
}

// declareReceiver names self after its type, as Go does.
func (p *printer) declareReceiver(fn *ir.Func) jen.Code {
	self, class := fn.Params[0], fn.Params[0].Type
	if class.Kind == ir.Pointer {
		class = class.Args[0]
	}
	initial := strings.ToLower(p.names.of[class][:1])
	isTaken := p.scope.has(initial)
	for v := range p.read {
		isTaken = isTaken || privateName(v.Hint) == initial
	}
	if self.Hint == "self" && !isTaken && !slices.ContainsFunc(fn.Params, func(v *ir.Var) bool { return privateName(v.Hint) == initial }) {
		self.Hint = initial
	} else if word := privateName(p.names.of[class]); self.Hint == "self" && !p.scope.has(word) {
		self.Hint = word
	}
	return p.declareVar(self).Add(p.typeOf(self.Type))
}

// usesScript reports whether the body of a function mentions the Script.
func usesScript(fn *ir.Func) (found bool) {
	note := func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Var:
			found = found || e.InScript
		case *ir.Func:
			found = found || e.IsMethod()
		case *ir.Runtime, *ir.Cache, *ir.Script:
			found = true
		}
	}
	(&ir.Walker{Closures: true, Expr: note, Stmt: func(s ir.Stmt) {
		for _, v := range ir.Assigned(s) {
			note(v)
		}
	}}).Block(fn.Body)
	return found
}

// makesClosure reports whether fn is from the script and makes a closure. If Go inlines such a
// function, it copies the closure and then inlines nothing into the copy.
func makesClosure(fn *ir.Func) (found bool) {
	(&ir.Walker{Expr: func(e ir.Expr) {
		_, isClosure := e.(*ir.Closure)
		found = found || isClosure
	}}).Block(fn.Body)
	return found && fn.From != ""
}

func (p *printer) noteMention(e ir.Expr) {
	if v, ok := e.(*ir.Var); ok {
		p.read[v] = true
	}
}

// runtimeUses counts the mentions of the runtime's state, outside closures.
func runtimeUses(body []ir.Stmt) (uses int) {
	(&ir.Walker{Expr: func(e ir.Expr) {
		if _, ok := e.(*ir.Runtime); ok {
			uses++
		}
	}}).Block(body)
	return uses
}

func (p *printer) signatureAndBody(fn *ir.Func, head ...jen.Code) *jen.Statement {
	outerScope, outerLabels, outerRuntime := p.scope, p.labels, p.runtime
	defer func() { p.scope, p.labels, p.runtime = outerScope, outerLabels, outerRuntime }()
	p.scope, p.labels = newScope(p.scope), newScope(nil)
	code := jen.Params(p.parameters(fn)...)
	var results []jen.Code
	for i, t := range fn.Results {
		switch {
		case len(fn.NamedResults) == 0:
			results = append(results, p.typeOf(t))
		case t == ir.Error:
			results = append(results, p.declareVar(fn.NamedResults[i]).Error())
		default:
			results = append(results, jen.Id("_").Add(p.typeOf(t)))
		}
	}
	return code.Params(results...).Block(append(head, p.statements(fn.Body)...)...)
}

// parameters writes a type once for neighbours that share it.
func (p *printer) parameters(fn *ir.Func) (params []jen.Code) {
	for i, param := range fn.Params {
		code := jen.Id("_")
		switch {
		case i == 0 && fn.Receiver:
			continue
		case param.IsRuntime:
			code, p.runtime = jen.Id("l"), jen.Id("l")
		case p.read[param] || fn.Exported:
			code = p.declareVar(param)
		}
		switch last := i == len(fn.Params)-1; {
		case last && fn.Variadic:
			code.Op("...").Add(p.typeOf(param.Type.Args[0]))
		case last || fn.Params[i+1].Type != param.Type || fn.Variadic && i == len(fn.Params)-2:
			code.Add(p.typeOf(param.Type))
		}
		params = append(params, code)
	}
	return params
}

func (p *printer) declareVar(v *ir.Var) *jen.Statement {
	if v == nil {
		return jen.Id("_")
	}
	name := privateName(v.Hint)
	if p.names.global.has(name) {
		name += "Value"
	}
	p.names.of[v] = p.scope.claim(name, "")
	return jen.Id(p.names.of[v])
}

// commentLine makes any text a line comment that no Go tool takes for a directive.
func commentLine(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\t' {
			return r
		}
		return ' '
	}, strings.ToValidUTF8(text, "\uFFFD"))
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "+build") || strings.HasPrefix(text, "Code generated") || strings.Contains(text, "//go:") {
		text = "Lua: " + strings.ReplaceAll(text, "//go:", "// go:")
	}
	return strings.TrimRight("// "+text, " ")
}

func (p *printer) typeOf(t *ir.Type) *jen.Statement {
	if name, isNamed := p.names.of[t]; isNamed {
		return jen.Id(name)
	}
	return p.underlying(t)
}

func (p *printer) typesOf(types []*ir.Type) []jen.Code {
	codes := make([]jen.Code, len(types))
	for i, t := range types {
		codes[i] = p.typeOf(t)
	}
	return codes
}

func (p *printer) underlying(t *ir.Type) *jen.Statement {
	switch t.Kind {
	case ir.Library:
		return p.rt(t.Name).Types(p.typesOf(t.Args)...)
	case ir.Pointer:
		return jen.Op("*").Add(p.typeOf(t.Args[0]))
	case ir.Slice:
		return jen.Index().Add(p.typeOf(t.Args[0]))
	case ir.Array:
		return jen.Index(jen.Lit(t.Length)).Add(p.typeOf(t.Args[0]))
	case ir.Map:
		return jen.Map(p.typeOf(t.Args[0])).Add(p.typeOf(t.Args[1]))
	case ir.Interface:
		return jen.Interface(jen.Id(p.names.of[t.Fields[0]]).Params().Add(p.typeOf(t.Fields[0].Type)))
	case ir.Function:
		params := p.typesOf(t.Args)
		if last := len(params) - 1; t.Variadic {
			params[last] = jen.Op("...").Add(p.typeOf(t.Args[last].Args[0]))
		}
		return jen.Func().Params(params...).Params(p.typesOf(t.Results)...)
	case ir.Struct:
		return jen.StructFunc(func(g *jen.Group) {
			for _, field := range t.Fields {
				if field.Embedded {
					g.Add(p.typeOf(field.Type))
				} else {
					g.Id(p.fieldName(field)).Add(p.typeOf(field.Type))
				}
			}
		})
	}
	return jen.Id(t.Name)
}

// spell returns a type as text, for reports.
func (p *printer) spell(t *ir.Type) string {
	if name, isNamed := p.names.of[t]; isNamed {
		return name
	}
	switch t.Kind {
	case ir.Library:
		if len(t.Args) == 0 {
			return spellRuntimeName(t.Name)
		}
		return spellRuntimeName(t.Name) + "[" + p.spellAll(t.Args) + "]"
	case ir.Pointer:
		return "*" + p.spell(t.Args[0])
	case ir.Slice:
		return "[]" + p.spell(t.Args[0])
	case ir.Array:
		return "[" + strconv.Itoa(t.Length) + "]" + p.spell(t.Args[0])
	case ir.Map:
		return "map[" + p.spell(t.Args[0]) + "]" + p.spell(t.Args[1])
	case ir.Function:
		if t.Name == "" {
			return "func(" + p.spellAll(t.Args) + ")" + p.spellResults(t.Results)
		}
	}
	return t.Name
}

func (p *printer) spellAll(types []*ir.Type) string {
	spelled := make([]string, len(types))
	for i, t := range types {
		spelled[i] = p.spell(t)
	}
	return strings.Join(spelled, ", ")
}

func (p *printer) spellResults(results []*ir.Type) string {
	switch len(results) {
	case 0:
		return ""
	case 1:
		return " " + p.spell(results[0])
	}
	return " (" + p.spellAll(results) + ")"
}

func (p *printer) spellParameter(fn *ir.Func, i int) string {
	if fn.Variadic && i == len(fn.Params)-1 {
		return "..." + p.spell(fn.Params[i].Type.Args[0])
	}
	return p.spell(fn.Params[i].Type)
}

func (p *printer) spellSignature(fn *ir.Func) string {
	if slices.ContainsFunc(fn.Params, func(v *ir.Var) bool { return v.IsRuntime }) {
		return spellRuntimeName("Code")
	}
	params := make([]string, len(fn.Params))
	for i, param := range fn.Params {
		params[i] = privateName(param.Hint) + " " + p.spellParameter(fn, i)
	}
	head := "func"
	if name := p.names.of[fn]; name != "" && fn.Receiver {
		head, params = head+" ("+params[0]+") "+name, params[1:]
	} else if name != "" && fn.IsMethod() {
		head += " (s *Script) " + name
	} else if name != "" {
		head += " " + name
	}
	return head + "(" + strings.Join(params, ", ") + ")" + p.spellResults(fn.Results)
}
