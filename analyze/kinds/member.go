package kinds

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func declared(decl *profile.Value, file *parse.File, e parse.Expr) Value {
	if decl == nil || decl.Unavailable || decl.Unconfirmed {
		return unknown
	}
	v := Value{Set: Declared(decl), Origin: analyze.Ref{File: file, Expr: e}}
	if _, isGlobal := e.(*parse.Name); v.Set.May(Function) && (isGlobal || decl.Class != nil) {
		v.Set |= Table // a class that can be called, or a test runner's assert
	} else if v.Set.Only(Table | Object | Nil) {
		v.Class = decl.Class
	}
	return v
}

func (f *Facts) field(file *parse.File, index *parse.Index) Value {
	program := f.program
	key, named := index.FieldName()
	if !named || index.Safe {
		return unknown
	}
	ref := program.Resolve(file, index)
	switch {
	case ref.Decl != nil:
		v := declared(ref.Decl, file, index)
		if ref.Path == "math.pi" {
			v.Set, v.Fractional = Float, true
		} else if ref.Decl.Func == nil && ref.Decl.Class == nil {
			v.Set |= Nil // it may be there only in some versions or on some side
		}
		return v
	case ref.Expr != nil && !program.FieldSetElsewhere(key):
		v := f.value(ref.File, ref.Expr)
		if v.Set.Only(Falsy) {
			return unknown // a placeholder, as in {target = false}, for code that is given the table
		}
		if _, inConstructor := program.Parent(ref.File, ref.Expr).(*parse.Table); !inConstructor {
			v.Set |= Nil // until it is assigned
		}
		return v
	case program.Profile.Field(key) != nil || len(program.FieldWrites(key)) > 0:
		return unknown
	}
	if member := f.value(file, index.Object).Class.Field(key); member != nil {
		v := declared(member, file, index)
		v.Set |= Nil
		return v
	}
	return unknown
}

// Callee returns what a call certainly calls: one of the script's functions
// that nothing replaces, or one of the host's. It looks into objects too.
func (f *Facts) Callee(file *parse.File, call *parse.Call) analyze.Ref {
	f.stepsLeft = mostSteps
	return f.callee(file, call)
}

func (f *Facts) callee(file *parse.File, call *parse.Call) analyze.Ref {
	program := f.program
	object, key := Receiver(call)
	callee := program.Callee(file, call)
	if callee == (analyze.Ref{}) && object != nil {
		callee = f.member(f.value(file, object), key)
	}
	function := callee.Function()
	if function == nil {
		return callee
	}
	isReplaced := false
	if name, ok := call.Callee.(*parse.Name); object != nil {
		isReplaced = len(program.FieldWrites(key)) > 1 && !f.isSoleDefinition(callee, key) || program.FieldSetElsewhere(key) && call.Method != nil
	} else if ok && name.Var == nil {
		isReplaced = !program.IsController() && program.DefinedElsewhere(name.Name)
	}
	// An empty function is a placeholder, or a declaration for an editor.
	if isReplaced || len(function.Body.Stmts) == 0 || program.IsDamaged(callee.File, function.Body.Span()) {
		return analyze.Ref{}
	}
	return callee
}

// isSoleDefinition reports whether every other assignment to a key is a function
// statement for another table, as each class has its own draw.
func (f *Facts) isSoleDefinition(callee analyze.Ref, key string) bool {
	writes := f.program.FieldWrites(key)
	if len(writes) > mostWrites {
		return false
	}
	for _, write := range writes {
		assign, ok := f.program.Parent(write.File, write.Target).(*parse.Assign)
		if write.Value != callee.Expr && (!ok || !assign.Declares || f.program.FunctionAround(write.File, assign).Parent != nil) {
			return false
		}
	}
	return true
}

// Receiver splits a.b() and a:b() into a and "b". For any other call, the object is nil.
func Receiver(call *parse.Call) (object parse.Expr, key string) {
	if call.Method != nil {
		return call.Callee, call.Method.Value
	}
	if index, ok := call.Callee.(*parse.Index); ok {
		if key, named := index.FieldName(); named {
			return index.Object, key
		}
	}
	return nil, ""
}

func (f *Facts) member(object Value, key string) analyze.Ref {
	program := f.program
	switch {
	case object.Class != nil && !program.ProjectAddsField(key):
		if decl := object.Class.Field(key); decl != nil {
			return analyze.Ref{Decl: decl, Path: object.Class.Name + "." + key}
		}
	case object.Set.Only(String):
		return program.Field(program.Global("string"), key)
	}
	if object.Own {
		if own := program.Field(object.Origin, key); own.Function() != nil {
			return own
		}
	}
	// A subclass may override what an object inherits.
	if inherited := program.Field(object.Prototype, key); inherited.Function() != nil && len(program.FieldWrites(key)) <= 1 && !program.FieldSetElsewhere(key) {
		return inherited
	}
	return analyze.Ref{}
}
