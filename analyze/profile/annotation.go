package profile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// Channels is how many numbers a Stormworks composite signal has.
const Channels = 32

// An Annotation is what a script's author declares about a value.
type Annotation struct {
	*Value
	Span parse.Span // of the comment
}

// A Channel annotation declares what a Stormworks number channel holds.
type Channel struct {
	Output bool
	Number int
	Facts
	Span parse.Span // of the comment
}

// A Problem is an annotation of gimbal's own that cannot be read. Others may be another tool's, and are skipped.
type Problem struct {
	Span    parse.Span
	Message string
}

// Annotations are those of one file.
type Annotations struct {
	Channels []Channel
	Problems []Problem

	values  map[parse.Node]*Annotation
	results map[*parse.Function][]*Annotation
}

// Of returns the annotation on a node, or nil. The node is the *parse.Name that declares a parameter or a local,
// the target of an assignment, or the value of a field in a table constructor.
func (a *Annotations) Of(n parse.Node) *Annotation { return a.values[n] }

// Result returns the annotation on result i of a function, counted from 0, or nil.
func (a *Annotations) Result(fn *parse.Function, i int) *Annotation {
	if results := a.results[fn]; i < len(results) {
		return results[i]
	}
	return nil
}

// An annotator reads one file, whose own classes and aliases come before the profile's.
type annotator struct {
	Annotations
	profile *Profile
	file    *parse.File
	classes map[string]*Class
	aliases map[string]*Value
}

// Annotate reads a file's annotations. The result is never nil, and a file without any costs next to nothing.
func (p *Profile) Annotate(file *parse.File) *Annotations {
	tags := tagsOf(file.Comments)
	if len(tags) == 0 {
		return &Annotations{}
	}
	a := &annotator{profile: p, file: file, classes: map[string]*Class{}, aliases: map[string]*Value{}}
	a.values, a.results = map[parse.Node]*Annotation{}, map[*parse.Function][]*Annotation{}
	a.readDeclarations(tags)
	if slices.ContainsFunc(tags, func(t tag) bool { return slices.Contains([]string{"param", "return", "type", "class"}, t.name) }) {
		parse.Walk(file.Main, a.visit)
	}
	return &a.Annotations
}

func (a *annotator) class(name string) *Class {
	if class := a.profile.Class(name); class != nil && class.Kind != "" || a.classes[name] == nil {
		return class
	}
	return a.classes[name]
}

func (a *annotator) alias(name string) *Value {
	if v := a.aliases[name]; v != nil {
		return v
	}
	return a.profile.aliases[name]
}

func (a *annotator) params(string) [][]*Value { return nil }

func (a *annotator) reader(t tag) *reader { return &reader{text: t.text, scope: a, inScript: true} }

// readDeclarations reads the tags that belong to no statement.
func (a *annotator) readDeclarations(tags []tag) {
	for _, t := range tags {
		if t.name == "class" {
			name, _ := a.reader(t).classTag()
			a.classes[name] = &Class{Name: name}
		}
	}
	var current *Class
	for _, t := range tags {
		r := a.reader(t)
		switch t.name {
		case "channel":
			a.readChannel(t)
		case "alias":
			if name, v := r.name(), r.value(); r.err == nil {
				a.aliases[name] = v
			}
		case "class":
			name, parent := r.classTag()
			current = a.classes[name]
			current.inherit(a.class(parent))
		case "field":
			if v := r.fieldTag(); r.err == nil && current != nil && v.Func == nil {
				r.readProse(v)
				current.add(v)
			}
		}
	}
}

func (a *annotator) readChannel(t tag) {
	channels, err := parseChannels(t.text)
	if err != nil {
		a.Problems = append(a.Problems, Problem{t.span, err.Error()})
	}
	for _, channel := range channels {
		channel.Span = t.span
		a.Channels = append(a.Channels, channel)
	}
}

