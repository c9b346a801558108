package profile

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

var (
	metaTag    = regexp.MustCompile(`(?:^|[\r\n])[ \t]*---[ \t]*@meta\b`)
	profileTag = regexp.MustCompile(`(?:^|[\r\n])[ \t]*---[ \t]*@profile\b`)
)

func hasTag(text, name string, pattern *regexp.Regexp) bool {
	at := strings.Index(text, name)
	return at >= 0 && pattern.MatchString(text[strings.LastIndexAny(text[:at], "\r\n")+1:])
}

func isProfile(source *parse.Source) bool { return hasTag(source.Text, "@profile", profileTag) }

// IsDefinitionFile reports whether a file describes an API for the Lua language server, and is no part of a program.
// It says so with ---@meta, or it has annotations and no function in it does anything.
func IsDefinitionFile(source *parse.Source) bool {
	switch {
	case !strings.Contains(source.Text, "@") || isProfile(source):
		return false
	case hasTag(source.Text, "@meta", metaTag):
		return true
	}
	file := parseDefinitions(source)
	functions, statements := file.Functions[1:], file.Main.Body.Stmts
	hasBody := func(f *parse.Function) bool { return len(f.Body.Stmts) > 0 }
	onlyDeclares := !slices.ContainsFunc(functions, hasBody) && !slices.ContainsFunc(statements, doesSomething)
	return onlyDeclares && len(tagsOf(file.Comments)) > 0 && (len(functions) > 0 || len(statements) == 0)
}

func doesSomething(statement parse.Stmt) bool {
	switch statement.(type) {
	case *parse.Assign, *parse.Local, *parse.LocalFunction, *parse.Return:
		return false
	}
	return true
}

func parseDefinitions(source *parse.Source) *parse.File {
	// Most are made from web pages, and keep their no-break spaces.
	return parse.Parse(parse.NewScript(source.Path, strings.ReplaceAll(source.Text, "\u00a0", " ")), parse.AnyLua)
}

// A definer adds definition files to a profile. They were written for another tool, so it passes over what it
// cannot read. It only fills gaps: what the profile says of a name stands.
type definer struct {
	*loader
	// aliasTexts are read when first used, as definitions come in any order.
	aliasTexts map[string]string
	ownClasses map[*Class]bool
}

func (l *loader) readDefinitions(files []*parse.File) {
	l.aliases = maps.Clone(l.aliases) // the profile's unread functions still need its own
	d := &definer{loader: l, aliasTexts: map[string]string{}, ownClasses: map[*Class]bool{}}
	for _, file := range files {
		d.declareTypes(file)
	}
	for _, file := range files {
		d.readClasses(file)
	}
	for _, file := range files {
		d.readStatements(file)
	}
}

func (d *definer) class(name string) *Class { return d.classes[name] }

func (d *definer) alias(name string) *Value {
	if text, unread := d.aliasTexts[name]; unread {
		delete(d.aliasTexts, name) // which also ends an alias that names itself
		r := d.reader(text)
		if v := r.value(); r.err == nil {
			r.readProse(v)
			d.aliases[name] = v
		}
	}
	return d.aliases[name]
}

func (d *definer) reader(text string) *reader {
	return &reader{text: text, scope: d, inScript: true, inDefinitions: true}
}

func (d *definer) declareTypes(file *parse.File) {
	for _, t := range tagsOf(file.Comments) {
		r := d.reader(t.text)
		switch t.name {
		case "class":
			if name, _ := r.classTag(); r.err == nil && d.classes[name] == nil {
				d.ownClasses[d.declare(name)] = true
			}
		case "alias":
			if name := r.name(); r.err == nil && d.aliases[name] == nil && d.classes[name] == nil {
				d.aliasTexts[name] = cmp.Or(r.rest(), typeOfChoices(file, t))
			}
		}
	}
}

var firstChoice = regexp.MustCompile(`^(?:\s*--(?:-?|-[^|@\r\n][^\r\n]*)[\r\n])*\s*---\|[ >+]*["']`)

// typeOfChoices returns the type of an alias whose values follow on "---|" lines.
func typeOfChoices(file *parse.File, alias tag) string {
	if firstChoice.MatchString(file.Code[alias.span.End:]) {
		return "string"
	}
	return "any"
}

