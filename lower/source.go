package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/lower/internal/image"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// A source is a program with all the Lua that is compiled along with it.
type source struct {
	*infer.Program
	analysed  *analyze.Program
	dialect   parse.Dialect
	loadable  []loadable
	texts     map[string]bool
	warnings  []Warning
	standard  *rt.Table // the globals before any script has run
	finalizes bool      // it mentions __gc
}

// A loadable is one way in which the running script may ask for a chunk.
type loadable struct {
	module, file, text string
	chunk              *infer.Chunk
	failure            string // in place of chunk, why it does not parse
}

var dialects = map[parse.Dialect]core.Dialect{
	parse.AnyLua: core.Lua54, parse.Lua51: core.Lua51, parse.Lua52: core.Lua52, parse.Lua53: core.Lua53,
	parse.Lua54: core.Lua54, parse.Lua55: core.Lua55, parse.LuaJIT: core.LuaJIT, parse.Luau: core.Luau,
}

// DialectName returns the name of the runtime's constant for a dialect.
func DialectName(d core.Dialect) string {
	return map[core.Dialect]string{
		core.Lua51: "Lua51", core.Lua52: "Lua52", core.Lua53: "Lua53", core.Lua54: "Lua54", core.Lua55: "Lua55", core.LuaJIT: "LuaJIT", core.Luau: "Luau",
	}[d]
}

func readSource(p *analyze.Program, options Options) (*source, error) {
	dialect, compiles := dialects[p.Dialect]
	if !compiles {
		return nil, fmt.Errorf("%s: %s can be linted but not compiled", p.Name(p.Entry), p.Dialect.Title())
	}
	s := &source{analysed: p, dialect: p.Dialect, texts: map[string]bool{}}
	if s.dialect == parse.AnyLua {
		s.dialect = parse.Lua54
	}
	s.Program = &infer.Program{
		Dialect: dialect, Entry: &infer.Chunk{File: p.Entry, Name: p.Name(p.Entry)},
		Dynamic: options.Dynamic, Library: !options.Main, Boxed: options.Boxed, Assuming: options.Assuming,
	}
	if failure := syntaxError(s.Entry); failure != "" {
		return nil, fmt.Errorf("%s", failure)
	}
	s.describeHost(options)
	s.addModules()
	for i := 0; i < len(s.Chunks()); i++ {
		s.inspect(s.Chunks()[i])
	}
	if s.addEngine(); options.Assuming {
		s.findIncludes()
	}
	s.Facts, s.TakeImage, s.Searches = p, s.takeImage, slices.ContainsFunc(p.Requires, s.searchesAtRunTime)
	if s.Library && !s.Boxed && returnsValue(p.Entry) {
		s.ModuleName = s.moduleNames()[0].name
	}
	return s, nil
}

// syntaxError returns the first reason why a chunk does not compile, or "".
func syntaxError(chunk *infer.Chunk) string { return interp.SyntaxError(chunk.File, chunk.Name) }

func (s *source) describeHost(options Options) {
	profile := s.analysed.Profile
	isController := profile.Includes("stormworks")
	s.Supplied = func(name string) bool {
		return name == "arg" || profile.Globals.Field(name) != nil || !options.Main && !isController
	}
	s.IsCallback = func(path string) bool { return profile.Callback(path) != nil }
	s.Native = s.declaredNative
	if isController {
		s.Callbacks = []string{"onTick", "onDraw", "httpReply"}
		natives := controllerNatives()
		s.Native = func(name string) (infer.Native, bool) {
			native, isKnown := natives[name]
			return native, isKnown
		}
	}
}

// declaredNative describes a function that a host supplies, if its engine always returns the same scalars from it.
func (s *source) declaredNative(name string) (infer.Native, bool) {
	decl, library := s.analysed.Profile.Lookup(name), strings.Split(name, ".")[0]
	if !s.Library || decl == nil || decl.Func == nil || len(decl.Func.Signatures) != 1 || s.isStandard(library) {
		return infer.Native{}, false
	}
	numbers := infer.Float
	if s.Dialect.HasIntegers() {
		numbers = infer.Number
	}
	signature := decl.Func.Signatures[0]
	var results []infer.Type
	for _, result := range signature.Results {
		kinds := map[string]infer.Kind{"number": numbers, "integer": numbers, "string": infer.String, "boolean": infer.Bool}[strings.Join(result.Types, "|")]
		if kinds == 0 || result.Optional {
			return infer.Native{}, false
		}
		results = append(results, infer.Of(kinds))
	}
	return infer.Native{Results: infer.Fixed(results...), CallsBack: true}, len(results) > 0 || signature.Void
}

func (s *source) isStandard(global string) bool {
	if s.standard == nil {
		s.standard = stdlib.NewState(s.Dialect).Globals().Table()
	}
	return !s.standard.Field(global).IsNil()
}

