package parse

import "strings"

// Describe names an operand as Lua's error messages do, such as "local" and "x". The kind is empty if
// they do not. within is the running function, or nil, and hasEnv says that the dialect has _ENV.
func Describe(operand Expr, within *Function, hasEnv bool) (kind, name string) {
	const longestConstant = 40
	switch e := Unparen(operand).(type) {
	case *Name:
		switch {
		case e.Var == nil && !(hasEnv && e.Name == "_ENV"):
			return "global", e.Name
		case e.Var != nil && (e.Var.Owner == within || within == nil):
			return "local", e.Name
		}
		return "upvalue", e.Name
	case *Index:
		name, isNamed := e.FieldName()
		if !isNamed {
			name = "?"
		}
		if object, ok := e.Object.(*Name); ok && object.Name == "_ENV" {
			return "global", name
		}
		return "field", name
	case *String:
		if len(e.Value) <= longestConstant {
			return "constant", e.Value
		}
	}
	return "", ""
}

// TokenAfter returns the offset of the token that follows n.
func (f *File) TokenAfter(n Node) int {
	for offset := n.Span().End; ; {
		offset = len(f.Code) - len(strings.TrimLeft(f.Code[offset:], " \t\r\n"))
		i := f.firstCommentFrom(offset)
		if i == len(f.Comments) || f.Comments[i].Span.Start != offset {
			return offset
		}
		offset = f.Comments[i].Span.End
	}
}