// readClasses reads the tags under each ---@class, up to the end of its comment.
func (d *definer) readClasses(file *parse.File) {
	for _, block := range commentBlocks(file) {
		var class *Class
		_, tags := describedTags(block)
		for _, t := range tags {
			r := d.reader(t.text)
			switch {
			case t.name == "class":
				name, parent := r.classTag()
				if class = d.classes[name]; d.ownClasses[class] && class.Parent == nil {
					class.inherit(d.classes[parent])
				}
			case t.name == "field" && class != nil:
				if v := r.fieldTag(); r.err == nil {
					r.readProse(v)
					d.fill(class, v)
				}
			case t.name == "overload" && d.ownClasses[class] && r.accept("fun("):
				if call := r.function(); r.err == nil {
					class.call = overload(class.call, call)
				}
			}
		}
	}
}

// commentBlocks splits a file's comments where code or an empty line lies between them.
func commentBlocks(file *parse.File) (blocks [][]parse.Comment) {
	start := 0
	for i, comment := range file.Comments {
		if i+1 < len(file.Comments) {
			gap := strings.Trim(file.Code[comment.Span.End:file.Comments[i+1].Span.Start], " \t")
			if gap == "\n" || gap == "\r\n" || gap == "\r" {
				continue
			}
		}
		blocks, start = append(blocks, file.Comments[start:i+1]), i+1
	}
	return blocks
}

// describedTags returns a comment's opening text, and its tags, each with the lines that carry on its description.
func describedTags(comments []parse.Comment) (opening string, tags []tag) {
	var lines []string
	isOpen := true // until an empty line ends a tag's description
	flush := func() {
		if text := strings.Join(lines, " "); len(tags) == 0 {
			opening = text
		} else if text != "" {
			tags[len(tags)-1].text += " # " + text
		}
		lines = lines[:0]
	}
	for _, comment := range comments {
		line := strings.TrimSpace(strings.TrimLeft(comment.Text, "-"))
		if name, text, ok := cutTag(comment.Text); ok {
			flush()
			tags, isOpen = append(tags, tag{name, text, comment.Span}), true
		} else if isOpen = isOpen && (line != "" || len(tags) == 0); isOpen {
			lines = append(lines, line)
		}
	}
	flush()
	return opening, tags
}

// fill adds a field, unless the profile knows more of it than its name.
func (d *definer) fill(owner *Class, v *Value) {
	if old := owner.Field(v.Name); old != nil && !old.fromDefinitions && (len(old.Types) > 0 || old.Unavailable) {
		return
	}
	if v.fromDefinitions, v.isOfWholeAPI = true, true; v.Func != nil {
		v.Func = v.Func.declaredIn(owner, false)
	}
	owner.add(v)
}

func (d *definer) readStatements(file *parse.File) {
	locals := map[*parse.Variable]*Class{}
	for _, statement := range file.Main.Body.Stmts {
		comments := file.CommentsAbove(statement)
		switch s := statement.(type) {
		case *parse.Local:
			if len(s.Values) > 0 {
				locals[s.Names[0].Var] = d.describe(file, comments, s.Values[0]).Class
			}
		case *parse.Assign:
			for i, target := range s.Targets {
				d.assign(target, d.describe(file, comments, s.Values[min(i, len(s.Values)-1)]), locals)
				comments = nil
			}
		case *parse.Return:
			if len(s.Values) > 0 {
				d.addModule(file, d.tableOf(s.Values[0], locals))
			}
		}
	}
}

func (d *definer) assign(target parse.Expr, v *Value, locals map[*parse.Variable]*Class) {
	owner := d.Globals
	switch target := target.(type) {
	case *parse.Name:
		if target.Var != nil {
			return
		}
	case *parse.Index:
		owner = d.tableOf(target.Object, locals)
	}
	name := lastName(target)
	// A script defines its callbacks itself.
	if owner == nil || name == "" || d.Callback(parse.DottedName(target)) != nil {
		return
	}
	// "a = {}" may come after another file has added to a.
	if old := owner.Field(name); old != nil && old.Class != nil && v.Class != nil {
		d.merge(old.Class, v.Class)
		return
	}
	v.Name, v.Keys = name, []string{name}
	d.fill(owner, v)
}

// merge gives a table the fields of another description of it.
func (d *definer) merge(table, other *Class) {
	for _, key := range other.Keys() {
		if table.Field(key) == nil {
			table.add(other.Field(key))
		}
	}
}

