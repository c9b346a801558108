// Package service does the playground's work: it answers the page's requests, which are JSON.
// web/src/protocol.ts declares the same messages. It reads no file, since a browser has none.
package service

import (
	"encoding/json"
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Service belongs to one worker.
type Service struct {
	// Print gets each line that a script prints, at once, since the script may never end.
	Print func(line string)

	blocks  []*parse.Script // of the XML file that was last opened
	session *session
	printed int // lines, in the call in hand
}

// Call returns {"result": ...} or {"error": "..."}.
func (s *Service) Call(method string, request []byte) []byte {
	var response struct {
		Result json.RawMessage `json:"result,omitempty"`
		Error  string          `json:"error,omitempty"`
	}
	s.printed = 0
	if err := lint.Guard(func() (err error) {
		response.Result, err = s.dispatch(method, request)
		return err
	}); err != nil {
		response.Error = err.Error()
	}
	encoded, _ := json.Marshal(response) // it holds only JSON and a string
	return encoded
}

func (s *Service) dispatch(method string, request []byte) ([]byte, error) {
	switch method {
	case "profiles":
		return answer(request, listProfiles)
	case "open":
		return answer(request, s.open)
	case "check":
		return answer(request, s.check)
	case "hover":
		return answer(request, s.hover)
	case "generate":
		return answer(request, s.generate)
	case "download":
		return answer(request, s.download)
	case "run":
		return answer(request, s.run)
	case "start":
		return answer(request, s.start)
	case "advance":
		return answer(request, s.advance)
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

func answer[Request, Result any](encoded []byte, do func(Request) (Result, error)) ([]byte, error) {
	var request Request
	if err := json.Unmarshal(encoded, &request); err != nil {
		return nil, err
	}
	result, err := do(request)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

type profileName struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

func listProfiles(struct{}) (names []profileName, err error) {
	for _, header := range profile.Builtin().Headers() {
		names = append(names, profileName{header.Name, header.Title})
	}
	return names, nil
}
