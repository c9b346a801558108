package ir

import (
	"slices"
	"strconv"
)

// asData writes items that differ only in their constants as a table of those, which
// Go need not compile, and one function that makes an item. It returns nil if they differ in more.
func asData(items []Expr, item *Type) Expr {
	rows := make([][]*Expr, len(items))
	for i := range items {
		if !alike(&items[i], items[0], &rows[i]) || !spells(items[i], item) {
			return nil
		}
	}
	row := &Var{Hint: "row", Type: &Type{Kind: Struct}}
	values := make([][]Expr, len(items))
	for column, first := range rows[0] {
		if !slices.ContainsFunc(rows, func(other []*Expr) bool { return !Equal(*other[column], *first) }) {
			continue
		}
		field := &Field{Hint: "c" + strconv.Itoa(len(row.Type.Fields)+1), Type: typeOfLiteral(*first), Exact: true}
		row.Type.Fields = append(row.Type.Fields, field)
		for i := range rows {
			values[i] = append(values[i], *rows[i][column])
		}
		*first = &Select{X: row, Field: field}
	}
	table := &Composite{Type: &Type{Kind: Slice, Args: []*Type{row.Type}}}
	for _, constants := range values {
		table.Values = append(table.Values, &Composite{Values: constants})
	}
	maker := &Func{Params: []*Var{row}, Results: []*Type{item}, Body: []Stmt{&Return{items[:1]}}}
	return &Call{Fun: &Name{Package: Rt, Name: "Converted"}, Args: []Expr{table, &Closure{maker}}}
}

func typeOfLiteral(x Expr) *Type {
	if literal, isLiteral := x.(*Lit); isLiteral {
		switch literal.Value.(type) {
		case int64:
			return Int64
		case float64:
			return Float64
		case string:
			return String
		case bool:
			return Bool
		}
	}
	return nil
}

// spells reports whether x, if it is a literal, has type t without Go's conversion of constants.
func spells(x Expr, t *Type) bool { return typeOfLiteral(x) == nil || typeOfLiteral(x) == t }

// alike reports whether two expressions make tables or box values in the same way, and lists where the first has its constants.
func alike(e *Expr, model Expr, constants *[]*Expr) bool {
	all := func(list, models []Expr) bool {
		for i := 0; i < len(list) && len(list) == len(models); i++ {
			if !alike(&list[i], models[i], constants) {
				return false
			}
		}
		return len(list) == len(models)
	}
	switch x := (*e).(type) {
	case *Lit:
		if t := typeOfLiteral(x); t != nil {
			*constants = append(*constants, e)
			return t == typeOfLiteral(model)
		}
	case *Cache:
		return is[*Cache](model)
	case *Unary:
		other, isUnary := model.(*Unary)
		return isUnary && x.Op == "&" && other.Op == "&" && alike(&x.X, other.X, constants)
	case *Composite:
		other, isComposite := model.(*Composite)
		for i, field := range x.Fields {
			isComposite = isComposite && spells(x.Values[i], field.Type)
		}
		return isComposite && x.Type == other.Type && slices.Equal(x.Fields, other.Fields) && all(x.Values, other.Values)
	case *Call:
		other, isCall := model.(*Call)
		if !isCall || own(x) != 0 || x.Spread != other.Spread || !Equal(x.Fun, other.Fun) || len(x.Args) != len(other.Args) {
			return false
		}
		if _, item := itemsOf(x); item != nil && item != Value && slices.ContainsFunc(x.Args, func(arg Expr) bool { return !spells(arg, item) }) {
			return false
		}
		// The keys of a record go with its cache.
		if len(x.Args) > 1 && is[*Cache](x.Args[0]) {
			return Equal(x.Args[1], other.Args[1]) && all(x.Args[2:], other.Args[2:])
		}
		return all(x.Args, other.Args)
	}
	return !is[*Closure](*e) && Equal(*e, model)
}
