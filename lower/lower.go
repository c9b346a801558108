// Package lower turns a program into the typed, structured form of package ir.
//
// There is one lowering, driven by the types that inference has proved. Where
// it has proved nothing, values are rt.Values and operations call the runtime.
//
// This package is gimbal's own, and may change in any release.
package lower

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// Options say what the lowered program is for.
type Options struct {
	Dynamic       bool // infer no types
	Interruptible bool
	Main          bool // nothing calls its functions from outside
	Boxed         bool // its globals and its result are dynamic values
	// Assuming lets a Main program rely on what can be checked before it starts. See [Assumptions].
	Assuming bool
}

// A Result is a lowered program, and what was learnt on the way.
type Result struct {
	*ir.Program
	Dialect   core.Dialect
	Exports   []Export
	Functions []*Function
	Warnings  []Warning
	Skipped   []Skip
	// Needs lists the functions that the script calls and that the host must supply, by dotted name.
	Needs []string
	// Files lists all the Lua that is compiled in.
	Files []*parse.File
	// ModuleName is what the entry gets as "...", if it is a module.
	ModuleName  string
	Assumptions Assumptions
}

// A Skip is a function that could not be exported.
type Skip struct {
	Name, Why string
	File      *parse.File
	Node      *parse.Function // nil if it has no one definition
}

type lowerer struct {
	*infer.Result
	options Options
	source  *source
	program *ir.Program
	types   ir.Types

	layouts       map[*infer.Group]*layout
	records       map[string]*layout
	functionTypes map[*infer.Group]*ir.Type
	conversions   map[conversion]*ir.Func
	funcs         map[*infer.Instance]*ir.Func
	locals        map[localKey]slot
	fields        map[any]*ir.Var
	constants     map[constantKey]*ir.Const
	prepared      []ir.Stmt // the body of Setup

	faces      map[*infer.Shape]*face
	classes    map[*infer.Shape]*ir.Type
	unwrappers map[*ir.Type]*ir.Func
	guards     []guard

	defining   map[*infer.Chunk]map[*parse.Function]parse.Node
	chunkOrder map[*infer.Chunk]int
	order      map[*ir.Func]position
	report
}

// A position orders the Go functions as the Lua ones are.
type position struct{ chunk, end int }

// Lower lowers a program. The error is a refusal, such as a syntax error, or a fault of ours.
func Lower(program *analyze.Program, options Options) (result *Result, err error) {
	src, err := readSource(program, options)
	if err != nil {
		return nil, err
	}
	defer func() {
		if r := recover(); r != nil {
			fault, ok := r.(inconsistency)
			if !ok {
				fault.message = fmt.Sprintf("%s: %v", src.Entry.Name, r)
			}
			result, err = nil, fmt.Errorf("%s: this is a fault in gimbal, which --dynamic avoids", fault.message)
		}
	}()
	return newLowerer(src, options).run(), nil
}

func newLowerer(src *source, options Options) *lowerer {
	lw := &lowerer{
		Result: infer.Analyse(src.Program), options: options, source: src, program: &ir.Program{},
		layouts: map[*infer.Group]*layout{}, records: map[string]*layout{}, functionTypes: map[*infer.Group]*ir.Type{},
		conversions: map[conversion]*ir.Func{}, funcs: map[*infer.Instance]*ir.Func{}, locals: map[localKey]slot{},
		fields: map[any]*ir.Var{}, constants: map[constantKey]*ir.Const{}, chunkOrder: map[*infer.Chunk]int{},
		defining: map[*infer.Chunk]map[*parse.Function]parse.Node{}, order: map[*ir.Func]position{},
		faces: map[*infer.Shape]*face{}, classes: map[*infer.Shape]*ir.Type{}, unwrappers: map[*ir.Type]*ir.Func{},
		report: report{byNode: map[*parse.Function]*Function{}},
	}
	for i, chunk := range lw.Chunks() {
		lw.chunkOrder[chunk] = i + 1
	}
	return lw
}

