package service

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// ask goes through JSON, as the page does.
func ask[Result any](s *Service, method string, request any) (Result, error) {
	var response struct {
		Result Result
		Error  string
	}
	encoded, err := json.Marshal(request)
	if err == nil {
		err = json.Unmarshal(s.Call(method, encoded), &response)
	}
	if err == nil && response.Error != "" {
		err = errors.New(response.Error)
	}
	return response.Result, err
}

func must[Result any](t *testing.T, s *Service, method string, request any) Result {
	t.Helper()
	result, err := ask[Result](s, method, request)
	if err != nil {
		t.Fatalf("%s: %v", method, err)
	}
	return result
}

// slice cuts a text as JavaScript does.
func slice(text string, e extent) string {
	return string(utf16.Decode(utf16.Encode([]rune(text))[e.From:e.To]))
}

func applied(text string, f *fix) string {
	units := utf16.Encode([]rune(text))
	for _, e := range slices.Backward(f.Edits) {
		units = slices.Replace(units, e.From, e.To, utf16.Encode([]rune(e.Insert))...)
	}
	return string(utf16.Decode(units))
}

func TestPlacesCountAsJavaScriptDoes(t *testing.T) {
	const code = "--[[é🧭]] local tilt = math.asin(...) return tilt, math.sin(90)"
	s := &Service{}
	found := must[report](t, s, "check", document{Code: code}).Findings
	if len(found) != 1 || slice(code, found[0].extent) != "90" || !strings.HasSuffix(applied(code, found[0].Fix), "math.sin(math.rad(90))") {
		t.Fatalf("the findings are %+v", found)
	}
	const atTilt = 16
	if known := must[*note](t, s, "hover", hoverRequest{document{Code: code}, atTilt}); known == nil || slice(code, known.extent) != "tilt" {
		t.Errorf("the hover is %+v", known)
	}
	if known := must[*note](t, s, "hover", hoverRequest{document{Code: code}, atTilt - 1}); known != nil {
		t.Errorf("on a space, the hover is %+v", known)
	}
}

func TestScriptFromXMLIsCheckedWithItsWires(t *testing.T) {
	const code = `function onTick() if 1 &lt; input.getNumber(2) then output.setNumber(1, math.sin(input.getNumber(1))) end end`
	xml := `<microprocessor name="Helm"><nodes><n component_id="1"><node label="Heading (deg)" mode="1" type="1"/></n></nodes><group>
		<components><c type="40"><object id="2" count="1"><in1 component_id="1"/></object></c>
		<c type="56"><object id="3" script="` + code + `"><in1 component_id="2"/></object></c></components>
		<components_bridge><c type="2"><object id="1"/></c></components_bridge>
		<component_states><c0 id="3" script="` + code + `"/></component_states></group></microprocessor>`
	s := &Service{}
	opened := must[[]openedScript](t, s, "open", file{"helm.xml", []byte(xml)})[0]
	if alone := must[report](t, s, "check", document{Code: opened.Code}); len(alone.Findings) > 0 {
		t.Errorf("with no wires, the findings are %+v", alone.Findings)
	}
	edited := "-- edited\n" + opened.Code + "\nreturn math.sin(90)"
	found := must[report](t, s, "check", document{Code: edited, Block: opened.Block}).Findings
	if len(found) != 2 || !strings.Contains(fmt.Sprint(found[0].Notes), "Heading (deg)") {
		t.Fatalf("the findings are %+v", found)
	}
	if got, want := applied(edited, found[1].Fix), strings.Replace(edited, "90", "math.rad(90)", 1); got != want {
		t.Errorf("the fix gives %s", got)
	}
}

func TestFunctionsOnOneLineArePaired(t *testing.T) {
	const code = "--[[🧭]]function half(x) return x / 2 end function half_turn(x) return x + 180 end"
	result := must[generated](t, &Service{}, "generate", document{Code: code})
	for goName, body := range map[string]string{"func Half(": "x / 2", "func HalfTurn(": "x + 180"} {
		i := slices.IndexFunc(result.Pairs, func(p pair) bool { return strings.Contains(slice(result.Source, p.Go), goName) })
		if i < 0 || !strings.HasSuffix(slice(code, result.Pairs[i].Lua), body+" end") {
			t.Errorf("%s is not paired with %s in %v:\n%s", goName, body, result.Pairs, result.Source)
		}
	}
}

