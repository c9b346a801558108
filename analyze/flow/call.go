package flow

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// The first run of a function is free. Each later one costs its size, out of
// a credit that first runs earn, so the graph grows no faster than the program.
const (
	deepestCall   = 10
	initialCredit = 48 << 10 // bytes of code
	creditPerByte = 2
	largeFunction = 1500 // bytes
	mostLargeRuns = 4
)

// A closure is a function value.
type closure struct {
	owner    *Value // the table that it was first stored in
	key      string
	decl     *profile.Value // how the engine calls it
	passedTo *Call
}

func (b *builder) function(e *parse.Function) *Value {
	v := b.newValue(Function, e)
	v.object = b.objects.New()
	v.object.closure = &closure{}
	b.functions = append(b.functions, v)
	return v
}

// adopt notes where a function is first stored.
func adopt(v, owner *Value, key string, decl *profile.Value) {
	if v.Op != Function {
		return
	}
	c := v.object.closure
	if c.owner == nil && (c.key == "" || owner != nil) {
		c.owner, c.key = owner, key
	}
	if c.decl == nil {
		c.decl = decl
	}
}

func (b *builder) call(e *parse.Call) list {
	callee := present(b.expr(e.Callee))
	args := b.slices.Take(len(e.Args) + 1)[:0]
	if e.Method != nil {
		args = append(args, callee)
		callee = b.method(callee, e.Method)
	}
	arguments := b.appendExprs(args, e.Args)
	if results, ok := b.required(e); ok {
		return results
	}
	if f := metamethod(callee, "__call"); f != nil {
		arguments.values, callee = append([]*Value{callee}, arguments.values...), f
	}
	c := b.newCall(e, callee, arguments.values)
	if f := functionIn(callee); f != nil {
		return b.callFunction(c, f, arguments)
	}
	if functions := pickedFrom(callee); functions != nil {
		return b.callAny(c, functions, arguments)
	}
	if results, ok := b.builtin(c, arguments); ok {
		return results
	}
	return b.callEngine(c, arguments)
}

func (b *builder) method(receiver *Value, name *parse.String) *Value {
	v := b.field(receiver, name.Value, name, 0)
	if v.Op == Field && v.Decl == nil && receiver.Op != Table {
		v.Decl = b.methodDecl(receiver, name.Value)
	}
	return v
}

// functionIn returns the one Lua function that callee may be, or nil.
func functionIn(callee *Value) *Value {
	if callee.Op == Function {
		return callee
	}
	if sources := sourcesSoFar(callee); len(sources) == 1 && sources[0].Op == Function {
		return sources[0]
	}
	return nil
}

// pickedFrom returns the functions that handlers[name] may be, if the table was made of a few functions and nothing else.
func pickedFrom(callee *Value) (functions []*Value) {
	const most = 4
	if callee.Op != Index || len(callee.Args[0].Entries()) > most || len(callee.Args[0].Items()) > 0 {
		return nil
	}
	for _, entry := range callee.Args[0].Entries() {
		if entry.Value.Op != Function {
			return nil
		}
		functions = append(functions, entry.Value)
	}
	return functions
}

// callAny runs each of the functions as an arm of a branch whose conditions are not known.
func (b *builder) callAny(c *Call, functions []*Value, args list) list {
	arms, exits := make([]arm, len(functions)), make([]exit, len(functions))
	outer := b.guard
	for i, f := range functions {
		start, cond := b.checkpoint(), b.newValue(Unknown, c.Node)
		b.guard = b.newGuard(cond, true, outer)
		results := b.callFunction(b.newCall(c.Node, f, c.Args), f, args)
		arms[i], exits[i] = arm{cond, b.changesSince(start, start.creates)}, exit{results: results, node: c.Node}
		b.rewind(start, start.creates)
	}
	b.guard = outer
	b.merge(arms, c.Node)
	results := b.mergeResults(exits, arms)
	results.open = true // the table may have gained others
	c.Results = b.pad(results, 1, c.Node)
	return results
}

