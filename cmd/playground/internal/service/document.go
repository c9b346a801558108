package service

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf16"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	scriptName = "script.lua"
	modelName  = "model.lua"

	// mostCode keeps a check to a few seconds.
	mostCode = 1 << 20
)

// A document is the script in the editor.
type document struct {
	Code    string `json:"code"`
	Profile string `json:"profile"` // empty to detect it
	// Block, from 1, is the script of the opened XML file whose wires and properties this one has.
	Block int `json:"block"`
}

func (s *Service) scriptOf(doc document, name string) (*parse.Script, analyze.Settings, error) {
	script, settings := parse.NewScript("/"+name, doc.Code), analyze.Settings{Profile: doc.Profile}
	if doc.Block >= 1 && doc.Block <= len(s.blocks) {
		block := s.blocks[doc.Block-1]
		script.Element, script.Controller = block.Element, block.Controller
		settings.Profile = cmp.Or(settings.Profile, "stormworks")
	}
	return script, settings, checkLength(name, doc.Code)
}

func checkLength(name, code string) error {
	if len(code) > mostCode {
		return fmt.Errorf("%s is larger than the playground's limit of %d MiB", name, mostCode>>20)
	}
	return nil
}

func (s *Service) programOf(doc document, name string) (*analyze.Program, error) {
	script, settings, err := s.scriptOf(doc, name)
	if err != nil {
		return nil, err
	}
	return analyze.FromScript(script, settings)
}

// wholeProgramOf refuses a script with a syntax error.
func (s *Service) wholeProgramOf(doc document, name string) (*analyze.Program, error) {
	program, err := s.programOf(doc, name)
	if err == nil && len(program.Entry.Errors) > 0 {
		first := program.Entry.Errors[0]
		err = fmt.Errorf("%s:%d: %s", name, program.Entry.Position(first.Span.Start).Line, first.Message)
	}
	return program, err
}

// A file is one that the user has dropped in.
type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

type openedScript struct {
	Title string `json:"title"`
	Code  string `json:"code"`
	Block int    `json:"block"`
}

func (s *Service) open(f file) (opened []openedScript, err error) {
	source, err := parse.NewSource(f.Name, f.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	scripts, err := source.Scripts()
	if err == nil && len(scripts) == 0 {
		err = errors.New("it holds no Lua")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	for i, script := range scripts {
		if err := checkLength(f.Name, script.Code); err != nil {
			return nil, err
		}
		one := openedScript{Title: f.Name, Code: source.Display(script.Code)}
		if script.Element != nil {
			one.Title, one.Block = fmt.Sprintf("%d. %s", i+1, cmp.Or(script.Controller, "Unnamed")), i+1
		}
		opened = append(opened, one)
	}
	if root := scripts[0].Element.Root(); root != nil {
		// A lone controller repeats its scripts there, and fixes would edit those copies too. The editor's text has none.
		if group := root.Child("group"); group != nil {
			group.Children = slices.DeleteFunc(group.Children, func(e *parse.Element) bool { return e.Name == "component_states" })
		}
		s.blocks = scripts
	}
	return opened, nil
}

// An extent is a part of a text as JavaScript counts it, in UTF-16 units.
type extent struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// A ruler holds the UTF-16 offset of each byte of a text, and of its end.
type ruler []int

func rulerOf(text string) ruler {
	r, units := make(ruler, 0, len(text)+1), 0
	for offset, char := range text {
		for len(r) <= offset {
			r = append(r, units)
		}
		units += utf16.RuneLen(char)
	}
	for len(r) <= len(text) {
		r = append(r, units)
	}
	return r
}

func (r ruler) extent(span parse.Span) extent {
	return extent{r[min(span.Start, len(r)-1)], r[min(span.End, len(r)-1)]}
}

// byteOffset is that of the first byte of the character at a UTF-16 offset.
func (r ruler) byteOffset(units int) int {
	next, _ := slices.BinarySearch(r, units+1)
	return max(next-1, 0)
}
