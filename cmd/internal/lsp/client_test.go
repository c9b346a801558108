package lsp

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// A client speaks plain JSON to a server, so that tests see what an editor would.
type client struct {
	testing.TB
	dir      string
	stream   jsonrpc2.Stream
	messages chan incoming
	version  int
}

type incoming struct {
	method string // empty for a response
	body   []byte
	err    error
}

type (
	object   = map[string]any
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	textRange struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	diagnostic struct {
		Range              textRange
		Code, Message      string
		RelatedInformation []struct{ Location struct{ URI string } }
	}
)

func onLine(line, from, to int) textRange { return textRange{position{line, from}, position{line, to}} }

// start serves a new folder that holds these files.
func start(tb testing.TB, contents map[string]string) *client {
	toServer, fromClient := io.Pipe()
	toClient, fromServer := io.Pipe()
	c := &client{TB: tb, dir: tb.TempDir(), messages: make(chan incoming, 1024)}
	c.stream = jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{toClient, fromClient})
	for name, content := range contents {
		c.write(name, content)
	}
	ended := make(chan error)
	go func() { ended <- Serve(toServer, fromServer, Options{}) }()
	go c.listen()
	tb.Cleanup(func() {
		c.check(c.call("shutdown", nil, new(any)))
		c.notify("exit", nil)
		c.check(<-ended)
		fromServer.Close()
		fromClient.Close()
	})
	c.check(c.call("initialize", object{"rootUri": c.uri(""), "capabilities": object{"workspace": []any{}}}, new(any)))
	c.notify("initialized", object{})
	return c
}

func (c *client) listen() {
	for {
		message, _, err := c.stream.Read(context.Background())
		switch message := message.(type) {
		case *jsonrpc2.Response:
			c.messages <- incoming{"", []byte(string(message.Result())), message.Err()}
		case *jsonrpc2.Notification:
			c.messages <- incoming{string([]byte(message.Method())), []byte(string(message.Params())), nil}
		}
		if err != nil {
			return
		}
	}
}

func (c *client) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) write(name, content string) {
	c.check(os.WriteFile(filepath.Join(c.dir, name), []byte(content), 0o644))
}

// uri leaves a plus sign unescaped, as some editors do.
func (c *client) uri(name string) string { return string(uri.File(c.dir)) + "/" + name }

func (c *client) encode(params any) []byte {
	data, err := json.Marshal(params)
	c.check(err)
	return data
}

func (c *client) notify(method string, params any) {
	_, err := c.stream.Write(context.Background(), jsonrpc2.NewNotification(method, c.encode(params)))
	c.check(err)
}

func (c *client) call(method string, params, result any) error {
	_, err := c.stream.Write(context.Background(), jsonrpc2.NewCall(jsonrpc2.NewNumberID(1), method, c.encode(params)))
	c.check(err)
	response := c.next("")
	if response.err != nil {
		return response.err
	}
	return json.Unmarshal(response.body, result)
}

// next passes over messages until one with that method.
func (c *client) next(method string) incoming {
	c.Helper()
	for {
		select {
		case message := <-c.messages:
			if message.method == method {
				return message
			}
		case <-time.After(time.Minute):
			c.Fatalf("no %q message came", method)
		}
	}
}

func (c *client) diagnostics(name string) []diagnostic {
	c.Helper()
	for {
		var params struct {
			URI         string
			Diagnostics []diagnostic
		}
		c.check(json.Unmarshal(c.next("textDocument/publishDiagnostics").body, &params))
		if params.URI == c.uri(name) {
			return params.Diagnostics
		}
	}
}

func (c *client) open(name, text string) []diagnostic {
	c.Helper()
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "languageId": "lua", "version": 0, "text": text}})
	return c.diagnostics(name)
}

func (c *client) edit(name string, change object) []diagnostic {
	c.Helper()
	c.version++
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": c.uri(name), "version": c.version}, "contentChanges": []object{change}})
	return c.diagnostics(name)
}

// ask sends a request about a document.
func (c *client) ask(method, name string, params object, result any) {
	c.Helper()
	params["textDocument"] = object{"uri": c.uri(name)}
	c.check(c.call("textDocument/"+method, params, result))
}
