package usage

import (
	"math/bits"
	"regexp"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// modelled names the classes whose maths is compiled along with a script. Where a
// method leaves a choice between the first two, the first is taken.
var modelled = []struct {
	profile     string
	classes     []string
	preferFirst bool
}{
	{"lovr", []string{"vector", "quaternion"}, false},
	{"nanos", []string{"Rotator", "Quat", "Vector", "Vector2D"}, true},
	{"locust", []string{"Quat"}, false},
}

// An Engine knows what the maths of a program's engine takes and gives.
type Engine struct {
	program     *analyze.Program
	classes     []*profile.Class
	preferFirst bool
}

// A classSet has a bit for each of an Engine's classes.
type classSet uint8

// EngineOf returns nil if the program's engine has no maths to compile.
func EngineOf(program *analyze.Program) *Engine {
	for _, engine := range modelled {
		if program.Profile.Includes(engine.profile) {
			e := &Engine{program: program, preferFirst: engine.preferFirst}
			for _, name := range engine.classes {
				e.classes = append(e.classes, program.Profile.Class(name))
			}
			return e
		}
	}
	return nil
}

// IsImplied reports whether the entry works on the engine's values, perhaps without naming their class.
func (e *Engine) IsImplied() bool {
	if e == nil {
		return false
	}
	entry := e.program.Entry
	return slices.ContainsFunc(e.program.Calls(entry), func(call *parse.Call) bool {
		return call.Method != nil && e.withMethod(call.Method.Value) != 0
	}) || slices.ContainsFunc(entry.Functions, func(fn *parse.Function) bool {
		return slices.ContainsFunc(fn.Params, func(param *parse.Name) bool { return e.annotated(entry, param) != 0 })
	})
}

func (e *Engine) where(test func(*profile.Class) bool) (set classSet) {
	for i := 0; e != nil && i < len(e.classes); i++ {
		if class := e.classes[i]; class != nil && test(class) {
			set |= 1 << i
		}
	}
	return set
}

// declared returns the class of a value that can be nothing else.
func (e *Engine) declared(v *profile.Value) classSet {
	return e.where(func(class *profile.Class) bool { return v != nil && v.Class.Is(class.Name) && len(v.Types) <= 1 })
}

func (e *Engine) annotated(file *parse.File, param *parse.Name) classSet {
	if annotation := e.program.Annotations(file).Of(param); annotation != nil {
		return e.declared(annotation.Value)
	}
	return 0
}

// withMethod returns the classes that have a method, unless the program has one of that name elsewhere.
func (e *Engine) withMethod(name string) classSet {
	set := e.where(func(class *profile.Class) bool { return class.Field(name) != nil && class.Field(name).Func != nil })
	for _, write := range e.program.FieldWrites(name) {
		owner := e.program.Resolve(write.File, write.Target.(*parse.Index).Object).Path
		extended := e.where(func(class *profile.Class) bool { return class.Name == owner })
		if extended == 0 {
			return 0
		}
		set |= extended
	}
	return set
}

// classOf returns the one class that a value is taken to have, or nil.
func (e *Engine) classOf(d demand) *profile.Class {
	if e == nil || d.has(asNumber|asString|ordered|asSequence|keyed|clashes) || !d.any(func(v *value) bool { return v.classes != 0 }) {
		return nil
	}
	names := d.names(func(v *value) []string { return v.names })
	set := e.where(func(class *profile.Class) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return class.Field(name) == nil })
	})
	for _, v := range d.values {
		if v.classes != 0 {
			set &= v.classes
		}
	}
	if bits.OnesCount8(uint8(set)) == 1 || set == 0b11 && e.preferFirst {
		return e.classes[bits.TrailingZeros8(uint8(set))]
	}
	return nil
}

func (e *Engine) shapeOf(class *profile.Class) *Shape {
	s := &Shape{Kind: Table, Class: class.Name, OfEngine: true}
	if class.Field("__index") != nil {
		s.Metatable = class.Name
	}
	for _, component := range class.Components() {
		s.Fields = append(s.Fields, Field{component.Name, &Shape{Kind: Number}})
	}
	return s
}

// narrow notes that v has one of some classes, and so have the operands that it takes its class from.
func (v *value) narrow(set classSet) {
	for ; v != nil && !v.isLiteral && set != 0 && (v.classes == 0 || v.classes&^set != 0); v = v.like[0] {
		if v.classes == 0 {
			v.classes = set
		} else if v.classes&set == 0 {
			v.use(clashes)
			return
		}
		v.classes &= set
		v.like[1].narrow(set)
	}
}

