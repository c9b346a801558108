package emit

import (
	"bytes"
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/gimbal-lua/gimbal/parse"
)

//go:embed rt
var runtimeFS embed.FS

const (
	runtimeHome = "github.com/gimbal-lua/gimbal/emit/rt"
	parserHome  = "github.com/gimbal-lua/gimbal/parse"
)

// A part is a folder of the runtime, by its slash-separated path.
const (
	rootPart  = "."
	mathsPart = "maths"
	luaPart   = "lua"
	// parserPart is where a copy of the runtime has package parse, for its interpreter.
	parserPart = "internal/parse"
)

// A runtimeFile is one embedded source file.
type runtimeFile struct {
	name    string
	source  []byte
	imports []string // the parts that it imports
}

// A declaration is an exported name at the top level of a runtime file.
type declaration struct {
	file   *runtimeFile
	isType bool
}

func (f *runtimeFile) part() string { return path.Dir(f.name) }

// A runtimeIndex says what the embedded runtime holds, so that nothing else has to list it.
type runtimeIndex struct {
	files        []*runtimeFile
	declared     map[string][]declaration
	stateMethods map[string]bool
}

var embedded = sync.OnceValue(func() *runtimeIndex {
	index := &runtimeIndex{declared: map[string][]declaration{}, stateMethods: map[string]bool{}}
	// Nothing in an embedded tree can fail to be read, and gimbal's own build has parsed it.
	_ = fs.WalkDir(runtimeFS, "rt", func(name string, _ fs.DirEntry, _ error) error {
		if path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			source, _ := runtimeFS.ReadFile(name)
			index.add(strings.TrimPrefix(name, "rt/"), bytes.ReplaceAll(source, []byte(parserHome), []byte(runtimeHome+"/"+parserPart)))
		}
		return nil
	})
	for name, source := range parse.Bundle() {
		index.add(path.Join(parserPart, name), source)
	}
	return index
})

func (x *runtimeIndex) add(name string, source []byte) {
	tree, _ := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	file := &runtimeFile{name: name, source: source, imports: importedParts(tree, runtimeHome)}
	x.files = append(x.files, file)
	if slices.Contains(strings.Split(name, "/"), "internal") {
		return
	}
	declare := func(name *ast.Ident, isType bool) {
		if name.IsExported() {
			x.declared[name.Name] = append(x.declared[name.Name], declaration{file, isType})
		}
	}
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if node.Recv == nil {
				declare(node.Name, false)
			} else if file.part() == luaPart && isStateReceiver(node.Recv.List[0].Type) {
				x.stateMethods[node.Name.Name] = true
			}
		case *ast.TypeSpec:
			declare(node.Name, true)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				declare(name, false)
			}
		}
		return false
	})
}

func isStateReceiver(receiver ast.Expr) bool {
	pointer, ok := receiver.(*ast.StarExpr)
	if !ok {
		return false
	}
	name, ok := pointer.X.(*ast.Ident)
	return ok && name.Name == "State"
}

// importedParts lists the folders below the runtime at importPath that a file imports.
func importedParts(file *ast.File, importPath string) (parts []string) {
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if part, ok := strings.CutPrefix(imported, importPath+"/"); ok {
			parts = append(parts, part)
		}
	}
	return parts
}

// preferredParts is the order in which a name that several parts declare is taken from them.
// Package lua precedes the root, which only forwards to it and so costs more to inline.
var preferredParts = []string{luaPart, rootPart, "core", "typed", "stdlib"}

// resolve returns the part from which generated code takes a name. A type that users are
// offered is spelled as they know it, and "part.Name" names its part outright.
func (x *runtimeIndex) resolve(name string) (part, bare string) {
	if part, bare, qualified := strings.Cut(name, "."); qualified && part == packageOf(rootPart) {
		return rootPart, bare
	} else if qualified {
		return part, bare
	}
	candidates := x.declared[name]
	if len(candidates) == 0 {
		return rootPart, name
	}
	onlyTypes := !slices.ContainsFunc(candidates, func(d declaration) bool { return !d.isType })
	rank := func(d declaration) int {
		if onlyTypes && d.file.part() == rootPart {
			return -1
		}
		if i := slices.Index(preferredParts, d.file.part()); i >= 0 {
			return i
		}
		return len(preferredParts)
	}
	return slices.MinFunc(candidates, func(a, b declaration) int { return rank(a) - rank(b) }).file.part(), name
}

