package ir

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// String returns the program as text like Go, for tests and for debugging.
// Every operation is in brackets, and symbols that share a hint are told apart by primes: x, x'2.
func (p *Program) String() string {
	w := newWriter()
	for _, constant := range p.Constants {
		w.line("const %s = %s", w.expr(constant), w.expr(constant.Value))
	}
	for _, t := range p.Types {
		w.line("type %s %s", t, t.underlying())
	}
	for _, field := range p.Fields {
		w.line("field %s", w.typed(field))
	}
	for _, fn := range p.Funcs {
		w.line("%s", w.declaration(fn))
	}
	return w.text.String()
}

// String returns the function as [Program.String] shows it.
func (f *Func) String() string { return newWriter().declaration(f) }

// String returns the type as Go spells it, with its hint for its name.
func (t *Type) String() string {
	switch {
	case t == nil:
		return "?"
	case t.Kind == Library && len(t.Args) > 0:
		return "rt." + t.Name + "[" + join(t.Args, (*Type).String) + "]"
	case t.Kind == Library:
		return "rt." + t.Name
	case t.Name != "":
		return t.Name
	}
	return t.underlying()
}

func (t *Type) underlying() string {
	switch t.Kind {
	case Pointer:
		return "*" + t.Args[0].String()
	case Slice:
		return "[]" + t.Args[0].String()
	case Array:
		return fmt.Sprintf("[%d]%v", t.Length, t.Args[0])
	case Map:
		return fmt.Sprintf("map[%v]%v", t.Args[0], t.Args[1])
	case Interface:
		return fmt.Sprintf("interface{%s() %v}", t.Fields[0].Hint, t.Fields[0].Type)
	case Function:
		return "func(" + join(t.Args, (*Type).String) + ")" + resultList(t.Results)
	case Struct:
		return "struct{" + join(t.Fields, func(f *Field) string { return f.Hint + " " + f.Type.String() }) + "}"
	}
	return t.Name
}

func resultList(results []*Type) string {
	if len(results) == 0 {
		return ""
	}
	return " (" + join(results, (*Type).String) + ")"
}

func join[T any](items []T, spell func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return strings.Join(texts, ", ")
}

type writer struct {
	text   *strings.Builder
	indent int
	names  map[any]string
	taken  map[string]int
}

func newWriter() *writer {
	return &writer{text: &strings.Builder{}, names: map[any]string{}, taken: map[string]int{}}
}

func (w *writer) line(format string, args ...any) {
	fmt.Fprintf(w.text, strings.Repeat("\t", w.indent)+format+"\n", args...)
}

func (w *writer) name(symbol any, hint string) string {
	if w.names[symbol] == "" {
		hint = cmp.Or(strings.ReplaceAll(hint, " ", "_"), "v")
		if w.taken[hint]++; w.taken[hint] > 1 {
			hint += "'" + strconv.Itoa(w.taken[hint])
		}
		w.names[symbol] = hint
	}
	return w.names[symbol]
}

func (w *writer) typed(v *Var) string {
	if v == nil {
		return "_"
	}
	return w.expr(v) + " " + v.Type.String()
}

func (w *writer) declaration(f *Func) string {
	head := "func " + w.expr(f)
	if f.Exported {
		head = "export " + head
	}
	return head + w.function(f)
}

func (w *writer) function(f *Func) string {
	params := join(f.Params, w.typed)
	if f.Variadic {
		params += "..."
	}
	results := resultList(f.Results)
	if len(f.NamedResults) > 0 {
		results = " (" + join(f.NamedResults, w.typed) + ")"
	}
	return "(" + params + ")" + results + " " + w.block(f.Body)
}

func (w *writer) block(body []Stmt) string {
	inner := *w
	inner.text, inner.indent = &strings.Builder{}, w.indent+1
	for _, s := range body {
		inner.line("%s", inner.stmt(s))
	}
	return "{\n" + inner.text.String() + strings.Repeat("\t", w.indent) + "}"
}

