package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "rotation-misuse",
		Group:      groupOrientation,
		Severities: []Severity{Error, Warning, Hint},
		Summary:    "A vector or a rotation that is used against the rules of its class",
		Explanation: "Engines differ on what their maths objects allow. This rule reports:\n\n" +
			"- a product that the class does not define, such as `vector * quaternion`;\n" +
			"- a write to a component of an immutable value;\n" +
			"- a use of the nothing that an in-place method such as `Normalize()` returns;\n" +
			"- a dropped result of a method such as `GetNormalized()`, which changes nothing;\n" +
			"- one object that a loop changes in place and stores in every item of a list;\n" +
			"- a slerp of the script's own that goes the long way round for q and -q;\n" +
			"- `==` on a class that compares by identity;\n" +
			"- a constructor that fills missing arguments from the first: `Quat()` is not the identity, and `Rotator(10, 20)` has a roll of 10.",
		Quiet:   "It leaves alone a script's own classes, whose methods may return self.",
		Profile: "nanos",
		Bad:     "function Turn(actor, by)\n  actor:SetRotation((actor:GetRotation() + by):Normalize())\nend\n",
		Good:    "function Turn(actor, by)\n  actor:SetRotation((actor:GetRotation() + by):GetNormalized())\nend\n",
		check:   checkRotationMisuse,
	})
}

func checkRotationMisuse(p *pass) {
	for v := range orient.Of(p.program).EngineOperations(flow.Mul, flow.Store, flow.Equal, flow.NotEqual) {
		switch v.Op {
		case flow.Mul:
			reportUndefinedProduct(p, v)
		case flow.Store:
			reportImmutableWrite(p, v)
		case flow.Equal, flow.NotEqual:
			reportIdentityComparison(p, v)
		}
	}
	for _, alias := range orient.Of(p.program).Aliases() {
		p.report(Finding{
			Place: atSite(alias.Store), Severity: Warning,
			Message: "every round stores the same object, so all the items end up with the last value",
			Notes:   []Note{noteAtSite(alias.Made, "it is made once, here"), noteAtSite(alias.Change, "this changes it in place, and returns it")},
			Help:    "store a copy",
		})
	}
	for _, helper := range orient.Of(p.program).FlawedRotations(p.homeFiles, probe.LongWay) {
		finding := flawFinding(p, helper)
		if !helper.IsEven {
			finding.Severity = Hint // a plain lerp often leaves the sign to its caller
		}
		p.report(finding)
	}
	for _, c := range flow.Of(p.program).Calls {
		if call, ok := c.Node.(*parse.Call); ok {
			reportInPlaceResult(p, c, call)
			reportDroppedResult(p, c, call)
			reportFilledArguments(p, c, call)
		}
	}
}

func classNote(class *profile.Class, from *flow.Value) Note {
	return note(from.File(), from.Node, "%s is a %s", excerpt(from.File(), from.Node), class.Name)
}

func reportUndefinedProduct(p *pass, v *flow.Value) {
	left, leftFrom := orient.ClassOf(v.Args[0])
	if left == nil {
		return
	}
	right, rightFrom := orient.ClassOf(v.Args[1])
	if right == nil || right.Kind == profile.Matrix && orient.MayBePose(v.Args[0]) || left.Kind == right.Kind || left.Operator("mul") == nil || p.program.ProjectAddsField("__mul") && !left.Immutable ||
		multiplies(left, right) {
		return
	}
	finding := Finding{
		Place: at(v.File(), v.Node), Severity: Error,
		Message: fmt.Sprintf("a %s times a %s does not rotate anything", left.Name, right.Name),
		Notes:   []Note{classNote(left, leftFrom), classNote(right, rightFrom)},
		Help:    "turn the vector with the rotation's own method",
	}
	if multiplies(right, left) {
		finding.Help = "put the " + right.Name + " on the left"
		if _, isChain := v.ArgNode(0).(*parse.Binary); !isChain {
			if _, ok := v.Node.(*parse.Binary); ok {
				finding.Fix = exchange("exchange the operands", v.File(), v.ArgNode(0), v.ArgNode(1))
			}
		}
	}
	p.report(finding)
}

