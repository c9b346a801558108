package lower

import (
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file is what generated code does so that the runtime can enforce limits,
// keep weak tables and run finalizers. Programs that need none of it pay nothing.

// noteCollection looks for the keys by which a script sees what the collector does.
func (s *source) noteCollection(key *parse.String) {
	s.finalizes = s.finalizes || key.Value == "__gc"
	s.Collects = s.Collects || s.finalizes || key.Value == "__mode"
}

// countsSteps reports whether each call and round of a loop is a step. Finalizers run at steps.
func (lw *lowerer) countsSteps() bool { return lw.options.Interruptible || lw.source.finalizes }

// promise tells a new state what the code does for it.
func (b *builder) promise() {
	if b.options.Interruptible {
		b.do(runtime(ir.Writes, "Promise", rtName("CountsSteps")))
	}
	if b.source.Collects {
		b.do(runtime(ir.Writes, "Promise", rtName("HoldsVariables")))
	}
}
