package generate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/gimbal-lua/gimbal/cmd/internal/stamp"
	"github.com/gimbal-lua/gimbal/emit"
)

// A checker type-checks generated Go before it is written. It reads the runtime
// from gimbal's own copy, so that no module need exist yet and nothing is built.
// Once made, it may be used from several goroutines.
type checker struct {
	files    *token.FileSet
	packages map[string]*types.Package
	pending  map[string][]*ast.File // the runtime's packages, until they are checked
}

func newChecker(runtimePath string) (*checker, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New(`there is no "go" on PATH`)
	}
	c := &checker{token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}, map[string][]*ast.File{}}
	standard := map[string]bool{}
	for name, source := range emit.RuntimeFiles(runtimePath) {
		file, err := parser.ParseFile(c.files, name, source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		pkg := path.Join(runtimePath, path.Dir(name))
		c.pending[pkg] = append(c.pending[pkg], file)
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !strings.HasPrefix(imported+"/", runtimePath+"/") {
				standard[imported] = true
			}
		}
	}
	if err := c.loadStandard(slices.Collect(maps.Keys(standard))); err != nil {
		return nil, err
	}
	for part := range c.pending {
		if _, err := c.Import(part); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// loadStandard loads the packages that the runtime imports, which are all that generated code may.
func (c *checker) loadStandard(paths []string) error {
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedTypes,
		Fset: c.files,
		Env:  append(os.Environ(), "GO111MODULE=off", "GOWORK=off", "GOFLAGS=-buildvcs=false", "GOPACKAGESDRIVER=off"),
	}, paths...)
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return pkg.Errors[0]
		}
		c.packages[pkg.PkgPath] = pkg.Types
	}
	return err
}

// Import implements [types.Importer].
func (c *checker) Import(path string) (*types.Package, error) {
	if pkg, ok := c.packages[path]; ok {
		return pkg, nil
	} else if c.pending[path] == nil {
		return nil, errors.New("the runtime does not import it")
	}
	pkg, err := (&types.Config{Importer: c, IgnoreFuncBodies: true}).Check(path, c.files, c.pending[path], nil)
	c.packages[path] = pkg
	return pkg, err
}

func (c *checker) check(source []byte) error {
	file, err := parser.ParseFile(c.files, scriptFile, source, parser.SkipObjectResolution)
	if err == nil {
		config := types.Config{Importer: c, GoVersion: "go" + stamp.GoVersion}
		_, err = config.Check(file.Name.Name, c.files, []*ast.File{file}, nil)
	}
	if err == nil {
		return nil
	}
	code := ""
	if fault, ok := errors.AsType[types.Error](err); ok {
		lines := strings.Split(string(source), "\n")
		code = fmt.Sprintf("\n\t%.200s", strings.TrimSpace(lines[c.files.PositionFor(fault.Pos, false).Line-1]))
	}
	return fmt.Errorf("the generated Go does not compile, which is gimbal's fault; --dynamic may avoid it:\n%w%s", err, code)
}
