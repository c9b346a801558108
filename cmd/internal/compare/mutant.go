package main

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// The mistakes that a mutant makes.
const (
	conversion = "conversion removed"
	scale      = "conversion out by two"
	wrap       = "wrap removed"
	clamp      = "clamp removed"
	order      = "atan2 arguments exchanged"
	step       = "dt removed"
)

var mutantKinds = []string{conversion, scale, wrap, clamp, order, step}

// A mutant is a file with one expression changed.
type mutant struct {
	kind string
	file *parse.File
	node parse.Expr
	text string
}

func (m mutant) code() string {
	return m.file.Code[:m.node.Span().Start] + m.text + m.file.Code[m.node.Span().End:]
}

// line is the source line that the change starts on.
func (m mutant) line() string {
	start := strings.LastIndexByte(m.file.Code[:m.node.Span().Start], '\n') + 1
	line, _, _ := strings.Cut(m.file.Code[start:], "\n")
	return strings.TrimSpace(line)
}

// A mutator finds places by syntax alone, so that what the linter understands cannot bias the choice.
type mutator struct {
	file    *parse.File
	values  map[string][]parse.Expr // all that is assigned to each name
	mutants []mutant
}

func mutate(file *parse.File) *mutator {
	m := &mutator{file: file, values: map[string][]parse.Expr{}}
	parse.Walk(file.Main, func(n parse.Node) bool {
		m.noteValues(n)
		return true
	})
	inChain := map[parse.Node]bool{}
	parse.Walk(file.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Call:
			m.mutateCall(n)
		case *parse.Binary:
			if !inChain[n] && (m.mutateProduct(n) || m.mutateRemainder(n)) {
				inChain[parse.Unparen(n.Left)] = true
			}
			m.mutateStep(n)
			if isProduct(n) && isProduct(n.Left) {
				inChain[n.Left] = true
			}
		}
		return true
	})
	return m
}

func (m *mutator) noteValues(n parse.Node) {
	switch n := n.(type) {
	case *parse.Local:
		for i := range min(len(n.Names), len(n.Values)) {
			m.values[n.Names[i].Name] = append(m.values[n.Names[i].Name], n.Values[i])
		}
	case *parse.Assign:
		for i := range min(len(n.Targets), len(n.Values)) {
			if name := parse.DottedName(n.Targets[i]); name != "" {
				m.values[name] = append(m.values[name], n.Values[i])
			}
		}
	}
}

func (m *mutator) text(e parse.Expr) string { return m.file.Code[e.Span().Start:e.Span().End] }

func (m *mutator) add(kind string, whole parse.Expr, rest string) {
	m.mutants = append(m.mutants, mutant{kind, m.file, whole, "(" + rest + ")"})
}

// constant gives an expression's value, or NaN. It follows names that are assigned once, to a depth.
func (m *mutator) constant(e parse.Expr, depth int) float64 {
	switch e := parse.Unparen(e).(type) {
	case *parse.Number:
		return e.Float
	case *parse.Unary:
		if e.Op == parse.Neg {
			return -m.constant(e.Operand, depth)
		}
	case *parse.Binary:
		if e.Op == parse.Mul {
			return m.constant(e.Left, depth) * m.constant(e.Right, depth)
		} else if e.Op == parse.Div {
			return m.constant(e.Left, depth) / m.constant(e.Right, depth)
		}
	case *parse.Name, *parse.Index:
		name := parse.DottedName(e)
		if strings.HasSuffix(name, ".pi") {
			return math.Pi
		} else if values := m.values[name]; len(values) == 1 && depth > 0 {
			return m.constant(values[0], depth-1)
		}
	}
	return math.NaN()
}

func (m *mutator) valueOf(e parse.Expr) float64 { return m.constant(e, 3) }

func isNear(value float64, wanted ...float64) bool {
	return slices.ContainsFunc(wanted, func(w float64) bool { return math.Abs(value/w-1) < 1e-3 })
}

// calledName is the last part of a callee's name, seen through one alias.
func (m *mutator) calledName(call *parse.Call) string {
	name := parse.DottedName(call.Callee)
	if values := m.values[name]; len(values) == 1 && parse.DottedName(values[0]) != "" {
		name = parse.DottedName(values[0])
	}
	return strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
}

var wrapName = regexp.MustCompile(`^(same_?rotation|(wrap|normali[sz]e)_?(angle|axis|pi|180|360|deg|rad))`)

