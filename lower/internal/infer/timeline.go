package infer

import "github.com/gimbal-lua/gimbal/parse"

// A timeline numbers the top-level statements in the order in which they run.
// A module that a top-level statement certainly requires comes before it.
type timeline struct {
	clock   int
	starts  map[*Chunk]int
	moments map[parse.Stmt]*moment
	pending []*moment // those that wait to learn when code may next run
}

type moment struct {
	time int
	// definite is set if the statement has run whenever the time is later.
	definite bool
	// nextCall is the first time from this one on at which a function may run.
	nextCall int
}

func (s *survey) orderStatements() {
	s.timeline = timeline{starts: map[*Chunk]int{}, moments: map[parse.Stmt]*moment{}}
	for _, chunk := range s.program.Prelude {
		s.orderChunk(chunk)
	}
	s.orderChunk(s.program.Entry)
}

func (s *survey) orderChunk(chunk *Chunk) {
	if _, seen := s.starts[chunk]; !seen {
		s.clock++
		s.starts[chunk] = s.clock
		s.orderBlock(chunk.File.Main.Body, true)
	}
}

// orderBlock reports whether the statement after the block certainly runs.
func (s *survey) orderBlock(block *parse.Block, definite bool) bool {
	for _, stmt := range block.Stmts {
		if _, isLabel := stmt.(*parse.Label); isLabel {
			definite = false
		}
	}
	for _, stmt := range block.Stmts {
		if do, ok := stmt.(*parse.Do); ok {
			definite = s.orderBlock(do.Body, definite)
			continue
		}
		if module := s.firstRequire(stmt); module != nil && definite {
			s.orderChunk(module)
		}
		s.clock++
		now := &moment{time: s.clock, definite: definite, nextCall: afterLoad}
		s.moments[stmt], s.pending = now, append(s.pending, now)
		if !isInert(stmt) {
			for _, earlier := range s.pending {
				earlier.nextCall = s.clock
			}
			s.pending = s.pending[:0]
		}
		definite = definite && !contains[*parse.Return](stmt)
	}
	return definite
}

// firstRequire returns the module that stmt requires before it does anything else.
func (s *survey) firstRequire(stmt parse.Stmt) *Chunk {
	var first parse.Expr
	switch stmt := stmt.(type) {
	case *parse.CallStmt:
		first = stmt.Call
	case *parse.Local:
		if len(stmt.Values) > 0 {
			first = stmt.Values[0]
		}
	case *parse.Assign:
		if _, isName := stmt.Targets[0].(*parse.Name); isName && len(stmt.Targets) == 1 {
			first = stmt.Values[0]
		}
	}
	if index, ok := first.(*parse.Index); ok {
		first = index.Object
	}
	if call, ok := first.(*parse.Call); ok {
		if file := s.included(call); file != nil {
			return file
		}
		if name, ok := RequiredName(call); ok && !s.loose[s.program.Module(name)] {
			return s.program.Module(name)
		}
	}
	return nil
}

// isInert reports whether stmt cannot run any function.
func isInert(stmt parse.Stmt) bool {
	var parts []parse.Expr
	switch stmt := stmt.(type) {
	case *parse.LocalFunction:
	case *parse.Local:
		parts = stmt.Values
	case *parse.Assign:
		parts = append(append(parts, stmt.Targets...), stmt.Values...)
	default:
		return false
	}
	for _, part := range parts {
		switch part.(type) {
		case *parse.Name, *parse.Function, *parse.Number, *parse.String, *parse.Bool, *parse.Nil:
		default:
			return false
		}
	}
	return true
}

// contains reports whether root has a node of type N outside any inner function.
func contains[N parse.Node](root parse.Node) (found bool) {
	parse.Walk(root, func(n parse.Node) bool {
		_, matches := n.(N)
		_, isFunction := n.(*parse.Function)
		found = found || matches
		return !found && !isFunction
	})
	return found
}
