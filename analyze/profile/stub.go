package profile

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// readStatements reads declarations written as the Lua language server's definition files have them:
// "function a.b(x) end" under its ---@param lines, and "a = {}" under a ---@class or ---@type.
func (l *loader) readStatements(file *parse.File) error {
	locals := map[*parse.Variable]*Class{}
	for _, statement := range file.Main.Body.Stmts {
		var target, value parse.Expr
		switch s := statement.(type) {
		case *parse.Assign:
			target, value = s.Targets[0], s.Values[0]
		case *parse.Local:
			target = s.Names[0]
		default:
			continue
		}
		v, failed, err := l.stub(tagsOf(file.CommentsAbove(statement)), value)
		if err != nil {
			return errorAt(file.Source, failed.span.Start, err)
		}
		l.place(target, v, locals)
	}
	return nil
}

// stub describes a value by the tags above it. With an error, it returns the tag at fault.
func (l *loader) stub(tags []tag, value parse.Expr) (*Value, tag, error) {
	v, signature := &Value{}, &Signature{}
	if fn, ok := value.(*parse.Function); ok {
		signature = signatureOf(fn)
		v = &Value{Types: []string{"function"}, Func: &Func{Signatures: []*Signature{signature}}}
	}
	for _, t := range tags {
		r := &reader{text: t.text, scope: l, inScript: true}
		switch t.name {
		case "class":
			name, _ := r.classTag()
			v = &Value{Types: []string{name}, Class: l.class(name)}
		case "type":
			v = r.listTag()[0]
		case "param":
			signature.setParam(r.paramTag())
		case "return":
			signature.Results = append(signature.Results, r.listTag()...)
		case "overload":
			r.expect("fun(")
			v.Func = overload(v.Func, r.function())
		case "nodiscard":
			signature.Pure = true
		}
		if r.err != nil {
			return nil, t, r.err
		}
	}
	spreadLayout(signature.Params)
	spreadLayout(signature.Results)
	return v, tag{}, nil
}

// signatureOf lists a function's parameters. One that has no annotation may be left out of a call.
func signatureOf(fn *parse.Function) *Signature {
	s := &Signature{Variadic: fn.IsVararg}
	for _, param := range fn.Params {
		s.Params = append(s.Params, &Value{Name: param.Name, Optional: param.Name != "self"})
	}
	if fn.IsVararg {
		s.Params = append(s.Params, &Value{Name: "..."})
	}
	return s
}

func (s *Signature) paramIndex(name string) int {
	return slices.IndexFunc(s.Params, func(param *Value) bool { return param.Name == name })
}

func (s *Signature) setParam(param *Value) {
	if i := s.paramIndex(param.Name); i >= 0 {
		s.Params[i] = param
	}
}

func (l *loader) place(target parse.Expr, v *Value, locals map[*parse.Variable]*Class) {
	switch target := target.(type) {
	case *parse.Name:
		if target.Var != nil {
			locals[target.Var] = v.Class
		} else {
			l.define(target.Name, v)
		}
	case *parse.Index:
		name, named := target.FieldName()
		var owner *Class
		if local, ok := target.Object.(*parse.Name); ok && local.Var != nil {
			owner = locals[local.Var]
		} else if dotted := parse.DottedName(target.Object); dotted != "" {
			owner = l.tableAt(dotted)
		}
		if !named || owner == nil {
			return
		}
		if v.Name, v.Keys = name, []string{name}; v.Func != nil {
			v.Func = v.Func.declaredIn(owner, owner.listsExactly())
		}
		owner.add(v)
	}
}
