package orient

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Alias is one maths object that a loop changes in place and stores in a list, round after round.
type Alias struct {
	Store, Change, Made Site
}

// Aliases lists the lists whose items all turn out to be the same object.
func (f *Facts) Aliases() (found []Alias) {
	for store := range f.EngineOperations(flow.Store) {
		if store.Name != "" || len(store.Args) < 2 {
			continue
		}
		object, change := store.Args[1], (*flow.Value)(nil)
		for depth := 0; depth < mostSources && isChangedInPlace(object); depth++ {
			object, change = object.Args[0], object
		}
		if change == nil || object.Op != flow.Result || mathsClass(object) == nil {
			continue
		}
		loop := f.loopAround(store)
		if loop == nil || change.Frame != store.Frame || !loop.Span().Contains(change.Node.Span()) {
			continue
		}
		if object.Frame.Root != store.Frame.Root || object.Frame == store.Frame && !loop.Span().Contains(object.Node.Span()) {
			found = append(found, Alias{SiteOf(store), SiteOf(change), SiteOf(object)})
		}
	}
	return found
}

func isChangedInPlace(v *flow.Value) bool {
	return isEngineResult(v) && v.Call.Signature.InPlace && mathsClass(v) != nil && len(v.Args) > 0
}

func (f *Facts) loopAround(v *flow.Value) parse.Node {
	for n := v.Node; n != nil && n != parse.Node(v.Frame.Func); n = f.program.Parent(v.File(), n) {
		switch n.(type) {
		case *parse.NumericFor, *parse.GenericFor, *parse.While, *parse.Repeat:
			return n
		}
	}
	return nil
}