func (w *writer) stmt(s Stmt) string {
	switch s := s.(type) {
	case *Declare:
		return "var " + join(s.Vars, w.typed) + w.values(" = ", s.Values)
	case *Assign:
		return join(s.Targets, w.expr) + w.values(" = ", s.Values)
	case *Do:
		if s.Defer {
			return "defer " + w.expr(s.Call)
		}
		return w.expr(s.Call)
	case *If:
		text := "if " + w.expr(s.Cond) + " " + w.block(s.Then)
		if len(s.Else) > 0 {
			text += " else " + w.block(s.Else)
		}
		return text
	case *For:
		return w.loop(s)
	case *Block:
		return w.block(s.Body)
	case *Return:
		return "return" + w.values(" ", s.Values)
	case *Jump:
		if s.Label == nil {
			return s.Word
		}
		return s.Word + " " + w.name(s.Label, s.Label.Hint)
	case *Target:
		return w.name(s.Label, s.Label.Hint) + ":"
	case *Comment:
		return "// " + strings.Join(s.Lines, " ")
	}
	return fmt.Sprintf("%T", s)
}

func (w *writer) values(before string, values []Expr) string {
	if len(values) == 0 {
		return ""
	}
	return before + join(values, w.expr)
}

func (w *writer) loop(s *For) string {
	var clauses []string
	if s.Init != nil {
		clauses = append(clauses, w.stmt(s.Init))
	}
	if s.Range != nil {
		clauses = append(clauses, "range "+w.expr(s.Range))
	}
	if s.Cond != nil {
		clauses = append(clauses, w.expr(s.Cond))
	}
	if s.Post != nil {
		clauses = append(clauses, w.stmt(s.Post))
	}
	text := strings.TrimSpace("for "+strings.Join(clauses, "; ")) + " " + w.block(s.Body)
	if s.Label != nil {
		return w.name(s.Label, s.Label.Hint) + ": " + text
	}
	return text
}

func (w *writer) expr(e Expr) string {
	switch e := e.(type) {
	case nil:
		return "_"
	case *Var:
		if e.InScript {
			return "s." + w.name(e, e.Hint)
		}
		return w.name(e, e.Hint)
	case *Const:
		return w.name(e, e.Hint)
	case *Func:
		return w.name(e, e.Hint)
	case *Lit:
		return e.text()
	case *Name:
		return e.text()
	case *Select:
		if e.Field != nil {
			return w.expr(e.X) + "." + e.Field.Hint
		}
		return w.expr(e.X) + "." + e.Method
	case *Call:
		text := w.expr(e.Fun) + "(" + join(e.Args, w.expr)
		if e.Spread {
			text += "..."
		}
		return text + ")"
	case *Binary:
		text := "(" + w.expr(e.X) + " " + e.Op + " " + w.expr(e.Y) + ")"
		if e.Rounded {
			return "rounded" + text
		}
		return text
	case *Unary:
		return "(" + e.Op + w.expr(e.X) + ")"
	case *Convert:
		return e.Type.String() + "(" + w.expr(e.X) + ")"
	case *Composite:
		return w.composite(e)
	case *Closure:
		return "func" + w.function(e.Func)
	case *Index:
		return fmt.Sprintf("%s[%d]", w.expr(e.X), e.At)
	case *Script:
		return "script"
	case *Runtime:
		return "runtime"
	case *Cache:
		return fmt.Sprintf("cache[%d]", e.Index)
	}
	return fmt.Sprintf("%T", e)
}

func (w *writer) composite(e *Composite) string {
	items := make([]string, len(e.Values))
	for i, value := range e.Values {
		if items[i] = w.expr(value); i < len(e.Fields) {
			items[i] = e.Fields[i].Hint + ": " + items[i]
		}
	}
	return e.Type.String() + "{" + strings.Join(items, ", ") + "}"
}

func (e *Lit) text() string {
	switch value := e.Value.(type) {
	case nil:
		return "nil"
	case string:
		return strconv.Quote(value)
	case float64:
		if text := fmt.Sprint(value); !strings.ContainsAny(text, ".eIN") {
			return text + ".0"
		}
	}
	return fmt.Sprint(e.Value)
}

func (e *Name) text() string {
	text := map[Package]string{Rt: "rt.", Math: "math."}[e.Package] + e.Name
	if len(e.Args) > 0 {
		text += "[" + join(e.Args, (*Type).String) + "]"
	}
	return text
}
