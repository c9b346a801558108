package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
)

// An operator is a metamethod, as the API offers it.
type operator struct {
	event, name string
	code        string // of the stub, on self and other
	isUnary     bool
}

var operators = []operator{
	{"__add", "add", "self + other", false}, {"__sub", "sub", "self - other", false}, {"__mul", "mul", "self * other", false},
	{"__div", "div", "self / other", false}, {"__mod", "mod", "self % other", false}, {"__pow", "pow", "self ^ other", false},
	{"__idiv", "floor div", "self // other", false}, {"__concat", "concat", "self .. other", false},
	{"__unm", "neg", "-self", true}, {"__len", "len", "#self", true}, {"__tostring", "string", "tostring(self)", true},
	{"__eq", "equal", "self == other", false}, {"__lt", "less", "self < other", false}, {"__le", "less equal", "self <= other", false},
}

// isMethod reports whether a function that the objects of a shape can find takes one of them first.
func (a *analysis) isMethod(shape *Shape, name string, fn *Function) bool {
	signature := a.host.usage.Signature(fn.Node, false)
	if len(signature.Params) == 0 {
		return false
	}
	first, r := signature.Params[0], request{own: shape, isFirst: true, name: name}
	want := first.Forms[0]
	switch {
	case first.IsClass:
		return false
	case first.Name == "self":
		return name != "new" || !signature.Makes || usesObject(first) && !a.survey.makesClass[fn.Node]
	case name == "new":
		return false
	case want.Kind == usage.Table && want.Class != "":
		return strings.EqualFold(want.Class, shape.Name) || a.match(want, r) == shape
	case want.Kind == usage.Table:
		return len(first.Forms) == 1 && a.fit(shape, want, r) > 0
	}
	// As in lerp(a, b, t), which would work on numbers too.
	return first.Operand && !signature.Makes && !shape.metamethod("__add").Never()
}

func (s *Shape) metamethod(event string) (method Type) {
	for _, meta := range s.metas.Tables() {
		method = Join(method, meta.held(Key{Name: event}))
	}
	return method.Without(Nil)
}

// exportMethods exports what the objects of a shape can be asked to do, unless a parent has done so.
func (a *analysis) exportMethods(shape *Shape) {
	if shape.merged != nil || shape.Kind != ObjectShape || a.host.dynamic[shape.key] || !shape.isUsed() {
		return
	}
	if shape.Parent != nil {
		a.exportMethods(shape.Parent)
	}
	holder := shape.Tables
	if shape.class != nil {
		holder = Join(holder, shape.class.self)
	}
	for _, m := range a.membersOf(holder) {
		if !m.value.IsFunction() || strings.HasPrefix(m.name, "__") || !shape.claims(m.name, m.value) {
			continue
		}
		fn := m.value.Functions()[0]
		isOwn := slices.ContainsFunc(shape.Tables.Tables(), func(t *Table) bool { return t.held(Key{Name: m.name}).IsFunction() })
		switch isMethod := a.isMethod(shape, m.name, fn); {
		case a.isMachinery(fn) || fn.Host != nil || a.survey.makesClass[fn.Node]:
		case isMethod || isOwn:
			a.exportMethod(shape, m.name, fn, isMethod)
		}
	}
	for _, op := range operators {
		if method := shape.metamethod(op.event); method.IsFunction() && shape.claims(op.event, method) {
			a.exportOperator(shape, op, method.Functions()[0])
		}
	}
	a.exportItems(shape)
}

// claims reports whether a name is new to a shape. An override needs no method
// of its own, as the parent's finds it, unless it takes other parameters.
func (s *Shape) claims(name string, method Type) bool {
	params := 0
	if functions := method.Functions(); len(functions) > 0 {
		params = len(functions[0].Node.Params)
	}
	if _, claimed := s.methods[name]; claimed {
		return false
	}
	s.methods[name] = params
	if s.Parent == nil {
		return true
	}
	inherited, isInherited := s.Parent.methods[name]
	return !isInherited || inherited != params
}

func (a *analysis) exportMethod(shape *Shape, name string, fn *Function, colon bool) {
	skip := 0
	if colon {
		skip = 1
	}
	node, signature := a.signatureOf(fn, shape.Tables, skip, colon)
	base := Export{
		Name: name, Path: []string{name}, Receiver: shape, Colon: colon, Chunk: a.chunkOf(node), Node: node,
		droppable: true, key: shape.key + ":" + name,
	}
	a.host.exports = append(a.host.exports, a.exportForms(base, signature, request{own: shape, receiver: shape})...)
}

