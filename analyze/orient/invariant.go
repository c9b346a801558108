package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
)

// A Formula is a family of vector formulas that share an invariant. The invariants
// hold for either handedness, any order of the rows and any reflection.
type Formula string

// The formulas.
const (
	Rotation2D Formula = "2D rotation"
	Rotation3D Formula = "3D rotation"
	Direction  Formula = "direction from two angles"
	Matrix     Formula = "rotation matrix"
	FromAngles Formula = "quaternion from angles"
	Cross      Formula = "cross product"
	Hamilton   Formula = "quaternion product"
)

// A group is some rows that may be one formula.
type group struct {
	formula Formula
	rows    []*row
}

// groupOf returns the formula that rows have the shape of.
func groupOf(rows ...*row) (group, bool) {
	turning, sums, products := 0, 0, 0
	for _, r := range rows {
		if r.turns {
			turning++
		} else {
			products += len(r.products())
		}
		if r.isSum() || r.op == flow.Neg && r.left.isSum() {
			sums++
		}
	}
	g := group{rows: rows}
	switch count := len(rows); {
	case turning == 3 && count == 3 && sums == 0:
		g.formula = Direction
		factors := []int{rows[0].countTurns(), rows[1].countTurns(), rows[2].countTurns()}
		slices.Sort(factors)
		return g, slices.Equal(factors, []int{1, 2, 2}) && g.isOneVector()
	case turning == count:
		g.formula = map[int]Formula{2: Rotation2D, 3: Rotation3D, 4: FromAngles, 9: Matrix}[count]
		return g, sums == count && slices.ContainsFunc(rows, (*row).hasBothWaves) || count == 3 || count == 9
	case turning == 0 && count == 3:
		g.formula = Cross
		return g, sums == 3 && products == 6
	case turning == 0 && count == 4:
		g.formula = Hamilton
		return g, sums == 4 && (products == 16 || products == 12)
	}
	return g, false
}

// isOneVector reports whether the rows are made of two angles, and are not named as the components of different vectors.
func (g group) isOneVector() bool {
	angles, owners := map[int]bool{}, map[string]bool{}
	for _, r := range g.rows {
		r.walk(func(t *term) {
			if t.isLeaf() && t.turns {
				angles[t.atom.index] = true
			}
		})
		if b := r.whole.Bindings; b != nil {
			if axis, owner := words.Axis(b.Name); axis != "" {
				owners[owner] = true
			}
		}
	}
	return len(angles) > 1 && len(owners) <= 1
}

func (g group) at(p point) []float64 {
	numbers := make([]float64, len(g.rows))
	for i, r := range g.rows {
		numbers[i] = r.at(p)
	}
	return numbers
}

func squaredLength(rows []*row, p point) (sum float64) {
	for _, r := range rows {
		number := r.at(p)
		sum += number * number
	}
	return sum
}

func equal(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

// holds reports whether the group has its formula's invariant.
func (g group) holds() bool {
	switch g.formula {
	case Cross, Hamilton:
		return g.multipliesLengths()
	case Matrix:
		return keepsLength(g.rows[:3]) && keepsLength(g.rows[3:6]) && keepsLength(g.rows[6:]) && g.isSquare()
	}
	return keepsLength(g.rows)
}

// keepsLength reports whether the length of the rows, as a vector, owes nothing to any angle.
func keepsLength(rows []*row) bool {
	for variables := 1; variables <= 2; variables++ {
		length := squaredLength(rows, point{variables, 0})
		if length < 1e-9 || !equal(squaredLength(rows, point{variables, variables}), length) {
			return false
		}
	}
	return true
}

// isSquare reports whether three vectors are at right angles.
func (g group) isSquare() bool {
	n := g.at(point{1, 1})
	dot := func(a, b int) float64 { return n[a]*n[b] + n[a+1]*n[b+1] + n[a+2]*n[b+2] }
	return equal(dot(0, 3), 0) && equal(dot(0, 6), 0) && equal(dot(3, 6), 0)
}

// factors splits the variables into two vectors so that each product has one of each.
func (g group) factors() (a, b []int, products [][2]int) {
	for _, r := range g.rows {
		products = append(products, r.products()...)
	}
	a = []int{products[0][0]}
	for range 3 {
		for _, pair := range products {
			for i, variable := range pair {
				if other := pair[1-i]; slices.Contains(a, variable) && !slices.Contains(b, other) {
					b = append(b, other)
				} else if slices.Contains(b, variable) && !slices.Contains(a, other) {
					a = append(a, other)
				}
			}
		}
	}
	return a, b, products
}

// multipliesLengths tests Lagrange's identity, |a×b|² = |a|²|b|² - (a·b)², where the
// dot product is over the pairs that the formula does not multiply. A quaternion
// product multiplies every pair, and so multiplies the lengths.
func (g group) multipliesLengths() bool {
	a, b, products := g.factors()
	if len(a) < 3 || len(b) < 3 || len(a)+len(b) > 8 || g.formula == Cross && len(a)+len(b) != 6 ||
		slices.ContainsFunc(a, func(variable int) bool { return slices.Contains(b, variable) }) {
		return false
	}
	for variables := 1; variables <= 2; variables++ {
		p := point{variables: variables}
		var whole, dot float64
		for _, i := range a {
			for _, j := range b {
				product := p.number(atom{index: i}) * p.number(atom{index: j})
				if whole += product * product; !slices.Contains(products, [2]int{i, j}) && !slices.Contains(products, [2]int{j, i}) {
					dot += product
				}
			}
		}
		if !equal(squaredLength(g.rows, p), whole-dot*dot) {
			return false
		}
	}
	return true
}

// backwardRow returns the one row of a sound cross product whose sign differs from the others', or nil.
func (g group) backwardRow() *row {
	a, _, _ := g.factors()
	var terms [3]float64
	for i, r := range g.rows {
		pairs := r.products()
		missing := slices.IndexFunc(a, func(variable int) bool {
			return !slices.Contains(pairs[0][:], variable) && !slices.Contains(pairs[1][:], variable)
		})
		if missing < 0 {
			return nil
		}
		terms[i] = r.at(point{variables: 1}) * point{variables: 1}.number(atom{index: a[missing]})
	}
	sum := terms[0] + terms[1] + terms[2]
	for i, r := range g.rows {
		if !equal(sum, 0) && equal(sum, 2*terms[i]) {
			return r
		}
	}
	return nil
}
