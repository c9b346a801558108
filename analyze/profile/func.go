package profile

import "slices"

// An Op names what a function computes, so that an analysis treats every engine's clamp alike.
type Op string

// ops lists each Op with its operands. On vectors, an Op of numbers works per component.
var ops = map[Op]string{
	"sin": "angle", "cos": "angle", "tan": "angle",
	"asin": "x", "acos": "x", "atan": "x", "atan2": "y, x",
	"rad": "angle", "deg": "angle",
	"sqrt": "x", "abs": "x", "sign": "x", "floor": "x", "ceil": "x", "round": "x", "exp": "x", "log": "x",
	"pow": "x, y", "fmod": "x, y", "min": "x...", "max": "x...",
	"clamp": "x, lo, hi", "mid": "a, b, c", // mid is a clamp whose operands come in any order
	"random":      "lo, hi", // Lua's: a whole number if it has bounds
	"randomfloat": "lo, hi",
	"lerp":        "from, to, t",
	"lerpangle":   "from, to, t", // the short way round; slerp too
	"approach":    "from, to, step", "approachangle": "from, to, step",
	"wrap":       "angle", // into the result's range
	"difference": "a, b",  // a - b, the short way round
	"add":        "a, b", "sub": "a, b", "mul": "a, b", "div": "a, b", "neg": "a",
	"dot": "a, b", "cross": "a, b", "length": "v", "length2": "v", "distance": "a, b",
	"normalize":       "v",           // zero stays zero
	"unsafenormalize": "v",           // zero gives NaN
	"apply":           "v, function", // to each component
	"construct":       "components...", "unpack": "v", "copy": "v",
	"compose": "a, b", "inverse": "rotation", "rotate": "rotation, v", "unrotate": "rotation, v",
	"look":     "direction",       // the rotation that aims along it
	"arc":      "from, to",        // the shortest rotation from one direction to another
	"view":     "eye, target, up", // the view matrix of a camera that looks along -Z
	"velocity": "amount",          // sets one, in units a second
	"impulse":  "amount",          // adds to a velocity at once
	"tween":    "to",              // animates a property in a straight line
	"wait":     "time",            // resumes on a later frame
}

var impureOps = []Op{"random", "randomfloat", "tween", "impulse", "velocity", "wait"}

// A Func is a function with its overloads.
type Func struct {
	Signatures []*Signature
	// byName is set for a method that was found by its name alone, whose receiver may be none of the host's.
	byName bool
}

// A Signature is one way to call a function. A method's first parameter is named "self".
type Signature struct {
	Params   []*Value
	Variadic bool // the last parameter repeats, from zero times
	Results  []*Value
	Void     bool // known to return nothing; with neither this nor Results, the results are unknown

	Op      Op
	Flipped bool // the Y axis is flipped: its sine is -sin, and its atan2 takes -y
	Pure    bool // changes nothing, so a call whose result is dropped does nothing
	InPlace bool // changes its first argument

	// OnlyIn names the one callback in which the host allows the call, if there is such a rule.
	OnlyIn string

	// Fills says that a missing argument takes the value of the first.
	Fills bool
	// Bug describes a fault in the engine's own implementation.
	Bug string

	operands []int
	exact    bool
	// loose is set where the host takes more forms than are listed, in a class that is otherwise exact.
	loose bool
	// common is set for a method whose name other objects are likely to have too, such as add.
	common bool
}

// Param returns the parameter that takes argument i, counted from 0, or nil. s may be nil.
func (s *Signature) Param(i int) *Value {
	switch {
	case s == nil || i < 0:
		return nil
	case i < len(s.Params):
		return s.Params[i]
	case s.Variadic:
		return s.Params[len(s.Params)-1]
	}
	return nil
}

// Result returns result i, counted from 0, or nil. s may be nil.
func (s *Signature) Result(i int) *Value {
	if s == nil || i >= len(s.Results) {
		return nil
	}
	return s.Results[i]
}

// Operand returns which argument holds operand n of the Op: a lerp's t is Operand(2) in any engine.
func (s *Signature) Operand(n int) int {
	if n < len(s.operands) {
		return s.operands[n]
	}
	return n
}

