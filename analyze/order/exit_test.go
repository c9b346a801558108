package order

import (
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func TestExits(t *testing.T) {
	for code, want := range map[string]Exit{
		"f()":                                   FallsThrough,
		"if a then return end":                  FallsThrough | Returns,
		"if a then return else error('no') end": Returns | Raises,
		"while true do f() end":                 0,
		"while true do if a then break end end": FallsThrough,
		"for i = 1, 2 do return end":            FallsThrough | Returns,
		"goto done f() ::done::":                FallsThrough | Jumps,
	} {
		file := parse.Parse(parse.NewScript("test.lua", code), parse.Lua54)
		if got := ExitsOf(file.Main.Body.Stmts...); got != want {
			t.Errorf("%s: exits are %06b, want %06b", code, got, want)
		}
	}
}
