package lower

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/image"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/parse"
)

func returnsValue(file *parse.File) bool {
	stmts := file.Main.Body.Stmts
	if len(stmts) == 0 {
		return false
	}
	last, ok := stmts[len(stmts)-1].(*parse.Return)
	return ok && len(last.Values) > 0
}

// A moduleName is what the entry is called when it is required from some folder.
type moduleName struct{ name, root string }

// mostFolders is how far above the entry its modules' names may start.
const mostFolders = 3

// moduleNames lists what the entry may be called: from the library path that holds it, or else from the nearest folders first.
func (s *source) moduleNames() (names []moduleName) {
	path := s.Entry.File.Path()
	path = strings.TrimSuffix(strings.TrimSuffix(path, filepath.Ext(path)), string(filepath.Separator)+"init")
	from := func(root string) (moduleName, bool) {
		relative, err := filepath.Rel(root, path)
		return moduleName{strings.ReplaceAll(filepath.ToSlash(relative), "/", "."), root}, err == nil && filepath.IsLocal(relative) && relative != "."
	}
	for _, root := range s.analysed.Settings.Paths {
		if name, holds := from(root); holds {
			return []moduleName{name}
		}
	}
	for root := filepath.Dir(path); len(names) <= mostFolders; root = filepath.Dir(root) {
		name, _ := from(root)
		names = append(names, name)
	}
	return names
}

// takeImage runs as much of the program as can be run now, and returns it with the image, or nil.
func (s *source) takeImage(isFactory func(*infer.Chunk) bool) *infer.Program {
	names := s.moduleNames()
	if s.ModuleName == "" {
		names = []moduleName{{root: filepath.Dir(s.Entry.File.Path())}}
	}
	var taken *image.Image
	for i, name := range names {
		isResolved := true
		attempt := image.Take(s.imageProgram(name, isFactory, &isResolved))
		if i == 0 || isResolved {
			taken, s.ModuleName = attempt, name.name
		}
		if isResolved {
			break
		}
	}
	if taken == nil || len(taken.Ran) == 0 {
		return nil
	}
	imaged := *s.Program
	imaged.Image, imaged.Modules = taken, slices.Clip(imaged.Modules)
	for _, text := range taken.Texts {
		imaged.Modules = append(imaged.Modules, &infer.Chunk{File: text.File, Name: text.Name})
	}
	return &imaged
}

func (s *source) imageProgram(entry moduleName, isFactory func(*infer.Chunk) bool, isResolved *bool) image.Program {
	p := image.Program{Dialect: s.dialect, Entry: image.File{File: s.Entry.File, Name: s.Entry.Name}, Name: entry.name, IsClosed: !s.Library}
	for _, chunk := range s.Prelude {
		p.Prelude = append(p.Prelude, image.File{File: chunk.File, Name: chunk.Name})
	}
	p.Supplied = func(name string) bool { return s.Supplied(name) && !infer.IsOptional(name) }
	p.Trusted = func(file *parse.File) bool {
		return slices.ContainsFunc(s.Modules, func(chunk *infer.Chunk) bool { return chunk.File == file && isFactory(chunk) })
	}
	p.Find = func(name string) (image.File, bool) {
		chunk := s.Module(name)
		if chunk == nil {
			chunk = s.findUnder(entry.root, name)
		}
		if chunk == nil {
			*isResolved = *isResolved && name == "ffi"
			return image.File{}, false
		}
		return image.File{File: chunk.File, Name: chunk.Name}, true
	}
	return p
}

// findUnder adds the module that a name stands for in a folder, or returns nil.
func (s *source) findUnder(root, name string) *infer.Chunk {
	relative := filepath.FromSlash(strings.ReplaceAll(name, ".", "/"))
	if !filepath.IsAbs(root) || !filepath.IsLocal(relative) {
		return nil
	}
	for _, ending := range []string{".lua", "/init.lua", ".luau", "/init.luau"} {
		path := filepath.Join(root, relative+filepath.FromSlash(ending))
		if info, err := os.Stat(path); err != nil || info.IsDir() || path == s.Entry.File.Path() {
			continue
		}
		if i := slices.IndexFunc(s.Modules, func(chunk *infer.Chunk) bool { return chunk.File.Path() == path }); i >= 0 {
			s.addModule(name, s.Modules[i])
		} else if chunk := s.readModule(path); chunk != nil {
			s.addModule(name, chunk)
			s.inspect(chunk)
		}
		return s.Module(name)
	}
	return nil
}

func (s *source) readModule(path string) *infer.Chunk {
	text, err := parse.ReadSource(path)
	if err != nil {
		return nil
	}
	scripts, err := text.Scripts()
	if err != nil || len(scripts) != 1 {
		return nil
	}
	file := parse.Parse(scripts[0], s.dialect)
	return &infer.Chunk{File: file, Name: s.analysed.Name(file)}
}
