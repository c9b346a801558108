package lsp

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// initializeParams is the little that is read of them. Clients written in Lua
// send [] for an empty object, which the protocol's full type refuses.
type initializeParams struct {
	RootURI          string
	WorkspaceFolders []struct{ URI string }
	Capabilities     struct {
		Workspace struct {
			DidChangeWatchedFiles struct{ DynamicRegistration bool }
		}
	}
}

func (s *server) initialize(raw []byte) (any, error) {
	var params initializeParams
	err := json.Unmarshal(raw, &params)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mistyped {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "initialize: %v", err)
	}
	for _, folder := range append(params.WorkspaceFolders, struct{ URI string }{params.RootURI}) {
		if path, ok := pathOf(uri.URI(folder.URI)); ok {
			s.folders = append(s.folders, path)
		}
	}
	s.canWatch = params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	s.reload()
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "gimbal", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
			},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			HoverProvider:      protocol.Boolean(true),
			InlayHintProvider:  protocol.Boolean(true),
		},
	}, nil
}

func pathOf(address uri.URI) (string, bool) {
	parsed, err := uri.ParseStrict(string(address))
	if err != nil || !parsed.IsFile() {
		return "", false
	}
	return filepath.Clean(parsed.FsPath()), true
}

// watchFiles asks to hear of every change, as scripts, configs, profiles,
// engines' marker files and whole folders all matter.
func (s *server) watchFiles() {
	if !s.canWatch {
		return
	}
	options := s.encode(&protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}},
	})
	s.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(1), protocol.MethodClientRegisterCapability, s.encode(&protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options}},
	})))
}

// reload forgets all that was read from disk.
func (s *server) reload() {
	configs := &config.Resolver{Flags: s.Flags}
	s.linter = &lint.Linter{Workspace: configs.Workspace(s.folders...), Configs: configs, Rules: rules.All(), Level: rules.Hint}
	for _, doc := range s.documents {
		s.linter.Workspace.SetText(doc.path, []byte(doc.text))
	}
	s.affectAll()
	for path := range s.badConfig {
		if _, err := configs.For(path); err == nil {
			delete(s.badConfig, path)
			s.publish(uri.File(path), protocol.Optional[int32]{}, nil)
		}
	}
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	// Without a watcher, this is the moment to catch up with other programs' changes.
	if path, ok := pathOf(params.TextDocument.URI); ok && (!s.canWatch || s.changesSettings(path)) {
		s.reload()
	}
	s.noticeLibraryChanges()
}

func (s *server) didChangeOnDisk(params *protocol.DidChangeWatchedFilesParams) {
	defer s.noticeLibraryChanges()
	for _, change := range params.Changes {
		path, ok := pathOf(change.URI)
		switch {
		case !ok || isInsideGit(path):
		case s.changesSettings(path), !files.MayHoldLua(path) && change.Type != protocol.FileChangeTypeChanged:
			s.reload()
			return
		case files.MayHoldLua(path):
			s.linter.Workspace.Reread(path)
			if doc := s.documentAt(path); doc != nil {
				s.linter.Workspace.SetText(path, []byte(doc.text))
			}
			s.affectAll()
		}
	}
}

func isInsideGit(path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if filepath.Base(path) == ".git" {
			return true
		}
	}
	return false
}

// changesSettings reports whether a file is a config, or may be a profile that one names.
func (s *server) changesSettings(path string) bool {
	if config.IsConfigPath(path) {
		return true
	}
	for _, doc := range s.documents {
		settings, err := s.linter.Configs.For(doc.path)
		if err != nil && parse.IsLuaPath(path) || slices.Contains(settings.ProfileFiles, path) {
			return true
		}
	}
	return false
}

// placeFor gives text that has no file yet a path in the first folder.
func (s *server) placeFor(address uri.URI) string {
	if path, ok := pathOf(address); ok {
		return path
	}
	return filepath.Join(append(slices.Clip(s.folders), os.TempDir())[0], filepath.Base(string(address)))
}