// parseChannels reads what follows ---@channel, such as "input 3 turns anticlockwise" or "input 4..6 radians".
func parseChannels(text string) ([]Channel, error) {
	text, _, _ = strings.Cut(text, "#")
	text, _, _ = strings.Cut(text, "--")
	words := strings.Fields(text)
	if len(words) < 3 || words[0] != "input" && words[0] != "output" {
		return nil, fmt.Errorf("expected input or output, a channel and a unit, as in %q", "---@channel input 3 turns")
	}
	from, to, isRange := strings.Cut(words[1], "..")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	if firstErr != nil || lastErr != nil || first < 1 || last < first || last > Channels {
		return nil, fmt.Errorf("a channel is a number from 1 to %d, or a range such as 4..6, not %q", Channels, words[1])
	}
	var facts Facts
	if isPlain := len(words) == 3 && words[2] == "number"; !isPlain {
		var err error
		if facts, err = ParseFacts(strings.Join(words[2:], " ")); err != nil {
			return nil, err
		}
	}
	var channels []Channel
	for number := first; number <= last; number++ {
		channels = append(channels, Channel{Output: words[0] == "output", Number: number, Facts: facts})
	}
	return channels, nil
}

func (a *annotator) visit(n parse.Node) bool {
	switch n := n.(type) {
	case *parse.Local:
		annotateAll(a, n, n.Names, n.Values)
	case *parse.Assign:
		annotateAll(a, n, n.Targets, n.Values)
	case *parse.LocalFunction:
		a.annotateFunction(n.Func, tagsOf(a.file.CommentsAbove(n)))
	case *parse.Return:
		annotateAll[parse.Expr](a, n, nil, n.Values)
	case *parse.CallStmt:
		annotateAll[parse.Expr](a, n, nil, n.Call.Args)
	case *parse.Table:
		for _, field := range n.Fields {
			a.annotateField(field)
		}
	}
	return true
}

// annotateAll applies the tags around a statement to its targets, and to the first function among its values.
func annotateAll[N parse.Node](a *annotator, statement parse.Node, targets []N, values []parse.Expr) {
	tags := a.tagsAround(statement, statement)
	if len(tags) == 0 {
		return
	}
	for i, annotation := range a.types(tags) {
		if i < len(targets) {
			a.values[targets[i]] = annotation
		}
	}
	for _, value := range values {
		if fn, ok := value.(*parse.Function); ok {
			a.annotateFunction(fn, tags)
			break
		}
	}
}

func (a *annotator) annotateField(field parse.Field) {
	if field.Key == nil {
		return
	}
	tags := a.tagsAround(field.Key, field.Value)
	if fn, ok := field.Value.(*parse.Function); ok {
		a.annotateFunction(fn, tags)
	} else if types := a.types(tags); len(types) > 0 {
		a.values[field.Value] = types[0]
	}
}

func (a *annotator) tagsAround(first, last parse.Node) []tag {
	tags := tagsOf(a.file.CommentsAbove(first))
	if comment, ok := a.file.CommentAfter(last); ok {
		tags = append(tags, tagsOf([]parse.Comment{comment})...)
	}
	return tags
}

// types returns what the last ---@type or ---@class among tags declares.
func (a *annotator) types(tags []tag) []*Annotation {
	for _, t := range slices.Backward(tags) {
		switch t.name {
		case "type":
			return a.list(t)
		case "class":
			name, _ := a.reader(t).classTag()
			return []*Annotation{{&Value{Types: []string{name}, Class: a.class(name)}, t.span}}
		}
	}
	return nil
}

// list reads a list of types. One that cannot be read still holds a place, as an unknown value.
func (a *annotator) list(t tag) []*Annotation {
	r := a.reader(t)
	values := r.listTag()
	if r.err != nil {
		values = []*Value{{}}
	}
	var list []*Annotation
	for _, v := range values {
		list = append(list, &Annotation{v, t.span})
	}
	return list
}

func (a *annotator) annotateFunction(fn *parse.Function, tags []tag) {
	for _, t := range tags {
		switch t.name {
		case "return":
			a.results[fn] = append(a.results[fn], a.list(t)...)
		case "param":
			r := a.reader(t)
			v := r.paramTag()
			i := slices.IndexFunc(fn.Params, func(param *parse.Name) bool { return param.Name == v.Name })
			if r.err == nil && i >= 0 {
				a.values[fn.Params[i]] = &Annotation{v, t.span}
			}
		}
	}
}
