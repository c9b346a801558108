package emit

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/ir"
)

// reserved are the names of the generated API, of its imports, and of the methods whose signatures go vet checks.
var reserved = strings.Fields(`Script NewScript newScript Host Close Module Loader Controller NewController
	math s l cache options init main
	GobDecode GobEncode MarshalJSON MarshalXML UnmarshalJSON UnmarshalXML ReadByte ReadRune UnreadByte UnreadRune WriteByte`)

// A scope hands out names that differ from each other and from those of the scopes around it.
type scope struct {
	outer *scope
	taken map[string]bool
	next  map[string]int // for each stem, the suffix to try first
}

func newScope(outer *scope) *scope {
	return &scope{outer: outer, taken: map[string]bool{}, next: map[string]int{}}
}

func (s *scope) has(name string) bool {
	for ; s != nil; s = s.outer {
		if s.taken[name] {
			return true
		}
	}
	return token.IsKeyword(name) || types.Universe.Lookup(name) != nil
}

// claim returns stem or, if that is taken, stem with a separator and the next free number from 2.
func (s *scope) claim(stem, separator string) string {
	if last := stem[len(stem)-1]; '0' <= last && last <= '9' {
		separator = "_"
	}
	number := 2
	for around := s; around != nil; around = around.outer {
		number = max(number, around.next[stem])
	}
	name := stem
	for ; s.has(name); number++ {
		name = stem + separator + strconv.Itoa(number)
	}
	s.taken[name], s.next[stem] = true, number
	return name
}

// words splits a Lua name at underscores, and at whatever Go does not allow in a name.
func words(hint string) []string {
	return strings.FieldsFunc(hint, func(r rune) bool {
		return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9')
	})
}

// exportedName spells angle_to and angleTo as AngleTo.
func exportedName(hint string) string {
	var name string
	for _, word := range words(hint) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if name == "" || name[0] <= '9' {
		return "X" + name
	}
	return name
}

// privateName spells max_speed, MaxSpeed and MAX_SPEED as maxSpeed.
func privateName(hint string) string {
	if hint == strings.ToUpper(hint) {
		hint = strings.ToLower(hint)
	}
	if len(words(hint)) == 0 {
		return "v"
	}
	name := exportedName(hint)
	return strings.ToLower(name[:1]) + name[1:]
}

// names has the Go name of every declaration.
type names struct {
	of      map[any]string
	global  *scope
	members *scope // the fields and methods of Script
}

func nameAll(p *ir.Program) *names {
	n := &names{of: map[any]string{}, global: newScope(nil), members: newScope(nil)}
	for _, name := range reserved {
		n.global.taken[name], n.members.taken[name] = true, true
	}
	for _, part := range importableParts() {
		n.global.taken[packageOf(part)] = true
	}
	public := map[*ir.Type]bool{}
	for _, fn := range p.Funcs {
		if fn.Exported {
			// Functions and methods share names, so that a change of form renames nothing else.
			n.of[fn] = n.global.claim(exportedName(fn.Hint), "_")
			n.members.taken[n.of[fn]] = true
			markPublic(fn, public)
		}
	}
	for _, fn := range p.Funcs {
		if !fn.Exported && fn.IsMethod() {
			n.of[fn] = n.members.claim(privateName(fn.Hint), "")
		} else if !fn.Exported {
			n.of[fn] = n.global.claim(privateName(fn.Hint), "")
		}
	}
	for _, field := range p.Fields {
		n.of[field] = n.members.claim(privateName(field.Hint), "")
	}
	for _, constant := range p.Constants {
		n.of[constant] = n.global.claim(privateName(constant.Hint), "")
	}
	for _, t := range p.Types {
		n.nameType(t, public[t])
	}
	return n
}

func markPublic(fn *ir.Func, public map[*ir.Type]bool) {
	mark := func(t *ir.Type) bool {
		seen := public[t]
		public[t] = true
		return !seen
	}
	for _, param := range fn.Params {
		param.Type.Visit(mark)
	}
	for _, result := range fn.Results {
		result.Visit(mark)
	}
}

func (n *names) nameType(t *ir.Type, public bool) {
	spell := exportedName
	if public {
		n.of[t] = n.global.claim(exportedName(t.Name), "_")
	} else {
		spell = privateName
		n.of[t] = n.global.claim(privateName(t.Name+" type"), "")
	}
	fields := newScope(nil)
	for _, field := range t.Fields {
		n.of[field] = fields.claim(spell(field.Hint), "_")
	}
}
