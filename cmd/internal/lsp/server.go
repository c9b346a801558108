// Package lsp is gimbal's language server. One goroutine owns all state: it
// handles messages in order, and lints whenever none is waiting. So a burst of
// edits is checked once, and no request sees older text than it was made for.
package lsp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
)

// Options configure a server.
type Options struct {
	Flags   analyze.Settings
	Version string
	// ClientProcess is the ID of the editor's process, or 0. The server ends when that does.
	ClientProcess int
}

// ErrNoShutdown means that the client sent "exit" without "shutdown".
var ErrNoShutdown = errors.New("the client left without a shutdown request")

type server struct {
	Options
	stream   jsonrpc2.Stream
	writeErr error

	linter     *lint.Linter // nil before "initialize"
	folders    []string
	canWatch   bool // the client can report changes on disk
	isShutDown bool

	documents     map[uri.URI]*document // by canonical URI
	badConfig     map[string]string     // the message shown for each broken gimbal.toml
	libraryStamps map[string]uint64     // by the path of each library of definitions
}

// Serve speaks the protocol until the client leaves.
func Serve(in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, documents: map[uri.URI]*document{}, badConfig: map[string]string{}, libraryStamps: map[string]uint64{}}
	s.stream = jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out})
	messages, done := make(chan received, 64), make(chan struct{})
	defer close(done)
	// A process that cannot be seen at the start is in another container or on another machine.
	if options.ClientProcess > 0 && isRunning(options.ClientProcess) {
		go watchClient(options.ClientProcess, messages, done)
	}
	go s.read(messages, done)
	for s.writeErr == nil {
		next := s.await(messages)
		if errors.Is(next.err, io.EOF) {
			return nil
		} else if next.err != nil {
			return fmt.Errorf("cannot read the client's message: %w", next.err)
		}
		if next.method == protocol.MethodExit {
			if !s.isShutDown {
				return ErrNoShutdown
			}
			return nil
		}
		s.dispatch(next)
	}
	return s.writeErr
}

// A received message is a request if it has an ID, and else a notification.
type received struct {
	method string
	params []byte
	id     *jsonrpc2.ID
	err    error
}

func (s *server) read(messages chan<- received, done <-chan struct{}) {
	for {
		message, _, err := s.stream.Read(context.Background())
		next := received{err: err}
		if request, ok := message.(jsonrpc2.RequestMessage); ok {
			// The stream reuses its buffer, so both are copied. Vim may send bytes that are not UTF-8.
			next.method, next.params = string([]byte(request.Method())), bytes.ToValidUTF8(request.Params(), []byte("\ufffd"))
			if call, ok := request.(*jsonrpc2.Call); ok {
				next.id = new(call.ID())
			}
		} else if malformed, ok := errors.AsType[*jsonrpc2.Error](err); ok {
			s.stream.Write(context.Background(), jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, malformed))
			continue
		} else if err == nil {
			continue // the answer to our registration
		}
		select {
		case messages <- next:
		case <-done:
			return
		}
		if err != nil {
			return
		}
	}
}

// settleTime is how long the documents that were not edited wait for a pause in
// typing, so that checking them does not hold up the one that was.
const settleTime = 100 * time.Millisecond

// await returns the next message, and lints until there is one.
func (s *server) await(messages <-chan received) received {
	for settled := false; len(messages) == 0; {
		doc := s.mostStale()
		if doc == nil || s.isShutDown {
			break
		}
		if doc.state == affected && !settled {
			select {
			case next := <-messages:
				return next
			case <-time.After(settleTime):
				settled = true
			}
		}
		s.check(doc)
	}
	return <-messages
}

func (s *server) dispatch(message received) {
	var result any
	err := lint.Guard(func() (err error) {
		result, err = s.handle(message)
		return err
	})
	if message.id != nil {
		s.reply(*message.id, result, err)
	} else if _, isRefusal := errors.AsType[*jsonrpc2.Error](err); err != nil && !isRefusal {
		s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
	}
}

func (s *server) handle(message received) (any, error) {
	switch {
	case message.method == protocol.MethodInitialize:
		return s.initialize(message.params)
	case s.linter == nil:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.isShutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	}
	switch message.method {
	case protocol.MethodInitialized:
		s.watchFiles()
		return nil, nil
	case protocol.MethodShutdown:
		s.isShutDown = true
		return nil, nil
	case protocol.MethodTextDocumentDidOpen:
		return nil, s.didOpen(message.params)
	case protocol.MethodTextDocumentDidChange:
		return notice(message, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		return notice(message, s.didSave)
	case protocol.MethodTextDocumentDidClose:
		return notice(message, s.didClose)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notice(message, s.didChangeOnDisk)
	case protocol.MethodTextDocumentCodeAction:
		return answer(message, s.codeActions)
	case protocol.MethodTextDocumentHover:
		return answer(message, s.hover)
	case protocol.MethodTextDocumentInlayHint:
		return answer(message, s.inlayHints)
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "gimbal does not offer %s", message.method)
}

func answer[Params, Result any](message received, handler func(*Params) Result) (any, error) {
	var params Params
	if err := protocol.Unmarshal(message.params, &params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s: %v", message.method, err)
	}
	return handler(&params), nil
}

func notice[Params any](message received, handler func(*Params)) (any, error) {
	return answer(message, func(params *Params) any {
		handler(params)
		return nil
	})
}

func (s *server) reply(id jsonrpc2.ID, result any, err error) {
	if err != nil {
		s.send(jsonrpc2.NewResponse(id, nil, err))
	} else {
		s.send(jsonrpc2.NewResponse(id, s.encode(result), nil))
	}
}

func (s *server) notify(method string, params any) {
	s.send(jsonrpc2.NewNotification(method, s.encode(params)))
}

func (s *server) encode(value any) []byte {
	data, err := protocol.Marshal(value)
	s.writeErr = errors.Join(s.writeErr, err)
	return data
}

func (s *server) send(message jsonrpc2.Message) {
	if s.writeErr == nil {
		_, s.writeErr = s.stream.Write(context.Background(), message)
	}
}
