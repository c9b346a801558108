package driver

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const (
	// CallsPerSession is how often a session calls the export that it is about.
	CallsPerSession = 8
	// mostVariables stays well below Lua's limit of 200 locals.
	mostVariables = 120
)

// A variable is one of the host's. Its value is invalid while it is nil, and a step that needs it is then left out.
type variable struct {
	name   string
	shape  *shape
	origin int // the export that it came from, or -1
	value  reflect.Value
}

// An expression is an input on both sides.
type expression struct {
	lua   string
	needs []*variable
	eval  func() reflect.Value
}

func (v *variable) expression() expression {
	return expression{v.name, []*variable{v}, func() reflect.Value { return v.value }}
}

func (v *variable) set(value reflect.Value, declared *shape) {
	if v.value = unwrap(value, declared); v.value.IsValid() {
		v.value = clone(v.value, v.shape)
	}
}

type step struct {
	Step
	needs []*variable
	guard func() bool // a further condition, if there is one
	run   func()
}

func (s *step) ready() bool {
	return !slices.ContainsFunc(s.needs, func(v *variable) bool { return !v.value.IsValid() }) && (s.guard == nil || s.guard())
}

// A planner makes the steps of one session. It never looks at a value, so the plan is the same whether or not it is run.
type planner struct {
	*host
	random       *rand.Rand
	subject      *callable
	stage        int  // from 0 to 3; early sessions have small whole numbers, so that a mismatch is easy to read
	busy         bool // other things happen between the subject's calls
	companions   []*callable
	passed       map[*shape][]expression // the constants that have been arguments
	steps        []*step
	variables    []*variable
	making       []*shape // the objects whose makers are being called
	makesFromNil bool     // a maker may be given nil for what cannot be made
	lacks        string
}

func newPlanner(h *host, session Session) *planner {
	name := fnv.New64a()
	name.Write([]byte(h.Exports[session.Export].GoName))
	return &planner{
		host: h, random: rand.New(rand.NewPCG(uint64(session.Number), name.Sum64())), subject: h.callables[session.Export],
		stage: session.Number * 4 / session.Count, busy: session.Number%3 > 0, steps: []*step{{Step: Step{Export: -1}}},
		passed: map[*shape][]expression{},
	}
}

func (p *planner) chance(percent int) bool { return p.random.IntN(100) < percent }

func pick[T any](p *planner, choices []T) T { return choices[p.random.IntN(len(choices))] }

// companionCount is small, so that what one companion sets up is likely to be there when the subject needs it.
const companionCount = 3

// chooseCompanions picks the other exports that the session calls. They are mostly methods of the subject's own type.
func (p *planner) chooseCompanions() {
	siblings := slices.DeleteFunc(slices.Clone(p.callables), func(c *callable) bool { return c.receiver != p.subject.receiver })
	for range companionCount - 1 {
		p.companions = append(p.companions, pick(p, siblings))
	}
	p.companions = append(p.companions, pick(p, p.callables))
}

func (p *planner) plan() []*step {
	p.chooseCompanions()
	for range CallsPerSession {
		p.callExport(p.subject)
		for p.chance(60) {
			p.meddle()
		}
	}
	for _, v := range p.variables {
		if !v.shape.isScalar() {
			p.add(&step{Step: Step{Export: -1}, needs: []*variable{v}, run: func() { p.look(v) }}, "", lookCode(v))
		}
	}
	return p.steps
}

// meddle does something else that a host may do.
func (p *planner) meddle() {
	held := p.holding(func(v *variable) bool { return !v.shape.isScalar() })
	if p.busy && (len(held) == 0 || p.chance(50)) {
		p.callExport(pick(p, p.companions))
		return
	} else if len(held) == 0 {
		return
	}
	switch v := pick(p, held); {
	case v.shape.is(function, dynamic) && p.chance(70):
		p.callVariable(v)
	case v.shape.Kind() == reflect.Interface:
		p.callThrough(v)
	case p.chance(50):
		p.read(v)
	default:
		p.write(v)
	}
}

func (p *planner) listing() Plan {
	var plan Plan
	for _, s := range p.plan() {
		plan.Steps = append(plan.Steps, s.Step)
	}
	for _, v := range p.variables {
		plan.Variables = append(plan.Variables, v.name)
	}
	if !slices.ContainsFunc(plan.Steps, func(s Step) bool { return s.Export == p.subject.export }) {
		plan.Lacks = p.lacks
	}
	return plan
}

func (p *planner) holding(wanted func(*variable) bool) []*variable {
	return slices.DeleteFunc(slices.Clone(p.variables), func(v *variable) bool { return !wanted(v) })
}

func (p *planner) declare(s *shape, origin int) *variable {
	v := &variable{name: fmt.Sprint("v", len(p.variables)+1), shape: s.present(), origin: origin}
	p.variables = append(p.variables, v)
	return v
}

func (p *planner) isFull() bool { return len(p.variables) >= mostVariables }

var shapeArgument = regexp.MustCompile(`\bcopy\(\d+, `)

// add appends a step, given its Lua. The guard is a Lua expression that is nil if the step's own guard fails.
func (p *planner) add(s *step, guard, code string) {
	conditions := []string{fmt.Sprint(len(p.steps))}
	for _, v := range s.needs {
		conditions = append(conditions, v.name)
	}
	if guard != "" {
		conditions = append(conditions, guard)
	}
	s.Lua = "if ready(" + strings.Join(conditions, ", ") + ") then " + code + " end"
	s.Text = shapeArgument.ReplaceAllString(s.Text, "copy(")
	p.steps = append(p.steps, s)
}

// assign adds a step that gives a new variable a value.
func (p *planner) assign(s *shape, x expression) *variable {
	v := p.declare(s, -1)
	p.add(&step{Step: Step{Targets: []string{v.name}, Text: x.lua, Export: -1}, needs: x.needs, run: func() { v.set(x.eval(), s) }}, "", v.name+" = "+x.lua)
	return v
}

func (p *planner) look(v *variable) { p.describe(v.name, v.value, v.shape, 0) }

func lookCode(v *variable) string { return fmt.Sprintf(" look(%q, %[1]s, %d)", v.name, v.shape.index) }
