package timing

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// LoopKind says how code is known to run once a frame.
type LoopKind uint8

// The kinds of Loop.
const (
	Callback    LoopKind = iota + 1 // the engine calls it
	Waiting                         // a loop that waits for the next frame
	AsksDt                          // a function that asks the engine for the frame's length
	NamedUpdate                     // a function whose name suggests it
	TakesDt                         // a function that is given the frame's length
)

// A Loop is code that runs once a frame.
type Loop struct {
	Kind LoopKind
	Name string // of the callback, the waiting function or the parameter
	File *parse.File
	Node parse.Node
}

func (l *Loop) isWaiting() bool { return l != nil && l.Kind == Waiting }

type loops struct {
	callbacks map[*parse.Function]*profile.Callback
	waiting   map[*flow.Frame][]waitingLoop
	asking    map[*flow.Frame]*Loop
	byFrame   map[*flow.Frame]*Loop
	hasFrames bool // the host is known to call something once a frame
	// isFixed says that the host, or the script's own main loop, may give every frame one length.
	isFixed bool
}

type waitingLoop struct {
	body parse.Span
	*Loop
}

func loopsOf(program *analyze.Program) *loops { return analyze.Memo(program, findLoops) }

func findLoops(program *analyze.Program) *loops {
	hasFrames := program.Profile.HasRate(profile.Variable)
	l := &loops{
		callbacks: map[*parse.Function]*profile.Callback{}, waiting: map[*flow.Frame][]waitingLoop{},
		asking: map[*flow.Frame]*Loop{}, byFrame: map[*flow.Frame]*Loop{}, hasFrames: hasFrames,
		isFixed: !hasFrames && program.Profile.HasRate(profile.Fixed),
	}
	for _, file := range program.Files {
		for _, binding := range program.Bindings(file) {
			l.isFixed = l.isFixed || strings.HasSuffix(binding.Name, ".run")
			if function := program.Resolve(file, binding.Func).Function(); function != nil {
				l.callbacks[function] = binding.Callback
			}
		}
	}
	for _, call := range flow.Of(program).Calls {
		if waitsOneFrame(call) {
			l.addWaiting(program, call)
		} else if result := call.Signature.Result(0); result != nil && result.Time == profile.Step && len(call.Args) == 0 {
			l.asking[call.Frame] = &Loop{AsksDt, call.Name, call.Frame.File, call.Node}
		}
	}
	return l
}

func waitsOneFrame(call *flow.Call) bool {
	if call.Signature == nil || call.Signature.Op != "wait" {
		return false
	}
	param := call.Signature.Param(0)
	if len(call.Args) == 0 || !param.Is("number") {
		return true
	}
	delay, ok := call.Args[0].Const()
	return ok && (delay == 0 || delay == 1 && param.Name == "milliseconds")
}

func (l *loops) addWaiting(program *analyze.Program, call *flow.Call) {
	file := call.Frame.File
	for n := call.Node; n != nil && n != parse.Node(call.Frame.Func); n = program.Parent(file, n) {
		switch n.(type) {
		case *parse.While, *parse.Repeat:
			l.waiting[call.Frame] = append(l.waiting[call.Frame], waitingLoop{n.Span(), &Loop{Waiting, call.Name, file, call.Node}})
			return
		}
	}
}

// around returns what makes a node of a frame run once a frame, or nil.
func (l *loops) around(frame *flow.Frame, node parse.Node) *Loop {
	for _, waiting := range l.waiting[frame] {
		if waiting.body.Contains(node.Span()) {
			return waiting.Loop
		}
	}
	loop, known := l.byFrame[frame]
	if !known {
		loop = l.ofFrame(frame)
		l.byFrame[frame] = loop
	}
	return loop
}

func (l *loops) ofFrame(frame *flow.Frame) *Loop {
	if callback := l.callbacks[frame.Func]; callback != nil {
		if callback.Rate != profile.Variable {
			return nil
		}
		return &Loop{Callback, callback.Name, frame.File, frame.Func}
	}
	dt := slices.IndexFunc(frame.Func.Params, func(param *parse.Name) bool { return words.IsFrameLength(param.Name) })
	if dt < 0 && frame.Call == nil {
		dt = slices.IndexFunc(frame.Params, isDeltaFactor)
	}
	switch {
	case dt >= 0 && frame.Params[dt].IsConst() && !l.isFixed:
		return nil
	case frame.Call != nil:
		if outer := l.around(frame.Call.Frame, frame.Call.Node); outer != nil || l.callbacks[frame.Root.Func] != nil && !l.isFixed {
			return outer
		}
	}
	switch name := frame.Func.Name; {
	case words.Fixed.In(name):
		return nil
	case dt >= 0:
		return &Loop{TakesDt, frame.Func.Params[dt].Name, frame.File, frame.Func.Params[dt]}
	case l.hasFrames && frame.Call == nil && isUpdateName(name[strings.LastIndexAny(name, ".:")+1:]):
		return &Loop{NamedUpdate, name, frame.File, frame.Func}
	}
	return l.asking[frame]
}

func isUpdateName(name string) bool {
	return slices.Contains([]string{"update", "onupdate", "on_update"}, strings.ToLower(name)) || words.Update.In(name) && !words.Contains(name, "update")
}

// isDeltaFactor reports whether v is a parameter called delta that is only multiplied, or else belongs to an update.
func isDeltaFactor(v *flow.Value) bool {
	if v.Op != flow.Param || v.Name != "delta" {
		return false
	}
	return words.Update.In(v.Frame.Func.Name) ||
		len(v.Uses) > 0 && !slices.ContainsFunc(v.Uses, func(use *flow.Value) bool { return use.Op != flow.Mul })
}

// isDt reports whether v is the length of the frame.
func isDt(v *flow.Value) bool {
	return v.Decl != nil && v.Decl.Time == profile.Step || isDeltaFactor(v) || v.Op != flow.Result && words.Any(v, words.IsFrameLength) ||
		v.Bindings != nil && words.IsFrameLength(v.Bindings.Name)
}
