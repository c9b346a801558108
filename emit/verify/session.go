package verify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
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
	doubt, excuse string    // as in a tally
	mismatch      *Mismatch // if set, Steps ends with the step that showed it
	hung, inexact bool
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
	return v.excuseRounding(ctx, sessions)
}

// excuseRounding drops each mismatch that may have grown, within one call, from the last bit of a
// function such as math.sin. It did if the Go agrees with gimbal's own interpreter, whose functions are the same.
func (v *verifier) excuseRounding(ctx context.Context, sessions []*session) error {
	var suspects, retries []*session
	for _, s := range sessions {
		if s.mismatch != nil && s.inexact && v.Lua.path != "" {
			suspects, retries = append(suspects, s), append(retries, s.without())
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	err := v.playLua(ctx, Own(v.Program.Dialect), retries)
	for i, retry := range retries {
		retry.inGo = suspects[i].inGo
		if v.judge(retry); retry.mismatch == nil {
			suspects[i].mismatch = nil
		}
	}
	return err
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

// calls reports whether a step calls the export that the session is about, or a function that came from it.
func (s *session) calls(step int) bool { return s.plan.Steps[step].Export == s.Export }

// judge compares the steps up to the first that differs, after which the two sides have different states.
func (v *verifier) judge(s *session) {
	if s.plan.Lacks != "" {
		s.excuse = cmp.Or(s.excuse, "no inputs can be made of type "+s.plan.Lacks)
	}
	allow := leeway{rounding: v.usesPow || s.inLua[0]["inexact"] != "", zeroSign: v.Lua == GopherLua}
	loadDoubt := s.inLua[0]["doubt"]
	uncertain := loadDoubt != ""
	for i, step := range s.Steps {
		inLua, inGo := s.inLua[step], s.inGo[step]
		if inLua["error"] != "" && inGo["refusal"] != "" {
			return
		}
		allow.rounding = allow.rounding || inLua["inexact"] != ""
		uncertain = uncertain || inLua["doubt"] != ""
		switch mismatch := difference(inLua, inGo, allow); {
		case mismatch != nil && uncertain:
			if s.calls(step) {
				s.doubt = cmp.Or(loadDoubt, inLua["doubt"])
			}
			return
		case mismatch != nil:
			s.inexact = allow.rounding
			s.mismatch, s.Steps = mismatch, slices.DeleteFunc(s.Steps[:i+1], func(step int) bool { return s.inLua[step] == nil && s.inGo[step] == nil })
			return
		case inLua == nil || !s.calls(step):
		case inLua["error"] != "":
			s.excuse = cmp.Or(s.excuse, loadDoubt, inLua["doubt"], "every input raises an error on both sides, such as "+inLua["error"])
		case s.plan.Steps[step].Direct:
			s.agreed++
		}
		// A last bit that differs can grow into any difference.
		uncertain = uncertain || difference(inLua, inGo, leeway{}) != nil
	}
}

// lastCall returns the position in Steps of the last call, or -1.
func (s *session) lastCall() int {
	for i, step := range slices.Backward(s.Steps) {
		if s.plan.Steps[step].Export >= 0 {
			return i
		}
	}
	return -1
}

// blamed returns the export that a mismatch is reported for.
func (s *session) blamed() int {
	if i := s.lastCall(); i >= 0 {
		return s.plan.Steps[s.Steps[i]].Export
	}
	return s.Export
}

var variableName = regexp.MustCompile(`\bv\d+\b`)

// explained returns the mismatch with its steps, whose variables are numbered afresh. A result that nothing uses gets none.
func (s *session) explained() *Mismatch {
	m, mentions := *s.mismatch, map[string]int{}
	count := func(text string) {
		for _, name := range variableName.FindAllString(text, -1) {
			mentions[name]++
		}
	}
	count(m.Place)
	for _, step := range s.Steps {
		count(strings.Join(s.plan.Steps[step].Targets, " ") + " " + s.plan.Steps[step].Text)
	}
	numbers := map[string]string{}
	renumber := func(text string) string {
		return variableName.ReplaceAllStringFunc(text, func(name string) string {
			numbers[name] = cmp.Or(numbers[name], fmt.Sprint("v", len(numbers)+1))
			return numbers[name]
		})
	}
	for i, number := range s.Steps {
		step := s.plan.Steps[number]
		text := step.Text
		if slices.ContainsFunc(step.Targets, func(target string) bool { return mentions[target] != 1 }) {
			text = strings.Join(step.Targets, ", ") + " = " + text
		}
		switch text = renumber(text); {
		case text == "":
		case i == s.lastCall():
			m.Call = text
		case i < s.lastCall():
			m.Before = append(m.Before, text)
		default:
			m.After = append(m.After, text)
		}
	}
	m.Place = renumber(m.Place)
	return &m
}
