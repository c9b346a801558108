package parse

import "slices"

// AssignsAfter reports whether e names a local that a target to the right of target i assigns.
// Lua then takes a copy of it before it evaluates the values.
func (s *Assign) AssignsAfter(i int, e Expr) bool {
	name, isName := Unparen(e).(*Name)
	return isName && name.Var != nil && slices.ContainsFunc(s.Targets[i+1:], func(target Expr) bool {
		other, isName := target.(*Name)
		return isName && other.Var == name.Var
	})
}
