package flow

import (
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Value is one operation in one calling context.
type Value struct {
	Op      Op
	isConst bool
	Slot    int16 // which parameter or result
	ID      int32 // its place in Graph.Values

	Args []*Value
	// Held lists what the program may have put in a State, Carried, Field or
	// Index, earlier or later in its text.
	Held []*Value
	// Uses lists the values that have this one among their Args or Held, or as
	// an entry. Passing it to a function that is run in place is no use.
	// Nil, Bool and String values are shared by all their places, and list none.
	Uses []*Value

	Name  string     // see Op
	Node  parse.Node // where it is computed or first read, in Frame.File
	Frame *Frame
	Guard *Guard // the conditions under which it is computed

	// Decl is what the profile or an annotation declares about it, or nil.
	Decl *profile.Value
	// Call is the call of the engine or of an unknown function that gives it.
	// An operator on an engine's class has one too.
	Call *Call
	// Bindings lists the variables, fields and parameters that it was assigned to.
	Bindings *Binding
	// ResultOf is the outermost call run in place that computed and returned it.
	ResultOf *Call

	num    float64
	hash   uint64
	object *object
}

// A Binding is an item in a list of the names given to a value, the earliest first.
type Binding struct {
	Name  string
	Node  parse.Node // the target of the assignment, the key, or the parameter
	Frame *Frame
	Next  *Binding
}

// A Frame is one run of a function.
type Frame struct {
	File   *parse.File
	Func   *parse.Function
	Call   *Call    // what started it; nil for a root or a file's main chunk
	Root   *Frame   // the frame that it is called from in the end, perhaps itself
	Params []*Value // one for each of Func.Params
	// Results merge all of its return statements.
	Results []*Value
	Depth   int // 0 for a root
	// A root that is handed to the engine, as in hook.Add("Think", f), has that call here.
	PassedTo *Call
	// Key is the name under which the function was stored, such as "on_step".
	Key string

	locals    []cell
	survey    *survey
	outer     *Frame // the frame that made the closure
	varargs   list
	signature *profile.Signature // how the engine calls a root
}

// A Call is one call, in one calling context.
type Call struct {
	Node  parse.Node // a *parse.Call, or the operator of a metamethod
	Frame *Frame     // the caller
	Guard *Guard
	// Name is the last word of the callee, like "set_yaw". Aliases of the engine's functions are resolved.
	Name   string
	Callee *Value
	Args   []*Value // the receiver of a method first
	// Results holds those that the caller takes, and at least one.
	Results []*Value

	// Signature is the engine's declaration, or nil.
	Signature *profile.Signature
	// Func and File give the Lua function that is called, if it is known.
	Func *parse.Function
	File *parse.File
	// Inner is its frame, unless a budget or recursion kept it from running in place.
	Inner *Frame
}

// A Guard is an item in a list of conditions, the innermost first. The list
// includes those of the callers, and those that an early return rules out.
type Guard struct {
	Cond  *Value
	Holds bool // whether Cond is true or false here
	Outer *Guard
}

// An Entry is a field of a table constructor. Position n has the key "n".
type Entry struct {
	Key   string
	Value *Value
	Node  parse.Node // the value's expression
}

// Const returns the number that v always is. A constant keeps its Op and Args.
func (v *Value) Const() (float64, bool) { return v.num, v.isConst }

// IsConst reports whether v is always the same number.
func (v *Value) IsConst() bool { return v.isConst }

// Key is equal for values that are the same computation on the same inputs.
func (v *Value) Key() uint64 { return v.hash }

// Same reports whether a and b are the same computation on the same inputs.
func Same(a, b *Value) bool { return a.hash == b.hash }

// File returns the file that holds v.Node.
func (v *Value) File() *parse.File { return v.Frame.File }

// Class returns the engine's class of v, or nil.
func (v *Value) Class() *profile.Class {
	if v.Decl == nil {
		return nil
	}
	return v.Decl.Class
}

// Entries returns the fields that a Table was constructed with.
func (v *Value) Entries() []Entry {
	if v.Op != Table {
		return nil
	}
	return v.object.entries
}

// Items returns the first few values that were stored in v under computed keys, or appended to it.
func (v *Value) Items() []*Value {
	if v.object == nil {
		return nil
	}
	return v.object.items
}

// Field returns what was last put in v[key], by an assignment or a constructor, or nil.
func (v *Value) Field(key string) *Value {
	if c := v.object.find(key); c != nil && c.last != nil {
		return c.last
	}
	return constructorArgument(v, key)
}

// Func returns the code of a Function, which lies in v.File(), or nil.
func (v *Value) Func() *parse.Function {
	if v.Op != Function {
		return nil
	}
	return v.Node.(*parse.Function)
}

// Names returns the names that v is read from or assigned to, the earliest first.
func (v *Value) Names() []string {
	var names []string
	if v.IsNamed() {
		names = append(names, v.Name)
	}
	for b := v.Bindings; b != nil; b = b.Next {
		names = append(names, b.Name)
	}
	return names
}

// IsNamed reports whether v.Name is that of the variable or field that v is read from.
func (v *Value) IsNamed() bool { return Global <= v.Op && v.Op <= Looped && v.Name != "" }

// IsKnownByName reports whether the engine's facts about v rest on the name of a field or a method, of an object whose class is not known.
func (v *Value) IsKnownByName() bool {
	for (v.Decl != nil || v.Call != nil && v.Call.Signature != nil) && (v.Op == Field || v.Op == Store || v.Op == Changed || v.Op == Result && v.Call.Callee.Op == Field) {
		if v.Op == Result || v.Op == Changed && v.Call.Callee.Op == Field {
			v = v.Call.Callee
		}
		if v.Args[0].Decl.Field(v.Name) == nil {
			return true
		}
		v = v.Args[0]
	}
	return false
}

// ArgNode returns the expression written for v.Args[i], or v.Node if it has none.
func (v *Value) ArgNode(i int) parse.Node {
	switch n := v.Node.(type) {
	case *parse.Binary:
		if len(v.Args) == 2 {
			return [...]parse.Expr{n.Left, n.Right}[i]
		}
	case *parse.CompoundAssign:
		if v.Op != Store && len(v.Args) == 2 {
			return [...]parse.Expr{n.Target, n.Value}[i]
		}
	case *parse.Unary:
		return n.Operand
	case *parse.Call:
		if v.Call != nil {
			return v.Call.ArgNode(v.argIndex(i))
		}
	}
	return v.Node
}

// ArgDecl returns the engine's declaration of the parameter that takes v.Args[i], or nil.
func (v *Value) ArgDecl(i int) *profile.Value {
	if v.Call == nil {
		return nil
	}
	return v.Call.Signature.Param(v.argIndex(i))
}

// argIndex returns which argument of v.Call is v.Args[i].
func (v *Value) argIndex(i int) int {
	if v.Op == Result || v.Op == Changed {
		return i
	}
	for n, arg := range v.Call.Args {
		if arg == v.Args[i] {
			return n
		}
	}
	return i
}

// ArgNode returns the expression written for c.Args[i]. The last one may give several.
func (c *Call) ArgNode(i int) parse.Node {
	call, ok := c.Node.(*parse.Call)
	if !ok {
		return c.Node
	}
	if call.Method != nil {
		if i == 0 {
			return call.Callee
		}
		i--
	}
	if len(call.Args) == 0 {
		return call
	}
	return call.Args[min(i, len(call.Args)-1)]
}

// Caller returns the frame that called f, or nil.
func (f *Frame) Caller() *Frame {
	if f.Call == nil {
		return nil
	}
	return f.Call.Frame
}

// Within reports whether f is outer, or is called from it directly or not.
func (f *Frame) Within(outer *Frame) bool {
	for f != nil && f.Depth > outer.Depth {
		f = f.Caller()
	}
	return f == outer
}