// IsMethod reports whether the first parameter is the receiver.
func (s *Signature) IsMethod() bool { return len(s.Params) > 0 && s.Params[0].Name == "self" }

// Arity returns the fewest and the most arguments that s takes; most is -1 if there is no limit.
func (s *Signature) Arity() (fewest, most int) {
	fewest, most = len(s.Params), len(s.Params)
	if s.Variadic {
		fewest, most = fewest-1, -1
	}
	for fewest > 0 && s.Params[fewest-1].Optional {
		fewest--
	}
	return fewest, most
}

// Arity returns the fewest and the most arguments of any overload; most is -1 if there is no limit.
func (f *Func) Arity() (fewest, most int) {
	fewest, most = f.Signatures[0].Arity()
	for _, s := range f.Signatures[1:] {
		lo, hi := s.Arity()
		fewest = min(fewest, lo)
		if most >= 0 && (hi < 0 || hi > most) {
			most = hi
		}
	}
	return fewest, most
}

// Exact reports whether every overload is listed as the host has it, so that a call which fits none is a mistake.
func (f *Func) Exact() bool {
	return f != nil && !f.byName && !slices.ContainsFunc(f.Signatures, func(s *Signature) bool { return !s.exact || s.loose })
}

// Misfit returns the first argument at which no overload is left that could take the call, and a parameter that
// belongs there. It returns -1 if there is none. The number of arguments is not judged.
func (f *Func) Misfit(args []Arg) (index int, want *Value) {
	index = -1
	for _, s := range f.Signatures {
		refused := s.firstRefused(args)
		if refused < 0 {
			return -1, nil
		}
		if refused > index {
			index, want = refused, s.Param(refused)
		}
	}
	return index, want
}

func (s *Signature) firstRefused(args []Arg) int {
	for i, arg := range args {
		if param := s.Param(i); param != nil && param.Refuses(arg) {
			return i
		}
	}
	return -1
}

// Fits reports whether s takes these arguments, by their number and types.
func (s *Signature) Fits(args []Arg) bool {
	fewest, most := s.Arity()
	count := len(args)
	if count > 0 && args[count-1].Open {
		count, fewest = count-1, 0
	}
	return count >= fewest && (most < 0 || count <= most) && s.takesTypes(args)
}

func (s *Signature) takesTypes(args []Arg) bool {
	for i, arg := range args {
		if param := s.Param(i); param != nil && !param.Accepts(arg) {
			return false
		}
	}
	return true
}

// Resolve returns what holds for a call with these arguments, the receiver of a method first.
// Where several overloads fit, it keeps the facts that they agree on. It is nil only if f is.
func (f *Func) Resolve(args []Arg) *Signature {
	if f == nil {
		return nil
	}
	if len(f.Signatures) == 1 {
		return f.Signatures[0]
	}
	var buffer [8]*Signature
	fitting := filter(buffer[:0], f.Signatures, args, (*Signature).Fits)
	if len(fitting) == 0 {
		fitting = filter(fitting, f.Signatures, args, (*Signature).takesTypes)
	}
	if len(fitting) == 0 {
		fitting = f.Signatures
	}
	var chosenBuffer [4]*Signature
	if chosen := filter(chosenBuffer[:0], fitting, args, (*Signature).isChosenBy); len(chosen) > 0 {
		fitting = chosen
	}
	return mergeSignatures(fitting)
}

// isChosenBy reports whether a constant string selects s, as "euler.z" does for a call that sets any property.
func (s *Signature) isChosenBy(args []Arg) bool {
	for i, arg := range args {
		if param := s.Param(i); param != nil && arg.Text != "" && slices.Contains(param.Choices, arg.Text) {
			return s.takesTypes(args)
		}
	}
	return false
}

func filter(into, from []*Signature, args []Arg, keep func(*Signature, []Arg) bool) []*Signature {
	for _, s := range from {
		if keep(s, args) {
			into = append(into, s)
		}
	}
	return into
}

