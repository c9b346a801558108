package rules

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

// This test does what a doubtful reader would. It reads each witness as text, puts its inputs into
// the script, runs that on the interpreter, and looks for the result that the witness states.

const numeral = `(?:-?(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?)?pi(?:/\d+)?|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|NaN)`

func form(pattern string) *regexp.Regexp {
	pattern = strings.ReplaceAll(pattern, "{T}", `(?:{N}|\({N}(?:, {N})+\))`)
	return regexp.MustCompile(strings.ReplaceAll(pattern, "{N}", numeral))
}

var (
	statesResult = form(`^(?:with )?(.+? = .+?) (?:gives?|it is|the length is) ({T})(?:[, ]|$)`)
	statesInput  = form(`^(?:, | and | with )?(.+?) = ({T})(?: \({N} degrees\))?(, | and | with |$)`)
	statesUnits  = form(`^({N}) (\w+) is ({N}) (\w+), but is taken as ({N}) (\w+)$`)
	statesWave   = form(`^at ({N}) (\w+), (?i:(sin|cos|tan)) gives ({N}) instead of ({N})$`)
	statesRate   = form(`^(?:(?:with (.+) = 2, )?in one second it adds|a tenth of a second leaves) ({N})%? at (\d+) frames a second, and ({N})%? at (\d+)$`)
	// These give one number, and what the code makes of it.
	statesAngle = form(`^(?:an angle of )?({N}|a full turn)(?: (degrees|radians|turns))? (?:comes out as|arrives as|becomes|gives) ({N})`)
	statesRatio = form(`^(?:a ratio of ({N})|math.atan\(({N}), ({N})\)) gives ({N})`)
	statesGap   = form(`^each frame turns a gap of 1 into one of ({N})`)
	turnOf      = map[string]float64{"degrees": 360, "radians": 2 * math.Pi, "turns": 1}
)

func TestEveryWitnessIsReplayed(t *testing.T) {
	count := 0
	for _, path := range casePaths(t) {
		rule := filepath.Base(filepath.Dir(path))
		if !isConventionRule(Named(rule)) && rule != "engine-bug" {
			continue
		}
		c, turns := lintCase(t, path, rule), map[string]int{}
		for i, f := range c.findings {
			if f.Witness == "" || !isConventionRule(f.Rule) && f.Rule.Name != "engine-bug" {
				continue
			}
			count++
			err := replay(c.programs[i], f)
			if errors.Is(err, errIsScene) {
				turns[f.Rule.Name]++
				err = stage(c.programs[i], f, rule+"/"+filepath.Base(path), turns[f.Rule.Name])
			}
			if err != nil {
				t.Errorf("%s:%d: %s: %q: %v", path, lineOf(f), f.Rule.Name, f.Witness, err)
			}
		}
	}
	t.Logf("%d witnesses", count)
}

// errIsScene says that a witness does not name the expressions to set, so that it takes a script in testdata/scenes.lua.
var errIsScene = errors.New("it describes a scene")

func replay(program *analyze.Program, f Finding) error {
	if m := statesUnits.FindStringSubmatch(f.Witness); m != nil && turnOf[m[2]] != 0 && turnOf[m[4]] != 0 {
		return expect([]float64{numbersIn(m[1])[0] / turnOf[m[2]] * turnOf[m[4]]}, m[3])
	}
	if m := statesWave.FindStringSubmatch(f.Witness); m != nil {
		wave := map[string]func(float64) float64{"sin": math.Sin, "cos": math.Cos, "tan": math.Tan}[strings.ToLower(m[3])]
		angle := numbersIn(m[1])[0]
		var misread []float64
		for _, turn := range turnOf {
			misread = append(misread, wave(angle/turn*2*math.Pi), -wave(angle/turn*2*math.Pi))
		}
		meant := wave(angle / turnOf[m[2]] * 2 * math.Pi)
		return errors.Join(expect(misread, m[4]), expect([]float64{meant, -meant}, m[5]))
	}
	if m := statesAngle.FindStringSubmatch(f.Witness); m != nil {
		return orScene(replayAngle(program, f, m[1], m[2], m[3]))
	}
	if m := statesRatio.FindStringSubmatch(f.Witness); m != nil {
		given, numbers := map[string][]float64{}, numbersIn(strings.Join(m[1:4], " "))
		for i, arg := range expressionAt(f).(*parse.Call).Args {
			given[f.File.Text(arg)] = numbers[i : i+1]
		}
		return expect(newReplayer(program, f, given).run(), m[4])
	}
	if m := statesRate.FindStringSubmatch(f.Witness); m != nil {
		return orScene(errors.Join(replayFrames(program, f, m[1], m[3], m[2]), replayFrames(program, f, m[1], m[5], m[4])))
	}
	if m := statesGap.FindStringSubmatch(f.Witness); m != nil {
		return replayFrames(program, f, "", "", m[1])
	}
	if !statesResult.MatchString(f.Witness) || f.Rule.Name == "engine-bug" {
		return errIsScene
	}
	return replayInputs(program, f)
}

