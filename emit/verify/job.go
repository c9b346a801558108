package verify

import (
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/emit/verify/driver"
	"github.com/gimbal-lua/gimbal/parse"
)

// A survey is what both sides need to know about a program.
type survey struct {
	keys     map[string]string // see driver.API
	standIns []driver.StandIn
	usesPow  bool   // other than to square
	fields   string // of the harness's job, that every session shares
}

func newSurvey(program *analyze.Program, compiled *emit.Package) (*survey, error) {
	s := &survey{keys: map[string]string{}}
	plain, err := profile.Builtin().Load("lua", program.Dialect)
	if err != nil {
		return nil, err
	}
	standIns := map[string]driver.StandIn{}
	for _, file := range slices.Concat(program.Files, compiled.Files) {
		parse.Walk(file.Main, s.visit)
	}
	for _, file := range program.Files {
		for _, call := range program.Calls(file) {
			ref := program.Callee(file, call)
			root, _, _ := strings.Cut(ref.Path, ".")
			if ref.Path != "" && ref.Decl.Func != nil && plain.Lookup(root) == nil && program.Required(call) == nil {
				standIns[ref.Path] = driver.StandIn{Path: ref.Path, Results: constantsFor(ref.Decl.Func.Signatures[0].Results)}
			}
		}
	}
	defined := engineGlobals(program)
	for _, path := range slices.Sorted(maps.Keys(standIns)) {
		if root, _, _ := strings.Cut(path, "."); !defined[root] {
			s.standIns = append(s.standIns, standIns[path])
		}
	}
	s.fields = chunkFields(program, compiled) + s.standInField()
	return s, nil
}

func (s *survey) visit(n parse.Node) bool {
	switch n := n.(type) {
	case *parse.Index:
		if name, ok := n.FieldName(); ok && n.Dot && s.keys[driver.Plain(name)] == "" && token.IsIdentifier(name+"_") {
			s.keys[driver.Plain(name)] = name
		}
	case *parse.Binary:
		if exponent, ok := n.Right.(*parse.Number); n.Op == parse.Pow && (!ok || exponent.Float != 2) {
			s.usesPow = true
		}
	case *parse.CompoundAssign:
		s.usesPow = s.usesPow || n.Op == parse.Pow
	}
	return true
}

// constantsFor returns a value for each result, up to the first that is not a simple one.
func constantsFor(results []*profile.Value) []any {
	var constants []any
	for i, result := range results {
		switch {
		case result.Is("number"):
			constants = append(constants, 3.0+float64(i))
		case result.Is("boolean"):
			constants = append(constants, true)
		case result.Is("string"):
			constants = append(constants, "text")
		default:
			return constants
		}
	}
	return constants
}

// engineGlobals returns the names that the engine's own maths defines, which need no stand-in.
func engineGlobals(program *analyze.Program) map[string]bool {
	names := map[string]bool{}
	for _, body := range program.Profile.Bodies() {
		for _, name := range parse.Parse(parse.NewScript(body.Name, body.Text), parse.AnyLua).Globals {
			names[name.Name] = true
		}
	}
	return names
}

// chunkFields lists the program's code for the harness, which reads no file itself.
func chunkFields(program *analyze.Program, compiled *emit.Package) string {
	var chunks, engine []string
	add := func(name, code string) int {
		if strings.HasPrefix(code, "#") {
			code = "--" + code
		}
		chunks = append(chunks, fmt.Sprintf("{name = %s, code = %s}", driver.Quote("@"+name), driver.Quote(code)))
		return len(chunks)
	}
	numbers := map[*parse.File]int{}
	for _, file := range program.Files {
		numbers[file] = add(program.Name(file), file.Code)
	}
	for _, body := range program.Profile.Bodies() {
		engine = append(engine, fmt.Sprint(add(body.Name, body.Text)))
	}
	loaders := map[string]string{"require": ""}
	// The compiler finds further modules as it loads the script, in the folder from which the entry has its name.
	root := strings.TrimSuffix(modulePath(program.Entry), filepath.FromSlash(strings.ReplaceAll(compiled.ModuleName, ".", "/")))
	for _, file := range compiled.Files {
		if name, ok := strings.CutPrefix(modulePath(file), root); ok && compiled.ModuleName != "" {
			loaders["require"] += fmt.Sprintf("[%s] = %d, ", driver.Quote(strings.ReplaceAll(filepath.ToSlash(name), "/", ".")), add(program.Name(file), file.Code))
		}
	}
	for _, module := range program.Modules {
		loaders[module.Loader.Name] += fmt.Sprintf("[%s] = %d, ", driver.Quote(module.Name), numbers[module.File])
	}
	for _, require := range program.Requires {
		if body, ok := program.Profile.ModuleBody(require.Name); ok && require.File == nil {
			loaders[require.Loader.Name] += fmt.Sprintf("[%s] = %d, ", driver.Quote(require.Name), add(body.Name, body.Text))
		}
	}
	fields := fmt.Sprintf("entry = %d, engine = {%s}, chunks = {%s}, loaders = {", numbers[program.Entry], strings.Join(engine, ", "), strings.Join(chunks, ",\n"))
	for name, modules := range loaders {
		fields += fmt.Sprintf("[%s] = {%s}, ", driver.Quote(name), modules)
	}
	if fields += "},\n"; compiled.ModuleName != "" {
		fields += "name = " + driver.Quote(compiled.ModuleName) + ",\n"
	}
	return fields
}

// modulePath returns a file's path without what require adds to a name.
func modulePath(file *parse.File) string {
	path := strings.TrimSuffix(file.Path(), filepath.Ext(file.Path()))
	return strings.TrimSuffix(path, string(filepath.Separator)+"init")
}

func (s *survey) standInField() string {
	field := "standIns = {"
	for _, standIn := range s.standIns {
		field += "[" + driver.Quote(standIn.Path) + "] = {"
		for _, result := range standIn.Results {
			if number, ok := result.(float64); ok {
				field += fmt.Sprintf("%.1f, ", number)
			} else {
				field += fmt.Sprintf("%#v, ", result)
			}
		}
		field += "}, "
	}
	return field + "},\n"
}

// luaJob returns a chunk that runs some sessions.
func (s *survey) luaJob(shapes string, integers bool, sessions []*session) string {
	var code strings.Builder
	fmt.Fprintf(&code, "%s\n%s\nverify({%sintegers = %t}, %s, {\n", sandbox, host, s.fields, integers, shapes)
	for _, session := range sessions {
		fmt.Fprintf(&code, "function(M, G)\nlocal %s\n", strings.Join(append([]string{"_"}, session.plan.Variables...), ", "))
		for _, number := range session.Steps {
			code.WriteString(session.plan.Steps[number].Lua + "\n")
		}
		code.WriteString("end,\n")
	}
	return code.String() + "})\n"
}
