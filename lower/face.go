package lower

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// A faceKind is a way in which a host sees a value.
type faceKind uint8

const (
	plainFace    faceKind = iota // a scalar or an rt.Value, as rep holds it
	integralFace                 // an int64 for a float
	optionalFace                 // an rt.Opt of item
	structFace                   // a copy of a record
	pointerFace                  // the table itself
	sliceFace
	arrayFace
	mapFace
)

// A face is the Go type in which a host sees the values of some type.
type face struct {
	kind   faceKind
	goType *ir.Type
	rep    rep   // of a plain value, or of the pointer as the script has it
	item   *face // of a list, a map or an optional value

	keys   []infer.Key // of a struct
	fields map[infer.Key]*ir.Field
	parts  map[infer.Key]*face

	unwrap *ir.Func // for an interface, what gives the pointer in it
}

// A role is where a value crosses.
type role uint8

const (
	asResult role = iota
	// asParam takes a class's subclasses too, as does an item of a list.
	asParam
	asField
)

// faceOf returns how a host sees the values of t. A number is a float unless it is always an integer.
func (lw *lowerer) faceOf(t infer.Type, as role) *face {
	present := t.Without(infer.Nil)
	var f *face
	switch r := lw.repOf(present); {
	case t.IsTable():
		f = lw.tableFace(t, as)
	case as == asResult && t.Has(infer.False) && (t.Truthy().Is(infer.Number) || t.Truthy().Is(infer.String)):
		// As in a function that gives a slope, or false if there is none.
		item := lw.faceOf(t.Truthy(), as)
		return &face{kind: optionalFace, goType: lw.types.Generic("Opt", item.goType), item: item}
	case r.form == dynamic || r.form == unit || r.form == function:
		return lw.plainFace(lw.Any)
	case r.form == float && present.IsIntegral():
		f = &face{kind: integralFace, goType: ir.Int64, rep: r}
	case r.form == number:
		f = lw.plainFace(infer.Of(infer.Float))
	default:
		f = lw.plainFace(present.Variable())
	}
	if t.Has(infer.Nil) && f.kind != pointerFace {
		return &face{kind: optionalFace, goType: lw.types.Generic("Opt", f.goType), item: f}
	}
	return f
}

func (lw *lowerer) plainFace(t infer.Type) *face {
	r := lw.repOf(t)
	return &face{kind: plainFace, goType: r.bare, rep: r}
}

func (lw *lowerer) tableFace(t infer.Type, as role) *face {
	switch shape := t.Shape(); {
	case shape.Kind == infer.ListShape && !shape.Shared:
		return lw.listFace(t, shape)
	case t.Exposed():
		return lw.pointerFace(t, shape, as)
	case shape.Kind == infer.MapShape:
		item := lw.faceOf(t.Group().Entries, asResult)
		return &face{kind: mapFace, goType: lw.types.Intern(ir.Type{Kind: ir.Map, Args: []*ir.Type{ir.String, item.goType}}), item: item}
	default:
		return lw.structFace(shape)
	}
}

// listFace gives an array if every list of a shape has a fixed length, and else a slice.
func (lw *lowerer) listFace(t infer.Type, shape *infer.Shape) *face {
	var items infer.Type
	for _, table := range t.Tables() {
		items = infer.Join(items, table.Items())
	}
	isFixed, hasFloats := true, false
	for _, table := range shape.Tables.Tables() {
		isFixed = isFixed && table.Length() > 0
		hasFloats = hasFloats || table.Items().Has(infer.Number) && !table.Items().IsIntegral()
	}
	// What one function returns must fit another.
	if items = items.Without(infer.Nil); items.Is(infer.Number) && hasFloats && !t.Tables()[0].IsHosted() {
		items = infer.Of(infer.Float)
	}
	f := &face{kind: sliceFace, item: lw.faceOf(items, asParam)}
	if f.goType = lw.types.Of(ir.Slice, f.item.goType); isFixed {
		f.kind, f.goType = arrayFace, lw.types.Intern(ir.Type{Kind: ir.Array, Length: t.Tables()[0].Length(), Args: f.goType.Args})
	}
	return f
}

func (lw *lowerer) structFace(shape *infer.Shape) *face {
	if f := lw.faces[shape]; f != nil {
		return f
	}
	f := &face{kind: structFace, fields: map[infer.Key]*ir.Field{}, parts: map[infer.Key]*face{}}
	lw.faces[shape] = f
	keys, types := shape.Fields()
	asFloats := newLayout()
	var fields []*ir.Field
	for _, k := range keys {
		f.keys, f.parts[k] = append(f.keys, k), lw.faceOf(types[k], asField)
		fields = append(fields, &ir.Field{Hint: fieldHint(k), Type: f.parts[k].goType})
		if asFloats.add(k, rep{}); types[k].Is(infer.Number) && (!types[k].IsIntegral() || !slices.ContainsFunc(shape.Tables.Tables(), (*infer.Table).IsHosted)) {
			asFloats.reps[k] = lw.repOf(infer.Of(infer.Float))
		}
	}
	switch {
	case shape.Kind == infer.RecordShape && asFloats.useEngineType(keys):
		for _, k := range keys {
			f.parts[k] = lw.plainFace(infer.Of(infer.Float))
		}
		f.goType, f.fields = asFloats.goType, asFloats.fields
		return f
	case shape.Kind == infer.ObjectShape:
		f.goType = lw.types.Declare(ir.Struct, shape.Name)
		f.goType.Fields, f.goType.Others, f.goType.Doc = fields, []string{shape.Name + " object"}, "is a class of the script's. It is passed by value, as nothing changes or keeps one."
	default:
		hints := typeHints(shape.Tables.Tables())
		f.goType = lw.types.Intern(ir.Type{Kind: ir.Struct, Name: hints[0], Others: hints[1:], Fields: fields})
	}
	for i, k := range keys {
		f.fields[k] = f.goType.Fields[i]
	}
	return f
}

