package interp

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A call is a callee with its arguments. A method's first is the object, in callee.
type call struct {
	callee operand
	few    [argumentSlots]operand // the arguments, padded with nils, if isShort
	count  int                    // of the fixed arguments, with the object
	method *field
	at     core.Site
	args   expressions
}

func (c *compiler) prepareCall(e *parse.Call) *call {
	n := &call{callee: c.operand(e.Callee), at: c.callSite(e), args: c.expressions(e.Args)}
	if n.count = len(n.args.fixed); e.Method != nil {
		n.method = &field{key: e.Method.Value, at: c.site(endOf(e.Method), e.Callee)}
		n.count++
	}
	copy(n.few[:], n.args.fixed)
	return n
}

// isShort reports whether all the arguments go in registers.
func (n *call) isShort() bool { return n.args.rest == nil && n.count <= argumentSlots }

// call compiles a call for its first result. The others are then the state's.
func (c *compiler) call(e *parse.Call) expr {
	n := c.prepareCall(e)
	switch {
	case !n.isShort():
		return func(f *frame) lua.Value {
			var room [fewValues]lua.Value
			callee, fixed, rest := n.evaluate(f, room[:0])
			return f.l.CallList(n.at, callee, rest, fixed...)
		}
	case n.method != nil:
		return func(f *frame) lua.Value {
			object := n.callee.get(f)
			callee := f.l.Method(object, n.method.key, &n.method.cache, n.method.at)
			if n.count == 1 {
				return f.l.Call(n.at, callee, 1, object, lua.Value{}, lua.Value{}, lua.Value{})
			}
			b, c, d := n.few[0].get(f), n.few[1].get(f), n.few[2].get(f)
			return f.l.Call(n.at, callee, n.count, object, b, c, d)
		}
	case n.count <= 1:
		return func(f *frame) lua.Value {
			callee, a := n.callee.get(f), n.few[0].get(f)
			return f.l.Call(n.at, callee, n.count, a, lua.Value{}, lua.Value{}, lua.Value{})
		}
	case n.count == 2:
		return func(f *frame) lua.Value {
			callee, a, b := n.callee.get(f), n.few[0].get(f), n.few[1].get(f)
			return f.l.Call(n.at, callee, 2, a, b, lua.Value{}, lua.Value{})
		}
	}
	return func(f *frame) lua.Value {
		callee, a, b, c, d := n.callee.get(f), n.few[0].get(f), n.few[1].get(f), n.few[2].get(f), n.few[3].get(f)
		return f.l.Call(n.at, callee, n.count, a, b, c, d)
	}
}

// evaluate works out the callee and the arguments of any call.
func (n *call) evaluate(f *frame, room []lua.Value) (callee lua.Value, fixed, rest []lua.Value) {
	if callee = n.callee.get(f); n.method != nil {
		room = append(room, callee)
		callee = f.l.Method(callee, n.method.key, &n.method.cache, n.method.at)
	}
	fixed, rest = n.args.evaluate(f, room)
	return callee, fixed, rest
}

func (c *compiler) tailCall(e *parse.Call) stmt {
	defer c.ascend(c.descend(e))
	n := c.prepareCall(e)
	switch {
	case !n.isShort():
		return func(f *frame) (lua.Value, int) {
			var room [fewValues]lua.Value
			callee, fixed, rest := n.evaluate(f, room[:0])
			return f.l.TailList(n.at, callee, rest, fixed...)
		}
	case n.method != nil:
		return func(f *frame) (lua.Value, int) {
			object := n.callee.get(f)
			callee := f.l.Method(object, n.method.key, &n.method.cache, n.method.at)
			b, c, d := n.few[0].get(f), n.few[1].get(f), n.few[2].get(f)
			return f.l.Tail(n.at, callee, n.count, object, b, c, d)
		}
	}
	return func(f *frame) (lua.Value, int) {
		callee, a, b, c, d := n.callee.get(f), n.few[0].get(f), n.few[1].get(f), n.few[2].get(f), n.few[3].get(f)
		return f.l.Tail(n.at, callee, n.count, a, b, c, d)
	}
}

func (c *compiler) returnStmt(values []parse.Expr) stmt {
	if len(values) == 1 && c.closing == 0 && !c.isTapped(values[0]) {
		if call, ok := values[0].(*parse.Call); ok {
			return c.tailCall(call)
		}
	}
	results := new(c.expressions(values))
	switch count := len(results.fixed); {
	case results.rest != nil:
	case count == 0:
		return returnNothing
	case count == 1:
		result := &results.fixed[0]
		return func(f *frame) (lua.Value, int) { return result.get(f), 1 }
	case count == 2:
		n := &pair{left: results.fixed[0], right: results.fixed[1]}
		return func(f *frame) (lua.Value, int) { a, b := n.left.get(f), n.right.get(f); return f.l.Return2(a, b) }
	}
	return func(f *frame) (lua.Value, int) {
		var room [fewValues]lua.Value
		fixed, rest := results.evaluate(f, room[:0])
		return f.l.ReturnList(rest, fixed...)
	}
}

func returnNothing(*frame) (lua.Value, int) { return lua.Value{}, 0 }
