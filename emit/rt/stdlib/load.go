package stdlib

import (
	"hash/crc32"
	"io"
	"os"
	"path"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A Chunk is a file or a constant string that is part of the program, and that
// require, dofile, loadfile and load find at run time.
type Chunk struct {
	Module string // the name that require knows it by, if any
	File   string // its path, with slashes; empty for a string
	Text   string // the source of a string
	Sum    uint32 // the Checksum of a file's text

	Open  func(env lua.Value) lua.Value // makes its main function
	Error string                        // in place of Open, why it does not parse
}

// Checksum tells whether a file still holds what was compiled.
func Checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

// A Compiler makes a chunk of text that the program does not hold. The source
// and its short form are as in lua.Definition.
type Compiler func(text, source, shortSource string) Chunk

type chunkKey struct {
	by   byte
	name string
}

// The ways to look for a chunk.
const (
	byModule = iota
	byFile
	byText
)

// A chunkIndex holds what a script can load.
type chunkIndex struct {
	known   map[chunkKey]Chunk
	folder  string   // of a standalone script, from which the names of the program's files count
	compile Compiler // nil in a program without the interpreter
}

// SetCompiler lets the script load any text, and any file that it may read.
func SetCompiler(l *lua.State, compile Compiler) { own(l).chunks.compile = compile }

// AddChunk makes a chunk known to the script.
func AddChunk(l *lua.State, c Chunk) {
	index := &own(l).chunks
	if index.known == nil {
		index.known = map[chunkKey]Chunk{}
	}
	if c.Module != "" {
		index.known[chunkKey{byModule, moduleKey(c.Module)}] = c
	}
	if c.File != "" {
		index.known[chunkKey{byFile, path.Clean(c.File)}] = c
	} else if c.Module == "" {
		index.known[chunkKey{byText, c.Text}] = c
	}
}

// moduleKey makes "a.b" and "a/b" one name, as they lead to one file.
func moduleKey(name string) string { return strings.ReplaceAll(name, "/", ".") }

func readsFiles(l *lua.State) bool { return l.System && own(l).chunks.compile != nil }

// longestChunk is the most text that is loaded at once, as it is for gimbal's own commands.
const longestChunk = 16 << 20

// shortSource shortens a chunk's name for messages, as Lua does.
func shortSource(d core.Dialect, source string) string {
	longestName, longestText := 59, 45
	if d == core.Lua51 {
		longestText = 63 // its parser has more room than its debug library
	}
	switch name := source[min(1, len(source)):]; {
	case strings.HasPrefix(source, "="):
		return name[:min(len(name), longestName)]
	case strings.HasPrefix(source, "@") && len(name) > longestName:
		return "..." + name[len(name)-longestName+len("..."):]
	case strings.HasPrefix(source, "@"):
		return name
	}
	if line, _, isCut := strings.Cut(source, "\n"); isCut || len(source) >= longestText {
		source = line[:min(len(line), longestText)] + "..."
	}
	return `[string "` + source + `"]`
}

// refusal returns why text is not to be loaded in a mode, or "".
func refusal(l *lua.State, text, source, mode string) string {
	switch isBytecode := strings.HasPrefix(text, "\x1b"); {
	case isBytecode && !strings.Contains(mode, "b"):
		return "attempt to load a binary chunk (mode is '" + mode + "')"
	case isBytecode && source == text:
		return "binary string: bad binary format (gimbal loads no bytecode)"
	case isBytecode:
		return shortSource(l.Dialect(), source) + ": bad binary format (gimbal loads no bytecode)"
	case !strings.Contains(mode, "t"):
		return "attempt to load a text chunk (mode is '" + mode + "')"
	case len(text) > longestChunk:
		return shortSource(l.Dialect(), source) + ": the text is larger than the limit of 16 MiB"
	}
	return ""
}

// textChunk compiles text.
func textChunk(l *lua.State, text, source, mode string) Chunk {
	if reason := refusal(l, text, source, mode); reason != "" {
		return Chunk{Error: reason}
	}
	index := &own(l).chunks
	// What was compiled ahead of time has the name that it was given then.
	if c, ok := index.known[chunkKey{byText, text}]; ok && (source == text || index.compile == nil) {
		return c
	}
	if index.compile == nil {
		panic(l.Fault("this program was compiled without the interpreter, so it cannot load text that is computed"))
	}
	return index.compile(text, source, shortSource(l.Dialect(), source))
}

// fileChunk compiles a file. What the program holds of it serves unless the
// script can see that the file has changed since, as a file of settings may.
func fileChunk(l *lua.State, name, mode string) Chunk {
	held, isHeld := own(l).chunks.known[chunkKey{byFile, path.Clean(name)}]
	if reason := refusal(l, "", "", mode); isHeld && reason != "" {
		held = Chunk{Error: reason}
	}
	switch {
	case isHeld && !(readsFiles(l) && fileExists(l, name)):
		return held
	case !l.System:
		return Chunk{Error: "cannot open " + name + ": No such file or directory"}
	}
	file, err := os.Open(name)
	if err != nil {
		return Chunk{Error: "cannot open " + name + ": " + describeError(err)}
	}
	defer file.Close()
	text, err := readScript(file)
	switch {
	case err != nil:
		return Chunk{Error: "cannot read " + name + ": " + describeError(err)}
	case isHeld && Checksum(text) == held.Sum:
		return held
	}
	return textChunk(l, withoutShebang(text), "@"+name, mode)
}

// readScript reads a little more than can be loaded at most, and drops a byte order mark.
func readScript(r io.Reader) (string, error) {
	const mark = "\ufeff"
	content, err := io.ReadAll(io.LimitReader(r, int64(len(mark)+longestChunk+1)))
	return strings.TrimPrefix(string(content), mark), err
}

// withoutShebang blanks a first line that starts with "#", as Lua does in a file.
func withoutShebang(text string) string {
	if !strings.HasPrefix(text, "#") {
		return text
	}
	_, rest, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(rest, "\x1b") {
		return rest
	}
	return "\n" + rest
}

// open returns what load does for a chunk.
func open(l *lua.State, c Chunk, env lua.Value, hasEnv bool) (lua.Value, int) {
	switch {
	case c.Open == nil:
		return l.Return2(lua.Value{}, lua.String(c.Error))
	case !hasEnv || l.Dialect() < core.Lua52 && (l.Dialect() != core.LuaJIT || !env.IsTable()):
		env = l.Globals()
	}
	return c.Open(env), 1
}

func baseLoad(l *lua.State, n int, chunk, name, mode, env lua.Value) (lua.Value, int) {
	text, isText := l.ToText(chunk)
	source := text
	if !isText {
		source = "=(load)"
	}
	source, modes := l.OptString(name, 2, source), l.OptString(mode, 3, "bt")
	if !isText {
		l.CheckFunction(chunk, 1, n)
		mark := l.Mark()
		if failure := l.Try(func() { text = readPieces(l, chunk) }); failure != nil {
			return l.Return2(lua.Value{}, l.Unwind(mark, failure, lua.Value{}).Value())
		}
	}
	return open(l, textChunk(l, text, source, modes), env, n > 3)
}

// readPieces calls load's reader until it gives nothing, or too much.
func readPieces(l *lua.State, reader lua.Value) string {
	var text strings.Builder
	for text.Len() <= longestChunk {
		result := l.CallBack(reader, 0, lua.Value{}, lua.Value{})
		piece, ok := l.ToText(result)
		if !ok && !result.IsNil() {
			panic(l.Fault("reader function must return a string"))
		} else if piece == "" {
			break
		}
		text.WriteString(piece)
	}
	return text.String()
}

func baseLoadfile(l *lua.State, n int, name, mode, env, _ lua.Value) (lua.Value, int) {
	modes := l.OptString(mode, 2, "bt")
	if !name.IsNil() {
		return open(l, fileChunk(l, l.CheckString(name, 1, n), modes), env, n > 2)
	}
	text, err := readScript(stdinReader{l})
	if err != nil {
		return l.Return2(lua.Value{}, lua.String("cannot read stdin: "+describeError(err)))
	}
	return open(l, textChunk(l, withoutShebang(text), "=stdin", modes), env, n > 2)
}

func baseDofile(l *lua.State, _ int, name, _, _, _ lua.Value) (lua.Value, int) {
	main := l.Finish(baseLoadfile(l, 1, name, lua.Value{}, lua.Value{}, lua.Value{}))
	if main.IsNil() {
		l.Throw(l.Result(1))
	}
	return l.ReturnList(l.Results(l.Call0("", main)))
}

func describeError(err error) string {
	message, _ := describeSystemError(err)
	return message
}
