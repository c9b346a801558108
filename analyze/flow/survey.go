package flow

import (
	"slices"
	"strconv"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A survey holds what must be known about a file before it is run.
type survey struct {
	slots       []int32 // for each variable, its place among its function's locals
	frameSize   map[*parse.Function]int32
	annotations *profile.Annotations
}

// innerWrites counts the assignments to a place that stand inside functions; those to a local only where it is an upvalue.
func (b *builder) innerWrites(c *cell) int {
	if c.innerWrites > 0 {
		return int(c.innerWrites - 1)
	}
	count := 0
	switch {
	case c.variable != nil:
		for _, write := range b.program.LocalWrites(b.program.FileOf(c.variable.Owner), c.variable) {
			if write.Function != c.variable.Owner {
				count++
			}
		}
	case c.owner != nil:
		count = b.innerFieldWrites[c.name]
	default:
		for _, write := range c.global.Writes {
			if isByName(write) && write.Function.Parent != nil {
				count++
			}
		}
	}
	c.innerWrites = int32(count + 1)
	return count
}

// isByName reports whether an assignment to a global does not go through _G.
func isByName(write analyze.Write) bool {
	_, isName := write.Target.(*parse.Name)
	return isName
}

// A target is a variable, or a field of any table, as code assigns to it.
type target struct {
	variable *parse.Variable
	name     string // of a global or a field
	isField  bool
}

func targetOf(e parse.Expr) target {
	if index, ok := e.(*parse.Index); ok {
		return target{name: literalKey(index.Key), isField: true}
	}
	name := e.(*parse.Name)
	return target{variable: name.Var, name: name.Name}
}

// targets is a set of them.
type targets struct {
	few  []target
	many map[target]bool
}

func (t *targets) add(e parse.Expr) {
	const mostScanned = 16
	if len(t.few) < mostScanned {
		t.few = append(t.few, targetOf(e))
		return
	} else if t.many == nil {
		t.many = map[target]bool{}
	}
	t.many[targetOf(e)] = true
}

func (t *targets) has(c *cell) bool {
	wanted := target{c.variable, c.name, c.owner != nil}
	return slices.Contains(t.few, wanted) || t.many != nil && t.many[wanted]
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

// surveyFile also counts the assignments to fields inside functions.
func (b *builder) surveyFile(file *parse.File) *survey {
	s := &survey{
		slots:       make([]int32, len(file.Variables)),
		frameSize:   make(map[*parse.Function]int32, len(file.Functions)),
		annotations: b.program.Annotations(file),
	}
	owner, size := file.Main, int32(0)
	for i, variable := range file.Variables {
		if variable.Owner != owner {
			s.frameSize[owner] = size
			owner, size = variable.Owner, s.frameSize[variable.Owner]
		}
		s.slots[i] = size
		size++
	}
	s.frameSize[owner] = size
	for _, index := range b.program.Nodes(file).InnerStores {
		b.innerFieldWrites[literalKey(index.Key)]++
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