// orScene is for a witness whose numbers the engine may be the one to compute.
func orScene(err error) error {
	if err != nil {
		return errors.Join(errIsScene, err)
	}
	return nil
}

// expressionAt returns the expression that a finding marks, or nil.
func expressionAt(f Finding) (found parse.Expr) {
	parse.Walk(f.File.Main, func(n parse.Node) bool {
		if e, ok := n.(parse.Expr); ok && e.Span() == f.Span {
			found = e
		}
		return found == nil
	})
	return found
}

// replayAngle puts an angle into each expression that leads to the finding in turn, in each unit that it may be kept in.
func replayAngle(program *analyze.Program, f Finding, angle, unit, stated string) error {
	angles := []float64{360, 2 * math.Pi, 1}
	if numbers := numbersIn(angle); numbers != nil {
		for i := range angles {
			angles[i] *= numbers[0] / cmp.Or(turnOf[unit], angles[i])
		}
	}
	var seen []float64
	parse.Walk(functionAt(f).Body, func(n parse.Node) bool {
		e, isExpr := n.(parse.Expr)
		if !isExpr || e.Span().Start >= f.Span.End || e.Span() == f.Span {
			return true
		}
		for _, x := range angles {
			given, shown := map[string][]float64{f.File.Text(e): {x}}, f
			if call, ok := e.(*parse.Call); ok && len(call.Args) == 2 && strings.Contains(f.File.Text(call.Callee), "atan") {
				given = map[string][]float64{f.File.Text(call.Args[0]): {math.Sin(x)}, f.File.Text(call.Args[1]): {math.Cos(x)}}
				shown.Span = call.Span()
			} else if _, isConstant := program.Constant(f.File, e); isConstant {
				continue
			}
			seen = append(seen, slices.DeleteFunc(newReplayer(program, shown, given).run(), func(y float64) bool { return y == x })...)
		}
		return true
	})
	return expect(seen, stated)
}

// replayFrames feeds an update's result back into each of its inputs in turn: for a second, for a tenth of one
// if the result is a percentage, or for one frame if there is no rate.
func replayFrames(program *analyze.Program, f Finding, amount, rate, stated string) error {
	bench := &experiment.Bench{Place: experiment.Place{Program: program, File: f.File, Node: expressionAt(f)}, Inputs: []string{"dt", "dtime"}}
	code := f.File.Code[f.Span.Start:f.Span.End]
	if amount != "" {
		code = strings.Replace(code, amount, "2", 1)
	}
	formula := bench.Expression(code)
	if bench.Node == nil || formula == nil {
		return errors.New("it is no expression")
	}
	frames, perSecond := 1, 60.0
	if rate != "" {
		perSecond = numbersIn(rate)[0]
		frames = int(perSecond)
	}
	var seen []float64
	for state := range bench.Inputs {
		after := func(x float64, frames int) float64 {
			numbers := slices.Repeat([]float64{0}, len(bench.Inputs))
			for range frames {
				numbers[0], numbers[1], numbers[state] = 1/perSecond, 1/perSecond, x
				x = formula.Number(numbers)
			}
			return x
		}
		seen = append(seen, after(0, frames), 100*(after(1, frames/10)-after(0, frames/10)), after(1, 1)-after(0, 1))
	}
	return expect(seen, stated)
}

func replayInputs(program *analyze.Program, f Finding) error {
	m := statesResult.FindStringSubmatch(f.Witness)
	given := map[string][]float64{}
	_, others, _ := strings.Cut(f.Witness, ", where ")
	for _, rest := range []string{m[1], others} {
		for input := statesInput.FindStringSubmatch(rest); input != nil; input = statesInput.FindStringSubmatch(rest) {
			for name := range strings.SplitSeq(input[1], " = ") {
				given[name] = numbersIn(input[2])
			}
			rest = rest[len(input[0]):]
		}
	}
	return expect(newReplayer(program, f, given).run(), m[2])
}

