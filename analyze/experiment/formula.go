package experiment

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Bench runs pieces of code as if they were written at one place, all on the same inputs.
//
// Constants, the standard library and the engine's maths are what they are in the program.
// Whatever else a piece reads, be it a variable, a field or a call, is an input: a number
// that is known by its text.
type Bench struct {
	Place
	// Inputs are the texts of the inputs, in the order in which they were met.
	Inputs []string
}

// A Formula is a piece of code on a [Bench].
type Formula struct {
	bench    *Bench
	function rt.Value
	known    []rt.Value   // what its names of constants and functions stand for
	isCall   map[int]bool // which of the inputs are calls
	isFirst  bool
}

// An Outcome is one run of a [Formula].
type Outcome struct {
	// Failed says that it raised an error, or could not be run to its end.
	Failed  bool
	Results []Result
	// Calls lists the inputs that are calls, as often and in the order that they were made.
	Calls []int
}

// A Result is a value that a formula gives. Number is NaN unless it is a number.
type Result struct {
	Number           float64
	IsNil, IsInteger bool
}

// At returns result i, which is nil if there are fewer.
func (o Outcome) At(i int) Result {
	if i < len(o.Results) {
		return o.Results[i]
	}
	return Result{Number: math.NaN(), IsNil: true}
}

// Expression returns the formula of an expression, or nil if that does not parse.
func (b *Bench) Expression(code string) *Formula { return b.Block("return " + code) }

// Block returns the formula of statements that end in a return, or nil if they do not parse.
// The first formula on a bench takes its calls of the program's functions for inputs, as
// their arguments may be anything. A later one runs those that it adds.
func (b *Bench) Block(code string) *Formula {
	file := parse.Parse(parse.NewScript("", code), b.Program.Dialect)
	if len(file.Errors) > 0 || file.Refusal != nil {
		return nil
	}
	f := &Formula{bench: b, isCall: map[int]bool{}, isFirst: len(b.Inputs) == 0}
	var rewritten strings.Builder
	done := 0
	parse.Walk(file.Main.Body, func(n parse.Node) bool {
		standIn := f.standIn(file, n)
		if standIn != "" {
			rewritten.WriteString(code[done:n.Span().Start] + " " + standIn)
			done = n.Span().End
		}
		return standIn == ""
	})
	chunk := parse.Parse(parse.NewScript("", "local input, known = ...\n"+rewritten.String()+code[done:]), b.Program.Dialect)
	if len(chunk.Errors) > 0 {
		return nil
	}
	f.function = Of(b.Program).machine.Chunk(chunk, "formula")
	return f
}

// standIn returns the code that takes the place of a node, or "" if it runs as it is written.
func (f *Formula) standIn(file *parse.File, n parse.Node) string {
	switch e := n.(type) {
	case *parse.Name:
		if e.Var != nil {
			return ""
		}
	case *parse.Index, *parse.Vararg, *parse.Function, *parse.Table:
	case *parse.Call:
		if !slices.Contains(f.bench.Inputs, spelling(file.Text(e))) && f.canCall(e) {
			return ""
		}
		f.isCall[f.bench.input(file.Text(e))] = true
	default:
		return ""
	}
	if value, ok := f.valueOf(n.(parse.Expr)); ok {
		f.known = append(f.known, value)
		return fmt.Sprintf("known(%d)", len(f.known)-1)
	}
	return fmt.Sprintf("input(%d)", f.bench.input(file.Text(n)))
}

func (f *Formula) canCall(call *parse.Call) bool {
	if _, isChoice := call.Callee.(*parse.Paren); isChoice && call.Method == nil {
		return true // (math.atan2 or math.atan)(y, x)
	}
	callee, known := f.valueOf(call.Callee)
	return known && call.Method == nil && (Of(f.bench.Program).Source(callee) == nil || !f.isFirst)
}

// valueOf returns the number or the function that a dotted name always is, or nil for one that is absent.
func (f *Formula) valueOf(e parse.Expr) (rt.Value, bool) {
	dotted := parse.DottedName(e)
	if dotted == "" {
		return rt.Value{}, false
	}
	ref, isAbsent := f.bench.resolve(dotted)
	if isAbsent {
		return rt.Value{}, true
	}
	value, known := Of(f.bench.Program).Value(ref)
	_, isNumber := value.Float()
	return value, known && (isNumber || value.IsFunction())
}

func (b *Bench) input(code string) int {
	code = spelling(code)
	if !slices.Contains(b.Inputs, code) {
		b.Inputs = append(b.Inputs, code)
	}
	return slices.Index(b.Inputs, code)
}

// spelling puts code on one line.
func spelling(code string) string { return strings.Join(strings.Fields(code), " ") }

// Run runs the formula with a number for each of its bench's inputs.
func (f *Formula) Run(numbers []float64) Outcome {
	var outcome Outcome
	numbered := func(get func(int) rt.Value) rt.Value {
		return rt.Func(func(args []rt.Value) ([]rt.Value, error) {
			i, _ := args[0].Int()
			return []rt.Value{get(int(i))}, nil
		})
	}
	input := numbered(func(i int) rt.Value {
		if f.isCall[i] {
			outcome.Calls = append(outcome.Calls, i)
		}
		return rt.Float(numbers[i])
	})
	values, err := Of(f.bench.Program).Call(f.function, input, numbered(func(i int) rt.Value { return f.known[i] }))
	outcome.Failed = err != nil
	for _, value := range values {
		result := Result{Number: math.NaN(), IsNil: value.IsNil()}
		if number, ok := value.Float(); ok {
			result.Number, result.IsInteger = number, value.IsInt()
		}
		outcome.Results = append(outcome.Results, result)
	}
	return outcome
}

// Number returns the formula's first result, or NaN.
func (f *Formula) Number(numbers []float64) float64 { return f.Run(numbers).At(0).Number }
