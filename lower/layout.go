package lower

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// A layout is the Go form of some tables.
type layout struct {
	goType *ir.Type // nil for a record with nothing to store
	keys   []infer.Key
	reps   map[infer.Key]rep
	fields map[infer.Key]*ir.Field // for the keys whose values are stored

	items, entries *collection
	lender         *ir.Func
	lent           *ir.Field    // if dynamic code may see the tables
	group          *infer.Group // nil for a record
}

// A collection is the rt.Array or the rt.Map of a layout.
type collection struct {
	key, element rep
	goType       *ir.Type
	field        *ir.Field // nil if the table is nothing but this
}

// engineTypes are the records that the runtime declares, with the keys that stand for their fields.
var engineTypes = []struct {
	keys   []string
	goType *ir.Type
}{
	{[]string{"x y", "X Y"}, engineType("Vec2", "X", "Y")},
	{[]string{"x y z", "X Y Z"}, engineType("Vec3", "X", "Y", "Z")},
	{[]string{"x y z w", "X Y Z W"}, engineType("Quat", "X", "Y", "Z", "W")},
	{[]string{"pitch yaw roll", "Pitch Yaw Roll"}, engineType("Rotator", "Pitch", "Yaw", "Roll")},
}

func engineType(name string, fields ...string) *ir.Type {
	t := &ir.Type{Kind: ir.Library, Name: name}
	for _, field := range fields {
		t.Fields = append(t.Fields, &ir.Field{Hint: field, Type: ir.Float64, Exact: true})
	}
	return t
}

func newLayout() *layout {
	return &layout{reps: map[infer.Key]rep{}, fields: map[infer.Key]*ir.Field{}}
}

func (l *layout) add(k infer.Key, r rep) {
	l.keys, l.reps[k] = append(l.keys, k), r
}

func (l *layout) storedKeys() []infer.Key {
	return slices.DeleteFunc(slices.Clone(l.keys), func(k infer.Key) bool { return !l.reps[k].stored() })
}

// recordLayout returns the struct that can hold a copy of any of the tables.
func (lw *lowerer) recordLayout(tables []*infer.Table) *layout {
	var id []byte
	for _, t := range tables {
		id = binary.AppendUvarint(id, uint64(t.ID()))
	}
	if l := lw.records[string(id)]; l != nil {
		return l
	}
	var keys []infer.Key
	types := map[infer.Key]infer.Type{}
	for _, t := range tables {
		for _, k := range t.Keys() {
			if _, seen := types[k]; !seen {
				keys = append(keys, k)
			}
			types[k] = infer.Join(types[k], t.Field(k).Variable())
		}
	}
	l := newLayout()
	for _, k := range keys {
		l.add(k, lw.repOf(types[k]))
	}
	if len(l.storedKeys()) > 0 && !lw.useClassType(l, tables) {
		lw.structFor(l, typeHints(tables))
	}
	lw.records[string(id)] = l
	return l
}

// groupLayout returns the struct that the pointers of a group point to.
func (lw *lowerer) groupLayout(group *infer.Group) *layout {
	if l := lw.layouts[group]; l != nil {
		return l
	}
	l, hints := newLayout(), typeHints(group.Tables)
	classes := exposedClasses(group)
	if lw.layouts[group], l.group = l, group; group.Recursive || len(classes) > 0 {
		l.goType = lw.types.Declare(ir.Struct, hints[0])
		l.goType.Others = hints[1:]
		lw.nameAfterClasses(l.goType, classes)
	}
	for _, k := range group.Keys {
		l.add(k, lw.repOf(group.Fields[k]))
	}
	if group.IsList {
		l.items = &collection{element: lw.repOf(group.Items)}
		l.items.goType = lw.types.Generic("rt.List", l.items.element.bare)
	}
	if group.IsMap {
		keys := group.EntryKeys
		if keys.Never() {
			keys = infer.Of(infer.String)
		}
		l.entries = &collection{key: lw.repOf(keys), element: lw.repOf(group.Entries)}
		l.entries.goType = lw.types.Generic("rt.Map", l.entries.key.bare, l.entries.element.bare)
		if group.IsGeneral {
			l.entries.goType = lw.types.Generic("Keyed", l.entries.element.bare)
		}
	}
	switch bare := l.goType == nil && len(l.storedKeys()) == 0; {
	case bare && group.IsList && !group.IsMap:
		l.goType = l.items.goType
	case bare && group.IsMap && !group.IsList:
		l.goType = l.entries.goType
	default:
		lw.structFor(l, hints)
	}
	return l
}

