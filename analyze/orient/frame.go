package orient

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A Frame is the space that a vector, a rotation or a matrix is expressed in, with the evidence.
type Frame struct {
	profile.Frame
	Point   bool        // a position, and not a direction or an offset
	From    *flow.Value // what the profile declares it for
	Grounds Grounds
}

// FrameOf returns the frame of v, or the zero Frame.
func (f *Facts) FrameOf(v *flow.Value) Frame { return f.frameWithin(v, deepestKind) }

func (f *Facts) frameWithin(v *flow.Value, depth int) Frame {
	if depth == 0 || v.IsConst() {
		return Frame{}
	}
	frame, known := f.frames[v]
	if !known {
		f.frames[v] = Frame{}
		frame = f.inferFrame(v, depth-1)
		f.frames[v] = frame
	}
	return frame
}

func (f *Facts) inferFrame(v *flow.Value, depth int) Frame {
	switch op := query.EngineOp(v); {
	case (op == "rotate" || op == "unrotate") && !changesFrame(v.Call):
		return f.turnedFrame(v, depth)
	case v.Op == flow.Result && len(v.Args) == 1 && v.Args[0].Class() == nil && slices.ContainsFunc(query.Sources(v.Args[0]), isProduct):
		return Frame{} // a matrix, whose method is only called as an entity's is
	case v.Decl != nil && v.Decl.Frame != "" && !v.Op.IsArithmetic() && v.Op != flow.Changed:
		frame := Frame{v.Decl.Frame, v.Decl.Point, v, frameGrounds(v.Decl, v.Call)}
		if isOwnMeasure := v.Op == flow.Result && op == "" && len(v.Args) <= 1; isOwnMeasure && frame.Frame == profile.Local && frame.Point && !words.Local.In(v.Call.Name) {
			frame.Grounds = Guess // an object's centre or bounds are often used as they are, where it stands upright
		}
		if frame.Frame == profile.World && v.Op == flow.Field && (f.isRelative(v.Args[0], depth) || v.Decl.Normalized && v.IsKnownByName() && v.Args[0].Decl == nil) {
			frame.Grounds = Guess
		}
		return frame
	case v.Op == flow.Changed && v.Call.Signature.Result(0) != nil && v.Call.Signature.Result(0).Frame != "":
		return Frame{Frame: v.Call.Signature.Result(0).Frame, From: v, Grounds: Engine}
	case v.Op == flow.Select || len(v.Held) > 0:
		return f.frameOfSources(v, depth)
	case len(v.Args) == 0:
		return Frame{}
	case op == "inverse":
		frame := f.frameWithin(v.Args[0], depth)
		frame.Frame = map[profile.Frame]profile.Frame{profile.View: profile.Pose, profile.Pose: profile.View}[frame.Frame]
		return frame
	case f.kindOf(v) == profile.Matrix && v.Op == flow.Result && len(v.Args) == 1 && v.Call.Signature != nil && !v.Call.Signature.IsMethod():
		return f.frameWithin(v.Args[0], depth) // a copy
	case f.kindOf(v) == profile.Matrix || f.kindOf(v) == profile.Quaternion || f.kindOf(v) == profile.Euler:
		return Frame{}
	case v.Op == flow.Neg || op == "normalize" || op == "unsafenormalize" || op == "copy":
		return f.frameWithin(v.Args[0], depth)
	case len(v.Args) != 2:
		return Frame{}
	case v.Op == flow.Add || v.Op == flow.Sub || op == "add" || op == "sub":
		return f.frameOfSum(v, depth)
	case v.Op == flow.Div || op == "mul" || op == "div" || v.Op == flow.Mul && f.kindOf(v.Args[0]) == profile.Vector:
		return f.frameWithin(v.Args[0], depth)
	case v.Op == flow.Mul && v.Args[0].IsConst():
		return f.frameWithin(v.Args[1], depth)
	}
	return Frame{}
}

// isRelative reports whether v is a pose that the program works out, and not an object's own. Its "world" may be any frame.
func (f *Facts) isRelative(v *flow.Value, depth int) bool {
	isMade := v.Op == flow.Mul || v.Op == flow.Result
	return isMade && (f.kindOf(v) == profile.Matrix || v.Decl == nil) && f.frameWithin(v, depth).Frame != profile.World
}

func isProduct(v *flow.Value) bool { return v.Op == flow.Mul }

// frameOfSources needs every source that is computed to agree.
func (f *Facts) frameOfSources(v *flow.Value, depth int) (frame Frame) {
	for _, source := range query.Sources(v) {
		if isStartingValue(source) && f.frameWithin(source, depth).Frame == "" {
			continue
		}
		// What is converted in place has one frame before and the other after.
		next := f.frameWithin(source, depth)
		if next.Frame == "" || slices.Contains(source.Args, v) || frame.Frame != "" && frame.Frame != next.Frame {
			return Frame{}
		}
		frame = next
	}
	return frame
}

