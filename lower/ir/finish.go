package ir

import "slices"

// Finish merges equal functions, drops what nothing uses, and works out which functions need a Script.
// keepScript is set if the package must have one whether or not it is used.
func (p *Program) Finish(keepScript bool) {
	mergeCopies(p.Funcs)
	var redirect func(*Expr)
	var block func(*[]Stmt)
	redirect = func(e *Expr) {
		switch used := (*e).(type) {
		case *Func:
			if used.Same != nil {
				*e = used.Same
			}
		case *Closure:
			block(&used.Func.Body)
		}
		Operands(*e, redirect)
	}
	block = func(body *[]Stmt) {
		for _, s := range *body {
			Parts(s, redirect, block)
		}
	}
	for _, fn := range p.Funcs {
		block(&fn.Body)
	}
	for _, fn := range p.Funcs {
		for same := fn.Same; same != nil; same = same.Same {
			same.Members = append(same.Members, fn.Members...)
		}
	}
	p.Funcs = slices.DeleteFunc(p.Funcs, func(f *Func) bool { return f.Same != nil })
	p.preferFloats()
	p.boundHops()
	p.showNumbers()
	p.PropagateNeeds()
	p.bindObjects()
	if !keepScript && !slices.ContainsFunc(p.Funcs, func(f *Func) bool { return f.Exported && f.Effects&(UsesState|UsesRuntime) != 0 }) {
		p.Setup, p.Entry = nil, nil
	}
	p.dropUnused()
	p.nameTemporaries()
	p.outline()
	p.compact()
}

func (p *Program) dropUnused() {
	used := map[any]bool{p.Module: true}
	useType := func(t *Type) {
		t.Visit(func(t *Type) bool {
			seen := used[t]
			used[t] = true
			return !seen
		})
	}
	var work []*Func
	use := func(symbol Expr) {
		if fn, ok := symbol.(*Func); ok && !used[fn] {
			work = append(work, fn)
		}
		used[symbol] = true
	}
	useSignature := func(f *Func) {
		for _, param := range f.Params {
			useType(param.Type)
		}
		for _, result := range f.Results {
			useType(result)
		}
	}
	walker := &Walker{Closures: true}
	walker.Stmt = func(s Stmt) {
		for _, v := range Assigned(s) {
			walker.Expr(v)
		}
	}
	walker.Expr = func(e Expr) {
		switch e := e.(type) {
		case *Var:
			use(e)
			useType(e.Type)
		case *Func, *Const:
			use(e)
		case *Composite:
			useType(e.Type)
		case *Closure:
			useSignature(e.Func)
		case *Convert:
			useType(e.Type)
		case *Name:
			for _, arg := range e.Args {
				useType(arg)
			}
		}
	}
	for _, fn := range p.Funcs {
		if fn.Exported || fn == p.Setup || fn == p.Entry || fn.Implements != nil {
			use(fn)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		useSignature(work[0])
		walker.Block(work[0].Body)
	}
	p.Funcs, p.Fields = keep(p.Funcs, used), keep(p.Fields, used)
	p.Constants, p.Types = keep(p.Constants, used), keep(p.Types, used)
}

func keep[T any](symbols []T, used map[any]bool) []T {
	return slices.DeleteFunc(symbols, func(symbol T) bool { return !used[symbol] })
}