// controllerNatives describes a Stormworks controller's functions.
func controllerNatives() map[string]infer.Native {
	float := infer.Of(infer.Float)
	natives := map[string]infer.Native{}
	declare := func(native infer.Native, names string) {
		for name := range strings.FieldsSeq(names) {
			natives[name] = native
		}
	}
	declare(infer.Native{Results: infer.Fixed(float)}, "input.getNumber property.getNumber screen.getWidth screen.getHeight")
	declare(infer.Native{Results: infer.Fixed(infer.Of(infer.Bool))}, "input.getBool property.getBool")
	declare(infer.Native{Results: infer.Fixed(infer.Of(infer.String))}, "property.getText")
	declare(infer.Native{Results: infer.Fixed(float, float), TakesFloats: true}, "map.screenToMap map.mapToScreen")
	declare(infer.Native{}, "screen.drawText screen.drawTextBox")
	declare(infer.Native{TakesFloats: true}, `output.setNumber output.setBool screen.setColor screen.drawClear screen.drawLine screen.drawMap
		screen.drawCircle screen.drawCircleF screen.drawRect screen.drawRectF screen.drawTriangle screen.drawTriangleF`)
	return natives
}

func (s *source) addModules() {
	chunks := map[*parse.File]*infer.Chunk{}
	for _, module := range s.analysed.Modules {
		chunk := chunks[module.File]
		if chunk == nil {
			chunk = &infer.Chunk{File: module.File, Name: s.analysed.Name(module.File)}
			if module.File == s.Entry.File {
				// A second tree, as the entry that requires itself runs twice.
				chunk.File = parse.Parse(module.File.Script, module.File.Dialect)
			}
			chunks[module.File] = chunk
		}
		s.ComputedRequire = s.ComputedRequire || module.Loader.Name != "require"
		s.addModule(module.Name, chunk)
		if module.Loader.Name != "require" && module.Name != chunk.Name {
			s.loadable = append(s.loadable, s.loadable[len(s.loadable)-1])
			s.loadable[len(s.loadable)-1].file = module.Name
		}
	}
}

func (s *source) addModule(name string, chunk *infer.Chunk) {
	known := loadable{module: name, file: chunk.Name, failure: syntaxError(chunk)}
	if known.failure == "" {
		if known.chunk = chunk; len(chunk.Modules) == 0 {
			s.Modules = append(s.Modules, chunk)
		}
		chunk.Modules = append(chunk.Modules, name)
	} else {
		s.warn(chunk, parse.Span{}, "this module does not compile, so requiring it is an error: "+known.failure)
	}
	s.loadable = append(s.loadable, known)
}

// addEngine adds the engine's maths, if the program mentions any of it.
func (s *source) addEngine() {
	mentioned := map[string]bool{}
	for _, chunk := range s.Chunks() {
		for _, global := range chunk.File.Globals {
			mentioned[global.Name] = true
		}
	}
	var prelude []*infer.Chunk
	for _, body := range s.analysed.Profile.Bodies() {
		prelude = append(prelude, s.engineChunk(body.Name, body.Text))
	}
	if s.Library && usage.EngineOf(s.analysed).IsImplied() || slices.ContainsFunc(prelude, func(chunk *infer.Chunk) bool { return definesAny(chunk.File, mentioned) }) {
		s.Prelude = prelude
	}
}

func (s *source) engineChunk(name, text string) *infer.Chunk {
	return &infer.Chunk{File: parse.Parse(parse.NewScript(name, text), s.dialect), Name: name}
}

// definesAny reports whether the top level of a file assigns one of the globals.
func definesAny(file *parse.File, globals map[string]bool) bool {
	for _, stmt := range file.Main.Body.Stmts {
		assign, ok := stmt.(*parse.Assign)
		if ok && slices.ContainsFunc(assign.Targets, func(e parse.Expr) bool { return globals[parse.DottedName(e)] }) {
			return true
		}
	}
	return false
}

// addHostModule adds a module that the engine supplies in Lua, unless the project has its own.
func (s *source) addHostModule(name string) bool {
	body, supplied := s.analysed.Profile.ModuleBody(name)
	if supplied && s.Module(name) == nil {
		s.addModule(name, s.engineChunk(body.Name, body.Text))
	}
	return supplied
}

// addText compiles a constant string that is given to load.
func (s *source) addText(text, name string) {
	if s.texts[text] {
		return
	}
	s.texts[text] = true
	chunk := &infer.Chunk{File: parse.Parse(parse.NewScript("string", text), s.dialect), Name: image.ChunkName(name)}
	known := loadable{text: text, failure: syntaxError(chunk)}
	if known.failure == "" {
		known.chunk, s.Modules = chunk, append(s.Modules, chunk)
	}
	s.loadable = append(s.loadable, known)
}
