package verify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/typed"
)

// calls reports whether a step calls the export that the session is about, or a function that came from it.
func (s *session) calls(step int) bool { return s.plan.Steps[step].Export == s.Export }

// judge compares the steps up to the first that differs, after which the two sides have different states.
func (v *verifier) judge(s *session) {
	if s.plan.Lacks != "" {
		s.excuse = cmp.Or(s.excuse, "no inputs can be made of type "+s.plan.Lacks)
	}
	allow := leeway{rounding: v.usesPow || s.inLua[0]["inexact"] != "", wording: true, zeroSign: v.Lua == GopherLua}
	loadDoubt := s.inLua[0]["doubt"]
	uncertain, unordered := loadDoubt != "", s.inLua[0]["unordered"] != ""
	for i, step := range s.Steps {
		inLua, inGo := s.inLua[step], s.inGo[step]
		if inLua["error"] != "" && inGo["gave nil"] != "" {
			return // Go need not notice a nil pointer at the same point, or at all
		}
		if inLua["error"] == "" && strings.Contains(inGo["error"], typed.Unfit) {
			s.refusal = inGo["error"]
			return
		}
		allow.rounding = allow.rounding || inLua["inexact"] != ""
		uncertain, unordered = uncertain || inLua["doubt"] != "", unordered || inLua["unordered"] != ""
		switch mismatch := difference(inLua, inGo, allow); {
		case mismatch != nil && uncertain:
			if s.calls(step) {
				s.doubt = cmp.Or(loadDoubt, inLua["doubt"])
			}
			return
		case mismatch != nil:
			s.unsure = allow.rounding || unordered
			s.mismatch, s.Steps = mismatch, slices.DeleteFunc(s.Steps[:i+1], func(step int) bool { return s.inLua[step] == nil && s.inGo[step] == nil })
			return
		case inLua == nil || !s.calls(step):
		case inLua["error"] != "":
			s.excuse = cmp.Or(s.excuse, loadDoubt, inLua["doubt"], "every input raises an error on both sides, such as "+inLua["error"])
		case s.plan.Steps[step].Direct:
			s.agreed++
		}
		// A last bit or a word that differs can grow into any difference.
		uncertain = uncertain || difference(inLua, inGo, leeway{}) != nil
	}
}

// confirm keeps an unsure mismatch only if gimbal's own interpreter finds the same. That has the
// maths functions and the order of pairs that the Go has, so neither can be the cause then.
func (v *verifier) confirm(ctx context.Context, sessions []*session) error {
	var suspects, retries []*session
	for _, s := range sessions {
		if s.mismatch != nil && s.unsure && v.Lua.path != "" {
			suspects, retries = append(suspects, s), append(retries, s.without())
		} else if s.mismatch != nil && v.Lua == GopherLua && s.dependsOnOrder() {
			s.putAside()
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	err := v.playLua(ctx, Own(v.Program.Dialect), retries)
	for i, retry := range retries {
		s := suspects[i]
		retry.inGo = s.inGo
		if v.judge(retry); retry.mismatch == nil || len(retry.Steps) != len(s.Steps) || !retry.mismatch.isLike(s.mismatch) {
			s.putAside()
		}
	}
	return err
}

func (m *Mismatch) isLike(other *Mismatch) bool {
	return m.Place == other.Place && (m.Place == "outcome" || sameValue(m.Lua, other.Lua, leeway{rounding: true, wording: true}))
}

// dependsOnOrder reports whether the step with the mismatch went through a table that has no fixed order.
func (s *session) dependsOnOrder() bool { return s.inLua[s.Steps[len(s.Steps)-1]]["unordered"] != "" }

func (s *session) putAside() {
	if s.mismatch = nil; s.dependsOnOrder() && s.calls(s.Steps[len(s.Steps)-1]) {
		s.excuse = "its results depend on the order of pairs"
	}
}
