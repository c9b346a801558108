package infer

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
)

// An offer is what a host may pass in one place.
type offer struct {
	plain   Type // scalars, or a Go func
	fn      *Function
	shape   *Shape
	mayLack bool // the pointer may be nil

	// twin is the table that the host's copy becomes. If it is nil, a table is passed by pointer.
	twin *Table
	key  string // of the parameter, if the twin is its own
	item *offer // of a list
	busy bool
}

func (a *analysis) scalar(kind usage.Kind) Type {
	switch kind {
	case usage.Number:
		return Of(Float)
	case usage.Integer:
		return Type{Kinds: a.oracle.whole, integral: true}
	case usage.String:
		return Of(String)
	case usage.Bool:
		return Of(Bool)
	}
	return a.oracle.Any
}

// A request is where the host is to pass something.
type request struct {
	key      string // of the export and the parameter
	name     string
	own      *Shape // the class that the function belongs to
	isFirst  bool
	isPart   bool              // it is one of the values that an object is made of
	dynamic  bool              // tables are passed as dynamic values
	lists    map[string]*offer // the export's own, by shape
	receiver *Shape
}

func (a *analysis) offerFor(want *usage.Shape, r request) *offer {
	switch {
	case want.Kind == usage.Function && !r.dynamic:
		return a.offerFunc(want, r)
	case want.Kind != usage.Table || r.dynamic && !want.LikeReceiver:
		return &offer{plain: a.scalar(want.Kind)}
	}
	shape := a.match(want, r)
	switch {
	case shape != nil:
	case want.OfEngine:
		shape = a.engineShape(want)
	case want.Methods == nil && want.Item != nil && (want.Fields == nil || want.Fixed && len(want.Fields) < want.Length):
		return a.offerList(want, r)
	case want.Methods == nil && want.Fields != nil && (want.Item == nil || want.Fixed):
		shape = a.invent(want, r)
	}
	if shape == nil || a.host.dynamic[shape.key] {
		return &offer{plain: a.oracle.Any}
	}
	o := a.offerShape(shape, r.key)
	if o.twin == nil {
		o.mayLack = want.Optional
	}
	return o
}

func (a *analysis) offerShape(shape *Shape, key string) *offer {
	h := &a.host
	if !h.split[shape.key] {
		key = ""
	}
	switch {
	case shape.Shared || h.shared[key]:
		return &offer{shape: shape}
	case key != "":
		return a.newTwin(shape, key)
	case shape.copy == nil:
		shape.copy = a.newTwin(shape, "")
	}
	return shape.copy
}

func (a *analysis) newTwin(shape *Shape, key string) *offer {
	o := &offer{shape: shape, key: key, twin: a.hostTable(shape)}
	a.host.twins = append(a.host.twins, o)
	return o
}

func (a *analysis) hostTable(shape *Shape) *Table {
	t := a.newTable(nil, nil, false)
	t.hosted, t.home, t.Name, t.published = true, shape, shape.Name, true
	shape.Tables = Join(shape.Tables, t.self)
	return t
}

func (a *analysis) offerList(want *usage.Shape, r request) *offer {
	inner := r
	inner.key, inner.name, inner.isFirst = r.key+"[]", singular(r.name), false
	item := a.offerFor(want.Item, inner)
	if want.Item.Kind == usage.Function || item.plain.Boxed() && !want.Fixed && want.Item.Kind == usage.Table {
		return &offer{plain: a.oracle.Any}
	}
	itemKey := kindKey(item.plain)
	if item.shape != nil {
		itemKey = item.shape.find().key
	}
	shape := a.shape(ListShape, "list "+itemKey, "")
	if a.host.dynamic[shape.key] {
		return &offer{plain: a.oracle.Any}
	} else if shape.Shared {
		return &offer{shape: shape, item: item}
	}
	// The lists of one call share a table, as the host may pass one slice twice.
	length := 0
	if want.Fixed && want.Length <= mostSlots {
		length = fittingLength(shape, want.Length)
	}
	key := fmt.Sprint(shape.key, item.plain.integral, length)
	if r.lists[key] == nil {
		r.lists[key] = a.newTwin(shape, r.key)
		r.lists[key].item, r.lists[key].twin.least = item, length
		r.lists[key].twin.isWhole = length > 0 && (!shape.produced || slices.ContainsFunc(shape.Tables.Tables(), func(t *Table) bool { return t.Length() == length }))
	}
	return r.lists[key]
}

