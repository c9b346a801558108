package profile

import (
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

// annotationOn returns what is declared about the variable or field called "it", or else the first function's result.
func annotationOn(t *testing.T, code string) *Value {
	t.Helper()
	file := parse.Parse(parse.NewScript("x.lua", code), parse.Luau)
	if len(file.Errors) > 0 {
		t.Fatal(file.Errors)
	}
	annotations := mustLoad(t, "roblox", parse.AnyLua).Annotate(file)
	found := annotations.Result(file.Functions[min(1, len(file.Functions)-1)], 0)
	parse.Walk(file.Main, func(n parse.Node) bool {
		if table, ok := n.(*parse.Table); ok && len(table.Fields) > 0 {
			n = table.Fields[len(table.Fields)-1].Value
		} else if e, ok := n.(parse.Expr); !ok || lastName(e) != "it" {
			return true
		}
		if annotation := annotations.Of(n); annotation != nil {
			found = annotation
		}
		return true
	})
	if found == nil {
		return &Value{}
	}
	return found.Value
}

func TestAnnotations(t *testing.T) {
	for code, facts := range map[string]string{
		"---@param it degrees\nlocal function f(it) end":                                 "degrees",
		"--- Turns.\n--- @param it? degrees clockwise 0..360\nfunction a.b:c(x, it) end": "degrees clockwise 0..360",
		"---@param it degrees roll over the edge\nf = function(it) end":                  "degrees",
		"---@param it radians yaw # the heading\nreturn function(it) end":                "radians yaw",
		"---@param it radians|nil\ncall(1, function(it) end)":                            "radians",
		"---@param it number the heading, in degrees\nfunction f(it) end":                "degrees unconfirmed",
		"---@param it number in degrees Celsius\nfunction f(it) end":                     "",
		"---@param it number returns the count\nfunction f(it) end":                      "",
		"---@param it number in degrees or radians\nfunction f(it) end":                  "",
		"---@param it degrees\n\nfunction f(it) end":                                     "",
		"---@param it degrees|radians\nfunction f(it) end":                               "",
		"---@return turns heading\nfunction f() end":                                     "turns",
		"---@type number, turns_per_second\nlocal a, it":                                 "turns_per_second",
		"self.it = read() ---@type turns":                                                "turns",
		"local t = {\n---@type radians\nit = 0 }":                                        "radians",
		"---@alias Bearing degrees clockwise\n\n---@type Bearing\nlocal it":              "degrees clockwise",
		"---@type number unit=65536\nlocal it":                                           "unit=65536",
		"---@type Vector3 world\nlocal it":                                               "world",
		"---@type table<string,\nlocal it":                                               "",
	} {
		var want Facts
		if facts != "" {
			var err error
			if want, err = ParseFacts(facts); err != nil {
				t.Fatal(err)
			}
		}
		if got := annotationOn(t, code).Facts; got != want {
			t.Errorf("%q: got %+v, want %q", code, got, facts)
		}
	}
}

func TestAnnotatedFields(t *testing.T) {
	for code, key := range map[string]string{
		"---@param it Boat\nfunction f(it) end\n---@class Hull\n---@field heading degrees\n---@class Boat: Hull": "heading",
		"---@type {x: number, heading: degrees}\nlocal it":                                                       "heading",
		"---@type Vector3 degrees\nlocal it":                                                                     "y",
	} {
		if field := annotationOn(t, code).Field(key); field == nil || field.Unit != Degrees {
			t.Errorf("%q: %s is %+v", code, key, field)
		}
	}
	if mustLoad(t, "roblox", parse.AnyLua).Class("Vector3").Field("Y").Unit != 0 {
		t.Error("an annotation changed the profile")
	}
}
