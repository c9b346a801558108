package infer

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/parse"
)

// requiredChunk returns the module that a call certainly requires, if it is resolved when compiling.
func (w *walker) requiredChunk(e *parse.Call, call *Call, args Tuple) *Chunk {
	name, isText := args.At(0).Text()
	if call.Mode != Library || call.Builtin.Name != "require" || !isText {
		return nil
	}
	module := w.Module(name)
	if module == nil || w.survey.loose[module] {
		return nil
	}
	if _, isCall := e.Args[0].(*parse.Call); isCall || len(e.Args) > 1 || call.Callee.Has(Nil) {
		// More is left to do at run time than to find the module.
		w.survey.loose[module], w.survey.grown = true, true
		return nil
	}
	return module
}

// require analyses a call that runs a module, unless it has run, and gives its value.
func (w *walker) require(e *parse.Call, module *Chunk, name Type) Tuple {
	args := Fixed(name)
	if w.Dialect >= core.Lua52 {
		args = Fixed(name, Of(String))
	}
	call := w.plan(e, Type{}, 1, false)
	call.Mode, call.Args = Require, args
	if call.Loaded = w.loadedModule(module); call.Loaded != nil {
		call.Results = Fixed(w.hold(w.read(call.Loaded)))
	} else {
		call.Results = Fixed(w.hold(w.runModule(call, module)))
	}
	w.inst.types[e.ID()] = call.Results.At(0)
	return call.Results
}

func (w *walker) runModule(call *Call, module *Chunk) Type {
	target := w.chunkInstance(module, len(call.Args.Types), false)
	target.keeps = []bool{true}
	now := w.now
	if start, ordered := w.survey.starts[module]; ordered {
		w.now = min(now, start)
	}
	w.enter(call, target, call.Args)
	w.now = now
	return w.publish(ModuleValue(target))
}

// ModuleValue returns what require gives for a module.
func ModuleValue(module *Instance) Type {
	value := module.Results.At(0)
	if value.Has(Nil) {
		return Join(value.Without(Nil), Of(True))
	}
	return value
}
