package interp

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// run runs statements until one returns or gives a signal.
func run(body []stmt, f *frame) (lua.Value, int) { return guardRun(body, f, perform) }

// guardRun and perform only keep run within Go's budget for inlining, as guardOperand does.
func guardRun(body []stmt, f *frame, perform func(stmt, *frame) (lua.Value, int)) (first lua.Value, count int) {
	count = proceed
	for _, s := range body {
		if first, count = perform(s, f); count != proceed {
			break
		}
	}
	return
}

func perform(s stmt, f *frame) (lua.Value, int) { return s(f) }

// join makes one statement of several.
//
//go:noinline
func join(body []stmt) stmt {
	if len(body) == 1 {
		return body[0]
	}
	return func(f *frame) (lua.Value, int) { return run(body, f) }
}

func (c *compiler) block(block *parse.Block) []stmt {
	defer c.closeScope(c.openScope())
	return c.statements(block.Stmts, endOf(block), nil)
}

// A scope is how many slots were in use, and locals shown, when a block began.
type scope struct{ top, shown int }

func (c *compiler) openScope() scope { return scope{c.top, len(c.shown)} }

func (c *compiler) closeScope(s scope) { c.top, c.shown = s.top, c.shown[:s.shown] }

// statements compiles what is left of a block that ends at an offset. The
// condition of a repeat loop, if there is one, comes last.
func (c *compiler) statements(stmts []parse.Stmt, end int, until parse.Expr) []stmt {
	var body []stmt
	targets := c.jumpTargets(stmts)
	for i, s := range stmts {
		if label, ok := s.(*parse.Label); ok {
			if label.Used {
				targets[jumpTo(label)] = len(body)
			}
			continue
		}
		body = append(body, c.stmt(s))
		if closed := closedName(s); closed != nil {
			body, until = append(body, c.closeAfter(closed, stmts[i+1:], end, until)), nil
			break
		}
	}
	if until != nil {
		if targets == nil && continues(stmts) {
			targets = map[int]int{}
		}
		if targets != nil {
			targets[continued] = len(body)
		}
		body = append(body, c.breakIf(until))
	}
	if targets == nil {
		return body
	}
	return []stmt{withJumps(body, targets, c.site(end))}
}

func jumpTo(label *parse.Label) int { return jumped - label.ID() }

// jumpTargets maps the signal for each label that is used to the end of the block.
// It returns nil if there is none.
func (c *compiler) jumpTargets(stmts []parse.Stmt) (targets map[int]int) {
	for _, s := range stmts {
		if label, ok := s.(*parse.Label); ok && label.Used {
			if targets == nil {
				targets = map[int]int{}
			}
			targets[jumpTo(label)] = len(stmts) + 1
			c.labels = append(c.labels, label)
		}
	}
	return targets
}

// continues reports whether statements hold a continue, for any loop.
func continues(stmts []parse.Stmt) (found bool) {
	for _, s := range stmts {
		parse.Walk(s, func(n parse.Node) bool {
			_, isContinue := n.(*parse.Continue)
			_, isExpr := n.(parse.Expr)
			found = found || isContinue
			return !isExpr
		})
	}
	return found
}

// withJumps runs statements, and goes on from the target of a signal if they hold that.
//
//go:noinline
func withJumps(body []stmt, targets map[int]int, at core.Site) stmt {
	var signals, positions []int
	for signal, position := range targets {
		signals, positions = append(signals, signal), append(positions, min(position, len(body)))
	}
	return func(f *frame) (lua.Value, int) {
		for rest := body; ; f.l.Step(at) {
			first, count := run(rest, f)
			i := slices.Index(signals, count)
			if i < 0 {
				return first, count
			}
			rest = body[positions[i]:]
		}
	}
}

// closedName returns the to-be-closed variable that s declares, or nil.
func closedName(s parse.Stmt) *parse.Name {
	if local, ok := s.(*parse.Local); ok {
		for _, name := range local.Names {
			if name.Var.Close {
				return name
			}
		}
	}
	return nil
}

// closeAfter compiles the scope of a to-be-closed variable.
func (c *compiler) closeAfter(name *parse.Name, scope []parse.Stmt, end int, until parse.Expr) stmt {
	defer c.ascend(c.descend(nil))
	read, declaredAt, closedAt := c.readLocal(name.Var), c.site(name.Span().Start), c.closeSite(end+1)
	c.closing++
	body := c.statements(scope, end, until)
	c.closing--
	return func(f *frame) (lua.Value, int) {
		mark := f.l.ToClose(declaredAt, name.Name, read(f))
		first, count := run(body, f)
		return closeTo(f.l, closedAt, mark, first, count)
	}
}

// closeTo closes variables on the way out of their scope. An error leaves that to whatever catches it.
func closeTo(l *lua.State, at core.Site, mark int, first lua.Value, count int) (lua.Value, int) {
	if count >= 0 {
		return l.CloseReturn(at, mark, first, count)
	}
	l.CloseTo(at, mark)
	return first, count
}

// watchesCollector reports whether a script could tell when a value is freed.
func watchesCollector(code string) bool {
	return strings.Contains(code, "collectgarbage") || strings.Contains(code, "__gc") || strings.Contains(code, "__mode")
}

// clearingAfter empties the slots of a statement's own locals once it ends, where
// a script could tell. Otherwise a slot keeps its value until it is used again.
func (c *compiler) clearingAfter(s parse.Stmt, body stmt) stmt {
	switch s.(type) {
	case *parse.Local, *parse.LocalFunction:
		return body
	}
	if !c.clearsSlots {
		return body
	}
	from, count := c.top, slotsFor([]parse.Stmt{s})
	if count == 0 {
		return body
	}
	return func(f *frame) (lua.Value, int) {
		first, signal := body(f)
		for i := range count {
			*f.local(slotAt(from + i)) = lua.Value{}
		}
		return first, signal
	}
}
