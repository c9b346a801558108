package axes

import (
	"maps"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/parse"
)

// squared returns x if n is x^2 or x*x, or else nil.
func squared(n parse.Node) parse.Expr {
	e, _ := n.(parse.Expr)
	product, ok := parse.Unparen(e).(*parse.Binary)
	if !ok {
		return nil
	}
	exponent, isPower := product.Right.(*parse.Number)
	if product.Op == parse.Pow && isPower && exponent.Float == 2 || product.Op == parse.Mul && isSameCode(product.Left, product.Right) {
		return parse.Unparen(product.Left)
	}
	return nil
}

func isSameCode(a, b parse.Expr) bool {
	if size(a) != size(b) || size(a) > longestLine {
		return false
	}
	r, left, right := reader{isStep: func(parse.Node) bool { return false }}, line{body: a}, line{body: b}
	r.read(&left)
	r.read(&right)
	return slices.EqualFunc(left.tokens, right.tokens, func(a, b token) bool { return a.shape == b.shape && a.text == b.text })
}

// checkLength runs a sum that starts out as the square of a length or a distance, and tests it against their laws.
func (c *checker) checkLength(terms []line) {
	const mostTerms = 4
	square := slices.IndexFunc(terms[:min(len(terms), mostTerms)], func(l line) bool { return squared(l.body) != nil })
	if square < 0 || len(terms) > mostTerms {
		return
	}
	if !slices.ContainsFunc(terms, func(l line) bool { return squared(l.body) == nil || len(l.tokens) == 0 || !haveOneShape(&l, &terms[0]) }) {
		return // squares that are siblings keep every law
	}
	sum := c.parent(terms[len(terms)-1].body).(parse.Expr)
	difference, _ := squared(terms[square].body).(*parse.Binary)
	isDistance := difference != nil && difference.Op == parse.Sub
	if !isDistance && !c.isUnderRoot(sum) {
		return // x*x + y is a parabola
	}
	bench := &experiment.Bench{Place: c.place(sum)}
	formula := bench.Expression(c.file.Text(sum))
	axes, vectors := componentsIn(bench.Inputs)
	isLength := vectors == 1 && difference == nil || vectors == 2 && isDistance
	if formula == nil || !isLength || formula.Number(make([]float64, len(axes))) != 0 {
		return
	}
	slip := Slip{Node: sum, Sibling: terms[square].body, IsPlain: true, Inputs: bench.Inputs}
	plain := experiment.Plain(len(axes))
	breaks := func(kind Kind, meant float64, number func(i int) float64) bool {
		slip.Kind, slip.Meant, slip.Numbers = kind, meant, make([]float64, len(axes))
		for i := range axes {
			slip.Numbers[i] = number(i)
		}
		slip.Got = formula.Number(slip.Numbers)
		return math.Abs(slip.Got-meant) > 1e-9*max(1, meant)
	}
	const scale = 10
	usual := formula.Number(plain)
	mirrors := func(component int) bool {
		return breaks(NoSymmetry, usual, func(i int) float64 { return math.Copysign(plain[i], math.Abs(float64(i-component))-0.5) })
	}
	// A length on a slanted grid has a further term, x*y, and changes in a mirror.
	isSquareGrid := !isDistance && len(terms) == len(axes)
	if breaks(NoScale, scale*scale*usual, func(i int) float64 { return scale * plain[i] }) ||
		isDistance && breaks(NoZero, 0, func(i int) float64 { return float64(1 + axes[i]) }) ||
		isSquareGrid && (mirrors(0) || mirrors(len(axes)-1)) {
		c.slips = append(c.slips, slip)
	}
}

func (c *checker) isUnderRoot(e parse.Node) bool {
	switch parent := c.parent(e).(type) {
	case *parse.Paren:
		return c.isUnderRoot(parent)
	case *parse.Call:
		path := c.program.Callee(c.file, parent).Path
		return path == "math.sqrt" || path == "sqrt"
	case *parse.Binary:
		exponent, _ := c.program.Constant(c.file, parent.Right)
		return parent.Op == parse.Pow && exponent == 0.5
	}
	return false
}

// componentsIn returns the axis of each input and how many vectors they make up, if
// each is a component of a vector and all the vectors have the same axes. A list's items count too.
func componentsIn(inputs []string) (axes []int, vectors int) {
	sets := map[string]uint{}
	for _, input := range inputs {
		position := -1
		for _, other := range inputs {
			position = max(position, axisPosition(input, other))
		}
		if last := len(input) - 1; strings.HasSuffix(input, ".w") {
			position = last
		} else if itemSuffix.MatchString(input) {
			position = last - 1
		}
		if position < 0 {
			return nil, 0
		}
		axes = append(axes, strings.IndexByte("xyzw1234", input[position]|0x20)%4)
		sets[input[:position]+input[position+1:]] |= 1 << axes[len(axes)-1]
	}
	for _, set := range sets {
		if set != slices.Max(slices.Collect(maps.Values(sets))) || bits.OnesCount(set) < 2 {
			return nil, 0
		}
	}
	return axes, len(sets)
}

var itemSuffix = regexp.MustCompile(`\[[1-4]\]$`)

// checkCross finds a.x*b.y - a.y*b.y, which is not 0 for a vector and itself.
func (c *checker) checkCross(difference *parse.Binary) {
	var fields [4]*parse.Index
	var axes [4]int
	for i, term := range [...]parse.Expr{difference.Left, difference.Right} {
		product, ok := parse.Unparen(term).(*parse.Binary)
		if !ok || product.Op != parse.Mul {
			return
		}
		for n, factor := range [...]parse.Expr{product.Left, product.Right} {
			field, ok := factor.(*parse.Index)
			if !ok || !field.Dot || len(c.file.Text(field.Key)) != 1 || axisOf(c.file.Text(field.Key)[0]) < 0 {
				return
			}
			fields[2*i+n], axes[2*i+n] = field, axisOf(c.file.Text(field.Key)[0])
		}
	}
	owner := func(i int) string { return c.file.Text(fields[i].Object) }
	isOfTwo := owner(0) == owner(2) && owner(1) == owner(3) && owner(0) != owner(1)
	// The second product should mirror the first. It does so in one factor, and repeats the other.
	for wrong := 2; wrong < 4; wrong++ {
		right := 5 - wrong
		if isOfTwo && axes[0] != axes[1] && axes[right] == axes[3-right] && axes[wrong] == axes[wrong-2] {
			key := fields[wrong].Key
			c.report(Slip{Kind: WrongAxis, Sibling: difference.Left, IsPlain: true}, edit{key, respelled(c.file.Text(key), 0, axes[3-wrong])})
		}
	}
}
