package example

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
)

// Package returns a Go example as a package with "func Run() error", and the names of the
// packages that it imports. Importable gives the import path for each name that it may use.
func (b Block) Package(importable map[string]string) (source string, imported []string, err error) {
	body, err := b.declarations()
	if err != nil {
		return "", nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package example\n"+body, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	source = "package example\n"
	for _, name := range qualifiers(file) {
		if path, ok := importable[name]; ok {
			source, imported = source+fmt.Sprintf("import %s %q\n", name, path), append(imported, name)
		}
	}
	return source + body, imported, nil
}

// heading matches a whole file's package clause and imports, whose paths are those of the reader's own module.
var heading = regexp.MustCompile(`(?m)^(package \w+|import \([^)]*\)|import .*)$`)

func (b Block) declarations() (string, error) {
	const run = "func Run() error {\n%s\n%s\nreturn nil\n}\n"
	given, code := b.Notes["given"], heading.ReplaceAllString(b.Code, "")
	if file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+code, parser.SkipObjectResolution); err == nil {
		call := ""
		if slices.ContainsFunc(file.Decls, isMain) {
			call = "main()"
		}
		return code + fmt.Sprintf(run, given, call), nil
	}
	given, err := usingVariables(given)
	if err != nil {
		return "", err
	}
	code, err = usingVariables(code)
	return fmt.Sprintf(run, given, "{\n"+code+"}"), err
}

func isMain(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	return ok && fn.Name.Name == "main"
}

// usingVariables adds a use of each variable that some statements declare, as an example may end with its result.
// One that is named err must end as nil.
func usingVariables(statements string) (string, error) {
	function, err := parser.ParseExprFrom(token.NewFileSet(), "", "func() {\n"+statements+"\n}", parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	statements += "\n"
	for _, s := range function.(*ast.FuncLit).Body.List {
		for _, name := range declared(s) {
			if name == "err" {
				statements += "if err != nil { return err }\n"
			} else if name != "_" {
				statements += "_ = " + name + "\n"
			}
		}
	}
	return statements, nil
}

// declared returns the names that a node itself declares.
func declared(node ast.Node) (names []string) {
	var targets []ast.Expr
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE {
			targets = node.Lhs
		}
	case *ast.RangeStmt:
		targets = []ast.Expr{node.Key, node.Value}
	case *ast.DeclStmt:
		for _, spec := range node.Decl.(*ast.GenDecl).Specs {
			names = append(names, declared(spec)...)
		}
	case *ast.ValueSpec:
		for _, name := range node.Names {
			targets = append(targets, name)
		}
	case *ast.Field:
		for _, name := range node.Names {
			targets = append(targets, name)
		}
	}
	for _, target := range targets {
		if name, ok := target.(*ast.Ident); ok {
			names = append(names, name.Name)
		}
	}
	return names
}

// qualifiers returns the names that stand before a dot and that the file does not declare.
func qualifiers(file *ast.File) []string {
	used, own := map[string]bool{}, map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				used[name.Name] = true
			}
		}
		for _, name := range declared(node) {
			own[name] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(name string) bool { return own[name] })
}
