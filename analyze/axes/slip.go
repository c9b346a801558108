package axes

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Slip is code that treats one axis otherwise than its siblings do.
type Slip struct {
	Kind Kind
	// Node is the expression that is wrong, and Want is how its siblings have it. Want is empty for a length.
	Node parse.Expr
	Want string
	// Sibling is the code that sets the pattern.
	Sibling parse.Node
	// IsPlain says that no sensible program would mean it.
	IsPlain bool
	// With Inputs at Numbers, Node gives Got where the law calls for Meant.
	Inputs     []string
	Numbers    []float64
	Got, Meant float64

	habit habit
}

// A Kind says which law a slip breaks.
type Kind uint8

// The kinds of slip.
const (
	WrongAxis  Kind = iota // pasted, and one name not edited
	SameWave               // both coordinates take the cosine, or both the sine
	NoStep                 // the sibling is scaled by the frame's length
	NoScale                // a length that does not grow with its vector
	NoSymmetry             // a length that changes when its vector is mirrored
	NoZero                 // a distance from a point to itself
)

type checker struct {
	program  *analyze.Program
	file     *parse.File
	keys     map[string]bool // the file's keys and strings; nil until needed
	wordings map[*parse.Function]*wording
	slips    []Slip
}

// Slips lists those of one of a program's files.
func Slips(program *analyze.Program, file *parse.File) []Slip {
	known := analyze.Memo(program, func(*analyze.Program) map[*parse.File][]Slip { return map[*parse.File][]Slip{} })
	if _, done := known[file]; !done {
		c := &checker{program: program, file: file, wordings: map[*parse.Function]*wording{}}
		c.checkRows()
		c.forgiveHabits()
		known[file] = c.slips
	}
	return known[file]
}

// forgiveHabits doubts a name that strays again and again in one function. It serves both axes, as the side of a square does.
func (c *checker) forgiveHabits() {
	const fewest = 3
	counts := map[habit]int{}
	for _, slip := range c.slips {
		counts[slip.habit]++
	}
	for i, slip := range c.slips {
		c.slips[i].IsPlain = slip.IsPlain && (slip.Kind != WrongAxis || counts[slip.habit] < fewest)
	}
}

// A habit is a stray operand, in one function.
type habit struct {
	function *parse.Function
	operand  string
}
