package stdlib

import (
	"bufio"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var ioLibrary = []lua.Builtin{
	{Name: "io.close", Code: ioClose, In: lua.InAll},
	{Name: "io.flush", Code: ioFlush, In: lua.InAll},
	{Name: "io.input", Code: ioInput, In: lua.InAll},
	{Name: "io.lines", Code: ioLines, In: lua.InAll},
	{Name: "io.open", Code: ioOpen, In: lua.InAll},
	{Name: "io.output", Code: ioOutput, In: lua.InAll},
	{Name: "io.popen", Code: ioPopen, In: lua.InAll},
	{Name: "io.read", Code: ioRead, In: lua.InAll},
	{Name: "io.tmpfile", Code: ioTmpFile, In: lua.InAll},
	{Name: "io.type", Code: ioType, In: lua.InAll},
	{Name: "io.write", Code: ioWrite, In: lua.InAll},
}

var fileMethods = []lua.Builtin{
	{Name: "close", Code: fileClose, In: lua.InAll},
	{Name: "flush", Code: fileFlush, In: lua.InAll},
	{Name: "lines", Code: fileLines, In: lua.InAll},
	{Name: "read", Code: fileRead, In: lua.InAll},
	{Name: "seek", Code: fileSeek, In: lua.InAll},
	{Name: "setvbuf", Code: fileSetBuffering, In: lua.InAll},
	{Name: "write", Code: fileWrite, In: lua.InAll},
	{Name: "__close", Code: fileRelease, In: lua.Since54},
	{Name: "__gc", Code: fileRelease, In: lua.InAll},
	{Name: "__tostring", Code: fileToString, In: lua.InAll},
}

func openIO(l *lua.State) {
	own(l).fileMeta = l.NewLibrary(fileMethods)
	own(l).fileMeta.Define(l, "__index", own(l).fileMeta.Box())
	own(l).fileMeta.Define(l, "__name", lua.String("FILE*"))
	library := l.NewLibrary(ioLibrary)
	for _, name := range streamNames { // for openStreams to fill
		library.Define(l, name, lua.False)
	}
	l.Register("io", library)
}

var streamNames = [...]string{"stdin", "stdout", "stderr"}

// openStreams gives a new script its standard streams.
func openStreams(l *lua.State) {
	streams, library := &own(l).files, l.GlobalTable.Field("io").AsTable()
	streams.standard = [...]file{{source: stdinReader{l}}, {direct: &l.Stdout}, {direct: &l.Stderr}}
	for i, name := range streamNames {
		streams.standard[i].standard, streams.handles[i].file = true, &streams.standard[i]
		library.SetField(name, lua.Userdata(&streams.handles[i], streams.fileMeta))
	}
	streams.input, streams.output = library.Field("stdin"), library.Field("stdout")
}

// checkStream accepts a file, open or not, as the first argument.
func checkStream(l *lua.State, v lua.Value, n int) *file {
	h, ok := v.Userdata().(*handle)
	if !ok {
		panic(l.TypeError(v, 1, n, "FILE*"))
	}
	return h.file
}

func checkFile(l *lua.State, v lua.Value, n int) *file {
	f := checkStream(l, v, n)
	if f.closed {
		panic(l.Fault("attempt to use a closed file"))
	}
	return f
}

// defaultFile returns the file in v, which is the default input or output.
func defaultFile(l *lua.State, v lua.Value, role string) *file {
	f := checkStream(l, v, 1)
	if f.closed && l.Dialect() >= core.Lua54 {
		panic(l.Fault("default " + role + " file is closed"))
	} else if f.closed {
		panic(l.Fault("standard " + role + " file is closed"))
	}
	return f
}

func ioType(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	switch f, ok := v.Userdata().(*handle); {
	case !ok:
		return lua.Value{}, 1
	case f.closed:
		return lua.String("closed file"), 1
	}
	return lua.String("file"), 1
}

func fileToString(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	if checkStream(l, v, n).closed {
		return lua.String("file (closed)"), 1
	}
	return lua.String("file (" + v.Address() + ")"), 1
}

func ioOpen(l *lua.State, n int, v, mode, _, _ lua.Value) (lua.Value, int) {
	name := l.CheckString(v, 1, n)
	flags, ok := openFlags[withoutBinary(l, l.OptString(mode, 2, "r"))]
	if !ok {
		panic(l.ArgError(2, "invalid mode"))
	}
	f, err := openFile(l, name, flags)
	return outcome(l, f, err, name)
}

// withoutBinary drops the "b" of a mode. From Lua 5.2 on, it may stand only at the end.
func withoutBinary(l *lua.State, mode string) string {
	if l.Dialect() >= core.Lua52 {
		return strings.TrimRight(mode, "b")
	}
	return strings.ReplaceAll(mode, "b", "")
}

func ioTmpFile(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	name, _ := osTmpName(l, n, a, b, c, d)
	f, err := openFile(l, name.AsString(), os.O_RDWR)
	_ = os.Remove(name.AsString()) // fails where an open file cannot be removed
	return outcome(l, f, err, "")
}

func ioPopen(l *lua.State, n int, v, mode, _, _ lua.Value) (lua.Value, int) {
	command := l.CheckString(v, 1, n)
	f := &file{command: shell(l, command)}
	var err error
	switch l.OptString(mode, 2, "r") {
	case "r":
		var pipe io.ReadCloser
		f.command.Stdout = nil
		pipe, err = f.command.StdoutPipe()
		f.pipe, f.reader = pipe, bufio.NewReader(pipe)
	case "w":
		var pipe io.WriteCloser
		f.command.Stdin = nil
		pipe, err = f.command.StdinPipe()
		f.pipe, f.writer = pipe, newWriteBuffer(pipe, fileBuffer)
	default:
		panic(l.ArgError(2, "invalid mode"))
	}
	if err == nil {
		err = f.command.Start()
	}
	if err != nil {
		return outcome(l, lua.Value{}, err, command)
	}
	return boxFile(l, f), 1
}

// mustOpen opens a file for a function that has no way to return an error.
func mustOpen(l *lua.State, name, mode string) lua.Value {
	f, err := openFile(l, name, openFlags[mode])
	if err == nil {
		return f
	}
	reason, _ := describeSystemError(err)
	if l.Dialect() < core.Lua52 {
		panic(l.ArgError(1, name+": "+reason))
	}
	panic(l.Fault("cannot open file '" + name + "' (" + reason + ")"))
}

// redirect is io.input or io.output.
func redirect(l *lua.State, current *lua.Value, v lua.Value, mode string) (lua.Value, int) {
	if name, ok := l.ToText(v); ok {
		*current = mustOpen(l, name, mode)
	} else if !v.IsNil() {
		checkFile(l, v, 1)
		*current = v
	}
	return *current, 1
}

func ioInput(l *lua.State, _ int, v, _, _, _ lua.Value) (lua.Value, int) {
	return redirect(l, &own(l).input, v, "r")
}
func ioOutput(l *lua.State, _ int, v, _, _, _ lua.Value) (lua.Value, int) {
	return redirect(l, &own(l).output, v, "w")
}

func ioClose(l *lua.State, n int, v, b, c, d lua.Value) (lua.Value, int) {
	if n == 0 {
		v = own(l).output
	}
	return fileClose(l, 1, v, b, c, d)
}

func fileClose(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	f := checkFile(l, v, n)
	if f.standard {
		return l.Return2(lua.Value{}, lua.String("cannot close standard file"))
	}
	switch err := own(l).open.close(f); {
	case f.command == nil:
		return outcome(l, lua.True, err, "")
	case l.Dialect() >= core.Lua52:
		return commandOutcome(l, err)
	}
	return lua.True, 1
}

func fileRelease(l *lua.State, n int, v, b, c, d lua.Value) (lua.Value, int) {
	if !checkStream(l, v, n).closed {
		fileClose(l, n, v, b, c, d)
	}
	return lua.Value{}, 0
}

func ioFlush(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	return outcome(l, lua.True, defaultFile(l, own(l).output, "output").flush(), "")
}

func fileFlush(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	return outcome(l, lua.True, checkFile(l, v, n).flush(), "")
}

func fileSetBuffering(l *lua.State, n int, v, mode, _, _ lua.Value) (lua.Value, int) {
	f := checkFile(l, v, n)
	l.CheckString(mode, 2, n)
	buffering := l.CheckOption(mode, 2, "no", "line", "full")
	if f.eager, f.byLine = buffering == "no", buffering == "line"; buffering != "full" && f.direct == &l.Stdout {
		if buffered, ok := l.Stdout.(*bufferedStdout); ok { // so that print is prompt too
			l.Stdout = buffered.file
			return outcome(l, lua.True, buffered.Flush(), "")
		}
	}
	return outcome(l, lua.True, f.flush(), "")
}

func fileSeek(l *lua.State, n int, v, whence, distance, _ lua.Value) (lua.Value, int) {
	f := checkFile(l, v, n)
	origin := slices.Index([]string{"set", "cur", "end"}, l.CheckOption(whence, 2, "cur", "set", "end"))
	position, err := l.OptInt(distance, 3, 0), error(syscall.ESPIPE)
	if f.disk != nil {
		if err = f.settle(); err == nil {
			position, err = f.disk.Seek(position, origin)
		}
	}
	return outcome(l, l.Whole(position), err, "")
}

func ioWrite(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	return write(l, own(l).output, defaultFile(l, own(l).output, "output"), l.Arguments(n, a, b, c, d), 1)
}

func fileWrite(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	return write(l, a, checkFile(l, a, n), l.Arguments(n, a, b, c, d)[1:], 2)
}

// write writes args, the first of which is argument i, to f, which v boxes.
func write(l *lua.State, v lua.Value, f *file, args []lua.Value, i int) (lua.Value, int) {
	own(l).line = own(l).line[:0]
	for j, arg := range args {
		switch {
		case arg.IsFloat() && l.IsIn(lua.In53|lua.In54): // without the ".0" of tostring
			own(l).line = numeral.AppendLua(own(l).line, arg.AsFloat(), false)
		case arg.IsTextOrNumber():
			own(l).line = lua.AppendText(l.Dialect(), own(l).line, arg)
		default:
			_ = f.write(own(l).line) // the bad argument is the error to report
			panic(l.TypeError(arg, i+j, i+j, "string"))
		}
	}
	if l.Dialect() == core.Lua51 {
		v = lua.True
	}
	return outcome(l, v, f.write(own(l).line), "")
}

func ioRead(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	return read(l, defaultFile(l, own(l).input, "input"), l.Arguments(n, a, b, c, d), 1)
}

func fileRead(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	return read(l, checkFile(l, a, n), l.Arguments(n, a, b, c, d)[1:], 2)
}

// read reads by each of the formats, the first of which is argument i.
func read(l *lua.State, f *file, formats []lua.Value, i int) (lua.Value, int) {
	if f.reader == nil && f.source != nil {
		f.reader = bufio.NewReader(f.source)
	}
	if f.reader == nil {
		return outcome(l, lua.Value{}, syscall.EBADF, "")
	}
	if err := f.flush(); err != nil {
		return outcome(l, lua.Value{}, err, "")
	}
	if len(formats) == 0 {
		formats = []lua.Value{lua.String("l")}
	}
	results := make([]lua.Value, 0, 4)
	for j, format := range formats {
		v, err := readOne(l, f, format, i+j)
		if err != nil && err != io.EOF {
			return outcome(l, lua.Value{}, err, "")
		}
		if results = append(results, l.Weigh(v)); v.IsNil() {
			break
		}
	}
	return l.ReturnList(results)
}

func readOne(l *lua.State, f *file, format lua.Value, i int) (lua.Value, error) {
	if format.IsNumber() {
		return f.readCount(l, l.CheckInt(format, i, i))
	}
	switch letter := core.Substring(strings.TrimPrefix(l.CheckString(format, i, i), "*"), 1, 1); letter {
	case "l", "L":
		return f.readLine(letter == "L")
	case "a":
		return f.readUpTo(l, core.MaxString)
	case "n":
		if number, ok := l.Dialect().ParseNumber(f.readNumeral()); ok {
			return lua.NumValue(number), nil
		}
		return lua.Value{}, nil
	}
	panic(l.ArgError(i, "invalid format"))
}

func ioLines(l *lua.State, n int, name, b, c, d lua.Value) (lua.Value, int) {
	formats := l.Varargs(1, n, name, b, c, d)
	if name.IsNil() {
		return lineReader(l, own(l).input, 1, formats, false), 1
	}
	v := mustOpen(l, l.CheckString(name, 1, n), "r")
	reader := lineReader(l, v, 1, formats, true)
	if l.Dialect() >= core.Lua54 {
		return l.Return(reader, lua.Value{}, lua.Value{}, v)
	}
	return reader, 1
}

func fileLines(l *lua.State, n int, v, b, c, d lua.Value) (lua.Value, int) {
	return lineReader(l, v, n, l.Varargs(1, n, v, b, c, d), false), 1
}

var linesStep = &lua.Builtin{Name: "for iterator"}

func lineReader(l *lua.State, v lua.Value, n int, formats []lua.Value, closes bool) lua.Value {
	const mostFormats = 250
	if checkFile(l, v, n); len(formats) > mostFormats {
		panic(l.ArgError(mostFormats+2, "too many arguments"))
	}
	code := func(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
		f := checkStream(l, v, n) // holding v keeps the file open
		if f.closed {
			panic(l.Fault("file is already closed"))
		}
		first, count := read(l, f, formats, 2)
		switch {
		case !first.IsNil():
			return first, count
		case count > 1:
			panic(l.Fault(l.ResultRoom(2)[1].AsString()))
		case closes:
			_ = own(l).open.close(f) // it was only read
		}
		return lua.Value{}, 0
	}
	return l.Weigh((&lua.Function{Code: code, Builtin: linesStep}).Box())
}
