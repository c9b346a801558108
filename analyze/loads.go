package analyze

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A load is a use of a loader, as far as its own file tells.
type load struct {
	call      *parse.Call // nil if the loader is only passed around
	loader    *profile.Loader
	protected bool // pcall(require, name)
	name      moduleName
}

// A moduleName is all in prefix if it is exact. Otherwise only its ends are known.
type moduleName struct {
	prefix, suffix string
	exact          bool
}

func (u *unit) findLoads() {
	called := map[parse.Expr]bool{}
	for _, call := range u.calls {
		callee, args, protected := call.Callee, call.Args, false
		if name, ok := callee.(*parse.Name); ok && name.Name == "pcall" && len(args) > 0 {
			callee, args, protected = args[0], args[1:], true
		}
		if loader := u.loaderOf(callee); loader != nil && call.Method == nil && len(args) > 0 {
			called[callee] = true
			u.loads = append(u.loads, load{call, loader, protected, nameOfModule(args[0], loader)})
		}
	}
	for _, global := range u.file.Globals {
		if global.Name == "require" && !called[global] {
			if loader := u.loaderOf(global); loader != nil {
				u.loads = append(u.loads, load{loader: loader})
				break
			}
		}
	}
	for _, write := range u.fieldWrites["path"] {
		if write.Value != nil && parse.DottedName(write.Target) == "package.path" {
			u.addTemplates(write.Value)
		}
	}
}

func (u *unit) loaderOf(callee parse.Expr) *profile.Loader {
	last := ""
	switch e := callee.(type) {
	case *parse.Name:
		if last = e.Name; e.Var != nil {
			// Only "local require = require" and the like keep a loader a loader.
			alias, _ := e.Var.Init.(*parse.Name)
			if alias == nil || alias.Var != nil || e.Var.Writes > 0 {
				return nil
			}
			callee, last = alias, alias.Name
		}
	case *parse.Index:
		last, _ = e.FieldName()
	}
	for i := range u.profile.Loaders {
		loader := &u.profile.Loaders[i]
		if last != "" && strings.HasSuffix(loader.Name, last) && loader.Name == parse.DottedName(callee) {
			return loader
		}
	}
	return nil
}

// addTemplates collects the "lib/?.lua" in what is assigned to package.path.
func (u *unit) addTemplates(value parse.Expr) {
	parse.Walk(value, func(n parse.Node) bool {
		if text, ok := n.(*parse.String); ok {
			for template := range strings.SplitSeq(text.Value, ";") {
				if strings.Contains(template, "?") {
					u.templates = append(u.templates, template)
				}
			}
		}
		return true
	})
}

func nameOfModule(arg parse.Expr, loader *profile.Loader) moduleName {
	if loader.Style == profile.ByInstance {
		if steps := instancePath(arg, 0); steps != nil {
			return moduleName{prefix: strings.Join(steps, "/"), exact: true}
		}
	}
	return knownEnds(arg, 0)
}

// deepestName bounds how far a module's name is followed through locals and operators.
const deepestName = 12

func knownEnds(e parse.Expr, depth int) moduleName {
	if depth > deepestName {
		return moduleName{}
	}
	switch e := parse.Unparen(e).(type) {
	case *parse.String:
		return moduleName{prefix: e.Value, exact: true}
	case *parse.Name:
		if e.Var != nil && e.Var.Writes == 0 && e.Var.Init != nil {
			return knownEnds(e.Var.Init, depth+2)
		}
	case *parse.Binary:
		if e.Op == parse.Concat {
			return knownEnds(e.Left, depth+1).followedBy(knownEnds(e.Right, depth+1))
		}
	}
	return moduleName{}
}

func (n moduleName) followedBy(next moduleName) moduleName {
	switch {
	case n.exact:
		next.prefix = n.prefix + next.prefix
		return next
	case next.exact:
		n.suffix += next.prefix
		return n
	}
	return moduleName{prefix: n.prefix, suffix: next.suffix}
}

// instancePath spells Roblox's script.Parent.Name as the steps of a path: "@script", "..", "Name".
// A path from anywhere else, such as a service, starts with its first known name.
func instancePath(e parse.Expr, depth int) []string {
	var outer parse.Expr
	var step string
	switch e := parse.Unparen(e).(type) {
	case *parse.Name:
		if e.Var == nil && e.Name == "script" {
			return []string{ownInstance}
		} else if e.Var != nil && e.Var.Writes == 0 && e.Var.Init != nil && depth < deepestName {
			return instancePath(e.Var.Init, depth+1)
		}
	case *parse.Index:
		outer = e.Object
		if step, _ = e.FieldName(); step == "Parent" {
			step = ".."
		}
	case *parse.Call:
		if e.Method != nil && len(e.Args) > 0 && slices.Contains([]string{"WaitForChild", "FindFirstChild"}, e.Method.Value) {
			outer, step = e.Callee, knownEnds(e.Args[0], depth).prefix
		}
	}
	if step == "" || depth > deepestName {
		return nil
	}
	return append(instancePath(outer, depth+1), step)
}

const ownInstance = "@script"

// alwaysRuns reports whether a load happens, and must succeed, whenever its file is run.
func (u *unit) alwaysRuns(use load) bool {
	if use.call == nil || use.protected {
		return false
	}
	parents := u.parents
	var inner parse.Node = use.call
	for outer := parents[inner.ID()]; outer != u.file.Main; inner, outer = outer, parents[outer.ID()] {
		switch outer := outer.(type) {
		case *parse.Function, *parse.If, *parse.IfExpr, *parse.While, *parse.NumericFor, *parse.GenericFor:
			return false
		case *parse.Binary:
			if outer.Right == inner && (outer.Op == parse.And || outer.Op == parse.Or) {
				return false
			}
		case *parse.Block:
			if returnsBefore(outer, inner) {
				return false
			}
		}
	}
	return true
}

// returnsBefore finds the early exit of: if _VERSION == "Lua 5.1" then return require "old" end.
func returnsBefore(block *parse.Block, statement parse.Node) bool {
	returns := false
	parse.Walk(block, func(n parse.Node) bool {
		if n != block && n.Span().Start >= statement.Span().Start {
			return false
		}
		_, isReturn := n.(*parse.Return)
		_, isExpr := n.(parse.Expr)
		returns = returns || isReturn
		return !returns && !isExpr
	})
	return returns
}