func (a *analysis) exportOperator(shape *Shape, op operator, fn *Function) {
	_, signature := a.signatureOf(fn, shape.Tables, 1, true)
	base := Export{
		Name: op.name, Path: []string{op.event}, Receiver: shape, Colon: true, Chunk: fn.Chunk, Node: fn.Node,
		droppable: true, key: shape.key + ":" + op.event, code: "return " + op.code,
	}
	same := &usage.Shape{Kind: usage.Table, LikeReceiver: true}
	other := usage.Param{Name: "other", Forms: []*usage.Shape{same}}
	isHidden := !shape.metamethod("__metatable").Never()
	isForeign := (op.event == "__len" || op.event == "__idiv") && !a.Dialect.HasIntegers()
	switch isComparison := slices.Contains([]string{"__eq", "__lt", "__le"}, op.event); {
	case isForeign && isHidden:
		return // no script can call it
	case isForeign:
		base.code = "return getmetatable(self)." + op.event + "(self, other)"
	case op.event == "__eq" && !shape.Shared && isHidden:
	case op.event == "__eq" && !shape.Shared:
		// A copy has no identity to compare first.
		base.code = "return not not getmetatable(self).__eq(self, other)"
	case op.event == "__eq":
		same.Optional, base.code = true, "return other ~= nil and self == other"
	case len(signature.Params) > 0 && !isComparison && !op.isUnary:
		other = signature.Params[0]
		other.Forms = a.operandForms(shape, op, other, same)
	}
	if signature = (usage.Signature{Params: []usage.Param{other}}); op.isUnary {
		signature.Params, base.code = nil, strings.Replace(base.code, ", other", "", 1)
	}
	signature.Params = slices.Clone(signature.Params)
	for i := range signature.Params {
		signature.Params[i].Tested = false
	}
	a.host.exports = append(a.host.exports, a.exportForms(base, signature, request{own: shape, receiver: shape})...)
}

// operandForms lists what the right operand may be. One that asks what it has been given may take other classes too.
func (a *analysis) operandForms(shape *Shape, op operator, operand usage.Param, same *usage.Shape) (forms []*usage.Shape) {
	for _, want := range operand.Forms {
		switch {
		case want.Kind == usage.Any && op.event == "__concat":
			forms = append(forms, &usage.Shape{Kind: usage.String})
		case want.Kind == usage.Any:
			forms = append(forms, same, &usage.Shape{Kind: usage.Number})
		case want.Kind == usage.Table && operand.Varied:
			forms = append(forms, same)
			for _, other := range a.host.shapeList {
				keys, _ := other.Fields()
				isUnused := func(k Key) bool {
					return !slices.ContainsFunc(want.Fields, func(f usage.Field) bool { return f.Name == k.Name })
				}
				if other != shape && other.class != nil && other.merged == nil && len(keys) > 0 && !slices.ContainsFunc(keys, isUnused) {
					forms = append(forms, &usage.Shape{Kind: usage.Table, Class: other.Name})
				}
			}
		default:
			plain := *want
			plain.Optional = false
			forms = append(forms, &plain)
		}
	}
	return forms
}

// exportItems lets the host read and write the items of objects that are lists, such as matrices.
func (a *analysis) exportItems(shape *Shape) {
	var items Type
	for _, t := range shape.Tables.Tables() {
		if t.items != nil {
			items = Join(items, t.items.written)
		}
	}
	if items.Never() || !isData(items, 0) || !shape.claims("[]", Type{}) {
		return
	}
	index := usage.Param{Name: "index", Forms: []*usage.Shape{{Kind: usage.Integer}}}
	add := func(name, code string, params ...usage.Param) {
		base := Export{Name: name, Path: []string{"[]"}, Receiver: shape, droppable: true, key: shape.key + ":" + name, code: code}
		a.host.exports = append(a.host.exports, a.exportForms(base, usage.Signature{Params: params}, request{})...)
	}
	add("item", "return rawget(self, other)", index)
	if items.Is(Number) {
		add("set item", "self[other] = p2", index, usage.Param{Name: "value", Forms: []*usage.Shape{{Kind: usage.Number}}})
	}
}
