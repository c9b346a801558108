package infer

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
)

// A HostFunc is a Go func that the script calls.
type HostFunc struct {
	Results []Type

	offers []*offer
}

func (a *analysis) offerFunc(want *usage.Shape, r request) *offer {
	names := make([]string, want.Args)
	for i := range names {
		names[i] = fmt.Sprint("arg", i+1)
	}
	fn := a.newStub(names, "")
	fn.Once, fn.Host, fn.born = false, &HostFunc{}, afterLoad
	for i, result := range want.Results {
		inner := r
		inner.key, inner.isFirst = fmt.Sprint(r.key, "()", i), false
		if result.Kind == usage.Function {
			result = &usage.Shape{}
		}
		fn.Host.offers = append(fn.Host.offers, a.offerFor(result, inner))
	}
	a.host.funcs = append(a.host.funcs, fn)
	o := &offer{plain: fn.self, fn: fn}
	if want.Optional {
		o.plain.Kinds |= Nil
	}
	return o
}

// hostBody analyses the call of a Go func, which may call the script in turn.
func (w *walker) hostBody() {
	fn := w.inst.Func.Host
	fn.Results = nil
	for _, o := range fn.offers {
		fn.Results = append(fn.Results, w.hold(w.offered(o)))
	}
	w.inst.opaque = true
	w.addResults(w.inst, Fixed(fn.Results...))
}
