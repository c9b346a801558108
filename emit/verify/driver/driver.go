// Package driver is the Go side of package verify. It is built into a program with a generated
// package, and plays that package's host by reflection.
//
// It plans sessions from the package's Go types alone. Each step of a session is both a Go
// action and the Lua that means the same, so the two sides can run apart. Both print what they
// observe as lines of "session, step, place, value", separated by tabs.
package driver

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
)

// A Package is what gimbal generated.
type Package struct {
	Functions map[string]any // by Go name
	Types     map[string]any // a nil pointer to each type that has methods, by name
	NewScript any            // nil if there is none
}

// An API says how a generated package stands for its Lua.
type API struct {
	Exports []Export
	// Fields gives the Lua key of each field, by the Go names of its struct and itself.
	Fields map[string]map[string]string
	// Keys gives the Lua spelling of other fields, by their [Plain] names.
	Keys     map[string]string
	StandIns []StandIn
	Integers bool // both sides tell integers from floats
}

// An Export is a Go function or method, and how Lua reaches it.
type Export struct {
	GoName   string
	Receiver string   // empty, "Script", or a type of the package
	Global   bool     // Path starts at the globals, not at the module
	Path     []string // for a method of a type, only its key
	Colon    bool     // Lua passes the function's holder first
	Open     bool     // a last result of []rt.Value has further results, and is no list
}

// IsMethod reports whether the export is called on an object.
func (e Export) IsMethod() bool { return e.Receiver != "" && e.Receiver != "Script" }

// A StandIn is a function of the engine that notes its arguments and returns constants.
type StandIn struct {
	Path    string // like "input.getNumber"
	Results []any
}

// A Request asks for the plans of some sessions, or to run them.
type Request struct {
	API
	Run      bool
	Sessions []Session
}

// A Session is a sequence of steps on a new script, about one export.
type Session struct {
	Export int
	// Number is the seed. The later sessions of the Count have the stranger inputs.
	Number, Count int
	Steps         []int // those to run
}

// Plans is the answer to a request that does not run.
type Plans struct {
	Shapes   string // the Lua table to which steps refer by index
	Sessions []Plan
}

// A Plan has the steps of one session. The first, which loads the script, is empty.
type Plan struct {
	Variables []string
	Steps     []Step
	Lacks     string // if its export is never called, a type of which no value could be made
}

// A Step is one thing that a host does.
type Step struct {
	Lua string // for the harness
	// Targets and Text show it to a person, as the two sides of an assignment. A step that only looks has neither.
	Targets []string
	Text    string
	Export  int  // the one that it calls, or that made the function that it calls; -1 if none
	Direct  bool // it calls that export itself
}

// Serve answers the request on standard input.
func Serve(pkg Package) {
	if err := serve(pkg); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(3)
	}
}

func serve(pkg Package) error {
	var request Request
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		return err
	}
	lib, err := newLibrary(pkg, request.API)
	if err != nil {
		return err
	}
	if request.Run {
		out := bufio.NewWriter(os.Stdout)
		go watch()
		for i, session := range request.Sessions {
			h := &host{library: lib, out: out, session: i}
			h.run(newPlanner(h, session).plan(), session.Steps)
		}
		return out.Flush()
	}
	var plans Plans
	for _, session := range request.Sessions {
		plans.Sessions = append(plans.Sessions, newPlanner(&host{library: lib}, session).listing())
	}
	plans.Shapes = lib.shapesInLua()
	return json.NewEncoder(os.Stdout).Encode(plans)
}
