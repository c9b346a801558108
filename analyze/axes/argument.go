package axes

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/parse"
)

// checkArguments finds a function of x and y that is given two coordinates of one axis, as in isWall(p.y, p.y + dy).
func (c *checker) checkArguments() {
	for _, call := range c.program.Calls(c.file) {
		for i := 0; i+1 < len(call.Args); i++ {
			first, axis := c.coordinateIn(call.Args[i])
			if first == nil {
				continue
			}
			second, other := c.coordinateIn(call.Args[i+1])
			if second == nil || other != axis || c.file.Text(first) != c.file.Text(second) || c.file.Text(call.Args[i]) == c.file.Text(call.Args[i+1]) {
				continue
			}
			if axes, ok := axesOf(c.parameterName(call, i), c.parameterName(call, i+1)); ok && axes == [2]int{0, 1} && axis < 2 {
				stray := [...]parse.Node{second, first}[axis]
				if field, isField := stray.(*parse.Index); isField {
					stray = field.Key
				}
				if twin, isSize := c.twinOf(tokenOf(stray), axis, 1-axis); twin != "" && !isSize {
					c.report(Slip{Kind: WrongAxis, Sibling: call.Args[i+axis], IsPlain: true}, edit{stray, twin})
				}
			}
		}
	}
}

// coordinateIn returns the variable or field that an expression starts from and only adds to, if that and all the rest are of one axis.
func (c *checker) coordinateIn(e parse.Expr) (start parse.Expr, axis int) {
	var terms []parse.Expr
	for sum, ok := e.(*parse.Binary); ok && (sum.Op == parse.Add || sum.Op == parse.Sub); sum, ok = e.(*parse.Binary) {
		e, terms = sum.Left, append(terms, sum.Right)
	}
	name := ""
	switch e := e.(type) {
	case *parse.Name:
		name = e.Name
	case *parse.Index:
		name, _ = e.FieldName()
	}
	letter, _ := words.Axis(name)
	isOfOtherAxis := func(term parse.Expr) bool {
		other, _ := words.Axis(parse.DottedName(term))
		return other != "" && other != letter
	}
	if len(letter) == 1 && !words.Size.In(name) && !slices.ContainsFunc(terms, isOfOtherAxis) {
		return e, axisOf(letter[0])
	}
	return nil, 0
}

// parameterName returns that of the parameter which takes an argument, or "".
func (c *checker) parameterName(call *parse.Call, i int) string {
	if call.Method != nil {
		i++
	}
	callee := c.program.Callee(c.file, call)
	if function := callee.Function(); function != nil && i < len(function.Params) {
		return function.Params[i].Name
	} else if callee.Decl != nil && callee.Decl.Func != nil && callee.Decl.Func.Signatures[0].Param(i) != nil {
		return callee.Decl.Func.Signatures[0].Param(i).Name
	}
	return ""
}
