package infer

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A copyKey picks the instance that serves a call. Any choice is sound, as the
// arguments flow into the instance that is chosen; a good one keeps types apart.
type copyKey struct {
	args     uint64
	count    int // of parameters, or -1 if "..." is open
	forHost  bool
	isCoarse bool
	builder  parse.Node // see Instance
	call     parse.Node // set for a copy that runs once
	instance *Instance
}

const (
	mostVarargs = 12
	// copyBytes is how much source the copies of one function may add up to.
	copyBytes = 12000
	// selectiveBytes is the same for copies that are mostly dead code.
	selectiveBytes         = 3 * copyBytes
	leastCopies, mostCopy  = 3, 40
	mostOnceDepth, mostOne = 3, 200
)

// copyFor returns the instance of f, which is made once, for these arguments.
func (a *analysis) copyFor(f *Function, args Tuple, key copyKey) *Instance {
	key.count = paramCount(f.Node, args)
	for i := range max(key.count, len(f.Node.Params)) {
		key.args = mix(key.args, a.signature(args.At(i)))
	}
	if key.count < 0 {
		key.args = mix(key.args, a.signature(args.Skip(len(f.Node.Params)).all()))
	}
	if inst := a.selectiveCopy(f, args, key); inst != nil {
		return inst
	}
	if inst := f.copies[key]; inst != nil && !f.single {
		return inst
	}
	size := f.Node.Span().End - f.Node.Span().Start
	if f.single || len(f.copies)-f.selective >= min(max(copyBytes/(size+1), leastCopies), mostCopy) {
		// From here on, only calls that would make each other dynamic are kept apart.
		switch isDynamic := args.IsOpen() || args.all().Has(Object); {
		case f.single || !isDynamic && f.coarse == mostCoarse && f.copies[coarseKey(f, args)] == nil:
			return a.shared(f)
		case isDynamic:
			key = copyKey{count: -1}
		default:
			if key = coarseKey(f, args); f.copies[key] == nil {
				f.coarse++
			}
		}
		if f.copies[key] != nil {
			return f.copies[key]
		}
	}
	return a.newCopy(f, key)
}

const mostCoarse = 6

// coarseKey is equal for calls whose arguments have the same types in Lua's sense, and the same classes.
func coarseKey(f *Function, args Tuple) copyKey {
	key := copyKey{count: paramCount(f.Node, args), isCoarse: true}
	for i := range max(key.count, len(f.Node.Params)) {
		arg := args.At(i).Without(Nil)
		if key.args = mix(key.args, hashText(arg.TypeName())); arg.IsTable() {
			for _, meta := range arg.Tables()[0].held(MetaKey).Tables() {
				key.args = mix(key.args, uint64(meta.id))
			}
		}
	}
	return key
}

// selectiveCopy returns a copy for the constant strings by which f selects a
// branch or a field, as in check(x, "number") and __index(t, "len"), or nil.
func (a *analysis) selectiveCopy(f *Function, args Tuple, key copyKey) *Instance {
	var keeps []bool
	for i, param := range f.Node.Params {
		name, isText := args.At(i).Text()
		if args.At(i).Is(True) {
			name, isText = "true", true
		}
		if keeps = append(keeps, isText && a.survey.selects[param.Var] && param.Var.Writes == 0); keeps[i] {
			key.args = mix(key.args, hashText(name))
		}
	}
	size := f.Node.Span().End - f.Node.Span().Start
	if f.single || !slices.Contains(keeps, true) || f.copies[key] == nil && f.selective*size > selectiveBytes {
		return nil
	}
	if f.copies[key] == nil {
		f.selective++
		a.newCopy(f, key).keeps = keeps
	}
	return f.copies[key]
}

