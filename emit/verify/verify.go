// Package verify compares generated Go with its Lua, by doing to both what a host may do.
//
// A session is a seeded sequence of calls, reads and writes on a new script. Package driver plans
// it from the Go types. The Lua runs it first, to learn which steps never end, and then the Go.
// A session on which they differ is cut down to the steps that the difference needs.
//
// This package is gimbal's own, and may change in any release.
package verify

import (
	"cmp"
	"context"
	_ "embed"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/verify/driver"
)

var (
	//go:embed sandbox.lua
	sandbox string
	//go:embed host.lua
	host string
)

// Thorough is the number of sessions that calls each export on 200 inputs.
const Thorough = 200 / driver.CallsPerSession

// sessionsAtOnce bounds what one process runs, and so the memory for what it prints.
const sessionsAtOnce = 100

// A Trial is one comparison.
type Trial struct {
	Program  *analyze.Program
	Compiled *emit.Package
	Command  []string // runs the statement from [Serve]
	Lua      Interpreter
	Sessions int // for each export
}

// A Result is what came of one export.
type Result struct {
	Export emit.Export
	Agreed int // inputs on which both sides returned the same
	// Refused counts the sessions that Go ended because a list did not fit a slice, and Refusal is one such error.
	Refused  int
	Refusal  string
	Mismatch *Mismatch
	Untried  string // why nothing could be compared
}

// A Mismatch is the shortest session found on which the two sides differ.
type Mismatch struct {
	// Call is the last call, and Before and After are the other steps, all as Lua.
	Before, After  []string
	Call           string
	Place, Lua, Go string
}

// Lines tells of the mismatch in an export of the given name.
func (m *Mismatch) Lines(name string) []string {
	lines := []string{name + ": mismatch in " + m.Call}
	for _, step := range m.Before {
		lines = append(lines, "  after "+step)
	}
	for _, step := range m.After {
		lines = append(lines, "  then "+step)
	}
	return append(lines, "  "+m.Place+" in Lua: "+m.Lua, "  "+m.Place+" in Go:  "+m.Go)
}

// Run returns a result for each export.
func (t Trial) Run(ctx context.Context) ([]Result, error) {
	facts, err := newSurvey(t.Program, t.Compiled)
	if err != nil {
		return nil, err
	}
	v := &verifier{Trial: t, survey: facts, api: driver.API{
		Exports: exportsOf(t.Compiled), Fields: t.Compiled.Fields, Keys: facts.keys, StandIns: facts.standIns,
		Integers: t.Program.Dialect.HasIntegers() && t.Lua != GopherLua,
	}}
	var all []driver.Session
	for i, export := range t.Compiled.Exports {
		v.tallies = append(v.tallies, tally{Result: Result{Export: export}})
		for number := range t.Sessions {
			all = append(all, driver.Session{Export: i, Number: number, Count: t.Sessions})
		}
	}
	for chosen := range slices.Chunk(all, sessionsAtOnce) {
		if err := v.try(ctx, chosen); err != nil {
			return nil, err
		}
	}
	results := make([]Result, len(v.tallies))
	for i, tally := range v.tallies {
		results[i] = tally.result()
	}
	return results, nil
}

type verifier struct {
	Trial
	*survey
	api     driver.API
	shapes  string // of the sessions at hand
	tallies []tally
}

// A tally is a result in the making.
type tally struct {
	Result
	doubt  string // why a difference in its own call was put aside
	excuse string // why one of its inputs could not be compared
	shrunk int    // how many of the sessions that ended at it
}

func (t tally) result() Result {
	switch {
	case t.Mismatch != nil:
	case t.doubt != "":
		t.Untried = t.doubt
	case t.Agreed == 0:
		t.Untried = cmp.Or(t.excuse, "the calls that make its inputs give none")
	}
	return t.Result
}

// mostShrunk is how many failing sessions are cut down for one export. Those after the first
// matter if the fault turns out to lie with another export.
const mostShrunk = 3

func (v *verifier) try(ctx context.Context, chosen []driver.Session) error {
	sessions, err := v.plan(ctx, chosen)
	if err != nil {
		return err
	}
	if err := v.play(ctx, sessions); err != nil {
		return err
	}
	for _, s := range sessions {
		own := &v.tallies[s.Export]
		if s.refusal != "" {
			own.Refused, own.Refusal = own.Refused+1, s.refusal
		}
		own.Agreed, own.doubt, own.excuse = own.Agreed+s.agreed, cmp.Or(own.doubt, s.doubt), cmp.Or(own.excuse, s.excuse)
		if s.mismatch == nil {
			continue
		}
		if suspect := &v.tallies[s.blamed()]; suspect.Mismatch == nil && suspect.shrunk < mostShrunk {
			suspect.shrunk++
			if s, err = v.shrink(ctx, s); err != nil {
				return err
			}
		} else if suspect.Mismatch != nil {
			continue
		}
		culprit := &v.tallies[s.blamed()]
		culprit.Mismatch = cmp.Or(culprit.Mismatch, s.explained())
	}
	return nil
}

// shrink drops steps from a session for as long as it keeps a mismatch.
func (v *verifier) shrink(ctx context.Context, s *session) (*session, error) {
	for !s.hung {
		// One try lacks each step, which shows the steps that can go. Then ever more of those go together.
		var singles, runs []*session
		for _, step := range s.Steps {
			singles = append(singles, s.without(step))
		}
		if err := v.play(ctx, singles); err != nil {
			return nil, err
		}
		var spare []int
		for i, single := range singles {
			if single.mismatch != nil {
				spare = append(spare, s.Steps[i])
				runs = append(runs, s.without(spare...))
			}
		}
		if err := v.play(ctx, runs); err != nil {
			return nil, err
		}
		if runs = slices.DeleteFunc(runs, func(run *session) bool { return run.mismatch == nil }); len(runs) == 0 {
			break
		}
		s = runs[len(runs)-1]
	}
	return s, nil
}
