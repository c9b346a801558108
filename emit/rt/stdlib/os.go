package stdlib

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/strftime"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var osLibrary = []lua.Builtin{
	{Name: "os.clock", Code: osClock, In: lua.InAll},
	{Name: "os.date", Code: osDate, In: lua.InAll},
	{Name: "os.difftime", Code: osDiffTime, In: lua.InAll},
	{Name: "os.execute", Code: osExecute, In: lua.InAll},
	{Name: "os.exit", Code: osExit, In: lua.InAll},
	{Name: "os.getenv", Code: osGetenv, In: lua.InAll},
	{Name: "os.remove", Code: osRemove, In: lua.InAll},
	{Name: "os.rename", Code: osRename, In: lua.InAll},
	{Name: "os.setlocale", Code: osSetLocale, In: lua.InAll},
	{Name: "os.time", Code: osTime, In: lua.InAll},
	{Name: "os.tmpname", Code: osTmpName, In: lua.InAll},
}

// needSystem raises an error unless the host has granted access to the system.
func needSystem(l *lua.State) {
	if !l.System {
		panic(l.Fault("'" + l.Running().Builtin.Name + "' needs access to the system, which the host has not granted"))
	}
}

// outcome is what a function returns that did something to a file, or failed to.
func outcome(l *lua.State, success lua.Value, err error, name string) (lua.Value, int) {
	if err == nil {
		return success, 1
	}
	if name != "" {
		name += ": "
	}
	message, code := describeSystemError(err)
	return l.Return(lua.Value{}, lua.String(name+message), l.Whole(code))
}

// describeSystemError returns what C's strerror and errno would be.
func describeSystemError(err error) (message string, code int64) {
	var errno syscall.Errno
	if !errors.As(err, &errno) {
		return err.Error(), 0
	}
	message = errno.Error()
	return core.Upper(message[:1]) + message[1:], int64(errno)
}

var processStart = time.Now()

// processorTime is what the process has used. This stands in where the system does not tell.
var processorTime = func() time.Duration { return time.Since(processStart) }

func osClock(_ *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	return lua.Float(processorTime().Seconds()), 1
}

func osDiffTime(l *lua.State, n int, later, earlier, _, _ lua.Value) (lua.Value, int) {
	return lua.Float(float64(l.CheckInt(later, 1, n)) - float64(l.OptInt(earlier, 2, 0))), 1
}

func osDate(l *lua.State, _ int, layout, seconds, _, _ lua.Value) (lua.Value, int) {
	const maxSeconds = math.MaxInt32 * 365 * 24 * 3600 // as a year is a C int
	format, isUTC := strings.CutPrefix(l.OptString(layout, 1, "%c"), "!")
	when := l.OptInt(seconds, 2, time.Now().Unix())
	if when > maxSeconds || when < -maxSeconds {
		panic(l.Fault("date result cannot be represented in this installation"))
	}
	t := time.Unix(when, 0)
	if isUTC {
		t = t.In(time.FixedZone("GMT", 0))
	}
	if strings.HasPrefix(format, "*t") {
		date := lua.Empty()
		setDate(l, date, t)
		return date, 1
	}
	text, invalid := strftime.Format(format, t)
	if invalid != "" && l.Dialect() >= core.Lua52 {
		panic(l.ArgError(1, "invalid conversion specifier '"+invalid+"'"))
	}
	return lua.String(text), 1
}

func setDate(l *lua.State, date lua.Value, t time.Time) {
	names := [...]string{"year", "month", "day", "hour", "min", "sec", "yday", "wday"}
	for i, n := range [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.YearDay(), int(t.Weekday()) + 1} {
		l.SetIndex(date, lua.String(names[i]), l.Whole(int64(n)), "")
	}
	l.SetIndex(date, lua.String("isdst"), lua.Bool(t.IsDST()), "")
}

func osTime(l *lua.State, n int, date, _, _, _ lua.Value) (lua.Value, int) {
	if date.IsNil() {
		return l.Whole(time.Now().Unix()), 1
	}
	l.CheckTable(date, 1, n)
	const required = -1
	if l.Dialect() < core.Lua54 { // which names the first missing field from the other end
		dateField(l, date, "day", required)
		dateField(l, date, "month", required)
	}
	t := time.Date(dateField(l, date, "year", required), time.Month(dateField(l, date, "month", required)),
		dateField(l, date, "day", required), dateField(l, date, "hour", 12), dateField(l, date, "min", 0),
		dateField(l, date, "sec", 0), 0, time.Local)
	if l.Dialect() >= core.Lua53 {
		setDate(l, date, t)
	}
	return l.Whole(t.Unix()), 1
}

