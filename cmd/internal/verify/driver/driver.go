// Package driver is the Go side of "gimbal verify". It is built into a program
// with a generated package, and calls that package's functions by reflection.
//
// Both sides print what they observe as lines of "case, place, value", separated
// by tabs. A table gives a line for each of its leaves.
package driver

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Request asks for one function's inputs, or for what it gives for them.
type Request struct {
	Function string // its Go name
	Cases    int
	// List asks for the inputs alone, as a Lua argument list per line.
	List bool
	// Skip lists the cases to leave out. The script starts afresh after each.
	Skip []int
	// Keys gives the Lua spelling of fields, by their [Plain] names.
	Keys     map[string]string
	StandIns []StandIn
}

// A StandIn is a function of the engine that notes its arguments and returns constants.
type StandIn struct {
	Path    string // like "input.getNumber"
	Results []any
}

// A Package is what gimbal generated.
type Package struct {
	Functions map[string]any // by Go name
	NewScript any            // nil if there is none
}

// Serve answers the request that it reads.
func Serve(pkg Package, in io.Reader, out io.Writer) error {
	s := &session{pkg: pkg, out: bufio.NewWriter(out)}
	if err := json.NewDecoder(in).Decode(&s.Request); err != nil {
		return err
	}
	signature := s.signature()
	for number := 1; number <= s.Cases; number++ {
		args, code, err := newSampler(number, s.Cases, s.Keys).arguments(signature)
		switch {
		case err != nil:
			return err
		case s.List:
			fmt.Fprintln(s.out, code)
		case slices.Contains(s.Skip, number):
			s.function = reflect.Value{}
		default:
			if err := s.call(number, args); err != nil {
				return err
			}
		}
	}
	return s.out.Flush()
}

type session struct {
	Request
	pkg      Package
	out      *bufio.Writer
	function reflect.Value // bound to a script, if it is a method
	number   int           // of the current case; 0 while the script loads
	calls    int           // of stand-ins in this case
}

func (s *session) signature() reflect.Type {
	if function, ok := s.pkg.Functions[s.Function]; ok {
		return reflect.TypeOf(function)
	}
	return reflect.Zero(reflect.TypeOf(s.pkg.NewScript).Out(0)).MethodByName(s.Function).Type()
}

func (s *session) load() error {
	if function, ok := s.pkg.Functions[s.Function]; ok {
		s.function = reflect.ValueOf(function)
		return nil
	}
	s.number = 0
	made := reflect.ValueOf(s.pkg.NewScript).CallSlice([]reflect.Value{reflect.ValueOf(s.options())})
	if !made[1].IsNil() {
		return fmt.Errorf("the script does not load: %v", made[1])
	}
	s.function = made[0].MethodByName(s.Function)
	return nil
}

func (s *session) options() []rt.Option {
	engine := rt.NewTable()
	for _, standIn := range s.StandIns {
		table, names := engine, strings.Split(standIn.Path, ".")
		for _, name := range names[:len(names)-1] {
			if table.Field(name).Table() == nil {
				table.SetField(name, rt.NewTable().Value())
			}
			table = table.Field(name).Table()
		}
		table.SetField(names[len(names)-1], s.standIn(standIn))
	}
	options := []rt.Option{rt.WithStdout(io.Discard), rt.WithStderr(io.Discard)}
	for name, value := range engine.All() {
		options = append(options, rt.WithGlobal(name.String(), value))
	}
	return options
}

func (s *session) standIn(standIn StandIn) rt.Value {
	return rt.Func(func(args []rt.Value) ([]rt.Value, error) {
		s.calls++
		place := fmt.Sprintf("engine call %d", s.calls)
		s.note(place, standIn.Path)
		for i, arg := range args {
			s.describeValue(fmt.Sprintf("%s, argument %d", place, i+1), arg, 0)
		}
		var results []rt.Value
		for _, result := range standIn.Results {
			results = append(results, box(result))
		}
		return results, nil
	})
}

func (s *session) call(number int, args []reflect.Value) error {
	if !s.function.IsValid() {
		if err := s.load(); err != nil {
			return err
		}
	}
	s.number, s.calls = number, 0
	defer func() {
		if fault := recover(); fault != nil {
			s.note("panic", Quote(fmt.Sprint(fault)))
		}
	}()
	results := s.function.Call(args)
	if last := len(results) - 1; last >= 0 && results[last].Type() == reflect.TypeFor[error]() {
		if !results[last].IsNil() {
			s.note("error", Quote(fmt.Sprint(results[last])))
			return nil
		}
		results = results[:last]
	}
	if last := len(results) - 1; last >= 0 && results[last].Type() == reflect.TypeFor[[]rt.Value]() {
		open := results[last]
		results = results[:last]
		for _, result := range open.Seq2() {
			results = append(results, result)
		}
	}
	for i, result := range results {
		s.describe(fmt.Sprintf("result %d", i+1), result, 0)
	}
	for i, arg := range args {
		s.describe(fmt.Sprintf("argument %d", i+1), arg, 0)
	}
	return nil
}