func multiplies(left, right *profile.Class) bool {
	operator := left.Operator("mul")
	return operator != nil && slices.ContainsFunc(operator.Signatures, func(s *profile.Signature) bool {
		return s.Param(1) == nil || s.Param(1).Accepts(profile.Arg{Class: right})
	})
}

func reportImmutableWrite(p *pass, store *flow.Value) {
	class, from := orient.ClassOf(store.Args[0])
	if class == nil || !class.Immutable || !slices.Contains(class.Components(), class.Field(store.Name)) {
		return
	}
	if p.program.DefinedElsewhere(class.Name) {
		return // the project has a class of that name
	}
	finding := Finding{
		Place: at(store.File(), store.Node), Severity: Error,
		Message: fmt.Sprintf("a %s is immutable, so its %s cannot be assigned", class.Name, store.Name),
		Notes:   []Note{classNote(class, from)},
		Help:    "make a new " + class.Name + " with the change",
	}
	// A class that compares by identity is a plain table, so the write goes through, to all who share the value.
	if isConstant := from.Op == flow.Field && from.Args[0].Op == flow.Global; class.ByIdentity && isConstant {
		finding.Message = fmt.Sprintf("this changes %s for the whole program", excerpt(from.File(), from.Node))
	} else if class.ByIdentity && class.Kind == profile.Vector {
		finding.Severity = Hint
	} else if class.ByIdentity {
		finding.Severity = Warning
	}
	p.report(finding)
}

func reportIdentityComparison(p *pass, v *flow.Value) {
	left, leftFrom := orient.ClassOf(v.Args[0])
	right, rightFrom := orient.ClassOf(v.Args[1])
	isFresh := func(v *flow.Value) bool { return v.Class() != nil && (v.Op == flow.Result || v.Op.IsArithmetic()) }
	isConstant := func(v *flow.Value) bool { return v.Op == flow.Field && v.Args[0].Op == flow.Global }
	if left == nil || right != nil && isFresh(v.Args[1]) {
		left, leftFrom, right, rightFrom = right, rightFrom, left, leftFrom
		v = &flow.Value{Op: v.Op, Node: v.Node, Frame: v.Frame, Args: []*flow.Value{v.Args[1], v.Args[0]}}
	}
	other := v.Args[1]
	if left == nil || !left.ByIdentity || v.Args[0] == other || other.Op == flow.Nil || other.Op == flow.Bool || p.program.ProjectAddsField("__eq") {
		return
	}
	// Two values that were kept may be compared on purpose, to see whether one was replaced.
	if !isFresh(v.Args[0]) && (right == nil || isConstant(v.Args[0]) == isConstant(other)) {
		return
	}
	finding := Finding{
		Place: at(v.File(), v.Node), Severity: Warning,
		Message: fmt.Sprintf("a %s compares by identity, so equal components do not make two of them equal", left.Name),
		Notes:   []Note{classNote(left, leftFrom)},
		Help:    "compare the components, within a tolerance",
	}
	if right != nil {
		finding.Notes = append(finding.Notes, classNote(right, rightFrom))
	}
	if left.Field("Equals") != nil {
		finding.Help = "use Equals, which has a tolerance"
	}
	p.report(finding)
}

// receiverClass returns the maths class that a call works on, if that is known.
func receiverClass(c *flow.Call) *profile.Class {
	if len(c.Args) == 0 {
		return nil
	}
	class, _ := orient.ClassOf(c.Args[0])
	return class
}

