package orient

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
	"github.com/gimbal-lua/gimbal/parse"
)

// longestParallel is in bytes: each of three parallel expressions is short.
const longestParallel = 160

// A Stray is a component that breaks a pattern which its neighbours keep, as the
// last y does in a.x*b.x + a.y*b.y + a.z*b.y.
type Stray struct {
	File  *parse.File
	Node  parse.Node // the one of the three expressions that has it
	Want  string     // that expression as the pattern calls for it
	First parse.Node
	// Plain says that the pattern leaves little doubt. A product of two vectors may
	// well repeat a component, as the scale of a cylinder does.
	Plain bool
	// With Inputs, if there are any, Node gives Got and Want gives Meant.
	Inputs     []Input
	Got, Meant float64
}

// Strays lists the slips in some files' formulas that treat x, y and z alike.
func (f *Facts) Strays(files []*parse.File) []Stray {
	var found []Stray
	check := func(file *parse.File, inSum bool, lines ...parse.Expr) {
		if len(lines) == 3 {
			if stray, ok := strayIn(file, [3]parse.Expr(lines), inSum); ok {
				found = append(found, stray)
			}
		}
	}
	for v := range f.valuesIn(files, flow.Add, flow.Table) {
		if v.Op == flow.Add && v.Args[0].Op == flow.Add && isWrittenIn(v.Args[0], v) {
			sum, isSum := v.Node.(*parse.Binary)
			if first, ok := v.Args[0].Node.(*parse.Binary); ok && isSum {
				check(v.File(), true, first.Left, first.Right, sum.Right)
			}
		} else if table, ok := v.Node.(*parse.Table); ok && len(table.Fields) == 3 {
			check(v.File(), false, table.Fields[0].Value, table.Fields[1].Value, table.Fields[2].Value)
		}
	}
	for _, file := range files {
		for _, call := range f.program.Calls(file) {
			check(file, false, call.Args...)
		}
		for _, block := range f.program.Blocks(file) {
			var run [3]parse.Expr // the values of the last three statements that have one each
			for _, stmt := range block.Stmts {
				values := valuesOf(stmt)
				check(file, false, values...)
				if run = [3]parse.Expr{run[1], run[2]}; len(values) == 1 {
					run[2] = values[0]
				}
				if run[0] != nil && run[1] != nil && run[2] != nil {
					check(file, false, run[:]...)
				}
			}
		}
	}
	return found
}

func valuesOf(s parse.Stmt) []parse.Expr {
	switch s := s.(type) {
	case *parse.Local:
		return s.Values
	case *parse.Assign:
		return s.Values
	case *parse.Return:
		return s.Values
	}
	return nil
}

// letterOf returns which of x, y and z ends a name, before any digits, or -1.
func letterOf(name string) int {
	if name = strings.TrimRight(name, "0123456789"); name == "" || componentIndex(name[len(name)-1:]) == 3 {
		return -1
	}
	return componentIndex(name[len(name)-1:])
}

// strayIn compares three expressions whose texts differ only in single letters.
func strayIn(file *parse.File, lines [3]parse.Expr, inSum bool) (Stray, bool) {
	top, isArithmetic := lines[0].(*parse.Binary)
	if !isArithmetic || !top.Op.IsArithmetic() {
		return Stray{}, false
	}
	texts := [3]string{file.Text(lines[0]), file.Text(lines[1]), file.Text(lines[2])}
	if size := len(texts[0]); size != len(texts[1]) || size != len(texts[2]) || size > longestParallel {
		return Stray{}, false
	}
	line, evidence, slips := compareColumns(texts)
	isSquare := inSum && (top.Op == parse.Pow || top.Op == parse.Mul && file.Text(top.Left) == file.Text(top.Right))
	if line < 0 || !isSquare && (evidence == 0 || len(slips) > 1) {
		return Stray{}, false
	}
	want := []byte(texts[line])
	for _, i := range slips {
		want[i] = want[i]&0x20 | byte('X'+line)
	}
	stray := Stray{File: file, Node: lines[line], Want: string(want), First: lines[0], Plain: inSum || evidence > 1 || top.Op == parse.Sub}
	stray.Got, stray.Meant = stray.run(texts[line]), stray.run(stray.Want)
	return stray, true
}

// run computes an expression, giving the next prime to each operand that it has not met.
func (s *Stray) run(code string) float64 {
	file := parse.Parse(parse.NewScript("", "return "+code), parse.AnyLua)
	var compute func(parse.Expr) eval.Value
	compute = func(e parse.Expr) eval.Value {
		switch e := parse.Unparen(e).(type) {
		case *parse.Number:
			return eval.Float(e.Float)
		case *parse.Binary:
			result, _ := new(eval.Machine).Binary(e.Op, compute(e.Left), compute(e.Right))
			return result
		}
		i := slices.IndexFunc(s.Inputs, func(input Input) bool { return input.Name == file.Text(e) })
		if primes := [...]float64{2, 3, 5, 7, 11, 13}; i < 0 {
			i, s.Inputs = len(s.Inputs), append(s.Inputs, Input{file.Text(e), primes[len(s.Inputs)%len(primes)]})
		}
		return eval.Float(s.Inputs[i].Number)
	}
	if len(file.Errors) > 0 {
		return 0
	}
	number, _ := compute(file.Main.Body.Stmts[0].(*parse.Return).Values[0]).Number()
	return number
}

// compareColumns counts the places at which three texts have x, y and z, and lists those at
// which one line has another of the three. That line is -1 if the texts differ in any other way.
func compareColumns(texts [3]string) (line, evidence int, slips []int) {
	line = -1
	for i := range len(texts[0]) {
		if texts[0][i] == texts[1][i] && texts[0][i] == texts[2][i] {
			continue
		}
		wrong := slices.DeleteFunc([]int{0, 1, 2}, func(n int) bool { return componentIndex(texts[n][i:i+1]) == n })
		switch {
		case len(wrong) == 0:
			evidence++
		case len(wrong) > 1 || line >= 0 && line != wrong[0] || letterOf(texts[wrong[0]][i:i+1]) < 0:
			return -1, 0, nil
		default:
			line, slips = wrong[0], append(slips, i)
		}
	}
	return line, evidence, slips
}