func (a *analysis) newCopy(f *Function, key copyKey) *Instance {
	inst := a.newInstance(f, max(key.count, len(f.Node.Params)), key.count < 0 && f.Node.IsVararg)
	inst.builder = key.builder
	if f.copies == nil {
		f.copies = map[copyKey]*Instance{}
	}
	f.copies[key] = inst
	return inst
}

func paramCount(node *parse.Function, args Tuple) int {
	switch params := len(node.Params); {
	case !node.IsVararg || !args.IsOpen() && len(args.Types) <= params:
		return params
	case args.IsFixed() && len(args.Types) <= params+mostVarargs:
		return len(args.Types)
	}
	return -1
}

// instanceFor returns the instance of f for the call at node. A function that
// makes classes gets one for each call that runs once, so that each class is static.
func (w *walker) instanceFor(node parse.Node, f *Function, args Tuple) *Instance {
	context := copyKey{forHost: w.inst.ForHost()}
	if w.survey.reclassed[node] {
		context.builder = node
	} else if w.survey.passesOn[node] {
		context.builder = w.inst.builder
	}
	if !w.once() || w.inst.depth >= mostOnceDepth || f.single {
		return w.copyFor(f, args, context)
	}
	key := copyKey{count: paramCount(f.Node, args), call: node, instance: w.inst}
	if inst := f.copies[key]; inst != nil {
		return inst
	}
	if !w.survey.makesClass[f.Node] && !w.gainsFromRunningOnce(f) {
		return w.copyFor(f, args, context)
	}
	if w.onceCopies++; w.onceCopies > mostOne {
		return w.copyFor(f, args, context)
	}
	inst := w.newCopy(f, key)
	inst.caller = w.inst
	f.onceCopies++
	inst.Once, inst.depth, inst.place = true, w.inst.depth+1, fmt.Sprint(w.inst.place, w.inst.Func.Chunk.Name, node.Span().Start, " ")
	return inst
}

func mix(hash, next uint64) uint64 {
	hash = (hash ^ next) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29 + 1
}

func hashText(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return h.Sum64()
}

// signature is equal for types that one copy of a function can serve equally well.
func (a *analysis) signature(t Type) uint64 {
	if t.Boxed() {
		return uint64(Object)
	}
	var parts []uint64
	for _, table := range t.Tables() {
		parts = append(parts, table.shape())
	}
	for _, fn := range t.Functions() {
		if fn.Once {
			parts = append(parts, uint64(fn.id))
		} else {
			parts = append(parts, uint64(fn.Node.Span().Start)<<20)
		}
	}
	for _, builtin := range t.Builtins() {
		parts = append(parts, uint64(builtin.id))
	}
	slices.Sort(parts)
	hash := uint64(t.Kinds.widened())
	for _, part := range slices.Compact(parts) {
		hash = mix(hash, part)
	}
	return hash
}

func (k Kind) widened() Kind {
	if k&Bool != 0 {
		return k | Bool
	}
	return k
}

// shape is equal for records with the same fields, kinds of number and class,
// and for collections from the same constructor.
func (t *Table) shape() uint64 {
	if t.Once && (t.isClass || t.inImage) {
		return uint64(t.id)
	}
	if t.signature != 0 {
		return t.signature
	}
	fields := 0
	for _, k := range t.Keys() {
		cell := t.fields[k]
		if cell.definedAt != always {
			continue
		}
		part := mix(hashText(k.Name), uint64(k.Index))
		if k == MetaKey {
			for _, meta := range cell.written.Tables() {
				part = mix(part, uint64(meta.id))
			}
		} else if fields++; !t.changed {
			part = mix(part, uint64(cell.written.Kinds.widened()&^Nil))
		}
		t.signature += part
	}
	if t.hosted && t.home.Kind == ListShape {
		t.signature = mix(t.signature, uint64(t.id))
	}
	if collection := fields == 0 || t.items != nil || t.entries != nil; collection && t.Node != nil {
		t.signature = mix(t.signature, uint64(t.Node.Span().Start))
	}
	return t.signature
}