// runtimeName refers to something in the runtime at importPath.
func runtimeName(importPath, name string) *jen.Statement {
	part, bare := embedded().resolve(name)
	return jen.Qual(path.Join(importPath, part), bare)
}

// spellRuntimeName is runtimeName as text, for reports.
func spellRuntimeName(name string) string {
	part, bare := embedded().resolve(name)
	return packageOf(part) + "." + bare
}

// takesState reports whether an operation on the state is a function of another
// part, with the state as its first argument, and not a method.
func takesState(name string) bool {
	index := embedded()
	return !index.stateMethods[name] && (len(index.declared[name]) > 0 || strings.Contains(name, "."))
}

func packageOf(part string) string { return path.Base(path.Join("rt", part)) }

// importableParts lists the parts that generated code may import.
func importableParts() []string {
	parts := map[string]bool{}
	for _, declarations := range embedded().declared {
		for _, d := range declarations {
			parts[d.file.part()] = true
		}
	}
	return slices.Sorted(maps.Keys(parts))
}

// importRuntime lets a file use every part of the runtime at importPath by its own name.
func importRuntime(file *jen.File, importPath string) {
	for _, part := range importableParts() {
		file.ImportName(path.Join(importPath, part), packageOf(part))
	}
}

// RuntimeFiles returns the whole runtime's source by slash-separated path, as a
// copy that is imported by importPath.
func RuntimeFiles(importPath string) map[string][]byte {
	return copyRuntime(importPath, func(*runtimeFile) bool { return true })
}

// RuntimeFilesFor is RuntimeFiles with only the maths, the folders to be kept,
// and what those and the given Go sources need.
func RuntimeFilesFor(importPath string, sources [][]byte, kept []string) map[string][]byte {
	index, needed := embedded(), map[string]bool{rootPart: true}
	var need func(parts ...string)
	need = func(parts ...string) {
		for _, part := range parts {
			if needed[part] {
				continue
			}
			needed[part] = true
			for _, file := range index.files {
				if file.part() == part {
					need(file.imports...)
				}
			}
		}
	}
	need(mathsPart)
	need(kept...)
	for _, source := range sources {
		need(index.partsUsedBy(source, importPath)...)
	}
	// The root offers whatever is there, each part from files of its own.
	return copyRuntime(importPath, func(file *runtimeFile) bool {
		return needed[file.part()] && !slices.ContainsFunc(file.imports, func(part string) bool { return !needed[part] })
	})
}

// partsUsedBy lists the parts that Go source imports, or reaches through a name in the root.
func (x *runtimeIndex) partsUsedBy(source []byte, importPath string) []string {
	tree, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return importableParts()
	}
	parts := importedParts(tree, importPath)
	for node := range ast.Preorder(tree) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if pkg, ok := selector.X.(*ast.Ident); ok && pkg.Name == packageOf(rootPart) {
			for _, d := range x.declared[selector.Sel.Name] {
				if d.file.part() == rootPart {
					parts = append(parts, d.file.imports...)
				}
			}
		}
	}
	return parts
}

func copyRuntime(importPath string, wanted func(*runtimeFile) bool) map[string][]byte {
	files := map[string][]byte{}
	for _, file := range embedded().files {
		if wanted(file) {
			files[file.name] = Relocate(file.source, importPath)
		}
	}
	return files
}

// Relocate makes Go source that imports gimbal's own runtime import the copy at importPath.
func Relocate(source []byte, importPath string) []byte {
	source = bytes.ReplaceAll(source, []byte(`"`+runtimeHome+`/`), []byte(`"`+importPath+`/`))
	return bytes.ReplaceAll(source, []byte(`"`+runtimeHome+`"`), []byte(`"`+importPath+`"`))
}
