package lua

import (
	"strings"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// Go inlines a function only if it is cheap, and it charges a call far less when
// the callee is a parameter. So each guard here and among the operators is a
// function that is handed its slow path, and the exported method only hands it over.

// A Cache remembers, for one place in a script, where its key was last found.
// The zero Cache is ready.
type Cache struct {
	shape       *shape // tables of this shape have the key at offset
	offset      uint32
	otherOffset uint32
	other       *shape // the shape before that one
	from, next  *shape // adding the key to from gives next
	absent      *shape // one that lacks the key, though its filter does not say so
	otherBits   uint64 // all but the key's filterBit, once hash is known
	hash        uint32
}

func (c *Cache) remember(s *shape, slot int) {
	c.other, c.otherOffset = c.shape, c.offset
	c.shape, c.offset = s, uint32(slot*valueSize)
}

// maxChain is how many __index or __newindex tables are taken for a loop.
const maxChain = 2000

// Get returns v[key] for a constant key.
func (l *State) Get(v Value, key string, c *Cache, at core.Site) Value {
	return guardGet(l, v, key, c, at, (*State).Method)
}

func guardGet(l *State, v Value, key string, c *Cache, at core.Site, slow func(*State, Value, string, *Cache, core.Site) Value) (r Value) {
	if v.n == tableMark && (*Table)(v.p).shape == c.shape {
		if r = *(*Value)(unsafe.Add((*Table)(v.p).slots, c.offset)); r.p != nil {
			return
		}
	}
	return slow(l, v, key, c, at)
}

// Method is Get without the guard for a table's own fields. It follows a chain of classes
// as far as the Cache and the shapes' filters tell, and makes no call on the way, which keeps it all in registers.
func (l *State) Method(v Value, key string, c *Cache, at core.Site) Value {
	for links := maxChain; v.n == tableMark && links > 0; links-- {
		t := (*Table)(v.p)
		if s := t.shape; s == c.shape {
			if found := (*Value)(unsafe.Add(t.slots, c.offset)); found.p != nil {
				return *found
			}
		} else if s == c.other {
			if found := (*Value)(unsafe.Add(t.slots, c.otherOffset)); found.p != nil {
				return *found
			}
		} else if s.filter&^c.otherBits != 0 && s != c.absent || t.hash != nil {
			break
		}
		if t.meta == nil {
			return Value{}
		}
		slot := t.meta.shape.events[EventIndex]
		if slot == 0 {
			break
		}
		parent := t.meta.slot(int(slot) - 1)
		if parent.n != tableMark {
			break
		}
		v = *parent
	}
	return l.lookUp(v, key, c, at)
}

// lookUp is Method in full. It fills the Cache.
func (l *State) lookUp(v Value, key string, c *Cache, at core.Site) Value {
	t := v.Table()
	if t == nil {
		if !v.IsString() || l.StringMeta == nil {
			return l.indexAny(v, String(key), at)
		}
		if t = l.StringMeta.event(EventIndex).Table(); t == nil {
			return l.indexAny(v, String(key), at)
		}
	}
	for range maxChain {
		var place *Value
		switch s := t.shape; {
		case s == c.shape:
			place = (*Value)(unsafe.Add(t.slots, c.offset))
		case s == c.other:
			place = (*Value)(unsafe.Add(t.slots, c.otherOffset))
		case t.meta == &elsewhere:
		case s.filter&^c.otherBits != 0 && s != c.absent || t.hash != nil:
			place = t.findAndCache(key, c)
		}
		if place != nil && place.p != nil {
			return *place
		}
		meta := t.meta
		if meta == &elsewhere {
			if found := t.keeper().Get(String(key)); !found.IsNil() {
				return found
			}
			meta = t.keeper().Metatable()
		}
		if meta == nil {
			return Value{}
		}
		parent := meta.event(EventIndex).Table()
		if parent == nil {
			break
		}
		t = parent
	}
	return l.indexAny(t.Box(), String(key), at)
}

// findAndCache is findField for a site's key.
func (t *Table) findAndCache(key string, c *Cache) *Value {
	if c.hash == 0 {
		c.hash = hashing.String(key)
		c.otherBits = ^filterBit(c.hash)
	}
	if slot := t.shape.find(key, c.hash); slot >= 0 {
		c.remember(t.shape, slot)
		return t.slot(slot)
	}
	if t.shape.filter&^c.otherBits != 0 {
		c.absent = t.shape
	}
	if h := t.hash; h != nil {
		if i := h.findString(key, c.hash); i >= 0 {
			return &h.entries[i].value
		}
	}
	return nil
}

// Set does v[key] = x for a constant key.
func (l *State) Set(v Value, key string, x Value, c *Cache, at core.Site) {
	guardSet(l, v, key, x, c, at, (*State).setField)
}

func guardSet(l *State, v Value, key string, x Value, c *Cache, at core.Site, slow func(*State, Value, string, Value, *Cache, core.Site)) {
	if v.n == tableMark && (*Table)(v.p).shape == c.shape {
		if place := (*Value)(unsafe.Add((*Table)(v.p).slots, c.offset)); place.p != nil {
			*place = x
			return
		}
	}
	slow(l, v, key, x, c, at)
}

func (l *State) setField(v Value, key string, x Value, c *Cache, at core.Site) {
	t := v.Table()
	if t == nil {
		l.setAny(v, String(key), x, at)
		return
	}
	var place *Value
	switch s := t.shape; {
	case s == c.shape:
		place = (*Value)(unsafe.Add(t.slots, c.offset))
	case s == c.other:
		place = (*Value)(unsafe.Add(t.slots, c.otherOffset))
	case t.flags&foreign != 0 || l.isPinned(t, key): // which must never get into a Cache
		l.setAny(v, String(key), x, at)
		return
	case s != c.from || t.hash != nil:
		place = t.findAndCache(key, c)
	}
	switch {
	case (place == nil || place.p == nil) && t.Has(EventNewIndex), t.IsFrozen():
		l.setAny(v, String(key), x, at)
		return
	case place != nil:
		*place = x
		return
	case x.IsNil():
		return
	case t.hash == nil && t.shape == c.from:
		t.extend(c.next, x)
	case t.hash == nil && len(t.shape.keys) < maxFields && l.shapes < maxShapes:
		c.from, c.next = t.shape, l.childShape(t.shape, key)
		t.extend(c.next, x)
	default:
		t.addEntry(String(key), x, c.hash)
	}
	if l.Weigh(v); l.lastWithMeta != nil && key == EventNames[eventMode] {
		l.noteMode(t)
	}
}

// Item returns v[i].
func (l *State) Item(v Value, i int64, at core.Site) Value {
	return guardItem(l, v, i, at, (*State).item)
}

func guardItem(l *State, v Value, i int64, at core.Site, slow func(*State, Value, int64, core.Site) Value) (r Value) {
	if v.n == tableMark && uint64(i-1) < uint64((*Table)(v.p).length) {
		if r = *(*Value)(unsafe.Add((*Table)(v.p).array, int(i-1)*valueSize)); r.p != nil {
			return
		}
	}
	return slow(l, v, i, at)
}

func (l *State) item(v Value, i int64, at core.Site) Value {
	if t := v.Table(); t != nil {
		if r := t.GetInt(i); !r.IsNil() || t.Metatable() == nil {
			return r
		}
	}
	return l.indexAny(v, l.Whole(i), at)
}

// Index returns v[key].
func (l *State) Index(v, key Value, at core.Site) Value {
	if t := v.Table(); t != nil {
		i := key.AsInt()
		if key.IsFloat() {
			i = int64(key.n)
		}
		var r Value
		if uint64(i-1) < uint64(t.length) && (key.IsInt() || key.IsFloat() && float64(i) == key.n) {
			r = *t.item(int(i - 1))
		} else {
			r = t.Get(key)
		}
		if !r.IsNil() || t.Metatable() == nil {
			return r
		}
	}
	return l.indexAny(v, key, at)
}

// indexAny is v[key] in full.
func (l *State) indexAny(v, key Value, at core.Site) Value {
	for range maxChain {
		t := v.Table()
		if t != nil {
			if r := t.Get(key); !r.IsNil() {
				return r
			}
		}
		handler := l.Metamethod(v, EventIndex)
		switch {
		case handler.IsFunction():
			return l.Call2(at, handler, v, key)
		case !handler.IsNil():
			v, at = handler, at.Bare()
		case t != nil:
			return Value{}
		case v.isVector():
			return l.component(v, key, at)
		default:
			panic(l.operandError(at, "index", v, 0))
		}
	}
	panic(l.chainError(at, EventIndex, "gettable"))
}

// SetItem does v[i] = x.
func (l *State) SetItem(v Value, i int64, x Value, at core.Site) {
	guardSetItem(l, v, i, x, at, (*State).setItem)
}

func guardSetItem(l *State, v Value, i int64, x Value, at core.Site, slow func(*State, Value, int64, Value, core.Site)) {
	if v.n == tableMark && uint64(i-1) < uint64((*Table)(v.p).length) && x.p != nil && (*Table)(v.p).meta == nil {
		*(*Value)(unsafe.Add((*Table)(v.p).array, int(i-1)*valueSize)) = x
	} else {
		slow(l, v, i, x, at)
	}
}

func (l *State) setItem(v Value, i int64, x Value, at core.Site) {
	if t := v.Table(); t != nil && !t.Has(EventNewIndex) && !t.IsFrozen() {
		t.SetInt(i, x)
		l.Weigh(v)
		return
	}
	l.setAny(v, l.Whole(i), x, at)
}

// SetIndex does v[key] = x.
func (l *State) SetIndex(v, key, x Value, at core.Site) {
	t := v.Table()
	switch {
	case t == nil || t.Has(EventNewIndex) || t.flags&guarded != 0:
		l.setAny(v, key, x, at)
	case key.IsInt() && uint64(key.AsInt()-1) < uint64(t.length) && !x.IsNil():
		*t.item(int(key.AsInt() - 1)) = x
	case t.hash == nil && key.IsString() && isFieldName(t, key.AsString(), x):
		l.setField(v, key.AsString(), x, &Cache{}, at)
	case !t.set(key, x):
		core.Raise(at, badKey(key))
	case x.IsNil():
		l.removed(t, key)
	default:
		l.Weigh(v)
	}
}

// isFieldName guesses whether a computed key belongs in a shape. It does where
// a class or an object is filled by copying another, and not in a dictionary.
func isFieldName(t *Table, name string, x Value) bool {
	return x.IsFunction() || strings.HasPrefix(name, "__") || t.meta != nil && len(t.shape.keys) < 2*shortScan
}

// setAny is v[key] = x in full.
func (l *State) setAny(v, key, x Value, at core.Site) {
	for range maxChain {
		t, handler := v.Table(), l.Metamethod(v, EventNewIndex)
		switch {
		case t != nil && (handler.IsNil() || !t.Get(key).IsNil()):
			l.RawSet(t, key, x, at)
			return
		case handler.IsFunction():
			l.Call3(at, handler, v, key, x)
			return
		case handler.IsNil():
			panic(l.operandError(at, "index", v, 0))
		}
		v, at = handler, at.Bare()
	}
	panic(l.chainError(at, EventNewIndex, "settable"))
}
