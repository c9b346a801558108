package lower

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// A builder lowers one instance of a function.
type builder struct {
	*lowerer
	inst  *infer.Instance
	chunk *infer.Chunk
	fn    *ir.Func
	sig   signature
	out   []ir.Stmt

	varargs values
	env     *ir.Var // the chunk's _ENV, if it may have its own
	running *ir.Var // the rt.Function, if it may have its own environment

	offset, scopeEnd int // of the statement at hand, and its block
	filled           fillings
	hoisted          map[*parse.Index]value // rows that were read before the loop at hand
	appending        *parse.Binary          // the value of the statement at hand, if that is like s = s .. more
	traversed        *parse.Table           // a list that is made only for a loop over it, and so can stay on the stack
	closers          []closer
	loop             *loop
	labels           map[*parse.Label]*ir.Label
	declaredIn       *ir.Func // the exported function at hand
	parts            map[*parse.Variable][]slot
	again            *ir.Label // of the loop that replaces tail calls of itself
}

func (lw *lowerer) newBuilder(inst *infer.Instance, sig signature) *builder {
	return &builder{
		lowerer: lw, inst: inst, chunk: inst.Func.Chunk, sig: sig,
		fn: &ir.Func{Results: lw.resultTypes(sig)}, labels: map[*parse.Label]*ir.Label{}, hoisted: map[*parse.Index]value{},
		parts: map[*parse.Variable][]slot{},
	}
}

// declared returns the Go function for an instance of a function that is made once.
func (lw *lowerer) declared(inst *infer.Instance) *ir.Func {
	if fn := lw.funcs[inst]; fn != nil {
		return fn
	}
	b := lw.newBuilder(inst, lw.signatureOf(inst))
	node := inst.Func.Node
	b.fn.Hint, b.fn.Source, b.fn.Effects, b.fn.From = functionHint(inst.Func), node, ir.Anything, b.place(node.Span().Start)
	b.fn.Doc = b.docOf(node)
	lw.funcs[inst], lw.program.Funcs = b.fn, append(lw.program.Funcs, b.fn)
	lw.order[b.fn] = position{lw.chunkOrder[b.chunk], node.Span().End}
	if !b.useTwin() {
		b.typedBody()
	}
	ir.Tidy(b.fn)
	b.fn.Summarise()
	lw.noteFunction(inst, b.fn)
	return b.fn
}

func functionHint(f *infer.Function) string {
	switch {
	case f.Parent == nil:
		return "load " + chunkHint(f.Chunk)
	case f.Node.Name == "":
		return "anonymous"
	}
	return f.Node.Name
}

// docOf returns the comments above the statement that defines a function.
func (b *builder) docOf(node *parse.Function) []string {
	if definition := b.definitions(b.chunk)[node]; definition != nil {
		return prose(b.commentsOn(definition))
	}
	return nil
}

var annotationTag = regexp.MustCompile(`^\s*@(\w+)\s*(.*)`)

// prose turns the annotations in a comment into sentences, and drops those that only give a type.
func prose(lines []string) (kept []string) {
	for _, line := range lines {
		tag := annotationTag.FindStringSubmatch(line)
		if tag == nil {
			kept = append(kept, line)
			continue
		}
		switch words := strings.Fields(strings.ReplaceAll(tag[2], "#", " ")); {
		case tag[1] == "tparam" && len(words) > 2:
			kept = append(kept, words[1]+": "+strings.Join(words[2:], " "))
		case tag[1] == "param" && len(words) > 2:
			kept = append(kept, words[0]+": "+strings.Join(words[2:], " "))
		case (tag[1] == "return" || tag[1] == "treturn") && len(words) > 2:
			kept = append(kept, "It returns "+strings.Join(words[1:], " "))
		case tag[1] == "deprecated":
			kept = append(kept, "", "Deprecated: "+cmp.Or(tag[2], "the Lua says so."))
		}
	}
	return kept
}

func definedBy(s parse.Node) *parse.Function {
	var values []parse.Expr
	switch s := s.(type) {
	case *parse.LocalFunction:
		return s.Func
	case *parse.Local:
		values = s.Values
	case *parse.Assign:
		values = s.Values
	}
	if len(values) != 1 {
		return nil
	}
	node, _ := values[0].(*parse.Function)
	return node
}

func (lw *lowerer) definitions(chunk *infer.Chunk) map[*parse.Function]parse.Node {
	if lw.defining[chunk] == nil {
		lw.defining[chunk] = map[*parse.Function]parse.Node{}
		parse.Walk(chunk.File.Main, func(n parse.Node) bool {
			if node := definedBy(n); node != nil {
				lw.defining[chunk][node] = n
			}
			return true
		})
	}
	return lw.defining[chunk]
}

// definesDeclared reports whether s defines a function whose Go declaration gets its comments.
func (b *builder) definesDeclared(s parse.Stmt) bool {
	node := definedBy(s)
	return node != nil && !b.inst.Untyped() && b.inst.Closure(node) != nil && b.inst.Closure(node).Once
}