// dateOrigins are what C counts the fields of a date from, each in an int.
var dateOrigins = map[string]float64{"year": 1900, "month": 1}

// dateField returns a field of a date table, which must be there if otherwise is negative.
func dateField(l *lua.State, date lua.Value, name string, otherwise int) int {
	v := l.Index(date, lua.String(name), "")
	number, isNumber := l.ToNumber(v)
	switch {
	case l.Dialect() >= core.Lua53 && !v.IsNil() && (!isNumber || number.F != math.Trunc(number.F)):
		panic(l.Fault("field '" + name + "' is not an integer"))
	case !isNumber && otherwise < 0:
		panic(l.Fault("field '" + name + "' missing in date table"))
	case !isNumber:
		return otherwise
	case !(number.F-dateOrigins[name] >= math.MinInt32 && number.F-dateOrigins[name] <= math.MaxInt32):
		panic(l.Fault("field '" + name + "' is out-of-bound"))
	}
	return int(number.F)
}

func osExit(l *lua.State, _ int, status, closing, _, _ lua.Value) (lua.Value, int) {
	exit := new(lua.ExitError)
	if status.Kind() != lua.KindBool {
		exit.Code = int(l.OptInt(status, 1, 0))
	} else if !status.Truthy() {
		exit.Code = 1
	}
	if closing.Truthy() {
		l.CloseAll()
	} else {
		l.SkipFinalizers()
	}
	l.Abort(exit)
	return lua.Value{}, 0
}

func osGetenv(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	if name := l.CheckString(v, 1, n); l.System {
		if value, ok := os.LookupEnv(name); ok {
			return lua.String(value), 1
		}
	}
	return lua.Value{}, 1
}

func osRemove(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	name := l.CheckString(v, 1, n)
	needSystem(l)
	return outcome(l, lua.True, os.Remove(name), name)
}

func osRename(l *lua.State, n int, from, to, _, _ lua.Value) (lua.Value, int) {
	oldName, newName := l.CheckString(from, 1, n), l.CheckString(to, 2, n)
	needSystem(l)
	err := os.Rename(oldName, newName)
	if l.Dialect() >= core.Lua52 {
		oldName = ""
	}
	return outcome(l, lua.True, err, oldName)
}

func osTmpName(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	needSystem(l)
	f, err := os.CreateTemp("", "lua_")
	if err != nil || f.Close() != nil {
		panic(l.Fault("unable to generate a unique filename"))
	}
	return lua.String(f.Name()), 1
}

func osSetLocale(l *lua.State, _ int, locale, _, _, _ lua.Value) (lua.Value, int) {
	if name := l.OptString(locale, 1, ""); name == "" || name == "C" || name == "POSIX" {
		return lua.String("C"), 1
	}
	return lua.Value{}, 1
}

// shell prepares a command that shares the script's standard streams.
func shell(l *lua.State, command string) *exec.Cmd {
	needSystem(l)
	_ = flush(l.Stdout) // a later write reports the failure
	cmd := exec.Command("/bin/sh", "-c", command)
	if runtime.GOOS == "windows" {
		cmd = exec.Command("cmd", "/C", command)
	}
	cmd.Stdout, cmd.Stderr = l.Stdout, l.Stderr
	if buffered, ok := l.Stdout.(*bufferedStdout); ok {
		cmd.Stdout = buffered.file
	}
	if l.Stdin == nil {
		cmd.Stdin = os.Stdin
	}
	return cmd
}

func osExecute(l *lua.State, n int, command, _, _, _ lua.Value) (lua.Value, int) {
	switch {
	case command.IsNil() && l.Dialect() >= core.Lua52:
		return lua.Bool(l.System), 1
	case command.IsNil() && l.System:
		return lua.Float(1), 1
	case command.IsNil():
		return lua.Float(0), 1
	}
	return commandOutcome(l, shell(l, l.CheckString(command, 1, n)).Run())
}

// commandOutcome is what os.execute returns.
func commandOutcome(l *lua.State, err error) (lua.Value, int) {
	success, how, code := lua.True, "exit", 0
	if err != nil {
		var exit *exec.ExitError
		if !errors.As(err, &exit) {
			return outcome(l, lua.True, err, "")
		}
		success, code = lua.Value{}, exit.ExitCode()
		if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			how, code = "signal", int(status.Signal())
		}
	}
	if l.Dialect() >= core.Lua52 {
		return l.Return(success, lua.String(how), l.Whole(int64(code)))
	}
	if how == "exit" {
		code <<= 8
	}
	return l.Whole(int64(code)), 1
}