func numbersIn(text string) (numbers []float64) {
	for _, word := range form("{N}").FindAllString(text, -1) {
		factor, divisor, hasPi := strings.Cut(word, "pi")
		x, err := strconv.ParseFloat(factor, 64)
		if hasPi && err != nil {
			x, _ = strconv.ParseFloat(factor+"1", 64)
		}
		if by, err := strconv.ParseFloat(strings.TrimPrefix(divisor, "/"), 64); hasPi && err == nil {
			x /= by
		}
		if hasPi {
			x *= math.Pi
		}
		numbers = append(numbers, x)
	}
	return numbers
}

// expect checks that each stated number was seen. One with all its digits must be exact.
func expect(seen []float64, stated string) error {
	for _, want := range numbersIn(stated) {
		tolerance := max(0.011, 0.004*math.Abs(want))
		if strings.HasPrefix(stated, "(") {
			tolerance = 0.1 // several inputs are rounded to two decimals
		} else if len(stated) > 15 {
			tolerance = 0
		}
		if !slices.ContainsFunc(seen, func(x float64) bool { return math.Abs(x-want) <= tolerance || math.IsNaN(x) && math.IsNaN(want) }) {
			return fmt.Errorf("%v is not among the results %.6g", want, seen)
		}
	}
	return nil
}

// A replayer runs the function around a finding, with the witness's inputs in place of the expressions that it names.
type replayer struct {
	*interp.Machine
	program *analyze.Program
	file    *parse.File
	place   parse.Span
	notes   []Note // the other rows of a formula
	seen    []float64
	vector  rt.Value
}

// vectorClass has the spellings of the engines and libraries in the corpus.
const vectorClass = `
local V, keys = {}, {x = 1, y = 2, z = 3, X = 1, Y = 2, Z = 3}
local function new(x, y, z) return setmetatable({x, y, z or 0}, V) end
local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
local function size(v) return math.sqrt(dot(v, v)) end
local function unit(v) return v / size(v) end
local methods = {dot = dot, len = size, length = size, normalize = unit, normalized = unit, getnormalized = unit}
function V.__index(v, key)
  if key == "Magnitude" then return size(v) elseif key == "Unit" then return unit(v) end
  return rawget(v, keys[key] or 0) or type(key) == "string" and methods[key:lower()] or nil
end
function V.__div(v, k) return new(v.x / k, v.y / k, v.z / k) end
function V.__sub(a, b) return new(a.x - b.x, a.y - b.y, a.z - b.z) end
V.__len = size
return new`

func newReplayer(program *analyze.Program, f Finding, given map[string][]float64) *replayer {
	r := &replayer{Machine: interp.New(program.Dialect, rt.WithStdout(io.Discard)), program: program, file: f.File, place: f.Span}
	if f.Rule.Name == "formula-typo" {
		r.notes = f.Notes
	}
	r.Unbound = func(file *parse.File, name *parse.Name) rt.Value {
		if ref := program.Resolve(file, name); ref.Decl != nil && file == f.File {
			value, _ := experiment.Of(program).Value(ref)
			return value
		}
		// A rotation is shown about the origin and at its own size, so it leaves out an offset and a zoom.
		if isRotation := f.Rule.Name == "formula-typo" && strings.Contains(f.Witness, "gives ("); !isRotation || file != f.File {
			return rt.Value{}
		} else if e, ok := program.Parent(file, name).(*parse.Binary); ok {
			return rt.Float(map[parse.Op]float64{parse.Mul: 1}[e.Op])
		}
		return rt.Value{}
	}
	class, _ := r.Call(r.Chunk(parse.Parse(parse.NewScript("", vectorClass), program.Dialect), "vector"))
	r.vector = class[0]
	values := r.valuesOf(given)
	parse.Walk(f.File.Main, func(n parse.Node) bool {
		if e, ok := n.(parse.Expr); ok {
			if value, isGiven := values[strings.Join(strings.Fields(f.File.Text(e)), " ")]; isGiven && r.isInScope(e) {
				r.give(e, value)
			}
		}
		return true
	})
	return r
}

// give sets a parameter, which the code may go on to change, and replaces any other expression.
func (r *replayer) give(e parse.Expr, value rt.Value) {
	if name, ok := e.(*parse.Name); ok && name.Var != nil && name.Var.Statement == nil {
		r.SetLocal(name.Var, value)
	} else {
		r.Supply(e, func() (rt.Value, bool) { return value, true })
	}
}

// isInScope leaves out a helper's own variable that happens to be called as an input is.
func (r *replayer) isInScope(e parse.Expr) bool {
	function := r.program.FunctionAround(r.file, e)
	_, isCall := e.(*parse.Call)
	return isCall || function.Parent == nil || function.Span().Contains(r.place)
}

