package emit

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/ir"
)

// reserved are the names of the generated API, of its imports, and of the methods whose signatures go vet checks.
var reserved = strings.Fields(`Script NewScript newScript spares newSpare Host Close Module Loader Controller NewController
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
	methods map[*ir.Type]*scope
}

func nameAll(p *ir.Program) *names {
	n := &names{of: map[any]string{}, global: newScope(nil), members: newScope(nil), methods: map[*ir.Type]*scope{}}
	for _, name := range reserved {
		n.global.taken[name], n.members.taken[name] = true, true
	}
	for _, part := range importableParts() {
		n.global.taken[packageOf(part)] = true
	}
	for _, fn := range p.Funcs {
		if fn.Exported && !fn.Receiver {
			// Functions and methods share names, so that a change of form renames nothing else.
			n.of[fn] = n.global.claim(exportedName(fn.Hint), "_")
			n.members.taken[n.of[fn]] = true
		}
	}
	public := p.PublicTypes()
	for _, t := range p.Types {
		if public[t] {
			n.of[t] = n.global.choose(exportedName, "_", withSuffix(t, "result", "table"))
		}
	}
	n.nameMethods(p, public)
	for _, fn := range p.Funcs {
		if fn.IsMethod() && !fn.Exported {
			n.of[fn] = n.members.choose(privateName, "", n.funcHints(fn))
		} else if !fn.Exported && !fn.Receiver {
			n.of[fn] = n.global.choose(privateName, "", n.funcHints(fn))
		}
	}
	for _, field := range p.Fields {
		n.of[field] = n.members.choose(privateName, "", []string{field.Hint, field.Hint + " value"})
	}
	variables := variableNames(p)
	for _, constant := range p.Constants {
		name := privateName(constant.Hint)
		if variables[name] {
			name += "Const"
		}
		n.of[constant] = n.global.claim(name, "")
	}
	for _, t := range p.Types {
		if !public[t] {
			hints := withSuffix(t)
			for i, hint := range hints {
				if variables[privateName(hint)] || n.global.has(privateName(hint)) {
					hints[i] += " type"
				}
			}
			n.of[t] = n.global.choose(privateName, "", append(hints, t.Name+" "+fieldsHint(t)))
			n.nameFields(t, false)
		}
	}
	return n
}

// variableNames returns the names that the variables of a program would like, which types and constants leave to them.
func variableNames(p *ir.Program) map[string]bool {
	hints := map[string]bool{}
	note := func(vars []*ir.Var) {
		for _, v := range vars {
			hints[v.Hint] = true
		}
	}
	walker := &ir.Walker{Closures: true, Stmt: func(s ir.Stmt) { note(ir.Assigned(s)) }, Expr: func(e ir.Expr) {
		if closure, isClosure := e.(*ir.Closure); isClosure {
			note(closure.Func.Params)
		}
	}}
	for _, fn := range p.Funcs {
		note(fn.Params)
		walker.Block(fn.Body)
	}
	names := map[string]bool{}
	for hint := range hints {
		names[privateName(hint)] = true
	}
	return names
}

// choose claims the first of some names that is free, or else the first with a number.
func (s *scope) choose(spell func(string) string, separator string, hints []string) string {
	for _, hint := range hints {
		if !s.has(spell(hint)) {
			return s.claim(spell(hint), separator)
		}
	}
	return s.claim(spell(hints[0]), separator)
}

func withSuffix(t *ir.Type, suffixes ...string) []string {
	hints := append([]string{t.Name}, t.Others...)
	generic := slices.Index(hints, "record")
	if generic > 0 {
		hints = slices.DeleteFunc(hints, func(hint string) bool { return hint == "record" })
	}
	for _, suffix := range suffixes {
		hints = append(hints, t.Name+" "+suffix)
	}
	return hints
}

// fieldsHint tells a struct from others of its name by the types of its fields.
func fieldsHint(t *ir.Type) string {
	var kinds []string
	for _, field := range t.Fields {
		if kind := typeWord(field.Type); !slices.Contains(kinds, kind) && len(kinds) < 2 {
			kinds = append(kinds, kind)
		}
	}
	return "of " + strings.Join(kinds, " ")
}

func typeWord(t *ir.Type) string {
	for t.Name == "" && len(t.Args) > 0 && t.Kind != ir.Function {
		t = t.Args[0]
	}
	return cmp.Or(strings.TrimRight(t.Name[strings.LastIndexByte(t.Name, '.')+1:], "64"), "func")
}

// funcHints names a copy of a function after the types of its parameters, if another copy has its name.
func (n *names) funcHints(fn *ir.Func) []string {
	hints, words := []string{fn.Hint}, ""
	for _, param := range fn.Params[:min(len(fn.Params), 3)] {
		if word := " " + typeWord(param.Type); !strings.HasSuffix(words, word) {
			words += word
			hints = append(hints, fn.Hint+words)
		}
	}
	if len(fn.Results) > 0 {
		hints = append(hints, fn.Hint+" to "+typeWord(fn.Results[0]))
	}
	return hints
}

// checkedMethods are those whose signatures go vet checks.
var checkedMethods = strings.Fields("GobDecode GobEncode MarshalJSON MarshalXML UnmarshalJSON UnmarshalXML ReadByte ReadRune UnreadByte UnreadRune WriteByte")

// scopeOf returns the fields and methods of a struct.
func (n *names) scopeOf(t *ir.Type) *scope {
	if t.Kind == ir.Pointer {
		t = t.Args[0]
	}
	if n.methods[t] == nil {
		n.methods[t] = newScope(nil)
		for _, name := range checkedMethods {
			n.methods[t].taken[name] = true
		}
		if len(t.Fields) > 0 && t.Fields[0].Embedded {
			n.methods[t].taken[n.of[t.Fields[0].Type]] = true
		}
	}
	return n.methods[t]
}

// nameMethods names the members of the public types: the methods of the Lua first, then operators, then fields.
func (n *names) nameMethods(p *ir.Program, public map[*ir.Type]bool) {
	for _, isOperator := range []bool{false, true} {
		for _, fn := range p.Funcs {
			if fn.Receiver && fn.Exported && fn.IsOperator == isOperator {
				n.of[fn] = n.nameMethod(fn)
			}
		}
	}
	for _, t := range p.Types {
		if public[t] {
			n.nameFields(t, true)
		}
	}
	for _, fn := range p.Funcs {
		if fn.Implements != nil {
			n.of[fn] = privateName(fn.Hint)
		} else if fn.Receiver && !fn.Exported {
			n.of[fn] = n.scopeOf(fn.Params[0].Type).claim(privateName(fn.Hint), "")
		}
	}
}

func (n *names) nameMethod(fn *ir.Func) string {
	members, hints := n.scopeOf(fn.Params[0].Type), []string{fn.Hint}
	if fn.IsOperator {
		hints = append(hints, fn.Hint+" op")
	}
	return members.choose(exportedName, "_", hints)
}

func (n *names) nameFields(t *ir.Type, public bool) {
	for _, field := range t.Fields {
		switch {
		case field.Embedded:
		case public && !field.Hidden:
			n.of[field] = n.scopeOf(t).choose(exportedName, "_", []string{field.Hint, field.Hint + " field"})
		default:
			n.of[field] = n.scopeOf(t).claim(privateName(field.Hint), "_")
		}
	}
}
