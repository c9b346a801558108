package verify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/gimbal-lua/gimbal/emit/verify/driver"
)

// patience ends what the harness's count of steps cannot, such as a loop in a coroutine.
const patience = time.Minute

// A session is some of the steps of a plan, and what came of them.
type session struct {
	driver.Session
	plan        driver.Plan
	inLua, inGo map[int]observation

	agreed        int
	refusal       string    // the error of a list that did not fit a slice
	doubt, excuse string    // as in a tally
	mismatch      *Mismatch // if set, Steps ends with the step that showed it
	unsure        bool      // the mismatch may come of rounding, or of the order of pairs
	hung          bool
}

func (s *session) without(steps ...int) *session {
	shorter := &session{Session: s.Session, plan: s.plan}
	shorter.Steps = slices.DeleteFunc(slices.Clone(s.Steps), func(step int) bool { return slices.Contains(steps, step) })
	return shorter
}

func (v *verifier) ask(ctx context.Context, request driver.Request) (string, error) {
	request.API = v.api
	encoded, err := json.Marshal(request)
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, v.Command[0], v.Command[1:]...)
	cmd.Stdin = bytes.NewReader(encoded)
	return output(cmd)
}

func (v *verifier) plan(ctx context.Context, chosen []driver.Session) ([]*session, error) {
	answer, err := v.ask(ctx, driver.Request{Sessions: chosen})
	var plans driver.Plans
	if err == nil {
		err = json.Unmarshal([]byte(answer), &plans)
	}
	if err != nil {
		return nil, fmt.Errorf("the calls could not be planned: %w", err)
	}
	v.shapes = plans.Shapes
	sessions := make([]*session, len(chosen))
	for i, plan := range plans.Sessions {
		sessions[i] = &session{Session: chosen[i], plan: plan}
		for step := 1; step < len(plan.Steps); step++ {
			sessions[i].Steps = append(sessions[i].Steps, step)
		}
	}
	return sessions, nil
}

// play runs sessions on both sides, and judges each.
func (v *verifier) play(ctx context.Context, sessions []*session) error {
	if len(sessions) == 0 {
		return nil
	}
	if err := v.playLua(ctx, v.Lua, sessions); err != nil {
		return err
	}
	if err := v.playGo(ctx, sessions); err != nil {
		return err
	}
	for _, s := range sessions {
		v.judge(s)
	}
	return v.confirm(ctx, sessions)
}

// playLua also ends each session before a step that does not finish.
func (v *verifier) playLua(ctx context.Context, lua Interpreter, sessions []*session) error {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	printed, err := lua.run(limited, v.luaJob(v.shapes, v.api.Integers, sessions))
	timedOut := limited.Err() != nil && ctx.Err() == nil
	if err != nil && !timedOut {
		return fmt.Errorf("%s failed: %w", lua.Name, err)
	}
	seen, last, _ := observe(printed, len(sessions))
	for i, s := range sessions {
		s.inLua = seen[i]
		if timedOut && i >= last {
			s.Steps, s.excuse = nil, "the Lua did not finish"
		} else if end := slices.IndexFunc(s.Steps, func(step int) bool { return s.inLua[step]["endless"] != "" }); end >= 0 {
			if s.calls(s.Steps[end]) {
				s.excuse = "it takes too many steps"
			}
			s.Steps = s.Steps[:end]
		} else if s.inLua[0]["endless"] != "" {
			s.Steps, s.excuse = nil, "the script takes too many steps to load"
		}
	}
	return nil
}

// playGo goes on in a new process after a step that ends one.
func (v *verifier) playGo(ctx context.Context, sessions []*session) error {
	for len(sessions) > 0 {
		request := driver.Request{Run: true}
		for _, s := range sessions {
			request.Sessions = append(request.Sessions, s.Session)
		}
		printed, err := v.ask(ctx, request)
		seen, last, step := observe(printed, len(sessions))
		if err == nil {
			last = len(sessions) - 1
		} else if step == 0 || ctx.Err() != nil {
			return errors.Join(errors.New("the Go failed as it loaded"), err)
		} else {
			seen[last][step]["panic"], sessions[last].hung = driver.Quote(err.Error()), err.Error() == driver.Hung
		}
		for i, s := range sessions[:last+1] {
			s.inGo = seen[i]
		}
		sessions = sessions[last+1:]
	}
	return nil
}
