package probe

import (
	"sync"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
	"github.com/gimbal-lua/gimbal/analyze/internal/sandbox"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// stepsPerHelper bounds all the runs of one function together.
const stepsPerHelper = 100_000

// Helpers tells what the functions of a program compute.
type Helpers struct {
	program  *analyze.Program
	sandbox  *sandbox.Sandbox
	meanings map[*parse.Function]*Meaning
}

// A Helper is a function that was recognised, exactly or nearly.
type Helper struct {
	File *parse.File
	Func *parse.Function
	*Meaning
}

// Of returns the program's helpers. Each function is tried when it is first asked about.
func Of(program *analyze.Program) *Helpers {
	return analyze.Memo(program, func(*analyze.Program) *Helpers {
		return &Helpers{program, sandbox.Of(program), map[*parse.Function]*Meaning{}}
	})
}

// Meaning returns what fn computes, or nil if it is not in the catalogue or is nil itself.
func (h *Helpers) Meaning(fn *parse.Function) *Meaning {
	m, tried := h.meanings[fn]
	if !tried && fn != nil {
		m = h.recognise(eval.Function(fn), func() *eval.Table { return h.sandbox.ClassOf(fn) })
		h.meanings[fn] = m
	}
	return m
}

// In lists the helpers of some files, in order.
func (h *Helpers) In(files ...*parse.File) []Helper {
	var helpers []Helper
	for _, file := range files {
		for _, fn := range file.Functions {
			if m := h.Meaning(fn); m != nil {
				helpers = append(helpers, Helper{file, fn, m})
			}
		}
	}
	return helpers
}

// All lists the helpers of the whole program.
func (h *Helpers) All() []Helper { return h.In(h.program.Files...) }

// Run calls fn on numbers, and returns its first result if that is a number.
func (h *Helpers) Run(fn *parse.Function, numbers ...float64) (float64, bool) {
	args := make([]eval.Value, len(numbers))
	for i, number := range numbers {
		args[i] = eval.Float(number)
	}
	results, _ := h.sandbox.Machine.Call(eval.Function(fn), args...)
	return Slot{}.read(results)
}

// EngineMeaning returns what a function of the engine computes, if its profile has the Lua for it.
func (h *Helpers) EngineMeaning(signature *profile.Signature) *Meaning {
	body, _ := h.sandbox.Body(signature)
	fn := body.Source()
	m, tried := h.meanings[fn]
	if !tried && fn != nil {
		m = h.recognise(body, func() *eval.Table { return nil })
		h.meanings[fn] = m
	}
	return m
}

// recognise tries a Lua function. class returns the metatable for its arguments, if they need one.
func (h *Helpers) recognise(fn eval.Value, class func() *eval.Table) *Meaning {
	traits, worthRunning := traitsOf(fn.Source())
	if !worthRunning {
		return nil
	}
	a := adapter{machine: h.sandbox.Machine, fn: fn, class: sync.OnceValue(class), limit: h.sandbox.Machine.Spent + stepsPerHelper}
	// A helper may be in the catalogue only without its optional arguments, such as a tolerance.
	for count := len(fn.Source().Params); count > 0; count-- {
		if s := a.subject(traits, count); s != nil {
			if m := s.recognise(); m != nil {
				return m
			}
		}
		if !traits.optional.has(count - 1) {
			break
		}
	}
	return nil
}
