package orient

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
	"github.com/gimbal-lua/gimbal/parse"
)

// longestParallel is in bytes: each of three parallel expressions is short.
const longestParallel = 160

// A Stray is a component that breaks a pattern which its neighbours keep, as the
// last y does in a.x*b.x + a.y*b.y + a.z*b.y.
type Stray struct {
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

// Strays lists the slips in a file's formulas that treat x, y and z alike.
func Strays(file *parse.File) []Stray {
	var found []Stray
	check := func(inSum bool, lines ...parse.Node) {
		for i := 0; i+3 <= len(lines) && i < 2*mostSources; i++ {
			if stray, ok := strayIn(file, [3]parse.Node(lines[i:i+3]), inSum); ok {
				found = append(found, stray)
			}
		}
	}
	checkList := func(list []parse.Expr) {
		if len(list) == 3 {
			check(false, list[0], list[1], list[2])
		}
	}
	parse.Walk(file.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Binary:
			if first, ok := n.Left.(*parse.Binary); ok && n.Op == parse.Add && first.Op == parse.Add {
				check(true, first.Left, first.Right, n.Right)
			}
		case *parse.Table:
			if len(n.Fields) == 3 {
				check(false, n.Fields[0].Value, n.Fields[1].Value, n.Fields[2].Value)
			}
		case *parse.Call:
			checkList(n.Args)
		case *parse.Return:
			checkList(n.Values)
		case *parse.Local:
			checkList(n.Values)
		case *parse.Assign:
			checkList(n.Values)
		case *parse.Block:
			for i := 0; i+3 <= len(n.Stmts); i++ {
				if a, b, c := soleValue(n.Stmts[i]), soleValue(n.Stmts[i+1]), soleValue(n.Stmts[i+2]); a != nil && b != nil && c != nil {
					check(false, a, b, c)
				}
			}
		}
		return true
	})
	return found
}

func soleValue(s parse.Stmt) parse.Node {
	switch s := s.(type) {
	case *parse.Local:
		if len(s.Values) == 1 {
			return s.Values[0]
		}
	case *parse.Assign:
		if len(s.Values) == 1 {
			return s.Values[0]
		}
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
func strayIn(file *parse.File, lines [3]parse.Node, inSum bool) (Stray, bool) {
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
	stray := Stray{Node: lines[line], Want: string(want), First: lines[0], Plain: inSum || evidence > 1 || top.Op == parse.Sub}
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
