package emit

import (
	"bytes"
	"embed"
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/gimbal-lua/gimbal/analyze"
)

//go:embed internal/gopherlua/bridge.go internal/gopherlua/values.go internal/gopherlua/tables.go
//go:embed internal/gopherlua/layout.go internal/gopherlua/recent.go
var bridgeFS embed.FS

// BridgeFiles returns the source of the package that a [Loader] calls, by file name.
func BridgeFiles(runtimePath string) map[string][]byte {
	const folder = "internal/gopherlua"
	files := map[string][]byte{}
	entries, _ := bridgeFS.ReadDir(folder) // nothing embedded can fail to be read
	for _, entry := range entries {
		source, _ := bridgeFS.ReadFile(folder + "/" + entry.Name())
		files[entry.Name()] = Relocate(source, runtimePath)
	}
	return files
}

// Loader returns a second file for a package that was compiled as Boxed, with
// the function by which gopher-lua loads it as a module.
func Loader(program *analyze.Program, pkg, bridgePath string) ([]byte, error) {
	const gopherLua = "github.com/yuin/gopher-lua"
	modules := map[string]bool{}
	for _, module := range program.Modules {
		modules[module.Name] = true
	}
	for _, require := range program.Requires {
		if _, ok := program.Profile.ModuleBody(require.Name); ok {
			modules[require.Name] = true
		}
	}
	file := jen.NewFile(pkg)
	// Names from the Lua are in the same scope, and "lua" may well be one.
	file.ImportAlias(gopherLua, "gopher_lua")
	file.ImportAlias(bridgePath, "gopher_bridge")
	file.Comment("Loader lets a gopher-lua state require the compiled module in place of the interpreted one:")
	file.Comment("//")
	file.Comment("//\tstate.PreloadModule(\"" + pkg + "\", " + pkg + ".Loader)")
	file.Func().Id("Loader").Params(jen.Id("state").Op("*").Qual(gopherLua, "LState")).Int().Block(
		jen.Id("modules").Op(":=").Add(sortedStrings(modules)),
		jen.Return(jen.Qual(bridgePath, "Load").Call(jen.Id("state"), jen.Id("modules"), jen.Id("NewScript"))),
	)
	var out bytes.Buffer
	err := file.Render(&out)
	return out.Bytes(), err
}

func sortedStrings(set map[string]bool) jen.Code {
	return jen.Index().String().ValuesFunc(func(list *jen.Group) {
		for _, text := range slices.Sorted(maps.Keys(set)) {
			list.Lit(text)
		}
	})
}
