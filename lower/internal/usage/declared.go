package usage

import (
	"regexp"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// notes holds the types that a file states, in comments and in Luau's syntax.
type notes struct {
	comments  map[*parse.Function]string // those above each function
	classes   map[string]string          // the ---@class of each variable
	aliases   map[string]string          // the text of each Luau type
	callbacks map[*parse.Function]*profile.Signature
}

var (
	classTag  = regexp.MustCompile(`@class\s+(?:\(\w+\)\s+)?([\w.]+)`)
	luauAlias = regexp.MustCompile(`(?m)^\s*(?:export\s+)?type\s+(\w+)\s*=\s*`)
	luauParam = regexp.MustCompile(`^\s*:\s*`)
)

func (a *Analysis) notesOn(file *parse.File) *notes {
	if a.notes[file] != nil {
		return a.notes[file]
	}
	n := &notes{map[*parse.Function]string{}, map[string]string{}, map[string]string{}, map[*parse.Function]*profile.Signature{}}
	a.notes[file] = n
	parse.Walk(file.Main, func(node parse.Node) bool {
		switch s := node.(type) {
		case *parse.LocalFunction:
			n.note(file, s, "", s.Func)
		case *parse.Local:
			if len(s.Values) > 0 {
				n.note(file, s, s.Names[0].Name, s.Values[0])
			}
		case *parse.Assign:
			n.note(file, s, LastName(parse.DottedName(s.Targets[0])), s.Values[0])
		}
		return true
	})
	for _, match := range luauAlias.FindAllStringSubmatchIndex(file.Code, -1) {
		n.aliases[file.Code[match[2]:match[3]]] = file.Code[match[1]:]
	}
	if a.isKnown(file) {
		for _, binding := range a.Facts.Bindings(file) {
			if fn, ok := binding.Func.(*parse.Function); ok {
				n.callbacks[fn] = binding.Signature
			}
		}
	}
	return n
}

func (n *notes) note(file *parse.File, s parse.Stmt, variable string, value parse.Expr) {
	var text strings.Builder
	for _, comment := range file.CommentsAbove(s) {
		text.WriteString(comment.Text + "\n")
	}
	if fn, ok := value.(*parse.Function); ok {
		n.comments[fn] = text.String()
	} else if match := classTag.FindStringSubmatch(text.String()); match != nil {
		n.classes[variable] = LastName(match[1])
	}
}

// isKnown reports whether the linter's facts cover a file.
func (a *Analysis) isKnown(file *parse.File) bool {
	return a.Facts != nil && a.Facts.FileOf(file.Main) != nil
}

// declare gives a parameter the type that is stated for it.
func (w *walker) declare(v *value, fn *parse.Function, param *parse.Name) {
	notes := w.notesOn(w.file)
	if w.isKnown(w.file) {
		if annotation := w.Facts.Annotations(w.file).Of(param); annotation != nil {
			if v.narrow(w.engine.declared(annotation.Value)); v.classes == 0 {
				v.declared = shapesOf(annotation.Value, 0)
			}
		}
	}
	if text, ok := notes.statedType(w.file, fn, param); ok && v.classes == 0 && v.declared == nil {
		v.declared = (&typeReader{text: text, aliases: notes.aliases}).union(0)
	}
	if callback := notes.callbacks[fn]; callback != nil && v.declared == nil {
		v.declared = shapesOf(callback.Param(len(w.params)-1), 0)
	}
}

// statedType returns the text from the start of a parameter's type on: in Luau, for the language server or for LDoc.
func (n *notes) statedType(file *parse.File, fn *parse.Function, param *parse.Name) (string, bool) {
	after := file.Code[min(param.Span().End, len(file.Code)):]
	if colon := luauParam.FindString(after[:min(len(after), maxValues)]); colon != "" && file.Dialect == parse.Luau && param.Span().End > param.Span().Start {
		return after[len(colon):], true
	}
	for line := range strings.Lines(n.comments[fn]) {
		words := strings.Fields(strings.TrimLeft(line, "- \t"))
		if len(words) > 2 && words[0] == "@tparam" && words[2] == param.Name {
			return words[1], true
		}
	}
	return "", false
}

var scalarKinds = map[string]Kind{
	"number": Number, "float": Number, "integer": Integer, "int": Integer, "string": String, "boolean": Bool, "bool": Bool,
	"function": Function, "func": Function, "table": Table,
}

// shapesOf converts a declaration of the profile or of an annotation. It returns nil for one that says nothing.
func shapesOf(decl *profile.Value, depth int) (shapes []*Shape) {
	if decl == nil || depth > maxDepth {
		return nil
	}
	switch {
	case decl.Elem != nil:
		if items := shapesOf(decl.Elem, depth+1); items != nil {
			return []*Shape{{Kind: Table, Item: items[0], Optional: decl.Optional}}
		}
		return nil
	case decl.Func != nil:
		return []*Shape{functionShape(decl.Func.Signatures[0], depth)}
	}
	for _, name := range decl.Types {
		if kind, isScalar := scalarKinds[name]; isScalar && (kind != Table || decl.Class == nil) {
			shapes = append(shapes, &Shape{Kind: kind})
		} else if name != "nil" && name != "any" && name != "userdata" && name != "thread" {
			shapes = append(shapes, classShape(name, decl, depth))
		}
	}
	return shapes
}

func functionShape(signature *profile.Signature, depth int) *Shape {
	s := &Shape{Kind: Function, Args: len(signature.Params)}
	for _, result := range signature.Results {
		s.Results = append(s.Results, append(shapesOf(result, depth+1), &Shape{})[0])
	}
	return s
}

func classShape(name string, decl *profile.Value, depth int) *Shape {
	s := &Shape{Kind: Table, Class: LastName(name), Optional: decl.Optional}
	if name == "table" {
		s.Class = ""
	}
	if decl.Class == nil || len(decl.Class.Keys()) > maxFields {
		return s
	}
	for _, key := range decl.Class.Keys() {
		if field := decl.Class.Field(key); field.Func == nil {
			s.Fields = append(s.Fields, Field{key, append(shapesOf(field, depth+1), &Shape{})[0]})
		}
	}
	return s
}

// A typeReader reads as much of a Luau or LDoc type as a Go signature can use.
type typeReader struct {
	text    string
	aliases map[string]string
}

var typeName = regexp.MustCompile(`^[\w.]+`)

func (r *typeReader) skip(token string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(r.text[:min(len(r.text), 16*maxValues)]), token)
	if found {
		r.text = rest
	}
	return found
}

