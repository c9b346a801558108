package flow

import (
	"math"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// callEngine makes the results of a call that is not to a known Lua function.
func (b *builder) callEngine(c *Call, args list) list {
	if decl := c.Callee.Decl; decl != nil && decl.Func != nil && !isNamesake(c) {
		c.Signature = resolve(decl.Func, c.Args, args.open)
	}
	for i, arg := range c.Args {
		b.handOver(arg, c, c.Signature.Param(i))
	}
	if v := b.numeric(c); v != nil {
		c.Results = b.slices.Of(v)
		return list{values: c.Results}
	}
	results := b.opaqueResults(c)
	if c.Signature != nil && c.Signature.InPlace && len(c.Args) > 0 || b.mayChange(c) {
		b.changeReceiver(c)
	}
	return results
}

// mayChange reports whether an unknown function is given the engine's Euler angles and nothing else, and its result is dropped.
func (b *builder) mayChange(c *Call) bool {
	if c.Signature != nil || len(c.Args) != 1 || c.Args[0].Class() == nil || c.Args[0].Class().Kind != profile.Euler {
		return false
	}
	_, isStatement := b.program.Parent(b.frame.File, c.Node).(*parse.CallStmt)
	return isStatement
}

// isNamesake reports whether a method that is known by its name alone is given more arguments than the engine's takes.
func isNamesake(c *Call) bool {
	if !c.Callee.IsKnownByName() {
		return false
	}
	_, most := c.Callee.Decl.Func.Arity()
	return most >= 0 && len(c.Node.(*parse.Call).Args) >= most
}

func resolve(f *profile.Func, values []*Value, open bool) *profile.Signature {
	if len(f.Signatures) == 1 {
		return f.Signatures[0]
	}
	var buffer [12]profile.Arg
	args := buffer[:0]
	for _, v := range values {
		arg := profile.Arg{Type: typeOf(v), Class: v.Class()}
		if v.Op == String {
			arg.Text = v.Name
		} else if v.Op == Result && v.Call.Name == "hash" && len(v.Args) == 1 && v.Args[0].Op == String {
			arg = profile.Arg{Type: "string", Text: v.Args[0].Name} // Defold takes either
		}
		args = append(args, arg)
	}
	if open {
		args = append(args, profile.Arg{Open: true})
	}
	return f.Resolve(args)
}

// typeOf returns the name of v's type in Lua, or "" if it is not known.
func typeOf(v *Value) string {
	switch {
	case isNumber(v, 0):
		return "number"
	case v.Op == Nil:
		return "nil"
	case v.Op == Bool:
		return "boolean"
	case v.Op == String || v.Op == Concat:
		return "string"
	case v.Op == Table:
		return "table"
	case v.Op == Function:
		return "function"
	}
	return ""
}

// isNumber takes a name such as x or posX for a number, since most overloads differ in "x, y" against a vector.
func isNumber(v *Value, depth int) bool {
	switch {
	case v.isConst || Sin <= v.Op && v.Op <= Clamp || v.Op == Counter || v.Op == Random || v.Decl.Is("number"):
		return true
	case v.Class() != nil || depth == deepestChoice:
		return false
	case v.Op == Add || v.Op == Sub || v.Op == Select:
		return isNumber(v.Args[len(v.Args)-2], depth+1) || isNumber(v.Args[len(v.Args)-1], depth+1)
	case v.Op.IsArithmetic():
		return isNumber(v.Args[0], depth+1) && isNumber(v.Args[len(v.Args)-1], depth+1)
	case len(v.Held) > 0:
		return isNumber(v.Held[0], depth+1)
	}
	name := v.Name
	if !v.IsNamed() && v.Bindings != nil {
		name = v.Bindings.Name
	} else if !v.IsNamed() {
		return false
	}
	last := len(name) - 1
	return last >= 0 && (strings.IndexByte("XYZ", name[last]) >= 0 || strings.IndexByte("xyz", name[last]) >= 0 && (last < 2 || name[last-1] == '_'))
}

// handOver notes that the engine gets a function, or a table of them, and how it will call it.
func (b *builder) handOver(arg *Value, c *Call, param *profile.Value) {
	pass := func(v *Value, decl *profile.Value) {
		if v.Op == Function && v.object.closure.passedTo == nil {
			v.object.closure.passedTo = c
			if decl != nil && decl.Func != nil {
				v.object.closure.decl = decl
			}
		}
	}
	pass(arg, param)
	if arg.Op == Table && param != nil && param.Class != nil {
		for _, field := range arg.object.cells[:min(len(arg.object.cells), mostExactCells)] {
			if field.last != nil {
				pass(field.last, param.Field(field.name))
			}
		}
	}
}

// numeric returns the value of a call that works on plain numbers, or nil.
func (b *builder) numeric(c *Call) *Value {
	if c.Signature == nil && len(c.Args) == 1 && strings.EqualFold(c.Name, "sign") { // whoever wrote it, it does one thing
		v := b.operation(Sign, c.Node, present(c.Args[0]))
		v.Call = c
		return v
	} else if c.Signature == nil {
		return nil
	}
	kind, ok := numericOps[c.Signature.Op]
	result := c.Signature.Result(0)
	if !ok || len(c.Args) < kind.fewest || result != nil && result.Class != nil || c.Signature.InPlace {
		return nil
	}
	var buffer [4]*Value
	operands := buffer[:0]
	for n := range min(kind.most, len(c.Args)) {
		i := c.Signature.Operand(n)
		if i >= len(c.Args) || c.Args[i].Op == Table || c.Args[i].Class() != nil {
			return nil
		}
		c.Args[i] = present(c.Args[i])
		operands = append(operands, c.Args[i])
	}
	if c.Signature.Op == "mid" {
		putMiddleFirst(operands)
	}
	if kind.op == Random {
		v := b.newValue(Random, c.Node, operands...)
		v.Call, v.Decl = c, result
		return v
	}
	v := b.operation(kind.op, c.Node, operands...)
	v.Call, v.Decl = c, result
	v.fold()
	return v
}

// putMiddleFirst orders the operands of mid(a, b, c) as those of a clamp.
func putMiddleFirst(operands []*Value) {
	middle := 1
	if operands[1].isConst && !operands[0].isConst {
		middle = 0
	} else if operands[1].isConst && !operands[2].isConst {
		middle = 2
	}
	operands[0], operands[middle] = operands[middle], operands[0]
	if operands[1].isConst && operands[2].isConst && operands[1].num > operands[2].num {
		operands[1], operands[2] = operands[2], operands[1]
	}
}

func (b *builder) opaqueResults(c *Call) list {
	declared := 0
	if c.Signature != nil {
		declared = len(c.Signature.Results)
	}
	for range max(declared, 1) {
		b.addResult(c)
	}
	if declared > 0 {
		// A declaration may leave out results, so more are made on demand; but it settles the overloads of an outer call.
		return list{values: c.Results, tail: c}
	}
	return list{values: c.Results, open: true, tail: c}
}

func (b *builder) addResult(c *Call) *Value {
	v := b.newValue(Result, c.Node, c.Args...)
	v.Frame, v.Call, v.Slot = c.Frame, c, int16(len(c.Results))
	v.Decl = c.Signature.Result(len(c.Results))
	if isGetter(c) {
		v.hash = mix(mix(c.Callee.hash, uint64(b.root)), uint64(v.Slot))
		for _, arg := range c.Args {
			v.hash = mix(v.hash, arg.hash)
		}
	}
	if c.Results == nil {
		c.Results = b.slices.Of(v)
	} else {
		c.Results = append(c.Results, v)
	}
	return v
}

// isGetter reports whether two such calls in one tick are taken to agree.
func isGetter(c *Call) bool {
	if c.Signature != nil && c.Signature.Op != "" {
		return !strings.HasPrefix(string(c.Signature.Op), "random")
	}
	return strings.HasPrefix(c.Name, "get") || strings.HasPrefix(c.Name, "Get")
}

// changeReceiver makes the variable or field that an in-place method was called on hold a new value.
func (b *builder) changeReceiver(c *Call) {
	changed := b.newValue(Changed, c.Node, c.Args...)
	changed.Call, changed.Decl = c, b.declOf(c.Args[0].Class().Unrefined())
	switch target := c.ArgNode(0).(type) {
	case *parse.Name:
		b.write(b.variableCell(target), changed, target)
	case *parse.Index:
		if key := literalKey(target.Key); key != "" && parse.DottedName(target) != "" {
			b.write(b.fieldCell(present(b.expr(target.Object)), key), changed, target)
		}
	}
}

// engineOperator attaches the declaration of an operator on one of the engine's classes.
func (b *builder) engineOperator(v *Value) {
	name, args := metamethods[v.Op][len("__"):], v.Args
	if args[0].Class() == nil && args[len(args)-1].Class() != nil {
		args = []*Value{args[1], args[0]}
		if typeOf(args[1]) == "number" || args[0].Class().Operator(name) == nil {
			name = "r" + name
		}
	}
	if f := args[0].Class().Operator(name); f != nil {
		v.Call = b.newCall(v.Node, args[0], v.Args)
		v.Call.Name, v.Call.Results = name, []*Value{v}
		v.Call.Signature = resolve(f, args, false)
		v.Decl = v.Call.Signature.Result(0)
	}
}

// commonClass declares no more than the class of the values, if those that have one agree.
func (b *builder) commonClass(values []*Value) *profile.Value {
	var class *profile.Class
	for _, v := range values {
		if other := v.Class(); class == nil {
			class = other
		} else if other != nil && other != class {
			return nil
		}
	}
	return b.declOf(class)
}

// declOf declares an object of a class, which may be nil.
func (b *builder) declOf(class *profile.Class) *profile.Value {
	if class == nil {
		return nil
	}
	if b.classDecls[class] == nil {
		b.classDecls[class] = &profile.Value{Class: class, Types: []string{class.Name}}
	}
	return b.classDecls[class]
}

func (b *builder) libraryConstant(table *Value, key string, at parse.Node) *Value {
	if table.Op != Global || table.Name != "math" {
		return nil
	}
	switch key {
	case "pi":
		return b.number(Pi, math.Pi, at)
	case "huge":
		return b.number(Number, math.Inf(1), at)
	}
	return nil
}
