package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// hasConstructor reports whether a table that is called only passes its arguments to one of its own functions.
func (a *analysis) hasConstructor(c *candidate, callee *parse.Function) bool {
	return slices.ContainsFunc(a.membersOf(c.holder), func(m found) bool {
		if !m.value.IsFunction() || strings.HasPrefix(m.name, "__") {
			return false
		}
		fn := m.value.Functions()[0]
		if a.isMachinery(fn) || m.inherited {
			return false
		}
		forwarded, _ := a.signatureOf(fn, c.holder, 1, false)
		return (fn.Node == callee || m.name == "new") && !a.takesObject(fn) || m.name == "new" && forwarded == callee
	})
}

func (a *analysis) takesObject(fn *Function) bool {
	return len(fn.Node.Params) > 0 && fn.Node.Params[0].Name == "self" && !a.host.usage.Signature(fn.Node, false).Params[0].IsClass
}

// isInitialiser reports whether a function is the method that the call of its class runs, or that a class factory's own new is.
func (a *analysis) isInitialiser(c *candidate) bool {
	return slices.ContainsFunc(a.host.exports, func(e *Export) bool {
		return e.Calls && len(c.path) > 0 && slices.Equal(e.Path, c.path[:len(c.path)-1]) &&
			(e.Node == c.fn.Node || a.isMachinery(c.fn))
	})
}

// adopt handles a constructor like Class:new(o), which makes an object of the table that it is given.
// The host fills in the fields that the methods use.
func (a *analysis) adopt(class *Table, param *usage.Param, r *request) {
	var methods []*parse.Function
	for _, m := range a.membersOf(class.self) {
		if m.value.IsFunction() {
			methods = append(methods, m.value.Functions()[0].Node)
		}
	}
	want := a.host.usage.Receiver(methods)
	if param.Forms[0].Item != nil || want.Item != nil {
		return
	}
	shape := a.classShape(class)
	a.share(shape)
	if shape.metas = Join(shape.metas, class.self); shape.wanted == nil {
		inner := request{key: shape.key, lists: map[string]*offer{}}
		for _, field := range slices.Concat(want.Fields, param.Forms[0].Fields) {
			k, fallback := Key{Name: field.Name}, a.lookUpQuietly(class.self, field.Name)
			if fallback.IsFunction() || isClass(fallback) || slices.ContainsFunc(shape.wanted, func(f wantedField) bool { return f.key == k }) {
				continue
			}
			o := &offer{plain: a.hostScalars(fallback, "")}
			if fallback.Never() || fallback.IsTable() {
				inner.name = field.Name
				o = a.offerFor(field.Shape, inner)
			}
			shape.wanted = append(shape.wanted, wantedField{k, o})
		}
	}
	if shape.wanted == nil {
		shape.wanted = []wantedField{}
	}
	param.Forms, r.receiver = []*usage.Shape{{Kind: usage.Table, LikeReceiver: true, Optional: param.Optional}}, shape
	param.Tested = false
}