func TestDownloadIsAModuleThatRuns(t *testing.T) {
	zipped := must[[]byte](t, &Service{}, "download", document{Code: "function rise(angle) return 2 * math.sin(math.rad(angle)) end"})
	archive, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	user := filepath.Join(folder, packageName, "use")
	const program = `package main; import ("fmt"; "script"); func main() { fmt.Print(script.Rise(90)) }`
	if err := errors.Join(os.CopyFS(folder, archive), os.Mkdir(user, 0o777), os.WriteFile(filepath.Join(user, "main.go"), []byte(program), 0o666)); err != nil {
		t.Fatal(err)
	}
	run := exec.Command("go", "run", "-trimpath", ".")
	run.Dir = user
	if out, err := run.CombinedOutput(); string(out) != "2" {
		t.Errorf("it prints %s: %v", out, err)
	}
}

func TestRunPrintsUpToALimitAndHasNoFiles(t *testing.T) {
	var lines []string
	s := &Service{Print: func(line string) { lines = append(lines, line) }}
	_, err := ask[struct{}](s, "run", document{Code: "for i = 1, 9999 do print(i, '\\xff') end\nassert(io.open('service.go'))"})
	if len(lines) != mostPrinted+1 || lines[0] != "1\t\ufffd" || !strings.HasPrefix(fmt.Sprint(err), "script.lua:2: ") {
		t.Errorf("it printed %d lines, and ended with %v", len(lines), err)
	}
}

func TestSessionGivesControlsAndTraces(t *testing.T) {
	s := &Service{}
	must[struct{}](t, s, "start", startRequest{
		document: document{Code: `---@channel input 2 degrees 0..360 # Knob
			name = property.getText("Name")
			function onTick()
				output.setNumber(1, (input.getNumber(1) + input.getNumber(2)) % 360)
				output.setNumber(2, math.sqrt(property.getNumber("Reach") - input.getNumber(1)))
			end`},
		Model: "n = 0 function onTick() n = n + 1 assert(n < 5, 'enough') output.setNumber(1, n) end", Width: 2, Height: 1,
	})
	p := must[progress](t, s, "advance", advanceRequest{9, []setting{{"input", "n2", 357.5}, {"property", "Reach", 2}}})
	const controls = "[{{property Reach 2} Reach 0 0 false} {{property Name } Name 0 0 true} {{input n2 0} input n2: Knob (degrees) 0 360 false}]"
	if got := fmt.Sprint(p.Controls); got != controls {
		t.Errorf("the controls are %s", got)
	}
	heading, root := p.Traces[2], p.Traces[3]
	if got, _ := json.Marshal([]any{heading.Values, root.Values, root.FirstNaN, root.Last}); string(got) != `[[358.5,359.5,null,1.5],[1,0,null,null],3,"NaN"]` {
		t.Errorf("the traces are %s", got)
	}
	if p.Tick != 4 || !p.Failed || p.End != "tick 5, in the model: model.lua:1: enough" || len(p.Frame) != 8 {
		t.Errorf("it ended at tick %d with %q", p.Tick, p.End)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, test := range []struct {
		method  string
		request any
		want    string
	}{
		{"generate", document{Code: "\nx = = 1"}, "script.lua:2: "},
		{"check", document{Code: strings.Repeat(" ", mostCode+1)}, "limit of 1 MiB"},
		{"check", document{Profile: "doom"}, "doom"},
		{"open", file{"page.xml", []byte("<html/>")}, "page.xml: it holds no Lua"},
		{"start", startRequest{document: document{Code: "function onTick() end"}, Model: "x = 1"}, "model.lua: it defines no onTick"},
		{"advance", advanceRequest{}, "no controller has been started"},
	} {
		if _, err := ask[any](&Service{}, test.method, test.request); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s gives %v, want %s", test.method, err, test.want)
		}
	}
}