// useClassType makes a record the host's type for its class, if it has just those fields.
func (lw *lowerer) useClassType(l *layout, tables []*infer.Table) bool {
	shape := lw.CopiedClass(tables)
	if shape == nil {
		return false
	}
	keys := l.storedKeys()
	wanted, types := shape.Fields()
	if len(keys) != len(wanted) || slices.ContainsFunc(wanted, func(k infer.Key) bool { return types[k].IsTable() }) {
		return false
	}
	f := lw.structFace(shape)
	if slices.ContainsFunc(keys, func(k infer.Key) bool { return f.fields[k] == nil || f.fields[k].Type != lw.goType(l.reps[k]) }) {
		return false
	}
	l.goType, l.fields = f.goType, f.fields
	return true
}

// exposedClasses lists the classes in a group that the host sees, and that inherit from no other.
func exposedClasses(group *infer.Group) (roots []*infer.Shape) {
	for _, t := range group.Tables {
		if home := t.Home(); home != nil && home.Root().Kind == infer.ObjectShape && !slices.Contains(roots, home.Root()) {
			roots = append(roots, home.Root())
		}
	}
	return roots
}

// nameAfterClasses makes the struct of a group the type of its class or, if it serves several, what their types embed.
func (lw *lowerer) nameAfterClasses(t *ir.Type, classes []*infer.Shape) {
	var names []string
	for _, class := range classes {
		names = append(names, class.Name)
	}
	switch {
	case len(classes) == 1:
		t.Name, t.Others, lw.classes[classes[0]] = names[0], []string{names[0] + " object"}, t
		if t.Doc = "is an object of the script's. A pointer to one is the Lua table itself."; classes[0].HasSubclasses() {
			t.Doc = "is a class of the script's, with room for the fields of its subclasses."
		}
	case len(classes) > 1:
		t.Name, t.Doc = strings.Join(names, " ")+" fields", "has the fields of classes whose objects the script keeps together."
	}
}

// classType returns the struct of a class whose objects are pointers to a struct of a group.
func (lw *lowerer) classType(shape *infer.Shape, base *ir.Type) *ir.Type {
	if shape.Root().Kind != infer.ObjectShape {
		return base
	}
	if lw.classes[shape] == nil {
		if shape.Parent != nil {
			base = lw.classType(shape.Parent, base)
		}
		t := lw.types.Declare(ir.Struct, shape.Name)
		t.Fields, t.Others, t.Doc = []*ir.Field{{Type: base, Embedded: true}}, []string{shape.Name + " object"}, "is a class of the script's."
		lw.classes[shape] = t
	}
	return lw.classes[shape]
}

func (lw *lowerer) pointerFace(t infer.Type, shape *infer.Shape, as role) *face {
	l := lw.groupLayout(t.Group())
	f := &face{kind: pointerFace, rep: rep{t: t, form: pointer, optional: t.Has(infer.Nil), bare: lw.types.Of(ir.Pointer, l.goType), layout: l}}
	class := lw.classType(shape, l.goType)
	if f.goType = lw.types.Of(ir.Pointer, class); as == asParam && shape.HasSubclasses() {
		f.unwrap = lw.anyOf(class)
		f.goType = f.unwrap.Params[0].Type
	}
	return f
}

// anyOf declares the interface of a class and its subclasses, and returns the function that gives the pointer in one.
func (lw *lowerer) anyOf(class *ir.Type) *ir.Func {
	if fn := lw.unwrappers[class]; fn != nil {
		return fn
	}
	pointer := lw.types.Of(ir.Pointer, class)
	any := lw.types.Declare(ir.Interface, "any "+class.Name)
	any.Fields, any.Doc = []*ir.Field{{Hint: "as " + class.Name, Type: pointer, Hidden: true}}, "is an object of a class or of any of its subclasses."
	self := &ir.Var{Hint: "self", Type: pointer}
	get := &ir.Func{
		Hint: any.Fields[0].Hint, Receiver: true, Implements: any, Params: []*ir.Var{self}, Results: []*ir.Type{pointer},
		Body: []ir.Stmt{&ir.Return{Values: []ir.Expr{self}}},
	}
	object := &ir.Var{Hint: "object", Type: any}
	fn := &ir.Func{Hint: class.Name + " in", Params: []*ir.Var{object}, Results: []*ir.Type{pointer}, Body: []ir.Stmt{
		&ir.If{Cond: infix(object, "==", lit(nil)), Then: []ir.Stmt{&ir.Return{Values: []ir.Expr{lit(nil)}}}},
		&ir.Return{Values: []ir.Expr{&ir.Call{Fun: field(object, any.Fields[0])}}},
	}}
	lw.unwrappers[class], lw.program.Funcs = fn, append(lw.program.Funcs, get, fn)
	return fn
}