// parameters declares the Go parameters of a typed signature, and returns their values.
func (b *builder) parameters(names []*parse.Name) []value {
	args := make([]value, len(b.sig.params))
	for i, r := range b.sig.params {
		if args[i].rep = r; !r.stored() {
			continue
		}
		param := &ir.Var{Hint: "arg", Type: b.goType(r)}
		if i < len(names) {
			param.Hint = names[i].Name
		}
		args[i].x, b.fn.Params = param, append(b.fn.Params, param)
	}
	return args
}

func (b *builder) typedBody() {
	node := b.inst.Func.Node
	args := b.parameters(node.Params)
	if b.sig.rest {
		rest := &ir.Var{Hint: "rest", Type: ir.Values}
		b.fn.Params, b.varargs.rest = append(b.fn.Params, rest), rest
	}
	if b.inst.Loops {
		b.again = &ir.Label{Hint: "again"}
	}
	b.fn.Body = b.capture(func() { b.body(args) })
	if b.inst.Loops {
		b.fn.Body = []ir.Stmt{&ir.For{Label: b.again, Body: b.fn.Body}}
	}
}

// body lowers the function on its arguments, of which there are enough.
func (b *builder) body(args []value) {
	node := b.inst.Func.Node
	b.offset, b.fn.RunsOnce, b.fn.Framed = node.Span().Start, b.inst.Func.Parent == nil, b.inst.NeedsFrame()
	if b.fn.Hint == "" {
		b.fn.Hint, b.fn.From = functionHint(b.inst.Func), b.place(b.offset)
	}
	for i, param := range b.inst.Params {
		arg := b.narrow(args[i], param.Type())
		if i < len(node.Params) {
			b.bindParameter(node.Params[i], arg)
		} else {
			b.varargs.fixed = append(b.varargs.fixed, b.stable(arg))
		}
	}
	for _, v := range b.Scratch(node) {
		if b.partsOf(v) != nil {
			b.declareParts(v)
		} else if scratch := b.local(v); scratch.Var != nil {
			b.emit(&ir.Declare{Vars: []*ir.Var{scratch.Var}})
		}
	}
	if b.step(node); b.Image != nil && node == b.Entry.File.Main {
		b.restoreImage()
	}
	b.block(node.Body)
	b.returnValues(values{}, endOf(node))
}

// bindParameter makes a Go parameter serve as the Lua one, or else copies it.
func (b *builder) bindParameter(name *parse.Name, arg value) {
	variable := b.local(name.Var)
	param, isVar := arg.x.(*ir.Var)
	if !isVar || b.partsOf(name.Var) != nil || variable.Var == nil || variable.InScript || variable.Type != param.Type || !b.receives(variable, name) ||
		arg.form == record && !sameLayout(arg.layout, variable.rep.layout) {
		b.declare([]*parse.Name{name}, []value{arg})
		return
	}
	b.noteDynamic(name, variable.rep)
	param.Hint, param.Shared, param.Held = name.Name, variable.Shared, variable.Held
	b.locals[localKey{b.inst, name.Var}] = slot{param, variable.rep}
}

func (b *builder) functionExpr(node *parse.Function) value {
	f := b.inst.Closure(node)
	switch {
	case f.Once:
		if f.Escaped() {
			b.assign(b.functionField(f), b.described(rtCall("Closure", b.dynamicEntry(f.Boxed)), f))
		}
		return value{rep: b.repOf(f.Type())}
	case f.Escaped():
		return value{b.described(b.dynamicClosure(f.Shared), f), b.repOf(infer.Of(infer.Object))}
	case f.Shared == nil:
		return value{b.uncalled(f.Group), b.repOf(f.Type())}
	}
	inner := b.newBuilder(f.Shared, b.groupSignature(f.Group))
	inner.typedBody()
	b.noteFunction(f.Shared, inner.fn)
	return value{&ir.Closure{Func: b.member(inner.fn, f.Group)}, b.repOf(f.Type())}
}

// described tells the runtime where a function is written, if the program may ask.
func (b *builder) described(closure ir.Expr, f *infer.Function) ir.Expr {
	if !b.AsksAboutFunctions() {
		return closure
	}
	file, span := f.Chunk.File, f.Node.Span()
	line := func(offset int) ir.Expr { return lit(int64(file.Position(offset).Line)) }
	return rtCall("Described", closure, lit(f.Chunk.Name), line(span.Start), line(span.End-1),
		lit(int64(len(f.Node.Params))), lit(f.Node.IsVararg))
}

// member notes that fn is used as a value of a group's type.
func (b *builder) member(fn *ir.Func, group *infer.Group) *ir.Func {
	if t := b.functionType(group); !slices.Contains(fn.Members, t) {
		fn.Members = append(fn.Members, t)
	}
	return fn
}

// functionField returns the field that holds a function which is made once, as a dynamic value.
func (b *builder) functionField(f *infer.Function) *ir.Var {
	v, _ := b.scriptField(f, functionHint(f)+" value", ir.Value)
	return v
}