// turnedFrame gives a turned vector a frame only if the rotation is an object's in the
// world. Any other may turn it within its own frame.
func (f *Facts) turnedFrame(v *flow.Value, depth int) Frame {
	turn, vector := query.Operand(v, 0), query.Operand(v, 1)
	if turn == nil || vector == nil {
		return Frame{}
	}
	isUndone, isWorlds := query.EngineOp(v) == "unrotate", f.frameWithin(turn, depth).Frame == profile.World
	if query.EngineOp(turn) == "inverse" {
		isUndone, isWorlds = !isUndone, f.frameWithin(turn.Args[0], depth).Frame == profile.World
	}
	switch {
	case !isWorlds:
		return Frame{}
	case v.Op == flow.Changed && !isUndone:
		return Frame{Frame: profile.World, From: v, Grounds: Guess} // turning in place is as often a step within one frame
	case isUndone:
		return Frame{Frame: profile.Local, From: v, Grounds: Engine}
	}
	return Frame{Frame: profile.World, From: v, Grounds: Engine}
}

func (f *Facts) frameOfSum(v *flow.Value, depth int) Frame {
	left, right := f.frameWithin(v.Args[0], depth), f.frameWithin(v.Args[1], depth)
	isDifference := v.Op == flow.Sub || query.EngineOp(v) == "sub"
	switch {
	case left.Frame != "" && right.Frame != "" && left.Frame != right.Frame:
		return Frame{} // reported there, and not again
	case isDifference && right.Point:
		right.Point = false
		return right
	case left.Frame == "" && !right.Point, isDifference && right.Frame == "" && !isStartingValue(v.Args[1]):
		left.Point = false // the unknown side may be a point, or in any frame
		return left
	case left.Frame == "" && right.Frame == profile.Local && !isStartingValue(v.Args[0]):
		return Frame{} // a place on an object is added to where the object is
	case left.Frame == "":
		return right
	}
	left.Point = left.Point || right.Point
	return left
}

// A Misframing is a value in one frame that is used as if it were in another.
type Misframing struct {
	Site Site
	Has  Frame
	// Wants is the frame that is needed. Its From is the other side of a sum, or nil for an argument of Call.
	Wants Frame
	Call  *flow.Call
}

// Misframings lists the sums of vectors in two frames, and the arguments in the wrong one.
func (f *Facts) Misframings() []Misframing {
	if !f.hasFrames() {
		return nil
	}
	var found []Misframing
	for v := range f.values(flow.Add, flow.Sub, flow.Result, flow.Store) {
		if op := query.EngineOp(v); (v.Op == flow.Add || v.Op == flow.Sub || op == "add" || op == "sub" || op == "distance") && len(v.Args) == 2 {
			// Adding an object's own angles to its parent's composes the two.
			if m, ok := f.misframedSum(v); ok && f.kindOf(v) != profile.Euler {
				found = append(found, m)
			}
		}
		if v.Op == flow.Store && v.Decl != nil && v.Decl.Frame != "" {
			if has := f.FrameOf(v.Args[1]); conflicts(has.Frame, v.Decl.Frame) {
				found = append(found, Misframing{Site: SiteOf(v), Has: has, Wants: Frame{Frame: v.Decl.Frame, Grounds: groundsOf(v.Decl)}})
			}
		}
	}
	for _, c := range f.graph.Calls {
		for i := 0; c.Signature != nil && i < len(c.Args); i++ {
			wants := f.wantedFrame(c, i)
			if wants.Frame == "" {
				continue
			}
			if has := f.FrameOf(c.Args[i]); conflicts(has.Frame, wants.Frame) {
				// A conversion under a condition of its own is often for the case in which the value has the other frame.
				if result := c.Signature.Result(0); c.Guard != has.From.Guard && result != nil && result.Frame == has.Frame {
					has.Grounds = Guess
				}
				// A spin that is given about the wrong axis is mostly a tumble, which looks as good.
				isSpin := c.Signature.Param(i).PerSecond
				if isSpin || f.mayLackParent(c) || c.Signature.IsMethod() && f.kindOf(c.Args[0]) == profile.Matrix && f.isRelative(c.Args[0], deepestKind) && changesFrame(c) {
					wants.Grounds = Guess
				}
				found = append(found, Misframing{siteOfArg(c, i), has, wants, c})
				break
			}
		}
	}
	return found
}

// mayLackParent reports whether a call sets an object's place relative to a parent that it is not seen to have.
// Without one, that is its place in the world.
func (f *Facts) mayLackParent(c *flow.Call) bool {
	return words.Contains(c.Name, "set") && words.Contains(c.Name, "local") && !slices.ContainsFunc(f.callsOf(c.Frame), func(earlier *flow.Call) bool {
		isSameObject := len(earlier.Args) > 1 && flow.Same(earlier.Args[0], c.Args[0])
		return isSameObject && earlier.Node.Span().Start < c.Node.Span().Start && (words.Contains(earlier.Name, "parent") || words.Contains(earlier.Name, "attach"))
	})
}

