package profile

import (
	"slices"
	"strings"
)

func (l *loader) readClass(r *reader) {
	name, parent := r.classTag()
	class := l.declare(name)
	l.current = class
	if parent != "" && !class.inherit(l.class(parent)) {
		r.fail("%s cannot inherit from %s, which inherits from it or from too many others", name, parent)
	}
	for word := r.nextWord(); word != ""; word = r.nextWord() {
		r.text = r.text[len(word):]
		switch word {
		case "global":
			l.define(name, &Value{Types: []string{name}, Class: class})
		case "complete", "partial":
			class.Complete = word == "complete"
		case "exact":
			class.exact = true
		case "immutable":
			class.Immutable = true
		case "byidentity":
			class.ByIdentity = true
		case string(Vector), string(Quaternion), string(Euler), string(Matrix):
			class.Kind = Kind(word)
		default:
			r.fail("unknown word %q: a class may be global, complete, partial, exact, immutable, byidentity, "+
				"and a vector, quaternion, euler or matrix", word)
		}
	}
}

// define puts v at a dotted path from the globals, making the tables on the way.
func (l *loader) define(dotted string, v *Value) {
	owner, name := l.Globals, dotted
	if dot := strings.LastIndexByte(dotted, '.'); dot >= 0 {
		owner, name = l.tableAt(dotted[:dot]), dotted[dot+1:]
	}
	v.Name, v.Keys = name, []string{name}
	owner.add(v)
}

func (l *loader) tableAt(dotted string) *Class {
	if v := l.Lookup(dotted); v != nil && v.Class != nil {
		return v.Class
	}
	class := l.declare(dotted)
	l.define(dotted, &Value{Types: []string{dotted}, Class: class})
	return class
}

func (l *loader) readField(r *reader) { l.addField(r) }

// readProperty reads a field whose name alone identifies it.
func (l *loader) readProperty(r *reader) {
	v := l.addField(r)
	for _, key := range v.Keys {
		if other := l.fields[key]; other != nil {
			l.fields[key] = mergeValues(other, v)
		} else {
			l.fields[key] = v
		}
	}
}

func (l *loader) addField(r *reader) *Value {
	v := r.fieldTag()
	if v.Doc = r.description(); v.Func == nil {
		l.current.add(v)
		return v
	}
	v.Func = v.Func.declaredIn(l.current, l.current.listsExactly())
	// Functions that share a line are separate fields, so that each can gain overloads of its own.
	for _, key := range v.Keys {
		each := *v
		each.Name, each.Keys = key, []string{key}
		l.current.add(&each)
	}
	return v
}

// declaredIn returns f as a function of a class, which an untyped receiver then has.
func (f *Func) declaredIn(class *Class, exact bool) *Func {
	declared := &Func{}
	for _, shared := range f.Signatures { // with other uses of an alias
		s := *shared
		if s.exact = exact; s.IsMethod() && len(s.Params[0].Types) == 0 {
			self := *s.Params[0]
			self.Types, self.Class = []string{class.Name}, class
			s.Params = slices.Concat([]*Value{&self}, s.Params[1:])
		}
		declared.Signatures = append(declared.Signatures, &s)
	}
	return declared
}

func (c *Class) listsExactly() bool { return c.exact || c.Complete }

func (l *loader) readNames(r *reader) {
	l.current.index()
	l.current.addNames(r.text)
}

func (l *loader) readUnavailable(r *reader) {
	for _, dotted := range strings.Fields(r.text) {
		v := l.Lookup(dotted)
		if v == nil {
			v = &Value{}
			l.define(dotted, v)
		}
		v.Unavailable = true
	}
}

func (l *loader) readCall(r *reader) {
	r.expect("fun(")
	l.current.call = overload(l.current.call, r.function())
	r.description()
}

func overload(f, more *Func) *Func {
	if f == nil {
		return more
	}
	return &Func{Signatures: slices.Concat(f.Signatures, more.Signatures)}
}

// readOperator reads add|sub(Vector): Vector, or unm: Vector.
func (l *loader) readOperator(r *reader) {
	names, _ := r.keys()
	s := &Signature{Params: []*Value{{Name: "self"}}, Pure: true}
	if r.accept("(") {
		s.Params = append(s.Params, r.value())
		r.expect(")")
	}
	r.expect(":")
	s.Results = r.values()
	r.traits(s)
	r.description()
	f := (&Func{Signatures: []*Signature{s}}).declaredIn(l.current, false)
	if l.current.operators == nil {
		l.current.operators = map[string]*Func{}
	}
	for _, name := range names {
		l.current.operators[name] = overload(l.current.operators[name], f)
	}
}

func (l *loader) readAlias(r *reader) {
	name := r.name()
	if r.rest() == "" { // its choices follow on "---|" lines
		l.aliases[name] = &Value{}
		return
	}
	l.aliases[name] = r.value()
	r.description()
}

// readParams reads one alternative of a group of parameters.
func (l *loader) readParams(r *reader) {
	name := r.name()
	lists, variadic := r.params()
	if variadic {
		r.fail("a group of parameters cannot hold ...")
	}
	l.groups[name] = append(l.groups[name], lists...)
	r.description()
}

func (l *loader) readModule(r *reader) {
	name := r.name()
	l.modules[name] = r.value()
	r.description()
}

// readCallback reads a rate, a function type if it matters, and the places where a script puts the callback.
func (l *loader) readCallback(r *reader) {
	rate := Rate(r.name())
	if !slices.Contains([]Rate{Variable, Fixed, OnEvent}, rate) {
		r.fail("expected ---@callback variable|fixed|event [fun(...)] PLACE...")
	}
	l.rates[rate] = true
	signature := &Signature{Params: []*Value{{Name: "..."}}, Variadic: true}
	if r.accept("fun(") {
		signature = r.function().Signatures[0]
	}
	for _, place := range strings.Fields(r.text) {
		path, events, registered := strings.Cut(strings.TrimSuffix(place, ")"), "(")
		l.callbackNames[path[strings.LastIndexByte(path, '.')+1:]] = true
		for event := range strings.SplitSeq(events, "|") {
			key, name := path, strings.TrimPrefix(path, "*.")
			if registered {
				key += "(" + event + ")"
			}
			if event != "" {
				name = event
			}
			l.callbacks[key] = &Callback{Name: name, Rate: rate, Signature: signature}
		}
	}
}
