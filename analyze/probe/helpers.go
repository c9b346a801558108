package probe

import (
	"sync"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// runsPerHelper is several times what the whole catalogue takes.
const runsPerHelper = 3000

// Helpers tells what the functions of a program compute.
type Helpers struct {
	program  *analyze.Program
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
		return &Helpers{program, map[*parse.Function]*Meaning{}}
	})
}

// Meaning returns what fn computes, or nil if it is not in the catalogue or is nil itself.
func (h *Helpers) Meaning(fn *parse.Function) *Meaning {
	m, tried := h.meanings[fn]
	if !tried && fn != nil {
		m = h.recognise(fn, func(lab *experiment.Lab) rt.Value { return lab.Function(fn) }, func() *rt.Table { return h.lab().ClassOf(fn) })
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
	args := make([]rt.Value, len(numbers))
	for i, number := range numbers {
		args[i] = rt.Float(number)
	}
	results, _ := h.lab().Call(h.lab().Function(fn), args...)
	return Slot{}.read(results)
}

// EngineMeaning returns what a function of the engine computes, if its profile has the Lua for it.
func (h *Helpers) EngineMeaning(signature *profile.Signature) *Meaning {
	body, _ := h.lab().Body(signature)
	fn := h.lab().Source(body)
	m, tried := h.meanings[fn]
	if !tried && fn != nil {
		m = h.recognise(fn, func(*experiment.Lab) rt.Value { return body }, func() *rt.Table { return nil })
		h.meanings[fn] = m
	}
	return m
}

// recognise tries a Lua function. class returns the metatable for its arguments, if they need one.
func (h *Helpers) recognise(fn *parse.Function, value func(*experiment.Lab) rt.Value, class func() *rt.Table) *Meaning {
	traits, worthRunning := traitsOf(fn)
	if !worthRunning {
		return nil
	}
	a := adapter{lab: h.lab(), fn: value(h.lab()), class: sync.OnceValue(class), runsLeft: new(runsPerHelper)}
	// A helper may be in the catalogue only without its optional arguments, such as a tolerance.
	for count := len(fn.Params); count > 0; count-- {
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

// lab is asked for only when a function is worth running, as most programs have none.
func (h *Helpers) lab() *experiment.Lab { return experiment.Of(h.program) }
