package emit

import (
	"bytes"
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
	"sync"
)

//go:embed rt
var runtimeFS embed.FS

const runtimeHome = "github.com/gimbal-lua/gimbal/emit/rt"

// RuntimeFiles returns the runtime's source by slash-separated path, as a copy
// that is imported by importPath. Unless whole, it is only the maths API.
func RuntimeFiles(importPath string, whole bool) map[string][]byte {
	files := map[string][]byte{}
	for name, source := range runtimeSources() {
		if whole || isMathsFile(name) {
			files[name] = bytes.ReplaceAll(source, []byte(`"`+runtimeHome+`/`), []byte(`"`+importPath+`/`))
		}
	}
	return files
}

// isMathsFile reports whether a file is among those that build without Lua's dynamic values.
func isMathsFile(name string) bool {
	return strings.HasPrefix(name, "maths_") || strings.HasPrefix(name, "typed_") || !strings.ContainsAny(name, "_/")
}

var runtimeSources = sync.OnceValue(func() map[string][]byte {
	sources := map[string][]byte{}
	// Nothing in an embedded tree can fail to be read.
	_ = fs.WalkDir(runtimeFS, "rt", func(name string, _ fs.DirEntry, _ error) error {
		if path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			sources[strings.TrimPrefix(name, "rt/")], _ = runtimeFS.ReadFile(name)
		}
		return nil
	})
	return sources
})

// NeedsWholeRuntime reports whether generated code uses more than the maths API.
func NeedsWholeRuntime(source []byte) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return true
	}
	names := runtimeNames()
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if pkg, ok := selector.X.(*ast.Ident); ok && pkg.Name == "rt" {
			if !names.maths[selector.Sel.Name] {
				return true
			}
		} else if names.addedMethods[selector.Sel.Name] {
			return true
		}
	}
	return false
}

type declaredNames struct {
	maths        map[string]bool // declared at the top level of the maths files
	addedMethods map[string]bool // that other files give to their types
}

var runtimeNames = sync.OnceValue(func() declaredNames {
	names := declaredNames{map[string]bool{}, map[string]bool{}}
	var methods []*ast.FuncDecl
	for name, source := range runtimeSources() {
		if strings.Contains(name, "/") {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil {
				if !isMathsFile(name) {
					methods = append(methods, fn)
				}
			} else if isMathsFile(name) {
				addDeclared(names.maths, decl)
			}
		}
	}
	for _, method := range methods {
		for node := range ast.Preorder(method.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok && names.maths[receiver.Name] {
				names.addedMethods[method.Name.Name] = true
			}
		}
	}
	return names
})

func addDeclared(names map[string]bool, decl ast.Decl) {
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			names[node.Name.Name] = true
		case *ast.TypeSpec:
			names[node.Name.Name] = true
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names[name.Name] = true
			}
		}
		return false
	})
}
