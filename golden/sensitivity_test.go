package golden

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/verify"
	"github.com/gimbal-lua/gimbal/golden/internal/batch"
	"github.com/gimbal-lua/gimbal/parse"
)

const sensitiveLibrary = `local M, config, kept = {}, {gain = 2.5}, {x = 0.5}
function M.apart(a, b) if a == b then return -1.0 end return math.abs(a.x - b.x) end
function M.keep(p) kept = p return p.x * 2 end
function M.peek() return kept.x * 2 end
function M.settings() return config end
function M.apply(x) return x * config.gain end
function M.double(list) for i = 1, #list do list[i] = list[i] * 2 end end
function M.shout(text) return text:upper() end
function M.weigh(body) return body.mass * body.pos.x end
function M.tell(f, x) f(x + 1, "near") f(x + 2, "far") end
function M.summer() local sum = 0.0 return function(x) sum = sum + x return sum end end

local Tank = {}
Tank.__index = Tank
M.Tank = Tank
function Tank.new(level) return setmetatable({level = level * 1}, Tank) end
function Tank:fill(x) self.level = self.level + x end
function Tank:pour(into) into.level, self.level = into.level + self.level, 0.0 end
return M
`

// TestVerifyNotices compares one library's Go with Lua that differs from it in ways that a host can see.
func TestVerifyNotices(t *testing.T) {
	script := batch.Script{Path: filepath.Join(t.TempDir(), "library.lua"), Code: sensitiveLibrary, Dialect: parse.Lua54}
	trial, err := build(t, []batch.Script{script}, unoptimised).Trial(0)
	if err != nil {
		t.Fatal(err)
	}
	// The other tests use the reference interpreter, so this one covers gimbal's.
	trial.Lua, trial.Sessions = verify.Own(parse.Lua54), 10
	for _, c := range []struct{ name, old, new, shown string }{
		{"nothing", "", "", ""},
		{"one table passed twice", "if a == b then return -1.0 end", "", "apart(v1, v1)"},
		{"a write to a kept table", "kept = p", "kept = {x = p.x}", ".x = "},
		{"a write to a result", "return config", "return {gain = config.gain}", ".gain = "},
		{"a changed list", "for i = 1, #list", "for i = 2, #list", "v1[1] in Lua"},
		{"a string", "text:upper()", "text", "shout("},
		{"a nested table", "body.pos.x", "body.mass", "pos = {x = "},
		{"a call of a Go func", "f(x + 2,", "f(x + 3,", "call back 2, argument 1"},
		{"a returned func", "sum = sum + x return sum", "return sum + x", "v1 = summer()"},
		{"a method", "self.level + x", "x", "v1:fill("},
		{"one object as receiver and argument", "into.level, self.level = into.level + self.level, 0.0",
			"local sum = into.level + self.level into.level = sum self.level = 0.0", ":pour("},
	} {
		t.Run(c.name, func(t *testing.T) {
			script.Code = strings.Replace(sensitiveLibrary, c.old, c.new, 1)
			if trial.Program, err = script.Load(); err != nil {
				t.Fatal(err)
			}
			results, err := trial.Run(t.Context())
			report := strings.Join(mismatches(results), "\n")
			if err != nil || !strings.Contains(report, c.shown) || c.shown == "" && report != "" {
				t.Errorf("want %q in the report (%v):\n%s", c.shown, err, report)
			}
		})
	}
}
