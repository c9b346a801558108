package infer

import (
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
	call     parse.Node // set for a copy that runs once
	instance *Instance
}

const (
	mostVarargs = 12
	// copyBytes is how much source the copies of one function may add up to.
	copyBytes              = 12000
	leastCopies, mostCopy  = 3, 40
	mostOnceDepth, mostOne = 3, 200
)

// copyFor returns the instance of f, which is made once, for these arguments.
func (a *analysis) copyFor(f *Function, args Tuple, forHost bool) *Instance {
	key := copyKey{count: paramCount(f.Node, args), forHost: forHost}
	for i := range max(key.count, len(f.Node.Params)) {
		key.args = mix(key.args, a.signature(args.At(i)))
	}
	if inst := f.copies[key]; inst != nil && !f.single {
		return inst
	}
	size := f.Node.Span().End - f.Node.Span().Start
	if f.single || len(f.copies) >= min(max(copyBytes/(size+1), leastCopies), mostCopy) {
		if !args.IsOpen() && !args.all().Has(Object) || f.single {
			return a.shared(f)
		}
		// Calls from dynamic code share a copy of their own, so as not to spoil the typed one.
		if key = (copyKey{count: -1}); f.copies[key] != nil {
			return f.copies[key]
		}
	}
	return a.newCopy(f, key)
}

func (a *analysis) newCopy(f *Function, key copyKey) *Instance {
	inst := a.newInstance(f, max(key.count, len(f.Node.Params)), key.count < 0 && f.Node.IsVararg)
	inst.forHost = key.forHost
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
	if !w.once() || w.inst.depth >= mostOnceDepth || !w.survey.makesClass[f.Node] || f.single {
		return w.copyFor(f, args, w.inst.forHost)
	}
	key := copyKey{count: paramCount(f.Node, args), call: node, instance: w.inst}
	if inst := f.copies[key]; inst != nil {
		return inst
	}
	if w.onceCopies++; w.onceCopies > mostOne {
		return w.copyFor(f, args, w.inst.forHost)
	}
	inst := w.newCopy(f, key)
	inst.Once, inst.depth = true, w.inst.depth+1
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
	if t.Once && t.isClass {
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
	if collection := fields == 0 || t.items != nil || t.entries != nil; collection && t.Node != nil {
		t.signature = mix(t.signature, uint64(t.Node.Span().Start))
	}
	return t.signature
}
