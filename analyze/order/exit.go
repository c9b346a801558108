package order

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// An Exit is a set of ways in which control leaves a statement or a block.
type Exit uint8

// The ways out.
const (
	FallsThrough Exit = 1 << iota
	Returns
	Raises
	Breaks
	Continues
	Jumps
)

// ExitsOf says how statements may end. A loop that never ends has no way out.
func ExitsOf(stmts ...parse.Stmt) Exit {
	exits := FallsThrough
	for _, s := range stmts {
		if _, isLabel := s.(*parse.Label); isLabel {
			exits |= FallsThrough
		} else if exits&FallsThrough != 0 {
			exits = exits&^FallsThrough | exitsOfOne(s)
		}
	}
	return exits
}

func exitsOfOne(s parse.Stmt) Exit {
	switch s := s.(type) {
	case *parse.Return:
		return Returns
	case *parse.Break:
		return Breaks
	case *parse.Continue:
		return Continues
	case *parse.Goto:
		return Jumps
	case *parse.BadStmt:
		return FallsThrough | Jumps
	case *parse.CallStmt:
		if name, ok := s.Call.Callee.(*parse.Name); ok && name.Name == "error" && s.Call.Method == nil {
			return Raises
		}
	case *parse.Do:
		return ExitsOf(s.Body.Stmts...)
	case *parse.If:
		exits := FallsThrough
		if s.Else != nil {
			exits = ExitsOf(s.Else.Stmts...)
		}
		for _, clause := range s.Clauses {
			exits |= ExitsOf(clause.Body.Stmts...)
		}
		return exits
	case *parse.While:
		return exitsOfLoop(s.Body, isLiteral(s.Cond, true))
	case *parse.Repeat:
		return exitsOfLoop(s.Body, isLiteral(s.Cond, false))
	case *parse.NumericFor:
		return exitsOfLoop(s.Body, false)
	case *parse.GenericFor:
		return exitsOfLoop(s.Body, false)
	}
	return FallsThrough
}

func exitsOfLoop(body *parse.Block, isEndless bool) Exit {
	inner := ExitsOf(body.Stmts...)
	exits := inner & (Returns | Raises | Jumps)
	if !isEndless || inner&Breaks != 0 {
		exits |= FallsThrough
	}
	return exits
}

func isLiteral(e parse.Expr, value bool) bool {
	literal, ok := parse.Unparen(e).(*parse.Bool)
	return ok && literal.Value == value
}

// After returns the statements of a block that follow one of them.
func After(block *parse.Block, s parse.Node) []parse.Stmt {
	i, _ := slices.BinarySearchFunc(block.Stmts, s.Span().Start, func(s parse.Stmt, start int) int { return s.Span().Start - start })
	return block.Stmts[min(i+1, len(block.Stmts)):]
}

// LoopBody returns the body of a loop, or nil for any other node.
func LoopBody(n parse.Node) *parse.Block {
	switch n := n.(type) {
	case *parse.While:
		return n.Body
	case *parse.Repeat:
		return n.Body
	case *parse.NumericFor:
		return n.Body
	case *parse.GenericFor:
		return n.Body
	}
	return nil
}
