// Package inspect gathers what gimbal has inferred about some files, for "gimbal inspect".
package inspect

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Report is the command's output. Its JSON form is a contract: fields may be added, and never changed.
type Report struct {
	Files   []*File   `json:"files"`
	Skipped []Skipped `json:"skipped"`
}

// A Skipped is a file that could not be read.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// A File holds the facts of every script in one file.
type File struct {
	File    string `json:"file"`
	Profile string `json:"profile"`
	Dialect string `json:"dialect"`
	// Controllers has one for each Stormworks script that the game runs.
	Controllers []*Controller `json:"controllers,omitempty"`
	Functions   []*Function   `json:"functions"`
	Rotations   []Rotation    `json:"rotations"`
	// NotCompiled is why its functions have no Go signatures.
	NotCompiled string `json:"notCompiled,omitempty"`
}

// A Place is where something starts in its file, counting lines and characters from 1.
type Place struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// A Function is one function of a script.
type Function struct {
	Name string `json:"name"`
	Place
	Parameters []Angle `json:"parameters"`
	// Results stops at the last result that is an angle.
	Results []Angle `json:"results"`
	Helper  *Helper `json:"helper,omitempty"`
	Go      *Go     `json:"go,omitempty"`
}

// An Angle is a parameter or a result, with its unit if it is known to be an angle.
type Angle struct {
	Name string `json:"name,omitempty"`
	Unit string `json:"unit,omitempty"`
}

// A Helper is what a function was recognised as.
type Helper struct {
	Kind        string `json:"kind"`
	Description string `json:"description"`
	// Exact is false if it differs from its kind on some inputs.
	Exact bool `json:"exact"`
	Convention
}

// A Convention is that of a rotation. What is unknown or does not apply is empty.
type Convention struct {
	Order   string `json:"order,omitempty"`   // the axes of the turns, like "YXZ"
	Formula string `json:"formula,omitempty"` // like "Ry(yaw) Rx(-pitch) Rz(roll)"
	Forward string `json:"forward,omitempty"` // like "-Z"
	Layout  string `json:"layout,omitempty"`  // "xyzw" or "wxyz"
}

// A Rotation is a place where a script makes a rotation from angles.
type Rotation struct {
	Place
	Maker string `json:"maker,omitempty"` // the function that it calls for that
	Convention
}

// Go is what the compiler makes of a function.
type Go struct {
	// Signatures has one for each copy of the function, and none if nothing can call it.
	Signatures []string `json:"signatures"`
	// Typed is set if it holds no dynamic values and calls no dynamic functions.
	Typed   bool      `json:"typed"`
	Dynamic []Dynamic `json:"dynamic"`
}

// A Dynamic is a value whose type could not be proved, with the line that made it so.
type Dynamic struct {
	Name   string `json:"name"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// A subject is a file on its way into the report.
type subject struct {
	*File
	path string // absolute
	err  error
}

// Run inspects files. One that several programs share is seen as a part of the first.
func Run(workspace *analyze.Workspace, list []files.File) *Report {
	var subjects []*subject
	var entries []analyze.Entry
	byEntry := map[analyze.Entry][]*subject{}
	for _, file := range list {
		s := &subject{File: &File{File: file.Path, Functions: []*Function{}, Rotations: []Rotation{}}, err: file.Err}
		subjects = append(subjects, s)
		for _, entry := range s.entries(workspace) {
			if byEntry[entry] == nil {
				entries = append(entries, entry)
			}
			byEntry[entry] = append(byEntry[entry], s)
		}
	}
	for _, entry := range entries {
		err := lint.Guard(func() error { return inspectProgram(workspace, entry, byEntry[entry]) })
		for _, s := range byEntry[entry] {
			s.err = cmp.Or(s.err, err)
		}
	}
	report := &Report{Files: []*File{}, Skipped: []Skipped{}}
	for _, s := range subjects {
		if s.err != nil {
			report.Skipped = append(report.Skipped, Skipped{s.File.File, s.err.Error()})
		} else if s.Profile != "" {
			report.Files = append(report.Files, s.File)
		}
	}
	return report
}

// entries returns the programs to look at: those that start in the file, or else the first that requires it.
func (s *subject) entries(workspace *analyze.Workspace) (entries []analyze.Entry) {
	if s.err == nil {
		s.err = lint.Guard(func() (err error) {
			if s.path, err = filepath.Abs(s.File.File); err == nil {
				entries, err = workspace.Entries(s.path)
			}
			return err
		})
	}
	if own := slices.DeleteFunc(slices.Clone(entries), func(e analyze.Entry) bool { return e.Path != s.path }); len(own) > 0 {
		return own
	}
	return entries[:min(len(entries), 1)]
}

func inspectProgram(workspace *analyze.Workspace, entry analyze.Entry, subjects []*subject) error {
	program, err := workspace.Load(entry)
	if err != nil {
		return err
	}
	facts := gather(program)
	facts.inGo, err = compile(workspace, entry)
	for _, s := range subjects {
		for _, script := range program.Files {
			if script.Path() == s.path {
				s.Profile, s.Dialect = program.Profile.Name, program.Dialect.String()
				if err != nil {
					s.NotCompiled = err.Error()
				}
				if script == program.Entry && program.IsController() {
					s.Controllers = append(s.Controllers, controllerOf(program))
				}
				s.Functions = append(s.Functions, facts.functions(script)...)
				s.Rotations = append(s.Rotations, facts.rotations(script)...)
			}
		}
	}
	return nil
}

func placeOf(script *parse.File, node parse.Node) Place {
	position := script.Position(node.Span().Start)
	return Place{position.Line, position.Column}
}
