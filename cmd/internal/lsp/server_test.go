package lsp

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func wantRules(t *testing.T, got []diagnostic, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(d diagnostic, rule string) bool { return d.Code == rule }) {
		t.Fatalf("got %+v, want %q", got, want)
	}
}

type codeAction struct {
	Title string
	Edit  struct {
		Changes map[string][]struct {
			Range   textRange
			NewText string
		}
	}
}

func TestFindingsFollowTyping(t *testing.T) {
	c := start(t, map[string]string{"a+b.lua": "print(1)\n"})
	found := c.open("a+b.lua", "print('é😀', math.sqr(2))\r\n")
	wantRules(t, found, "unknown-field")
	if want := onLine(0, 13, 21); found[0].Range != want {
		t.Errorf("the range is %v, want %v", found[0].Range, want)
	}
	wantRules(t, c.edit("a+b.lua", object{"range": onLine(1, 0, 99), "text": "if x"}), "unknown-field", "syntax")
	wantRules(t, c.edit("a+b.lua", object{"range": onLine(0, 21, 21), "text": "t"}), "syntax")
	wantRules(t, c.edit("a+b.lua", object{"text": "print(math.flor(1))"}), "unknown-field")
	c.notify("textDocument/didClose", object{"textDocument": object{"uri": c.uri("a+b.lua")}})
	wantRules(t, c.diagnostics("a+b.lua"))
}

func TestDependantsAreUpdated(t *testing.T) {
	const main, lib = "require('lib')\nprint(add(1, 2))\n", "function add(a, b) return a + b end\n"
	c := start(t, map[string]string{"main.lua": main, "lib.lua": lib})
	wantRules(t, c.open("main.lua", main))
	c.open("lib.lua", lib)
	c.edit("lib.lua", object{"text": "function add(a) return a + a end\n"})
	found := c.diagnostics("main.lua")
	wantRules(t, found, "argument-count")
	if got := found[0].RelatedInformation[0].Location.URI; got != c.uri("lib.lua") {
		t.Errorf("the note is in %s", got)
	}

	// Closing drops the unsaved text, and another program's change is seen.
	c.notify("textDocument/didClose", object{"textDocument": object{"uri": c.uri("lib.lua")}})
	wantRules(t, c.diagnostics("main.lua"))
	c.write("lib.lua", "function add(a) return a end\n")
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": c.uri("lib.lua"), "type": 2}}})
	wantRules(t, c.diagnostics("main.lua"), "argument-count")
}

// TestEachActionRemovesItsFinding covers a byte order mark in the editor's text, and XML.
func TestEachActionRemovesItsFinding(t *testing.T) {
	for name, text := range map[string]string{
		"a.lua": "\ufeffs = '😀' x, y = math.cos(1) math.sin(1)\n",
		"b.xml": `<microprocessor><c type="56"><object script="z = 1 &lt; 2 x, y = math.cos(1) math.sin(1)"/></c></microprocessor>`,
	} {
		c := start(t, nil)
		wantRules(t, c.open(name, text), "missing-value")
		var actions []codeAction
		c.ask("codeAction", name, object{"range": onLine(0, 0, 0), "context": object{"diagnostics": []any{}}}, &actions)
		titles := []string{"Add the comma", "Ignore missing-value on this line", "Ignore missing-value in this file"}
		if !slices.EqualFunc(actions, titles, func(a codeAction, title string) bool { return a.Title == title }) {
			t.Fatalf("%s: the actions are %+v", name, actions)
		}
		for _, action := range actions {
			c.edit(name, object{"text": text})
			edit := action.Edit.Changes[c.uri(name)][0]
			wantRules(t, c.edit(name, object{"range": edit.Range, "text": edit.NewText}))
		}
	}
}

func TestConfigChanges(t *testing.T) {
	c := start(t, nil)
	save := func(config string) {
		c.write("gimbal.toml", config)
		c.notify("textDocument/didSave", object{"textDocument": object{"uri": c.uri("gimbal.toml")}})
	}
	wantRules(t, c.open("a.lua", "local spare = 1"), "unused-local")
	save("\nrule.lua = 'off'")
	if found := c.diagnostics("gimbal.toml"); len(found) != 1 || found[0].Range.Start.Line != 1 || !strings.Contains(found[0].Message, `"rules"`) {
		t.Fatalf("got %+v", found)
	}
	wantRules(t, c.diagnostics("a.lua"))
	save("")
	wantRules(t, c.diagnostics("gimbal.toml"))
	wantRules(t, c.diagnostics("a.lua"), "unused-local")
	save("exclude = ['a.lua']")
	wantRules(t, c.diagnostics("a.lua"))
}

