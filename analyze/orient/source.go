package orient

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
)

// This file follows a value back to what it may be, and to what it is computed from.

// agreed returns what of gives for all of v's sources for which it gives anything,
// with the first such source. It returns zeros if they differ.
func agreed[T comparable](v *flow.Value, of func(*flow.Value) T) (fact T, from *flow.Value) {
	var unknown T
	for _, source := range query.Sources(v) {
		switch next := of(source); {
		case next == unknown:
		case from == nil:
			fact, from = next, source
		case next != fact:
			return unknown, nil
		}
	}
	return fact, from
}

// settled returns the one computation whose result v holds from another tick or callback, or else v.
func (f *Facts) settled(v *flow.Value) *flow.Value {
	if len(v.Held) == 0 {
		return v
	}
	if known := f.settledAs[v]; known != nil {
		return known
	}
	f.settledAs[v] = v
	computed := slices.DeleteFunc(query.Sources(v), isStartingValue)
	if len(computed) == 1 && f.findAncestor(computed, func(input *flow.Value) bool { return input == v }) == nil {
		f.settledAs[v] = computed[0]
	}
	return f.settledAs[v]
}

// isStartingValue reports whether v is written out in full, as a variable's first value is.
func isStartingValue(v *flow.Value) bool {
	varies := func(part *flow.Value) bool { return !part.IsConst() }
	switch v.Op {
	case flow.Table:
		return !slices.ContainsFunc(v.Entries(), func(e flow.Entry) bool { return varies(e.Value) })
	case flow.Result:
		return mathsClass(v) != nil && v.Call.Signature.Pure && !slices.ContainsFunc(v.Args, varies)
	case flow.Field:
		return v.Args[0].Op == flow.Global && mathsClass(v) != nil
	}
	return v.IsConst()
}

// A valueSet holds some of a graph's values, by their IDs.
type valueSet []uint64

// add reports whether v is new to the set.
func (set valueSet) add(v *flow.Value) bool {
	word, bit := &set[v.ID/64], uint64(1)<<(v.ID%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// A walk lists values, each once. Its memory is used again, since walks are many and short.
type walk struct {
	list []*flow.Value
	seen valueSet
}

func (w *walk) add(v *flow.Value) {
	if w.seen.add(v) {
		w.list = append(w.list, v)
	}
}

func (f *Facts) beginWalk(from []*flow.Value) *walk {
	if len(f.spareWalks) == 0 {
		f.spareWalks = append(f.spareWalks, &walk{seen: make(valueSet, len(f.graph.Values)/64+1)})
	}
	w := f.spareWalks[len(f.spareWalks)-1]
	f.spareWalks = f.spareWalks[:len(f.spareWalks)-1]
	for _, v := range from {
		w.add(v)
	}
	return w
}

func (f *Facts) endWalk(w *walk) {
	for _, v := range w.list {
		w.seen[v.ID/64] = 0
	}
	w.list, f.spareWalks = w.list[:0], append(f.spareWalks, w)
}

// findAncestor returns the nearest of some values, and of what they are computed from, that is wanted, or nil.
func (f *Facts) findAncestor(values []*flow.Value, wanted func(*flow.Value) bool) *flow.Value {
	w := f.beginWalk(values)
	defer f.endWalk(w)
	for i := 0; i < len(w.list) && f.spend(1); i++ {
		if wanted(w.list[i]) {
			return w.list[i]
		}
		if len(w.list) < mostAncestors {
			for _, input := range f.inputsOf(w.list[i]) {
				w.add(input)
			}
		}
	}
	return nil
}

// ancestors lists some values and what they are computed from, the nearest first.
func (f *Facts) ancestors(values ...*flow.Value) (list []*flow.Value) {
	f.findAncestor(values, func(v *flow.Value) bool {
		list = append(list, v)
		return false
	})
	return list
}

func (f *Facts) inputsOf(v *flow.Value) []*flow.Value {
	if source := f.settled(v); source != v {
		return []*flow.Value{source}
	}
	if v.Op != flow.Table {
		return v.Args
	}
	if parts := components(v, 4); parts != nil {
		return parts
	}
	return components(v, 3)
}
