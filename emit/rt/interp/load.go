package interp

import (
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

// Link lets a compiled script load any text, and any file that it may read. What
// it loads runs in its state, and so has its grants and its limits.
func Link(l *lua.State) {
	m := &Machine{l: l, dialect: l.Dialect()}
	stdlib.SetCompiler(l, m.compileText)
}

var grammars = map[core.Dialect]parse.Dialect{
	core.Lua51: parse.Lua51, core.Lua52: parse.Lua52, core.Lua53: parse.Lua53,
	core.Lua54: parse.Lua54, core.Lua55: parse.Lua55, core.LuaJIT: parse.LuaJIT, core.Luau: parse.Luau,
}

// reversedBreaks makes LF CR one line break, as it is to Lua and not to an editor.
var reversedBreaks = strings.NewReplacer("\r\n", "\r\n", "\n\r", "\r\n")

// compileText is a stdlib.Compiler. Only the chunk's functions refer to its tree, which is freed with them.
func (m *Machine) compileText(text, source, name string) stdlib.Chunk {
	if strings.HasPrefix(text, "#") { // the parser would take it for a file's first line
		return stdlib.Chunk{Error: name + ":1: unexpected symbol near '#'"}
	}
	// A tree and its closures take about so much for each byte of dense code.
	const bytesPerByte = 40
	size := len(text) * bytesPerByte
	m.l.Need(int64(size))
	if strings.Contains(text, "\n\r") {
		text = reversedBreaks.Replace(text)
	}
	file := parse.Parse(parse.NewScript(name, text), grammars[m.dialect])
	if failure := SyntaxError(file, name); failure != "" {
		return stdlib.Chunk{Error: failure}
	}
	m.ShowLocalsFor(file)
	lua.WeighAs(m.l, file, size)
	u := m.newUnit(file, name, source)
	u.isLoaded = true
	return stdlib.Chunk{Open: u.main}
}

// SyntaxError returns the message with which a file fails to load, or "".
func SyntaxError(file *parse.File, name string) string {
	switch {
	case file.Refusal != nil:
		return name + ": chunk has too many syntax levels: " + file.Refusal.Error()
	case len(file.Errors) == 0:
		return ""
	}
	first := file.Rejection
	if first.Message == "" {
		first = parse.Rejection{Offset: file.Errors[0].Span.Start, Message: file.Errors[0].Message}
	}
	return name + ":" + strconv.Itoa(file.Position(first.Offset).Line) + ": " + first.Message
}