func TestBadRequestsAreSurvived(t *testing.T) {
	c := start(t, nil)
	if err := c.call("textDocument/rename", object{}, new(any)); err == nil || !strings.Contains(err.Error(), "does not offer") {
		t.Errorf("an unknown method gives %v", err)
	}
	if err := c.call("textDocument/hover", object{"position": "here"}, new(any)); err == nil {
		t.Error("a malformed position gives no error")
	}
	var hover *struct{}
	if c.ask("hover", "closed.lua", object{"position": position{9, 9}}, &hover); hover != nil {
		t.Error("a file that is not open has a hover")
	}
	if found := c.open("deep.lua", strings.Repeat("do ", 300)); len(found) != 1 || !strings.Contains(found[0].Message, "cannot check") {
		t.Errorf("a refused file gives %+v", found)
	}
}

const navigation = `function norm(x) return (x + math.pi) % (2 * math.pi) - math.pi end
function steer(dx, dy)
  local --[[😀]] bearing = math.atan(dx, dy)
  shown = math.deg(bearing)
  return norm(bearing - 1), #"text"
end
`

func TestHover(t *testing.T) {
	c := start(t, nil)
	c.open("a.lua", navigation)
	for at, want := range map[position][]string{
		{2, 17}: {"bearing: ", "radians", "[-"},
		{3, 3}:  {"shown: ", "degrees", "180"},
		{4, 10}: {"norm: wraps radians"},
		{0, 10}: {"norm: wraps radians"},
		{4, 32}: nil,
		{4, 3}:  nil,
	} {
		var hover struct{ Contents struct{ Value string } }
		c.ask("hover", "a.lua", object{"position": at}, &hover)
		got := hover.Contents.Value
		if (got == "") != (want == nil) || slices.ContainsFunc(want, func(part string) bool { return !strings.Contains(got, part) }) {
			t.Errorf("at %v: got %q, want %q", at, got, want)
		}
	}
}

func TestHoverOnTheEngine(t *testing.T) {
	c := start(t, nil)
	c.open("a.lua", "local turn = love.graphics.rotate\nfunction love.draw() turn(1) BODY:setAngle(1) love.graphics.arc() end\n")
	for at, want := range map[position]string{
		{1, 22}: "love.graphics.rotate(angle: radians clockwise zero=+x)",
		{1, 36}: "Body:setAngle(angle: radians clockwise zero=+x)",
		{1, 61}: "segments?: number)\nlove.graphics.arc(mode: \"fill\"|\"line\", kind: ",
	} {
		var hover struct{ Contents struct{ Value string } }
		if c.ask("hover", "a.lua", object{"position": at}, &hover); !strings.Contains(hover.Contents.Value, want) {
			t.Errorf("at %v: got %q, want %q", at, hover.Contents.Value, want)
		}
	}
}

func TestALibraryOutsideTheWorkspaceIsReadAgain(t *testing.T) {
	library := filepath.Join(t.TempDir(), "crank.lua")
	define := func(unit string) {
		if err := os.WriteFile(library, []byte("---@meta\n---@param a number in "+unit+"\nfunction turn(a) end\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	define("radians")
	c := start(t, map[string]string{".luarc.json": fmt.Sprintf(`{"workspace.library": [%q]}`, library)})
	const script = "turn(math.deg(math.asin(...)))\n"
	wantRules(t, c.open("a.lua", script), "angle-unit")
	define("degrees, as of now")
	wantRules(t, c.open("b.lua", script))
}

func TestTheServerEndsWithTheEditor(t *testing.T) {
	editor := exec.Command(os.Args[0], "-test.run=^TestStandInForAnEditor$")
	editor.Env = append(os.Environ(), "GIMBAL_STAND_IN=1")
	editorInput, err := editor.StdinPipe()
	if err = errors.Join(err, editor.Start()); err != nil {
		t.Fatal(err)
	}
	toServer, fromClient := io.Pipe()
	defer fromClient.Close()
	ended := make(chan error, 1)
	go func() { ended <- Serve(toServer, io.Discard, Options{ClientProcess: editor.Process.Pid}) }()
	fmt.Fprint(fromClient, "Content-Length: ") // returns once the server has started
	if err := errors.Join(editorInput.Close(), editor.Wait()); err != nil {
		t.Fatal(err)
	}
	select {
	case err := <-ended:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(time.Minute):
		t.Error("the server outlived the editor")
	}
}

func TestStandInForAnEditor(t *testing.T) {
	if os.Getenv("GIMBAL_STAND_IN") == "" {
		t.Skip("it only runs as a child of TestTheServerEndsWithTheEditor")
	}
	if _, err := io.ReadAll(os.Stdin); err != nil {
		t.Error(err)
	}
}

func TestInlayHints(t *testing.T) {
	type hint struct {
		Position position
		Label    string
	}
	c := start(t, nil)
	c.open("a.lua", navigation)
	var got []hint
	c.ask("inlayHint", "a.lua", object{"range": textRange{position{1, 0}, position{9, 0}}}, &got)
	if want := []hint{{position{2, 24}, ": radians"}, {position{3, 7}, ": degrees"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