func (r *typeReader) name() string {
	r.skip("")
	name := typeName.FindString(r.text)
	r.text = r.text[len(name):]
	return name
}

// union returns nil for a type that may be anything, or that cannot be read.
func (r *typeReader) union(depth int) (shapes []*Shape) {
	r.skip("?")
	for more := depth <= maxDepth; more; more = r.skip("|") {
		s, ok := r.single(depth)
		if !ok {
			return nil
		} else if s != nil {
			s.Optional, shapes = r.skip("?"), append(shapes, s)
		}
	}
	return shapes
}

func (r *typeReader) single(depth int) (*Shape, bool) {
	switch {
	case r.skip("{"):
		return r.table(depth)
	case r.skip("("):
		return &Shape{Kind: Function}, strings.Contains(r.text[:min(len(r.text), maxValues)], "->")
	case r.skip(`"`):
		return &Shape{Kind: String}, true
	}
	name := r.name()
	if kind, isScalar := scalarKinds[name]; isScalar {
		return &Shape{Kind: kind}, true
	}
	s := &Shape{Kind: Table}
	if text, isAlias := r.aliases[name]; isAlias && !strings.HasPrefix(text, "typeof") {
		aliased := (&typeReader{text, r.aliases}).union(depth + 1)
		if aliased == nil {
			return nil, false
		} else if s = aliased[0]; s.Kind != Table {
			return s, true
		}
	}
	if s.Class = LastName(name); name == "nil" {
		return nil, true
	}
	// A single letter is a type parameter.
	return s, len(name) > 1 && name != "any" && name != "unknown"
}

func (r *typeReader) table(depth int) (*Shape, bool) {
	s := &Shape{Kind: Table}
	for !r.skip("}") {
		before := r.text
		name := r.name()
		isField := r.skip(":")
		if !isField {
			r.text = before
		}
		shapes := r.union(depth + 1)
		if shapes == nil {
			return &Shape{Kind: Table}, true
		} else if isField {
			s.Fields = append(s.Fields, Field{name, shapes[0]})
		} else {
			s.Item = shapes[0]
		}
		_ = r.skip(",") || r.skip(";")
	}
	return s, true
}