// valuesOf also makes the table that a.x and a.y are fields of.
func (r *replayer) valuesOf(given map[string][]float64) map[string]rt.Value {
	values := map[string]rt.Value{}
	field := regexp.MustCompile(`^(\w+)(?:\.(\w+)|\[(\d)\])$`)
	for name, numbers := range given {
		values[name] = rt.Float(numbers[0])
		if len(numbers) > 1 {
			numbers = append(numbers, 0)
			made, _ := r.Call(r.vector, rt.Float(numbers[0]), rt.Float(numbers[1]), rt.Float(numbers[2]))
			values[name] = made[0]
		} else if m := field.FindStringSubmatch(name); m != nil {
			if values[m[1]].IsNil() {
				values[m[1]] = rt.NewTable().Value()
			}
			key := rt.String(m[2])
			if position, err := strconv.Atoi(m[3]); err == nil {
				key = rt.Int(int64(position))
			}
			if table := values[m[1]].Table(); table != nil {
				table.Set(key, values[name])
			}
		}
	}
	return values
}

func functionAt(f Finding) *parse.Function {
	function := f.File.Main
	for _, fn := range f.File.Functions {
		if fn.Span().Contains(f.Span) {
			function = fn
		}
	}
	return function
}

// run returns the numbers that were computed at the finding, and that its function went on to store or return.
func (r *replayer) run() []float64 {
	function := functionAt(Finding{Place: Place{r.file, r.place}})
	for _, file := range r.program.Files {
		r.statements(file, file.Main.Body)
	}
	// Another callback may leave the inputs in globals.
	for _, binding := range r.program.Bindings(r.file) {
		if fn := r.program.Resolve(r.file, binding.Func).Function(); fn != nil && fn != function {
			r.statements(r.file, fn.Body)
		}
	}
	var skip parse.Node
	parse.Walk(function.Body, func(n parse.Node) bool {
		e, isExpr := n.(parse.Expr)
		if _, isLiteral := n.(*parse.Number); isExpr && !isLiteral && n != skip && (r.isShown(e) || r.isResult(e)) {
			r.Watch(e, r.note)
		}
		// A formula's row may be subtracted from an offset.
		if sum, ok := n.(*parse.Binary); ok && sum.Op == parse.Sub && len(r.notes) > 0 && sum.Right.Span().Contains(r.place) {
			r.Watch(sum.Right, func(v rt.Value) rt.Value {
				x, _ := v.Float()
				r.seen = append(r.seen, x, -x)
				return v
			})
			skip = sum.Right
		}
		return true
	})
	r.statements(r.file, function.Body)
	return r.seen
}

// isShown reports whether an expression is in the finding, or in another row of its formula.
func (r *replayer) isShown(e parse.Expr) bool {
	return r.place.Contains(e.Span()) || slices.ContainsFunc(r.notes, func(n Note) bool { return n.Span.Contains(e.Span()) })
}

// isResult reports whether an expression is stored or returned, or holds the finding.
func (r *replayer) isResult(e parse.Expr) bool {
	stmt, isStmt := r.program.Parent(r.file, e).(parse.Stmt)
	return isStmt && slices.Contains(experiment.ValuesOf(stmt), e) || e.Span().Contains(r.place)
}

func (r *replayer) note(v rt.Value) rt.Value {
	if x, ok := v.Float(); ok {
		r.seen = append(r.seen, x)
	} else if v.Table() != nil {
		for _, item := range v.Table().All() {
			if x, ok := item.Float(); ok {
				r.seen = append(r.seen, x)
			}
		}
	}
	return v
}

// statements runs each statement that can be run. One that needs what the witness leaves open is taken apart.
func (r *replayer) statements(file *parse.File, block *parse.Block) {
	for i, stmt := range block.Stmts {
		r.Host().SetBudget(10_000)
		before := len(r.seen)
		_, err := r.Call(r.Statements(file, block.Stmts[i:i+1]))
		if file == r.file && stmt.Span().Contains(r.place) && (err != nil || len(r.seen) == before) {
			r.parts(stmt)
		}
	}
}

func (r *replayer) parts(n parse.Node) {
	parse.EachChild(n, func(child parse.Node) {
		switch child := child.(type) {
		case *parse.Function:
		case *parse.Block:
			r.statements(r.file, child)
		case parse.Expr:
			if _, err := r.Eval(r.file, child); err != nil {
				r.parts(child)
			}
		}
	})
}