func reportInPlaceResult(p *pass, c *flow.Call, call *parse.Call) {
	if c.Signature == nil || !c.Signature.InPlace {
		return
	}
	result, class := c.Signature.Result(0), receiverClass(c)
	isFlag := result.Is("boolean") || result != nil && slices.Contains(result.Types, "boolean")
	if !c.Signature.Void && !result.Is("nil") && !isFlag && (result == nil || !result.Optional) || class == nil && (c.Signature.Op == "" || len(c.Args) > 1) {
		return
	}
	file := c.Frame.File
	switch p.program.Parent(file, call).(type) {
	case *parse.CallStmt:
		return
	case *parse.Return:
		if c.Frame.Call != nil && len(c.Results[0].Uses) == 0 {
			return // a tail call, whose caller takes nothing either
		}
	}
	if isFlag && !isUsedAsObject(c.Results[0]) {
		return
	}
	finding := Finding{
		Place: at(file, call), Severity: Error,
		Message: fmt.Sprintf("%s changes its receiver and returns nothing", c.Name),
		Notes:   []Note{note(file, c.ArgNode(0), "this is what it changes")},
		Help:    "call it as a statement, then use the receiver",
	}
	if isFlag {
		finding.Message = fmt.Sprintf("%s changes its receiver and returns only whether it could", c.Name)
	}
	if class == nil {
		finding.Severity = Warning
	}
	if twin := twinMethod(class, c.Signature, func(s *profile.Signature) bool { return !s.InPlace }); twin != "" && call.Method != nil {
		finding.Help, finding.Fix = "use "+twin+", which returns a new value", replacement("use "+twin, call.Method, twin)
	}
	p.report(finding)
}

// isUsedAsObject reports whether a value is indexed, computed with or handed to the engine, and not just tested.
func isUsedAsObject(v *flow.Value) bool {
	return slices.ContainsFunc(v.Uses, func(use *flow.Value) bool {
		i := slices.Index(use.Args, v)
		return use.Op == flow.Field || use.Op.IsArithmetic() || i >= 0 && use.ArgDecl(i) != nil && use.ArgDecl(i).Class != nil
	})
}

// twinMethod names a method of the class that does the same as signature, in the way that is wanted.
func twinMethod(class *profile.Class, signature *profile.Signature, wanted func(*profile.Signature) bool) string {
	for _, key := range class.Keys() {
		if method := class.Field(key).Func; method != nil && signature != nil && signature.Op != "" && method.Signatures[0].Op == signature.Op && wanted(method.Signatures[0]) {
			return key
		}
	}
	return ""
}

func reportDroppedResult(p *pass, c *flow.Call, call *parse.Call) {
	isMaths := c.Signature != nil && c.Signature.Pure && c.Signature.Op != "construct" && !c.Signature.InPlace && c.Signature.Result(0) != nil && c.Signature.Result(0).Class != nil
	if !isMaths && (c.Inner == nil || len(c.Inner.Results) == 0 || len(c.Args) == 0) {
		return
	}
	file := c.Frame.File
	if _, dropped := p.program.Parent(file, call).(*parse.CallStmt); !dropped {
		return
	}
	if !isMaths && !returnsOnly(p, c) {
		return
	}
	finding := Finding{
		Place: at(file, call), Severity: Warning,
		Message: fmt.Sprintf("%s returns a new value and changes nothing, so this call has no effect", c.Name),
		Notes:   []Note{note(file, c.ArgNode(0), "this stays as it is")},
		Help:    "assign the result",
	}
	// A plain word such as add is a method of many a script's own class.
	if isMaths && call.Method != nil && receiverClass(c) == nil && c.Name == strings.ToLower(c.Name) {
		finding.Severity = Hint
	}
	if twin := twinMethod(receiverClass(c), c.Signature, func(s *profile.Signature) bool { return s.InPlace }); isMaths && twin != "" && call.Method != nil {
		finding.Help, finding.Fix = "assign the result, or use "+twin, replacement("use "+twin, call.Method, twin)
	} else if target := parse.DottedName(call.Callee); call.Method != nil && target != "" && isMaths && c.Signature.Result(0).Class == receiverClass(c) {
		finding.Fix = replacement("assign the result", call, target+" = "+file.Text(call))
	}
	p.report(finding)
}