func (b *builder) newCall(at parse.Node, callee *Value, args []*Value) *Call {
	c := b.calls.New()
	c.Node, c.Frame, c.Guard, c.Callee, c.Args = at, b.frame, b.guard, callee, args
	if f := callee.Func(); f != nil {
		c.Name = f.Name[max(strings.LastIndexByte(f.Name, '.'), strings.LastIndexByte(f.Name, ':'))+1:]
	} else if callee.IsNamed() {
		c.Name = callee.Name
	}
	b.graph.Calls = append(b.graph.Calls, c)
	return c
}

func (b *builder) callFunction(c *Call, f *Value, args list) list {
	c.Func, c.File = f.Func(), f.File()
	if !b.affords(c.Func) {
		b.forgetWrites(c.File, c.Func)
		return b.opaqueResults(c)
	}
	// A test or an example that calls a library with numbers shows nothing of what it does with others.
	if f.object.closure.owner == nil || len(c.Args) == 0 || slices.ContainsFunc(c.Args, isVarying) {
		b.isCovered[c.Func] = true
	}
	first := len(b.graph.Values)
	c.Inner = b.newFrame(c.File, c.Func, f.Frame, c)
	c.Inner.Key = f.object.closure.key
	values := b.pad(args, len(c.Func.Params), c.Node)
	c.Inner.Params = values[:len(c.Func.Params):len(c.Func.Params)]
	c.Inner.varargs = list{values: values[len(c.Func.Params):], open: args.open}
	results := b.run(c.Inner)
	c.Results = b.pad(results, 1, c.Node)
	for _, v := range results.values {
		if v = present(v); int(v.ID) >= first {
			v.ResultOf = c
		}
	}
	if len(results.values) == 0 && results.open {
		results.values = c.Results
	}
	return results
}

// isVarying reports whether v is anything but a number that is written out, or a vector of such.
func isVarying(v *Value) bool {
	switch {
	case v.Op == Table && len(v.Entries()) > 0:
		return slices.ContainsFunc(v.Entries(), func(e Entry) bool { return !e.Value.isConst })
	case v.Op != Result || v.Class() == nil:
		return !v.isConst
	}
	return slices.ContainsFunc(v.Args, func(part *Value) bool { return !part.isConst })
}

func (b *builder) affords(f *parse.Function) bool {
	if b.frame.Depth >= deepestCall {
		return false
	}
	for frame := b.frame; frame != nil; frame = frame.Caller() {
		if frame.Func == f {
			return false
		}
	}
	runs, cost := b.runs[f], size(f)
	if runs > 0 && (cost > b.credit || cost > largeFunction && runs >= mostLargeRuns) {
		return false
	}
	if runs > 0 {
		b.credit -= cost
	}
	return true
}

// forgetWrites drops what is known of the globals that f assigns, when f is not run.
func (b *builder) forgetWrites(file *parse.File, f *parse.Function) {
	cells, ok := b.globalWrites[f]
	if !ok {
		eachTarget(f.Body, func(target parse.Expr) {
			if name, ok := target.(*parse.Name); ok && name.Var == nil && len(cells) < mostKept {
				cells = append(cells, b.cellOf(b.program.GlobalAt(file, name)))
			}
		})
		b.globalWrites[f] = cells
	}
	for _, c := range cells {
		at := b.graph.Calls[len(b.graph.Calls)-1].Node
		b.write(c, b.newValue(Unknown, at), at)
	}
}