// fittingLength returns the length of the shortest fixed lists that the script makes and that have so many items, or else that number.
func fittingLength(shape *Shape, least int) int {
	length := 0
	for _, t := range shape.Tables.Tables() {
		if n := t.Length(); !t.hosted && n >= least && (length == 0 || n < length) {
			length = n
		}
	}
	return max(length, least)
}

var vectorLayouts = [][]string{
	{"x", "y"}, {"x", "y", "z"}, {"x", "y", "z", "w"}, {"pitch", "yaw", "roll"},
	{"X", "Y"}, {"X", "Y", "Z"}, {"X", "Y", "Z", "W"}, {"Pitch", "Yaw", "Roll"},
}

// asVector returns the fields of the vector, quaternion or rotator that has room for these, or else them.
func asVector(fields []usage.Field) []usage.Field {
	for _, layout := range vectorLayouts {
		misfits := slices.ContainsFunc(fields, func(f usage.Field) bool {
			return !slices.Contains(layout, f.Name) || f.Shape.Kind != usage.Number && f.Shape.Kind != usage.Any
		})
		// A lone w is more likely a width than a part of a quaternion.
		if misfits || len(layout) == 4 && len(fields) == 1 {
			continue
		}
		fields = nil
		for _, name := range layout {
			fields = append(fields, usage.Field{Name: name, Shape: &usage.Shape{Kind: usage.Number}})
		}
		break
	}
	return fields
}

// invent makes the shape of a record that the script takes but does not hand out.
func (a *analysis) invent(want *usage.Shape, r request) *Shape {
	var wanted []wantedField
	var names []string
	for _, field := range asVector(want.Fields) {
		inner := r
		inner.key, inner.name, inner.isFirst = r.key+"."+field.Name, field.Name, false
		o := &offer{plain: a.oracle.Any}
		if field.Shape.Kind != usage.Function {
			o = a.offerFor(field.Shape, inner)
		}
		wanted, names = append(wanted, wantedField{Key{Name: field.Name}, o}), append(names, field.Name+kindKey(a.offered(o)))
	}
	name := want.Class
	if name == "" {
		name = r.name
	}
	shape := a.shape(RecordShape, recordKey(names), name)
	if shape.wanted == nil && !shape.produced {
		shape.wanted = wanted
	}
	return shape
}

func (a *analysis) engineShape(want *usage.Shape) *Shape {
	if want.Metatable == "" {
		return a.invent(want, request{})
	}
	class := a.globalCell(want.Metatable)
	if class == nil || a.survey.assigned[want.Metatable] != 1 || len(class.written.Tables()) != 1 {
		return nil
	}
	shape := a.classShape(classIn(class.written.Tables()[0]))
	class.written.Tables()[0].changed = true
	if shape.metas = Join(shape.metas, class.written); shape.wanted == nil {
		for _, field := range want.Fields {
			shape.wanted = append(shape.wanted, wantedField{Key{Name: field.Name}, &offer{plain: Of(Float)}})
		}
	}
	return shape
}

// offered returns all that the host may pass by now.
func (a *analysis) offered(o *offer) Type {
	switch {
	case o.fn != nil && o.fn.escaped:
		return Of(Object | o.plain.Kinds)
	case o.shape == nil:
		return o.plain
	case o.twin == nil && o.item != nil && o.shape.find().literal == nil:
		a.storeItems(a.literalOf(o.shape.find()), a.offered(o.item))
		fallthrough
	case o.twin == nil:
		t := a.pointers(o.shape.find())
		if o.mayLack {
			t.Kinds |= Nil
		}
		return t
	case !o.busy:
		o.busy = true
		a.refresh(o)
		o.busy = false
	}
	return o.twin.self
}

// refresh gives a twin all that the tables of its shape have been seen to hold.
func (a *analysis) refresh(o *offer) {
	twin := o.twin
	if o.shape.find().Kind != ListShape {
		a.mirrorFields(twin, o.shape.find(), a.copyOf)
		return
	}
	items := a.offered(o.item)
	if twin.least == 0 || twin.written || twin.items != nil {
		a.storeItems(twin, items)
		return
	}
	for index := 1; index <= twin.least; index++ {
		a.give(twin, Key{Index: index}, items)
	}
}

