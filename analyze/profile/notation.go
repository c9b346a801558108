package profile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	deepestType   = 20
	mostOverloads = 256
)

// A scope resolves the names in a type.
type scope interface {
	class(name string) *Class
	alias(name string) *Value
	// params returns the alternatives of a group of parameters.
	params(name string) [][]*Value
}

// A reader parses the notation for types, which extends the Lua language server's:
//
//	value  = member {"|" member} ["?"] {qualifier}
//	member = (name ["<" ... ">"] [fields] | fields | "fun" func | "(" value ")" | string) {"[]"}
//	fields = "{" name ":" value {"," name ":" value} "}"
//	func   = "(" [param {"," param}] ")" [":" value {"," value}] {trait}
//	param  = (name ["?"] | "...") [":" value] | "$" name ["?"]
//
// It keeps its first error, and reads nothing after it.
type reader struct {
	text  string
	scope scope
	depth int
	err   error
	// inScript is set for a user's annotation, where prose may follow a type.
	inScript bool
	// inDefinitions is set as well for a definition file of the Lua language server.
	inDefinitions bool
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	r.text = ""
}

func (r *reader) rest() string {
	r.text = strings.TrimLeft(r.text, " \t")
	return r.text
}

func (r *reader) accept(token string) bool {
	after, ok := strings.CutPrefix(r.rest(), token)
	r.text = after
	return ok
}

func (r *reader) expect(token string) {
	if !r.accept(token) {
		r.fail("expected %q %s", token, r.where())
	}
}

func (r *reader) where() string {
	if r.rest() == "" {
		return "at the end of the line"
	}
	return fmt.Sprintf("before %.20q", r.text)
}

// name reads a name, which may have dots in it.
func (r *reader) name() string {
	end := nameEnd(r.rest(), 0)
	for end > 0 && end+1 < len(r.text) && r.text[end] == '.' && isNameByte(r.text[end+1]) {
		end = nameEnd(r.text, end+1)
	}
	if end == 0 {
		r.fail("expected a name %s", r.where())
	}
	name := r.text[:end]
	r.text = r.text[end:]
	return name
}

// description reads what is left, which must be nothing or start with "#".
func (r *reader) description() string {
	if r.rest() != "" && !r.accept("#") {
		r.fail("did not expect %.30q: a description starts with #", r.text)
	}
	return r.rest()
}

func (r *reader) value() *Value {
	if r.depth++; r.depth > deepestType {
		r.fail("the type is nested more than %d deep", deepestType)
		return &Value{}
	}
	defer func() { r.depth-- }()
	v := r.member()
	for r.accept("|") {
		v = union(v, r.member())
	}
	if strings.HasPrefix(r.text, "?") {
		r.text, v.Optional = r.text[1:], true
	}
	r.qualifiers(v)
	return v
}

// values reads a list, in which four numbers after a layout are one rotation.
func (r *reader) values() []*Value {
	list := []*Value{r.value()}
	for r.depth <= 1 && r.accept(",") {
		list = append(list, r.value())
	}
	spreadLayout(list)
	return list
}

func union(a, b *Value) *Value {
	switch {
	case b.Is("nil"):
		a.Optional = true
		return a
	case a.Is("nil"):
		b.Optional = true
		return b
	case len(a.Types) == 0 || len(b.Types) == 0:
		return &Value{}
	}
	merged := mergeParams(a, b)
	if a.Func == nil {
		merged.Func = b.Func
	} else {
		merged.Func = a.Func
	}
	return merged
}

func (r *reader) member() *Value {
	var v *Value
	switch text := r.rest(); {
	case r.accept("("):
		v = r.value()
		r.expect(")")
	case strings.HasPrefix(text, "{"):
		v = &Value{Types: []string{"table"}, Class: r.fields(nil)}
	case strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'"):
		v = &Value{Types: []string{"string"}, Choices: r.choices()}
	case r.accept("fun("):
		v = &Value{Types: []string{"function"}, Func: r.function()}
	default:
		v = r.named(r.name())
	}
	for strings.HasPrefix(r.text, "[]") {
		r.text, v = r.text[2:], &Value{Types: []string{"table"}, Elem: v}
	}
	return v
}

// choices reads one quoted string, or several with "|" between them.
func (r *reader) choices() (choices []string) {
	for {
		choice, rest, _ := strings.Cut(r.text[1:], r.text[:1])
		choices, r.text = append(choices, choice), rest
		if !strings.HasPrefix(rest, `|"`) && !strings.HasPrefix(rest, "|'") {
			return choices
		}
		r.text = rest[1:]
	}
}

func (r *reader) named(name string) *Value {
	v := r.resolve(name)
	if strings.HasPrefix(r.text, "<") {
		r.skipTypeArguments()
	}
	if strings.HasPrefix(r.text, "{") {
		v.Class = r.fields(v.Class)
	}
	return v
}

func (r *reader) skipTypeArguments() {
	depth := 0
	for i := range len(r.text) {
		if r.text[i] == '<' {
			depth++
		} else if r.text[i] == '>' {
			if depth--; depth == 0 {
				r.text = r.text[i+1:]
				return
			}
		}
	}
}