func (b *builder) newFrame(file *parse.File, f *parse.Function, outer *Frame, call *Call) *Frame {
	frame := b.frames.New()
	frame.File, frame.Func, frame.Call, frame.outer, frame.survey = file, f, call, outer, b.surveys[file]
	frame.Root, frame.locals = frame, b.cells.Take(int(frame.survey.frameSize[f]))
	if call != nil {
		frame.Root, frame.Depth = call.Frame.Root, call.Frame.Depth+1
	}
	if b.runs[f]++; b.runs[f] == 1 && f != file.Main {
		b.credit += creditPerByte * min(size(f), mostLargeRuns*largeFunction)
	}
	b.graph.Frames = append(b.graph.Frames, frame)
	return frame
}

// run executes the function of a frame whose parameters are set.
func (b *builder) run(frame *Frame) list {
	caller, body := b.frame, b.body
	b.frame, b.body = frame, b.enter()
	for i, name := range frame.Func.Params {
		v := frame.Params[i]
		if frame.Call != nil {
			v = b.annotated(v, b.annotation(name), name)
		}
		b.declare(name, v)
	}
	b.block(frame.Func.Body)
	results := b.finish(b.body, frame.Func)
	frame.Results = results.values
	b.frame, b.body = caller, body
	return results
}

// load runs a file's main chunk, once.
func (b *builder) load(file *parse.File, at parse.Node) list {
	results, seen := b.modules[file]
	if !seen && b.surveys[file] != nil {
		b.modules[file] = list{open: true}
		frame := b.newFrame(file, file.Main, nil, nil)
		frame.varargs.open = true
		guard, loops := b.guard, b.loops
		b.guard, b.loops = nil, nil
		results = b.run(frame)
		b.guard, b.loops = guard, loops
		results.tail, results.open = nil, len(results.values) == 0
		b.modules[file] = results
	}
	if at != nil && len(results.values) == 0 {
		return list{values: []*Value{b.newValue(Unknown, at)}}
	}
	return results
}

// builtin carries out the standard functions that move values about.
func (b *builder) builtin(c *Call, args list) (list, bool) {
	callee := c.Callee
	inTable := callee.Op == Field && callee.Args[0].Op == Global && callee.Args[0].Name == "table"
	if len(c.Args) == 0 || callee.Op != Global && !inTable {
		return list{}, false
	}
	first, last := present(c.Args[0]), c.Args[len(c.Args)-1]
	switch c.Name {
	case "setmetatable":
		b.setMetatable(first, present(last))
	case "assert":
		b.guard = b.newGuard(c.Args[0], true, b.guard)
	case "tonumber":
		if first.Op == String || len(c.Args) > 1 {
			return list{}, false
		}
	case "type": // so that a helper which takes a number or a table is run for what it is given
		if inTable || !first.isConst && !first.Decl.Is("number") {
			return list{}, false
		}
		first = b.text("number", c.Node)
	case "error":
		b.ended = true
	case "insert", "add":
		if len(c.Args) == 1 || inTable != (c.Name == "insert") {
			return list{}, false
		}
		b.newValue(Store, c.Node, first, last)
		b.addItem(first, last)
	case "unpack":
		return b.unpack(c, first)
	case "pcall":
		return b.protectedCall(c, args)
	default:
		return list{}, false
	}
	c.Results = []*Value{first}
	return list{values: c.Results}, true
}

func (b *builder) unpack(c *Call, table *Value) (list, bool) {
	if len(c.Args) > 1 || len(table.Entries()) == 0 || len(table.Entries()) > mostSources {
		return list{}, false
	}
	for _, entry := range table.Entries() {
		if isPosition(entry.Key) {
			c.Results = append(c.Results, b.field(table, entry.Key, c.Node, 0))
		}
	}
	return list{values: c.Results, open: true}, len(c.Results) > 0
}

func (b *builder) protectedCall(c *Call, args list) (list, bool) {
	f := functionIn(c.Args[0])
	if f == nil {
		return list{}, false
	}
	succeeded := b.addResult(c)
	args.values = args.values[1:]
	results := b.callFunction(b.newCall(c.Node, f, args.values), f, args)
	results.values = append([]*Value{succeeded}, results.values...)
	return results, true
}