// structFor gives l its struct type, and the fields of that.
func (lw *lowerer) structFor(l *layout, hints []string) {
	keys := l.storedKeys()
	isLent := l.group != nil && l.group.Lent()
	if l.goType == nil && l.items == nil && l.entries == nil && !isLent && l.useEngineType(keys) {
		return
	}
	isExposed := l.group != nil && slices.ContainsFunc(l.group.Tables, func(t *infer.Table) bool { return t.Home() != nil })
	var fields []*ir.Field
	for _, k := range keys {
		fields = append(fields, &ir.Field{Hint: fieldHint(k), Type: lw.goType(l.reps[k]), Hidden: isExposed && !l.group.Visible(k)})
	}
	var collections []*collection
	for i, c := range []*collection{l.items, l.entries} {
		if c != nil {
			collections, fields = append(collections, c), append(fields, &ir.Field{Hint: []string{"items", "entries"}[i], Type: c.goType, Hidden: isExposed && l.goType != nil})
		}
	}
	if isLent {
		fields = append(fields, &ir.Field{Hint: "lent", Type: lentType, Hidden: true})
	}
	if len(fields) == 0 {
		// Pointers to structs of no size need not differ.
		fields = append(fields, &ir.Field{Hint: "identity", Type: ir.Bool, Hidden: true})
	}
	if l.goType == nil {
		l.goType = lw.types.Intern(ir.Type{Kind: ir.Struct, Name: hints[0], Others: hints[1:], Fields: fields})
	} else {
		l.goType.Fields = fields
	}
	for i, k := range keys {
		l.fields[k] = l.goType.Fields[i]
	}
	if isLent {
		l.lent = l.goType.Fields[len(fields)-1]
	}
	for i, c := range collections {
		c.field = l.goType.Fields[len(keys)+i]
	}
}

func (l *layout) useEngineType(keys []infer.Key) bool {
	for _, engine := range engineTypes {
		for _, spelling := range engine.keys {
			names := strings.Fields(spelling)
			isFloat := func(name string) bool {
				r := l.reps[infer.Key{Name: name}]
				return r.form == float && !r.optional
			}
			if len(names) != len(keys) || slices.ContainsFunc(names, func(name string) bool { return !isFloat(name) }) {
				continue
			}
			for i, name := range names {
				l.fields[infer.Key{Name: name}] = engine.goType.Fields[i]
			}
			l.goType = engine.goType
			return true
		}
	}
	return false
}

func fieldHint(k infer.Key) string {
	if k.Index > 0 {
		return "item" + strconv.Itoa(k.Index)
	}
	return k.Name
}

// typeHints names a struct after its class, or else after where it is first put or made. The best name comes first.
func typeHints(tables []*infer.Table) (hints []string) {
	for _, t := range tables {
		if shape := t.Type().Shape(); shape != nil && shape.Name != "" {
			hints = append(hints, shape.Name)
		}
	}
	for _, t := range tables {
		for _, meta := range t.Field(infer.MetaKey).Tables() {
			if class := meta.ClassName(); class != "" && !t.Once {
				hints = append(hints, class)
			}
		}
	}
	const enough = 4
	for _, t := range tables[:min(len(tables), enough)] {
		hints = append(hints, t.TypeNames()...)
	}
	return append(hints, "record")
}
