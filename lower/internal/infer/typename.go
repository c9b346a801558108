package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
)

// typeName names a table's type after its variable, or else after the function that makes it.
func (t *Table) typeName() string {
	maker := ""
	if t.Owner != nil && t.Owner.Func.Node.Name != "" {
		maker = t.Owner.Func.Node.Name
		if last := usage.LastName(maker); last == "new" || last == "create" {
			maker = strings.TrimRight(strings.TrimSuffix(maker, last), ".:")
		}
		maker = trimVerb(usage.LastName(maker))
	}
	if isVague(t.Name) && !isVague(maker) || t.Name == "" {
		return maker
	}
	return t.Name
}

// TypeNames lists what a table's type might be called, the best first.
func (t *Table) TypeNames() (names []string) {
	if name := t.typeName(); name != "" {
		names = append(names, name)
	}
	if t.Owner != nil && t.Owner.Func.Node.Name != "" {
		maker := t.Owner.Func.Node.Name
		if !isVague(t.Name) {
			names = append(names, usage.LastName(maker)+" "+t.Name)
		}
		names = append(names, maker+" result")
	}
	return names
}

// ClassName returns the name of the class whose metatable t is, or "".
func (t *Table) ClassName() string {
	if class := classIn(t); class != nil && !isVague(class.Name) && class.Name != "meta" {
		return class.Name
	}
	return ""
}

// isVague reports whether a name is one that programmers give to any table.
func isVague(name string) bool {
	return len(name) <= 2 || slices.Contains([]string{"self", "this", "obj", "object", "instance", "inst", "result", "res", "ret", "out", "new"}, name)
}

// trimVerb turns the name of a function such as newWorld into that of what it makes.
func trimVerb(name string) string {
	for _, verb := range []string{"new", "make", "create"} {
		if rest, ok := strings.CutPrefix(strings.ToLower(name), verb); ok && len(rest) > 1 {
			return strings.TrimLeft(name[len(verb):], "_")
		}
	}
	return name
}