// uncalled returns a member of a group of functions that is never called as one.
func (b *builder) uncalled(group *infer.Group) ir.Expr {
	stub := b.newBuilder(b.inst, b.groupSignature(group))
	stub.parameters(nil)
	stub.fn.Body = stub.capture(func() { stub.returnValues(values{}, 0) })
	return &ir.Closure{Func: b.member(stub.fn, group)}
}

// functionValue returns a function that is made once as a member of its group.
func (b *builder) functionValue(f *infer.Function, group *infer.Group) ir.Expr {
	if f.Shared == nil || f.Group != group {
		return b.uncalled(group)
	}
	adapter := b.newBuilder(f.Shared, b.groupSignature(group))
	args := adapter.parameters(f.Node.Params)
	adapter.fn.Body = adapter.capture(func() { adapter.forward(values{fixed: args}) })
	adapter.fn.Framed = f.Shared.NeedsFrame()
	own := b.signatureOf(f.Shared)
	same := func(a, b rep) bool {
		return a.form == b.form && a.optional == b.optional && a.bare == b.bare && a.form != record
	}
	if slices.EqualFunc(own.params, adapter.sig.params, same) && (own.open || slices.EqualFunc(own.results, adapter.sig.results, same)) {
		return b.member(b.declared(f.Shared), group)
	}
	return &ir.Closure{Func: b.member(adapter.fn, group)}
}

// forward calls the builder's instance, and returns its results under the builder's signature.
func (b *builder) forward(args values) {
	for i := range min(len(args.fixed), len(b.inst.Params)) {
		args.fixed[i] = b.narrow(args.fixed[i], b.inst.Params[i].Type())
	}
	call, sig := b.directCall(b.inst, args)
	if sig.open {
		b.emit(&ir.Return{Values: []ir.Expr{call}})
		return
	}
	results := b.typedResults(call, sig, b.inst.Results, infer.Padded)
	if !b.sig.open && !results.never() {
		results = b.take(results, infer.Count(len(b.sig.results)))
	}
	b.returnValues(results, 0)
}

// codeParameters gives the function the signature of an rt.Code, and returns its arguments.
func (b *builder) codeParameters(named int, rest bool) (args values) {
	n := &ir.Var{Hint: "n", Type: ir.Int}
	b.fn.Params = []*ir.Var{{Hint: "l", Type: ir.State, IsRuntime: true}, n}
	spread := []ir.Expr{count(named), n}
	for range registerArgs {
		param := &ir.Var{Hint: "arg", Type: ir.Value}
		b.fn.Params, spread = append(b.fn.Params, param), append(spread, param)
	}
	for i := range named {
		if i < registerArgs {
			args.fixed = append(args.fixed, b.boxed(b.fn.Params[2+i]))
		} else {
			args.fixed = append(args.fixed, b.boxed(b.let("arg", ir.Value, runtime(ir.Reads, "Arg", count(i), n))))
		}
	}
	if rest {
		args.rest = b.let("rest", ir.Values, runtime(ir.Reads, "Varargs", spread...))
	}
	return args
}

// dynamicEntry returns the rt.Code that calls an instance.
func (b *builder) dynamicEntry(inst *infer.Instance) ir.Expr {
	entry := b.newBuilder(inst, signature{open: true})
	entry.fn.Body = entry.capture(func() {
		args := entry.codeParameters(len(inst.Params), inst.Rest)
		entry.enterNumeric(args)
		entry.reserve(entry.declared(inst).Body)
		entry.forward(args)
	})
	return &ir.Closure{Func: entry.fn}
}

// dynamicClosure returns a function as a new dynamic value.
func (b *builder) dynamicClosure(inst *infer.Instance) ir.Expr {
	inner := b.newBuilder(inst, signature{open: true})
	inner.env = b.env
	var body []ir.Stmt
	head := inner.capture(func() {
		args := inner.codeParameters(len(inst.Params), inst.Rest)
		if inner.varargs.rest = args.rest; b.UsesSetfenv() {
			inner.running = inner.let("fn", b.types.Of(ir.Pointer, b.types.Generic("Function")), runtime(ir.Reads, "Running"))
		}
		body = inner.capture(func() { inner.body(args.fixed) })
		inner.reserve(body)
	})
	inner.fn.Body = append(head, body...)
	b.noteFunction(inst, inner.fn)
	if b.UsesSetfenv() {
		return rtCall("ClosureIn", b.globals(), &ir.Closure{Func: inner.fn})
	}
	return rtCall("Closure", &ir.Closure{Func: inner.fn})
}

// callsPerLevel is how many calls a Go frame may make and still count as one level of the stack.
const callsPerLevel = 120

// reserve makes a large function count as several levels, so that recursion cannot exhaust Go's stack.
func (b *builder) reserve(body []ir.Stmt) {
	calls := 0
	(&ir.Walker{Expr: func(e ir.Expr) {
		if _, isCall := e.(*ir.Call); isCall {
			calls++
		}
	}}).Block(body)
	const mostLevels = 1000
	if calls > callsPerLevel {
		b.do(runtime(ir.Fails, "Reserve", count(min(calls/callsPerLevel, mostLevels))))
	}
}