// hasFrames is a quick test that something in the program has a frame other than the world's, or asks for one.
func (f *Facts) hasFrames() bool {
	isOther := func(decl *profile.Value) bool { return decl != nil && decl.Frame != "" && decl.Frame != profile.World }
	return slices.ContainsFunc(f.graph.Values, func(v *flow.Value) bool { return isOther(v.Decl) }) ||
		slices.ContainsFunc(f.graph.Calls, func(c *flow.Call) bool {
			return c.Signature != nil && slices.ContainsFunc(c.Signature.Params, isOther)
		})
}

func conflicts(a, b profile.Frame) bool {
	pair := min(a, b) + " " + max(a, b)
	return pair == profile.Local+" "+profile.World || pair == profile.Pose+" "+profile.View
}

func (f *Facts) misframedSum(v *flow.Value) (Misframing, bool) {
	if f.kindOf(v.Args[0]) != profile.Vector && v.Args[0].Decl == nil && v.Args[1].Decl == nil {
		return Misframing{}, false
	}
	world, local := f.FrameOf(v.Args[0]), f.FrameOf(v.Args[1])
	if world.Frame == profile.Local {
		world, local = local, world
	}
	if local.From != nil && world.From != nil && isOfAnother(local.From, world.From) {
		local.Grounds = Guess
	}
	return Misframing{Site: SiteOf(v), Has: local, Wants: world}, world.Frame == profile.World && local.Frame == profile.Local
}

// isOfAnother reports whether an offset was measured from one object and is added to a place on another, as in a teleport.
func isOfAnother(offset, place *flow.Value) bool {
	return offset.Op == flow.Result && changesFrame(offset.Call) && len(offset.Args) > 1 && len(place.Args) > 0 && !flow.Same(offset.Args[0], place.Args[0])
}

// wantedFrame returns the frame that a call needs an argument in.
func (f *Facts) wantedFrame(c *flow.Call, i int) Frame {
	param := c.Signature.Param(i)
	switch {
	case param == nil:
		return Frame{}
	case param.Camera && param.Frame == "" && i+1 < len(c.Args) && c.Args[i+1].Op == flow.Bool:
		// The flag says whether the matrix is inverted.
		inverted, _ := flow.Eval(c.Args[i+1])
		return Frame{Frame: map[bool]profile.Frame{false: profile.Pose, true: profile.View}[inverted != 0], Grounds: Engine}
	case changesFrame(c):
	case c.Signature.Op == "rotate" || c.Signature.Op == "unrotate":
		if !f.turnsByOwnRotation(c, c.Args[i]) {
			return Frame{}
		}
	case c.Name == "mul" || c.Name == "transform" && !f.placesOneThing(c, c.Args[i]):
		return Frame{}
	}
	return Frame{Frame: param.Frame, Grounds: frameGrounds(param, c)}
}

// frameGrounds doubts a conversion whose origin is given as a position and angles,
// and not as an object: its "world" is whatever frame those are in.
func frameGrounds(decl *profile.Value, c *flow.Call) Grounds {
	if c != nil && c.Signature != nil && changesFrame(c) && !c.Signature.IsMethod() {
		if last := c.Signature.Param(len(c.Signature.Params) - 1); last != nil && last.Class != nil && last.Class.Kind == profile.Euler {
			return Guess
		}
	}
	return groundsOf(decl)
}

// changesFrame tells a conversion such as VectorToWorldSpace from a plain rotation, which may stay within one frame.
func changesFrame(c *flow.Call) bool {
	return words.Contains(c.Name, "world") || words.Local.In(c.Name)
}

// placesOneThing tells a transform that places an object from one that moves the
// whole scene in front of a camera, for which a view matrix is right.
func (f *Facts) placesOneThing(transform *flow.Call, matrix *flow.Value) bool {
	if f.FrameOf(matrix).Frame != profile.View || words.Any(matrix, func(name string) bool { return words.Contains(name, "view") }) {
		return false
	}
	return slices.ContainsFunc(f.callsOf(transform.Frame), func(c *flow.Call) bool { return c.Name == "push" })
}

// turnsByOwnRotation reports whether a vector is turned by the rotation of the object that
// it was measured from. That is a change of frame; other turns may be within one.
func (f *Facts) turnsByOwnRotation(c *flow.Call, vector *flow.Value) bool {
	turn, measured := f.FrameOf(c.Args[c.Signature.Operand(0)]), f.FrameOf(vector)
	if turn.Frame != profile.World || measured.From == nil || len(turn.From.Args) == 0 || len(measured.From.Args) == 0 {
		return false
	}
	if query.EngineOp(measured.From) == "unrotate" || query.EngineOp(measured.From) == "rotate" {
		return flow.Same(query.Operand(measured.From, 0), turn.From) // turned the same way twice
	}
	return flow.Same(turn.From.Args[0], measured.From.Args[0]) && !measured.Point
}
