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
		if traits, worthRunning := traitsOf(fn); worthRunning {
			m = newAdapter(h.lab(), h.lab().Function(fn), func() *rt.Table { return h.lab().ClassOf(fn) }).recognise(traits)
		}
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
		if traits, worthRunning := traitsOf(fn); worthRunning {
			m = newAdapter(h.lab(), body, func() *rt.Table { return nil }).recognise(traits)
		}
		h.meanings[fn] = m
	}
	return m
}

// InLibrary is [Helpers.In] for a library of vectors or quaternions. It loads the file, and
// tries again each function that cannot be run on its own.
func (h *Helpers) InLibrary(file *parse.File) (helpers []Helper) {
	for _, fn := range file.Functions {
		m := h.Meaning(fn)
		if traits, worthRunning := traitsOf(fn); m == nil && worthRunning && fn.Parent == file.Main {
			m = recogniseLoaded(experiment.Loaded(h.program, file), fn, traits)
		}
		if m != nil {
			helpers = append(helpers, Helper{file, fn, m})
		}
	}
	return helpers
}

// recogniseLoaded tries a function on objects of its own class, and then on vectors: all but its first, and then all.
func recogniseLoaded(lab *experiment.Lab, fn *parse.Function, traits traits) *Meaning {
	own, vectors := lab.ClassOf(fn), lab.VectorClass()
	traits.optional = ^paramSet(0) // libraries take a vector or its three numbers alike
	for _, firstVector := range [...]int{len(fn.Params), 1, 0} {
		a := newAdapter(lab, lab.Function(fn), func() *rt.Table { return own })
		a.vectors, a.firstVector = vectors, firstVector
		if m := a.recognise(traits); m != nil || vectors == nil || vectors == own {
			return m
		}
	}
	return nil
}

// newAdapter takes a function that returns the metatable for the arguments, if they need one.
func newAdapter(lab *experiment.Lab, fn rt.Value, class func() *rt.Table) adapter {
	return adapter{lab: lab, fn: fn, class: sync.OnceValue(class), runsLeft: new(runsPerHelper)}
}

func (a adapter) recognise(traits traits) *Meaning {
	// A helper may be in the catalogue only without its optional arguments, such as a tolerance.
	for count := len(a.lab.Source(a.fn).Params); count > 0; count-- {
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
