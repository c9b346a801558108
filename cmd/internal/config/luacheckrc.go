package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/glob"
	"github.com/gimbal-lua/gimbal/parse"
)

// A .luacheckrc is a Lua program, but it is never run: the strings and tables
// that it assigns are read off its tree, and whatever it computes is left out.

// A literal is a string or a table in a .luacheckrc. Nil stands for any other value.
type literal struct {
	text   string
	items  []*literal
	fields map[string]*literal
}

// field returns a field that is made on first use, as luacheck's files[...] are.
func (l *literal) field(key string) *literal {
	if l == nil {
		return nil
	}
	if l.fields[key] == nil {
		l.set(key, &literal{})
	}
	return l.fields[key]
}

func (l *literal) set(key string, v *literal) {
	if l.fields == nil {
		l.fields = map[string]*literal{}
	}
	l.fields[key] = v
}

type luacheckrc struct {
	options *literal // the globals of the file, or the table that it returns
	locals  map[*parse.Variable]*literal
	budget  int // tables can refer to each other, so reading them needs a limit
}

func readLuacheckrc(dir, text string) ([]declaration, error) {
	file := parse.Parse(parse.NewScript("", text), parse.AnyLua)
	if file.Refusal != nil {
		return nil, file.Refusal
	}
	if len(file.Errors) > 0 {
		first := file.Errors[0]
		return nil, fmt.Errorf("line %d: %s", file.Position(first.Span.Start).Line, first.Message)
	}
	rc := luacheckrc{options: &literal{}, locals: map[*parse.Variable]*literal{}, budget: 1 << 20}
	for _, statement := range file.Main.Body.Stmts {
		rc.read(statement)
	}
	declarations := []declaration{{names: rc.globals(rc.options)}}
	perFile := rc.options.field("files")
	for _, pattern := range slices.Sorted(maps.Keys(perFile.fields)) {
		if files := (glob.List{Dir: dir}); files.Add("./"+strings.TrimPrefix(pattern, "./")) == nil {
			declarations = append(declarations, declaration{files: &files, names: rc.globals(perFile.field(pattern))})
		}
	}
	return declarations, nil
}

func (rc *luacheckrc) read(statement parse.Stmt) {
	switch s := statement.(type) {
	case *parse.Local:
		for i := range min(len(s.Names), len(s.Values)) {
			rc.assign(s.Names[i], rc.value(s.Values[i]))
		}
	case *parse.Assign:
		for i := range min(len(s.Targets), len(s.Values)) {
			rc.assign(s.Targets[i], rc.value(s.Values[i]))
		}
	case *parse.CallStmt:
		if args := s.Call.Args; parse.DottedName(s.Call.Callee) == "table.insert" && len(args) >= 2 {
			rc.value(args[0]).add(rc.value(args[len(args)-1]))
		}
	case *parse.Return:
		if len(s.Values) > 0 {
			if returned := rc.value(s.Values[0]); returned != nil {
				rc.options = returned
			}
		}
	}
}

func (l *literal) add(item *literal) {
	if l != nil && item != nil {
		l.items = append(l.items, item)
	}
}

func (rc *luacheckrc) assign(target parse.Expr, v *literal) {
	switch target := target.(type) {
	case *parse.Name:
		if target.Var != nil {
			rc.locals[target.Var] = v
		} else {
			rc.options.set(target.Name, v)
		}
	case *parse.Index:
		table := rc.value(target.Object)
		if key, ok := target.FieldName(); ok && table != nil {
			table.set(key, v)
		} else {
			table.add(v) // as in globals[#globals+1] = "x"
		}
	}
}

func (rc *luacheckrc) value(e parse.Expr) *literal {
	switch e := parse.Unparen(e).(type) {
	case *parse.String:
		return &literal{text: e.Value}
	case *parse.Name:
		if e.Var != nil {
			return rc.locals[e.Var]
		}
		return rc.options.field(e.Name)
	case *parse.Index:
		if key, ok := e.FieldName(); ok {
			return rc.value(e.Object).field(key)
		}
	case *parse.Table:
		table := &literal{}
		for _, field := range e.Fields {
			if key, ok := field.Key.(*parse.String); ok {
				table.set(key.Value, rc.value(field.Value))
			} else {
				table.add(rc.value(field.Value))
			}
		}
		return table
	}
	return nil
}

// globals lists the names that a table of options declares, with those of the
// file's own standards that it selects.
func (rc *luacheckrc) globals(options *literal) (names []string) {
	standard := options.field("std")
	tables := []*literal{options, standard}
	for name := range strings.SplitSeq(standard.text, "+") {
		tables = append(tables, rc.options.field("stds").field(strings.TrimSpace(name)))
	}
	for _, table := range tables {
		for _, key := range []string{"globals", "read_globals", "new_globals", "new_read_globals"} {
			names = rc.appendNames(names, "", table.field(key))
		}
	}
	return names
}

// appendNames adds the names in a list such as {"a", b = {fields = {"c"}}}: a, b and b.c.
func (rc *luacheckrc) appendNames(names []string, prefix string, list *literal) []string {
	const longestPrefix = 200
	if rc.budget -= 1 + len(list.items) + len(list.fields); rc.budget < 0 || len(prefix) > longestPrefix {
		return names
	}
	for _, item := range list.items {
		if item.text != "" {
			names = append(names, prefix+item.text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(list.fields)) {
		names = rc.appendNames(append(names, prefix+name), prefix+name+".", list.field(name).field("fields"))
	}
	return names
}
