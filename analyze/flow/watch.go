package flow

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A watch records which values the expressions of each file give.
type watch struct {
	values map[parse.Node][]*Value
}

// A Trail is a graph that also knows the values of every expression. It is for
// editors: the linter does without, to save time.
type Trail struct {
	*Graph
	watch
}

// TrailOf builds the graph of a program again, with its trail.
func TrailOf(program *analyze.Program) *Trail {
	return analyze.Memo(program, func(program *analyze.Program) *Trail {
		b := newBuilder(program)
		b.watch = &watch{map[parse.Node][]*Value{}}
		return &Trail{b.build(), *b.watch}
	})
}

// At returns what an expression gives, or a name is assigned, once for each run of its function.
func (t *Trail) At(n parse.Node) []*Value { return t.values[n] }

func (w *watch) record(n parse.Node, v *Value) {
	if w != nil {
		w.values[n] = append(w.values[n], v)
	}
}