var luaTypes = []string{"number", "integer", "string", "boolean", "table", "function", "nil", "userdata", "thread"}

func (r *reader) resolve(name string) *Value {
	if facts, ok := numberAliases[name]; ok {
		return &Value{Types: []string{"number"}, Facts: facts}
	}
	if i := slices.Index(luaTypes, name); i >= 0 {
		return &Value{Types: luaTypes[i : i+1 : i+1]}
	}
	if name == "any" || name == "" {
		return &Value{}
	}
	if alias := r.scope.alias(name); alias != nil {
		copied := *alias
		return &copied
	}
	if class := r.scope.class(name); class != nil {
		return &Value{Types: []string{name}, Class: class}
	}
	return &Value{}
}

// fields reads a table's fields as a class that refines parent.
func (r *reader) fields(parent *Class) *Class {
	class := refine(parent)
	r.expect("{")
	for more := !r.accept("}"); more; {
		keys, optional := r.keys()
		r.expect(":")
		field := r.value()
		field.Name, field.Keys, field.Optional = keys[0], keys, optional || field.Optional
		if inherited := parent.Field(field.Name); inherited != nil {
			field.Keys = inherited.Keys
		}
		if class.add(field); field.Axis != "" && parent != nil {
			class.Kind = Euler
		}
		if more = r.accept(","); !more {
			r.expect("}")
		}
	}
	return class
}

func refine(parent *Class) *Class {
	if parent == nil {
		return &Class{Name: "table", declared: true}
	}
	return &Class{Name: parent.Name, Kind: parent.Kind, Parent: parent, declared: true,
		Complete: parent.Complete, Immutable: parent.Immutable, ByIdentity: parent.ByIdentity}
}

// keys reads a field's keys, such as p|pitch|[1].
func (r *reader) keys() (keys []string, optional bool) {
	for more := true; more; more = r.accept("|") {
		bracketed := r.accept("[")
		keys = append(keys, r.name())
		if bracketed {
			r.expect("]")
		}
	}
	return keys, r.accept("?")
}

// function reads what follows "fun(". Each choice among its groups of parameters is an overload.
func (r *reader) function() *Func {
	var shared Signature
	lists := [][]*Value{nil}
	if !r.accept(")") {
		lists, shared.Variadic = r.params()
		r.expect(")")
	}
	if r.accept(":") {
		shared.Results = r.values()
		if len(shared.Results) == 1 && shared.Results[0].Is("nil") {
			shared.Results, shared.Void = nil, true
		}
	}
	operands := r.traits(&shared)
	f := &Func{}
	for _, params := range lists {
		s := shared
		s.Params = params
		if err := s.setOperands(operands); err != nil {
			r.fail("%w", err)
		}
		f.Signatures = append(f.Signatures, &s)
	}
	return f
}

// params returns every list of parameters that the text allows.
func (r *reader) params() (lists [][]*Value, variadic bool) {
	var complete [][]*Value // those that end before an optional group
	lists = [][]*Value{nil}
	for more := true; more && !variadic; more = r.accept(",") {
		var choices [][]*Value
		if r.accept("$") {
			name := r.name()
			if choices = r.scope.params(name); choices == nil {
				r.fail("no ---@params declares %q", name)
			}
			if r.accept("?") {
				complete = append(complete, lists...)
			}
		} else {
			variadic = r.accept("...")
			choices = [][]*Value{{r.param(variadic)}}
		}
		if len(complete)+len(lists)*len(choices) > mostOverloads {
			r.fail("the groups of parameters give more than %d overloads", mostOverloads)
			break
		}
		lists = extend(lists, choices)
	}
	lists = append(complete, lists...)
	for _, list := range lists {
		spreadLayout(list)
	}
	if r.err != nil {
		return [][]*Value{nil}, false
	}
	return lists, variadic
}

func extend(lists, choices [][]*Value) [][]*Value {
	var longer [][]*Value
	for _, list := range lists {
		for _, choice := range choices {
			longer = append(longer, slices.Concat(list, choice))
		}
	}
	return longer
}

func (r *reader) param(variadic bool) *Value {
	name := "..."
	if !variadic {
		name = r.name()
	}
	optional := r.accept("?")
	v := &Value{}
	if r.accept(":") {
		v = r.value()
	}
	v.Name, v.Optional = name, optional || v.Optional
	return v
}

// spreadLayout passes a layout from the first of four numbers to the other three.
func spreadLayout(list []*Value) {
	for i, first := range list {
		if first.Layout == "" || first.Slot != 0 || !first.Is("number") {
			continue
		}
		for slot := 1; slot < 4 && i+slot < len(list); slot++ {
			next := *list[i+slot] // it may belong to a group that other functions share
			next.Layout, next.Slot = first.Layout, slot
			list[i+slot] = &next
		}
	}
}

func (s *Signature) setOperands(names []string) error {
	for _, name := range names {
		i := s.paramIndex(name)
		if i < 0 {
			return errors.New("does= names " + name + ", which is not a parameter")
		}
		s.operands = append(s.operands, i)
	}
	return nil
}
