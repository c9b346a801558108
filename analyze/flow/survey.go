package flow

import (
	"strconv"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A survey holds what must be known about a file before it is run.
type survey struct {
	slots       []int32 // for each variable, its place among its function's locals
	frameSize   map[*parse.Function]int32
	annotations *profile.Annotations
}

// writes counts assignments by their target.
type writes struct {
	locals  map[*parse.Variable]int
	globals map[string]int
	fields  map[string]int // under "" for a computed key
}

func newWrites() writes {
	return writes{map[*parse.Variable]int{}, map[string]int{}, map[string]int{}}
}

func (w writes) add(target parse.Expr) {
	switch target := target.(type) {
	case *parse.Name:
		if target.Var != nil {
			w.locals[target.Var]++
		} else {
			w.globals[target.Name]++
		}
	case *parse.Index:
		w.fields[literalKey(target.Key)]++
	}
}

func (w writes) to(c *cell) int {
	switch {
	case c.variable != nil:
		return w.locals[c.variable]
	case c.owner != nil:
		return w.fields[c.name]
	}
	return w.globals[c.name]
}

func literalKey(key parse.Expr) string {
	switch key := key.(type) {
	case *parse.String:
		return key.Value
	case *parse.Number:
		return numberKey(key.Float)
	}
	return ""
}

func numberKey(n float64) string {
	if n == float64(int(n)) {
		return strconv.Itoa(int(n))
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

// surveyFile also counts the assignments inside functions; those to a local only where it is an upvalue.
func (b *builder) surveyFile(file *parse.File) *survey {
	s := &survey{
		slots:       make([]int32, len(file.Variables)),
		frameSize:   make(map[*parse.Function]int32, len(file.Functions)),
		annotations: b.program.Annotations(file),
	}
	for i, variable := range file.Variables {
		s.slots[i] = s.frameSize[variable.Owner]
		s.frameSize[variable.Owner]++
	}
	for _, function := range file.Functions {
		eachTarget(function.Body, func(target parse.Expr) {
			name, isName := target.(*parse.Name)
			if isName && name.Var == nil {
				b.assigned[name.Name] = true
			}
			isOwnLocal := isName && name.Var != nil && name.Var.Owner == function
			if function != file.Main && !isOwnLocal {
				b.inner.add(target)
			}
		})
	}
	return s
}

// eachTarget visits what a block assigns to, outside the functions within it.
func eachTarget(block *parse.Block, visit func(parse.Expr)) {
	if block == nil {
		return
	}
	for _, stmt := range block.Stmts {
		switch stmt := stmt.(type) {
		case *parse.Assign:
			for _, target := range stmt.Targets {
				visit(target)
			}
		case *parse.CompoundAssign:
			visit(stmt.Target)
		case *parse.If:
			for _, clause := range stmt.Clauses {
				eachTarget(clause.Body, visit)
			}
			eachTarget(stmt.Else, visit)
		case *parse.Do:
			eachTarget(stmt.Body, visit)
		case *parse.While:
			eachTarget(stmt.Body, visit)
		case *parse.Repeat:
			eachTarget(stmt.Body, visit)
		case *parse.NumericFor:
			eachTarget(stmt.Body, visit)
		case *parse.GenericFor:
			eachTarget(stmt.Body, visit)
		}
	}
}

func onlyReturnsData(file *parse.File) bool {
	if stmts := file.Main.Body.Stmts; len(stmts) == 1 {
		ret, ok := stmts[0].(*parse.Return)
		return ok && len(ret.Values) == 1 && isData(ret.Values[0])
	}
	return false
}

// isData reports whether e is made of literals and tables only.
func isData(e parse.Expr) bool {
	switch e := e.(type) {
	case nil, *parse.Number, *parse.String, *parse.Bool, *parse.Nil:
		return true
	case *parse.Unary:
		return isData(e.Operand)
	case *parse.Table:
		for _, field := range e.Fields {
			if !isData(field.Key) || !isData(field.Value) {
				return false
			}
		}
		return true
	}
	return false
}

func size(n parse.Node) int {
	span := n.Span()
	return span.End - span.Start
}
