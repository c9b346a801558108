package generate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"

	"github.com/gimbal-lua/gimbal/cmd/internal/stamp"
)

// A module is the Go module that an output folder lies in.
type module struct {
	root, path string
	goMod      []byte // nil if there is none yet
	importPath string // of the output folder
}

// locate finds the output's module and the runtime's import path.
func (p *Plan) locate() (err error) {
	folder := p.options.Folder
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("cannot write into %s: it is a file, and -o takes a folder", Display(folder))
	}
	if p.module, err = findModule(folder); err != nil {
		return err
	}
	if p.runtime = p.options.Runtime; p.runtime != "" {
		if err := gomodule.CheckImportPath(p.runtime); err != nil {
			return fmt.Errorf("--runtime: %w", err)
		}
		return nil
	}
	p.runtime = path.Join(p.module.importPath, runtimeFolder)
	if err := gomodule.CheckImportPath(p.runtime); err != nil {
		return fmt.Errorf("cannot generate into %s, since Go could not import from there: %w", Display(folder), err)
	}
	return nil
}

func findModule(folder string) (module, error) {
	for root := folder; ; root = filepath.Dir(root) {
		name := filepath.Join(root, "go.mod")
		content, err := os.ReadFile(name)
		if err == nil {
			m := module{root: root, path: modfile.ModulePath(content), goMod: content}
			if m.path == "" {
				return m, fmt.Errorf("%s names no module", Display(name))
			}
			m.importPath = path.Join(m.path, filepath.ToSlash(strings.TrimPrefix(folder, root)))
			return m, nil
		} else if errors.Is(err, fs.ErrPermission) {
			return module{}, err
		}
		if root == filepath.Dir(root) {
			// The domain keeps a folder named "math" apart from the standard library.
			name := "gimbal.local/" + identifier(filepath.Base(folder))
			return module{root: folder, path: name, importPath: name}, nil
		}
	}
}

// folderOf returns the folder of an import path within the module.
func (m module) folderOf(importPath string) (string, bool) {
	rest, ok := strings.CutPrefix(importPath, m.path+"/")
	if !ok {
		return "", false
	}
	return filepath.Join(m.root, filepath.FromSlash(rest)), true
}

const (
	gopherLua        = "github.com/yuin/gopher-lua"
	gopherLuaVersion = gopherLua + " v1.1.2"
	gopherLuaSums    = gopherLuaVersion + " h1:yF/FjE3hD65tBbt0VXLE13HWS9h34fdzJmrWRXwobGA=\n" +
		gopherLuaVersion + "/go.mod h1:7aRmXIWl37SqRf0koeyylBEzJ+aPt8A+mmkQ4f1ntR8=\n"
)

// addModule adds go.mod outside any module. From then on that file is the user's.
func (p *Plan) addModule() {
	if p.module.goMod != nil {
		if p.options.GopherLua && !strings.Contains(string(p.module.goMod), gopherLua) {
			p.Notes = append(p.Notes, "the loader needs gopher-lua: run \"go get "+gopherLua+"\" in its module")
		}
		return
	}
	files := map[string][]byte{"go.mod": fmt.Appendf(nil, "module %s\n\ngo %s.0\n", p.module.path, stamp.GoVersion)}
	if p.options.GopherLua {
		files["go.mod"] = fmt.Appendf(files["go.mod"], "\nrequire %s\n", gopherLuaVersion)
		if _, err := os.Stat(filepath.Join(p.module.root, "go.sum")); err != nil {
			files["go.sum"] = []byte(gopherLuaSums)
		}
	}
	p.add(p.module.root, files)
}
