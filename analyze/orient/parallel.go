package orient

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// longestParallel is in bytes: each of three parallel expressions is short.
const longestParallel = 160

// A Stray is a component that breaks a pattern which its neighbours keep, as the
// last y does in a.x*b.x + a.y*b.y + a.z*b.y.
type Stray struct {
	Node  parse.Node // the name or the key
	Want  string     // what the pattern calls for
	Lines [3]parse.Node
	// InSum says that the three are added up, as in a dot product or a length.
	InSum bool
	// Evidence counts the other operands that run through x, y and z.
	Evidence int
}

// Strays lists the slips in a file's formulas that treat x, y and z alike.
func Strays(file *parse.File) []Stray {
	var found []Stray
	check := func(inSum bool, lines ...parse.Node) {
		for i := 0; i+3 <= len(lines) && i < 2*mostSources; i++ {
			if stray, ok := strayIn(file, [3]parse.Node(lines[i:i+3])); ok {
				stray.InSum, found = inSum, append(found, stray)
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
func strayIn(file *parse.File, lines [3]parse.Node) (Stray, bool) {
	if _, isArithmetic := lines[0].(*parse.Binary); !isArithmetic {
		return Stray{}, false
	}
	a, b, c := file.Text(lines[0]), file.Text(lines[1]), file.Text(lines[2])
	if len(a) != len(b) || len(a) != len(c) || len(a) > longestParallel {
		return Stray{}, false
	}
	stray, line, offset := Stray{Lines: lines}, -1, 0
	for i := range len(a) {
		if a[i] == b[i] && a[i] == c[i] {
			continue
		}
		column := [3]int{componentIndex(a[i : i+1]), componentIndex(b[i : i+1]), componentIndex(c[i : i+1])}
		wrong := slices.DeleteFunc([]int{0, 1, 2}, func(n int) bool { return column[n] == n })
		switch {
		case len(wrong) == 0:
			stray.Evidence++
		case len(wrong) > 1 || line >= 0 || column[wrong[0]] < 0 || column[wrong[0]] > 2:
			return Stray{}, false
		default:
			line, offset = wrong[0], i
		}
	}
	if line < 0 || stray.Evidence == 0 {
		return Stray{}, false
	}
	at := lines[line].Span().Start + offset
	parse.Walk(lines[line], func(n parse.Node) bool {
		if span := n.Span(); span.Start <= at && at < span.End {
			stray.Node = n
		}
		return true
	})
	text, at := file.Text(stray.Node), at-stray.Node.Span().Start
	stray.Want = text[:at] + string(text[at]&0x20|byte('X'+line)) + text[at+1:]
	return stray, true
}