// returnsOnly reports whether c calls a helper that normalises or rotates, and stores nothing.
func returnsOnly(p *pass, c *flow.Call) bool {
	mayBeGiven := func(v *flow.Value) bool { return slices.Contains(c.Args, v) }
	if result := c.Results[0]; mayBeGiven(result) || result.Op == flow.Select && slices.ContainsFunc(result.Args[1:], mayBeGiven) {
		return false
	}
	// The call's values end with its result, and start at most this many before it.
	const mostValues = 2000
	values, end := flow.Of(p.program).Values, c.Results[0].ID+1
	for _, v := range values[min(max(c.Args[len(c.Args)-1].ID, end-mostValues), end):end] {
		if v.Op == flow.Store && v.Frame.Within(c.Inner) {
			return false
		}
	}
	meaning := probe.Of(p.program).Meaning(c.Func)
	return meaning.Is(probe.Normalize, probe.Rotate, probe.Rotate2D, probe.Conjugate, probe.Hamilton) && !meaning.InPlace
}

func reportFilledArguments(p *pass, c *flow.Call, call *parse.Call) {
	if c.Signature == nil || !c.Signature.Fills || len(c.Args) >= len(c.Signature.Params) {
		return
	}
	made, class := c.Results[0], c.Results[0].Class()
	if class == nil || slices.ContainsFunc(made.Uses, func(use *flow.Value) bool { return use.Op == flow.Store && use.Args[0] == made }) {
		return // its components are set one by one
	}
	file := c.Frame.File
	finding := Finding{Place: at(file, call), Severity: Warning}
	switch {
	case len(c.Args) == 0 && class.Kind == profile.Quaternion:
		finding.Message = fmt.Sprintf("%s() is not the identity: all four of its components are 0", class.Name)
		finding.Witness = "multiplied by any rotation, it gives (0, 0, 0, 0)"
		finding.Help = "write " + class.Name + "(0, 0, 0, 1)"
		finding.Fix = replacement("use the identity", call, file.Text(call.Callee)+"(0, 0, 0, 1)")
		if slices.ContainsFunc(made.Uses, func(use *flow.Value) bool { return use.Op == flow.Add }) {
			return // the start of a sum
		}
	case len(c.Args) == 0 || !repeatsFirstByMistake(c, call, class):
		return
	default:
		last, first := c.Signature.Params[len(c.Signature.Params)-1].Name, excerpt(file, call.Args[0])
		finding.Message = fmt.Sprintf("%s fills missing arguments from the first, so the %s here is %s, not 0", class.Name, last, first)
		finding.Notes = []Note{note(file, call.Args[0], "this is repeated")}
		finding.Help = "give every argument"
		end := call.Args[len(call.Args)-1].Span().End
		zeros := strings.Repeat(", 0", len(c.Signature.Params)-len(c.Args))
		finding.Fix = &Fix{"add the missing zeros", []Edit{{parse.Span{Start: end, End: end}, zeros}}}
	}
	p.report(finding)
}

// repeatsFirstByMistake excepts Vector(2) as a uniform scale, a first argument of 0, and a call that may give the rest.
func repeatsFirstByMistake(c *flow.Call, call *parse.Call, class *profile.Class) bool {
	first, isConst := c.Args[0].Const()
	last := c.Args[len(c.Args)-1]
	mayGiveMore := parse.IsMultiValued(call.Args[len(call.Args)-1]) && (last.Op == flow.Unknown || last.Op == flow.Result && last.Call.Signature == nil)
	return !(isConst && first == 0) && !mayGiveMore && (len(c.Args) > 1 || class.Kind == profile.Euler && (isConst || last.Op.IsComputed()))
}
