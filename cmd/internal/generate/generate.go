// Package generate lays compiled scripts out as Go packages in a folder, with
// their runtime, and brings that folder up to date without touching any file
// that gimbal did not generate.
package generate

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/stamp"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/parse"
)

// The names in an output folder are fixed, so that a renamed script leaves no
// second copy behind, and a script's name cannot act as a build constraint.
const (
	scriptFile    = "script.gen.go"
	loaderFile    = "loader.gen.go"
	runtimeFolder = "rt"
	bridgeFolder  = "internal/gopherlua"
)

// Options say where and how to generate.
type Options struct {
	Folder        string
	Subpackages   bool   // one for each script; it must be set for several
	Package       string // for a single script; by default from the folder
	Runtime       string // the import path of a runtime that exists
	Dynamic       bool
	Interruptible bool
	GopherLua     bool
}

// A Unit is one script and what became of it.
type Unit struct {
	Program  *analyze.Program
	Folder   string
	Compiled *emit.Package // nil if Err is set
	Err      error

	name  string // of the package
	files map[string][]byte
}

// A Plan is what an output folder should hold.
type Plan struct {
	Units []*Unit
	// Notes are things that the user should know, none of which stops the job.
	Notes []string

	options  Options
	module   module
	runtime  string            // its import path
	files    map[string][]byte // by absolute path
	unneeded []string          // generated earlier
}

// NewPlan compiles programs and changes nothing on disk. A script that fails
// has its error in its Unit, and does not stop the others.
func NewPlan(programs []*analyze.Program, options Options) (*Plan, error) {
	folder, err := filepath.Abs(options.Folder)
	if err != nil {
		return nil, err
	}
	options.Folder = folder
	p := &Plan{options: options, files: map[string][]byte{}}
	if err := p.locate(); err != nil {
		return nil, err
	}
	if err := p.place(programs); err != nil {
		return nil, err
	}
	p.compileAll()
	if !slices.ContainsFunc(p.Units, func(u *Unit) bool { return u.Err == nil }) {
		return p, nil
	}
	for _, u := range p.Units {
		if u.Err == nil {
			p.add(u.Folder, u.files)
		}
	}
	p.addRuntime()
	p.addBridge()
	p.addModule()
	p.findUnneeded()
	return p, nil
}

// place gives each program its folder and package name.
func (p *Plan) place(programs []*analyze.Program) error {
	if !p.options.Subpackages {
		name, err := packageName(p.options.Folder, p.options.Package)
		p.Units = []*Unit{{Program: programs[0], Folder: p.options.Folder, name: name}}
		return err
	}
	if p.options.Package != "" {
		return errors.New("--package names one package, but there are several entry scripts")
	}
	for i, base := range subpackageNames(programs) {
		folder := filepath.Join(p.options.Folder, base)
		name, err := packageName(folder, "")
		if err != nil {
			return err
		}
		p.Units = append(p.Units, &Unit{Program: programs[i], Folder: folder, name: name})
	}
	return nil
}

func (p *Plan) compileAll() {
	checker := sync.OnceValues(func() (*checker, error) { return newChecker(p.runtime) })
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var unchecked error
	group.Go(func() { _, unchecked = checker() })
	for _, u := range p.Units {
		slots <- struct{}{}
		group.Go(func() {
			defer func() { <-slots }()
			if u.Err = p.compile(u); u.Err != nil {
				return
			}
			if c, err := checker(); err == nil {
				u.Err = c.check(u.files[scriptFile])
			}
		})
	}
	group.Wait()
	if unchecked != nil {
		p.Notes = append(p.Notes, fmt.Sprintf("the generated Go was not type-checked: %v", unchecked))
	}
}

func (p *Plan) compile(u *Unit) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, which is gimbal's fault: %v", fault)
		}
	}()
	u.Compiled, err = emit.Compile(u.Program, emit.Options{
		Package: u.name, Runtime: p.runtime,
		Dynamic: p.options.Dynamic, Interruptible: p.options.Interruptible, Boxed: p.options.GopherLua,
	})
	if err != nil {
		return err
	}
	header, err := p.header(u)
	if err != nil {
		return err
	}
	u.files = map[string][]byte{scriptFile: append(header.Bytes(), u.Compiled.Source...)}
	if p.options.GopherLua {
		loader, err := emit.Loader(u.Program, u.name, path.Join(p.module.importPath, bridgeFolder))
		u.files[loaderFile] = append(stamp.Header{}.Bytes(), loader...)
		return err
	}
	return nil
}

func (p *Plan) header(u *Unit) (stamp.Header, error) {
	header := stamp.Header{Subpackage: p.options.Subpackages}
	for _, file := range slices.Concat([]*parse.File{u.Program.Entry}, u.Compiled.Files) {
		if !filepath.IsAbs(file.Path()) {
			continue // part of gimbal, such as an engine's maths
		}
		name, err := filepath.Rel(u.Folder, file.Path())
		if err != nil {
			name = file.Path()
		}
		hash, err := stamp.Hash(file.Source)
		if err != nil {
			return header, err
		}
		if source := (stamp.Source{Path: filepath.ToSlash(name), Hash: hash}); !slices.Contains(header.Sources, source) {
			header.Sources = append(header.Sources, source)
		}
	}
	return header, nil
}

func (p *Plan) add(folder string, files map[string][]byte) {
	for name, content := range files {
		p.files[filepath.Join(folder, filepath.FromSlash(name))] = content
	}
}

// addStamped adds files that have no header yet.
func (p *Plan) addStamped(folder string, files map[string][]byte) {
	for name, content := range files {
		files[name] = stamp.Header{}.Onto(content)
	}
	p.add(folder, files)
}

// addRuntime adds DIR/rt, or updates the copy that --runtime names if gimbal
// wrote it in this module. A copy never loses a part, which a
// package from another run may be using.
func (p *Plan) addRuntime() {
	folder, ok := p.module.folderOf(p.runtime)
	existing := generatedUnder(folder)
	if !ok || p.options.Runtime != "" && !slices.Contains(existing, filepath.Join(folder, "doc.go")) {
		return
	}
	var kept []string
	for _, path := range existing {
		if part, err := filepath.Rel(folder, filepath.Dir(path)); err == nil && !strings.HasPrefix(part, "internal") {
			kept = append(kept, filepath.ToSlash(part))
		}
	}
	var sources [][]byte
	for _, u := range p.Units {
		if u.Err == nil {
			sources = append(sources, u.Compiled.Source)
		}
	}
	p.addStamped(folder, emit.RuntimeFilesFor(p.runtime, sources, kept))
	p.unneeded = append(p.unneeded, existing...)
}

func (p *Plan) addBridge() {
	folder := filepath.Join(p.options.Folder, filepath.FromSlash(bridgeFolder))
	p.unneeded = append(p.unneeded, generatedUnder(folder)...)
	if p.options.GopherLua {
		p.addStamped(folder, emit.BridgeFiles(p.runtime))
	}
}