func (m *mutator) mutateCall(call *parse.Call) {
	if name := m.calledName(call); call.Method == nil && len(call.Args) == 2 && (name == "atan2" || name == "atan") {
		swapped := m.text(call.Callee) + "(" + m.text(call.Args[1]) + ", " + m.text(call.Args[0]) + ")"
		m.mutants = append(m.mutants, mutant{order, m.file, call, swapped})
	}
	if call.Method != nil || len(call.Args) != 1 {
		return
	}
	argument := call.Args[0]
	switch name := m.calledName(call); {
	case name == "rad" || name == "deg":
		m.add(conversion, call, m.text(argument))
	case wrapName.MatchString(name):
		m.add(wrap, call, m.text(argument))
	case name == "acos" || name == "asin" || name == "sqrt":
		if values := m.values[parse.DottedName(argument)]; len(values) > 0 {
			argument = values[len(values)-1]
		}
		if inner := m.unclamped(argument); inner != argument {
			m.add(clamp, argument, m.text(inner))
		}
	}
}

// unclamped strips calls of min, max and clamp whose other arguments are constants.
func (m *mutator) unclamped(e parse.Expr) parse.Expr {
	call, ok := parse.Unparen(e).(*parse.Call)
	if !ok || len(call.Args) < 2 || !slices.Contains([]string{"min", "max", "clamp"}, m.calledName(call)) {
		return e
	}
	varying := slices.DeleteFunc(slices.Clone(call.Args), func(a parse.Expr) bool { return !math.IsNaN(m.valueOf(a)) })
	if len(varying) != 1 {
		return e
	}
	return m.unclamped(varying[0])
}

func isProduct(e parse.Expr) bool {
	b, ok := e.(*parse.Binary)
	return ok && (b.Op == parse.Mul || b.Op == parse.Div)
}

// mutateProduct drops the constants of a product, if together they convert between two units.
func (m *mutator) mutateProduct(product *parse.Binary) bool {
	if !isProduct(product) {
		return false
	}
	factor, rest := m.splitProduct(product)
	sign, size := "", math.Abs(factor)
	if factor < 0 {
		sign = "-"
	}
	if !strings.HasPrefix(rest, "*") || !isNear(max(size, 1/size), 2*math.Pi, 180/math.Pi, 360) {
		return false
	}
	m.add(conversion, product, sign+rest[1:])
	// Half a turn is taken for a whole one: pi for 2 pi, or 180 for 360.
	if isNear(max(size, 1/size), 2*math.Pi, 360) {
		half, operator := "math.pi", "*"
		if isNear(max(size, 1/size), 360) {
			half = "180"
		}
		if size < 1 {
			operator = "/"
		}
		m.add(scale, product, sign+rest[1:]+operator+half)
	}
	return true
}

// mutateStep drops the length of the frame from a product.
func (m *mutator) mutateStep(e *parse.Binary) {
	isStep := func(e parse.Expr) bool {
		if call, ok := e.(*parse.Call); ok {
			e = call.Callee
		}
		return stepName.MatchString(parse.DottedName(e))
	}
	switch {
	case e.Op != parse.Mul:
	case isStep(e.Right) && !isStep(e.Left):
		m.add(step, e, m.text(e.Left))
	case isStep(e.Left) && !isStep(e.Right):
		m.add(step, e, m.text(e.Right))
	}
}

var stepName = regexp.MustCompile(`(?i)^(self\.)?(dt|dtime|delta_?time|(get|real)?frametime)$`)

// splitProduct gives the product of the constants, and the other factors, each after its operator.
func (m *mutator) splitProduct(e parse.Expr) (factor float64, rest string) {
	factor, last, operator := 1.0, e, "*"
	if product, ok := e.(*parse.Binary); ok && isProduct(product) {
		factor, rest = m.splitProduct(product.Left)
		last, operator = product.Right, product.Op.String()
	}
	value := m.valueOf(last)
	if _, isNamed := last.(*parse.Name); math.IsNaN(value) || isNamed && !isNear(max(value, 1/value), math.Pi, 2*math.Pi, 180/math.Pi) {
		return factor, rest + operator + m.text(last)
	} else if operator == "/" {
		return factor / value, rest
	}
	return factor * value, rest
}

func (m *mutator) isTurnRemainder(e *parse.Binary) bool {
	return e.Op == parse.Mod && isNear(m.valueOf(e.Right), 360, 2*math.Pi)
}

// mutateRemainder undoes "x % turn" and "(x + half) % turn - half".
func (m *mutator) mutateRemainder(e *parse.Binary) bool {
	if m.isTurnRemainder(e) {
		m.add(wrap, e, m.text(e.Left))
		return true
	}
	remainder, ok := parse.Unparen(e.Left).(*parse.Binary)
	if !ok || e.Op != parse.Sub || remainder.Op != parse.Mod {
		return false
	}
	half := m.valueOf(e.Right)
	shifted, ok := parse.Unparen(remainder.Left).(*parse.Binary)
	if !ok || shifted.Op != parse.Add || !isNear(half, 0.5, 180, math.Pi) || !isNear(m.valueOf(remainder.Right), 2*half) || math.IsNaN(m.valueOf(shifted.Right)) {
		return false
	}
	m.add(wrap, e, m.text(shifted.Left))
	return true
}
