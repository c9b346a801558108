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
	var declared, defined []*Value
	for _, class := range p.order {
		if !class.mayHave(name) || class.own(name) == nil {
			continue
		}
		switch field := class.own(name).get(); {
		case !field.isFunction() || !field.Func.Signatures[0].IsMethod() || field.Func.Signatures[0].common:
		case field.fromDefinitions:
			defined = append(defined, field)
		default:
			declared = append(declared, field)
		}
	}
	// Definition files may describe the profile's own methods again, with fewer facts.
	if slices.ContainsFunc(declared, isKnownByName) {
		return joinMethods(declared)
	} else if slices.ContainsFunc(defined, isKnownByName) {
		return joinMethods(defined)
	}
	return nil
}

func joinMethods(methods []*Value) *Value {
	joined := *methods[0]
	joined.Func = &Func{byName: true}
	for _, method := range methods {
		joined.Func.Signatures = append(joined.Func.Signatures, method.Func.Signatures...)
	}
	return &joined
}

// isKnownByName reports whether a method is worth the guess that one of its name is the host's. A profile that
// picks its methods has them for that, but a whole API has update and getParent, as any library's objects do.
func isKnownByName(method *Value) bool {
	tellsOfMaths := func(v *Value) bool { return v.Facts != Facts{} || v.Class != nil && v.Class.Kind != "" }
	return !method.isOfWholeAPI || slices.ContainsFunc(method.Func.Signatures, func(s *Signature) bool {
		return s.Op != "" || slices.ContainsFunc(s.Params, tellsOfMaths) || slices.ContainsFunc(s.Results, tellsOfMaths)
	})
}