func mergeSignatures(all []*Signature) *Signature {
	if len(all) == 1 {
		return all[0]
	}
	merged := *all[0]
	merged.Params, merged.Results = slices.Clone(merged.Params), slices.Clone(merged.Results)
	for _, s := range all[1:] {
		for i, param := range s.Params {
			if i < len(merged.Params) {
				merged.Params[i] = mergeParams(merged.Params[i], param)
			} else {
				merged.Params = append(merged.Params, param)
			}
		}
		merged.Results = merged.Results[:min(len(merged.Results), len(s.Results))]
		for i, result := range merged.Results {
			merged.Results[i] = mergeValues(result, s.Results[i])
		}
		if merged.Op != s.Op || !slices.Equal(merged.operands, s.operands) {
			merged.Op, merged.operands = "", nil
		}
		merged.Variadic = merged.Variadic || s.Variadic
		merged.Void = merged.Void && s.Void
		merged.Pure = merged.Pure && s.Pure
		merged.InPlace = merged.InPlace && s.InPlace
		merged.Fills = merged.Fills && s.Fills
		merged.Bug = agreed(merged.Bug, s.Bug)
		merged.OnlyIn = agreed(merged.OnlyIn, s.OnlyIn)
	}
	return &merged
}

// mergeParams differs from mergeValues where the argument's type will settle which overload applies:
// "an angle or a quaternion" is an angle if it is a number, and a quaternion if it is a table.
func mergeParams(a, b *Value) *Value {
	merged := mergeValues(a, b)
	number, table := Arg{Type: "number"}, Arg{Type: "table"}
	if a.Accepts(number) != b.Accepts(number) {
		numeric := a
		if b.Accepts(number) {
			numeric = b
		}
		frame := merged.Frame
		if !numeric.Accepts(table) && numeric.Frame == "" {
			frame = Frame(max(a.Frame, b.Frame))
		}
		merged.Facts = numeric.Facts
		merged.Frame = frame
	}
	if !a.Accepts(table) {
		merged.Class = b.Class
	} else if !b.Accepts(table) {
		merged.Class = a.Class
	}
	return merged
}

func mergeValues(a, b *Value) *Value {
	merged := &Value{
		Name:     a.Name,
		Keys:     a.Keys,
		Optional: a.Optional || b.Optional,
		Float:    a.Float && b.Float,
		Class:    commonClass(a.Class, b.Class),
		Elem:     agreed(a.Elem, b.Elem),
		Func:     agreed(a.Func, b.Func),
		Facts:    mergeFacts(a.Facts, b.Facts),
	}
	if a.Choices != nil && b.Choices != nil {
		merged.Choices = slices.Concat(a.Choices, b.Choices)
	}
	if len(a.Types) > 0 && len(b.Types) > 0 {
		merged.Types = slices.Clone(a.Types)
		for _, typ := range b.Types {
			if !merged.mayBe(typ) {
				merged.Types = append(merged.Types, typ)
			}
		}
	}
	return merged
}

func commonClass(a, b *Class) *Class {
	for ; a != nil; a = a.Parent {
		for c := b; c != nil; c = c.Parent {
			if a == c {
				return a
			}
		}
	}
	return nil
}

func mergeFacts(a, b Facts) Facts {
	if a.PerSecond != b.PerSecond {
		a.Unit = 0
	}
	if a.Slot != b.Slot {
		a.Layout = ""
	}
	return Facts{
		Unit:        agreed(a.Unit, b.Unit),
		PerSecond:   a.PerSecond && b.PerSecond,
		Range:       agreed(a.Range, b.Range),
		Sense:       agreed(a.Sense, b.Sense),
		Axis:        agreed(a.Axis, b.Axis),
		Role:        agreed(a.Role, b.Role),
		Zero:        agreed(a.Zero, b.Zero),
		Frame:       agreed(a.Frame, b.Frame),
		Layout:      agreed(a.Layout, b.Layout),
		Slot:        agreed(a.Slot, b.Slot),
		Normalized:  a.Normalized && b.Normalized,
		Point:       a.Point && b.Point,
		Camera:      a.Camera && b.Camera,
		Time:        agreed(a.Time, b.Time),
		Unconfirmed: a.Unconfirmed || b.Unconfirmed,
	}
}

// agreed returns a if b is the same, and otherwise the zero value, which means unknown.
func agreed[T comparable](a, b T) T {
	if a != b {
		var unknown T
		return unknown
	}
	return a
}
