// Package emit writes a lowered program as Go, and carries the runtime that such Go needs.
//
// This package is gimbal's own, and may change in any release.
package emit

import (
	"bytes"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/lower"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// Options say what package to write.
type Options struct {
	Package       string
	Runtime       string // the import path of the runtime
	Dynamic       bool   // infer no types
	Interruptible bool   // let a context or a budget stop the script
	Main          bool   // nothing calls the script's functions from Go, so export none
	Boxed         bool   // make the globals and the chunk's result dynamic values
	// Assuming lets a Main program rely on what can be checked before it starts. See [Assumptions].
	Assuming bool
}

// A Package is the Go for one program.
type Package struct {
	// Source is one formatted file, from its package clause on.
	Source    []byte
	Warnings  []Warning
	Exports   []Export
	Functions []Function
	Skipped   []Skip
	// Needs lists the functions that the host must supply, by dotted name.
	Needs []string
	// Files lists the Lua that was compiled.
	Files []*parse.File
	// ModuleName is what the entry gets as "...", if it is a module.
	ModuleName  string
	Assumptions Assumptions
	// Fields has the Lua key of each exported field, by the names of the Go type and the field.
	Fields map[string]map[string]string
}

type (
	// A Warning is about something that compiled code cannot do as the interpreter does.
	Warning = lower.Warning
	// Assumptions are what a program relies on.
	Assumptions = lower.Assumptions
	// A Reason says why a variable is dynamic, and at which line it became so.
	Reason = lower.Reason
	// A Skip is a function that could not be exported.
	Skip = lower.Skip
)

// An Export is a Go function for a Lua one.
type Export struct {
	LuaName, GoName string
	// Receiver is "Script", the name of a class's type, or empty for a function of the package.
	Receiver string
	// Path leads to it from the module's result, from the globals, or from the method's object.
	Path   []string
	Global bool
	Colon  bool // Lua also passes it the table that holds it
	Open   bool // its one result is a slice of all that the Lua returns
	Calls  bool // the path leads to a table that is called
	Fails  bool // an error follows the Results
	// Params and Results are Go types. If Variadic is set, the last parameter is spelled "...rt.Value".
	Params, Results []string
	Variadic        bool
	File            *parse.File
	Node            *parse.Function // nil for a callback that is not defined at the top level
}

// A Function says what became of a Lua function.
type Function struct {
	File *parse.File
	Node *parse.Function
	// Signatures has one for each copy. It is empty if nothing can call the function.
	Signatures []string
	Typed      bool // it holds no dynamic values and calls no dynamic functions
	Reasons    []Reason
}

// Compile turns a program into Go. The error is a refusal, such as a syntax error, or a fault of ours.
func Compile(program *analyze.Program, options Options) (*Package, error) {
	lowered, err := lower.Lower(program, lower.Options{
		Dynamic: options.Dynamic, Interruptible: options.Interruptible, Main: options.Main, Boxed: options.Boxed,
		Assuming: options.Assuming,
	})
	if err != nil {
		return nil, err
	}
	p := &printer{Result: lowered, options: options, names: nameAll(lowered.Program), file: jen.NewFile(options.Package), enclosed: map[*ir.Composite]bool{}}
	importRuntime(p.file, options.Runtime)
	p.declarations()
	p.controller(program)
	pkg := &Package{
		Warnings: lowered.Warnings, Exports: p.exports(), Functions: p.functions(),
		Skipped: lowered.Skipped, Needs: lowered.Needs, Files: lowered.Files, Fields: p.fields(), ModuleName: lowered.ModuleName,
		Assumptions: lowered.Assumptions,
	}
	var source bytes.Buffer
	if err := p.file.Render(&source); err != nil {
		return nil, fmt.Errorf("%s: gimbal wrote Go that does not parse, which is a fault in gimbal: %w", program.Name(program.Entry), err)
	}
	pkg.Source = source.Bytes()
	return pkg, nil
}

func (p *printer) exports() (exports []Export) {
	for _, export := range p.Exports {
		fn := export.Func
		e := Export{
			LuaName: export.Name, GoName: p.names.of[fn], Fails: export.Fails,
			Path: export.Path, Global: export.Global, Colon: export.Colon, Calls: export.Calls, Open: export.Open,
			Variadic: fn.Variadic, File: export.File, Node: export.Node,
		}
		for i := range fn.Params {
			e.Params = append(e.Params, p.spellParameter(fn, i))
		}
		if fn.Receiver {
			e.Receiver, e.Params = strings.TrimPrefix(e.Params[0], "*"), e.Params[1:]
		} else if fn.IsMethod() {
			e.Receiver = "Script"
		}
		for _, result := range fn.Results {
			if result != ir.Error {
				e.Results = append(e.Results, p.spell(result))
			}
		}
		exports = append(exports, e)
	}
	return exports
}

func (p *printer) functions() (functions []Function) {
	wrappers := map[*parse.Function][]*ir.Func{}
	for _, export := range p.Exports {
		wrappers[export.Node] = append(wrappers[export.Node], export.Func)
	}
	for _, lowered := range p.Functions {
		f := Function{File: lowered.File, Node: lowered.Node, Typed: lowered.Typed, Reasons: lowered.Reasons}
		for _, fn := range append(wrappers[lowered.Node], lowered.Copies...) {
			if signature := p.spellSignature(fn); fn.Same == nil && !slices.Contains(f.Signatures, signature) {
				f.Signatures = append(f.Signatures, signature)
			}
		}
		functions = append(functions, f)
	}
	return functions
}

func (p *printer) fields() map[string]map[string]string {
	keys := map[string]map[string]string{}
	for _, t := range p.Types {
		keys[p.names.of[t]] = map[string]string{}
		for _, field := range t.Fields {
			if token.IsExported(p.names.of[field]) {
				keys[p.names.of[t]][p.names.of[field]] = field.Hint
			}
		}
	}
	return keys
}
