package service

import (
	"archive/zip"
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/stamp"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/parse"
)

// The download is a module of its own.
const (
	packageName = "script"
	runtimePath = packageName + "/rt"
)

type generated struct {
	Source   string   `json:"source"`
	Warnings []string `json:"warnings"`
	Pairs    []pair   `json:"pairs"`
}

// A pair is a Go function and the Lua function that it is from.
type pair struct {
	Lua extent `json:"lua"`
	Go  extent `json:"go"`
}

func (s *Service) compile(doc document) (*analyze.Program, *emit.Package, error) {
	program, err := s.wholeProgramOf(doc, scriptName)
	if err != nil {
		return nil, nil, err
	}
	compiled, err := emit.Compile(program, emit.Options{Package: packageName, Runtime: runtimePath})
	return program, compiled, err
}

func (s *Service) generate(doc document) (generated, error) {
	program, compiled, err := s.compile(doc)
	if err != nil {
		return generated{}, err
	}
	result := generated{Source: string(compiled.Source), Warnings: []string{}}
	for _, warning := range compiled.Warnings {
		result.Warnings = append(result.Warnings, fmt.Sprintf("line %d: %s", lineOf(warning.File, warning.Span), warning.Message))
	}
	result.Pairs, err = pairFunctions(program.Entry, result.Source)
	return result, err
}

var origin = regexp.MustCompile(`[Ff]rom\s+` + regexp.QuoteMeta(scriptName) + `:(\d+)`)

// pairFunctions goes by the line that each Go function's doc comment names.
func pairFunctions(lua *parse.File, source string) ([]pair, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	byLine := map[int][]*parse.Function{}
	for _, function := range lua.Functions {
		byLine[lua.Line(function)] = append(byLine[lua.Line(function)], function)
	}
	byLine[1] = append(byLine[1], lua.Main)
	pairs, luaRuler, goRuler := []pair{}, rulerOf(lua.Code), rulerOf(source)
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		match := origin.FindStringSubmatch(fn.Doc.Text())
		if match == nil {
			continue
		}
		line, _ := strconv.Atoi(match[1])
		if function := namesake(byLine[line], fn.Name.Name); function != nil && function != lua.Main {
			span := parse.Span{Start: int(fn.Doc.Pos() - file.FileStart), End: int(fn.End() - file.FileStart)}
			pairs = append(pairs, pair{luaRuler.extent(function.Span()), goRuler.extent(span)})
		}
	}
	return pairs, nil
}

// namesake picks among the functions that start on one line: that with the longest name within the
// Go function's, or else the first, which on line 1 is the main chunk.
func namesake(functions []*parse.Function, goName string) (best *parse.Function) {
	longest := -1
	for _, function := range functions {
		name := function.Name[strings.LastIndexAny(function.Name, ".:")+1:]
		if name = strings.ToLower(strings.ReplaceAll(name, "_", "")); !strings.Contains(strings.ToLower(goName), name) {
			name = ""
		}
		if len(name) > longest {
			best, longest = function, len(name)
		}
	}
	return best
}

// download returns a zip of a module with the script, its Go and the runtime that the Go needs.
func (s *Service) download(doc document) ([]byte, error) {
	program, compiled, err := s.compile(doc)
	if err != nil {
		return nil, err
	}
	hash, err := stamp.Hash(program.Entry.Source)
	if err != nil {
		return nil, err
	}
	header := stamp.Header{Sources: []stamp.Source{{Path: scriptName, Hash: hash}}}
	files := map[string][]byte{
		"go.mod":        fmt.Appendf(nil, "module %s\n\ngo %s\n", packageName, stamp.GoVersion),
		"script.gen.go": append(header.Bytes(), compiled.Source...),
		scriptName:      []byte(doc.Code),
	}
	for name, content := range emit.RuntimeFilesFor(runtimePath, [][]byte{compiled.Source}, nil) {
		files["rt/"+name] = append(stamp.Header{}.Bytes(), content...)
	}
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := packer.Create(packageName + "/" + name)
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err = packer.Close()
	return archive.Bytes(), err
}