func (lw *lowerer) run() *Result {
	p := lw.program
	p.Entry = lw.helper("entry", []*ir.Type{ir.Value}, (*builder).entry)
	registration := lw.helper("", nil, (*builder).registerChunks)
	hasEffects := lw.loadHasEffects()
	p.LoadsSpares = lw.Library && !hasEffects && len(lw.Callbacks) == 0
	for key, v := range lw.fields {
		v.Prepared = v.Prepared || lw.isConstant(key)
	}
	exports := lw.exports()
	registration.Hint, registration.Body = "prepare", append(lw.prepared, registration.Body...)
	p.Setup, p.Types = registration, lw.types.Named
	slices.SortStableFunc(p.Funcs, func(a, b *ir.Func) int {
		return cmp.Or(lw.order[a].chunk-lw.order[b].chunk, lw.order[a].end-lw.order[b].end)
	})
	p.Finish(lw.options.Main || lw.options.Boxed || len(lw.Callbacks) > 0 || hasEffects)
	if lw.options.Interruptible {
		p.Meter() // which also weighs the frames of a recursion
	} else {
		p.CountRecursion()
	}
	// Nobody reads the Go of a standalone program. One that may see the collector at work keeps its variables as they are.
	if lw.options.Main && !lw.options.Interruptible && !lw.Collects {
		if !lw.Dialect.HasIntegers() {
			p.NarrowFloats()
		}
		p.AddQuickPaths()
		p.InlineHotCalls()
	}
	result := &Result{Program: p, Dialect: lw.Dialect, Exports: exports, Functions: lw.functions(), Warnings: lw.warnings(), Needs: lw.needs(), ModuleName: lw.ModuleName}
	result.Assumptions = lw.assumptions()
	for _, skip := range lw.Skipped {
		result.Skipped = append(result.Skipped, Skip{skip.Name, skip.Why, cmp.Or(skip.Chunk, lw.Entry).File, skip.Node})
	}
	for _, chunk := range lw.usedChunks() {
		result.Files = append(result.Files, chunk.File)
	}
	return result
}

// loadHasEffects reports whether running the entry does anything that a host could notice.
func (lw *lowerer) loadHasEffects() bool {
	fn := lw.funcs[lw.Main[lw.Entry]]
	return fn == nil || lw.program.TraitsOf()[fn].Fails
}

// helper returns a function that stands for no Lua function.
func (lw *lowerer) helper(hint string, results []*ir.Type, body func(*builder)) *ir.Func {
	b := lw.newBuilder(lw.Main[lw.Entry], signature{})
	b.fn.Hint, b.fn.Results = hint, results
	lw.program.Funcs = append(lw.program.Funcs, b.fn)
	b.fn.Body = b.capture(func() { body(b) })
	ir.Tidy(b.fn)
	return b.fn
}

// entry returns the function that runs the prelude and the entry script.
func (b *builder) entry() {
	code := b.newBuilder(b.inst, signature{open: true})
	code.fn.Body = code.capture(func() {
		args := code.codeParameters(0, true)
		for _, chunk := range b.Prelude {
			if b.Image == nil {
				code.runChunk(chunk, values{}, 0)
			}
		}
		if b.Image != nil && len(b.Image.Unset) > 0 {
			code.do(runtime(ir.Fails, "AssumeUnset", literals(b.Image.Unset)...))
		}
		if b.ModuleName != "" {
			name, _ := b.known(infer.Const(rt.String(b.ModuleName)))
			args = values{fixed: []value{name}}
		}
		want := infer.Count(0)
		if b.needsModule() {
			want = 1
		}
		if results := code.runChunk(b.Entry, args, want); want == 1 {
			code.keepModule(results.fixed[0])
		}
		code.returnValues(values{}, 0)
	})
	b.emit(&ir.Return{Values: []ir.Expr{rtCall("Closure", &ir.Closure{Func: code.fn})}})
}

// needsModule reports whether the entry's result is kept.
func (lw *lowerer) needsModule() bool {
	return lw.options.Boxed || slices.ContainsFunc(lw.Exports, func(e *infer.Export) bool { return !e.Global && e.Receiver == nil })
}