func (a *analysis) give(t *Table, k Key, value Type) {
	if !t.isField(k) || value.Never() {
		return
	}
	t.field(k).definedAt, t.signature = always, 0
	if k.Index > 0 {
		a.raise(t, &t.hasNumbers)
	} else if k != MetaKey {
		a.raise(t, &t.hasNames)
	}
	a.store(t.field(k), value)
}

func (a *analysis) mirrorFields(t *Table, shape *Shape, hostValue func(Type, string) Type) {
	a.give(t, MetaKey, shape.metas)
	for _, field := range shape.wanted {
		a.give(t, field.key, a.offered(field.offer))
	}
	keys, types := shape.Fields()
	for _, k := range keys {
		// What the function wants is more exact, as long as the Go type can hold no more.
		if wanted := t.held(k); !shape.produced && shape.wanted != nil && wanted.Holds(types[k]) {
			continue
		}
		if k.Index == t.least+1 && !types[k].Has(Nil) {
			t.least++
		}
		if isVisible(k, types[k]) {
			a.give(t, k, hostValue(types[k], k.Name))
		} else {
			a.give(t, k, types[k])
		}
	}
}

// Fields returns the fields that the tables of a shape have, and what each holds in any of them.
func (s *Shape) Fields() (keys []Key, types map[Key]Type) {
	types = map[Key]Type{}
	tables := s.known()
	for _, t := range tables {
		for _, k := range t.dataKeys() {
			if _, seen := types[k]; !seen {
				keys = append(keys, k)
			}
			types[k] = Join(types[k], t.Field(k).Variable())
		}
	}
	for _, k := range keys {
		if slices.ContainsFunc(tables, func(t *Table) bool { return !t.hosted && t.held(k).Never() }) {
			types[k] = Join(types[k], Of(Nil))
		}
	}
	return keys, types
}

// copyOf returns what comes back when the host passes a copy of a field's value.
func (a *analysis) copyOf(t Type, field string) Type {
	if !t.IsTable() {
		return a.hostScalars(t, field)
	}
	shape := a.shapeOf(t)
	switch {
	case shape.Shared || t.Exposed() && shape.Kind != ListShape:
		return Join(a.pointers(shape), t.Only(Nil))
	case shape.Kind == MapShape:
		a.hold(t)
		return t
	case shape.copy == nil && shape.Kind == ListShape:
		shape.copy = a.newTwin(shape, "")
		shape.copy.item = &offer{}
	}
	o := a.offerShape(shape, "")
	if shape.Kind == ListShape && !o.busy {
		o.busy = true
		for _, list := range t.Tables() {
			if !list.hosted {
				o.item.plain = Join(o.item.plain, a.copyOf(list.Items(), ""))
			}
		}
		a.storeItems(o.twin, o.item.plain)
		o.busy = false
		return Join(o.twin.self, t.Only(Nil))
	}
	return Join(a.offered(o), t.Only(Nil))
}

// pointers returns all the tables of a shape to which the host may hold a pointer: those that it was given, and its own.
func (a *analysis) pointers(shape *Shape) Type {
	ownsClosures := slices.ContainsFunc(shape.known(), (*Table).holdsFunctions)
	isPlain := !slices.ContainsFunc(shape.known(), func(t *Table) bool { return t.items != nil || t.entries != nil })
	switch {
	case shape.Kind == ListShape || shape.Kind == MapShape:
		a.literalOf(shape)
	case !ownsClosures && isPlain && (shape.wanted != nil || len(shape.known()) > 0) && !a.host.visited[shape.literal]:
		put(&a.host.visited, a.literalOf(shape), true)
		a.mirrorFields(shape.literal, shape, func(t Type, field string) Type {
			if t.IsTable() {
				return t // openFields adds the others
			}
			return a.hostScalars(t, field)
		})
		a.exposeWanted(shape)
	case shape.family().Never():
		// The host can get none yet, but the type must exist.
		for _, sample := range shape.samples.Tables() {
			a.hold(sample.self)
		}
	}
	return shape.family()
}

func (a *analysis) literalOf(shape *Shape) *Table {
	if shape.literal == nil {
		shape.literal = a.hostTable(shape)
		a.expose(shape.literal)
	}
	return shape.literal
}

// exposeWanted makes pointers of the tables that the host puts in a record of its own, once that is one.
func (a *analysis) exposeWanted(shape *Shape) {
	for _, field := range shape.wanted {
		if field.offer.twin != nil && field.offer.shape.find().Kind == RecordShape {
			a.share(field.offer.shape.find())
		}
	}
}