// instance returns a value of a declared class, or nil for any other declaration.
func (w *walker) instance(decl *profile.Value) *value {
	if set := w.engine.declared(decl); set != 0 {
		return &value{classes: set}
	}
	return nil
}

// declaration returns what the profile says about an expression, or nil.
func (w *walker) declaration(e parse.Expr) *profile.Value {
	if !w.isKnown(w.file) {
		return nil
	}
	return w.Facts.Resolve(w.file, e).Decl
}

// engineCall gives arguments the types that a function of the engine declares.
func (w *walker) engineCall(call *parse.Call, receiver *value, args []*value) (result *value, ok bool) {
	if w.engine == nil || !w.isKnown(w.file) {
		return nil, false
	}
	decl := w.declaration(call.Callee)
	if call.Method != nil {
		owners := w.engine.withMethod(call.Method.Value)
		if owners == 0 || receiver == nil {
			return nil, false
		}
		receiver.narrow(owners)
		if owners&receiver.classes != 0 {
			owners &= receiver.classes
		}
		decl, args = w.engine.classes[bits.TrailingZeros8(uint8(owners))].Field(call.Method.Value), append([]*value{receiver}, args...)
		if decl == nil {
			return nil, true // a method that the script has added
		}
	} else if path := w.engine.program.Resolve(w.file, call.Callee).Path; decl == nil || !w.engine.isMaths(path) {
		return nil, false
	}
	if decl.Func == nil {
		return nil, false
	}
	return w.passDeclared(decl.Func.Signatures, args, call.Method != nil), true
}

var engineMaths = regexp.MustCompile(`^(vector|quaternion|Vector|Vector2D|Quat|Rotator|NanosMath|(locust\.control\.)?controlMath)(\.|$)`)

func (e *Engine) isMaths(path string) bool { return engineMaths.MatchString(path) }

// passDeclared uses the first signature that has room for the arguments.
func (w *walker) passDeclared(signatures []*profile.Signature, args []*value, hasReceiver bool) *value {
	signature := signatures[max(0, slices.IndexFunc(signatures, func(s *profile.Signature) bool {
		fewest, most := s.Arity()
		return len(args) >= fewest && (len(args) <= most || most < 0)
	}))]
	for i, arg := range args {
		switch param := signature.Param(i); {
		case i == 0 && hasReceiver:
		case w.engine.declared(param) != 0:
			arg.narrow(w.engine.declared(param))
		case param != nil && param.Class == nil && len(param.Types) > 0 && param.Accepts(profile.Arg{Type: "number"}):
			arg.use(asNumber | mixed)
		case param.Is("string"):
			arg.use(asString)
		case param.Is("boolean"):
			arg.use(tested)
		default:
			arg.use(unknown)
		}
	}
	return w.instance(signature.Result(0))
}

// Only a name can tell a quaternion from a number before a vector, or from a vector after a quaternion.
var quaternionName = regexp.MustCompile(`(?i)^q\d?$|quat|^rot|rotation|orient`)

// engineOperator relates the classes of an operator's operands and of its result.
func (w *walker) engineOperator(e *parse.Binary, left, right, result *value) {
	if w.engine == nil || !e.Op.IsArithmetic() {
		return
	}
	if e.Op == parse.Add || e.Op == parse.Sub {
		result.like = [2]*value{left, right}
		result.narrow(left.classSet() | right.classSet())
		return
	}
	if e.Op == parse.Mul {
		if w.isQuaternionProduct(e, left, right) {
			result.classes = right.classSet()
			return
		}
		// The vector is taken to come first, as in velocity * dt.
		if left == nil || left.uses&asNumber != 0 || left.classes == 0 && right.classSet() != 0 {
			left = right
		}
	}
	result.classes, result.like = left.classSet(), [2]*value{left}
}

// isQuaternionProduct handles a product in which a quaternion acts on something.
func (w *walker) isQuaternionProduct(e *parse.Binary, left, right *value) bool {
	quaternion := w.engine.where(func(class *profile.Class) bool { return class.Name == "quaternion" })
	isNamedSo := func(e parse.Expr) bool { return quaternionName.MatchString(parse.DottedName(e)) }
	if quaternion == 0 {
		return false
	}
	if left.classSet() == 0 && (right.classSet() == quaternion || right.classSet() != 0 && isNamedSo(e.Left)) {
		left.narrow(quaternion)
	}
	if left.classSet() != quaternion {
		return false
	}
	if right.classSet() == 0 && isNamedSo(e.Right) {
		right.narrow(quaternion)
	} else if right.classSet() == 0 {
		right.narrow(w.engine.where(func(class *profile.Class) bool { return class.Name == "vector" }))
	}
	return true
}

func (v *value) classSet() classSet {
	if v == nil {
		return 0
	}
	return v.classes
}