func (b *builder) keepModule(result value) {
	if b.options.Boxed {
		b.program.Module, _ = b.scriptField(b.Entry, "module", ir.Value)
		b.assign(b.program.Module, b.box(result))
	} else if module := b.module(); b.program.Module != nil {
		b.assign(module.x, b.convert(result, module.rep))
	} else {
		b.discard(result.x)
	}
}

func (b *builder) runChunk(chunk *infer.Chunk, args values, want infer.Count) values {
	inst := b.Main[chunk]
	if !inst.Untyped() {
		return b.invoke(invocation{&infer.Call{Mode: infer.Direct, Targets: []*infer.Instance{inst}, Results: inst.Results}, nil, b.nilValue(), args, ""}, want)
	}
	main := b.boxed(&ir.Call{Fun: b.opener(chunk), Args: []ir.Expr{runtime(0, "Globals")}})
	return b.dynamicResults(b.dynamicCall("Call", invocation{callee: main, args: args}), inst.Results, want)
}

// opener returns the function that makes a chunk's main function, given its table of globals.
func (lw *lowerer) opener(chunk *infer.Chunk) *ir.Func {
	env := &ir.Var{Hint: "env", Type: ir.Value, Shared: assignsEnv(chunk.File)}
	fn := lw.helper("open "+chunkHint(chunk), []*ir.Type{ir.Value}, func(b *builder) {
		if b.fn.Params = []*ir.Var{env}; lw.Reflects() {
			b.env = env
		}
		b.emit(&ir.Return{Values: []ir.Expr{b.dynamicClosure(lw.Main[chunk])}})
	})
	fn.From, lw.order[fn] = chunk.Name, position{chunk: lw.chunkOrder[chunk]}
	return fn
}

func assignsEnv(file *parse.File) bool {
	return slices.ContainsFunc(file.Globals, func(n *parse.Name) bool { return n.Name == "_ENV" })
}

func chunkHint(chunk *infer.Chunk) string {
	if strings.HasPrefix(chunk.Name, "[") {
		return "string"
	}
	return strings.TrimSuffix(path.Base(chunk.Name), path.Ext(chunk.Name))
}

var chunkFields = map[string]*ir.Field{
	"Module": {Hint: "Module", Exact: true}, "File": {Hint: "File", Exact: true}, "Text": {Hint: "Text", Exact: true},
	"Open": {Hint: "Open", Exact: true}, "Error": {Hint: "Error", Exact: true}, "Sum": {Hint: "Sum", Exact: true},
}

// registerChunks tells the runtime of what require, dofile and load may ask for.
func (b *builder) registerChunks() {
	b.promise()
	if len(b.Pinned) > 0 {
		b.do(runtime(ir.Writes, "Pin", literals(b.Pinned)...))
	}
	isLinked := b.LoadsCode() && b.source.needsInterpreter()
	if isLinked {
		b.do(runtime(ir.Writes, "interp.Link"))
	}
	openers := map[*infer.Chunk]*ir.Func{}
	for _, known := range b.source.loadable {
		if known.chunk != nil && !b.IsLoose(known.chunk) {
			continue
		}
		chunk := &ir.Composite{Type: b.types.Generic("Chunk")}
		add := func(name string, x ir.Expr) {
			if text, ok := x.(*ir.Lit); !ok || text.Value != "" {
				chunk.Fields, chunk.Values = append(chunk.Fields, chunkFields[name]), append(chunk.Values, x)
			}
		}
		add("Module", lit(known.module))
		add("File", lit(known.file))
		add("Text", lit(known.text))
		add("Error", lit(known.failure))
		if known.chunk != nil {
			if openers[known.chunk] == nil {
				openers[known.chunk] = b.opener(known.chunk)
			}
			add("Open", openers[known.chunk])
			if isLinked && known.file != "" {
				add("Sum", lit(int64(stdlib.Checksum(known.chunk.File.Code))))
			}
		}
		b.do(runtime(ir.Writes, "AddChunk", chunk))
	}
}

func literals(texts []string) (list []ir.Expr) {
	for _, text := range texts {
		list = append(list, lit(text))
	}
	return list
}
