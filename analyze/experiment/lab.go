package experiment

import (
	"errors"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

// stepsPerRun is in calls and rounds of a loop. It is enough for any vector or quaternion helper.
const stepsPerRun = 250

// ErrUnknown ends a run that needs something which the program does not fix, or that changes what outlives it.
var ErrUnknown = errors.New("the run depends on the state of the program")

// A Lab runs pieces of one program.
type Lab struct {
	program *analyze.Program
	machine *interp.Machine
	library *rt.Table // the standard globals that depend on nothing but their arguments
	depth   int       // of the runs that are under way
	// inheriting is how many classes the look-up that is under way has gone through.
	inheriting int

	values     map[analyze.Ref]rt.Value
	changeable []*parse.Variable           // the outer locals that the functions met so far may assign to
	metatables map[analyze.Ref]analyze.Ref // as setmetatable calls give them; nil until needed
	engine     *engine                     // nil until needed
	loading    *loading                    // nil unless the lab is from [Loaded]
}

var (
	pureGlobals = strings.Fields("assert error pcall select next ipairs pairs tonumber type getmetatable setmetatable rawget rawset rawequal math")
	pureOfTable = strings.Fields("unpack insert remove freeze")
)

// Of returns the program's lab.
func Of(program *analyze.Program) *Lab { return analyze.Memo(program, newLab) }

func newLab(program *analyze.Program) *Lab {
	l := &Lab{program: program, machine: interp.New(program.Dialect), library: rt.NewTable(), values: map[analyze.Ref]rt.Value{}}
	l.takeLibrary()
	l.machine.Unbound = l.unbound
	return l
}

// takeLibrary empties the machine's globals, so that each read of one asks the program. It is lenient
// about versions, as the dialect may be a guess: math.atan2 and unpack are always there.
func (l *Lab) takeLibrary() {
	state := l.machine.State()
	globals, tables := state.GlobalTable, rt.NewTable()
	for _, name := range pureGlobals {
		l.library.SetField(name, globals.Field(name))
	}
	for _, name := range pureOfTable {
		tables.SetField(name, globals.Field("table").Table().Field(name))
	}
	if tables.Field("unpack").IsNil() {
		tables.SetField("unpack", globals.Field("unpack"))
	}
	l.library.SetField("table", tables.Value())
	l.library.SetField("unpack", tables.Field("unpack"))
	maths := l.library.Field("math").Table()
	if maths.Field("atan2").IsNil() {
		maths.SetField("atan2", maths.Field("atan"))
	}
	maths.SetField("random", rt.Value{})
	maths.SetField("randomseed", rt.Value{})
	globals.Clear()
	state.StringMeta = nil
}

// Call calls a function. Globals that it assigns are forgotten when it returns.
func (l *Lab) Call(fn rt.Value, args ...rt.Value) ([]rt.Value, error) {
	// A run that a name's value starts within another shares its limit, so that the outer one stays bounded.
	if l.depth++; l.depth == 1 {
		l.machine.Host().SetBudget(stepsPerRun)
	}
	results, err := l.machine.Call(fn, args...)
	if l.depth--; l.depth > 0 || l.loading != nil {
		return results, err
	}
	l.machine.State().GlobalTable.Clear()
	if slices.ContainsFunc(l.changeable, func(v *parse.Variable) bool { _, isSet := l.machine.Local(v); return isSet }) {
		l.machine.ClearLocals()
		return nil, ErrUnknown
	}
	return results, err
}

// Index returns object[key], with metamethods, or nil if that fails.
func (l *Lab) Index(object, key rt.Value) rt.Value {
	results, _ := l.Call(rt.Func(func([]rt.Value) ([]rt.Value, error) {
		value, err := l.machine.Index(object, key)
		return []rt.Value{value}, err
	}))
	if len(results) == 0 {
		return rt.Value{}
	}
	return results[0]
}

// Stop gives up the run. It is for a function of Go's that the run has called, and does not return.
func (l *Lab) Stop() { l.machine.Stop(ErrUnknown) }

// Function returns one of the program's functions, without running what is around it.
func (l *Lab) Function(fn *parse.Function) rt.Value {
	value, _ := l.Value(analyze.Ref{File: l.program.FileOf(fn), Expr: fn})
	return value
}

// Source returns the code of a function that is written in Lua, or nil.
func (l *Lab) Source(fn rt.Value) *parse.Function {
	_, source := l.machine.Definition(fn)
	return source
}

func (l *Lab) unbound(file *parse.File, name *parse.Name) rt.Value {
	if l.program.FileOf(file.Main) == nil {
		return rt.Value{} // the engine's Lua has globals of its own
	}
	ref := l.program.Resolve(file, name)
	if ref == (analyze.Ref{}) && name.Var != nil {
		// Libraries swap a constructor for a faster one where the host allows, to the same effect.
		if fn, ok := name.Var.Init.(*parse.Function); ok {
			return l.Function(fn)
		}
	}
	if l.loading != nil && name.Var == nil && ref.Decl == nil && (l.loading.isBusy || ref.Expr == nil) {
		return rt.Value{} // a global that nothing has set yet
	}
	isNeverSet := name.Var == nil && ref.Decl == nil && len(l.program.GlobalWrites(name.Name)) == 0
	if isNeverSet && l.program.UseOf(file, name) == analyze.Tested {
		return rt.Value{} // a switch such as DEBUG, which is off
	}
	value, known := l.Value(ref)
	if !known {
		l.Stop()
	}
	if name.Var != nil && name.Var.Writes == 0 {
		l.machine.SetLocal(name.Var, value)
	}
	return value
}

// Value returns the one value that the program gives to something.
func (l *Lab) Value(ref analyze.Ref) (rt.Value, bool) {
	value, known := l.values[ref]
	if !known {
		if value, known = l.compute(ref); known {
			l.values[ref] = value
		}
	}
	return value, known
}

func (l *Lab) compute(ref analyze.Ref) (rt.Value, bool) {
	const deepest = 16 // of constants that are defined by one another
	switch e := ref.Expr.(type) {
	case nil:
		return l.declared(ref)
	case *parse.Function:
		l.prepare(e)
		return l.machine.Function(ref.File, e), true
	case *parse.Table:
		return l.standIn(ref).Value(), true
	}
	if l.depth > deepest {
		return rt.Value{}, false
	}
	l.prepare(ref.Expr)
	results, err := l.Call(l.machine.Expression(ref.File, ref.Expr))
	if err != nil || len(results) == 0 {
		return rt.Value{}, false
	}
	if table := results[0].Table(); table != nil {
		table.Freeze()
	}
	return results[0], true
}

// prepare gets code ready to run. It notes the outer locals that the code assigns to, and
// keeps it from building long strings, which a few steps could grow past any memory.
func (l *Lab) prepare(code parse.Node) {
	const longestString = 1 << 10
	limit := func(v rt.Value) rt.Value {
		if text, _ := v.Text(); len(text) > longestString {
			l.Stop()
		}
		return v
	}
	note := func(target parse.Expr) {
		name, ok := target.(*parse.Name)
		if ok && name.Var != nil && !code.Span().Contains(name.Var.Decl.Span()) && !slices.Contains(l.changeable, name.Var) {
			l.changeable = append(l.changeable, name.Var)
		}
	}
	parse.Walk(code, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Binary:
			if n.Op == parse.Concat {
				l.machine.Watch(n, limit)
			}
		case *parse.CompoundAssign:
			if note(n.Target); n.Op == parse.Concat {
				l.machine.Reach(n, l.Stop)
			}
		case *parse.Assign:
			for _, target := range n.Targets {
				note(target)
			}
		}
		return true
	})
}
