package profile

import "slices"

// Method returns the method of that name for a receiver of unknown class, or nil.
// Its overloads are those of every class that has one, so Resolve keeps what they agree on.
// It does not apply if the program defines a method of that name itself.
func (p *Profile) Method(name string) *Value {
	found, ok := p.methods.Load(name)
	if !ok {
		found, _ = p.methods.LoadOrStore(name, p.findMethod(name))
	}
	return found.(*Value)
}

func (p *Profile) findMethod(name string) *Value {
	if p.Lookup("string").Field(name) != nil {
		return nil // the receiver is as likely to be a string
	}
	var method *Value
	isTelling := false
	for _, class := range p.order {
		m := class.keys[name]
		if m == nil || !m.get().isFunction() || !m.get().Func.Signatures[0].IsMethod() {
			continue
		}
		field := m.get()
		if field.Func.Signatures[0].common {
			continue
		}
		if method == nil {
			method = &Value{Name: name, Keys: field.Keys, Doc: field.Doc, Types: field.Types, Facts: field.Facts, Func: &Func{byName: true}}
		}
		method.Func.Signatures = append(method.Func.Signatures, field.Func.Signatures...)
		isTelling = isTelling || slices.ContainsFunc(field.Func.Signatures, (*Signature).isKnownByName)
	}
	if !isTelling {
		return nil
	}
	return method
}

// isKnownByName reports whether s is worth the guess that a method of its name is the host's.
// A whole API has names such as update and getParent, which any library's objects have too.
func (s *Signature) isKnownByName() bool {
	tellsOfMaths := func(v *Value) bool { return v.Facts != Facts{} || v.Class != nil && v.Class.Kind != "" }
	return !s.exact || s.Op != "" || slices.ContainsFunc(s.Params, tellsOfMaths) || slices.ContainsFunc(s.Results, tellsOfMaths)
}