// tableOf returns the class of the table that e names, and makes it if nothing has declared it.
func (d *definer) tableOf(e parse.Expr, locals map[*parse.Variable]*Class) *Class {
	owner, name := d.Globals, lastName(e)
	switch e := e.(type) {
	case *parse.Name:
		if e.Var != nil {
			return locals[e.Var]
		} else if name == "_G" {
			return d.Globals
		}
	case *parse.Index:
		owner = d.tableOf(e.Object, locals)
	}
	if owner == nil || name == "" {
		return nil
	}
	if owner.Field(name) == nil || len(owner.Field(name).Types) == 0 {
		class := cmp.Or(d.classes[parse.DottedName(e)], d.newTable())
		d.fill(owner, &Value{Name: name, Keys: []string{name}, Types: []string{class.Name}, Class: class})
	}
	return owner.Field(name).Class
}

func (d *definer) newTable() *Class {
	class := refine(nil)
	d.order = append(d.order, class)
	return class
}

// addModule makes a file's result what require gives for the name after ---@meta, or else for the file's own.
func (d *definer) addModule(file *parse.File, class *Class) {
	name := strings.TrimSuffix(filepath.Base(file.Path()), filepath.Ext(file.Path()))
	for _, t := range tagsOf(file.Comments) {
		if t.name == "meta" && t.text != "" {
			name = t.text
		}
	}
	if class != nil && d.modules[name] == nil {
		d.modules[name] = &Value{Types: []string{class.Name}, Class: class}
	}
}

// describe returns what the comments above a value say of it.
func (d *definer) describe(file *parse.File, comments []parse.Comment, value parse.Expr) *Value {
	opening, tags := describedTags(comments)
	if fn, ok := value.(*parse.Function); ok {
		return &Value{Types: []string{"function"}, Func: d.describeFunction(fn, opening, tags)}
	}
	v := &Value{}
	for _, t := range tags {
		switch r := d.reader(t.text); t.name {
		case "class":
			name, _ := r.classTag()
			v = &Value{Types: []string{name}, Class: d.classes[name]}
		case "type":
			if list := r.listTag(); r.err == nil {
				v = list[0]
				v.takeStatedUnit(opening)
			}
		}
	}
	if table, ok := value.(*parse.Table); ok && (len(v.Types) == 0 || d.ownClasses[v.Class]) {
		if v.Class == nil {
			v.Types, v.Class = []string{"table"}, d.newTable()
		}
		for _, field := range table.Fields {
			if key, ok := field.Key.(*parse.String); ok && v.Class.Field(key.Value) == nil {
				item := d.describe(file, file.CommentsAbove(key), field.Value)
				item.Name, item.Keys = key.Value, []string{key.Value}
				d.fill(v.Class, item)
			}
		}
	}
	return v
}

func (d *definer) describeFunction(fn *parse.Function, opening string, tags []tag) *Func {
	main := signatureOf(fn)
	f := &Func{Signatures: []*Signature{main}}
	for _, t := range tags {
		switch r := d.reader(t.text); t.name {
		case "param":
			if param := r.paramTag(); r.err == nil {
				main.setParam(param)
			}
		case "return":
			main.Results = append(main.Results, r.namedResults()...)
		case "overload":
			if r.expect("fun("); r.err == nil {
				if other := r.function(); r.err == nil {
					f = overload(f, other)
				}
			}
		}
	}
	main.takeStatedUnit(opening)
	for _, other := range f.Signatures[1:] {
		other.follow(main)
	}
	return f
}

// namedResults reads what follows ---@return, such as "number x, number y". One that cannot be read keeps its place.
func (r *reader) namedResults() []*Value {
	var results []*Value
	for {
		v := r.value()
		if r.err != nil {
			return append(results, &Value{})
		}
		results = append(results, v)
		after := *r
		after.text = r.rest()[nameEnd(r.rest(), 0):] // the result's name
		if !after.accept(",") || !after.startsType() {
			r.readProse(v)
			return results
		}
		r.text = after.text
	}
}

// startsType tells the second result of "number x, number y" from the words of "number angle, in radians".
func (r reader) startsType() bool {
	name := r.name()
	return name == "any" || len(r.resolve(name).Types) > 0
}

// follow gives an overload, which has no descriptions, the units of the parameters that it shares with main.
func (s *Signature) follow(main *Signature) {
	if main.IsMethod() && !s.IsMethod() {
		s.Params = slices.Concat(main.Params[:1], s.Params)
	}
	for _, param := range s.Params {
		if i := main.paramIndex(param.Name); i >= 0 && param.Unit == 0 && param.mayBeNumber() {
			param.Facts = main.Params[i].Facts
		}
	}
}
