// Package usage works out what a function expects of its parameters. The result
// only chooses an exported Go signature, so it needs to be sensible but not sound.
//
// Each expression of the program is a value in a graph, with the uses that are made
// of it. What is demanded of a parameter is all that is done with the values into
// which it flows. Where that says nothing, the values near it vote: the fields that it
// is stored in, what it is compared with, and what the module's own calls pass.
package usage

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Callee is what an expression certainly calls. The zero value is an unknown function.
type Callee struct {
	Func    *parse.Function
	Builtin string // like "math.sin", "ipairs" or "input.getNumber"
	// Object is set if Func is a table's __call, and so takes the table first.
	Object bool
}

// A Program is what an [Analysis] is about.
type Program struct {
	Files   []*parse.File
	Resolve func(*parse.Call) Callee
	// Facts has the annotations, and the engine's declarations. It may be nil.
	Facts *analyze.Program
}

// An Analysis holds the graph of one program.
type Analysis struct {
	Program
	engine    *Engine // nil if there is none
	fileOf    map[*parse.Function]*parse.File
	named     map[string][]*parse.Function // by the last part of their names
	summaries map[*parse.Function]*summary
	locals    map[*parse.Variable]*value
	globals   map[string]*value
	fields    map[string]*value   // each flows into every field of that name
	namesakes map[string][]*value // the parameters of each name
	notes     map[*parse.File]*notes
	operators bool // the program defines an arithmetic metamethod
}

type summary struct {
	params   []*value
	rest     *value      // any one of "..."
	forwards *parse.Call // the last call that is given all of "..."
	returned *value      // a first result
	results  int         // the most that it returns
	packs    bool        // it may return its "..." as a list
	makes    bool        // it sets a metatable, or calls what does
}

// New reads a program.
func New(p Program) *Analysis {
	a := &Analysis{
		Program: p, fileOf: map[*parse.Function]*parse.File{}, named: map[string][]*parse.Function{},
		summaries: map[*parse.Function]*summary{}, locals: map[*parse.Variable]*value{}, globals: map[string]*value{},
		fields: map[string]*value{}, namesakes: map[string][]*value{}, notes: map[*parse.File]*notes{},
	}
	if p.Facts != nil {
		a.engine = EngineOf(p.Facts)
	}
	for _, file := range p.Files {
		for _, fn := range file.Functions {
			name := LastName(fn.Name)
			a.fileOf[fn], a.named[name] = file, append(a.named[name], fn)
		}
	}
	for _, file := range p.Files {
		for _, fn := range file.Functions {
			a.summarise(fn)
		}
	}
	a.operators = a.fields["__add"] != nil || a.fields["__sub"] != nil || a.fields["__mul"] != nil
	return a
}

// LastName returns the end of a name such as "Quat:dot".
func LastName(name string) string {
	for i := len(name) - 1; i >= 0; i-- {
		if name[i] == '.' || name[i] == ':' {
			return name[i+1:]
		}
	}
	return name
}

// A Signature is what a function expects.
type Signature struct {
	Params []Param
	Rest   *Shape // of each of "...", if it has that
	// Forwards is the call to which it passes all of "...", if any.
	Forwards *parse.Call
	// Makes is set if it may make an object.
	Makes bool
	// Builds is set if it may return a table that it has made.
	Builds bool
}

// A Param is what a function expects of one parameter.
type Param struct {
	Name string
	// Forms has a shape for each type that the function tells apart, and at least one.
	Forms []*Shape
	// Tested is set if the function does something else when it is missing, other than use a default.
	Tested bool
	// IsClass is set if the function makes it a metatable, as in Object:new.
	IsClass bool
	// Operand is set if it is only added and multiplied, so that it may as well be an object.
	Operand bool
	// Optional is set if it may be missing, and Varied if the function asks for its type.
	Optional, Varied bool
}

// Signature describes fn. If isMethod is set, its first parameter is known to be an object.
func (a *Analysis) Signature(fn *parse.Function, isMethod bool) Signature {
	s := a.summarise(fn)
	signature := Signature{Forwards: s.forwards, Makes: s.makes, Builds: s.returned != nil && s.returned.isNew}
	q := query{Analysis: a}
	if isMethod && len(s.params) > 0 {
		q.receiver = s.params[0]
	}
	for i, param := range s.params {
		d := demandOf(param)
		signature.Params = append(signature.Params, Param{
			Name: fn.Params[i].Name, Forms: q.forms(d, 0), Tested: param.uses&tested != 0, IsClass: d.has(asMetatable),
			Operand: a.operators && q.isOperand(d), Optional: d.has(tested | optional), Varied: d.has(varied),
		})
	}
	if fn.IsVararg {
		switch d := demandOf(s.rest); {
		case len(d.kinds()) == 1:
			signature.Rest = q.shape(d, 1)
		case slices.Contains(d.kinds(), Number) && d.has(varied):
			signature.Rest = q.shapeAs(Number, d, 1) // it takes them in a list too
		default:
			signature.Rest = &Shape{}
		}
	}
	return signature
}

// Field describes what the program expects of the fields that have a name.
func (a *Analysis) Field(name string) *Shape {
	all := &value{stored: []*value{a.field(name)}}
	return query{Analysis: a}.shape(demandOf(all), 1)
}

// IsCount reports whether the fields that have a name are counted with, or used as only integers can be.
func (a *Analysis) IsCount(name string) bool { return demandOf(a.field(name)).has(asInteger | counted) }

// Receiver describes what the methods of a class expect of their object.
func (a *Analysis) Receiver(methods []*parse.Function) *Shape {
	var selves []*value
	for _, method := range methods {
		if params := a.summarise(method).params; len(params) > 0 && method.Params[0].Name == "self" && params[0].uses&asMetatable == 0 {
			selves = append(selves, params[0])
		}
	}
	return query{Analysis: a}.table(demandOf(selves...), 0)
}

// ClassName returns the name that an annotation gives the class in a variable, or "".
func (a *Analysis) ClassName(file *parse.File, variable string) string {
	return a.notesOn(file).classes[variable]
}

func (a *Analysis) field(name string) *value {
	if a.fields[name] == nil {
		a.fields[name] = &value{}
	}
	return a.fields[name]
}
