package main

import (
	"regexp"
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A change that leaves a program right is no mistake. This file finds those, by syntax alone.

// A usage tells where the values of a repository go.
type usage struct {
	parents map[parse.Node]parse.Node
	owners  map[parse.Node]*mutator // of each call and operator
	reads   map[place][]parse.Expr
}

// A place is a local variable, or else all the globals and fields of one name.
type place struct {
	local *parse.Variable
	name  string
}

func placeOf(n parse.Node) place {
	switch n := n.(type) {
	case *parse.Name:
		return place{n.Var, n.Name}
	case *parse.Index:
		if key, ok := n.Key.(*parse.String); ok {
			return place{name: key.Value}
		}
	}
	return place{}
}

// mistakesIn returns the mutants of a repository's files that can change what it does.
func mistakesIn(files []*parse.File) []mutant {
	u := &usage{map[parse.Node]parse.Node{}, map[parse.Node]*mutator{}, map[place][]parse.Expr{}}
	var all []mutant
	for _, file := range files {
		m := mutate(file)
		u.survey(m)
		all = append(all, m.mutants...)
	}
	return slices.DeleteFunc(all, u.isHarmless)
}

func (u *usage) survey(m *mutator) {
	var around []parse.Node
	parse.Walk(m.file.Main, func(n parse.Node) bool {
		for len(around) > 0 && !around[len(around)-1].Span().Contains(n.Span()) {
			around = around[:len(around)-1]
		}
		if len(around) > 0 {
			u.parents[n] = around[len(around)-1]
		}
		around = append(around, n)
		switch n := n.(type) {
		case *parse.Call, *parse.Binary:
			u.owners[n] = m
		case parse.Expr:
			if p := placeOf(n); p.name != "" && !u.isWritten(n) {
				u.reads[p] = append(u.reads[p], n)
			}
		}
		return true
	})
}

func (u *usage) isWritten(e parse.Expr) bool {
	switch parent := u.parents[e].(type) {
	case *parse.Assign:
		return slices.Contains(parent.Targets, e)
	case *parse.Local:
		return !slices.Contains(parent.Values, e)
	}
	return false
}

// targetOf returns the place that e is assigned to, if any.
func (u *usage) targetOf(e parse.Expr) place {
	switch parent := u.parents[e].(type) {
	case *parse.Assign:
		if i := slices.Index(parent.Values, e); 0 <= i && i < len(parent.Targets) {
			return placeOf(parent.Targets[i])
		}
	case *parse.Table:
		for _, field := range parent.Fields {
			if key, ok := field.Key.(*parse.String); ok && field.Value == e {
				return place{name: key.Value}
			}
		}
	case *parse.Local:
		if i := slices.Index(parent.Values, e); 0 <= i && i < len(parent.Names) {
			return placeOf(parent.Names[i])
		}
	}
	return place{}
}

func (u *usage) isHarmless(m mutant) bool {
	return u.isUnread(m.node) ||
		m.kind == wrap && u.ignoresTurns(m.node, map[place]bool{}) ||
		m.kind == conversion && u.convertsInVain(m.node)
}

// isUnread reports whether e only goes into a variable that nothing reads. The engine may read a field.
func (u *usage) isUnread(e parse.Expr) bool {
	for {
		switch parent := u.parents[e].(type) {
		case *parse.Paren, *parse.Unary, *parse.Binary:
			e = parent.(parse.Expr)
		case *parse.Assign:
			isField := func(target parse.Expr) bool { _, ok := target.(*parse.Index); return ok }
			target := u.targetOf(e)
			return target.name != "" && !slices.ContainsFunc(parent.Targets, isField) && len(u.reads[target]) == 0
		case *parse.Local:
			target := u.targetOf(e)
			return target.name != "" && len(u.reads[target]) == 0
		default:
			return false
		}
	}
}

// convertsInVain reports whether e converts zero, or a random number of degrees that is as even round the circle in radians.
func (u *usage) convertsInVain(e parse.Expr) bool {
	call, ok := e.(*parse.Call)
	if !ok {
		return false
	}
	m := u.owners[call]
	draw, ok := parse.Unparen(call.Args[0]).(*parse.Call)
	if !ok || len(draw.Args) == 0 {
		return m.valueOf(call.Args[0]) == 0
	}
	width := m.valueOf(draw.Args[len(draw.Args)-1])
	if len(draw.Args) > 1 {
		width -= m.valueOf(draw.Args[0])
	}
	return m.calledName(call) == "rad" && slices.Contains([]string{"random", "rand"}, m.calledName(draw)) && width >= 359
}

// directionName matches the functions to which an angle and that angle plus a turn are the same.
var directionName = regexp.MustCompile(`(?i)^(sin|cos|tan|angles?|draw|rotate(aroundaxis)?|set_?\w*(yaw|rotation|heading|angle))$`)

// ignoresTurns reports whether all the uses of e, through sums and variables, take it as a direction or wrap it again.
func (u *usage) ignoresTurns(e parse.Expr, seen map[place]bool) bool {
	switch parent := u.parents[e].(type) {
	case *parse.Paren, *parse.Unary:
		return u.ignoresTurns(parent.(parse.Expr), seen)
	case *parse.Binary:
		isSum := parent.Op == parse.Add || parent.Op == parse.Sub
		return u.owners[parent].isTurnRemainder(parent) || isSum && u.ignoresTurns(parent, seen)
	case *parse.Call:
		name := u.owners[parent].calledName(parent)
		if parent.Method != nil {
			name = parent.Method.Value
		}
		isConversion := name == "rad" || name == "deg"
		return directionName.MatchString(name) || wrapName.MatchString(name) || isConversion && u.ignoresTurns(parent, seen)
	}
	target := u.targetOf(e)
	if target.name == "" || seen[target] {
		return seen[target]
	}
	seen[target] = true
	return len(u.reads[target]) > 0 && !slices.ContainsFunc(u.reads[target], func(read parse.Expr) bool { return !u.ignoresTurns(read, seen) })
}
